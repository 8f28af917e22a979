"""What the battle and the match share: they run by an agenda of tasks, of which some are questions to a player."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from commandos.engine.dice import Dice
from commandos.engine.events import Event, narrate
from commandos.engine.game import Game, OrderT, ScenarioT, SideT, StateT
from commandos.engine.i18n import _
from commandos.engine.log import Line
from commandos.engine.orders import Notation, Order, spelt
from commandos.engine.parsing import Words, write_number
from commandos.engine.references import References
from commandos.engine.replay import Recorder
from commandos.geometry.plane import Point

TaskT = TypeVar("TaskT")
TableT = TypeVar("TableT")

MOST_WAYPOINTS = 8


def read_waypoints(words: Words) -> tuple[Point, ...]:
    via: list[Point] = []
    while len(via) < MOST_WAYPOINTS and words.take("via"):
        via.append(POINT.read(words, {}))
    return tuple(via)


def write_waypoints(via: tuple[Point, ...]) -> str:
    return " ".join(f"via {POINT.write(each)}" for each in via)


POINT = spelt(lambda words: Point(*words.pair()), lambda point: " ".join(map(write_number, point.xy)))
Waypoints = Annotated[tuple[Point, ...], spelt(read_waypoints, write_waypoints)]


class AgendaTable(Generic[StateT, TaskT]):
    def __init__(self, state: StateT, agenda: list[TaskT], events: list[Event] | None) -> None:
        self.state, self.dice, self.agenda = state, state.dice, agenda
        self.events = [] if events is None else events
        self.recorder: Recorder | None = None

    @property
    def task(self) -> TaskT:
        return self.agenda[0]

    def close_task(self) -> TaskT:
        return self.agenda.pop(0)

    def first_do(self, *tasks: TaskT) -> None:
        self.agenda[:0] = tasks

    def emit(self, event: Event) -> None:
        self.events.append(self.recorder.stamp(event, self.state) if self.recorder else event)


class AgendaOrder(Order, Generic[TableT]):
    """`check` refuses and changes nothing. `apply` acts, though it may still refuse while it works out a way."""

    ANSWERS: ClassVar[Collection[Any]] = ()  # the kinds of task
    AT_ANY_TIME: ClassVar[bool] = False  # it leaves the question on the table as it is
    ENDS_THE_GAME: ClassVar[bool] = False  # and so it is never a candidate

    @classmethod
    def is_timely(cls, table: TableT) -> bool:
        """Whether its candidates are to be asked for."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, table: TableT) -> Iterator[Self]:
        """For the buttons, the bots and random play alike. One that `check` refuses is shown greyed."""
        yield cls()

    @classmethod
    def usual(cls, table: TableT) -> Self | None:
        """The answer that is taken for a player who goes on to something else, if it is of this class."""
        return None

    def check(self, table: TableT) -> None:
        pass

    def apply(self, table: TableT) -> None:
        raise NotImplementedError

    def carry_out(self, table: TableT) -> None:
        self.check(table)
        self.apply(table)

    def label(self, table: TableT) -> str:
        return _(self.LABEL)


class AgendaGame(Game[ScenarioT, StateT, OrderT, SideT]):
    NOTATION: ClassVar[Notation]
    _recorded: tuple[StateT, Recorder] | None = None  # kept for the next order, since a new one copies the state

    @property
    @abstractmethod
    def table(self) -> Any: ...

    @abstractmethod
    def _muster(self, dice: Dice) -> StateT:
        """Every piece, before any die is rolled."""

    @abstractmethod
    def references(self) -> References: ...

    @contextmanager
    def _recording(self, table: Any) -> Iterator[None]:
        """Meanwhile, events carry the changes that a replay needs."""
        kept, self._recorded = self._recorded, None
        table.recorder = kept[1] if kept and kept[0] is table.state else Recorder(table.state)
        yield
        table.events += table.recorder.rest(table.state)
        self._recorded = table.state, table.recorder

    @cached_property
    def opening(self) -> tuple[StateT, int] | None:  # type: ignore[override]
        return self._muster(Dice(0)), 0

    @property
    def acting(self) -> SideT | None:
        side: SideT | None = self.table.acting
        return side

    @property
    def turn(self) -> int:
        return int(self.table.clock.turn)

    @property
    def ending(self) -> str | None:
        return verdict.ending if (verdict := self.table.clock.verdict) else None

    def candidates(self) -> Iterator[OrderT]:
        view = self.acting and self.view(self.acting)
        for kind in self.NOTATION.classes if view else ():
            yield from kind.candidates(view) if kind.is_timely(view) and not kind.ENDS_THE_GAME else ()

    def from_the_opening(self) -> tuple[Any, list[Event]]:
        return type(self)(self.scenario, state=self._muster(Dice(0))).table, self.events

    def narrator(self) -> Callable[[Event], Line | None]:
        return partial(narrate, view=self.table)

    def _check_ids(self) -> None:
        # Every piece that the scenario musters stays in the state, fielded or not.
        self.references().check(self.scenario, self.state, self.events, self.opening)
