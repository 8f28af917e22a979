"""Click a point, then measure from it."""

from collections.abc import Callable

import pygame

from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Ruler:
    def __init__(self, length: Callable[[float], str]) -> None:
        self._length, self.is_out = length, False
        self._anchor: Point | None = None

    def put_away(self) -> bool:
        """False if it was not out."""
        was_out, self.is_out, self._anchor = self.is_out, False, None
        return was_out

    def _toggle(self) -> None:
        self.is_out = not self.put_away()

    def button(self) -> Button:
        hint = _("Click a point, then measure from it.")
        return Button("ruler", _("Ruler"), self._toggle, hint, key="m", lit=self.is_out)

    def click(self, at: Point, button: int) -> None:
        self._anchor = at
        if button != pygame.BUTTON_LEFT:
            self.put_away()

    def hover(self, pen: Pen, to: Point) -> list[Note]:
        if self._anchor is None:
            return [Note(_("Click a point, then measure from it."))]
        pen.line(palette.BRASS, [self._anchor, to], 2, edged=True)
        pen.ring(palette.BRASS, self._anchor, self._anchor.distance(to), 1, dashed=True)
        return [Note(self._length(self._anchor.distance(to)), palette.BRASS, bold=True)]
