"""One half of the desk: a title, a note, rows that scroll, and buttons at its foot."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from commandos.ui.toolkit import lettering, palette, text_drawing, woodwork
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button, at, flow

_LOWEST_ROW, _HIGHEST_ROW = 42, 58
_NOTE, _NOTE_LINES = 13, 3


class Pane:
    def __init__(
        self,
        rect: Rect,
        layout: Layout,
        title: str,
        note: tuple[str, palette.Colour],
        choices: Sequence[Button],
        count: int,
        first: int,
        tabs: Sequence[Button] = (),
    ) -> None:
        """It shows `count` rows from the `first` on, as far as they fit."""
        self.rect, self._layout, self._title, self._note, self._count, px = rect, layout, title, note, count, layout.px
        inner = rect.inflate(-px(48), -px(36))
        self._head = Rect(inner.topleft, (inner.width, px(34)))
        tabs = flow(tabs, inner.move(0, px(38)), layout, align=1.0)
        beside = min((each.rect.x - px(10) for each in tabs), default=inner.right) - inner.x
        top = max((each.rect.bottom for each in tabs), default=self._head.bottom)
        # The note goes beside the tabs, unless there are too many of them.
        self._words = Rect(inner.x, self._head.bottom + px(2), beside, 0)
        if beside < 0.6 * inner.width:
            self._words.update(inner.x, top + px(2), inner.width, 0)
        lines = len(text_drawing.wrap(note[0], px(_NOTE), self._words.width))
        self._words.height = min(_NOTE_LINES, max(2, lines)) * text_drawing.line_height(px(_NOTE))
        self.headings = Rect(inner.x, max(top, self._words.bottom) + px(4), inner.width, px(22))
        foot = flow(choices, inner, layout, align=0.5)
        down = inner.bottom - max((each.rect.bottom for each in foot), default=inner.top)
        self.controls = [*tabs, *(at(each, each.rect.move(0, down)) for each in foot)]
        self._body = Rect(self.headings.bottomleft, (inner.width, inner.top + down - px(10) - self.headings.bottom))
        shown = max(1, min(count, self._body.height // px(_LOWEST_ROW)))
        height = min(px(_HIGHEST_ROW), self._body.height // shown)
        self.first = max(0, min(first, count - shown))
        self.rows = {
            n: Rect(inner.x, self._body.y + (n - self.first) * height, inner.width, height)
            for n in range(self.first, min(count, self.first + shown))
        }

    def draw(self, surface: pygame.Surface) -> None:
        px, (note, colour) = self._layout.px, self._note
        surface.blit(woodwork.panel(self.rect.size, self._layout), self.rect)
        size = next((each for each in (px(26), px(22)) if lettering.fits(self._title, each, self._head.width)), px(19))
        lettering.write(surface, self._title, size, palette.BRASS, self._head.width, midleft=self._head.midleft)
        text_drawing.paragraph(surface, note, px(_NOTE), colour, self._words)
        if len(self.rows) < self._count:
            track = Rect(self._body.right + px(5), self._body.y, px(5), self._body.height)
            step = track.height / self._count
            thumb = Rect(track.x, track.y + self.first * step, track.width, max(px(12), len(self.rows) * step))
            pygame.draw.rect(surface, palette.INK, track, border_radius=px(3))
            pygame.draw.rect(surface, palette.BRASS, thumb.clamp(track), border_radius=px(3))
