"""A tournament in one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from commandos.engine import kinds
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.engine.json_codec import plain_converter
from commandos.engine.references import ANY, References
from commandos.games.match.game import Match
from commandos.games.match.scoring import Facts
from commandos.storage import saves
from commandos.storage.locked_file import LockedFile, digest_of
from commandos.tournament.records import Tournament

converter = cache(plain_converter)


def references(tournament: Tournament) -> References:
    return References({"name club army board why": ANY, "good evil bye": {each.name for each in tournament.players}})


def structure(data: dict[str, Any]) -> Tournament:
    """The games on its boards are read too, so that a damaged one is found now."""
    tournament = converter().structure(data, Tournament)
    references(tournament).check(tournament)
    for game in tournament.games:
        if game.board:
            Match.structure(game.board)
    return tournament


def _results(tournament: Tournament) -> set[tuple[int, int, tuple[Facts, Facts] | None]]:
    """A game in play is there, with no result."""
    return {
        (n, game.table, game.result)
        for n, each in enumerate(tournament.rounds)
        for game in each.games
        if game.result or game.board
    }


class TournamentFile(LockedFile):
    """A tournament with its file, which is backed up at each round and before a result or a game is replaced."""

    KIND = kinds.TOURNAMENT

    def __init__(self, path: Path, tournament: Tournament, digest: str | None = None) -> None:
        super().__init__(path, digest)
        self.tournament = tournament
        self._written()

    @classmethod
    def open(cls, path: Path) -> "TournamentFile":
        digest = digest_of(path)
        if saves.kind_of(path) not in (cls.KIND, None):
            raise BadFile.of(path, _("This save is not a tournament’s. Name one that is."))
        return cls(path, saves.load(path, cls.KIND, structure), digest)

    @contextmanager
    def changing(self) -> Iterator[Tournament]:
        """From the file as it now stands. What cannot be saved has not happened."""
        with self.locked():
            self.refresh()
            before = self._contents()
            try:
                yield self.tournament
                self.save()
            except BadFile:
                self.tournament = converter().structure(before, Tournament)
                raise

    def _read(self) -> None:
        self.tournament = TournamentFile.open(self.path).tournament

    def _contents(self) -> dict[str, Any]:
        return dict(converter().unstructure(self.tournament))

    def _milestone(self) -> str | None:
        same = len(self.tournament.rounds) == self._rounds and self._results <= _results(self.tournament)
        return None if same else f"round-{self._rounds}"

    def _written(self) -> None:
        self._rounds: int = len(self.tournament.rounds)
        self._results: set[Any] = _results(self.tournament)
