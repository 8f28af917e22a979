"""Short moves between spots, and what each costs. A turn's move is a few of them."""

from functools import lru_cache

import numpy as np
import shapely
from attrs import evolve, field, frozen
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from commandos.bots.mission.planning.grid import Field, Grid, Indices, Mask, chart_of
from commandos.engine.dice import Dice
from commandos.games.mission.props import Props
from commandos.games.mission.rules import cover, movement_cost, reactions
from commandos.games.mission.state import Figure, State
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain import Walker
from commandos.geometry.terrain_pieces import SLOW, WET, TerrainKind

LONGEST_HOP = 3.0
_AT_ONCE = 256  # spots whose distances to all others are held in memory
_BEARINGS = 24  # for which a current's help is worked out


@frozen(cache_hash=True)
class Traveller:
    """All that decides where a figure can go, and at what cost. Those alike in it share their ways."""

    chart: Grid
    site: Props
    walker: Walker
    aquatic: bool
    figure: Figure = field(eq=False)
    table: Table = field(eq=False)  # with nobody on it

    @classmethod
    def of(cls, table: Table, figure: Figure) -> "Traveller":
        """Doors come and go with the patrols, so all are taken to be shut. Only forcing one changes his ways."""
        windows = table.site.opened - table.ground.of(TerrainKind.DOOR).keys()
        site = Props(table.site.breaches, frozenset(windows), table.site.locked, boats=table.site.boats)
        plain = evolve(figure.copy(), swimming=False, turns_under=None, drags=())
        walker = Walker(figure.radius, not figure.is_commando, movement_cost.can_swim(figure) or figure.swimming)
        return cls(chart_of(table.ground, figure.radius), site, walker, figure.aquatic, plain, _empty(table, site))

    def at(self, point: Point) -> Figure:
        return evolve(self.figure, at=point)

    def on(self, site: Props) -> "Traveller":
        return evolve(self, site=site, table=_empty(self.table, site))


def _empty(table: Table, site: Props) -> Table:
    return Table(table.scenario, State(Dice(0), {}, {}, site=site), reactions.resolve_reactions)


