"""Moves that need no order: an evasion, and a character's ride."""

from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.battle.orders import Order
from commandos.games.battle.rules import characters, charges, command
from commandos.games.battle.state import Leader, Step, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stand, shifted
from commandos.ui.battle.render import pieces
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, objection
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


def along(unit: Unit, bearing: float, at: Point, least: float, most: float) -> float:
    """How far the cursor is on a unit's straight way."""
    return min(most, max(least, round(Stand(*unit.at.xy, bearing).locate(*at.xy)[1], 1)))


class Evading:
    def __init__(self, input_mode: InputMode[Table], unit: Unit) -> None:
        self._input_mode, self._unit = input_mode, unit
        self._bearing, self._most = charges.evasion(input_mode.table, unit)

    def _far(self, cursor: Cursor) -> float:
        return along(self._unit, self._bearing, cursor.at, charges.LEAST_EVASION, self._most)

    def takes(self, cursor: Cursor) -> bool:
        return True

    def aim(self, cursor: Cursor, final: bool = False) -> None:
        if final:
            self._input_mode.give(charges.Evade(self._unit.id, self._far(cursor)))

    def instruction(self) -> str:
        return _("Click how far it evades.")

    def buttons(self) -> list[Button]:
        label, whole = _("Evade by {far}", far=terms.cm(self._most)), charges.Evade(self._unit.id)
        return [Button("go", label, partial(self._input_mode.give, whole), key="space", main=True)]

    def draw(self, pen: Pen) -> None:
        pen.dashes(palette.GOOD, [self._unit.at, self._unit.at.ahead(self._bearing, self._most)])

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        unit, far = self._unit, self._far(cursor)
        pieces.draw_stands(pen, self._input_mode.table, unit, shifted(unit.stands, self._bearing, far), 170)
        return [Note(terms.cm(far), palette.GOOD, bold=True)]


class Riding:
    def __init__(self, input_mode: InputMode[Table], leader: Leader) -> None:
        self._input_mode, self._table, self.leader = input_mode, input_mode.table, leader

    @property
    def _is_time(self) -> bool:
        """Whether his move would cut no order short."""
        table = self._table
        return not any(command.tests(table, [unit]) for unit in table.army(self.leader.side))

    def _intent(self, cursor: Cursor) -> Order:
        table, leader = self._table, self.leader
        if (unit := table.units.get(cursor.under)) and unit.side is leader.side:
            return characters.Join(leader.id, unit.id)
        far = min(leader.at.distance(cursor.at), characters.range_of(table, leader) - 0.1)
        x, y = leader.at.ahead(leader.at.bearing(cursor.at), far).xy
        to = Point(round(x, 1), round(y, 1))
        return characters.Go(leader.id, to)

    def takes(self, cursor: Cursor) -> bool:
        """While there are orders to give, a click on a unit picks it for him."""
        return not self.leader.moved and (not cursor.under or (cursor.under in self._table.units and self._is_time))

    def aim(self, cursor: Cursor, final: bool = False) -> None:
        fault = why_not((order := self._intent(cursor)).check, self._table)
        if final and fault:
            self._input_mode.session.notify(fault)
        elif final:
            warning = _("Once a character has moved, no more orders can be given in this turn.")
            self._input_mode.confirm([warning] * (not self._is_time), partial(self._input_mode.give, order))

    def instruction(self) -> str:
        if self._is_time or self.leader.spent:
            moved = why_not(characters.check_may_move, self._table, self.leader)
            return moved or _("Click where he goes, or a unit for him to join. Characters move after all orders.")
        return _("Click a brigade for him to order. Each ring is a further −1.")

    def buttons(self) -> list[Button]:
        return []

    def draw(self, pen: Pen) -> None:
        table, leader = self._table, self.leader
        radius = pieces.token_radius(pen)
        pen.ring(palette.PAPER, pieces.post(table, leader, radius), radius * 1.4)
        if not (leader.spent or table.clock.step is Step.CHARACTERS):
            for n, far in enumerate(command.strides(leader), 1):
                pen.ring(palette.BRASS, leader.at, far, 1, dashed=far < command.reach(leader))
                if far < command.reach(leader):
                    pen.text(f"−{n}", leader.at.ahead(leader.side.facing, far + 3), palette.BRASS)
        elif not leader.moved:
            pen.ring(palette.GOOD, leader.at, characters.range_of(table, leader), 1, dashed=True)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        fault = why_not((order := self._intent(cursor)).check, self._table)
        if self.leader.moved or cursor.under in self._table.leaders or not (self._is_time or self.leader.spent):
            return []
        if isinstance(order, characters.Go):
            pen.dashes(palette.RED if fault else palette.GOOD, [self.leader.at, order.to])
            pieces.draw_leader(pen, self._table, self.leader, order.to, pieces.FAULTY if fault else 255)
            return objection(fault)
        joined = _("He joins this unit: it has his attacks, and he falls with it.")
        return [Note(fault, palette.AMBER) if fault else Note(joined, palette.GOOD)]


FreeMove = Evading | Riding
