"""Shortest ways for a round base: A* over the tangents of the obstacles, grown by the base's radius."""

import heapq
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.ground import prepared
from commandos.geometry.growing import QUARTER, grown
from commandos.geometry.plane import Path, Point

_GIVE = 0.008  # a base may touch a wall, and rounding may press it a hair farther
_SLACK = 1e-3  # ways bend round corners that stand this far inside the free floor
_DETOUR = 8.0  # how far from the plain way a way round figures is sought
_BERTH = _DETOUR + 2  # and the figures that it may meet
_FIRST_TANGENTS = 12.0

Disc = tuple[Point, float]


class Floor:
    """Where the centre of a base of one radius can go on one surface."""

    def __init__(self, area: BaseGeometry, obstacles: Sequence[BaseGeometry], radius: float) -> None:
        self._area, self._obstacles, self._radius = area, obstacles, radius
        self._places: dict[int, BaseGeometry] = {}
        self._tangents: dict[int, tuple[float, list[tuple[int, float]]]] = {}

    def _within(self, margin: float, clearance: float) -> BaseGeometry:
        area = self._area.buffer(-margin, join_style="mitre") if margin else self._area
        return area.difference(grown(self._obstacles, clearance))

    @cached_property
    def _free(self) -> BaseGeometry:
        return prepared(self._within(0, self._radius - _GIVE - _SLACK))

    @cached_property
    def _corners(self) -> tuple[NDArray[np.float64], ...]:
        return _corners(self._within(_SLACK, self._radius - _GIVE))

    @cached_property
    def roomy(self) -> BaseGeometry:
        """Where he can be put down, with enough to spare for the point to be rounded."""
        return self._within(_GIVE, self._radius)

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
        return self.has_room(a) if a.xy == b.xy else bool(self._hold(shapely.linestrings([a.xy, b.xy])))

    def are_open(self, lines: NDArray[np.float64]) -> NDArray[np.bool_]:
        """`is_open`, for many pairs of ends at once."""
        return np.asarray(self._hold(shapely.linestrings(lines)))

    def _hold(self, lines: Any) -> Any:
        return shapely.covers(self._free, lines)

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
        bends = _bends(self, start, goal, ())
        if bends is not None and around:
            xs, ys, _on = zip(start, *bends, goal, strict=True)
            west, east, north, south = min(xs) - _BERTH, max(xs) + _BERTH, min(ys) - _BERTH, max(ys) + _BERTH
            if near := tuple(disc for disc in around if west <= disc[0][0] <= east and north <= disc[0][1] <= south):
                bends = _bends(self, start, goal, near)
        return None if bends is None else (start, *bends, goal)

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
        if not around:
            return (start, goal) if self.is_open(start, goal) else self._search(start, goal)
        if (path := self.way(start, goal)) is None:
            return None
        line = shapely.linestrings([point.xy for point in path])
        # Whoever already touches a disc must still be able to leave it.
        discs = [
            (at, min(radius, at.distance(start) - self._radius, at.distance(goal) - self._radius))
            for at, radius in around
        ]
        centres, radii = shapely.points([at.xy for at, _radius in discs]), np.array([radius for _at, radius in discs])
        if (shapely.distance(line, centres) >= radii + self._radius - 2 * _GIVE).all():
            return path
        part = shapely.box(*np.add(line.bounds, (-_DETOUR, -_DETOUR, _DETOUR, _DETOUR)))
        bases = shapely.buffer(centres, np.maximum(radii - 0.01, 0.01), quad_segs=QUARTER)
        return _Crowded(self, part, list(bases))._find_way(start, goal)

    def _may_join(self, start: Point, goal: Point) -> bool:
        return bool(shapely.intersects_xy(self._room_of(start), *goal.xy))

    def _search(self, start: Point, goal: Point) -> Path | None:
        """Within a length that grows until a way is found, so that a short trip looks at few corners."""
        if not self._may_join(start, goal):
            return None
        corners, most = self._corners[0], 1.08 * start.distance(goal) + 1.5
        while True:
            around = self._corners_around(*start.towards(goal, 0.5).xy, most / 2)
            to_go = np.hypot(*(corners[around] - goal.xy).T)
            inside = np.hypot(*(corners[around] - start.xy).T) + to_go <= most
            near, to_go = around[inside], to_go[inside]
            most = math.inf if len(near) == len(corners) else most
            path = self._search_among(near, dict(zip(near.tolist(), to_go.tolist(), strict=True)), start, goal, most)
            if path or most == math.inf:
                return path
            most = 1.25 * most + 3

    def _search_among(
        self, near: NDArray[np.intp], to_go: dict[int, float], start: Point, goal: Point, most: float
    ) -> Path | None:
        corners, last_legs = self._corners[0], dict(self._in_reach(np.array(goal.xy), near))
        first_legs = self._in_reach(np.array(start.xy), near) if last_legs else []
        queue = [(cost + to_go[corner], cost, corner, -1) for corner, cost in first_legs]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while queue:
            estimate, cost, corner, previous = heapq.heappop(queue)
            if estimate > most:
                break
            if corner == len(corners):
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
                heapq.heappush(queue, (cost + last_legs[corner], cost + last_legs[corner], len(corners), corner))
            for other, leg in self._tangents_of(corner, most - cost):
                if other in to_go and other not in came_from and cost + leg + to_go[other] <= most:
                    heapq.heappush(queue, (cost + leg + to_go[other], cost + leg, other, corner))
        return None

    @cached_property
    def _west_to_east(self) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
        order = np.argsort(self._corners[0][:, 0], kind="stable")
        return order, self._corners[0][order, 0], self._corners[0][order, 1]

    def _corners_around(self, x: float, y: float, reach: float) -> NDArray[np.intp]:
        order, xs, ys = self._west_to_east
        band = slice(*xs.searchsorted((x - reach, x + reach)))
        return order[band][np.abs(ys[band] - y) <= reach]

    def _tangents_of(self, corner: int, far: float) -> list[tuple[int, float]]:
        """At least as far as that. They are found when a search first needs them, and kept."""
        known, found = self._tangents.get(corner, (-1.0, []))
        if known < far:
            corners, far = self._corners[0], max(2 * far, _FIRST_TANGENTS)
            found = self._in_reach(
                corners[corner], self._corners_around(corners[corner, 0], corners[corner, 1], far), corner
            )
            self._tangents[corner] = far, found
        return found

    def _in_reach(
        self, origin: NDArray[np.float64], among: NDArray[np.intp], corner: int | None = None
    ) -> list[tuple[int, float]]:
        """The corners that a taut string from here could bend round, and how far they are."""
        corners, before, after = self._corners
        offsets = origin - corners[among]
        # A base that touches a wall stands a little inside the line of the corners.
        slack = 1e-7 if corner is not None else 2 * _SLACK
        taut = _grazes(offsets, before[among], after[among], slack)
        if corner is not None:
            taut &= _grazes(offsets, before[corner], after[corner], slack)
        distances = np.hypot(*offsets.T)
        others = np.flatnonzero(taut & (distances > 0))
        lines = np.empty((len(others), 2, 2))
        lines[:, 0], lines[:, 1] = origin, corners[among[others]]
        others = others[self.are_open(lines)]
        return list(zip(among[others].tolist(), distances[others].tolist(), strict=True))


