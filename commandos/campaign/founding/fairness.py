"""What makes starts fair, by measure, and the search for some that are."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from commandos.campaign.hexes import Cell, HexMap

Start = tuple[Cell, ...]
Numbers = NDArray[np.int_]

FARTHEST_RIVAL = 5  # steps
RIVAL_SPREAD = 1
LAND_PERCENT = 75  # of the richest seat's, for the poorest
_OUT_OF_REACH = 99
_TRIED = 96  # other starts for one seat, at each step
_STALE = 4  # steps a seat with no gain, after which the search begins afresh
_WIDENING = 3000  # steps, by which a search that keeps failing has been given every cell


@frozen
class Measure:
    """Something that each start has by itself, whatever the others are."""

    values: Numbers  # by start
    spread: int  # the most by which two seats may differ
    least: int = 0


def steps_from(land: HexMap, cells: Iterable[Cell]) -> dict[Cell, int]:
    """To each cell that an army can reach."""
    steps = dict.fromkeys(cells, 0)
    for cell in (queue := list(steps)):
        for other in land.neighbours(cell):
            if other not in steps and not land.lands[other].blocks:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


@lru_cache(maxsize=2)
def _distances(land: HexMap) -> NDArray[np.int8]:
    walks = (steps_from(land, [cell]) for cell in land.open_cells)
    steps = np.array([[walk.get(cell, _OUT_OF_REACH) for cell in land.open_cells] for walk in walks])
    return np.asarray(steps.clip(max=_OUT_OF_REACH), dtype=np.int8)


class Survey:
    """A map's distances, from each of the starts that it offers."""

    def __init__(self, land: HexMap, starts: Sequence[Start]) -> None:
        self.starts, self._cells = starts, land.open_cells
        self._number = {cell: n for n, cell in enumerate(self._cells)}
        self._steps = _distances(land)
        self._held = np.array([[self._number[cell] for cell in start] for start in starts])
        self._away = self._steps[self._held].min(axis=1)

    def steps_to(self, cells: Iterable[Cell]) -> Numbers:
        """From each start to the nearest of them."""
        return np.asarray(self._away[:, [self._number[cell] for cell in cells]].min(axis=1, initial=_OUT_OF_REACH), int)

    def first_moves(self) -> Numbers:
        """How many cells lie beside each start."""
        return np.asarray((self._away == 1).sum(axis=1))

    def room(self, reach: int) -> Numbers:
        """How many other cells lie within reach of each start's first."""
        return np.asarray((self._steps[self._held[:, 0]] <= reach).sum(axis=1) - 1)

    def gaps(self, layouts: Numbers) -> Numbers:
        """By layout, the steps from each seat to each other."""
        to_each_cell = (self._away[layouts[:, :, None], cells[layouts][:, None]] for cells in self._held.T)
        gaps = reduce(np.minimum, to_each_cell)
        return np.asarray(gaps + _OUT_OF_REACH * np.eye(layouts.shape[1], dtype=int))

    def lands(self, layouts: Numbers, worth: Mapping[Cell, int]) -> Numbers:
        """By layout, the worth of what is nearer to each seat than to any other."""
        away = self._away[layouts]
        nearest = away == away.min(axis=1, keepdims=True)
        values = np.array([worth.get(cell, 1) for cell in self._cells], dtype=np.float32)  # for a quick product
        undisputed = (nearest.sum(axis=1, dtype=np.int8) == 1) * values
        return np.asarray((nearest.astype(np.float32) @ undisputed[:, :, None])[:, :, 0], dtype=int)


@frozen
class Fairness:
    survey: Survey
    nearest_rival: int  # steps, at least
    measures: Sequence[Measure]
    worth: Mapping[Cell, int]  # of the cells that count for more than one

    @property
    def holds(self) -> bool:
        """With every start of the survey taken."""
        return not self._faults(np.arange(len(self.survey.starts))[None])[0]

    def draw(self, seats: int, chance: random.Random, patience: int, share: float = 1) -> list[Start] | None:
        """From starts taken by lot, one seat at a time moves to a better place. None if `patience` steps find none.

        Each attempt may begin starts on only a `share` of the cells, drawn by lot, or the best nooks would always be taken.
        """
        starts = self.survey.starts
        roomy = [n for n in range(len(starts)) if all(each.values[n] >= each.least for each in self.measures)]
        firsts = list(dict.fromkeys(starts[n][0] for n in roomy))
        best, stale, layout, allowed = 0, _STALE * seats, np.zeros(seats, dtype=int), roomy
        for step in range(patience if roomy else 0):
            if afresh := stale >= _STALE * seats:
                some = set(chance.sample(firsts, math.ceil(len(firsts) * min(1, share + step / _WIDENING))))
                allowed = [n for n in roomy if starts[n][0] in some]
                layout = np.array(chance.choices(allowed, k=seats))
            layouts = np.tile(layout, (_TRIED + 1, 1))
            layouts[:-1, step % seats] = chance.choices(allowed, k=_TRIED)
            faults = self._faults(layouts)
            layout, fault = layouts[faults.argmin()], int(faults.min())
            if not fault:
                return [starts[n] for n in chance.sample(layout.tolist(), seats)]
            best, stale = (fault, 0) if afresh or fault < best else (best, stale + 1)
        return None

    def _faults(self, layouts: Numbers) -> Numbers:
        """How far each layout is from fair, in hundredths of a cell of land."""
        rival, land = self.survey.gaps(layouts).min(axis=2), self.survey.lands(layouts, self.worth)
        steps = 3 * (self.nearest_rival - rival).clip(0) + (rival - FARTHEST_RIVAL).clip(0)
        steps += _beyond(rival, RIVAL_SPREAD)
        for measure in self.measures:
            values = measure.values[layouts]
            steps += _beyond(values, measure.spread) + (measure.least - values).clip(0)
        poverty = (LAND_PERCENT * land.max(axis=1, keepdims=True) - 100 * land).clip(0)
        return np.asarray((150 * steps + poverty).sum(axis=1))


def _beyond(values: Numbers, spread: int) -> Numbers:
    return np.asarray((values - values.min(axis=1, keepdims=True) - spread).clip(0))
