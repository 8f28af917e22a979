"""Each rule has its control on the board."""

import pygame
import pytest

from commandos.engine.i18n import set_language
from tests.games.mission.scenes import (
    BASE,
    KILL,
    commando,
    corpse,
    entry,
    guard,
    near,
    objective,
    options,
    piece,
    wall,
    zone,
)
from tests.ui.players import seated

BARN = piece("building", (12, 8), (18, 14), id="barn")
RIVER = piece("water", (12, 0), (22, 30), deep=True)


def test_dragging_looting_and_dressing_up():
    scene, players = seated(commando(10, 10), corpse(10 + BASE, 10, weapons=["bow"], armour=["light_armour"]))
    players.press("drag")
    players.point_at((5, 10))
    assert scene.body.at.xy == near(8 + BASE, 10, 0.1)
    players.press("drop", "loot", "loot_1")
    assert {"bow", "light_armour"} <= set(scene.fox.loot)
    players.end_turn()
    players.press("disguise")
    players.end_turn()
    players.press("wear")
    assert (scene.fox.disguised, scene.fox.buckling) == (True, True)


def test_a_click_by_a_door_goes_up_to_it_and_it_can_be_forced_and_shut():
    scene, players = seated(commando(10, 10), wall((12, 0), (12, 30)), piece("door", (12, 9), (12, 11), locked=True))
    players.point_at((11.45, 10))
    players.end_turn()
    players.press("force")
    assert scene.table.site.opened
    players.end_turn()
    players.press("shut")
    assert not scene.table.site.opened


@pytest.mark.parametrize(("x", "warned"), [(10.2, False), (11.15, True), (11.45, False)])
def test_a_move_that_ends_just_short_of_a_door_says_so(x, warned):
    _scene, players = seated(commando(9, 10), wall((12, 0), (12, 30)), piece("door", (12, 9), (12, 11), locked=True))
    players.hover(players.pixel((x, 10)))
    assert ("Just short of the door" in players.card) is warned


def test_climbing_walking_on_a_roof_and_jumping_down():
    scene, players = seated(commando(11.6, 11), BARN, dice="dice climb 1 / dice jump always 1")
    players.press("climb")
    players.point_at((13, 11))
    players.end_turn()
    players.point_at((13, 13.6))
    assert (scene.fox.at.on, scene.fox.at.xy) == ("barn", near(13, 13.6, 0.1))
    players.press("jump")
    players.point_at((13, 15))
    assert (scene.fox.at.on, scene.fox.at.xy) == ("ground", near(13, 15, 0.1))


def test_a_line_between_two_heights_can_be_drawn():
    _scene, players = seated(commando(12.4, 11, on="barn"), BARN)
    players.press("jump")
    players.hover(players.pixel((11, 11)))
    assert "Initiative, to jump: needs 3 or less" in players.card


def test_a_grapnel_and_its_rope():
    scene, players = seated(commando(11, 11, gear=["grapnel"]), BARN, dice="dice shoot 6")
    players.press("grapnel")
    players.point_at((12, 11))
    players.end_turn()
    players.point_at((12.4, 11))
    assert scene.fox.at.on == "barn"
    players.press("unhook")
    assert scene.fox.gear == ("grapnel",)


def test_a_click_on_a_guard_below_is_a_diving_charge():
    scene, players = seated(
        commando(17, 11, on="barn"), BARN, guard(19.5, 11), dice=f"{KILL} / dice jump always 1 / dice notice 1"
    )
    players.point_at("hans")
    assert scene.fox.turn.dived
    players.press("fight")
    assert scene.hans.is_corpse


def test_swimming_diving_and_coming_up():
    scene, players = seated(commando(11.5, 10), RIVER)
    players.point_at((13, 10))
    players.press("dive")
    assert scene.fox.submerged
    players.press("surface")
    assert (scene.fox.swimming, scene.fox.submerged) == (True, False)


def test_rowing_and_mooring():
    scene, players = seated(
        commando(14, 10), RIVER, entry("[[boat]]", id="skiff", kind="rowboat", at=(14, 10), facing="east")
    )
    players.press("row")
    players.point_at((25, 10))
    players.press("moor")
    assert (scene.fox.at.x, scene.table.site.boats[0].moored) == (pytest.approx(18, abs=0.1), True)


def test_hiding_stealing_freeing_and_leaving():
    prizes = entry("[[item]]", id="maps", at=(10, 12)) + entry("[[captive]]", id="ann", profile="human", at=(9, 12))
    goals = zone("lane", (5, 5), (11, 15), kind="exit") + objective("steal", target="maps")
    scene, players = seated(commando(10.5, 10), wall((11, 0), (11, 30)), prizes, goals)
    players.press("hide")
    assert scene.fox.hidden
    players.point_at((9.84, 12))  # on the maps, which he takes, and beside Ann
    players.press("leave")
    assert (scene.ann.in_play, scene.fox.items, scene.fox.status) == (True, ("maps",), "left")


