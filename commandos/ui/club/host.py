"""A tournament, as the host of a match on the board."""

from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.club import desk
from commandos.club.records import Game
from commandos.club.storage import Register
from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.games import AnyGame
from commandos.tournament.game import Match
from commandos.ui.screens.screen import App, Host
from commandos.ui.widgets import Button


class TournamentHost(Host):
    def __init__(self, register: Register, number: int, game: Game) -> None:
        self.register, self._round, self._kept = register, number, evolve(game)

    def keep(self, game: AnyGame) -> Path:
        """Once a match's result is in, it is not heard again."""
        assert isinstance(game, Match)
        if not self._kept.result:
            try:
                with self.register.changing() as tournament:
                    _round, due = desk.find_unchanged(tournament, self._round, self._kept)
                    desk.keep(due, game)
            except Refusal as why:
                raise self.register.refusal(str(why)) from None
            self._kept = evolve(due)
        return self.register.path

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the tournament"), partial(app.show_tournament, self.register), main=True)
