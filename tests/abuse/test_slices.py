"""A few seeded cases of each kind of abuse. The modules beside this one run thousands."""

import os
import sys

import pytest

from tests.abuse import clicks, confinement, games, parsers, saving

forks = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and limits the size of files")


@pytest.mark.parametrize(
    ("name", "by_bots"),
    [
        ("mill", False),
        ("bridge", False),
        ("farmyard", True),
        ("siege", False),
        ("crusade", True),
        (games.CHALLENGE, False),
    ],
)
def test_a_game_keeps_its_invariants_and_is_saved_whole(name, by_bots):
    assert "games" in games.play(name, games.SAVED_EVERY, by_bots)


@pytest.mark.parametrize(
    "name", ["title", "kingdoms set-up", "defence", "planning", "post", "headquarters", "swaps", "review"]
)
def test_random_input_breaks_no_screen(name):
    assert clicks.sit(name, 1, 30)["inputs"] == 30


def test_random_input_is_stopped_before_it_writes_elsewhere_or_starts_a_program(home, tmp_path):
    confinement.check("open", (home / "save.json", "w", os.O_WRONLY))
    confinement.check("open", (tmp_path / "other", "r", os.O_RDONLY))
    for event, arguments in {
        "open": (home / ".." / "other", "w", os.O_WRONLY),
        "os.rename": (home / "save.json", tmp_path / "other"),
        "webbrowser.open": (home.as_uri(),),
    }.items():
        with pytest.raises(confinement.Escaped):
            confinement.check(event, arguments)


@pytest.mark.parametrize("parser", [name for name in parsers.PARSERS if name != "orders"])
def test_a_damaged_file_gives_a_result_or_our_own_error(parser):
    assert parsers.fuzz(parser, 1, files=8).total() == 8


@forks
@pytest.mark.parametrize("kind", saving.KEEPERS)
def test_a_process_that_is_killed_loses_nothing_that_it_had_saved(kind):
    assert saving.killed(kind, 1, 2)[f"{kind}: killed"] == 2


@forks
@pytest.mark.parametrize("room", [None, 500], ids=["read-only", "full"])
@pytest.mark.parametrize("kind", saving.KEEPERS)
def test_a_save_that_cannot_be_written_says_so_and_harms_none(kind, room):
    assert saving.hindered(kind, room)
