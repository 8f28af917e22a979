"""Tricks that take some rounds to prepare: a sentry killed, two killed at once, a group lured away, a light put out.

Each branches the patrols' future where the trick is played, and plans again against that branch. The squad weighs them
afresh every turn, and keeps the one that makes its leader's plan the cheapest.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, permutations, zip_longest

import numpy as np
from attrs import evolve, frozen
from scipy.spatial import KDTree

from commandos.bots.mission import task_assignment
from commandos.bots.mission.planning.danger import ALERT
from commandos.bots.mission.planning.grid import Mask
from commandos.bots.mission.planning.kill_spots import silent_kill
from commandos.bots.mission.planning.meddling import UNDISTURBED, Lure, Meddling
from commandos.bots.mission.planning.plans import Arrival, Plan
from commandos.bots.mission.planning.vistas import vista
from commandos.bots.mission.task_assignment import Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner, throwing_spots
from commandos.games.mission.events import Noise, Sound
from commandos.games.mission.rules import noise
from commandos.games.mission.rules.pebbles import PEBBLE_RANGE
from commandos.games.mission.state import FULL_ALARM, Figure, Gait, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Point, short_turn

TROUBLED = 18.0  # a plan that costs this much more than its time is worth a trick
_WORTH_IT, _A_ROUND = 4.0, 2.5
_DETOUR = 16.0  # a sentry farther off the way than this is not in it
_NEAR_THE_TROUBLE = 4  # rounds. One who has longer to go need not think of tricks yet
_SAFE = 6.0  # the risk of getting into place
_A_PEBBLE = 4.0  # what their wariness costs
_LURE_WORKS = {5.5: 0.63, 6.9: 0.54}  # by how far from them it lands: the chance that one of three throws brings them
_AN_ORDER = 12.0
_IF_NONE_WILL_DO = 3  # times as many are weighed, where lures help much and yet none is safe
_CALMING_TAKES = 3  # rounds
_SHORT_OF_HIS_RANGE = 0.4
_WORTH_THE_WALK = 0.7  # of that distance: from a nearer place they would be back too soon
_A_LOUD_THROW = 9.0  # on 2D6, seldom more
_SECTORS, _ONTO_HIM = 8, 60.0  # round a group; degrees


@frozen
class Scheme:
    value: float
    parts: Mapping[str, Task]  # what each of those who take part does first, in the order in which they act
    meddling: Meddling  # what everybody may count on


NO_SCHEME = Scheme(np.inf, {}, UNDISTURBED)


def left_after(parts: Mapping[str, Task], tasks: Sequence[Task]) -> list[Task]:
    """A man whom a scheme kills need not be killed again."""
    victims = {part.target for part in parts.values() if part.job is TaskKind.STRIKE}
    return [task for task in tasks if not (task.job is TaskKind.STRIKE and task.target in victims)]


def wariness(table: Table) -> float:
    """What it costs to make a group Attentif, besides its faster round: the captain earns an order by it."""
    return _A_PEBBLE + _AN_ORDER * table.scenario.rules.captain


def is_troubled(plan: Plan, figure: Figure) -> bool:
    ways = plan.stage.ways
    far = float(plan.stage.distances[ways.chart.nearest(figure.at)])
    return plan.value(figure.at) > TROUBLED + _A_ROUND * far / max(1.0, ways.paces[Gait.WALK])


def best_scheme(mind: TaskPlanner, leader: Figure, tasks: Sequence[Task]) -> Scheme:
    plan = mind.plan(leader, tasks)
    if not (mind.manner.lures and is_troubled(plan, leader)):
        return NO_SCHEME
    found = min(_Schemer(mind, leader, tasks, plan).schemes(), key=lambda each: each.value, default=NO_SCHEME)
    return found if found.value < plan.value(leader.at) - _WORTH_IT else NO_SCHEME


class _Schemer:
    def __init__(self, mind: TaskPlanner, leader: Figure, tasks: Sequence[Task], plan: Plan) -> None:
        self.mind, self.table, self.leader, self.tasks, self.plan = mind, mind.table, leader, tasks, plan
        self.chart, self.now = plan.stage.ways.chart, plan.value(leader.at)
        self.hands = [each for each in mind.squad.squad if each.able and not (each.frenzied or each.drags)]
        self._throwers = [each for each in self.hands if not each.is_creature]
        self._arrivals: dict[str, list[Arrival]] = {}

    def schemes(self) -> Iterator[Scheme]:
        """No trick does more than being rid of the group would, which spares it weighing most lures."""
        if self._stalls_in > min(_NEAR_THE_TROUBLE, max(0, len(self._arrives(self.leader)) - 2)):
            return
        fair_game, wanted = task_assignment.fair_game(self.table), {task.target for task in self.tasks}
        marked = [group for group in self.mind.outlook.calm if not wanted.isdisjoint(group.members)]
        for group in marked if self.mind.manner.dice else ():
            if all(each in fair_game for each in self.table.members(group)):
                yield from self._kill_both(group)  # with his bodyguard
        culprits, best = sorted(self._culprits(), key=lambda each: each[0]), self.now - _WORTH_IT
        for freed, group in culprits if self.mind.manner.dice else ():
            members, found = self.table.members(group), list[Scheme]()
            if freed < best and all(each in fair_game for each in members) and group not in marked:
                found += self._kill(group) if len(members) == 1 else self._kill_both(group)
            if self._as_a_lure(freed, max(_LURE_WORKS.values())) < min([best, *(each.value for each in found)]):
                found += self._lures(group)
            best = min([best, *(each.value for each in found)])
            yield from found
        yield from self._douses()

    def _as_a_lure(self, if_they_come: float, works: float) -> float:
        return works * if_they_come + (1 - works) * self.now + wariness(self.table)

    def _freed(self, meddling: Meddling) -> float:
        return self.mind.plan(self.leader, self.tasks, meddling).value(self.leader.at)

    def _helps(self, freed: float) -> bool:
        return freed < self.now - _WORTH_IT - TROUBLED / 2

    def _detour(self, at: Point) -> float:
        to_go = self.plan.stage.distances
        onward = min(to_go[self.chart.distances(at) < 3].min(initial=99), 99)
        return float(self.leader.at.distance(at) + onward - to_go[self.chart.nearest(self.leader.at)])

    def _culprits(self) -> Iterator[tuple[float, Group]]:
        """The groups on his way without which he would fare much better, and how he then would."""
        calm = self.mind.outlook.calm
        detours = {group.id: self._detour(self.table.members(group)[0].at) for group in calm}
        for group in sorted(calm, key=lambda each: detours[each.id])[: self.mind.manner.culprits]:
            if detours[group.id] <= _DETOUR and self._helps(freed := self._freed(UNDISTURBED.without(group.id, 1))):
                yield freed, group

    def _arrives(self, figure: Figure) -> list[Arrival]:
        if figure.id not in self._arrivals:
            self._arrivals[figure.id] = self.mind.arrivals(figure)
        return self._arrivals[figure.id]

    def _priced(self, parts: Mapping[str, Task], meddling: Meddling) -> Scheme:
        mind, leader, figures = self.mind, self.leader, self.table.figures
        own = [*([parts[leader.id]] if leader.id in parts else []), *left_after(parts, self.tasks)]
        value = mind.plan(leader, own, meddling).value(leader.at)
        for name in parts.keys() - {leader.id}:
            value += mind.plan(figures[name], [parts[name]], meddling).value(figures[name].at)
        return Scheme(value, parts, meddling)

    def _killers(self, victim: Figure) -> list[Figure]:
        ranked = self.mind.squad.ranked(victim.at, lambda each: 60 * silent_kill(self.table, each, victim))
        return [each for each in ranked if each in self.hands]

    def _kill(self, group: Group) -> Iterator[Scheme]:
        [victim] = self.table.members(group)
        task = Task(TaskKind.STRIKE, victim.id)
        for killer in self._killers(victim)[:1]:
            if killer.id == self.leader.id:
                yield self._priced({killer.id: task}, UNDISTURBED)
                continue
            # One who is waited for must say when, or he would always find a better moment later.
            cost, ahead = min((cost, n) for n, cost in enumerate(self._costs(killer, task)))
            if cost < self.now:
                yield self._priced({killer.id: evolve(task, due=ahead)}, UNDISTURBED.without(group.id, ahead + 1))

    def _kill_both(self, group: Group) -> Iterator[Scheme]:
        """Two commandos strike in one turn: first the man whom his comrade does not see."""
        victims = self.table.members(group)
        if len(victims) != 2 or len(killers := self._killers(victims[0])[:2]) < 2:
            return
        timings = []
        for (first, second), (one, other) in ((v, k) for v in permutations(victims) for k in permutations(killers)):
            parts = {
                one.id: Task(TaskKind.STRIKE, first.id, comrade_is_next=True),
                other.id: Task(TaskKind.STRIKE, second.id, comrade_is_dead=True),
            }
            costs = [self._costs(killer, parts[killer.id]) for killer in (one, other)]
            timings += [(float(cost), ahead, parts) for ahead, cost in enumerate(np.sum(costs, axis=0))]
        cost, ahead, parts = min(timings, key=lambda each: each[0])
        if cost < self.now:
            due = {name: evolve(task, due=ahead) for name, task in parts.items()}
            yield self._priced(due, UNDISTURBED.without(group.id, ahead + 1))

    def _costs(self, figure: Figure, task: Task) -> list[float]:
        """Of getting there and doing it, in each of the coming rounds."""
        stage = self.mind.stage(task, figure)
        return [
            float(((arrival.start if stage.takes_the_turn else arrival.unhurried) + finish).min())
            for arrival, finish in zip(self._arrives(figure), stage.finish, strict=False)
        ]

    def _douses(self) -> Iterator[Scheme]:
        lights = [each.at for each in self.table.site.lights if each.dousable or not each.fixed]
        for at in sorted(lights if self.table.scenario.night else (), key=self._detour)[:2]:
            if self._detour(at) <= _DETOUR and self._helps(self._freed(Meddling(doused=((at, 1),)))):
                task = Task(TaskKind.DOUSE, at=at)
                timings = [(cost, n, each.id) for each in self.hands for n, cost in enumerate(self._costs(each, task))]
                for _cost, ahead, name in sorted(timings)[:1]:
                    yield self._priced({name: evolve(task, due=ahead)}, Meddling(doused=((at, ahead + 1),)))

    @cached_property
    def _stalls_in(self) -> int:
        """The round by which the leader has got as far as he safely can."""
        to_go = self.plan.stage.distances
        fronts = [to_go[self._safe(each, n)].min(initial=np.inf) for n, each in enumerate(self._arrives(self.leader))]
        return next((n for n, front in enumerate(fronts) if front <= min(fronts) + 1.5), 0)

    def _safe(self, arrival: Arrival, ahead: int) -> Mask:
        safe: Mask = arrival.unhurried < _SAFE + _A_ROUND * (ahead + 1)
        return safe

    def _lures(self, group: Group) -> Iterator[Scheme]:
        """One more noise would put a group with three points in Alerte, so he lets it calm down first."""
        soonest = max(self._stalls_in, _CALMING_TAKES * (group.alarm + 1 >= FULL_ALARM))
        rounds = range(soonest, soonest + self.mind.manner.patience)
        found = [each for ahead in rounds for each in self._lures_in(ahead, group)]
        for scheme, lure, works in sorted(found, key=lambda each: each[0].value)[:1]:
            yield scheme
            if scheme.value < self.now and (unhurried := self._lured(evolve(lure, ahead=lure.ahead + 1))):
                yield evolve(unhurried, value=self._as_a_lure(unhurried.value, works))

    def _lures_in(self, ahead: int, group: Group) -> Iterator[tuple[Scheme, Lure, float]]:
        if not self._throwers or ahead >= len(self._arrives(self.leader)):
            return
        weighed, least = 0, np.inf
        rings = [[(at, works) for at in self._landings(group, ahead, far)] for far, works in _LURE_WORKS.items()]
        for at, works in filter(None, chain(*zip_longest(*rings))):
            if lured := self._lured(lure := Lure(group.id, ahead, at)):
                yield evolve(lured, value=self._as_a_lure(lured.value, works)), lure, works
                weighed, least = weighed + 1, min(least, lured.value)
                none_will_do = ALERT < least < self.now - 2 * ALERT
                if weighed >= self.mind.manner.lures * (_IF_NONE_WILL_DO if none_will_do else 1):
                    return

    def _lured(self, lure: Lure) -> Scheme | None:
        """Supposing that they come. None if nobody can safely throw it."""
        reach = partial(self._throws_at, lure.at, lure.ahead)
        if lure.ahead >= len(self._arrives(self.leader)) or reach(thrower := min(self._throwers, key=reach)) == np.inf:
            return None
        return self._priced({thrower.id: Task(TaskKind.THROW, at=lure.at, due=lure.ahead)}, Meddling(lure=lure))

    def _throws_at(self, at: Point, ahead: int, thrower: Figure) -> float:
        arrival = self._arrives(thrower)[ahead]
        spots = throwing_spots(self.table, self.mind.ways(thrower).chart, at)
        return float((arrival.unhurried + spots)[self._safe(arrival, ahead)].min(initial=np.inf))

    def _landings(self, group: Group, ahead: int, loudness: float) -> list[Point]:
        """On each side of the group, a place within a throw that it alone would hear.

        First come those that draw it away from him, and show it least of his way.
        """
        table, chart, outlook = self.table, self.chart, self.mind.outlook
        then = {each.id: outlook.coming(chart, each)[ahead].sentries for each in outlook.calm}

        def heard(sentries: Sequence[Figure], loudness: float) -> Mask:
            pebble = Noise(Sound.PEBBLE, sentries[0].at, loudness)
            return np.logical_or.reduce([chart.distances(s.at) < noise.carries(table, pebble, s) for s in sentries])  # type: ignore[no-any-return]

        fit = heard(then[group.id], loudness) & chart.on(GROUND) & ~self.plan.stage.ways.hops.deep
        fit &= ~heard(then[group.id][:1], loudness * _WORTH_THE_WALK)
        for name in then.keys() - {group.id}:
            fit &= ~heard(then[name], _A_LOUD_THROW)
        safe_ground = (self.mind.ways(f).chart.xy[self._safe(self._arrives(f)[ahead], ahead)] for f in self._throwers)
        stands = np.vstack([*safe_ground])
        fit[fit] = KDTree(stands).query(chart.xy[fit])[0] < PEBBLE_RANGE - _SHORT_OF_HIS_RANGE
        post = then[group.id][0].at
        around, found = vista(chart, table.site.opened, post), []
        for bearing in range(0, 360, 360 // _SECTORS):
            if (sector := fit & around.in_arc(bearing, 360 / _SECTORS)).any():
                found.append(chart.spots[int(np.where(sector, around.distance, 0).argmax())])
        his_way = self._his_way & (around.standing < 13)
        safe = self._safe(self._arrives(self.leader)[ahead], ahead)
        towards_him = post.bearing(chart.spots[int(np.where(safe, self.plan.stage.distances, np.inf).argmin())])

        def rank(at: Point) -> tuple[bool, float]:
            return abs(short_turn(towards_him, post.bearing(at))) < _ONTO_HIM, self._exposure(his_way, at)

        return sorted(found, key=rank)

    @cached_property
    def _his_way(self) -> Mask:
        """The spots that are hardly off his shortest way."""
        ways, here = self.plan.stage.ways, self.chart.nearest(self.leader.at)
        there_and_on = ways.distances_to(np.arange(len(self.chart)) == here) + self.plan.stage.distances
        on_it: Mask = there_and_on < there_and_on[here] + 2
        return on_it

    def _exposure(self, spots: Mask, eye: Point) -> float:
        return float(np.maximum(13 - vista(self.chart, self.table.site.opened, eye).standing[spots], 0).sum())
