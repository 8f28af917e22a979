"""The ranking, and its tie-breaks."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from attrs import Factory, define

from commandos.games.match.scoring import POINTS, Grade
from commandos.tournament.records import BYE, Player, Tournament


@define
class Standing:
    player: Player
    scores: dict[int, int] = Factory(dict)  # by round, from 1
    met: list[tuple[str, Grade]] = Factory(list)
    byes: int = 0
    margin: int = 0  # points killed, less points lost
    opposition: Fraction = Fraction(0)  # the mean of his opponents' points per round, without their awards

    @property
    def earned(self) -> int:
        return sum(self.scores.values())

    @property
    def points(self) -> int:
        return self.earned + self.player.bonus

    @property
    def key(self) -> tuple[int, Fraction, int]:
        return self.points, self.opposition, self.margin

    def count(self, *grades: Grade) -> int:
        return sum(grade in grades for _name, grade in self.met)

    def against(self, other: "Standing") -> int:
        return sum(POINTS[grade] for name, grade in self.met if name == other.player.name)


def _tally(tournament: Tournament) -> dict[str, Standing]:
    lines = {each.name: Standing(each) for each in tournament.players}
    for number, played in enumerate(tournament.rounds, 1):
        if played.bye:
            lines[played.bye].scores[number] = BYE
            lines[played.bye].byes += 1
        for game in played.games:
            for n, score in enumerate(tournament.scores(played.aim, game.result) if game.result else ()):
                assert game.result
                line = lines[game.names[n]]
                line.scores[number] = score.points
                line.met.append((game.names[1 - n], score.grade))
                line.margin += game.result[1 - n].points_lost - game.result[n].points_lost
    for line in (each for each in lines.values() if each.met):
        means = [Fraction(lines[name].earned, len(lines[name].scores)) for name, _grade in line.met]
        line.opposition = sum(means, Fraction(0)) / len(means)
    return lines


def _broken(tied: list[Standing]) -> Iterator[Standing]:
    """Two who are level are parted by their own game. The lot has parted all the others."""
    swapped = len(tied) == 2 and tied[1].against(tied[0]) > tied[0].against(tied[1])
    return reversed(tied) if swapped else iter(tied)


def standings(tournament: Tournament) -> list[Standing]:
    """The first comes first."""
    ranked = sorted(
        _tally(tournament).values(), key=lambda each: (each.key, tournament.lot(each.player.name)), reverse=True
    )
    return [each for _key, tied in groupby(ranked, lambda each: each.key) for each in _broken(list(tied))]
