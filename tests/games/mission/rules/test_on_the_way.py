"""What a move costs and meets between its two ends."""

import pytest

from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.rules import movement, movement_cost, sight
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point
from tests.games.mission.scenes import BASE, Scene, commando, corpse, entry, group, guard, near, piece, sentry, wall


def test_each_door_on_a_way_costs_1_and_only_once():
    doors = (piece("door", (x, 19), (x, 21)) for x in (21, 23))
    scene = Scene(*doors, commando(20, 20))
    way = (Point(20, 20), Point(21, 20), Point(22, 20), Point(24, 20))
    assert movement_cost.cost(scene.table, scene.fox, way) == pytest.approx(6)
    assert [leg.door for leg in movement_cost.legs(scene.table, scene.fox, way) if leg.toll] == [0, 1]


@pytest.mark.parametrize(("budget", "x"), [(0.5, 9.5), (3, 9.5), (3.5, 10.5), (4.5, 11.5)])
def test_a_ladder_is_taken_whole_or_not_at_all(budget, x):
    house = piece("building", (10, 10), (20, 20), id="house", height=3.5)
    scene = Scene(house, piece("ladder", (9.5, 15), (10.5, 15)), commando(7.5, 15)).do("fox walk 9.5 15")
    way = movement.find_way(scene.table, scene.fox, Point(14, 15, "house"), Gait.WALK)
    assert movement_cost.as_far_as(scene.table, scene.fox, way, budget)[-1].x == pytest.approx(x)


@pytest.mark.parametrize(("off", "way"), [(45, 1), (45.1, 0), (134.9, 0), (135, -1), (-45, 1), (-135, -1)])
def test_a_course_within_45_degrees_of_the_current_is_with_it_or_against_it(off, way):
    table = Scene(piece("water", (10, 10), (40, 30), deep=True, current="east"), commando(5, 5)).table
    assert movement_cost.with_the_current(table, Point(20, 20), 90 + off) == way


def test_one_who_is_halted_has_no_movement_left():
    scene = Scene(piece("building", (10, 10), (20, 20), height=3), commando(9.55, 15), dice="dice climb 6")
    assert movement.movement_left(scene.do("fox climb").table, scene.fox, Gait.WALK) == 0


@pytest.mark.parametrize(("x", "rolls"), [(14.4, 1), (14.5, 0)])
def test_a_trap_goes_for_one_who_lands_under_two_from_it(x, rolls):
    pieces = piece("chasm", (10, 0), (12, 40)), entry("[defence]", traps=[(x, 15)]), commando(9.5, 15)
    assert len(Scene(*pieces, dice="dice jump 1 / dice trap 1").do("fox jump 12.5 15").throws("trap")) == rolls


def test_a_group_hears_by_the_man_in_whose_earshot_he_comes_first():
    pair = group(sentry(20, 20, "north"), sentry(19, 20, "north", name="kurt"))
    [heard] = Scene(pair, commando(14, 20)).do("fox walk 17 20").events(NoiseHeard)
    assert (heard.listener, heard.noise.at.xy) == ("kurt", near(15, 20))


def test_a_sentry_who_walks_away_from_a_body_at_his_back_does_not_bump_into_it():
    scene = Scene(guard(patrol="go 25 20"), commando(55, 35), corpse(5, 5))
    scene.body.at = Point(20 - BASE + 0.01, 20)
    assert (scene.rounds().gate.alert, scene.hans.at.xy) == (False, near(24, 20))


def test_a_hidden_figure_is_given_away_where_it_leaves_its_shelter():
    scene = Scene(wall((10, 0), (10, 40)), commando(10.5, 20)).do("fox hide")
    assert scene.do(f"fox crawl {11 + BASE / 2 - 0.01} 20").fox.hidden
    assert not scene.do(f"fox crawl {11 + BASE / 2 + 0.01} 20").fox.hidden


def test_one_who_drowns_has_no_wound_left():
    lake = piece("water", (10, 0), (12, 40), deep=True)
    scene = Scene(lake, commando(9.7, 20, profile="hero", armour=["light_armour"]), dice="dice jump 6")
    assert scene.do("fox jump 12.4 20").fox.condition == Condition(0, Health.OUT)


@pytest.mark.parametrize(
    ("profile", "bulky", "far"), [("human", False, 12), ("human", True, 20), ("warhound", True, 24)]
)
def test_the_farthest_that_a_calm_sentry_could_see(profile, bulky, far):
    scene = Scene(guard(profile=profile), commando(5, 5))
    assert sight.farthest_for(scene.table, scene.hans, bulky) == far
    assert (sight.farthest(prone=False), sight.farthest(prone=True)) == (32, 28)


def test_a_spy_who_has_passed_face_to_face_is_still_unmasked_by_what_he_does():
    spy = commando(23, 20, gear=["spy"], disguised=True, weapons=["bow"])
    dice = "dice spy always 6 / dice disguise always 1 / dice shoot 1"
    scene = Scene(guard(), guard(23, 32, "south", "kurt"), spy, dice=dice)
    assert not scene.gate.alert
    assert scene.do("fox shoot kurt").gate.alert


def test_a_way_leads_straight_over_a_dead_enemy():
    assert Scene(commando(20, 20), corpse(22, 20)).do("fox walk 24 20").fox.turn.moved == pytest.approx(4)


def test_a_sentry_who_already_touches_a_body_bumps_into_it_if_he_goes_on():
    scene = Scene(guard(patrol="go 25 20"), commando(55, 35), corpse(5, 5))
    scene.body.at = Point(20.1, 20.7)
    assert scene.rounds().gate.alert


def test_where_the_nearest_enemy_cannot_step_in_the_next_one_intercepts():
    """Kurt stands where Owl would."""
    friends = commando(23, 21.9, "owl"), commando(25, 18.5, "lynx")
    scene = Scene(guard(alarm=4), guard(23, 20.3, name="kurt", alarm=4), commando(28, 20), *friends).do("end")
    assert scene.do("hans charge fox").hans.turn.charged == "lynx"


def test_a_hidden_sentry_is_found_by_a_commando_who_comes_within_his_initiative():
    scene = Scene(piece("wood", (19, 10), (30, 30)), guard(alarm=4), commando(14, 20)).do("end / hans hide / end")
    assert scene.do("fox walk 16.9 20").hans.hidden
    assert not scene.do("fox walk 17.1 20").hans.hidden
