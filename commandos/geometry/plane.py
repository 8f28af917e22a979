"""Points, bearings and polylines. x runs east and y south; north is bearing 0 and east 90."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

GROUND = "ground"
EPSILON = 1e-9  # limits include their edge, whatever rounding says


class Point(NamedTuple):
    x: float
    y: float
    on: str = GROUND

    @property
    def xy(self) -> tuple[float, float]:
        return self.x, self.y

    def distance(self, other: "Point") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def within(self, limit: float, other: "Point") -> bool:
        return math.hypot(other.x - self.x, other.y - self.y) <= limit + EPSILON

    def bearing(self, other: "Point") -> float:
        return compass(math.degrees(math.atan2(other.x - self.x, self.y - other.y)))

    def ahead(self, bearing: float, distance: float) -> "Point":
        angle = math.radians(bearing)
        return Point(self.x + distance * math.sin(angle), self.y - distance * math.cos(angle), self.on)

    def towards(self, other: "Point", fraction: float) -> "Point":
        if fraction >= 1:
            return other
        return Point(self.x + (other.x - self.x) * fraction, self.y + (other.y - self.y) * fraction, self.on)


Path = tuple[Point, ...]
Span = tuple[float, float]


def compass(bearing: float) -> float:
    """The same bearing, from 0 up to 360."""
    return round(bearing, 10) % 360


def short_turn(facing: float, wanted: float) -> float:
    """The degrees to turn, the short way round. Clockwise is positive, and wins a tie."""
    turn = compass(wanted - facing)
    return turn - 360 if turn > 180 + EPSILON else turn


def length(path: Sequence[Point]) -> float:
    return sum(a.distance(b) for a, b in pairwise(path))


def split(path: Sequence[Point], distance: float) -> tuple[Path, Path]:
    """A path up to this far along it, and from there on."""
    for index, (a, b) in enumerate(pairwise(path), 1):
        leg = a.distance(b)
        if leg > distance + EPSILON:
            if distance <= EPSILON or a.on != b.on:  # nobody stops half-way up a ladder
                return tuple(path[:index]), tuple(path[index - 1 :])
            cut = a.towards(b, distance / leg)
            return (*path[:index], cut), (cut, *path[index:])
        distance -= leg
    return tuple(path), (path[-1],)


def disc_span(centre: Point, radius: float, a: Point, b: Point) -> Span | None:
    """The fractions of the way from a to b between which one is inside a disc."""
    dx, dy, ox, oy = b.x - a.x, b.y - a.y, a.x - centre.x, a.y - centre.y
    square = dx * dx + dy * dy
    if square < EPSILON**2:
        return (0.0, 1.0) if a.within(radius, centre) else None
    nearest = -(ox * dx + oy * dy) / square
    slack = (radius + EPSILON / 2) ** 2 - (ox + nearest * dx) ** 2 - (oy + nearest * dy) ** 2
    if slack < 0:
        return None
    half = math.sqrt(slack / square)
    first, last = max(0.0, nearest - half), min(1.0, nearest + half)
    return (first, last) if first <= last else None


def tidy(point: Point) -> Point:
    """A point that is short to write in an order."""
    return Point(round(point.x, 2), round(point.y, 2), point.on)
