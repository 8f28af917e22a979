"""Painting in inches on a surface of pixels."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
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


class Brush:
    """The same scenario is always painted the same way: chance here has a seed of its own."""

    def __init__(self, surface: pygame.Surface, zoom: float, seed: int = 0, corner: XY = (0, 0)) -> None:
        """`corner` is the place of the surface's first pixel."""
        self.surface, self.zoom, self.corner = surface, zoom, corner
        self.chance = random.Random(seed)

    def layer(self, seed: int = 0) -> "Brush":
        return Brush(pygame.Surface(self.surface.size, pygame.SRCALPHA), self.zoom, seed, self.corner)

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
        """Smooth noise from −1 to 1 over the whole surface, in patches of about `grain` inches."""
        cells = [max(2, round(side / max(1.0, grain * self.zoom))) for side in self.surface.size]
        values = np.random.default_rng(seed).integers(0, 256, (*cells, 1), dtype=np.uint8).repeat(3, axis=2)
        coarse = pygame.Surface(cells, depth=32)
        pygame.surfarray.blit_array(coarse, values)
        smooth = pygame.surfarray.array_red(pygame.transform.smoothscale(coarse, self.surface.size))
        return np.asarray(smooth.astype(np.float32) / 127.5 - 1, dtype=np.float32)

    def weather(self, strength: float, grain: float) -> None:
        """Makes what is already painted lighter and darker in patches."""
        pixels = pygame.surfarray.pixels3d(self.surface)
        pixels[:] = np.minimum(255, pixels * (1 + strength * self.mottle(grain, 5))[..., None]).astype(np.uint8)

    def blurred(self, radius: float) -> pygame.Surface:
        """Shrunk, blurred and grown again, which is far quicker than a wide blur."""
        shrink = max(1.0, radius * self.zoom / 2)
        small = pygame.transform.smoothscale(self.surface, [max(1, round(side / shrink)) for side in self.surface.size])
        return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), self.surface.size)
