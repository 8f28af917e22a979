"""What a commando does besides his tasks, when it makes his plan better: a kill, a pebble, a uniform, a body moved."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from attrs import evolve, frozen

from commandos.bots.mission import task_assignment
from commandos.bots.mission.bot import attempt
from commandos.bots.mission.hidden_enemies import best_guess
from commandos.bots.mission.plan_to_orders import alarm_cost, as_seen, imagine
from commandos.bots.mission.planning.danger import ALERT, noise_cost
from commandos.bots.mission.planning.kill_spots import silent_kill
from commandos.bots.mission.planning.plans import Plan
from commandos.bots.mission.task_assignment import Assignment, Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner, out_of_sight
from commandos.engine.errors import why_not
from commandos.games.mission import rolls
from commandos.games.mission.events import Noise, Sound
from commandos.games.mission.rules import dragging, noise
from commandos.games.mission.rules.disguise import Disguise
from commandos.games.mission.rules.pebbles import PEBBLE_RANGE, Pebble
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.games.mission.view import View
from commandos.geometry.plane import Point, short_turn

_TROUBLED = 22.0  # a plan that costs this much more than its time is worth a trick
_DETOUR = 16.0  # a sentry farther off the way than this is not in it
_KILL_TAKES = 3  # rounds, for those who wait on it
_AT_HAND = 6.0
_A_BODY_MATTERS, _A_BODY_TAKES = 9, 3  # rounds
_A_FAIR_THROW, _A_LOUD_THROW = 3, 4  # on each die


@frozen
class Clearance:
    """A sentry to be put out of someone's way."""

    killer: str
    victim: str
    gone: dict[str, int]


def _is_troubled(plan: Plan, figure: Figure) -> bool:
    ways = plan.stage.ways
    far = float(plan.stage.distances[ways.chart.nearest(figure.at)])
    return plan.value(figure.at) > _TROUBLED + 1.5 * far / max(1.0, ways.paces[Gait.WALK])


def clearance(mind: TaskPlanner, squad: Assignment, figure: Figure, tasks: Sequence[Task]) -> Clearance | None:
    """The lone sentry whose death would help him the most, if it is worth the risk of killing him."""
    table, plan = mind.table, mind.plan(figure, tasks)
    if not (fair_game := task_assignment.fair_game(table)) or not _is_troubled(plan, figure):
        return None
    chart, to_go, now = plan.stage.ways.chart, plan.stage.distances, plan.value(figure.at)
    lone = [members[0] for group in mind.outlook.calm if len(members := table.members(group)) == 1]
    lone = [sentry for sentry in lone if sentry in fair_game and all(task.target != sentry.id for task in tasks)]
    detour = {s.id: figure.at.distance(s.at) + min(to_go[chart.distances(s.at) < 3].min(initial=99), 99) for s in lone}
    best, least = None, now - 4
    for victim in sorted(lone, key=lambda sentry: detour[sentry.id])[:3]:
        if detour[victim.id] > to_go[chart.nearest(figure.at)] + _DETOUR:
            break
        group = victim.group or ""
        if (freed := mind.plan(figure, tasks, {group: _KILL_TAKES}).value(figure.at)) > least - _TROUBLED / 2:
            continue
        killer = squad.ranked(victim.at, partial(_as_a_killer, table, victim))[0]
        strike = Task(TaskKind.STRIKE, victim.id)
        if killer.id == figure.id:
            total = mind.plan(killer, [strike, *tasks]).value(killer.at)
        else:
            total = freed + mind.plan(killer, [strike]).value(killer.at)
        if total < least:
            best, least = Clearance(killer.id, victim.id, {group: _KILL_TAKES}), total
    return best


def _as_a_killer(table: Table, victim: Figure, figure: Figure) -> float:
    return 60 * silent_kill(table, figure, victim)


def _bodies_near(table: Table, figure: Figure) -> list[Figure]:
    bodies = [f for f in table.figures.values() if f.is_body and f.is_corpse and f.at.within(_AT_HAND, figure.at)]
    return sorted(bodies, key=lambda body: body.at.distance(figure.at))


def uniform(mind: TaskPlanner, figure: Figure, tasks: Sequence[Task]) -> Task | None:
    for corpse in _bodies_near(mind.table, figure):
        beside_it = evolve(figure, at=corpse.at, turn=TurnFlags())
        if not why_not(Disguise(figure.id, corpse.id).check, mind.table, beside_it):
            dress = Task(TaskKind.DRESS, corpse.id)
            gain = mind.plan(figure, tasks).value(figure.at) - mind.plan(figure, [dress, *tasks]).value(figure.at)
            return dress if gain > 1 else None
    return None


