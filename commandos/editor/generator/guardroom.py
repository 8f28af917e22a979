"""The men off duty, who watch nothing but turn out at an alarm. Without them, a squad could simply charge in."""

from collections.abc import Iterator, Sequence
from itertools import product

import shapely
from attrs import evolve

from commandos.editor.edits import SENTRIES
from commandos.engine.i18n import _, in_both
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules.movement_cost import walker
from commandos.games.mission.scenario.schema import FigureSpec, GroupSpec, Scenario, ZoneKind
from commandos.games.mission.state import Gait
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import nearest_point
from commandos.storage.toml_read import Id

_PROFILES = ("hero", "champion", "champion", "champion")
_SHOULDER_TO_SHOULDER = 1.2
_FROM_THE_CAPTAIN = (9.0, 15.0)  # clear of what he guards, and a run or two away
_FROM_A_POST = 4.0


def with_a_guardroom(scenario: Scenario, way: Sequence[Point]) -> Iterator[Scenario]:
    """At each place where there is room, the farthest from the commandos' way first. They turn their backs on it."""
    exits = (zone.shape.centroid.coords[0] for zone in scenario.zones_of(ZoneKind.EXIT))
    there_and_away = shapely.LineString([*(at.xy for at in way), *exits])
    callers = tuple(map(_with_an_alarm_system, scenario.groups))
    allowance = scenario.allowance.antagonist + len(callers) * scenario.price(Gear.ALARM_SYSTEM)
    scenario = evolve(scenario, allowance=evolve(scenario.allowance, antagonist=allowance))
    for middle in sorted(_places(scenario), key=lambda at: -there_and_away.distance(shapely.Point(at.xy))):
        guardroom = _rank(middle, round(nearest_point(there_and_away, middle).bearing(middle)) % 360)
        yield evolve(scenario, groups=(*callers, guardroom))


def _with_an_alarm_system(group: GroupSpec) -> GroupSpec:
    first, *others = group.sentries
    return evolve(group, sentries=(evolve(first, gear=(*first.gear, Gear.ALARM_SYSTEM)), *others))


def _places(scenario: Scenario) -> Iterator[Point]:
    table, [inside] = Mission(scenario).table, scenario.zones_of(ZoneKind.GARRISON)
    captain, *_others = sentries = [each for each in table.figures.values() if each.group]
    floor = table.terrain.floor(GROUND, walker(table, captain, Gait.WALK))
    room = (floor.outlined() & inside.shape).buffer(-_SHOULDER_TO_SHOULDER)
    for x, y in product(range(int(scenario.size.x)), range(int(scenario.size.y))):
        at, (nearest, farthest) = Point(float(x), float(y)), _FROM_THE_CAPTAIN
        crowded = any(at.within(_FROM_A_POST, each.at) for each in sentries)
        if nearest <= at.distance(captain.at) <= farthest and not crowded and shapely.intersects_xy(room, x, y):
            yield at


def _rank(middle: Point, facing: float) -> GroupSpec:
    """Two by two."""
    corners = (middle.ahead(facing + turn, _SHOULDER_TO_SHOULDER * 0.75) for turn in (45, -45, 135, -135))
    men = tuple(
        FigureSpec(
            id=Id(name),
            profile=Id(profile),
            at=Point(round(at.x, 1), round(at.y, 1)),
            facing=Bearing(float(facing)),
            weapons=(Id("halberd"), Id("crossbow")),
            armour=(Id("heavy_armour"),),
        )
        for name, profile, at in zip(reversed(SENTRIES), _PROFILES, corners, strict=False)
    )
    return GroupSpec(Id("guardroom"), men, in_both(lambda: _("The guardroom")))
