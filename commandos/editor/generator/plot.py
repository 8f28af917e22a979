"""A table that is being filled at random, with room kept to walk between its pieces."""

import random
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind

SIZE = Point(44.0, 28.0)
ENTRY, EXIT = (Point(0.5, 10.5), Point(4.5, 17.5)), (Point(39.5, 0.5), Point(43.5, 6.0))
_ALLEY = 1.7
_TRIES = 80


def tidy(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1))


def box(centre: Point, length: float, width: float, bearing: float = 90) -> tuple[Point, ...]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple(centre.ahead(bearing, x * length / 2).ahead(bearing + 90, y * width / 2) for x, y in corners)


class Plot:
    def __init__(self, chance: random.Random) -> None:
        self.chance, self.pieces = chance, list[Piece]()
        self.lights: list[Point] = []
        self.table = shapely.box(0, 0, *SIZE.xy)
        self._taken: list[BaseGeometry] = [shapely.box(*zone[0].xy, *zone[1].xy) for zone in (ENTRY, EXIT)]

    def near(self, x: float, y: float, leeway: float) -> Point:
        return Point(x + self.chance.uniform(-leeway, leeway), y + self.chance.uniform(-leeway, leeway))

    def lay(
        self, kind: TerrainKind, points: tuple[Point, ...] | list[Point], look: Look | None = None, **more: Any
    ) -> Piece:
        self.pieces.append(piece := Piece(kind, tuple(map(tidy, points)), look=look, **more))
        self._taken += [piece.shape] * (kind is not TerrainKind.FLOOR)
        return piece

    def keep_clear(self, point: Point) -> Point:
        self._taken.append(shapely.Point(point.xy))
        return tidy(point)

    def is_free(self, shape: BaseGeometry, clearance: float = _ALLEY) -> bool:
        return not shapely.dwithin(self._taken, shape, clearance).any()

    def spot(self, within: BaseGeometry) -> Point:
        left, top, right, bottom = within.bounds
        while not within.covers(
            shapely.Point((at := Point(self.chance.uniform(left, right), self.chance.uniform(top, bottom))).xy)
        ):
            pass
        return at

    def free_spot(self, within: BaseGeometry, clearance: float = 1.2) -> Point | None:
        spots = (self.spot(within) for _try in range(4 * _TRIES))
        return next((self.keep_clear(at) for at in spots if self.is_free(shapely.Point(at.xy), clearance)), None)

    def scatter(
        self, count: int, kind: TerrainKind, size: tuple[float, float], within: BaseGeometry, *looks: Look, **more: Any
    ) -> None:
        """As many as there is room for. A line is as long as the size's first figure."""
        for _try in range(_TRIES * count):
            at, (length, width) = self.spot(within), (side * self.chance.uniform(0.8, 1.25) for side in size)
            bearing = self.chance.choice((0, 90)) + self.chance.choice((0, 0, self.chance.uniform(-20, 20)))
            if kind in (TerrainKind.WOOD, TerrainKind.ROUGH, TerrainKind.MARSH):
                points = tuple(
                    at.ahead(turn, length / 2 * self.chance.uniform(0.75, 1.15)) for turn in range(0, 360, 40)
                )
            else:
                points = box(at, length, width, bearing)[: 4 if kind.is_area else 2]
            shape = Piece(kind, points).shape
            if count and self.table.covers(shape) and self.is_free(shape, 0.8 if kind is TerrainKind.WOOD else _ALLEY):
                self.lay(kind, points, self.chance.choice(looks) if looks else None, **more)
                if not (count := count - 1):
                    return
