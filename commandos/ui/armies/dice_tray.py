"""Dice as they fell, shown over the table while their event plays."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from commandos.engine.dice import Roll
from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.ui.art.dice import draw_die
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.pen import Pen

_A_ROW, _MOST = 18, 54


def draw_tray(pen: Pen, clear_of: Point, lines: Sequence[str], throws: Sequence[Roll], pooled: bool = False) -> None:
    """The first line is its title. `pooled` dice succeed or fail one by one, and the others all together."""
    px, board = pen.layout.px, pen.camera.rect
    size, die, step = px(13), px(20), px(23)
    texts = [(text, n == 0) for n, line in enumerate(lines) for text in text_drawing.wrap(line, size, px(520), n == 0)]
    rows = [
        (_(throw.die.label) * (n == 0), throw, faces[n : n + _A_ROW])
        for throw in throws
        for faces in [sorted(throw.faces, reverse=True)[:_MOST]]
        for n in range(0, len(faces), _A_ROW)
    ]
    label = max((text_drawing.width(text, size) + px(10) for text, _throw, _faces in rows), default=0)
    widths = [text_drawing.width(text, size, bold) for text, bold in texts] + [
        label + step * len(row[2]) for row in rows
    ]
    box = Rect(0, 0, max(widths) + px(20), len(texts) * text_drawing.line_height(size) + len(rows) * step + px(16))
    high = pen.camera.pixel(clear_of)[1] > board.centery
    box.midtop = board.centerx, board.top + px(8) if high else board.bottom - px(8) - box.height
    pygame.draw.rect(pen.surface, palette.NIGHT, box, border_radius=px(7))
    pygame.draw.rect(pen.surface, palette.EDGE, box, 1, border_radius=px(7))
    x, y = box.x + px(10), box.y + px(7)
    for text, bold in texts:
        text_drawing.write(pen.surface, text, size, palette.BRASS if bold else palette.PAPER, bold=bold, topleft=(x, y))
        y += text_drawing.line_height(size)
    for text, throw, faces in rows:
        text_drawing.write(pen.surface, text, size, palette.FADED, midleft=(x, y + step / 2))
        tested = throw.at_least is not None or throw.at_most is not None
        for n, face in enumerate(faces):
            counts = face >= (throw.at_least or 0) if pooled else throw.passed or not tested
            draw_die(pen.surface, Rect(x + label + n * step, y + px(3), die, die), face, counts)
        y += step
