"""The shortest ways from one point to very many, as a tree: each way is that to a corner, and one leg more."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.astar import SLACK, jutting
from commandos.geometry.cones import Floats
from commandos.geometry.plane import Point
from commandos.geometry.sightlines import Rays


class WayTree:
    """Its points are the targets, then the start, then the corners."""

    def __init__(self, room: BaseGeometry, start: Point, targets: Floats, reach: float) -> None:
        corners, before, after = jutting(room.buffer(-SLACK, join_style="mitre"))
        outline, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(room)), return_index=True)
        edges, root = np.hstack([outline[:-1], outline[1:]])[ring[:-1] == ring[1:]], len(targets)
        self.points = np.vstack([targets, start.xy, corners])
        self.parents = np.full(len(self.points), root)
        self.lengths = np.full(len(self.points), np.inf)  # infinite where no way is short enough
        self.bends: list[int] = []  # each after its parent
        self.lengths[root] = 0
        waiting = shapely.intersects_xy(room, *self.points.T) | (np.arange(len(self.points)) == root)
        while np.isfinite((to_bends := np.where(waiting[root:], self.lengths[root:], np.inf)).min()):
            waiting[bend := root + int(to_bends.argmin())] = False
            (x, y), (dx, dy) = self.points[bend], self.points[bend] - self.points[self.parents[bend]]
            sides = [
                dx * each[bend - root - 1, 1] - dy * each[bend - root - 1, 0] for each in (before, after) if bend > root
            ]
            if sides and sides[0] * sides[1] < -1e-9:
                continue  # no taut way bends at a corner that it meets head on
            self.bends.append(bend)
            by_it = self.lengths[bend] + np.hypot(self.points[:, 0] - x, self.points[:, 1] - y)
            nearer = np.flatnonzero(waiting & (by_it < self.lengths - 1e-9) & (by_it <= reach))
            if sides:  # a taut way goes on round the corner, and never turns away from it
                ahead = self.points[nearer] - (x, y)
                nearer = nearer[(dx * ahead[:, 1] - dy * ahead[:, 0]) * (sides[0] + sides[1]) >= -1e-9]
            if not nearer.size:
                continue
            nearer = nearer[Rays(Point(x, y), self.points[nearer]).cross_none(edges)]
            self.lengths[nearer], self.parents[nearer] = by_it[nearer], bend

    def gather(self, combine: np.ufunc, by_leg: NDArray[Any]) -> NDArray[Any]:
        """For each point, the values of all the legs of its way."""
        whole = by_leg.copy()
        for bend in self.bends[1:]:
            whole[bend] = combine(by_leg[bend], whole[self.parents[bend]])
        return np.asarray(combine(by_leg, whole[self.parents]))
