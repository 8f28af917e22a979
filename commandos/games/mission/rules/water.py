"""Diving, holding one's breath, and drowning."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission import rolls
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import ActionKind
from commandos.games.mission.orders import Dive, Surface
from commandos.games.mission.rules import movement_cost, movement_steps
from commandos.games.mission.rules.preconditions import check_composed, check_turn, check_unengaged
from commandos.games.mission.rules.wounds import put_out
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table


def dive(table: Table, order: Dive) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.MOVE)
    check_unengaged(table, figure)
    check_composed(figure)
    if not (figure.is_commando and figure.swimming) or figure.submerged:
        raise Refusal(_("Only a commando at the surface of deep water can dive."))
    if figure.turn.winded:
        raise Refusal(_("{name} is out of breath, and stays at the surface this turn.", name=figure))
    figure.hidden, figure.turns_under = True, 0
    table.emit_action(figure, ActionKind.DIVED)


def surface(table: Table, order: Surface) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.MOVE)
    if not figure.submerged:
        raise Refusal(_("{name} is not under water.", name=figure))
    figure.hidden, figure.turns_under = False, None
    figure.turn.winded = figure.turn.held_breath  # or bobbing up and down would spare him every penalty
    table.emit_action(figure, ActionKind.SURFACED)


def hold_breath(table: Table, figure: Figure) -> None:
    """A Toughness test at the start of each turn under water, one harder each time."""
    if figure.turns_under is None or figure.aquatic:
        return
    throw = characteristic_test(table.dice, rolls.BREATH, figure.stats.t - figure.turns_under)
    if throw.passed:
        figure.turns_under, figure.turn.held_breath = figure.turns_under + 1, True
    else:
        figure.hidden, figure.turns_under, figure.turn.winded = False, None, True
    table.emit_action(figure, ActionKind.HELD_BREATH if throw.passed else ActionKind.OUT_OF_BREATH, throw)


def roll_drowning(table: Table, figure: Figure) -> None:
    """One who is felled in deep water: stunned, he drowns; knocked down, he tests his Initiative."""
    if not (figure.swimming and figure.in_play) or figure.able:
        return
    throws = (
        [characteristic_test(table.dice, base_rolls.DROWN, figure.stats.i)]
        if figure.health is Health.KNOCKED_DOWN
        else []
    )
    afloat = bool(throws) and throws[0].passed
    table.emit_action(figure, ActionKind.STAYED_AFLOAT if afloat else ActionKind.DROWNED, *throws)
    if not afloat:
        put_out(table, figure)


def thrown_in(table: Table, figure: Figure) -> None:
    """What was under him has gone, or he has fallen. Armour drowns him, and a chasm swallows him."""
    movement_steps.set_swimming(table, figure, table.terrain.is_deep(figure.at))
    if table.terrain.is_in(figure.at, table.ground.chasms):
        table.emit_action(figure, ActionKind.LOST_IN_CHASM)
        put_out(table, figure)
        figure.sunk = True
    elif figure.swimming and figure.in_play and not movement_cost.can_swim(figure):
        table.emit_action(figure, ActionKind.DROWNED)
        put_out(table, figure)


def sink_bodies(table: Table) -> None:
    for figure in table.figures.values():
        if figure.swimming and figure.is_corpse and not figure.sunk:
            figure.sunk = True
            table.emit_action(figure, ActionKind.SANK)
