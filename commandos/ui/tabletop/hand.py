"""What the mouse means, at one stage of a game. A hand fills in what it needs of this."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol

from attrs import frozen

from commandos.geometry.plane import Point
from commandos.ui.board.pen import Pen
from commandos.ui.modes.mode import Note
from commandos.ui.panels.sheet import Sheet
from commandos.ui.tabletop.seating import Seating
from commandos.ui.tabletop.stage import SceneT, Stage
from commandos.ui.widgets import Button


@frozen
class Cursor:
    at: Point
    under: str  # a piece's id, or nothing
    slack: float  # what is this near is pointed at
    shift: bool = False
    ctrl: bool = False


class Doubts(Protocol):
    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None: ...


class Hand(Generic[SceneT]):
    def __init__(self, seating: Seating, stage: Stage[Any], doubts: Doubts) -> None:
        self.seating, self.stage, self.confirm, self.give = seating, stage, doubts.confirm, seating.give
        self.picked: tuple[str, ...] = ()
        self.complaint = ""  # a fault to mend, which is shown instead of the instruction

    @property
    def table(self) -> SceneT:
        view: SceneT = self.seating.view
        return view

    def refresh(self) -> None:
        """The game has changed."""

    def sheet(self) -> Sheet | None:
        """A question that is not answered on the table."""
        return None

    def instruction(self) -> str:
        return ""

    def buttons(self) -> list[Button]:
        return []

    def main_button(self) -> Button:
        raise NotImplementedError

    def card(self) -> list[Note]:
        return self.stage.describe(self.table, self.picked[0]) if self.picked else []

    def draw(self, pen: Pen) -> None: ...

    def spots(self) -> list[Point]:
        """What it has drawn, that a card had better not hide."""
        return []

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        """Draw what a click here would do, and say it."""
        return []

    def click(self, cursor: Cursor) -> None: ...

    def grab(self, cursor: Cursor) -> bool:
        return False

    def carry(self, cursor: Cursor) -> None: ...

    def drop(self, cursor: Cursor) -> None: ...

    def let_go(self) -> None:
        """A drag is over, whether or not anything was dropped."""

    def wheel(self, notches: int) -> None:
        """The mouse's, while something is carried."""

    def pick_next(self) -> Point | None:
        """Returns where it is."""
        return None

    def cancel(self) -> bool:
        """False if there was nothing to cancel."""
        had, self.picked = bool(self.picked), ()
        return had
