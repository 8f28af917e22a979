"""A screen that has two pixels to the point."""

import pygame

from commandos.ui.toolkit import display
from tests.ui.players import Players


class Doubled(pygame.Window):
    """It gives its size in points, as on Wayland."""

    def __init__(self, title, size, **flags):
        super().__init__(title, (2 * size[0], 2 * size[1]), **flags)

    @property
    def size(self):
        return tuple(side // 2 for side in super().size)

    @size.setter
    def size(self, points):
        super(Doubled, Doubled).size.__set__(self, (2 * points[0], 2 * points[1]))


def test_every_pixel_is_drawn_and_a_click_is_taken_in_points(monkeypatch):
    monkeypatch.setattr(display, "_IN_POINTS", ("dummy",))
    monkeypatch.setattr(pygame, "Window", Doubled)
    players = Players(size=(1024, 640), at_the_title=True)
    try:
        assert players.window.layout.size == players.window.surface.size == (2048, 1280)
        x, y = players.buttons["settings"].rect.center
        players.click((x // 2, y // 2))
        assert players.screen.covered
    finally:
        players.window.display._window.destroy()
