"""Short ways for a round base through a crowd of others, over ground that may be slow."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Path, Point

Spots = NDArray[np.float64]  # one x and y a row
Disc = tuple[float, float, float]  # a centre, and how near to it the base's own may come

GIVE = 0.015  # places are rounded to a hundredth, which may press a base this far into another
_MOST_BENDS = 5


def circle(count: int, first: float = 0.0) -> Spots:
    """Evenly spread directions, from this angle in radians."""
    angles = first + np.arange(count) * 2 * math.pi / count
    return np.column_stack((np.cos(angles), np.sin(angles)))


_ROUND_A_DISC = circle(8) / math.cos(math.pi / 8)


class Going:
    """The ground, for the centre of a base of one radius. Slow ground costs double."""

    def __init__(self, size: Point, barred: BaseGeometry, slow: BaseGeometry, radius: float) -> None:
        self.least, self.most = radius - GIVE, np.array(size.xy) - radius + GIVE
        self.barred, self.slow = barred.buffer(radius - GIVE, quad_segs=4), slow
        rounds = (
            barred.buffer(radius + 0.05, join_style="mitre", mitre_limit=1.5),
            slow.buffer(0.1, join_style="mitre"),
        )
        self.corners = np.vstack([shapely.get_coordinates(each) for each in rounds])
        shapely.prepare([self.barred, self.slow])

    def holds(self, spots: Spots) -> NDArray[np.bool_]:
        inside = ((spots >= self.least) & (spots <= self.most)).all(1)
        return np.asarray(inside & ~shapely.intersects_xy(self.barred, spots))


class Crowd:
    """All that lies within one move. A base that already stands inside a disc may go no deeper."""

    def __init__(self, going: Going, start: Point, allowance: float, discs: Sequence[Disc]) -> None:
        self.start, self.allowance, self._going, self._origin = start, allowance, going, np.array([start.xy])
        table = np.array(discs, dtype=float).reshape(-1, 3)
        far = np.hypot(*(table[:, :2] - self._origin).T)
        near = far < allowance + table[:, 2]
        self._centres, self._radii = table[near, :2], table[near, 2]
        self._squares = np.minimum(self._radii - GIVE, far[near] - 1e-6) ** 2
        here = shapely.Point(start.xy)
        self._barred, self._slow = (shapely.dwithin(each, here, allowance) for each in (going.barred, going.slow))

    def legs(self, starts: Spots, ends: Spots) -> NDArray[np.float64]:
        """What each straight leg costs. It is infinite where something is in the way."""
        steps, going = ends - starts, self._going
        dx, dy = steps[:, :1], steps[:, 1:]
        ox, oy = self._centres[:, 0] - starts[:, :1], self._centres[:, 1] - starts[:, 1:]
        along = np.clip((ox * dx + oy * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
        clear = ((ox - along * dx) ** 2 + (oy - along * dy) ** 2 >= self._squares).all(1)
        clear &= ((ends >= going.least) & (ends <= going.most)).all(1)
        costs = np.where(clear, np.hypot(*steps.T), np.inf)
        if (self._barred or self._slow) and len(open_legs := np.flatnonzero(clear & (costs > 0))):
            pairs = np.stack((np.broadcast_to(starts, ends.shape)[open_legs], ends[open_legs]), 1)
            lines = np.asarray(shapely.linestrings(pairs))
            if self._slow:
                slowed = shapely.intersects(going.slow, lines)
                np.add.at(costs, open_legs[slowed], shapely.length(shapely.intersection(going.slow, lines[slowed])))
            if self._barred:
                costs[open_legs[shapely.intersects(going.barred, lines)]] = np.inf
        return np.asarray(costs)

    def cost(self, path: Path) -> float:
        spots = np.array([each.xy for each in path])
        return float(self.legs(spots[:-1], spots[1:]).sum())

    def has_room(self, spots: Spots) -> NDArray[np.bool_]:
        apart = ((spots[:, None] - self._centres) ** 2).sum(2) >= self._squares
        return np.asarray(apart.all(1) & self._going.holds(spots))

    def straight(self, goals: Spots) -> NDArray[np.float64]:
        return self._affordable(self.legs(self._origin, goals))

    def _affordable(self, costs: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.where(costs <= self.allowance + 1e-6, costs, np.inf)

    def _relax(
        self, starts: Spots, spent: NDArray[np.float64], goals: Spots, known: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """The least cost of each goal by one more leg, if that betters what is known, and where that leg starts."""
        least = spent[:, None] + np.hypot(starts[:, :1] - goals[:, 0], starts[:, 1:] - goals[:, 1])
        first, last = np.nonzero(least < np.minimum(known - 1e-6, self.allowance + 1e-6))
        costs = np.full(least.shape, np.inf)
        costs[first, last] = spent[first] + self.legs(starts[first], goals[last])
        return self._affordable(costs.min(0)), costs.argmin(0)

    @cached_property
    def _bends(self) -> tuple[Spots, NDArray[np.float64], NDArray[np.intp]]:
        """The start and the corners within reach, the cost of each, and the corner before it."""
        ringed = (self._centres[:, None] + _ROUND_A_DISC * (self._radii[:, None, None] + 0.02)).reshape(-1, 2)
        spots = np.vstack((ringed, self._going.corners)).round(2)
        spots = spots[np.hypot(*(spots - self._origin).T) < self.allowance]
        spots = np.vstack((self._origin, spots[self.has_room(spots)]))
        costs, before, fresh = np.full(len(spots), np.inf), np.zeros(len(spots), np.intp), np.zeros(1, np.intp)
        costs[0] = 0
        for _bend in range(_MOST_BENDS):
            found, through = self._relax(spots[fresh], costs[fresh], spots, costs)
            better = np.flatnonzero(found < costs - 1e-6)
            costs[better], before[better], fresh = found[better], fresh[through[better]], better
            if not len(fresh):
                break
        return spots, costs, before

    def winding(self, goals: Spots) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """The cost of each goal by the shortest way, and that way's last bend, for `path`."""
        spots, costs, _before = self._bends
        reached = np.flatnonzero(np.isfinite(costs))
        found, through = self._relax(spots[reached], costs[reached], goals, np.where(self.has_room(goals), np.inf, 0))
        return found, reached[through]

    def path(self, goal: Sequence[float], bend: int = 0) -> Path:
        backwards = [Point(float(goal[0]), float(goal[1]))]
        while bend:
            spots, _costs, before = self._bends
            backwards.append(Point(*spots[bend].tolist()))
            bend = before[bend]
        return (self.start, *reversed(backwards))

    def way(self, goals: Spots) -> Path | None:
        """To the cheapest of these goals. A straight way to the first of them is always taken."""
        if np.isfinite(self.straight(goals[:1])[0]):
            return self.path(goals[0])
        if not self.has_room(goals).any():
            return None
        costs, bends = self.winding(goals)
        return self.path(goals[best], bends[best]) if np.isfinite(costs[best := costs.argmin()]) else None

    def towards(self, goal: Point) -> Path:
        """As near to it as one can get."""
        aim = np.array([goal.xy])
        if not (far := self.start.distance(goal)):
            return (self.start, self.start)
        reach = far if far <= self.allowance else self.allowance - 0.01
        furthest = (self._origin + (aim - self._origin) * reach / far).round(2)
        if np.isfinite(self.straight(furthest)[0]):
            return self.path(furthest[0])
        fan = circle(24, math.atan2(goal.y - self.start.y, goal.x - self.start.x))[np.r_[0:7, 18:24]]
        spots = np.vstack(
            (
                self._origin + (furthest - self._origin) * np.linspace(0, 1, 16)[:, None],
                *(furthest + circle(8) * each for each in (0.7, 1.5, 3)),
                *(self._origin + fan * reach * each for each in (0.4, 0.7, 0.9)),
            )
        ).round(2)
        spots[0] = self._origin
        left, costs, bends = np.hypot(*(spots - aim).T), self.straight(spots), np.zeros(len(spots), np.intp)
        if left[np.isfinite(costs)].min(initial=far) > left[self.has_room(spots)].min(initial=far) + 1.0:
            costs, bends = self.winding(spots)
        best = (left + costs / 50).argmin()
        return self.path(spots[best], bends[best])
