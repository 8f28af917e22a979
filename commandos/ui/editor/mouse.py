"""What the mouse does on the editor's table."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from commandos.editor import edits, key_paths, selection
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.script import Go, Script
from commandos.geometry.plane import Point
from commandos.storage.toml_lines import KeyPath
from commandos.ui.editor.editor_state import MISSION, EditorState
from commandos.ui.editor.tools import SELECT, Tool, Use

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


class EditorMouse:
    def __init__(self, editor_state: EditorState) -> None:
        self._editor_state, self.tool, self.grid = editor_state, SELECT, GRIDS[0]
        self.points: list[Point] = []  # of the shape that is being drawn
        self._held: Callable[[Cursor], tuple[KeyPath, Any]] | None = None

    @property
    def _scenario(self) -> Scenario:
        return self._editor_state.scenario

    def take_up(self, tool: Tool) -> None:
        self.tool, self.points, self._held, self._editor_state.complaint = tool, [], None, ""

    def aim(self, cursor: Cursor, but: object = None) -> Point:
        """Where a click would land."""
        if cursor.free:
            return selection.on_the_grid(self._scenario, cursor.at, 0)
        for own in (each for each in (*self.points[:1], *self.points[-1:]) if each.within(cursor.slack, cursor.at)):
            return own
        if self.tool.use in (Use.TOKEN, Use.PATROL) or (but is not None and not hasattr(but, "points")):
            return selection.on_the_grid(self._scenario, cursor.at, self.grid)
        return selection.snapped(self._scenario, cursor.at, self.grid, cursor.slack, but)

    # Handles

    def handles(self, slack: float) -> Iterator[Handle]:
        scenario, where, thing = self._scenario, self._editor_state.selected, self._editor_state.thing
        corners = selection.corners(thing)
        if len(corners) > 1:
            least = 2 + selection.is_area(thing)
            for n, corner in enumerate(corners):
                remove = partial(selection.without_corner, scenario, thing, n) if len(corners) > least else None
                yield Handle(corner, where, partial(selection.with_corner, scenario, thing, n), remove)
            for n, (one, other) in enumerate(pairwise([*corners, *corners[: selection.is_area(thing)]])):
                if hasattr(thing, "points") and not one.within(5 * slack, other):
                    yield Handle(
                        one.towards(other, 0.5),
                        where,
                        partial(selection.with_new_corner, scenario, thing, n),
                        minor=True,
                    )
        elif hasattr(thing, "facing"):
            yield Handle(
                thing.at.ahead(thing.facing, max(1.0, _FACING_ARM * slack)), where, partial(_facing, thing), minor=True
            )
        if group := self._editor_state.group:
            script: Script = key_paths.get(scenario, (*group, "patrol"))
            for n, stop in enumerate((step.to for step in script.steps if isinstance(step, Go)), 1):
                yield Handle(
                    stop,
                    (*group, "patrol"),
                    partial(self._waypoint_moved, script, n),
                    partial(script_edits.without, script, n),
                )

    def _waypoint_moved(self, script: Script, waypoint: int, to: Point) -> Script:
        return script_edits.with_waypoint_moved(script, waypoint, selection.surfaced(self._scenario, to))

    def _handle_at(self, cursor: Cursor) -> Handle | None:
        near = (each for each in self.handles(cursor.slack) if each.at.within(cursor.slack, cursor.at))
        return min(near, key=lambda each: each.at.distance(cursor.at), default=None)

    # Clicks

    def click(self, cursor: Cursor) -> None:
        editor_state, at, under = (
            self._editor_state,
            self.aim(cursor),
            selection.thing_at(self._scenario, cursor.at, cursor.slack),
        )
        if self.tool.use is Use.SELECT:
            editor_state.select(editor_state.selected if self._handle_at(cursor) else under or MISSION)
        elif self.tool.use is Use.TOKEN:
            editor_state.apply(partial(edits.with_token, self._scenario, self.tool.name, at))
        elif self.tool.use is Use.PATROL and under and under[0] == "group":
            editor_state.select(under)
        elif self.tool.use is Use.PATROL:
            editor_state.apply(partial(edits.with_waypoint, self._scenario, editor_state.group, at))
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
            self._editor_state.apply(partial(edits.with_piece, self._scenario, kind, points))
        elif len(points) > 1:
            self._editor_state.apply(partial(key_paths.added, self._scenario, ("defence", self.tool.name), points))

    def right_click(self, cursor: Cursor) -> None:
        if self.points:
            self.finish()
        elif (handle := self._handle_at(cursor)) and handle.removed:
            self._editor_state.put(handle.where, handle.removed())
        else:
            self.take_up(SELECT)

    # Drags

    def grab(self, cursor: Cursor) -> bool:
        """Whether the drag is its own, rather than the camera's."""
        editor_state, self._held = self._editor_state, None
        if self.tool.use in (Use.SELECT, Use.PATROL) and (handle := self._handle_at(cursor)):
            self._held = lambda to: (handle.where, handle.moved(self.aim(to, editor_state.thing)))
        elif self.tool.use is Use.SELECT:
            if under := selection.thing_at(self._scenario, cursor.at, cursor.slack):
                # An area is moved only once selected: a table may have no bare ground to pan by.
                if under != editor_state.selected and selection.is_area(key_paths.get(self._scenario, under)):
                    return False
                editor_state.select(under)
                self._held = partial(self._shifted, cursor.at)
        elif self.tool.use is Use.TOKEN:
            self.click(cursor)
            if hasattr(placed := editor_state.thing, "facing"):
                self._held = lambda to: (editor_state.selected, _facing(placed, to.at))
            return True
        elif self.tool.use is not Use.PATROL:
            at = self.aim(cursor)
            self.points += [at] * (at not in self.points[-1:])
            return True
        return self._held is not None

    def _shifted(self, start: Point, to: Cursor) -> tuple[KeyPath, Any]:
        """By whole steps of the grid, or on to it for a token."""
        thing = self._editor_state.thing
        first, *others = selection.points_of(thing)
        step = 0.01 if to.free or not self.grid else self.grid
        east, south = (round(way / step) * step for way in (to.at.x - start.x, to.at.y - start.y))
        if not others:
            aimed = self.aim(evolve(to, at=Point(first.x + east, first.y + south)), thing)
            east, south = aimed.x - first.x, aimed.y - first.y
        return self._editor_state.selected, selection.shifted(self._scenario, thing, east, south)

    def carried(self, cursor: Cursor) -> Any:
        """What would be dropped here."""
        return self._held(cursor)[1] if self._held else None

    def drop(self, cursor: Cursor) -> None:
        if self._held:
            self._editor_state.put(*self._held(cursor))
        elif self.points:
            is_whole = len(self.points) == 1 and self.tool.use is not Use.LINE
            self._add_point(self.aim(cursor))
            if is_whole:
                self.finish()
        self._held = None


def _facing(thing: Any, towards: Point) -> Any:
    return evolve(thing, facing=float(round(thing.at.bearing(towards) / 15) * 15 % 360))
