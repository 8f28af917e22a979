"""The bed of sound under a mission."""

import wave

import numpy as np
import pygame
import pytest

from commandos.engine.resources import ASSETS
from commandos.games.mission.scenario.schema import Side
from commandos.ui.toolkit.sounds import KINDS
from tests.games.mission.scenes import commando, guard, options, wall
from tests.ui.mission.test_bots import against
from tests.ui.players import seated

BEDS = KINDS["ambience_volume"]


def bed(players):
    """What the mixer is looping, and how loudly."""
    sounds = players.window.sounds
    playing = sounds._channels[0].get_sound() if sounds._channels[0].get_busy() else None
    return next(((name, sound.get_volume()) for name, sound in sounds._sounds.items() if sound is playing), None)


@pytest.mark.parametrize(("night", "name"), [(False, "day"), (True, "night")])
def test_the_bed_has_its_own_volume_and_stops_on_leaving_the_board(night, name):
    _scene, players = seated(commando(10, 10), night=night)
    assert bed(players) == (name, 1)
    players.press("menu", "settings", "ambience_volume_0")
    assert bed(players) is None
    players.press("ambience_volume_25", "close")
    assert bed(players) == (name, 0.25)
    players.press("menu", "main_menu")
    assert bed(players) is None


@pytest.mark.parametrize(("rules", "name"), [((), "alarm"), (("fog",), "day")])
def test_under_fog_an_alert_out_of_sight_is_not_heard(rules, name):
    hidden = guard(28, 8, alarm=4), wall((15, 0), (15, 16))
    _scene, players = against([Side.ANTAGONIST], options(*rules), commando(2, 8), *hidden)
    assert bed(players) == (name, 1)


def test_the_curtain_is_silent():
    _scene, players = seated(options("fog"), guard(alarm=4), commando(35, 20))
    assert "lift" in players.buttons and bed(players) is None
    players.press("lift")
    assert bed(players)


def test_the_bed_pauses_without_focus_and_does_not_wake_the_window(monkeypatch):
    class Channel(pygame.mixer.Channel):
        is_paused = False

        def pause(self):
            self.is_paused = True

        def unpause(self):
            self.is_paused = False

    monkeypatch.setattr(pygame.mixer, "Channel", Channel)
    _scene, players = seated(commando(10, 10))
    for event, is_paused in ((pygame.WINDOWFOCUSGAINED, False), (pygame.WINDOWFOCUSLOST, True)) * 2:
        players.send(event)
        players.pause()
        assert (players.window.sounds._channels[0].is_paused, players.window.idle) == (is_paused, True)


@pytest.mark.parametrize("name", BEDS)
def test_a_bed_is_quiet_and_its_end_joins_its_start(name):
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32_768
    assert np.abs(samples).max() < 0.2
    assert abs(samples[0] - samples[-1]) < np.percentile(np.abs(np.diff(samples)), 99.9)
