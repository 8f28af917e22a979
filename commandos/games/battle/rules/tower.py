"""The spells of the wizard in the tower, which the player who is not taking his turn chooses."""

import math
from fractions import Fraction

from attrs import evolve

from commandos.engine.dice import Roll, two_dice
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle import rolls
from commandos.games.battle.events import ActionKind, Blow, Conjured
from commandos.games.battle.orders import Conjure, Order, Pass
from commandos.games.battle.profiles import NO_ARMOUR
from commandos.games.battle.rules import casualties, placement, unit_status
from commandos.games.battle.state import MoveReason, Sorcery, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import gap

NEEDS = {Sorcery.COMMAND: 5, Sorcery.REVERIE: 6, Sorcery.NIGHTMARE: 7, Sorcery.NEURON_BURST: 9}
RANGE = 60.0
_SPELLS_A_PHASE = 2


def chance(spell: Sorcery) -> Fraction:
    return two_dice(NEEDS[spell], 12)


def tower(table: Table) -> Unit | None:
    return next((unit for unit in table.fielded if unit.is_the_tower), None)


def _victims(table: Table) -> list[Unit]:
    wizard = tower(table)
    return (
        [unit for _far, unit in unit_status.by_distance(wizard, table.army(table.clock.side), RANGE)] if wizard else []
    )


def begin_turn(table: Table, tried: tuple[Sorcery, ...] = ()) -> None:
    """He has nothing to do while none of the acting side's units is in range."""
    if len(tried) < _SPELLS_A_PHASE and _victims(table):
        table.first_do(Task(TaskKind.SORCERY, table.clock.side.other, spells=tried))


def usual(table: Table, task: Task) -> Order:
    spell = next(each for each in (Sorcery.NIGHTMARE, Sorcery.REVERIE) if each not in task.spells)
    return next((Conjure(spell, unit.id) for unit in _victims(table)), Pass())


def check(table: Table, task: Task, spell: Sorcery, target: Unit) -> Unit:
    wizard = tower(table)
    assert wizard
    unit_status.check_fielded(target)
    if spell in task.spells:
        raise Refusal(_("He tries two different spells."))
    if target.is_neutral:
        raise Refusal(_("That spell is for an enemy."))
    placement.check_range(target, gap(wizard.block, target.block), RANGE)
    if spell is Sorcery.COMMAND:
        unit_status.check_free(table, target)
    return wizard


def conjure(table: Table, task: Task, spell: Sorcery, target: Unit) -> None:
    wizard = check(table, task, spell, target)
    faces = table.dice.roll(rolls.SORCERY, 2).faces
    throw = Roll(rolls.SORCERY, faces, at_least=NEEDS[spell], passed=sum(faces) >= NEEDS[spell])
    table.emit(Conjured(spell, target.id, throws=(throw,)))
    table.first_do(Task(TaskKind.STIR, spells=(*task.spells, spell)))
    if not throw.passed:
        return
    casualties.wake_the_dreamer(table)
    if spell is Sorcery.COMMAND:
        _bewitch(table, task, target)
    elif spell is Sorcery.REVERIE:
        table.wilds.dreamer = target.id
        casualties.confuse(table, target)
    else:
        nightmare = spell is Sorcery.NIGHTMARE
        dice = (
            math.ceil(len(target.stands) / 2) * target.profile.attacks
            if nightmare
            else table.dice.face(rolls.NEURONS) + 2
        )
        attack = casualties.plain_attack(Blow.SPELL, wizard.id, target, dice, worse_by=0 if nightmare else NO_ARMOUR)
        casualties.wound_at_once(table, target, casualties.strike(table, attack))


def _bewitch(table: Table, task: Task, target: Unit) -> None:
    need, throw = table.general(target.side).commission.command, table.dice.roll(rolls.RESIST, 2)
    throw = evolve(throw, at_most=need, passed=throw.score <= need)
    table.emit_action(ActionKind.RESISTED if throw.passed else ActionKind.BEWITCHED, target.id, "", 0, throw)
    if not throw.passed:
        table.first_do(Task(TaskKind.MOVE, task.side, (target.id,), licence=MoveReason.BEWITCHED))
