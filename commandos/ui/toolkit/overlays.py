"""Shapes painted on a translucent film, so that two overlapping are no darker than one."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.ui.art.brush import Ink
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import XY, Camera

_UNSEEN = 0.4  # pixels. Filling a shape takes longer for each of its corners
Outline = list[list[list[float]]]  # an outer ring, then its holes


def outlines(shapes: Sequence[BaseGeometry], zoom: float, origin: NDArray[np.float64]) -> list[Outline]:
    """The parts of all these shapes, in pixels."""
    parts = shapely.get_parts(shapely.simplify(list(shapes), _UNSEEN / zoom, preserve_topology=False))
    if (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts = shapely.get_parts(parts)
    rings, part = shapely.get_rings(
        parts[(shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)],
        return_index=True,
    )
    corners = (shapely.get_coordinates(rings) * zoom + origin).tolist()
    found: list[Outline] = [[] for _part in range(part[-1] + 1 if len(part) else 0)]
    start = 0
    for n, count in zip(part.tolist(), shapely.get_num_coordinates(rings).tolist(), strict=True):
        found[n].append(corners[start : start + count])
        start += count
    return found


def fill(surface: pygame.Surface, ink: Ink, parts: Sequence[Outline]) -> None:
    for outer, *holes in parts:  # pygame fills by parity, so a hole is only a detour of the outline
        pygame.draw.polygon(surface, ink, outer + [corner for hole in holes for corner in (*hole, outer[0])])


def trace(surface: pygame.Surface, ink: Ink, parts: Sequence[Outline], width: int = 1) -> None:
    for part in parts:
        for ring in part:
            pygame.draw.lines(surface, ink, True, ring, width)


def wash(
    surface: pygame.Surface, camera: Camera, shapes: Sequence[BaseGeometry], colour: palette.Colour, alpha: int
) -> None:
    """Shapes as one translucent film, with their outlines."""
    film, origin = shared_film(camera.rect.size), np.array(camera.pixel((0, 0))) - camera.rect.topleft
    film.fill((0, 0, 0, 0))
    parts = outlines(shapes, camera.zoom, origin)
    fill(film, (*colour, alpha), parts)
    trace(film, (*colour, 230), parts, 2)
    visible = camera.table_rect.clip(camera.rect)
    surface.blit(film, visible, visible.move(-camera.rect.x, -camera.rect.y))


def enlarged(
    camera: Camera, cells: pygame.Surface, corner: XY, side: float
) -> tuple[pygame.Surface, tuple[float, float]]:
    """The part in view of a picture whose pixels are squares of the table, and where it goes on the screen."""
    first, last = camera.point(camera.rect.topleft), camera.point(camera.rect.bottomright)
    left, top = (first.x - corner[0]) / side, (first.y - corner[1]) / side
    part = pygame.Rect(left - 1, top - 1, (last.x - first.x) / side + 3, (last.y - first.y) / side + 3).clip(
        cells.get_rect()
    )
    if not part:
        return pygame.Surface((0, 0)), (0, 0)
    # Smoothing stretches from the middle of the first pixel to that of the last.
    size = [max(1, round((count - 1) * side * camera.zoom)) for count in part.size]
    place = camera.pixel((corner[0] + (part.x + 0.5) * side, corner[1] + (part.y + 0.5) * side))
    return pygame.transform.smoothscale(cells.subsurface(part), size), place


@lru_cache(maxsize=1)
def shared_film(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA)
