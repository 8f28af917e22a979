"""Characters move after all orders, alone or to join a unit."""

from collections.abc import Iterator
from itertools import product
from typing import Self

import shapely
from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.events import MOVED
from commandos.games.battle.orders import CharacterOrder, UnitId, check_own, order
from commandos.games.battle.profiles import Arm, catalogue
from commandos.games.battle.rules import movement_steps, unit_status
from commandos.games.battle.rules.placement import check_range, refusal
from commandos.games.battle.state import Leader, Phase, Step
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point, tidy

MOVE = 60
RADIUS = 1.25


def range_of(table: Table, leader: Leader) -> float:
    """In a storm, his mount walks."""
    return leader.move - (catalogue().mount.move - MOVE) * (leader.captain.mounted and table.stormy)


def check_spot(table: Table, leader: Leader, at: Point) -> None:
    if not (0 <= at.x <= table.scenario.size.x and 0 <= at.y <= table.scenario.size.y):
        raise Refusal(_("{name} must stay on the table.", name=leader))
    if ground := table.land.bar(Arm.INFANTRY, shapely.Point(at.xy)):
        raise refusal(leader, ground)
    for unit in table.fielded:
        if unit.side is not leader.side and unit.block.distance_to(at.x, at.y) < RADIUS:
            raise Refusal(_("{name}: that place is taken by {other}.", name=leader, other=unit))


def check_may_move(table: Table, leader: Leader) -> None:
    if table.clock.phase is not Phase.ORDERS or leader.moved or not leader.fielded:
        raise Refusal(_("{name} moves once a turn, at the end of the Orders phase.", name=leader))


def _check_way(table: Table, leader: Leader, to: Point, far: float) -> None:
    check_may_move(table, leader)
    check_range(leader, far, range_of(table, leader))
    on_the_wing = leader.captain.mounted and not table.stormy
    if far and not on_the_wing and (ground := table.land.bar(Arm.INFANTRY, shapely.LineString([leader.at.xy, to.xy]))):
        raise refusal(leader, ground)


def _movers(table: Table) -> list[Leader]:
    return [each for each in table.staff(table.clock.side) if not each.moved]


@order("go", example="90 80")
@frozen
class Go(CharacterOrder):
    PHASE = Phase.ORDERS

    to: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        ways = product(_movers(table), range(0, 360, 45))
        return (cls(leader.id, tidy(leader.at.ahead(bearing, range_of(table, leader) / 3))) for leader, bearing in ways)

    def check(self, table: Table) -> None:
        check_own(table, self.leader)
        _check_way(table, leader := table.leaders[self.leader], self.to, round(leader.at.distance(self.to), 1))
        check_spot(table, leader, self.to)

    def apply(self, table: Table) -> None:
        leader = table.leaders[self.leader]
        leader.moved, table.clock.step = True, Step.CHARACTERS
        table.emit_action(MOVED, leader, amount=round(leader.at.distance(self.to), 1))
        movement_steps.ride(table, leader, self.to)


@order("join", example="knights1")
@frozen
class Join(CharacterOrder):
    PHASE = Phase.ORDERS

    unit: UnitId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(leader.id, unit.id) for leader in _movers(table) for unit in table.army(leader.side))

    def check(self, table: Table) -> None:
        check_own(table, self.leader)
        leader, unit = table.leaders[self.leader], table.units[self.unit]
        unit_status.check_fielded(unit)
        if unit.side is not leader.side:
            raise Refusal(_("{name} is not of his army.", name=unit))
        _check_way(table, leader, unit.at, unit.block.distance_to(*leader.at.xy))

    def apply(self, table: Table) -> None:
        leader = table.leaders[self.leader]
        leader.moved, table.clock.step = True, Step.CHARACTERS
        movement_steps.join(table, leader, table.units[self.unit])
