"""The pieces' names, on plates that cover neither a piece nor one another."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, product
from typing import TypeVar

import pygame
from attrs import frozen
from pygame import Rect, Vector2

from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

T = TypeVar("T")
_CROWDED = 3.0  # pixels to the centimetre, in the usual window, below which nothing is named
_A_THRONG = 16  # minor labels in view. More would hide the figures
_TEXT, _HEIGHT, _LONGEST = 10, 13, 190
_A_CROSSING = 24  # is as bad as a place that is so much farther down the list
# Turns from the rear, and gaps in the layout's units, from the best place to the worst.
_PLACES = sorted(
    product((0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180), (5, 11, 19, 28, 39, 52, 68, 88, 112, 145)),
    key=lambda place: place[1] + abs(place[0]) / 9,
)


@frozen(cache_hash=True)
class Plate:
    """A pale side's has round ends and a dark side's square ones, as their bases have."""

    colour: Colour
    pale: bool

    @property
    def ground(self) -> Colour:
        return (250, 246, 228) if self.pale else palette.shade(self.colour, 0.16)

    @property
    def ink(self) -> Colour:
        return palette.shade(self.colour, 0.45) if self.pale else (255, 250, 236)

    @property
    def edge(self) -> Colour:
        return self.colour if self.pale else palette.blend(palette.shade(self.colour, 1.3), palette.PAPER, 0.15)


@frozen
class Label:
    name: str
    state: str
    sign: Emblem
    plate: Plate
    of: str  # the id of its first piece
    spots: tuple[Point, ...]  # a line goes to each
    reach: float  # from a spot to its piece's edge
    rear: float  # the bearing on which it is best out of the way
    fights: bool = False
    is_minor: bool = False  # so that it is left out of a throng


@frozen
class Placed:
    label: Label
    box: Rect
    lines: list[tuple[Vector2, Vector2]]  # from the plate to a piece


def bands(pieces: Sequence[T], together: Callable[[T, T], bool]) -> Iterator[list[T]]:
    """Those who are together, and their neighbours' neighbours."""
    left = list(pieces)
    while left:
        band = [left.pop(0)]
        for member in band:
            near = [together(member, each) for each in left]
            band += compress(left, near)
            left = [each for each, is_near in zip(left, near, strict=True) if not is_near]
        yield band


@lru_cache(maxsize=256)
def plate_image(
    name: str, state: str, sign: Emblem, plate: Plate, layout: Layout, fights: bool = False
) -> pygame.Surface:
    """The state follows the name, on amber. Crossed swords say a combat, since a melee has no room for words."""
    px, size = layout.px, layout.px(_TEXT)
    words = text_drawing.label(text_drawing.shorten(name, size, px(_LONGEST), True), size, plate.ink, True)
    more = text_drawing.label(state, size, palette.NIGHT, True) if state else None
    end = px(_HEIGHT + 7) + words.width
    swords = px(18) * fights
    image = pygame.Surface((end + swords + (more.width + px(9) if more else 0), px(_HEIGHT)), pygame.SRCALPHA)
    box, corner = image.get_rect(), px(6) * plate.pale
    pygame.draw.rect(image, palette.GOLD, box, border_radius=corner)
    pygame.draw.rect(image, plate.ground, box.move_to(width=end), border_radius=corner)
    pygame.draw.rect(image, plate.edge, box, max(1, int(layout.scale)), border_radius=corner)
    stamp(image, sign, (px(8), box.centery), px(10), plate.ink)
    image.blit(words, words.get_rect(midleft=(px(_HEIGHT + 2), box.centery)))
    if fights:
        stamp(image, Emblem.SWORDS, (end + px(8), box.centery), px(12), palette.NIGHT)
    if more:
        image.blit(more, more.get_rect(midleft=(end + (swords or px(3)), box.centery)))
    return image


def _image(label: Label, layout: Layout) -> pygame.Surface:
    return plate_image(label.name, label.state, label.sign, label.plate, layout, label.fights)


def _middle(pen: Pen, label: Label) -> Vector2:
    return sum((Vector2(pen.camera.pixel(each)) for each in label.spots), Vector2()) / len(label.spots)


def _places(pen: Pen, label: Label, kept: Vector2 | None) -> Iterator[Rect]:
    box, middle, reach = _image(label, pen.layout).get_rect(), _middle(pen, label), label.reach * pen.camera.zoom
    if kept is not None:
        yield box.move_to(center=middle + kept)
    for turn, gap in _PLACES:
        angle, far = math.radians(label.rear + turn), reach + gap * pen.layout.scale
        east, south = math.sin(angle), -math.cos(angle)
        yield box.move_to(center=middle + Vector2(east * (far + box.width / 2), south * (far + box.height / 2)))


def _lines(pen: Pen, label: Label, box: Rect) -> Iterator[tuple[Vector2, Vector2]]:
    inner = box.inflate(-box.height, -2)
    for x, y in map(pen.camera.pixel, label.spots):
        start = Vector2(min(max(x, inner.left), inner.right), min(max(y, inner.top), inner.bottom))
        yield start, Vector2(x, y).move_towards(start, label.reach * pen.camera.zoom)


