"""A sentry in Alerte shouts the alarm."""

from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.events import Names, Sound
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.rules.noise import NoiseMade, noise_of
from commandos.games.mission.rules.shooting import check_not_shot, spend_shot
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table


@frozen
class Shouted(Event):
    figure: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} raises the alarm!", name=view.names[self.figure]), Tone.ALERT)


@order(
    "shout",
    label=N_("Shout"),
    hint=N_("Instead of shooting, so he cannot move afterwards. Every group in earshot goes to Alerte."),
    key="a",
)
@frozen
class Shout(FigureOrder):
    CLOSES_THE_MOVES: ClassVar[bool] = True

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if not figure.is_commando:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        group = table.group_of(figure)
        if group is None:
            raise Refusal(_("Only sentries shout the alarm."))
        check_not_shot(table, figure)
        if not group.may_shout:
            raise Refusal(_("A group shouts once a turn, and not in the turn in which a shout woke it."))

    def apply(self, table: Table, figure: Figure) -> None:
        spend_shot(table, figure)
        assert figure.group
        table.groups[figure.group].may_shout = False
        table.emit(Shouted(figure.id))
        table.emit(NoiseMade(noise_of(Sound.SHOUT, figure)))
