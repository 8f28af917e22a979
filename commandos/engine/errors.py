"""What goes wrong with a player's input. Every message is already in the player's language."""

from collections.abc import Callable, Iterable
from typing import ParamSpec

from attrs import frozen

from commandos.engine.i18n import _

P = ParamSpec("P")


class Refusal(Exception):
    """A word, a value or an order that cannot be taken. Nothing has changed."""

    def __init__(self, message: str, lines_down: int = 0) -> None:
        super().__init__(message)
        self.lines_down = lines_down  # where it is, within a value of several lines


@frozen
class Fault:
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class BadFile(Exception):
    """Every fault found in a file, from the top down."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line or 0)
        super().__init__("\n".join(map(str, self.faults)))

    @classmethod
    def of(cls, file: object, message: object, line: int | None = None) -> "BadFile":
        return cls([Fault(str(file), line, str(message))])


def quote(value: object) -> str:
    """A player's own words, cut to a length that a message can hold."""
    text = str(value)
    return _("“{text}”", text=text if len(text) <= 40 else text[:39] + "…")


def why_not(check: Callable[P, object], *arguments: P.args, **more: P.kwargs) -> str | None:
    """The reason for which a check refuses, if it does."""
    try:
        check(*arguments, **more)
    except Refusal as why:
        return str(why)
    return None
