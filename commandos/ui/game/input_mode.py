"""What the mouse means, at one moment of a game. A mode fills in what it needs of this."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol

import pygame

from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.bar import Place
from commandos.ui.game.renderer import Cursor, Renderer, SceneT
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control


class Confirmer(Protocol):
    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None: ...


class InputMode(Generic[SceneT]):
    TAKES_THE_WHEEL = True  # while something is carried; otherwise it zooms

    def __init__(self, session: Session[Any], renderer: Renderer[Any], dialogs: Confirmer) -> None:
        self.session, self.renderer, self.dialogs = session, renderer, dialogs
        self.confirm, self.give = dialogs.confirm, session.give
        self.picked: tuple[str, ...] = ()
        self.pointed = ""  # the name of its button that the cursor is on
        self.complaint = ""  # a fault to mend, which is shown instead of the instruction

    @property
    def table(self) -> SceneT:
        view: SceneT = self.session.view
        return view

    @property
    def complains(self) -> bool:
        return bool(self.complaint)

    @property
    def busy(self) -> bool:
        """Whether it is waiting for the worker, and must be drawn again when the answer comes."""
        return False

    @property
    def is_spent(self) -> bool:
        """Whether it is to be put away at once, though no player may have a turn for a long while."""
        return False

    def take_over(self, last: "InputMode[Any]") -> None:
        """Keep what is worth keeping from the mode before."""

    def put_away(self) -> None:
        """Another mode has taken over."""

    def attend(self) -> bool:
        """See to its work in the background, even in an idle window. True if there is something new to draw."""
        return False

    @property
    def hurries(self) -> bool:
        """Whether it is playing turns for the player, which he need not watch closely."""
        return False

    def carry_on(self) -> None:
        """In each frame in which the player could act: do what he has asked for earlier."""

    def prepare(self) -> bool:
        """In spare time, work out a little of what he may ask for next. False if there was nothing to do."""
        return False

    def hand_in(self) -> None:
        """Give the session whatever is to be saved with the game."""

    def interrupt(self) -> None:
        """He has clicked while he could not act."""

    def refresh(self) -> None:
        """The game has changed."""

    def dialog(self) -> Dialog | None:
        """A question that is not answered on the table."""
        return None

    def instruction(self) -> str:
        return ""

    def buttons(self) -> list[Button]:
        return []

    def places(self) -> Sequence[Place]:
        """In the bar, for buttons that have icons."""
        return ()

    def tools(self, in_command: bool) -> list[Button]:
        """In the header."""
        return []

    def controls(self, layout: Layout, panel: pygame.Rect) -> list[Control]:
        """Those that it places itself. `panel` is what is free of the sidebar."""
        return []

    def main_button(self) -> Button:
        raise NotImplementedError

    def card(self) -> list[Note]:
        return self.renderer.describe(self.table, self.picked[0]) if self.picked else []

    def scene(self) -> Any:
        return self.session.view

    def selection(self, scene: Any, cursor: Cursor | None) -> Any:
        """What the renderer and the panels are to bring out. It is asked even while the player waits."""
        return None

    def draw(self, pen: Pen) -> None: ...

    def spots(self) -> list[Point]:
        """What it has drawn, that a card had better not hide."""
        return []

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        """Draw what a click here would do, and say it."""
        return []

    def click(self, cursor: Cursor) -> None: ...

    def right_click(self, cursor: Cursor) -> None:
        self.cancel()

    def key(self, event: pygame.Event) -> None: ...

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
