"""The patrols, played on with nobody there to disturb them."""

from collections.abc import Iterator

from attrs import evolve

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries import checks
from commandos.games.mission.sentries.patrolling import patrol
from commandos.games.mission.sentries.script import Check, Sort
from commandos.games.mission.state import Group, Phase, TurnFlags
from commandos.games.mission.table import Table

USUAL_LENGTH = 20  # rounds, for judging a mission that has no limit
_LONGEST_TIMETABLE = 200


def rehearsed(table: Table, rounds: int) -> Iterator[Table]:
    """A table with the sentries alone, after each of their next turns. It holds that turn's events, with their changes."""
    table = table.without_intruders()
    if table.in_set_up:
        draw_up_timetables(table)
    yield from _turns(table, rounds)


def _turns(table: Table, rounds: int) -> Iterator[Table]:
    """Nothing is found amiss, since a die would then decide what follows."""
    for group in table.groups.values():
        group.found_amiss |= {each.key for each in checks.things(table)} if _checks_of(group) else frozenset()
    first = table.clock.round + (table.clock.side is Side.ANTAGONIST and not table.in_set_up)
    for number in range(first, first + rounds):
        table.state.clock = evolve(table.clock, round=number, side=Side.ANTAGONIST, phase=Phase.MOVE)
        for figure in table.figures.values():
            figure.turn = TurnFlags()
        table.events = []
        with table.recording():
            patrol(table)
        yield table


def _checks_of(group: Group) -> list[Check]:
    return [step for step in group.script.all_steps() if isinstance(step, Check)]


def draw_up_timetables(table: Table) -> None:
    """As play begins, a group learns where those that it checks will be, at each of its own turns."""
    checked = {
        group.id: [
            step.name for step in _checks_of(group) if step.sort in (None, Sort.GROUP) and step.name in table.groups
        ]
        for group in table.groups.values()
    }
    if not any(checked.values()):
        return
    leaders = {group.id: members[0] for group in table.groups.values() if (members := table.members(group))}
    places = {name: [leader.at] for name, leader in leaders.items()}
    for after in _turns(table.without_intruders(), table.scenario.rounds or _LONGEST_TIMETABLE):
        for name, leader in leaders.items():
            places[name].append(after.figures[leader.id].at)
    turn_order = list(table.groups)
    for name, others in checked.items():
        has_moved = {other: turn_order.index(other) < turn_order.index(name) for other in others if other in places}
        table.groups[name].expects = tuple((other, tuple(places[other][moved:])) for other, moved in has_moved.items())
