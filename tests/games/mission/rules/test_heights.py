import pytest

from commandos.games.mission.rules.falls import Fell
from commandos.games.mission.rules.noise import NoiseMade
from tests.games.mission.scenes import Scene, commando, group, guard, near, needs, piece, sentry, wall

UNHURT = "dice wound always 1"
LADDER = piece("ladder", (9.5, 15), (10.5, 15))
GRAPNEL = {"gear": ["grapnel"]}


def house(height=3):
    return piece("building", (10, 10), (20, 20), id="house", height=height)


def on_the_roof(x=10.3, y=15, **keys):
    return commando(x, y, on="roof", **keys)


def test_a_ladder_costs_its_height():
    scene = Scene(house(), LADDER, commando(8.5, 15)).refuses("fox walk 12 15 on roof", "takes 5.5")
    assert scene.do("fox run 12 15 on roof").fox.at.on == "house"
    assert scene.rounds().do("fox run 8 15").fox.at.on == "ground"


@pytest.mark.parametrize(("profile", "height"), [("human", 6), ("dwarf", 3)])
def test_a_ladder_too_long_for_a_move_takes_the_whole_of_one_begun_at_its_foot(profile, height):
    scene = Scene(house(height), LADDER, commando(8.4, 15, profile=profile))
    scene.refuses("fox walk 11 15 on roof", "can only go").do("fox walk 8.6 15").rounds()
    scene.refuses("fox walk 11.6 15 on roof", "can only go").refuses("fox crawl 11 15 on roof", "can only go")
    scene.do("fox walk 11.4 15 on roof").refuses("fox walk 11.5 15 on roof", "no movement left")


@pytest.mark.parametrize("height", [3, 6])
def test_a_whole_patrol_goes_up_a_ladder_and_comes_down_again(height):
    file = group(sentry(7, 15), sentry(6, 15, name="kurt"), patrol="go 15 15 on roof; wait 1; back")
    scene = Scene(house(height), LADDER, file, commando(55, 35))
    levels = [(scene.rounds().hans.at.on, scene.kurt.at.on) for _ in range(10)]
    assert ("ground", "ground") in levels[levels.index(("house", "house")) :]


@pytest.mark.parametrize(("height", "seen"), [(2, True), (3, True), (3.1, False)])
def test_from_a_roof_one_sees_over_walls_that_are_no_higher(height, seen):
    screen = wall((22, 0), (22, 40), height=height)
    assert Scene(house(), guard(18, 15, on="roof"), screen, commando(26, 15)).gate.alert is seen


@pytest.mark.parametrize("prone", [False, True])
def test_a_figure_prone_on_a_roof_is_unseen_from_below(prone):
    assert Scene(house(), guard(6, 15), on_the_roof(prone=prone)).gate.alert is not prone


def test_nobody_is_in_contact_from_another_level():
    scene = Scene(house(), guard(9.6, 15, alarm=4), on_the_roof()).refuses("fox fight", "no enemy")
    scene.refuses("fox charge hans", "No way")


@pytest.mark.parametrize(("die", "on"), [(3, "house"), (4, "ground")])
def test_a_climb_takes_an_initiative_test_and_leaves_the_rest_of_the_move(die, on):
    scene = Scene(house(), commando(9.55, 15), dice=f"dice climb {die}").do("fox climb")
    assert (scene.fox.at.on, scene.events(Fell)) == (on, [])
    if on == "house":
        scene.refuses("fox run 11 15 on roof", "gait").refuses("fox walk 11.5 15 on roof", "can only go 1")
    else:
        scene.refuses("fox walk 9 15", "no farther")


@pytest.mark.parametrize(
    ("height", "x", "profile", "reason"),
    [(4.1, 9.55, "human", "no more than"), (3, 9.4, "human", "against a wall"), (3, 9.55, "warhound", "Animals")],
)
def test_what_forbids_a_climb(height, x, profile, reason):
    Scene(house(height), commando(x, 15, profile=profile)).refuses("fox climb", reason)


def test_a_wall_is_climbed_over():
    assert Scene(wall((10, 0), (10, 40)), commando(9.55, 15), dice="dice climb 1").do("fox climb").fox.at.x > 10.39


@pytest.mark.parametrize(("y", "alarm"), [(11.1, 1), (10.9, 0)])
def test_climbing_is_heard_at_four(y, alarm):
    scene = Scene(house(), guard(9.55, y, "north"), wall((0, 12), (10, 12)), commando(9.55, 15), dice="dice climb 6")
    assert scene.do("fox climb").gate.alarm == alarm


