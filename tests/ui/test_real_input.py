"""Input as a real X server sends it, which a posted event only resembles."""

import shutil
import subprocess
import time

import pygame
import pytest

from tests.games.mission.scenes import commando, wall
from tests.ui.battle.test_screen import seated
from tests.ui.editor.test_screen import editing

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")


@pytest.fixture(autouse=True)
def x_server(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        monkeypatch.setenv("SDL_VIDEO_WINDOW_POS", "0,0")
        pygame.display.quit()
        yield
        pygame.display.quit()
        server.terminate()


def xdotool(players, *steps):
    for step in steps:
        subprocess.run(["xdotool", *map(str, step)], check=True)
        time.sleep(0.1)  # for the server to pass it on
        players.wait()


def drag_with_a_notch(players, start, middle, end):
    start, middle, end = (("mousemove", *players.pixel(each)) for each in (start, middle, end))
    xdotool(players, start, ("mousedown", 1), middle, ("click", 5), end, ("mouseup", 1))


def test_the_wheel_turns_a_brigade_in_the_middle_of_a_drag():
    field, players = seated("halberdiers 90 90")
    drag_with_a_notch(players, "halberdiers1", (90, 86), (90, 80))
    players.press("go")
    assert (field["halberdiers1"].pose.facing, round(field["halberdiers1"].at.y)) == (15, 80)


def test_the_wheel_neither_drops_nor_deletes_a_corner_in_the_editor():
    author = editing(commando(2, 2), wall((10, 10), (20, 10), (20, 20)))
    author.point_at((15, 10))
    xdotool(author, ("mousemove", *author.pixel((20, 10))), ("mousedown", 1), ("click", 4))
    xdotool(author, ("mousemove", *author.pixel((22, 12))), ("click", 5))
    xdotool(author, ("mousemove", *author.pixel((24, 12))), ("mouseup", 1))
    assert author.points() == [(10, 10), (24, 12), (20, 20)]
