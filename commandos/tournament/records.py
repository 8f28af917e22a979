"""All that is written down of a tournament, as plain data."""

import hashlib
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, frozen

from commandos.games.match import scoring
from commandos.games.match.scenario import Aim, Secondaries, Side
from commandos.games.match.scoring import Facts, Score

BYE = 7  # tournament points
MOST_PLAYERS, MOST_ROUNDS = 256, 12


@frozen
class Award:
    points: int  # a penalty's are negative
    why: str = ""


@frozen
class Clock:
    left: float  # seconds, when it was last started or stopped
    since: float | None = None  # the time of day at which it was started, so that it runs on with no program open


@define
class Player:
    name: str
    club: str = ""
    side: Side | None = None
    dropped: bool = False
    army: str = ""
    awards: tuple[Award, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(each.points for each in self.awards)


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
    clock: Clock | None = None

    @property
    def names(self) -> list[str]:
        """Of all who have a place in it."""
        return [*(name for game in self.games for name in game.names), *filter(None, [self.bye])]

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
    scenarios: tuple[Aim, ...] = tuple(Aim)  # from the first round on, and then again
    minutes: int = 80  # of a round

    @property
    def present(self) -> list[Player]:
        return [each for each in self.players if not each.dropped]

    @property
    def games(self) -> Iterator[Game]:
        return (game for each in self.rounds for game in each.games)

    @property
    def in_play(self) -> bool:
        """Whether a result is awaited."""
        return bool(self.rounds and self.rounds[-1].pending)

    @property
    def finished(self) -> bool:
        return len(self.rounds) >= self.length and not self.in_play

    def aim(self, number: int) -> Aim:
        """The scenario of a round, from 1, whether it is paired or not."""
        if number <= len(self.rounds):
            return self.rounds[number - 1].aim
        return self.scenarios[(number - 1) % len(self.scenarios)]

    def scores(self, aim: Aim, result: tuple[Facts, Facts]) -> tuple[Score, Score]:
        good, evil = result
        return scoring.score(aim, good, evil, self.secondaries), scoring.score(aim, evil, good, self.secondaries)

    def lot(self, *about: object) -> int:
        """A draw that comes out the same whenever it is made again."""
        return int.from_bytes(hashlib.blake2b(":".join(map(str, (self.seed, *about))).encode(), digest_size=4).digest())
