"""Spells, cast and resisted with Will."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from attrs import evolve, frozen

from commandos.engine.dice import total
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Tone, percent
from commandos.games.match import rolls
from commandos.games.match.armies import Spell
from commandos.games.match.events import action
from commandos.games.match.orders import DiceCount, FigureId, FigureOrder, Order, order
from commandos.games.match.rules import might_and_will, moves, shooting, wounds
from commandos.games.match.state import Figure, Phase, Task, TaskKind
from commandos.games.match.table import Table

RANGE, BLAST = 28.0, 5
NEEDS = {Spell.TRANSFIX: 4, Spell.BLAST: 5}
_MOST_OFFERED = 4  # dice, against a spell

CAST = action("cast", N_("{who} casts {spell} on {whom}."))
MISCAST = action("miscast", N_("{who} fails to cast {spell}."), Tone.QUIET)
RESISTED = action("resisted", N_("{who} resists the spell."))
NOT_RESISTED = action("not_resisted", N_("{who} fails to resist."), Tone.QUIET)
TRANSFIXED = action("transfixed", N_("{who} is transfixed."))


def chance(need: int, dice: int) -> Fraction:
    return 1 - Fraction(need - 1, 6) ** dice


def check_will(figure: Figure, dice: int) -> None:
    if not 1 <= dice <= figure.will:
        raise Refusal(_("Each die takes a point of Will, and {name} has {will} left.", name=figure, will=figure.will))


def check_may_cast(table: Table, caster: Figure, spell: Spell, dice: int = 1) -> None:
    moves.check_may_act(table.task, caster)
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


def dice_in_words(need: int, dice: int) -> str:
    count = ngettext("{count} die", "{count} dice", dice)
    return _("{dice}: {chance}", dice=count, chance=percent(chance(need, dice)))


@order("cast", example="transfix orc1 2")
@frozen
class Cast(FigureOrder):
    ANSWERS = (TaskKind.MOVE,)

    spell: Spell
    target: FigureId
    dice: DiceCount = 1

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for caster in (each for each in table.army(table.task.side) if each.model.spells and not each.cast):
            near = [each for each in table.enemies(caster.side) if caster.gap(each) <= RANGE]
            yield from (cls(caster.id, spell, each.id) for spell in caster.model.spells for each in near)

    def check(self, table: Table) -> None:
        caster, target = table.figures[self.figure], table.figures[self.target]
        check_may_cast(table, caster, self.spell, self.dice)
        check_target(table, caster, self.spell, target)

    def apply(self, table: Table) -> None:
        caster = table.figures[self.figure]
        caster.cast, caster.will = True, caster.will - self.dice
        then = Task(TaskKind.CAST_ROLLED, who=self.figure, whom=self.target, spell=self.spell)
        throw = might_and_will.roll(table, rolls.CAST, NEEDS[self.spell], self.dice)
        might_and_will.attempt(table, caster, then, throw)


def cast_rolled(table: Table, task: Task) -> None:
    caster, target, (throw,) = table.figures[task.who], table.figures[task.whom], task.throws
    assert task.spell
    table.emit_action(
        CAST if throw.passed else MISCAST, caster, throw, whom=target, amount=list(Spell).index(task.spell)
    )
    if throw.passed and target.will:
        power = max(throw.faces) + int(total(throw.modifiers))
        table.first_do(evolve(task, kind=TaskKind.RESIST, side=target.side, amount=power, throws=()))
    elif throw.passed:
        take_effect(table, task)


@order("resist", example="2")
@frozen
class Resist(Order):
    ANSWERS = (TaskKind.RESIST,)

    dice: DiceCount

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, range(1, min(_MOST_OFFERED, table.figures[table.task.whom].will) + 1))

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls(1)

    def label(self, table: Table) -> str:
        return dice_in_words(table.task.amount, self.dice)

    def check(self, table: Table) -> None:
        check_will(table.figures[table.task.whom], self.dice)

    def apply(self, table: Table) -> None:
        task = evolve(table.close_task(), kind=TaskKind.RESIST_ROLLED)
        (target := table.figures[task.whom]).will -= self.dice
        might_and_will.attempt(table, target, task, might_and_will.roll(table, rolls.RESIST, task.amount, self.dice))


def resist_rolled(table: Table, task: Task) -> None:
    target, (throw,) = table.figures[task.whom], task.throws
    table.emit_action(RESISTED if throw.passed else NOT_RESISTED, target, throw)
    if not throw.passed:
        take_effect(table, task)


def take_effect(table: Table, task: Task) -> None:
    target = table.figures[task.whom]
    if task.spell is Spell.TRANSFIX:
        target.transfixed = True
        table.emit_action(TRANSFIXED, target)
    else:
        target.prone = True
        table.emit_action(wounds.KNOCKED_DOWN, target)
        wounds.strike(table, table.figures[task.who], target, BLAST)
