"""A quick estimate, on the planner's grid, of the duties and limits that a defence would break. The rules have the last word."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
import shapely
from attrs import frozen

from commandos.bots.mission.planning.grid import Grid, Mask
from commandos.bots.mission.planning.group_forecast import coming_rounds
from commandos.bots.mission.planning.vistas import vista
from commandos.games.mission.events import Seen
from commandos.games.mission.rules import duties, light, sight
from commandos.games.mission.rules.coverage import Ward, objectives_of
from commandos.games.mission.rules.duties import Requirement
from commandos.games.mission.scenario.schema import ZoneKind
from commandos.games.mission.sentries.rehearsal import USUAL_LENGTH
from commandos.games.mission.sentries.routes import on_route
from commandos.games.mission.sentries.script import MAIN
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point

_MARGIN = 0.4  # for what lies between two spots

Fault = tuple[Requirement, *tuple[int, ...]]  # with the number of the duty or the place, and maybe a round


@frozen(eq=False)
class Beat:
    """One group on one of its routes, over the whole mission."""

    seen: Mask  # by round and spot
    places: dict[str, list[Point]]  # of each man as each round begins, the leader first

    def distances(self, shapes: list[shapely.Geometry], but: frozenset[str] = frozenset()) -> np.ndarray:
        """By man and round, from something that may move."""
        men = np.array([[at.xy for at in places] for name, places in self.places.items() if name not in but])
        return np.asarray(shapely.distance(shapely.points(men.reshape(-1, len(shapes), 2)), np.array(shapes)))

    @property
    def walks(self) -> bool:
        leader = next(iter(self.places.values()))
        windows = (leader[n : n + duties.WALKED_IN + 1] for n in range(max(1, len(leader) - duties.WALKED_IN)))
        return all(any(a.distance(b) >= duties.A_REAL_ROUND for a, b in combinations(w, 2)) for w in windows)


Beats = Mapping[str, Beat]  # by group


class Roster:
    def __init__(self, table: Table, chart: Grid) -> None:
        self._chart, self._scenario = chart, table.scenario
        self._rounds = table.scenario.rounds or USUAL_LENGTH
        self._objectives = objectives_of(table)
        self._targets = frozenset(ward.figure for ward in self._objectives if ward.figure)
        self._zones = {
            kind: [(zone.shape, chart.within(zone.shape, _MARGIN)) for zone in table.scenario.zones_of(kind)]
            for kind in (ZoneKind.ENTRY, ZoneKind.EXIT)
        }
        self._lit = np.full(len(chart), not table.scenario.night)
        for lamp in table.site.lights:
            self._lit |= vista(chart, table.site.opened, lamp.at).standing <= light.LIGHT_REACH
        self._routes: dict[str, dict[str, Beat]] = {}
        for group in table.groups.values():
            self.enter(table, group)

    def enter(self, table: Table, group: Group) -> None:
        if duties.has_any(self._scenario):
            self._routes[group.id] = self._beats_of(table, group)

    def _beats_of(self, table: Table, group: Group) -> dict[str, Beat]:
        routes = {MAIN: group} | {name: on_route(group, name) for name in dict(group.script.routes)}
        return {name: self._beat(table, each) for name, each in routes.items()}

    def _beat(self, table: Table, group: Group) -> Beat:
        if group.alert:  # it stands where it is, and looks all round
            posts = {man.id: [man.at] * self._rounds for man in table.members(group)}
            in_sight = [
                np.isfinite(vista(self._chart, table.site.opened, at[0], np.inf).standing) for at in posts.values()
            ]
            return Beat(np.tile(np.logical_or.reduce(in_sight), (self._rounds, 1)), posts)
        rounds = coming_rounds(self._chart, table, group, self._rounds)
        seen = np.zeros((len(rounds), len(self._chart)), bool)
        mark = sight.SightTarget(Seen.COMMANDO, "", group.start, prone=False)
        for number, watch in enumerate(each.then for each in rounds):
            for gaze in watch.gazes:
                day, night = (sight.ordinary_reach(watch.table, gaze.sentry, mark, lit)[0] for lit in (True, False))
                seen[number, gaze.within(np.where(self._lit | watch.lit, day, night))] = True
        men = zip(*(each.sentries for each in rounds), strict=True)
        return Beat(seen, {man[0].id: [each.at for each in man] for man in men})

    def _mains(self, but: str = "") -> dict[str, Beat]:
        return {name: routes[MAIN] for name, routes in self._routes.items() if name != but}

    def left_to(self, group: Group) -> set[Fault]:
        """What would be broken without it."""
        others = self._mains(but=group.id)
        return {*self._duties(others), *self._walking(others)}

    def has_room_for(self, group: Group) -> Mask:
        """Where it may stand at any time: away from the ways in and out, and from an objective that has its full guard."""
        limits, room = self._scenario.limits, np.ones(len(self._chart), bool)
        for shape, _spots in (each for zones in self._zones.values() for each in zones if limits.keep_off):
            room &= ~self._chart.within(shape, limits.keep_off + _MARGIN)
        for ward in self._objectives if limits.near_objective is not None else ():
            shapes = self._shapes(ward, self._mains())
            if self._near(shapes, self._mains(but=group.id)) + len(group.members) > (limits.near_objective or 0):
                room &= ~self._chart.within(shapely.union_all(shapes), duties.NEAR_AN_OBJECTIVE + _MARGIN)
        return room

    def allows(self, table: Table, group: Group) -> bool:
        """Whether that group, as it now is, would break nothing that seems to be met."""
        if not duties.has_any(self._scenario):
            return True
        known = set(self._faults(self._routes))
        return all(each in known for each in self._faults(self._routes | {group.id: self._beats_of(table, group)}))

    def _faults(self, routes: Mapping[str, Beats]) -> Iterator[Fault]:
        mains = {name: beats[MAIN] for name, beats in routes.items()}
        yield from self._duties(mains)
        others = ({name: beat} for name, beats in routes.items() for route, beat in beats.items() if route != MAIN)
        for beats in (mains, *(mains | other for other in others)):
            yield from (*self._walking(beats), *self._crowding(beats), *self._entries(beats), *self._lulls(beats))

    def _seen(self, beats: Beats, spots: Mask | list[int]) -> Mask:
        """Round by round, whether any of these spots is."""
        none = np.zeros(self._rounds, bool)
        return np.asarray(np.logical_or.reduce([none, *(beat.seen[:, spots].any(axis=1) for beat in beats.values())]))

    def _duties(self, beats: Beats) -> Iterator[Fault]:
        for number, duty in enumerate(self._scenario.duties):
            spot = self._chart.nearest(self._scenario.ground.locate(duty.place)) if duty.place else None
            if spot is not None and duties.first_gap(self._seen(beats, [spot]).tolist(), duty.every):
                yield Requirement.DUTY, number

    def _walking(self, beats: Beats) -> Iterator[Fault]:
        if sum(beat.walks for beat in beats.values()) < self._scenario.limits.walking_groups:
            yield Requirement.WALKING_GROUPS, 0

    def _places(self, ward: Ward, beats: Beats) -> list[Point]:
        moving = (beat.places[ward.figure] for beat in beats.values() if ward.figure in beat.places)
        return next(moving, [ward.at] * self._rounds if ward.at else [])

    def _shapes(self, ward: Ward, beats: Beats) -> list[shapely.Geometry]:
        return [shapely.Point(at.xy) for at in self._places(ward, beats)] or [ward.shape_in({})] * self._rounds

    def _near(self, shapes: list[shapely.Geometry], beats: Beats) -> int:
        near = (beat.distances(shapes, self._targets) <= duties.NEAR_AN_OBJECTIVE for beat in beats.values())
        return int(np.max(sum(each.sum(axis=0) for each in near)))

    def _crowding(self, beats: Beats) -> Iterator[Fault]:
        most = self._scenario.limits.near_objective
        for number, ward in enumerate(self._objectives):
            if most is not None and self._near(self._shapes(ward, beats), beats) > most:
                yield Requirement.NEAR_OBJECTIVE, number

    def _reached(self, beats: Beats, kind: ZoneKind) -> Iterator[Mask]:
        """For each such zone, the rounds in which it is seen or approached."""
        for shape, spots in self._zones[kind]:
            far = np.vstack([beat.distances([shape] * self._rounds) for beat in beats.values()]).min(axis=0)
            near = far <= self._scenario.limits.keep_off
            yield self._seen(beats, spots) | near | np.append(near[1:], False)

    def _entries(self, beats: Beats) -> Iterator[Fault]:
        for number, reached in enumerate(self._reached(beats, ZoneKind.ENTRY)):
            if reached[: self._scenario.limits.entry_rounds].any():
                yield Requirement.ENTRY_ROUNDS, number

    def _lulls(self, beats: Beats) -> Iterator[Fault]:
        if not self._scenario.limits.unwatched:
            return
        running, within = self._scenario.limits.unwatched
        exits = ([reached] for reached in self._reached(beats, ZoneKind.EXIT))
        for number, sides in enumerate([*(self._sides(ward, beats) for ward in self._objectives), *exits]):
            lulls = np.array(
                [[not side[n : n + running].any() for n in range(len(side) - running + 1)] for side in sides]
            )
            if duties.first_gap([*map(any, lulls.T)], within - running + 1):
                # The estimate may be too strict. Round by round, it can still tell what would make matters worse.
                watched = np.flatnonzero(np.logical_and.reduce(sides)).tolist()
                yield from ((Requirement.UNWATCHED, number, n) for n in (-1, *watched))

    def _sides(self, ward: Ward, beats: Beats) -> list[Mask]:
        """The rounds in which an objective is watched, for each place from which it can be got at."""
        chart, others = self._chart, {name: beat for name, beat in beats.items() if ward.figure not in beat.places}
        if places := self._places(ward, beats):
            return [np.array([self._seen(others, [chart.nearest(at)])[n] for n, at in enumerate(places)])]
        sides = [self._seen(others, [chart.nearest(at)]) for at in ward.spots]
        return sides or [self._seen(others, chart.within(ward.shape_in({})))]
