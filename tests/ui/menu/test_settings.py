"""Animation speed, volumes, full screen and the window's size."""

import json

import pygame
import pytest

from commandos.engine.resources import ASSETS
from commandos.ui.toolkit.display import opening_size
from commandos.ui.toolkit.settings import Settings
from commandos.ui.toolkit.sounds import KINDS, Sounds
from commandos.ui.window import Window
from tests.games.mission.scenes import commando
from tests.ui.players import Players, seated


def store(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(text, encoding="utf-8")


def volumes_heard(sounds, *names):
    pygame.mixer.stop()
    sounds.play(names)
    return {name: sound.get_volume() for name, sound in sounds._sounds.items() if sound.get_num_channels()}


@pytest.mark.parametrize("speed", [0.5, 1.0, 2.0])
def test_a_walk_is_shown_at_the_chosen_speed(speed):
    _scene, players = seated(commando(10, 10))
    players.press("menu", "settings", f"speed_{speed}", "close")
    players.click(players.pixel((13.5, 10)), wait=False)
    players.window.frame(0.1)
    assert players.screen.playback.view.figures["fox"].at.x == pytest.approx(10 + 0.9 * speed, abs=0.02)


def test_every_sound_is_of_one_kind():
    assert sorted(name for names in KINDS.values() for name in names) == sorted(
        path.stem for path in (ASSETS / "sounds").glob("*.wav")
    )


def test_each_kind_has_its_own_volume_and_a_silent_one_takes_no_others_place():
    Players().press("settings", "combat_volume_25", "movement_volume_0")
    assert volumes_heard(Players().window.sounds, "alert", "blast", "steps") == {"alert": 1, "blast": 0.25}


def test_the_first_releases_silence_is_kept_until_the_sound_is_switched_on(home):
    store(home, '{"language": null, "text_size": 1.15, "sound": false, "warnings": true}')
    players = Players()
    players.press("settings", "speed_2.0")
    assert players.buttons["combat_volume_50"].why_not and not volumes_heard(Sounds(Settings.load()), "alert", "blast")
    players.press("sound_true")
    assert volumes_heard(players.window.sounds, "blast") == {"blast": 1}


@pytest.mark.parametrize("bad", [None, "big", -1, [0, 700], [1e9, 1], [1100], {"attentif": "x"}, [[1], {}]])
def test_a_value_that_cannot_be_read_keeps_its_default_and_spoils_no_other(home, bad):
    keys = ("speed", "signal_volume", "full_screen", "window_size", "explained")
    store(home, json.dumps({"sound": False, **dict.fromkeys(keys, bad)}))
    assert Settings.load() == Settings(sound=False)


@pytest.mark.parametrize(
    ("desktop", "remembered", "size"),
    [
        ((1920, 1080), None, (1632, 918)),
        ((1920, 1080), [1100, 900], (1100, 900)),
        ((1920, 1080), [1920, 1080], (1920, 1080)),
        ((1920, 1080), [1921, 700], (1632, 700)),
        ((1366, 768), [3000, 2000], (1161, 653)),
        ((1920, 1080), [10, 10], (1024, 640)),
        ((800, 600), [1100, 900], (800, 600)),
    ],
)
def test_the_window_opens_as_it_was_left_but_within_the_desktop(desktop, remembered, size):
    assert opening_size(desktop, remembered) == size


@pytest.mark.parametrize("then", [Window.quit, lambda window: window.frame(1)], ids=["closed", "left alone"])
def test_a_new_size_is_stored_and_the_command_lines_language_is_not(then):
    window = Window(language="fr")
    window.frame(1)
    assert Settings.load() == Settings()
    pygame.event.post(pygame.Event(pygame.VIDEORESIZE, w=1100, h=500))
    window.frame(0)
    then(window)
    assert Settings.load() == Settings(window_size=[1100, 640])


def test_full_screen_is_kept_and_gives_the_window_its_size_back():
    players = Players(size=(1100, 700))
    desktop = pygame.display.get_desktop_sizes()[0]
    players.key(pygame.K_F11)
    players.send(pygame.VIDEORESIZE, w=desktop[0], h=desktop[1])
    players.window.frame(1)
    assert (players.window.layout.size, pygame.display.is_fullscreen()) == (desktop, True)
    players = Players(size=(1100, 700))
    assert players.window.layout.size == desktop
    players.press("settings", "full_screen_false")
    assert (players.window.layout.size, players.window.surface.size) == ((1100, 700),) * 2
    assert Settings.load() == Settings()
