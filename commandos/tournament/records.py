"""All that is written down of a tournament, as plain data."""

import hashlib
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from commandos.games.match import scoring
from commandos.games.match.scenario import Aim, Secondaries, Side
from commandos.games.match.scoring import Facts, Score

BYE = 7  # tournament points
MOST_PLAYERS, MOST_ROUNDS = 256, 12


@define
class Player:
    name: str
    club: str = ""
    side: Side | None = None
    dropped: bool = False
    army: str = ""


@define
class Game:
    table: int
    good: str
    evil: str
    result: tuple[Facts, Facts] | None = None  # Good's first
    board: dict[str, Any] | None = None  # a match that is being played here

    @property
    def names(self) -> tuple[str, str]:
        return self.good, self.evil


@define
class Round:
    aim: Aim
    games: list[Game]
    bye: str = ""

    @property
    def pending(self) -> list[Game]:
        return [each for each in self.games if not each.result]


@define
class Tournament:
    name: str
    seed: int
    players: list[Player] = Factory(list)
    rounds: list[Round] = Factory(list)
    length: int = len(Aim)  # in rounds
    secondaries: Secondaries = Secondaries.REPLACE

    @property
    def present(self) -> list[Player]:
        return [each for each in self.players if not each.dropped]

    @property
    def games(self) -> Iterator[Game]:
        return (game for each in self.rounds for game in each.games)

    @property
    def finished(self) -> bool:
        return len(self.rounds) >= self.length and not self.rounds[-1].pending

    def scores(self, aim: Aim, result: tuple[Facts, Facts]) -> tuple[Score, Score]:
        good, evil = result
        return scoring.score(aim, good, evil, self.secondaries), scoring.score(aim, evil, good, self.secondaries)

    def lot(self, *about: object) -> int:
        """A draw that comes out the same whenever it is made again."""
        return int.from_bytes(hashlib.blake2b(":".join(map(str, (self.seed, *about))).encode(), digest_size=4).digest())
