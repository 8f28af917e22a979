"""The spots that are seen from a point. Doors come and go, so they are left out of what is kept."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.grid import NEVER, Field, Grid, Indices, Mask
from commandos.games.mission.rules import cover
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.shelters import Shelter
from commandos.geometry.sightlines import Rays, Sightlines
from commandos.geometry.terrain import Terrain, lay_out
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.geometry.walls import Walls

NEAR = 14.0  # enough for most questions
_REACHES = (NEAR, 22.0, math.inf)  # so few that one answer serves for many questions
# The rows of a glance. The last two are for one who hides, where nothing conceals him.
STANDING, PRONE, UNCOVERED, UNCOVERED_PRONE = range(4)
IN_THE_OPEN, IF_HE_HIDES = slice(STANDING, UNCOVERED), slice(UNCOVERED, None)


@frozen(eq=False)
class Glance:
    """Only the spots at which one who stands is in line of sight."""

    spots: Indices
    far: NDArray[np.float32]  # in each row, the distance if he is seen so
    away: NDArray[np.float32]  # east and south, for each inch of that distance

    def in_arc(self, facing: float, arc: float) -> Mask:
        return _in_arc(self.away, facing, arc)

    def only(self, kept: Mask) -> "Glance":
        return Glance(self.spots[kept], self.far.compress(kept, axis=1), self.away.compress(kept, axis=1))


@frozen(eq=False, slots=False)
class Vista:
    """The same, spread over every spot."""

    chart: Grid
    eye: Point
    glance: Glance

    @cached_property
    def distance(self) -> Field:
        return self.chart.distances(self.eye)

    @cached_property
    def standing(self) -> Field:
        """The distance, if one who stands there is in line of sight."""
        return self.spread(STANDING)

    def spread(self, row: int) -> Field:
        far = self.chart.filled(np.inf)
        far[self.glance.spots] = self.glance.far[row]
        return far

    def in_arc(self, facing: float, arc: float) -> Mask:
        return _in_arc(self._away, facing, arc)

    @cached_property
    def _away(self) -> NDArray[np.float32]:
        return _directions(self.chart.xy - self.eye.xy, self.distance)


def _directions(offsets: NDArray[np.float64], distances: Field) -> NDArray[np.float32]:
    return np.ascontiguousarray(offsets.T / np.maximum(distances, 1e-6), np.float32)


def _in_arc(away: NDArray[np.float32], facing: float, arc: float) -> Mask:
    turn, edge = math.radians(facing), math.cos(math.radians(min(arc, 360) / 2)) - 1e-5
    return np.asarray(away[0] * math.sin(turn) - away[1] * math.cos(turn) >= edge)


def glance(chart: Grid, opened: frozenset[int], eye: Point, reach: float = NEAR) -> Glance:
    """It goes at least so far."""
    doors = _doors(chart)
    seen, behind = _through_open_doors(chart, opened | doors, eye, next(each for each in _REACHES if each >= reach))
    shut = [hidden for door, hidden in behind if door not in opened]
    return seen.only(~np.logical_or.reduce(shut)) if shut else seen


def vista(chart: Grid, opened: frozenset[int], eye: Point, reach: float = NEAR) -> Vista:
    return _vista(chart, opened, eye, next(each for each in _REACHES if each >= reach))


@notebook.keeps(200)
def _vista(chart: Grid, opened: frozenset[int], eye: Point, reach: float) -> Vista:
    return Vista(chart, eye, glance(chart, opened, eye, reach))


@notebook.keeps(8)
def _doors(chart: Grid) -> frozenset[int]:
    return frozenset(chart.ground.of(TerrainKind.DOOR))


@notebook.keeps(8)
def _door_edges(chart: Grid) -> tuple[NDArray[np.float64], Indices]:
    """Each straight part of a door, and whose it is."""
    parts = [(edge, n) for n, shape in chart.ground.of(TerrainKind.DOOR).items() for edge in Walls([shape]).segments]
    return np.array([edge for edge, _door in parts]).reshape(-1, 4), np.array([door for _edge, door in parts], np.intp)


@notebook.keeps(256)
def _sheltering(chart: Grid, shelter: Shelter, on: str) -> Callable[[Point], Mask]:
    return shelter.over(chart.xy[chart.surfaces[on]])


@notebook.keeps(3000)
def _through_open_doors(
    chart: Grid, opened: frozenset[int], eye: Point, reach: float
) -> tuple[Glance, list[tuple[int, Mask]]]:
    """And the doors that would hide some of it, if they were shut."""
    terrain, ground, distance = lay_out(chart.ground, opened), chart.ground, chart.distances(eye)
    seen, ducks, sheltered = distance <= reach, np.ones(len(chart), bool), np.zeros(len(chart), bool)
    for lines, surfaces in _alike(chart, terrain, eye):
        spots = np.concatenate([np.flatnonzero(seen[chart.surfaces[on]]) + chart.surfaces[on].start for on in surfaces])
        if len(spots):
            seen[spots] = lines.clear_to_each(eye, chart.xy[spots], surfaces[0])
        for on in surfaces:
            there, part = Point(0, 0, on), chart.surfaces[on]
            if seen[part].any():
                sheltered[part] = _sheltering(chart, cover.shelter(terrain, eye, there, chart.radius), on)(eye)
                if ground.level(there) <= ground.level(eye):
                    ducks[part] = lines.has_low_walls and _sheltering(chart, lines.low_walls, on)(eye)
    spots = np.flatnonzero(seen)
    far, ducks, sheltered = distance[spots], ducks[spots], sheltered[spots]
    rows = np.where([np.zeros_like(ducks), ducks, sheltered, ducks | sheltered], NEVER, far)
    return Glance(spots, rows, _directions(chart.xy[spots] - eye.xy, far)), list(_behind_doors(chart, eye, spots))


def _alike(chart: Grid, terrain: Terrain, eye: Point) -> Iterator[tuple[Sightlines, list[str]]]:
    """Roofs of one height are seen alike."""
    found: dict[tuple[Sightlines, bool], list[str]] = {}
    for on in chart.surfaces:
        found.setdefault((terrain.sightlines(eye, Point(0, 0, on)), on == GROUND), []).append(on)
    return ((lines, surfaces) for (lines, _is_ground), surfaces in found.items())


def _behind_doors(chart: Grid, eye: Point, spots: Indices) -> Iterator[tuple[int, Mask]]:
    edges, doors = _door_edges(chart)
    if not (len(doors) and len(spots)):
        return
    rays, level = Rays(eye, chart.xy[spots]), np.maximum(chart.levels[spots], chart.ground.level(eye))
    ray, edge = rays.crossed(edges)
    for door in np.unique(doors[edge]).tolist():
        hidden = np.zeros(len(spots), bool)
        hidden[ray[doors[edge] == door]] = True
        yield door, hidden & (level < chart.ground.pieces[door].top)
