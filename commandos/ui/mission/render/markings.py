"""What is chalked on the table: zones, objectives and tracks."""

from collections.abc import Iterator
from itertools import cycle

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.scenario.schema import Goal, Zone, ZoneKind
from commandos.games.mission.state import Phase
from commandos.games.mission.table import Table
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Piece
from commandos.ui.art.brush import polygons
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

_CAPTION = 13
_SHALLOW = 5  # inches: a zone at the north edge that has no room for its caption has it below
_ZONES = {
    ZoneKind.ENTRY: palette.NOISE,
    ZoneKind.EXIT: palette.GOOD,
    ZoneKind.AREA: palette.BRASS,
    ZoneKind.GARRISON: palette.RED,
}


def group_colour(table: Table, group_id: str) -> Colour:
    return group_colours(table)[group_id]


def group_colours(table: Table) -> dict[str, Colour]:
    return dict(zip(table.groups, cycle(palette.GROUPS)))


def middle(shape: shapely.Geometry) -> Point:
    inside = shapely.point_on_surface(shape)
    return Point(inside.x, inside.y)


def _zones(table: Table) -> Iterator[tuple[Zone, BaseGeometry]]:
    """Those that still matter, each with its part of the table. A sentry's post matters only in the set-up."""
    spent = {ZoneKind.ENTRY: table.clock.round > 1, ZoneKind.GARRISON: table.clock.phase is not Phase.SET_UP}
    scenario = table.scenario
    targets = {goal.target for goal in scenario.goals(Goal.ASSASSINATE)}
    posts = {duty.zone for duty in scenario.duties if duty.figure not in targets and not table.in_set_up}
    posts -= {part.zone for goal in (*scenario.objectives, *scenario.defeats) for part in goal.and_parts()}
    for zone in (each for each in scenario.zones if each.id not in posts or each.kind is not ZoneKind.AREA):
        if not spent.get(zone.kind) and not (shape := zone.shape.intersection(table.ground.table)).is_empty:
            yield zone, shape


def _targets(table: Table) -> list[Piece]:
    scenario = table.scenario
    left = (goal for goal in scenario.goals(Goal.DEMOLISH) if progress(table, goal) is not Progress.MET)
    return [scenario.terrain[scenario.piece(goal.target)] for goal in left]


def _captions(pen: Pen, table: Table) -> Iterator[tuple[str, Point, Colour, int]]:
    """The words, their point and colour, and how many pixels below that point they stand."""
    for zone, shape in _zones(table):
        x, (_west, top, _east, bottom) = zone.points[0].x if zone.ring else middle(shape).x, shape.bounds
        y, down = (top, -11) if top > 1.5 else (bottom, 11) if bottom - top < _SHALLOW else (top, 12)
        yield str(zone.name or zone.id), Point(x, y), _ZONES[zone.kind], pen.layout.px(down)
    for piece in _targets(table):
        yield str(piece.name or piece.id), middle(piece.shape), palette.BRASS, pen.layout.px(22)


def caption_boxes(pen: Pen, table: Table) -> list[pygame.Rect]:
    return [pen.text_box(words, at, _CAPTION, down).inflate(4, 4) for words, at, _colour, down in _captions(pen, table)]


def draw_zones(pen: Pen, table: Table) -> None:
    draw_outlines(pen, table)
    write_captions(pen, table)


def draw_outlines(pen: Pen, table: Table) -> None:
    for zone, shape in _zones(table):
        for edge in shapely.get_rings(list(polygons(shape))):
            pen.dashes(_ZONES[zone.kind], [Point(x, y) for x, y in edge.coords], 2)
    for piece in _targets(table):
        for edge in shapely.get_rings(polygons(piece.shape.buffer(0.1 if piece.kind.is_area else 0.35, quad_segs=2))):
            pen.dashes(palette.BRASS, [Point(x, y) for x, y in edge.coords], 1.5, 4)
        pen.badge(Emblem.BOMB, palette.BRASS, middle(piece.shape), 11)


def write_captions(pen: Pen, table: Table, on_plates: bool = False) -> None:
    """Apart from the outlines, so that neither a cone nor the fog need cover them."""
    for words, at, colour, down in _captions(pen, table):
        (pen.tag if on_plates else pen.text)(words, at, colour, _CAPTION, down)


def draw_tracks(pen: Pen, view: View) -> None:
    """Under fog, the parts of the patrols' routes that the commandos have watched."""
    for start, end in view.tracks:
        pen.dashes(palette.FADED, [start, end], 1.4, 4)
