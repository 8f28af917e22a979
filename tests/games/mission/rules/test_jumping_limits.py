"""The edges of jumps, climbs, falls and charges."""

import pytest

from commandos.games.mission.rules import jumping
from commandos.games.mission.rules.noise import NoiseMade
from commandos.geometry.plane import Point
from tests.games.mission.scenes import BASE, Scene, boat, commando, guard, near, needs, piece, wall

LANDS = "dice jump always 1"


def house(height=3):
    return piece("building", (10, 10), (20, 20), id="house", height=height)


def chasm(width=2):
    return piece("chasm", (10, 0), (10 + width, 40))


def on_the_roof(x=10.3):
    return commando(x, 15, on="roof")


@pytest.mark.parametrize(
    ("pieces", "start", "farthest", "too_far"),
    [((house(),), on_the_roof(), "8 15", "7.9 15"), ((chasm(),), commando(9.5, 15), "13 15", "13.1 15")],
)
def test_a_jump_ends_within_2_of_a_drop_or_1_past_a_gap(pieces, start, farthest, too_far):
    Scene(*pieces, start, dice=LANDS).refuses(f"fox jump {too_far}", "It ends within").do(f"fox jump {farthest}")


def test_a_jump_begins_within_1_of_the_edge():
    Scene(house(), on_the_roof(11.1)).refuses("fox jump 9 15", "begins within")
    assert Scene(house(), on_the_roof(11), dice=LANDS).do("fox jump 9 15").fox.at.on == "ground"


def test_a_gap_of_3_is_jumped_and_paid_for_in_movement():
    Scene(chasm(3.1), commando(9.5, 15)).refuses("fox jump 13.6 15", "3″ across")
    scene = Scene(chasm(3), commando(9.5, 15), dice=LANDS).do("fox jump 13.5 15")
    scene.refuses("fox walk 14.6 15", "can only go 1").do("fox walk 14.5 15")


def test_a_gap_runs_to_the_last_bank_even_past_a_spur():
    scene = Scene(piece("chasm", (10, 0), (11, 40)), piece("chasm", (11.2, 0), (12.5, 40)), commando(9.5, 15))
    jump = jumping.plan_jump(scene.table, scene.fox, Point(13, 15))
    assert (jump.gap, jump.drop, jump.brink.xy) == (pytest.approx(2.5), 0, near(11.25, 15))


def test_the_banks_of_a_gap_are_a_foothold_from_its_edges():
    table = Scene(chasm(), commando(5, 15)).table
    assert [each.xy for each in jumping.banks(table, Point(5, 15), Point(16, 15))] == [near(9.7, 15), near(12.3, 15)]
    assert [each.xy for each in jumping.banks(table, Point(9.9, 15), Point(12.1, 15))] == [
        near(9.9, 15),
        near(12.1, 15),
    ]
    assert jumping.banks(table, Point(5, 15), Point(8, 15)) is None


@pytest.mark.parametrize(
    ("pieces", "to"),
    [
        ((), "11 15"),
        ((piece("water", (10, 0), (20, 40), deep=True),), "11 15"),
        ((chasm(), wall((11, 0), (11, 40))), "12.5 15"),
    ],
    ids=["on the flat", "into water from its bank", "through a wall"],
)
def test_what_is_no_jump(pieces, to):
    Scene(*pieces, commando(9.5, 15)).refuses(f"fox jump {to}", "never up or through a wall")


def test_a_plunge_takes_no_test_and_is_heard_at_twice_its_height():
    scene = Scene(house(5), piece("water", (0, 0), (10, 40), deep=True), on_the_roof()).do("fox jump 9 15")
    assert (scene.throws("jump"), scene.fox.swimming, scene.fox.turn.moved) == ([], True, 0)
    assert [event.noise.radius for event in scene.events(NoiseMade)] == [10]


def test_only_a_charge_jumps_into_contact():
    scene = Scene(house(), on_the_roof(), guard(9 - BASE, 15, "west"))
    scene.refuses("fox jump 9 15", "Only a charge")


@pytest.mark.parametrize(
    ("start", "before", "gaits"),
    [(9.5, "", ["walk", "run"]), (8.5, "fox run 9.5 15", ["run"]), (8.5, "fox walk 9.5 15", ["walk"]), (8.5, "", [])],
)
def test_the_jumps_that_are_offered_at_an_edge(start, before, gaits):
    scene = Scene(chasm(), commando(start, 15)).do(before)
    assert [each.gait for each in jumping.Jump.variants(scene.table, scene.fox)] == gaits


def test_one_who_may_not_run_jumps_only_at_a_walk():
    scene = Scene(chasm(), commando(9.5, 15), guard(4, 15, alarm=4), dice=LANDS)
    assert [each.gait for each in jumping.Jump.variants(scene.table, scene.fox)] == ["walk"]
    scene.refuses("fox jump 12.5 15 run", "cannot run").refuses("fox jump 12.5 15 crawl", "at a crawl")
    assert scene.do("fox jump 12.5 15").fox.at.xy == near(12.5, 15)


@pytest.mark.parametrize(("die", "told"), [(3, "Fox climbs."), (4, "Fox finds no hold.")])
def test_the_log_tells_how_a_climb_went(die, told):
    assert told in Scene(house(), commando(9.55, 15), dice=f"dice climb {die}").do("fox climb").log


def test_a_wall_costs_its_height_up_and_down_and_leaves_him_against_its_far_side():
    scene = Scene(wall((10, 0), (10, 40), height=1.5), commando(9.55, 15), dice="dice climb 1").do("fox climb")
    assert (scene.fox.turn.moved, scene.fox.at.xy) == (3, near(10.02 + BASE / 2, 15, 0.005))


@pytest.mark.parametrize(("height", "need"), [(2, 5), (3, 4), (5, 2)])
def test_a_fall_has_the_strength_of_its_height(height, need):
    scene = Scene(house(height), on_the_roof(), dice="dice jump always 6 / dice fall 3 / dice wound always 1")
    assert needs(scene.do("fox jump 9 15"), "wound") == [need] * 3


def test_a_charge_may_end_a_tenth_short():
    def charging(gap):
        return Scene(guard(), commando(20 - 8 - BASE - gap, 20), dice="dice notice 6")

    charging(0.11).refuses("fox charge hans", "can only charge 8")
    assert charging(0.09).do("fox charge hans").fox.turn.charged == "hans"


def test_a_boat_stops_with_its_bow_against_another():
    lake = piece("water", (10, 10), (40, 30), deep=True)
    scene = Scene(lake, boat(20, 20), boat(25.42, 20, name="punt"), commando(20, 20))
    scene.refuses("fox row 2.1", "to 2″").do("fox row 2")


def test_a_fall_of_1_has_strength_1():
    scene = Scene(house(1), commando(10.3, 15, profile="halfling", on="roof"), dice="dice climb 6 / dice fall 1")
    assert needs(scene.do("dice wound 1 / fox climb"), "wound") == [5]


def test_a_diving_charge_that_lands_badly_goes_no_farther():
    scene = Scene(house(), on_the_roof(), guard(7.5, 15, "west"), dice="dice jump 6 / dice wound always 1")
    assert (scene.do("fox leap hans").fox.turn.dived, scene.fox.turn.charged) == (False, None)
