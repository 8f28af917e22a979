"""Text on a surface. It is never parsed: what a player wrote is what is drawn."""

import re
from functools import lru_cache
from importlib.resources import files
from unicodedata import east_asian_width

import pygame

from commandos.engine.parsing import printable
from commandos.ui.toolkit.palette import NIGHT, PAPER, Colour
from commandos.ui.toolkit.scripts import Face

_BETWEEN_WORDS = re.compile(r" (?!\d{1,2}\.?$)")  # a last, short number stays with its word


def font_file(bold: bool) -> str:
    return str(files("pygame_gui.data") / ("NotoSans-Bold.ttf" if bold else "NotoSans-Regular.ttf"))


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> Face:
    pygame.font.init()
    return Face(font_file(bold), size, bold)


@lru_cache(maxsize=4096)
def _takes_room(letter: str) -> bool:
    return font(16).takes_room(letter)


def drawable(text: str) -> str:
    """SDL raises an error on a NUL, and on a text of no width, such as the invisible mark that follows an emoji."""
    return "".join(filter(_takes_room, printable(text)))


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool = False) -> int:
    return font(size, bold).width(drawable(text))


def line_height(size: int) -> int:
    return round(size * 1.36)


@lru_cache(maxsize=2048)
def label(text: str, size: int, colour: Colour = PAPER, bold: bool = False, outlined: bool = False) -> pygame.Surface:
    letters = font(size, bold).render(drawable(text), colour)
    if not outlined:
        return letters
    dark, edge = letters.copy(), max(1, size // 12)
    dark.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)  # an emoji keeps its colours in any ink
    dark.fill(NIGHT, special_flags=pygame.BLEND_RGB_ADD)
    image = pygame.Surface((letters.width + 2 * edge, letters.height + 2 * edge), pygame.SRCALPHA)
    image.blits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    image.blit(letters, (edge, edge))
    return image


def shorten(text: str, size: int, room: int, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    text = text[: max(0, room) // 2]
    while text and width(text + "…", size, bold) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def _broken(word: str, size: int, room: int, bold: bool) -> list[str]:
    """Chinese and Japanese have no spaces, and may break anywhere."""
    if word.isascii() or not any(east_asian_width(letter) == "W" for letter in word):
        return [word]
    parts = [""]
    for letter in word:
        parts += [""] * (bool(parts[-1]) and width(parts[-1] + letter, size, bold) > room)
        parts[-1] += letter
    return parts


@lru_cache(maxsize=4096)
def wrap(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in (part for whole in _BETWEEN_WORDS.split(paragraph) for part in _broken(whole, size, room, bold)):
            if line and width(f"{line} {word}", size, bold) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else shorten(word, size, room, bold)
        lines.append(line)
    return tuple(lines)


def write(
    surface: pygame.Surface,
    text: str,
    size: int,
    colour: Colour = PAPER,
    *,
    bold: bool = False,
    outlined: bool = False,
    room: int | None = None,
    **anchor: tuple[float, float],
) -> pygame.Rect:
    """One line, placed by any of a Rect's anchors, and shortened if it is wider than `room`."""
    image = label(text if room is None else shorten(text, size, room, bold), size, colour, bold, outlined)
    place = image.get_rect(**anchor)
    surface.blit(image, place)
    return place


def paragraph(
    surface: pygame.Surface, text: str, size: int, colour: Colour, box: pygame.Rect, bold: bool = False
) -> int:
    """As many wrapped lines as the box holds. Returns the y below the last one."""
    lines, most = wrap(text, size, box.width, bold), max(1, box.height // line_height(size))
    for n, line in enumerate(lines[:most]):
        cut = n == most - 1 and len(lines) > most
        write(
            surface,
            line + " …" * cut,
            size,
            colour,
            bold=bold,
            room=box.width,
            topleft=(box.x, box.y + n * line_height(size)),
        )
    return box.y + min(most, len(lines)) * line_height(size)
