"""The menu's card for a tabletop game: its briefing, its armies, its options, and who sits where."""

import secrets
from functools import partial
from pathlib import Path

import pygame

from commandos import file_types
from commandos.engine.game import AnyGame, Game
from commandos.engine.i18n import _
from commandos.ui.exports.board_picture import table_picture
from commandos.ui.game.registry import ARMY_BUTTONS, switches
from commandos.ui.menu.settings_dialog import seat_button
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, story
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry


def opened(path: Path) -> AnyGame:
    game = file_types.open_game(path, 0)
    assert isinstance(game, Game)
    return game


class NewGameCard:
    def __init__(self, screen: Screen, path: Path) -> None:
        self._screen, self.path, self._game = screen, path, opened(path)
        self.kind, self._names = self._game.KIND, dict.fromkeys(self._game.SIDES, "")

    @property
    def name(self) -> object:
        return self._game.scenario.name

    @property
    def looks(self) -> object:
        """It changes when the picture should."""
        return self._game

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        return table_picture(self._game, size)

    def _change(self, scenario: object) -> None:
        self._game = self._game.restarted(0, scenario)

    def _start(self) -> None:
        game = self._game.restarted(secrets.randbits(32))
        game.players = {side: name.strip() for side, name in self._names.items() if name.strip()}
        self._screen.app.play(game)

    def _seats(self) -> list[Control]:
        game, seats = self._game, list[Control]()
        for side, name in self._names.items():
            seats.append(
                seat_button(side, game.side_name(side), side in game.bots, partial(game.seat_bots, *game.bots ^ {side}))
            )
            if side not in game.bots:
                seats.append(Entry(f"player_{side}", name, partial(self._names.__setitem__, side), 130, 20, _("Name")))
        return seats

    def dialog(self) -> Dialog:
        scenario = self._game.scenario
        start = Button("start", _("Play this scenario"), self._start, key="return", main=True)
        head = [DialogRow(str(scenario.name), 24, palette.BRASS, bold=True, space_before=0, controls=[start])]
        rows = (
            ARMY_BUTTONS[self.kind](self._screen, self._game, self._change, None),
            switches(self.kind, scenario, self._change),
            self._seats(),
        )
        return Dialog(
            head,
            [*story(scenario.briefing, 14), *(DialogRow(controls=row, space_before=7) for row in rows)],
            width=2000,
        )
