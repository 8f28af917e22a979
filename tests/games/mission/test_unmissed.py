"""Under fog, the antagonist learns of his dead, and of a disguise, only as his sentries do."""

import pytest

import commandos
from commandos.engine.events import narrate
from commandos.engine.replay import replay
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from tests.games.mission.checks import rounded
from tests.games.mission.scenes import KILL, Scene, commando, group, guard, near, options, sentry

SILENT = KILL + " / dice notice always 1 / dice shoot always 6"
HIS = Side.ANTAGONIST


FOX = commando(18.5, 20, weapons=["sword", "throwing_knives"])


def table(*pieces, dice=SILENT, fox=FOX):
    return Scene(options("fog", "captain"), *pieces, fox, dice=dice)


def known(scene):
    view = scene.game.view(HIS)
    shown = (
        [(f.id, f.at, f.facing, f.status) for f in view.figures.values()],
        [(g.id, g.state, g.step) for g in view.groups.values()],
    )
    return rounded([shown, view.captain, told(scene)])


def told(scene):
    view = scene.game.view(HIS)
    return [line.text for event in scene.game.log(HIS) if (line := narrate(event, view))]


def vanish(scene):
    scene.fox.at = Point(2, 38)
    return scene


@pytest.mark.parametrize("attack", ["fox charge hans walk / fox fight", "fox shoot hans"])
def test_a_lone_man_who_fell_unnoticed_walks_on_and_takes_orders_as_if_he_lived(attack):
    pieces = guard(patrol="go 40 20; back"), guard(50, 5, name="otto", patrol="go 50 15; back")
    dead, alive = vanish(table(*pieces).do(attack)), vanish(table(*pieces))
    assert dead.hans.is_corpse
    for lines in ("end", "gate about / end", "end / end", "end / end", "end"):
        assert known(dead.do(lines)) == known(alive.do(lines)), lines
        dead.game = Mission.structure(dead.game.unstructure())
    assert dead.game.view(HIS).figures["hans"].at.xy == near(32, 20)


def test_his_own_log_replays_to_what_he_is_shown():
    scene = table(guard(patrol="go 40 20; back"))
    shown, logged = scene.game.view(HIS), len(scene.game.log(HIS))
    for event in vanish(scene.do("fox charge hans walk / fox fight")).rounds(2).game.log(HIS)[logged:]:
        shown = replay(shown, event)
    assert (shown.figures["hans"].at.xy, shown.figures["hans"].status) == (near(28, 20), "standing")


def test_he_is_known_dead_once_his_body_is_seen():
    scene = table(guard(patrol="go 40 20"), guard(20, 4, "south", "otto", patrol="wait 1; go 20 12"))
    vanish(scene.do("fox charge hans walk / fox fight")).rounds(2)
    assert scene.game.view(HIS).figures["hans"].status == "standing"
    hans = scene.rounds(1).game.view(HIS).figures["hans"]
    assert (hans.status, hans.at.xy) == ("out", (20, 20))


def test_he_is_missed_when_he_is_checked_on_but_his_body_is_not_shown():
    scene = table(guard(patrol="go 50 20"), guard(36, 14, "north", "otto", patrol="wait 3; check gate"))
    hans = vanish(scene.do("fox charge hans walk / fox fight")).rounds(4).game.view(HIS).figures["hans"]
    assert (hans.on_the_table, hans.in_play, "Hans is missing." in told(scene)) == (False, False, True)


def test_the_last_of_a_file_seems_to_keep_up_until_his_group_is_in_alerte():
    scene = table(group(sentry(21.3, 20, name="kurt"), sentry(20, 20), patrol="go 50 20"))
    vanish(scene.do("fox charge hans walk / fox fight")).rounds(2)
    assert (scene.game.view(HIS).figures["hans"].at.xy, "Hans" in str(told(scene))) == (near(28, 20, 0.05), False)
    scene.fox.at = Point(38, 20)
    assert scene.rounds(1).gate.alert and not scene.game.view(HIS).figures["hans"].in_play


def test_one_who_noticed_his_attacker_dies_in_his_players_sight():
    scene = table(guard(), dice=KILL + " / dice notice always 6").do("fox charge hans walk / fox fight")
    assert scene.game.view(HIS).figures["hans"].is_corpse


def test_a_disguise_that_holds_looks_like_one_more_sentry():
    scene = table(guard(), fox=commando(30, 20, disguised=True), dice="dice disguise always 1")
    seen = commandos.view(scene.do("fox walk 27 20").game, HIS)
    assert ([*seen["figures"]], seen["figures"]["sentry 1"]["at"]) == (["hans", "sentry 1"], [27, 20])
    assert "fox" not in f"{seen} {scene.game.view(HIS)} {scene.game.log(HIS)}".lower()
    view = scene.rounds(1).do("fox walk 23.5 20").game.view(HIS)
    assert (view.strangers, view.figures["fox"].disguised, "Gate unmasks Fox." in told(scene)) == ((), True, True)


@pytest.mark.parametrize("file", [("hans", "kurt"), ("hans", "kurt", "otto"), ("kurt", "hans", "otto")])
def test_he_keeps_his_place_in_the_file_there_and_back(file):
    men = (sentry(20 - 1.5 * (rank - file.index("hans")), 20, "north", name=name) for rank, name in enumerate(file))
    scene = table(group(*men, patrol="go 32 20; back"), fox=commando(20, 22, weapons=["sword", "throwing_knives"]))
    vanish(scene.do("fox charge hans walk / fox fight"))
    scene.hans.at = Point(2, 36)  # dragged away
    for rounds, eastwards in ((2, True), (3, False)):
        shown = scene.rounds(rounds).game.view(HIS).figures
        assert (scene.hans.is_corpse, scene.gate.alert) == (True, False)
        assert tuple(sorted(file, key=lambda name: shown[name].at.x, reverse=eastwards)) == file
        assert all(shown["hans"].at.distance(shown[name].at) > 0.9 for name in file if name != "hans")
