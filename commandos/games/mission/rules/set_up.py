"""Before the first round: placing figures, traps and strips, forming groups, and scripting patrols."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Annotated, Self

import shapely
from attrs import evolve, frozen

from commandos.engine.errors import Refusal, quote, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import Text, _
from commandos.engine.log import Line, Tone
from commandos.engine.orders import spelt
from commandos.engine.parsing import Words, write_number
from commandos.games.mission.events import Names
from commandos.games.mission.initial_state import deploy
from commandos.games.mission.orders import FigureId, GroupId, SetUpOrder, order
from commandos.games.mission.props import STRIP_LENGTH, strip_shape
from commandos.games.mission.rules import movement
from commandos.games.mission.rules.preconditions import check_in_play
from commandos.games.mission.scenario.schema import Goal, Side, ZoneKind
from commandos.games.mission.sentries import checks, door_duty
from commandos.games.mission.sentries.formation import ELBOW_ROOM, WIDEST_GAP, way_for
from commandos.games.mission.sentries.script import LONGEST_SCRIPT, Check, Go, Guard, Script, SetDoor, Sort, Watch
from commandos.games.mission.sentries.script_notation import read_script, write_script
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.games.mission.text.scripts import ScriptWords
from commandos.geometry.compass import read_bearing
from commandos.geometry.plane import Point, tidy
from commandos.geometry.terrain import Walker

NEAR_ENOUGH = 1.0  # a waypoint drawn against a wall is taken as near as the base can get


@frozen
class PatrolSet(Event):
    group: str
    script: Script

    def line(self, view: Names) -> Line:
        return Line(
            _(
                "{group} has new orders: {script}",
                group=view.group_names.get(self.group, self.group),
                script=ScriptWords(view.scenario, view.group_names).shown(self.script) or "—",
            ),
            Tone.QUIET,
        )


def check_route(table: Table, group: Group) -> None:
    """Every waypoint must be in reach of the group's largest base, and every other step must make sense."""
    members = table.members(group)
    widest = max(members, key=lambda sentry: sentry.radius)
    for name in group.script.route_names:
        here = group.start
        for step in group.script.route(name).steps:
            if isinstance(step, Go):
                here = _reached(table, widest, here, step.to)
            elif isinstance(step, SetDoor):
                door_duty.check_step(table, members[0], step)
            elif isinstance(step, Watch) and (len(members) < 2 or step.figure != members[-1].id):
                raise Refusal(
                    _(
                        "Only the last man of a group of two or more watches to one side. {mend}",
                        mend=_("Name {name}.", name=quote(members[-1].id)) if members[1:] else _("Remove that step."),
                    )
                )
            elif isinstance(step, Check) and checks.named_by(table, step).key == f"{Sort.GROUP} {group.id}":
                raise Refusal(_("A group cannot check on itself. Name another."))
    if isinstance(post := group.script.on_alerte, Guard):
        _reached(table, widest, group.start, post.at)


def _reached(table: Table, sentry: Figure, start: Point, to: Point) -> Point:
    if not table.ground.holds(to):
        raise Refusal(_("The waypoint {x} {y} is off the table. Move it.", x=to.x, y=to.y))
    here = way_for(table, sentry, to, start=start)[-1]
    if here.on != to.on or not here.within(NEAR_ENOUGH, to):
        raise Refusal(_("No way leads to the waypoint {x} {y}. Move it, or open a gap.", x=to.x, y=to.y))
    return here


def _read_the_script(words: Words) -> Script:
    """All that follows the group's id, with its semicolons."""
    words.skip_the_rest()
    return read_script(re.sub(r"^(?:[\s;,()]*[^\s;,()]+){2}", "", words.line))


@order("patrol", example="gate go 20 4; wait 2; back")
@frozen
class SetPatrol(SetUpOrder):
    group: GroupId
    script: Annotated[Script, spelt(_read_the_script, write_script)] = Script()

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(name) for name, group in table.groups.items() if group.script.steps)

    def apply(self, table: Table) -> None:
        group = table.groups[self.group]
        if len(list(self.script.all_steps())) > LONGEST_SCRIPT:  # or the save could not be read back
            raise Refusal(_("A patrol has at most {limit} steps. Shorten it.", limit=LONGEST_SCRIPT))
        group.script = self.script.located(table.ground)
        check_route(table, group)
        table.emit(PatrolSet(group.id, group.script))


@order("place", example="hans 12 4 east")
@frozen
class Place(SetUpOrder):
    """A commando goes in an entry zone. A group's first man takes the others with him; each of those stays near one.

    Those whom he takes keep their own facings, unless the order gives one.
    """

    figure: FigureId
    at: Point
    facing: Annotated[float, spelt(lambda words: read_bearing(words.word()), write_number)] | None = None

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for figure in table.force(table.clock.side):
            yield from (
                cls(figure.id, tidy(figure.at.ahead(bearing, 1.5)), bearing) for bearing in (0.0, 90.0, 180.0, 270.0)
            )

    def side(self, table: Table) -> Side:
        return table.figures[self.figure].side

    def apply(self, table: Table) -> None:
        figure, at = table.figures[self.figure], table.ground.locate(self.at)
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
            raise Refusal(
                _("Commandos are placed in an entry zone: {zones}.", zones=zones or _("this mission has none"))
            )
        if (
            comrades
            and not leads
            and not any(other.at.on == at.on and other.at.within(WIDEST_GAP, at) for other in comrades)
        ):
            raise Refusal(_("{name} must stand within 2″ of one of {name:his|her} group.", name=figure))
        shifted = leads and at != figure.at
        for other in comrades if shifted else ():
            other.at = Point(-100, -100)  # out of the way, until he is put down again
        if at != figure.at:
            movement.check_room(table, figure, at)
            if group and any(table.touches(evolve(figure, at=at), item) for _name, item in table.site.items):
                raise Refusal(_("A sentry cannot be posted on what he guards. Place him beside it."))
        figure.at, figure.facing = at, figure.facing if self.facing is None else self.facing
        for ahead, other in zip([figure, *comrades], comrades if shifted else (), strict=False):
            _stand_by(table, other, ahead, figure.facing)
            other.facing = other.facing if self.facing is None else self.facing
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
    rear = any(isinstance(step, Watch) for step in group.script.all_steps())  # who stays last
    group.members = (*group.members[:-1], figure.id, last.id) if rear else (*group.members, figure.id)
    if rear:
        figure.at, last.at = last.at, figure.at
        for each in (figure, last):
            movement.check_room(table, each, each.at)
    check_route(table, group)


