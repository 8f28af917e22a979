"""Giving each group a post and a round, on an imagined table, within what the duties and limits seem to allow."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

from commandos.bots.mission.bot import attempt
from commandos.bots.mission.planning.grid import Mask
from commandos.bots.mission.roster import Roster
from commandos.bots.mission.survey import Post, Survey
from commandos.engine.errors import why_not
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import duties, sight
from commandos.games.mission.rules.duties import Requirement
from commandos.games.mission.rules.set_up import Place, SetPatrol
from commandos.games.mission.scenario.schema import Goal
from commandos.games.mission.sentries.script import (
    Back,
    Check,
    Face,
    Go,
    Loop,
    Scope,
    Script,
    Steps,
    Sweep,
    Wait,
)
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND, Path, Point, compass

_PLACINGS_TRIED = 12
_A_BEAT = (9.0, 14.0)  # the length of a patrol
_A_SHORT_BEAT = (duties.A_REAL_ROUND + 0.3, 9.0)  # for one who must soon be back
_GROUPS_TRIED = 3
_ON_A_WAY, _OFF_IT = 3.0, 0.1  # a spot's worth
_A_WAYS_WIDTH = 1.5


class Postings:
    def __init__(self, view: View, seed: int) -> None:
        self.table = sandbox(view.copy())
        self.survey = Survey(sandbox(view), random.Random(seed))
        self.roster = Roster(self.table, self.survey.chart)
        self.orders: dict[str, list[Order]] = {}  # for each group that is changed

    @property
    def free_groups(self) -> list[Group]:
        return [group for group in self.table.groups.values() if not _is_tied(self.table, group)]

    def station_some(self, count: int) -> None:
        """So many groups, drawn by lot among those that can be moved, take the best posts that are allowed."""
        for group in self.survey.chance.sample(free := self.free_groups, len(free)):
            for post in self._station(group) if len(self.orders) < count else ():
                self.survey.cover(post)

    def station_all(self) -> None:
        """Each takes the best post that is allowed. One that finds none stays as it was."""
        for group in list(self.table.groups.values()):
            leader = self.table.members(group)[0]
            if _is_tied(self.table, group):
                self.survey.cover((0.0, leader.at, leader.facing))
            else:
                for post in self._station(group):
                    self.survey.cover(post)

    def watch(self, ways: Sequence[Path], weakest: str | None, is_better: Callable[[Table], bool]) -> bool:
        """One group is moved to where it overlooks these ways, and stays there if the defence is then better."""
        chart, worth = self.survey.chart, self.survey.worth
        crossed = sum(chart.within(shapely.LineString([at.xy for at in way]), _A_WAYS_WIDTH) for way in ways)
        self.survey.worth = np.asarray(_ON_A_WAY * crossed + _OFF_IT * worth, np.float32)
        table, orders = self.table, dict(self.orders)
        spared = sorted(self.free_groups, key=lambda group: (len(self.roster.left_to(group)), group.id != weakest))
        moved = next((group for group in spared[:_GROUPS_TRIED] if self._station(group)), None)
        self.survey.worth = worth
        if moved and not is_better(self.table):
            self.table, self.orders = table, orders
            self.roster.enter(table, moved)
        return self.table is not table

    def give(self, group: Group, script: Script, post: Post | None = None) -> bool:
        """False, with nothing changed, if it is not allowed."""
        move = [SetPatrol(group.id), Place(self.table.members(group)[0].id, *post[1:])] if post else []
        given: list[Order] = [*move, SetPatrol(group.id, script)]
        rough, table = (
            self.table.copy(),
            self.table.copy(),
        )  # the set-up's own limits are slow to judge, so they come last
        if any(why_not(order.carry_out, rough) for order in given) or not self.roster.allows(
            rough, rough.groups[group.id]
        ):
            return False
        if not all(attempt(table, order) for order in given):
            return False
        earlier = self.orders.pop(group.id, [])
        self.table, self.orders[group.id] = table, given if post else [*earlier[:-1], *given]
        self.roster.enter(table, table.groups[group.id])
        return True

    def _station(self, group: Group) -> list[Post]:
        """The posts that it now watches from, if it has moved."""
        if any(isinstance(step, Check) for step in group.script.steps):
            return []  # a check is hard to fit within the limits, so a round that has one is kept
        survey, leader = self.survey, self.table.members(group)[0]
        room, left = self.roster.has_room_for(group), self.roster.left_to(group)
        apart = [survey.chart.distances(f.at) > 3 for f in self.table.figures.values() if f.group != group.id]
        free = np.logical_and.reduce([room, *apart])
        own = [duty for n, duty in enumerate(self.table.scenario.duties) if (Requirement.DUTY, n) in left]
        places = [self.table.ground.locate(d.place) for d in sorted(own, key=lambda duty: duty.every) if d.place]
        must_walk = (Requirement.WALKING_GROUPS, 0) in left
        posts = [survey.post(leader.at)] if leader.at.on != GROUND else self._posts(leader, free, places[:1])
        for post in posts[:_PLACINGS_TRIED]:
            for script, covered in self._scripts(group, post, room, places, must_walk):
                if self.give(group, script, post):
                    return covered
        return []

    def _posts(self, leader: Figure, among: Mask, duty: list[Point]) -> list[Post]:
        """With a duty, those that face it."""
        if not duty:
            return self.survey.posts(among)
        posts = self.survey.posts(among & self.survey.watching(duty[0], leader))
        return [(worth, at, round(at.bearing(duty[0]) / 15) * 15.0 % 360) for worth, at, _facing in posts]

    def _scripts(
        self, group: Group, post: Post, room: Mask, places: list[Point], must_walk: bool
    ) -> Iterator[tuple[Script, list[Post]]]:
        """A band walks a round that passes its duties, and so does one lone man in two. The others sweep."""
        survey, leader, (_worth, at, facing) = self.survey, self.table.members(group)[0], post
        left, right = compass(facing - sight.ARC / 2), compass(facing + sight.ARC / 2)
        if Gear.SCOPE in leader.gear:
            yield Script((Scope(2), Face(left), Scope(1), Face(right), Scope(1), Face(facing), Loop())), [post]
        elif at.on == GROUND and places[1:]:
            stops = [post]
            for place in places[1:]:
                near = (each for each in self._posts(leader, room, [place]) if not each[1].within(_A_SHORT_BEAT[0], at))
                stops += sorted(near, key=lambda stop: stop[1].distance(stops[-1][1]))[:1]
            yield from ((Script((*round_of(stops, pause)[1:], Loop())), stops) for pause in (True, False) if stops[1:])
        elif at.on == GROUND and (must_walk or len(group.members) > 1 or survey.chance.random() < 1 / 2):
            for end in survey.posts(room & survey.at_a_distance(at, *(_A_SHORT_BEAT if places else _A_BEAT)))[:1]:
                yield Script((*round_of([post, end])[1:], Back())), [post, end]
                if places:
                    yield Script((*round_of([post])[1:], Go(end[1]), Back())), [post]
        if not must_walk:
            yield Script((Sweep(left, right),)), [post]


def round_of(stops: list[Post], pause: bool = True) -> Steps:
    return tuple(step for _worth, at, facing in stops for step in (Go(at), Face(facing), Wait(1))[: 2 + pause])


def _is_tied(table: Table, group: Group) -> bool:
    """A man whom the mission turns on stays as its author placed him."""
    goals = [part for goal in (*table.scenario.objectives, *table.scenario.defeats) for part in goal.and_parts()]
    named = {name for goal in goals if goal.kind is not Goal.ALARM for name in (goal.target, *goal.figures)}
    named |= {duty.figure for duty in table.scenario.duties}
    return group.alert or not named.isdisjoint(group.members)
