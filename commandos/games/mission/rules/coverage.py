"""What the sentries watch as they go."""

import math
from itertools import compress

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.events import Event
from commandos.engine.replay import replay
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.events import Moved, Seen, Stride
from commandos.games.mission.gear import Gear
from commandos.games.mission.initial_state import named
from commandos.games.mission.rules import light, sight
from commandos.games.mission.rules.sight_along_path import sees_on_his_way
from commandos.games.mission.scenario.schema import Captive, Goal, Item
from commandos.games.mission.sentries.rehearsal import USUAL_LENGTH, rehearsed
from commandos.games.mission.state import Figure
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.cones import Cone
from commandos.geometry.plane import EPSILON, GROUND, Point
from commandos.geometry.terrain import Walker

_SPOTS_ROUND_A_PIECE = 8
_TO_THE_RIM = 1.0002  # a clipped cone is a polygon, which falls this far short of its true rim


def reaches(table: Table, sentry: Figure, stride: Stride, zone: BaseGeometry) -> bool:
    """Whether he, or his cone, comes to any part of a zone along this stride."""
    mark = sight.SightTarget(Seen.COMMANDO, "", stride.start, prone=False)
    day, night = (sight.ordinary_reach(table, sentry, mark, lit)[0] for lit in (True, False))
    if zone.distance(shapely.LineString([stride.start.xy, stride.end.xy])) > day:
        return False
    steps = max(1, math.ceil(stride.start.distance(stride.end) * 2), math.ceil(abs(stride.turn) / 30))
    sightlines = table.terrain.sightlines(stride.start, stride.start._replace(on=GROUND))
    watched = (
        zone.intersection(light.lit_area(table, light.sources(table), stride.start)) if table.scenario.night else zone
    )
    for reach, region in ((day, watched), (night, zone)):
        cones = [
            Cone(stride.at(n / steps), reach * _TO_THE_RIM, stride.facing_at(n / steps), sight.ARC)
            for n in range(steps + 1)
        ]
        # Woods are slow to cut with, so the walls alone rule most cones out first.
        cones = list(compress(cones, shapely.intersects(shapely.make_valid(sightlines.walls.clip(cones)), region)))
        if any(shapely.make_valid(field).intersects(region) for field in sightlines.clip(cones)):
            return True
    return False


Stand = dict[str, Figure]  # the sentries, between two of their turns


@frozen
class Ward:
    """Something that is watched or not: a zone, a place, or a man wherever he is."""

    name: str
    shape: BaseGeometry | None = None
    at: Point | None = None
    figure: str | None = None
    is_objective: bool = False
    spots: tuple[Point, ...] = ()  # round something to blow up. A bomb needs only one of them to be unwatched
    keep_off: float = 0.0  # a sentry this near is as if he watched it

    def place_in(self, stand: Stand) -> Point | None:
        return stand[self.figure].at if self.figure else self.at

    def shape_in(self, stand: Stand) -> BaseGeometry:
        return shapely.Point(place.xy) if (place := self.place_in(stand)) else self.shape or shapely.Point()


def objectives_of(table: Table) -> list[Ward]:
    scenario, figures = table.scenario, table.figures
    captives = {each.id: each for each in scenario.captives}
    pieces = (scenario.terrain[scenario.piece(goal.target)] for goal in scenario.goals(Goal.DEMOLISH))
    places: tuple[Item | Captive, ...] = (
        *(scenario.item(goal.target) for goal in scenario.goals(Goal.STEAL)),
        *(captives[goal.target] for goal in scenario.goals(Goal.RESCUE)),
    )
    zones = (scenario.zone(goal.zone) for goal in scenario.goals(Goal.REACH))
    wards = [
        *(Ward(str(figures[goal.target]), figure=goal.target) for goal in scenario.goals(Goal.ASSASSINATE)),
        *(Ward(str(named(each.name, each.id)), at=table.ground.locate(each.place)) for each in places),
        *(Ward(str(each.name or each.id), each.shape, spots=_spots_round(table, each.shape)) for each in pieces),
        *(Ward(str(zone.name or zone.id), zone.shape) for zone in zones),
    ]
    return [evolve(ward, is_objective=True) for ward in wards]


def _spots_round(table: Table, piece: BaseGeometry) -> tuple[Point, ...]:
    man = Walker(Size.HUMAN.radius, swims=True)
    ring, floor = piece.buffer(man.radius + CONTACT).boundary, table.terrain.floor(GROUND, man)
    spots = (ring.interpolate(n / _SPOTS_ROUND_A_PIECE, normalized=True) for n in range(_SPOTS_ROUND_A_PIECE))
    return tuple(at for spot in spots if table.ground.holds(at := Point(spot.x, spot.y)) and floor.has_room(at))


