"""Shortest ways for a round base: A* over the tangents of the obstacles, grown by the base's radius."""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Path, Point

_QUARTER = 4  # straight pieces in a quarter turn round a corner
_GIVE = 0.008  # a base may touch a wall, and rounding may press it a hair farther
_SLACK = 1e-3  # ways bend round corners that stand this far inside the free floor

Disc = tuple[Point, float]


class Floor:
    """Where the centre of a base of one radius can go on one surface."""

    def __init__(self, area: BaseGeometry, obstacles: BaseGeometry, radius: float) -> None:
        self._area, self._obstacles, self._radius = area, obstacles, radius
        self._free = area.difference(obstacles.buffer(radius - _GIVE - _SLACK, quad_segs=_QUARTER))
        shapely.prepare(self._free)
        # Each corner's tangents are found when a search first needs them.
        self._tangents: dict[int, list[tuple[int, float]]] = {}

    def _within(self, margin: float, clearance: float) -> BaseGeometry:
        return self._area.buffer(-margin, join_style="mitre").difference(
            self._obstacles.buffer(clearance, quad_segs=_QUARTER)
        )

    @cached_property
    def _corners(self) -> tuple[NDArray[np.float64], ...]:
        return _corners(self._within(_SLACK, self._radius - _GIVE))

    @cached_property
    def roomy(self) -> BaseGeometry:
        """Where he can be put down, with enough to spare for the point to be rounded."""
        return self._within(_GIVE, self._radius)

    def has_room(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self._free, point.x, point.y))

    def is_open(self, a: Point, b: Point) -> bool:
        """Whether the base can go straight from a to b."""
        return self.has_room(a) if a.xy == b.xy else bool(self._free.covers(shapely.linestrings([a.xy, b.xy])))

    def are_open(self, lines: NDArray[np.float64]) -> NDArray[np.bool_]:
        """`is_open`, for many pairs of ends at once."""
        return np.asarray(shapely.covers(self._free, shapely.linestrings(lines)))

    def nearest_room(self, point: Point, reached_from: Point | None = None) -> Point:
        """The nearest place that has room for the base, and can be reached from another if one is given."""
        places = shapely.get_parts(self.roomy)
        if reached_from is not None and not self._free.is_empty:
            start = shapely.Point(self.nearest_room(reached_from).xy)
            rooms = shapely.get_parts(self._free)
            room = rooms[shapely.distance(rooms, start).argmin()]
            if shapely.intersects_xy(room, *point.xy):
                return point
            places = places[shapely.intersects(places, room)]
        elif self.has_room(point):
            return point
        if not len(places) or places[0].is_empty:
            return reached_from or point
        wanted = shapely.Point(point.xy)
        x, y = shapely.shortest_line(places[shapely.distance(places, wanted).argmin()], wanted).coords[0]
        return Point(x, y, point.on)

    def way(self, start: Point, goal: Point, around: Sequence[Disc] = ()) -> Path | None:
        """The shortest way, keeping the base off the given discs too."""
        bends = _bends(self, start, goal, tuple(around))
        return None if bends is None else (start, *bends, goal)

    def _find_way(self, start: Point, goal: Point, around: Sequence[Disc] = ()) -> Path | None:
        if not self.has_room(goal):
            return None
        if not self.has_room(start):  # placed overlapping a wall: he steps clear of it first
            clear = self.nearest_room(start)
            crosses = self._obstacles.intersects(shapely.linestrings([start.xy, clear.xy]))
            rest = (
                self._find_way(clear, goal, around)
                if self.has_room(clear) and start.within(1.0, clear) and not crosses
                else None
            )
            return rest and (start, *rest)
        path = (start, goal) if self.is_open(start, goal) else self._search(start, goal)
        if path is None or not around:
            return path
        line = shapely.linestrings([point.xy for point in path])
        # Whoever already touches a disc must still be able to leave it.
        discs = [
            (at, min(radius, at.distance(start) - self._radius, at.distance(goal) - self._radius))
            for at, radius in around
        ]
        centres, radii = shapely.points([at.xy for at, _radius in discs]), np.array([radius for _at, radius in discs])
        if (shapely.distance(line, centres) >= radii + self._radius - 2 * _GIVE).all():
            return path
        bases = shapely.buffer(centres, np.maximum(radii - 0.01, 0.01), quad_segs=_QUARTER)
        return self._crowded(line, bases)._find_way(start, goal)

    def _crowded(self, line: BaseGeometry, bases: Iterable[BaseGeometry]) -> "Floor":
        """The floor near a way, with figures standing on it."""
        near = line.buffer(8).envelope
        obstacles = shapely.GeometryCollection([self._obstacles.intersection(near.buffer(2)), *bases])
        return Floor(self._area.intersection(near), obstacles, self._radius)

    def _search(self, start: Point, goal: Point) -> Path | None:
        corners = self._corners[0]
        last_legs = dict(self._in_reach(np.array(goal.xy)))
        to_go = np.hypot(*(corners - goal.xy).T).tolist()
        arrived = len(corners)
        queue = [(cost + to_go[corner], cost, corner, -1) for corner, cost in self._in_reach(np.array(start.xy))]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while queue and last_legs:
            _estimate, cost, corner, previous = heapq.heappop(queue)
            if corner == arrived:
                bends = []
                while previous >= 0:
                    x, y = corners[previous].tolist()
                    bends.append(Point(x, y, start.on))
                    previous = came_from[previous]
                return (start, *reversed(bends), goal)
            if corner in came_from:
                continue
            came_from[corner] = previous
            if corner in last_legs:
                heapq.heappush(queue, (cost + last_legs[corner], cost + last_legs[corner], arrived, corner))
            if corner not in self._tangents:
                self._tangents[corner] = self._in_reach(corners[corner], corner)
            for other, leg in self._tangents[corner]:
                if other not in came_from:
                    heapq.heappush(queue, (cost + leg + to_go[other], cost + leg, other, corner))
        return None

    def _in_reach(self, origin: NDArray[np.float64], corner: int | None = None) -> list[tuple[int, float]]:
        """The corners that a taut string from here could bend round, and how far they are."""
        corners, before, after = self._corners
        offsets = origin - corners
        # A base that touches a wall stands a little inside the line of the corners.
        slack = 1e-7 if corner is not None else 2 * _SLACK
        taut = _grazes(offsets, before, after, slack)
        if corner is not None:
            taut &= _grazes(offsets, before[corner], after[corner], slack)
        distances = np.hypot(*offsets.T)
        others = np.flatnonzero(taut & (distances > 0))
        lines = np.empty((len(others), 2, 2))
        lines[:, 0], lines[:, 1] = origin, corners[others]
        others = others[shapely.covers(self._free, shapely.linestrings(lines))]
        return list(zip(others.tolist(), distances[others].tolist(), strict=True))


