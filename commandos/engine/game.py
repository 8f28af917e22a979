"""What the mission, the battle and the match have in common: orders go in, events come out, and all can be saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import cattrs

from commandos.engine.dice import Dice, Die
from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.events import Actions, Event, plain_log
from commandos.engine.i18n import N_, Text, _
from commandos.engine.json_codec import game_converter
from commandos.engine.log import Line
from commandos.engine.orders import ForceDice, order_lines
from commandos.engine.parsing import Words

MOST_COPIES = 50  # kept for undo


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


class Game(ABC, Generic[ScenarioT, StateT, OrderT, SideT]):
    KIND: ClassVar[str]
    DICE: ClassVar[Mapping[str, Die]]
    ACTIONS: ClassVar[Actions]
    ENDINGS: ClassVar[Mapping[Any, str]]  # untranslated
    TITLE: ClassVar[str] = N_("{name}, turn {turn}")
    SCENARIO: type[ScenarioT]
    STATE: type[StateT]
    SIDES: tuple[SideT, SideT]
    opening: tuple[StateT, int] | None  # a replay starts from a copy of this state, and skips so many events

    def __init__(self, scenario: ScenarioT, seed: int = 1, state: StateT | None = None) -> None:
        self.scenario = scenario
        self.events: list[Event] = []  # the referee's record
        self.orders: list[str] = []  # in the notation
        self.players: dict[SideT, str] = {}
        self.bots: frozenset[SideT] = frozenset()
        self.seconds = 0.0  # of real time, in a game against the clock. No undo gives them back
        self._past: list[Any] = []  # the game before each order that can be taken back
        self._older_givers: list[SideT | None] = []  # who gave the earlier ones, which have no copy
        self._opening_dice = None if state else Dice(seed)  # until an order other than `dice` is given
        self.state = state or self._open(Dice(seed))

    # What each game fills in

    @classmethod
    def converter(cls) -> cattrs.Converter:
        return _converter(cls)

    @abstractmethod
    def _open(self, dice: Dice) -> StateT:
        """The state in which the first order finds it."""

    @abstractmethod
    def _read(self, words: Words) -> OrderT: ...

    @abstractmethod
    def _carry_out(self, order: OrderT, before: Self) -> bool:
        """True if the order may be taken back, which it may not once it has shown a die or a secret."""

    @property
    @abstractmethod
    def acting(self) -> SideT | None:
        """The side that gives the next order; None once the game is over."""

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
    def view(self, side: SideT) -> Any:
        """What this side may know."""

    @abstractmethod
    def side_name(self, side: SideT) -> str: ...

    @abstractmethod
    def narrator(self) -> Callable[[Event], Line | None]:
        """It tells an event as the referee would, and gives None for one that is only to be shown."""

    @abstractmethod
    def _facts(self) -> dict[str, Any]:
        """The state, for the report."""

    @abstractmethod
    def _check_ids(self) -> None:
        """Raise if a save names something that is not there."""

    @abstractmethod
    def settle_defaults(self) -> None:
        """End a set-up that is still open, and give the usual answer to any question."""

    @abstractmethod
    def from_the_opening(self) -> tuple[Any, list[Event]]:
        """For a replay: a view with no secret, and all that has happened since."""

    @abstractmethod
    def candidates(self) -> Iterable[OrderT]:
        """Orders that the side to act might give. The rules may still refuse some."""

    def bot_view(self, side: SideT) -> Any:
        return self.view(side)

    def screen_view(self, side: SideT) -> Any:
        """What may be shown while it is this side's turn, to whoever is then looking on."""
        return self.view(side)

    def bot_options(self, side: SideT) -> dict[str, Any]:
        """For the bot of that side."""
        return {}

    def log(self, side: SideT) -> list[Event]:
        """What this side knows to have happened."""
        return self.events

    @property
    def fog(self) -> bool:
        """Whether each side must be kept from seeing the other's view."""
        return False

    @property
    def in_set_up(self) -> bool:
        """Whether it is in a set-up that the players may skip, to take the table as the scenario has it."""
        return False

    @property
    def usual_bots(self) -> frozenset[SideT]:
        """Unless the players say otherwise."""
        return frozenset()

    @property
    def automatic_order(self) -> OrderT | None:
        """The order that needs no player: the end of a turn with nothing to decide, or the clock's."""
        return None

    @property
    def is_given_up(self) -> bool:
        """Whether bots have played long enough at a game that nothing need end."""
        return False

    @property
    def time_left(self) -> float | None:
        """In seconds, if the game is against the clock."""
        return None

    # Orders

    def read(self, line: str) -> OrderT | ForceDice:
        words = Words(line)
        return ForceDice.read(words, self.DICE) if words.take("dice") else self._read(words)

    def apply(self, order: OrderT | ForceDice) -> list[Event]:
        """Carry out an order, or raise a Refusal and change nothing."""
        if self.acting is None:
            raise Refusal(_("The game is over. Remove the orders that follow its end."))
        if isinstance(order, ForceDice):
            self._force(order)
            return []
        before = self.copy()
        try:
            may_undo = self._carry_out(order, before)
        except Refusal:
            self._restore(before)  # a default may have been taken on the way
            raise
        self.orders.append(str(order))
        self._opening_dice = None
        if may_undo and self.acting:
            self._past.append(before)
            if len(self._past) > MOST_COPIES:
                self._older_givers.append(self._past.pop(0).acting)
        else:
            self._forget_the_past()
        return self.events[len(before.events) :]

    def apply_for_a_bot(self, order: OrderT) -> None:
        self.apply(order)

    def _force(self, order: ForceDice) -> None:
        """Leading lines also fix the dice that open the game."""
        for dice in filter(None, (self.state.dice, self._opening_dice)):
            dice.force(order.name, order.faces, order.always)
        if self._opening_dice and self.state.dice.counts:
            self.events.clear()
            self.state = self._open(self._opening_dice.copy())
        self.orders.append(str(order))
        self._forget_the_past()

    def _forget_the_past(self) -> None:
        self._past, self._older_givers = [], []

    def _has_rolled(self, before: Self) -> bool:
        return self.state.dice.counts != before.state.dice.counts

    def play(self, text: str, file: str) -> None:
        """Play an orders file as far as its first bad line."""
        for number, line in order_lines(text):
            try:
                self.apply(self.read(line))
            except Refusal as why:
                raise BadFile.of(file, why, number) from None

    def legal_orders(self) -> list[OrderT]:
        """The candidates that are accepted now, each tried by itself."""
        return [order for order in dict.fromkeys(self.candidates()) if not why_not(self.copy().apply, order)]

    def copy(self) -> Self:
        """A game that goes on apart. It cannot take back what came before it."""
        twin = copy(self)
        twin.state, twin.events, twin.orders = self.state.copy(), list(self.events), list(self.orders)
        twin.players = dict(self.players)
        twin._forget_the_past()
        twin._opening_dice = self._opening_dice.copy() if self._opening_dice else None
        return twin

    def _restore(self, earlier: Self) -> None:
        if self.state != earlier.state:
            self.state = earlier.state.copy()
        del self.events[len(earlier.events) :], self.orders[len(earlier.orders) :]

    @property
    def undoable(self) -> list[SideT | None]:
        """Who gave each of the orders that can be taken back."""
        return [*self._older_givers, *(earlier.acting for earlier in self._past)]

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self._older_givers)

    def undo(self) -> None:
        if self._older_givers and not self._past:
            self._make_the_copies_again()
        if not self._past:
            raise Refusal(_("Nothing can be taken back beyond the last die or discovery."))
        self._restore(self._past.pop())

    def _make_the_copies_again(self) -> None:
        *_earlier, again = self._played_again()
        wanted = len(self._older_givers)
        too_old = max(0, len(again.undoable) - wanted)
        self._past, self._older_givers = again._past[-wanted:], again._older_givers[too_old:]

    def _played_again(self) -> Iterator[Self]:
        """One other game, before any order and then after each. A Refusal comes last, unless it ends just as this stands."""
        yield (again := self._before_any_order())
        with suppress(Refusal):
            for line in self.orders:
                again.apply(again.read(line))
                yield again
        if (len(again.orders), again.state, again.events) != (len(self.orders), self.state, self.events):
            raise Refusal(
                _(
                    "This game cannot go back, because its orders no longer give the same game. An earlier version may have begun it."
                )
            )

    def _before_any_order(self) -> Self:
        return self.restarted(self.state.dice.seed)

    def seat_bots(self, *sides: SideT) -> None:
        self.bots = frozenset(sides)

    def restarted(self, seed: int, scenario: ScenarioT | None = None) -> Self:
        """The same players, before any order."""
        game = type(self)(scenario or self.scenario, seed)
        game.players = dict(self.players)
        game.seat_bots(*self.bots)
        return game

    # The log

    @property
    def title(self) -> str:
        name = str(self.scenario.name)[:60]
        if not self.acting:
            return _("{name}, finished", name=name)
        return _(self.TITLE, name=name, turn=self.turn) if self.turn else name

    def lines(self, events: Iterable[Event] | None = None) -> Iterator[Line]:
        return filter(None, map(self.narrator(), self.events if events is None else events))

    def report(self) -> dict[str, Any]:
        """The referee's whole view, as `run --json` prints it."""
        told = plain_log(self.events, self.narrator())
        return {"turn": self.turn, "winner": self.winner, "ending": self.ending, **self._facts(), "events": told}

    # Saves

    def unstructure(self) -> dict[str, Any]:
        plain = self.converter().unstructure
        return {
            "scenario": plain(self._saved_scenario()),
            "state": plain(self.state),
            "orders": list(self.orders),
            "events": plain(self.events, list[Event]),
            "players": {str(side): name for side, name in self.players.items()},
            "bots": sorted(side.value for side in self.bots),
            **({"seconds": round(self.seconds)} if self.seconds else {}),
            **({"undoable": list(map(str, self.undoable))} if self.can_undo else {}),
        }

    @property
    def pictures(self) -> list[Any]:
        """Those that its save holds, or names."""
        return []

    def _saved_scenario(self) -> ScenarioT:
        return self.scenario

    @classmethod
    def structure(cls, data: dict[str, Any]) -> Self:
        """No rule is run again."""
        read = cls.converter().structure
        game = cls(read(data["scenario"], cls.SCENARIO), state=read(data["state"], cls.STATE))
        game._load(data)
        game._check_ids()
        return game

    def _load(self, data: dict[str, Any]) -> None:
        read, sides = self.converter().structure, {side.value: side for side in self.SIDES}
        self.orders, self.events = read(data["orders"], list[str]), read(data["events"], list[Event])
        self.players = {sides[side]: str(name) for side, name in data["players"].items()}
        self.bots = frozenset(sides[side] for side in data.get("bots", ()))
        self.seconds = float(data.get("seconds", 0))
        self._older_givers = [sides[side] for side in data.get("undoable", ())]


@cache
def _converter(game: Any) -> cattrs.Converter:
    return game_converter(game.DICE, game.ACTIONS, game.__module__.rpartition(".")[0], game.STATE)


AnyGame = Game[Any, Any, Any, Any]
