"""A short sound for each event that has one. With no sound device, there is silence."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from commandos.engine.events import Event
from commandos.engine.resources import ASSETS
from commandos.games.mission import events
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.state import Gait, Vigilance


def sound_of(event: Event) -> str | None:
    match event:
        case events.SetOff(gait=gait) | events.Charged(gait=gait) if gait is not Gait.CRAWL:
            return "steps"
        case events.AlarmChanged(state=Vigilance.ALERTE) | events.Shouted():
            return "alert"
        case events.AlarmChanged(trigger=events.Trigger.HEAR_NOISE):
            return "wary"
        case events.NoiseMade(noise) if noise.sound is events.Sound.SHOT and noise.radius > 12:
            return "powder"
        case events.Injured(condition=condition) if condition.health is not Health.STANDING:
            return "fall"
        case events.Did(deed=events.ActionKind.SWAM | events.ActionKind.DIVED | events.ActionKind.SANK):
            return "splash"
    return _BY_KIND.get(type(event))


_BY_KIND: dict[type[Event], str] = {
    events.PebbleThrown: "pebble",
    events.Clattered: "pebble",
    events.Shot: "shot",
    events.Struck: "blow",
    events.TrapSprung: "blow",
    events.DoorHandled: "door",
    events.BombExploded: "blast",
    events.GameEnded: "verdict",
}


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
