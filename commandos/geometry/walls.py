"""Lines that block the way of an eye, a hand or a stone."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from commandos.geometry.buffers import near_pairs
from commandos.geometry.cones import Cone, sweep
from commandos.geometry.plane import Point

_WELD = 1e-6  # a wall that ends this near another was meant to meet it
_RINGS = 8.0  # walls are kept round an eye up to a multiple of this


class Walls:
    def __init__(self, lines: Iterable[BaseGeometry]) -> None:
        given = np.fromiter(lines, object)
        self._shape = shapely.union_all(_welded(list(given[~shapely.is_empty(given)])))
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

    def screened_until(self, eye: Point, a: Point, b: Point) -> float:
        """The fraction of a way up to which walls hide all of it. That is far quicker told than what is seen."""
        ax, ay, bx, by, shadows = a.x - eye.x, a.y - eye.y, b.x - eye.x, b.y - eye.y, []
        reach = _RINGS * math.ceil(max(math.hypot(ax, ay), math.hypot(bx, by)) / _RINGS)
        for x, y, x2, y2, side in _round(self, eye.xy, reach):
            if x * ay < y * ax and x * by < y * bx:
                continue
            first, last = 0.0, 1.0
            # Past the wall's one end, short of its other, and behind it: each is so from some point on, or up to it.
            for at_a, at_b in (
                (x * ay - y * ax, x * by - y * bx),
                (y2 * ax - x2 * ay, y2 * bx - x2 * by),
                ((y2 - y) * ax - (x2 - x) * ay - side - _WELD, (y2 - y) * bx - (x2 - x) * by - side - _WELD),
            ):
                if at_a < 0 and at_b < 0:
                    break
                if at_a < 0:
                    first = max(first, at_a / (at_a - at_b))
                elif at_b < 0:
                    last = min(last, at_a / (at_a - at_b))
            else:
                if (first, last) == (0, 1):
                    return 1.0
                shadows.append((first, last))
        reached = 0.0
        for first, last in sorted(shadows):
            if first <= reached:
                reached = max(reached, last)
        return reached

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


@lru_cache(maxsize=512)
def _round(walls: Walls, eye: tuple[float, float], reach: float) -> list[list[float]]:
    """The walls near an eye, measured from it: each one's ends, clockwise, and their cross product. The nearest first."""
    near = walls.segments[walls._tree.query(shapely.Point(eye), "dwithin", reach)] - (*eye, *eye)
    side = near[:, 0] * near[:, 3] - near[:, 1] * near[:, 2]
    rows = np.column_stack([np.where(side[:, None] < 0, np.roll(near, 2, axis=1), near), np.abs(side)])
    rows = rows[rows[:, 4] >= _WELD]
    return list(rows[np.argsort(np.abs(rows[:, :4]).sum(axis=1))].tolist())


def _welded(lines: list[BaseGeometry]) -> Sequence[BaseGeometry]:
    """Each is snapped to the corners near it alone, or the work would grow as the square of the walls."""
    if not lines:
        return lines
    corners = np.asarray(shapely.points(shapely.get_coordinates(lines)))
    line, corner = near_pairs(np.array(lines), corners, 2 * _WELD)
    order = np.lexsort((corner, line))
    return list(shapely.snap(lines, shapely.multipoints(corners[corner[order]], indices=line[order]), _WELD))


def stretches(line: LineString, shape: BaseGeometry) -> list[tuple[float, float]]:
    """The distances along a straight line between which it is in a shape, nearest first."""
    origin = np.array(line.coords[0])
    pieces = shapely.get_parts(line.intersection(shape if shape.is_valid else shapely.make_valid(shape)))
    distances = [np.hypot(*(shapely.get_coordinates(piece) - origin).T) for piece in pieces if not piece.is_empty]
    return sorted((float(each.min()), float(each.max())) for each in distances)
