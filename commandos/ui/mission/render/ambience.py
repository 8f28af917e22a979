"""Flames that flicker and water that moves. In an idle window, only their few pixels are drawn again."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache

import pygame
import shapely
from attrs import frozen

from commandos.games.mission.gear import Gear
from commandos.games.mission.table import Table
from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import RAISED, TerrainKind
from commandos.ui.art.miniatures import picture_of
from commandos.ui.mission.render.placing import Place, places
from commandos.ui.toolkit.pen import Pen

PHASES = 8
_MOST_RIPPLES, _RIPPLES_APART = 36, 3.0


@frozen
class _Spot:
    box: pygame.Rect
    pictures: tuple[pygame.Surface, ...]  # one for each phase
    under: pygame.Surface


class Ambience:
    def __init__(self) -> None:
        self.phase: int | None = None  # None until the window has had the focus, and in pictures
        self._spots: list[_Spot] = []

    def draw(self, pen: Pen, table: Table) -> None:
        self._spots = []
        if self.phase is None:
            return
        placed, (left, top) = places(table.figures.values(), pen.camera, pen.layout), pen.camera.pixel((0, 0))
        figures = [
            pygame.Rect(left + x - 1.5 * r, top + y - 1.5 * r, 3 * r, 3 * r) for x, y, r, _crowded in placed.values()
        ]
        port = pen.camera.rect.clip(pen.surface.get_rect())
        for n, (at, pictures, is_held) in enumerate(_stirring(pen, table, placed)):
            box = pictures[0].get_rect(center=pen.camera.pixel(at))
            if port.contains(box) and (is_held or box.collidelist(figures) < 0):
                turned = pictures[n * 3 % PHASES :] + pictures[: n * 3 % PHASES]
                self._spots.append(_Spot(box, turned, pen.surface.subsurface(box).copy()))
                pen.surface.blit(turned[self.phase], box)

    def redraw(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """In the next phase. A spot that something has since been drawn over is left alone."""
        last, self.phase = self.phase, ((self.phase or 0) + 1) % PHASES
        self._spots = [spot for spot in self._spots if last is not None and _shows(surface, spot, last)]
        for spot in self._spots:
            surface.blit(spot.under, spot.box)
            surface.blit(spot.pictures[self.phase], spot.box)
        return [spot.box for spot in self._spots]


def _shows(surface: pygame.Surface, spot: _Spot, phase: int) -> bool:
    (drawn := spot.under.copy()).blit(spot.pictures[phase])
    return pygame.image.tobytes(drawn, "RGB") == pygame.image.tobytes(surface.subsurface(spot.box), "RGB")


def _stirring(
    pen: Pen, table: Table, placed: dict[str, Place]
) -> Iterator[tuple[Point, tuple[pygame.Surface, ...], bool]]:
    """Each place, its pictures, and whether a figure holds it."""
    for lamp in table.site.lights:
        yield lamp.at, _flames(pen.layout.px(17 if lamp.fixed else 13)), False
    for figure in table.figures.values():
        if Gear.TORCH in figure.gear and figure.able and not figure.lies_low and not table.opponents(figure):
            x, y, radius, is_crowded = placed[figure.id]
            flame = Point(x, y).ahead(figure.facing - 28, (1.25 if is_crowded else 1.45) * radius)
            yield Point(flame.x / pen.camera.zoom, flame.y / pen.camera.zoom), _flames(round(0.8 * radius)), True
    for at, current in _ripples_of(table.ground):
        if not table.site.boat_under(at):
            yield at, _ripples(pen.layout.px(26), current), False


@lru_cache(maxsize=8)
def _flames(side: int) -> tuple[pygame.Surface, ...]:
    flame, pictures = picture_of("sign/flame", side), []
    for phase in range(PHASES):
        leaning = pygame.transform.rotozoom(flame, 5 * (phase * 3 % 5 - 2), 0.85 + phase * 5 % 4 / 14)
        pictures.append(picture := pygame.Surface((side * 3 // 2,) * 2, pygame.SRCALPHA))
        picture.blit(leaning, leaning.get_rect(center=picture.get_rect().center))
    return tuple(pictures)


@lru_cache(maxsize=8)
def _ripples(side: int, current: float) -> tuple[pygame.Surface, ...]:
    """A wavelet that drifts downstream as it comes and goes."""
    wave, pictures = picture_of("sign/wavelet", side // 2, current).copy(), []
    for phase in range(PHASES):
        wave.set_alpha(round(170 * math.sin(math.pi * (phase + 0.5) / PHASES)))
        pictures.append(picture := pygame.Surface((side, side), pygame.SRCALPHA))
        drifted = Point(side / 2, side / 2).ahead(current, side / 2 * (phase / PHASES - 0.45))
        picture.blit(wave, wave.get_rect(center=drifted.xy))
    return tuple(pictures)


@lru_cache(maxsize=2)
def _ripples_of(ground: MapShapes) -> list[tuple[Point, float]]:
    water = (
        ground.region(TerrainKind.WATER).buffer(-0.7).difference(ground.region(TerrainKind.BRIDGE, *RAISED).buffer(0.8))
    )
    chance, apart = random.Random(1), max(_RIPPLES_APART, math.sqrt(water.area / _MOST_RIPPLES))
    places = (
        Point((x + chance.random() / 2) * apart, (y + chance.random() / 2) * apart)
        for x in range(math.ceil(ground.size.x / apart))
        for y in range(math.ceil(ground.size.y / apart))
    )
    wet = [at for at in places if shapely.contains_xy(water, *at.xy)]
    return [(at, piece.current or 0.0 if (piece := ground.current_at(at)) else 0.0) for at in wet]
