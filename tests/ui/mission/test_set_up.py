import re

import pygame
from attrs import evolve

from commandos.bots.play import play_out
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.rehearsal import USUAL_LENGTH
from commandos.games.mission.sentries.script import Back, Face, Wait
from commandos.games.mission.sentries.script_notation import read_script
from commandos.storage.bundled_scenarios import locate
from commandos.ui.exports.snapshot import OffscreenBoard
from tests.games.mission.scenes import Scene, commando, entry, group, guard, near, sentry, zone
from tests.ui.players import Players, seated

PURSE = entry("[allowance]", protagonist=30, antagonist=30)
ENTRY = zone("start", (0, 24), (6, 30), kind="entry")


def editing(*pieces, **keys):
    return seated(
        guard(patrol="wait 3"), guard(20, 5, name="kurt"), commando(2, 28), PURSE, ENTRY, *pieces, start="edit", **keys
    )


def test_a_route_is_drawn_and_the_patrol_walks_it():
    scene, players = editing()
    players.press("clear")
    players.point_at((30, 20), (30, 10), (35, 10))
    players.click(players.pixel((35, 10)), button=3)
    players.press("remove")
    players.point_at((30, 10))
    players.press("face")
    players.point_at((22, 10))
    players.press("wait", "wait", "done", "back")
    first, second, *rest = scene.gate.script.steps
    assert (first.to.xy, second.to.xy, rest) == (near(30, 20, 0.11), near(30, 10, 0.11), [Face(270), Wait(2), Back()])
    assert players.screen.input_mode.timeline.arrivals("gate") == [3, 5]
    players.press("ready", "ready")
    players.end_turn()
    assert (scene.hans.at.xy, scene.table.clock.round) == (near(24, 20, 0.1), 2)


def test_the_typed_script_and_the_drawn_route_stay_in_step():
    scene, players = editing()
    players.type("script_gate", "aller 30 20; attendre 2; retour")
    assert scene.gate.script == read_script("go 30 20; wait 2; back")
    players.press("loop")
    assert players.buttons["script_gate"].text == "go 30 20; wait 2; loop"
    players.type("script_gate", "wiat 2")
    assert "Did you mean “wait”" in players.screen.input_mode.instruction()


def test_each_group_keeps_its_unfinished_text_and_its_own_fault():
    _scene, players = editing(guard(10, 10, name="otto", of="yard", patrol="wait 3"))

    def shown(man, group):
        players.point_at(man)
        mode = players.screen.input_mode
        return players.buttons[f"script_{group}"].text, mode.complains and mode.instruction()[:6]

    players.type("script_gate", "wiat 2")
    assert shown("otto", "yard") == ("wait 3", False)
    players.type("script_yard", "goo 1")
    assert (shown("hans", "gate"), shown("otto", "yard")) == (("wiat 2", "“wiat”"), ("goo 1", "“goo” "))
    players.type("script_yard", "wait 3")
    assert (shown("otto", "yard"), shown("hans", "gate")) == (("wait 3", False), ("wiat 2", "“wiat”"))
    players.point_at((30, 20))
    assert shown("hans", "gate")[1] is False
    players.press("undo")
    assert shown("hans", "gate") == ("wiat 2", "“wiat”")
    players.press("ready")
    assert "Gate: the typed script has a fault" in players.dialog


def test_guards_are_dragged_grouped_and_detached_and_a_bad_place_says_why():
    scene, players = editing()
    players.drag(players.pixel("hans"), players.pixel((25, 15)))
    assert scene.hans.at.xy == near(25, 15, 0.11)
    players.drag(players.pixel("hans"), players.pixel((3, 27)))
    assert ("entry in round 1" in players.screen.notice, scene.hans.at.xy) == (True, near(25, 15, 0.11))
    players.drag(players.pixel("kurt"), players.pixel("hans"))
    assert list(scene.table.groups) == ["gate"]
    players.press("split")
    assert len(scene.table.groups) == 2


def test_the_timeline_moves_the_cones_and_the_heat_map_counts_them():
    scene, players = editing()
    players.type("script_gate", "go 36 20")
    players.slide("timeline", 2 / USUAL_LENGTH)
    assert (players.screen.input_mode.scene().figures["hans"].at.xy, scene.hans.at.xy) == (near(28, 20, 0.3), (20, 20))
    players.press("heat")
    for spot, heat in (((26, 5), "Watched 100% of the time"), ((5, 5), "Never watched")):
        players.hover(players.pixel(spot))
        assert players.card == heat


def test_the_shop_will_not_sell_what_the_mission_bans():
    _scene, players = editing(limits={"banned": ["guard_dog"]})
    players.press("shop")
    assert "Banned here" in players.buttons["buy_guard_dog"].why_not
    assert not players.buttons["buy_traps"].why_not


