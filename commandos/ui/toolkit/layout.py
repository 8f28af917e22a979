"""Where things go in a window of a given size."""

from functools import cached_property

from attrs import frozen
from pygame import Rect

SMALLEST = (1024, 640)
USUAL = (1280, 720)


@frozen
class Layout:
    size: tuple[int, int]
    text_size: float = 1.0

    @cached_property
    def scale(self) -> float:
        return self.text_size * max(0.85, min(self.size[0] / USUAL[0], self.size[1] / USUAL[1]))

    def px(self, units: float) -> int:
        """Sizes are written for the usual window, and grow with it."""
        return round(units * self.scale)

    def around(self, pixel: tuple[float, float], side: int) -> Rect:
        return Rect(0, 0, self.px(side), self.px(side)).move_to(center=pixel)

    @property
    def whole(self) -> Rect:
        return Rect((0, 0), self.size)

    @property
    def header(self) -> Rect:
        return Rect(0, 0, self.size[0], self.px(44))

    @property
    def sidebar(self) -> Rect:
        return Rect(self.size[0] - self.px(304), self.header.bottom, self.px(304), self.size[1] - self.header.bottom)

    @property
    def bar(self) -> Rect:
        return Rect(0, self.size[1] - self.px(120), self.sidebar.left, self.px(120))

    @property
    def board(self) -> Rect:
        return Rect(0, self.header.bottom, self.sidebar.left, self.bar.top - self.header.bottom)
