"""The steps that a sergeant would add: a rear guard, doors, lying in wait, and checks."""

import pytest

from commandos.engine.errors import BadFile
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.geometry.map_shapes import covers
from commandos.geometry.plane import Point
from tests.games.mission.scenes import KILL, Scene, commando, entry, group, guard, near, piece, sentry, wall

FAR = commando(2, 38)
ROOM = wall((25, 0), (25, 40))


def pair(patrol, **keys):
    return group(sentry(20, 20), sentry(18.7, 20, name="kurt"), patrol=patrol, **keys)


def door(**keys):
    return piece("door", (25, 19), (25, 21), id="gate_door", **keys)


def doors(scene):
    return scene.game.report()["doors"]["gate_door"]


@pytest.mark.parametrize(("quarter", "facing"), [("front", 90), ("right", 180), ("rear", 270), ("left", 0)])
def test_the_last_man_keeps_his_angle_walking_and_halted(quarter, facing):
    scene = Scene(pair(f"watch kurt {quarter}; go 26 20; face south; wait 9"), FAR).rounds(1)
    assert (scene.hans.at.xy, scene.hans.facing, scene.kurt.facing) == (near(24, 20), 90, facing)
    assert (scene.rounds(2).hans.facing, scene.kurt.facing) == (180, (facing + 90) % 360)


def test_a_rear_guard_sees_whoever_follows_the_patrol():
    for script, state in (("go 40 20", "patrouille"), ("watch kurt rear; go 40 20", "alerte")):
        assert Scene(pair(script), commando(12, 20)).rounds(1).gate.state == state


def test_a_noise_turns_the_rear_guard_with_the_others_until_the_script_resumes():
    scene = Scene(pair("watch kurt rear; wait 9"), wall((0, 22), (60, 22)), commando(19, 25)).rounds(1)
    assert 160 < scene.do("fox walk 19 23").kurt.facing < 190
    assert (scene.do("end").hans.facing, scene.kurt.facing) == (90, 270)


def test_only_the_last_of_two_or_more_watches():
    scene = Scene(pair(""), guard(40, 5, name="otto"), start=False)
    scene.refuses("patrol gate watch hans rear", "Name “kurt”").refuses(
        "patrol otto watch otto rear", "Remove that step"
    )
    scene.do("patrol gate watch kurt rear").refuses("group kurt", "Only the last man")


def test_one_who_joins_goes_ahead_of_the_rear_guard():
    scene = Scene(pair("watch kurt rear"), guard(40, 5, name="otto"), start=False).do("group otto gate")
    assert scene.gate.members == ("hans", "otto", "kurt")


def test_a_group_goes_to_a_door_and_leaves_it_open_shut_or_locked():
    script = "open 25 20; wait 1; shut 25 20; wait 1; lock 25 20; wait 1"
    scene = Scene(ROOM, door(locked=True), guard(patrol=script), FAR)
    assert [doors(scene.rounds(1)) for _round in range(6)] == ["locked", "open", "open", "shut", "shut", "locked"]
    assert scene.hans.at.xy == near(24.55, 20, 0.05)


def test_a_door_left_open_is_not_shut_behind_the_group():
    assert doors(Scene(ROOM, door(), guard(24, patrol="open 25 20; go 30 20"), FAR).rounds(3)) == "open"


def test_lock_is_only_for_a_door_that_the_mission_locks():
    Scene(ROOM, door(), guard(), start=False).refuses("patrol gate lock 25 20", "has no lock")
    Scene(guard(), start=False).refuses("patrol gate shut 25 20", "no door")
    Scene(ROOM, door(locked=True), guard(profile="warhound"), start=False).refuses("patrol gate lock 25 20", "no keys")


def test_lock_never_mends_a_door_that_was_picked():
    pieces = ROOM, door(locked=True), guard(20, 10, "north", patrol="wait 2; lock 25 20; face north")
    scene = Scene(*pieces, commando(25.45, 20, gear=["lockpicks"])).do("fox force 25 20").rounds(1)
    assert doors(scene.do("fox run 27 27").rounds(5)) == "shut"


LOW_WALL = piece("low_wall", (21, 10), (21, 30))


@pytest.mark.parametrize(
    ("script", "x", "state"), [("lie", 20, "patrouille"), ("lie; stand", 20, "alerte"), ("lie", 18.9, "alerte")]
)
def test_a_lying_sentry_sees_only_those_who_could_see_him(script, x, state):
    scene = Scene(LOW_WALL, guard(x, patrol=script), commando(34, 20)).rounds(1)
    assert (scene.hans.prone, scene.do("fox walk 30 20").gate.state) == (script == "lie", state)
    [field] = fields_of_view(scene.table)
    assert covers(field.standing, Point(29, 20)) is (state == "alerte")


def test_a_sentry_lying_on_a_roof_sees_nobody_below():
    roof = piece("building", (15, 15), (22, 25), id="roof")
    scene = Scene(roof, guard(on="roof", patrol="lie"), commando(34, 20)).rounds(1).do("fox walk 30 20")
    below = fields_of_view(scene.table)[0].standing.difference(scene.table.ground.surfaces["roof"].shape)
    assert (scene.gate.state, below.area) == ("patrouille", pytest.approx(0))


