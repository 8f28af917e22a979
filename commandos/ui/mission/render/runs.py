"""Areas of the screen as runs of pixels along its rows. Joining, cutting and outlining them is only sorting."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.cones import Floats, ranges
from commandos.ui.toolkit.camera import Camera

Pixels = NDArray[np.int32]  # each is its row, and then its column in the low bits
Ink = tuple[int, int, int, int]

_BITS = 14
_A_ROW = 1 << _BITS
_BAND = 96  # rows that are painted at a time, so that they stay in the processor's cache
_MARGIN = 16  # pixels round what is visible, so that an area which goes on beyond it has no outline there


class Runs(NamedTuple):
    starts: Pixels
    ends: Pixels  # just past each


def covered(areas: Sequence[Runs], times: int = 1) -> Runs:
    """What at least so many runs cover, in order and with no overlap. With more than one, each area must be so too."""
    starts, ends = np.concatenate([each.starts for each in areas]), np.concatenate([each.ends for each in areas])
    starts.sort()
    ends.sort()
    if times > 1:
        starts, ends = starts[times - 1 :], ends[: 1 - times]
        kept = starts < ends
        return Runs(starts.compress(kept), ends.compress(kept))
    breaks = np.ones(len(starts) + 1, bool)
    np.greater(starts[1:], ends[:-1], out=breaks[1:-1])
    return Runs(starts.compress(breaks[:-1]), ends.compress(breaks[1:]))


def grown(area: Runs, by: int) -> Runs:
    return covered([Runs(area.starts - by, area.ends + by), *_above_and_below(area, by)])


def shrunk(area: Runs, by: int) -> Runs:
    wide = area.ends - area.starts > 2 * by
    return covered([Runs(area.starts[wide] + by, area.ends[wide] - by), *_above_and_below(area, by)], 3)


def _above_and_below(area: Runs, by: int) -> list[Runs]:
    return [Runs(area.starts + shift, area.ends + shift) for shift in (-by * _A_ROW, by * _A_ROW)]


def _visible(camera: Camera) -> pygame.Rect:
    return camera.table_rect.clip(camera.rect)


class Slices:
    """Shapes on the table, sliced by the rows that a camera shows. The runs of two shapes may overlap."""

    def __init__(self, shapes: Sequence[BaseGeometry], camera: Camera) -> None:
        frame = _visible(camera).inflate(_MARGIN, _MARGIN)
        self._zoom = camera.zoom
        self._origin = np.array(camera.pixel((0, 0))) - frame.topleft + (_MARGIN // 2 - 0.5)
        corners, owners, joined = _rings(shapes)
        x, y = (corners * self._zoom + self._origin).T
        first = _MARGIN // 2
        rows = np.ceil(y).clip(first, first + frame.height).astype(np.intp)
        top, bottom = np.minimum(rows[:-1], rows[1:]), np.maximum(rows[:-1], rows[1:])
        edges = np.flatnonzero(joined & (top < bottom))
        slopes = (x[edges + 1] - x[edges]) / (y[edges + 1] - y[edges])
        edge, row = ranges(top[edges], bottom[edges])
        columns = np.ceil((x[edges] - slopes * y[edges])[edge] + slopes[edge] * row).clip(first, first + frame.width)
        # Along a row, one shape's edges come in pairs: where it is entered, and where it is left.
        crossings = (owners[edges] << 32)[edge] + (row << _BITS) + columns.astype(np.int64)
        crossings.sort()
        self._owners = crossings[::2] >> 32
        self._starts, self._ends = crossings[::2].astype(np.int32), crossings[1::2].astype(np.int32)

    def whole(self) -> Runs:
        kept = self._starts < self._ends
        return Runs(self._starts[kept], self._ends[kept])

    def within(self, centres: Floats, radii: Floats) -> Runs:
        """Each shape, cut to a disc of its own."""
        x, y = (centres * self._zoom + self._origin).T
        rows = self._starts >> _BITS
        half = np.sqrt(np.maximum(((radii * self._zoom) ** 2)[self._owners] - (rows - y[self._owners]) ** 2, 0))
        middle = x[self._owners] + (rows << _BITS)
        starts, ends = np.maximum(self._starts, np.ceil(middle - half)), np.minimum(self._ends, np.ceil(middle + half))
        kept = starts < ends
        return Runs(starts.compress(kept).astype(np.int32), ends.compress(kept).astype(np.int32))


def _rings(shapes: Sequence[BaseGeometry]) -> tuple[Floats, NDArray[np.int64], NDArray[np.bool_]]:
    """All their corners, the shape that each is of, and whether an edge joins it to the next."""
    parts, owners = np.array(shapes, object), np.arange(len(shapes), dtype=np.int64)
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts, of = shapely.get_parts(parts, return_index=True)
        owners = owners[of]
    rings, of = shapely.get_rings(parts, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    return corners, owners[of][ring], ring[:-1] == ring[1:]


def all_in_view(camera: Camera) -> Runs:
    frame = _visible(camera).inflate(_MARGIN, _MARGIN)
    starts = ((np.arange(frame.height, dtype=np.int32) + _MARGIN // 2) << _BITS) + _MARGIN // 2
    return Runs(starts, starts + frame.width)


def paint(surface: pygame.Surface, camera: Camera, layers: Sequence[tuple[Runs, Ink | pygame.Surface]]) -> None:
    """Each area lies within the one before, whose ink it replaces. A pattern has the size of the camera's port."""
    steps = np.concatenate([each for area, _ink in layers for each in (area.starts * 2 + 1, area.ends * 2)])
    if not len(steps):
        return
    steps.sort()
    # A pattern's place is held by a number, which is a wholly clear ink.
    inks = [n if isinstance(ink, pygame.Surface) else _packed(ink) for n, (_area, ink) in enumerate(layers, 1)]
    patterns = {
        n: pygame.surfarray.pixels2d(ink).T
        for n, (_area, ink) in enumerate(layers, 1)
        if isinstance(ink, pygame.Surface)
    }
    colours = np.array([0, *inks], np.uint32).take(np.cumsum((steps & 1) * 2 - 1, dtype=np.int32))
    rows, columns = steps >> (_BITS + 1), (steps >> 1) & (_A_ROW - 1)
    visible, port = _visible(camera), camera.rect
    bands = np.searchsorted(rows, np.arange(rows[0], rows[-1] + _BAND + 1, _BAND, dtype=np.int32)).tolist()
    for first, last in (each for each in pairwise(bands) if each[0] < each[1]):
        film, box = _film(rows[first:last], columns[first:last], colours[first:last])
        box.move_ip(visible.x - _MARGIN, visible.y - _MARGIN)
        if shown := box.clip(visible):
            part = shown.move(-box.x, -box.y)
            for n, pattern in patterns.items():
                pixels = _cut(film, part)
                np.copyto(pixels, _cut(pattern, shown.move(-port.x, -port.y)), where=pixels == n)
            surface.blit(pygame.image.frombuffer(film.data, box.size, "BGRA"), shown, part)


def _film(rows: Pixels, columns: Pixels, colours: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], pygame.Rect]:
    """Each colour lasts from its place to the next. The last is clear."""
    left, top = int(columns.min()), int(rows[0])
    box = pygame.Rect(left, top, int(columns.max()) - left, int(rows[-1]) + 1 - top)
    cuts = rows * box.width + columns
    lengths = np.empty(len(cuts) + 1, np.intp)
    lengths[1:-1] = cuts[1:] - cuts[:-1]
    lengths[0], lengths[-1] = columns[0] - left, box.right - columns[-1]
    return np.concatenate([colours[-1:], colours]).repeat(lengths).reshape(box.height, box.width), box


def _cut(pixels: NDArray[np.uint32], box: pygame.Rect) -> NDArray[np.uint32]:
    return pixels[box.top : box.bottom, box.left : box.right]


def _packed(ink: Ink) -> int:
    red, green, blue, alpha = ink
    return alpha << 24 | red << 16 | green << 8 | blue
