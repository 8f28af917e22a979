"""A stand seen from above, with its miniatures. Its front edge is pale."""

from enum import Enum, auto
from functools import lru_cache

import pygame
import shapely
from shapely import affinity

from commandos.geometry.stands import Size
from commandos.ui.art.brush import OUTLINE, TIMBER, Brush
from commandos.ui.toolkit.palette import PAPER, Colour, shade

DETAILED = 7.0  # pixels to the centimetre, from which miniatures can be made out
_FINE = 48
_STEEL, _HORSE, _HIDE = (206, 210, 214), (120, 84, 54), (96, 120, 78)


class Figurine(Enum):
    SPEARS = auto()
    BOWS = auto()
    RIDERS = auto()
    CHARIOT = auto()
    BEAST = auto()
    FLYER = auto()
    GUN = auto()
    TOWER = auto()


def _oval(brush: Brush, colour: Colour, x: float, y: float, wide: float, long: float) -> None:
    body = affinity.scale(shapely.Point(x, y).buffer(0.5), wide, long)
    brush.fill(OUTLINE, body.buffer(0.05))
    brush.fill(colour, body)


def _man(brush: Brush, coat: Colour, x: float, y: float) -> None:
    _oval(brush, coat, x, y, 0.56, 0.34)
    brush.boss(_STEEL, (x, y), 0.17)


def _horse(brush: Brush, x: float, y: float) -> None:
    _oval(brush, _HORSE, x, y, 0.48, 1.35)
    _oval(brush, shade(_HORSE, 0.8), x, y - 0.78, 0.24, 0.55)


def _miniatures(brush: Brush, kind: Figurine, coat: Colour, size: Size) -> None:
    x, y = size.front / 2, size.depth / 2
    files = [(n + 0.5) * size.front / round(size.front / 0.68) for n in range(round(size.front / 0.68))]
    match kind:
        case Figurine.SPEARS | Figurine.BOWS:
            for row in (y + 0.55, y - 0.15):
                for file in files:
                    if kind is Figurine.SPEARS:
                        brush.line(_STEEL, (file + 0.24, row), (file + 0.24, row - 0.55), 0.06)
                    else:
                        brush.line(shade(TIMBER, 1.5), (file - 0.25, row - 0.3), (file + 0.25, row - 0.3), 0.07)
                    _man(brush, coat, file, row)
        case Figurine.RIDERS:
            for row in (y - 0.55, y + 1.15):
                for file in (x - 0.45, x + 0.45):
                    _horse(brush, file, row)
                    _man(brush, coat, file, row)
        case Figurine.CHARIOT:
            for way in (-1, 1):
                _horse(brush, x + 0.33 * way, y - 0.5)
                _oval(brush, OUTLINE, x + 0.72 * way, y + 0.9, 0.1, 0.9)
            brush.fill(TIMBER, shapely.box(x - 0.55, y + 0.4, x + 0.55, y + 1.4))
            _man(brush, coat, x, y + 0.9)
        case Figurine.BEAST:
            _oval(brush, _HIDE, x, y + 0.2, 1.5, min(2.4, size.depth - 0.8))
            brush.line(shade(TIMBER, 1.3), (x + 0.6, y), (x + 0.7, y - 1.3), 0.25)
            brush.boss(shade(_HIDE, 1.4), (x, y - 0.5), 0.45)
        case Figurine.FLYER:
            for way in (-1, 1):
                wing = [(x, y - 0.6), (x + 0.92 * way, y - 1.0), (x + 0.92 * way, y + 0.9), (x, y + 0.4)]
                brush.polygon(shade(coat, 1.15), wing)
            _oval(brush, PAPER, x, y, 0.42, size.depth - 0.9)
        case Figurine.GUN:
            for way in (-1, 1):
                _oval(brush, TIMBER, x + 0.5 * way, y - 0.2, 0.16, 1.1)
                _man(brush, coat, x + 0.5 * way, size.depth - 0.5)
            _oval(brush, (64, 66, 72), x, y - 0.3, 0.42, min(2.2, size.depth - 0.7))
        case Figurine.TOWER:
            brush.boss((170, 166, 160), (x, y), x - 0.2)
            brush.boss(coat, (x, y), x - 1.0)


@lru_cache(maxsize=64)
def _upright(kind: Figurine | None, colour: Colour, size: Size) -> pygame.Surface:
    brush = Brush(pygame.Surface((round(size.front * _FINE), round(size.depth * _FINE)), pygame.SRCALPHA), _FINE)
    edge, base = 0.12 if kind else 0.16, shapely.box(0, 0, *size)
    brush.fill(OUTLINE, base)
    brush.fill(shade(colour, 0.78 if kind else 1.0), inside := base.buffer(-edge))
    if kind is not Figurine.TOWER:
        brush.fill(PAPER, inside.intersection(shapely.box(0, 0, size.front, 0.22 if kind else 0.5)))
    if kind:
        _miniatures(brush, kind, shade(colour, 1.45), size)
    return brush.surface


@lru_cache(maxsize=1024)
def stand_image(kind: Figurine, colour: Colour, size: Size, zoom: float, facing: int) -> pygame.Surface:
    upright = _upright(kind if zoom >= DETAILED or kind is Figurine.TOWER else None, colour, size)
    twice = pygame.transform.smoothscale(upright, [max(1, round(2 * side * zoom)) for side in size])
    turned = pygame.transform.rotate(twice, -facing)
    return pygame.transform.smoothscale(turned, [max(1, (side + 1) // 2) for side in turned.size])
