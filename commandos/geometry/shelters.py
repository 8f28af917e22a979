"""Walls that one sees over or through, and that hide only whoever is close behind them."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from commandos.geometry.cones import Floats
from commandos.geometry.plane import EPSILON, Point
from commandos.geometry.walls import Walls

Pairs = NDArray[np.intp]  # a row of points, and a row of the walls that are near them

_SHORT_OF = 1e-8  # whoever is on a wall is on neither side of it


class Shelter:
    """Some walls, and how far behind them a target is hidden. In `thickets`, he is hidden from every side."""

    def __init__(self, walls: Walls, depth: float, thickets: BaseGeometry | None = None) -> None:
        self._depth, self._thickets = depth, shapely.Polygon() if thickets is None else thickets
        self._walls = np.asarray(shapely.linestrings(walls.segments.reshape(-1, 2, 2)))
        self._tree = shapely.STRtree(self._walls)
        self.is_empty = not len(self._walls) and self._thickets.is_empty

    def hides(self, eye: Point, target: Point) -> bool:
        if self.is_empty:
            return False
        xy = np.array([target.xy])
        return bool(self.hides_each(eye, xy, self.pairs(xy))[0])

    def pairs(self, targets: Floats) -> Pairs:
        """Which walls could hide which of these points, from any eye."""
        return self._tree.query(shapely.points(targets), "dwithin", self._depth + EPSILON)

    def hides_each(self, eye: Point, targets: Floats, pairs: Pairs) -> NDArray[np.bool_]:
        hidden = np.asarray(shapely.intersects_xy(self._thickets, *targets.T))
        target, wall = pairs
        if len(target):
            away = targets[target] - eye.xy
            ends = np.stack([eye.xy + away * _SHORT_OF, targets[target] - away * _SHORT_OF], axis=1)
            hidden[target[shapely.intersects(self._walls[wall], shapely.linestrings(ends))]] = True
        return hidden

    def less_hidden(self, field: BaseGeometry, eye: Point, reach: float) -> BaseGeometry:
        """An eye's field of view, less the places that are sheltered from it."""
        for wall in self._near(eye, reach):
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
