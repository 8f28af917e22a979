"""Plays short sounds. With no sound device, there is silence."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from commandos.engine.resources import ASSETS


class Sounds:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init()
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}

    def play(self, names: Iterable[str | None]) -> None:
        """Of many at once, as when an animation is skipped, only the last two are heard."""
        for name in list(dict.fromkeys(filter(None, names)))[-2:]:
            if name in self._sounds:
                self._sounds[name].play()