def test_he_lies_down_only_before_he_moves_and_gets_up_to_walk():
    scene = Scene(guard(patrol="go 22 20; lie; wait 1; go 40 20"), FAR)
    assert [scene.rounds(1).hans.prone for _round in range(3)] == [False, True, False]


def test_he_lies_down_again_once_he_has_been_to_look():
    scene = Scene(guard(patrol="lie; wait 99"), wall((0, 22), (60, 22)), commando(20, 25), dice="dice investigate 6")
    scene.rounds(1).do("fox walk 20 23")
    scene.fox.at = Point(2, 38)
    assert [scene.rounds(1).hans.prone for _round in range(3)] == [False, False, True]


def amiss(scene):
    return [(event.sort, event.name) for event in scene.events(FoundAmiss)]


def stolen(x, script="wait 1; check ledger; wait 9"):
    item = entry("[[item]]", id="ledger", at=(x, 20))
    scene = Scene(item, guard(facing="west", patrol=script), commando(x, 20.5)).do("fox take ledger")
    scene.fox.at = Point(2, 38)
    return scene


@pytest.mark.parametrize(("x", "alarm"), [(28, 2), (28.1, 0)])
def test_a_missing_item_is_a_noise_of_two_points_if_he_sees_the_place_as_he_would_a_prone_man(x, alarm):
    scene = stolen(x).rounds(2)
    assert (scene.gate.alarm, scene.hans.facing, len(scene.throws("investigate"))) == (alarm, 90, bool(alarm))


def test_a_thing_is_amiss_once_for_each_group():
    scene = stolen(26, "check ledger; loop").rounds(4)
    assert (scene.gate.alarm, amiss(scene)) == (2, [("item", "ledger")])
    assert "Hans checks, and finds something gone: ledger." in scene.log


def test_a_check_takes_a_whole_turn_as_a_wait_does():
    item = entry("[[item]]", id="ledger", at=(22, 25))
    scene = Scene(item, guard(patrol="go 22 20; check ledger; go 40 20"), FAR)
    assert [scene.rounds(1).hans.at.x for _round in range(3)] == [22, 22, 26]
    assert amiss(scene) == []


def test_a_freed_captive_a_forced_door_and_a_doused_light_are_amiss():
    captive = entry("[[captive]]", id="earl", profile="human", at=(23, 25))
    light = entry("[[light]]", at=(25.5, 20.5), dousable=True) + entry(
        "[[light]]", at=(22, 15), id="lamp", dousable=True
    )
    guards = [
        guard(20, y, "west", name, patrol=f"wait 1; check {thing}")
        for y, name, thing in ((25, "a", "earl"), (20, "b", "gate_door"), (15, "c", "lamp"), (14, "d", "light1"))
    ]
    thieves = commando(23, 25.8), commando(25.45, 20, "owl", gear=["lockpicks"]), commando(22, 15.5, "elk")
    scene = Scene(ROOM, door(locked=True), captive, light, *guards, *thieves).do("owl force 25 20 / elk douse")
    for n, name in enumerate(("fox", "owl", "elk", "earl")):
        scene.table.figures[name].at = Point(50, 5 + n)
    assert amiss(scene.rounds(2)) == [("captive", "earl"), ("door", "gate_door"), ("light", "lamp")]


def relief(**keys):
    """Otto looks for Hans in round 4, by when Hans should have walked from 10 20 to 26 20."""
    checker = guard(26, 14, "north", "otto", patrol="wait 3; check gate")
    return Scene(
        guard(10, 20, patrol="go 50 20"), checker, commando(9, 20), dice=KILL + " / dice notice always 1", **keys
    )


def test_a_group_is_missed_where_its_script_would_have_it_now():
    scene = relief().do("fox charge hans walk").rounds(3)
    assert amiss(scene) == []
    assert (amiss(scene.rounds(1)), scene.table.groups["otto"].last_noise_at.xy) == ([("group", "gate")], near(26, 20))


def test_nothing_that_the_sentries_do_makes_anything_amiss():
    assert amiss(relief(rules={"captain": True}).do("end / gate halt / end").rounds(4)) == []
    scene = Scene(ROOM, door(locked=True), guard(24, patrol="open 25 20; check gate_door; loop"), FAR)
    assert amiss(scene.rounds(4)) == []


def test_an_id_that_two_sorts_share_needs_its_sort():
    scene = Scene(ROOM, piece("door", (25, 19), (25, 21), id="gate"), guard(), guard(5, 5, name="otto"), start=False)
    scene.refuses("patrol otto check gate", "check door gate").do("patrol otto check door gate; check group gate")
    scene.refuses("patrol gate check group gate", "itself").refuses("patrol gate check ledgr", "not known")
    with pytest.raises(BadFile, match=r"mission.toml:\d+: .*not known"):
        Scene(guard(patrol="check ledger"))
