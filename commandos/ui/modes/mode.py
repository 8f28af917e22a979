"""What the screen asks of a mode."""

from typing import Protocol

from attrs import frozen

from commandos.geometry.plane import Point
from commandos.mission.state import Figure
from commandos.ui import palette
from commandos.ui.board.pen import Pen
from commandos.ui.palette import Colour
from commandos.ui.widgets import Button


@frozen
class Note:
    """One line of the card that follows the cursor."""

    text: str
    colour: Colour = palette.PAPER
    bold: bool = False


class Mode(Protocol):
    figure: str | None
    group: str | None

    def instruction(self) -> str: ...

    def buttons(self) -> list[Button]: ...

    def main_button(self) -> Button: ...

    def pick_group(self, group: str) -> None: ...

    def pick_next(self) -> None: ...

    def hover(self, pen: Pen, point: Point, under: Figure | None) -> list[Note]:
        """Draw what a click here would do, and say it."""

    def click(self, point: Point, under: Figure | None) -> None: ...

    def cancel(self) -> None: ...
