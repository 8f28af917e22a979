"""The roll to wound, and Fate."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import evolve

from commandos.engine.dice import modifiers
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.match import rolls
from commandos.games.match.events import UNHARMED, action
from commandos.games.match.rules import casualties, might_and_will
from commandos.games.match.state import Figure, Task, TaskKind
from commandos.games.match.table import Table

FATE_SAVES_ON = 4
_HARDEST = {5: (6, 4), 6: (6, 5), 7: (6, 6)}

KNOCKED_DOWN = action("knocked_down", N_("{who} is knocked down."))
WOUNDED = action("wounded", N_("{who} wounds {whom}."), Tone.WARNING)
SAVED = action("saved", N_("{who}: Fate cancels the wound."))
NOT_SAVED = action("not_saved", N_("{who}: Fate fails."), Tone.QUIET)
SLEW = action("slew", N_("{who} kills {whom}."), Tone.ALERT)


def needs(strength: int, defence: int) -> tuple[int, ...]:
    """What each die in turn must show. With none, it cannot wound."""
    lead = defence - strength
    return _HARDEST.get(lead, ()) if lead > 4 else (max(3, 4 + (lead + 1) // 2),)


def chance(strength: int, defence: int, two_handed: bool = False) -> Fraction:
    odds = Fraction(bool(wanted := needs(strength, defence)))
    for need in wanted:
        odds *= Fraction(7 - need + two_handed, 6)
    return odds


def needs_in_words(strength: int, victim: Figure, two_handed: bool = False) -> str:
    wanted = [f"{need - two_handed}+" for need in needs(strength, victim.model.armour)]
    return _("wounds on {needs}", needs=_(", then ").join(wanted)) if wanted else _("cannot wound")


def strike(
    table: Table, striker: Figure, victim: Figure, strength: int, fighters: Sequence[str] = (), two_handed: bool = False
) -> None:
    first, *second = needs(strength, victim.model.armour) or (0,)
    if not first:
        table.emit_action(UNHARMED, striker, whom=victim)
        return
    then = Task(TaskKind.WOUND_ROLLED, who=striker.id, whom=victim.id, figures=tuple(fighters), amount=sum(second))
    heft = modifiers((two_handed, N_("two-handed"), 1))
    might_and_will.attempt(table, striker, then, might_and_will.roll(table, rolls.WOUND, first, changes=heft))


def rolled(table: Table, task: Task) -> None:
    striker, victim, throw = table.figures[task.who], table.figures[task.whom], task.throws[-1]
    if not throw.passed:
        table.emit_action(UNHARMED, striker, *task.throws, whom=victim)
    elif task.amount:
        heft = tuple(each for each in throw.modifiers if each.reason != might_and_will.MIGHT)
        might_and_will.attempt(
            table, striker, evolve(task, amount=0), might_and_will.roll(table, rolls.WOUND, task.amount, changes=heft)
        )
    elif victim.fate:
        table.emit_action(WOUNDED, striker, *task.throws, whom=victim)
        table.first_do(evolve(task, kind=TaskKind.FATE, side=victim.side, throws=()))
    else:
        suffer(table, task)


def tempt_fate(table: Table, task: Task) -> None:
    victim = table.figures[task.whom]
    victim.fate -= 1
    might_and_will.attempt(
        table, victim, evolve(task, kind=TaskKind.FATE_ROLLED), might_and_will.roll(table, rolls.FATE, FATE_SAVES_ON)
    )


def fate_rolled(table: Table, task: Task) -> None:
    victim, (throw,) = table.figures[task.whom], task.throws
    table.emit_action(SAVED if throw.passed else NOT_SAVED, victim, throw)
    if not throw.passed and victim.fate:
        table.first_do(evolve(task, kind=TaskKind.FATE, throws=()))
    elif not throw.passed:
        suffer(table, evolve(task, throws=()))


def suffer(table: Table, task: Task) -> None:
    """A task with no throw is a wound that has been told already."""
    striker, victim = table.figures[task.who], table.figures[task.whom]
    victim.wounds -= 1
    if task.throws or not victim.wounds:
        table.emit_action(WOUNDED if victim.wounds else SLEW, striker, *task.throws, whom=victim)
    if not victim.wounds:
        casualties.slay(table, victim, striker, task.figures)
