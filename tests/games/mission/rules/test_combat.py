import pytest

from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.pebbles import PebbleThrown
from tests.games.mission.scenes import BASE, KILL, Scene, commando, group, guard, needs, sentry, wall

BOW = {"weapons": ["bow"]}
MISS = "dice hit always 1"


@pytest.mark.parametrize(
    ("x", "before", "need"), [(8, "", 4), (7.99, "", 5), (9, "fox walk 9 21", 5), (2, "fox walk 2 21", 6)]
)
def test_long_range_and_moving_each_cost_one(x, before, need):
    assert needs(Scene(guard(), commando(x, 20, **BOW)).do(before, "fox shoot hans"), "shoot") == [need]


def test_a_wall_that_hides_part_of_the_base_is_cover():
    assert needs(
        Scene(guard(), wall((19, 20.2), (19, 25)), commando(10, 20, **BOW)).do("fox shoot hans bow"), "shoot"
    ) == [5]


def test_a_shot_needs_range_sight_a_weapon_and_no_running():
    scene = Scene(
        guard(facing="north"), commando(44.01, 20, **BOW), commando(20, 30, "owl", **BOW), wall((15, 25), (25, 25))
    )
    scene.refuses("fox shoot hans", "beyond the range").refuses("owl shoot hans", "cannot see")
    scene.refuses("fox shoot hans pistol", "no such missile").refuses("fox shoot owl", "same side")
    scene.do("fox run 40 20").refuses("fox shoot hans", "has run")


@pytest.mark.parametrize(("die", "alarm"), [(4, 4), (3, 0)])
def test_a_hit_alerts_even_without_a_wound_and_a_distant_miss_does_not(die, alarm):
    assert (
        Scene(guard(), commando(10, 20, **BOW), dice=f"dice shoot {die} / dice wound 1").do("fox shoot hans").gate.alarm
        == alarm
    )


@pytest.mark.parametrize(
    ("weapon", "x", "heard"),
    [("bow", 6, 1), ("bow", 6.01, 0), ("pistol", 36, 1), ("pistol", 36.01, 0), ("throwing_knives", 1.5, 0)],
)
def test_each_weapon_has_its_noise(weapon, x, heard):
    kurt = guard(15 + x, 20.0, "east", "kurt") + wall((16, 0), (16, 40))
    scene = Scene(guard(15, 15, "north"), kurt, commando(15, 20, weapons=[weapon]), dice="dice shoot 1").do(
        "fox shoot hans"
    )
    assert scene.table.groups["kurt"].alarm == heard


def test_nobody_shoots_into_a_melee_or_out_of_one():
    scene = Scene(guard(alarm=4), commando(20 - BASE, 20, **BOW), commando(10, 20, "owl", **BOW))
    scene.refuses("owl shoot hans", "nobody shoots into one").refuses("fox shoot hans", "in a melee")


def test_a_sentry_shoots_the_nearest_enemy():
    scene = Scene(guard(alarm=4, **BOW), commando(25, 20), commando(20, 26, "owl")).do("end")
    scene.refuses("hans shoot owl", "nearest enemy: Fox").do("hans shoot fox")


def test_a_prone_commando_hits_worse_and_is_hit_better():
    scene = Scene(guard(alarm=4), commando(18, 20), dice=MISS).do("fox charge hans crawl / end")
    assert needs(scene, "hit") == [5, 3]


def test_ending_the_turn_resolves_the_fights_that_are_left_and_only_those():
    scene = Scene(
        guard(alarm=4), guard(20, 30, name="kurt", alarm=4), commando(18, 20), commando(18, 30, "owl"), dice=MISS
    )
    scene.do("fox charge hans / owl charge kurt / owl fight").refuses("owl fight", "already fought").do("end")
    assert [event.figure for event in scene.events(Struck)] == ["owl", "kurt", "fox", "hans"]


@pytest.mark.parametrize(("die", "first"), [(3, "fox"), (4, "hans")])
def test_ties_are_rolled_off(die, first):
    scene = Scene(guard(alarm=4), commando(20 - BASE, 20), dice=f"{MISS} / dice roll_off {die}").do("end")
    assert [throw.faces for throw in scene.throws("roll_off")] == [(die,)]
    assert scene.events(Struck)[0].figure == first


def test_one_felled_before_his_turn_does_not_strike():
    scene = Scene(guard(alarm=4), commando(18, 20), dice=f"{KILL} / dice injury 1").do("fox charge hans / fox fight")
    assert [event.figure for event in scene.events(Struck)] == ["fox"]


def test_the_stunned_come_round_then_stand_at_half_speed():
    scene = Scene(guard(alarm=4), commando(10, 20, **BOW), dice="dice shoot 6 / dice wound 5 / dice injury 3").do(
        "fox shoot hans"
    )
    assert [scene.hans.status, scene.do("end").hans.status] == ["stunned", "knocked_down"]
    scene.refuses("hans walk 21 20", "only crawl").do("hans crawl 22 20 / end / end")
    scene.refuses("hans run 23 20", "just got up").refuses("hans walk 24.1 20", "can only go 2").do("hans walk 24 20")


def test_attacks_can_be_divided_but_not_spent_on_the_fallen_while_an_enemy_stands():
    pair = group(sentry(20, 20), sentry(20, 20 + 2 * BASE, name="kurt"), alarm=4)
    scene = Scene(
        pair,
        commando(20, 20 + BASE, profile="hero"),
        dice="dice hit 6 1 / dice hit always 1 / dice wound 5 / dice injury 3",
    )
    scene.do("fox fight kurt hans")
    assert [(event.target, len(event.throws)) for event in scene.events(Struck)[:2]] == [("kurt", 4), ("hans", 1)]
    scene.do("end / end").refuses("fox fight kurt", "standing ones first")


@pytest.mark.parametrize("hour", range(1, 13))
def test_a_pebble_aimed_at_a_wall_does_not_scatter_through_it(hour):
    scene = Scene(wall((14, 0), (14, 40)), commando(10, 20), dice=f"dice shoot 1 / dice direction {hour}")
    assert scene.do("fox pebble 14 20").events(PebbleThrown)[0].lands.x <= 14
