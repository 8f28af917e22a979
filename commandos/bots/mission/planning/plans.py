"""The least risky way through a figure's tasks, worked backwards from the last round, for every spot at once."""

import math
import random
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from attrs import evolve, frozen

from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.danger import Danger
from commandos.bots.mission.planning.grid import NEVER, Field, Grid, Indices, Mask
from commandos.bots.mission.planning.reachability import Ways, cut_up
from commandos.bots.mission.planning.special_moves import Feat
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point

_A_HOP = np.float32(0.03)
_AN_INCH_AWAY = np.float32(0.01)  # each round: of two equal plans, the one that gets on early is the safer
_SPARE_ROUNDS, _A_CLOSE_SHAVE = 5, 3.0  # a die may go wrong, so each of the last rounds costs more than the one before
_JUST_SHORT = 2.0  # of staying beside the spot where the task is done, rather than stepping onto it
_TOO_LATE, _AN_INCH_SHORT = 1500.0, 4.0

_A_LEANING, _A_LEANINGS_WIDTH = 2.0, 20.0  # the most that it adds to a round; inches
Rests = dict[Gait, Field]  # what it is worth to end a turn at each spot


class _Timing(NamedTuple):
    takes_the_turn: bool
    at_a_walk: bool
    is_the_end: bool


@frozen(eq=False)
class PlanStep:
    """Getting to where one task is done."""

    ways: Ways
    dangers: Sequence[Danger]
    finish: Sequence[Field]  # in each round, the cost of doing it from each spot
    takes_the_turn: bool = False  # or else it is done on arriving
    lands: Sequence[int] = ()  # in each round, where doing it leaves him; by default where he is
    is_the_end: bool = False  # nothing can befall him afterwards
    afar: Sequence[Field] = ()  # the cost of doing it with a shot instead, which leaves him where he is
    at_a_walk: bool = False  # it cannot be done after running
    stakes: Field | None = None  # what an alert costs at each spot, as a share of the usual
    is_steady: bool = False  # its last round stands for any, so its goal need not move with a man who walks about

    @cached_property
    def goal(self) -> Mask:
        """Where it can first be done."""
        costs = (self.afar or self.finish)[:: -1 if self.is_steady else 1]
        return next((spots for cost in costs if (spots := np.isfinite(cost)).any()), np.isfinite(costs[0]))

    @cached_property
    def distances(self) -> Field:
        return self.ways.distances_to(self.goal)


@frozen
class Option:
    """A way to spend this turn."""

    value: float
    afterwards: float  # the part of it that comes once he has moved
    gait: Gait
    hops: tuple[tuple[int, bool], ...] = ()  # each spot, and whether he goes there under cover
    feat: Feat | None = None


@frozen(eq=False, slots=False)
class Prospect:
    """What each spot is worth in one round of a stage."""

    ways: Ways
    danger: Danger
    rests: Rests
    next_rests: Field  # at a walk, for a feat that takes two turns
    doing: tuple[Field, ...] = ()  # to spend it on the task: by hand, and with a shot

    @cached_property
    def value(self) -> Field:
        """As it begins. This is the costly part, and of a plan's first round it is seldom asked for."""
        ways, danger, rests = self.ways, self.danger, self.rests
        value = _least({gait: _relax(ways, danger, gait, pace, rests[gait])[-1] for gait, pace in ways.paces.items()})
        if ways.feats:
            np.minimum.at(value, ways.feat_start, _feats(ways, danger, rests, self.next_rests))
        return reduce(np.minimum, self.doing, value)


