"""Who may be given an order, and when."""

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table


def has_a_say(table: Table) -> bool:
    """Whether the side whose turn it is has any figure to give orders to."""
    return any(figure.conscious and table.takes_orders(figure) for figure in table.force(table.clock.side))


def check_in_play(figure: Figure) -> None:
    if figure.captive:
        raise Refusal(_("{name} is a captive: {name:he|she} neither acts nor can be attacked.", name=figure))
    if not figure.in_play:
        raise Refusal(_("{name} is no longer in play.", name=figure))


def check_turn(table: Table, figure: Figure, phase: Phase, even_knocked_down: bool = False) -> None:
    """Refuse unless this figure can now take an order of this phase."""
    check_in_play(figure)
    if figure.side is not table.clock.side:
        raise Refusal(_("It is not {name}’s turn. End this turn first.", name=figure))
    if not table.takes_orders(figure):
        raise Refusal(
            _("{name} follows {name:his|her} patrol script until {name:his|her} group is in Alerte.", name=figure)
        )
    if figure.health is Health.STUNNED:
        raise Refusal(_("{name} is stunned, and can do nothing.", name=figure))
    if figure.health is Health.KNOCKED_DOWN and not even_knocked_down:
        raise Refusal(_("{name} is knocked down, and can only crawl.", name=figure))
    if figure.fleeing:
        raise Refusal(_("{name} is fleeing, and takes no orders until {name:he|she} rallies.", name=figure))
    if figure.stupid:
        raise Refusal(_("{name} has failed a stupidity test, and does nothing deliberate.", name=figure))
    if figure.turn.busy:
        raise Refusal(_("{name} has spent {name:his|her} whole turn.", name=figure))
    if phase < figure.turn.phase:
        raise Refusal(_("Too late: {name} moves, then shoots, then fights.", name=figure))
    if phase < table.clock.phase:
        raise Refusal(_("That phase is over: all moves come before shots, and shots before fights."))


def enter_phase(table: Table, figure: Figure, phase: Phase) -> None:
    """An order of a later phase closes the earlier ones: for everyone, or with `free_order` for this figure alone."""
    figure.turn.phase = phase
    if not table.scenario.rules.free_order:
        table.state.clock = evolve(table.clock, phase=phase)


def check_unengaged(table: Table, figure: Figure) -> None:
    if opponents := table.opponents(figure):
        raise Refusal(_("{name} is in a melee with {enemy}.", name=figure, enemy=opponents[0]))


def check_whole_turn(table: Table, figure: Figure) -> None:
    """Refuse unless he still has his whole turn to give."""
    check_turn(table, figure, Phase.MOVE)
    check_unengaged(table, figure)
    if figure.has_moved or figure.turn.halted or figure.turn.has_shot:  # a jump down or a row costs no movement
        raise Refusal(_("That takes a whole turn, and {name} has already moved.", name=figure))


def check_enemy(figure: Figure, target: Figure) -> None:
    check_in_play(target)
    if target.side is figure.side:
        raise Refusal(_("{name} is on the same side. Choose an enemy.", name=target))


def check_composed(figure: Figure) -> None:
    if figure.frenzied:
        raise Refusal(_("{name} is in a frenzy, and does nothing that takes care.", name=figure))


def check_hands_free(figure: Figure) -> None:
    if figure.drags:
        raise Refusal(_("{name} is dragging a body. Let go of it first.", name=figure))
