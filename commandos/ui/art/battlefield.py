"""A table measured in centimetres, painted with the missions' brushes, and with hills."""

import random
from collections.abc import Hashable
from functools import lru_cache
from typing import Protocol

import numpy as np
import pygame
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes, build_map_shapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape, Look, Piece, TerrainKind, area
from commandos.ui.art.brush import Brush, along, polygons
from commandos.ui.art.scenery import Scenery
from commandos.ui.toolkit.camera import XY, Camera

_INCH = 2.5  # centimetres
_SHARP, _SOFT, _LARGEST = 30.0, 12.0, 5_000_000  # pixels to the inch; pixels in all
_KINDS = {
    "wood": TerrainKind.WOOD,
    "rough": TerrainKind.ROUGH,
    "ford": TerrainKind.WATER,
    "water": TerrainKind.WATER,
    "cliff": TerrainKind.BUILDING,
    "low_wall": TerrainKind.LOW_WALL,
    "high_wall": TerrainKind.WALL,
    "building": TerrainKind.BUILDING,
    "road": TerrainKind.ROAD,
}
_PLOT = 2.1  # inches from one house to the next
_GLOOM, _DROP = (26, 36, 62, 72), (206, 220, 240)
_A_DROP = 1100  # square pixels, in the usual window


@lru_cache(maxsize=1)
def rain(size: tuple[int, int], scale: float) -> pygame.Surface:
    film, chance = pygame.Surface(size, pygame.SRCALPHA), random.Random(0)
    film.fill(_GLOOM)
    for _drop in range(round(size[0] * size[1] / scale**2 / _A_DROP)):
        x, y, fall = chance.uniform(0, size[0]), chance.uniform(0, size[1]), chance.uniform(6, 15) * scale
        pygame.draw.line(film, (*_DROP, chance.randint(35, 95)), (x, y), (x - fall / 3, y + fall))
    return film


class Feature(Hashable, Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def points(self) -> tuple[Point, ...]: ...


class Battlefield(Scenery):
    """It is painted in inches, and asked in centimetres."""

    def __init__(
        self, zoom: float, ground: MapShapes, landscape: Landscape, hills: BaseGeometry, villages: BaseGeometry
    ) -> None:
        super().__init__(zoom)
        self._ground, self._landscape, self._hills, self._villages = ground, landscape, hills, villages

    @property
    def painting(self) -> tuple[pygame.Surface, float]:
        """With its pixels to the centimetre."""
        return self.image(self._ground, self._landscape), self.zoom / _INCH

    def seen_by(self, camera: Camera) -> tuple[pygame.Surface, XY]:
        """What it shows, painted at its zoom; and the pixel where that begins."""
        first, last = camera.point(camera.rect.topleft), camera.point(camera.rect.bottomright)
        part = shapely.box(first.x / _INCH, first.y / _INCH, last.x / _INCH, last.y / _INCH)
        brush = self.close_up(self._ground, self._landscape, part, camera.zoom * _INCH)
        return brush.surface, camera.pixel((brush.corner[0] * _INCH, brush.corner[1] * _INCH))

    def _raise_the_ground(self, brush: Brush) -> None:
        """The lowest contour is the hill's very edge, which is what the rules go by."""
        film = brush.layer()
        film.fill((150, 128, 92, 190), self._villages)
        for step in range(3) if not self._hills.is_empty else ():
            level = self._hills.buffer(-1.1 * step)
            foot = level.difference(affinity.translate(level, -0.3, -0.3))
            film.fill((236, 226, 150, 36 + 22 * step), level)
            film.fill((255, 250, 205, 120), level.difference(affinity.translate(level, 0.16, 0.16)))
            film.fill((28, 30, 14, 105), foot)
        brush.surface.blit(film.softened(0.14))
        marks = brush.layer()
        for part in polygons(shapely.union(self._hills, self._villages)):
            marks.fill((46, 40, 20, 170), part.boundary.buffer(0.04))
        for at, bearing in along(self._hills.buffer(-0.2), 0.45):
            marks.block((46, 40, 20, 110), at, bearing, 0.06, 0.4)
        brush.surface.blit(marks.surface)


def _houses(village: BaseGeometry) -> list[Piece]:
    houses, chance = list[Piece](), np.random.default_rng(1)
    for part in polygons(village):
        left, top, right, bottom = part.bounds
        for x in np.arange(left + 1.1, right, _PLOT):
            for y in np.arange(top + 1.1, bottom, _PLOT):
                house = affinity.rotate(
                    shapely.box(x - 0.7, y - 0.45, x + 0.7, y + 0.45), chance.uniform(-20, 20) + 90 * chance.integers(2)
                )
                if part.contains(house):
                    corners = tuple(Point(*each) for each in shapely.get_coordinates(house)[:4].tolist())
                    houses.append(
                        Piece(
                            TerrainKind.BUILDING, corners, look=(Look.TILES, Look.THATCH)[len(houses) % 2], height=1.5
                        )
                    )
    return houses[:400]


@lru_cache(maxsize=4)
def battlefield(size: Point, terrain: tuple[Feature, ...], landscape: Landscape, sharp: bool) -> Battlefield:
    inches = [(each.kind, tuple(Point(at.x / _INCH, at.y / _INCH) for at in each.points)) for each in terrain]
    hills, villages, fords = (
        shapely.union_all([area(points) for kind, points in inches if kind == wanted])
        for wanted in ("hill", "village", "ford")
    )
    pieces = [
        Piece(_KINDS[kind], points, look=Look.ROCK if kind == "cliff" else None)
        for kind, points in inches
        if kind not in ("hill", "village", "water")
    ]
    for points in (points for kind, points in inches if kind == "water"):
        for part in polygons(area(points).difference(fords)):
            outline = tuple(Point(*each) for each in shapely.get_coordinates(part.exterior).tolist())
            pieces.append(Piece(TerrainKind.WATER, outline, deep=True))
    table = Point(size.x / _INCH, size.y / _INCH)
    zoom = min(_SHARP if sharp else _SOFT, (_LARGEST / table.x / table.y) ** 0.5)
    return Battlefield(zoom, build_map_shapes(table, (*pieces, *_houses(villages))), landscape, hills, villages)
