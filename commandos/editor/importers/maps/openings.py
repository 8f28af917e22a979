"""Doors and windows, as other tools draw them: twice over, and fitting their gaps only roughly."""

from collections.abc import Sequence

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.builder import MANS_WIDTH, MapBuilder
from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Piece, TerrainKind, nearest_point

LOOSE_FIT = 0.35  # squares
_MOST_NEIGHBOURS = 50
_NARROWEST_DOOR, _ELBOW_ROOM = 0.5, 0.06  # inches. A narrower one is a hatch, or the scale is wrong


def add_openings(builder: MapBuilder, openings: Sequence[Piece], walls: Sequence[BaseGeometry]) -> list[Piece]:
    """Each has two points. One that fits only roughly is stretched to the walls, or sight would leak round it."""
    reach, fitted = LOOSE_FIT * builder.scale, _unframed(builder, openings)
    jambs = shapely.STRtree([*(each.shape for each in fitted), *walls])
    for own, opening in enumerate(fitted):
        ends = opening.points
        if not ends[0].within(2 * reach, ends[1]):
            ends = tuple(snapped(end, jambs, own, reach) for end in ends)
        if stretched := sum(not end.within(0.02, was) for end, was in zip(ends, opening.points, strict=True)):
            builder.report.guess(_("Ends of doors, stretched to meet a wall"), count=stretched)
        if (
            opening.kind is TerrainKind.DOOR
            and _NARROWEST_DOOR <= ends[0].distance(ends[1]) < MANS_WIDTH + _ELBOW_ROOM - 0.01
        ):
            beside = jambs.query(jambs.geometries[own], "dwithin", 0.02)
            if not any(
                n != own and n < len(fitted) and fitted[n].kind is TerrainKind.DOOR for n in beside
            ):  # one leaf of two
                middle, bearing = ends[0].towards(ends[1], 0.5), ends[0].bearing(ends[1])
                ends = tuple(middle.ahead(bearing, side * (MANS_WIDTH + _ELBOW_ROOM) / 2) for side in (-1, 1))
                builder.report.guess(_("Doors that are widened a little, to let a man through"), count=1)
        builder.add(evolve(opening, points=ends))
    return fitted


def snapped(end: Point, lines: shapely.STRtree, own: int, reach: float) -> Point:
    """Where the end of one of these lines would meet another, if one is within reach."""
    near = lines.query(shapely.Point(end.xy), "dwithin", reach)[:_MOST_NEIGHBOURS]
    return min((nearest_point(lines.geometries[n], end) for n in near if n != own), key=end.distance, default=end)


def _unframed(builder: MapBuilder, openings: Sequence[Piece]) -> list[Piece]:
    """Those that lie along one another are one, as wide as all. A shut door prevails, and a window yields."""
    reach = LOOSE_FIT * builder.scale
    tree, kept, taken = shapely.STRtree([each.shape for each in openings]), {}, set()
    for n in sorted(range(len(openings)), key=lambda n: (openings[n].kind is not TerrainKind.DOOR, openings[n].open)):
        if n in taken:
            continue
        taken.add(n)
        opening = openings[n]
        for near in sorted(tree.query(tree.geometries[n], "dwithin", reach)[:_MOST_NEIGHBOURS].tolist()):
            if near not in taken and (ends := _spanning(opening, openings[near], reach)):
                taken.add(near)
                opening = evolve(opening, points=ends, locked=opening.locked or openings[near].locked)
                builder.report.guess(_("Frames, read as part of their doors"), count=1)
        kept[n] = opening
    return [kept[n] for n in sorted(kept)]


def _spanning(opening: Piece, frame: Piece, reach: float) -> tuple[Point, Point] | None:
    """The line of the first, drawn out over both, if they are parallel and share most of their length."""
    a, b = opening.points
    if not (length := a.distance(b)):
        return None
    east, south = (b.x - a.x) / length, (b.y - a.y) / length
    first, last = sorted((end.x - a.x) * east + (end.y - a.y) * south for end in frame.points)
    aside = max(abs((end.y - a.y) * east - (end.x - a.x) * south) for end in frame.points)
    if aside > reach or min(last, length) - max(first, 0) <= 0.5 * max(length, frame.shape.length):
        return None
    start, end = (Point(a.x + east * far, a.y + south * far) for far in (min(first, 0), max(last, length)))
    return start, end
