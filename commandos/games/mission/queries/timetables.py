"""Where a group's leader stands, round by round, while the commandos play: as foreseen, or under fog as watched."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from commandos.engine.events import Event
from commandos.games.mission.events import Moved
from commandos.games.mission.queries.coming_turns import ComingTurns
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.view import View
from commandos.geometry.plane import Point

_THE_SAME_PLACE = 0.8


@frozen
class Halt:
    at: Point
    rounds: tuple[int, ...]


def foreseen_halts(turns: ComingTurns, group: str) -> list[Halt]:
    """As far as the dice do not decide where he is."""

    def places() -> Iterator[tuple[int, Point]]:
        for number, cases in enumerate(turns.turns, turns.first_round):
            tables = [case[0].table for case in cases]
            leaders = {man.at for table in tables for man in table.members(table.groups[group])[:1]}
            if len(leaders) != 1 or tables[0].groups[group].alert:
                return
            yield number, leaders.pop()

    return _merged(places())


def watched_halts(view: View, log: Iterable[Event], group: str) -> list[Halt]:
    """Where his walk ended, or took him out of sight, in each turn in which the side saw him move."""
    known = (*view.figures.values(), *(each.figure for each in view.sightings))
    men, places, number = {each.id for each in known if each.group == group}, dict[int, Point](), 0
    for event in log:
        if isinstance(event, TurnBegan):
            number = event.round
        elif isinstance(event, Moved):
            for stride in [each for each in event.strides if each.figure in men][:1]:
                places[number + 1] = stride.end
    return _merged(places.items())


def _merged(places: Iterable[tuple[int, Point]]) -> list[Halt]:
    rounds: dict[Point, list[int]] = {}
    for number, at in places:
        rounds.setdefault(next((each for each in rounds if each.within(_THE_SAME_PLACE, at)), at), []).append(number)
    return [Halt(at, tuple(numbers)) for at, numbers in rounds.items()]
