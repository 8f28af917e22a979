"""Heroic moves, shots and combats."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Self

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.orders import FigureOrder, order
from commandos.games.match.rules import shooting
from commandos.games.match.scenario import PLAYERS, Side
from commandos.games.match.state import Figure, Phase, Task, TaskKind
from commandos.games.match.table import Table

WITH_ME = 14.0
_WORTH_ASKING = 52.0  # a rider's move beyond the band, and a move more

HEROICS_FIRST = action("heroics_first", N_("The first heroic action: {who}."))
_CALLS = {
    Phase.MOVE: action("heroic_move", N_("{who} calls a heroic move."), Tone.WARNING),
    Phase.SHOOT: action("heroic_shot", N_("{who} calls a heroic shot."), Tone.WARNING),
    Phase.FIGHT: action("heroic_combat", N_("{who} calls a heroic combat."), Tone.WARNING),
}


def band(table: Table, hero: Figure) -> tuple[str, ...]:
    return tuple(each.id for each in table.army(hero.side) if each.gap(hero) <= WITH_ME + 1e-6)


def _check(table: Table, side: Side, hero: Figure) -> None:
    if not hero.fielded or hero.side is not side or not hero.might or hero.heroic or hero.transfixed:
        raise Refusal(_("{name}: that takes a hero of the side to act, with Might left, once a phase.", name=hero))
    if bool(hero.foes) != (table.clock.phase is Phase.FIGHT):
        raise Refusal(_("A hero calls a heroic combat from a fight, and a heroic move or shot from outside one."))


def callers(table: Table, side: Side) -> list[Figure]:
    return [each for each in table.army(side) if each.might and not why_not(_check, table, side, each)]


def called(table: Table, side: Side) -> list[Figure]:
    return [each for each in table.army(side) if each.heroic]


def is_worth_asking(table: Table, side: Side) -> bool:
    """Not where going first can change nothing, which spares the players many questions."""
    heroes, phase = callers(table, side), table.clock.phase
    if phase is Phase.FIGHT or not heroes:
        return bool(heroes)
    if side is table.clock.priority and not called(table, side.other):
        return False
    if phase is Phase.MOVE:
        return any(
            hero.gap(each) <= _WORTH_ASKING
            for hero in heroes
            for each in table.fielded
            if each.side is side.other or each.is_hobbit
        )
    ours = (Task(TaskKind.SHOOT, side, figures=band(table, hero)) for hero in heroes)
    return any(shooting.shooters(table, Task(TaskKind.SHOOT, side.other))) and any(
        any(shooting.shooters(table, each)) for each in ours
    )


@order("heroic")
class Heroic(FigureOrder):
    ANSWERS = (TaskKind.HEROIC,)

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(hero.id) for hero in callers(table, table.task.side))

    def answers(self, table: Table) -> bool:
        return super().answers(table) and table.figures[self.figure].side is table.task.side

    def label(self, table: Table) -> str:
        return table.name(self.figure)

    def check(self, table: Table) -> None:
        _check(table, table.task.side, table.figures[self.figure])

    def apply(self, table: Table) -> None:
        table.emit_action(_CALLS[table.clock.phase], hero := table.figures[self.figure])
        hero.heroic, hero.might = True, hero.might - 1


def in_order(table: Table) -> Iterator[Figure]:
    """If both sides have called one, a die says whose is first, and they alternate."""
    good, evil = (called(table, side) for side in PLAYERS)
    first = good, evil
    if good and evil:
        throw = table.dice.roll(rolls.HEROIC)
        first = (evil, good) if throw.score <= 3 else first
        table.emit_action(HEROICS_FIRST, first[0][0].side, throw)
    return filter(None, chain.from_iterable(zip_longest(*first)))
