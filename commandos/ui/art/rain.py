"""A storm's gloom and its rain. It stands still, so that an idle window has nothing to draw."""

import random
from functools import lru_cache

import pygame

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
