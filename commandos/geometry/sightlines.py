"""All that hides, between two heights: walls, woods, decks, and low walls for those who lie behind them."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from attrs import frozen
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from commandos.geometry.cones import Cone, Floats, ranges
from commandos.geometry.plane import EPSILON, Point
from commandos.geometry.shelters import Shelter
from commandos.geometry.walls import Walls, stretches

INTO_A_WOOD = 2.0
BEHIND_A_LOW_WALL = 2.0
_RAY_STEP = 0.5  # degrees, for the outline of what a wood hides
_NUDGES = (1e-6, 1e-4, 1e-2, 0.05, 0.2)
_OUTLINE_ERROR = 0.3
_CLEAR_OF = 1e-5  # a wall's shadow, so that he is seen there in spite of rounding


@frozen(eq=False)
class Decks:
    """The walkways that come between two levels. Whoever is under one is cut off from the higher level."""

    shape: BaseGeometry
    below: str  # the surface of the lower level

    def cover(self, at: Point) -> bool:
        return at.on == self.below and bool(shapely.intersects_xy(self.shape, at.x, at.y))

    def cut(self, field: BaseGeometry, eye: Point) -> BaseGeometry:
        if eye.on != self.below:
            return shapely.make_valid(field).difference(self.shape)
        return shapely.Polygon() if self.cover(eye) else field


class Rays:
    """Straight lines from one point to many."""

    def __init__(self, eye: Point, targets: Floats) -> None:
        away = targets - eye.xy
        self.lengths: Floats = np.sqrt(np.einsum("ij,ij->i", away, away))
        angles = np.arctan2(away[:, 1], away[:, 0])
        angles += math.tau * (angles < 0)
        self._eye, self._order = eye, np.argsort(angles)
        self._angles = angles[self._order]

    def crossings(self, edges: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
        """Even those beyond a target."""
        ray, _edge, far, across = _crossings(edges, self._eye, self._angles)
        return self._order[ray], far, across

    def crossed(self, edges: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Which ray and which edge, wherever one comes between the eye and a target."""
        ray, edge, far, _across = _crossings(edges, self._eye, self._angles)
        between = (far > EPSILON) & (far < self.lengths[ray := self._order[ray]] - EPSILON)
        return ray[between], edge[between]

    def cross_none(self, edges: Floats) -> NDArray[np.bool_]:
        clear = np.ones(len(self.lengths), bool)
        clear[self.crossed(edges)[0]] = False
        return clear


class Sightlines:
    def __init__(self, walls: Walls, woods: BaseGeometry, low_walls: Walls, decks: Decks | None = None) -> None:
        self.walls, self._woods, self._decks = walls, woods, decks
        self._wood_edges = Walls([] if woods.is_empty else [woods.boundary]).segments
        self.low_walls = Shelter(low_walls, BEHIND_A_LOW_WALL)
        self.has_low_walls = not self.low_walls.is_empty

    def clear(self, eye: Point, target: Point, prone: bool = False) -> bool:
        if not self.walls.clear(eye, target) or (self._decks and any(map(self._decks.cover, (eye, target)))):
            return False
        if len(self._wood_edges):
            line = shapely.linestrings([eye.xy, target.xy])
            if self._woods.intersects(line) and self._woods.intersection(line).length > INTO_A_WOOD + EPSILON:
                return False
        return not (prone and self.low_walls.hides(eye, target))

    def clear_to_each(self, eye: Point, targets: Floats, on: str) -> NDArray[np.bool_]:
        """As `clear`, for many standing targets on one surface. One whom a line only grazes may be told either way."""
        xs, ys = targets.T
        west, east, north, south = (
            xs.min(initial=eye.x),
            xs.max(initial=eye.x),
            ys.min(initial=eye.y),
            ys.max(initial=eye.y),
        )
        left, top, right, bottom = self._wall_boxes
        walls = self.walls.segments[(left <= east) & (right >= west) & (top <= south) & (bottom >= north)]
        wooded = len(self._wood_edges) and self._woods.intersects(shapely.box(west, north, east, south))
        rays = Rays(eye, targets) if len(walls) or wooded else None
        clear = rays.cross_none(walls) if rays and len(walls) else np.ones(len(targets), bool)
        if rays and wooded:
            ray, far, across = rays.crossings(self._wood_outline)
            depths = np.bincount(ray, np.sign(across) * np.minimum(far, rays.lengths[ray]), len(targets))
            clear &= np.abs(depths) <= INTO_A_WOOD + EPSILON  # where it leaves each wood, less where it enters
        if self._decks and on == self._decks.below:
            clear &= ~shapely.intersects_xy(self._decks.shape, *targets.T)
        return clear & (not (self._decks and self._decks.cover(eye)))

    @cached_property
    def _wall_boxes(self) -> Floats:
        ends = self.walls.segments.reshape(-1, 2, 2)
        return np.hstack([ends.min(axis=1), ends.max(axis=1)]).T

    @cached_property
    def _wood_outline(self) -> Floats:
        """Its edges, each with the wood on the same side."""
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shapely.normalize(self._woods))))
        return np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings])

    def clip(self, cones: Sequence[Cone], prone: bool = False) -> list[BaseGeometry]:
        """Where each cone sees a target."""
        fields: list[BaseGeometry] = list(self.walls.clip(cones))
        for n, cone in enumerate(cones):
            if len(self._wood_edges) and self._woods.intersects(fields[n]):
                fields[n] = shapely.make_valid(fields[n]).intersection(self._through_woods(cone))
            if prone and self.has_low_walls:
                fields[n] = self.low_walls.less_hidden(fields[n], cone.at, cone.reach)
            if self._decks:
                fields[n] = self._decks.cut(fields[n], cone.at)
        return fields

    def seeing(self, target: Point, reach: float, prone: bool = False) -> BaseGeometry:
        """The places from which a target is seen."""
        field = seen_round(self, target, reach)
        return self.low_walls.less_blind(field, target, reach) if prone else field

    def _through_woods(self, cone: Cone) -> BaseGeometry:
        """How far each ray gets before it has crossed too much wood."""
        start = self._wood_edges[:, :2] - cone.at.xy
        corners = np.degrees(np.arctan2(start[:, 1], start[:, 0]))
        angles = np.radians(
            np.unique(np.concatenate([np.arange(0.01, 360, _RAY_STEP), corners - 1e-4, corners + 1e-4]) % 360)
        )
        ray, _edge, far, _across = _crossings(self._wood_edges, cone.at, angles)
        by_ray = np.argsort(ray, kind="stable")
        ray, counts, beyond = ray[by_ray], np.bincount(ray, minlength=len(angles)), 1e6
        edges = np.full((len(angles), counts.max() + 3), beyond)
        edges[ray, 1 + np.arange(len(ray)) - np.searchsorted(ray, ray)] = far[by_ray]
        edges[counts % 2 == 1, 0] = 0  # a ray that crosses an odd number of edges began inside: it enters at once
        edges.sort(axis=1)
        enters, leaves = edges[:, 0:-1:2], edges[:, 1::2]
        spent = np.cumsum(leaves - enters, axis=1)
        reach = np.minimum(
            np.where(spent > INTO_A_WOOD, leaves - spent + INTO_A_WOOD, beyond).min(axis=1), cone.reach * 1.01
        )
        rim = np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None]
        return shapely.make_valid(shapely.Polygon(rim + cone.at.xy))


