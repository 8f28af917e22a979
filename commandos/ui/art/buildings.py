"""Roofs, tents and stacks of crates, seen from above and lit from the north-west."""

import math
from itertools import pairwise

import numpy as np
import pygame
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind
from commandos.ui.art import obstacles
from commandos.ui.art.brush import OUTLINE, SUN, TIMBER, Brush, along
from commandos.ui.art.clipping import Plot, stencil
from commandos.ui.art.landscapes import Scheme
from commandos.ui.art.paving import courses
from commandos.ui.art.walls import brickwork
from commandos.ui.toolkit.palette import Colour, shade

__all__ = ["OUTLINE", "TIMBER", "paint_boards", "paint_building"]

# The colour, the depth of a row, the width of one tile, straw or strip of cloth, and how much their tones vary.
_ROOFS = {
    Look.TILES: ((166, 84, 60), 0.3, 0.27, 0.1),
    Look.SLATE: ((92, 104, 124), 0.28, 0.4, 0.1),
    Look.THATCH: ((176, 146, 82), 0.55, 0.06, 0.13),
    Look.TENT: ((206, 196, 170), 50.0, 0.5, 0.035),
    Look.STONE: ((138, 138, 132), 0.62, 0.85, 0.08),
    Look.TIMBER: (TIMBER, 3.0, 0.3, 0.1),
}
_USUAL_LOOKS = {TerrainKind.BUILDING: Look.TILES, TerrainKind.TOWER: Look.STONE}
# A bridge or a walkway is walked along, so it must not look like something in the way.
_DECKS = {
    Look.ROCK: Look.STONE,
    Look.SLATE: Look.STONE,
    **dict.fromkeys((Look.HAY, Look.HEDGE, Look.CART), Look.TIMBER),
}


def paint_building(table: Brush, piece: Piece, standing: BaseGeometry, seed: int, scheme: Scheme) -> None:
    """`standing` is what breaches have left of it."""
    if not standing.area:
        return
    look = piece.look or _USUAL_LOOKS.get(piece.kind, Look.TIMBER)
    look = look if piece.kind in _USUAL_LOOKS else _DECKS.get(look, look)
    with stencil(table, piece.shape, standing, seed) as plot:
        _top(plot, look, scheme)
        if scheme.snow and look is not Look.CART:
            _dust(plot.brush, scheme.snow, seed, 0.8 if piece.kind in _USUAL_LOOKS else 0.3)
    for at, bearing in (
        along(standing.buffer(-0.14, join_style="mitre"), 0.7) if look is Look.STONE and piece.top else ()
    ):
        table.block(OUTLINE, at, bearing, 0.46, 0.34)  # battlements
        table.block(shade(_ROOFS[look][0], 1.25), at, bearing, 0.38, 0.26)
    if look is Look.BRICK and piece.top and (inside := standing.buffer(-0.17, join_style="mitre")).area:
        brickwork(table, inside.boundary, 0.32)
    if look is not Look.CART:
        table.fill(OUTLINE, standing.boundary.buffer(0.035))


def paint_boards(table: Brush, room: BaseGeometry, bare: BaseGeometry, seed: int) -> None:
    """The floor that a room has wherever it is given no other."""
    with stencil(table, room, bare, seed) as plot:
        _roof(plot.brush, Look.TIMBER, plot.centre, plot.bearing, plot.long, plot.wide)
    table.fill(OUTLINE, room.boundary.buffer(0.035))


def _top(plot: Plot, look: Look, scheme: Scheme) -> None:
    match look:
        case Look.CRATES:
            _crates(plot.brush, plot.centre, plot.bearing, plot.long, plot.wide)
        case Look.ROCK:
            obstacles.crag(plot, scheme.rock)
        case Look.HAY:
            obstacles.haystack(plot)
        case Look.HEDGE:
            obstacles.topiary(plot)
        case Look.CART:
            obstacles.cart(plot)
        case Look.BRICK:
            courses(plot, ((146, 124, 102),), 0.55, 0.55, 0)
            plot.brush.weather(0.08, 0.8)
        case _:
            _roof(plot.brush, look, plot.centre, plot.bearing, plot.long, plot.wide)


