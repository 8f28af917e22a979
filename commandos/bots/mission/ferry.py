"""Crossing by boat, for one who has no other way to his task."""

from collections.abc import Sequence

import numpy as np
import shapely

from commandos.bots.mission.bot import attempt
from commandos.bots.mission.plan_to_orders import alarm_cost, imagine
from commandos.bots.mission.planning.reachability import FAR
from commandos.bots.mission.task_assignment import Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner
from commandos.games.mission.rules.boats import Row
from commandos.games.mission.state import Figure
from commandos.games.mission.view import View

_PATIENCE = 3  # rounds before the last, in which he no longer waits for a sentry to look away


def is_cut_off(mind: TaskPlanner, figure: Figure, tasks: Sequence[Task]) -> bool:
    if not (tasks and mind.table.site.boats):
        return False
    stage = mind.stage(tasks[0], figure)
    return bool(stage.distances[stage.ways.chart.nearest(figure.at)] >= FAR)


def boarding(mind: TaskPlanner, figure: Figure) -> Task:
    boat = min(mind.table.site.boats, key=lambda each: each.at.distance(figure.at))
    return Task(TaskKind.STAY, place=shapely.Point(boat.at.xy).buffer(boat.hull.width / 2))


def stroke(view: View, mind: TaskPlanner, figure: Figure, task: Task) -> Row | None:
    """Towards the bank that is best for his task, unless he would be seen."""
    stage, last = mind.stage(task, figure), mind.table.scenario.rounds
    chart = stage.ways.chart
    bank = chart.spots[
        int(np.argmin(np.where(stage.ways.hops.deep, FAR, stage.distances) + 3 * chart.distances(figure.at)))
    ]
    for variant in Row.variants(mind.table, figure):
        order, later = variant.aimed(mind.table, bank.ahead(figure.at.bearing(bank), 2), None), imagine(view)
        if attempt(later, order) and (not alarm_cost(later.events) or 0 < last <= view.clock.round + _PATIENCE):
            return order
    return None
