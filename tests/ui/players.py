"""Two players at the window, with nothing but a mouse and a keyboard: every input is a pygame event."""

import pygame

from commandos.geometry.plane import Point
from commandos.mission import orders
from commandos.ui.window import Window


class Players:
    def __init__(self, game, size=(1280, 720)):
        self.game = game
        self.window = Window(game, size)
        pygame.event.clear()
        self.window.frame(0)

    @property
    def screen(self):
        return self.window.screen

    @property
    def buttons(self):
        return {button.name: button for button in self.window.widgets.buttons}

    def send(self, kind, **values):
        pygame.event.post(pygame.Event(kind, **values))

    def wait(self):
        for _ in range(200):
            self.window.frame(30)
            if not self.screen.busy:
                return self.window.frame(0)
        raise AssertionError("the screen never came to rest")

    def hover(self, pixel):
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.window.frame(0)

    def click(self, pixel, button=1, wait=True):
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.window.frame(0)
        if wait:
            self.wait()

    def drag(self, start, end):
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.hover(end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)
        self.wait()

    def key(self, key, letter=""):
        self.send(pygame.KEYDOWN, key=key, mod=0, unicode=letter)
        self.wait()

    def press(self, *names):
        for name in names:
            self.click(self.buttons[name].rect.center)

    def pixel(self, target):
        """Where a figure, or an x and y on the table, is in the window."""
        point = self.game.table.figures[target].at if isinstance(target, str) else Point(*target)
        x, y = self.screen.board.camera.pixel(point)
        return round(x), round(y)

    def point_at(self, *targets):
        for target in targets:
            self.click(self.pixel(target))

    def give(self, order):
        """Give with the mouse what an orders file gives with a line."""
        if isinstance(order, orders.End):
            self.press("end")
            return
        self.point_at(order.figure)
        match order:
            case orders.Move(_figure, gait, to):
                self.press(gait.value)
                self.point_at(to)
            case orders.Charge(_figure, target, gait):
                self.press(gait.value)
                self.point_at(target)
            case orders.Pebble(_figure, at):
                self.press("pebble")
                self.point_at(at)
            case orders.Plant(_figure, delay):
                self.press("plant", f"plant_{delay}")
            case _:
                self.press(type(order).__name__.lower())
