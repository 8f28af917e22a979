"""The program of a double click, and the window while the game loads."""

import subprocess
import sys

import pygame
import pytest

from commandos.cli import desktop
from commandos.storage.bundled_scenarios import locate
from commandos.ui import loading, window


@pytest.fixture
def start(monkeypatch):
    """Gives the exit code, the boxes that were shown and the windows that were run."""
    boxes, windows = [], []
    monkeypatch.setattr(pygame.display, "message_box", lambda _title, text, _kind: boxes.append(text))
    monkeypatch.setattr(loading, "has_display", lambda: True)
    monkeypatch.setattr(loading, "_waiting", None)
    monkeypatch.setattr(window.Window, "run", lambda self: windows.append(self))
    monkeypatch.setattr(window.Display, "close", lambda self: None)
    monkeypatch.setattr("gc.freeze", lambda: None)

    def started(*words):
        for stream in ("stdout", "stderr"):
            monkeypatch.setattr(sys, stream, None)
        monkeypatch.setattr(sys, "argv", ["Commandos", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            desktop.main()
        return end.value.code, boxes, windows

    return started


def test_a_file_that_is_dropped_on_the_icon_is_played(start):
    code, boxes, (shown,) = start(locate("mill"))
    assert (code, boxes) == (None, [])
    assert shown.screen.session.view.scenario.name.en == "The mill"


def test_a_bad_file_is_named_in_a_box_with_its_line(start, tmp_path):
    (bad := tmp_path / "raid.toml").write_text("format = 1\nsize = [10,\nname = 3", encoding="utf-8")
    code, (box,), windows = start(bad)
    assert (code, windows) == (2, [])
    assert box.startswith(f"{bad}:3")


def test_a_crash_at_the_start_leaves_its_details_and_says_where(start, home, monkeypatch):
    monkeypatch.setattr(window.screens, "first", lambda *_any: 1 / 0)
    code, (box,), _windows = start()
    assert code == 1
    assert str(home / "error.txt") in box
    assert "ZeroDivisionError" in (home / "error.txt").read_text(encoding="utf-8")


def test_the_window_that_opened_early_is_the_one_that_is_played_in(start):
    loading.open_early()
    early = loading._waiting
    assert max(pygame.transform.average_color(early.surface)[:3]) > 64
    assert start()[2][0].display is early


def test_the_window_opens_before_any_game_is_imported():
    check = (
        "import sys, commandos.ui.loading; sys.exit(any(name.startswith('commandos.games') for name in sys.modules))"
    )
    assert subprocess.call([sys.executable, "-c", check]) == 0


def test_a_missions_window_opens_without_the_other_games_the_campaigns_or_scipy():
    code = """
import sys
from commandos import file_types
from commandos.storage.bundled_scenarios import locate
from commandos.ui.window import Window
Window(file_types.open_game(locate("manor"), 1)).frame(0.1)
heavy = ("scipy", "commandos.campaign", "commandos.editor", "commandos.games.battle", "commandos.games.match")
sys.exit(", ".join(name for name in heavy if name in sys.modules) or 0)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
