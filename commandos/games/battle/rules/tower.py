"""The spells of the wizard in the tower, which the player who is not taking his turn chooses."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from attrs import evolve, frozen

from commandos.engine.dice import Roll, two_dice
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Blow
from commandos.games.battle.events import action
from commandos.games.battle.orders import Answer, UnitId, order
from commandos.games.battle.profiles import NO_ARMOUR
from commandos.games.battle.rules import casualties, magic, placement, unit_status
from commandos.games.battle.state import MoveReason, Phase, Sorcery, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.stands import gap

TOWER = "tower"  # its id
NEEDS = {Sorcery.COMMAND: 5, Sorcery.REVERIE: 6, Sorcery.NIGHTMARE: 7, Sorcery.NEURON_BURST: 9}
RANGE = 60.0
_SPELLS_A_PHASE = 2

RESISTED = action("resisted", N_("{who}: the spell is resisted."))
BEWITCHED = action("bewitched", N_("{who}: under the wizard’s sway."), Tone.WARNING)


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


@frozen
class Conjured(Event):
    spell: Sorcery
    target: str

    def line(self, view: Table) -> Line:
        return magic.casting_line(view, TOWER, terms.SORCERIES[self.spell][0], self.target, self.throws[-1].passed)


@order("conjure", example="nightmare knights1")
@frozen
class Conjure(Answer):
    PHASE, ANSWERS = Phase.SHOOTING, (TaskKind.SORCERY,)

    spell: Sorcery
    target: UnitId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(spell, unit.id) for unit in _victims(table) for spell in Sorcery)

    @classmethod
    def usual(cls, table: Table) -> Self | None:
        spell = next(each for each in (Sorcery.NIGHTMARE, Sorcery.REVERIE) if each not in table.task.spells)
        return next((cls(spell, unit.id) for unit in _victims(table)), None)

    def check(self, table: Table) -> None:
        unit_status.check_fielded(target := table.units[self.target])
        if self.spell in table.task.spells:
            raise Refusal(_("He tries two different spells."))
        if target.is_neutral:
            raise Refusal(_("That spell is for an enemy."))
        placement.check_range(target, gap(table.units[TOWER].block, target.block), RANGE)
        if self.spell is Sorcery.COMMAND:
            unit_status.check_free(table, target)

    def apply(self, table: Table) -> None:
        task, spell, target = table.close_task(), self.spell, table.units[self.target]
        faces = table.dice.roll(rolls.SORCERY, 2).faces
        throw = Roll(rolls.SORCERY, faces, at_least=NEEDS[spell], passed=sum(faces) >= NEEDS[spell])
        table.emit(Conjured(spell, target.id, throws=(throw,)))
        table.first_do(Task(TaskKind.TOWER, spells=(*task.spells, spell)))
        if not throw.passed:
            return
        casualties.wake_the_dreamer(table)
        if spell is Sorcery.COMMAND:
            _bewitch(table, task, target)
        elif spell is Sorcery.REVERIE:
            table.neutrals.dreamer = target.id
            casualties.confuse(table, target)
        else:
            nightmare = spell is Sorcery.NIGHTMARE
            dice = (
                math.ceil(len(target.stands) / 2) * target.profile.attacks
                if nightmare
                else table.dice.face(rolls.NEURONS) + 2
            )
            attack = casualties.plain_attack(
                table, Blow.SPELL, TOWER, target, dice, worse_by=0 if nightmare else NO_ARMOUR
            )
            casualties.wound_at_once(table, target, casualties.strike(table, attack))


def _bewitch(table: Table, task: Task, target: Unit) -> None:
    need, throw = table.general(target.side).profile.command, table.dice.roll(rolls.RESIST, 2)
    throw = evolve(throw, at_most=need, passed=throw.score <= need)
    table.emit_action(RESISTED if throw.passed else BEWITCHED, target, throw)
    if not throw.passed:
        table.first_do(Task(TaskKind.MOVE, task.side, (target.id,), reason=MoveReason.BEWITCHED))
