"""Plays short sounds. With no sound device, there is silence."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit.settings import Settings

KINDS = {  # by the setting of their volume. The first of each is its sample.
    "movement_volume": ("steps", "door", "splash", "pebble"),
    "combat_volume": ("blow", "shot", "powder", "fall", "blast"),
    "signal_volume": ("wary", "alert", "amiss", "verdict"),
}
_SETTING = {name: setting for setting, names in KINDS.items() for name in names}


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init()
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}

    def play(self, names: Iterable[str | None]) -> None:
        """Of many at once, as when an animation is skipped, only the last two are heard."""
        heard = [name for name in dict.fromkeys(names) if name and name in self._sounds and self._volume(name)]
        for name in heard[-2:]:
            self._sounds[name].set_volume(self._volume(name))
            self._sounds[name].play()

    def _volume(self, name: str) -> float:
        return int(getattr(self._settings, _SETTING[name])) / 100 if self._settings.sound else 0.0
