"""What stands round any table: the sidebar with the log at its foot, and the bar."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pygame
from attrs import frozen
from pygame import Rect

from commandos.engine.events import Event
from commandos.engine.log import Line, Tone
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.game.bar import button_area, card_area
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel, Renderer
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


@frozen
class Graph:
    """Of a whole game. Its abscissae count events."""

    title: str
    levels: Sequence[int]  # those that are ruled, upwards
    turns: Mapping[int, int]  # where each begins
    lines: Sequence[tuple[Colour, Sequence[tuple[int, float]]]]


class Panels(ABC):
    def __init__(self, renderer: Renderer[Any]) -> None:
        self.renderer = renderer
        self.unfolded: set[int] = set()
        self.log_rows: list[tuple[Rect, int, Line]] = []
        self._lines_back = 0
        self.free = Rect()  # what is left for the log

    @abstractmethod
    def draw_sidebar(
        self, surface: pygame.Surface, playback: Playback[Any], frame: Frame[Any], mode: InputMode[Any] | None = None
    ) -> None:
        """`mode` is given while a player can act."""

    @abstractmethod
    def draw_card(self, surface: pygame.Surface, frame: Frame[Any], mode: InputMode[Any] | None) -> Rect | None:
        """Of what is picked, in the bar. It may return a place of its own for the instruction."""

    @abstractmethod
    def worth_seeing(self, scene: Any, mode: InputMode[Any] | None, mouse: Pixel) -> list[Rect]:
        """What a card or a banner had better not hide. A box that is listed again weighs more."""

    def cursor_box(self, mouse: Pixel) -> Rect:
        return self.layout.around(mouse, 64)

    @abstractmethod
    def graph(self, opening: Any, events: Sequence[Event]) -> Graph: ...

    def review_buttons(self) -> list[Button]:
        return []

    def draw_review(self, pen: Pen, playback: Playback[Any], past: Sequence[Event]) -> None:
        self.renderer.draw_frame(pen, playback.frame)

    @property
    def layout(self) -> Layout:
        return self.renderer.layout

    @property
    def main_button(self) -> Rect:
        px, box = self.layout.px, self.layout.sidebar
        return Rect(box.x + px(12), box.bottom - px(54), box.width - px(24), px(42))

    def scroll(self, position: Pixel, notches: int) -> None:
        self._lines_back = max(0, self._lines_back + notches)

    def show_latest(self, playback: Playback[Any]) -> None:
        self._lines_back = 0

    def click(self, position: Pixel, mode: InputMode[Any] | None = None) -> None:
        self.unfolded ^= {index for row, index, _line in self.log_rows if row.collidepoint(position)}

    def click_bar(self, position: Pixel, mode: InputMode[Any]) -> Point | None:
        """Returns where the piece is that this has picked."""
        return None

    def hover(self, pen: Pen, position: Pixel) -> list[Note]:
        """The mouse is off the table: mark there what it points at, and say more of it."""
        return []

    def draw_bar(self, surface: pygame.Surface, frame: Frame[Any], mode: InputMode[Any] | None, words: str) -> None:
        px, area, card = self.layout.px, button_area(self.layout), card_area(self.layout)
        surface.fill(palette.PANEL, self.layout.bar)
        room = self.draw_card(surface, frame, mode) or Rect(area.x, area.bottom + px(5), area.width, px(34))
        pygame.draw.line(surface, palette.RAISED, (card.right + px(10), card.top), (card.right + px(10), card.bottom))
        text_drawing.paragraph(
            surface, words, px(12), palette.AMBER if mode and mode.complains else palette.PAPER, room
        )

    def _clear_sidebar(self, surface: pygame.Surface) -> Rect:
        """Returns what is inside its margins."""
        surface.fill(palette.PANEL, self.layout.sidebar)
        return self.layout.sidebar.inflate(-self.layout.px(24), 0).move(0, self.layout.px(4))

    def _leave_the_rest(self, surface: pygame.Surface, title: str, inner: Rect, y: int) -> None:
        y = self._heading(surface, title, inner, y)
        self.free, self.log_rows = Rect(inner.x, y, inner.width, self.main_button.top - self.layout.px(8) - y), []

    def _heading(self, surface: pygame.Surface, title: str, inner: Rect, y: int) -> int:
        px = self.layout.px
        place = text_drawing.write(
            surface, title.upper(), px(11), palette.BRASS, bold=True, topleft=(inner.x, y + px(7))
        )
        pygame.draw.line(surface, palette.RAISED, (place.right + px(8), place.centery), (inner.right, place.centery))
        return place.bottom + px(3)

    def _log_lines(self, playback: Playback[Any]) -> Iterator[tuple[int, Line]]:
        """From the latest back, without the headings of past turns in which nothing happened."""
        is_empty = False
        for index, line in playback.lines():
            begins = self.renderer.begins_a_turn(playback.shown[index])
            if not (begins and is_empty and not line.dice):
                yield index, line
            is_empty = begins

    def _draw_log(self, surface: pygame.Surface, playback: Playback[Any]) -> None:
        """From the bottom up. A line with dice opens on them when it is clicked."""
        px, box = self.layout.px, self.free
        size, bottom = px(13), box.bottom
        step = text_drawing.line_height(size)
        self._lines_back = min(self._lines_back, max(0, len(playback.shown) - 1))
        surface.set_clip(box)
        for skipped, (index, line) in enumerate(self._log_lines(playback)):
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
