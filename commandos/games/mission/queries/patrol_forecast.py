"""The patrols as they would go if nobody came: for the timeline, the heat map, the rounds of arrival and the checklist."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from attrs import evolve

from commandos.engine.events import Event
from commandos.engine.replay import replay
from commandos.games.mission.events import Moved
from commandos.games.mission.rules.duties import Finding, checklist
from commandos.games.mission.rules.movement import PostureChanged
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.sentries.patrolling import PatrolTurn, Scoped
from commandos.games.mission.sentries.rehearsal import rehearsed
from commandos.games.mission.sentries.routes import on_route
from commandos.games.mission.sentries.script import MAIN, Go
from commandos.games.mission.sentries.script_edits import ended
from commandos.games.mission.state import TurnFlags
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox


class Rehearsal:
    def __init__(self, view: View, rounds: int, routes: Mapping[str, str] | None = None) -> None:
        """`routes` puts some groups on other routes than their own. Each round is played when it is first asked for."""
        view = _without_the_unknown(view)
        view = evolve(
            view,
            groups=view.groups | {name: on_route(view.groups[name], route) for name, route in (routes or {}).items()},
        )
        self._rounds, self._turns = rounds, rehearsed(sandbox(view.copy()), rounds + 1)
        self._starts = [view.copy()]
        self._moves: list[dict[str, list[Event]]] = []

    def _start(self, number: int) -> View:
        """After so many turns."""
        while len(self._starts) <= number:
            view, table = self._starts[0], next(self._turns)
            self._starts.append(
                evolve(view, figures=view.figures | table.figures, groups=table.groups, site=table.site).copy()
            )
            moves: dict[str, list[Event]] = defaultdict(list)
            self._moves.append(moves)
            for event in table.events:
                if isinstance(event, Moved | DoorHandled | PostureChanged):
                    mover = event.strides[0].figure if isinstance(event, Moved) else event.figure
                    moves[table.figures[mover].group or ""].append(event)
                elif isinstance(event, Scoped):
                    moves[event.group].append(event)
        return self._starts[number]

    def _turn(self, number: int) -> Iterable[list[Event]]:
        """What each group does in it."""
        self._start(number + 1)
        return self._moves[number].values()

    def at(self, time: float) -> View:
        """After so many of the sentries' turns, and part of the next. Here all the groups move at once."""
        scene, part = self._start(int(time)).copy(), time % 1
        for moves in self._turn(int(time)) if part else ():
            left = part * sum(map(_effort, moves))
            for event in moves:
                if left >= 0:
                    scene = _shown(scene, event, min(1.0, left / max(_effort(event), 1e-9)))
                left -= _effort(event)
        return scene

    def moves(self, number: int = 0) -> list[Moved]:
        return [event for moves in self._turn(number) for event in moves if isinstance(event, Moved)]

    def arrivals(self, group_id: str) -> list[int]:
        """The round in which the group first reaches each of its waypoints, as far as the rehearsal goes."""
        first = self._starts[0].groups[group_id]
        once = ended(first.script.route(first.route), None)  # so that its step only ever grows
        waypoints = [n for n, step in enumerate(once.steps) if isinstance(step, Go)]
        reached: list[int] = []
        for number, start in enumerate(map(self._start, range(self._rounds + 1)), 1):
            if (
                len(reached) == len(waypoints)
                or start.groups[group_id].alert
                or start.groups[group_id].route != first.route
            ):
                break
            table = _new_turn(sandbox(start).without_intruders())
            group = table.groups[group_id]
            group.script, group.route = once, MAIN
            PatrolTurn(table, group).play()
            reached += [number for step in waypoints[len(reached) :] if step < group.step]
        return reached


def checklist_of(view: View) -> list[Finding]:
    """The duties and the limits, as the defence meets them."""
    return checklist(sandbox(view))


def _shown(scene: View, event: Event, fraction: float) -> View:
    """The doors recorded with an event count those of the groups that played before, which here have not got so far."""
    if not isinstance(event, DoorHandled):
        return replay(scene, event, fraction)
    opened = scene.site.opened
    return evolve(
        scene,
        site=evolve(scene.site, opened=opened | {event.piece} if event.how.leaves_it_open else opened - {event.piece}),
    )


def _without_the_unknown(view: View) -> View:
    """A patrol whose script is not known is left out: it would seem to stand still."""
    return evolve(
        view,
        figures={name: figure for name, figure in view.figures.items() if figure.group not in view.unknown_patrols},
        groups={name: group for name, group in view.groups.items() if name not in view.unknown_patrols},
    )


def _new_turn(table: Table) -> Table:
    for figure in table.figures.values():
        figure.turn = TurnFlags()
    table.events.clear()
    return table


def _effort(event: Event) -> float:
    return max(s.start.distance(s.end) + abs(s.turn) / 90 for s in event.strides) if isinstance(event, Moved) else 0.0
