"""Grass, earth and roads."""

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from commandos.geometry.ground import Ground
from commandos.geometry.pieces import Kind
from commandos.ui.art.brush import Brush
from commandos.ui.palette import Colour, shade

GRASS = (72, 92, 56)
DRY_GRASS = (102, 106, 62)
EARTH = (128, 108, 78)
ROAD_WIDTH = 1.7


def paint_ground(brush: Brush, ground: Ground) -> None:
    trodden = shapely.union_all(
        [
            piece.shape.buffer(ROAD_WIDTH / 2 if piece.kind is Kind.ROAD else 0.45)
            for piece in ground.pieces
            if piece.kind in (Kind.ROAD, Kind.BUILDING, Kind.TOWER, Kind.WALL, Kind.ROUGH)
        ]
    )
    # Colours are mixed at half size: they are soft anyway, and it is four times as quick.
    half = Brush(pygame.Surface([max(1, side // 2) for side in brush.surface.size], pygame.SRCALPHA), brush.zoom / 2)
    half.fill((255, 255, 255, 255), trodden)
    broad, patchy, fine = half.mottle(5, 1), half.mottle(1.1, 2), half.mottle(0.16, 3)
    worn = pygame.surfarray.array_alpha(half.blurred(0.45)).astype(np.float32) / 255
    worn = np.clip((worn + 0.16 * patchy + 0.2 * fine - 0.3) * 2, 0, 0.92)[..., None]
    dry = np.clip(0.4 + 0.5 * broad + 0.22 * patchy, 0, 1)[..., None]
    grass = _floats(GRASS) * (1 - dry) + _floats(DRY_GRASS) * dry
    colours = (grass * (1 - worn) + _floats(EARTH) * worn) * (1 + 0.055 * fine + 0.04 * patchy)[..., None]
    mixed = pygame.Surface(half.surface.size, depth=32)
    pygame.surfarray.blit_array(mixed, colours.astype(np.uint8))
    brush.surface.blit(pygame.transform.smoothscale(mixed, brush.surface.size))

    table, chance = ground.table, brush.chance
    for at in brush.scatter(table.difference(trodden), 3.2):
        green = shade(GRASS, chance.choice((0.74, 0.85, 1.3, 1.45)))
        for lean in (-28, 0, 28):
            brush.line(green, at.xy, at.ahead(lean + chance.uniform(-14, 14), chance.uniform(0.08, 0.2)).xy, 0.025)
    for at in brush.scatter(table.difference(trodden), 0.12):
        brush.disc(chance.choice(((214, 206, 160), (188, 180, 206))), at.xy, 0.035)
    for at in brush.scatter(trodden, 1.6):
        size = chance.uniform(0.025, 0.065)
        brush.disc(shade(EARTH, 0.68), (at.x + 0.02, at.y + 0.025), size)
        brush.disc(shade((156, 146, 126), chance.uniform(0.85, 1.1)), at.xy, size)


def _floats(colour: Colour) -> NDArray[np.float32]:
    return np.array(colour, np.float32)
