"""What the editor draws over the table: the selection and its handles, the shape being drawn, and the faults."""

from typing import Any

from commandos.editor import key_paths, selection
from commandos.games.mission.sentries.script import Go, Script
from commandos.games.mission.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.ui.art.emblems import Emblem
from commandos.ui.editor.editor_state import EditorState
from commandos.ui.editor.mouse import Cursor, EditorMouse
from commandos.ui.editor.tools import Use
from commandos.ui.mission.render.terrain_plan import COLOURS, lines_of
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen


def _trace(pen: Pen, thing: Any, colour: Colour) -> None:
    if isinstance(thing, Script):
        stops = [step.to for step in thing.steps if isinstance(step, Go)]
        pen.dashes(colour, stops, 2)
        for stop in stops:
            pen.dot(colour, stop)
    elif len(points := selection.points_of(thing)) > 1 or getattr(thing, "ring", False):
        for line in lines_of(selection.shape_of(thing)):
            pen.line(colour, line, 2, edged=True)
    elif points:
        reach = max(0.6, pen.layout.px(16) / pen.camera.zoom)
        pen.ring(colour, points[0], reach, 2)
        if hasattr(thing, "facing"):
            pen.chevron(colour, points[0].ahead(thing.facing, 1.45 * reach), thing.facing, 8)


def draw_overlay(pen: Pen, editor_state: EditorState, editor_mouse: EditorMouse, slack: float) -> None:
    for remark in editor_state.remarks[:50]:
        thing = key_paths.get(editor_state.scenario, key_paths.entry_of(remark.where))
        if points := selection.points_of(thing):
            colour = palette.RED if remark.grave else palette.AMBER
            _trace(pen, thing, colour)
            if remark.grave:
                pen.badge(Emblem.CROSS, colour, points[0], 8)
    _trace(pen, editor_state.thing, palette.BRASS)
    for handle in editor_mouse.handles(slack) if editor_mouse.tool.use is Use.SELECT else ():
        if handle.where[-1] != "patrol":  # a waypoint has its number
            pen.dot(palette.BRASS if handle.minor else palette.PAPER, handle.at, 3.5 if handle.minor else 5.5)


def draw_cursor(pen: Pen, editor_state: EditorState, editor_mouse: EditorMouse, cursor: Cursor, carrying: bool) -> None:
    if carrying and (carried := editor_mouse.carried(cursor)) is not None:
        _trace(pen, carried, palette.PAPER)
    elif editor_mouse.tool.use is Use.SELECT:
        if (
            under := selection.thing_at(editor_state.scenario, cursor.at, cursor.slack)
        ) and under != editor_state.selected:
            _trace(pen, key_paths.get(editor_state.scenario, under), palette.FADED)
    else:
        _draw_new_shape(pen, editor_mouse, editor_mouse.aim(cursor), carrying)


def _draw_new_shape(pen: Pen, editor_mouse: EditorMouse, at: Point, dragging: bool) -> None:
    colour, way = (
        COLOURS[editor_mouse.tool.kind] if isinstance(editor_mouse.tool.kind, TerrainKind) else palette.BRASS,
        [*editor_mouse.points, at],
    )
    measure = terms.inches(way[-2].distance(at)) if editor_mouse.points else ""
    if editor_mouse.tool.use is Use.AREA and dragging and len(way) == 2:
        first = way[0]
        way = [first, Point(at.x, first.y), at, Point(first.x, at.y), first]
        measure = f"{terms.inches(abs(at.x - first.x))} × {terms.inches(abs(at.y - first.y))}"
    elif editor_mouse.tool.use is Use.AREA and len(way) > 2:
        pen.dashes(palette.PAPER, [at, way[0]])
    pen.line(palette.shade(colour, 1.25), way, 3, edged=True)
    for point in (*editor_mouse.points, at):
        pen.dot(palette.PAPER, point)
    if measure:
        pen.text(measure, at, down=-pen.layout.px(20))
