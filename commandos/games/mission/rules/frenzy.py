"""The frenzied: held back by their friends, or howling and bound to charge."""

from attrs import evolve, frozen

from commandos.engine.dice import Modifier
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission import rolls
from commandos.games.mission.events import Sound, action
from commandos.games.mission.orders import SideOrder, order
from commandos.games.mission.rules import charges, dragging, hiding, psychology, sight
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.movement import take_posture
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table

RESTRAINED = action("restrained", N_("{name} is held back, and is not frenzied this round."))
BROKE_FREE = action("broke_free", N_("{name} cannot be held back."), Tone.WARNING)
HOWLED = action("howled", N_("{name} howls in a frenzy."), Tone.WARNING)


def holders(table: Table, figure: Figure) -> list[Figure]:
    return [
        f
        for f in table.friends(figure)
        if f.able and not (f.frenzied or f.fleeing or f.stupid) and table.in_contact(f, figure)
    ]


def begin_turn(table: Table, figures: list[Figure]) -> None:
    """At the start of the turn. Where friends could hold him back, the game waits to hear whether they try."""
    for figure in figures:
        figure.restrained = False
    for figure in figures:
        if figure.frenzied and figure.able and holders(table, figure):
            table.state.clock = evolve(table.clock, to_restrain=(*table.clock.to_restrain, figure.id))
        elif figure.frenzied and figure.able:
            _howl(table, figure)


def answer(table: Table, restrain: bool) -> None:
    """One D6 for each friend plus their best Strength, against 2D6 plus his own."""
    if not table.clock.to_restrain:
        raise Refusal(_("No question is waiting for an answer."))
    figure = table.figures[table.clock.to_restrain[0]]
    table.state.clock = evolve(table.clock, to_restrain=table.clock.to_restrain[1:])
    if restrain and figure.frenzied and (friends := holders(table, figure)):
        hold = table.dice.roll(
            rolls.RESTRAIN, len(friends), (Modifier(N_("Strength"), max(f.stats.s for f in friends)),)
        )
        struggle = table.dice.roll(rolls.STRUGGLE, 2, (Modifier(N_("Strength"), figure.stats.s),))
        figure.restrained = hold.score >= struggle.score
        table.emit_action(figure, RESTRAINED if figure.restrained else BROKE_FREE, hold, struggle)
    if figure.frenzied and figure.able:
        _howl(table, figure)
    table.settle()


@order("yes")
@frozen
class Yes(SideOrder):
    """His friends try to hold him back."""

    def apply(self, table: Table) -> None:
        answer(table, restrain=True)


@order("no")
@frozen
class No(SideOrder):
    def apply(self, table: Table) -> None:
        answer(table, restrain=False)


def _howl(table: Table, figure: Figure) -> None:
    if figure.drags:
        figure.drags = ()
        table.emit_action(figure, dragging.LET_GO)
    if figure.is_commando:
        table.emit_action(figure, HOWLED)
        hiding.reveal(table, figure)
        take_posture(table, figure, prone=False)
        make_noise(table, figure, Sound.HOWL)


def forced_target(table: Table, figure: Figure) -> Figure | None:
    """The nearest enemy that he is bound to charge, if there is one."""
    if not figure.frenzied or table.opponents(figure):
        return None
    near = [enemy for enemy in table.enemies(figure) if psychology.within_a_charge(figure, enemy)]
    for enemy in sorted(near, key=lambda enemy: enemy.at.distance(figure.at)):
        try:
            if sight.recognises(table, figure, enemy) and charges.plan_charge(table, figure, enemy, Gait.RUN):
                return enemy
        except Refusal:
            continue
    return None


def check_free(table: Table, figure: Figure) -> None:
    if enemy := forced_target(table, figure):
        raise Refusal(_("{name} is in a frenzy, and must charge: {enemy} is within reach.", name=figure, enemy=enemy))


def any_compelled(table: Table) -> bool:
    return any(forced_target(table, figure) for figure in table.force(table.clock.side))


def make_forced_charges(table: Table) -> None:
    """When the moves are over, the charges that could not be skipped are made."""
    for figure in table.force(table.clock.side):
        if enemy := forced_target(table, figure):
            Charge(figure.id, enemy.id).carry_out(table)
