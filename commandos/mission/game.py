"""A mission in play: the one door through which orders go in and events come out."""

from commandos.core.errors import Refusal
from commandos.core.game import Event
from commandos.mission import orders
from commandos.mission.deployment import deploy
from commandos.mission.dispatch import carry_out
from commandos.mission.notation import Names, read_order
from commandos.mission.orders import Order
from commandos.mission.rules import reactions
from commandos.mission.scenario import Scenario, Side
from commandos.mission.state import Phase, State
from commandos.mission.table import Table
from commandos.mission.view import View, imagine, view_for


class Mission:
    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self.table = Table(scenario, state or deploy(scenario, seed), reactions.settle)
        self.orders: list[Order] = []

    @classmethod
    def imagined(cls, view: View, seed: int = 0) -> "Mission":
        """A game that runs the real rules on what one side knows."""
        return cls(view.scenario, state=imagine(view, seed))

    @property
    def events(self) -> list[Event]:
        return self.table.events

    @property
    def acting(self) -> Side | None:
        return None if self.table.clock.verdict else self.table.clock.side

    @property
    def winner(self) -> Side | None:
        return self.table.clock.verdict.winner if self.table.clock.verdict else None

    @property
    def in_set_up(self) -> bool:
        return self.table.clock.phase is Phase.SET_UP

    def view(self, side: Side) -> View:
        return view_for(side, self.table.scenario, self.table.state)

    def read(self, line: str) -> Order:
        return read_order(line, Names.on(self.table))

    def apply(self, order: Order) -> list[Event]:
        table = self.table
        before, known = table.state.copy(), len(table.events)
        try:
            carry_out(table, order)
        except Refusal:
            # Most rules check before they act. But set-up limits are checked after, and a first order ends the set-up.
            if table.state != before:
                table.state = before
            del table.events[known:]
            table.unanswered.clear()
            raise
        self.orders.append(order)
        return table.events[known:]

    def settle_defaults(self) -> None:
        """End a set-up that is still open, and give the usual answer to any question."""
        while self.acting and (self.in_set_up or self.table.clock.to_restrain):
            self.apply(orders.Ready() if self.in_set_up else orders.Yes())
