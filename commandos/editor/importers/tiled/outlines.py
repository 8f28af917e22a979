"""What was found on a Tiled map becomes pieces: areas are merged, walls outlined, and doors set in their gaps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.openings import hang, met
from commandos.editor.importers.outcome import LIGHT
from commandos.editor.importers.shapes import Survey
from commandos.editor.importers.tiled.meanings import ZONES
from commandos.editor.importers.tiled.sorting import Find
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import ZoneKind
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, Piece, TerrainKind, area, long_axis

_THIN = 0.5  # inches: a wall that is no thicker is its middle line
_CRACK = 0.06  # squares: half of the widest gap between tiles' shapes that is only the hand's unsteadiness


def lay_out(survey: Survey, finds: Sequence[Find]) -> None:
    """Their shapes are in inches by now."""
    finds = _merged(finds, _CRACK * survey.scale)
    solid = shapely.STRtree([find.shape for find in finds if find.kind in SOLID])
    doorways = [
        (find, *_doorway(find.shape, solid, survey.scale))
        for find in finds
        if find.kind in OPENINGS and find.shape.area
    ]
    gaps = shapely.STRtree([gap for _find, _ends, gap in doorways])
    openings = [Piece(TerrainKind(find.kind), ends) for find, ends, _gap in doorways]
    lines = list[tuple[TerrainKind, BaseGeometry, bool]]()  # and whether it is the middle of something thicker
    for find in finds:
        shape = find.shape
        if find.kind == LIGHT:
            survey.add_light(Point(shape.centroid.x, shape.centroid.y))
        elif find.kind in ZONES:
            survey.add_zone(ZoneKind(find.kind), shape)
        elif (kind := TerrainKind(find.kind)) in OPENINGS:
            if not shape.area:
                lines.append((kind, shape, False))
        else:
            if kind in SOLID and shape.area and len(cuts := gaps.query(shape, "intersects")):
                shape -= shapely.union_all(gaps.geometries[cuts])
            parts = [part for part in shapely.get_parts(shape) if part.area > 1e-6 or not find.shape.area]
            if kind.is_area:
                for part in parts:
                    survey.add_shape(
                        Piece(kind, (), deep=find.deep and kind is TerrainKind.WATER), _as_an_area(part, survey)
                    )
            else:
                lines += [(kind, *line) for part in parts for line in _as_lines(part, kind)]
    hang(
        survey, openings, [*_joined(survey, lines), *(each.shape.boundary for each in finds if _is_a_block(each, gaps))]
    )


def _is_a_block(find: Find, gaps: shapely.STRtree) -> bool:
    return (
        find.kind in (TerrainKind.BUILDING, TerrainKind.TOWER)
        and bool(find.shape.area)
        and not len(gaps.query(find.shape, "overlaps"))
    )


def _merged(finds: Sequence[Find], crack: float) -> list[Find]:
    """Tiles of one kind, whatever their layers."""
    groups, merged = (
        defaultdict[tuple[str, bool, bool], list[Find]](list),
        [each for each in finds if not each.of_tiles],
    )
    for find in finds:
        if find.of_tiles:
            groups[find.kind, find.deep, bool(find.shape.area)].append(find)
    for (_kind, _deep, is_an_area), group in groups.items():
        whole = shapely.union_all([find.shape for find in group])
        if is_an_area:
            whole = whole.simplify(0).buffer(crack, join_style="mitre").buffer(-crack, join_style="mitre")
            whole = shapely.set_precision(whole, 1e-4).normalize().simplify(1e-3)
        parts = shapely.get_parts(whole if is_an_area else shapely.line_merge(whole))
        merged += [evolve(group[0], shape=part) for part in parts if not part.is_empty]
    return merged


def _doorway(shape: BaseGeometry, solid: shapely.STRtree, square: float) -> tuple[tuple[Point, Point], BaseGeometry]:
    """The line across a door that is drawn as a box, from wall to wall, and the gap that it needs in them."""

    def is_walled(at: Point) -> bool:
        return bool(len(solid.query(shapely.Point(at.xy), "dwithin", 0.04 * square)))

    def jambs(way: tuple[float, float, float]) -> int:
        return sum(is_walled(centre.ahead(way[0], side * (way[1] / 2 + 0.1 * square))) for side in (1, -1))

    centre, along, long, short = long_axis(shape)
    ways = [(along, long, short), (along + 90, short, long)]
    bearing, width, depth = max(ways if short >= 0.7 * square else ways[:1], key=jambs)
    ends = centre.ahead(bearing, width / 2), centre.ahead(bearing, -width / 2)
    reaches = []
    for side in (90, -90):  # one that is thinner than its wall goes right through it
        far = max(depth / 2, 1.05 * square)
        is_buried = is_walled(centre.ahead(bearing + side, depth / 2 + 0.05 * square))
        reaches.append(far if is_buried and not is_walled(centre.ahead(bearing + side, far)) else depth / 2 + 1e-3)
    corners = [end.ahead(bearing + side, far).xy for end in ends for side, far in zip((90, -90), reaches, strict=True)]
    return ends, shapely.MultiPoint(corners).convex_hull


def _as_an_area(shape: BaseGeometry, survey: Survey) -> BaseGeometry:
    if shape.area:
        return shape
    if shape.is_closed and shapely.get_num_points(shape) > 3:
        return area(tuple(Point(x, y) for x, y in shapely.get_coordinates(shape).tolist()))
    survey.report.guess(_("Lines that stand for an area, and become a strip 1″ wide"), "")
    return shape.buffer(0.5, cap_style="flat", join_style="bevel")


def _as_lines(shape: BaseGeometry, kind: TerrainKind) -> Iterable[tuple[BaseGeometry, bool]]:
    """A thin box is its middle line. Any other wall goes round."""
    if not shape.area:
        return [(shape, False)]
    centre, bearing, length, width = long_axis(shape)
    is_a_box = shape.area > 0.99 * length * width
    is_a_strip = is_a_box and length > 2 * width and (width <= _THIN or (kind is TerrainKind.LOW_WALL and width <= 1))
    if is_a_strip or kind is TerrainKind.LADDER or (kind is TerrainKind.ROAD and is_a_box):
        return [(shapely.LineString([centre.ahead(bearing, side * length / 2).xy for side in (-1, 1)]), True)]
    return [(shapely.LineString(ring), False) for ring in shapely.get_rings(shape)]


def _joined(survey: Survey, lines: list[tuple[TerrainKind, BaseGeometry, bool]]) -> list[BaseGeometry]:
    """Where boxes touched, their middle lines must, or sight would leak between them."""
    tree = shapely.STRtree(
        [line if kind is TerrainKind.WALL else shapely.Point() for kind, line, _is_a_middle in lines]
    )
    walls = []
    for own, (kind, line, is_a_middle) in enumerate(lines):
        if is_a_middle and kind is TerrainKind.WALL:
            one, other = (Point(x, y) for x, y in shapely.get_coordinates(line).tolist())
            before, after = (met(end, tree, own, 0.75 * _THIN) for end in (one, other))
            line = shapely.LineString([each.xy for each in dict.fromkeys((before, one, other, after))])
        survey.add_shape(Piece(kind, ()), line)
        walls += [line] * (kind in (TerrainKind.WALL, TerrainKind.LOW_WALL))
    return walls
