"""One group's script under the mouse: which route and which step are picked, and the handles on the table."""

from collections.abc import Callable

from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.orders import Order
from commandos.games.mission.rules.set_up import SetPatrol
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.patrolling import legs
from commandos.games.mission.sentries.script import MAIN, Go, Loop, Script, Step
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Path, Point, length, split
from commandos.ui.game.renderer import Cursor
from commandos.ui.mission.input.deployment import Deployment
from commandos.ui.mission.render import markings
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.render.patrol_routes import (
    caption,
    caption_boxes,
    captions,
    draw_other_route,
    label_other_route,
    names_boxes,
)
from commandos.ui.mission.render.sight_legend import legend_strip
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.pen import Pen

_START = -1  # in place of a step's number: before the first
_SHORTEST_LEG = 2.0  # that has a handle


class ScriptEditor:
    def __init__(self, mode: Deployment, group: str, give: Callable[[Order], bool]) -> None:
        self.mode, self.group_id, self.give = mode, group, give
        self._route = MAIN
        self._picked: int | None = None
        self._legs: tuple[Table, dict[str, list[Path]]] | None = None
        self._captions: list[tuple[Rect, int]] = []  # of the picked waypoint's steps, as they were last drawn

    # What is being edited. An undo, or the typed script, may take away what was picked

    @property
    def table(self) -> Table:
        return self.mode.table

    @property
    def group(self) -> Group:
        return self.table.groups[self.group_id]

    @property
    def leader(self) -> Figure:
        return self.table.members(self.group)[0]

    @property
    def route(self) -> str:
        return self._route if self._route in self.group.script.route_names else MAIN

    @property
    def script(self) -> Script:
        """That route alone."""
        return self.group.script.route(self.route)

    @property
    def stops(self) -> list[Point]:
        return script_edits.waypoints(self.script, self.group.start)

    @property
    def number(self) -> int | None:
        """Of the picked step, after which a new one goes."""
        return None if self._picked is None else min(self._picked, len(script_edits.parts(self.script)[0]) - 1)

    @property
    def step(self) -> Step | None:
        return None if (number := self.number) is None or number == _START else self.script.steps[number]

    @property
    def waypoint(self) -> int | None:
        return None if (number := self.number) is None else script_edits.waypoint_of(self.script, number)

    @property
    def done_so_far(self) -> tuple[Step, ...]:
        """Up to the picked step."""
        return () if (number := self.number) is None else self.script.steps[: number + 1]

    @property
    def place(self) -> Point:
        """Where the group stands after the picked step."""
        return self.legs(self.route)[len(done) - 1][-1] if (done := self.done_so_far) else self.group.start

    def legs(self, route: str) -> list[Path]:
        if self._legs is None or self._legs[0] is not self.table:
            self._legs = self.table, {}
        if route not in (known := self._legs[1]):
            known[route] = list(legs(self.table, self.group, route))
        return known[route]

    def pick_route(self, route: str) -> None:
        self._route, self._picked = route, None

    def pick_step(self, number: int | None) -> None:
        self._picked = number

    def pick_waypoint(self, waypoint: int) -> None:
        """And the last thing done there."""
        self._picked = script_edits.stay(self.script, waypoint).stop - 1

    # Changes

    def order(self, route: Script) -> SetPatrol:
        """The rest of the script stays as it is."""
        return SetPatrol(self.group_id, self.group.script.with_route(self.route, route.steps))

    def set_route(self, route: Script) -> bool:
        return self.give(self.order(route))

    def set_script(self, script: Script) -> bool:
        return self.give(SetPatrol(self.group_id, script))

    def with_step(self, step: Step) -> Script:
        return script_edits.with_step(self.script, len(self.done_so_far), step)

    def add(self, step: Step) -> bool:
        """The new step is then the picked one."""
        to_come = len(self.script.steps) - len(self.done_so_far)
        if added := self.set_route(self.with_step(step)):
            self._picked = len(self.script.steps) - to_come - 1
        return added

    def replace(self, step: Step) -> None:
        self.set_route(script_edits.with_step_replaced(self.script, len(self.done_so_far) - 1, step))

    def remove(self) -> None:
        number, was_a_waypoint = len(self.done_so_far) - 1, isinstance(self.step, Go)
        if self.step and self.set_route(script_edits.without_step(self.script, number)):
            self._picked = None if was_a_waypoint else number - 1

    def add_route(self) -> None:
        if self.set_script(script_edits.with_new_route(self.group.script)):
            self.pick_route(self.group.script.route_names[-1])

    def remove_route(self) -> None:
        if self.set_script(script_edits.without_route(self.group.script, self.route)):
            self.pick_route(MAIN)

    # Handles

    def waypoints_at(self, cursor: Cursor) -> list[int]:
        return [n for n, stop in enumerate(self.stops) if stop.within(cursor.slack, cursor.at)]

    def _middles(self) -> dict[int, Point]:
        """Of each leg, by the waypoint that it leaves. The last leg of a loop has one too."""
        script, ways = self.script, self.legs(self.route)
        goes = [way for step, way in zip(script.steps, ways, strict=False) if isinstance(step, Go)]
        home = ways[-1:] if len(goes) > 1 and isinstance(script.steps[-1], Loop) else []
        return {
            n: split(way, length(way) / 2)[0][-1] for n, way in enumerate(goes + home) if length(way) > _SHORTEST_LEG
        }

    def leg_at(self, cursor: Cursor) -> int | None:
        return next((n for n, middle in self._middles().items() if middle.within(0.75 * cursor.slack, cursor.at)), None)

    def step_at(self, cursor: Cursor) -> int | None:
        pixel = self.mode.renderer.camera.pixel(cursor.at)
        shown = self._captions if self.number is not None else []
        return next((number for box, number in shown if box.collidepoint(pixel)), None)

    def listed(self) -> list[Point]:
        """Where the picked waypoint's steps are written."""
        camera = self.mode.renderer.camera
        return [camera.point(box.center) for box, _number in self._captions if self.number is not None]

    def draw_other_routes(self, pen: Pen) -> None:
        group, colour = self.group, group_colour(self.table, self.group_id)
        others = (name for name in group.script.route_names if name != self.route)
        routes = {name: script_edits.waypoints(group.script.route(name), group.start)[1:] for name in others}
        for name, stops in routes.items():
            way = (group.start, *(point for leg in self.legs(name) for point in leg[1:]))
            draw_other_route(pen, colour, way, stops)
        taken = names_boxes(pen, self.table)
        taken += [box for _line, box in captions(pen, self.table, group, self.route)]
        for name, stops in routes.items():
            label_other_route(pen, colour, name, stops, taken)

    def draw_handles(self, pen: Pen, arrivals: list[int], taken: list[Rect]) -> None:
        """Its labels keep clear of what is `taken`, and are added to it."""
        colour, px = group_colour(self.table, self.group_id), pen.layout.px
        for middle in self._middles().values():
            pen.dot(colour, middle, 6)
            pen.text("+", middle, palette.PAPER, 13, -px(1))
        taken += [box for _line, box in captions(pen, self.table, self.group, self.route)]
        taken += [*markings.caption_boxes(pen, self.table), legend_strip(pen)]
        if (waypoint := self.waypoint) is not None:
            pen.ring(palette.BRASS, self.stops[waypoint], px(15) / pen.camera.zoom, 3)
            self._draw_steps(pen, waypoint)
            taken += [box for box, _number in self._captions]
        for n, (stop, arrival) in enumerate(zip(self.stops[1:], arrivals, strict=False), 1):
            words = _("round {round}", round=arrival)
            pen.text(
                words, stop, palette.PAPER, 11, pen.clear_of(taken, words, stop, 11, -px(24 if n == waypoint else 18))
            )

    def _draw_steps(self, pen: Pen, waypoint: int) -> None:
        """On one plate, where each can be clicked."""
        px, numbers = pen.layout.px, script_edits.stay(self.script, waypoint)
        lines = [caption(self.table, self.script.steps[n]) for n in numbers]
        earlier = [box for _line, box in captions(pen, self.table, self.group, self.route, before=waypoint)]
        boxes = caption_boxes(pen, names_boxes(pen, self.table) + earlier, self.stops[waypoint], lines, 12, 19)
        whole = boxes[0].unionall(boxes) if boxes else Rect()
        self._captions = [(box.move_to(x=whole.x, width=whole.width), n) for box, n in zip(boxes, numbers, strict=True)]
        for line, (box, number) in zip(lines, self._captions, strict=True):
            ground, ink = (palette.BRASS, palette.NIGHT) if number == self.number else (palette.NIGHT, palette.PAPER)
            pen.surface.fill(ground, box)
            text_drawing.write(pen.surface, line, px(12), ink, bold=True, center=box.center)
