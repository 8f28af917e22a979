"""The menu: continue, or choose a mission, a battle, a campaign or a match, its options and its players."""

from functools import cache, partial
from pathlib import Path

import pygame
from pygame import Rect

from commandos import file_types
from commandos.engine import kinds
from commandos.engine.i18n import N_, Text, _, language
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.best_results import best_results
from commandos.storage.bundled_scenarios import first_mission, shipped
from commandos.storage.user_folder import folder
from commandos.ui.editor.workshop import hub
from commandos.ui.menu.best_results import draw_results, result_lines
from commandos.ui.menu.new_campaign import NewCampaignCard, setting_of
from commandos.ui.menu.new_game import NewGameCard, NewMissionCard, Seats
from commandos.ui.menu.new_tournament import NewTournamentCard
from commandos.ui.menu.saved_games import last_played, open_save
from commandos.ui.menu.sentries_lesson import open_the_sentries_lesson
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.dialog import LaidOutDialog
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Control, at

_LIST_TOP = 204
_TABS = {"mission": N_("Missions"), "battle": N_("Battles"), "campaign": N_("Campaigns"), "match": N_("Tournament")}


@cache
def _name(kind: str, source: Path) -> Text:
    name: Text = (setting_of if kind == kinds.CAMPAIGN else file_types.FILE_TYPES[kind].read)(source).name
    return name


