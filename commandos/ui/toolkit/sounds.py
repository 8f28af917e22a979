"""Plays short sounds, over a bed that loops. With no sound device, there is silence."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit.settings import Settings

KINDS = {  # by the setting of their volume. The first of each is its sample.
    "movement_volume": ("steps", "door", "splash", "pebble"),
    "combat_volume": ("blow", "shot", "powder", "fall", "blast"),
    "signal_volume": ("wary", "alert", "amiss", "verdict"),
    "ambience_volume": ("day", "night", "alarm"),
}
_SETTING = {name: setting for setting, names in KINDS.items() for name in names}
_LONGEST = 2000  # milliseconds of a sound that is played once, such as a bed's sample
_FADE_IN, _FADE_OUT = 1200, 400


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._bed: tuple[str, float] | None = None  # and its volume
        self._channels: list[pygame.mixer.Channel] = []  # the bed's, and that of the one that is fading out
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init()
            self._channels = [pygame.mixer.Channel(n) for n in range(pygame.mixer.set_reserved(2))]

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            try:
                self._sounds[name] = pygame.mixer.Sound(ASSETS / "sounds" / f"{name}.wav")
            except (pygame.error, OSError):  # a damaged file is not worth a game
                self._sounds[name] = pygame.mixer.Sound(buffer=bytes(4096))
        return self._sounds[name]

    def play(self, names: Iterable[str | None]) -> None:
        """Of many at once, as when an animation is skipped, only the last two are heard."""
        heard = [name for name in dict.fromkeys(names) if name and self._volume(name)]
        for name in heard[-2:]:
            self._sound(name).set_volume(self._volume(name))
            self._sound(name).play(maxtime=_LONGEST)

    def loop(self, name: str | None, paused: bool = False) -> None:
        """Keep this bed going, or none. The mixer loops it, so the window need not wake."""
        bed = (name, self._volume(name)) if name and self._volume(name) else None
        if bed != self._bed:
            if not (bed and self._bed and bed[0] == self._bed[0]):
                self._change_to(bed[0] if bed else None)
            if bed:
                self._sound(bed[0]).set_volume(bed[1])
            self._bed = bed
        for channel in self._channels:
            channel.pause() if paused else channel.unpause()

    def _change_to(self, name: str | None) -> None:
        self._channels[0].fadeout(_FADE_OUT)
        self._channels.reverse()
        self._channels[0].stop()
        if name:
            self._channels[0].play(self._sound(name), loops=-1, fade_ms=_FADE_IN)

    def _volume(self, name: str) -> float:
        is_heard = self._settings.sound and self._channels and name in _SETTING
        return int(getattr(self._settings, _SETTING[name])) / 100 if is_heard else 0.0