class Plan:
    def __init__(
        self,
        stages: Sequence[PlanStep],
        a_round: float,
        lateness: float = 1.0,
        taste: int | None = None,
        soonest: tuple[int, ...] = (),
    ) -> None:
        """`a_round` is the cost of time, and `lateness` scales that of never finishing.

        `soonest` has, for each stage, the first round in which he could be at it. No earlier one is worked out.
        """
        stage = self.stage = stages[0]
        later = Plan(stages[1:], a_round, lateness, taste, soonest[1:]) if stages[1:] else None
        late = float(later.last_value.min()) if later else 0.0
        timing = _Timing(stage.takes_the_turn, stage.at_a_walk, stage.is_the_end)
        terms = _terms(stage.ways, stage.goal.tobytes(), a_round, lateness, late, taste, timing)
        self.last_value: Field = terms.too_late
        self.rounds: list[Prospect] = []
        packed = {id(cost): cost.tobytes() for cost in {id(c): c for c in (*stage.finish, *stage.afar)}.values()}
        first = min((*soonest, 0)[0], len(stage.dangers) - 1)
        for n in reversed(range(first, len(stage.dangers))):
            chance = _Chance(
                packed[id(stage.finish[n])],
                packed[id(stage.afar[n])] if stage.afar else None,
                stage.lands[n] if stage.lands else None,
            )
            hurry = (a_round > 0) * max(0, _SPARE_ROUNDS + 1 + n - len(stage.dangers))
            following = self.rounds[0] if self.rounds else None
            self.rounds.insert(
                0, _prospect(terms, stage.dangers[n], chance, hurry, following, later.rounds[n] if later else None)
            )
        self.rounds[:0] = self.rounds[:1] * first
        self.rests = [each.rests for each in self.rounds]

    def hedged(self, others: Sequence["Plan"], chance: float) -> "Plan":
        """Once he has moved, the worst of these for him may take this one's place."""

        def blend(each: list[Field]) -> Field:
            return each[0] * np.float32(1 - chance) + reduce(np.maximum, each) * np.float32(chance)

        firsts, plan = [each.rounds[0] for each in (self, *others)], copy(self)
        rests = {gait: blend([first.rests[gait] for first in firsts]) for gait in firsts[0].rests}
        doing = tuple(blend(list(each)) for each in zip(*(first.doing for first in firsts), strict=True))
        plan.rounds, plan.rests = (
            [evolve(firsts[0], rests=rests, doing=doing), *self.rounds[1:]],
            [rests, *self.rests[1:]],
        )
        return plan

    def value(self, at: Point, ahead: int = 0) -> float:
        return float(self.rounds[min(ahead, len(self.rounds) - 1)].value[self.stage.ways.chart.nearest(at)])

    def stakes(self, at: Point) -> float:
        return 1.0 if self.stage.stakes is None else float(self.stage.stakes[self.stage.ways.chart.nearest(at)])

    def staying(self, at: Point) -> float:
        return float(_least(self.rests[0])[self.stage.ways.chart.nearest(at)])

    def is_there(self, at: Point) -> bool:
        chart = self.stage.ways.chart
        return bool(np.isfinite(self.stage.finish[0][chart.nearest(at)])) and at.within(
            0.02, chart.spots[chart.nearest(at)]
        )

    def doing_it(self, at: Point) -> tuple[float, float]:
        """What it is worth to spend this turn on the task, from where he is: by hand, and with a shot."""
        here = self.stage.ways.chart.nearest(at)
        by_hand, afar, *_rest = (*(float(value[here]) for value in self.rounds[0].doing), np.inf, np.inf)
        return by_hand, afar

    def feat_ahead(self, at: Point) -> Feat | None:
        """The one that he means to begin next turn, from here."""
        ways, here = self.stage.ways, self.stage.ways.chart.nearest(at)
        if len(self.rests) < 3 or not (from_here := np.flatnonzero(ways.feat_start == here)).size:
            return None
        values = _feats(ways, self.stage.dangers[1], self.rests[1], self.rests[2][Gait.WALK])[from_here]
        return ways.feats[from_here[values.argmin()]] if values.min() <= self.rounds[1].value[here] + 1e-3 else None

    def options(
        self, at: Point, paces: dict[Gait, float], opened: frozenset[int], barred: Mask, pull: Field | None = None
    ) -> list[Option]:
        """The best way to spend this turn at each gait, by a feat, and by staying put. `pull` adds to each spot's cost."""
        ways, danger = self.stage.ways, self.stage.dangers[0]
        here, extra = ways.chart.nearest(at), np.float32(0) if pull is None else pull
        rests = {gait: rest + extra for gait, rest in self.rests[0].items()}
        still = min(rests, key=lambda gait: rests[gait][here])
        just_short = bool(np.isfinite(self.stage.finish[0][here])) and not self.is_there(at)
        staying = float(rests[still][here]) + _JUST_SHORT * just_short
        options = [Option(staying, staying, still)]
        for gait in paces if just_short else ():
            options.append(Option(float(rests[gait][here]), float(rests[gait][here]), gait, ((here, False),)))
        first_hops = ways.hops.from_point(at, max((cut_up(pace)[1] for pace in paces.values()), default=0), opened)
        for gait, pace in paces.items():
            options += _route(ways, danger, gait, pace, rests[gait], barred, here, first_hops)
        if Gait.WALK in paces and ways.feats:
            next_rests = (self.rests[1][Gait.WALK] if len(self.rests) > 1 else self.last_value) + extra
            values = _feats(ways, danger, rests, next_rests) + np.where(barred[ways.feat_end], NEVER, 0)
            for n in np.flatnonzero(ways.feat_start == here).tolist():
                options.append(Option(float(values[n]), float(values[n]), Gait.WALK, feat=ways.feats[n]))
        return sorted((option for option in options if np.isfinite(option.value)), key=lambda option: option.value)


