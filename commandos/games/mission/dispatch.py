"""What must hold, and what must happen first, for any order to be carried out."""

from collections.abc import Iterator

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.engine.parsing import unknown
from commandos.games.mission import orders
from commandos.games.mission.events import action
from commandos.games.mission.orders import FigureOrder, Order, SetUpOrder
from commandos.games.mission.orders import order as notation
from commandos.games.mission.rules import duties, frenzy, setup_limits, turn_sequence
from commandos.games.mission.rules.set_up import Reset
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Phase
from commandos.games.mission.table import Table

ORDER_LAPSED = action(
    "order_lapsed", N_("After that charge, {name} can no longer do as {name:he|she} was told."), Tone.WARNING
)


def candidates(table: Table) -> Iterator[Order]:
    for kind in notation.classes:
        if issubclass(kind, SetUpOrder) is (table.in_set_up):
            yield from kind.all_candidates(table)


def _closes_the_moves(table: Table, order: Order) -> bool:
    return isinstance(order, FigureOrder) and order.CLOSES_THE_MOVES and not table.scenario.rules.free_order


def carry_out(table: Table, order: Order) -> None:
    if table.clock.verdict:
        raise Refusal(_("The game is over. Remove the orders that follow its end."))
    _check_names(table, order)
    if isinstance(order, orders.SetUpOrder):
        _prepare(table, order)
    else:
        _play(table, order)


def ends_the_moves(table: Table, order: Order) -> bool:
    return table.clock.phase is Phase.MOVE and (_closes_the_moves(table, order) or isinstance(order, End))


def _check_names(table: Table, order: Order) -> None:
    for name in (getattr(order, "figure", None), getattr(order, "target", None), *getattr(order, "targets", ())):
        if name is not None and name not in table.figures:
            raise unknown(name, table.figures)
    if (group := getattr(order, "group", None)) is not None and group not in table.groups:
        raise unknown(group, table.groups)


def _prepare(table: Table, order: orders.SetUpOrder) -> None:
    """The antagonist sets up first. An order that would pass a limit, or pass it by more, is refused."""
    clock = table.clock
    if clock.phase is not Phase.SET_UP:
        raise Refusal(_("The set-up is over. Give this order before any move."))
    if order.side(table) is Side.PROTAGONIST or isinstance(order, Ready):
        _close_the_defence(table)
    if isinstance(order, Ready):
        order.carry_out(table)
        return
    if (side := order.side(table)) is Side.ANTAGONIST and clock.side is Side.PROTAGONIST:
        raise Refusal(_("The sentries’ set-up is over. Give their orders before the commandos’."))
    table.state.clock = evolve(clock, side=side)
    table.state.defence_changed |= side is Side.ANTAGONIST
    before = {excess.what: excess.by for excess in setup_limits.excesses(table)}
    order.carry_out(table)
    table.unanswered.clear()  # nobody sees or hears anything until the game begins
    for excess in () if isinstance(order, Reset) else setup_limits.excesses(table):  # an author may pass them
        if excess.by > before.get(excess.what, 0):
            raise Refusal(excess.message)


def _close_the_defence(table: Table) -> None:
    if table.clock.side is Side.ANTAGONIST:
        duties.check_defence(table)


def _play(table: Table, order: Order) -> None:
    if table.in_set_up:
        _close_the_defence(table)
        turn_sequence.begin_game(table)
    while table.clock.to_restrain and not isinstance(order, frenzy.Yes | frenzy.No):
        frenzy.answer(table, restrain=True)  # any other order takes the usual answer
    if isinstance(order, orders.FigureOrder) and not order.EVEN_IN_A_FRENZY:
        frenzy.check_free(table, table.figures[order.figure])
    if isinstance(order, FigureOrder) and _closes_the_moves(table, order) and frenzy.any_compelled(table):
        _after_the_charges(table, order)
    else:
        order.carry_out(table)
    table.settle()


def _after_the_charges(table: Table, order: orders.FigureOrder) -> None:
    """The order is judged before the compulsory charges. A refusal after them would take back dice that he has seen."""
    order.carry_out(table.copy())
    frenzy.make_forced_charges(table)
    try:
        order.carry_out(table)
    except Refusal:
        table.emit_action(table.figures[order.figure], ORDER_LAPSED)
