"""The window and its loop."""

import os
import sys

import pygame

from commandos.core.language import _
from commandos.mission.game import Mission
from commandos.ui.art.tokens import icon
from commandos.ui.layout import SMALLEST, USUAL, Layout
from commandos.ui.mission_screen import MissionScreen
from commandos.ui.widgets import Widgets

FRAMES_A_SECOND = 60
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_SETTLING = 0.3  # seconds of drawing after the last input, for the buttons' own effects


class Window:
    def __init__(self, game: Mission, size: tuple[int, int] = USUAL) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_icon(icon())
        pygame.display.set_caption(_("Commandos"))
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.open = True
        self.layout = Layout(size)
        self.widgets = Widgets(self.layout)
        self.screen = MissionScreen(game, self.layout)
        self.widgets.show(self.screen.buttons())
        self._quiet_for = 0.0

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def run(self) -> None:
        clock = pygame.Clock()
        while self.open:
            self.frame(min(0.1, clock.tick(FRAMES_A_SECOND) / 1000))

    def frame(self, seconds: float) -> None:
        """Take the input that is waiting, let time pass, and draw if anything can have changed."""
        self._quiet_for += seconds
        while (event := pygame.event.poll()).type != pygame.NOEVENT:
            self._quiet_for = 0.0
            self._handle(event)
        if self.screen.busy:
            self._quiet_for = 0.0
        if self._quiet_for <= _SETTLING:
            self.screen.update(seconds)
            self.widgets.show(self.screen.buttons())
            self.screen.draw(self.surface)
            self.widgets.draw(self.surface, seconds)
            self.screen.draw_hint(self.surface, self.widgets.at(self.screen.mouse))
            pygame.display.flip()

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.open = False
        elif event.type == pygame.VIDEORESIZE:
            self._resize((max(event.w, SMALLEST[0]), max(event.h, SMALLEST[1])))
        elif button := self.widgets.pressed(event):
            self.screen.press(button)
            self.widgets.show(self.screen.buttons())
        elif event.type != pygame.MOUSEBUTTONDOWN or not self.widgets.at(event.pos):
            self.screen.handle(event)

    def _resize(self, size: tuple[int, int]) -> None:
        if self.surface.size != size:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        if size != self.layout.size:
            self.layout = Layout(size)
            self.widgets = Widgets(self.layout)
            self.screen.resize(self.layout)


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


def open_window(game: Mission) -> bool:
    """Play until the window is closed. False if there is no display to open it on."""
    if not has_display():
        return False
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = max(1.0, min(0.85 * width / USUAL[0], 0.85 * height / USUAL[1]))
    Window(game, (min(width, round(USUAL[0] * scale)), min(height, round(USUAL[1] * scale)))).run()
    pygame.display.quit()
    return True