class _Crowded(Floor):
    """A part of a floor, with figures standing on it. It borrows the floor's shapes, which are slow to cut."""

    def __init__(self, floor: Floor, part: BaseGeometry, bases: Sequence[BaseGeometry]) -> None:
        super().__init__(part, bases, floor._radius)
        self._floor, self._taken = floor, prepared(self._bases(self._radius - _GIVE - _SLACK))

    def _bases(self, clearance: float) -> BaseGeometry:
        return shapely.union_all(shapely.buffer(self._obstacles, clearance, quad_segs=QUARTER))

    def _within(self, margin: float, clearance: float) -> BaseGeometry:
        return self._floor._within(margin, clearance).intersection(self._area).difference(self._bases(clearance))

    @cached_property
    def _corners(self) -> tuple[NDArray[np.float64], ...]:
        west, north, east, south = self._area.bounds
        x, y = self._floor._corners[0].T
        near = np.flatnonzero((west < x) & (x < east) & (north < y) & (y < south))
        own = _corners(self._area.difference(self._bases(self._radius - _GIVE)))
        every = [np.concatenate([theirs[near], ours]) for theirs, ours in zip(self._floor._corners, own, strict=True)]
        kept = shapely.intersects_xy(self._floor._free, every[0]) & ~shapely.intersects_xy(self._taken, every[0])
        return tuple(each[kept] for each in every)

    def _may_join(self, start: Point, goal: Point) -> bool:
        return True

    def has_room(self, point: Point) -> bool:
        return self._floor.has_room(point) and not shapely.intersects_xy(self._taken, point.x, point.y)

    def _hold(self, lines: Any) -> Any:
        return self._floor._hold(lines) & ~shapely.intersects(self._taken, lines)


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
