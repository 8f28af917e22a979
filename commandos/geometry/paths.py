"""Room and shortest ways for a round base, among obstacles grown by its radius."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.astar import SLACK, Corners, Crowded, Disc, jutting, meets
from commandos.geometry.buffers import QUARTER, grown
from commandos.geometry.map_shapes import prepared
from commandos.geometry.plane import Path, Point

_GIVE = 0.008  # a base may touch a wall, and rounding may press it a hair farther
_DETOUR = 8.0  # how far from the plain way a way round figures is sought
_CROWD = 6.0


class Floor:
    """Where the centre of a base of one radius can go on one surface."""

    def __init__(self, area: BaseGeometry, obstacles: Sequence[BaseGeometry], radius: float) -> None:
        self._area, self._obstacles, self._radius = area, obstacles, radius
        self._places: dict[int, BaseGeometry] = {}

    def _within(self, margin: float, clearance: float) -> BaseGeometry:
        area = self._area.buffer(-margin, join_style="mitre") if margin else self._area
        return area.difference(grown(self._obstacles, clearance))

    @cached_property
    def _free(self) -> BaseGeometry:
        return prepared(self._within(0, self._radius - _GIVE - SLACK))

    @cached_property
    def _corners(self) -> Corners:
        return Corners(*jutting(self._within(SLACK, self._radius - _GIVE)), self._free)

    @cached_property
    def roomy(self) -> BaseGeometry:
        """Where he can be put down, with enough to spare for the point to be rounded."""
        return self._within(_GIVE, self._radius)

    def outlined(self) -> BaseGeometry:
        """`roomy`, with the obstacles grown as one. That is slower, and its corners do not depend on their clusters."""
        walls = shapely.union_all(self._obstacles).buffer(self._radius, quad_segs=QUARTER)
        return self._area.buffer(-_GIVE, join_style="mitre").difference(walls)

    @cached_property
    def _rooms(self) -> shapely.STRtree:
        """The parts of the floor, between which there is no way."""
        shapely.prepare(rooms := shapely.get_parts(self._free))
        return shapely.STRtree(rooms)

    def _room_of(self, point: Point) -> BaseGeometry:
        rooms, at = self._rooms, shapely.Point(point.xy)
        around = rooms.geometries[rooms.query(at)]
        holding = around[shapely.intersects_xy(around, *point.xy)]
        return cast(BaseGeometry, holding[0] if len(holding) else rooms.geometries[rooms.nearest(at)])

    def has_room(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self._free, point.x, point.y))

    def is_open(self, a: Point, b: Point) -> bool:
        """Whether the base can go straight from a to b."""
        return self.has_room(a) if a.xy == b.xy else bool(shapely.covers(self._free, shapely.linestrings([a.xy, b.xy])))

    def are_open(self, lines: NDArray[np.float64]) -> NDArray[np.bool_]:
        """`is_open`, for many pairs of ends at once."""
        return np.asarray(shapely.covers(self._free, shapely.linestrings(lines)))

    def nearest_room(self, point: Point, reached_from: Point | None = None) -> Point:
        """The nearest place that has room for the base, and can be reached from another if one is given."""
        free = self._free
        room = free if reached_from is None or free.is_empty else self._room_of(self.nearest_room(reached_from))
        if shapely.intersects_xy(room, *point.xy):
            return point
        if (places := self._places_in(room)).is_empty:
            return reached_from or point
        x, y = shapely.shortest_line(places, shapely.Point(point.xy)).coords[0]
        return Point(x, y, point.on)

    def _places_in(self, room: BaseGeometry) -> BaseGeometry:
        if id(room) not in self._places:
            parts = shapely.get_parts(self.roomy)
            self._places[id(room)] = shapely.MultiPolygon(list(parts[shapely.intersects(room, parts)]))
        return self._places[id(room)]

    def way(self, start: Point, goal: Point, around: Sequence[Disc] = ()) -> Path | None:
        """The shortest way, keeping the base off the given discs too."""
        met: tuple[Disc, ...] = ()
        while (bends := _bends(self, start, goal, met)) is not None:
            way = (start, *bends, goal)
            # Only those in the way are gone round. But one who bars the detour too is likely part of a crowd.
            others = [disc for disc in self._near(way, around, _CROWD if met else 0) if disc not in met]
            if not (barring := [disc for disc in others if meets(way, disc)]):
                return way
            met += tuple(others if met else barring)
        return None

    def surroundings(self, start: Point, reach: float, around: Sequence[Disc] = ()) -> BaseGeometry:
        """The part of the floor that holds every way of this length from a point, less the given discs."""
        box = shapely.box(start.x - reach, start.y - reach, start.x + reach, start.y + reach)
        part = self._room_of(start).intersection(box)
        for at, radius in self._near((start,), around, reach):
            part = part.difference(shapely.Point(at.xy).buffer(radius, quad_segs=QUARTER))
        return part

    def _near(self, way: Path, around: Sequence[Disc], margin: float) -> Iterator[Disc]:
        """Each grown by the base's radius; less, if it touches an end of the way, so that it can be left."""
        xs, ys, _on = zip(*way, strict=True)
        west, east, north, south = min(xs) - margin, max(xs) + margin, min(ys) - margin, max(ys) + margin
        for at, radius in around:
            reach = radius + self._radius
            if west - reach < at[0] < east + reach and north - reach < at[1] < south + reach:
                yield at, min(reach, at.distance(way[0]), at.distance(way[-1])) - 2 * _GIVE

    def _find_way(self, start: Point, goal: Point, around: Sequence[Disc] = ()) -> Path | None:
        if not self.has_room(goal):
            return None
        if not self.has_room(start):  # placed overlapping a wall: he steps clear of it first
            clear = self.nearest_room(start)
            crosses = shapely.intersects(self._obstacles, shapely.linestrings([start.xy, clear.xy])).any()
            rest = (
                self._find_way(clear, goal, around)
                if self.has_room(clear) and start.within(1.0, clear) and not crosses
                else None
            )
            return rest and (start, *rest)
        if around and (plain := self.way(start, goal)):
            xs, ys, _on = zip(*plain, strict=True)
            part = (min(xs) - _DETOUR, min(ys) - _DETOUR, max(xs) + _DETOUR, max(ys) + _DETOUR)
            discs = [(at, min(radius, at.distance(start) - 2 * _GIVE)) for at, radius in around]  # he may have stepped
            return Crowded(self._corners, part, discs).instead_of(plain)
        if self.is_open(start, goal):
            return (start, goal)
        joined = shapely.intersects_xy(self._room_of(start), *goal.xy)
        return self._corners.search(start, goal, start.distance(goal)) if joined else None


@lru_cache(maxsize=4096)
def _bends(floor: Floor, start: Point, goal: Point, around: tuple[Disc, ...]) -> Path | None:
    """Kept, since one move is planned several times over, and patrols go round and round."""
    path = floor._find_way(start, goal, around)
    return None if path is None else path[1:-1]