def test_one_who_fails_to_climb_down_falls_with_no_save_and_no_critical_hit():
    dice = "dice climb 6 / dice fall 2 / dice wound 6 1 / dice injury 1"
    scene = Scene(house(4), on_the_roof(armour=["heavy_armour"]), dice=dice).do("fox climb")
    assert (needs(scene, "wound"), needs(scene, "save"), needs(scene, "critical")) == ([3, 3], [], [])
    assert (scene.fox.at.on, scene.fox.status) == ("ground", "knocked_down")
    assert [event.noise.radius for event in scene.events(NoiseMade)] == [4]


@pytest.mark.parametrize("y", [8, 13])
def test_a_narrow_walkway_is_left_by_either_side(y):
    scene = Scene(piece("walkway", (5, 10), (25, 10.9)), on_the_roof(15, 10.44), dice="dice climb 1")
    assert (scene.do(f"fox climb 15 {y}").fox.at.y > 10) is (y > 10)


@pytest.mark.parametrize(("height", "tests"), [(1.9, 0), (2, 1), (3.9, 1), (4, 2), (6, 3)])
def test_a_jump_down_is_free_and_takes_a_test_for_each_full_two(height, tests):
    scene = Scene(house(height), on_the_roof(), dice="dice jump always 3").do("fox jump 9 15 / fox walk 5 15")
    assert len(scene.throws("jump")) == tests


def test_nobody_jumps_more_than_six_down_nor_up():
    Scene(house(6.1), on_the_roof()).refuses("fox jump 9 15", "6″ down")
    Scene(house(1), commando(9.5, 15)).refuses("fox jump 11 15 on roof", "never up")


def test_any_failed_test_is_a_fall_of_the_whole_height():
    scene = Scene(house(4), on_the_roof(), dice=f"dice jump 1 4 / {UNHURT}").do("fox jump 9 15")
    assert [event.height for event in scene.events(Fell)] == [4]
    scene.refuses("fox walk 8 15", "no farther").refuses("fox hide", "fallen")


def roofs(gap, *pieces, **keys):
    return Scene(house(), piece("building", (20 + gap, 10), (35, 20), id="barn"), *pieces, **keys)


@pytest.mark.parametrize(("x", "die", "on"), [(18.7, 3, "barn"), (18.7, 4, "ground"), (18.6, 1, "ground")])
def test_a_gap_takes_its_width_and_a_test(x, die, on):
    scene = roofs(3, on_the_roof(x), dice=f"dice jump {die} / {UNHURT}")
    assert scene.do("fox walk 19.7 15 on roof / fox jump 23.3 15 on roof").fox.at.on == on


def test_a_gap_is_three_wide_at_most():
    roofs(3.1, on_the_roof(19.7)).refuses("fox jump 23.4 15 on roof", "3″ across")


def test_a_missed_jump_over_a_chasm_is_the_end():
    scene = Scene(piece("chasm", (10, 0), (12, 40)), commando(9.7, 15), dice="dice jump 6")
    assert scene.refuses("fox walk 12.5 15", "No way").do("fox jump 12.5 15").fox.status == "out"


@pytest.mark.parametrize(("x", "die", "on"), [(11, 4, "ground"), (11, 3, "house"), (11.01, 6, "house")])
def test_one_felled_within_one_of_an_edge_tests_to_stay_on_it(x, die, on):
    dice = f"dice shoot 6 / dice wound 5 / {UNHURT} / dice injury 1 / dice edge {die}"
    scene = Scene(house(), guard(x, 15, on="roof"), commando(2, 15, weapons=["bow"]), dice=dice)
    assert scene.do("fox shoot hans").hans.at.on == on


def test_a_wall_on_one_side_does_not_keep_him_from_falling_off_the_other():
    rampart = piece("walkway", (5, 10), (25, 11.2)) + wall((5, 10), (25, 10), height=5)
    dice = f"dice shoot 6 / dice wound 5 / {UNHURT} / dice injury 1 / dice edge 6"
    scene = Scene(rampart, guard(15, 10.5, on="roof"), commando(15, 20, weapons=["bow"]), dice=dice)
    assert scene.do("fox shoot hans").hans.at.on == "ground"


@pytest.mark.parametrize("x", [9.5, 8.5, 6.1])
def test_a_diving_charge_gives_one_to_hit_and_one_strength(x):
    scene = Scene(house(), guard(x, 15, alarm=4), on_the_roof(12), dice=f"dice jump 3 / dice hit 3 1 / {UNHURT}")
    scene.do("fox leap hans / fox fight")
    assert (needs(scene, "hit"), needs(scene, "wound")) == ([3, 4], [3])


def test_a_diving_charge_must_land_within_two():
    Scene(house(), guard(5.9, 15, alarm=4), on_the_roof()).refuses("fox leap hans", "No way")


