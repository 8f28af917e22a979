"""Stones, bricks and boards laid flat."""

import math
from itertools import product

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.ui.art.brush import Brush
from commandos.ui.art.clipping import Plot
from commandos.ui.toolkit.palette import Colour, shade

_MOST_STONES = 12_000  # beyond which they grow instead
_COBBLE, _COBBLES_A_SIDE = 0.3, 26


def courses(plot: Plot, colours: tuple[Colour, ...], long: float, wide: float, stagger: float = 0.5) -> None:
    """Rows of slabs along the plot. The colours take turns, and each row is shifted by a part of a slab."""
    brush, grown = plot.brush, max(1.0, math.sqrt(plot.long * plot.wide / long / wide / _MOST_STONES))
    long, wide = long * grown, wide * grown
    for row in range(math.ceil(plot.wide / wide)):
        for n in range(math.ceil(plot.long / long) + 1):
            at = plot.at((n + 0.5 - row * stagger % 1) * long - plot.long / 2, (row + 0.5) * wide - plot.wide / 2)
            tone = shade(colours[(row + n) % len(colours)], brush.chance.uniform(0.93, 1.07))
            brush.block(shade(tone, 0.78), at, plot.bearing, long, wide)
            brush.block(tone, at, plot.bearing, long - 0.05, wide - 0.05)


def flagstones(brush: Brush, shape: BaseGeometry, colour: Colour, size: float) -> None:
    """Crazy paving. A stone is laid whole if its middle is in the shape, which leaves a ragged edge."""
    if shape.is_empty:
        return
    left, top, right, bottom = shape.bounds
    size, uniform = max(size, math.sqrt((right - left) * (bottom - top) / _MOST_STONES)), brush.chance.uniform
    middles = shapely.points(
        [
            (left + (x + y % 2 / 2 + uniform(-0.35, 0.35)) * size, top + (y + uniform(-0.35, 0.35)) * size)
            for x in range(-2, math.ceil((right - left) / size) + 2)
            for y in range(-2, math.ceil((bottom - top) / size) + 2)
        ]
    )
    middles = middles[shapely.dwithin(shape, middles, 2 * size)]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(middles), ordered=True))
    laid = cells[shapely.contains(shape, middles)]
    for cell, is_seen in zip(laid, shapely.intersects(laid, brush.reach), strict=True):
        tone = shade(colour, uniform(0.88, 1.1))
        if is_seen:
            brush.polygon(shade(colour, 0.66), shapely.get_coordinates(cell).tolist())
            brush.fill(tone, cell.buffer(-0.03))


def cobble(brush: Brush) -> None:
    """Darkens the whole surface into cobbles. One square of them is repeated: a table would take 13,000."""
    span = _COBBLE * _COBBLES_A_SIDE
    side = math.ceil(span * brush.zoom)
    # Drawn at twice the size, in cobbles rather than inches, then shrunk for smooth edges.
    tile = Brush(pygame.Surface((2 * side, 2 * side), depth=32), 2 * side / _COBBLES_A_SIDE)
    tile.surface.fill((178, 176, 172))
    uniform = tile.chance.uniform
    for row in range(_COBBLES_A_SIDE):
        shift = row % 2 / 2 + uniform(-0.2, 0.2)
        for column in range(_COBBLES_A_SIDE):
            at = Point(column + shift + uniform(-0.07, 0.07), row + 0.5 + uniform(-0.05, 0.05))
            tone, radius = shade((232, 230, round(uniform(218, 238))), uniform(0.9, 1.04)), uniform(0.44, 0.52)
            for x in (at.x - _COBBLES_A_SIDE, at.x, at.x + _COBBLES_A_SIDE):  # so that the squares join
                tile.disc(shade(tone, 0.93), (x, at.y), radius)
                tile.disc(shade(tone, 1.05), (x - 0.06, at.y - 0.07), radius * 0.72)
    small = pygame.transform.smoothscale(tile.surface, (side, side))
    left, top, right, bottom = (edge / span for edge in brush.reach.bounds)
    for x, y in product(range(math.floor(left), math.ceil(right)), range(math.floor(top), math.ceil(bottom))):
        (west, north), (east, south) = (map(round, brush.px(((x + n) * span, (y + n) * span))) for n in (0, 1))
        brush.surface.blit(small, (west, north), (0, 0, east - west, south - north), pygame.BLEND_RGB_MULT)
