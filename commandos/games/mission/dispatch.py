"""Which rule carries out which order, and what must happen before it can."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import choose, unknown
from commandos.games.mission import orders, rolls
from commandos.games.mission.events import ActionKind
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import (
    boats,
    bombs,
    charges,
    corpses,
    disguise,
    doors,
    frenzy,
    grapnels,
    heights,
    hiding,
    items_and_captives,
    light,
    melee,
    movement,
    set_up,
    setup_limits,
    shooting,
    shop,
    turn_sequence,
    water,
)
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Phase
from commandos.games.mission.table import Table

Rules = dict[type[Order], Callable[[Table, Any], None]]

_SET_UP: Rules = {
    orders.SetPatrol: set_up.set_patrol,
    orders.Buy: shop.trade,
    orders.Sell: shop.trade,
    orders.Place: set_up.place,
    orders.PlaceTrap: set_up.place_trap,
    orders.PlaceStrip: set_up.place_strip,
    orders.Lift: set_up.lift,
    orders.Regroup: set_up.regroup,
}
_PLAY: Rules = {
    orders.End: lambda table, _order: turn_sequence.end_turn(table),
    orders.Quit: lambda table, _order: turn_sequence.quit_the_field(table),
    orders.Yes: lambda table, _order: frenzy.answer(table, restrain=True),
    orders.No: lambda table, _order: frenzy.answer(table, restrain=False),
    orders.Move: movement.move,
    orders.Lie: movement.change_posture,
    orders.Stand: movement.change_posture,
    orders.Leave: movement.leave,
    orders.Hide: hiding.hide,
    orders.Charge: charges.charge,
    orders.Leap: charges.charge,
    orders.Climb: heights.climb,
    orders.Jump: heights.jump,
    orders.Open: doors.handle,
    orders.Shut: doors.handle,
    orders.Force: doors.force_door,
    orders.Dive: water.dive,
    orders.Surface: water.surface,
    orders.Row: boats.row,
    orders.Moor: boats.moor,
    orders.Unmoor: boats.moor,
    orders.Drag: corpses.drag,
    orders.Drop: corpses.drop,
    orders.Loot: corpses.loot,
    orders.Discard: corpses.discard,
    orders.Wear: corpses.wear,
    orders.Disguise: disguise.dress_up,
    orders.Take: items_and_captives.take,
    orders.Douse: light.douse,
    orders.Plant: bombs.plant,
    orders.Pebble: shooting.throw_pebble,
    orders.Shoot: shooting.shoot,
    orders.Shout: shooting.shout,
    orders.Grapnel: grapnels.throw,
    orders.Unhook: grapnels.unhook,
    orders.Fight: melee.fight,
    orders.Cock: melee.set_pistol_use,
    orders.Uncock: melee.set_pistol_use,
    orders.Spare: melee.set_mercy,
    orders.Strike: melee.set_mercy,
}
_EVEN_IN_A_FRENZY = (orders.Charge, orders.Cock, orders.Uncock, orders.Spare, orders.Strike)
_CLOSE_THE_MOVES = (orders.Pebble, orders.Shoot, orders.Shout, orders.Grapnel, orders.Fight)


def carry_out(table: Table, order: Order) -> None:
    if table.clock.verdict:
        raise Refusal(_("The game is over. Remove the orders that follow its end."))
    _check_names(table, order)
    if isinstance(order, orders.ForceDice):
        _force_dice(table, order)
    elif isinstance(order, orders.SetUpOrder):
        _prepare(table, order)
    else:
        _play(table, order)


def ends_the_moves(table: Table, order: Order) -> bool:
    closes = isinstance(order, _CLOSE_THE_MOVES) and not table.scenario.rules.free_order
    return table.clock.phase is Phase.MOVE and (closes or isinstance(order, orders.End))


def _check_names(table: Table, order: Order) -> None:
    for name in (getattr(order, "figure", None), getattr(order, "target", None), *getattr(order, "targets", ())):
        if name is not None and name not in table.figures:
            raise unknown(name, table.figures)
    if (group := getattr(order, "group", None)) is not None and group not in table.groups:
        raise unknown(group, table.groups)


def _force_dice(table: Table, order: orders.ForceDice) -> None:
    die = choose(order.name, rolls.BY_NAME)
    if not all(1 <= face <= die.faces for face in (*order.faces, *([] if order.always is None else [order.always]))):
        raise Refusal(
            _("Each value is one die’s face: from 1 to {faces} for “{name}”.", faces=die.faces, name=die.name)
        )
    table.dice.force(die.name, order.faces, order.always)


def _prepare(table: Table, order: orders.SetUpOrder) -> None:
    """The antagonist sets up first. An order that would pass a limit, or pass it by more, is refused."""
    clock = table.clock
    if clock.phase is not Phase.SET_UP:
        raise Refusal(_("The set-up is over. Give this order before any move."))
    if isinstance(order, orders.Ready):
        if clock.side is Side.PROTAGONIST:
            turn_sequence.begin_game(table)
        else:
            table.state.clock = evolve(clock, side=Side.PROTAGONIST)
        return
    side = Side.ANTAGONIST
    if isinstance(order, orders.Buy | orders.Sell):
        side = shop.buyer(order.gear)
    elif isinstance(order, orders.Place):
        side = table.figures[order.figure].side
    if side is Side.ANTAGONIST and clock.side is Side.PROTAGONIST:
        raise Refusal(_("The sentries’ set-up is over. Give their orders before the commandos’."))
    table.state.clock = evolve(clock, side=side)
    before = {excess.what: excess.by for excess in setup_limits.excesses(table)}
    _SET_UP[type(order)](table, order)
    table.unanswered.clear()  # nobody sees or hears anything until the game begins
    for excess in setup_limits.excesses(table):
        if excess.by > before.get(excess.what, 0):
            raise Refusal(excess.message)


def _play(table: Table, order: Order) -> None:
    if table.clock.phase is Phase.SET_UP:
        turn_sequence.begin_game(table)
    while table.clock.to_restrain and not isinstance(order, orders.Yes | orders.No):
        frenzy.answer(table, restrain=True)  # any other order takes the usual answer
    if isinstance(order, orders.FigureOrder) and not isinstance(order, _EVEN_IN_A_FRENZY):
        frenzy.check_free(table, table.figures[order.figure])
    if isinstance(order, _CLOSE_THE_MOVES) and not table.scenario.rules.free_order and frenzy.any_compelled(table):
        _after_the_charges(table, order)
    else:
        _PLAY[type(order)](table, order)
    table.settle()


def _after_the_charges(table: Table, order: orders.FigureOrder) -> None:
    """The order is judged before the compulsory charges. A refusal after them would take back dice that he has seen."""
    rule = _PLAY[type(order)]
    rule(table.copy(), order)
    frenzy.make_forced_charges(table)
    try:
        rule(table, order)
    except Refusal:
        table.emit_action(table.figures[order.figure], ActionKind.ORDER_LAPSED)
