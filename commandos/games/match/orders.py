"""What the orders of a match have in common. Each order is in the file of its rule."""

from typing import Annotated

from attrs import frozen

from commandos.engine.orders import Notation, id_of, spelt
from commandos.games.agenda import POINT, AgendaOrder
from commandos.games.match.table import Table
from commandos.geometry.plane import Point

FigureId = Annotated[str, id_of("figures")]
DiceCount = Annotated[int, spelt(lambda words: words.whole(1, 30))]

order = Notation("commandos.games.match.rules", "", {Point: POINT})


class Order(AgendaOrder[Table]):
    """A phase, a deployment and a call for heroics stay open. The answer to any other question closes its task."""

    @classmethod
    def is_timely(cls, table: Table) -> bool:
        return cls.AT_ANY_TIME or table.task.kind in cls.ANSWERS

    def answers(self, table: Table) -> bool:
        return self.is_timely(table)


@frozen
class FigureOrder(Order):
    HAS_SUBJECT = True

    figure: FigureId


@frozen
class BandOrder(Order):
    HAS_SUBJECT = SEVERAL = True

    figures: tuple[FigureId, ...]
