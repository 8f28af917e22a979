"""Moves that follow one another with nothing between them, shown at the same time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Any

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.replay import Changed, replay
from commandos.games.mission.events import Moved
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.sentries.patrolling import Investigated, Scoped

_QUIET = (Moved, Changed, SetOff, Investigated, Scoped)
_LONGEST = 400  # events


@frozen
class Procession(Event):
    """Each move begins as soon as its figures have finished their last."""

    events: tuple[Event, ...]
    moves: tuple[tuple[Moved, float, float], ...]  # with the seconds at which each begins and ends
    seconds: float

    @classmethod
    def of(cls, queue: Iterable[Event], duration: Callable[[Event], float]) -> "Procession | None":
        """Of the first events in a queue. None unless that saves time."""
        events = tuple(takewhile(_is_quiet, (event for _n, event in zip(range(_LONGEST), queue, strict=False))))
        free: dict[str, float] = {}
        moves = []
        for move in (event for event in events if isinstance(event, Moved)):
            begins = max(free.get(stride.figure, 0.0) for stride in move.strides)
            free |= {stride.figure: begins + duration(move) for stride in move.strides}
            moves.append((move, begins, begins + duration(move)))
        seconds = max(free.values(), default=0.0)
        return cls(events, tuple(moves), seconds) if seconds < sum(map(duration, events)) - 1e-6 else None

    def under_way(self, fraction: float) -> Iterator[tuple[Moved, float]]:
        now = fraction * self.seconds
        return ((move, (now - begins) / (ends - begins)) for move, begins, ends in self.moves if begins <= now < ends)

    def animate(self, scene: Any, fraction: float) -> Any:
        """All else that they change waits for the end, so that it comes in the right order."""
        if fraction >= 1:
            for event in self.events:
                scene = replay(scene, event)
            return scene
        now = fraction * self.seconds
        for move, begins, ends in (each for each in self.moves if each[1] <= now):
            move.animate(scene, 1.0 if now >= ends else (now - begins) / (ends - begins))
        return scene


def _is_quiet(event: Event) -> bool:
    """Nobody comes into sight or leaves it, and nothing but the figures and their groups changes."""
    shallow = any(len(change.path) < 3 or change.path[0] not in ("figures", "groups") for change in event.changes)
    return isinstance(event, _QUIET) and not (shallow or (isinstance(event, Moved) and event.boat))
