"""The menu's large picture of what is chosen. Its thumbnail stands in until there is time to paint it."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from commandos.engine.i18n import language
from commandos.ui.menu.new_campaign import NewCampaignCard
from commandos.ui.menu.new_game import NewGameCard
from commandos.ui.menu.thumbnails import thumbnail
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import Layout

_KEPT = 8


class Preview:
    def __init__(self) -> None:
        self._sharp: dict[object, pygame.Surface] = {}
        self._wanted: tuple[object, Callable[[], pygame.Surface]] | None = None

    def draw(
        self, surface: pygame.Surface, card: NewCampaignCard | NewGameCard, side: Rect, height: int, layout: Layout
    ) -> None:
        """At the top of this side of the window, over a blur of itself."""
        room = Rect(side.x + layout.px(10), layout.px(8), side.width - layout.px(20), height)
        key, small = (card.looks, room.size, language()), thumbnail(card.source)
        self._wanted = None if key in self._sharp else (key, partial(card.picture, room.size))
        surface.blit(_blurred(small, side.size), side)
        if picture := self._sharp.get(key) or (small and _enlarged(small, room.inflate(-20, -20).size)):
            surface.blit(picture, picture.get_rect(center=room.center))

    def sharpen(self) -> bool:
        """False if there was nothing to paint."""
        if not self._wanted:
            return False
        (key, paint), self._wanted = self._wanted, None
        self._sharp = dict([*self._sharp.items(), (key, paint())][-_KEPT:])
        return True


@lru_cache(maxsize=1)
def _blurred(picture: pygame.Surface | None, size: tuple[int, int]) -> pygame.Surface:
    blur = pygame.Surface((20, 16), depth=32)
    blur.fill(palette.BAIZE)
    if picture:
        blur.blit(pygame.transform.smoothscale(picture, blur.size))
    blur.fill((95, 95, 104), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(pygame.transform.box_blur(blur, 1), size)


@lru_cache(maxsize=1)
def _enlarged(picture: pygame.Surface, room: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), room).size)
