"""What is worth watching on a map, and from where."""

import random

import numpy as np
from scipy.sparse.csgraph import dijkstra

from commandos.bots.mission.guard_targets import wards
from commandos.bots.mission.hidden_enemies import stand_in
from commandos.bots.mission.planning.grid import Field, Mask
from commandos.bots.mission.planning.reachability import ways_of
from commandos.bots.mission.planning.vistas import PRONE, STANDING, vista
from commandos.games.mission.events import Seen
from commandos.games.mission.rules import light, sight
from commandos.games.mission.rules.duties import A_REAL_ROUND
from commandos.games.mission.scenario.schema import Side, ZoneKind
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Point

_ROUTES, _POSTS_TRIED = 5, 36
_STILL_WANTED = 0.3  # of a spot's worth, once somebody watches it
_FACINGS = range(0, 360, 45)

Post = tuple[float, Point, float]  # how much it watches, where, and which way


class Survey:
    """How much each spot is worth watching."""

    def __init__(self, table: Table, chance: random.Random) -> None:
        self.table, self.chance = table, chance
        [intruder] = stand_in(table).values()
        self.ways = ways_of(table, intruder)
        chart = self.chart = self.ways.chart
        entries = [chart.within(zone.shape) for zone in table.scenario.zones_of(ZoneKind.ENTRY)]
        entries += [chart.distances(f.at) < 1.5 for f in (*table.force(Side.PROTAGONIST), intruder)]
        self.entry: Mask = np.logical_or.reduce(entries)
        garrisons = [
            chart.within(zone.shape) for zone in table.scenario.zones_of(ZoneKind.GARRISON) if not zone.figures
        ]
        self.allowed: Mask = np.logical_or.reduce(garrisons or [~self.entry]) & ~self.entry
        middle = Point(table.scenario.size.x / 2, table.scenario.size.y / 2)
        self.wards = [chart.nearest(ward) for ward in wards(table, intruder.at) or [middle]]
        near = np.min([chart.distances(chart.spots[ward]) for ward in self.wards], axis=0)
        self.worth: Field = (np.exp(-near / 4) * 3 + self._traffic() * np.exp(-near / 20)).astype(np.float32)

    def _traffic(self) -> Field:
        """Each route is the shortest that keeps away from those before it."""
        chart, graph, traffic = self.chart, self.ways.graph(), self.chart.filled(0)
        for number in range(_ROUTES):
            dearer = graph.multiply(1 + 2 * traffic).tocsr()
            _far, came_from, _source = dijkstra(
                dearer, indices=np.flatnonzero(self.entry), min_only=True, return_predecessors=True
            )
            spot, near = self.wards[number % len(self.wards)], np.zeros(len(chart), bool)
            while spot >= 0:
                near |= chart.distances(chart.spots[spot]) < 2
                spot = came_from[spot]
            traffic += near
        return np.minimum(traffic, 2)

    def _watched(self, at: Point, facing: float) -> Mask:
        around = vista(self.chart, self.table.site.opened, at)
        return around.in_arc(facing, 1.5 * sight.ARC) & (around.standing <= (sight.SHORT_RANGE + sight.LONG_RANGE) / 2)

    def post(self, at: Point) -> Post:
        return max((float(self.worth[self._watched(at, facing)].sum()), at, float(facing)) for facing in _FACINGS)

    def posts(self, among: Mask) -> list[Post]:
        """A sample of dry spots on the ground, the best first."""
        weights = (self.worth + 0.02) * (among & self.chart.on(GROUND) & ~self.ways.hops.deep & self.allowed)
        spots = self.chance.choices(self.chart.spots, weights.tolist(), k=_POSTS_TRIED) if weights.any() else []
        return sorted(map(self.post, dict.fromkeys(spots)), reverse=True)

    def cover(self, post: Post) -> None:
        self.worth[self._watched(*post[1:])] *= _STILL_WANTED

    def watching(self, place: Point, man: Figure, prone: bool = False) -> Mask:
        """The spots from which he would see that place, even in the dark."""
        mark = sight.SightTarget(Seen.COMMANDO, "", place, prone)
        reach = sight.ordinary_reach(self.table, man, mark, light.is_lit(self.table, place, self._lamps))[0]
        around = vista(self.chart, self.table.site.opened, place, reach)
        return (around.spread(PRONE if prone else STANDING) < reach - 0.5) & (around.distance > 1.5)

    @property
    def _lamps(self) -> list[Point]:
        return [lamp.at for lamp in self.table.site.lights]

    @property
    def prize(self) -> Point:
        return self.chart.spots[self.wards[0]]

    def on_foot_from(self, at: Point) -> Field:
        return self.ways.distances_to(np.arange(len(self.chart)) == self.chart.nearest(at))

    def at_a_distance(self, at: Point, least: float, most: float) -> Mask:
        far = self.on_foot_from(at)
        return (far > least) & (far < most) & (self.chart.distances(at) > A_REAL_ROUND)
