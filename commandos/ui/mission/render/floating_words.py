"""The word that rises from a figure to say what has befallen him."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from commandos.geometry.plane import Point
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_SIZE, _APART, _RISE = 16, 24, 10  # in the layout's units


class Word(NamedTuple):
    text: str
    at: Point
    is_grave: bool


def draw_word(pen: Pen, word: Word, fraction: float, tags: Sequence[Rect]) -> None:
    """Above him or else beside him, wherever its whole rise is clear of the tags. In a crowd, its plate keeps it legible."""
    px, plate = pen.layout.px, pen.tag_box(word.text, word.at, _SIZE, 0)
    rise, aside = plate.inflate(0, px(_RISE)), plate.width // 2 + px(_APART)
    up = -px(_APART + _RISE / 2)
    offsets = (0, up), (aside, 0), (-aside, 0), (aside, up), (-aside, up), (0, 2 * up)
    places = (rise.move(offset).clamp(pen.camera.rect) for offset in offsets)
    best = min(places, key=lambda place: len(place.collidelistall(list(tags))))
    colour = palette.RED if word.is_grave else palette.PAPER
    pen.tag(word.text, pen.camera.point(best.center), colour, _SIZE, px(_RISE) * (0.5 - fraction))
