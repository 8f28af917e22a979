"""The menu: continue, or choose a mission, a battle, a campaign or a match, its options and its players."""

import secrets
from functools import cache, partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos import file_types
from commandos.bots.mission.limits import check_playable
from commandos.editor.draft import Draft
from commandos.engine import kinds
from commandos.engine.errors import why_not
from commandos.engine.i18n import N_, _, language
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Goal, Options, Scenario, Side, StockDefence
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, open_view
from commandos.storage.bundled_scenarios import first_mission, shipped
from commandos.storage.files import read_text
from commandos.storage.user_folder import folder
from commandos.ui.editor.workshop import hub
from commandos.ui.exports.export_buttons import printout_button
from commandos.ui.exports.snapshot import board_picture
from commandos.ui.menu.new_campaign import NewCampaignCard, setting_of
from commandos.ui.menu.new_game import NewGameCard
from commandos.ui.menu.new_tournament import NewTournamentCard
from commandos.ui.menu.saved_games import last_played, open_save
from commandos.ui.menu.settings_dialog import library, seat_button
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.dialog import Dialog, DialogRow, LaidOutDialog, story
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry, at

_LIST_TOP = 204
_OWN = "own"
_TABS = {"mission": N_("Missions"), "battle": N_("Battles"), "campaign": N_("Campaigns"), "match": N_("Tournament")}


def _opened(scenario: Scenario) -> View:
    return open_view(Side.PROTAGONIST, Mission(scenario).table)


@cache
def _missions() -> dict[str, View]:
    return {name: _opened(load_scenario(path)) for name, path in shipped().items()}


@cache
def _name(kind: str, path: Path) -> object:
    return (setting_of if kind == NewCampaignCard.kind else file_types.FILE_TYPES[kind].read)(path).name


