"""Orders: who may give them, their penalties, and blunders."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Self

from attrs import frozen

from commandos.engine import log
from commandos.engine.dice import Modifiers, Roll, modifiers, total, two_dice
from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.events import MOVED, action
from commandos.games.battle.orders import CharacterOrder, UnitId, check_own, order
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import Rank, Trait
from commandos.games.battle.rules import charges, movement_steps, placement, unit_status
from commandos.games.battle.rules.sight import sees
from commandos.games.battle.state import Leader, MoveReason, Phase, Step, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import clusters, shifted

BRIGADE = 4
BLUNDER = 12
_REACH = {Rank.GENERAL: float("inf"), Rank.HERO: 60.0, Rank.WIZARD: 20.0}
_TO_FLYERS = 20.0
_STRIDE, _COMMANDING = 20, 25
_ANYWHERE = 1000.0

BLUNDER_MISTRUST = action(
    "blunder_mistrust", N_("Blunder! These troops are ordered at −1 for the rest of the battle."), Tone.WARNING
)
BLUNDER_WITHDRAW = action(
    "blunder_withdraw",
    N_("Blunder! These troops draw back to a full move from the enemies that they see."),
    Tone.WARNING,
)
BLUNDER_SLOW = action(
    "blunder_slow", N_("Blunder! These troops may move at half pace, and cannot charge."), Tone.WARNING
)
BLUNDER_RUSH = action("blunder_rush", N_("Blunder! These troops rush at the nearest enemy."), Tone.WARNING)


@frozen
class Test:
    command: int
    penalties: Modifiers

    @property
    def need(self) -> int:
        return self.command + int(total(self.penalties))

    @property
    def chance(self) -> Fraction:
        return two_dice(2, self.need)


def reach(leader: Leader, units: Sequence[Unit] = ()) -> float:
    return _TO_FLYERS if any(unit.profile.has(Trait.FLYING) for unit in units) else _REACH[leader.rank]


def _stride(leader: Leader) -> int:
    return _COMMANDING if leader.rank is Rank.GENERAL and leader.has(Knack.COMMANDING) else _STRIDE


def strides(leader: Leader) -> range:
    """The first few distances at which his orders are a further −1."""
    return range(_stride(leader), int(min(reach(leader), 100)) + 1, _stride(leader))


def check_open(table: Table) -> None:
    if table.clock.phase is not Phase.ORDERS or table.clock.step is Step.CHARACTERS:
        raise Refusal(_("No more orders can be given in this turn."))


def check_units(table: Table, units: Sequence[Unit]) -> None:
    check_open(table)
    for unit in units:
        unit_status.check_free(table, unit)
        if unit.done:
            raise Refusal(_("{name}: no more orders in this turn.", name=unit))
        if unit.orders >= table.options.max_orders_per_unit > 0:
            raise Refusal(_("{name}: {most} orders a turn is the limit.", name=unit, most=unit.orders))
    if len(units) > BRIGADE or len({unit.id for unit in units}) < len(units):
        raise Refusal(_("A brigade has four units at most, each named once."))
    if len(clusters([unit.block for unit in units])) > 1:
        raise Refusal(_("The units of a brigade must touch."))


def test(table: Table, leader: Leader, units: Sequence[Unit]) -> Test:
    """What the order needs. The worst penalty of each kind among a brigade's units applies."""
    check_units(table, units)
    return _test(table, leader, units)


