"""A taut string from one point to another: A* over the tangents between the corners that jut into a floor."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.buffers import QUARTER
from commandos.geometry.plane import Path, Point, length

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Disc = tuple[Point, float]
Tangents = list[tuple[int, float]]  # to which corner, and how far

SLACK = 1e-3  # ways bend round corners that stand this far inside the free floor
_EXACT = 1e-7
_FIRST_TANGENTS = 12.0
_ONE_BEND = 0.75  # a way that comes to a corner will soon need those this near
_RING = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(4 * QUARTER) * math.tau / (4 * QUARTER)])
_FLAT = math.cos(math.pi / len(_RING))  # from the middle of a ring to its sides


class Corners:
    """Each with unit vectors to the corner before and the corner after."""

    def __init__(self, points: Floats, before: Floats, after: Floats, free: BaseGeometry) -> None:
        self.points, self.before, self.after, self.free = points, before, after, free
        self._known: dict[int, tuple[float, Tangents]] = {}

    def search(self, start: Point, goal: Point, at_least: float) -> Path | None:
        """Within a length that grows until a way is found, so that a short trip looks at few corners."""
        most = 1.08 * at_least + 1.5
        while True:
            around = self.around(*start.towards(goal, 0.5).xy, most / 2)
            to_go = np.hypot(*(self.points[around] - goal.xy).T)
            inside = np.hypot(*(self.points[around] - start.xy).T) + to_go <= most
            near, to_go = around[inside], to_go[inside]
            most = math.inf if len(near) == self._count else most
            path = self._search_among(near, dict(zip(near.tolist(), to_go.tolist(), strict=True)), start, goal, most)
            if path or most == math.inf:
                return path
            most = 1.25 * most + 3

    @property
    def _count(self) -> int:
        return len(self.points)

    def _search_among(
        self, near: Indices, to_go: dict[int, float], start: Point, goal: Point, most: float
    ) -> Path | None:
        first_legs, last = self._end_legs(start, goal, near)
        last_legs, arrival = dict(last), len(self.points)
        queue = [(cost + to_go[corner], cost, corner, -1) for corner, cost in first_legs if last_legs]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while queue:
            estimate, cost, corner, previous = heapq.heappop(queue)
            if estimate > most:
                break
            if corner == arrival:
                bends = []
                while previous >= 0:
                    x, y = self.points[previous].tolist()
                    bends.append(Point(x, y, start.on))
                    previous = came_from[previous]
                return (start, *reversed(bends), goal)
            if corner in came_from:
                continue
            came_from[corner] = previous
            if corner in last_legs:
                heapq.heappush(queue, (cost + last_legs[corner], cost + last_legs[corner], arrival, corner))
            for other, leg in self.tangents(corner, most - cost):
                promising = other in to_go and other not in came_from and cost + leg + to_go[other] <= most
                if promising and self._passes(corner, other):
                    heapq.heappush(queue, (cost + leg + to_go[other], cost + leg, other, corner))
        return None

    def _passes(self, corner: int, other: int) -> bool:
        return True

    @cached_property
    def _west_to_east(self) -> tuple[Indices, Floats, Floats]:
        order = np.argsort(self.points[:, 0], kind="stable")
        return order, self.points[order, 0], self.points[order, 1]

    def around(self, x: float, y: float, reach: float) -> Indices:
        order, xs, ys = self._west_to_east
        band = slice(*xs.searchsorted((x - reach, x + reach)))
        return order[band][np.abs(ys[band] - y) <= reach]

    def tangents(self, corner: int, far: float) -> Tangents:
        """At least as far as that along either axis. They are found when a search first needs them, and kept."""
        if self._reach_of(corner) < far:
            (x, y), far = self.points[corner].tolist(), max(1.5 * far, _FIRST_TANGENTS)
            bend = self.around(x, y, _ONE_BEND)
            found = self._between(bend, self.around(x, y, far + _ONE_BEND))
            self._known |= {each: (far, found[each]) for each in bend.tolist() if self._reach_of(each) < far}
        return self._known[corner][1]

    def _reach_of(self, corner: int) -> float:
        return self._known[corner][0] if corner in self._known else -math.inf

    def _between(self, these: Indices, those: Indices) -> defaultdict[int, Tangents]:
        """The tangents from each of these corners to any of those."""
        offsets = self.points[these, None] - self.points[those]
        rows, columns = np.nonzero(_grazes(offsets, self.before[these, None], self.after[these, None], _EXACT))
        offsets, ones, others = offsets[rows, columns], these[rows], those[columns]
        taut = _grazes(offsets, self.before[others], self.after[others], _EXACT)
        return self._open(ones[taut], self.points[ones[taut]], others[taut])

    def _end_legs(self, start: Point, goal: Point, among: Indices) -> tuple[Tangents, Tangents]:
        """The corners that a string from either end could bend round."""
        ends = np.array([start.xy, goal.xy])
        # A base that touches a wall stands a little inside the line of the corners.
        end, taut = np.nonzero(
            _grazes(ends[:, None] - self.points[among], self.before[among], self.after[among], 2 * SLACK)
        )
        found = self._open(end, ends[end], among[taut])
        return found[0], found[1]

    def _open(self, names: Indices, origins: Floats, corners: Indices) -> defaultdict[int, Tangents]:
        lines = np.stack([origins, self.points[corners]], axis=1)
        lengths = np.hypot(*(lines[:, 1] - origins).T)
        kept = np.flatnonzero(shapely.covers(self.free, shapely.linestrings(lines)) & (lengths > 0))
        found = defaultdict(list)
        for name, corner, far in zip(names[kept].tolist(), corners[kept].tolist(), lengths[kept].tolist(), strict=True):
            found[name].append((corner, far))
        return found


class Crowded(Corners):
    """A part of a floor, with a ring of corners round each figure on it. It borrows the floor's own tangents."""

    def __init__(self, bare: Corners, part: tuple[float, float, float, float], discs: Sequence[Disc]) -> None:
        rings = np.concatenate([_RING * radius + at.xy for at, radius in discs])
        before, after = (np.tile(_unit(np.roll(_RING, step, axis=0) - _RING), (len(discs), 1)) for step in (1, -1))
        added = zip((bare.points, bare.before, bare.after), (rings, before, after), strict=True)
        points, before, after = map(np.concatenate, added)
        super().__init__(points, before, after, bare.free)
        self._bare, self._part = bare, part
        self._discs = [(at, radius * _FLAT - SLACK) for at, radius in discs]
        self._own = len(bare.points) + np.flatnonzero(shapely.intersects_xy(bare.free, rings))
        west, north, east, south = part
        near = bare.around((west + east) / 2, (north + south) / 2, max(east - west, south - north) / 2)
        inside = ((points[near] > part[:2]) & (points[near] < part[2:])).all(axis=1)
        self._inside = np.concatenate([near[inside], self._own])
        self._links: defaultdict[int, Tangents] = defaultdict(list)

    def instead_of(self, plain: Path) -> Path | None:
        """A way that only brushes past between two corners of a ring will do as it is."""
        blocked = any(meets(plain, disc) for disc in self._discs)
        return self.search(plain[0], plain[-1], length(plain)) if blocked else plain

    @property
    def _count(self) -> int:
        return len(self._inside)

    def around(self, x: float, y: float, reach: float) -> Indices:
        return self._inside

    def _search_among(
        self, near: Indices, to_go: dict[int, float], start: Point, goal: Point, most: float
    ) -> Path | None:
        self._links = self._between(self._own, near)
        for own, links in list(self._links.items()):
            for other, far in links:
                if other < len(self._bare.points):
                    self._links[other].append((own, far))
        return super()._search_among(near, to_go, start, goal, most)

    def tangents(self, corner: int, far: float) -> Tangents:
        if corner >= len(self._bare.points):
            return self._links[corner]
        (x, y), (west, north, east, south) = self.points[corner].tolist(), self._part
        return self._links[corner] + self._bare.tangents(
            corner, min(far, max(x - west, east - x, y - north, south - y))
        )

    def _passes(self, corner: int, other: int) -> bool:
        return self._misses(self.points[corner].tolist(), other)

    def _misses(self, origin: Sequence[float], corner: int) -> bool:
        x, y = self.points[corner].tolist()
        return not any(_cuts(origin[0], origin[1], x, y, disc) for disc in self._discs)

    def _end_legs(self, start: Point, goal: Point, among: Indices) -> tuple[Tangents, Tangents]:
        first, last = (
            [leg for leg in legs if self._misses(end.xy, leg[0])]
            for end, legs in zip((start, goal), super()._end_legs(start, goal, among), strict=True)
        )
        return first, last


