"""A figure's own picture, as a medallion that takes the place of his body."""

from contextlib import suppress
from functools import lru_cache

import pygame

from commandos.engine.errors import Refusal
from commandos.storage.pictures import Picture, opened
from commandos.ui.art.brush import OUTLINE
from commandos.ui.toolkit.palette import Colour

_SIDE = 256  # pixels that are kept of it
_ALONE, _OVER_LIMBS = 0.8, 0.76  # its radius, in his base's
_FRAME = 0.09  # of that radius


def lay_picture(
    image: pygame.Surface, picture: Picture, coat: Colour, facing: float, radius: float, is_alone: bool
) -> None:
    """On the middle of a sprite, with its top towards his front. It is framed in his coat, which shows a disguise."""
    side = 2 * radius * (_ALONE if is_alone else _OVER_LIMBS)
    large = pygame.transform.smoothscale(_medallion(picture, coat), (round(2 * side),) * 2)
    turned = pygame.transform.rotozoom(large, -facing, 1)
    turned = pygame.transform.smoothscale(turned, (2 * max(1, round(turned.width / 4)),) * 2)
    image.blit(turned, turned.get_rect(center=image.get_rect().center))


@lru_cache(maxsize=128)
def _medallion(picture: Picture, coat: Colour) -> pygame.Surface:
    image, centre, radius = pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA), (_SIDE / 2, _SIDE / 2), _SIDE / 2 - 2
    image.fill(coat)
    with suppress(Refusal):  # a save may hold anything
        image.blit(_square(picture))
    (mask := pygame.Surface(image.size, pygame.SRCALPHA)).fill((255, 255, 255, 0))
    pygame.draw.aacircle(mask, "white", centre, radius - 2)
    image.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    pygame.draw.aacircle(image, coat, centre, radius - 2, round(1.5 * _FRAME * radius))
    pygame.draw.aacircle(image, OUTLINE, centre, radius, round(0.6 * _FRAME * radius))
    return image


@lru_cache(maxsize=128)
def _square(picture: Picture) -> pygame.Surface:
    """A photograph is cut to its middle. A token with a clear background is shown whole."""
    from PIL import ImageOps

    image = opened(picture.data)
    if image.getpixel((0, 0))[3]:  # type: ignore[index]
        image = ImageOps.fit(image, (_SIDE, _SIDE))
    else:
        inner = round(0.8 * _SIDE) // 2 * 2
        image = image.crop(image.getbbox())
        scale = inner / max(image.size)
        image = image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    square = pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA)
    drawn = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    square.blit(drawn, drawn.get_rect(center=square.get_rect().center))
    return square
