"""Small signs, drawn in a square from −1 to 1."""

import math
from enum import Enum, auto
from functools import lru_cache

import pygame
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from commandos.ui.art.brush import Brush
from commandos.ui.toolkit.palette import Colour

SUPERSAMPLING = 4


class Emblem(Enum):
    DAGGER = auto()
    BOMB = auto()
    BOW = auto()
    MASK = auto()
    HELMET = auto()
    CROWN = auto()
    PAW = auto()
    SKULL = auto()
    STAR = auto()
    DOWN = auto()
    UP = auto()
    TICK = auto()
    CROSS = auto()
    RING = auto()
    EYE = auto()
    SWORDS = auto()
    DIE = auto()
    FIST = auto()
    WAVE = auto()
    FLAME = auto()
    HOOK = auto()
    LOCK = auto()
    DOOR = auto()
    DOORWAY = auto()
    CHEST = auto()
    JAWS = auto()
    FLAG = auto()
    BOLT = auto()
    SPIRAL = auto()
    LEAF = auto()
    CASTLE = auto()
    TOWN = auto()
    TENT = auto()
    TOWER = auto()
    SPIRES = auto()
    ROCKET = auto()
    SHIELD = auto()
    COG = auto()
    HORSESHOE = auto()
    WINGS = auto()
    SPEAR = auto()
    AXE = auto()


def _disc(x: float, y: float, radius: float) -> BaseGeometry:
    return shapely.Point(x, y).buffer(radius)


def _stroke(width: float, *points: tuple[float, float]) -> BaseGeometry:
    return LineString(points).buffer(width / 2)


def _blade(angle: float) -> BaseGeometry:
    blade = Polygon([(0, -1.2), (0.24, -0.7), (0.2, 0.3), (-0.2, 0.3), (-0.24, -0.7)])
    return affinity.rotate(
        blade | _stroke(0.2, (-0.45, 0.38), (0.45, 0.38)) | _stroke(0.26, (0, 0.4), (0, 0.98)), angle, (0, 0)
    )


def _sword() -> BaseGeometry:
    """Slim, or two that cross would make a blot."""
    blade = Polygon([(0, -1.38), (0.14, -1.05), (0.12, 0.7), (-0.12, 0.7), (-0.14, -1.05)])
    return blade | _stroke(0.17, (-0.34, 0.72), (0.34, 0.72)) | _stroke(0.2, (0, 0.7), (0, 1.2))


def _tower(x: float, top: float, half: float) -> BaseGeometry:
    gaps = [shapely.box(x + side * half * 0.2, top - 1, x + side * half * 0.6, top + half * 0.5) for side in (-1, 1)]
    return shapely.box(x - half, top, x + half, 0.85) - shapely.union_all(gaps)


