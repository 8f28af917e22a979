"""What the events of a match have in common. Each of the others is in the file of its rule."""

from enum import StrEnum, auto
from itertools import cycle
from typing import TYPE_CHECKING, Any

from attrs import frozen

from commandos.engine.dice import Roll
from commandos.engine.events import Action, Actions, Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone, throw
from commandos.games.match import rolls
from commandos.games.match.armies import Spell
from commandos.games.match.scenario import PLAYERS
from commandos.games.match.text import terms
from commandos.geometry.plane import Path, length, split

if TYPE_CHECKING:
    from commandos.games.match.table import Table

action = Actions()
UNHARMED = action("unharmed", N_("{who} does not wound {whom}."), Tone.QUIET)
_ROLL_OFFS = (rolls.EDGE, rolls.DEPLOY, rolls.PRIORITY)  # each side rolls in turn


def told(roll: Roll) -> str:
    """Only courage adds its dice up."""
    return throw(roll) if roll.die is rolls.COURAGE else throw(roll).replace(" + ", ", ")


@frozen
class Did(Event):
    deed: Action
    who: str = ""  # a figure or a side
    whom: str = ""
    amount: int = 0  # or the number of a spell

    @property
    def names_a_spell(self) -> bool:
        return "{spell}" in self.deed.message

    def line(self, view: "Table") -> Line:
        rollers = zip(cycle(PLAYERS), self.throws)
        dice = tuple(f"{view.name(side)} · " * (roll.die in _ROLL_OFFS) + told(roll) for side, roll in rollers)
        spell = self.names_a_spell and _(terms.SPELLS[list(Spell)[self.amount]][0])
        text = _(self.deed.message, who=view.name(self.who), whom=view.name(self.whom), amount=self.amount, spell=spell)
        return Line(text, self.deed.tone, dice, side=view.side_of(self.who))


@frozen
class Stride:
    id: str
    path: Path
    target: str = ""


class Gait(StrEnum):
    MOVE = auto()
    CHARGE = auto()
    POUNCE = auto()
    BACK_OFF = auto()


@frozen
class Went(Event):
    """Strides that are shown at the same time."""

    gait: Gait
    strides: tuple[Stride, ...]

    def animate(self, scene: Any, fraction: float) -> Any:
        for each in self.strides:
            gone = split(each.path, length(each.path) * fraction)[0] if fraction < 1 else each.path
            scene.figures[each.id].at = gone[-1]
        return scene

    def line(self, view: "Table") -> Line | None:
        first, count, side = self.strides[0], len(self.strides), view.side_of(self.strides[0].id)
        if self.gait is Gait.BACK_OFF:
            return None
        if self.gait is Gait.MOVE:
            one = _("{who} moves {far} cm.", who=view.name(first.id), far=length(first.path))
            text = ngettext("{count} figure moves.", "{count} figures move.", count) if count > 1 else one
            return Line(text, Tone.QUIET, routine=count == 1, side=side)
        each = tuple(_("{who} charges {whom}.", who=view.name(s.id), whom=view.name(s.target)) for s in self.strides)
        text = ngettext("{count} figure charges.", "{count} figures charge.", count) if count > 1 else each[0]
        return Line(text, Tone.WARNING if self.gait is Gait.POUNCE else Tone.PLAIN, each * (count > 1), side=side)
