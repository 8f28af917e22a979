"""The face of a button that shows a drawing, with its key and a word or two."""

from functools import cache, lru_cache

import pygame
from attrs import frozen

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout

_SMALLEST_TEXT = 8  # pixels
_TALL = 56  # from which a face has room for larger words, and a line for its detail


@frozen
class Icon:
    drawing: str  # an SVG file of `assets`, without its suffix
    caption: str
    detail: str = ""  # such as a distance


@cache
def has_drawing(name: str) -> bool:
    return (ASSETS / f"{name}.svg").is_file()


@lru_cache(maxsize=256)
def drawing(name: str, side: int, opacity: int = 255) -> pygame.Surface:
    """As large as fits a square. One that is not opaque is also grey."""
    whole = pygame.image.load_sized_svg(ASSETS / f"{name}.svg", (5 * side, 5 * side))
    drawn = whole.subsurface(whole.get_bounding_rect())
    image = pygame.transform.smoothscale(drawn, drawn.get_rect().fit((0, 0, side, side)).size)
    if opacity < 255:
        (image := pygame.transform.grayscale(image)).fill((255, 255, 255, opacity), None, pygame.BLEND_RGBA_MULT)
    return image


def fitting_size(text: str, largest: int, room: int, bold: bool = False) -> int:
    sizes = range(largest, _SMALLEST_TEXT, -1)
    return next((size for size in sizes if text_drawing.width(text, size, bold) <= room), _SMALLEST_TEXT)


@lru_cache(maxsize=128)
def face(icon: Icon, key: str, size: tuple[int, int], layout: Layout, on_light: bool, greyed: bool) -> pygame.Surface:
    image, px = pygame.Surface(size, pygame.SRCALPHA), layout.px
    box, is_tall = image.get_rect(), size[1] >= px(_TALL)
    ink = palette.shade(palette.FADED, 0.8) if greyed else palette.NIGHT if on_light else palette.PAPER
    accent = ink if greyed or on_light else palette.BRASS
    foot, room = box.bottom - px(2 if is_tall else 0), box.width - px(3)
    if icon.detail and is_tall:
        foot = text_drawing.write(image, icon.detail, px(11), accent, midbottom=(box.centerx, foot)).top + px(2)
    elif icon.detail:
        text_drawing.write(image, icon.detail, px(10), accent, bold=True, topleft=(px(3), 0))
    letters = fitting_size(icon.caption, px(13 if is_tall else 11), room, is_tall)
    text_drawing.write(image, icon.caption, letters, ink, bold=is_tall, room=room, midbottom=(box.centerx, foot))
    top, bottom = px(6 if is_tall else 2), foot - px(17 if is_tall else 13)
    picture = drawing(icon.drawing, min(bottom - top, box.width - px(16)), 110 if greyed else 255)
    image.blit(picture, picture.get_rect(center=(box.centerx, (top + bottom) // 2)))
    text_drawing.write(image, key.upper(), px(10), accent, bold=True, topright=(box.right - px(4), px(1)))
    return image
