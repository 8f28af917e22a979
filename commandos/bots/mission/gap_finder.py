"""The gap finder: a way to the objective that nobody sees or hears. It is played out on the real rules before it is shown."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve

from commandos.bots.mission import task_assignment
from commandos.bots.mission.bot import attempt
from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.gap_results import Gap, Hint, Leg
from commandos.bots.mission.hidden_enemies import best_guess, stand_in
from commandos.bots.mission.manner import Manner
from commandos.bots.mission.plan_to_orders import LUCKY, MoveChooser, as_seen, imagine
from commandos.bots.mission.planning.danger import ALERT
from commandos.bots.mission.planning.plans import Plan
from commandos.bots.mission.task_assignment import Assignment, Task
from commandos.bots.mission.task_plan import TaskPlanner
from commandos.engine.errors import why_not
from commandos.engine.orders import ForceDice
from commandos.games.mission.events import Moved
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import bombs, reactions
from commandos.games.mission.rules.frenzy import No
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.preconditions import check_whole_turn
from commandos.games.mission.rules.set_up import Place
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.scenario.schema import Side, ZoneKind
from commandos.games.mission.state import BombState, Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.view import View

_STRICT = 30.0  # times the bot's own caution: any detour or wait is better than a noise
_NOTICED = (Spotted, NoiseHeard, Bumped, TrapReached, StripCrossed)
_CANDIDATES = 2


class _Trial:
    """One commando's try, in a game imagined from the view. The others only keep out of sight."""

    def __init__(self, view: View, manner: Manner) -> None:
        self.manner, self.given = manner, list[Order]()
        self.table = imagine(view)
        self._view = view
        endless = evolve(view.scenario, objectives=(), defeats=())  # so that no verdict cuts it short
        self._played = Table(endless, self.table.state, reactions.resolve_reactions)

    @property
    def view(self) -> View:
        return as_seen(self._view, self._played)

    def give(self, order: Order) -> bool:
        if done := attempt(self._played, order):
            self.given.append(order)
        self.table.state = self._played.state
        return done

    @property
    def is_silent(self) -> bool:
        return not any(isinstance(event, _NOTICED) for event in self._played.events)

    def deploy(self, name: str, task: Task) -> None:
        """From the best spot of the entry zones."""
        mind, zones = TaskPlanner(self.table, self.manner), self.table.scenario.zones_of(ZoneKind.ENTRY)
        plan = mind.approach(self.table.figures[name], task)
        chart = plan.stage.ways.chart
        allowed = {spot for zone in zones for spot in np.flatnonzero(chart.within(zone.shape)).tolist()}
        for spot in sorted(allowed, key=lambda spot: (plan.values[0][spot], spot))[:8]:
            if self.give(Place(name, chart.spots[spot])):
                break
        self.give(Ready())

    def run(self, name: str, task: Task) -> Gap | None:
        if self.table.in_set_up:
            self.deploy(name, task)
        legs, last = list[Leg](), task_assignment.deadline(self.table) or self.table.clock.round + 30
        while self.is_silent and self.table.clock.round <= last and not self.table.clock.verdict:
            while self.table.clock.to_restrain:
                self.give(No())
            figure, now = self.table.figures[name], self.table.clock.round
            plan = TaskPlanner(self.table, self.manner).approach(figure, task)
            if self._can_act(figure, task, plan):
                return self._found(name, legs)
            if plan.value(figure.at) > _STRICT * ALERT * 2:
                return None
            start, told = figure.at, len(self._played.events)
            for order in MoveChooser(self.view, name, plan, _STRICT).best().orders:
                self.give(order)
            moves = [event for event in self._played.events[told:] if isinstance(event, Moved)]
            path = (start, *(s.end for move in moves for s in move.strides if s.figure == name))
            legs.append(Leg(now, self.table.figures[name].turn.gait or Gait.CRAWL, path))
            if self.is_silent and not plan.stage.takes_the_turn and plan.is_there(path[-1]):
                return self._found(name, legs)
            self._lie_low(name)
            self.give(End())
            self.give(End())
        return None

    def _can_act(self, figure: Figure, task: Task, plan: Plan) -> bool:
        """A sapper may be against his target without being on one of the plan's spots."""
        if (
            task.job is not task_assignment.TaskKind.PLANT
        ):  # of the other jobs, only a strike is planned for the start of a turn
            return plan.is_there(figure.at) and not (plan.stage.takes_the_turn and figure.turn.moved)
        touched = {piece for piece, _face in bombs.touches(self.table, figure)}
        is_there = plan.is_there(figure.at) or touched >= set(task.pieces)
        return is_there and not why_not(check_whole_turn, self.table, figure)

    def _lie_low(self, but: str) -> None:
        for friend in self.table.friends(self.table.figures[but]):
            plan = TaskPlanner(self.table, self.manner).plan(friend, [])
            if (
                plan.stage.dangers[0].resting[Gait.RUN][plan.stage.ways.chart.nearest(friend.at)]
                or plan.value(friend.at) > 1
            ):
                for order in MoveChooser(self.view, friend.id, plan, _STRICT).best().orders:
                    self.give(order)

    def _found(self, name: str, legs: list[Leg]) -> Gap | None:
        rolled = self._played.dice.counts
        luck = tuple(die for die in LUCKY if die.name in rolled)
        fixed = [ForceDice(die.name, always=LUCKY[die]) for die in luck]
        return Gap(name, tuple(legs), (*fixed, *self.given), luck) if len(luck) == len(rolled) else None