def _crossings(edges: Floats, eye: Point, angles: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats, Floats]:
    """Wherever a ray crosses an edge: which ray and edge, how far off, and a sign that says which way. The angles are sorted."""
    start, along = edges[:, :2] - eye.xy, edges[:, 2:] - edges[:, :2]
    edge, ray = _facing(angles, start, start + along)
    (x, y, dx, dy), cos, sin = np.vstack([start.T, along.T]).take(edge, 1), np.cos(angles)[ray], np.sin(angles)[ray]
    with np.errstate(divide="ignore", invalid="ignore"):
        across = cos * dy - sin * dx
        far, part = (x * dy - y * dx) / across, (x * sin - y * cos) / across
    crossed = (far > 0) & (part >= 0) & (part < 1)
    return ray[crossed], edge[crossed], far[crossed], across[crossed]


def _facing(angles: Floats, starts: Floats, ends: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each edge, paired with every ray that points its way."""
    one, other = (np.arctan2(each[:, 1], each[:, 0]) for each in (starts, ends))
    turn = (other - one + np.pi) % math.tau - np.pi
    least, twice = (one + np.minimum(turn, 0) - 1e-7) % math.tau, np.concatenate([angles, angles + math.tau])
    width = np.where(np.abs(turn) > np.pi - 1e-6, math.tau - 1e-6, np.abs(turn) + 2e-7)  # the eye is on that edge
    edge, ray = ranges(np.searchsorted(twice, least), np.searchsorted(twice, least + width))
    return edge, ray % len(angles)


@lru_cache(maxsize=256)
def seen_round(sightlines: Sightlines, eye: Point, reach: float, prone: bool = False) -> BaseGeometry:
    """Where a target is seen from a point, all round. Kept, since a move is tried before it is made."""
    return sightlines.clip([Cone(eye, reach)], prone)[0]


def first_in_view(
    cone: Cone,
    a: Point,
    b: Point,
    walls: Walls,
    visible: Callable[[Point], bool],
    outline: Callable[[float], BaseGeometry],
) -> float | None:
    """The first fraction of the way from a to b that is inside a cone and visible.

    Range, arc and walls are exact arithmetic. If more than walls hides him, the way is cut with `outline(reach)`, the
    shape of all that is visible. `visible` has the last word: whoever stops at that point is really seen there.
    """
    span = cone.span(a, b)
    if span is None:
        return None
    first, last = span
    start, end = a.towards(b, first), a.towards(b, last)
    if (screened := walls.screened_until(cone.at, start, end)) == 1:
        return None
    if not screened and visible(start):
        return first
    if start.within(1e-6, end):
        return None
    distance = a.distance(b)
    if screened and visible(a.towards(b, out := min(last, first + screened * (last - first) + _CLEAR_OF / distance))):
        return out
    field = outline(max(cone.at.distance(start), cone.at.distance(end)) * 1.01)
    for near, far in stretches(LineString([start.xy, end.xy]), field):
        for nudge in _NUDGES:
            seen = first + min(near + nudge, far) / distance
            if visible(a.towards(b, seen)):
                unseen = max(first, first + (near - _OUTLINE_ERROR) / distance)
                return turning_point(unseen, seen, lambda fraction: visible(a.towards(b, fraction)))
    return turning_point(first, last, lambda fraction: visible(a.towards(b, fraction))) if visible(end) else None


def turning_point(false_at: float, true_at: float, holds: Callable[[float], bool]) -> float:
    """Halve the way to where something becomes true, and stay on its true side."""
    for _halving in range(14):
        middle = (false_at + true_at) / 2
        false_at, true_at = (false_at, middle) if holds(middle) else (middle, true_at)
    return true_at