@frozen(eq=False)
class Arrival:
    """The least that it costs him to be at each spot, in one of the coming rounds."""

    start: Field  # as it begins
    unhurried: Field  # once he has moved without running


def arrivals(ways: Ways, dangers: Sequence[Danger], at: Point, a_round: float) -> list[Arrival]:
    """A plan worked forwards, to time a trick. A hop is taken to cost the same both ways."""
    start, delayed, found = ways.chart.filled(np.inf), ways.chart.filled(np.inf), []
    start[ways.chart.nearest(at)] = 0
    nothing = dict.fromkeys(ways.paces, ways.chart.filled(0))
    for danger in dangers:
        moved = {
            gait: _relax(ways, danger, gait, pace, start)[-1] + danger.resting[gait]
            for gait, pace in ways.paces.items()
        }
        found.append(Arrival(start, _least({gait: cost for gait, cost in moved.items() if gait is not Gait.RUN})))
        by_feat = start[ways.feat_start] + _feats(ways, danger, nothing, nothing[Gait.WALK])
        by_feat += danger.resting[Gait.WALK][ways.feat_end]
        start, delayed = np.minimum(_least(moved), delayed), ways.chart.filled(np.inf)
        for costs, chosen in ((start, ~ways.feat_is_long), (delayed, ways.feat_is_long)):
            np.minimum.at(costs, ways.feat_end[chosen], by_feat[chosen])
        start += np.float32(a_round)
    return found


@notebook.keeps(8)
def _leaning(chart: Grid, taste: int) -> Field:
    """Gentle hills and hollows over the table, which tip the balance between ways that are about as good."""
    chance = random.Random(taste)
    waves = (
        np.sin(chart.xy @ (math.cos(way), math.sin(way)) * math.tau / _A_LEANINGS_WIDTH + chance.uniform(0, math.tau))
        for way in [chance.uniform(0, math.pi) for _wave in range(3)]
    )
    return np.asarray((sum(waves) / 3 + 1) * _A_LEANING / 2, np.float32)


def _least(rests: Rests) -> Field:
    least: Field = reduce(np.minimum, rests.values())
    return least


@frozen(eq=False)
class _Terms:
    """What holds for a stage in every round."""

    ways: Ways
    timing: _Timing
    wait: Field  # what a round costs at each spot
    too_late: Field


@notebook.keeps(128)
def _terms(
    ways: Ways, goal: bytes, a_round: float, lateness: float, late: float, taste: int | None, timing: _Timing
) -> _Terms:
    distances = ways.distances_to(np.frombuffer(goal, bool))
    wait = np.float32(a_round) + _AN_INCH_AWAY * distances * bool(a_round)
    if a_round and taste is not None:
        wait = wait + _leaning(ways.chart, taste)
    return _Terms(
        ways, timing, wait, (_TOO_LATE + _AN_INCH_SHORT * distances) * np.float32(lateness) + np.float32(late)
    )


class _Chance(NamedTuple):
    """Of doing a task in one round. Its costs are packed, so that they can be keys."""

    by_hand: bytes
    afar: bytes | None
    lands: int | None