@lru_cache(maxsize=4096)
def _bends(floor: Floor, start: Point, goal: Point, around: tuple[Disc, ...]) -> Path | None:
    """Kept, since one move is planned several times over, and patrols go round and round."""
    path = floor._find_way(start, goal, around)
    return None if path is None else path[1:-1]


def _grazes(
    offsets: NDArray[np.float64], before: NDArray[np.float64], after: NDArray[np.float64], slack: float
) -> NDArray[np.bool_]:
    """Whether a line leaves both sides of a corner on the same hand."""
    one = offsets[:, 0] * before[..., 1] - offsets[:, 1] * before[..., 0]
    other = offsets[:, 0] * after[..., 1] - offsets[:, 1] * after[..., 0]
    grazes: NDArray[np.bool_] = (one * other >= 0) | (np.minimum(np.abs(one), np.abs(other)) <= slack)
    return grazes


def _corners(room: BaseGeometry) -> tuple[NDArray[np.float64], ...]:
    """The corners that jut into a room, with unit vectors to the corner before and the corner after."""
    rings = shapely.remove_repeated_points(shapely.get_rings(shapely.get_parts(shapely.orient_polygons(room))))
    outline, ring = shapely.get_coordinates(rings, return_index=True)
    own = np.flatnonzero(ring[:-1] == ring[1:])  # a ring ends on its first point again
    previous = np.where(np.diff(ring, prepend=-1)[own], np.searchsorted(ring, ring[own], side="right") - 2, own - 1)
    points = outline[own]
    before, after = outline[previous] - points, outline[own + 1] - points
    before, after = before / np.hypot(*before.T)[:, None], after / np.hypot(*after.T)[:, None]
    juts = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0] > math.sin(1e-6)
    return points[juts], before[juts], after[juts]
