"""Night in the menu's pictures, where a light reaches as far as looks well."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pygame
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.ui.toolkit.overlays import fill, outlines

_MOONLIGHT, _FLAME = (116, 136, 200), (255, 150, 20)
_SHRINK = 3  # light is soft


def by_night(
    picture: pygame.Surface, lights: Iterable[tuple[Point, BaseGeometry | None]], zoom: float, reach: float
) -> None:
    """Each light may come with the area that is not in its shadow."""
    zoom /= _SHRINK
    warmth = pygame.Surface([side // _SHRINK + 1 for side in picture.size], depth=32)
    for at, unshaded in lights:
        glow = pygame.transform.smoothscale(_glow(), [max(1, round(2 * reach * zoom))] * 2)
        box = glow.get_rect(center=(at.x * zoom, at.y * zoom))
        if unshaded is not None:
            stencil = pygame.Surface(box.size, depth=32)
            fill(stencil, (255, 255, 255), outlines([unshaded], zoom, -np.array(box.topleft, dtype=float)))
            glow.blit(stencil, special_flags=pygame.BLEND_RGB_MULT)
        warmth.blit(glow, box, special_flags=pygame.BLEND_RGB_ADD)
    light = warmth.copy()
    light.fill(_MOONLIGHT, special_flags=pygame.BLEND_RGB_ADD)
    warmth.fill((70, 54, 30), special_flags=pygame.BLEND_RGB_MULT)
    for layer, way in ((light, pygame.BLEND_RGB_MULT), (warmth, pygame.BLEND_RGB_ADD)):
        picture.blit(pygame.transform.smoothscale(layer, picture.size), special_flags=way)


@cache
def _glow() -> pygame.Surface:
    axis = np.linspace(-1, 1, 96)
    strength = np.clip(1 - np.hypot(axis[:, None], axis), 0, 1)[..., None] ** 1.2
    glow = pygame.Surface(strength.shape[:2], depth=32)
    pygame.surfarray.blit_array(glow, (strength * _FLAME).astype(np.uint8))
    return glow
