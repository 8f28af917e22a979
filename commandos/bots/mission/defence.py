"""Laying out a defence on any map: posts and patrols that watch the likely ways in, and traps on the rest."""

import random
from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse.csgraph import dijkstra

from commandos.bots.mission.bot import Orders, attempt
from commandos.bots.mission.guard_targets import wards
from commandos.bots.mission.hidden_enemies import stand_in
from commandos.bots.mission.planning.grid import Field, Mask
from commandos.bots.mission.planning.reachability import FAR, ways_of
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Order
from commandos.games.mission.props import STRIP_LENGTH
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import duties, sight
from commandos.games.mission.rules.coverage import Coverage, Ward
from commandos.games.mission.rules.set_up import Place, PlaceStrip, PlaceTrap, SetPatrol
from commandos.games.mission.scenario.schema import Goal, Side, ZoneKind
from commandos.games.mission.sentries.script import Back, Face, Go, Loop, Scope, Script, Sweep, Wait
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND, Point, compass, tidy

_ROUTES, _POSTS_TRIED, _PLACINGS_TRIED, _JUDGED = 5, 36, 12, 5
_STILL_WANTED = 0.3  # of a spot's worth, once somebody watches it
_A_BEAT = (9.0, 14.0)  # the length of a patrol
_FACINGS = range(0, 360, 45)

Post = tuple[float, Point, float]  # how much it watches, where, and which way


class Survey:
    """How much each spot is worth watching."""

    def __init__(self, table: Table, chance: random.Random) -> None:
        self.table, self.chance = table, chance
        [intruder] = stand_in(table).values()
        self.ways = ways_of(table, intruder)
        chart = self.chart = self.ways.chart
        entries = [chart.within(zone.shape) for zone in table.scenario.zones_of(ZoneKind.ENTRY)]
        entries += [chart.distances(f.at) < 1.5 for f in (*table.force(Side.PROTAGONIST), intruder)]
        self.entry: Mask = np.logical_or.reduce(entries)
        garrisons = [chart.within(zone.shape) for zone in table.scenario.zones_of(ZoneKind.GARRISON)]
        self.allowed: Mask = np.logical_or.reduce(garrisons or [~self.entry]) & ~self.entry
        middle = Point(table.scenario.size.x / 2, table.scenario.size.y / 2)
        self.wards = [chart.nearest(ward) for ward in wards(table, intruder.at) or [middle]]
        near = np.min([chart.distances(chart.spots[ward]) for ward in self.wards], axis=0)
        self.worth: Field = (np.exp(-near / 4) * 3 + self._traffic() * np.exp(-near / 20)).astype(np.float32)

    def _traffic(self) -> Field:
        """Each route is the shortest that keeps away from those before it."""
        chart, graph, traffic = self.chart, self.ways.graph(), self.chart.filled(0)
        for number in range(_ROUTES):
            dearer = graph.multiply(1 + 2 * traffic).tocsr()
            _far, came_from, _source = dijkstra(
                dearer, indices=np.flatnonzero(self.entry), min_only=True, return_predecessors=True
            )
            spot, near = self.wards[number % len(self.wards)], np.zeros(len(chart), bool)
            while spot >= 0:
                near |= chart.distances(chart.spots[spot]) < 2
                spot = came_from[spot]
            traffic += near
        return np.minimum(traffic, 2)

    def _watched(self, at: Point, facing: float) -> Mask:
        vista = self.chart.vista(self.table.site.opened, at)
        return vista.in_arc(facing, 1.5 * sight.ARC) & (vista.standing <= (sight.SHORT_RANGE + sight.LONG_RANGE) / 2)

    def post(self, at: Point) -> Post:
        return max((float(self.worth[self._watched(at, facing)].sum()), at, float(facing)) for facing in _FACINGS)

    def posts(self, among: Mask) -> list[Post]:
        """A sample of dry spots on the ground, the best first."""
        weights = (self.worth + 0.02) * (among & self.chart.on(GROUND) & ~self.ways.hops.deep & self.allowed)
        spots = self.chance.choices(self.chart.spots, weights.tolist(), k=_POSTS_TRIED) if weights.any() else []
        return sorted(map(self.post, dict.fromkeys(spots)), reverse=True)

    def cover(self, post: Post) -> None:
        self.worth[self._watched(*post[1:])] *= _STILL_WANTED


