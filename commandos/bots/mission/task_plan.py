"""A commando's tasks, as a plan."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.bots.mission import task_assignment
from commandos.bots.mission.manner import FARTHEST_AHEAD, Manner
from commandos.bots.mission.planning import stakes
from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.danger import ALERT, Danger, RiskMap
from commandos.bots.mission.planning.grid import NEVER, Field, Grid, Mask
from commandos.bots.mission.planning.kill_spots import Ambush, Comrades, kill_costs, some_day
from commandos.bots.mission.planning.meddling import UNDISTURBED, Answer, Meddling
from commandos.bots.mission.planning.plans import Arrival, Plan, PlanStep, arrivals
from commandos.bots.mission.planning.reachability import Ways, ways_of
from commandos.bots.mission.planning.vistas import vista
from commandos.bots.mission.task_assignment import Assignment, Task, TaskKind
from commandos.games.mission import rolls
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import bombs, captain, dragging, items_and_captives, pebbles
from commandos.games.mission.rules.captain import About, Halt, Switch
from commandos.games.mission.rules.light import TOKEN_RADIUS
from commandos.games.mission.rules.pebbles import PEBBLE_RANGE
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain

_LURKING, _SCHEMING = 4, 8  # rounds
_A_LOB = np.float32(2)  # it strays farther
_A_ROUND, _A_ROUND_IN_A_FIGHT = 1.5, 4.0
_SLACK = 1.2  # what a round in hand is worth besides, against a captain who may upset any timetable
_AT_BEST = 1.25  # times his fastest pace, with a current or a straighter way than the spots allow
_HE_ANSWERS, _WITHIN_AN_ORDER = 0.7, 18.0
_ROUNDS_IN_HAND, _A_NEAR_THING = 5, 1.0  # before the last in which a fuse is sure to be in time
_A_LATE_FUSE, _A_BOMB_IN_SIGHT = 130.0, 0.4
FUSE = bombs.DELAYS[0]  # the shortest leaves him two turns to get clear, and the sentries the least time


class TaskPlanner:
    """Plans for any commando, against one state of the table."""

    def __init__(self, table: Table, manner: Manner) -> None:
        self.table, self.manner = table, manner
        now, last = table.clock.round, task_assignment.deadline(table)
        self.alarm = any(group.alert and table.members(group) for group in table.groups.values())
        # A horizon that stays put from turn to turn lets each turn reuse the last one's work.
        usual = last - now + 1 if last and last - now < FARTHEST_AHEAD else FARTHEST_AHEAD - now % 8
        self.outlook = RiskMap(
            table,
            usual,
            manner.caution * (not task_assignment.wants_the_alarm(table.scenario.objectives)),
            min(manner.foresight, manner.trust) if table.scenario.rules.captain else manner.foresight,
        )

    @cached_property
    def squad(self) -> Assignment:
        return Assignment(self.table)

    def ways(self, figure: Figure) -> Ways:
        burden = dragging.burden(self.table, figure, Gait.WALK) if figure.drags else 0.0
        return ways_of(self.table, figure, burden, self.manner.dice)

    def plan(self, figure: Figure, tasks: Sequence[Task], meddling: Meddling = UNDISTURBED, hurry: bool = True) -> Plan:
        stages = list(self._stages(figure, tasks or [Task(TaskKind.LURK)], meddling))
        if self.outlook.caution and self.outlook.calm and self.manner.dice:
            others = (each for each in self.squad.squad if each.id != figure.id)
            busy = any(self.squad.tasks[each.id] or each.items or each.drags for each in others)
            stages = stakes.priced(self.table, stages, busy or not tasks)
        usual = _A_ROUND + _SLACK * self.table.scenario.rules.captain
        a_round = (_A_ROUND_IN_A_FIGHT if self.alarm else usual) * (hurry and bool(tasks))
        return Plan(stages, a_round, max(1.0, self.manner.caution), self.manner.taste, self._soonest(figure, stages))

    def _soonest(self, figure: Figure, stages: Sequence[PlanStep]) -> tuple[int, ...]:
        """Only the rounds that it foresees are spared: the work on later ones serves for many turns."""
        first = stages[0]
        if first.takes_the_turn:  # where it can be done may change from round to round
            return ()
        turns = first.distances[first.ways.chart.nearest(figure.at)] / (_AT_BEST * max(first.ways.paces.values()) or 1)
        return 0, *[min(int(turns), self.outlook.foresight)] * (len(stages) - 1)

    def wary_plan(self, figure: Figure, tasks: Sequence[Task], meddling: Meddling, hurry: bool) -> Plan:
        """It allows for the order that the captain may give once he has seen this move."""
        plan = self.plan(figure, tasks, meddling, hurry)
        others = [self.plan(figure, tasks, evolve(meddling, answer=each), hurry) for each in self._answers(figure)]
        return plan.hedged(others, _HE_ANSWERS) if others else plan

    def _answers(self, figure: Figure) -> Iterator[Answer]:
        table = self.table
        if not (self.outlook.caution and captain.will_have_a_say(table)) or self.alarm:
            return
        far = {g.id: min(man.at.distance(figure.at) for man in table.members(g)) for g in self.outlook.calm}
        for group in sorted(far, key=far.__getitem__)[: self.manner.answers]:
            if far[group] <= _WITHIN_AN_ORDER:
                orders = [About(group), Halt(group), *Switch.for_group(table, table.groups[group])]
                yield from (Answer(group, order.instruction) for order in orders)

    def arrivals(self, figure: Figure) -> list[Arrival]:
        dangers = self.outlook.dangers(ways := self.ways(figure), figure)
        return arrivals(ways, dangers[: min(self.outlook.foresight, _SCHEMING)], figure.at, _A_ROUND)

    def stage(self, task: Task, figure: Figure, meddling: Meddling = UNDISTURBED) -> PlanStep:
        stage = self._stage(task, self.ways(figure), figure, meddling)
        if task.due is None:
            return stage
        never = stage.ways.chart.filled(np.inf)
        return evolve(stage, finish=[cost if n == task.due else never for n, cost in enumerate(stage.finish)], afar=())

    def approach(self, figure: Figure, task: Task) -> Plan:
        """Only as far as where he could do it. Nobody is fooled by a disguise: he is not to be seen at all."""
        figure = evolve(figure, disguised=False)
        ways = self.ways(figure)
        if task.job is TaskKind.STRIKE:
            victim = self.table.figures[task.target]
            ambush = Ambush(self.table, ways, figure, victim, self.outlook.caution)
            rounds = self.outlook.coming(ways.chart, self.table.groups[victim.group or ""])
            spots = [ambush.openings(round_) for round_ in rounds]
        else:
            spots = [np.isfinite(cost) for cost in self.stage(task, figure).finish]
        finish, dangers = [*map(_only_at, spots)], self.outlook.dangers(ways, figure)
        return Plan(
            [PlanStep(ways, dangers, finish, task.job is TaskKind.STRIKE, is_the_end=True)],
            _A_ROUND,
            self.manner.caution,
        )

    def _stages(self, figure: Figure, tasks: Sequence[Task], meddling: Meddling) -> Iterator[PlanStep]:
        for task in tasks:
            yield self.stage(task, figure, meddling)
            if task.job is TaskKind.HAUL:
                figure = evolve(figure, drags=(*figure.drags, task.target))
            elif task.job is TaskKind.DUMP:
                figure = evolve(figure, drags=())
            elif task.job is TaskKind.DRESS:
                figure = evolve(figure, disguised=True)
            elif task.job is TaskKind.STRIKE:
                group = self.table.groups[self.table.figures[task.target].group or ""]
                is_the_last = len(self.table.members(group)) == 1 or task.comrade_is_next or task.comrade_is_dead
                meddling = meddling.without(group.id) if is_the_last else meddling

    def _stage(self, task: Task, ways: Ways, figure: Figure, meddling: Meddling) -> PlanStep:
        table, chart, dangers = self.table, ways.chart, self.outlook.dangers(ways, figure, meddling)

        def at(spots: Mask, takes_the_turn: bool = False, is_the_end: bool = False) -> PlanStep:
            return PlanStep(ways, dangers, [_only_at(spots)] * len(dangers), takes_the_turn, (), is_the_end)

        match task.job:
            case TaskKind.TAKE:
                item = dict(table.site.items)[task.target]
                return at(_touching(chart, table, item, reach_for(table, item), beyond=girth(table, item)))
            case TaskKind.FREE | TaskKind.HAUL | TaskKind.DRESS:
                body = table.figures[task.target]
                return at(_touching(chart, table, body.at, body.radius), task.job is TaskKind.DRESS)
            case TaskKind.DOUSE:
                assert task.at
                return at(_touching(chart, table, task.at, 2 * TOKEN_RADIUS))
            case TaskKind.THROW:
                assert task.at
                return PlanStep(ways, dangers, [throwing_spots(table, chart, task.at)] * len(dangers), at_a_walk=True)
            case TaskKind.DUMP:
                return at(out_of_sight(chart, dangers, 1.3))
            case TaskKind.STAY | TaskKind.LEAVE:
                assert task.place
                return at(_inside(chart, task.place), is_the_end=task.job is TaskKind.LEAVE)
            case TaskKind.PLANT:
                return PlanStep(ways, dangers, self._plantings(ways, task.pieces, dangers), takes_the_turn=True)
            case TaskKind.STRIKE if table.takes_orders(victim := table.figures[task.target]):
                return at(chart.on(victim.at.on) & (vista(chart, table.site.opened, victim.at).standing < 2.5))
            case TaskKind.STRIKE:
                return self._ambush(ways, figure, task, dangers, meddling)
        last = min(_LURKING, len(dangers))
        return PlanStep(ways, dangers[:last], [chart.filled(0 if n == last - 1 else np.inf) for n in range(last)])

    def _plantings(self, ways: Ways, pieces: tuple[int, ...], dangers: list[Danger]) -> list[Field]:
        spots, last, now = _against(ways.chart, pieces), self.table.scenario.rounds, self.table.clock.round
        costs = []
        for n in range(len(dangers)):
            late = now + n + FUSE + rolls.FUSE.faces - last if last else -np.inf
            haste = _A_LATE_FUSE * max(0, late) + _A_NEAR_THING * max(0, late + _ROUNDS_IN_HAND) ** 2
            found = np.maximum.reduce([danger.body_seen for danger in dangers[n : n + FUSE + 1]])
            costs.append(np.where(spots, _A_BOMB_IN_SIGHT * found + np.float32(haste), NEVER))
        return costs

    def _ambush(self, ways: Ways, figure: Figure, task: Task, dangers: list[Danger], meddling: Meddling) -> PlanStep:
        victim = self.table.figures[task.target]
        outlook, chart, group = self.outlook, ways.chart, self.table.groups[victim.group or ""]
        comrades = (
            Comrades.DIE_NEXT if task.comrade_is_next else Comrades.ARE_DEAD if task.comrade_is_dead else Comrades.LIVE
        )
        ambush = Ambush(self.table, ways, figure, victim, outlook.caution, comrades)
        unmasked = evolve(figure, disguised=False)
        without_him = outlook.dangers(ways, unmasked, meddling.without(group.id))
        others = [
            other for other in outlook.calm if other is not group and not meddling.is_gone(other.id, outlook.rounds)
        ]
        rounds, *beside = (outlook.coming(chart, each, meddling)[: outlook.foresight] for each in (group, *others))
        costs = [
            kill_costs(ambush, each, tuple(other[n] for other in beside), without_him[n])
            for n, each in enumerate(rounds)
        ]
        lands = [chart.nearest(ambush.victim_in(each).at) for each in rounds]
        shoots = Gear.MARKSMAN in figure.gear and figure.fighter.missiles and task.due is None
        shots = [ambush.by_a_shot(each) for each in rounds if shoots]
        if not (rest := len(dangers) - len(rounds)):
            return PlanStep(ways, dangers, costs, True, lands, afar=shots)
        routine, *theirs = (outlook.routine(chart, each) for each in (group, *others))
        later, afar, place = some_day(ambush, routine, tuple(theirs), without_him[-1])
        costs, lands = costs + [later] * rest, lands + [chart.nearest(place)] * rest
        return PlanStep(
            ways, dangers, costs, True, lands, afar=shots + [afar] * rest if shots else (), is_steady=task.due is None
        )


def out_of_sight(chart: Grid, dangers: Sequence[Danger], margin: float) -> Mask:
    """Where a body would lie unseen in these rounds, and anywhere so near."""
    watched = np.maximum.reduce([danger.body_seen for danger in dangers]) >= ALERT / 4
    near = chart.tree.query_pairs(margin, output_type="ndarray")
    unsafe: Mask = watched.copy()
    for one, other in (near.T, near.T[::-1]):
        unsafe[one[watched[other]]] = True
    return ~unsafe


def throwing_spots(table: Table, chart: Grid, at: Point) -> Field:
    """What it costs to land a pebble there from each spot."""
    costs = _only_at(vista(chart, table.site.opened, at).standing < PEBBLE_RANGE - 0.1)
    if table.scenario.rules.lob:
        costs = np.minimum(costs, _only_at(_lobs(chart, at)) + _A_LOB)
    return costs


@notebook.keeps(128)
def _lobs(chart: Grid, at: Point) -> Mask:
    terrain, near = Terrain(chart.ground), (chart.distances(at) < PEBBLE_RANGE - 0.1)
    near[near] = [pebbles.can_lob(terrain, chart.spots[n], at) for n in np.flatnonzero(near)]
    return np.asarray(near)


def _only_at(spots: Mask) -> Field:
    return np.where(spots, np.float32(0), NEVER)


def girth(table: Table, item: Point) -> float:
    """The radius of whoever stands on an item."""
    foes = (each for each in items_and_captives.standing_on(table, item) if not each.is_commando)
    return max((each.radius for each in foes), default=0.0)


def reach_for(table: Table, item: Point) -> float:
    """How far from an item his base may stop."""
    return far + items_and_captives.PAST_A_BASE - CONTACT if (far := girth(table, item)) else TOKEN_RADIUS


def _touching(chart: Grid, table: Table, at: Point, radius: float, beyond: float = 0.0) -> Mask:
    """Or else the nearest spots, from which a last step does it. `beyond` is the radius of a foe who is in the way."""
    far = np.where(chart.on(at.on), vista(chart, table.site.opened, at).standing, NEVER)
    far[far < (beyond and chart.radius + beyond + 2 * CONTACT)] = NEVER
    spots: Mask = np.isfinite(far) & (far <= max(chart.radius + radius + CONTACT - 0.01, far.min() + 0.3 + beyond))
    return spots


@notebook.keeps(32)
def _inside(chart: Grid, place: BaseGeometry) -> Mask:
    inside = chart.within(place)
    return inside if inside.any() else chart.within(place, 1.0)


@notebook.keeps(16)
def _against(chart: Grid, pieces: tuple[int, ...]) -> Mask:
    """The spots from which a bomb touches the most of these pieces."""
    touched = sum(
        chart.within(chart.ground.shapes[n], chart.radius + CONTACT - 0.01)
        & (chart.levels <= chart.ground.pieces[n].top)
        for n in pieces
    )
    return np.asarray(touched >= max(1, np.max(touched)))
