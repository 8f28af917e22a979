"""Where chargers line up, where late troops come in, and what stops a slide."""

import pytest

from commandos.games.battle.rules import charges, default_deployment, placement
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Fate
from tests.games.battle.scenes import Field


def lined_up(field):
    stands = charges.plan_charge(field.table, field["halberdiers1"], field["warriors1"]).stands
    return sorted((round(each.x), round(each.y)) for each in stands)


@pytest.mark.parametrize(("x", "left"), [(79, 82), (90, 86), (101, 90)])
def test_chargers_take_the_nearest_line_in_which_every_stand_touches(x, left):
    assert lined_up(Field(f"halberdiers {x} 90", "warriors 90 80")) == [(left + 4 * n, 82) for n in range(3)]


@pytest.mark.parametrize(("x", "friend"), [(84, 77.9), (96, 102.1)])
def test_chargers_with_no_room_on_one_hand_spread_out_on_the_other(x, friend):
    field = Field(f"halberdiers {x} 90 / crossbowmen {friend} 82", "warriors 90 80")
    assert lined_up(field) == [(86, 82), (90, 82), (94, 82)]


@pytest.mark.parametrize("x", [84, 96])
def test_a_gap_two_stands_wide_takes_two_abreast(x):
    friends = "crossbowmen 77.9 82 / crossbowmen 98.1 82" if x < 90 else "crossbowmen 81.9 82 / crossbowmen 102.1 82"
    stands = lined_up(Field(f"halberdiers {x} 90 / {friends}", "warriors 90 80"))
    assert sorted(y for _x, y in stands) == [82, 82, 84]


@pytest.mark.parametrize(("friend", "left"), [(81.9, 90), (98.1, 82)])
def test_chargers_stay_in_one_line_even_if_its_far_stand_touches_nobody(friend, left):
    field = Field(f"halberdiers 90 90 / crossbowmen {friend} 82", "warriors 90 80")
    field["warriors1"].stands = field["warriors1"].stands[1:2]
    assert lined_up(field) == [(left + 4 * n, 82) for n in range(3)]


def test_chargers_thinned_by_shots_line_up_afresh_though_those_left_do_not_see_the_enemy():
    field = Field("halberdiers 90 70", "warriors 90 80")
    unit = field["halberdiers1"]
    assert {round(each.y) for each in charges._thinned(field.table, unit, field["warriors1"], unit.stands)} == {78}


@pytest.mark.parametrize(
    ("name", "fate", "middle", "room"),
    [
        ("halberdiers1", Fate.RESERVE, (90, 120), 160),
        ("warriors1", Fate.RESERVE, (90, 0), 160),
        ("halberdiers1", Fate.FLANKING, (0, 60), 100),
    ],
)
def test_late_troops_may_take_all_of_their_edge_but_10_cm_at_each_end(name, fate, middle, room):
    field = Field("halberdiers 90 90", "warriors 90 30")
    field[name].fate, field.table.clock.from_the_east = fate, False
    front, width = default_deployment._front(field.table, field[name])
    assert (front.at.xy, width) == (pytest.approx(middle, abs=1e-6), room)


@pytest.mark.parametrize(("over_terrain", "far"), [(False, 3), (True, 17)])
def test_a_slide_stops_at_closed_ground_or_else_at_the_first_unit(over_terrain, far):
    field = Field("knights 90 90", "warriors 90 60 / warriors 90 70", "wood 80 80 100 85")
    slid, stop = placement.slide(field.table, field["knights1"], 0, 40, over_terrain)
    assert (slid, stop) == (pytest.approx(far, abs=0.2), field["warriors2"] if over_terrain else TerrainKind.WOOD)


def test_of_two_units_that_stop_a_slide_together_the_first_listed_is_met():
    field = Field("knights 90 90", "warriors 84 70 / warriors 96 70")
    assert placement.slide(field.table, field["knights1"], 0, 40)[1] is field["warriors1"]
