"""What the editor chalks over the table: the selection and its handles, the shape in hand, and the faults."""

from typing import Any

from commandos.geometry.pieces import Kind
from commandos.geometry.plane import Point
from commandos.mission.script import Go, Script
from commandos.mission.wording import terms
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.board.pen import Pen
from commandos.ui.board.plan import COLOURS, lines_of
from commandos.ui.palette import Colour
from commandos.ui.workshop.bench import Bench
from commandos.ui.workshop.hand import Cursor, Hand
from commandos.ui.workshop.tools import Use
from commandos.workshop import paths, things


def _trace(pen: Pen, thing: Any, colour: Colour) -> None:
    if isinstance(thing, Script):
        stops = [step.to for step in thing.steps if isinstance(step, Go)]
        pen.dashes(colour, stops, 2)
        for stop in stops:
            pen.dot(colour, stop)
    elif len(points := things.points_of(thing)) > 1 or getattr(thing, "ring", False):
        for line in lines_of(things.shape_of(thing)):
            pen.line(colour, line, 2, edged=True)
    elif points:
        reach = max(0.6, pen.layout.px(16) / pen.camera.zoom)
        pen.ring(colour, points[0], reach, 2)
        if hasattr(thing, "facing"):
            pen.chevron(colour, points[0].ahead(thing.facing, 1.45 * reach), thing.facing, 8)


def draw_overlay(pen: Pen, bench: Bench, hand: Hand, slack: float) -> None:
    for remark in bench.draft.proof.remarks[:50]:
        thing = paths.get(bench.scenario, paths.entry_of(remark.where))
        if points := things.points_of(thing):
            colour = palette.RED if remark.grave else palette.AMBER
            _trace(pen, thing, colour)
            if remark.grave:
                pen.badge(Emblem.CROSS, colour, points[0], 8)
    _trace(pen, bench.thing, palette.BRASS)
    for handle in hand.handles(slack) if hand.tool.use is Use.SELECT else ():
        if handle.where[-1] != "patrol":  # a waypoint has its number
            pen.dot(palette.BRASS if handle.minor else palette.PAPER, handle.at, 3.5 if handle.minor else 5.5)


def draw_cursor(pen: Pen, bench: Bench, hand: Hand, cursor: Cursor, carrying: bool) -> None:
    if carrying and (carried := hand.carried(cursor)) is not None:
        _trace(pen, carried, palette.PAPER)
    elif hand.tool.use is Use.SELECT:
        if (under := things.thing_at(bench.scenario, cursor.at, cursor.slack)) and under != bench.selected:
            _trace(pen, paths.get(bench.scenario, under), palette.FADED)
    else:
        _draw_shape_in_hand(pen, hand, hand.aim(cursor), carrying)


def _draw_shape_in_hand(pen: Pen, hand: Hand, at: Point, dragging: bool) -> None:
    colour, way = COLOURS[hand.tool.kind] if isinstance(hand.tool.kind, Kind) else palette.BRASS, [*hand.points, at]
    measure = terms.inches(way[-2].distance(at)) if hand.points else ""
    if hand.tool.use is Use.AREA and dragging and len(way) == 2:
        first = way[0]
        way = [first, Point(at.x, first.y), at, Point(first.x, at.y), first]
        measure = f"{terms.inches(abs(at.x - first.x))} × {terms.inches(abs(at.y - first.y))}"
    elif hand.tool.use is Use.AREA and len(way) > 2:
        pen.dashes(palette.PAPER, [at, way[0]])
    pen.line(palette.shade(colour, 1.25), way, 3, edged=True)
    for point in (*hand.points, at):
        pen.dot(palette.PAPER, point)
    if measure:
        pen.text(measure, at, down=-pen.layout.px(20))
