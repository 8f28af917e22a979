"""The parts of the game's box: felt in a wooden frame with brass corners."""

from functools import lru_cache, reduce

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import BAIZE, BRASS, GOLD, INK, WOOD, Colour, blend, shade

_PATCH = 256  # pixels, after which a texture repeats


@lru_cache(maxsize=8)
def _grain(fibre: tuple[int, int]) -> NDArray[np.float64]:
    """Noise, smeared over so many pixels across and down."""
    noise = np.random.default_rng(1).normal(size=(_PATCH, _PATCH))
    for axis, length in enumerate(fibre):
        noise = reduce(np.add, (np.roll(noise, step, axis) for step in range(length))) / length
    return noise


@lru_cache(maxsize=8)
def _texture(colour: Colour, fibre: tuple[int, int], contrast: float) -> pygame.Surface:
    noise = _grain(fibre)
    patch = pygame.Surface(noise.shape, depth=32)
    pixels = np.array(colour) * (1 + contrast * noise / noise.std())[..., None]
    pygame.surfarray.blit_array(patch, pixels.clip(0, 255).astype(np.uint8))
    return patch


def _cover(surface: pygame.Surface, box: Rect, patch: pygame.Surface) -> None:
    for x in range(box.left, box.right, _PATCH):
        for y in range(box.top, box.bottom, _PATCH):
            surface.blit(patch, (x, y), (0, 0, box.right - x, box.bottom - y))


def planks(
    surface: pygame.Surface, box: Rect, colour: Colour = WOOD, upright: bool = False, contrast: float = 0.09
) -> None:
    _cover(surface, box, _texture(colour, (1, 40) if upright else (40, 1), contrast))


@lru_cache(maxsize=4)
def panel(size: tuple[int, int], layout: Layout, colour: Colour = BRASS) -> pygame.Surface:
    """`colour` is that of the line inside its frame."""
    image, px = pygame.Surface(size, depth=32), layout.px
    whole = image.get_rect()
    felt = whole.inflate(-2 * px(7), -2 * px(7))
    planks(image, whole, upright=True)
    for rail in (Rect(0, 0, whole.width, felt.top), Rect(0, felt.bottom, whole.width, felt.top)):
        planks(image, rail)
    _cover(image, felt, _texture(BAIZE, (2, 2), 0.035))
    pygame.draw.rect(image, shade(WOOD, 1.5), whole.inflate(-2, -2), 1)
    pygame.draw.rect(image, INK, whole, 1)
    pygame.draw.rect(image, INK, felt.inflate(2, 2), max(3, px(3)))
    pygame.draw.rect(image, shade(colour, 0.85), felt, max(1, px(1.4)))
    for right in (False, True):
        for low in (False, True):
            corner = pygame.transform.flip(_corner(px(26)), right, low)
            image.blit(corner, (right * (whole.width - corner.width), low * (whole.height - corner.height)))
    return image


@lru_cache(maxsize=2)
def _corner(side: int) -> pygame.Surface:
    large = pygame.Surface((104, 104), pygame.SRCALPHA)
    outline = [(1, 1), (102, 1), (86, 34), (52, 34), (34, 52), (34, 86), (1, 102)]
    pygame.draw.polygon(large, shade(BRASS, 0.86), outline)
    pygame.draw.lines(large, blend(BRASS, (255, 255, 255), 0.5), False, [(7, 92), (7, 7), (92, 7)], 5)
    pygame.draw.polygon(large, INK, outline, 4)
    for nail in ((24, 24), (70, 19), (19, 70)):
        pygame.draw.circle(large, shade(BRASS, 0.35), nail, 6)
    return pygame.transform.smoothscale(large, (side, side))


@lru_cache(maxsize=16)
def halo(size: tuple[int, int], reach: int) -> pygame.Surface:
    """The glow round a main action, or round the chosen picture."""
    glow = pygame.Surface((size[0] + 2 * reach, size[1] + 2 * reach), pygame.SRCALPHA)
    for step in range(reach):
        ring = glow.get_rect().inflate(-2 * step, -2 * step)
        pygame.draw.rect(glow, (*GOLD, round(130 * ((step + 1) / reach) ** 2)), ring, border_radius=2 * reach - step)
    return glow


def cropped(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """As much of its middle as has that shape, at that size."""
    part = Rect((0, 0), size).fit(picture.get_rect()).clip(picture.get_rect())
    return pygame.transform.smoothscale(picture.subsurface(part), size)
