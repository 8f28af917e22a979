"""A few seeded cases of each kind of abuse. The modules beside this one run thousands."""

import sys

import pytest

from tests.abuse import clicks, games, parsers, saving

forks = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and limits the size of files")


@pytest.mark.parametrize(
    ("name", "by_bots"), [("mill", False), ("bridge", False), ("farmyard", True), ("siege", False), ("crusade", True)]
)
def test_a_game_keeps_its_invariants_and_is_saved_whole(name, by_bots):
    assert "games" in games.play(name, games.SAVED_EVERY, by_bots)


@pytest.mark.parametrize("name", ["menu", "mill", "kingdoms_in_play.json", "tournament.json", "powder_store_won.json"])
def test_random_input_breaks_no_screen(name):
    assert clicks.sit(name, 1, 60)["inputs"] == 60


@pytest.mark.parametrize("parser", [name for name in parsers.PARSERS if name != "orders"])
def test_a_damaged_file_gives_a_result_or_our_own_error(parser):
    assert parsers.fuzz(parser, 1, files=12).total() == 12


@forks
@pytest.mark.parametrize("kind", saving.KEEPERS)
def test_a_process_that_is_killed_loses_nothing_that_it_had_saved(kind):
    assert saving.killed(kind, 1, 3)[f"{kind}: killed"] == 3


@forks
@pytest.mark.parametrize("room", [None, 500], ids=["read-only", "full"])
@pytest.mark.parametrize("kind", saving.KEEPERS)
def test_a_save_that_cannot_be_written_says_so_and_harms_none(kind, room):
    assert saving.hindered(kind, room)
