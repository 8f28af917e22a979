"""The terrain as shapes: what bars, slows and hides."""

from functools import cache, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.crowds import Going
from commandos.geometry.pieces import area
from commandos.geometry.plane import Point
from commandos.tournament.scenario import Feature, Ground

_HALF_WIDTHS = {Ground.LOW_WALL: 1.0, Ground.ROAD: 2.0}
_SOLID = (Ground.BUILDING, Ground.CLIFF)
_COVER = (Ground.WOOD, Ground.LOW_WALL)


def shape_of(feature: Feature) -> BaseGeometry:
    if feature.kind.is_area:
        return area(feature.points)
    return shapely.LineString([each.xy for each in feature.points]).buffer(_HALF_WIDTHS[feature.kind], cap_style="flat")


class Land:
    def __init__(self, size: Point, terrain: tuple[Feature, ...]) -> None:
        self._shapes = [(each.kind, shape_of(each)) for each in terrain]
        self.solid, self.barred = self._all(*_SOLID), self._all(*_SOLID, Ground.WATER)
        self.slow, self.obstacles = self._all(*_COVER, Ground.ROUGH), self._all(*_SOLID, *_COVER, Ground.WATER)
        self.going = cache(lambda radius: Going(size, self.barred, self.slow, radius))

    def _all(self, *kinds: Ground) -> BaseGeometry:
        shapely.prepare(whole := shapely.union_all([shape for kind, shape in self._shapes if kind in kinds]))
        return whole

    def sees(self, one: Point, other: Point) -> bool:
        return not self.solid.intersects(shapely.linestrings([one.xy, other.xy]))

    def cover(self, shooter: Point, radius: float, target: Point) -> list[Ground]:
        """What a shot must pass. One who stands in cover, or against it, is not hindered by it."""
        line, here = shapely.linestrings([shooter.xy, target.xy]), shapely.Point(shooter.xy)
        if not self.obstacles.intersects(line):
            return []
        crossed = ((kind, shape) for kind, shape in self._shapes if kind in _COVER and shape.intersects(line))
        return [kind for kind, shape in crossed if shape.distance(here) > radius]

    def at(self, point: Point) -> list[Ground]:
        return list(dict.fromkeys(kind for kind, shape in self._shapes if shapely.intersects_xy(shape, *point.xy)))


land_of = lru_cache(maxsize=8)(Land)
