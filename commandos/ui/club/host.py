"""A tournament, as the host of a match on the board."""

from functools import partial
from pathlib import Path

from attrs import frozen

from commandos.club import desk
from commandos.club.storage import Register
from commandos.core.language import _
from commandos.games import AnyGame
from commandos.tournament.game import Match
from commandos.ui.screens.screen import App, Host
from commandos.ui.widgets import Button


@frozen
class TournamentHost(Host):
    register: Register
    player: str

    def keep(self, game: AnyGame) -> Path:
        assert isinstance(game, Match)
        with self.register.changing() as tournament:
            if game.orders:  # one that was only looked at has not begun
                desk.keep(desk.game_of(tournament.rounds[-1], self.player), game)
        return self.register.path

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the tournament"), partial(app.show_tournament, self.register), main=True)
