"""What the mouse means, at one stage of a game. A hand fills in what it needs of this."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol

from attrs import frozen

from commandos.geometry.plane import Point
from commandos.ui.game.renderer import Renderer, SceneT
from commandos.ui.game.session import Seating
from commandos.ui.mission.input.mode import Note
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


@frozen
class Cursor:
    at: Point
    under: str  # a piece's id, or nothing
    slack: float  # what is this near is pointed at
    shift: bool = False
    ctrl: bool = False


class Confirmer(Protocol):
    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None: ...


class InputMode(Generic[SceneT]):
    def __init__(self, session: Seating, renderer: Renderer[Any], confirmer: Confirmer) -> None:
        self.session, self.renderer, self.confirm, self.give = session, renderer, confirmer.confirm, session.give
        self.picked: tuple[str, ...] = ()
        self.complaint = ""  # a fault to mend, which is shown instead of the instruction

    @property
    def table(self) -> SceneT:
        view: SceneT = self.session.view
        return view

    def refresh(self) -> None:
        """The game has changed."""

    def dialog(self) -> Dialog | None:
        """A question that is not answered on the table."""
        return None

    def instruction(self) -> str:
        return ""

    def buttons(self) -> list[Button]:
        return []

    def main_button(self) -> Button:
        raise NotImplementedError

    def card(self) -> list[Note]:
        return self.renderer.describe(self.table, self.picked[0]) if self.picked else []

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
