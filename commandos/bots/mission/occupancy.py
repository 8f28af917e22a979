"""Where an unseen commando may be, after Isla's occupancy maps: it spreads from the last clue, and what is seen is cleared."""

from collections.abc import Iterable

import numpy as np
from attrs import evolve
from scipy.sparse import csr_matrix, diags

from commandos.bots.mission.hidden_enemies import stand_in
from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.grid import Field
from commandos.bots.mission.planning.reachability import Ways, ways_of
from commandos.bots.mission.planning.vistas import PRONE, UNCOVERED, vista
from commandos.games.mission.rules import sight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.view import Clue, Vantage
from commandos.geometry.plane import Point

_HOPS_A_TURN, _HOP = 4, 2.0  # a run
_DRIFT = 0.6  # how much likelier a hop is, for each inch by which it brings him nearer his goal
_LINGERS_IN_COVER = 4.0  # as against one hop out of it
_ANYWHERE_NEAR, _NEAR = 1e-5, 6.0  # so that the search goes on when every likely place has been cleared
_LIES_DOWN, _HIDES = 0.4, 0.7  # the chance that he does, where that keeps him from being seen
_A_BEAT, _LEFT_FOR_ANOTHER = 4.0, 0.05  # the inches round his spot that a searcher takes on
_TWICE_AS_FAR = 8.0  # a place so far away must be twice as likely


class Occupancy:
    """It is worked out afresh each turn, from the last clue and from where the sentries have stood since."""

    def __init__(self, table: Table, clue: Clue, vantages: Iterable[Vantage], goals: Iterable[Point]) -> None:
        self._table, now = table, table.clock.round
        [self._anyone] = stand_in(table).values()
        self._ways = ways_of(table, self._anyone)
        chart = self.chart = self._ways.chart
        awake = [man for man in table.force(Side.ANTAGONIST) if table.takes_orders(man) and man.conscious]
        vantages = [*vantages, *(Vantage(man.id, man.at, now) for man in awake)]
        hop = _hop(self._ways, tuple(map(chart.nearest, goals)))
        anywhere = _ANYWHERE_NEAR * np.exp(-chart.distances(clue.at) / _NEAR)
        chance = chart.filled(0)
        chance[chart.nearest(clue.at)] = 1
        for number in range(clue.round, now + 1):
            for _hop_made in range(_HOPS_A_TURN // (2 if number == clue.round else 1)):  # his turn was partly spent
                chance = hop @ chance
            chance = chance + anywhere
            for each in {(each.figure, each.at): each for each in vantages if 0 <= number - each.round <= 1}.values():
                chance *= self._unseen_from(each)
            chance /= chance.sum() or 1
        self.chance: Field = chance

    def _unseen_from(self, vantage: Vantage) -> Field:
        """The chance that a commando on each spot would have escaped this man's eye. At night, each is taken to be dark."""
        table, chart = self._table, self.chart
        man, mark = table.figures[vantage.figure], sight.mark_of(table, self._anyone)
        standing, prone, hidden = (
            min(sight.reach(table, man, each, lit=not table.scenario.night)[0], table.scenario.size.x * 2)
            for each in (mark, evolve(mark, prone=True), evolve(mark, hidden=True))
        )
        around = vista(chart, table.site.opened, chart.spots[chart.nearest(vantage.at)], standing)
        unseen = np.where(around.spread(PRONE) <= prone, 0, np.where(around.standing <= standing, _LIES_DOWN, 1))
        sheltered = np.isinf(around.spread(UNCOVERED)) | self._ways.hops.sunk
        hides = sheltered & self._ways.concealed & (around.distance > hidden)
        return np.asarray(np.maximum(unseen, _HIDES * hides), np.float32)

    def claim(self, searcher: Figure) -> Point:
        """The likeliest place for its distance from him. Those who ask after him are sent elsewhere."""
        chart = self.chart
        spot = chart.spots[int(np.argmax(self.chance / (1 + chart.distances(searcher.at) / _TWICE_AS_FAR)))]
        self.chance[vista(chart, self._table.site.opened, spot).standing <= _A_BEAT] *= _LEFT_FOR_ANOTHER
        return spot


@notebook.keeps(16)
def _hop(ways: Ways, goals: tuple[int, ...]) -> csr_matrix:
    """From each spot, as a column, the chance of being on each other after one hop."""
    to_go = ways.distances_to(np.isin(np.arange(len(ways.chart)), goals))
    graph = ways.graph().tocoo()
    gained = np.clip(to_go[graph.row] - to_go[graph.col], -_HOP, _HOP)
    weights = np.exp(_DRIFT * gained) * np.minimum(1, _HOP / graph.data)
    hops = csr_matrix((weights, (graph.col, graph.row)), graph.shape) + diags(1 + _LINGERS_IN_COVER * ways.concealed)
    return csr_matrix(hops.multiply(1 / hops.sum(axis=0)), dtype=np.float32)
