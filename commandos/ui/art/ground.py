"""The open ground: the small things that lie on it, the earth trodden along roads and round walls, and the roads."""

import math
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
from commandos.ui.art.landscapes import Decal, Litter, Relief, Road, Scheme
from commandos.ui.art.paving import cobble, courses, flagstones
from commandos.ui.toolkit.palette import Colour, shade

Field = NDArray[np.float32]
ROAD_WIDTH = 1.7
_PAVING = (134, 126, 112)
FURROW = 0.5  # from one row of stubble to the next
_CLUMP_SPREAD = 0.28


def strew(brush: Brush, litter: Litter, region: BaseGeometry, scheme: Scheme) -> None:
    points, gauss = brush.scatter(region, litter.density), brush.chance.gauss
    if litter.clump > 1:
        near = (Point(gauss(x, _CLUMP_SPREAD), gauss(y, _CLUMP_SPREAD)) for x, y, _on in points * litter.clump)
        points = [at for at in near if shapely.contains_xy(region, at.x, at.y)]
    for at in points:
        _MARKS[litter.mark](brush, at, litter, scheme)


def _tuft(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    colour, uniform = brush.chance.choice(litter.colours), brush.chance.uniform
    for lean in (-28, 0, 28):
        brush.line(colour, at.xy, at.ahead(lean + uniform(-14, 14), uniform(0.4 * litter.size, litter.size)).xy, 0.025)


def _stubble(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    colour, y = brush.chance.choice(litter.colours), round(at.y / FURROW) * FURROW + brush.chance.uniform(0, 0.08)
    for x in (at.x - 0.08, at.x, at.x + 0.08):
        brush.line(colour, (x, y), (x + 0.03, y - litter.size * brush.chance.uniform(0.5, 1)), 0.025)


def _dot(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    brush.disc(brush.chance.choice(litter.colours), at.xy, litter.size)


def _pebble(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    size = brush.chance.uniform(0.025, litter.size)
    brush.disc(shade(scheme.earth, 0.68), (at.x + 0.02, at.y + 0.025), size)
    brush.disc(shade(litter.colours[0], brush.chance.uniform(0.85, 1.1)), at.xy, size)


def _leaf(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    turn, half = brush.chance.uniform(0, 180), litter.size * brush.chance.uniform(0.35, 0.65)
    corners = (at.ahead(turn + 90 * n, half / (1 + n % 2)).xy for n in range(4))
    brush.polygon(brush.chance.choice(litter.colours), corners)


def _puddle(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    size, phase = litter.size * brush.chance.uniform(0.5, 1.1), brush.chance.uniform(0, math.tau)
    angles = [n * math.tau / 16 for n in range(16)]
    rim = [(a, size * (1 + 0.18 * math.sin(3 * a + phase) + 0.15 * math.sin(2 * a + 5 * phase))) for a in angles]
    for colour, grown in ((shade(scheme.earth, 0.62), 0.04), (litter.colours[0], 0.0)):
        brush.polygon(
            colour, ((at.x + (1.5 * r + grown) * math.cos(a), at.y + (0.8 * r + grown) * math.sin(a)) for a, r in rim)
        )
    brush.block(shade(litter.colours[0], 1.3), at.ahead(315, size / 4), 90, size * 0.8, 0.01)


def _spray(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    """A small plant in flower."""
    colour, uniform = brush.chance.choice(litter.colours), brush.chance.uniform
    brush.disc(shade(scheme.ground[0], 0.76), (at.x + 0.02, at.y + 0.03), litter.size * 0.8)
    for turn in range(0, 360, 45):
        brush.disc(shade(colour, uniform(0.8, 1.1)), at.ahead(turn * 3, litter.size * uniform(0.1, 0.95)).xy, 0.042)


def _crack(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    heading = brush.chance.uniform(30, 110)
    for _leg in range(4):
        end = at.ahead(heading + brush.chance.uniform(-50, 50), litter.size * brush.chance.uniform(0.4, 1))
        brush.line(litter.colours[0], at.xy, end.xy, 0.025)
        at = end


def _footprints(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    heading = brush.chance.uniform(0, 360)
    for step in range(-1, 2):
        foot = at.ahead(heading, step * litter.size * 1.8).ahead(heading + 90, step % 2 * litter.size)
        brush.block(litter.colours[0], foot, heading, litter.size, litter.size * 0.35)


_MARKS = {
    Decal.TUFT: _tuft,
    Decal.STUBBLE: _stubble,
    Decal.DOT: _dot,
    Decal.PEBBLE: _pebble,
    Decal.LEAF: _leaf,
    Decal.PUDDLE: _puddle,
    Decal.SPRAY: _spray,
    Decal.CRACK: _crack,
    Decal.FOOTPRINTS: _footprints,
}


def paint_roads(brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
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
