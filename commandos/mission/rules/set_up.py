"""Before the first round: the antagonist scripts his patrols."""

from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.mission.events import PatrolSet
from commandos.mission.orders import SetPatrol
from commandos.mission.script import Go, Script
from commandos.mission.table import Table

NEAR_ENOUGH = 1.0  # a waypoint drawn against a wall is taken as near as the base can get


def check_route(terrain: Terrain, start: Point, radius: float, script: Script) -> None:
    floor = terrain.floor(radius)
    for step in script.steps:
        if isinstance(step, Go):
            x, y = step.to.xy
            if not terrain.holds(step.to):
                raise Refusal(_("The waypoint {x} {y} is off the table. Move it.", x=x, y=y))
            if not floor.nearest_room(step.to, reached_from=start).within(NEAR_ENOUGH, step.to):
                raise Refusal(_("No way leads to the waypoint {x} {y}. Move it, or open a gap.", x=x, y=y))


def set_patrol(table: Table, order: SetPatrol) -> None:
    group = table.groups[order.group]
    check_route(table.terrain, group.start, table.members(group)[0].radius, order.script)
    group.script = order.script
    table.emit(PatrolSet(group.id, order.script))
