"""Cards that stand side by side in a dialog, each with a drawing, a few words and its buttons."""

from collections.abc import Callable, Sequence

import pygame
from attrs import frozen
from pygame import Rect

from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import HEIGHT, Button, flow

ABREAST = 3
_DRAWING, _PAD, _GAP = 76, 6, 6
_NAME, _WORDS = 14, 12
_MOST_LINES = 6


@frozen
class Ware:
    name: str
    words: str
    price: str
    drawing: Callable[[int], pygame.Surface]  # to fit a square of so many pixels
    buttons: Sequence[Button]
    owned: int = 0


def _text_box(card: Rect, layout: Layout) -> Rect:
    left, pad = layout.px(_DRAWING + 3 * _PAD), layout.px(_PAD)
    return Rect(card.x + left, card.y + pad // 2, card.width - left - pad, card.height - pad - layout.px(HEIGHT + 3))


def _height(ware: Ware, width: int, layout: Layout) -> int:
    return sum(
        min(_MOST_LINES, len(text_drawing.wrap(text, size, width, bold))) * text_drawing.line_height(size)
        for text, size, bold in ((ware.name, layout.px(_NAME), True), (ware.words, layout.px(_WORDS), False))
    )


def lay_out(wares: Sequence[Ware], row: Rect, layout: Layout) -> tuple[list[Rect], list[Button]]:
    """The cards, as high as the wordiest needs, and their buttons."""
    px = layout.px
    step = (row.width + px(_GAP)) // ABREAST
    card = Rect(row.x, row.y, step - px(_GAP), 0)
    words = max(_height(ware, _text_box(card, layout).width, layout) for ware in wares)
    card.height = max(px(_DRAWING + 28), words + px(_PAD) + px(HEIGHT + 3))
    cards = [card.move(n * step, 0) for n in range(len(wares))]
    feet = (_text_box(each, layout).move_to(top=each.bottom - px(HEIGHT + 4)) for each in cards)
    return cards, [each for ware, foot in zip(wares, feet, strict=True) for each in flow(ware.buttons, foot, layout, 1)]


def draw_ware(surface: pygame.Surface, ware: Ware, card: Rect, layout: Layout) -> None:
    px, text = layout.px, _text_box(card, layout)
    niche = Rect(card.topleft, (px(_DRAWING + 2 * _PAD), card.height))
    pygame.draw.rect(surface, palette.shade(palette.BAIZE, 1.35), card, border_radius=px(5))
    pygame.draw.rect(surface, palette.shade(palette.PARCHMENT, 0.86), niche, border_radius=px(5))
    tag = Rect(niche.x, niche.bottom - px(21), niche.width, px(21))
    pygame.draw.rect(surface, palette.INK, tag, border_bottom_left_radius=px(5))
    text_drawing.write(surface, ware.price, px(13), palette.GOLD, bold=True, center=tag.center)
    drawing = ware.drawing(px(_DRAWING - 2))
    surface.blit(drawing, drawing.get_rect(center=(niche.centerx, (niche.top + tag.top) // 2)))
    edge = palette.GOOD if ware.owned else palette.shade(palette.WOOD, 1.2)
    pygame.draw.rect(surface, edge, card, px(2) if ware.owned else 1, border_radius=px(5))
    if ware.owned:
        seal = niche.x + px(13), niche.y + px(13)
        pygame.draw.aacircle(surface, palette.INK, seal, px(12))
        pygame.draw.aacircle(surface, palette.GOOD, seal, px(10))
        if ware.owned == 1:
            stamp(surface, Emblem.TICK, seal, px(13), palette.INK)
        else:
            text_drawing.write(surface, str(ware.owned), px(13), palette.INK, bold=True, center=seal)
    below = text_drawing.paragraph(surface, ware.name, px(_NAME), edge if ware.owned else palette.PAPER, text, True)
    words = Rect(text.x, below, text.width, text.bottom - below)
    text_drawing.paragraph(surface, ware.words, px(_WORDS), palette.blend(palette.FADED, palette.PAPER, 0.5), words)
