"""The table as a few thousand spots where a base can stand, so that a question can be put to all of them at once."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from commandos.bots.mission.planning.caches import notebook
from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import GROUND, Point, tidy
from commandos.geometry.terrain import Terrain, Walker, lay_out
from commandos.geometry.terrain_pieces import OPENINGS, SLOW, SOLID, TerrainKind

Field = NDArray[np.float32]  # a value for each spot
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

NEVER = np.float32(np.inf)
# Spots lie as in a honeycomb. At the usual spacing, those of the second ring are just within a crawl of 2.
_USUAL, _IN_SLOW_GROUND, _ON_A_VAST_TABLE = 1.13, 0.98, 1.98
_VAST = 5000  # square inches
_APART = 0.5
_ALONG_A_WALL = 0.66  # where the way is tight they lie closer: three of them make a crawl


class Grid:
    def __init__(self, ground: MapShapes, radius: float) -> None:
        self.ground, self.radius = ground, radius
        self._closed = Terrain(ground, locked=frozenset(ground.of(*OPENINGS)))
        self._walker = Walker(radius, swims=True)
        self.spots: list[Point] = []
        self.surfaces: dict[str, slice] = {}
        for on in (GROUND, *ground.surfaces):
            first = len(self.spots)
            room = self._closed.floor(on, self._walker).outlined()
            self.spots += _thinned([*self._landmarks(on, room), *self._lattice(on, room)])
            self.surfaces[on] = slice(first, len(self.spots))
        self.xy = np.array([spot.xy for spot in self.spots]).reshape(-1, 2)
        self.levels = np.array([ground.level(spot) for spot in self.spots])
        self.points = np.asarray(shapely.points(self.xy))
        self.tree = KDTree(self.xy)
        self._x, self._y = np.ascontiguousarray(self.xy.T, np.float32)

    def __len__(self) -> int:
        return len(self.spots)

    def sides_of(self, opening: int) -> tuple[Point, Point]:
        """Against a door or a window, on either side."""
        a, b = self.ground.pieces[opening].points[0], self.ground.pieces[opening].points[-1]
        one, other = (a.towards(b, 0.5).ahead(a.bearing(b) + turn, self.radius + 0.03) for turn in (90, -90))
        return one, other

    def _landmarks(self, on: str, room: BaseGeometry) -> Iterator[Point]:
        """Doorways, the ends of ladders, then corners and places against walls, hedges and edges."""
        floor = self._closed.floor(on, self._walker)
        doorways = (side for opening in self.ground.of(*OPENINGS) for side in self.sides_of(opening))
        yield from (side for side in doorways if on == GROUND and floor.has_room(tidy(side)))
        for ladder in self._closed.ladders:
            yield from (floor.nearest_room(end) for end in (ladder.foot, ladder.top) if end.on == on)
        inner = room.buffer(-0.02, join_style="mitre")
        if on != GROUND:
            yield from (Point(x, y, on) for x, y in _along(inner).tolist())
            return
        low_walls = self.ground.region(TerrainKind.LOW_WALL).buffer(self.radius + 0.02, cap_style="flat")
        edges, bars = _along(inner), self.ground.region(*SOLID, *OPENINGS, TerrainKind.CHASM)
        edges = edges[shapely.dwithin(bars, shapely.points(edges), self.radius + 0.1)]  # but not the table's own
        yield from (Point(x, y) for x, y in edges.tolist())
        yield from (Point(x, y) for x, y in _along(low_walls).tolist() if shapely.intersects_xy(room, x, y))

    def _lattice(self, on: str, room: BaseGeometry) -> Iterator[Point]:
        size = self.ground.size
        slow = self.ground.region(*SLOW).buffer(1) if on == GROUND else shapely.Polygon()
        parts = (_IN_SLOW_GROUND, room & slow), (_USUAL, room - slow)
        for spacing, part in [(_ON_A_VAST_TABLE, room)] if size.x * size.y > _VAST else parts:
            x, y = np.meshgrid(np.arange(0.5, size.x, spacing), np.arange(0.5, size.y, spacing * math.sqrt(3) / 2))
            x[1::2] += spacing / 2
            free = shapely.intersects_xy(part, x, y)
            yield from (Point(x, y, on) for x, y in zip(x[free].tolist(), y[free].tolist(), strict=True))

    def nearest(self, point: Point) -> int:
        return _nearest(self, point)

    def on(self, surface: str) -> Mask:
        mask = np.zeros(len(self), bool)
        mask[self.surfaces.get(surface, slice(0))] = True
        return mask

    def within(self, shape: BaseGeometry, distance: float = 0.0) -> Mask:
        return np.asarray(shapely.dwithin(shape, self.points, distance))

    def distances(self, point: Point) -> Field:
        dx, dy = self._x - np.float32(point.x), self._y - np.float32(point.y)
        far: Field = np.sqrt(dx * dx + dy * dy)  # several times as fast as `hypot`
        return far

    def filled(self, value: float) -> Field:
        return np.full(len(self), value, np.float32)


def _along(shape: BaseGeometry) -> NDArray[np.float64]:
    """Its corners, and then places all round its edge."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    along = [shapely.line_interpolate_point(ring, np.arange(0, ring.length, _ALONG_A_WALL)) for ring in rings]
    return np.vstack([shapely.get_coordinates(each) for each in (shapely.simplify(rings, 0.2), *along)])


def _thinned(wanted: list[Point]) -> list[Point]:
    """Of spots that crowd each other, the first listed is kept."""
    spots = [tidy(spot) for spot in wanted]
    dropped: set[int] = set()
    for first, second in sorted(KDTree([spot.xy for spot in spots]).query_pairs(_APART)) if spots else ():
        if first not in dropped:
            dropped.add(second)
    return [spot for n, spot in enumerate(spots) if n not in dropped]


@notebook.keeps(4096)
def _nearest(chart: Grid, point: Point) -> int:
    """On the same surface and on the same side of any wall, if there is such a spot close by."""
    near: list[int] = chart.tree.query(point.xy, k=range(1, min(12, len(chart)) + 1))[1].tolist()
    terrain = lay_out(chart.ground)
    return next((n for n in near if terrain.within_reach(point, chart.spots[n])), near[0])


_chart = lru_cache(maxsize=6)(Grid)  # charts and their hops are small, and slow to make again


def chart_of(ground: MapShapes, radius: float) -> Grid:
    notebook.turn_to(ground)
    return _chart(ground, radius)