@notebook.keeps(200)
def _prospect(
    terms: _Terms, danger: Danger, chance: _Chance, hurry: int, following: Prospect | None, later: Prospect | None
) -> Prospect:
    """From the following round of this stage, and the same round of the later stage. Plans that end alike share them."""
    ways, timing, finish = terms.ways, terms.timing, np.frombuffer(chance.by_hand, np.float32)
    onwards = terms.wait + np.float32(_A_CLOSE_SHAVE * hurry) + (following.value if following else terms.too_late)
    rests = {gait: danger.resting[gait] + onwards for gait in ways.paces}
    if later:
        done = {gait: later.rests.get(gait, later.rests[Gait.RUN]) for gait in ways.paces}
    else:
        done = {gait: danger.resting[gait] * np.float32(not timing.is_the_end) for gait in ways.paces}
    for gait in () if timing.takes_the_turn else ways.paces.keys() - {Gait.RUN} if timing.at_a_walk else ways.paces:
        np.minimum(rests[gait], finish + done[gait], out=rests[gait])
    next_rests = following.rests[Gait.WALK] if following else terms.too_late
    if not timing.takes_the_turn:
        return Prospect(ways, danger, rests, next_rests)
    doing = [finish + (_least(done) if chance.lands is None else done[Gait.RUN][chance.lands])]
    doing += [np.frombuffer(chance.afar, np.float32) + done[Gait.RUN]] if chance.afar else []
    return Prospect(ways, danger, rests, next_rests, tuple(doing))


def _feats(ways: Ways, danger: Danger, rests: Rests, next_rests: Field) -> Field:
    start, end, passing = ways.feat_start, ways.feat_end, danger.openly[Gait.WALK]
    slowly = danger.resting[Gait.WALK][start] + danger.seen[end] + next_rests[end] + np.float32(2)
    values = np.where(ways.feat_is_long, slowly, rests[Gait.WALK][end] + passing[start] / 2)
    total: Field = values + passing[end] + ways.feat_price + ways.feat_is_loud * danger.racket[start]
    return total


def _halves(danger: Danger, gait: Gait) -> tuple[Field, Field]:
    """A hop bears half the risk of each of its ends."""
    half = np.float32(0.5)
    return danger.openly[gait] * half + _A_HOP, danger.covertly[gait] * half + _A_HOP


def _relax(ways: Ways, danger: Danger, gait: Gait, pace: float, rest: Field, barred: Mask | None = None) -> list[Field]:
    """What each spot is worth with no hop left, then with one, and so on."""
    count, length = cut_up(pace)
    strides, (openly, covertly) = ways.strides(length, gait), _halves(danger, gait)
    values = [rest]
    for _hop in range(count):
        value = values[-1] if barred is None else np.where(barred, NEVER, values[-1])
        best = np.minimum(values[-1], strides.anywhere.least(value + openly) + openly)
        if strides.covert:
            np.minimum(best, strides.covert.least(value + covertly) + covertly, out=best)
        values.append(best)
    return values


def _route(
    ways: Ways,
    danger: Danger,
    gait: Gait,
    pace: float,
    rest: Field,
    barred: Mask,
    here: int,
    first_hops: tuple[Indices, Field, Mask],
) -> Iterator[Option]:
    values, length = _relax(ways, danger, gait, pace, rest, barred), cut_up(pace)[1]
    (openly, covertly), hops = _halves(danger, gait), ways.hops
    ends, costs, covert = first_hops
    taken: list[tuple[int, bool]] = []
    total = np.inf
    for value in reversed(values[:-1]):
        usable = (costs <= length - 1e-4) & (costs > 0.05) & ~barred[ends] & ~(hops.deep[ends] & (gait is Gait.RUN))
        covert = covert & (ways.abilities.hides and gait is not Gait.RUN)
        bold, sly = openly[ends] + openly[here], covertly[ends] + covertly[here]
        covert &= sly < bold
        risks = np.where(covert, sly, bold)
        worth = np.where(usable, value[ends] + risks, NEVER)
        if not usable.any() or (taken and worth.min() >= rest[here]):
            break
        best = int(worth.argmin())
        total = total if taken else float(worth[best])
        here = int(ends[best])
        taken.append((here, bool(covert[best])))
        onward = np.flatnonzero(hops.start == here)
        ends, costs, covert = hops.end[onward], hops.cost[onward], hops.covert[onward]
    if taken:
        yield Option(total, float(rest[here]), gait, tuple(taken))
