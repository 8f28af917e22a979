"""A screen with the table on it: panning, zooming, and telling a click from a drag."""

from collections.abc import Callable
from typing import Generic, TypeVar

import pygame

from commandos.geometry.plane import Point
from commandos.ui.game.renderer import Pixel
from commandos.ui.toolkit.canvas import Canvas
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button

_DRAG = 6  # pixels: any less is a click
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
_ZOOM_KEYS = {"+": 1, "-": -1}


BoardT = TypeVar("BoardT", bound=Canvas)


class TableScreen(Screen, Generic[BoardT]):
    def __init__(self, app: App, board: BoardT) -> None:
        super().__init__(app)
        self.board = board
        self.panning = self.carrying = False
        self._pressed: tuple[Pixel, int] | None = None
        self._last = self.mouse

    def resize(self) -> None:
        self.board.resize(self.layout.board, self.layout)

    @property
    def over_the_table(self) -> bool:
        camera = self.board.camera
        return bool(camera.table_rect.clip(camera.rect).collidepoint(self.mouse))

    @property
    def banner_room(self) -> pygame.Rect:
        return self.board.between_legends(self.layout.board)

    def bring_into_view(self, point: Point) -> None:
        camera = self.board.camera
        if not camera.rect.collidepoint(camera.pixel(point)):
            self.board.camera = camera.centred(point)

    def open(self, dialog: Callable[[], Dialog] | None) -> None:
        self.let_go()  # the dialog would swallow the button's release
        super().open(dialog)

    def press(self, button: Button) -> None:
        self.let_go()  # its key may take away what is being carried
        super().press(button)

    def let_go(self) -> None:
        """End a drag, and drop nothing."""
        self._pressed, self.panning, self.carrying = None, False, False

    def click(self, button: int) -> None: ...

    def grab(self, pixel: Pixel) -> bool:
        """Whether a drag from here carries something, rather than panning."""
        return False

    def drop(self) -> None: ...

    def scroll_sidebar(self, notches: int) -> None: ...

    def key(self, event: pygame.Event) -> None: ...

    def own_event(self, event: pygame.Event) -> None:
        camera = self.board.camera
        if event.type == pygame.MOUSEMOTION:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed, self._last = (event.pos, event.button), event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed and event.button == self._pressed[1]:
            if self.carrying:
                self.drop()
            elif not self.panning:
                self.click(event.button)
            self.let_go()
        elif event.type == pygame.MOUSEWHEEL and self.layout.sidebar.collidepoint(self.mouse):
            self.scroll_sidebar(event.y)
        elif event.type == pygame.MOUSEWHEEL and camera.rect.collidepoint(self.mouse):
            self.board.camera = camera.zoomed(1.2**event.y, self.mouse)
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            self.board.camera = camera.panned(*(self.layout.px(80) * way for way in _ARROWS[event.key]))
        elif event.type == pygame.KEYDOWN and event.unicode in _ZOOM_KEYS:
            self.board.camera = camera.zoomed(1.2 ** _ZOOM_KEYS[event.unicode], camera.rect.center)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.key(event)

    def _drag(self, to: Pixel) -> None:
        if self._pressed and not (self.panning or self.carrying):
            start, button = self._pressed
            if self.layout.board.collidepoint(start) and pygame.Vector2(to).distance_to(start) > self.layout.px(_DRAG):
                self.carrying = button == pygame.BUTTON_LEFT and self.grab(start)
                self.panning = not self.carrying
        if self.panning:
            self.board.camera = self.board.camera.panned(to[0] - self._last[0], to[1] - self._last[1])
            self._last = to
