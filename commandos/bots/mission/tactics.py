"""What a commando does besides his tasks, when it makes his plan better: a pebble, a door shut, a uniform, a body moved."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from attrs import evolve

from commandos.bots.mission.bot import attempt
from commandos.bots.mission.hidden_enemies import best_guess
from commandos.bots.mission.plan_to_orders import alarm_cost, as_seen, imagine
from commandos.bots.mission.planning.danger import ALERT, noise_cost
from commandos.bots.mission.planning.vistas import vista
from commandos.bots.mission.schemes import is_troubled, wariness
from commandos.bots.mission.task_assignment import Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner, out_of_sight
from commandos.engine.errors import why_not
from commandos.games.mission import rolls
from commandos.games.mission.events import Noise, Sound
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import dragging, noise
from commandos.games.mission.rules.disguise import Disguise
from commandos.games.mission.rules.doors import Shut
from commandos.games.mission.rules.looting import Loot
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.pebbles import PEBBLE_RANGE, Pebble
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.games.mission.view import View
from commandos.geometry.plane import Point, short_turn, tidy

QUIET_SHOT = 12.0  # anything louder waits until everybody is awake
_AT_HAND, _A_DOOR = 6.0, 1.0
_A_BODY_MATTERS, _A_BODY_TAKES = 9, 3  # rounds
_A_FAIR_THROW, _A_LOUD_THROW = 3, 4  # on each die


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
        delay = plan.value(figure.at, _A_BODY_TAKES)
        if mind.plan(figure, chore).value(figure.at) < ALERT * 0.75 and delay < plan.value(figure.at) + ALERT:
            return chore
    return []


def diversion(view: View, mind: TaskPlanner, figure: Figure, duties: Mapping[str, Sequence[Task]]) -> Pebble | None:
    """A friend's pebble, to turn a sentry's back on him just before he moves. It must do the whole squad good."""
    table, plan = mind.table, mind.plan(figure, duties[figure.id])
    if not table.scenario.rules.free_order or not is_troubled(plan, figure):
        return None
    best, most = None, noise_cost(0) / 2 + wariness(table)
    for order in list(_throws(mind, figure))[:2]:
        fair, loud = imagine(view), imagine(view)
        for later, face in ((fair, _A_FAIR_THROW), (loud, _A_LOUD_THROW)):
            later.dice.force(rolls.PEBBLE.name, always=face)
            attempt(later, order)
        if not 0 < alarm_cost(fair.events) <= alarm_cost(loud.events) < ALERT * 0.8:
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
            in_range = vista(chart, table.site.opened, thrower.at).standing < PEBBLE_RANGE - 0.05
            for spot in (chart.spots[n] for n in np.flatnonzero(heard & in_range)):
                found.append((abs(short_turn(towards_him, sentry.at.bearing(spot))), thrower.id, spot))
        turn, name, spot = max(found, default=(0.0, "", figure.at))
        if turn > abs(short_turn(towards_him, sentry.facing)) + 40:
            yield Pebble(name, spot)


def door_behind(view: View, mind: TaskPlanner, tasks: Sequence[Task], moves: Sequence[Order]) -> list[Order]:
    """In place of moves that would leave a door open where it matters: a step through it, and shutting it."""
    if not (move := next((each for each in moves if isinstance(each, Move)), None)) or not mind.outlook.calm:
        return []

    def after(orders: Sequence[Order]) -> Table | None:
        later = imagine(view)
        return later if all(attempt(later, order) for order in orders) else None

    def prospects(later: Table) -> float:
        planner = TaskPlanner(best_guess(as_seen(view, later)), mind.manner)
        return alarm_cost(later.events) + _prospects(planner, later.figures[move.figure], tasks, acted=True)

    plain = after(moves)
    for door in plain.site.opened - view.site.opened if plain else ():
        assert plain
        sides = mind.ways(view.figures[move.figure]).chart.sides_of(door)
        beyond = tidy(min(sides, key=plain.figures[move.figure].at.distance))
        careful: list[Order] = [evolve(move, to=beyond), Shut(move.figure, tidy(sides[0].towards(sides[1], 0.5)))]
        if (shut := after(careful)) and prospects(shut) < prospects(plain) - _A_DOOR:
            return careful
    return []


def spoils(table: Table, figure: Figure) -> Loot | None:
    """A quiet missile weapon, for one who has none."""
    weapons = table.scenario.armoury.weapons
    wanted = (each for each in Loot.allowed(table, figure) if len(each.kit) == 1 and each.kit[0] in weapons)
    quiet = [each for each in wanted if weapons[each.kit[0]].range and weapons[each.kit[0]].noise <= QUIET_SHOT]
    return None if figure.fighter.missiles else max(quiet, key=lambda each: weapons[each.kit[0]].points, default=None)
