"""The terrain as shapes: who may enter it, and what it hides."""

from functools import lru_cache
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.games.battle import wall
from commandos.games.battle.profiles import Arm
from commandos.games.battle.scenario import Feature, Scenario, TerrainKind
from commandos.geometry.map_shapes import prepared
from commandos.geometry.plane import Point
from commandos.geometry.stands import Block, Stand
from commandos.geometry.terrain_pieces import area

AT_THE_WALL = 3.0  # from a stand's centre
_WALL = 0.1  # half its thickness

_MOUNTED = (Arm.INFANTRY, Arm.CAVALRY, Arm.MONSTER)
_WHO_ENTERS: dict[TerrainKind, tuple[Arm, ...]] = {
    TerrainKind.WOOD: (Arm.INFANTRY,),
    TerrainKind.VILLAGE: (Arm.INFANTRY,),
    TerrainKind.HIGH_WALL: (Arm.INFANTRY,),
    TerrainKind.LOW_WALL: _MOUNTED,
    TerrainKind.FORD: _MOUNTED,
    TerrainKind.WATER: (),
    TerrainKind.CLIFF: (),
}


def shape_of(feature: Feature) -> BaseGeometry:
    if feature.kind.is_area:
        return area(feature.points)
    return shapely.LineString([each.xy for each in feature.points]).buffer(_WALL, cap_style="flat")


class Land:
    def __init__(self, terrain: tuple[Feature, ...]) -> None:
        self.terrain = terrain
        self.of = {kind: shapely.union_all([shape_of(f) for f in terrain if f.kind is kind]) for kind in TerrainKind}
        if not self.of[TerrainKind.WATER].is_empty:
            self.of[TerrainKind.WATER] = self.of[TerrainKind.WATER].difference(self.of[TerrainKind.FORD])
        self.barred = {arm: prepared(shapely.union_all([self.of[kind] for kind in self._bars(arm)])) for arm in Arm}
        self.dense = prepared(self.of[TerrainKind.WOOD].union(self.of[TerrainKind.VILLAGE]))
        self.hills = [prepared(each) for each in shapely.get_parts(self.of[TerrainKind.HILL])]
        self.screens = prepared(
            shapely.union_all([self.dense, *self.hills, self.of[TerrainKind.HIGH_WALL], self.of[TerrainKind.CLIFF]])
        )
        for shape in self.of.values():
            shapely.prepare(shape)
        self.hill_at, self.is_dense = lru_cache(4096)(self._hill_at), lru_cache(4096)(self._is_dense)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process lays it out once for itself."""
        return _land, (self.terrain,)

    @staticmethod
    def _bars(arm: Arm) -> list[TerrainKind]:
        return [kind for kind, arms in _WHO_ENTERS.items() if arm not in arms]

    def bar(self, arm: Arm, shape: BaseGeometry, margin: float = 0.0) -> TerrainKind | None:
        """What keeps this type of troops from that ground."""
        if not shapely.dwithin(self.barred[arm], shape, margin):
            return None
        return next((kind for kind in self._bars(arm) if shapely.dwithin(self.of[kind], shape, margin)), None)

    def _is_dense(self, block: Block) -> bool:
        return bool(shapely.intersects(self.dense, block.shape))

    def is_at_the_wall(self, stand: Stand, wall: TerrainKind) -> bool:
        shape = self.of[wall]
        return not shape.is_empty and bool(shapely.dwithin(shape, shapely.Point(stand.x, stand.y), AT_THE_WALL))

    def _hill_at(self, x: float, y: float) -> BaseGeometry | None:
        return next((hill for hill in self.hills if shapely.intersects_xy(hill, x, y)), None)

    def at(self, point: Point) -> list[TerrainKind]:
        return [kind for kind, shape in self.of.items() if shapely.dwithin(shape, shapely.Point(point.xy), 0.5)]


@lru_cache(maxsize=8)
def _land(terrain: tuple[Feature, ...]) -> Land:
    return Land(terrain)


def land_of(scenario: Scenario, damage: tuple[int, ...]) -> Land:
    """A siege has its wall, whatever else its file lays out."""
    return _land((*scenario.terrain, *wall.features(scenario, damage)) if scenario.is_a_siege else scenario.terrain)
