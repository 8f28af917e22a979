"""The board as a picture, with no window."""

import io
import math
from collections.abc import Sequence
from statistics import fmean

import pygame

from commandos.engine.i18n import _
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.mission.render.board import NO_FOCUS, Board, Focus
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen

LONGER_SIDE = 1600
MARGIN = 24
_FOOTER = 44
_CELL = 2.5  # inches


def board_picture(view: View, size: tuple[int, int], layout: Layout) -> pygame.Surface:
    surface = pygame.Surface(size, depth=32)
    Board(view.scenario.size, surface.get_rect(), layout).draw(surface, view)
    return surface


def frame(table: Point, longer_side: int, footer: int = 0) -> tuple[pygame.Surface, pygame.Rect, Layout]:
    """A blank picture of the table's shape, the table's place in it, and the size of its marks."""
    zoom = (longer_side - MARGIN) / max(table.xy)
    port = pygame.Rect(0, 0, round(table.x * zoom) + MARGIN, round(table.y * zoom) + MARGIN)
    surface = pygame.Surface((port.width, port.height + footer), depth=32)
    surface.fill(palette.NIGHT)
    return surface, port, Layout((longer_side, longer_side * 9 // 16))


class OffscreenBoard:
    """For drawing one table again and again."""

    def __init__(self, table: Point, longer_side: int = LONGER_SIDE, footer: int = 0) -> None:
        self._surface, port, layout = frame(table, longer_side, footer)
        self._board = Board(table, port, layout, live=False)

    def draw(self, view: View, focus: Focus = NO_FOCUS, moving: bool = False) -> Pen:
        self._board.draw(self._surface, view, focus, moving)
        return self._board.pen(self._surface)


def encoded(surface: pygame.Surface, form: str = "png") -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, f"board.{form}")
    return file.getvalue()


def caught_png(view: View, alarms: Sequence[Point], fallen: Sequence[Point]) -> bytes:
    """Where the first alarm of each game was raised, and where commandos fell. Each mark counts those near it."""
    pen, x = OffscreenBoard(view.scenario.size, footer=_FOOTER).draw(view, Focus(cones=False)), MARGIN
    kinds = (
        (fallen, Emblem.SKULL, palette.RED, _("Commandos put out of action")),
        (alarms, Emblem.EYE, palette.AMBER, _("First alarms")),
    )
    for points, emblem, colour, label in kinds:
        for at, count in reversed(_gathered(points)):
            size = 7 + 16 * math.sqrt(count / len(points))
            pen.badge(emblem, colour, at, size)
            if count > 1:
                pen.text(str(count), at, colour, 13, pen.layout.px(size + 8))
        y = pen.surface.height - _FOOTER // 2 - 4
        stamp(pen.surface, emblem, (x + 12, y), 24, colour)
        x = text_drawing.write(pen.surface, f"{label} ({len(points)})", 20, colour, midleft=(x + 32, y)).right + 40
    return encoded(pen.surface)


def _gathered(points: Sequence[Point]) -> list[tuple[Point, int]]:
    cells: dict[tuple[int, int], list[Point]] = {}
    for point in points:
        cells.setdefault((int(point.x / _CELL), int(point.y / _CELL)), []).append(point)
    found = [(Point(fmean(p.x for p in near), fmean(p.y for p in near)), len(near)) for near in cells.values()]
    return sorted(found, key=lambda each: each[1])
