"""Painting in inches on a surface of pixels."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.ui.toolkit.palette import Colour, shade

Ink = Colour | tuple[int, int, int, int]
XY = tuple[float, float]
SUN = 315.0
TIMBER = (142, 104, 62)
OUTLINE = (38, 30, 24)
_NOISE = 256  # patches, before they repeat


def lit(facing: float, contrast: float) -> float:
    """How bright a slope is, round 1."""
    return 1 + contrast * math.cos(math.radians(facing - SUN))


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def along(shape: BaseGeometry, spacing: float) -> Iterator[tuple[Point, float]]:
    """Evenly spaced points on a shape's lines, each with the line's bearing there."""
    for line in shapely.get_parts(shape.boundary if shape.area else shape) if not shape.is_empty else ():
        corners = [Point(x, y) for x, y in line.coords]
        for a, b in pairwise(corners):
            count = max(1, round(a.distance(b) / spacing))
            yield from ((a.towards(b, (n + 0.5) / count), a.bearing(b)) for n in range(count))


@cache
def _noise() -> NDArray[np.uint8]:
    return np.random.default_rng(0).integers(0, 256, (_NOISE, _NOISE), dtype=np.uint8)


class Brush:
    """The same scenario is always painted the same way: chance here has a seed of its own."""

    def __init__(
        self, surface: pygame.Surface, zoom: float, seed: int = 0, corner: XY = (0, 0), is_close: bool = False
    ) -> None:
        """`corner` is the place of the surface's first pixel. One that `is_close` paints finer grain and harder edges."""
        self.surface, self.zoom, self.corner, self.is_close = surface, zoom, corner, is_close
        self.chance = random.Random(seed)

    def layer(self, seed: int = 0) -> "Brush":
        return Brush(pygame.Surface(self.surface.size, pygame.SRCALPHA), self.zoom, seed, self.corner, self.is_close)

    @property
    def reach(self) -> BaseGeometry:
        """The part of the table that it paints."""
        return shapely.box(*self.corner, *self.place(self.surface.size))

    def px(self, point: XY) -> XY:
        return (point[0] - self.corner[0]) * self.zoom, (point[1] - self.corner[1]) * self.zoom

    def box(self, shape: BaseGeometry) -> pygame.Rect:
        left, top, right, bottom = shape.bounds
        return pygame.Rect(self.px((left, top)), ((right - left) * self.zoom, (bottom - top) * self.zoom))

    def place(self, pixel: XY) -> XY:
        return self.corner[0] + pixel[0] / self.zoom, self.corner[1] + pixel[1] / self.zoom

    def polygon(self, colour: Ink, points: Iterable[XY]) -> None:
        pygame.draw.polygon(self.surface, colour, [self.px(point) for point in points])

    def fill(self, colour: Ink, shape: BaseGeometry, shifts: Sequence[XY] = ((0, 0),)) -> None:
        """Once for each shift."""
        for part in polygons(shape):
            for piece in polygons(shapely.constrained_delaunay_triangles(part)) if part.interiors else [part]:
                corners = shapely.get_coordinates(piece) - self.corner
                for shift in shifts:
                    pygame.draw.polygon(self.surface, colour, ((corners + shift) * self.zoom).tolist())

    def line(self, colour: Ink, a: XY, b: XY, width: float) -> None:
        pygame.draw.line(self.surface, colour, self.px(a), self.px(b), max(1, round(width * self.zoom)))

    def blade(self, colour: Ink, root: XY, tip: XY, width: float) -> None:
        """Of grass. From near, it tapers."""
        if self.is_close:
            self.polygon(colour, ((root[0] - 0.6 * width, root[1]), tip, (root[0] + 0.6 * width, root[1])))
        else:
            self.line(colour, root, tip, width)

    def disc(self, colour: Ink, at: XY, radius: float) -> None:
        pygame.draw.circle(self.surface, colour, self.px(at), max(1.0, radius * self.zoom))

    def block(self, colour: Ink, at: Point, bearing: float, long: float, wide: float) -> None:
        corners = ((1, 1), (1, -1), (-1, -1), (-1, 1))
        self.polygon(colour, (at.ahead(bearing, a * long / 2).ahead(bearing + 90, b * wide / 2).xy for a, b in corners))

    def boss(self, colour: Colour, at: XY, radius: float) -> None:
        """A rounded thing, lit from the north-west."""
        for light, part, shift in ((0.5, 1.0, 0.12), (0.9, 0.9, -0.04), (1.12, 0.56, -0.22)):
            self.disc(shade(colour, light), (at[0] + radius * shift, at[1] + radius * shift), radius * part)

    def scatter(self, shape: BaseGeometry, density: float) -> list[Point]:
        """Random points in a shape, about so many to the square inch."""
        if shape.is_empty:
            return []
        left, top, right, bottom = shape.bounds
        count = min(20_000, round((right - left) * (bottom - top) * density))
        points = [Point(self.chance.uniform(left, right), self.chance.uniform(top, bottom)) for _ in range(count)]
        inside = shapely.contains_xy(shape, [p.x for p in points], [p.y for p in points])
        return [point for point, kept in zip(points, inside, strict=True) if kept]

    def mottle(self, grain: float, seed: int) -> NDArray[np.float32]:
        """Smooth noise from −1 to 1, in patches of about `grain` inches. A place has the same at any zoom."""
        step = max(1.0, grain * self.zoom)
        starts = [edge * self.zoom / step for edge in self.corner]
        columns, rows = (
            np.arange(math.floor(start), math.ceil(start + side / step) + 2)
            for start, side in zip(starts, self.surface.size, strict=True)
        )
        values = _noise()[np.ix_((columns + 97 * seed) % _NOISE, (rows + 41 * seed) % _NOISE)]
        coarse = pygame.Surface(values.shape, depth=32)
        pygame.surfarray.pixels_red(coarse)[:] = values
        smooth = pygame.transform.smoothscale(coarse, [math.ceil((count - 1) * step) for count in values.shape])
        wanted = smooth.subsurface([int(start % 1 * step) for start in starts], self.surface.size)
        return np.asarray(pygame.surfarray.array_red(wanted).astype(np.float32) / 127.5 - 1, dtype=np.float32)

    def weather(self, strength: float, grain: float) -> None:
        """Makes what is already painted lighter and darker in patches."""
        pixels, light = pygame.surfarray.pixels3d(self.surface), 1 + strength * self.mottle(grain, 5)
        for channel in range(3):  # all three at once would take three times the memory
            pixels[..., channel] = np.minimum(255, pixels[..., channel] * light)

    def softened(self, radius: float) -> pygame.Surface:
        """For an edge that a close look must show as it is."""
        return self.surface if self.is_close else self.blurred(radius)

    def blurred(self, radius: float) -> pygame.Surface:
        """Shrunk, blurred and grown again, which is far quicker than a wide blur."""
        shrink = max(1.0, radius * self.zoom / 2)
        small = pygame.transform.smoothscale(self.surface, [max(1, round(side / shrink)) for side in self.surface.size])
        return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), self.surface.size)
