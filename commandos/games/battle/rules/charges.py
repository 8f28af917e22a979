"""Charges, and the other things that a unit may do on its own initiative."""

from collections.abc import Iterator
from typing import Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Action
from commandos.engine.i18n import N_, _
from commandos.games.battle import rolls
from commandos.games.battle.events import action
from commandos.games.battle.orders import UnitId, UnitOrder, check_own, order
from commandos.games.battle.profiles import Trait
from commandos.games.battle.rules import movement_steps, placement, shooting, unit_status
from commandos.games.battle.rules.contact import ChargeContact, line_up
from commandos.games.battle.rules.unit_status import NEAR, check_free, flies, near_enemies, pace
from commandos.games.battle.state import MoveReason, Phase, Step, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stands, shifted

LEAST_EVASION = 5.0
HOMING = 10  # centimetres for each pip

CHARGED = action("charged", N_("{who}: a charge against {whom}, from {amount} cm."))
EVADED = action("evaded", N_("{who}: an evasion of {amount} cm."))
ZEAL = action("zeal", N_("{who}: a compulsory charge against {whom}."))
HOMED = action("homed", N_("{who}: up to {amount} cm to home back."))


def plan_charge(table: Table, unit: Unit, target: Unit) -> ChargeContact:
    unit_status.check_fielded(target)
    if target.side is unit.side:
        raise Refusal(_("{name} is not an enemy.", name=target))
    if unit.arrived:
        raise Refusal(_("{name}: reinforcements cannot charge in the turn in which they arrive.", name=unit))
    return line_up(table, unit, target, pace(table, unit))


def after_charging(table: Table, unit: Unit, planned: ChargeContact) -> Table:
    """The table as it would be after the charge, if no shot told."""
    after = table.sandbox()
    charger = after.units[unit.id]
    charger.stands, charger.charged, charger.exposed = planned.stands, True, True
    return after


def charge(table: Table, unit: Unit, target: Unit, deed: Action = CHARGED) -> None:
    planned = plan_charge(table, unit, target)
    unit.done = True
    if shooting.finds(table, unit, target):
        close_in(table, unit, target, planned, deed)


def close_in(table: Table, unit: Unit, target: Unit, planned: ChargeContact, deed: Action = CHARGED) -> None:
    table.emit_action(deed, unit, whom=target, amount=planned.distance)
    count, stands = len(unit.stands), planned.stands
    shooting.stand_and_shoot(table, target, unit)
    if unit.fielded:
        if len(unit.stands) < count:
            stands = _thinned(table, unit, target, stands)
        unit.charged = unit.exposed = True
        movement_steps.shift(table, (unit, stands))


def _thinned(table: Table, unit: Unit, target: Unit, planned: Stands) -> Stands:
    """Those that are left line up afresh; or else take the places nearest to the enemy."""
    try:
        return line_up(table, unit, target, float("inf"), by_sight=False).stands
    except Refusal:
        return tuple(sorted(planned, key=lambda each: target.block.distance_to(each.x, each.y))[: len(unit.stands)])


# Initiative


def _check_early(table: Table, unit: Unit) -> None:
    if table.clock.phase is not Phase.ORDERS or table.clock.step is not Step.INITIATIVE:
        raise Refusal(_("That must be done before the first order of the turn."))
    check_free(table, unit)
    if unit.done:
        raise Refusal(_("{name}: initiative has been used in this turn.", name=unit))
    if unit.homed:
        raise Refusal(_("{name}: a unit that has homed back can only take orders.", name=unit))


def threats(table: Table, unit: Unit) -> list[Unit]:
    """The nearest enemy, or those that tie, if the unit may use its initiative."""
    _check_early(table, unit)
    if not (near := near_enemies(table, unit)):
        raise Refusal(
            _(
                "{name}: no enemy is near enough for initiative, which reaches under 20 cm. Give an order first.",
                name=unit,
            )
        )
    return unit_status.nearest_of(near)


def evasion(table: Table, unit: Unit) -> tuple[float, float]:
    """Its bearing, and the farthest that it can go."""
    bearing = threats(table, unit)[0].at.bearing(unit.at)
    if (far := placement.leeway(table, unit, bearing, pace(table, unit), flies(table, unit))) < LEAST_EVASION:
        raise Refusal(_("{name}: there is no room to evade by 5 cm.", name=unit))
    return bearing, int(far * 10) / 10


