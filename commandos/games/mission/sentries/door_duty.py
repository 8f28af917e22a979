"""The `open`, `shut` and `lock` steps."""

from functools import partial

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.rules import movement_cost, movement_steps
from commandos.games.mission.rules.movement_steps import DoorHandled, Handling
from commandos.games.mission.sentries.formation import way_for
from commandos.games.mission.sentries.script import DoorState, SetDoor
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import Path, Point, length
from commandos.geometry.terrain_pieces import TerrainKind, nearest_point

_HANDLINGS = {DoorState.OPEN: Handling.OPENED, DoorState.SHUT: Handling.SHUT, DoorState.LOCK: Handling.LOCKED}


def door_of(table: Table, step: SetDoor) -> int | None:
    """None once a bomb has left no door at all."""
    doors = table.ground.of(TerrainKind.DOOR)
    return min(doors, key=lambda door: nearest_point(doors[door], step.at).distance(step.at), default=None)


def check_step(table: Table, leader: Figure, step: SetDoor) -> None:
    if (door := door_of(table, step)) is None:
        raise Refusal(_("There is no door on this table. Remove that step."))
    locks = table.scenario.terrain[door].locked
    if step.state is DoorState.LOCK and not locks:
        raise Refusal(_("The door nearest {x} {y} has no lock. Shut it instead.", x=step.at.x, y=step.at.y))
    if locks and step.state is not DoorState.SHUT and movement_cost.key_bearer(table, leader) is None:
        raise Refusal(_("Animals carry no keys. Give that step to a group with a man in it."))


def way_to(table: Table, leader: Figure, door: int, start: Point | None = None) -> Path:
    """To whichever side of it he reaches sooner."""
    a, b = table.ground.pieces[door].points[0], table.ground.pieces[door].points[-1]
    sides = (a.towards(b, 0.5).ahead(a.bearing(b) + turn, leader.radius + CONTACT / 2) for turn in (90, -90))
    ways = map(partial(way_for, table, leader, start=start), sides)
    return min(ways, key=lambda way: (not is_at(table, leader, door, way[-1]), length(way)))


def is_at(table: Table, sentry: Figure, door: int, at: Point) -> bool:
    return door in dict(table.terrain.touched(at, sentry.radius + 3 * CONTACT, TerrainKind.DOOR))


def needs_handling(table: Table, leader: Figure, door: int, state: DoorState) -> bool:
    """A forced lock is never mended, and no door is shut on anyone."""
    site, has_key = table.site, movement_cost.key_bearer(table, leader) is not None
    if state is DoorState.OPEN:
        return door not in site.opened and (has_key or door not in site.locked)
    to_lock = state is DoorState.LOCK and has_key and door not in site.locked | site.forced
    return (door in site.opened or to_lock) and not movement_steps.in_the_doorway(table, door)


def handle(table: Table, group: Group, leader: Figure, door: int, state: DoorState) -> None:
    site, bearer = table.site, movement_cost.key_bearer(table, leader)
    if state is DoorState.LOCK and (door in site.forced or bearer is None):
        state = DoorState.SHUT
    locked = {DoorState.OPEN: site.locked - {door}, DoorState.SHUT: site.locked, DoorState.LOCK: site.locked | {door}}
    table.change_site(
        opened=site.opened | {door} if state is DoorState.OPEN else site.opened - {door}, locked=locked[state]
    )
    group.doors -= {door}
    table.emit(DoorHandled((bearer or leader).id, door, _HANDLINGS[state]))
