"""Letters that our own font lacks. They come from the system's fonts, or else are drawn as their numbers."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby, pairwise

import pygame
from pygame.typing import ColorLike

_PROBE = 16  # the size at which a font is asked for a letter
_NO_LETTER = "\uffff"  # which every font draws as its box
_OWN, _NONE = "own", "none"  # beside the files of the system's fonts
# Tried first, as they are plain and hold much. Then come the other Noto fonts, and then the rest.
_LIKELY = (
    *("notocoloremoji", "applecoloremoji", "segoeuiemoji", "segoeui", "notosanscjksc", "microsoftyahei", "pingfangsc"),
    *("hiraginosans", "yugothic", "malgungothic", "geezapro", "notosansarabic", "arialunicodems", "dejavusans"),
)
# Those whose letters change shape with their neighbours, by the first word of a letter's Unicode name.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml", "THAI": "Thai"}
_BACKWARDS = ("R", "AL")


def _picture(font: pygame.Font, letter: str) -> bytes:
    """Empty if it leaves no mark."""
    with suppress(pygame.error):
        if (image := font.render(letter, True, "white")).get_bounding_rect():
            return pygame.image.tobytes(image, "RGBA")
    return b""


def _has(font: pygame.Font, letter: str) -> bool:
    """SDL gives the box's measures for a missing letter, so only its picture tells."""
    return _picture(font, letter) not in (b"", _picture(font, _NO_LETTER))


@cache
def system_files() -> list[str]:
    def rank(name: str) -> tuple[int, bool, str]:
        return (*_LIKELY, name).index(name), not name.startswith("notosans"), name

    names = (name for name in sorted(pygame.font.get_fonts(), key=rank) if "lastresort" not in name)  # all boxes
    return list(dict.fromkeys(filter(None, map(pygame.font.match_font, names))))


@lru_cache(maxsize=4096)
def _lender(letter: str) -> str:
    for file in system_files():
        with suppress(pygame.error, OSError):
            if _has(pygame.Font(file, _PROBE), letter):
                return file
    return _NONE


@lru_cache(maxsize=32)
def _borrowed(file: str, size: int, bold: bool, script: str, backwards: bool) -> pygame.Font:
    font = pygame.Font(file, size)
    font.set_bold(bold and size > _PROBE)  # it is only smeared, which would clog a small ideograph
    with suppress(pygame.error):  # an SDL that cannot shape still draws the letters
        font.set_direction(pygame.DIRECTION_RTL if backwards else pygame.DIRECTION_LTR)
        if script:
            font.set_script(script)
    return font


class Face:
    """One of our fonts at one size, which borrows what it lacks."""

    def __init__(self, file: str, size: int, bold: bool = False) -> None:
        self._font, self._file, self._size, self._bold = pygame.Font(file, size), file, size, bold

    def is_enough_for(self, text: str) -> bool:
        return text.isascii() or all(_is_in(self._file, letter) for letter in text)

    def takes_room(self, letter: str) -> bool:
        return self._font.size(letter)[0] > 0

    def width(self, text: str) -> int:
        return self._font.size(text)[0] if self.is_enough_for(text) else self.render(text, "white").width

    def render(self, text: str, colour: ColorLike) -> pygame.Surface:
        if self.is_enough_for(text):
            return self._font.render(text, True, colour)
        pieces = [piece for run in self._runs(text) for piece in self._pieces(*run, colour)]
        image, x = (
            pygame.Surface((sum(each.width for each, _top in pieces), self._font.size(" ")[1]), pygame.SRCALPHA),
            0,
        )
        for piece, top in pieces:
            x += image.blit(piece, (x, top)).width
        return image

    def _runs(self, text: str) -> Iterator[tuple[str, str, bool]]:
        """From left to right, each with its font and whether it reads backwards. The line itself reads forwards."""
        files = [_OWN if _is_in(self._file, letter) else _lender(letter) for letter in text]
        for backwards, stretch in groupby(zip(text, files, _directions(text), strict=True), key=lambda each: each[2]):
            by_font = groupby(stretch, key=lambda each: each[1])
            runs = [("".join(each[0] for each in run), file, backwards) for file, run in by_font]
            yield from reversed(runs) if backwards else runs

    def _pieces(self, run: str, file: str, backwards: bool, colour: ColorLike) -> list[tuple[pygame.Surface, int]]:
        """Each with how far below the line's top it begins."""
        if file == _NONE:
            return [(self._numbered(letter, colour), 0) for letter in (run[::-1] if backwards else run)]
        if file == _OWN:
            return [(self._font.render(run[::-1] if backwards else run, True, colour), 0)]
        script = _SHAPED.get(unicodedata.name(run[0], "?").split()[0], "")
        font = _borrowed(file, self._size, self._bold, script, backwards)
        image, room = font.render(run, True, colour), round(1.15 * self._size)
        if (larger := _borrowed(file, 2 * self._size, False, "", False)).get_ascent() == font.get_ascent():
            # Colour emoji come in one size only.
            image = pygame.transform.smoothscale_by(image, room / larger.get_height())
            return [(image, (self._font.get_height() - image.height) // 2)]
        return [(image, self._font.get_ascent() - font.get_ascent())]

    def _numbered(self, letter: str, colour: ColorLike) -> pygame.Surface:
        """Its code point in a frame, so that two names that cannot be drawn can still be told apart."""
        digits = _borrowed(self._file, max(6, round(0.62 * self._size)), False, "", False)
        number = digits.render(f"{ord(letter):X}", True, colour)
        image = pygame.Surface((number.width + 5, self._font.get_height()), pygame.SRCALPHA)
        frame = image.blit(number, number.get_rect(center=image.get_rect().center))
        pygame.draw.rect(image, colour, frame.inflate(4, 0), 1)
        return image


@lru_cache(maxsize=4096)
def _is_in(file: str, letter: str) -> bool:
    font = _borrowed(file, _PROBE, False, "", False)
    return _picture(font, letter) != _picture(font, _NO_LETTER)


def _directions(text: str) -> list[bool]:
    """Whether each letter reads backwards. A space or a sign does if it stands between two that do."""
    kinds = [unicodedata.bidirectional(letter) for letter in text]
    strong = [(n, kind in _BACKWARDS) for n, kind in enumerate(kinds) if kind in (*_BACKWARDS, "L", "EN", "AN")]
    backwards = [kind in _BACKWARDS for kind in kinds]
    for (start, one), (end, other) in pairwise(strong):
        backwards[start + 1 : end] = [one and other] * (end - start - 1)
    for n, kind in enumerate(kinds):
        backwards[n] |= kind == "NSM" and n > 0 and backwards[n - 1]  # a vowel mark goes with its letter
    return backwards