def _crossings(placed: Placed, taken: list[Rect], others: list[Placed]) -> int:
    """How many of its lines pass over another piece or plate, and of the others' lines under its plate."""
    count = sum(bool(placed.box.clipline(start, end)) for each in others for start, end in each.lines)
    for start, end in placed.lines:
        span = Rect(start, (1, 1)).union(Rect(end, (1, 1)))
        near = (taken[n] for n in span.collidelistall(taken))
        count += any(each.clipline(start, end) and not each.inflate(2, 2).collidepoint(end) for each in near)
    return count


def _place(pen: Pen, label: Label, taken: list[Rect], others: list[Placed], kept: Vector2 | None) -> Placed | None:
    port, best, least = pen.camera.rect, None, math.inf
    for rank, box in enumerate(_places(pen, label, kept)):
        if rank >= least:
            break
        if (box := box.clamp(port)).inflate(2, 2).collidelist(taken) < 0:
            placed = Placed(label, box, list(_lines(pen, label, box)))
            is_kept = kept is not None and not rank
            if (cost := 0 if is_kept else rank + _A_CROSSING * _crossings(placed, taken, others)) < least:
                best, least = placed, cost
    return best


def draw_the_unseen(pen: Pen, pieces: Iterable[tuple[str, Plate, Point]]) -> Iterator[Rect]:
    """On the top and the bottom of the board, how many of each side are beyond it. Yields what that covers."""
    port, px = pen.camera.rect, pen.layout.px
    rows = ((side, plate, pen.camera.pixel(at)[1]) for side, plate, at in pieces)
    beyond = Counter((y >= port.bottom, side, plate) for side, plate, y in rows if not port.top <= y < port.bottom)
    lefts = dict.fromkeys((True, False), port.left + px(18))
    for (is_below, side, plate), count in beyond.items():
        words = _("{side}: {count} out of view", side=side, count=count)
        image = plate_image(words, "", Emblem.DOWN if is_below else Emblem.UP, plate, pen.layout)
        box = image.get_rect(midleft=(lefts[is_below], port.bottom - px(12) if is_below else port.top + px(12)))
        pen.surface.blit(image, box)
        lefts[is_below] = box.right + px(8)
        yield box


def _hint(pen: Pen) -> tuple[str, Point]:
    words, port, px = _("N: all the labels"), pen.camera.rect, pen.layout.px
    box = pen.tag_box(words, Point(0, 0), _TEXT, 0).move_to(midright=(port.right - px(18), port.bottom - px(12)))
    return words, pen.camera.point(box.center)


class Labels:
    def __init__(self, are_wanted: bool) -> None:
        self.placed: list[Placed] = []
        self.are_wanted = are_wanted
        self._may_thin = are_wanted  # a picture has no mouse to point with, and so keeps them all
        self._is_thinned = False
        self._key: object = None
        self._offsets: dict[str, Vector2] = {}

    def toggle(self) -> None:
        """From a few to all of them, then to none, and back."""
        if self._is_thinned:
            self._may_thin = self._is_thinned = False
        else:
            self.are_wanted = self._may_thin = not self.are_wanted

    def lay_out(self, pen: Pen, labels: Sequence[Label], pieces: Sequence[Rect], moving: bool) -> None:
        """The first have the best places, and one that finds none is left to the hover card.

        While pieces are `moving`, each keeps its place beside its own if it can, so that they do not jump about.
        """
        labels = labels if self.are_wanted and pen.camera.zoom >= _CROWDED * pen.layout.scale else ()
        if not (moving and labels):  # or they would come and go with each step
            minor = sum(each.is_minor and pen.camera.rect.collidepoint(_middle(pen, each)) for each in labels)
            self._is_thinned = self._may_thin and minor > _A_THRONG
        if self._is_thinned:
            labels, pieces = (
                [each for each in labels if not each.is_minor],
                [*pieces, pen.tag_box(*_hint(pen), _TEXT, 0)],
            )
        if self._key == (key := (labels, pieces, pen.camera, pen.layout, moving)):
            return
        self._key, self.placed, taken, port = key, [], list(pieces), pen.camera.rect
        kept = self._offsets if moving else {}
        waiting = [(label, True) for label in labels if port.collidepoint(_middle(pen, label))]
        for label, may_wait in waiting:
            if not (placed := _place(pen, label, taken, self.placed, kept.get(label.of))):
                continue
            if may_wait and label.of not in kept and _crossings(placed, taken, self.placed):
                waiting.append((label, False))  # or it could take the place beside the piece that its line crosses
            else:
                self.placed.append(placed)
                taken.append(placed.box)
        self._offsets = {each.label.of: each.box.center - _middle(pen, each.label) for each in self.placed}

    def draw_lines(self, pen: Pen) -> None:
        for each in self.placed:
            ink = each.label.plate.ground if each.label.plate.pale else each.label.plate.edge
            for start, end in each.lines:
                pygame.draw.aaline(pen.surface, palette.NIGHT, start + Vector2(1), end + Vector2(1))
                pygame.draw.aaline(pen.surface, ink, start, end)

    def draw_plates(self, pen: Pen) -> None:
        pen.surface.blits([(_image(each.label, pen.layout), each.box) for each in self.placed])
        if self._is_thinned:
            pen.tag(*_hint(pen), palette.PAPER, _TEXT)