def test_a_sneak_attack_adds_nothing_to_a_diving_charge():
    dice = f"dice jump 3 / dice notice 1 / dice hit 3 1 / {UNHURT}"
    scene = Scene(house(), guard(8.5, 15, "west"), on_the_roof(), dice=dice).do("fox leap hans walk")
    assert scene.hans.turn.unaware
    assert (needs(scene.do("fox fight"), "hit")[0], needs(scene, "wound")) == (3, [3])


def test_one_who_misses_his_dive_falls_out_of_contact():
    scene = Scene(house(), guard(8.5, 15, alarm=4), on_the_roof(), dice=f"dice jump 4 / {UNHURT}").do("fox leap hans")
    assert (scene.fox.at.on, scene.table.opponents(scene.fox)) == ("ground", [])


@pytest.mark.parametrize("ends", [(0, 40), (5, 30)])
def test_a_charge_jumps_a_gap_whether_or_not_there_is_a_way_round(ends):
    chasm = piece("chasm", (10, ends[0]), (12, ends[1]))
    scene = Scene(chasm, guard(15, 15, alarm=4), commando(7, 15), dice="dice jump 3 / dice hit always 1")
    assert needs(scene.do("fox leap hans / fox fight"), "hit") == [4, 4]


def test_a_charge_goes_from_roof_to_roof_within_its_reach():
    scene = roofs(2, guard(26, 15, alarm=4, on="roof"), on_the_roof(18), dice="dice jump 3")
    scene.refuses("fox leap hans walk", "can only charge").refuses("fox leap hans crawl", "crawl")
    assert scene.do("fox leap hans").table.opponents(scene.fox) == [scene.hans]


def test_a_grapnel_is_thrown_six_in_silence_and_nobody_runs_on_its_rope():
    Scene(house(), commando(3.99, 15, **GRAPNEL)).refuses("fox grapnel 10 15", "beyond the range")
    scene = Scene(house(), commando(4, 15, **GRAPNEL), dice="dice shoot 4").do("fox grapnel 10 15")
    assert (scene.fox.gear, scene.events(NoiseMade)) == ((), [])
    scene.rounds().do("fox run 9.5 15").rounds().refuses("fox run 11 15 on roof", "No way")
    assert scene.do("fox walk 11 15 on roof / fox unhook").fox.gear == ("grapnel",)
    scene.rounds().refuses("fox walk 9.5 15", "No way")


@pytest.mark.parametrize(("obstacle", "to"), [(wall((10, 0), (10, 40)), "11 15"), (house(6), "11 15 on roof")])
def test_a_rope_leads_over_a_wall_or_up_a_tower(obstacle, to):
    scene = Scene(obstacle, commando(9, 15, **GRAPNEL), dice="dice shoot 4").do("fox grapnel 10 15").rounds()
    assert scene.do(f"fox walk {to}").fox.at.xy == near(11, 15)


def test_a_grapnel_that_is_shot_takes_the_range_the_rules_and_the_noise_of_the_weapon():
    kit = {"weapons": ["crossbow", "throwing_knives"], **GRAPNEL}
    scene = Scene(house(), commando(40, 15, **kit), dice="dice shoot 5")
    scene.refuses("fox grapnel 20 15 throwing_knives", "thrown weapon").do("fox walk 39 15")
    scene.refuses("fox grapnel 20 15 crossbow", "has moved").rounds().do("fox grapnel 20 15 crossbow")
    assert scene.fox.shot_range == 30  # and so he can be shot back
    assert (needs(scene, "shoot"), scene.events(NoiseMade)[0].noise.radius) == ([5], 6)


@pytest.mark.parametrize(
    ("hour", "far", "ropes"),
    [(12, 1, []), (3, 4, [(19, 0)]), (9, 4, [(11, 0)]), (3, 6, []), (6, 2, [(15, 2)]), (6, 3, [])],
)
def test_a_missed_grapnel_slides_along_the_face_and_fails_if_it_leaves_it(hour, far, ropes):
    dice = f"dice shoot 3 / dice direction {hour} / dice grapnel {far}"
    scene = Scene(house(), commando(6, 15, **GRAPNEL), dice=dice).do("fox grapnel 10 15")
    assert [(round(rope.link.foot.y), rope.short_by) for rope in scene.table.site.ropes] == ropes
    assert bool(scene.fox.gear) is not bool(ropes)


def test_what_a_short_rope_leaves_must_be_climbed():
    dice = "dice shoot 3 / dice direction 6 / dice grapnel 2 / dice climb 1"
    scene = Scene(house(6), commando(9.55, 15, **GRAPNEL), dice=dice).refuses("fox climb", "no more than")
    scene.do("fox grapnel 10 15").rounds().refuses("fox walk 11 15 on roof", "No way")
    assert scene.do("fox climb").fox.at.on == "house"