def withdraw(table: Table, figure: Figure) -> None:
    group = table.groups[figure.group or ""]
    group.members = tuple(name for name in group.members if name != figure.id)
    if group.members:
        group.start = table.members(group)[0].at
        check_route(table, group)
        return
    conditions = (part for each in (*table.scenario.objectives, *table.scenario.defeats) for part in each.and_parts())
    if any(part.kind is Goal.ALARM and part.target == group.id for part in conditions):
        raise Refusal(_("{group}: the mission turns on this group, so someone must stay in it.", group=group))
    del table.groups[group.id]
    for other in table.groups.values():  # one may have been checking on it
        check_route(table, other)


@order("group", example="hans gate")
@frozen
class Regroup(SetUpOrder):
    figure: FigureId
    group: GroupId | None = None  # None is a group of his own

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(each.id, group) for each in table.force(Side.ANTAGONIST) for group in (None, *table.groups))

    def apply(self, table: Table) -> None:
        figure = table.figures[self.figure]
        old = table.group_of(figure)
        if old is None:
            raise Refusal(_("Only sentries form groups."))
        if self.group == old.id or (self.group is None and len(old.members) == 1):
            raise Refusal(_("{name} is already in that group.", name=figure))
        withdraw(table, figure)
        if self.group:
            join(table, figure, table.groups[self.group])
            return
        figure.group = next(
            name for n in count(1) if (name := figure.id if n == 1 else f"{figure.id}{n}") not in table.groups
        )
        table.groups[figure.group] = evolve(
            old,
            id=figure.group,
            name=Text(figure.name.fr, figure.name.en),
            members=(figure.id,),
            script=Script(),
            start=figure.at,
        )


@order("reset")
@frozen
class Reset(SetUpOrder):
    """The mission's own defence again. The dice of the traps and strips that were bought stay rolled."""

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return iter([cls()] * table.state.defence_changed)

    def apply(self, table: Table) -> None:
        state, stock = table.state, deploy(table.scenario, table.dice)
        others = {name: figure for name, figure in state.figures.items() if not figure.group}
        state.figures = {
            name: figure for name, figure in stock.figures.items() if figure.group or name in others
        } | others
        state.groups, state.defence_changed = stock.groups, False
        state.site = evolve(
            stock.site,
            trap_lots=evolve(state.site.trap_lots, bought=stock.site.trap_lots.bought),
            strip_lots=evolve(state.site.strip_lots, bought=stock.site.strip_lots.bought),
        )


def _check_ground(table: Table, *points: Point) -> None:
    walker = Walker(0.05, has_keys=True)
    if not all(table.ground.holds(at) and table.terrain.floor(at.on, walker).has_room(at) for at in points):
        raise Refusal(_("That must lie on the table, on ground where one can walk."))


def _spread(table: Table) -> list[Point]:
    size = table.scenario.size
    return [Point(size.x * across / 4, size.y * down / 4) for across in (1, 2, 3) for down in (1, 2, 3)]


@order("place trap", example="20 6")
@frozen
class PlaceTrap(SetUpOrder):
    at: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, _spread(table))

    def apply(self, table: Table) -> None:
        site, at = table.site, table.ground.locate(self.at)
        if len(site.traps) >= site.trap_lots.tokens:
            raise Refusal(_("No trap is left to place. Buy more, or lift one."))
        _check_ground(table, at)
        table.change_site(traps=(*site.traps, at))


@order("place strip", example="14 2 14 8")
@frozen
class PlaceStrip(SetUpOrder):
    start: Point
    towards: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(at, at._replace(x=0.0)) for at in _spread(table))

    def apply(self, table: Table) -> None:
        site, start = table.site, table.ground.locate(self.start)
        if len(site.strips) >= site.strip_lots.tokens:
            raise Refusal(_("No strip is left to place. Buy more, or lift one."))
        end = start.ahead(start.bearing(self.towards), STRIP_LENGTH)
        _check_ground(table, start, start.towards(end, 0.5), end)
        table.change_site(strips=(*site.strips, (start, end)))


@order("lift", example="20 6")
@frozen
class Lift(SetUpOrder):
    """Takes back the trap or the strip that lies at a point."""

    at: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, (*table.site.traps, *(start.towards(end, 0.5) for start, end in table.site.strips)))

    def apply(self, table: Table) -> None:
        site, centre = table.site, shapely.Point(self.at.xy)
        traps = tuple(trap for trap in site.traps if not trap.within(1.0, self.at))
        strips = tuple(strip for strip in site.strips if strip_shape(strip).distance(centre) > 0.25)
        if (traps, strips) == (site.traps, site.strips):
            raise Refusal(_("No trap or strip lies there."))
        table.change_site(traps=traps, strips=strips)