def _errands(squad: Assignment, only: str | None) -> Iterator[tuple[str, Task]]:
    """Who might go, and for what. A task that needs no kit is also tried by the next fittest."""
    table = squad.table
    errands = [(name, tasks[0]) for name, tasks in squad.tasks.items() if tasks]
    errands = errands or [(f.id, task) for f in squad.squad for task in task_assignment.way_out(table, f, [])]
    errands = [(name, task) for name, task in errands if not task.is_a_search]
    yield from sorted(errands, key=lambda errand: errand[0] != only)[:_CANDIDATES]
    for name, task in errands[:1]:
        if (
            task.job
            in (
                task_assignment.TaskKind.TAKE,
                task_assignment.TaskKind.FREE,
                task_assignment.TaskKind.STAY,
                task_assignment.TaskKind.STRIKE,
            )
            and not only
        ):
            others = [figure for figure in squad.ranked(table.figures[name].at) if not squad.tasks[figure.id]]
            yield from ((figure.id, task) for figure in others[:_CANDIDATES])


def find_gap(view: View, figure: str | None = None) -> Gap | None:
    """A way that takes no roll, or else one that takes some luck. In the set-up, they have the suggested kit.

    It looks at spots about an inch apart, with a margin, so it may miss a very tight way. Under fog, a way is silent
    only against the sentries that the view knows of. With a bomb armed there is none: nobody knows when it will blow.
    """
    known = best_guess(view.copy())
    if view.clock.phase is Phase.SET_UP and not known.force(Side.PROTAGONIST):
        known.figures.update(stand_in(known))
    if any(group.alert and known.members(group) for group in known.groups.values()):
        return None
    if any(bomb.state is BombState.ARMED for bomb in view.bombs):
        return None
    view, before = evolve(as_seen(view, known), defence_changed=False), list[Order]()  # its duties may be unmet
    if view.clock.phase is Phase.SET_UP:
        trial = _Trial(view, Manner())
        for order in (Ready(),) if view.clock.side is Side.ANTAGONIST else ():
            trial.give(order)
        for purchase in suggested_kit(trial.view):
            trial.give(purchase)
        view, before = trial.view, trial.given
    squad = Assignment(imagine(view))
    for dice in (False, True):
        for name, task in _errands(squad, figure):
            if gap := _Trial(view, Manner(_STRICT, dice)).run(name, task):
                return evolve(gap, orders=(*before, *gap.orders), objective=squad.purposes.get(task))
    return None


def hint(view: View, figure: str | None = None) -> Hint:
    if gap := find_gap(view, figure):
        return Hint(gap)
    bot, table, given = CommandoBot(Manner()), imagine(view), list[Order]()
    while True:
        order = bot.order(as_seen(view, table).copy())
        if isinstance(order, End | Ready):
            break
        given += [order] * attempt(table, order)
        if table.dice.counts:
            break
    return Hint(None, tuple(given))
