"""What every game offers, so that whatever drives one can drive them all."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from attrs import field, frozen

from commandos.engine.dice import Die, Roll
from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.parsing import Words, fold


@frozen
class Event:
    """Something that happened, with its reasons. It is put into words only where it is shown."""

    throws: tuple[Roll, ...] = field(default=(), kw_only=True)

    @property
    def kind(self) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()


OrderT = TypeVar("OrderT")
SideT = TypeVar("SideT")
ViewT = TypeVar("ViewT", covariant=True)


class Game(Protocol[OrderT, SideT, ViewT]):
    @property
    def acting(self) -> SideT | None:
        """The side that gives the next order; None once the game is over."""

    @property
    def winner(self) -> SideT | None: ...

    def read(self, line: str) -> OrderT:
        """The order that this line of notation stands for."""

    def apply(self, order: OrderT) -> Sequence[Event]:
        """Carry out an order, or raise a Refusal and change nothing."""

    def view(self, side: SideT) -> ViewT:
        """What this side may know."""


def read_forced(words: Words, dice: Mapping[str, Die]) -> tuple[str, tuple[int, ...], int | None]:
    """The rest of a `dice` line, as `Dice.force` takes it."""
    die = words.choice(dice)
    faces: list[int] = []
    while (words or not faces) and fold(words.peek()) != "always":
        faces.append(words.whole(1, die.faces))
    always = words.whole(1, die.faces) if words.take("always") else None
    words.finish()
    return die.name, tuple(faces), always


def order_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines of an orders file, without comments and blanks."""
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.partition("#")[0].strip():
            yield number, line


def play_orders(game: Game[Any, Any, Any], text: str, file: str) -> None:
    """Play an orders file as far as its first bad line."""
    for number, line in order_lines(text):
        try:
            game.apply(game.read(line))
        except Refusal as why:
            raise BadFile([Fault(file, number, str(why))]) from None
