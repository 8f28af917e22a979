"""The roll to wound, and Fate."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import evolve

from commandos.core.dice import Modifiers, modifiers
from commandos.core.language import N_
from commandos.tournament import rolls
from commandos.tournament.events import Deed
from commandos.tournament.rules import losses, trials
from commandos.tournament.state import Duty, Figure, Task
from commandos.tournament.table import Table

FATE_SAVES_ON = 4
_HARDEST = {5: (6, 4), 6: (6, 5), 7: (6, 6)}


def needs(strength: int, defence: int) -> tuple[int, ...]:
    """What each die in turn must show. With none, it cannot wound."""
    lead = defence - strength
    return _HARDEST.get(lead, ()) if lead > 4 else (max(3, 4 + (lead + 1) // 2),)


def chance(strength: int, defence: int, two_handed: bool = False) -> Fraction:
    odds = Fraction(bool(wanted := needs(strength, defence)))
    for need in wanted:
        odds *= Fraction(7 - need + two_handed, 6)
    return odds


def _heft(two_handed: bool) -> Modifiers:
    return modifiers((two_handed, N_("two-handed"), 1))


def strike(
    table: Table, striker: Figure, victim: Figure, strength: int, fighters: Sequence[str] = (), two_handed: bool = False
) -> None:
    first, *second = needs(strength, victim.model.armour) or (0,)
    if not first:
        table.tell(Deed.UNHARMED, striker, victim)
        return
    then = Task(Duty.WOUND_ROLLED, who=striker.id, whom=victim.id, figures=tuple(fighters), amount=sum(second))
    trials.attempt(table, striker, then, trials.roll(table, rolls.WOUND, first, changes=_heft(two_handed)))


def rolled(table: Table, task: Task) -> None:
    striker, victim, throw = table.figures[task.who], table.figures[task.whom], task.throws[-1]
    if not throw.passed:
        table.tell(Deed.UNHARMED, striker, victim, *task.throws)
    elif task.amount:
        heft = tuple(each for each in throw.modifiers if each.reason != trials.MIGHT)
        trials.attempt(
            table, striker, evolve(task, amount=0), trials.roll(table, rolls.WOUND, task.amount, changes=heft)
        )
    elif victim.fate:
        table.tell(Deed.WOUNDED, striker, victim, *task.throws)
        table.first_do(evolve(task, duty=Duty.FATE, side=victim.side, throws=()))
    else:
        suffer(table, task)


def tempt_fate(table: Table, task: Task) -> None:
    victim = table.figures[task.whom]
    victim.fate -= 1
    trials.attempt(table, victim, evolve(task, duty=Duty.FATE_ROLLED), trials.roll(table, rolls.FATE, FATE_SAVES_ON))


def fate_rolled(table: Table, task: Task) -> None:
    victim, (throw,) = table.figures[task.whom], task.throws
    table.tell(Deed.SAVED if throw.passed else Deed.NOT_SAVED, victim, "", throw)
    table.show(victim)
    if not throw.passed and victim.fate:
        table.first_do(evolve(task, duty=Duty.FATE, throws=()))
    elif not throw.passed:
        suffer(table, evolve(task, throws=()))


def suffer(table: Table, task: Task) -> None:
    """A task with no throw is a wound that has been told already."""
    striker, victim = table.figures[task.who], table.figures[task.whom]
    victim.wounds -= 1
    if task.throws or not victim.wounds:
        table.tell(Deed.WOUNDED if victim.wounds else Deed.SLEW, striker, victim, *task.throws)
    table.show(victim)
    if not victim.wounds:
        losses.slay(table, victim, striker, task.figures)
