"""Painting that must stay inside a shape."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame
import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import long_axis
from commandos.ui.art.brush import Brush


@frozen
class Plot:
    """A shape on a small surface of its own, with the smallest rectangle round it."""

    brush: Brush
    shape: BaseGeometry
    centre: Point
    bearing: float
    long: float
    wide: float

    def at(self, ahead: float, aside: float) -> Point:
        return self.centre.ahead(self.bearing, ahead).ahead(self.bearing + 90, aside)


@contextmanager
def stencil(table: Brush, whole: BaseGeometry, kept: BaseGeometry, seed: int) -> Iterator[Plot]:
    """Only the `kept` part reaches the table. The `whole` is painted, so that a breach does not change the rest."""
    box = table.box(whole).inflate(4, 4).clip(table.surface.get_rect())
    west, north = table.place(box.topleft)
    origin = (-west, -north)
    brush = Brush(pygame.Surface((max(1, box.width), max(1, box.height)), pygame.SRCALPHA), table.zoom, seed)
    centre, bearing, long, wide = long_axis(whole)
    shape = shapely.transform(whole, lambda points: points + origin)
    yield Plot(brush, shape, Point(centre.x + origin[0], centre.y + origin[1]), bearing, long, wide)
    if box:
        mask = brush.layer()
        mask.fill((255, 255, 255, 255), shapely.transform(kept, lambda points: points + origin))
        brush.surface.blit(mask.surface, special_flags=pygame.BLEND_RGBA_MULT)
        table.surface.blit(brush.surface, box)
