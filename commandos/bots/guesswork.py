"""Under fog, what the commandos' bot makes of what it has seen."""

from attrs import evolve

from commandos.geometry.plane import Point, short_turn
from commandos.mission import perception
from commandos.mission.script import Go, Script
from commandos.mission.state import Figure
from commandos.mission.table import Table
from commandos.mission.view import View, table_of

_REMEMBERED = 4  # rounds
_STRAIGHT_ON = 8.0
_LONGEST_ROUTE = 30


def best_guess(view: View) -> Table:
    """Those lately lost from sight are where they were, and those who walk go on along the tracks that it has watched."""
    if not view.scenario.rules.fog:
        return table_of(view)
    table = table_of(view.copy())
    for sighting in view.sightings:
        figure, group = sighting.figure, table.group_of(sighting.figure)
        recent = view.clock.round - sighting.round <= _REMEMBERED
        if group and recent and not perception.sees_place(table, view.side, figure.at, prone=False):
            table.figures[figure.id] = figure.copy()
            group.members += (figure.id,)
    for name, group in table.groups.items():
        if members := table.members(group):
            route = tuple(map(Go, _route(view, members[0])))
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
    onward = table_of(view).terrain.first_stop(leader.at, leader.at.ahead(leader.facing, _STRAIGHT_ON))
    return route[1:] or [onward]
