"""The ground within a figure's move, as small square cells, and the way that he would take to each."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.queries.watched_spots import Mask, Spots
from commandos.games.mission.rules import movement, movement_cost
from commandos.games.mission.rules.movement_cost import BRUSH_PAST, DOOR_COST, DOWNSTREAM
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain import Walker
from commandos.geometry.terrain_pieces import SLOW, TerrainKind
from commandos.geometry.way_tree import WayTree

_CELLS_TO_THE_RIM, _SMALLEST_CELL = 25, 0.1
_LONGEST_STEP = 0.4
_ROUNDING = 0.2  # of a cell. A way is searched for from every corner, and most corners only round off another
_BEARINGS = 24  # for which a current's help is asked
_MOST_DOORS = 62  # each is a bit of a number


class Cells(Spots):
    """A square of them, with the figure on the middle one."""

    def __init__(self, centre: Point, reach: float) -> None:
        self.side = max(_SMALLEST_CELL, reach / _CELLS_TO_THE_RIM)
        self._half = math.ceil(reach / self.side) + 1
        self.count = 2 * self._half + 1  # along each edge
        steps = np.arange(-self._half, self._half + 1) * self.side
        xy = np.stack(np.meshgrid(steps + centre.x, steps + centre.y, indexing="ij"), axis=-1).reshape(-1, 2)
        super().__init__(xy, centre, reach + 2 * self.side, min(_LONGEST_STEP, 2.5 * self.side))

    @property
    def corner(self) -> Point:
        return Point(*(self.xy[0] - self.side / 2).tolist())

    def numbers(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.intp]:
        """Of the cells that hold some points, or that are the nearest to them."""
        west, north, _on = self.corner
        column, row = (
            ((each - edge) / self.side).astype(np.intp).clip(0, self.count - 1)
            for each, edge in ((x, west), (y, north))
        )
        return np.asarray(column * self.count + row)

    def within(self, shape: BaseGeometry) -> Mask:
        return np.asarray(shapely.intersects_xy(shape, *self.xy.T))

    def widened(self, cells: Mask, by: float = 0.0) -> Mask:
        """By a cell all round, so that it holds every point of which its cells are a sample; and `by` more."""
        square = cells.reshape(self.count, self.count).copy()
        for lines in (square, square.T):  # not by scipy, which would take a fifth of the window's start to import
            for _step in range(1 + math.ceil(by / self.side)):
                lines[1:] |= lines[:-1]
                lines[:-1] |= lines[1:]
        return square.ravel()


class Ways:
    """Those of one walker. Each one's last leg is sampled about once a cell."""

    def __init__(self, cells: Cells, room: BaseGeometry, start: Point, wanted: Mask) -> None:
        self.targets = np.flatnonzero(wanted)
        tree = self._tree = WayTree(room, start, cells.xy[self.targets], cells.reach)
        self._reached = np.flatnonzero(np.isfinite(tree.lengths))
        starts, ends = (
            tree.points[tree.parents[self._reached]].astype(np.float32),
            tree.points[self._reached].astype(np.float32),
        )
        self._legs = ends - starts
        self._leg_lengths = np.hypot(*self._legs.T)
        parts = np.linspace(0, 1, _CELLS_TO_THE_RIM + 3, dtype=np.float32)[1:]
        self.samples = cells.numbers(*(starts[:, axis, None] + self._legs[:, axis, None] * parts for axis in (0, 1)))
        self.lengths = tree.lengths[: len(self.targets)]

    def _gather(self, combine: np.ufunc, by_leg: NDArray[Any]) -> NDArray[Any]:
        values = np.zeros(len(self._tree.points), by_leg.dtype)
        values[self._reached] = by_leg
        return self._tree.gather(combine, values)

    def meet(self, sampled: NDArray[Any]) -> NDArray[Any]:
        """For each target, all the bits that its way meets, of those that are given for each sample."""
        return self._gather(np.bitwise_or, np.bitwise_or.reduce(sampled, axis=1))[: len(self.targets)]

    def since(self, cells: Mask) -> Mask:
        """For each sample, whether its way has by then been in one of these cells."""
        on_the_leg = np.logical_or.accumulate(cells[self.samples], axis=1)
        before = self._gather(np.bitwise_or, on_the_leg[:, -1])[self._tree.parents[self._reached]]
        return np.asarray(on_the_leg | before[:, None])

    def costs(self, rates: NDArray[np.float32] | None) -> NDArray[Any]:
        """`rates` is what an inch costs in each cell, on each bearing."""
        if rates is None:
            return self.lengths
        heading = (np.arctan2(self._legs[:, 0], -self._legs[:, 1]) % math.tau / math.tau * _BEARINGS).astype(np.intp)
        by_leg = rates[self.samples, heading[:, None] % _BEARINGS].mean(axis=1) * self._leg_lengths
        return np.asarray(
            np.where(np.isfinite(self.lengths), self._gather(np.add, by_leg)[: len(self.targets)], np.inf)
        )


