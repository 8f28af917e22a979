"""What the orders of a battle have in common. Each order is in the file of its rule."""

from typing import Annotated, ClassVar

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.orders import Notation, id_of
from commandos.games.agenda import POINT, AgendaOrder
from commandos.games.battle.state import Phase
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point

UNIT, CHARACTER = "units", "characters"
UnitId = Annotated[str, id_of(UNIT)]
PieceId = Annotated[str, id_of("pieces")]

order = Notation("commandos.games.battle.rules", "", {Point: POINT})


class Order(AgendaOrder[Table]):
    PHASE: ClassVar[Phase | None] = None  # an order of a later phase closes those before it

    @classmethod
    def is_timely(cls, table: Table) -> bool:
        if table.question:
            return cls.AT_ANY_TIME or table.question.kind in cls.ANSWERS
        return cls.PHASE in (None, table.clock.phase)

    def answers(self, table: Table) -> bool:
        return table.task.kind in self.ANSWERS

    def check_unasked(self, table: Table) -> None:
        """What must also hold when no question is on the table."""


class Answer(Order):
    """It is given only when a question asks for it."""

    @classmethod
    def is_timely(cls, table: Table) -> bool:
        return bool(table.question) and super().is_timely(table)

    def check_unasked(self, table: Table) -> None:
        raise Refusal(_("That answers a question, and no such question is being asked."))


@frozen
class UnitOrder(Order):
    HAS_SUBJECT, SUBJECT = True, UNIT

    unit: UnitId


@frozen
class CharacterOrder(Order):
    HAS_SUBJECT, SUBJECT = True, CHARACTER

    leader: Annotated[str, id_of(CHARACTER)]


def check_own(table: Table, *names: str) -> None:
    for piece in map(table.piece, names):
        if piece.side is not table.clock.side:
            raise Refusal(_("{name}: it is the other side’s turn.", name=piece))
