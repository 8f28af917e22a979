"""Fields of view: solid as far as a prone figure is seen, hatched as far as a standing one is."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
import shapely

from commandos.mission.fields import FieldOfView
from commandos.mission.state import Vigilance
from commandos.ui import palette
from commandos.ui.board.camera import Camera

_SOLID = {Vigilance.PATROUILLE: 84, Vigilance.ATTENTIF: 112, Vigilance.ALERTE: 46}


def draw_cones(surface: pygame.Surface, camera: Camera, fields: Sequence[FieldOfView], spacing: int) -> None:
    """Each state's cones share one film, so that two cones overlapping are no darker than one."""
    visible = camera.table_rect.clip(camera.rect)

    def pixels(shape: shapely.Polygon) -> list[list[float]]:
        corners = shapely.get_coordinates(shape) * camera.zoom + camera.pixel((0, 0)) - visible.topleft
        return list(corners.tolist())

    for state in reversed(Vigilance):
        bands = [(pixels(field.standing), pixels(field.prone)) for field in fields if field.state is state]
        if not bands or not visible:
            continue
        colour = palette.STATES[state]
        film = pygame.Surface(visible.size, pygame.SRCALPHA)
        for standing, _prone in bands:
            pygame.draw.polygon(film, (255, 255, 255, 255), standing)
        film.blit(_hatching(camera.rect.size, state, spacing), special_flags=pygame.BLEND_RGBA_MULT)
        for _standing, prone in bands:
            pygame.draw.polygon(film, (*colour, _SOLID[state]), prone)
        if state is not Vigilance.ALERTE:
            for standing, _prone in bands:
                pygame.draw.lines(film, (*colour, 170), True, standing)
        surface.blit(film, visible)


@lru_cache(maxsize=6)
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