def test_traps_strips_dogs_and_lights_are_bought_and_placed():
    scene, players = editing(dice="dice traps 2 / dice strips 1")
    players.press("shop", "buy_traps", "buy_noisy_material", "buy_guard_dog", "buy_torch")
    assert "budget is 30" in players.buttons["buy_password"].why_not
    players.press("close", "trap")
    players.point_at((10, 10), (11, 10), (16, 10))
    players.press("strip")
    players.point_at((30, 26), (38, 26))
    site = scene.table.site
    assert ([trap.xy for trap in site.traps], site.strips[0][1].xy) == (
        [near(10, 10, 0.11), near(16, 10, 0.11)],
        near(36, 26, 0.2),
    )
    assert (scene.gate.members, scene.hans.gear) == (("hans", "dog"), ("torch",))
    players.click(players.pixel((10, 10)), button=3)
    assert len(scene.table.site.traps) == 1


def test_a_plan_is_saved_and_opened():
    scene, players = editing()
    players.type("script_gate", "go 30 20; back")
    players.press("plans")
    players.type("name", "a/b: <i>plan</i>")
    players.press("store", "clear", "plans")
    players.press(next(name for name in players.buttons if name.startswith("open_")))
    assert "replaces the changes" in players.dialog
    players.press("go_on")
    assert players.game.table.groups["gate"].script == read_script("go 30 20; back") != scene.gate.script


def test_the_protagonist_then_shops_and_deploys():
    scene, players = editing()
    players.press("ready", "shop", "suggest", "close")
    assert {"assassin", "camouflage"} <= set(scene.fox.gear)
    players.drag(players.pixel("fox"), players.pixel((12, 28)))
    assert "entry zone" in players.screen.notice
    players.drag(players.pixel("fox"), players.pixel((5, 25)))
    assert scene.fox.at.xy == near(5, 25, 0.11)


def test_a_waypoint_is_dragged_with_its_steps():
    scene, players = editing()
    players.type("script_gate", "go 30 20; wait 1; go 30 10")
    players.drag(players.pixel((30, 20)), players.pixel((34, 22)))
    first, *rest = scene.gate.script.steps
    assert (first.to.xy, tuple(rest)) == (near(34, 22, 0.11), read_script("wait 1; go 30 10").steps)


def test_undoing_the_purchase_of_the_dog_in_hand_lets_go_of_it():
    scene, players = editing()
    players.press("shop", "buy_guard_dog", "close")
    players.send(pygame.MOUSEBUTTONDOWN, pos=players.pixel("dog"), button=1)
    players.hover(players.pixel((25, 25)))
    players.key(pygame.K_z, mod=pygame.KMOD_LCTRL)
    assert (scene.gate.members, players.screen.input_mode.carried) == (("hans",), None)


def test_the_garrisons_zone_leaves_the_board_with_the_set_up():
    scene = Scene(commando(5, 5), guard(), zone("post", (15, 15), (30, 30), kind="garrison"), start=False)
    used, fresh = (OffscreenBoard(scene.table.scenario.size, 400) for _easel in range(2))
    used.draw(scene.game.view(Side.PROTAGONIST))
    view = scene.do("ready / ready").game.view(Side.PROTAGONIST)
    assert len({pygame.image.tobytes(easel.draw(view).surface, "RGB") for easel in (used, fresh)}) == 1


def test_a_group_that_is_dragged_keeps_each_mans_facing():
    file = group(sentry(20, 20), sentry(19, 20, "north", "otto"), sentry(18, 20, "west", "kurt"))
    scene, players = seated(file, commando(2, 2), start="edit")
    players.drag(players.pixel("hans"), players.pixel((30, 10)))
    assert scene.hans.at.xy == near(30, 10, 0.1) and scene.otto.at.within(2, scene.hans.at)
    assert [each.facing for each in (scene.hans, scene.otto, scene.kurt)] == [90, 0, 270]


def test_under_fog_commandos_with_points_to_spend_are_asked_before_they_start():
    scenario = load_scenario(locate("manor"))
    (game := Mission(evolve(scenario, rules=evolve(scenario.rules, fog=True)))).seat_bots(Side.ANTAGONIST)
    players = Players(game)
    assert re.search(r": [1-9]\d* pts$", players.buttons["equip"].label)
    players.press("equip", "ready")
    assert ("still have 16 points" in players.dialog, game.in_set_up) == (True, True)
    players.press("go_on")
    assert not game.in_set_up


def test_the_review_leads_back_to_the_verdict():
    players = Players(play_out(Mission(load_scenario(locate("evasion")))))
    players.wait()
    verdict = players.dialog
    players.press("review", "verdict")
    assert players.dialog == verdict and "review" in players.buttons