class MenuScreen(Screen):
    def __init__(self, app: App, chosen: Path | Scenario | None = None) -> None:
        """`chosen` is the file of a campaign or of a battle, or a mission of the player's own."""
        super().__init__(app)
        self._lists = {kind: dict[str, Path | Scenario](shipped(kind)) for kind in _TABS}
        self._seats, self._latest = Seats(), last_played()
        self._best = cache(best_results)  # no game ends while the menu is up
        self._backdrop: tuple[object, pygame.Surface] | None = None
        self._cards: dict[str, NewCampaignCard | NewGameCard] = {}  # the one that each tab was left on
        self._select(chosen or shipped()[first_mission()])

    def close(self) -> None:
        self._latest = last_played()  # it may have been deleted
        super().close()

    def _select(self, source: Path | Scenario) -> None:
        kind = file_types.kind_of(source) if isinstance(source, Path) else kinds.MISSION
        if isinstance(source, Path) and kind == kinds.CAMPAIGN:
            self._cards[kind] = NewCampaignCard(self, source)
        else:
            self._cards[kind] = (NewMissionCard if kind == kinds.MISSION else NewGameCard)(self, source, self._seats)
        if source not in self._lists[kind].values():
            self._lists[kind]["own"] = source
        self._kind, self._scrolled = kind, 0

    def _open_tab(self, kind: str) -> None:
        if kind not in self._cards:
            self._select(shipped()[first_mission()] if kind == kinds.MISSION else next(iter(shipped(kind).values())))
        self._kind, self._scrolled = kind, 0

    @property
    def _column(self) -> Rect:
        return Rect(0, 0, self.layout.px(290), self.layout.size[1])

    def _card(self) -> LaidOutDialog:
        px, whole, column = self.layout.px, self.layout.whole, self._column
        height = px(290 if self._kind == kinds.MISSION else 270)
        room = Rect(column.right + px(18), whole.bottom - height - px(14), whole.width - column.width - px(34), height)
        return LaidOutDialog(self._cards[self._kind].dialog(), self.layout, self._scrolled, room)

    def _picture(self, card: Rect) -> pygame.Surface:
        """The table or the map, sharp, over a blur of itself."""
        room = Rect(card.x, self.layout.px(10), card.width, card.top - self.layout.px(18))
        picture = self._cards[self._kind].picture(room.size)
        blur = pygame.Surface((32, 18), depth=32)
        blur.fill(palette.RAISED)
        blur.blit(pygame.transform.smoothscale(picture, blur.size))
        whole = pygame.transform.smoothscale(blur, self.layout.size)
        whole.fill((105, 105, 112), special_flags=pygame.BLEND_RGB_MULT)
        whole.blit(picture, picture.get_rect(center=room.center))
        return whole

    def own_controls(self) -> list[Control]:
        px, column = self.layout.px, self._column
        latest = self._latest
        first = Button(
            "continue",
            _("Continue"),
            partial(open_save, self, latest or folder()),
            _("The game that was last played."),
            None if latest else _("No game has been played yet."),
        )
        card, kind, scenarios = self._cards[self._kind], self._kind, []
        for name, source in self._lists[kind].items():
            is_chosen = source == card.source
            label = card.name if is_chosen else _name(kind, source) if isinstance(source, Path) else source.name
            best = "\n".join(result_lines(self._best(label))) if kind == kinds.MISSION else ""
            scenarios.append(Button(name, str(label), partial(self._select, source), best, lit=is_chosen))
        if kind == kinds.MISSION:
            hint = _("Learn to post guards and draw their patrols, on the first mission.")
            scenarios.insert(
                1, Button("lesson", _("Sentries’ lesson"), partial(open_the_sentries_lesson, self.app), hint)
            )
        if kind == "match":
            hint = _("Players, pairings, results and standings, for a club’s tournament.")
            scenarios.append(
                Button("desk", _("The organiser’s desk…"), lambda: self.open(NewTournamentCard(self).dialog), hint)
            )
        tabs = [
            Button(label.lower(), _(label), partial(self._open_tab, each), lit=each == kind)
            for each, label in _TABS.items()
        ]
        load, rules, keys, settings = library(self, kind if isinstance(card, NewGameCard) else kinds.MISSION)
        last = [
            [
                Button(
                    "workshop",
                    _("Workshop"),
                    partial(self.open, partial(hub, self)),
                    _("Your own maps, warbands and missions."),
                ),
                keys,
            ],
            [load, rules],
            [settings, Button("quit", _("Quit"), self.app.quit)],
        ]
        left, wide, half = px(18), column.width - px(36), (column.width - px(41)) // 2
        foot = column.bottom - px(12 + 35 * len(last))
        step = min(px(35), (foot - px(_LIST_TOP + 8)) // len(scenarios))
        placed = [
            at(first, Rect(left, px(88), wide, px(31))),
            *(
                at(tab, Rect(left + n % 2 * (wide - half), px(_LIST_TOP - 76 + n // 2 * 33), half, px(30)))
                for n, tab in enumerate(tabs)
            ),
            *(
                at(button, Rect(left, px(_LIST_TOP) + n * step, wide, step - px(3)))
                for n, button in enumerate(scenarios)
            ),
            *(
                at(button, Rect(left + n * (wide - half), foot + px(35) * line, half if len(row) > 1 else wide, px(31)))
                for line, row in enumerate(last)
                for n, button in enumerate(row)
            ),
        ]
        return [*placed, *self._card().controls]

    def own_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and (event.y > 0 or self._card().more):
            self._scrolled = max(0, self._scrolled - event.y)

    def own_draw(self, surface: pygame.Surface) -> None:
        px, column, card = self.layout.px, self._column, self._card()
        key = (self._cards[self._kind].looks, self.layout, language())
        if self._backdrop is None or self._backdrop[0] != key:
            self._backdrop = key, self._picture(card.rect)
        surface.blit(self._backdrop[1])
        surface.fill((110, 116, 130), column, special_flags=pygame.BLEND_RGB_MULT)
        surface.fill(palette.BRASS, (column.right, 0, px(2), column.height))
        text_drawing.write(surface, _("Commandos"), px(37), palette.BRASS, bold=True, midtop=(column.centerx, px(12)))
        text_drawing.write(
            surface, _("Stealth, for one or two"), px(14), palette.FADED, midtop=(column.centerx, px(62))
        )
        surface.fill(palette.BRASS, (px(18), px(_LIST_TOP - 7), column.width - px(36), max(1, px(1))))
        if self._kind == kinds.MISSION:
            draw_results(surface, self.layout, self._best(self._cards[self._kind].name))
        card.draw(surface, dim=False)
