"""What the mouse does on the editor's table."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from commandos.core.document import KeyPath
from commandos.geometry.plane import Point
from commandos.mission import drafting
from commandos.mission.scenario import Scenario
from commandos.mission.script import Go, Script
from commandos.ui.workshop.bench import MISSION, Bench
from commandos.ui.workshop.tools import SELECT, Tool, Use
from commandos.workshop import edits, paths, things

GRIDS = (0.5, 1.0, 0.0)
_FACING_ARM = 3.5  # times the slack


@frozen
class Cursor:
    at: Point
    slack: float  # inches: what is this near is pointed at
    free: bool = False  # of all snapping


@frozen
class Handle:
    at: Point
    where: KeyPath
    moved: Callable[[Point], Any]  # what lies at that path once it is dragged to a point
    removed: Callable[[], Any] | None = None
    minor: bool = False


class Hand:
    def __init__(self, bench: Bench) -> None:
        self._bench, self.tool, self.grid = bench, SELECT, GRIDS[0]
        self.points: list[Point] = []  # of the shape that is being drawn
        self._held: Callable[[Cursor], tuple[KeyPath, Any]] | None = None

    @property
    def _scenario(self) -> Scenario:
        return self._bench.scenario

    def take_up(self, tool: Tool) -> None:
        self.tool, self.points, self._held, self._bench.complaint = tool, [], None, ""

    def aim(self, cursor: Cursor, but: object = None) -> Point:
        """Where a click would land."""
        if cursor.free:
            return things.on_the_grid(self._scenario, cursor.at, 0)
        for own in (each for each in (*self.points[:1], *self.points[-1:]) if each.within(cursor.slack, cursor.at)):
            return own
        if self.tool.use in (Use.TOKEN, Use.PATROL) or (but is not None and not hasattr(but, "points")):
            return things.on_the_grid(self._scenario, cursor.at, self.grid)
        return things.snapped(self._scenario, cursor.at, self.grid, cursor.slack, but)

    # Handles

    def handles(self, slack: float) -> Iterator[Handle]:
        scenario, where, thing = self._scenario, self._bench.selected, self._bench.thing
        corners = things.corners(thing)
        if len(corners) > 1:
            least = 2 + things.is_area(thing)
            for n, corner in enumerate(corners):
                remove = partial(things.without_corner, scenario, thing, n) if len(corners) > least else None
                yield Handle(corner, where, partial(things.with_corner, scenario, thing, n), remove)
            for n, (one, other) in enumerate(pairwise([*corners, *corners[: things.is_area(thing)]])):
                if hasattr(thing, "points") and not one.within(5 * slack, other):
                    yield Handle(
                        one.towards(other, 0.5), where, partial(things.with_new_corner, scenario, thing, n), minor=True
                    )
        elif hasattr(thing, "facing"):
            yield Handle(
                thing.at.ahead(thing.facing, max(1.0, _FACING_ARM * slack)), where, partial(_facing, thing), minor=True
            )
        if group := self._bench.group:
            script: Script = paths.get(scenario, (*group, "patrol"))
            for n, stop in enumerate((step.to for step in script.steps if isinstance(step, Go)), 1):
                yield Handle(
                    stop,
                    (*group, "patrol"),
                    partial(self._waypoint_moved, script, n),
                    partial(drafting.without, script, n),
                )

    def _waypoint_moved(self, script: Script, waypoint: int, to: Point) -> Script:
        return drafting.with_waypoint_moved(script, waypoint, things.surfaced(self._scenario, to))

    def _handle_at(self, cursor: Cursor) -> Handle | None:
        near = (each for each in self.handles(cursor.slack) if each.at.within(cursor.slack, cursor.at))
        return min(near, key=lambda each: each.at.distance(cursor.at), default=None)

    # Clicks

    def click(self, cursor: Cursor) -> None:
        bench, at, under = self._bench, self.aim(cursor), things.thing_at(self._scenario, cursor.at, cursor.slack)
        if self.tool.use is Use.SELECT:
            bench.select(bench.selected if self._handle_at(cursor) else under or MISSION)
        elif self.tool.use is Use.TOKEN:
            bench.apply(partial(edits.with_token, self._scenario, self.tool.name, at))
        elif self.tool.use is Use.PATROL and under and under[0] == "group":
            bench.select(under)
        elif self.tool.use is Use.PATROL:
            bench.apply(partial(edits.with_waypoint, self._scenario, bench.group, at))
        else:
            self._add_point(at)

    def _add_point(self, at: Point) -> None:
        closes = len(self.points) > 2 and at == self.points[0]
        is_over = closes or at in self.points[-1:]
        self.points += [at] * (not is_over or (closes and self.tool.use is Use.LINE))
        if is_over or (self.tool.use is Use.PAIR and len(self.points) == 2):
            self.finish()

    def finish(self) -> None:
        points, self.points, kind = tuple(self.points), [], self.tool.kind
        if len(points) > 1 and kind:
            self._bench.apply(partial(edits.with_piece, self._scenario, kind, points))
        elif len(points) > 1:
            self._bench.apply(partial(paths.added, self._scenario, ("defence", self.tool.name), points))

    def right_click(self, cursor: Cursor) -> None:
        if self.points:
            self.finish()
        elif (handle := self._handle_at(cursor)) and handle.removed:
            self._bench.put(handle.where, handle.removed())
        else:
            self.take_up(SELECT)

    # Drags

    def grab(self, cursor: Cursor) -> bool:
        """Whether the drag is its own, rather than the camera's."""
        bench, self._held = self._bench, None
        if self.tool.use in (Use.SELECT, Use.PATROL) and (handle := self._handle_at(cursor)):
            self._held = lambda to: (handle.where, handle.moved(self.aim(to, bench.thing)))
        elif self.tool.use is Use.SELECT:
            if under := things.thing_at(self._scenario, cursor.at, cursor.slack):
                # An area is moved only once selected: a table may have no bare ground to pan by.
                if under != bench.selected and things.is_area(paths.get(self._scenario, under)):
                    return False
                bench.select(under)
                self._held = partial(self._shifted, cursor.at)
        elif self.tool.use is Use.TOKEN:
            self.click(cursor)
            if hasattr(placed := bench.thing, "facing"):
                self._held = lambda to: (bench.selected, _facing(placed, to.at))
            return True
        elif self.tool.use is not Use.PATROL:
            at = self.aim(cursor)
            self.points += [at] * (at not in self.points[-1:])
            return True
        return self._held is not None

    def _shifted(self, start: Point, to: Cursor) -> tuple[KeyPath, Any]:
        """By whole steps of the grid, or on to it for a token."""
        thing = self._bench.thing
        first, *others = things.points_of(thing)
        step = 0.01 if to.free or not self.grid else self.grid
        east, south = (round(way / step) * step for way in (to.at.x - start.x, to.at.y - start.y))
        if not others:
            aimed = self.aim(evolve(to, at=Point(first.x + east, first.y + south)), thing)
            east, south = aimed.x - first.x, aimed.y - first.y
        return self._bench.selected, things.shifted(self._scenario, thing, east, south)

    def carried(self, cursor: Cursor) -> Any:
        """What would be dropped here."""
        return self._held(cursor)[1] if self._held else None

    def drop(self, cursor: Cursor) -> None:
        if self._held:
            self._bench.put(*self._held(cursor))
        elif self.points:
            is_whole = len(self.points) == 1 and self.tool.use is not Use.LINE
            self._add_point(self.aim(cursor))
            if is_whole:
                self.finish()
        self._held = None


def _facing(thing: Any, towards: Point) -> Any:
    return evolve(thing, facing=float(round(thing.at.bearing(towards) / 15) * 15 % 360))
