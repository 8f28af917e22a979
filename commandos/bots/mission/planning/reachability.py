"""Everywhere that one figure can get in a turn, from every spot."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from attrs import evolve, frozen
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.edges import Traveller, hops_of
from commandos.bots.mission.planning.grid import Field, Indices, Mask
from commandos.bots.mission.planning.special_moves import Feat, Means, fixtures, scrambles
from commandos.engine.dice import Dice
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.odds import chances
from commandos.games.mission.combat.shooting import roll_shot
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.gear import Gear
from commandos.games.mission.props import Rope
from commandos.games.mission.rules import movement_cost, shooting
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table

_A_RETRY, _A_FALL = 5.0, 40.0  # in the units of `danger`
FAR = 500.0  # the distance to where he cannot get


@frozen
class Abilities:
    paces: tuple[tuple[Gait, float], ...]  # only the gaits open to him
    hides: bool
    initiative: int  # 0 if he is not to climb or jump
    grapnel_skill: int  # 0 if he has none
    picks_locks: bool

    @classmethod
    def of(cls, figure: Figure, burden: float = 0.0, dice: bool = True) -> "Abilities":
        """`burden` is what an inch costs him with a body in tow. Without `dice`, he tries nothing that can fail."""
        paces = {gait: movement_cost.pace(figure, gait) for gait in Gait}
        composed = not (burden or figure.frenzied)
        if burden:
            paces[Gait.WALK], paces[Gait.RUN] = paces[Gait.WALK] / burden, paces[Gait.RUN] / 2
        if not composed or figure.is_creature:
            del paces[Gait.CRAWL]
        nimble = dice and not burden and not figure.fighter.has(Trait.BEAST)
        return cls(
            tuple(paces.items()),
            composed,
            figure.stats.i * nimble,
            shooting.ballistic_skill(figure) * (nimble and Gear.GRAPNEL in figure.gear and figure.stats.bs > 0),
            Gear.LOCKPICKS in figure.gear,
        )


class Neighbours:
    """Where one hop leads from each spot, laid out so that the best of them is found for all spots at once."""

    def __init__(self, start: Indices, end: Indices, size: int) -> None:
        order, degrees = np.argsort(start, kind="stable"), np.bincount(start, minlength=size)
        start, end = start[order], end[order]
        columns = np.tile(np.arange(size), (degrees.max(initial=0) + 1, 1))  # a spot fills its own gaps
        columns[np.arange(len(start)) - np.searchsorted(start, start), start] = end
        # The few spots that have many neighbours get a table of their own, which keeps the main one short.
        usual = min(range(len(columns)), key=lambda n: n * size + (len(columns) - n) * np.sum(degrees > n))
        self._crowded = np.flatnonzero(degrees > usual)
        self._usual, self._others = columns[:usual].copy(), columns[usual:].take(self._crowded, axis=1)

    def least(self, values: Field) -> Field:
        """Over each spot's neighbours, and maybe the spot itself. `wrap` spares the check of each index."""
        least: Field = np.minimum.reduce(values.take(self._usual, mode="wrap"), initial=np.inf)
        others = np.minimum.reduce(values.take(self._others, mode="wrap"))
        least[self._crowded] = np.minimum(least[self._crowded], others)
        return least


@frozen(eq=False)
class Strides:
    """The hops up to one length."""

    anywhere: Neighbours
    covert: Neighbours | None  # None where he cannot hide


def cut_up(pace: float) -> tuple[int, float]:
    """A move, as so many hops of such a length."""
    count = max(1, int(pace / movement_cost.CRAWL + 1e-6))
    return count, pace / count