def meets(way: Path, disc: Disc) -> bool:
    return any(_cuts(a.x, a.y, b.x, b.y, disc) for a, b in pairwise(way))


def _cuts(x: float, y: float, x2: float, y2: float, disc: Disc) -> bool:
    (east, south, _on), radius = disc
    dx, dy, east, south = x2 - x, y2 - y, east - x, south - y
    along = min(1.0, max(0.0, (east * dx + south * dy) / (dx * dx + dy * dy or 1.0)))
    return math.hypot(east - along * dx, south - along * dy) < radius


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.hypot(*vectors.T)[:, None]
    return unit


def _grazes(offsets: Floats, before: Floats, after: Floats, slack: float) -> NDArray[np.bool_]:
    """Whether a line leaves both sides of a corner on the same hand."""
    one = offsets[..., 0] * before[..., 1] - offsets[..., 1] * before[..., 0]
    other = offsets[..., 0] * after[..., 1] - offsets[..., 1] * after[..., 0]
    grazes: NDArray[np.bool_] = (one * other >= 0) | (np.minimum(np.abs(one), np.abs(other)) <= slack)
    return grazes


def jutting(room: BaseGeometry) -> tuple[Floats, Floats, Floats]:
    """The corners that jut into a room, with unit vectors to the corner before and the corner after."""
    rings = shapely.remove_repeated_points(shapely.get_rings(shapely.get_parts(shapely.orient_polygons(room))))
    outline, ring = shapely.get_coordinates(rings, return_index=True)
    own = np.flatnonzero(ring[:-1] == ring[1:])  # a ring ends on its first point again
    previous = np.where(np.diff(ring, prepend=-1)[own], np.searchsorted(ring, ring[own], side="right") - 2, own - 1)
    points = outline[own]
    before, after = _unit(outline[previous] - points), _unit(outline[own + 1] - points)
    juts = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0] > math.sin(1e-6)
    return points[juts], before[juts], after[juts]
