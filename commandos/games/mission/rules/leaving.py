"""Leaving the table by an exit."""

from collections.abc import Iterator
from typing import Self

import shapely
from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line
from commandos.games.mission.events import Names
from commandos.games.mission.orders import NEARLY, FigureOrder, order
from commandos.games.mission.rules import dragging
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.scenario.schema import Zone, ZoneKind
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table


@frozen
class Left(Event):
    figure: str
    zone: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} slips away by the exit.", name=view.names[self.figure]))


def exit_under(table: Table, figure: Figure) -> Zone | None:
    return next((zone for zone in table.scenario.zones_of(ZoneKind.EXIT) if zone.holds(figure.at)), None)


@order("leave", label=N_("Leave"), hint=N_("Leave the table for good."), key="x")
@frozen
class Leave(FigureOrder):
    """The captives that he drags leave with him."""

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        here = shapely.Point(figure.at.xy)
        if figure.is_commando and any(
            zone.shape.distance(here) < 2 * NEARLY for zone in table.scenario.zones_of(ZoneKind.EXIT)
        ):
            yield cls(figure.id)

    def is_urgent(self, table: Table) -> bool:
        return True

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.MOVE)
        check_unengaged(table, figure)
        if not figure.is_commando:
            raise Refusal(_("Only commandos leave by an exit."))
        dragging.check_load(table, figure, Gait.WALK)
        if not exit_under(table, figure):
            raise Refusal(_("{name} must first reach an exit.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        zone = exit_under(table, figure)
        assert zone
        for leaving in (figure, *(table.figures[name] for name in figure.drags if table.figures[name].captive)):
            leaving.left_by, leaving.drags, leaving.hidden = zone.id, (), False
            table.emit(Left(leaving.id, zone.id))