class Ways:
    def __init__(self, traveller: Traveller, abilities: Abilities, ropes: tuple[Rope, ...]) -> None:
        self.traveller, self.chart, self.abilities = traveller, traveller.chart, abilities
        self.paces, self.hops = dict(abilities.paces), hops_of(traveller)
        self.concealed: Mask = self.hops.concealed & abilities.hides
        self._costs = self.hops.cost
        self._strides: dict[tuple[float, bool], Strides] = {}
        priced = [*self._trudges(), *((feat, 0.0) for feat in fixtures(traveller, ropes)), *self._scrambles()]
        self.feats = [feat for feat, _price in priced]
        self.feat_start, self.feat_end = (
            np.array([getattr(f, end) for f in self.feats], np.intp) for end in ("start", "end")
        )
        self.feat_price = np.array([price for _feat, price in priced], np.float32)
        self.feat_is_long = np.array([feat.turns > 1 for feat in self.feats], bool)
        self.feat_is_loud = np.array([f.means is Means.FORCE and not abilities.picks_locks for f in self.feats], bool)

    def _trudges(self) -> Iterator[tuple[Feat, float]]:
        """Short moves that cost more than a hop: through a door, or over very difficult ground."""
        hops, pace = self.hops, self.paces[Gait.WALK]
        hop, span = cut_up(pace)[1], np.hypot(*(self.chart.xy[hops.start] - self.chart.xy[hops.end]).T)
        dear = (self._costs > hop) & (self._costs <= pace) & (span < max(1.3, 2 * self.chart.radius + 0.1))
        dear &= self._costs > np.minimum(span + movement_cost.DOOR_COST, span * movement_cost.DIFFICULT * 1.1) - 1e-3
        for start, end in zip(hops.start[dear].tolist(), hops.end[dear].tolist(), strict=True):
            yield Feat(Means.STEP, start, end, self.chart.spots[end]), 0.1

    def _scrambles(self) -> Iterator[tuple[Feat, float]]:
        skills = self.abilities
        if not skills.initiative:
            return
        passes = float(chances(lambda dice: characteristic_test(dice, rolls.CLIMB, skills.initiative).passed)[True])
        for feat in scrambles(self.traveller):
            if self.hops.deep[feat.start] or self.hops.deep[feat.end]:
                continue
            if feat.height <= self.paces[Gait.WALK]:
                chance = passes**feat.tests
                yield feat, 1 + (_A_FALL * (1 - chance) if feat.falls else _A_RETRY * (1 / chance - 1))
            elif skills.grapnel_skill and not feat.falls:
                yield evolve(feat, means=Means.GRAPNEL), 1 + _A_RETRY * (1 / _hooks(skills.grapnel_skill) - 1)

    def strides(self, length: float, gait: Gait) -> Strides:
        hops, runs = self.hops, gait is Gait.RUN
        if (length, runs) not in self._strides:
            usable = (self._costs <= length - 1e-4) & ~(runs & (hops.deep[hops.start] | hops.deep[hops.end]))
            covert = usable & hops.covert & self.concealed[hops.start] & (not runs)
            self._strides[length, runs] = Strides(self._linked(usable), self._linked(covert) if covert.any() else None)
        return self._strides[length, runs]

    def _linked(self, chosen: Mask) -> Neighbours:
        return Neighbours(self.hops.start[chosen], self.hops.end[chosen], len(self.chart))

    def distances_to(self, spots: Mask) -> Field:
        """In inches of open ground, with nobody in the way."""
        return _distances(self, spots.tobytes())

    def graph(self) -> csr_matrix:
        short = self._costs <= cut_up(self.paces[Gait.WALK])[1]
        effort = self.paces[Gait.WALK] * (1 + self.feat_is_long) + self.feat_price + 0.1
        ends = np.append(self.hops.start[short], self.feat_start), np.append(self.hops.end[short], self.feat_end)
        return csr_matrix((np.append(self._costs[short], effort), ends), (len(self.chart),) * 2)


@lru_cache(maxsize=8)
def _hooks(skill: int) -> float:
    def throw(dice: Dice) -> bool:
        return roll_shot(dice, skill).passed

    return float(chances(throw).get(True, 0)) or 1e-3


@notebook.keeps(16)
def _backwards(ways: Ways) -> csr_matrix:
    return ways.graph().T.tocsr()


@notebook.keeps(256)
def _distances(ways: Ways, packed: bytes) -> Field:
    if not (sources := np.flatnonzero(np.frombuffer(packed, bool))).size:
        return ways.chart.filled(FAR)
    found: Field = np.minimum(dijkstra(_backwards(ways), indices=sources, min_only=True), FAR).astype(np.float32)
    return found


_ways = notebook.keeps(24)(Ways)


def ways_of(table: Table, figure: Figure, burden: float = 0.0, dice: bool = True) -> Ways:
    traveller = Traveller.of(table, figure)
    if burden:  # a captive must not be drowned on the way
        traveller = evolve(traveller, walker=evolve(traveller.walker, swims=False))
    return _ways(traveller, Abilities.of(figure, burden, dice), () if burden else table.site.ropes)
