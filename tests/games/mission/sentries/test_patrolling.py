from itertools import combinations, pairwise

import pytest

from commandos.games.mission.rules.movement_steps import Bumped
from tests.games.mission.scenes import BASE, Scene, commando, corpse, group, guard, near, sentry, wall


def places(scene, rounds):
    return [scene.rounds().hans.at.xy for _ in range(rounds)]


def facings(scene, rounds):
    return pytest.approx([scene.rounds().hans.facing for _ in range(rounds)])


def test_it_carries_on_through_waypoints_and_then_stands_still():
    scene = Scene(guard(patrol="go 21 20; go 21 25"))
    assert places(scene, 3) == [near(21, 23), near(21, 25), near(21, 25)]
    assert scene.hans.facing == 180


def test_attentif_doubles_the_distance_and_the_sweep_but_not_the_waits():
    assert places(Scene(guard(alarm=1, patrol="wait 2; go 40 20")), 3) == [near(20, 20), near(20, 20), near(28, 20)]
    assert facings(Scene(guard(alarm=1, patrol="sweep north south")), 3) == [90, 180, 90]


def test_a_wait_counts_from_the_next_turn_after_moving_and_even_a_face_comes_after_it():
    scene = Scene(guard(patrol="go 22 20; face north; wait 2; face west"))
    assert facings(scene, 4) == [0, 0, 0, 270]


def test_facing_is_free_when_the_movement_is_spent():
    assert Scene(guard(patrol="go 24 20; face north; go 24 10")).rounds().hans.facing == 0


def test_loop_returns_to_the_start():
    assert places(Scene(guard(patrol="go 23 20; go 23 24; loop")), 4) == [
        near(23, 21),
        near(22.4, 23.2),
        near(20, 20),
        near(23, 21),
    ]


def test_back_retraces_only_the_go_steps():
    scene = Scene(guard(patrol="go 24 20; wait 1; go 24 24; back"))
    assert places(scene, 6) == [near(24, 20), near(24, 20), near(24, 24), near(24, 20), near(20, 20), near(24, 20)]


def test_a_sweep_rebounds_within_a_turn():
    assert facings(Scene(guard(patrol="sweep 0 60")), 4) == [45, 30, 15, 60]


def test_a_sweep_may_set_off_anticlockwise():
    assert facings(Scene(guard(patrol="sweep 30 330 anticlockwise")), 4) == [345, 0, 15, 330]
    assert facings(Scene(guard(patrol="balayer est ouest antihoraire 3; regarder sud")), 4) == [45, 0, 315, 180]


def test_a_sweep_goes_clockwise_through_north_and_can_end():
    assert facings(Scene(guard(patrol="sweep west east 3; face south")), 4) == [315, 0, 45, 180]


def test_a_script_that_goes_nowhere_ends_its_turn():
    assert Scene(guard(patrol="face north; face south; loop")).rounds().hans.facing == 180
    assert Scene(guard(patrol="go 20.0001 20; back")).rounds().hans.at.xy == near(20, 20)


def test_it_goes_round_walls():
    scene = Scene(guard(patrol="go 24 20"), wall((22, 15), (22, 22)))
    assert scene.rounds().hans.at.y > 21.5
    assert scene.rounds().hans.at.xy == near(24, 20)


def test_the_slowest_sets_the_pace_and_the_others_follow_in_his_tracks():
    scene = Scene(
        group(sentry(20, 20), sentry(19, 20, name="kurt", profile="dwarf"), patrol="go 22.5 20; go 22.5 30")
    ).rounds()
    assert (scene.hans.at.xy, scene.kurt.at.xy) == (near(22.5, 20.5), near(22.5 - BASE, 20))
    assert scene.rounds().kurt.at.x == pytest.approx(22.5)


@pytest.mark.parametrize(
    "patrol", ["go 26 20; back", "go 22 20; back", "go 25 20; go 25 23; loop", "go 23.3 20; wait 1; back"]
)
@pytest.mark.parametrize("corridor", ["", wall((10, 19.3), (24, 19.3)) + wall((10, 20.7), (24, 20.7))])
def test_a_file_keeps_together_and_stands_clear_at_halts(patrol, corridor):
    men = [sentry(20 - n, 20, name=f"man{n}") for n in range(4)]
    scene = Scene(group(*men, patrol=patrol), corridor)
    for _ in range(10):
        file = scene.rounds().table.members(scene.gate)
        assert all(a.at.distance(b.at) >= BASE - 0.01 for a, b in combinations(file, 2))
        assert all(min(a.at.distance(b.at) for b in file if b is not a) <= 2 for a in file)
        assert corridor or all(a.at.within(2, b.at) for a, b in pairwise(file))


def test_patrols_pass_through_each_other():
    scene = Scene(guard(patrol="go 28 20"), guard(28, 20, "west", "kurt", patrol="go 20 20")).rounds()
    assert scene.hans.at.distance(scene.kurt.at) >= BASE - 0.01
    scene.rounds(2)
    assert (scene.hans.at.xy, scene.kurt.at.xy) == (near(28, 20), near(20, 20))


def test_the_next_man_leads_when_the_leader_falls():
    scene = Scene(group(sentry(20, 20), sentry(21.5, 20, name="kurt"), patrol="go 40 20"), commando(17, 20))
    scene.do("dice notice 1 / dice hit 6 / dice wound 5 / dice injury 6 / fox charge hans walk / end")
    assert (scene.gate.alarm, scene.kurt.at.xy) == (0, near(25.5, 20))


@pytest.mark.parametrize(("y", "bumps"), [(20.7, True), (20.8, False)])
def test_a_patrol_bumps_into_a_body_that_it_did_not_see(y, bumps):
    scene = Scene(guard(patrol="go 30 20"), corpse(20.5, y)).do("end")
    assert (bool(scene.events(Bumped)), scene.gate.alert) == (bumps, bumps)


def test_a_group_alerted_on_its_way_may_use_what_is_left_and_shoot_but_not_charge():
    scene = Scene(guard(patrol="go 40 20", weapons=["bow"]), commando(33, 20)).do("end")
    scene.refuses("hans charge fox", "in which his group is alerted").refuses("hans walk 24.1 20", "can only go 3")
    assert scene.do("hans walk 24 20 / hans shoot fox").throws("shoot")


def test_the_antagonist_scripts_patrols_only_before_play():
    scene = Scene(guard(), wall((30, 0), (30, 40)), start=False)
    scene.refuses("patrol gate go 35 20", "No way leads").refuses("patrol gate go 70 20", "off the table")
    scene.do("patrol gate go 20 30; back / end").refuses("patrol gate wait 1", "set-up is over")
    assert scene.hans.at.xy == near(20, 24)


@pytest.mark.parametrize("start", [(7, 14), (9, 12), (8, 27)])
def test_an_orc_passes_a_gap_of_one_inch_obliquely(start):
    walls = wall((10, 0), (10, 19.5)) + wall((10, 20.5), (10, 40))
    scene = Scene(walls, guard(*start, profile="orc", patrol="go 13 25"))
    assert scene.rounds(5).hans.at.xy == near(13, 25)


def test_a_sentry_takes_the_same_keys_as_a_commando():
    scene = Scene(guard(prone=True, disguised=True, patrol="wait 1; go 30 20"))
    assert [scene.rounds().hans.status, scene.rounds().hans.status, scene.hans.disguised] == [
        "prone",
        "standing",
        False,
    ]
