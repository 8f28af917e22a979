"""Before the first round: placing figures, traps and strips, forming groups, and scripting patrols."""

from functools import partial
from itertools import count

import shapely
from attrs import evolve

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.games.mission.events import PatrolSet
from commandos.games.mission.orders import Lift, Place, PlaceStrip, PlaceTrap, Regroup, SetPatrol
from commandos.games.mission.props import STRIP_LENGTH, strip_shape
from commandos.games.mission.rules import movement
from commandos.games.mission.rules.preconditions import check_in_play
from commandos.games.mission.scenario.schema import Goal, ZoneKind
from commandos.games.mission.sentries.formation import ELBOW_ROOM, WIDEST_GAP, way_for
from commandos.games.mission.sentries.script import Go, Script
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Walker

NEAR_ENOUGH = 1.0  # a waypoint drawn against a wall is taken as near as the base can get


def check_route(table: Table, group: Group) -> None:
    """Every waypoint must be in reach of the group's largest base."""
    widest, here = max(table.members(group), key=lambda sentry: sentry.radius), group.start
    for step in group.script.steps:
        if isinstance(step, Go):
            x, y = step.to.xy
            if not table.ground.holds(step.to):
                raise Refusal(_("The waypoint {x} {y} is off the table. Move it.", x=x, y=y))
            here = way_for(table, widest, step.to, start=here)[-1]
            if here.on != step.to.on or not here.within(NEAR_ENOUGH, step.to):
                raise Refusal(_("No way leads to the waypoint {x} {y}. Move it, or open a gap.", x=x, y=y))


def set_patrol(table: Table, order: SetPatrol) -> None:
    group = table.groups[order.group]
    group.script = order.script.located(table.ground)
    check_route(table, group)
    table.emit(PatrolSet(group.id, group.script))


def place(table: Table, order: Place) -> None:
    """A commando goes in an entry zone. A group's first man takes the others with him; each of those stays near one.

    Those whom he takes keep their own facings, unless the order gives one.
    """
    figure, at = table.figures[order.figure], table.ground.locate(order.at)
    check_in_play(figure)
    group = table.group_of(figure)
    comrades = [other for other in table.members(group) if other is not figure] if group else []
    leads = group is not None and table.members(group)[0] is figure
    if (
        figure.is_commando
        and at != figure.at
        and not any(zone.holds(at) for zone in table.scenario.zones_of(ZoneKind.ENTRY))
    ):
        zones = ", ".join(str(zone.name or zone.id) for zone in table.scenario.zones_of(ZoneKind.ENTRY))
        raise Refusal(_("Commandos are placed in an entry zone: {zones}.", zones=zones or _("this mission has none")))
    if (
        comrades
        and not leads
        and not any(other.at.on == at.on and other.at.within(WIDEST_GAP, at) for other in comrades)
    ):
        raise Refusal(_("{name} must stand within 2″ of one of his group.", name=figure))
    shifted = leads and at != figure.at
    for other in comrades if shifted else ():
        other.at = Point(-100, -100)  # out of the way, until he is put down again
    if at != figure.at:
        movement.check_room(table, figure, at)
        if group and any(table.touches(evolve(figure, at=at), item) for _name, item in table.site.items):
            raise Refusal(_("A sentry cannot be posted on what he guards. Place him beside it."))
    figure.at, figure.facing = at, figure.facing if order.facing is None else order.facing
    for ahead, other in zip([figure, *comrades], comrades if shifted else (), strict=False):
        _stand_by(table, other, ahead, figure.facing)
        other.facing = other.facing if order.facing is None else order.facing
    if group:
        group.start = table.members(group)[0].at
        check_route(table, group)


def _stand_by(table: Table, figure: Figure, ahead: Figure, front: float) -> None:
    for gap in (ELBOW_ROOM, 0.05, 1.0):
        for turn in (180, 135, 225, 90, 270, 45, 315, 0):
            at = ahead.at.ahead(front + turn, figure.radius + ahead.radius + gap)
            dry = table.terrain.is_deep(at) is table.terrain.is_deep(ahead.at)
            if (
                dry
                and not why_not(partial(movement.check_room, table, figure, at))
                and table.terrain.within_reach(ahead.at, at)
            ):
                figure.at = at
                return
    raise Refusal(_("There is no room for {name} beside the rest of the group.", name=figure))


def join(table: Table, figure: Figure, group: Group) -> None:
    figure.group = group.id
    last = table.members(group)[-1]
    figure.facing = last.facing
    _stand_by(table, figure, last, last.facing)
    group.members += (figure.id,)
    check_route(table, group)


def withdraw(table: Table, figure: Figure) -> None:
    group = table.groups[figure.group or ""]
    group.members = tuple(name for name in group.members if name != figure.id)
    if group.members:
        group.start = table.members(group)[0].at
        return
    conditions = (part for each in (*table.scenario.objectives, *table.scenario.defeats) for part in each.and_parts())
    if any(part.kind is Goal.ALARM and part.target == group.id for part in conditions):
        raise Refusal(_("{group}: the mission turns on this group, so someone must stay in it.", group=group))
    del table.groups[group.id]


def regroup(table: Table, order: Regroup) -> None:
    figure = table.figures[order.figure]
    old = table.group_of(figure)
    if old is None:
        raise Refusal(_("Only sentries form groups."))
    if order.group == old.id or (order.group is None and len(old.members) == 1):
        raise Refusal(_("{name} is already in that group.", name=figure))
    withdraw(table, figure)
    if order.group:
        join(table, figure, table.groups[order.group])
        return
    figure.group = next(
        name for n in count(1) if (name := figure.id if n == 1 else f"{figure.id}{n}") not in table.groups
    )
    table.groups[figure.group] = evolve(
        old, id=figure.group, name=figure.name, members=(figure.id,), script=Script(), start=figure.at
    )


def _check_ground(table: Table, *points: Point) -> None:
    walker = Walker(0.05, has_keys=True)
    if not all(table.ground.holds(at) and table.terrain.floor(at.on, walker).has_room(at) for at in points):
        raise Refusal(_("That must lie on the table, on ground where one can walk."))


def place_trap(table: Table, order: PlaceTrap) -> None:
    site, at = table.site, table.ground.locate(order.at)
    if len(site.traps) >= site.trap_lots.tokens:
        raise Refusal(_("No trap is left to place. Buy more, or lift one."))
    _check_ground(table, at)
    table.change_site(traps=(*site.traps, at))


def place_strip(table: Table, order: PlaceStrip) -> None:
    site, start = table.site, table.ground.locate(order.start)
    if len(site.strips) >= site.strip_lots.tokens:
        raise Refusal(_("No strip is left to place. Buy more, or lift one."))
    end = start.ahead(start.bearing(order.towards), STRIP_LENGTH)
    _check_ground(table, start, start.towards(end, 0.5), end)
    table.change_site(strips=(*site.strips, (start, end)))


def lift(table: Table, order: Lift) -> None:
    site, centre = table.site, shapely.Point(order.at.xy)
    traps = tuple(trap for trap in site.traps if not trap.within(1.0, order.at))
    strips = tuple(strip for strip in site.strips if strip_shape(strip).distance(centre) > 0.25)
    if (traps, strips) == (site.traps, site.strips):
        raise Refusal(_("No trap or strip lies there."))
    table.change_site(traps=traps, strips=strips)
