"""A mission in play: the one door through which orders go in and events come out."""

from collections.abc import Callable
from typing import Any

from commandos.core.errors import Refusal
from commandos.core.game import Event
from commandos.core.language import _
from commandos.core.words import choose, unknown
from commandos.mission import orders, rolls
from commandos.mission.deployment import deploy
from commandos.mission.notation import Names, read_order
from commandos.mission.orders import Order
from commandos.mission.rules import bombs, charges, fights, movement, reactions, rounds, set_up, shots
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
            self._carry_out(order)
        except Refusal:
            # Rules check before they act, but a first order has already ended the set-up by then.
            if table.state != before:
                table.state = before
            del table.events[known:]
            table.unanswered.clear()
            raise
        self.orders.append(order)
        return table.events[known:]

    def _carry_out(self, order: Order) -> None:
        if self.acting is None:
            raise Refusal(_("The game is over. Remove the orders that follow its end."))
        for name in (getattr(order, "figure", None), getattr(order, "target", None), *getattr(order, "targets", ())):
            if name is not None and name not in self.table.figures:
                raise unknown(name, self.table.figures)
        if isinstance(order, orders.SetUpOrder):
            if not self.in_set_up:
                raise Refusal(_("The set-up is over. Give this order before any move."))
        elif self.in_set_up and not isinstance(order, orders.ForceDice):
            _start(self.table, order)
        _RULES[type(order)](self.table, order)
        if not self.in_set_up:
            self.table.settle()


def _start(table: Table, _order: Order) -> None:
    rounds.begin_turn(table, 1, Side.PROTAGONIST)


def _force_dice(table: Table, order: orders.ForceDice) -> None:
    die = choose(order.name, rolls.BY_NAME)
    if not all(1 <= face <= die.faces for face in (*order.faces, *([] if order.always is None else [order.always]))):
        raise Refusal(
            _("Each value is one die’s face: from 1 to {faces} for “{name}”.", faces=die.faces, name=die.name)
        )
    table.dice.force(die.name, order.faces, order.always)


_RULES: dict[type[Order], Callable[[Table, Any], None]] = {
    orders.ForceDice: _force_dice,
    orders.SetPatrol: set_up.set_patrol,
    orders.Ready: _start,
    orders.End: lambda table, _order: rounds.end_turn(table),
    orders.Move: movement.move,
    orders.Lie: movement.change_posture,
    orders.Stand: movement.change_posture,
    orders.Leave: movement.leave,
    orders.Charge: charges.charge,
    orders.Plant: bombs.plant,
    orders.Pebble: shots.throw_pebble,
    orders.Shoot: shots.shoot,
    orders.Shout: shots.shout,
    orders.Fight: fights.fight,
}
