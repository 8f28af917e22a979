"""One group's coming rounds, as the rules would play them if nobody disturbed it, and what it would see in each."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from attrs import evolve, field, frozen
from numpy.typing import NDArray

from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.grid import NEVER, Field, Grid, Indices, Mask
from commandos.bots.mission.planning.meddling import UNDISTURBED, Meddling
from commandos.bots.mission.planning.vistas import STANDING, glance
from commandos.engine.dice import Dice
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Size, Trait
from commandos.games.mission.events import Moved, Noise, Sound, Stride
from commandos.games.mission.props import Props
from commandos.games.mission.rules import light, movement_cost, reactions, sight
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.sentries import checks
from commandos.games.mission.sentries.patrolling import PatrolTurn
from commandos.games.mission.sentries.script import MAIN, Face, Go, Sweep, is_a_walk
from commandos.games.mission.state import Clock, Figure, Group, Instruction, State, TurnFlags
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point

A_LAP = 12  # rounds
_BLUR = 5.0  # degrees added to an arc, for what lies between two spots
_GLANCE = 1.0  # inches that a sentry walks between two looks
_MARGIN = 0.5
_BRUSH = 1.3  # one who passes this near may bump into him


@frozen(eq=False)
class SentryCoverage:
    """How near a sentry has each spot in his arc and in sight, at his nearest."""

    sentry: Figure
    spots: Indices  # those that he has at all
    far: NDArray[np.float32]  # in the rows of a glance

    def within(self, reach: float | Field) -> Indices:
        """Where he has one who stands so near. A reach may be given for each spot of the table."""
        return self.spots.compress(
            self.far[STANDING] <= (reach[self.spots] if isinstance(reach, np.ndarray) else reach)
        )


@frozen(eq=False)
class Watch:
    """A group during one side's turn."""

    table: Table
    gazes: tuple[SentryCoverage, ...]
    lit: Mask  # by its own lights


@frozen(cache_hash=True)
class GroupSnapshot:
    """A group at the start of a round. Equal ones share all that has been worked out."""

    chart: Grid
    key: tuple[object, ...]
    table: Table = field(eq=False)

    @classmethod
    def of(cls, chart: Grid, table: Table, group: Group) -> "GroupSnapshot":
        members = [sentry.copy() for sentry in table.members(group)]
        alone = group.copy()
        alone.members = tuple(sentry.id for sentry in members)
        site = Props(table.site.breaches, table.site.opened, table.site.locked, table.site.forced)
        timed = group.expects or any(number >= table.clock.round for number, _route in group.script.on_round)
        clock = Clock(table.clock.round if timed else 1)  # rounds that differ in nothing else share their forecast
        alone.script = group.script if timed else evolve(group.script, on_round=())
        alone.found_amiss = frozenset(each.key for each in checks.fixtures(table.scenario))
        state = State(Dice(0), {sentry.id: sentry for sentry in members}, {group.id: alone}, clock, site)
        locks = site.locked if any(movement_cost.key_bearer(table, sentry) is None for sentry in members) else None
        key = (
            (table.scenario.night, site.opened, locks, group.id, group.script, group.start, group.state, group.step),
            (group.turns_spent, group.swept, group.activity, group.noise, group.doors, group.expects),
            (
                clock.round if timed else 0,
                group.route,
                group.bookmark,
                group.lies,
                group.instruction,
                _has_a_large_target(table.scenario),
            ),
            *(
                (s.id, s.fighter, s.gear, s.at, s.facing, s.prone, s.post, s.post_facing, s.trail, s.watches)
                for s in members
            ),
        )
        return cls(chart, key, Table(table.scenario, state, reactions.resolve_reactions))


class Round:
    def __init__(self, shift: GroupSnapshot) -> None:
        self.snapshot, self.chart, self._table = shift, shift.chart, shift.table
        [self.group] = shift.table.groups.values()
        self.sentries = shift.table.members(self.group)
        self.opened = shift.table.site.opened

    @cached_property
    def _played(self) -> Table:
        table = Table(self._table.scenario, self._table.state.copy(), reactions.resolve_reactions)
        for sentry in table.figures.values():
            sentry.turn = TurnFlags()
        PatrolTurn(table, table.groups[self.group.id]).play()
        table.state.clock = Clock(table.clock.round + 1)
        return table

    @cached_property
    def _next(self) -> GroupSnapshot:
        return GroupSnapshot.of(self.chart, self._played, self._played.groups[self.group.id])

    @property
    def next(self) -> "Round":
        return _round(self._next)

    @cached_property
    def now(self) -> Watch:
        """While the commandos play."""
        return self._watch(self._table, [(self.opened, _still(sentry)) for sentry in self.sentries])

    @cached_property
    def then(self) -> Watch:
        """Over the whole of its own turn."""
        opened, looks = self.opened, [(self.opened, _still(sentry)) for sentry in self.sentries]
        for event in self._played.events:
            if isinstance(event, DoorHandled):
                opened = opened | {event.piece} if event.how.leaves_it_open else opened - {event.piece}
            elif isinstance(event, Moved):
                looks += [(opened, look) for stride in event.strides for look in _looks(stride)]
        looks += [(opened, _still(sentry)) for sentry in self._played.figures.values()]
        return self._watch(self._played, list(dict.fromkeys(looks)))

    def _watch(self, table: Table, looks: list[tuple[frozenset[int], Stride]]) -> Watch:
        chart, gazes, lit = self.chart, [], np.zeros(len(self.chart), bool)
        for sentry in self.sentries:
            nearest, reach = np.full((4, len(chart)), NEVER), _eyesight(table, sentry, chart)
            for opened, look in looks:
                if look.figure != sentry.id:
                    continue
                seen = glance(chart, opened, look.start, reach)
                in_arc = seen.in_arc(look.facing + look.turn / 2, sight.ARC + abs(look.turn) + _BLUR)
                in_arc |= seen.far[STANDING] < (_BRUSH if look.start != sentry.at else _BRUSH - 0.4)
                spots = seen.spots[in_arc]
                nearest[:, spots] = np.minimum(nearest.take(spots, axis=1), seen.far.compress(in_arc, axis=1))
                if sentry.carries_light:
                    lit[seen.spots[seen.far[STANDING] <= light.LIGHT_REACH + 0.3]] = True
            spots = np.flatnonzero(nearest[STANDING] <= reach)
            gazes.append(SentryCoverage(sentry, spots, nearest.take(spots, axis=1)))
        return Watch(table, tuple(gazes), lit)


