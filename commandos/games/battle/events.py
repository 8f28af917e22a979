"""What the events of a battle have in common. Each of the others is in the file of its rule.

In the log, names come first and alone, since a unit's may be singular or plural.
"""

from itertools import cycle
from typing import TYPE_CHECKING, Any

from attrs import frozen

from commandos.engine.events import Action, Actions, Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone, throw
from commandos.games.battle import rolls
from commandos.games.battle.scenario import PLAYERS
from commandos.geometry.plane import short_turn
from commandos.geometry.stands import Stand, Stands

if TYPE_CHECKING:
    from commandos.games.battle.table import Table

action = Actions()
MOVED = action("moved", N_("{who}: a move of {amount} cm."), Tone.QUIET)
_ROLL_OFFS = (rolls.DEPLOY, rolls.FIRST, rolls.STORM)  # each side rolls in turn


@frozen
class Did(Event):
    deed: Action
    who: str = ""  # a unit, a character or a side
    whom: str = ""
    amount: float = 0.0

    @property
    def kind(self) -> str:
        return self.deed.name

    def line(self, view: "Table") -> Line | None:
        if self.deed is MOVED and not self.amount:
            return None
        text = _(self.deed.message, who=view.name(self.who), whom=view.name(self.whom), amount=self.amount)
        rollers = zip(cycle(PLAYERS), self.throws)
        dice = tuple(f"{view.name(side)} · {throw(roll)}" for side, roll in rollers if roll.die in _ROLL_OFFS)
        return Line(text, self.deed.tone, dice, side=view.side_of(self.who))


@frozen
class Stride:
    """A character goes as a single stand."""

    piece: str
    start: Stands
    end: Stands

    def at(self, share: float) -> Stands:
        return tuple(
            Stand(*a.at.towards(b.at, share).xy, a.facing + share * short_turn(a.facing, b.facing))
            for a, b in zip(self.start, self.end, strict=True)
        )


@frozen
class Moved(Event):
    """Strides taken at the same time."""

    strides: tuple[Stride, ...]

    def animate(self, scene: Any, fraction: float) -> Any:
        for stride in self.strides:
            stands = stride.at(fraction * fraction * (3 - 2 * fraction)) if fraction < 1 else stride.end
            if stride.piece in scene.units:
                scene.units[stride.piece].stands = stands
            else:
                scene.leaders[stride.piece].at = stands[0].at
        return scene
