"""The window as it first opens, with the game's icon in it. The game takes far longer to import, so none of it is here."""

import os
import sys
from contextlib import suppress

import pygame

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit.display import Display, Size, open_display, opening_size
from commandos.ui.toolkit.settings import Settings

_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_DUSK = (38, 62, 84)

_waiting: Display | None = None


def icon(side: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(ASSETS / "icon.svg", (side, side))


def has_display() -> bool:
    """SDL falls back on drivers that show nothing, and a window there would wait for ever."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    if sys.platform.startswith("linux") and not named:
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _INVISIBLE_DRIVERS


def loading_display(size: Size | None = None) -> Display:
    pygame.display.init()
    settings = Settings.load()
    size = size or opening_size(pygame.display.get_desktop_sizes()[0], settings.window_size)
    display = open_display(size, settings, "Commandos", icon(128))
    pygame.event.pump()  # some desktops show nothing until their first events are taken
    surface = display.surface
    surface.fill(_DUSK)
    emblem = icon(surface.height // 3)
    surface.blit(emblem, emblem.get_rect(center=surface.get_rect().center))
    display.show()
    return display


def open_early() -> None:
    """Before the rest is imported. `take_display` hands it over."""
    global _waiting
    if not _waiting and has_display():
        _waiting = loading_display()


def take_display() -> Display | None:
    """None if there is no screen."""
    global _waiting
    open_early()
    taken, _waiting = _waiting, None
    return taken


def show_error(text: str) -> None:
    """In the desktop's own box, for a start that has failed."""
    with suppress(pygame.error):
        pygame.display.message_box("Commandos", text, "error")
