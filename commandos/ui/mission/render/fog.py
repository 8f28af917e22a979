"""Under fog, the ground that a side cannot see is darkened."""

import numpy as np
import pygame

from commandos.games.mission.queries.vision_cones import ground_in_sight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.table import Table
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.overlays import fill, outlines, shared_film

_FOG = (14, 18, 30, 150)


def draw_fog(surface: pygame.Surface, camera: Camera, table: Table, side: Side) -> None:
    if visible := camera.table_rect.clip(camera.rect):
        film = shared_film(camera.rect.size).subsurface((0, 0), visible.size)
        film.fill(_FOG)
        origin = np.array(camera.pixel((0, 0))) - visible.topleft
        fill(film, (0, 0, 0, 0), outlines(ground_in_sight(table, side), camera.zoom, origin))
        surface.blit(film, visible)
