"""The open ground, and the earth trodden along roads and round walls."""

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.terrain_pieces import Look, TerrainKind
from commandos.ui.art.brush import Brush
from commandos.ui.art.ground_details import FURROW, strew
from commandos.ui.art.landscapes import Relief, Road, Scheme
from commandos.ui.art.paving import cobble
from commandos.ui.art.roads import ROAD_WIDTH, paint_roads
from commandos.ui.toolkit.palette import Colour

Field = NDArray[np.float32]


def paint_ground(brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
    trodden = shapely.union_all(
        [
            piece.shape.buffer(ROAD_WIDTH / 2 if piece.kind is TerrainKind.ROAD else 0.45)
            for piece in ground.pieces
            if piece.kind
            in (TerrainKind.ROAD, TerrainKind.BUILDING, TerrainKind.TOWER, TerrainKind.WALL, TerrainKind.ROUGH)
            and (piece.look is not Look.HEDGE or piece.kind is TerrainKind.ROAD)  # a hedge grows out of the grass
        ]
    )
    # Colours are mixed at half size: they are soft anyway, and it is four times as quick.
    half = Brush(pygame.Surface([max(1, side // 2) for side in brush.surface.size], pygame.SRCALPHA), brush.zoom / 2)
    half.fill((255, 255, 255, 255), trodden)
    broad, patchy, fine = half.mottle(5, 1), half.mottle(1.1, 2), half.mottle(0.16, 3)
    worn = pygame.surfarray.array_alpha(half.blurred(0.45)).astype(np.float32) / 255
    ragged = 0.25 if scheme.road is Road.EDGED else 1.0
    worn = np.clip((worn + 0.16 * ragged * patchy + 0.2 * ragged * fine - 0.3) * 2, 0, 0.92)
    land = _mix(_floats(scheme.ground[0]), scheme.ground[1], np.clip(0.4 + 0.5 * broad + 0.22 * patchy, 0, 1))
    if scheme.patches:
        land = _mix(land, scheme.patches, np.clip(2.2 * half.mottle(2.4, 4) + 0.9 * patchy + 0.8 * fine, 0, 0.85))
    land *= 1 + _relief(half, scheme.relief, broad, patchy, fine)[..., None]
    colours = (
        _mix(land, scheme.earth, worn) * (1 + 0.055 * scheme.grain * fine + 0.04 * scheme.grain * patchy)[..., None]
    )
    mixed = pygame.Surface(half.surface.size, depth=32)
    pygame.surfarray.blit_array(mixed, np.minimum(colours, 255).astype(np.uint8))
    brush.surface.blit(pygame.transform.smoothscale(mixed, brush.surface.size))

    if scheme.relief is Relief.COBBLES:
        cobble(brush)
    laid = scheme.road in (Road.PAVED, Road.FLAGGED)  # such a road is swept: it goes over the litter
    if not laid:
        paint_roads(brush, ground, scheme)
    untrodden = ground.table.difference(trodden)
    for litter in scheme.litter:
        strew(brush, litter, trodden if litter.trodden else untrodden, scheme)
    if laid:
        paint_roads(brush, ground, scheme)


def _relief(brush: Brush, relief: Relief, broad: Field, patchy: Field, fine: Field) -> Field:
    """How much lighter or darker the lie of the land makes each pixel."""
    x = np.arange(brush.surface.width, dtype=np.float32)[:, None] / brush.zoom
    y = np.arange(brush.surface.height, dtype=np.float32)[None, :] / brush.zoom
    match relief:
        case Relief.STRIPES:
            light = 0.06 * np.clip(8 * np.sin(x * np.pi / 1.5), -1, 1)
        case Relief.FURROWS:
            light = (0.06 + 0.03 * patchy) * np.cos(y * 2 * np.pi / FURROW + 0.5 * fine)
        case Relief.RIPPLES:
            phase = 11 * y + 4 * x + 7 * broad + 1.3 * patchy + 1.5 * np.sin(1.3 * x)
            light = (0.045 + 0.03 * brush.mottle(3, 6)) * (np.sin(phase) + 0.4 * np.sin(2 * phase))
            light += 0.14 * _slope(broad, 1.2 * brush.zoom)
        case Relief.DRIFTS:
            light = 0.11 * _slope(brush.mottle(2.2, 6) + 0.3 * patchy, 0.5 * brush.zoom)
        case Relief.LEDGES:
            steps = np.floor(2.5 * (brush.mottle(3.3, 6) + 0.3 * patchy + 0.05 * fine))
            light = 0.025 * steps + 0.15 * np.clip(_slope(steps, 0.08 * brush.zoom), -1, 1)
        case _:
            light = np.zeros((1, 1))
    return np.asarray(light, dtype=np.float32)


def _slope(heights: Field, pixels: float) -> Field:
    """Above zero where the land faces the north-west."""
    step = max(1, round(pixels))
    return heights - np.pad(heights, ((step, 0), (step, 0)), mode="edge")[:-step, :-step]


def _mix(under: Field, colour: Colour, cover: Field) -> Field:
    return np.asarray(under * (1 - cover[..., None]) + _floats(colour) * cover[..., None], dtype=np.float32)


def _floats(colour: Colour) -> Field:
    return np.array(colour, np.float32)
