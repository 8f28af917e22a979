"""Obstacles grown by a base's radius."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

QUARTER = 4  # straight pieces in a quarter turn round a corner


def near_pairs(these: NDArray[np.object_], those: NDArray[np.object_], reach: float) -> NDArray[np.intp]:
    """As two rows of indices. Boxes go first, since a tree's own `dwithin` is slow."""
    boxes = shapely.bounds(these) + np.array([-reach, -reach, reach, reach])
    pairs = shapely.STRtree(those).query(shapely.box(*boxes.T))
    return pairs[:, shapely.dwithin(these[pairs[0]], those[pairs[1]], reach)]


def grown(obstacles: Sequence[BaseGeometry], by: float) -> BaseGeometry:
    """Cluster by cluster, so that a door or a breach changes only its own."""
    if not len(obstacles):
        return shapely.Polygon()
    shapes = np.array(obstacles)
    neighbours: list[list[int]] = [[] for _shape in shapes]
    for one, other in near_pairs(shapes, shapes, 2 * by + 1e-6).T.tolist():
        neighbours[one].append(other)
    parts, placed, drawn = [], set(), shapely.to_wkb(shapes)
    for first in (n for n in range(len(shapes)) if n not in placed):
        placed.add(first)
        for n in (cluster := [first]):
            cluster += (fresh := [other for other in neighbours[n] if other not in placed])
            placed.update(fresh)
        parts += _grown(tuple(drawn[sorted(cluster)]), by)
    return shapely.MultiPolygon(parts)


@lru_cache(maxsize=4096)
def _grown(cluster: tuple[bytes, ...], by: float) -> list[shapely.Polygon]:
    whole = shapely.union_all(shapely.buffer(shapely.from_wkb(cluster), by, quad_segs=QUARTER))
    return [part for part in shapely.get_parts(whole) if not part.is_empty]
