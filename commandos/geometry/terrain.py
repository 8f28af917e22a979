"""The table as it stands now, and what it does to sight and to bases. It is derived from plain data, and cached."""

from functools import cached_property, lru_cache

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.geometry.paths import Floor
from commandos.geometry.pieces import Kind, Piece, nearest_point
from commandos.geometry.plane import Point
from commandos.geometry.walls import Walls


@frozen
class Breach:
    piece: int
    at: Point
    width: float


class Terrain:
    def __init__(self, size: Point, pieces: tuple[Piece, ...], breaches: tuple[Breach, ...]) -> None:
        self.size, self.pieces = size, pieces
        self.shapes = [piece.shape for piece in pieces]
        for breach in breaches:
            hole = shapely.Point(breach.at.xy).buffer(breach.width / 2, quad_segs=8)
            self.shapes[breach.piece] = self.shapes[breach.piece].difference(hole)
        self._floors: dict[float, Floor] = {}

    def holds(self, point: Point) -> bool:
        return 0 <= point.x <= self.size.x and 0 <= point.y <= self.size.y

    @cached_property
    def _solids(self) -> dict[int, BaseGeometry]:
        return {
            n: shape
            for n, shape in enumerate(self.shapes)
            if self.pieces[n].kind is not Kind.ROAD and not shape.is_empty
        }

    @cached_property
    def walls(self) -> Walls:
        return Walls(shape.boundary if self.pieces[n].kind.is_area else shape for n, shape in self._solids.items())

    def floor(self, radius: float) -> Floor:
        if radius not in self._floors:
            obstacles = shapely.union_all(list(self._solids.values()))
            self._floors[radius] = Floor(shapely.box(0, 0, *self.size.xy), obstacles, radius)
        return self._floors[radius]

    def first_stop(self, a: Point, b: Point) -> Point:
        """Where something that flies from a towards b comes down: short of a wall, and on the table."""
        if (hit := self.walls.first_hit(a, b)) is not None:
            b = a.towards(b, max(0.0, hit - 0.01))
        return Point(min(max(b.x, 0.0), self.size.x), min(max(b.y, 0.0), self.size.y), b.on)

    def touched(self, at: Point, radius: float) -> list[tuple[int, Point]]:
        """The solid pieces within a radius of a point, each with its nearest point, the nearest piece first."""
        centre = shapely.Point(at.xy)
        near = sorted(
            (distance, n) for n, shape in self._solids.items() if (distance := shape.distance(centre)) <= radius
        )
        return [(n, nearest_point(self.shapes[n], at)) for _distance, n in near]


@lru_cache(maxsize=16)
def lay_out(size: Point, pieces: tuple[Piece, ...], breaches: tuple[Breach, ...] = ()) -> Terrain:
    return Terrain(size, pieces, breaches)
