"""Characters move after all orders, alone or to join a unit."""

import shapely

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.events import ActionKind
from commandos.games.battle.profiles import Arm, catalogue
from commandos.games.battle.rules import movement_steps, unit_status
from commandos.games.battle.rules.placement import check_range
from commandos.games.battle.state import Leader, Phase, Step, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import GROUNDS
from commandos.geometry.plane import Point

MOVE = 60
RADIUS = 1.25


def range_of(table: Table, leader: Leader) -> float:
    """In a storm, his mount walks."""
    return leader.move - (catalogue().mount.move - MOVE) * (leader.captain.mounted and table.stormy)


def check_spot(table: Table, leader: Leader, at: Point) -> None:
    if not (0 <= at.x <= table.scenario.size.x and 0 <= at.y <= table.scenario.size.y):
        raise Refusal(_("{name} must stay on the table.", name=leader))
    if ground := table.land.bar(Arm.INFANTRY, shapely.Point(at.xy)):
        raise Refusal(_("{name}: closed to this type of troops ({ground}).", name=leader, ground=_(GROUNDS[ground])))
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
        raise Refusal(_("{name}: closed to this type of troops ({ground}).", name=leader, ground=_(GROUNDS[ground])))


def check_go(table: Table, leader: Leader, to: Point) -> None:
    _check_way(table, leader, to, round(leader.at.distance(to), 1))
    check_spot(table, leader, to)


def check_join(table: Table, leader: Leader, unit: Unit) -> None:
    unit_status.check_fielded(unit)
    if unit.side is not leader.side:
        raise Refusal(_("{name} is not of his army.", name=unit))
    _check_way(table, leader, unit.at, unit.block.distance_to(*leader.at.xy))


def go(table: Table, leader: Leader, to: Point) -> None:
    check_go(table, leader, to)
    table.emit_action(ActionKind.MOVED, leader.id, "", round(leader.at.distance(to), 1))
    leader.at, leader.unit, leader.moved, table.clock.step = to, "", True, Step.CHARACTERS
    table.show(leader)


def join(table: Table, leader: Leader, unit: Unit) -> None:
    check_join(table, leader, unit)
    leader.moved, table.clock.step = True, Step.CHARACTERS
    movement_steps.join(table, leader, unit)
