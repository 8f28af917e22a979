"""The menu: continue, or choose a mission, a battle, a campaign or a match, its options and its players."""

from functools import cache, partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos import file_types
from commandos.engine import kinds
from commandos.engine.i18n import Text, _
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.best_results import best_results
from commandos.storage.bundled_scenarios import first_mission, shipped, title
from commandos.ui.art.emblems import Emblem
from commandos.ui.editor.workshop import hub
from commandos.ui.menu.best_results import draw_results, result_lines
from commandos.ui.menu.new_campaign import NewCampaignCard, setting_of
from commandos.ui.menu.new_game import NewGameCard, NewMissionCard, Seats
from commandos.ui.menu.new_tournament import NewTournamentCard
from commandos.ui.menu.preview import Preview
from commandos.ui.menu.saved_games import last_played
from commandos.ui.menu.sentries_lesson import open_the_sentries_lesson
from commandos.ui.menu.settings_dialog import library
from commandos.ui.menu.thumbnails import Source, paint_some, thumbnail
from commandos.ui.menu.tiles import Tile, draw_tiles, grid
from commandos.ui.menu.title import TABS, TitleScreen, continue_button
from commandos.ui.toolkit import lettering, palette, woodwork
from commandos.ui.toolkit.dialog import LaidOutDialog
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Control, spread

_LEAST_PICTURE = 90  # the height that the card leaves it
_CALM = 0.05  # seconds without input, before a thumbnail is painted


@cache
def _name(kind: str, source: Path) -> Text:
    if kind != kinds.CAMPAIGN and source in shipped(kind).values():
        return title(source.stem)
    name: Text = (setting_of if kind == kinds.CAMPAIGN else file_types.FILE_TYPES[kind].read)(source).name
    return name


class MenuScreen(Screen):
    def __init__(self, app: App, chosen: Path | Scenario | None = None) -> None:
        """`chosen` is the file of a campaign or of a battle, or a mission of the player's own."""
        super().__init__(app)
        self._lists = {kind: dict[str, Source](shipped(kind)) for kind in TABS}
        self._seats, self._latest = Seats(), last_played()
        self._best = cache(best_results)  # no game ends while the menu is up
        self._preview, self._is_stale, self._calm_for = Preview(), False, 0.0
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
        px, (width, height) = self.layout.px, self.layout.size
        return Rect(0, 0, max(px(400), min(px(470), round(width * 0.36))), height)

    def _card(self) -> LaidOutDialog:
        """As high as its words need, at the foot of the window."""
        px, dialog, left = self.layout.px, self._cards[self._kind].dialog(), self._column.right
        room = Rect(left, px(_LEAST_PICTURE), self.layout.size[0] - left, self.layout.size[1] - px(_LEAST_PICTURE))
        return LaidOutDialog(dialog, self.layout, self._scrolled, room.inflate(-px(20), -px(20)), sinks=True)

    def _choices(self) -> list[tuple[Button, Tile]]:
        card, kind, choices = self._cards[self._kind], self._kind, []
        for name, source in self._lists[kind].items():
            is_chosen = source == card.source
            label = card.name if is_chosen else _name(kind, source) if isinstance(source, Path) else source.name
            best = self._best(label) if kind == kinds.MISSION else {}
            button = Button(
                name, str(label), partial(self._select, source), "\n".join(result_lines(best)), lit=is_chosen
            )
            choices.append((button, Tile(button.label, thumbnail(source), None, tuple(best.items()), is_chosen)))
        if kind == kinds.MISSION:
            hint = _("Learn to post guards and draw their patrols, on the first mission.")
            button = Button("lesson", _("Sentries’ lesson"), partial(open_the_sentries_lesson, self.app), hint)
            choices.insert(1, (button, Tile(button.label, choices[0][1].picture, Emblem.HELMET)))
        if kind == "match":
            hint = _("Players, pairings, results and standings, for a club’s tournament.")
            button = Button("desk", _("The organiser’s desk…"), lambda: self.open(NewTournamentCard(self).dialog), hint)
            choices.append((button, Tile(button.label, None, Emblem.CROWN)))
        px, column = self.layout.px, self._column
        boxes = grid(len(choices), Rect(px(14), px(98), column.width - px(30), column.height - px(184)), self.layout)
        return [(evolve(button, rect=box, bare=True), tile) for (button, tile), box in zip(choices, boxes, strict=True)]

    def own_controls(self) -> list[Control]:
        px, column, kind = self.layout.px, self._column, self._kind
        tabs = [
            Button(label.lower(), _(label), partial(self._open_tab, each), lit=each == kind)
            for each, label in TABS.items()
        ]
        load, rules, keys, settings = library(self, kinds.MISSION if kind == kinds.CAMPAIGN else kind)
        hint = _("Your own maps, warbands and missions.")
        workshop = Button("workshop", _("Workshop"), partial(self.open, partial(hub, self)), hint)
        rows = {
            px(58): tabs,
            column.bottom - px(78): [continue_button(self, self._latest), load, workshop],
            column.bottom - px(42): [rules, keys, settings, Button("quit", _("Quit"), self.app.quit)],
        }
        placed = [
            button
            for top, row in rows.items()
            for button in spread(row, Rect(px(14), top, column.width - px(30), px(32)), self.layout)
        ]
        return [*placed, *(button for button, _tile in self._choices()), *self._card().controls]

    def own_event(self, event: pygame.Event) -> None:
        self._calm_for = 0.0
        if event.type == pygame.MOUSEWHEEL and (event.y > 0 or self._card().more):
            self._scrolled = max(0, self._scrolled - event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.resume(TitleScreen(self.app))

    @property
    def busy(self) -> bool:
        return not self.covered and not all(map(thumbnail, self._lists[self._kind].values()))

    def own_update(self, seconds: float) -> None:
        self._calm_for += seconds
        if self.busy and self._calm_for > _CALM:
            paint_some(self._kind, [self._cards[self._kind].source, *self._lists[self._kind].values()])

    def prepare(self) -> bool:
        self._is_stale = not self.covered and self._preview.sharpen()
        return self._is_stale

    def tick(self, seconds: float) -> bool:
        is_stale, self._is_stale = self._is_stale, False
        return is_stale

    def own_draw(self, surface: pygame.Surface) -> None:
        px, column, card, chosen = self.layout.px, self._column, self._card(), self._cards[self._kind]
        side = Rect(column.topright, (self.layout.size[0] - column.width, column.height))
        self._preview.draw(surface, chosen, side, card.rect.top - px(16), self.layout)
        woodwork.planks(surface, column, palette.shade(palette.WOOD, 0.5), upright=True)
        surface.fill(palette.INK, (column.right - px(4), 0, px(4), column.height))
        surface.fill(palette.BRASS, (column.right - px(3), 0, px(2), column.height))
        lettering.write(surface, _("Commandos"), px(46), palette.GOLD, column.width, center=(column.centerx, px(30)))
        draw_tiles(surface, [(tile, button.rect) for button, tile in self._choices()], self.layout)
        if self._kind == kinds.MISSION:
            draw_results(surface, self.layout, self._best(chosen.name))
        card.draw(surface, dim=False)
