"""The checks that can never find anything, because the leader does not see their place from where he makes them."""

from collections.abc import Iterator
from math import ceil

from attrs import evolve, frozen

from commandos.games.mission.sentries import checks, door_duty, patrolling
from commandos.games.mission.sentries.checks import Thing
from commandos.games.mission.sentries.script import Check, DoorState, Lie, SetDoor, Sort, Stand
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point, length, split

_STEP = 0.5  # between the places tried along another group's way


@frozen
class BlindCheck:
    group: str
    route: str
    number: int  # of the step
    made_from: Point
    thing: Thing


def blind_checks(table: Table) -> list[BlindCheck]:
    return [
        each
        for group in table.groups.values()
        for route in group.script.route_names
        for each in blind_checks_on(table, group, route)
    ]


def blind_checks_on(table: Table, group: Group, route: str) -> Iterator[BlindCheck]:
    """What turns on timing has the benefit of the doubt: a door that a patrol opens, and where another group will be."""
    steps, prone = group.script.route(route).steps, False
    if not any(isinstance(step, Check) for step in steps):
        return
    opened = _with_doors_opened(table, group)
    for number, (step, way) in enumerate(zip(steps, patrolling.legs(table, group, route), strict=False)):
        prone = isinstance(step, Lie) or (prone and not isinstance(step, Stand) and not length(way))
        if isinstance(step, Check) and (thing := checks.thing_of(table, step)):
            leader = evolve(table.members(group)[0], at=way[-1], prone=prone)
            there = opened.with_figure(leader)  # with the light that he may carry
            looks = ((evolve(leader, facing=leader.at.bearing(at)), at) for at in _places(table, thing))
            if not any(checks.sees_the_place(there, looking, thing, at) for looking, at in looks):
                yield BlindCheck(group.id, route, number, leader.at, thing)


def _with_doors_opened(table: Table, edited: Group) -> Table:
    steps = (step for group in (table.groups | {edited.id: edited}).values() for step in group.script.all_steps())
    doors = (door_duty.door_of(table, s) for s in steps if isinstance(s, SetDoor) and s.state is DoorState.OPEN)
    twin = table.copy()
    twin.change_site(opened=table.site.opened | {door for door in doors if door is not None})
    return twin


def _places(table: Table, thing: Thing) -> Iterator[Point]:
    """Wherever it may be looked for."""
    yield thing.at
    if thing.sort is Sort.GROUP:
        group = table.groups[thing.id]
        for way in (way for route in group.script.route_names for way in patrolling.legs(table, group, route)):
            yield from (split(way, n * _STEP)[0][-1] for n in range(1, ceil(length(way) / _STEP) + 1))