def evaded(table: Table, unit: Unit, distance: float | None) -> tuple[Stands, float]:
    bearing, most = evasion(table, unit)
    if not LEAST_EVASION <= (far := most if distance is None else distance) <= most:
        raise Refusal(_("{name}: evade by 5 to {most} cm.", name=unit, most=most))
    if found := placement.obstacle(
        table, unit, stands := shifted(unit.stands, bearing, far), apart=placement.CLEAR_OF_THE_ENEMY
    ):
        raise placement.refusal(unit, found)
    return stands, far


def zeal(table: Table) -> None:
    """Those who must charge by initiative do so before anything else."""
    for unit in table.army(table.clock.side):
        if unit.profile.has(Trait.ZEALOUS) and not why_not(threats, table, unit):
            for target in threats(table, unit):
                if not unit.done and not why_not(plan_charge, table, unit, target):
                    charge(table, unit, target, ZEAL)


def _alert(table: Table) -> list[Unit]:
    """Those who may use their initiative."""
    return [unit for unit in table.army(table.clock.side) if not why_not(threats, table, unit)]


def check_may_charge(leave: Task) -> None:
    if leave.reason is not MoveReason.ORDER:
        raise Refusal(_("This move cannot be a charge."))


@order("charge", example="warriors1", label=N_("Charge"))
@frozen
class Charge(UnitOrder):
    """After an order, or on initiative."""

    PHASE, ANSWERS = Phase.ORDERS, (TaskKind.MOVE,)

    target: UnitId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for unit in table.named(table.question.units) if table.question else _alert(table):
            yield from (cls(unit.id, enemy.id) for enemy in table.enemies_around(unit, pace(table, unit)))

    def answers(self, table: Table) -> bool:
        return super().answers(table) and self.unit in table.task.units

    def check_unasked(self, table: Table) -> None:
        check_own(table, self.unit)
        nearest = threats(table, unit := table.units[self.unit])
        if self.target not in (each.id for each in nearest):
            message = _("{name}: initiative goes to the nearest enemy, which is {other}.", name=unit, other=nearest[0])
            raise Refusal(message)

    def check(self, table: Table) -> None:
        if table.question:
            check_may_charge(table.question)

    def apply(self, table: Table) -> None:
        leave = table.question and table.close_task()
        charge(table, table.units[self.unit], table.units[self.target])
        if leave and (rest := tuple(name for name in leave.units if name != self.unit)):
            table.first_do(evolve(leave, units=rest))


@order(
    "evade", example="10", label=N_("Evade"), hint=N_("Straight away from the nearest enemy, with no roll."), key="v"
)
@frozen
class Evade(UnitOrder):
    PHASE = Phase.ORDERS

    distance: float | None = None  # as far as it can

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(unit.id) for unit in _alert(table))

    def check(self, table: Table) -> None:
        check_own(table, self.unit)
        evasion(table, table.units[self.unit])

    def apply(self, table: Table) -> None:
        stands, far = evaded(table, unit := table.units[self.unit], self.distance)
        unit.done = True
        table.emit_action(EVADED, unit, amount=far)
        movement_steps.shift(table, (unit, stands))


@order("home", label=N_("Home back"), hint=N_("D6 × 10 cm towards a character. It may then take orders."), key="h")
class Home(UnitOrder):
    PHASE = Phase.ORDERS

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(unit.id) for unit in table.army(table.clock.side) if flies(table, unit))

    def check(self, table: Table) -> None:
        check_own(table, self.unit)
        if not flies(table, unit := table.units[self.unit]):
            raise Refusal(_("{name}: only a unit that can fly may home back.", name=unit))
        _check_early(table, unit)
        if min((unit.block.distance_to(*each.at.xy) for each in table.staff(unit.side)), default=0) <= NEAR:
            raise Refusal(_("{name}: one of its characters is already within 20 cm.", name=unit))

    def apply(self, table: Table) -> None:
        unit, throw = table.units[self.unit], table.dice.roll(rolls.HOME)
        unit.homed, far = True, HOMING * throw.score
        table.emit_action(HOMED, unit, throw, amount=far)
        table.first_do(Task(TaskKind.MOVE, unit.side, (unit.id,), most=far, reason=MoveReason.HOMING))
