"""Walls that one sees over or through, and that hide only whoever is close behind them."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from commandos.geometry.cones import Floats
from commandos.geometry.plane import EPSILON, Point
from commandos.geometry.walls import Walls

_SHORT_OF = 1e-8  # whoever is on a wall is on neither side of it


class Shelter:
    """Some walls, and how far behind them a target is hidden. In `thickets`, he is hidden from every side."""

    def __init__(self, walls: Walls, depth: float, thickets: BaseGeometry | None = None) -> None:
        self._depth, self._thickets = depth, shapely.Polygon() if thickets is None else thickets
        self._segments = walls.segments
        self._walls = np.asarray(shapely.linestrings(walls.segments.reshape(-1, 2, 2)))
        self._tree = shapely.STRtree(self._walls)
        self.is_empty = not len(self._walls) and self._thickets.is_empty

    def hides(self, eye: Point, target: Point) -> bool:
        if self.is_empty:
            return False
        line = shapely.linestrings([eye.towards(target, _SHORT_OF).xy, target.towards(eye, _SHORT_OF).xy])
        near = self._walls[self._tree.query(shapely.Point(target.xy), "dwithin", self._depth + EPSILON)]
        return bool(shapely.intersects_xy(self._thickets, *target.xy) or shapely.intersects(near, line).any())

    def over(self, targets: Floats) -> Callable[[Point], NDArray[np.bool_]]:
        """As `hides`, for many targets and any eye. One whom a line only grazes may be told either way."""
        in_thickets = np.asarray(shapely.intersects_xy(self._thickets, *targets.T))
        target, wall = self._tree.query(shapely.points(targets), "dwithin", self._depth + EPSILON)
        (x, y), (ax, ay, bx, by) = targets[target].T, (self._segments[wall] - np.tile(targets[target], 2)).T
        side = ax * by - ay * bx

        def hidden_from(eye: Point) -> NDArray[np.bool_]:
            ex, ey = eye.x - x, eye.y - y
            past_a, past_b = ax * ey - ay * ex, ex * by - ey * bx
            crosses = (past_a * side >= 0) & (past_b * side >= 0) & ((past_a + past_b - side) * side > 0)
            hidden = in_thickets.copy()
            hidden[target[crosses]] = True
            return hidden

        return hidden_from

    def less_hidden(self, field: BaseGeometry, eye: Point, reach: float) -> BaseGeometry:
        """An eye's field of view, less the places that are sheltered from it."""
        near = np.array(self._near(eye, reach), object)
        for wall in near[shapely.dwithin(near, field, self._depth + EPSILON)]:
            field = shapely.make_valid(field).difference(
                _shadow(eye, wall, reach).intersection(wall.buffer(self._depth))
            )
        return field if self._thickets.is_empty else shapely.make_valid(field).difference(self._thickets)

    def less_blind(self, field: BaseGeometry, target: Point, reach: float) -> BaseGeometry:
        """The places from which a target is seen, less those from which he is sheltered."""
        if shapely.intersects_xy(self._thickets, *target.xy):
            return shapely.Polygon()
        for wall in self._near(target):
            field = shapely.make_valid(field).difference(_shadow(target, wall, reach))
        return field

    def _near(self, at: Point, reach: float = 0.0) -> list[LineString]:
        """But for those on which the point lies."""
        spot = shapely.Point(at.xy)
        near = self._walls[self._tree.query(spot, "dwithin", reach + self._depth + EPSILON)]
        return list(near[~shapely.dwithin(near, spot, EPSILON)])


def _shadow(eye: Point, wall: LineString, reach: float) -> BaseGeometry:
    a, b = (Point(x, y) for x, y in wall.coords)
    far = 3 * (reach + eye.distance(a) + eye.distance(b))
    left, right = eye.bearing(a), eye.bearing(b)
    middle = left + ((right - left + 180) % 360 - 180) / 2
    rim = [eye.ahead(bearing, far).xy for bearing in (right, middle, left)]
    return shapely.make_valid(shapely.Polygon([a.xy, b.xy, *rim]), method="structure", keep_collapsed=False)
