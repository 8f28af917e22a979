"""What keeps a newcomer out of trouble once he strays from the lessons."""

import pygame
import pytest

from commandos import file_types
from commandos.bots.mission.gap_results import Hint
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point
from commandos.storage.bundled_scenarios import locate
from tests.games.mission.scenes import commando, entry, guard, options, zone
from tests.ui.mission.test_bots import against
from tests.ui.players import Players, seated


def lesson(until, **keys):
    return entry("[[lesson]]", text="Do as I say.", until=until, **keys)


def told(players):
    return " ".join(players.screen.input_mode.note())


def test_the_hints_ring_wins_over_the_man_and_the_gait_that_a_lesson_picked():
    pieces = commando(2, 3), commando(2, 9, "owl"), guard(22, 1), lesson("walk", figure="owl")
    scene, players = against([Side.ANTAGONIST], *pieces)
    players.press("hint")
    crawl = Move("fox", Gait.CRAWL, Point(3, 3))
    players.screen.input_mode.guide.advice._job.outcome = Hint(None, (crawl,)), None
    players.point_at((3, 3))
    assert scene.game.orders[-1] == str(crawl)


def test_a_lesson_that_comes_late_says_so():
    _scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(22, 1), lesson("walk"), lesson("end"))
    assert told(players) == "Lesson 1 of 2 Do as I say."
    players.end_turn()
    assert "meant for round 1" in told(players)


def test_under_fog_the_lessons_own_that_nothing_is_green():
    _scene, players = against([Side.ANTAGONIST], options("fog"), commando(2, 3), guard(22, 1), lesson("walk"))
    assert "nothing is green" in told(players)


def test_the_sentries_lesson_gives_way_to_the_alert():
    (game := file_types.open_game(locate("farmyard"), 1)).seat_bots()
    players = Players(game)
    players.press("play")
    players.point_at((5.6, 6.5))
    players.end_turn()
    assert "Move or charge first" in told(players)


@pytest.mark.parametrize(("takes", "friends", "warns"), [(False, 0, True), (True, 0, False), (False, 1, False)])
def test_the_last_commando_is_asked_before_he_leaves_empty_handed(takes, friends, warns):
    prize = entry("[[item]]", id="ledger", at=[2, 2]), entry("[[objective]]", kind="steal", target="ledger")
    way_out = zone("out", [0, 0], [4, 4], kind="exit")
    scene, players = seated(commando(2, 2), *[commando(2, 20, "owl")] * friends, guard(35, 25), *prize, way_out)
    players.press(*["take"] * takes, "leave")
    assert ("go_on" in players.buttons, scene.fox.in_play) == (warns, warns)
    assert not warns or "the mission will be lost" in players.dialog


def test_the_list_of_keys_has_those_of_the_set_up():
    _scene, players = seated(commando(2, 28), guard(35, 25), start="edit")
    keys = ", ".join(players.buttons[name].key.upper() for name in ("shop", "heat", "gaps"))
    players.key(pygame.K_F1)
    assert keys in players.dialog


def test_a_player_who_goes_by_his_sides_name_is_not_named_twice():
    scene, players = seated(commando(2, 28), guard(35, 25))
    scene.game.players = {Side.PROTAGONIST: "Commandos", Side.ANTAGONIST: "Ann"}
    assert [players.screen.session.player(side) for side in Side] == ["", "Ann"]


@pytest.mark.parametrize(("bots", "is_fixed"), [([Side.ANTAGONIST], True), ([], False)])
def test_a_lesson_fixes_no_die_against_another_player(bots, is_fixed):
    scene, players = against(bots, commando(17, 8), guard(20, 8), lesson("kill", dice=["notice 1"]))
    players.hover(players.pixel("hans"))
    assert ("dice are fixed" in players.card) is is_fixed
    players.point_at("hans")
    assert (len(scene.throws("notice")), "dice notice 1" in scene.game.orders) == (1, is_fixed)


@pytest.mark.parametrize(("x", "is_spent", "orders"), [(5, False, 2), (2.5, False, 1), (6.5, True, 2)])
def test_a_click_on_an_item_within_reach_takes_it(x, is_spent, orders):
    """After a move; with none; and once his move is spent."""
    scene, players = seated(commando(2, 5), guard(35, 25), entry("[[item]]", id="ledger", at=[x, 5]))
    given = len(scene.game.orders)
    if is_spent:
        players.point_at((9, 5))
        players.click(players.pixel((20, 20)), button=3)  # which drops the course
    players.hover(players.pixel((x + 0.35, 5)))
    assert "Fox takes: ledger." in players.card
    players.point_at((x + 0.35, 5))
    assert (scene.fox.items, len(scene.game.orders) - given) == (("ledger",), orders)


def test_a_pebble_thrown_at_an_item_does_not_take_it():
    scene, players = seated(commando(2, 5), guard(35, 25), entry("[[item]]", id="ledger", at=[2.5, 5]))
    players.press("pebble")
    players.point_at((2.85, 5))
    assert scene.fox.items == ()
