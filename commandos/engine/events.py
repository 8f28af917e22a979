"""What happens in a game."""

import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

from attrs import evolve, field, frozen

from commandos.engine.dice import Roll
from commandos.engine.log import Line, Tone, throw

SceneT = TypeVar("SceneT")


@frozen
class Change:
    """A part of the state, a piece in it, or a field of either, has a new value. A piece that has gone has None."""

    path: tuple[str, ...]
    value: Any


@frozen
class Event:
    """Something that happened, with its reasons. It is put into words only where it is shown."""

    IS_LOCAL: ClassVar[bool] = False  # it concerns so few pieces that a replay need look at no others for changes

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


@frozen
class Action:
    """Something that a piece does or undergoes, and that one sentence tells. A game's `Did` event carries it."""

    name: str  # in saves, and in the JSON
    message: str  # untranslated, with the blanks that its game's `Did` fills in
    tone: Tone


class Actions(dict[str, Action]):
    """Those of one game, by name. A rule calls it to declare one."""

    def __call__(self, name: str, message: str, tone: Tone = Tone.PLAIN) -> Action:
        return self.setdefault(name, Action(name, message, tone))


def narrate(event: Event, view: Any) -> Line | None:
    """Its line, with its dice unless it tells them in its own way."""
    line = event.line(view)
    return line and evolve(line, dice=line.dice or tuple(map(throw, event.throws)))


def plain_log(events: Iterable[Event], narrator: Callable[[Event], Line | None]) -> list[dict[str, Any]]:
    """For JSON."""
    return [{"kind": each.kind, "text": line.text, "dice": line.dice} for each in events if (line := narrator(each))]
