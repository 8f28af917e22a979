"""The menu's card for a game: its briefing, its armies, its options, and who sits where."""

import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from attrs import Factory, define, evolve

from commandos import file_types
from commandos.bots.play import why_bots_cannot_play
from commandos.editor.draft import Draft
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.game import Mission
from commandos.games.mission.rewinds import A_REWIND, allowance
from commandos.games.mission.scenario.schema import Goal, Level, Options, Scenario, Side, StockDefence
from commandos.games.mission.text import terms
from commandos.session import duels
from commandos.storage.files import read_text
from commandos.ui.challenges.packing import pack_button
from commandos.ui.exports.board_picture import table_picture
from commandos.ui.exports.export_buttons import printout_button
from commandos.ui.game.registry import game_ui, switches
from commandos.ui.menu.settings_dialog import seat_button
from commandos.ui.toolkit.dialog import Dialog, DialogRow, story, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry

_SEATS_ABREAST = 1200  # in a narrower window a name would be parted from its seat


@define
class Seats:
    """They stay as they are from one card to the next."""

    names: dict[Any, str] = Factory(dict)  # by side
    bots: dict[str, frozenset[Any]] = Factory(dict)  # by kind of game, once the players have chosen
    level: Level = Level.VETERAN


class NewGameCard:
    def __init__(self, screen: Screen, source: Path | Scenario, seats: Seats) -> None:
        self._screen, self.source, self._seats = screen, source, seats
        self._game: AnyGame = file_types.open_game(source, 0) if isinstance(source, Path) else Mission(source)
        self.kind, self.name, self._usual_bots = self._game.KIND, self._game.scenario.name, self._game.usual_bots

    @property
    def looks(self) -> object:
        """It changes when the picture should."""
        return self._game

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        return table_picture(self._game, size)

    @property
    def _bots(self) -> frozenset[Any]:
        return self._seats.bots.get(self.kind, self._usual_bots)

    def _change(self, scenario: object) -> None:
        self._game = self._game.restarted(0, scenario)

    def _seated_game(self) -> AnyGame:
        game = self._game.restarted(secrets.randbits(32))
        game.players = {side: name for side in game.SIDES if (name := self._seats.names.get(side, "").strip())}
        game.seat_bots(*self._bots)
        return game

    def _start(self) -> None:
        self._screen.app.play(self._seated_game())

    def _seat(self, side: Any) -> list[Control]:
        game, names, is_a_bot = self._game, self._seats.names, side in self._bots
        swap = partial(self._seats.bots.__setitem__, self.kind, self._bots ^ {side})
        seat = seat_button(side, game.side_name(side), is_a_bot, swap, why_bots_cannot_play(game))
        name = Entry(f"player_{side}", names.get(side, ""), partial(names.__setitem__, side), 130, 20, _("Name"))
        return [seat] if is_a_bot else [seat, name]

    def _choices(self) -> list[Button]:
        return [Button("start", _("Play this scenario"), self._start, key="return", main=True, width=260)]

    def _switches(self) -> list[Button]:
        return switches(self.kind, self._game.scenario, self._change)

    def dialog(self) -> Dialog:
        game, scenario = self._game, self._game.scenario
        head = title(str(self.name))
        army_buttons = game_ui(self.kind).army_buttons
        armies = [army_buttons(self._screen, game, self._change, None)] if army_buttons else []
        seats, layout = [self._seat(side) for side in game.SIDES], self._screen.layout
        if layout.size[0] >= layout.px(_SEATS_ABREAST):
            seats = [[control for seat in seats for control in seat]]
        rows: list[Sequence[Control]] = [*armies, self._switches(), *seats]
        body = [*story(scenario.briefing, 14), *(DialogRow(controls=row, space_before=7) for row in rows)]
        return Dialog([head], body, self._choices(), width=2000)


def _rewinds_hint(allowed: int | None) -> str:
    if allowed is None:
        return _("In a guided mission you may retry a round as often as you like, at any level.")
    return ngettext(
        "You may retry a round {count} time in a game, for {points} points.",
        "You may retry a round {count} times in a game, for {points} points each.",
        allowed,
        points=A_REWIND,
    )


class NewMissionCard(NewGameCard):
    def __init__(self, screen: Screen, source: Path | Scenario, seats: Seats) -> None:
        super().__init__(screen, source, seats)
        self._as_it_came: Scenario = self._game.scenario
        self._is_a_duel = False

    def _switches(self) -> list[Button]:
        scenario = self._game.scenario
        is_on = scenario == (as_written := scenario.as_written())
        switch = partial(self._change, self._as_it_came if is_on else as_written)
        hint = _("The text’s rules alone: no house option, no duty, and none of the limits that go with duties.")
        return [
            Button("as_written", _("Rules as written"), switch, hint, lit=is_on),
            *super()._switches(),
            self._duel_switch(),
        ]

    def _seat(self, side: Any) -> list[Control]:
        """The level follows the first bot's seat."""
        is_first = side == next((each for each in Side if each in self._bots), None)
        return [*super()._seat(side), *([self._level_button()] if is_first else [])]

    def _level_button(self) -> Button:
        level, levels = self._seats.level, list(Level)
        change = partial(setattr, self._seats, "level", levels[(levels.index(level) + 1) % len(levels)])
        name, skill = map(_, terms.LEVELS[level])
        # In a match, a bot that begins with the sentries has the commandos next.
        hints = [skill] * (Side.PROTAGONIST in self._bots or self._is_a_duel)
        if len(self._bots) == 1:
            hints.append(_rewinds_hint(allowance(self._game.scenario, level)))
        return Button("level", name, change, " ".join(hints))

    def _duel_switch(self) -> Button:
        hint = _("Two games of this mission, with the sides swapped. The higher total wins.")
        switch = partial(setattr, self, "_is_a_duel", not self._is_a_duel)
        return Button("duel", _("Match of two games"), switch, hint, lit=self._is_a_duel)

    def _seated_game(self) -> AnyGame:
        game = super()._seated_game()
        assert isinstance(game, Mission)
        game.level = self._seats.level
        if self._is_a_duel:
            duels.begin(game)
        return game

    @property
    def looks(self) -> object:
        return self.source, self._game.fog

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        """It shows no trap, and under fog no figure."""
        scenario, targets = self._game.scenario, tuple(self._game.scenario.goals(Goal.DEMOLISH))
        bare = evolve(scenario, rules=Options(), defence=StockDefence(), objectives=targets, defeats=())
        return table_picture(Mission(evolve(bare, groups=(), commandos=()) if self._game.fog else bare), size)

    def _edit_a_copy(self) -> None:
        source = self.source
        self._screen.app.edit(
            Draft(file_types.read(source), text=read_text(source)) if isinstance(source, Path) else Draft(source)
        )

    def _choices(self) -> list[Button]:
        return [
            Button("copy", _("Edit a copy"), self._edit_a_copy),
            printout_button(self._screen, lambda: Mission(self._game.scenario)),
            pack_button(self._screen, lambda: Mission(self._game.scenario)),
            Button(
                "start",
                _("Play this match") if self._is_a_duel else _("Play this mission"),
                self._start,
                key="return",
                main=True,
                width=260,
            ),
        ]
