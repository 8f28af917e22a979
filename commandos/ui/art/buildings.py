"""Roofs, tents and stacks of crates, seen from above and lit from the north-west."""

import math
from itertools import pairwise

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.pieces import Kind, Look, Piece, long_axis
from commandos.geometry.plane import Point
from commandos.ui.art.brush import Brush, along
from commandos.ui.palette import Colour, shade

TIMBER = (142, 104, 62)
OUTLINE = (38, 30, 24)
# The colour, the depth of a row, the width of one tile, straw or strip of cloth, and how much their tones vary.
_ROOFS = {
    Look.TILES: ((166, 84, 60), 0.3, 0.27, 0.1),
    Look.THATCH: ((176, 146, 82), 0.55, 0.06, 0.13),
    Look.TENT: ((206, 196, 170), 50.0, 0.5, 0.035),
    Look.STONE: ((138, 138, 132), 0.62, 0.85, 0.08),
    Look.TIMBER: (TIMBER, 3.0, 0.3, 0.1),
}
_USUAL_LOOKS = {Kind.BUILDING: Look.TILES, Kind.TOWER: Look.STONE}
_SUN = 315.0


def paint_building(table: Brush, piece: Piece, standing: BaseGeometry, seed: int) -> None:
    """`standing` is what breaches have left of it."""
    left, top, right, bottom = piece.shape.bounds
    box = (
        pygame.Rect(table.px((left, top)), table.px((right - left, bottom - top)))
        .inflate(4, 4)
        .clip(table.surface.get_rect())
    )
    if standing.is_empty or not box:
        return
    origin = (-box.x / table.zoom, -box.y / table.zoom)
    roof = Brush(pygame.Surface(box.size, pygame.SRCALPHA), table.zoom, seed)
    centre, ridge, long, wide = long_axis(piece.shape)
    frame = (Point(centre.x + origin[0], centre.y + origin[1]), ridge, long, wide)
    look = piece.look or _USUAL_LOOKS.get(piece.kind, Look.TIMBER)
    if piece.look is Look.CRATES:
        _crates(roof, *frame)
    else:
        _roof(roof, look, *frame)
    mask = roof.layer()
    mask.fill((255, 255, 255, 255), shapely.transform(standing, lambda points: points + origin))
    roof.surface.blit(mask.surface, special_flags=pygame.BLEND_RGBA_MULT)
    table.surface.blit(roof.surface, box)
    for at, bearing in (
        along(standing.buffer(-0.14, join_style="mitre"), 0.7) if look is Look.STONE and piece.top else ()
    ):
        table.block(OUTLINE, at, bearing, 0.46, 0.34)  # battlements
        table.block(shade(_ROOFS[look][0], 1.25), at, bearing, 0.38, 0.26)
    table.fill(OUTLINE, standing.boundary.buffer(0.035))


def _roof(brush: Brush, look: Look, centre: Point, ridge: float, long: float, wide: float) -> None:
    colour, row, tile, variety = _ROOFS[look]
    row, tile = min(row, wide / 2), max(tile, 2 / brush.zoom, long * wide / row / 20_000)
    flat = look in (Look.STONE, Look.TIMBER)
    brush.surface.fill(shade(colour, 0.5))
    for slope in (ridge + 90, ridge - 90):
        light = 1.0 if flat else 0.93 + 0.24 * math.cos(math.radians(slope - _SUN))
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
            light = 0.93 + 0.14 * math.cos(math.radians(end - _SUN)) - 0.04 * (n % 2)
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
                _barrel(brush, wood, at, side / 2)
                continue
            brush.block(wood, at, bearing, side, side)
            brush.block(shade(wood, 0.72), at, bearing, side - 0.17, side - 0.17)
            for diagonal in (45, 135):
                brush.block(wood, at, bearing + diagonal, side * 1.15, 0.08)


def _barrel(brush: Brush, wood: Colour, at: Point, radius: float) -> None:
    for colour, part in ((shade(wood, 0.8), 1.0), ((62, 62, 66), 0.86), (wood, 0.72)):
        brush.disc(colour, at.xy, radius * part)
    for offset in (-0.25, 0.25):
        brush.block(shade(wood, 0.7), at.ahead(0, offset * radius), 90, radius * 1.3, 0.02)
