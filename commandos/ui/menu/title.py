"""The title screen: the box's lid, and the ways in."""

from functools import lru_cache, partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine import kinds
from commandos.engine.i18n import N_, _
from commandos.storage.bundled_scenarios import shipped
from commandos.storage.user_folder import folder
from commandos.ui.game.registry import game_ui
from commandos.ui.menu.saved_games import last_played, open_save
from commandos.ui.menu.settings_dialog import settings_dialog
from commandos.ui.menu.thumbnails import paint_some
from commandos.ui.menu.title_picture import title_picture
from commandos.ui.toolkit import lettering, palette, woodwork
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Control, spread

TABS = {"mission": N_("Missions"), "battle": N_("Battles"), "campaign": N_("Campaigns"), "match": N_("Tournament")}
_LEFT, _WIDTH, _STEP = 56, 280, 54


def continue_button(screen: Screen, latest: Path | None) -> Button:
    return Button(
        "continue",
        _("Continue"),
        partial(open_save, screen, latest or folder()),
        _("The game that was last played."),
        None if latest else _("No game has been played yet."),
    )


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._latest = last_played()

    @property
    def _lid(self) -> Layout:
        """Its lettering is large already, and would cover the figures if it grew with the text."""
        return Layout(self.layout.size)

    def _enter(self, kind: str) -> None:
        self.app.show_menu(next(iter(shipped(kind).values())))

    def _ways_in(self) -> list[Button]:
        """The first is the main one."""
        px, bottom = self._lid.px, self.layout.size[1] - self._lid.px(84)
        first, *rest = [
            *([continue_button(self, self._latest)] if self._latest else []),
            *(Button(label.lower(), _(label), partial(self._enter, kind)) for kind, label in TABS.items()),
        ]
        ways = [evolve(first, main=True, key="return"), *rest]
        return [
            evolve(
                way, bare=True, rect=Rect(px(_LEFT), bottom - px(_STEP) * (len(ways) - n), px(_WIDTH), px(_STEP - 8))
            )
            for n, way in enumerate(ways)
        ]

    def own_controls(self) -> list[Control]:
        px, ways = self._lid.px, self._ways_in()
        last = [
            Button("settings", _("Settings"), partial(self.open, partial(settings_dialog, self))),
            Button("quit", _("Quit"), self.app.quit),
        ]
        return [
            *ways,
            *spread(last, Rect(px(_LEFT), ways[-1].rect.bottom + px(14), px(_WIDTH), self.layout.px(32)), self.layout),
        ]

    def prepare(self) -> bool:
        """What the first click will need is imported while the title is looked at."""
        import commandos.ui.menu.screen  # noqa: F401

        game_ui(kinds.MISSION)
        return paint_some(kinds.MISSION, shipped().values())

    def own_draw(self, surface: pygame.Surface) -> None:
        px = self._lid.px
        surface.blit(title_picture(self.layout.size))
        room = self.layout.size[0] - px(2 * _LEFT)
        lettering.write(surface, _("Commandos"), px(118), palette.GOLD, room, midleft=(px(_LEFT - 8), px(104)))
        lettering.write(
            surface, _("Stealth, for one or two"), px(27), palette.PAPER, room, midleft=(px(_LEFT), px(182))
        )
        for way in () if self.covered else self._ways_in():
            if way.main:
                glow = woodwork.halo(way.rect.size, px(7))
                surface.blit(glow, glow.get_rect(center=way.rect.center))
            surface.blit(_plaque(way.label, way.main, way.rect.size, self._lid), way.rect)


@lru_cache(maxsize=8)
def _plaque(label: str, is_main: bool, size: tuple[int, int], layout: Layout) -> pygame.Surface:
    face, px = pygame.Surface(size, depth=32), layout.px
    whole = face.get_rect()
    woodwork.planks(
        face, whole, palette.shade(palette.GOLD, 0.96) if is_main else palette.WOOD, contrast=0.03 if is_main else 0.09
    )
    pygame.draw.rect(face, palette.INK, whole, max(1, px(1)))
    pygame.draw.rect(
        face,
        palette.INK if is_main else palette.shade(palette.BRASS, 0.7),
        whole.inflate(-px(8), -px(8)),
        max(1, px(1)),
    )
    lettering.write(face, label, px(27), palette.INK if is_main else palette.PAPER, size[0], center=whole.center)
    return face