def lay_out(look: Callable[[], View], seed: int) -> Orders:
    """`look` gives the view as the orders so far have left it. Each change leaves every duty and limit met."""
    if not duties.is_met(sandbox(look())):
        return
    survey = Survey(sandbox(look()), random.Random(seed))
    for group in look().groups.values():
        yield from _station(look(), survey, group)
    for purchase in suggested_kit(look()):  # a dog or a torch may break a limit
        if attempt(table := sandbox(look().copy()), purchase) and duties.is_met(table):
            yield purchase
    yield from _lay_tokens(look, survey)


def _is_tied(table: Table, group: Group) -> bool:
    """A man whom the mission turns on stays as its author placed him."""
    goals = [part for goal in (*table.scenario.objectives, *table.scenario.defeats) for part in goal.and_parts()]
    named = {name for goal in goals if goal.kind is not Goal.ALARM for name in (goal.target, *goal.figures)}
    named |= {duty.figure for duty in table.scenario.duties}
    return group.alert or not named.isdisjoint(group.members)


def _station(view: View, survey: Survey, group: Group) -> list[Order]:
    """The best post and script that the rules allow; or no order, which leaves the group as it was."""
    leader = sandbox(view).members(group)[0]
    if _is_tied(sandbox(view), group):
        survey.cover((0.0, leader.at, leader.facing))
        return []
    free = np.logical_and.reduce(
        [survey.chart.distances(f.at) > 3 for f in view.figures.values() if f.group != group.id], initial=True
    )
    own = _own_duties(sandbox(view), group)
    for place in own:
        free = free & (survey.chart.vista(view.site.opened, place).standing < sight.SHORT_RANGE)
    judged = 0
    posts = (
        [survey.post(leader.at)] if leader.at.on != GROUND else survey.posts(np.broadcast_to(free, len(survey.chart)))
    )
    for post in posts[:_PLACINGS_TRIED]:
        post = (post[0], post[1], round(post[1].bearing(own[0]) / 15) * 15.0 % 360) if own else post
        for script, covered in _scripts(survey, group, post, Gear.SCOPE in leader.gear):
            table = sandbox(view.copy())
            given: list[Order] = [
                SetPatrol(group.id, Script()),
                Place(leader.id, *post[1:]),
                SetPatrol(group.id, script),
            ]
            if not all(attempt(table, order) for order in given):
                continue
            if (judged := judged + 1) > _JUDGED:
                return []
            if duties.is_met(table):
                for each in covered:
                    survey.cover(each)
                return given
    return []


def _own_duties(table: Table, group: Group) -> list[Point]:
    """The places that this group alone keeps an eye on."""
    places = [table.ground.locate(duty.place) for duty in table.scenario.duties if duty.place]
    coverage = Coverage(table) if places else None
    return [
        at
        for at in places
        if coverage and {name for each in coverage.watchers(Ward("", at=at)) for name in each} == {group.id}
    ]


def _scripts(survey: Survey, group: Group, post: Post, scoped: bool) -> Iterator[tuple[Script, list[Post]]]:
    """A band walks a beat, and so does one lone man in two. The others sweep."""
    _worth, at, facing = post
    left, right = compass(facing - sight.ARC / 2), compass(facing + sight.ARC / 2)
    if scoped:
        yield Script((Scope(2), Face(left), Scope(1), Face(right), Scope(1), Face(facing), Loop())), [post]
    elif at.on == GROUND and (len(group.members) > 1 or survey.chance.random() < 1 / 2):
        far = survey.ways.distances_to(np.arange(len(survey.chart)) == survey.chart.nearest(at))
        for end in survey.posts((far > _A_BEAT[0]) & (far < min(FAR, _A_BEAT[1])))[:1]:
            yield Script((Face(facing), Wait(1), Go(end[1]), Face(end[2]), Wait(1), Back())), [post, end]
    yield Script((Sweep(left, right),)), [post]


def _lay_tokens(look: Callable[[], View], survey: Survey) -> Orders:
    chart = survey.chart
    worth = survey.worth * (chart.on(GROUND) & ~survey.ways.hops.deep)
    ward = chart.spots[survey.wards[0]]
    for spot in (chart.spots[n] for n in np.argsort(-worth, kind="stable")[: len(chart) // 3 : 3]):
        site, across = look().site, ward.bearing(spot) + 90
        ends = (spot.ahead(across, side * STRIP_LENGTH / 2) for side in (-1, 1))
        order: Order
        if len(site.strips) < site.strip_lots.tokens:
            order = PlaceStrip(*map(tidy, ends))
        elif len(site.traps) < site.trap_lots.tokens:
            order = PlaceTrap(spot)
        else:
            return
        crowded = any(spot.within(survey.table.scenario.limits.spacing, other) for other in (ward, *site.traps))
        if not crowded and attempt(sandbox(look().copy()), order):
            yield order
