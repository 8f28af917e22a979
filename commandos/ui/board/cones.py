"""Fields of view: solid as far as a prone figure is seen, hatched as far as a standing one is."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.mission.fields import FieldOfView
from commandos.mission.state import Vigilance
from commandos.ui import palette
from commandos.ui.art.brush import Ink, polygons
from commandos.ui.board.camera import Camera

_SOLID = {Vigilance.PATROUILLE: 84, Vigilance.ATTENTIF: 112, Vigilance.ALERTE: 46}


def _rings(shape: BaseGeometry, zoom: float, origin: NDArray[np.float64]) -> list[list[list[list[float]]]]:
    """Each part's outline and holes, in pixels."""
    parts = [shape] if isinstance(shape, shapely.Polygon) and not shape.is_empty else polygons(shape)
    return [
        [
            (shapely.get_coordinates(ring) * zoom + origin).tolist()
            for ring in (shapely.get_rings(part) if shapely.get_num_interior_rings(part) else [part])
        ]
        for part in parts
    ]


def fill(
    surface: pygame.Surface, ink: Ink, shape: BaseGeometry, zoom: float, origin: NDArray[np.float64], outline: int = 0
) -> None:
    for outer, *holes in _rings(shape, zoom, origin):
        for ring in (outer, *holes) if outline else ():
            pygame.draw.lines(surface, ink, True, ring, outline)
        if not outline:  # pygame fills by parity, so a hole is only a detour of the outline
            pygame.draw.polygon(surface, ink, outer + [corner for hole in holes for corner in (*hole, outer[0])])


def draw_cones(surface: pygame.Surface, camera: Camera, fields: Sequence[FieldOfView], spacing: int) -> None:
    """Each state's cones share one film, so that two cones overlapping are no darker than one."""
    for state in reversed(Vigilance):
        alike = [field for field in fields if field.state is state and not field.standing.is_empty]
        if not alike:
            continue
        left, top, right, bottom = shapely.total_bounds([field.standing for field in alike]) * camera.zoom
        box = (
            pygame.Rect(left, top, right - left + 3, bottom - top + 3)
            .move(camera.pixel((0, 0)))
            .clip(camera.table_rect)
            .clip(camera.rect)
        )
        colour, origin = palette.STATES[state], np.array(camera.pixel((0, 0))) - box.topleft
        film = _film(camera.rect.size).subsurface((0, 0), box.size)
        film.fill((0, 0, 0, 0))
        for field in alike:
            if state is not Vigilance.ALERTE or field.standing.area > field.prone.area:
                fill(film, (255, 255, 255, 255), field.standing, camera.zoom, origin)
        film.blit(
            _hatching(camera.rect.size, state, spacing),
            (camera.rect.x - box.x, camera.rect.y - box.y),
            special_flags=pygame.BLEND_RGBA_MULT,
        )
        for field in alike:
            fill(film, (*colour, _SOLID[state]), field.prone, camera.zoom, origin)
        for field in alike if state is not Vigilance.ALERTE else ():
            fill(film, (*colour, 170), field.standing, camera.zoom, origin, outline=1)
        surface.blit(film, box)


def wash(
    surface: pygame.Surface, camera: Camera, shapes: Sequence[BaseGeometry], colour: palette.Colour, alpha: int
) -> None:
    """Shapes as one translucent film, with their outlines."""
    film, origin = _film(camera.rect.size), np.array(camera.pixel((0, 0))) - camera.rect.topleft
    film.fill((0, 0, 0, 0))
    for ink, outline in (((*colour, alpha), 0), ((*colour, 230), 2)):
        for shape in shapes:
            fill(film, ink, shape, camera.zoom, origin, outline)
    visible = camera.table_rect.clip(camera.rect)
    surface.blit(film, visible, visible.move(-camera.rect.x, -camera.rect.y))


@lru_cache(maxsize=1)
def _film(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA)


@lru_cache(maxsize=3)
def _hatching(size: tuple[int, int], state: Vigilance, spacing: int) -> pygame.Surface:
    """Attentif is cross-hatched, so that it differs by more than its colour."""
    width, height = size
    colour = palette.STATES[state]
    hatching = pygame.Surface(size, pygame.SRCALPHA)
    hatching.fill((*colour, 20))
    for x in range(-height, width, spacing):
        pygame.draw.line(hatching, (*colour, 105), (x, height), (x + height, 0), max(1, spacing // 4))
        if state is Vigilance.ATTENTIF:
            pygame.draw.line(hatching, (*colour, 105), (x, 0), (x + height, height), max(1, spacing // 6))
    return hatching