def test_a_dropped_torch_is_put_out():
    scene, players = seated(guard(gear=["torch"]), commando(17, 20), night=True, dice=f"{KILL} / dice notice 1")
    players.point_at("hans")
    players.press("fight")
    assert scene.table.site.lights
    players.press("douse")
    assert not scene.table.site.lights


@pytest.mark.parametrize(("answer", "restrained"), [("yes", True), ("no", False)])
def test_the_game_asks_whether_to_hold_back_the_frenzied(answer, restrained):
    pair = commando(10, 10, profile="savage_orc") + commando(10.9, 10, "owl")
    scene, players = seated(pair, dice="dice restrain 6 / dice struggle 1 1")
    players.press(answer)
    assert scene.fox.restrained is restrained


def test_a_sling_shoots_twice_and_a_pistol_can_be_cocked():
    scene, players = seated(commando(14, 20, weapons=["sling", "pistol"]), guard())
    players.press("cock", "shoot2")
    players.point_at("hans")
    assert (len(scene.throws("shoot")), scene.fox.holds_fire) == (2, False)


def test_a_bomb_that_would_miss_its_target_says_so():
    _scene, players = seated(commando(11, 11, gear=["sapper"]), BARN, objective("demolish", target="barn"))
    assert players.buttons["plant"].label == "Plant the bomb here"
    players.point_at((15, 11))
    assert players.buttons["plant"].label == "Plant the bomb"


@pytest.mark.parametrize(("x", "sappers", "warned"), [(11, 1, True), (11, 2, False), (15, 1, False)])
def test_the_last_bomb_is_not_planted_off_target_without_a_warning(x, sappers, warned):
    spare = [commando(3, 3, "owl", gear=["sapper"])] * (sappers - 1)
    _scene, players = seated(
        options("free_order"), commando(11, 11, gear=["sapper"]), *spare, BARN, objective("demolish", target="barn")
    )
    if x != 11:
        players.point_at((x, 11))
        players.end_turn()
    players.press("plant", "plant_1")
    assert ("go_on" in players.buttons, bool(players.game.table.state.bombs)) == (warned, not warned)


def test_nor_is_it_when_the_demolition_is_part_of_a_larger_objective():
    both = objective("all", of=[{"kind": "demolish", "target": "barn"}, {"kind": "kills"}])
    _scene, players = seated(commando(11, 11, gear=["sapper"]), BARN, both)
    players.press("plant", "plant_1")
    assert "No other bomb is left" in players.dialog


def test_a_man_left_idle_on_purpose_is_asked_about_again_only_elsewhere():
    _scene, players = seated(commando(5, 5))
    asked = []
    for move in (None, None, (6, 5), None):
        if move:
            players.point_at(move)
        players.press("end")
        asked.append("go_on" in players.buttons)
        players.press(*["go_on"] * asked[-1])
    assert asked == [True, False, False, True]


def test_with_every_objective_met_the_player_is_told_to_end_the_turn():
    way_out = zone("lane", (0, 0), (9, 9), kind="exit")
    _scene, players = seated(commando(5, 5), commando(20, 20, "owl"), way_out, objective("leave", count=1))
    assert players.screen.input_mode.guide.lesson.words == ()
    players.press("leave")
    assert players.screen.input_mode.guide.lesson.words[0] == "Every objective is met."
    players.press("end")
    assert "The commandos win" in players.dialog


@pytest.mark.parametrize(("tongue", "gait"), [("en", "run"), ("fr", "crawl")])
def test_the_r_key_is_the_gait_that_begins_with_it(tongue, gait):
    _scene, players = seated(commando(5, 5))
    set_language(tongue)
    players.hover((300, 300))
    players.key(pygame.K_r, "r")
    assert players.buttons[gait].lit


def test_what_is_just_out_of_reach_is_greyed_and_says_why():
    door = wall((11, 0), (11, 30)) + piece("door", (11, 9), (11, 11))
    _scene, players = seated(commando(10.2, 11), corpse(9, 11), door, zone("lane", (5, 5), (9, 15), kind="exit"))
    reasons = [players.buttons[name].why_not for name in ("drag", "open", "climb", "leave")]
    assert all(
        word in reason
        for word, reason in zip(("contact", "contact", "against a wall", "reach an exit"), reasons, strict=True)
    )


def test_a_commando_is_told_to_strike_or_to_hold_his_blows_where_a_kill_would_lose():
    assert {"spare", "strike"}.isdisjoint(seated(commando(14, 20), guard())[1].buttons)
    scene, players = seated(commando(14, 20), guard(), entry("[[defeat]]", kind="kills"))
    players.press("strike")
    assert scene.fox.holds_blows is False
    players.press("spare")
    assert scene.fox.holds_blows is True
