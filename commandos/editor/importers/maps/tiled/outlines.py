"""What was found on a Tiled map becomes pieces: areas are merged, walls outlined, and doors set in their gaps."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.builder import MapBuilder
from commandos.editor.importers.maps.openings import add_openings, snapped
from commandos.editor.importers.maps.tiled.classifier import Feature
from commandos.editor.importers.maps.tiled.meanings import ZONES
from commandos.editor.importers.outcome import LIGHT
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import ZoneKind
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, Piece, TerrainKind, area, long_axis
from commandos.geometry.thick_walls import CAPPED

_THIN = 0.5  # inches: a wall that is no thicker is its middle line
_CRACK = 0.06  # squares: half of the widest gap between tiles' shapes that is only the hand's unsteadiness


class _Line(NamedTuple):
    kind: TerrainKind
    shape: BaseGeometry
    is_a_middle: bool = False  # of a thin box
    is_a_face: bool = False  # of something thicker


def lay_out(builder: MapBuilder, features: Sequence[Feature]) -> None:
    """Their shapes are in inches by now."""
    features = _merged(features, _CRACK * builder.scale)
    solid = shapely.STRtree([feature.shape for feature in features if feature.kind in SOLID])
    doorways = [
        (feature, *_doorway(feature.shape, solid, builder.scale))
        for feature in features
        if feature.kind in OPENINGS and feature.shape.area
    ]
    gaps = shapely.STRtree([gap for _find, _ends, gap in doorways])
    openings = [Piece(TerrainKind(feature.kind), ends) for feature, ends, _gap in doorways]
    lines = list[_Line]()
    for feature in features:
        shape = feature.shape
        if feature.kind == LIGHT:
            builder.add_light(Point(shape.centroid.x, shape.centroid.y))
        elif feature.kind in ZONES:
            builder.add_zone(ZoneKind(feature.kind), shape)
        elif (kind := TerrainKind(feature.kind)) in OPENINGS:
            if not shape.area:
                lines.append(_Line(kind, shape))
        else:
            if kind in SOLID and shape.area and len(cuts := gaps.query(shape, "intersects")):
                shape -= shapely.union_all(gaps.geometries[cuts])
            parts = [part for part in shapely.get_parts(shape) if part.area > 1e-6 or not feature.shape.area]
            if kind.is_area:
                for part in parts:
                    builder.add_shape(
                        Piece(kind, (), deep=feature.deep and kind is TerrainKind.WATER), _as_an_area(part, builder)
                    )
            else:
                lines += [line for part in parts for line in _as_lines(part, kind)]
    add_openings(
        builder,
        openings,
        [*_joined(builder, lines), *(each.shape.boundary for each in features if _is_a_block(each, gaps))],
    )


def _is_a_block(feature: Feature, gaps: shapely.STRtree) -> bool:
    return (
        feature.kind in (TerrainKind.BUILDING, TerrainKind.TOWER)
        and bool(feature.shape.area)
        and not len(gaps.query(feature.shape, "overlaps"))
    )


def _merged(features: Sequence[Feature], crack: float) -> list[Feature]:
    """Tiles of one kind, whatever their layers."""
    groups = defaultdict[tuple[str, bool, bool], list[Feature]](list)
    merged = [each for each in features if not each.of_tiles]
    for feature in features:
        if feature.of_tiles:
            groups[feature.kind, feature.deep, bool(feature.shape.area)].append(feature)
    for (_kind, _deep, is_an_area), group in groups.items():
        whole = shapely.union_all([feature.shape for feature in group])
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


def _as_an_area(shape: BaseGeometry, builder: MapBuilder) -> BaseGeometry:
    if shape.area:
        return shape
    if shape.is_closed and shapely.get_num_points(shape) > 3:
        return area(tuple(Point(x, y) for x, y in shapely.get_coordinates(shape).tolist()))
    builder.report.guess(_("Lines that stand for an area, and become a strip 1″ wide"), count=1)
    return shape.buffer(0.5, cap_style="flat", join_style="bevel")


def _as_lines(shape: BaseGeometry, kind: TerrainKind) -> list[_Line]:
    """A thin box is its middle line. Any other wall goes round."""
    if not shape.area:
        return [_Line(kind, shape)]
    centre, bearing, length, width = long_axis(shape)
    is_a_box = shape.area > 0.99 * length * width
    is_a_strip = is_a_box and length > 2 * width and (width <= _THIN or (kind is TerrainKind.LOW_WALL and width <= 1))
    if is_a_strip or kind is TerrainKind.LADDER or (kind is TerrainKind.ROAD and is_a_box):
        middle = shapely.LineString([centre.ahead(bearing, side * length / 2).xy for side in (-1, 1)])
        return [_Line(kind, middle, is_a_middle=True)]
    return [_Line(kind, shapely.LineString(ring), is_a_face=True) for ring in shapely.get_rings(shape)]


def _joined(builder: MapBuilder, lines: list[_Line]) -> list[BaseGeometry]:
    """Where boxes touched, their middle lines must, or sight would leak between them."""
    tree = shapely.STRtree([each.shape if each.kind is TerrainKind.WALL else shapely.Point() for each in lines])
    walls = []
    for own, (kind, line, is_a_middle, is_a_face) in enumerate(lines):
        if is_a_middle and kind is TerrainKind.WALL:
            one, other = (Point(x, y) for x, y in shapely.get_coordinates(line).tolist())
            before, after = (snapped(end, tree, own, 0.75 * _THIN) for end in (one, other))
            line = shapely.LineString([each.xy for each in dict.fromkeys((before, one, other, after))])
        builder.add_shape(Piece(kind, (), look=CAPPED if is_a_face and kind is TerrainKind.WALL else None), line)
        walls += [line] * (kind in (TerrainKind.WALL, TerrainKind.LOW_WALL))
    return walls