class LuredRound(Round):
    """One in which a pebble falls as the commandos end their turn. The group may come or not, and the plan goes on as if it did."""

    def __init__(self, undisturbed: Round, at: Point) -> None:
        super().__init__(undisturbed.snapshot)
        self.now = undisturbed.now
        self._stays, self._comes = (self._having_heard(at, face) for face in (1, 6))

    def _having_heard(self, at: Point, face: int) -> Round:
        table = Table(self._table.scenario, self._table.state.copy(), reactions.resolve_reactions)
        group = table.groups[self.group.id]
        group.alarm = min(group.alarm, 1)  # a forecast is shared by groups whose points differ
        table.dice.force(rolls.INVESTIGATE.name, always=face)
        table.emit(NoiseMade(Noise(Sound.PEBBLE, at, 12.0)))
        table.settle()
        return _round(GroupSnapshot.of(self.chart, table, group))

    @property
    def next(self) -> Round:
        return self._comes.next

    @cached_property
    def then(self) -> Watch:
        comes, stays = self._comes.then, self._stays.then
        return Watch(comes.table, comes.gazes + stays.gazes, comes.lit | stays.lit)


def _eyesight(table: Table, sentry: Figure, chart: Grid) -> float:
    """At most."""
    is_bulky = chart.radius > Size.HUMAN.radius or _has_a_large_target(table.scenario)
    return sight.farthest_for(table, sentry, is_bulky) + _MARGIN


def _has_a_large_target(scenario: Scenario) -> bool:
    profiles = scenario.armoury.profiles
    raiders = (*scenario.commandos, *scenario.captives)
    return any(Trait.LARGE_TARGET in (*each.traits, *profiles[each.profile].traits) for each in raiders)


def _still(sentry: Figure) -> Stride:
    return Stride(sentry.id, sentry.at, sentry.at, sentry.facing)


def _looks(stride: Stride) -> Iterator[Stride]:
    """On the move, from the nearest half inch: so that one lap's looks serve for the next."""
    count = math.ceil(stride.start.distance(stride.end) / _GLANCE)
    for step in range(count + 1):
        x, y, on = stride.at(step / max(1, count))
        eye = Point(round(x * 2) / 2, round(y * 2) / 2, on)
        yield Stride(stride.figure, eye, eye, stride.facing, stride.turn)


_round = notebook.keeps(900)(Round)


_lured = notebook.keeps(200)(LuredRound)


@notebook.keeps(200)
def _ordered(round_: Round, instruction: Instruction) -> Round:
    table = round_.snapshot.table
    return _round(GroupSnapshot.of(round_.chart, table, evolve(round_.group, instruction=instruction)))


def coming_rounds(chart: Grid, table: Table, group: Group, count: int, meddling: Meddling = UNDISTURBED) -> list[Round]:
    rounds, lure = list[Round](), meddling.lure
    for ahead in range(count):
        round_ = rounds[-1].next if rounds else _round(GroupSnapshot.of(chart, table, group))
        if ahead == 1 and meddling.answer:
            round_ = _ordered(round_, meddling.answer.instruction)
        rounds.append(_lured(round_, lure.at) if lure and lure.ahead == ahead else round_)
    return rounds


def routine(chart: Grid, table: Table, group: Group) -> tuple[Round, ...]:
    """What a group does on the whole: a lap or so of its route from the start, whatever it is about just now."""
    script = group.script.route(group.route)
    walks = any(map(is_a_walk, script.steps))
    turns = walks or any(isinstance(step, Face | Sweep) for step in script.steps)
    start = next((step.to for step in script.steps if isinstance(step, Go) and group.route != MAIN), group.start)
    men = {}
    for man in table.members(group):
        facing = 0.0 if turns else man.facing if man.post_facing is None else man.post_facing
        at = start if walks else man.post or man.at
        men[man.id] = evolve(man, at=at, facing=facing, prone=False, post=None, post_facing=None, trail=(), watches=0.0)
    plain = Group(group.id, group.name, tuple(men), script, start)
    site = evolve(table.site, opened=frozenset(n for n, piece in enumerate(table.scenario.terrain) if piece.open))
    state = State(Dice(0), men, {group.id: plain}, site=site)
    return _routine(GroupSnapshot.of(chart, Table(table.scenario, state, reactions.resolve_reactions), plain))


@notebook.keeps(128)
def _routine(start: GroupSnapshot) -> tuple[Round, ...]:
    rounds = [_round(start)]
    while len(rounds) <= A_LAP:
        rounds.append(rounds[-1].next)
    return tuple(rounds[1:])
