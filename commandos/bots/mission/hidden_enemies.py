"""What a bot makes of what it cannot see."""

from itertools import chain, count, repeat

import shapely
from attrs import evolve

from commandos.engine.i18n import Text, _, in_both
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.fog import perception
from commandos.games.mission.gear import Gear
from commandos.games.mission.initial_state import enlist
from commandos.games.mission.scenario.schema import FigureSpec, Goal, Side, ZoneKind
from commandos.games.mission.sentries.script import Go, Loop, Scope, Script
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.paths import Floor
from commandos.geometry.plane import GROUND, Point, short_turn, tidy
from commandos.geometry.terrain import Walker
from commandos.storage.toml_read import Id

_REMEMBERED = 4  # rounds
_STRAIGHT_ON = 8.0
_LONGEST_ROUTE = 30
_A_SQUAD, _WIDEST_SQUAD = 3, 6  # men, and inches from the first
_STAND_IN = "any commando"  # no figure can have this id


def best_guess(view: View) -> Table:
    """Those lately lost from sight are where they were, and those who walk go on along the tracks that it has watched."""
    if not view.scenario.rules.fog or view.side is Side.ANTAGONIST:
        return sandbox(view)
    table = sandbox(view.copy())
    for sighting in view.sightings:
        figure, group = sighting.figure, table.group_of(sighting.figure)
        recent = view.clock.round - sighting.round <= _REMEMBERED
        if group and recent and not perception.sees_place(table, view.side, figure.at, prone=False):
            table.figures[figure.id] = figure.copy()
            group.members += (figure.id,)
    for name, group in table.groups.items():
        if members := table.members(group):
            route = (Scope(1), Loop()) if group.scoping else tuple(map(Go, _route(view, members[0])))
            table.groups[name] = evolve(group, script=Script(route), start=members[0].at)
    return table


def _route(view: View, leader: Figure) -> list[Point]:
    def has_come(start: Point, end: Point) -> bool:
        return end.within(0.3, leader.at) and abs(short_turn(start.bearing(end), leader.facing)) < 20

    if not any(start != end and has_come(start, end) for start, end in view.tracks):
        return []
    route, left = [leader.at], [track for track in view.tracks if track[0] != track[1]]
    while len(route) < _LONGEST_ROUTE and (track := next((t for t in left if t[0].within(0.3, route[-1])), None)):
        left.remove(track)
        route.append(track[1])
    onward = sandbox(view).terrain.first_stop(leader.at, leader.at.ahead(leader.facing, _STRAIGHT_ON))
    return route[1:] or [onward]


def _at_the_entry(table: Table) -> Point:
    entries = [shapely.point_on_surface(zone.shape) for zone in table.scenario.zones_of(ZoneKind.ENTRY)]
    known = [figure.at for figure in table.force(Side.PROTAGONIST)]
    at = next(iter([*(Point(entry.x, entry.y) for entry in entries), *known]), Point(1, table.scenario.size.y / 2))
    return _floor(table).nearest_room(Point(*at.xy))


def _floor(table: Table) -> Floor:
    return table.terrain.floor(GROUND, Walker(Size.HUMAN.radius, swims=True))


def stand_in(table: Table) -> dict[str, Figure]:
    """An ordinary commando at the entry, for a defender who is not told whom he will face."""
    gear = (Gear.SAPPER, Gear.LOCKPICKS)
    recruit = FigureSpec(id=Id(_STAND_IN), profile=Id("human"), at=_at_the_entry(table), gear=gear)
    return {_STAND_IN: enlist(table.scenario, recruit, Side.PROTAGONIST)}


def ordinary_squad(table: Table) -> tuple[FigureSpec, ...]:
    """The same, as a squad that can play the mission through. It is as large as the objectives need."""
    scenario, first = table.scenario, _at_the_entry(table)
    needed = (goal.count for kind in (Goal.LEAVE, Goal.REACH, Goal.RESCUE) for goal in scenario.goals(kind))
    rings = (first.ahead(bearing, far) for far in range(_WIDEST_SQUAD) for bearing in range(0, 360, 60))
    places = (tidy(at) for at in rings if table.ground.holds(at) and _floor(table).has_room(tidy(at)))
    kits = [(Gear.ASSASSIN, Gear.LOCKPICKS), (Gear.SAPPER,) if scenario.goals(Goal.DEMOLISH) else ()]
    names = (name for n in count(1) if (name := f"raider_{n}") not in table.figures)
    return tuple(
        FigureSpec(id=Id(name), profile=Id("human"), at=at, gear=gear, name=_raider(number))
        for number, name, at, gear in zip(
            range(1, max([_A_SQUAD, *needed]) + 1), names, dict.fromkeys(places), chain(kits, repeat(())), strict=False
        )
    )


def _raider(number: int) -> Text:
    return in_both(lambda: _("Raider {number}", number=number))
