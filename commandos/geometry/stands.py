"""Rectangular stands, and the blocks that several of them make. Lengths are in the table's own unit."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point, short_turn

PLAY = 0.02  # each shape is this much smaller all round, so that stands that touch never overlap
TOUCH = 0.1
_NEATLY = 0.25  # how far from its exact place a stand is still in it
_CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))

XY = tuple[float, float]


class Size(NamedTuple):
    front: float
    depth: float


class Stand(NamedTuple):
    x: float
    y: float
    facing: float

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    def spot(self, right: float, ahead: float) -> XY:
        sin, cos = _turned(self.facing)
        return self.x + right * cos + ahead * sin, self.y + right * sin - ahead * cos

    def beside(self, right: float, ahead: float = 0.0, turn: float = 0.0) -> "Stand":
        return stand(*self.spot(right, ahead), self.facing + turn)

    def locate(self, x: float, y: float) -> XY:
        """How far a point is to its right, and ahead of it."""
        sin, cos = _turned(self.facing)
        return (x - self.x) * cos + (y - self.y) * sin, (x - self.x) * sin - (y - self.y) * cos

    def corners(self, size: Size, inset: float = 0.0) -> list[XY]:
        """Clockwise from its front left."""
        return [self.spot(x * (size.front / 2 - inset), y * (size.depth / 2 - inset)) for x, y in _CORNERS]


Stands = tuple[Stand, ...]


class Formation(StrEnum):
    LINE = auto()
    COLUMN = auto()
    IRREGULAR = auto()


class Face(StrEnum):
    """In clockwise order."""

    FRONT = auto()
    RIGHT = auto()
    REAR = auto()
    LEFT = auto()

    @property
    def turn(self) -> float:
        return 90.0 * list(Face).index(self)


def stand(x: float, y: float, facing: float) -> Stand:
    """Rounded as it is written, so that an order reads back the same."""
    return Stand(round(x, 3) + 0.0, round(y, 3) + 0.0, round(facing % 360, 2) % 360)


@lru_cache(maxsize=2048)
def _turned(facing: float) -> XY:
    return math.sin(math.radians(facing)), math.cos(math.radians(facing))


def pose(stands: Sequence[Stand]) -> Stand:
    """Their middle. All the stands of a unit face the same way."""
    count = len(stands)
    return Stand(sum(each.x for each in stands) / count, sum(each.y for each in stands) / count, stands[0].facing)


def carried(stands: Sequence[Stand], origin: Stand, to: Stand) -> Stands:
    """As one piece, so that `origin` comes to `to`."""
    return tuple(to.beside(*origin.locate(each.x, each.y), each.facing - origin.facing) for each in stands)


def shifted(stands: Sequence[Stand], bearing: float, distance: float) -> Stands:
    sin, cos = _turned(bearing)
    return tuple(stand(each.x + distance * sin, each.y - distance * cos, each.facing) for each in stands)


def arranged(count: int, size: Size, middle: Stand, formation: Formation) -> Stands:
    """An irregular unit stands two abreast; or in echelon, if it has only two stands."""
    if formation is Formation.IRREGULAR:
        slots = [(0.0, 0.0), (1.0, -0.5)] if count == 2 else [(n % 2, -(n // 2)) for n in range(count)]
    else:
        slots = [(n, 0) if formation is Formation.LINE else (0, -n) for n in range(count)]
    x, y = (sum(each) / count for each in zip(*slots, strict=True))
    return tuple(middle.beside((right - x) * size.front, (ahead - y) * size.depth) for right, ahead in slots)


def matched(old: Stands, new: Stands) -> Stands:
    """The new places, in the order that asks least of the stand that goes farthest."""
    return min(permutations(new), key=lambda each: max(math.dist(a[:2], b[:2]) for a, b in zip(old, each, strict=True)))


def is_at(one: Stand, other: Stand, right: float, ahead: float) -> bool:
    """Whether the other stands just there, and faces the same way."""
    x, y = one.locate(other.x, other.y)
    return abs(x - right) <= _NEATLY and abs(y - ahead) <= _NEATLY and abs(short_turn(one.facing, other.facing)) <= 2


def face_towards(middle: Stand, size: Size, x: float, y: float) -> Face:
    """Lines at 45° from the corners part the faces. A point on such a line is before the front, or behind the rear."""
    right, ahead = middle.locate(x, y)
    if abs(ahead) - size.depth / 2 >= abs(right) - size.front / 2 - 1e-3:
        return Face.FRONT if ahead >= 0 else Face.REAR
    return Face.RIGHT if right > 0 else Face.LEFT


def is_before(one: Stand, size: Size, x: float, y: float) -> bool:
    """Whether a point lies beyond the line of its front edge."""
    return one.locate(x, y)[1] > size.depth / 2


def lines(ways: ArrayLike) -> NDArray[Any]:
    """Many at once, each with as many points."""
    return np.asarray(shapely.linestrings(np.asarray(ways)))


def all_of(ways: ArrayLike) -> BaseGeometry:
    return cast(BaseGeometry, shapely.multilinestrings(lines(ways)))


class Block:
    """Some stands of one size. It is made by `block`, and so can be told by its identity."""

    __slots__ = ("_formation", "_shape", "_tiles", "centre", "radius", "size", "stands", "x", "y")

    def __init__(self, stands: Stands, size: Size) -> None:
        self.stands, self.size = stands, size
        self.x, self.y, _facing = pose(stands)
        self.radius = max(math.hypot(each.x - self.x, each.y - self.y) for each in stands) + math.hypot(*size) / 2
        self.centre = complex(self.x, self.y)  # the quickest to take a distance from
        self._formation: Formation | None = None
        self._tiles: list[shapely.Polygon] | None = None
        self._shape: BaseGeometry | None = None

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    @property
    def corners(self) -> list[XY]:
        return [corner for each in self.stands for corner in each.corners(self.size, PLAY)]

    @property
    def tiles(self) -> list[shapely.Polygon]:
        if self._tiles is None:
            self._tiles = list(np.asarray(shapely.polygons(np.array(self.corners).reshape(-1, 4, 2))))
        return self._tiles

    @property
    def shape(self) -> BaseGeometry:
        if self._shape is None:
            self._shape = self.tiles[0] if len(self.stands) == 1 else shapely.multipolygons(self.tiles)
        return self._shape

    @property
    def outline(self) -> tuple[Stand, Size]:
        """The rectangle round it."""
        first = self.stands[0]
        rights, aheads = zip(*(first.locate(each.x, each.y) for each in self.stands), strict=True)
        middle = first.beside((min(rights) + max(rights)) / 2, (min(aheads) + max(aheads)) / 2)
        return middle, Size(max(rights) - min(rights) + self.size.front, max(aheads) - min(aheads) + self.size.depth)

    @property
    def formation(self) -> Formation:
        self._formation = self._formation or self._find_formation()
        return self._formation

    def _find_formation(self) -> Formation:
        _middle, (front, depth) = self.outline
        count = len(self.stands)
        if depth <= self.size.depth + _NEATLY and front <= count * self.size.front + _NEATLY:
            return Formation.LINE
        if front <= self.size.front + _NEATLY and depth <= count * self.size.depth + _NEATLY:
            return Formation.COLUMN
        return Formation.IRREGULAR

    def at_least(self, other: "Block") -> float:
        """A quick bound, which the gap is never under."""
        return abs(self.centre - other.centre) - self.radius - other.radius

    def distance_to(self, x: float, y: float) -> float:
        """From its nearest edge, to a tenth."""
        places = (each.locate(x, y) for each in self.stands)
        front, depth = self.size
        return round(min(math.hypot(max(0, abs(r) - front / 2), max(0, abs(a) - depth / 2)) for r, a in places), 1)

    def swept(self, bearing: float, distance: float) -> list[BaseGeometry]:
        """The ground that each stand covers on a straight way, to the very place where `shifted` puts it."""
        (step,) = shifted([Stand(0, 0, 0)], bearing, distance)
        start = np.array(self.corners).reshape(-1, 4, 2)
        both = np.concatenate([start, start + np.array(step[:2])], axis=1)
        return list(shapely.convex_hull(lines(both)))


block = lru_cache(maxsize=8192)(Block)


@lru_cache(maxsize=16384)
def _apart(one: Block, other: Block) -> float:
    return float(shapely.distance(one.shape, other.shape))


@lru_cache(maxsize=16384)
def gap(one: Block, other: Block) -> float:
    """Between their nearest edges, to a tenth."""
    return max(0.0, round(_apart(one, other) - 2 * PLAY, 1))


def overlap(one: Block, other: Block) -> bool:
    return one.at_least(other) <= 0 and _apart(one, other) == 0


def touch(one: Block, other: Block) -> bool:
    return one.at_least(other) <= TOUCH and _apart(one, other) <= TOUCH + 2 * PLAY


@lru_cache(maxsize=4096)
def contacts(one: Block, other: Block) -> tuple[tuple[int, int], ...]:
    """Which of its stands touch which of the other's, if only by a corner."""
    if not touch(one, other):
        return ()
    near = shapely.distance(np.array(one.tiles)[:, None], np.array(other.tiles)) <= TOUCH + 2 * PLAY
    return tuple((int(mine), int(theirs)) for mine, theirs in zip(*np.nonzero(near), strict=True))


def clusters(blocks: Sequence[Block]) -> list[list[int]]:
    """Those that touch, directly or through others, by their numbers."""
    left, found = list(range(len(blocks))), []
    while left:
        found.append(cluster := [left.pop(0)])
        for member in cluster:
            cluster += (joining := [n for n in left if touch(blocks[member], blocks[n])])
            left = [n for n in left if n not in joining]
    return found
