"""Spells, cast and resisted with Will."""

from fractions import Fraction

from attrs import evolve

from commandos.engine.dice import total
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.match import rolls
from commandos.games.match.armies import Spell
from commandos.games.match.events import ActionKind
from commandos.games.match.rules import might_and_will, moves, shooting, wounds
from commandos.games.match.state import Figure, Phase, Task, TaskKind
from commandos.games.match.table import Table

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
    then = Task(TaskKind.CAST_ROLLED, who=caster.id, whom=target.id, spell=spell)
    might_and_will.attempt(table, caster, then, might_and_will.roll(table, rolls.CAST, NEEDS[spell], dice))


def cast_rolled(table: Table, task: Task) -> None:
    caster, target, (throw,) = table.figures[task.who], table.figures[task.whom], task.throws
    assert task.spell
    table.emit_action(
        ActionKind.CAST if throw.passed else ActionKind.MISCAST,
        caster,
        target,
        throw,
        amount=list(Spell).index(task.spell),
    )
    table.show(caster)
    if throw.passed and target.will:
        power = max(throw.faces) + int(total(throw.modifiers))
        table.first_do(evolve(task, duty=TaskKind.RESIST, side=target.side, amount=power, throws=()))
    elif throw.passed:
        take_effect(table, task)


def resist(table: Table, task: Task, dice: int) -> None:
    check_will(target := table.figures[task.whom], dice)
    target.will -= dice
    might_and_will.attempt(
        table,
        target,
        evolve(task, duty=TaskKind.RESIST_ROLLED),
        might_and_will.roll(table, rolls.RESIST, task.amount, dice),
    )


def resist_rolled(table: Table, task: Task) -> None:
    target, (throw,) = table.figures[task.whom], task.throws
    table.emit_action(ActionKind.RESISTED if throw.passed else ActionKind.NOT_RESISTED, target, "", throw)
    table.show(target)
    if not throw.passed:
        take_effect(table, task)


def take_effect(table: Table, task: Task) -> None:
    target = table.figures[task.whom]
    if task.spell is Spell.TRANSFIX:
        target.transfixed = True
        table.emit_action(ActionKind.TRANSFIXED, target)
    else:
        target.prone = True
        table.emit_action(ActionKind.KNOCKED_DOWN, target)
        wounds.strike(table, table.figures[task.who], target, BLAST)
    table.show(target)
