"""From a plan to this turn's orders. Each choice is first tried on the real rules, in a game imagined from the view."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from attrs import evolve, frozen

from commandos.bots.mission.bot import attempt
from commandos.bots.mission.planning.danger import ALERT, noise_cost
from commandos.bots.mission.planning.grid import NEVER, Field, Grid, Mask
from commandos.bots.mission.planning.group_forecast import coming_rounds
from commandos.bots.mission.planning.plans import Option, Plan
from commandos.bots.mission.planning.special_moves import Feat, Means
from commandos.engine.errors import why_not
from commandos.engine.events import Event
from commandos.games.mission import rolls
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.events import Did
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.preview import approaching_cones
from commandos.games.mission.rules import disguise, hiding, movement
from commandos.games.mission.rules.climbing import Climb
from commandos.games.mission.rules.doors import Force
from commandos.games.mission.rules.grapnels import Grapnel
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.jumping import Jump
from commandos.games.mission.rules.movement import Lie, Move
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.water import Dive
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import Command, Figure, Gait, Instruction, Vigilance
from commandos.games.mission.table import CONTACT, Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import tidy

_TRIES = 5
_AT_THE_EDGE = 1.5  # of danger
_WITHIN_SIGHT = 22.0  # of a sentry, it is worth lying low
# The faces with which nothing goes wrong. What might is priced apart.
LUCKY = {
    **dict.fromkeys((rolls.INVESTIGATE, rolls.DISGUISE, rolls.TRAP, rolls.BREATH, rolls.NOTICE, rolls.RATTLE), 1),
    **dict.fromkeys((base_rolls.CLIMB, base_rolls.JUMP, base_rolls.STUPIDITY, base_rolls.CHARGE, base_rolls.FEAR), 1),
    **dict.fromkeys((rolls.SPY, rolls.DECAY, base_rolls.SHOOT), 6),
}


def imagine(view: View) -> Table:
    table = sandbox(view.copy())
    for die, face in LUCKY.items():
        table.dice.force(die.name, always=face)
    return table


def as_seen(view: View, table: Table) -> View:
    """What a view would be, after what has been imagined from it."""
    state = table.state
    return evolve(
        view, clock=state.clock, site=state.site, figures=state.figures, groups=state.groups, bombs=state.bombs
    )


def standing_still(view: View, groups: Iterable[str]) -> View:
    """As if these groups had been told to halt."""
    halted = {name: evolve(view.groups[name], instruction=Instruction(Command.HALT)) for name in groups}
    return evolve(view, groups=view.groups | halted)


def alarm_cost(happened: list[Event]) -> float:
    """What these events cost, in the planner's units."""
    cost, woke = 0.0, False
    for event in happened:
        match event:
            case AlarmChanged(state=Vigilance.ALERTE):
                cost, woke = cost + (ALERT / 4 if woke else ALERT), True
            case AlarmChanged(trigger=Trigger.HEAR_NOISE):
                cost += noise_cost(event.alarm - 1)
            case Did(deed=disguise.SAW_NOTHING):
                cost += ALERT / 2
            case TrapReached() | StripCrossed():
                cost += noise_cost(0)
    return cost


@frozen
class Choice:
    value: float
    orders: tuple[Order, ...] = ()


