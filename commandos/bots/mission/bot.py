"""What all bots have in common: a view comes in, and one ordinary order goes out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from commandos.engine.errors import Refusal
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.orders import Order
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.state import Phase
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox

Orders = Iterator[Order]


class Bot(ABC):
    """It keeps nothing from one turn to the next, so a game that is saved and reopened goes on just the same."""

    view: View
    table: Table

    def __init__(self) -> None:
        self._turn: tuple[object, Orders] | None = None

    def order(self, view: View) -> Order:
        """The next order. If the last one was refused, the bot finds the view unchanged and goes on to another."""
        self.view, self.table = view, sandbox(view)
        in_set_up = view.clock.phase is Phase.SET_UP
        now = (view.clock.round, view.clock.side, in_set_up)
        if self._turn is None or self._turn[0] != now:
            self._turn = now, self.set_up() if in_set_up else self.play()
        if order := next(self._turn[1], None):
            return order
        self._turn = None
        return Ready() if in_set_up else End()

    @abstractmethod
    def set_up(self) -> Orders: ...

    @abstractmethod
    def play(self) -> Orders:
        """One turn. `view` and `table` are brought up to date after each order that it yields."""


def attempt(table: Table, order: Order) -> bool:
    """Give an order in an imagined game. False if it is refused."""
    before = table.state.copy() if table.in_set_up else None  # such orders are made, then judged
    try:
        carry_out(table, order)
    except Refusal:
        table.state = before or table.state
        return False
    return True
