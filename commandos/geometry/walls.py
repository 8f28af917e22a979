"""Lines that block the way of an eye, a hand or a stone."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from commandos.geometry.cones import Cone, sweep
from commandos.geometry.plane import Point

_WELD = 1e-6  # a wall that ends this near another was meant to meet it


class Walls:
    def __init__(self, lines: Iterable[BaseGeometry]) -> None:
        self._shape = shapely.union_all(_welded([line for line in lines if not line.is_empty]))
        shapely.prepare(self._shape)
        corners, part = shapely.get_coordinates(shapely.get_parts(self._shape), return_index=True)
        joined = (part[:-1] == part[1:]) & (corners[:-1] != corners[1:]).any(axis=1)
        self.segments = np.hstack([corners[:-1], corners[1:]])[joined]

    def clear(self, a: Point, b: Point) -> bool:
        """Whether no wall comes between two points. A point on a wall is seen from both sides."""
        distance = a.distance(b)
        if distance < _WELD:
            return True
        margin = 1e-8 / distance
        line = shapely.linestrings([a.towards(b, margin).xy, b.towards(a, margin).xy])
        # A hair's width, so that rounding cannot slip a line past the end of a wall or through a joint.
        return not shapely.dwithin(self._shape, line, 1e-11)

    def screens(self, eye: Point, a: Point, b: Point) -> bool:
        """Whether one wall, well clear of its ends, hides all of a way. That is far quicker told than what is seen."""
        xs, ys = (eye.x, a.x, b.x), (eye.y, a.y, b.y)
        for x, y, x2, y2 in self.segments[self._tree.query(shapely.box(min(xs), min(ys), max(xs), max(ys)))].tolist():
            side = (x2 - x) * (eye.y - y) - (y2 - y) * (eye.x - x)
            for end_x, end_y, _on in (a, b):
                dx, dy = end_x - eye.x, end_y - eye.y
                parts = side * ((x2 - x) * (end_y - y) - (y2 - y) * (end_x - x))
                if max(parts, (dx * (y - eye.y) - dy * (x - eye.x)) * (dx * (y2 - eye.y) - dy * (x2 - eye.x))) > -_WELD:
                    break
            else:
                return True
        return False

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.linestrings(self.segments.reshape(-1, 2, 2)))

    def clip(self, cones: Sequence[Cone]) -> list[Polygon]:
        """What the walls leave of each cone."""
        return sweep(cones, self.segments)

    def first_hit(self, a: Point, b: Point) -> float | None:
        """The first fraction of the way from a to b that meets a wall."""
        line = LineString([a.xy, b.xy])
        met = [near for near, _far in stretches(line, self._shape) if near > _WELD]
        return met[0] / line.length if met else None


def _welded(lines: list[BaseGeometry]) -> Sequence[BaseGeometry]:
    """Each is snapped to the corners near it alone, or the work would grow as the square of the walls."""
    if not lines:
        return lines
    corners = np.asarray(shapely.points(shapely.get_coordinates(lines)))
    line, corner = shapely.STRtree(corners).query(lines, "dwithin", 2 * _WELD)
    order = np.lexsort((corner, line))
    return list(shapely.snap(lines, shapely.multipoints(corners[corner[order]], indices=line[order]), _WELD))


def stretches(line: LineString, shape: BaseGeometry) -> list[tuple[float, float]]:
    """The distances along a straight line between which it is in a shape, nearest first."""
    origin = np.array(line.coords[0])
    pieces = shapely.get_parts(line.intersection(shape if shape.is_valid else shapely.make_valid(shape)))
    distances = [np.hypot(*(shapely.get_coordinates(piece) - origin).T) for piece in pieces if not piece.is_empty]
    return sorted((float(each.min()), float(each.max())) for each in distances)
