"""Under fog, the ground that a side cannot see is darkened."""

from functools import lru_cache

import numpy as np
import pygame
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.queries.vision_cones import ground_in_sight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.table import Table
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.overlays import fill, outlines, shared_film

_FOG, _DOTS, _APART = (22, 24, 30, 160), (150, 156, 170, 150), 9


def draw_fog(surface: pygame.Surface, camera: Camera, table: Table, side: Side, in_view: BaseGeometry | None) -> None:
    if visible := camera.table_rect.clip(camera.rect):
        film = shared_film(camera.rect.size).subsurface((0, 0), visible.size)
        film.fill((0, 0, 0, 0))
        film.blit(mist(camera.rect.size), special_flags=pygame.BLEND_RGBA_MAX)
        origin = np.array(camera.pixel((0, 0))) - visible.topleft
        fill(film, (0, 0, 0, 0), outlines(ground_in_sight(table, side, in_view), camera.zoom, origin))
        surface.blit(film, visible)


@lru_cache(maxsize=2)
def mist(size: tuple[int, int]) -> pygame.Surface:
    """Dotted, so that it is not taken for the night."""
    (image := pygame.Surface(size, pygame.SRCALPHA)).fill(_FOG)
    for row, y in enumerate(range(0, size[1], _APART)):
        for x in range(row % 2 * _APART // 2, size[0], _APART):
            image.fill(_DOTS, (x, y, 2, 2))
    return image
