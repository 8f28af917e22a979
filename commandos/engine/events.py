"""What happens in a game."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from commandos.engine.dice import Roll
from commandos.engine.log import Line, throw

SceneT = TypeVar("SceneT")


@frozen
class Change:
    """A part of the state, a piece in it, or a field of either, has a new value. A piece that has gone has None."""

    path: tuple[str, ...]
    value: Any


@frozen
class Event:
    """Something that happened, with its reasons. It is put into words only where it is shown."""

    throws: tuple[Roll, ...] = field(default=(), kw_only=True)
    changes: tuple[Change, ...] = field(default=(), kw_only=True)  # since the event before

    @property
    def kind(self) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()

    def animate(self, scene: SceneT, fraction: float) -> SceneT:
        """For an event that is itself a change over time, as a move is: the scene once that much of it is done."""
        return scene

    def line(self, view: Any) -> Line | None:
        """In the log. An event with none is only to be shown, as is one stride of a move."""
        return None


def narrate(event: Event, view: Any) -> Line | None:
    """Its line, with its dice."""
    line = event.line(view)
    return line and evolve(line, dice=tuple(map(throw, event.throws)))


def plain_log(events: Iterable[Event], narrator: Callable[[Event], Line | None]) -> list[dict[str, Any]]:
    """For JSON."""
    return [{"kind": each.kind, "text": line.text, "dice": line.dice} for each in events if (line := narrator(each))]
