"""The patrols as they would go if nobody came: for the timeline, the heat map and the rounds of arrival."""

from collections import defaultdict

from attrs import evolve

from commandos.core.game import Event
from commandos.mission.events import DoorHandled, Moved
from commandos.mission.retrace import retrace
from commandos.mission.rules.patrol import patrol
from commandos.mission.script import Go
from commandos.mission.state import Deeds
from commandos.mission.view import View, table_of

_AT_THE_WAYPOINT = 1.05


class Rehearsal:
    def __init__(self, view: View, rounds: int) -> None:
        self._starts: list[View] = []
        self._moves: list[dict[str, list[Event]]] = []
        table = table_of(view).without_intruders()
        for _round in range(rounds + 1):
            self._starts.append(
                evolve(view, figures=view.figures | table.figures, groups=table.groups, site=table.site).copy()
            )
            for figure in table.figures.values():
                figure.turn = Deeds()
            table.events.clear()
            patrol(table)
            moves: dict[str, list[Event]] = defaultdict(list)
            self._moves.append(moves)
            for event in table.events:
                if isinstance(event, Moved | DoorHandled):
                    mover = event.strides[0].figure if isinstance(event, Moved) else event.figure
                    moves[table.figures[mover].group or ""].append(event)

    def at(self, time: float) -> View:
        """After so many of the sentries' turns, and part of the next. Here all the groups move at once."""
        scene, part = self._starts[int(time)].copy(), time % 1
        for moves in self._moves[int(time)].values():
            left = part * sum(map(_effort, moves))
            for event in moves:
                if left > 0:
                    scene = retrace(scene, event, min(1.0, left / max(_effort(event), 1e-9)))
                left -= _effort(event)
        return scene

    def moves(self, number: int = 0) -> list[Moved]:
        return [event for moves in self._moves[number].values() for event in moves if isinstance(event, Moved)]

    def arrivals(self, group_id: str) -> list[int]:
        """The round in which the group first reaches each of its waypoints, as far as the rehearsal goes."""
        group = self._starts[0].groups[group_id]
        waypoints = [step.to for step in group.script.steps if isinstance(step, Go)]
        reached: list[int] = []
        for number in range(len(self._moves)):
            ends = [
                stride.end
                for moved in self.moves(number)
                for stride in moved.strides
                if stride.figure == group.members[0]
            ]
            for end in ends:
                nearest = len(reached) < len(waypoints) and end.within(_AT_THE_WAYPOINT, waypoints[len(reached)])
                passed = self._starts[min(number + 1, len(self._starts) - 1)].figures[group.members[0]].at != end
                if nearest and (passed or end.within(0.45, waypoints[len(reached)])):
                    reached.append(number + 1)
        return reached


def _effort(event: Event) -> float:
    return max(s.start.distance(s.end) + abs(s.turn) / 90 for s in event.strides) if isinstance(event, Moved) else 0.0