def is_safe(mind: TaskPlanner, figure: Figure, body: str) -> bool:
    """Whether no patrol will come upon it, for as long as that matters."""
    ways = mind.ways(evolve(figure, drags=()))
    dangers = mind.outlook.dangers(ways, evolve(figure, disguised=False))[:_A_BODY_MATTERS]
    return bool(out_of_sight(ways.chart, dangers, 0.0)[ways.chart.nearest(mind.table.figures[body].at)])


def tidying(mind: TaskPlanner, figure: Figure, tasks: Sequence[Task]) -> list[Task]:
    """Moving a body out of the patrols' way, if he is the nearest and has the time."""
    table = mind.table
    for body in _bodies_near(table, figure):
        others = [friend for friend in table.friends(figure) if friend.able and not friend.frenzied]
        theirs = any(body.id in f.drags or f.at.distance(body.at) < figure.at.distance(body.at) - 0.1 for f in others)
        too_heavy = why_not(partial(dragging.check_load, table, evolve(figure, drags=(body.id,)), Gait.WALK))
        if figure.frenzied or too_heavy or (theirs and body.id not in figure.drags) or is_safe(mind, figure, body.id):
            continue
        chore = [*([] if body.id in figure.drags else [Task(TaskKind.HAUL, body.id)]), Task(TaskKind.DUMP, body.id)]
        plan = mind.plan(evolve(figure, drags=()), tasks)
        delay = float(plan.values[min(_A_BODY_TAKES, len(plan.values) - 1)][plan.stage.ways.chart.nearest(figure.at)])
        if mind.plan(figure, chore).value(figure.at) < ALERT * 0.75 and delay < plan.value(figure.at) + ALERT:
            return chore
    return []


def diversion(view: View, mind: TaskPlanner, figure: Figure, duties: Mapping[str, Sequence[Task]]) -> Pebble | None:
    """A friend's pebble, to turn a sentry's back on him just before he moves. It must do the whole squad good."""
    table, plan = mind.table, mind.plan(figure, duties[figure.id])
    if not table.scenario.rules.free_order or not _is_troubled(plan, figure):
        return None
    best, most = None, noise_cost(0)
    for order in list(_throws(mind, figure))[:2]:
        fair, loud = imagine(view), imagine(view)
        for later, face in ((fair, _A_FAIR_THROW), (loud, _A_LOUD_THROW)):
            later.dice.force(rolls.PEBBLE.name, always=face)
            attempt(later, order)
        if not 0 < alarm_cost(fair.events) <= alarm_cost(loud.events) < ALERT * 0.6:
            continue
        after, gain = TaskPlanner(best_guess(as_seen(view, fair)), mind.manner), 0.0
        for each in (figure, *table.friends(figure)):
            tasks, acted = duties.get(each.id, ()), each.id == order.figure or each.has_moved
            gain += _prospects(mind, each, tasks, acted) - _prospects(after, each, tasks, acted)
            if gain <= most:
                break
        best, most = (order, gain) if gain > most else (best, most)
    return best


def _prospects(mind: TaskPlanner, figure: Figure, tasks: Sequence[Task], acted: bool) -> float:
    plan = mind.plan(figure, tasks)
    return plan.staying(figure.at) if acted else plan.value(figure.at)


def _throws(mind: TaskPlanner, figure: Figure) -> Iterator[Pebble]:
    """For each sentry near him, the nearest first, the throw that turns him farthest away."""
    table, chart = mind.table, mind.ways(figure).chart
    throwers = [f for f in table.friends(figure) if any(Pebble.allowed(table, f))]
    calm = [s for s in table.force(Side.ANTAGONIST) if not table.takes_orders(s) and s.at.within(13, figure.at)]
    clatter = Noise(Sound.PEBBLE, figure.at, 2.0 * _A_FAIR_THROW)
    for sentry in sorted(calm, key=lambda each: each.at.distance(figure.at)) if throwers else ():
        towards_him, found = sentry.at.bearing(figure.at), list[tuple[float, str, Point]]()
        heard = chart.distances(sentry.at) < noise.carries(table, clatter, sentry) - 0.1
        for thrower in throwers:
            in_range = chart.vista(table.site.opened, thrower.at).standing < PEBBLE_RANGE - 0.05
            for spot in (chart.spots[n] for n in np.flatnonzero(heard & in_range)):
                found.append((abs(short_turn(towards_him, sentry.at.bearing(spot))), thrower.id, spot))
        turn, name, spot = max(found, default=(0.0, "", figure.at))
        if turn > abs(short_turn(towards_him, sentry.facing)) + 40:
            yield Pebble(name, spot)