class Coverage:
    """The patrols of a set-up, played out undisturbed over the whole mission."""

    def __init__(self, table: Table) -> None:
        self.table, alone = table, table.without_intruders()
        self.stands: list[Stand] = [alone.figures]
        self._looks: list[list[tuple[Table, Stride]]] = []  # round by round, each with the table as it then was
        targets = {goal.target for goal in table.scenario.goals(Goal.ASSASSINATE)}
        self._uncounted = targets | {each.id for each in alone.figures.values() if each.hired_as is Gear.BODYGUARD}
        for after in rehearsed(table, table.scenario.rounds or USUAL_LENGTH):
            looks = [(alone, Stride(each.id, each.at, each.at, each.facing)) for each in alone.figures.values()]
            for event in after.events:
                strides = event.strides if isinstance(event, Moved) else ()
                looks += [(alone, stride) for stride in strides]
                alone = _after(alone, event, [stride.figure for stride in strides])
            self._looks.append(
                [*looks, *((alone, Stride(each.id, each.at, each.at, each.facing)) for each in alone.figures.values())]
            )
            self.stands.append(alone.figures)

    def near(self, stand: Stand, ward: Ward, distance: float) -> list[Figure]:
        """A target and his bodyguard do not count."""
        shape = ward.shape_in(stand)
        counted = (each for each in stand.values() if each.id not in self._uncounted)
        return [each for each in counted if shape.distance(shapely.Point(each.at.xy)) <= distance + EPSILON]

    def spots(self, name: str) -> list[set[Point]]:
        """Round by round, where he stands, turns or halts."""
        return [{stride.end for _table, stride in looks if stride.figure == name} for looks in self._looks]

    def visits(self, name: str, zone: BaseGeometry) -> list[bool]:
        """Round by round, whether he is in the zone at some time."""
        return [
            any(stride.figure == name and zone.distance(_line(stride)) < EPSILON for _table, stride in looks)
            for looks in self._looks
        ]

    def _keeping_by(self, ward: Ward, number: int) -> list[Figure]:
        """Those who begin and end a round beside a prize or a man, with a line of sight to it."""

        def is_by(name: str, stand: Stand) -> bool:
            at, place = stand[name].at, ward.place_in(stand)
            return bool(place and at.within(ward.keep_off, place) and self.table.terrain.in_sight(at, place))

        before, after = self.stands[number : number + 2]
        near = ward.keep_off and not ward.spots
        return [man for name, man in before.items() if near and is_by(name, before) and is_by(name, after)]

    def watchers(self, ward: Ward, rounds: int | None = None) -> list[tuple[str, ...]]:
        """Round by round, the groups that watch it. Of an objective, a target and his bodyguard do not count."""
        ignored = set(self._uncounted) if ward.is_objective else set()
        for group in self.table.scenario.groups:  # the escort that the mission gives a man is his bodyguard too
            escort = {each.id for each in group.sentries}
            ignored |= escort if ward.figure in escort else set()
        found = []
        for number, looks in enumerate(self._looks[:rounds]):
            groups = dict.fromkeys(
                each.group or "" for each in self._keeping_by(ward, number) if each.id not in ignored
            )
            for table, stride in looks:
                sentry = table.figures[stride.figure]
                if (
                    sentry.group
                    and sentry.group not in groups
                    and sentry.id not in ignored
                    and _watches(table, sentry, stride, ward)
                ):
                    groups[sentry.group] = None
            found.append(tuple(groups))
        return found


def _after(table: Table, event: Event, movers: list[str]) -> Table:
    """Most events are strides, for which it is enough to copy those who take them."""
    later = (
        table.copy()
        if event.changes or not movers
        else table.with_figure(*(table.figures[name].copy() for name in movers))
    )
    replay(later.state, event)
    return later


def _line(stride: Stride) -> BaseGeometry:
    return (
        shapely.LineString([stride.start.xy, stride.end.xy])
        if stride.start != stride.end
        else shapely.Point(stride.start.xy)
    )


def _watches(table: Table, sentry: Figure, stride: Stride, ward: Ward) -> bool:
    if place := ward.place_in(table.figures):
        mark = sight.SightTarget(Seen.COMMANDO, "", place, prone=False)
        if stride.start == stride.end and not stride.turn:
            return sight.sees(table, sentry, mark)
        return sees_on_his_way(table, sentry, stride, mark)
    assert ward.shape
    return ward.shape.distance(_line(stride)) <= ward.keep_off or reaches(table, sentry, stride, ward.shape)
