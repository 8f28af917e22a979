"""What happens before an order is carried out: a question that it does not answer takes its usual answer."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.match.orders import Order
from commandos.games.match.orders import order as notation
from commandos.games.match.rules import turn_sequence
from commandos.games.match.table import Table


def usual_answer(table: Table) -> Order:
    answers = (kind.usual(table) for kind in notation.classes if table.task.kind in kind.ANSWERS)
    return next(filter(None, answers), turn_sequence.Pass())


def carry_out(table: Table, order: Order) -> None:
    """Usual answers are given as far as the end of the turn, and no further."""
    if order.AT_ANY_TIME:
        order.carry_out(table)
        return
    turn = max(1, table.clock.turn)
    while table.acting and table.clock.turn <= turn:
        answered = order.answers(table)
        (order if answered else usual_answer(table)).carry_out(table)
        turn_sequence.settle(table)
        if answered:
            return
    if not isinstance(order, turn_sequence.End):
        raise Refusal(_("Nothing in the rest of this turn calls for that order."))