def _shape(emblem: Emblem) -> BaseGeometry:
    match emblem:
        case Emblem.DAGGER:
            return _blade(45)
        case Emblem.SWORDS:
            return shapely.union_all([affinity.rotate(_sword(), angle, (0, 0)) for angle in (45, -45)])
        case Emblem.BOMB:
            fuse = _stroke(0.16, (0.2, -0.2), (0.45, -0.6), (0.7, -0.68)) | _disc(0.74, -0.72, 0.2)
            return (_disc(-0.12, 0.22, 0.72) | fuse) - _disc(-0.38, -0.02, 0.16)
        case Emblem.BOW:
            limb = (_disc(-0.5, 0, 1.02) - _disc(-0.66, 0, 0.96)) & shapely.box(-0.3, -1, 1, 1)
            arrow = _stroke(0.16, (-0.85, 0), (0.7, 0)) | Polygon([(1.12, 0), (0.62, -0.3), (0.62, 0.3)])
            return affinity.rotate(limb | arrow | _stroke(0.09, (-0.27, -0.92), (-0.27, 0.92)), -45, (0, 0))
        case Emblem.MASK:
            return (_disc(-0.45, 0, 0.54) | _disc(0.45, 0, 0.54)) - _disc(-0.44, 0, 0.22) - _disc(0.44, 0, 0.22)
        case Emblem.HELMET:
            helm = _disc(0, -0.2, 0.72) | Polygon([(-0.72, -0.2), (0.72, -0.2), (0.66, 0.66), (0, 0.95), (-0.66, 0.66)])
            return helm - shapely.box(-0.5, -0.2, 0.5, 0.06) - shapely.box(-0.12, 0, 0.12, 1)
        case Emblem.CROWN:
            return Polygon([(-0.72, 0.62), (-0.92, -0.5), (-0.38, 0), (0, -0.8), (0.38, 0), (0.92, -0.5), (0.72, 0.62)])
        case Emblem.PAW:
            toes = [_disc(x, y, 0.23) for x, y in ((-0.7, -0.1), (-0.27, -0.56), (0.27, -0.56), (0.7, -0.1))]
            return shapely.union_all([_disc(0, 0.36, 0.48), *toes])
        case Emblem.SKULL:
            head = _disc(0, -0.16, 0.76) | shapely.box(-0.42, 0.3, 0.42, 0.88)
            gaps = _disc(-0.32, -0.08, 0.22) | _disc(0.32, -0.08, 0.22)
            return head - gaps - _stroke(0.08, (-0.15, 0.58), (-0.15, 1)) - _stroke(0.08, (0.15, 0.58), (0.15, 1))
        case Emblem.STAR:
            tips = [(n * math.tau / 10, 0.44 if n % 2 else 1.0) for n in range(10)]
            return Polygon([(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in tips])
        case Emblem.DOWN:
            return shapely.box(-0.28, -0.85, 0.28, 0) | Polygon([(-0.8, 0), (0.8, 0), (0, 0.9)])
        case Emblem.UP:
            return affinity.rotate(_shape(Emblem.DOWN), 180, (0, 0))
        case Emblem.TICK:
            return _stroke(0.36, (-0.72, 0.05), (-0.22, 0.58), (0.75, -0.58))
        case Emblem.CROSS:
            return _stroke(0.36, (-0.62, -0.62), (0.62, 0.62)) | _stroke(0.36, (-0.62, 0.62), (0.62, -0.62))
        case Emblem.RING:
            return _disc(0, 0, 0.8) - _disc(0, 0, 0.56)
        case Emblem.DIE:
            pips = shapely.union_all([_disc(n, -n, 0.21) for n in (-0.45, 0, 0.45)])
            return shapely.box(-0.7, -0.7, 0.7, 0.7).buffer(0.25) - pips
        case Emblem.FIST:
            knuckles = [_stroke(0.34, (x, -0.55), (x, -0.1)) for x in (-0.57, -0.19, 0.19, 0.57)]
            return shapely.union_all([*knuckles, Polygon([(-0.74, 0.14), (0.74, 0.14), (0.45, 0.85), (-0.45, 0.85)])])
        case Emblem.WAVE:
            return shapely.union_all(
                [_stroke(0.22, *((x / 6, y + 0.16 * math.sin(x * 1.1)) for x in range(-5, 6))) for y in (-0.5, 0, 0.5)]
            )
        case Emblem.FLAME:
            return (_disc(0, 0.35, 0.58) | Polygon([(-0.55, 0.15), (0.1, -0.98), (0.57, 0.25)])) - _disc(0, 0.5, 0.22)
        case Emblem.HOOK:
            return ((_disc(0, 0.05, 0.85) - _disc(0, 0, 0.62)) & shapely.box(-1, 0, 1, 1)) | _stroke(
                0.26, (0, -0.8), (0, 0.75)
            )
        case Emblem.LOCK:
            return (_disc(0, -0.35, 0.52) - _disc(0, -0.35, 0.28)) | shapely.box(-0.68, -0.15, 0.68, 0.85)
        case Emblem.DOOR:
            return shapely.box(-0.55, -0.85, 0.55, 0.85) - _disc(0.22, 0.05, 0.17)
        case Emblem.DOORWAY:
            return shapely.box(-0.65, -0.85, 0.65, 0.85) - shapely.box(-0.35, -0.55, 0.35, 1)
        case Emblem.CHEST:
            return (shapely.box(-0.7, -0.45, 0.7, 0.5).buffer(0.15) - shapely.box(-1, -0.16, 1, 0)) | _disc(
                0, -0.05, 0.22
            )
        case Emblem.JAWS:
            teeth = [(n * math.tau / 16, 0.32 if n % 2 else 0.74) for n in range(16)]
            return _disc(0, 0, 0.95) - Polygon(
                [(radius * math.sin(angle), radius * math.cos(angle)) for angle, radius in teeth]
            )
        case Emblem.FLAG:
            return _stroke(0.2, (-0.55, -0.8), (-0.55, 0.85)) | Polygon([(-0.55, -0.8), (0.85, -0.35), (-0.55, 0.15)])
        case Emblem.BOLT:
            return Polygon([(0.35, -1), (-0.6, 0.15), (-0.05, 0.15), (-0.35, 1), (0.6, -0.2), (0.05, -0.2)])
        case Emblem.SPIRAL:
            return _stroke(0.2, *((n / 30 * math.cos(n / 2.2), n / 30 * math.sin(n / 2.2)) for n in range(2, 27)))
        case Emblem.LEAF:
            return (_disc(-0.42, -0.42, 1.12) & _disc(0.42, 0.42, 1.12)) - _stroke(0.1, (-0.6, 0.6), (0.3, -0.3))
        case Emblem.EYE:
            return ((_disc(0, 0.55, 1.14) & _disc(0, -0.55, 1.14)) - _disc(0, 0, 0.44)) | _disc(0, 0, 0.24)
        case Emblem.CASTLE:
            keep = shapely.union_all([_tower(-0.62, -0.45, 0.33), _tower(0.62, -0.45, 0.33), _tower(0, -0.95, 0.33)])
            return keep.union(shapely.box(-0.9, 0, 0.9, 0.85)) - _stroke(0.4, (0, 0.45), (0, 1))
        case Emblem.TOWER:
            return _tower(0, -0.85, 0.6) - _stroke(0.36, (0, 0.45), (0, 1))
        case Emblem.TOWN:
            roofs = ((-0.62, -0.15, 0.34), (0.02, -0.95, 0.24), (0.64, -0.35, 0.32))
            houses = [
                Polygon([(x - w, 0.8), (x - w, y + 0.45), (x, y), (x + w, y + 0.45), (x + w, 0.8)]) for x, y, w in roofs
            ]
            return shapely.union_all(houses) - _disc(0.02, -0.2, 0.11)
        case Emblem.TENT:
            return Polygon([(-0.95, 0.7), (0, -0.8), (0.95, 0.7), (0.26, 0.7), (0, 0.05), (-0.26, 0.7)])
        case Emblem.SPIRES:
            peaks = ((-0.6, -0.2), (0, -1), (0.6, -0.45))
            return shapely.union_all(
                [
                    Polygon([(x - 0.38, 0.85), (x - 0.16, y + 0.4), (x, y), (x + 0.16, y + 0.4), (x + 0.38, 0.85)])
                    for x, y in peaks
                ]
            )
        case Emblem.ROCKET:
            hull = _disc(-0.95, 0, 1.32) & _disc(0.95, 0, 1.32) & shapely.box(-1, -1, 1, 0.6)
            return (hull | Polygon([(-0.72, 0.92), (0, -0.2), (0.72, 0.92), (0, 0.6)])) - _disc(0, -0.2, 0.15)
        case Emblem.SHIELD:
            return Polygon([(0, -0.85), (0.7, -0.6), (0.6, 0.3), (0, 0.88), (-0.6, 0.3), (-0.7, -0.6)]).buffer(0.06)
        case Emblem.HORSESHOE:
            shoe = _disc(0, -0.1, 0.85) - _disc(0, -0.1, 0.42) - shapely.box(-0.34, 0, 0.34, 1)
            return shoe | shapely.box(-0.72, 0.5, -0.34, 0.88) | shapely.box(0.34, 0.5, 0.72, 0.88)
        case Emblem.SPEAR:
            return Polygon([(0, -1), (0.42, -0.15), (0, 0.1), (-0.42, -0.15)]) | _stroke(0.24, (0, 0), (0, 0.9))
        case Emblem.AXE:
            return (_disc(0, -0.3, 0.85) - _disc(0, -1.1, 0.55) - _disc(0, 0.5, 0.55)) | _stroke(
                0.22, (0, -0.6), (0, 0.9)
            )
        case Emblem.WINGS:
            half = [(0, -0.35), (0.3, -0.1), (1, -0.7), (0.85, 0.1), (0.3, 0.35), (0, 0.85)]
            return Polygon([*half, *((-x, y) for x, y in reversed(half))])
        case Emblem.COG:
            cogs = [affinity.rotate(shapely.box(-0.17, -0.92, 0.17, 0.92), 45 * n, (0, 0)) for n in range(4)]
            return shapely.union_all([_disc(0, 0, 0.66), *cogs]) - _disc(0, 0, 0.28)


@lru_cache(maxsize=512)
def emblem_image(emblem: Emblem, side: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((side * SUPERSAMPLING,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    Brush(large, large.width / 2).fill(colour, affinity.translate(_shape(emblem), 1, 1))
    return pygame.transform.smoothscale(large, (side, side))


def stamp(surface: pygame.Surface, emblem: Emblem, centre: tuple[float, float], side: float, colour: Colour) -> None:
    image = emblem_image(emblem, max(2, round(side)), colour)
    surface.blit(image, image.get_rect(center=centre))
