"""What a click on the table means, at one stage of the game. A mode fills in what it needs of this."""

from collections.abc import Callable, Sequence
from typing import Protocol

import pygame
from attrs import frozen

from commandos.games.mission.orders import Order
from commandos.games.mission.state import Figure
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.ui.mission.session import Sitting
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control


@frozen
class Note:
    """One line of the card that follows the cursor."""

    text: str
    colour: Colour = palette.PAPER
    bold: bool = False


@frozen
class Pointer:
    at: Point  # on the highest surface there
    under: Figure | None
    slack: float  # inches: what is this near is pointed at
    shift: bool = False
    hinted: tuple[Order, ...] = ()  # those of a hint that lead to this point
    door: Point | None = None  # the middle of the one whose padlock is pointed at


class Sheets(Protocol):
    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None: ...

    def shop(self, figure: str | None) -> None: ...

    def plans(self) -> None: ...


class Mode:
    def __init__(self, session: Sitting, dialogs: Sheets) -> None:
        self.session, self.dialogs = session, dialogs
        self.side = session.view.clock.side
        self.figure: str | None = None
        self.group: str | None = None
        self.looking_ahead = False

    @property
    def shows_cones(self) -> bool:
        return True

    @property
    def complains(self) -> bool:
        """Whether its instruction is a fault to mend."""
        return False

    @property
    def busy(self) -> bool:
        """Whether it is waiting for an answer, and must be drawn again when that comes."""
        return False

    def scene(self) -> View:
        return self.session.view

    def is_aloft(self, pointer: Pointer | None) -> bool:
        """Whether the roofs matter just now."""
        return False

    def instruction(self) -> str:
        return ""

    def buttons(self) -> list[Button]:
        return []

    def controls(self, layout: Layout, panel: pygame.Rect) -> list[Control]:
        """Those that it places itself."""
        return []

    def main_button(self) -> Button:
        raise NotImplementedError

    def pick_group(self, group: str) -> None: ...

    def pick_next(self) -> None: ...

    def draw(self, pen: Pen) -> None: ...

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: pygame.Rect) -> None: ...

    def hover(self, pen: Pen, pointer: Pointer) -> list[Note]:
        """Draw what a click here would do, and say it."""
        return []

    def click(self, pointer: Pointer) -> None: ...

    def right_click(self, pointer: Pointer) -> None:
        self.cancel()

    def grab(self, pointer: Pointer) -> bool:
        return False

    def drop(self, pointer: Pointer | None) -> None: ...

    def cancel(self) -> bool:
        """False if there was nothing to cancel."""
        return False