class Hops:
    def __init__(self, traveller: Traveller) -> None:
        self.traveller, chart, table = traveller, traveller.chart, traveller.table
        self.chart = chart
        dry = chart.within(table.terrain.decks) | ~chart.on(GROUND)
        self.deep: Mask = chart.within(table.ground.deep_water) & ~dry
        wet = chart.within(table.ground.region(*WET)) & ~dry & traveller.aquatic
        self.sunk: Mask = self.deep | wet  # where the water conceals him from all
        self._rates = self._going(dry)
        self.slowness: Field = np.maximum(np.median(self._rates, axis=1), 1).astype(np.float32)
        self._cover = {on: cover.concealment(table, traveller.at(Point(0, 0, on))) for on in chart.surfaces}
        self.concealed: Mask = self.deep.copy()  # where he can hide, or dive
        for on, spots in chart.surfaces.items():
            self.concealed[spots] |= shapely.intersects_xy(self._cover[on], *chart.xy[spots].T)
        pairs = chart.tree.query_pairs(LONGEST_HOP, output_type="ndarray")
        found, barred = [], []
        for on in chart.surfaces:
            a, b = pairs[chart.on(on)[pairs].all(axis=1)].T
            is_open, door, covert = self._survey(on, np.stack([chart.xy[a], chart.xy[b]], axis=1))
            covert |= self.deep[a] & self.deep[b]
            barred += [np.stack([a, b])[:, ~is_open], np.stack([b, a])[:, ~is_open]]
            found += [(one[is_open], other[is_open], door[is_open], covert[is_open]) for one, other in ((a, b), (b, a))]
        self.start, self.end, door, self.covert = (np.concatenate(column) for column in zip(*found, strict=True))
        self.cost = self._cost(chart.xy[self.start], self.start, self.end) + _tolls(door, frozenset())
        self._straight = len(self.cost)
        self._add_bends(*np.hstack(barred))

    def _add_bends(self, start: Indices, end: Indices) -> None:
        """Between spots that a corner parts. Without them, each corner would waste the rest of a hop."""
        graph = csr_matrix((self.cost, (self.start, self.end)), (len(self.chart),) * 2)
        sources, row = np.unique(start, return_inverse=True)
        cost = np.full(len(start), np.inf, np.float32)
        for first in range(0, len(sources), _AT_ONCE):
            far = dijkstra(graph, indices=sources[first : first + _AT_ONCE], limit=LONGEST_HOP)
            these = (first <= row) & (row < first + _AT_ONCE)
            cost[these] = far[row[these] - first, end[these]]
        near = np.isfinite(cost)
        self.start, self.end = np.append(self.start, start[near]), np.append(self.end, end[near])
        self.cost, self.covert = np.append(self.cost, cost[near]), np.append(self.covert, np.zeros(near.sum(), bool))

    def _going(self, dry: Mask) -> Field:
        """What an inch costs at each spot, on each bearing. The rules are asked once for each sort of ground."""
        chart, table = self.chart, self.traveller.table
        rates = np.ones((len(chart), _BEARINGS), np.float32)
        under = np.array([chart.within(shape) & ~dry for shape in table.ground.of(*SLOW).values()]).T
        for sort in np.unique(under, axis=0) if under.size else ():
            if sort.any():
                alike = (under == sort).all(axis=1)
                spot = chart.spots[alike.argmax()]
                ends = (spot.ahead((n + 0.5) * 360 / _BEARINGS, 1e-4) for n in range(_BEARINGS))
                rates[alike] = [movement_cost.rate_between(table, self.traveller.figure, spot, end) for end in ends]
        return rates

    def _survey(self, on: str, ends: NDArray[np.float64]) -> tuple[Mask, Indices, Mask]:
        """For some lines: whether each is open, the door that it brushes or −1, and whether it keeps to cover."""
        table, lines = self.traveller.table, shapely.linestrings(ends)
        door = np.full(len(ends), -1)
        for number, shape in table.ground.of(TerrainKind.DOOR).items() if on == GROUND else ():
            door[shapely.dwithin(shape, lines, self.chart.radius - movement_cost.BRUSH_PAST)] = number
        is_open = table.terrain.floor(on, self.traveller.walker).are_open(ends)
        return is_open, door, np.asarray(shapely.covers(self._cover[on], lines))

    def _cost(self, origins: NDArray[np.float64], start: Indices, end: Indices) -> Field:
        dx, dy = (self.chart.xy[end] - origins).T
        heading = (np.degrees(np.arctan2(dx, -dy)) % 360 * _BEARINGS / 360).astype(np.intp) % _BEARINGS
        rate = np.maximum(self._rates[start, heading], self._rates[end, heading])
        cost: Field = (np.maximum(np.hypot(dx, dy), 1e-6) * rate).astype(np.float32)
        return cost

    def from_point(self, point: Point, reach: float, opened: frozenset[int]) -> tuple[Indices, Field, Mask]:
        """The hops from a place that need not be a spot: where to, at what cost, and whether under cover."""
        chart, here = self.chart, self.chart.nearest(point)
        reach = min(reach / min(1.0, float(self._rates[here].min())), max(reach, LONGEST_HOP))  # a current may help
        end = np.flatnonzero((chart.distances(point) <= reach) & chart.on(point.on))
        origins = np.broadcast_to(np.array(point.xy) + 1e-7, (len(end), 2))
        is_open, door, covert = self._survey(point.on, np.stack([origins, chart.xy[end]], axis=1))
        cost = self._cost(origins, np.full(len(end), here), end) + _tolls(door, opened)
        covert |= self.deep[end] & self.traveller.table.terrain.is_deep(point)
        bends = self._straight + np.flatnonzero(self.start[self._straight :] == here)
        return (
            np.append(end[is_open], self.end[bends]),
            np.append(cost[is_open], self.cost[bends] + np.float32(point.distance(chart.spots[here]))),
            np.append(covert[is_open], self.covert[bends]),
        )


def _tolls(door: Indices, opened: frozenset[int]) -> Field:
    return np.float32(movement_cost.DOOR_COST) * ((door >= 0) & ~np.isin(door, list(opened)))


hops_of = lru_cache(maxsize=12)(Hops)
