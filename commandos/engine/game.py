"""A game whose rules are functions on a plain state. Its orders, undo and saves are written here, once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import cattrs
from attrs import frozen

from commandos.engine.dice import Dice, Die
from commandos.engine.errors import Refusal
from commandos.engine.events import Event, read_forced
from commandos.engine.i18n import Text, _
from commandos.engine.json_codec import game_converter
from commandos.engine.log import Line
from commandos.engine.parsing import Words
from commandos.engine.references import References


class Named(Protocol):
    @property
    def name(self) -> Text: ...


class Position(Protocol):
    dice: Dice

    def copy(self) -> Self: ...


ScenarioT = TypeVar("ScenarioT", bound=Named)
StateT = TypeVar("StateT", bound=Position)
OrderT = TypeVar("OrderT")
SideT = TypeVar("SideT", bound=StrEnum)


@frozen
class ForceDice:
    name: str
    faces: tuple[int, ...] = ()
    always: int | None = None

    def __str__(self) -> str:
        return " ".join(map(str, ("dice", self.name, *self.faces, *(("always", self.always) if self.always else ()))))


class Tabletop(ABC, Generic[ScenarioT, StateT, OrderT, SideT]):
    KIND: ClassVar[str]
    DICE: ClassVar[Mapping[str, Die]]
    EVENTS: ClassVar[Any]
    ENDINGS: ClassVar[Mapping[Any, str]]  # untranslated
    SCENARIO: type[ScenarioT]
    STATE: type[StateT]
    SIDES: tuple[SideT, SideT]

    def __init__(self, scenario: ScenarioT, seed: int = 1, state: StateT | None = None) -> None:
        self.scenario = scenario
        self.events: list[Event] = []
        self.orders: list[str] = []  # in the notation
        self.players: dict[SideT, str] = {}
        self.bots: frozenset[SideT] = frozenset()
        self.seconds = 0.0  # of real time, in a game against the clock. No undo gives them back
        self._past: list[tuple[StateT, int, SideT | None]] = []
        self._primer = None if state else Dice(seed)  # until an order other than `dice` is given
        self.state = state or self._open(Dice(seed))

    # What each game fills in

    @classmethod
    @cache
    def converter(cls) -> cattrs.Converter:
        return game_converter(cls.DICE, cls.EVENTS)

    @abstractmethod
    def _mustered(self, dice: Dice) -> StateT:
        """Every piece, before any set-up."""

    @abstractmethod
    def _open(self, dice: Dice) -> StateT:
        """The state in which the first order finds it."""

    @abstractmethod
    def _read(self, words: Words) -> OrderT: ...

    @abstractmethod
    def _write(self, order: OrderT) -> str: ...

    @abstractmethod
    def _carry_out(self, order: OrderT) -> None: ...

    @property
    @abstractmethod
    def acting(self) -> SideT | None: ...

    @property
    @abstractmethod
    def winner(self) -> SideT | None: ...

    @property
    @abstractmethod
    def turn(self) -> int: ...

    @property
    @abstractmethod
    def ending(self) -> str | None:
        """One of ENDINGS, once it is over."""

    @abstractmethod
    def view(self, side: SideT) -> Any: ...

    @abstractmethod
    def side_name(self, side: SideT) -> str: ...

    @abstractmethod
    def narrate(self, event: Event) -> Line | None: ...

    @abstractmethod
    def _facts(self) -> dict[str, Any]: ...

    @abstractmethod
    def references(self) -> References:
        """What the fields of its scenario, its state and its events may name."""

    @abstractmethod
    def settle_defaults(self) -> None:
        """End a set-up that is still open, and give the usual answer to any question."""

    def _discovers(self, before: StateT) -> bool:
        """Whether the last order has shown a secret."""
        return False

    @property
    def time_left(self) -> float | None:
        """In seconds, if the game is against the clock."""
        return None

    def call_time(self) -> OrderT | None:
        """The order that the clock gives when it has run out."""
        return None

    # Orders

    def read(self, line: str) -> OrderT | ForceDice:
        words = Words(line, f"dice {next(iter(self.DICE))} 5 1")
        return ForceDice(*read_forced(words, self.DICE)) if words.take("dice") else self._read(words)

    def apply(self, order: OrderT | ForceDice) -> list[Event]:
        before, logged, giver = self.state.copy(), len(self.events), self.acting
        if isinstance(order, ForceDice):
            self._force(order)
            return []
        try:
            if self.acting is None:
                raise Refusal(_("The game is over."))
            self._carry_out(order)
        except Refusal:
            self.state = before  # a default may have been taken on the way
            del self.events[logged:]
            raise
        self.orders.append(self._write(order))
        final = self.acting is None or self.state.dice.counts != before.dice.counts or self._discovers(before)
        self._past, self._primer = [] if final else [*self._past, (before, logged, giver)], None
        return self.events[logged:]

    def _force(self, order: ForceDice) -> None:
        """Leading lines also fix the dice that open the game."""
        (self._primer or self.state.dice).force(order.name, order.faces, order.always)
        if self._primer:
            self.events.clear()
            self.state = self._open(self._primer.copy())
        self.orders.append(str(order))
        self._past = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def undoable(self) -> list[SideT | None]:
        """Who gave each of the orders that can be taken back."""
        return [giver for _state, _logged, giver in self._past]

    def undo(self) -> None:
        if not self._past:
            raise Refusal(_("Nothing can be taken back beyond the last die or discovery."))
        self.state, logged, _giver = self._past.pop()
        del self.events[logged:], self.orders[-1]

    def seat_bots(self, *sides: SideT) -> None:
        self.bots = frozenset(sides)

    def lines(self, events: Iterable[Event] | None = None) -> Iterator[Line]:
        return filter(None, map(self.narrate, self.events if events is None else events))

    def report(self) -> dict[str, Any]:
        """The referee's whole view, as `run --json` prints it."""
        told = [
            {"kind": event.kind, "text": line.text, "dice": line.dice}
            for event in self.events
            if (line := self.narrate(event))
        ]
        return {"turn": self.turn, "winner": self.winner, "ending": self.ending, **self._facts(), "events": told}

    def restarted(self, seed: int, scenario: ScenarioT | None = None) -> Self:
        """The same players, before any order."""
        game = type(self)(scenario or self.scenario, seed)
        game.players, game.bots = dict(self.players), self.bots
        return game

    # Saves

    def unstructure(self) -> dict[str, Any]:
        plain = self.converter().unstructure
        return {
            "scenario": plain(self.scenario),
            "state": plain(self.state),
            "orders": list(self.orders),
            "events": plain(self.events, list[Event]),
            "players": {side.value: name for side, name in self.players.items()},
            "bots": sorted(side.value for side in self.bots),
        } | ({"seconds": round(self.seconds)} if self.seconds else {})

    @classmethod
    def structure(cls, data: dict[str, Any]) -> Self:
        """No rule is run again."""
        read = cls.converter().structure
        game = cls(read(data["scenario"], cls.SCENARIO), state=read(data["state"], cls.STATE))
        sides = {side.value: side for side in game.SIDES}
        game.orders, game.events = read(data["orders"], list[str]), read(data["events"], list[Event])
        game.players = {sides[side]: str(name) for side, name in data["players"].items()}
        game.bots = frozenset(sides[side] for side in data["bots"])
        game.seconds = float(data.get("seconds", 0))
        # Every piece that the scenario musters stays in the state, fielded or not.
        game.references().check(game.scenario, game.state, game.events, game._mustered(Dice(0)))
        return game


AnyTabletop = Tabletop[Any, Any, Any, Any]
