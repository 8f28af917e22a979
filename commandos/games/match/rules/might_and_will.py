"""Rolls that a hero may mend with Might, or with Will."""

from collections.abc import Sequence

from attrs import evolve

from commandos.engine.dice import Die, Modifier, Modifiers, Roll, total
from commandos.engine.i18n import N_
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.state import Figure, Task, TaskKind
from commandos.games.match.table import Table

MIGHT, WILL = N_("Might"), N_("Will")

SPENT_MIGHT = action("spent_might", N_("{who} spends Might: {amount}."))
SPENT_WILL = action("spent_will", N_("{who} spends Will: {amount}."))


def roll(table: Table, die: Die, need: int, count: int = 1, changes: Modifiers = ()) -> Roll:
    """Courage adds its dice up. Elsewhere the best one counts."""
    throw = evolve(table.dice.roll(die, count, changes), at_least=need - int(total(changes)))
    return evolve(throw, passed=shortfall(throw) <= 0)


def shortfall(throw: Roll) -> int:
    return (throw.at_least or 0) - (sum if throw.die is rolls.COURAGE else max)(throw.faces)


def price(figure: Figure, throw: Roll) -> tuple[int, int]:
    """The Might and the Will that would make it pass. Will is spent first, unless it is needed for spells."""
    short = shortfall(throw)
    if throw.die is not rolls.COURAGE:
        return short, 0
    will = max(0, short - figure.might) if figure.model.spells else min(short, figure.will)
    return short - will, will


def attempt(table: Table, figure: Figure, then: Task, throw: Roll) -> None:
    """`then` gets the throw as its last, once its roller has had his say."""
    might, will = price(figure, throw)
    asks = not throw.passed and might <= figure.might and will <= figure.will
    question = Task(TaskKind.SPEND, figure.side, figure.id, then.whom, throws=(throw,))
    table.first_do(*[question] * asks, evolve(then, throws=(*then.throws, throw)))


def pay(table: Table, figure: Figure, might: int, will: int = 0) -> Sequence[Modifier]:
    figure.might, figure.will = figure.might - might, figure.will - will
    paid = [each for each in ((SPENT_MIGHT, MIGHT, might), (SPENT_WILL, WILL, will)) if each[2]]
    for deed, _store, points in paid:
        table.emit_action(deed, figure, amount=points)
    return [Modifier(store, points) for _deed, store, points in paid]


def spend(table: Table, question: Task) -> None:
    figure, (throw,) = table.figures[question.who], question.throws
    paid = pay(table, figure, *price(figure, throw))
    need = (throw.at_least or 0) - shortfall(throw)
    mended = evolve(throw, modifiers=(*throw.modifiers, *paid), at_least=need, passed=True)
    table.agenda[0] = evolve(table.task, throws=(*table.task.throws[:-1], mended))
