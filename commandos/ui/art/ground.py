"""The open ground: its soil, the earth trodden along roads and round walls, and the roads."""

from functools import cache
from itertools import pairwise

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, TerrainKind
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.clipping import stencil
from commandos.ui.art.landscapes import Relief, Road, Scheme
from commandos.ui.art.litter import FURROW, strew
from commandos.ui.art.paving import cobble, courses, flagstones
from commandos.ui.toolkit.palette import Colour, shade

Field = NDArray[np.float32]
ROAD_WIDTH = 1.7
_PAVING = (134, 126, 112)
_GRIT = 384  # pixels, before it repeats


def paint_roads(brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
    brush.chance.seed(0)  # so that a closer look has the same ruts and stones
    lines = [line for line in ground.of(TerrainKind.ROAD).values() if line.length]
    bed = shapely.union_all([line.buffer(ROAD_WIDTH / 2) for line in lines])
    if scheme.road is Road.RUTTED:
        for line in lines:
            _ruts(brush, line, scheme.earth)
    elif scheme.road is Road.EDGED:
        brush.fill(scheme.earth, bed.buffer(0.15))
        _kerb(brush, bed.buffer(0.15), shade(scheme.earth, 1.08))
    elif scheme.road is Road.FLAGGED:
        flagstones(brush, bed.intersection(ground.table), _PAVING, 0.55)
    elif scheme.road is Road.PAVED:
        for line in reversed(lines):  # the first is the high street, and the others end at it
            for n, (a, b) in enumerate(pairwise(line.coords)):
                stretch = shapely.LineString([a, b]).buffer(ROAD_WIDTH / 2)
                with stencil(brush, stretch, stretch, n) as plot:
                    courses(plot, (_PAVING,), 0.7, ROAD_WIDTH / 4)
        _kerb(brush, bed, shade(_PAVING, 1.15))


def _ruts(brush: Brush, line: BaseGeometry, earth: Colour) -> None:
    for side in (-0.36, 0.36):
        for at, bearing in along(shapely.offset_curve(line, side), 0.25):
            if brush.chance.random() < 0.85:
                at = Point(brush.chance.gauss(at.x, 0.012), brush.chance.gauss(at.y, 0.012))
                brush.block(shade(earth, 1.08), at.ahead(135, 0.06), bearing, 0.3, 0.06)
                brush.block(shade(earth, brush.chance.uniform(0.82, 0.9)), at, bearing, 0.3, 0.08)


def _kerb(brush: Brush, bed: BaseGeometry, colour: Colour) -> None:
    for at, bearing in along(bed.simplify(0.04), 0.45):
        brush.block(shade(colour, 0.68), at, bearing, 0.47, 0.15)
        brush.block(shade(colour, brush.chance.uniform(0.9, 1.06)), at, bearing, 0.41, 0.09)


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
    _paint_soil(brush, trodden, scheme)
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
    if brush.is_close:
        _roughen(brush)


def _paint_soil(brush: Brush, trodden: BaseGeometry, scheme: Scheme) -> None:
    # Colours are mixed at half size, which is four times as quick.
    small = pygame.Surface([max(1, side // 2) for side in brush.surface.size], pygame.SRCALPHA)
    half = Brush(small, brush.zoom / 2, corner=brush.corner)
    half.fill((255, 255, 255, 255), trodden)
    broad, patchy, fine = half.mottle(5, 1), half.mottle(1.1, 2), half.mottle(0.16, 3)
    if brush.is_close:
        fine = 0.6 * fine + 0.55 * half.mottle(0.055, 7)
    cover = pygame.surfarray.array_alpha(half.blurred(0.45)).astype(np.float32) / 255
    ragged, steep = 0.25 if scheme.road is Road.EDGED else 1.0, 8 if brush.is_close else 1
    worn = np.clip(0.5 + 2 * steep * (cover + 0.16 * ragged * patchy + 0.2 * ragged * fine - 0.55), 0, 0.92)
    land = _mix(_floats(scheme.ground[0]), scheme.ground[1], np.clip(0.4 + 0.5 * broad + 0.22 * patchy, 0, 1))
    if scheme.patches:
        third = 2.2 * half.mottle(2.4, 4) + 0.9 * patchy + 0.8 * fine
        land = _mix(land, scheme.patches, np.clip(0.42 + steep * (third - 0.42), 0, 0.85))
    land *= 1 + _relief(half, scheme.relief, broad, patchy, fine)[..., None]
    colours = (
        _mix(land, scheme.earth, worn) * (1 + 0.055 * scheme.grain * fine + 0.04 * scheme.grain * patchy)[..., None]
    )
    mixed = pygame.Surface(half.surface.size, depth=32)
    pygame.surfarray.blit_array(mixed, np.minimum(colours, 255).astype(np.uint8))
    brush.surface.blit(pygame.transform.smoothscale(mixed, brush.surface.size))


def _roughen(brush: Brush) -> None:
    """Grain as fine as the screen's pixels."""
    (left, top), (wide, high) = brush.px((0, 0)), brush.surface.size
    columns, rows = (range(round(start) % _GRIT - _GRIT, end, _GRIT) for start, end in ((left, wide), (top, high)))
    brush.surface.blits([(_grit(), (x, y)) for x in columns for y in rows])


@cache
def _grit() -> pygame.Surface:
    """Specks, each lit from the north-west."""
    chance, grit = np.random.default_rng(0), pygame.Surface((_GRIT, _GRIT), pygame.SRCALPHA)
    specks = chance.random((_GRIT // 2, _GRIT // 2)).repeat(2, axis=0).repeat(2, axis=1) ** 6
    light = specks - np.roll(specks, (1, 1), (0, 1)) + chance.normal(0, 0.15, specks.shape)
    pygame.surfarray.pixels3d(grit)[light > 0] = 255, 250, 220
    pygame.surfarray.pixels_alpha(grit)[:] = np.abs(light) * np.where(light > 0, 26, 44)
    return grit


def _relief(brush: Brush, relief: Relief, broad: Field, patchy: Field, fine: Field) -> Field:
    """How much lighter or darker the lie of the land makes each pixel."""
    x = brush.corner[0] + np.arange(brush.surface.width, dtype=np.float32)[:, None] / brush.zoom
    y = brush.corner[1] + np.arange(brush.surface.height, dtype=np.float32)[None, :] / brush.zoom
    light: NDArray[np.floating]
    match relief:
        case Relief.STRIPES:
            light = 0.06 * np.clip(brush.zoom / 3 * np.sin(x * np.pi / 1.5), -1, 1)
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