def _test(table: Table, leader: Leader, units: Sequence[Unit]) -> Test:
    if not leader.fielded or leader.spent:
        raise Refusal(_("{name} can give no more orders in this turn.", name=leader))
    if leader.id != table.clock.commander and any(unit.orders for unit in units):
        raise Refusal(_("A unit obeys one commander a turn."))
    if (far := max(unit.block.distance_to(*leader.at.xy) for unit in units)) > (most := reach(leader, units)):
        raise Refusal(_("{name} is {far} cm away, and this order reaches {most} cm.", name=leader, far=far, most=most))
    pressed = any(unit_status.near_enemies(table, unit) and not table.led_by(unit, Knack.TIRELESS) for unit in units)
    penalties = modifiers(
        (True, N_("distance"), -(far // _stride(leader))),
        (True, N_("earlier orders"), -max(unit.orders for unit in units)),
        (pressed, N_("enemy near"), -1),
        (any(table.land.is_dense(unit.block) for unit in units), N_("dense terrain"), -1),
        (True, N_("stands lost"), -max(unit.strength - len(unit.stands) for unit in units)),
        (any(unit.profile.has(Trait.DULL) for unit in units), N_("slow-witted"), -1),
        (True, N_("earlier blunder"), -max(unit.mistrusted for unit in units)),
    )
    return Test(leader.profile.command, penalties)


def tests(table: Table, units: Sequence[Unit]) -> list[tuple[Leader, Test]]:
    """Of each character who could give the order."""
    found = []
    for leader in () if why_not(check_units, table, units) else table.staff(units[0].side):
        try:
            found.append((leader, _test(table, leader, units)))
        except Refusal:
            continue
    return found


@frozen
class Ordered(Event):
    leader: str
    units: tuple[str, ...]
    command: int

    def line(self, view: Table) -> Line:
        passed = self.throws[-1].passed
        message = N_("{who} orders {whom}.") if passed else N_("{who} fails to order {whom}.")
        text = _(message, who=view.name(self.leader), whom=", ".join(map(view.name, self.units)))
        dice = (_("Command {command}", command=self.command), *map(log.throw, self.throws))
        return Line(text, Tone.PLAIN if passed else Tone.WARNING, dice, side=view.side_of(self.leader))


@order("order", example="knights1 knights2")
@frozen
class Command(CharacterOrder):
    PHASE = Phase.ORDERS

    units: tuple[UnitId, ...]

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """To single units: brigades are too many to list."""
        for unit in table.army(table.clock.side):
            yield from (cls(leader.id, (unit.id,)) for leader, _needed in tests(table, [unit]))

    def check(self, table: Table) -> None:
        check_own(table, self.leader, *self.units)

    def apply(self, table: Table) -> None:
        leader, units, clock = table.leaders[self.leader], [table.units[name] for name in self.units], table.clock
        needed = test(table, leader, units)
        if clock.commander not in ("", leader.id):
            table.leaders[clock.commander].spent = True
        for name in set(clock.in_hand) - set(self.units):
            table.units[name].done = True
        clock.step, clock.commander, clock.in_hand = Step.ORDERS, leader.id, self.units
        throws = [_roll(table, needed)]
        if not throws[0].passed and leader.has(Knack.RESOLUTE):
            leader.used += (Knack.RESOLUTE,)
            throws.append(_roll(table, needed))
        table.emit(Ordered(leader.id, self.units, needed.command, throws=tuple(throws)))
        for unit in units:
            unit.orders, unit.done = unit.orders + 1, not throws[-1].passed
        if throws[-1].passed:
            table.first_do(Task(TaskKind.MOVE, leader.side, self.units))
            return
        leader.spent = True
        if leader.rank is Rank.GENERAL:
            clock.step = Step.CHARACTERS
        elif sum(throws[-1].faces) == BLUNDER:
            _blunder(table, units)


def _roll(table: Table, needed: Test) -> Roll:
    faces = table.dice.roll(rolls.ORDER, 2).faces
    return Roll(rolls.ORDER, faces, needed.penalties, at_most=needed.need, passed=sum(faces) <= needed.need)


def _blunder(table: Table, units: Sequence[Unit]) -> None:
    throw = table.dice.roll(rolls.BLUNDER)
    blunder = (BLUNDER_MISTRUST, BLUNDER_WITHDRAW, BLUNDER_SLOW, BLUNDER_RUSH)[throw.score // 2]
    table.emit_action(blunder, units[0], throw)
    if blunder is BLUNDER_SLOW:
        table.first_do(Task(TaskKind.MOVE, units[0].side, tuple(unit.id for unit in units), reason=MoveReason.BLUNDER))
        return
    enemies = table.enemies(units[0].side)
    foremost = sorted(units, key=lambda unit: min((unit.at.distance(each.at) for each in enemies), default=0))
    for unit in reversed(foremost) if blunder is BLUNDER_WITHDRAW else foremost:  # so that none bars another's way
        if blunder is BLUNDER_MISTRUST:
            unit.mistrusted += 1
        else:
            (_withdraw if blunder is BLUNDER_WITHDRAW else _rush)(table, unit)


def _withdraw(table: Table, unit: Unit) -> None:
    """Until it is a full move of its own from the enemies that it sees."""
    most = unit_status.full_pace(table, unit)
    for far, enemy in unit_status.by_distance(unit, table.enemies(unit.side), most):
        if sees(table, unit, enemy):
            _go(table, unit, enemy.at.bearing(unit.at), most - far)
            return


def _rush(table: Table, unit: Unit) -> None:
    for _far, enemy in unit_status.by_distance(unit, table.enemies(unit.side), _ANYWHERE)[:1]:
        if why_not(charges.plan_charge, table, unit, enemy):
            _go(table, unit, unit.at.bearing(enemy.at), min(unit_status.pace(table, unit), unit.at.distance(enemy.at)))
        else:
            charges.charge(table, unit, enemy)


def _go(table: Table, unit: Unit, bearing: float, distance: float) -> None:
    if far := placement.leeway(table, unit, bearing, distance, unit_status.flies(table, unit)):
        table.emit_action(MOVED, unit, amount=far)
        movement_steps.shift(table, (unit, shifted(unit.stands, bearing, far)))