class Reach:
    """On his own surface. The rules' own way to a cell differs from this one by less than the cell."""

    def __init__(self, table: Table, figure: Figure, gait: Gait) -> None:
        self._table, self._figure = table, figure
        left, ground = movement.movement_left(table, figure, gait), table.ground
        here, on_the_ground = shapely.Point(figure.at.xy), figure.at.on == GROUND
        slow = [n for n, shape in ground.of(*SLOW).items() if on_the_ground and shape.dwithin(here, left)]
        carried = any(ground.pieces[n].current is not None for n in slow)
        cells = self.cells = Cells(figure.at, left / DOWNSTREAM if carried and figure.swimming else left)
        wet = ~cells.within(table.terrain.decks) if slow else np.zeros(len(cells.xy), bool)
        self.deep: Mask = cells.within(ground.deep_water) & wet
        rates, self._door_bits, self.doorways = self._rates(slow, wet), *self._doors()
        self.doors = np.zeros(len(cells.xy), np.int64)  # those that he opens on the way, as bits of `shut`
        self.ways: list[tuple[Ways, Mask]] = []  # each with those of its targets for which it is the one taken
        self._costs, bold = np.full(len(cells.xy), np.inf), movement_cost.walker(table, figure, gait)
        slowed = self._add(bold, cells.distances(figure.at) <= cells.reach, rates)
        for walker in movement_cost.warier(bold) if slowed.any() else ():
            if table.terrain.floor(figure.at.on, walker).has_room(figure.at):
                self._add(walker, slowed, rates)
        self.reached: Mask = (self._costs <= left) & ~self._taken() & ~(self.deep & (gait is Gait.RUN))
        cells.wanted = cells.widened(self._costs <= left, figure.radius * bool(figure.drags) + cells.side)

    def _add(self, walker: Walker, wanted: Mask, rates: NDArray[np.float32] | None) -> Mask:
        """His ways, where they cost the least so far. Returns the cells to which they are slowed."""
        figure, floor = self._figure, self._table.terrain.floor(self._figure.at.on, walker)
        enemies = [(each.at, each.radius) for each in self._table.enemies(figure) if each.at.on == figure.at.on]
        room = floor.surroundings(start := floor.nearest_room(figure.at), self.cells.reach + 1, enemies)
        plainer = room.simplify(self.cells.side * _ROUNDING)
        ways = Ways(self.cells, plainer if shapely.contains_xy(plainer, *start.xy) else room, start, wanted)
        doors = ways.meet(self._door_bits[ways.samples]) if self.shut else np.zeros(len(ways.targets), np.int64)
        costs = ways.costs(rates) + DOOR_COST * sum(
            (doors >> n & 1 for n in range(len(self.shut))), np.zeros(len(doors))
        )
        better = costs < self._costs[ways.targets] - 1e-3
        self._costs[ways.targets[better]], self.doors[ways.targets[better]] = costs[better], doors[better]
        self.ways.append((ways, better))
        slowed = np.zeros(len(wanted), bool)
        slowed[ways.targets] = np.isfinite(ways.lengths) & (costs > ways.lengths + 1e-3)
        return slowed

    def _rates(self, slow: list[int], wet: Mask) -> NDArray[np.float32] | None:
        """The rules are asked once for each sort of ground."""
        if not slow:
            return None
        cells, rates = self.cells, np.ones((len(wet), _BEARINGS), np.float32)
        sorts = (
            sum(
                (cells.within(self._table.ground.shapes[piece]) * 2.0**n for n, piece in enumerate(slow)),
                np.zeros(len(wet)),
            )
            * wet
        )
        for sort in np.unique(sorts[sorts > 0]):
            spot = Point(*cells.xy[(alike := sorts == sort).argmax()].tolist())
            bearings = range(_BEARINGS) if self._table.ground.current_at(spot) else [0]
            ends = (spot.ahead((n + 0.5) * 360 / _BEARINGS, 1e-6) for n in bearings)
            rates[alike] = [min(99.0, movement_cost.rate_between(self._table, self._figure, spot, end)) for end in ends]
        return rates

    def _doors(self) -> tuple[NDArray[np.int64], Mask]:
        """The cells across each shut door, and those in which he would stand in any doorway."""
        table, cells, at = self._table, self.cells, self._figure.at
        near = {
            n: shape
            for n, shape in table.ground.of(TerrainKind.DOOR, above=table.ground.level(at)).items()
            if shape.dwithin(shapely.Point(at.xy), cells.reach)
        }
        self.shut = [n for n in near if n not in table.site.opened][:_MOST_DOORS]
        bits = np.zeros(len(cells.xy), np.int64)
        for bit, door in enumerate(self.shut):
            bits[cells.within(near[door].buffer(0.6 * cells.side, cap_style="flat"))] |= 1 << bit
        return bits, cells.within(shapely.union_all(shapely.buffer([*near.values()], self._figure.radius - BRUSH_PAST)))

    def _taken(self) -> Mask:
        figure, taken = self._figure, np.zeros(len(self.cells.xy), bool)
        for other in self._table.around(figure.at, self.cells.reach + 2):
            if other.id != figure.id and other.on_the_table and not other.is_body and other.at.on == figure.at.on:
                taken |= self.cells.distances(other.at) < figure.radius + other.radius + CONTACT * (
                    other.side is not figure.side
                )
        return taken
