"""Undo goes back to the last die or discovery, and no farther."""

import pytest

from commandos.engine import game as engine
from commandos.engine.errors import Refusal
from tests.games.mission import checks
from tests.games.mission.scenes import Scene, commando, entry, guard, near, options, piece, wall

FOX = commando(10, 20)


def undo_all(scene):
    while scene.game.can_undo:
        scene.game.undo()
    with pytest.raises(Refusal, match="last die or discovery"):
        scene.game.undo()
    return scene


@pytest.mark.parametrize("rules", [[], ["fog"]])
def test_moves_are_taken_back_as_far_as_the_last_die(rules):
    scene = Scene(options("free_order", *rules), FOX, commando(10, 25, "owl"))
    undo_all(scene.do("fox walk 11 20 / fox pebble 14 20 / owl walk 11 25 / owl walk 12 25"))
    assert (scene.fox.at.xy, scene.owl.at.xy, len(scene.throws("pebble")) > 0) == (near(11, 20), near(10, 25), True)


def test_a_refusal_is_not_a_step_to_take_back():
    scene = Scene(FOX).do("fox walk 11 20").refuses("fox walk 40 20", "can only go")
    scene.game.undo()
    assert scene.fox.at.xy == near(10, 20)


def test_on_an_open_table_the_start_of_the_game_can_be_taken_back():
    scene = undo_all(Scene(FOX, guard(40, 20)).do("fox walk 11 20 / end / end"))
    assert scene.game.in_set_up and scene.game.opening is None and not scene.game.events


def test_under_fog_a_sentry_once_seen_cannot_be_unseen():
    scene = Scene(options("fog"), wall((12, 0), (12, 21)), FOX, guard(30, 20))
    assert undo_all(scene.do("fox walk 10 22 / fox walk 10 23")).fox.at.xy == near(10, 22)


def test_under_fog_a_door_found_open_is_a_discovery():
    door = piece("door", (30, 19), (30, 21))
    scene = Scene(options("fog"), wall((12, 0), (12, 21)), wall((30, 0), (30, 40)), door, FOX)
    scene.table.change_site(opened=frozenset({2}))
    assert scene.do("fox walk 10 19.5").game.can_undo
    assert not scene.do("fox walk 10 22.5").game.can_undo


def test_under_fog_what_he_changes_himself_is_no_discovery():
    scene = Scene(options("fog"), FOX, entry("[[item]]", id="maps", at=(10, 20)))
    assert scene.do("fox take maps").game.can_undo


def test_under_fog_a_turn_that_has_ended_stays_ended():
    assert not Scene(options("fog"), FOX).do("fox walk 11 20 / end").game.can_undo


@pytest.mark.parametrize("fog", [False, True])
def test_in_random_games_undoing_restores_everything(fog):
    checks.undoing_restores_everything(2, fog)


@pytest.mark.parametrize("rules", [[], ["fog"]])
def test_undo_goes_as_far_back_after_two_reloads_and_more_orders(rules):
    scene = Scene(options("free_order", *rules), FOX, commando(10, 25, "owl")).do("fox pebble 14 20")
    for line in ("owl walk 11 25", "owl walk 12 25"):
        scene.game = checks.reloaded(scene.do(line).game)
    assert len(scene.do("owl walk 13 25").game.undoable) == 3
    assert (undo_all(scene).owl.at.xy, len(scene.throws("pebble")) > 0) == (near(10, 25), True)


def test_a_die_rolled_after_a_reload_ends_the_undo_that_was_saved():
    scene = Scene(FOX).do("fox walk 11 20")
    scene.game = checks.reloaded(scene.game)
    assert (scene.game.can_undo, scene.game.copy().can_undo) == (True, False)
    assert not scene.do("fox pebble 14 20").game.can_undo


def test_loading_a_game_that_can_be_undone_runs_no_rule(monkeypatch):
    game = Scene(FOX).do("fox walk 11 20").game
    monkeypatch.setattr(type(game), "_carry_out", None)
    assert checks.reloaded(game).undoable == game.undoable != []


def test_a_long_game_with_no_die_keeps_few_copies_and_can_still_be_undone_beyond_them(monkeypatch):
    monkeypatch.setattr(engine, "MOST_COPIES", 2)
    scene = Scene(options("free_order"), FOX)
    set_up = len(scene.do("fox walk 10 20.5").game.undoable)
    for step in range(1, 8):
        scene.do(f"fox walk {10 + step / 4} 20")
    assert (len(scene.game._past), len(scene.game.undoable)) == (2, set_up + 7)
    for step in reversed(range(1, 7)):
        scene.game.undo()
        assert (scene.fox.at.xy, len(scene.game.undoable)) == (near(10 + step / 4, 20), set_up + step)
