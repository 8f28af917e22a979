"""From the facts of a game to its tournament points, whether it was played here or on a real table."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.games.match.scenario import Aim, Secondaries

BREAKING = 8  # scenario points, in the warg hunt


class Grade(StrEnum):
    MAJOR_WIN = auto()
    MINOR_WIN = auto()
    DRAW = auto()
    MINOR_LOSS = auto()
    MAJOR_LOSS = auto()


class Bonus(StrEnum):
    GENERAL = auto()
    QUARTERED = auto()
    ACROSS = auto()


POINTS: dict[Grade | Bonus, int] = {
    **dict(zip(Grade, (10, 7, 4, 3, 0), strict=True)),
    **dict(zip(Bonus, (3, 2, 2), strict=True)),
}
_OPPOSITE = dict(zip(Grade, reversed(Grade), strict=True))


def broken_at(models: int) -> int:
    return -(-models // 2)


def three_quarters(models: int) -> int:
    return -(-3 * models // 4)


@frozen
class Facts:
    """How one army ended a game."""

    models: int  # that it began with
    lost: int = 0
    points_lost: int = 0
    general_lost: bool = False
    feats: int = 0  # the wargs that it killed, the points that its general slew, or the hobbits that it holds
    across: int = 0  # survivors wholly past the midline
    conceded: bool = False

    @property
    def broken(self) -> bool:
        return self.lost >= broken_at(self.models)

    @property
    def quartered(self) -> bool:
        return self.lost >= three_quarters(self.models)

    @property
    def needed_across(self) -> int:
        return max(1, three_quarters(self.models - self.lost))


@frozen
class Score:
    grade: Grade
    bonuses: tuple[Bonus, ...] = ()

    @property
    def points(self) -> int:
        return POINTS[self.grade] + sum(POINTS[each] for each in self.bonuses)


def scenario_points(aim: Aim, own: Facts, enemy: Facts) -> int:
    return own.feats + BREAKING * (aim is Aim.WARGS and enemy.broken)


def _win(aim: Aim, own: Facts, enemy: Facts) -> Grade | None:
    """Or the loss of one who has conceded."""
    if own.conceded or enemy.conceded:
        return Grade.MAJOR_LOSS if own.conceded else Grade.MAJOR_WIN
    ours, theirs = scenario_points(aim, own, enemy), scenario_points(aim, enemy, own)
    if aim is Aim.PITCHED:
        wins, major = enemy.quartered and not own.quartered, not own.broken
    else:
        wins, major = ours > theirs, ours == 2 if aim is Aim.HOBBITS else ours >= 2 * theirs
    return None if not wins else Grade.MAJOR_WIN if major else Grade.MINOR_WIN


def bonuses_of(aim: Aim, secondaries: Secondaries = Secondaries.REPLACE) -> tuple[Bonus, ...]:
    """Those that may be scored."""
    if aim is not Aim.PITCHED:
        return Bonus.GENERAL, Bonus.QUARTERED
    return tuple(Bonus) if secondaries is Secondaries.ADD else (Bonus.GENERAL, Bonus.ACROSS)


def score(aim: Aim, own: Facts, enemy: Facts, secondaries: Secondaries = Secondaries.REPLACE) -> Score:
    earned = {
        Bonus.GENERAL: enemy.general_lost,
        Bonus.QUARTERED: enemy.quartered,
        Bonus.ACROSS: own.across >= own.needed_across,
    }
    grade = _win(aim, own, enemy) or _OPPOSITE[_win(aim, enemy, own) or Grade.DRAW]
    return Score(grade, tuple(each for each in bonuses_of(aim, secondaries) if earned[each]))
