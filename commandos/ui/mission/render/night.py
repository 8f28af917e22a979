"""Darkness, and the pools that lights make in it. A pool ends just where the rules say that it does."""

from functools import cache, lru_cache

import numpy as np
import pygame

from commandos.games.mission.rules import light
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.canvas import scrap
from commandos.ui.toolkit.overlays import fill, outlines

DARKNESS = (98, 110, 164)
_HEART, _RIM = (255, 250, 216), (255, 212, 172)
_SHRINK = 2  # light is soft, so it is worked out at half size


def darken(surface: pygame.Surface, camera: Camera, table: Table, lights: list[Point], is_fine: bool) -> None:
    visible = camera.table_rect.clip(camera.rect)
    if not visible:
        return
    gloom = pygame.Surface((visible.width // _SHRINK + 1, visible.height // _SHRINK + 1), depth=32)
    gloom.fill(DARKNESS)
    zoom, origin = camera.zoom / _SHRINK, (np.array(camera.pixel((0, 0))) - visible.topleft) / _SHRINK
    glow = _glow(round(light.LIGHT_REACH * zoom) + 1)
    for at in lights:
        whole = glow.get_rect(center=(origin + np.array(at.xy) * zoom).tolist())
        if box := whole.clip(gloom.get_rect()):
            pool = pygame.Surface(box.size, depth=32)
            fill(pool, (255, 255, 255), outlines([light.pool(table, at, Point(0, 0))], zoom, origin - box.topleft))
            pool.blit(glow, (whole.x - box.x, whole.y - box.y), special_flags=pygame.BLEND_RGB_MULT)
            gloom.blit(pool, box, special_flags=pygame.BLEND_RGB_MAX)
    enlarge = pygame.transform.smoothscale if is_fine else pygame.transform.scale
    surface.blit(enlarge(gloom, visible.size, scrap(visible.size, gloom)), visible, special_flags=pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=2)
def _glow(radius: int) -> pygame.Surface:
    return pygame.transform.scale(_falling_off(), (2 * radius, 2 * radius))


@cache
def _falling_off() -> pygame.Surface:
    """Fine enough to be stretched with no smoothing, which zooming could not wait for."""
    axis = np.linspace(-1, 1, 385)
    far = np.minimum(1, np.hypot(axis[:, None], axis))[..., None] ** 0.8
    glow = pygame.Surface(far.shape[:2], depth=32)
    pygame.surfarray.blit_array(glow, (np.array(_HEART) * (1 - far) + np.array(_RIM) * far).astype(np.uint8))
    return glow
