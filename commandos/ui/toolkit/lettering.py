"""The display face, for titles: the capitals of `assets/lettering.svg`, with small ones for lower case."""

import math
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO

import pygame
from attrs import frozen
from defusedxml import ElementTree

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit import text_drawing
from commandos.ui.toolkit.palette import INK, Colour, blend, shade

_CAPITAL = 0.76  # its height, as a share of the text's size
_SMALL = 0.82
_ABOVE, _BELOW, _BESIDE = 38, 38, 6  # room for accents, tails and the outline, in hundredths of a capital
_SPACES = {" ": 34, "\u00a0": 24, "\u202f": 18}


@frozen
class _Glyph:
    outline: str
    width: float
    closer: dict[str, int]  # by the letter that follows


@cache
def _glyphs() -> dict[str, _Glyph]:
    drawn = {
        path.attrib["data-letter"]: _Glyph(
            path.attrib["d"],
            float(path.attrib["data-width"]),
            {pair[0]: int(pair[1:]) for pair in path.get("data-closer", "").split()},
        )
        for path in ElementTree.fromstring((ASSETS / "lettering.svg").read_bytes()).iterfind(".//*[@data-letter]")
    }
    return drawn | {space: _Glyph("", width, {}) for space, width in _SPACES.items()}


def _capitals(text: str) -> Iterator[tuple[str, float]]:
    """Each with its scale. An accent comes after its letter."""
    for letter in unicodedata.normalize("NFD", text):
        yield from ((capital, _SMALL if letter.islower() else 1) for capital in letter.upper())


@lru_cache(maxsize=512)
def shapes(text: str) -> tuple[str, float] | None:
    """Its SVG shapes and its width, or nothing if the face lacks one of its letters."""
    paths, x, last, last_scale = [], 0.0, _glyphs()[" "], 1.0
    for letter, scale in _capitals(text):
        if (glyph := _glyphs().get(letter)) is None:
            return None
        if glyph.width:
            left = x - last.closer.get(letter, 0) * min(scale, last_scale)
            x, last, last_scale = left + glyph.width * scale, glyph, scale
        else:
            left = x - last.width * last_scale / 2
        if glyph.outline:
            place = f"translate({left:.1f} {100 * (1 - last_scale):.1f}) scale({last_scale})"
            paths.append(f'<path transform="{place}" d="{glyph.outline}"/>')
    return "".join(paths), x


def fits(text: str, size: int, room: int) -> bool:
    """Whether the face has all its letters, and they make one line."""
    line = shapes(text)
    return line is not None and (line[1] + 2 * _BESIDE) * size * _CAPITAL / 100 <= room


@lru_cache(maxsize=128)
def label(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Lit from above, as if cast in metal. Its capitals are centred from top to bottom."""
    line = shapes(text)
    assert line is not None
    (paths, width), scale = line, size * _CAPITAL / 100
    box = math.ceil((width + 2 * _BESIDE) * scale), math.ceil((100 + _ABOVE + _BELOW) * scale)
    top = round(_ABOVE * scale)

    def layer(paint: Colour, down: float = 0, edge: float = 0) -> pygame.Surface:
        ink = "#{:02x}{:02x}{:02x}".format(*paint)
        style = f'fill="{ink}" fill-rule="evenodd" stroke="{ink}" stroke-width="{edge}" stroke-linejoin="round"'
        placed = f'<g transform="translate({_BESIDE * scale} {top + down * scale}) scale({scale})" {style}>{paths}</g>'
        return pygame.image.load(BytesIO(f'<svg width="{box[0]}" height="{box[1]}">{placed}</svg>'.encode()), "a.svg")

    if colour == INK:  # it is printed on something light, and needs no outline
        return layer(INK)
    image, face = layer(INK, 3, 9), layer((255, 255, 255))
    light, dark = blend(colour, (255, 255, 240), 0.5), shade(colour, 0.86)
    for y in range(box[1]):
        tone = blend(light, dark, (y - top) / (100 * scale))
        face.fill(tone, (0, y, box[0], 1), special_flags=pygame.BLEND_RGB_MULT)
    image.blits([(layer(shade(colour, 0.45), 3), (0, 0)), (face, (0, 0))])
    return image


def write(
    surface: pygame.Surface, text: str, size: int, colour: Colour, room: int, **anchor: tuple[float, float]
) -> pygame.Rect:
    """One line, in the ordinary face if it cannot be set in this one."""
    if not fits(text, size, room):
        return text_drawing.write(surface, text, size, colour, bold=True, outlined=False, room=room, **anchor)
    image = label(text, size, colour)
    return surface.blit(image, image.get_rect(**anchor))
