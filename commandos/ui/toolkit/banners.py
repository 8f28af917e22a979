"""Words across the top of the table: why the alert was given, or why an order was refused."""

from collections.abc import Sequence

import pygame

from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout


def draw_banner(
    surface: pygame.Surface,
    layout: Layout,
    board: pygame.Rect,
    lines: Sequence[str],
    colour: palette.Colour,
    clear_of: Sequence[pygame.Rect] = (),
) -> pygame.Rect:
    """Within that part of the `board`. The first line is its title."""
    px = layout.px
    size, room = px(14), board.width - px(80)
    rows = [(text, n == 0) for n, line in enumerate(lines) for text in text_drawing.wrap(line, size, room, n == 0)][:6]
    step = text_drawing.line_height(size)
    box = pygame.Rect(
        0, 0, max(text_drawing.width(text, size, bold) for text, bold in rows) + px(36), len(rows) * step + px(14)
    )
    places = (
        box.move_to(midtop=(board.centerx, board.top + px(8))),
        box.move_to(midbottom=(board.centerx, board.bottom - px(8))),
    )
    box = min(places, key=lambda place: len(place.collidelistall(list(clear_of))))
    for side in (-1, 1):  # the ribbon's ends
        x, top, bottom = box.centerx + side * (box.width // 2 - px(2)), box.top + px(5), box.bottom - px(5)
        end = [(x, top), (x + side * px(20), top), (x + side * px(11), box.centery), (x + side * px(20), bottom)]
        pygame.draw.polygon(surface, palette.shade(colour, 0.75), [*end, (x, bottom)])
        pygame.draw.aalines(surface, palette.INK, False, [*end, (x, bottom)])
    pygame.draw.rect(surface, palette.INK, box, border_radius=px(3))
    pygame.draw.rect(surface, colour, box, max(1, px(1.5)), border_radius=px(3))
    for n, (text, bold) in enumerate(rows):
        text_drawing.write(
            surface,
            text,
            size,
            colour if bold else palette.PAPER,
            bold=bold,
            midtop=(box.centerx, box.y + px(7) + n * step),
        )
    return box
