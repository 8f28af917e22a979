"""Who fights whom, with which dice, and with what chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from attrs import frozen

from commandos.engine.dice import Roll, total
from commandos.games.match.armies import Gear
from commandos.games.match.state import Figure
from commandos.games.match.table import Table

Names = tuple[str, ...]


@frozen
class Fight:
    one: Names
    other: Names
    waiting: Names = ()  # the second side to have reached a warg, which is then `other`

    @property
    def everyone(self) -> Names:
        return (*self.one, *self.other, *self.waiting)


@frozen
class Fighter:
    figure: Figure
    spear: Figure | None
    tramples: bool

    @property
    def shields(self) -> bool:
        return self.figure.shielding and not self.figure.transfixed

    @property
    def attacks(self) -> int:
        return (1 if self.figure.transfixed else self.figure.model.attacks) + bool(self.spear) + self.tramples

    @property
    def dice(self) -> int:
        return max(1, self.attacks) * (2 if self.shields else 1)

    @property
    def two_handed(self) -> bool:
        return Gear.TWO_HANDED in self.figure.model.gear and not self.shields

    @property
    def strikes(self) -> int:
        return 0 if self.shields or self.figure.transfixed or self.figure.prone else self.attacks


def fight_value(figures: Sequence[Figure]) -> int:
    return max(min(1, each.model.fight) if each.transfixed else each.model.fight for each in figures)


def pairs(table: Table) -> dict[str, list[str]]:
    """Each figure's foes, once the melee is split into as many fights as can be. A warg keeps its own longest."""
    foes = {each.id: list(each.foes) for each in table.fielded if each.foes}
    links = [(name, foe) for name, named in foes.items() for foe in reversed(named)]
    for one, other in sorted(links, key=lambda link: any(table.figures[name].is_warg for name in link)):
        if other in foes[one] and len(foes[one]) > 1 < len(foes[other]):
            foes[one].remove(other)
            foes[other].remove(one)
    return foes


def fights(table: Table) -> Iterator[Fight]:
    """Each is one figure against one or more. A warg beside them fights for whoever attacks its opponent."""
    foes, taken = pairs(table), set[str]()
    for name in sorted(foes, key=lambda name: (-len(foes[name]), not table.figures[name].is_warg)):
        if name not in taken:
            taken.update((name, *(others := foes[name])))
            if table.figures[name].is_warg:
                first = tuple(each for each in others if table.figures[each].side is table.figures[others[0]].side)
                yield Fight(first, (name,), tuple(each for each in others if each not in first))
            else:
                yield Fight((name,), tuple(others))


def fight_of(table: Table, name: str) -> Fight | None:
    return next((each for each in fights(table) if name in each.everyone), None)


def line_up(table: Table, names: Names, against: Names) -> list[Fighter]:
    """A spear supports one friend on foot, once a turn, and not after a shot."""
    figures, on_foot = table.named(names), not any(each.model.is_cavalry for each in table.named(against))
    spears = [
        each
        for each in table.fielded
        if Gear.SPEAR in each.model.gear
        if not (each.foes or each.supported or each.shot or each.prone or each.transfixed or each.model.is_cavalry)
    ]
    fighters = []
    for figure in figures:
        helpers = (
            each for each in spears if each.side is figure.side and each.touches(figure) and each.id not in names
        )
        spear = None if figure.model.is_cavalry or figure.shielding else next(helpers, None)
        spears = [each for each in spears if each is not spear]
        able = figure.charged and not (figure.prone or figure.transfixed)
        fighters.append(Fighter(figure, spear, figure.model.is_cavalry and able and on_foot))
    return fighters


def best(throw: Roll) -> int:
    return min(6, max(1, max(throw.faces) + int(total(throw.modifiers))))


def odds(ours: Sequence[int], theirs: Sequence[int], edge: int) -> Fraction:
    """Each die is given as its modifier. `edge` is our Fight less theirs."""

    def at_most(dice: Sequence[int], score: int) -> Fraction:
        return Fraction(prod(min(6, score - change) for change in dice) if score else 0, 6 ** len(dice))

    tie = Fraction(1, 2) if not edge else Fraction(edge > 0)
    return sum(
        (
            (at_most(ours, score) - at_most(ours, score - 1))
            * (tie * at_most(theirs, score) + (1 - tie) * at_most(theirs, score - 1))
            for score in range(1, 7)
        ),
        Fraction(0),
    )


def chance(ours: Sequence[Fighter], theirs: Sequence[Fighter]) -> Fraction:
    """Before any Might."""
    mine, other = ([-each.two_handed for each in side for _die in range(each.dice)] for side in (ours, theirs))
    return odds(mine, other, fight_value([e.figure for e in ours]) - fight_value([e.figure for e in theirs]))