class MenuScreen(Screen):
    def __init__(self, app: App, chosen: Path | Scenario | None = None) -> None:
        """`chosen` is the file of a campaign or of a battle, or a mission of the player's own."""
        super().__init__(app)
        self._missions = _missions() | ({_OWN: _opened(chosen)} if isinstance(chosen, Scenario) else {})
        self._shelves = {kind: shipped(kind) for kind in _TABS}
        self._card_of: NewCampaignCard | NewGameCard | None = None  # of anything but a mission
        if isinstance(chosen, Path):
            self._found(chosen)
        self._players = dict.fromkeys(Side, "")
        self._latest = last_played()
        self._backdrop: tuple[object, pygame.Surface] | None = None
        self._chosen_bots: frozenset[Side] | None = None
        self._choose(_OWN if _OWN in self._missions else first_mission())

    def close(self) -> None:
        self._latest = last_played()  # it may have been deleted
        super().close()

    def _choose(self, mission: str) -> None:
        self._mission, self._view = mission, self._missions[mission]
        self._options, self._scrolled = self._view.scenario.rules, 0

    def _found(self, path: Path | None) -> None:
        card = path and (
            NewCampaignCard(self, path) if file_types.kind_of(path) == kinds.CAMPAIGN else NewGameCard(self, path)
        )
        self._card_of, self._scrolled = card or None, 0
        if card and path not in self._shelves[card.kind].values():
            self._shelves[card.kind][_OWN] = card.path

    @property
    def _bots(self) -> frozenset[Side]:
        """Until the players say otherwise, a guided mission is for one, and the others for two."""
        usual = frozenset([Side.ANTAGONIST] if self._view.scenario.lessons else [])
        return usual if self._chosen_bots is None else self._chosen_bots

    def _swap_seat(self, side: Side) -> None:
        self._chosen_bots = self._bots ^ {side}

    def _toggle(self, option: str) -> None:
        self._options = evolve(self._options, **{option: not getattr(self._options, option)})

    def _start(self) -> None:
        game = Mission(evolve(self._view.scenario, rules=self._options), secrets.randbits(32))
        game.players = {side: name.strip() for side, name in self._players.items() if name.strip()}
        game.seat_bots(*self._bots)
        self.app.play(game)

    def _edit_a_copy(self) -> None:
        text = "" if self._mission == _OWN else read_text(shipped()[self._mission])
        self.app.edit(Draft(self._view.scenario, text=text))

    @property
    def _column(self) -> Rect:
        return Rect(0, 0, self.layout.px(290), self.layout.size[1])

    def _card(self) -> LaidOutDialog:
        px, whole, column = self.layout.px, self.layout.whole, self._column
        height = px(270)
        room = Rect(column.right + px(18), whole.bottom - height - px(14), whole.width - column.width - px(34), height)
        return LaidOutDialog(
            self._card_of.dialog() if self._card_of else self._mission_dialog(), self.layout, self._scrolled, room
        )

    def _mission_dialog(self) -> Dialog:
        switches = [
            Button(name, _(label), partial(self._toggle, name), _(effect), lit=getattr(self._options, name))
            for name, (label, effect) in terms.OPTIONS.items()
        ]
        seats: list[Control] = []
        for side, name in self._players.items():
            seats.append(
                seat_button(
                    side,
                    _(terms.SIDES[side]),
                    side in self._bots,
                    partial(self._swap_seat, side),
                    why_not(check_playable, self._view.scenario),
                )
            )
            if side not in self._bots:
                seats.append(
                    Entry(f"player_{side}", name, partial(self._players.__setitem__, side), 130, 20, _("Name"))
                )
        start = Button("start", _("Play this mission"), self._start, key="return", main=True)
        more = [
            Button("copy", _("Edit a copy"), self._edit_a_copy),
            printout_button(self, lambda: Mission(evolve(self._view.scenario, rules=self._options))),
        ]
        head = [
            DialogRow(
                str(self._view.scenario.name), 24, palette.BRASS, bold=True, space_before=0, controls=[*more, start]
            )
        ]
        body = [
            *story(self._view.scenario.briefing, 14),
            DialogRow(controls=switches, space_before=8),
            DialogRow(controls=seats, space_before=6),
        ]
        return Dialog(head, body, width=2000)

    def _picture(self, card: Rect) -> pygame.Surface:
        """The table or the map, sharp, over a blur of itself."""
        room = Rect(card.x, self.layout.px(10), card.width, card.top - self.layout.px(18))
        picture = self._card_of.picture(room.size) if self._card_of else self._table(room)
        blur = pygame.Surface((32, 18), depth=32)
        blur.fill(palette.RAISED)
        blur.blit(pygame.transform.smoothscale(picture, blur.size))
        whole = pygame.transform.smoothscale(blur, self.layout.size)
        whole.fill((105, 105, 112), special_flags=pygame.BLEND_RGB_MULT)
        whole.blit(picture, picture.get_rect(center=room.center))
        return whole

    def _table(self, room: Rect) -> pygame.Surface:
        """It shows no trap, and under fog no figure."""
        view = self._view
        bare = evolve(
            view.scenario,
            rules=Options(),
            defence=StockDefence(),
            objectives=tuple(view.scenario.goals(Goal.DEMOLISH)),
            defeats=(),
        )
        view = Mission(evolve(bare, groups=(), commandos=()) if self._options.fog else bare).view(Side.PROTAGONIST)
        table = view.scenario.size
        zoom = min((room.width - 24) / table.x, (room.height - 24) / table.y)
        picture = board_picture(
            view, (round(table.x * zoom) + 24, round(table.y * zoom) + 24), Layout(self.layout.size, 0.85)
        )
        return picture.subsurface(picture.get_rect().inflate(-14, -14))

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
        missions = [
            Button(name, str(view.scenario.name), partial(self._choose, name), lit=name == self._mission)
            for name, view in self._missions.items()
        ]
        card, kind = self._card_of, self._card_of.kind if self._card_of else "mission"
        if card:
            missions = [
                Button(
                    name,
                    str(card.name if path == card.path else _name(kind, path)),
                    partial(self._found, path),
                    lit=path == card.path,
                )
                for name, path in self._shelves[kind].items()
            ]
        if kind == "match":
            hint = _("Players, pairings, results and standings, for a club’s tournament.")
            missions.append(
                Button("desk", _("The organiser’s desk…"), lambda: self.open(NewTournamentCard(self).dialog), hint)
            )
        tabs = [
            Button(
                label.lower(),
                _(label),
                partial(self._found, None if each == "mission" else next(iter(self._shelves[each].values()))),
                lit=each == kind,
            )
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
        step = min(px(35), (foot - px(_LIST_TOP + 8)) // len(missions))
        placed = [
            at(first, Rect(left, px(88), wide, px(31))),
            *(
                at(tab, Rect(left + n % 2 * (wide - half), px(_LIST_TOP - 76 + n // 2 * 33), half, px(30)))
                for n, tab in enumerate(tabs)
            ),
            *(
                at(button, Rect(left, px(_LIST_TOP) + n * step, wide, step - px(3)))
                for n, button in enumerate(missions)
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
        key = (self._card_of and self._card_of.looks, self._mission, self.layout, self._options.fog, language())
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
        card.draw(surface, dim=False)