def _dust(brush: Brush, snow: Colour, seed: int, most: float) -> None:
    """It takes the light and shade of what it lies on, so that slopes still show."""
    film = pygame.transform.grayscale(brush.surface)
    film.fill((130, 130, 130), special_flags=pygame.BLEND_RGB_ADD)
    film.fill(snow, special_flags=pygame.BLEND_RGB_MULT)
    depth = 0.6 + 0.7 * brush.mottle(0.9, seed) + 0.25 * brush.mottle(0.12, seed + 1)
    pygame.surfarray.pixels_alpha(film)[:] = (255 * most * np.clip(depth, 0.1, 1)).astype(np.uint8)
    brush.surface.blit(film)


def _roof(brush: Brush, look: Look, centre: Point, ridge: float, long: float, wide: float) -> None:
    colour, row, tile, variety = _ROOFS[look]
    row, tile = min(row, wide / 2), max(tile, 2 / brush.zoom, long * wide / row / 20_000)
    flat = look in (Look.STONE, Look.TIMBER)
    brush.surface.fill(shade(colour, 0.5))
    for slope in (ridge + 90, ridge - 90):
        light = 1.0 if flat else 0.93 + 0.24 * math.cos(math.radians(slope - SUN))
        for rank in reversed(range(math.ceil(wide / 2 / row))):
            for n in range(math.ceil(long / tile) + 1):
                ragged = brush.chance.uniform(0, 0.14) if look is Look.THATCH else 0
                at = centre.ahead(ridge, (n + rank % 2 / 2) * tile - long / 2).ahead(
                    slope, (rank + 0.5) * row + ragged / 2
                )
                tone = shade(colour, light * (1 + brush.chance.uniform(-variety, variety)))
                brush.block(shade(tone, 0.7), at, ridge, tile, row + ragged)
                joint = 0 if look is Look.THATCH else 0.025
                brush.block(tone, at.ahead(slope, -0.025), ridge, tile - joint, row + ragged - 0.05)
    if look is Look.TENT:
        long = _hips(brush, colour, centre, ridge, long, wide)
    if not flat:
        brush.block(shade(colour, 0.5), centre, ridge, long, 0.17)
        brush.block(shade(TIMBER if look is Look.TENT else colour, 1.15), centre, ridge, long, 0.1)


def _hips(brush: Brush, colour: Colour, centre: Point, ridge: float, long: float, wide: float) -> float:
    """The sloping ends of a tent. Returns the length of the ridge between them."""
    for end in (ridge, ridge + 180):
        pole = centre.ahead(end, long / 2 - wide / 3)
        pegs = [centre.ahead(end, long / 2 + 0.02).ahead(end + 90, wide * n / 4) for n in range(-2, 3)]
        for n, (a, b) in enumerate(pairwise(pegs)):
            light = 0.93 + 0.14 * math.cos(math.radians(end - SUN)) - 0.04 * (n % 2)
            brush.polygon(shade(colour, light), (pole.xy, a.xy, b.xy))
        for peg in pegs[::2]:
            brush.line(shade(colour, 0.55), pole.xy, peg.xy, 0.035)
    return long - 2 * wide / 3


def _crates(brush: Brush, centre: Point, bearing: float, long: float, wide: float) -> None:
    brush.surface.fill(shade(TIMBER, 0.3))
    columns, rows = (min(40, max(1, round(side / 0.75))) for side in (long, wide))
    for column in range(columns):
        for row in range(rows):
            at = centre.ahead(bearing, ((column + 0.5) / columns - 0.5) * long).ahead(
                bearing + 90, ((row + 0.5) / rows - 0.5) * wide
            )
            side = min(long / columns, wide / rows) - 0.05
            wood = shade(TIMBER, brush.chance.uniform(0.9, 1.3))
            if brush.chance.random() < 0.35:
                obstacles.barrel(brush, wood, at, side / 2)
                continue
            brush.block(wood, at, bearing, side, side)
            brush.block(shade(wood, 0.72), at, bearing, side - 0.17, side - 0.17)
            for diagonal in (45, 135):
                brush.block(wood, at, bearing + diagonal, side * 1.15, 0.08)
