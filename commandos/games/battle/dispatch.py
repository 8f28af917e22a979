"""What happens before an order is carried out: a question that it does not answer takes its usual answer."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.orders import Order
from commandos.games.battle.orders import order as notation
from commandos.games.battle.rules import turn_sequence
from commandos.games.battle.state import Phase
from commandos.games.battle.table import Table


def usual_answer(table: Table) -> Order:
    answers = (kind.usual(table) for kind in notation.classes if table.task.kind in kind.ANSWERS)
    return next(filter(None, answers), turn_sequence.Pass())


def carry_out(table: Table, order: Order) -> None:
    phases, done = list(Phase), False
    while table.acting and not done:
        if done := order.AT_ANY_TIME:
            order.carry_out(table)
        elif table.question:
            (order if (done := order.answers(table)) else usual_answer(table)).carry_out(table)
        elif done := phases.index(table.clock.phase) >= phases.index(order.PHASE or table.clock.phase):
            if order.PHASE is Phase.SHOOTING and table.clock.phase is Phase.COMBAT:
                raise Refusal(_("The Shooting phase is over."))
            order.check_unasked(table)
            order.carry_out(table)
        else:
            turn_sequence.close_phase(table)
        turn_sequence.settle(table)
