"""The window on the desktop: its size, which is remembered, full screen, and dense screens."""

import pygame

from commandos.ui.toolkit.layout import SMALLEST, USUAL
from commandos.ui.toolkit.settings import Settings

Size = tuple[int, int]

_ROOM = 0.85  # of the desktop, which leaves some for a title bar and a task bar
_IN_POINTS = "cocoa", "wayland"  # the drivers whose windows are not measured in pixels


def opening_size(desktop: Size, remembered: list[int] | None) -> Size:
    """A remembered side that is too long for this desktop is brought within it."""
    scale = max(SMALLEST[1] / USUAL[1], min(_ROOM * desktop[0] / USUAL[0], _ROOM * desktop[1] / USUAL[1]))
    wanted = remembered or [round(side * scale) for side in USUAL]
    width, height = (
        min(most, max(least, side if side <= most else round(_ROOM * most)))
        for side, least, most in zip(wanted, SMALLEST, desktop, strict=True)
    )
    return width, height


class Display:
    def __init__(self, size: Size, settings: Settings, title: str, icon: pygame.Surface) -> None:
        self.settings, self._is_full = settings, settings.full_screen
        self._windowed = self._remembered = size
        self._make(title, icon)
        self._open()

    @property
    def size(self) -> Size:
        """In pixels."""
        return self._on_the_desktop if self._is_full else self._windowed

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    @property
    def _on_the_desktop(self) -> Size:
        return pygame.display.get_window_size()

    def _make(self, title: str, icon: pygame.Surface) -> None:
        pygame.display.set_icon(icon)
        pygame.display.set_caption(title)

    def _open(self) -> None:
        if self._is_full:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # at the desktop's own size
        else:
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)

    def show(self, changed: list[pygame.Rect] | None = None) -> None:
        if changed:
            pygame.display.update(changed)
        else:
            pygame.display.flip()

    def pixel(self, pointer: Size) -> Size:
        """Where the pointer is on the surface."""
        return pointer

    def close(self) -> None:
        pygame.display.quit()

    def follow_the_settings(self) -> None:
        if self._is_full != self.settings.full_screen:
            self._is_full = self.settings.full_screen
            self._open()
            pygame.event.clear(pygame.VIDEORESIZE)  # those of the change itself are no player's choice

    def resized(self, width: int, height: int) -> None:
        if not self._is_full:
            self._windowed = max(width, SMALLEST[0]), max(height, SMALLEST[1])
            if self._on_the_desktop != self._windowed:
                self._open()

    def remember(self) -> None:
        if self._windowed != self._remembered:
            self._remembered = self._windowed
            self.settings.keep("window_size", list(self._windowed))


class DenseDisplay(Display):
    """Where a point may be several pixels. Only a `pygame.Window` is given them all, but it can only be shown whole."""

    @property
    def size(self) -> Size:
        return self.surface.size

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def _on_the_desktop(self) -> Size:
        return self._window.size

    def _make(self, title: str, icon: pygame.Surface) -> None:
        self._window = pygame.Window(title, self._windowed, resizable=True, allow_high_dpi=True)
        self._window.set_icon(icon)

    def _open(self) -> None:
        if self._is_full:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
            self._window.size = self._windowed

    def show(self, changed: list[pygame.Rect] | None = None) -> None:
        self._window.flip()

    def pixel(self, pointer: Size) -> Size:
        density = self.size[0] / self._on_the_desktop[0]
        return round(pointer[0] * density), round(pointer[1] * density)

    def close(self) -> None:
        self._window.destroy()
        super().close()


def open_display(size: Size, settings: Settings, title: str, icon: pygame.Surface) -> Display:
    return (DenseDisplay if pygame.display.get_driver() in _IN_POINTS else Display)(size, settings, title, icon)
