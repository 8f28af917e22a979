"""The column beside any table: its headings, the log at its foot, and the place of the main button."""

from typing import Any

import pygame
from pygame import Rect

from commandos.engine.log import Line, Tone
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.game.playback import Reel
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout


class Logbook:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.unfolded: set[int] = set()
        self.log_rows: list[tuple[Rect, int, Line]] = []
        self._lines_back = 0
        self.free = Rect()  # what is left for the log

    @property
    def main_button(self) -> Rect:
        px, box = self.layout.px, self.layout.sidebar
        return Rect(box.x + px(12), box.bottom - px(54), box.width - px(24), px(42))

    def scroll(self, position: tuple[int, int], notches: int) -> None:
        self._lines_back = max(0, self._lines_back + notches)

    def show_latest(self) -> None:
        self._lines_back = 0

    def unfold(self, position: tuple[int, int]) -> None:
        self.unfolded ^= {index for row, index, _line in self.log_rows if row.collidepoint(position)}

    def _heading(self, surface: pygame.Surface, title: str, inner: Rect, y: int) -> int:
        px = self.layout.px
        place = text_drawing.write(
            surface, title.upper(), px(11), palette.BRASS, bold=True, topleft=(inner.x, y + px(7))
        )
        pygame.draw.line(surface, palette.RAISED, (place.right + px(8), place.centery), (inner.right, place.centery))
        return place.bottom + px(3)

    def _draw_log(self, surface: pygame.Surface, playback: Reel[Any]) -> None:
        """From the bottom up. A line with dice opens on them when it is clicked."""
        px, box = self.layout.px, self.free
        size, bottom = px(13), box.bottom
        step = text_drawing.line_height(size)
        self._lines_back = min(self._lines_back, max(0, len(playback.shown) - 1))
        self.log_rows = []
        surface.set_clip(box)
        for skipped, (index, line) in enumerate(playback.lines()):
            if skipped < self._lines_back:
                continue
            heading = line.tone is Tone.HEADING
            indent = 0 if heading and not line.dice else px(14)
            rows = [
                (text, palette.TONES[line.tone])
                for text in text_drawing.wrap(line.text, size, box.width - indent, heading)
            ]
            for throw in line.dice if index in self.unfolded else ():
                rows += [(text, palette.NOISE) for text in text_drawing.wrap(throw, size, box.width - indent)]
            top = bottom - len(rows) * step
            for n, (text, colour) in enumerate(rows):
                if top + n * step >= box.top:
                    text_drawing.write(
                        surface, text, size, colour, bold=heading, topleft=(box.x + indent, top + n * step)
                    )
            if line.dice and top >= box.top:
                stamp(surface, Emblem.DIE, (box.x + px(5), top + step / 2), px(11), palette.NOISE)
            self.log_rows.append((Rect(box.x, top, box.width, bottom - top).clip(box), index, line))
            bottom = top - px(7 if heading else 2)
            if bottom <= box.top:
                break
        surface.set_clip(None)
