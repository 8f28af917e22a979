import pytest

from commandos.games.mission.rules.movement_steps import DoorHandled
from tests.games.mission.random_play import check_strides
from tests.games.mission.scenes import Scene, commando, group, guard, near, piece, sentry, wall

DOOR = 0


def way_in(kind="door", **keys):
    return piece(kind, (25, 19), (25, 21), **keys) + wall((25, 0), (25, 19)) + wall((25, 21), (25, 40))


def test_a_move_opens_a_door_for_one_inch():
    scene = Scene(way_in(), commando(23, 20)).refuses("fox walk 26.01 20", "can only go").do("fox walk 26 20")
    assert scene.table.site.opened == {DOOR}


def test_opening_and_shutting_cost_one_each_and_need_contact():
    scene = Scene(way_in(), commando(24, 20)).refuses("fox open 25 20", "in contact").do("fox walk 24.6 20")
    scene.refuses("fox shut 25 20", "already shut").do("fox open 25 20 / fox shut 25 20 / fox open 25 20")
    scene.refuses("fox shut 25 20", "less than that left")


def test_nobody_shuts_a_door_on_someone():
    Scene(way_in(open=True), commando(24.6, 19.5), commando(25, 20.4, "owl")).refuses("fox shut 25 20", "doorway")


def test_opening_a_door_shows_him_at_once():
    assert Scene(way_in(), guard(), commando(25.4, 20)).do("fox open 25 20").gate.alert
    scene = Scene(way_in(), guard(), commando(26, 20, prone=True)).do("fox crawl 25 20")
    assert (scene.gate.alert, scene.fox.at.xy) == (True, near(25.39, 20))


@pytest.mark.parametrize("barrier", [way_in(locked=True), way_in("window")])
@pytest.mark.parametrize(("gear", "alarm"), [([], 1), (["lockpicks"], 0)])
def test_a_lock_or_a_window_takes_a_whole_turn_to_force(barrier, gear, alarm):
    scene = Scene(barrier, commando(24.6, 20, gear=gear), guard(26, 14, "north")).refuses("fox walk 26 20", "No way")
    assert scene.do("fox force 25 20").refuses("fox walk 26 20", "whole turn").gate.alarm == alarm
    assert scene.rounds().do("fox crawl 26 20").fox.at.x == 26


def test_only_what_is_barred_is_forced_and_a_lock_is_not_opened():
    Scene(way_in(), commando(24.6, 20)).refuses("fox force 25 20", "not locked")
    Scene(way_in(locked=True), commando(24.6, 20)).refuses("fox open 25 20", "locked")


def test_a_low_wall_is_crossed_freely():
    assert Scene(way_in("low_wall"), commando(23, 20)).do("fox walk 27 20").fox.at.x == 27


@pytest.mark.parametrize("locked", [False, True])
def test_a_patrol_opens_a_door_for_one_and_shuts_it_for_nothing(locked):
    scene = Scene(way_in(locked=locked), guard(23, 20, patrol="go 40 20")).rounds()
    assert (scene.hans.at.xy, scene.table.site.opened, bool(scene.table.site.locked)) == (near(26, 20), set(), locked)


def test_a_file_shuts_the_door_behind_its_last_man_each_time_it_passes():
    men = [sentry(23 - 1.3 * n, 20, name=f"man{n}") for n in range(3)]
    scene = Scene(way_in(), group(*men, patrol="go 33 20; go 17 20; wait 9")).rounds(10)
    assert [event.how for event in scene.events(DoorHandled)] == ["opened", "shut"] * 2
    assert scene.man0.at.xy == near(17, 20)


def test_a_patrol_leaves_open_a_door_that_it_found_so():
    assert Scene(way_in(open=True), guard(23, 20, patrol="go 40 20")).rounds(2).table.site.opened == {DOOR}


def test_a_patrol_sees_what_is_behind_the_door_that_it_opens():
    scene = Scene(way_in(), guard(23, 20, patrol="go 40 20"), commando(30, 20)).do("end")
    assert (scene.gate.alert, scene.hans.at.xy) == (True, near(24.61, 20))


def test_a_patrol_that_rounds_the_jamb_does_not_shut_the_door_in_its_own_face():
    room = [wall((15, 6), (22, 6), (22, 11), (15, 11), (15, 6)), piece("door", (15, 7), (15, 9.2))]
    file = [sentry(17, 5, "west", "first", "orc"), sentry(18, 5, "west", "second")]
    scene = Scene(*room, group(*file, patrol="go 19 8.5")).rounds(4)
    check_strides(scene.table, frozenset(), scene.game.events)
    assert scene.first.at.xy == near(19, 8.5)


def test_an_animal_has_no_key():
    scene = Scene(way_in(locked=True), guard(24.6, 20, profile="warhound", alarm=4)).do("end")
    scene.refuses("hans open 25 20", "locked").refuses("hans walk 27 20", "No way")
    assert Scene(way_in(), guard(24.6, 20, profile="warhound", alarm=4)).do("end / hans walk 27 20").hans.at.x == 27


def test_a_locked_door_is_no_route_for_a_dog_alone():
    Scene(way_in(locked=True), guard(profile="warhound"), start=False).refuses("patrol gate go 30 20", "No way")


@pytest.mark.parametrize("dog_leads", [True, False])
def test_a_man_unlocks_the_door_for_the_dog_that_patrols_with_him(dog_leads):
    man, dog = sentry(23 - dog_leads, 20), sentry(22 + dog_leads, 20, name="rex", profile="warhound")
    scene = Scene(way_in(locked=True), group(*((dog, man) if dog_leads else (man, dog)), patrol="go 32 20")).rounds(3)
    assert (scene.rex.at.x > 30, scene.events(DoorHandled)[0].figure) == (True, "hans")
