"""The terrain as shapes: what bars, slows and hides."""

from functools import cache, lru_cache
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.games.match.scenario import Feature, TerrainKind
from commandos.geometry.crowd_paths import Going
from commandos.geometry.map_shapes import prepared
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import area

_HALF_WIDTHS = {TerrainKind.LOW_WALL: 1.0, TerrainKind.ROAD: 2.0}
_SOLID = (TerrainKind.BUILDING, TerrainKind.CLIFF)
_COVER = (TerrainKind.WOOD, TerrainKind.LOW_WALL)


def shape_of(feature: Feature) -> BaseGeometry:
    if feature.kind.is_area:
        return area(feature.points)
    return shapely.LineString([each.xy for each in feature.points]).buffer(_HALF_WIDTHS[feature.kind], cap_style="flat")


class Land:
    def __init__(self, size: Point, terrain: tuple[Feature, ...]) -> None:
        self._plan = size, terrain
        self._shapes = [(each.kind, shape_of(each)) for each in terrain]
        self.solid, self.barred = self._all(*_SOLID), self._all(*_SOLID, TerrainKind.WATER)
        self.slow = self._all(*_COVER, TerrainKind.ROUGH)
        self.obstacles = self._all(*_SOLID, *_COVER, TerrainKind.WATER)
        self.going = cache(lambda radius: Going(size, self.barred, self.slow, radius))

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process lays it out once for itself."""
        return land_of, self._plan

    def _all(self, *kinds: TerrainKind) -> BaseGeometry:
        return prepared(shapely.union_all([shape for kind, shape in self._shapes if kind in kinds]))

    def sees(self, one: Point, other: Point) -> bool:
        return not self.solid.intersects(shapely.linestrings([one.xy, other.xy]))

    def cover(self, shooter: Point, radius: float, target: Point) -> list[TerrainKind]:
        """What a shot must pass. One who stands in cover, or against it, is not hindered by it."""
        line, here = shapely.linestrings([shooter.xy, target.xy]), shapely.Point(shooter.xy)
        if not self.obstacles.intersects(line):
            return []
        crossed = ((kind, shape) for kind, shape in self._shapes if kind in _COVER and shape.intersects(line))
        return [kind for kind, shape in crossed if shape.distance(here) > radius]

    def at(self, point: Point) -> list[TerrainKind]:
        return list(dict.fromkeys(kind for kind, shape in self._shapes if shapely.intersects_xy(shape, *point.xy)))


@lru_cache(maxsize=8)
def land_of(size: Point, terrain: tuple[Feature, ...]) -> Land:
    return Land(size, terrain)
