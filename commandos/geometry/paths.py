"""Shortest ways for a round base: A* over the tangents of the obstacles, grown by the base's radius."""

import heapq
import math
from collections.abc import Sequence
from functools import cached_property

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
        self._corners, self._before, self._after = _corners(self._within(_SLACK, radius - _GIVE))
        # Each corner's tangents are found when a search first needs them.
        self._tangents: dict[int, list[tuple[int, float]]] = {}

    def _within(self, margin: float, clearance: float) -> BaseGeometry:
        return self._area.buffer(-margin, join_style="mitre").difference(
            self._obstacles.buffer(clearance, quad_segs=_QUARTER)
        )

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
        if not self.has_room(goal):
            return None
        if not self.has_room(start):  # placed overlapping a wall: he steps clear of it first
            clear = self.nearest_room(start)
            crosses = self._obstacles.intersects(shapely.linestrings([start.xy, clear.xy]))
            rest = (
                self.way(clear, goal, around)
                if self.has_room(clear) and start.within(1.0, clear) and not crosses
                else None
            )
            return rest and (start, *rest)
        path = (start, goal) if self.is_open(start, goal) else self._search(start, goal)
        if path is None or not around:
            return path
        line = shapely.LineString([point.xy for point in path])
        # Whoever already touches a disc must still be able to leave it.
        discs = [
            (at, min(radius, at.distance(start) - self._radius, at.distance(goal) - self._radius))
            for at, radius in around
        ]
        if all(line.distance(shapely.Point(at.xy)) >= radius + self._radius - 2 * _GIVE for at, radius in discs):
            return path
        return self._crowded(line, discs).way(start, goal)

    def _crowded(self, line: BaseGeometry, discs: Sequence[Disc]) -> "Floor":
        """The floor near a way, with figures standing on it."""
        near = line.buffer(8).envelope
        bases = [shapely.Point(at.xy).buffer(max(radius - 0.01, 0.01), quad_segs=_QUARTER) for at, radius in discs]
        obstacles = shapely.GeometryCollection([self._obstacles.intersection(near.buffer(2)), *bases])
        return Floor(self._area.intersection(near), obstacles, self._radius)

    def _search(self, start: Point, goal: Point) -> Path | None:
        last_legs = dict(self._in_reach(np.array(goal.xy)))
        to_go = np.hypot(*(self._corners - goal.xy).T).tolist()
        arrived = len(self._corners)
        queue = [(cost + to_go[corner], cost, corner, -1) for corner, cost in self._in_reach(np.array(start.xy))]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while queue and last_legs:
            _estimate, cost, corner, previous = heapq.heappop(queue)
            if corner == arrived:
                bends = []
                while previous >= 0:
                    x, y = self._corners[previous].tolist()
                    bends.append(Point(x, y, start.on))
                    previous = came_from[previous]
                return (start, *reversed(bends), goal)
            if corner in came_from:
                continue
            came_from[corner] = previous
            if corner in last_legs:
                heapq.heappush(queue, (cost + last_legs[corner], cost + last_legs[corner], arrived, corner))
            if corner not in self._tangents:
                self._tangents[corner] = self._in_reach(self._corners[corner], corner)
            for other, leg in self._tangents[corner]:
                if other not in came_from:
                    heapq.heappush(queue, (cost + leg + to_go[other], cost + leg, other, corner))
        return None

    def _in_reach(self, origin: NDArray[np.float64], corner: int | None = None) -> list[tuple[int, float]]:
        """The corners that a taut string from here could bend round, and how far they are."""
        offsets = origin - self._corners
        # A base that touches a wall stands a little inside the line of the corners.
        slack = 1e-7 if corner is not None else 2 * _SLACK
        taut = _grazes(offsets, self._before, self._after, slack)
        if corner is not None:
            taut &= _grazes(offsets, self._before[corner], self._after[corner], slack)
        distances = np.hypot(*offsets.T)
        others = np.flatnonzero(taut & (distances > 0))
        lines = np.stack([np.broadcast_to(origin, (len(others), 2)), self._corners[others]], axis=1)
        others = others[shapely.covers(self._free, shapely.linestrings(lines))]
        return list(zip(others.tolist(), distances[others].tolist(), strict=True))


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
    found = [np.empty((0, 3, 2))]
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(room))):
        points = shapely.get_coordinates(shapely.remove_repeated_points(ring))[:-1]
        before, after = np.roll(points, 1, axis=0) - points, np.roll(points, -1, axis=0) - points
        before, after = before / np.hypot(*before.T)[:, None], after / np.hypot(*after.T)[:, None]
        juts = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0] > math.sin(1e-6)
        found.append(np.stack([points, before, after], axis=1)[juts])
    corners = np.concatenate(found)
    return corners[:, 0], corners[:, 1], corners[:, 2]
