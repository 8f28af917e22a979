"""The window on the desktop: its size, which is remembered, and full screen."""

import os

import pygame

from commandos.ui.toolkit.layout import SMALLEST, USUAL
from commandos.ui.toolkit.settings import Settings

Size = tuple[int, int]

_ROOM = 0.85  # of the desktop, which leaves some for a title bar and a task bar


def start_video() -> None:
    """Windows stretches the picture on a dense screen, unless it is first told that we draw every pixel ourselves."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()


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
    def __init__(self, size: Size, settings: Settings) -> None:
        self._settings, self._is_full = settings, settings.full_screen
        self._windowed = self._remembered = size
        self._open()

    @property
    def size(self) -> Size:
        return pygame.display.get_window_size() if self._is_full else self._windowed

    def _open(self) -> None:
        if self._is_full:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # at the desktop's own size
        else:
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)

    def follow_the_settings(self) -> None:
        if self._is_full != self._settings.full_screen:
            self._is_full = self._settings.full_screen
            self._open()
            pygame.event.clear(pygame.VIDEORESIZE)  # those of the change itself are no player's choice

    def resized(self, width: int, height: int) -> None:
        if not self._is_full:
            self._windowed = max(width, SMALLEST[0]), max(height, SMALLEST[1])
            if pygame.display.get_window_size() != self._windowed:
                self._open()

    def remember(self) -> None:
        if self._windowed != self._remembered:
            self._remembered = self._windowed
            self._settings.keep("window_size", list(self._windowed))
