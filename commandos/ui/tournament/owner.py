"""A table's game on the board, kept in the tournament's file."""

from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.match.game import Match
from commandos.tournament import organiser
from commandos.tournament.records import Game
from commandos.tournament.saving import TournamentFile
from commandos.ui.toolkit.screen import App, GameOwner
from commandos.ui.toolkit.widgets import Button


class TournamentOwner(GameOwner):
    def __init__(self, tournament_file: TournamentFile, number: int, game: Game) -> None:
        self.tournament_file, self._round, self._kept = tournament_file, number, evolve(game)

    def keep(self, game: AnyGame) -> Path:
        """Once a match's result is in, it is not heard again."""
        assert isinstance(game, Match)
        if not self._kept.result:
            try:
                with self.tournament_file.changing() as tournament:
                    _round, due = organiser.find_unchanged(tournament, self._round, self._kept)
                    organiser.keep(due, game)
            except Refusal as why:
                raise self.tournament_file.refusal(str(why)) from None
            self._kept = evolve(due)
        return self.tournament_file.path

    def way_back(self, app: App) -> Button:
        return Button(
            "back", _("Back to the tournament"), partial(app.show_tournament, self.tournament_file), main=True
        )
