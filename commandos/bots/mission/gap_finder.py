"""The gap finder: a way to the objective that nobody sees or hears, or else one that raises no alarm. It is played out on the real rules before it is shown."""

from collections.abc import Iterator, Sequence
from itertools import islice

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
from commandos.bots.mission.task_assignment import Assignment, Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner
from commandos.engine.errors import why_not
from commandos.engine.orders import ForceDice
from commandos.games.mission import rolls
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.events import Moved
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import bombs, reactions
from commandos.games.mission.rules.boats import Row
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.disguise import Disguise
from commandos.games.mission.rules.doors import Shut
from commandos.games.mission.rules.frenzy import No
from commandos.games.mission.rules.light import Douse
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.preconditions import check_whole_turn
from commandos.games.mission.rules.set_up import Place
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.scenario.schema import Side, ZoneKind
from commandos.games.mission.state import BombState, Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.view import View
from commandos.geometry.plane import Point

_STRICT = 30.0  # times the bot's own caution: any detour or wait is better than a noise
_NOTICED = (Spotted, NoiseHeard, Bumped, TrapReached, StripCrossed)
_CANDIDATES = 2
_WARY = 3.0  # the same, once tricks are allowed
_TRICKS = (Pebble, Charge, Shoot, Douse, Shut, Disguise, Row)
_AN_EASY_KILL = {base_rolls.HIT: 6, base_rolls.WOUND: 5, base_rolls.SAVE: 1, base_rolls.PARRY: 1, base_rolls.INJURY: 6}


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
        for spot in sorted(allowed, key=lambda spot: (plan.rounds[0].value[spot], spot))[:8]:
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
            legs.append(self._leg(name, now, start, told))
            if self.is_silent and not plan.stage.takes_the_turn and plan.is_there(legs[-1].path[-1]):
                return self._found(name, legs)
            self._lie_low(name)
            self.give(End())
            self.give(End())
        return None

    def play_on(self, name: str) -> list[Leg] | None:
        """The bot plays the rest with every trick, and with luck. His way, unless an alarm comes before the end or a blast."""
        self._played = Table(self._view.scenario, self._played.state, reactions.resolve_reactions)
        bot, table, legs = CommandoBot(Manner(_WARY)), self._played, list[Leg]()
        last = task_assignment.deadline(table) or table.clock.round + 30
        if table.in_set_up:
            self.give(Ready())
        while not table.clock.verdict and table.clock.round <= last and table.figures[name].in_play:
            now, start, told = table.clock.round, table.figures[name].at, len(table.events)
            while not isinstance(order := bot.order(self.view.copy()), End) and not table.clock.verdict:
                self._fix_the_dice(lures=isinstance(order, Pebble) and order == bot.lure_due(order.figure))
                self.give(order)
                if not self._is_calm:
                    return None
            legs.append(self._leg(name, now, start, told))
            self._fix_the_dice(lures=False)
            self.give(End())
            self.give(End())
            if any(bomb.state is BombState.EXPLODED for bomb in table.state.bombs):
                return legs
            if not self._is_calm:
                return None
        verdict = table.clock.verdict
        return legs if table.figures[name].left_by or (verdict and verdict.winner is Side.PROTAGONIST) else None

    @property
    def _is_calm(self) -> bool:
        return not any(group.alert and self._played.members(group) for group in self._played.groups.values())

    def _fix_the_dice(self, lures: bool) -> None:
        """A pebble that is meant to bring them does. No other noise does."""
        for die, face in (LUCKY | _AN_EASY_KILL | {rolls.PEBBLE: 3, rolls.INVESTIGATE: 6 if lures else 1}).items():
            self._played.dice.force(die.name, always=face)

    def _leg(self, name: str, now: int, start: Point, told: int) -> Leg:
        moves = [event for event in self._played.events[told:] if isinstance(event, Moved)]
        path = (start, *(stride.end for move in moves for stride in move.strides if stride.figure == name))
        return Leg(now, self._played.figures[name].turn.gait or Gait.CRAWL, path)

    def _can_act(self, figure: Figure, task: Task, plan: Plan) -> bool:
        """A sapper may be against his target without being on one of the plan's spots."""
        if task.job is not TaskKind.PLANT:  # of the other jobs, only a strike is planned for the start of a turn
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
                TaskKind.TAKE,
                TaskKind.FREE,
                TaskKind.STAY,
                TaskKind.STRIKE,
            )
            and not only
        ):
            others = [figure for figure in squad.ranked(table.figures[name].at) if not squad.tasks[figure.id]]
            yield from ((figure.id, task) for figure in others[:_CANDIDATES])


def find_gap(view: View, figure: str | None = None, whole: bool = True) -> Gap | None:
    """A way that takes no roll, or else one that takes some luck, or else a trick. In the set-up, they have the suggested kit.

    Without `whole`, it spares the time of playing the mission through, and so finds no trick and no way out.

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
            if gap := (trial := _Trial(view, Manner(_STRICT, dice))).run(name, task):
                way_out = trial.play_on(name) if whole and task.job is not TaskKind.LEAVE else None
                orders, objective = (*before, *gap.orders), squad.purposes.get(task)
                return evolve(gap, orders=orders, objective=objective, way_out=tuple(way_out or ()))
    return next(
        filter(None, (_by_a_trick(view, name, before) for name, _task in islice(_errands(squad, figure), int(whole)))),
        None,
    )


def _by_a_trick(view: View, name: str, before: Sequence[Order]) -> Gap | None:
    trial = _Trial(view, Manner())
    if not (legs := trial.play_on(name)):
        return None
    tricks = tuple(order for order in trial.given if isinstance(order, _TRICKS))
    return Gap(name, tuple(legs), (*before, *trial.given), tricks=tricks) if tricks else None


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
