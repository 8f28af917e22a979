"""Paints the land of a campaign's map. One unit is the distance between two neighbours."""

import math
from functools import lru_cache

import pygame

from commandos.campaign.hexes import Cell, HexMap, Land, centre
from commandos.ui.art.brush import XY, Brush
from commandos.ui.toolkit.palette import Colour, shade

RADIUS = 1 / math.sqrt(3)
MARGIN = 0.75
_FINENESS = 2
_WATER = (92, 150, 190)
_GROUNDS = {
    Land.PLAIN: (176, 186, 124),
    Land.WOODS: (156, 176, 112),
    Land.HILLS: (184, 176, 122),
    Land.RIVER: (168, 186, 128),
    Land.DESERT: (222, 196, 136),
    Land.ICE: (212, 226, 232),
    Land.ASH: (138, 124, 120),
    Land.FOREST: (62, 100, 66),
    Land.MOUNTAIN: (126, 120, 112),
}


def corners(at: XY | pygame.Vector2, radius: float) -> list[XY]:
    x, y = at
    return [(x + radius * math.sin(n * math.tau / 6), y - radius * math.cos(n * math.tau / 6)) for n in range(6)]


def extent(land: HexMap) -> XY:
    places = [centre(cell) for cell in (*land.lands, *(caption.at for caption in land.captions))]
    return max(x for x, _y in places) + 2 * MARGIN, max(y for _x, y in places) + 2 * MARGIN


def place(cell: Cell) -> XY:
    x, y = centre(cell)
    return x + MARGIN, y + MARGIN


@lru_cache(maxsize=4)
def painted(land: HexMap, zoom: float) -> pygame.Surface:
    size = [round(side * zoom) for side in extent(land)]
    brush = Brush(pygame.Surface([side * _FINENESS for side in size], pygame.SRCALPHA), zoom * _FINENESS)
    for cell in land.lands:
        brush.polygon((46, 42, 36), corners(place(cell), RADIUS + 0.05))
    for cell, kind in land.lands.items():
        ground = shade(_GROUNDS[kind], brush.chance.uniform(0.96, 1.04))
        brush.polygon(shade(ground, 0.8), corners(place(cell), RADIUS))
        brush.polygon(ground, corners(place(cell), RADIUS - 0.014))
    brush.weather(0.06, 0.35)
    _rivers(brush, land)
    for cell, kind in land.lands.items():
        _furnish(brush, kind, *place(cell))
    return pygame.transform.smoothscale(brush.surface, size)


def _rivers(brush: Brush, land: HexMap) -> None:
    wet = [cell for cell, kind in land.lands.items() if kind is Land.RIVER]
    reaches = [
        (place(cell), place(other)) for cell in wet for other in land.touching(cell) if other in wet and cell < other
    ]
    for colour, width in ((shade(_WATER, 0.7), 0.075), (_WATER, 0.058)):
        for cell in wet:
            brush.disc(colour, place(cell), width * (1 if set(wet) & set(land.touching(cell)) else 3))
        for (ax, ay), (bx, by) in reaches:
            for n in range(41):
                along, aside = n / 40, 0.09 * math.sin(n / 40 * math.tau)
                brush.disc(
                    colour,
                    (ax + (bx - ax) * along - (by - ay) * aside, ay + (by - ay) * along + (bx - ax) * aside),
                    width,
                )


def _spots(brush: Brush, x: float, y: float, count: int, spread: float) -> list[XY]:
    """A sunflower's seeds, from the back to the front."""
    turn = brush.chance.uniform(0, math.tau)
    seeds = ((spread * math.sqrt((n + 0.6) / count), turn + n * 2.4) for n in range(count))
    return sorted(
        ((x + far * math.cos(angle), y + far * math.sin(angle)) for far, angle in seeds), key=lambda at: at[1]
    )


def _peak(brush: Brush, colour: Colour, x: float, y: float, half: float, height: float) -> None:
    brush.polygon(shade(colour, 1.12), [(x - half, y), (x, y - height), (x + half * 0.15, y)])
    brush.polygon(shade(colour, 0.72), [(x + half * 0.15, y), (x, y - height), (x + half, y)])


def _mound(brush: Brush, colour: Colour, x: float, y: float, half: float, height: float) -> None:
    crest = [(x - half * math.cos(n * math.pi / 12), y - height * math.sin(n * math.pi / 12) ** 1.5) for n in range(12)]
    brush.polygon(shade(colour, 0.8), [*crest, (x + half, y)])
    brush.polygon(shade(colour, 1.1), [*crest[:8], (x + half * 0.1, y)])


def _furnish(brush: Brush, kind: Land, x: float, y: float) -> None:
    ground = _GROUNDS[kind]
    match kind:
        case Land.FOREST | Land.WOODS:
            for at_x, at_y in _spots(brush, x, y + 0.08, 22 if kind.blocks else 6, 0.41 if kind.blocks else 0.36):
                _peak(brush, shade((58, 116, 70), brush.chance.uniform(0.85, 1.2)), at_x, at_y, 0.075, 0.2)
        case Land.MOUNTAIN:
            for across, down, height in ((-0.18, 0.04, 0.4), (0.2, 0.1, 0.42), (-0.02, 0.33, 0.52)):
                _peak(brush, (158, 150, 140), x + across, y + down, 0.27, height)
                _peak(brush, (226, 230, 234), x + across, y + down - height * 0.7, 0.081, height * 0.3)
        case Land.HILLS | Land.DESERT:
            for at_x, at_y in _spots(brush, x, y + 0.06, 4, 0.31):
                _mound(brush, ground, at_x, at_y, 0.17, 0.14 if kind is Land.HILLS else 0.06)
        case Land.ICE | Land.ASH:
            for at_x, at_y in _spots(brush, x, y + 0.04, 6, 0.37):
                _peak(brush, shade(ground, 0.92), at_x, at_y, 0.06, brush.chance.uniform(0.06, 0.14))
        case Land.PLAIN:
            for at_x, at_y in _spots(brush, x, y, 7, 0.4):
                for lean in (-0.02, 0.0, 0.02):
                    brush.line(shade(ground, 0.78), (at_x + lean, at_y), (at_x + 2 * lean, at_y - 0.035), 0.008)
        case Land.RIVER:
            pass
