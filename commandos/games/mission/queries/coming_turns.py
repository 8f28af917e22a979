"""The sentries' coming turns, in every way that the dice could make them go, if nobody makes a noise or gives an order.

They are played by the rules on a table where nothing is noticed, so that one forecast serves for any commando, anywhere.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import shapely
from attrs import evolve, field, frozen

from commandos.engine.dice import Dice
from commandos.engine.events import Event
from commandos.games.mission import rolls
from commandos.games.mission.events import Moved, Stride
from commandos.games.mission.props import Light
from commandos.games.mission.rules import boats, reactions
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.sentries import vigilance
from commandos.games.mission.sentries.patrolling import patrol
from commandos.games.mission.state import BY_THE_EDGE, Clock, Figure, Phase, State, TurnFlags, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind

FARTHEST = 9  # rounds
_MOST_CASES, _MOST_WARY = 12, 4  # in one round: the ways that it can go, and the groups that may calm down


@frozen(eq=False)
class Glance:
    """The sentries alone, and the strides that some of them then take. With none, all look from where they stand."""

    table: Table
    strides: tuple[Stride, ...] = ()


Case = list[Glance]  # one way in which a turn can go. Its first look is how they stand while the commandos play


class _Unwatched(Table):
    """Nobody and nothing is noticed on it, and it keeps each look that the sentries take."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state, reactions.resolve_reactions)
        self._last = self._snapshot()
        self.looks = [Glance(self._last)]

    def _snapshot(self) -> Table:
        table = self.without_intruders()
        for figure in table.figures.values():
            figure.sunk = not figure.in_play
        table.state.bombs = ()
        return table

    def figures_that_alarm(self) -> list[Figure]:
        return []

    def log(self, event: Event) -> None:
        super().log(event)
        if isinstance(event, Moved):
            setting_off = [self.figures[stride.figure].copy() for stride in event.strides]
            for figure, stride in zip(setting_off, event.strides, strict=True):
                figure.at, figure.facing = stride.start, stride.facing
            self.looks.append(Glance(self._last.with_figure(*setting_off), event.strides))
            self._last = self._last.with_figure(*(self.figures[stride.figure].copy() for stride in event.strides))
        else:
            self._last = self._snapshot()
            self.looks.append(Glance(self._last))


class ComingTurns:
    """It grows by `play_on`, a little at a time. The first turn is that of this round."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        self._scenario, self.first_round = scenario, state.clock.round
        self.turns: list[list[Case]] = []
        self.is_whole = False
        self.alarm_in: int | None = None  # the first turn in which a check may raise the alarm
        self.dice_in: int | None = None  # the first that can go in more ways than are played
        self._steps = self._play([state])
        while not (self.turns or self.is_whole):
            self.play_on()

    def play_on(self) -> None:
        """One case of one turn."""
        self.is_whole = not next(self._steps, False)

    def finished(self) -> "ComingTurns":
        while not self.is_whole:
            self.play_on()
        return self

    def _play(self, states: list[State]) -> Iterator[bool]:
        last = self._scenario.rounds or self.first_round + FARTHEST
        for ahead in range(min(FARTHEST, last + 1 - self.first_round)):
            cases, following = list[Case](), list[State]()
            for state in states:
                if cases:
                    yield True
                for table in self._turns_from(state, ahead):
                    cases.append(list(table.looks))
                    if _wary(table) > _MOST_WARY:
                        self._doubt_the_dice(ahead + 1)
                    following += [each for each in _next_rounds(table) if each not in following]
            self.turns.append(cases)
            if len(states := following) > _MOST_CASES:
                self._doubt_the_dice(ahead + 1)
                states = states[:1]
            yield True

    def _doubt_the_dice(self, ahead: int) -> None:
        self.dice_in = ahead if self.dice_in is None else self.dice_in

    def _turns_from(self, state: State, ahead: int) -> Iterator[_Unwatched]:
        """A check that finds something amiss may bring its group to look, or not."""
        for face in (1, rolls.INVESTIGATE.faces):
            table = _Unwatched(self._scenario, state.copy())
            table.dice.force(rolls.INVESTIGATE.name, always=face)
            patrol(table)
            rolled = dict(table.dice.counts)
            if self.alarm_in is None and any(
                each.alert != state.groups[each.id].alert for each in table.groups.values()
            ):
                self.alarm_in = ahead
            if rolled not in ({}, {rolls.INVESTIGATE.name: 1}):
                self._doubt_the_dice(ahead)
            yield table
            if not rolled:
                return


def _wary(table: Table) -> int:
    return sum(group.state is Vigilance.ATTENTIF and bool(table.members(group)) for group in table.groups.values())


def _next_rounds(table: Table) -> Iterator[State]:
    """Each Attentif group may calm down, or not."""
    boats.drift(table)
    for faces in product((rolls.DECAY.faces, 1), repeat=min(_wary(table), _MOST_WARY)):
        later = table.copy()
        later.state.dice = Dice(0, queued={rolls.DECAY.name: faces})
        vigilance.decay(later)
        vigilance.begin_turn(later)
        for figure in later.figures.values():
            figure.spies_tried = frozenset()
        yield _as_their_turn_begins(later.state, later.clock.round + 1)


def _as_their_turn_begins(state: State, number: int) -> State:
    for figure in state.figures.values():
        figure.turn = TurnFlags()
    return evolve(state, dice=Dice(0), clock=Clock(number, Side.ANTAGONIST, Phase.MOVE))


@frozen
class _Start:
    scenario: Scenario = field(eq=id)
    state: State = field(hash=False)


@lru_cache(maxsize=8)
def _from(start: _Start) -> ComingTurns:
    return ComingTurns(start.scenario, start.state.copy())


def coming_turns(view: View) -> ComingTurns:
    """In the commandos' turn. Views that differ only in where the commandos stand share the same."""
    table, figures, lights = sandbox(view), dict[str, Figure](), view.site.lights
    doors = [*table.ground.of(TerrainKind.DOOR).values()]
    for figure in view.figures.values():
        holds_a_door = figure.on_the_table and not (figure.group and figure.in_play) and doors
        if (
            not figure.in_play
            or figure.group
            or (holds_a_door and shapely.dwithin(doors, shapely.Point(figure.at.xy), figure.radius).any())
        ):
            figures[figure.id] = figure.copy()
        elif figure.id in view.scenario.bystanders:  # a check must still find that the captive has gone
            figures[figure.id] = evolve(figure, at=Point(0, 0), left_by=BY_THE_EDGE)
        if figure.is_commando and figure.in_play and figure.carries_light:
            lights += (Light(figure.at),)
    state = State(Dice(0), figures, view.groups, site=evolve(view.site, lights=lights), bombs=view.bombs)
    return _from(_Start(view.scenario, _as_their_turn_begins(state, view.clock.round)))
