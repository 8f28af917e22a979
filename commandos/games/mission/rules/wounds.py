"""What injuries do on the table: falling, dying with a rattle, and getting up again."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from attrs import evolve, frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.events import Names, Sound, action
from commandos.games.mission.rules.noise import NoiseMade, noise_of
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table

RATTLES_ON = 4
RATTLE_CHANCE = Fraction(7 - RATTLES_ON, 6)

LOST_FRENZY = action("lost_frenzy", N_("The frenzy has gone out of {name}."))


@frozen
class Attack(Event):
    """Hits on a figure, wounding or not."""

    target: str
    hits: int
    wounded: bool

    @property
    def result(self) -> str:
        return _("a wound") if self.wounded else _("a hit, but no wound") if self.hits else _("a miss")

    def line(self, view: Names) -> Line:
        return Line(
            _("{name} is attacked by an unseen enemy: {result}.", name=view.names[self.target], result=self.result),
            Tone.ALERT,
        )


_INJURIES = {
    Health.KNOCKED_DOWN: N_("{name} is knocked down."),
    Health.STUNNED: N_("{name} is stunned."),
    Health.OUT: N_("{name} is out of action."),
}


@frozen
class Injured(Event):
    figure: str
    condition: Condition

    def line(self, view: Names) -> Line:
        name, wounds = view.names[self.figure], self.condition.wounds
        if self.condition.health is Health.STANDING:
            return Line(
                ngettext("{name} has {count} Wound left.", "{name} has {count} Wounds left.", wounds, name=name),
                Tone.WARNING,
            )
        return Line(_(_INJURIES[self.condition.health], name=name), Tone.WARNING)


@frozen
class Recovered(Event):
    figure: str
    condition: Condition

    def line(self, view: Names) -> Line:
        if self.condition.health is Health.STANDING:
            return Line(_("{name} gets up.", name=view.names[self.figure]))
        return Line(_("{name} comes round, still on the ground.", name=view.names[self.figure]))


@frozen
class RattleRolled(Event):
    figure: str
    rattles: bool

    def line(self, view: Names) -> Line:
        if self.rattles:
            return Line(_("{name} gives a death rattle.", name=view.names[self.figure]), Tone.WARNING)
        return Line(_("{name} falls without a sound.", name=view.names[self.figure]))


def injure(table: Table, figure: Figure, condition: Condition) -> None:
    if condition != figure.condition:
        figure.condition = condition
        table.emit(Injured(figure.id, condition))
    if not figure.able:
        figure.drags, figure.buckling = (), False
        figure.fleeing &= figure.in_play
        if figure.in_play and figure.fighter.has(Trait.FRENZY) and not figure.frenzy_lost:
            figure.frenzy_lost = True
            table.emit_action(figure, LOST_FRENZY)


def put_out(table: Table, figure: Figure) -> None:
    injure(table, figure, Condition(0, Health.OUT))


@contextmanager
def mishap(figure: Figure, is_one: bool = True) -> Iterator[None]:
    """If he dies of what happens within, the commandos have not killed him."""
    lived = not figure.is_corpse
    yield
    figure.mishap |= is_one and lived and figure.is_corpse


def rattle(table: Table, event: Injured) -> None:
    """A sentry who dies gives a death rattle on a 4 or more."""
    figure = table.figures[event.figure]
    if not figure.is_commando:
        throw = table.dice.at_least(rolls.RATTLE, RATTLES_ON)
        table.emit(RattleRolled(figure.id, throw.passed, throws=(throw,)))
        if throw.passed:
            table.emit(NoiseMade(noise_of(Sound.RATTLE, figure)))


def recover(table: Table, side: Side) -> None:
    """The knocked down get up, and the stunned are then only knocked down."""
    for figure in table.force(side):
        if not figure.able:
            figure.condition = evolve(figure.condition, health=Health(figure.health - 1))
            figure.turn.stood_up = figure.able
            table.emit(Recovered(figure.id, figure.condition))