class MoveChooser:
    def __init__(self, view: View, name: str, plan: Plan, caution: float) -> None:
        self.view, self.plan, self.caution = view, plan, caution * plan.stakes(view.figures[name].at)
        self.table, self.figure, self.chart = sandbox(view), view.figures[name], plan.stage.ways.chart

    def best(self, pull: Field | None = None) -> Choice:
        """Where the rules give the plan the lie, that spot is barred and the next best is tried."""
        table, figure, best = self.table, self.figure, Choice(np.inf)
        paces = {
            gait: min(pace, movement.movement_left(table, figure, gait))
            for gait, pace in self.plan.stage.ways.paces.items()
            if not why_not(partial(movement.check_move, table, figure, gait))
        }
        barred, tried = _taken(self.chart, table.enemies(figure), figure), set()
        bystanders = [other for other in table.figures.values() if other.on_the_table and not other.is_body]
        pull = np.where(_taken(self.chart, bystanders, figure), NEVER, 0 if pull is None else pull).astype(np.float32)
        options = self.plan.options(figure.at, paces, table.site.opened, barred, pull)
        for _try in range(_TRIES):
            option = next((each for each in options if (each.gait, each.hops, each.feat) not in tried), None)
            if option is None or option.value >= best.value - 0.5:
                break
            tried.add((option.gait, option.hops, option.feat))
            choice = self._rehearse(option)
            best = min(best, choice, key=lambda each: each.value)
            if choice.value > option.value + 1 and option.hops:
                barred[[spot for spot, _covert in option.hops[-2:]]] = True
                options = self.plan.options(figure.at, paces, table.site.opened, barred, pull)
        # Every try may have met the same cone, between two spots. He can always stay where he is.
        for option in options:
            untried = (option.gait, option.hops, option.feat) not in tried
            if untried and not (option.hops or option.feat) and option.value < best.value - 0.5:
                best = min(best, self._rehearse(option), key=lambda each: each.value)
        return best

    def _rehearse(self, option: Option) -> Choice:
        """Straight to the end, if that is as quiet as following every bend."""
        if len(option.hops) > 1 and not any(covert for _spot, covert in option.hops):
            direct = self._follow(option, option.hops[-1:], exactly=True)
            if direct.value <= option.afterwards + 0.01:
                return evolve(direct, value=option.value)
        return self._follow(option, option.hops)

    def _follow(self, option: Option, hops: tuple[tuple[int, bool], ...], exactly: bool = False) -> Choice:
        table, given = imagine(self.view), []
        figure = table.figures[self.figure.id]

        def give(order: Order) -> bool:
            if done := attempt(table, order):
                given.append(order)
            return done

        for spot, covert in hops:
            if spot != hops[-1][0] and movement.in_the_way(table, figure, self.chart.spots[spot]):
                continue  # friends pass through friends, but cannot stop on them
            if covert and not figure.hidden:
                give(Dive(figure.id) if figure.swimming else Hide(figure.id))
            to = self.chart.spots[spot]
            moved = give(Move(figure.id, option.gait, to))
            if not moved and (exactly or not give(move_towards(table, figure, option.gait, to))):
                return Choice(np.inf)
        if option.feat and not give(self._perform(table, figure, option.feat)):
            return Choice(np.inf)
        if not option.feat or option.feat.means is Means.STEP:
            for order in lie_low(table, figure, option.gait):
                give(order)
        cost = alarm_cost(table.events) + (ALERT if self._is_caught(table, figure, option) else 0)
        return Choice(option.afterwards + cost * self.caution, tuple(given))

    def _perform(self, table: Table, figure: Figure, feat: Feat) -> Order:
        start = self.chart.spots[feat.start]
        if feat.means is Means.STEP:
            return move_towards(table, figure, Gait.WALK, feat.to)
        if not figure.at.within(0.02, start):
            return Move(figure.id, Gait.CRAWL if figure.prone else Gait.WALK, start)
        if feat.means is Means.GRAPNEL:
            return hook(figure, feat)
        perform = {Means.CLIMB: Climb, Means.JUMP: Jump, Means.FORCE: Force}[feat.means]
        order: Order = perform(figure.id, feat.to if feat.means is Means.JUMP else tidy(feat.to))
        return order

    def _is_caught(self, table: Table, figure: Figure, option: Option) -> bool:
        """By the patrols' next move, where the plan took him to be safe. Only at the edge of danger is it worth asking."""
        resting = self.plan.stage.dangers[0].resting[Gait.RUN]
        planned = self.plan.stage.dangers[0].resting[option.gait][self.chart.nearest(figure.at)]
        edge = self.caution * ALERT / 4
        if (
            not self.caution
            or planned >= edge
            or resting[self.chart.distances(figure.at) < _AT_THE_EDGE].max(initial=0) < edge
        ):
            return False
        found = approaching_cones(standing_still(as_seen(self.view, table), self._elsewhere(figure)))
        whom = (each.target if isinstance(each, Spotted) else each.into for each in found)
        return not figure.disguised and any(name in (figure.id, *figure.drags) for name in whom)

    def _elsewhere(self, figure: Figure) -> Iterator[str]:
        """The groups that will not look his way. A patrol's turn is slow to play, so theirs is left out."""
        near = self.chart.distances(figure.at) < _AT_THE_EDGE + 2 * bool(figure.drags)
        for group in self.table.groups.values():
            if self.table.members(group) and not group.alert:
                watch = coming_rounds(self.chart, self.table, group, 1)[0].then
                if not (watch.lit[near].any() or any(near[gaze.spots].any() for gaze in watch.gazes)):
                    yield group.id


def hook(figure: Figure, feat: Feat) -> Order:
    return Grapnel(figure.id, tidy(figure.at.ahead(figure.at.bearing(feat.to), figure.radius)))


def lie_low(table: Table, figure: Figure, gait: Gait) -> list[Order]:
    """To end his turn. Those that cannot be given are simply refused."""
    if not any(s.at.within(_WITHIN_SIGHT, figure.at) for s in table.force(Side.ANTAGONIST)):
        return []
    if figure.swimming:
        return [Dive(figure.id)]
    hide = [Hide(figure.id)] if not figure.hidden and hiding.is_concealed(table, figure) else []
    return [*([Lie(figure.id)] if gait is Gait.CRAWL and not figure.prone else []), *hide]


def _taken(chart: Grid, others: list[Figure], figure: Figure) -> Mask:
    taken = np.zeros(len(chart), bool)
    for other in others:
        if other.id != figure.id:
            keep_off = 2 * CONTACT if other.side is not figure.side else 0.0
            taken |= chart.on(other.at.on) & (chart.distances(other.at) < figure.radius + other.radius + keep_off)
    taken[chart.nearest(figure.at)] = False
    return taken
