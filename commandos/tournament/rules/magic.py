"""Spells, cast and resisted with Will."""

from fractions import Fraction

from attrs import evolve

from commandos.core.dice import total
from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.tournament import rolls
from commandos.tournament.armies import Spell
from commandos.tournament.events import Deed
from commandos.tournament.rules import moves, shooting, trials, wounds
from commandos.tournament.state import Duty, Figure, Phase, Task
from commandos.tournament.table import Table

RANGE, BLAST = 28.0, 5
NEEDS = {Spell.TRANSFIX: 4, Spell.BLAST: 5}


def chance(need: int, dice: int) -> Fraction:
    return 1 - Fraction(need - 1, 6) ** dice


def check_will(figure: Figure, dice: int) -> None:
    if not 1 <= dice <= figure.will:
        raise Refusal(_("Each die takes a point of Will, and {name} has {will} left.", name=figure, will=figure.will))


def check_may_cast(table: Table, task: Task, caster: Figure, spell: Spell, dice: int = 1) -> None:
    moves.check_may_act(task, caster)
    if table.clock.phase is not Phase.MOVE:
        raise Refusal(_("Spells are cast in the Move phase."))
    if spell not in caster.model.spells:
        raise Refusal(_("{name} does not know that spell.", name=caster))
    if caster.cast:
        raise Refusal(_("{name} has already cast a spell in this turn.", name=caster))
    check_will(caster, dice)


def check_target(table: Table, caster: Figure, spell: Spell, target: Figure) -> None:
    shooting.check_target(table, caster, target, RANGE)
    if spell is Spell.BLAST and table.burden(target):
        raise Refusal(_("Nobody may shoot at a carrier, or past one: the hobbit could be hit."))


def cast(table: Table, caster: Figure, spell: Spell, target: Figure, dice: int) -> None:
    check_target(table, caster, spell, target)
    caster.cast, caster.will = True, caster.will - dice
    then = Task(Duty.CAST_ROLLED, who=caster.id, whom=target.id, spell=spell)
    trials.attempt(table, caster, then, trials.roll(table, rolls.CAST, NEEDS[spell], dice))


def cast_rolled(table: Table, task: Task) -> None:
    caster, target, (throw,) = table.figures[task.who], table.figures[task.whom], task.throws
    assert task.spell
    table.tell(Deed.CAST if throw.passed else Deed.MISCAST, caster, target, throw, amount=list(Spell).index(task.spell))
    table.show(caster)
    if throw.passed and target.will:
        power = max(throw.faces) + int(total(throw.modifiers))
        table.first_do(evolve(task, duty=Duty.RESIST, side=target.side, amount=power, throws=()))
    elif throw.passed:
        take_effect(table, task)


def resist(table: Table, task: Task, dice: int) -> None:
    check_will(target := table.figures[task.whom], dice)
    target.will -= dice
    trials.attempt(
        table, target, evolve(task, duty=Duty.RESIST_ROLLED), trials.roll(table, rolls.RESIST, task.amount, dice)
    )


def resist_rolled(table: Table, task: Task) -> None:
    target, (throw,) = table.figures[task.whom], task.throws
    table.tell(Deed.RESISTED if throw.passed else Deed.NOT_RESISTED, target, "", throw)
    table.show(target)
    if not throw.passed:
        take_effect(table, task)


def take_effect(table: Table, task: Task) -> None:
    target = table.figures[task.whom]
    if task.spell is Spell.TRANSFIX:
        target.transfixed = True
        table.tell(Deed.TRANSFIXED, target)
    else:
        target.prone = True
        table.tell(Deed.KNOCKED_DOWN, target)
        wounds.strike(table, table.figures[task.who], target, BLAST)
    table.show(target)
