"""Diving, holding one's breath, and drowning."""

from collections.abc import Iterator
from typing import Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import action
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.rules import movement_cost, movement_steps
from commandos.games.mission.rules.preconditions import check_composed, check_turn, check_unengaged
from commandos.games.mission.rules.wounds import put_out
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table

DIVED = action("dived", N_("{name} dives under."))
SURFACED = action("surfaced", N_("{name} comes up."))
HELD_BREATH = action("held_breath", N_("{name} stays under water."), Tone.QUIET)
OUT_OF_BREATH = action("out_of_breath", N_("{name} is out of breath, and comes up."), Tone.WARNING)
STAYED_AFLOAT = action("stayed_afloat", N_("{name} stays afloat."))
DROWNED = action("drowned", N_("{name} drowns."), Tone.WARNING)
SANK = action("sank", N_("The body of {name} sinks out of sight."))
LOST_IN_CHASM = action("lost_in_chasm", N_("{name} is lost in the chasm."), Tone.WARNING)


@order(
    "dive",
    label=N_("Dive"),
    hint=N_("Hidden and silent, for as long as {name:he|she} passes a Toughness test each turn."),
    key="v",
)
@frozen
class Dive(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.swimming and figure.is_commando and not figure.submerged:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.MOVE)
        check_unengaged(table, figure)
        check_composed(figure)
        if not (figure.is_commando and figure.swimming) or figure.submerged:
            raise Refusal(_("Only a commando at the surface of deep water can dive."))
        if figure.turn.winded:
            raise Refusal(_("{name} is out of breath, and stays at the surface this turn.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.hidden, figure.turns_under = True, 0
        table.emit_action(figure, DIVED)


@order("surface", label=N_("Come up"), hint=N_("It costs nothing."), key="v")
@frozen
class Surface(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.submerged:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.MOVE)
        if not figure.submerged:
            raise Refusal(_("{name} is not under water.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.hidden, figure.turns_under = False, None
        figure.turn.winded = figure.turn.held_breath  # or bobbing up and down would spare him every penalty
        table.emit_action(figure, SURFACED)


def hold_breath(table: Table, figure: Figure) -> None:
    """A Toughness test at the start of each turn under water, one harder each time."""
    if figure.turns_under is None or figure.aquatic:
        return
    throw = characteristic_test(table.dice, rolls.BREATH, figure.stats.t - figure.turns_under)
    if throw.passed:
        figure.turns_under, figure.turn.held_breath = figure.turns_under + 1, True
    else:
        figure.hidden, figure.turns_under, figure.turn.winded = False, None, True
    table.emit_action(figure, HELD_BREATH if throw.passed else OUT_OF_BREATH, throw)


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
    table.emit_action(figure, STAYED_AFLOAT if afloat else DROWNED, *throws)
    if not afloat:
        put_out(table, figure)


def thrown_in(table: Table, figure: Figure) -> None:
    """What was under him has gone, or he has fallen. Armour drowns him, and a chasm swallows him."""
    movement_steps.set_swimming(table, figure, table.terrain.is_deep(figure.at))
    if table.terrain.is_in(figure.at, table.ground.chasms):
        table.emit_action(figure, LOST_IN_CHASM)
        put_out(table, figure)
        figure.sunk = True
    elif figure.swimming and figure.in_play and not movement_cost.can_swim(figure):
        table.emit_action(figure, DROWNED)
        put_out(table, figure)


def sink_bodies(table: Table, among: list[Figure]) -> None:
    for figure in among:
        if figure.swimming and figure.is_corpse and not figure.sunk:
            figure.sunk = True
            table.emit_action(figure, SANK)
