"""The Orders phase."""

from fractions import Fraction

import pytest

from commandos.engine.dice import Dice
from commandos.games.battle import initial_state
from commandos.games.battle.profiles import Arm
from commandos.games.battle.reader import load_scenario
from commandos.games.battle.rules import command
from commandos.games.battle.state import Fate
from commandos.storage.bundled_scenarios import locate
from tests.games.battle.scenes import Field


@pytest.mark.parametrize(("value", "ways"), [(7, 21), (8, 26), (9, 30), (10, 33)])
def test_an_orders_chance(value, ways):
    assert command.Test(value, ()).chance == Fraction(ways, 36)


@pytest.mark.parametrize(("dice", "passes"), [("4 5", True), ("5 5", False)])
def test_an_order_passes_on_the_command_value_or_less(dice, passes):
    field = Field("knights 90 110").do(f"dice order {dice} / general1 order knights1")
    assert (field.table.question is not None) == passes


def test_command_never_exceeds_ten():
    assert Field("spearmen 90 110 / general 90 115 command=2").test("general1", "spearmen1").need == 10


def test_the_penalties_add_up():
    field = Field("halberdiers 90 60 / hero 90 106", "warriors 90 45")
    field["halberdiers1"].stands = field["halberdiers1"].stands[:2]
    test = field.do("hero1 order halberdiers1 / pass").test("hero1", "halberdiers1")
    assert (test.command, test.need, test.chance) == (8, 3, Fraction(3, 36))


@pytest.mark.parametrize(("y", "need"), [(80.9, 9), (81, 8), (100.9, 8), (101, 7)])
def test_only_full_lengths_of_20_cm_count(y, need):
    assert Field(f"halberdiers 90 60 / general 90 {y}").test("general1", "halberdiers1").need == need


@pytest.mark.parametrize(
    ("y", "keys", "need"),
    [(38.1, "", 8), (38, "", 9), (38, "rules.under_20 = false", 8), (37.9, "rules.under_20 = false", 9)],
)
def test_an_enemy_is_near_at_under_20_cm(y, keys, need):
    field = Field("halberdiers 90 60 / general 90 70", f"warriors 90 {y}", keys=keys)
    assert field.test("general1", "halberdiers1").need == need


def test_dense_terrain_and_trolls_cost_one_each():
    assert Field("trolls 90 110", "", "wood 80 105 100 112").test("general1", "trolls1").need == 6


@pytest.mark.parametrize(
    ("leader", "unit", "reach"), [("hero", "spearmen", 61), ("wizard", "spearmen", 21), ("general", "eagles", 22)]
)
def test_how_far_an_order_reaches(leader, unit, reach):
    Field(f"{unit} 90 40 / {leader} 90 {40 + reach}").do(f"{leader}1 order {unit}1")
    Field(f"{unit} 90 40 / {leader} 90 {40.1 + reach}").refuses(f"{leader}1 order {unit}1", "reaches")


def test_a_failure_stops_the_commander_and_the_unit_and_the_generals_stops_everyone():
    field = Field("knights 90 110 / knights 60 110 / hero 80 115 / hero 70 115")
    field.do("dice order 6 5 / hero1 order knights1")
    field.refuses("hero1 order knights2", "no more orders").refuses("general1 order knights1", "no more orders")
    field.do("dice order 6 6 / general1 order knights2").refuses("hero2 order spare_attacker0", "No more orders")
    assert not field.did("blunder_rush") and field.game.state.dice.counts.get("blunder") is None


def test_one_unit_and_one_commander_are_finished_before_the_next():
    field = Field("knights 90 110 / knights 60 110 / hero 80 115").do("hero1 order knights1 / pass")
    field.refuses("general1 order knights1", "one commander")
    field.do("hero1 order knights2").refuses("hero1 order knights1", "no more orders")
    field.do("general1 order spare_attacker0").refuses("hero1 order knights2", "no more orders")


def test_the_limit_on_orders_is_an_option():
    three = "general1 order knights1 / " * 3
    Field("knights 90 110").do(three, "general1 order knights1")
    Field("knights 90 110", keys="rules.max_orders_per_unit = 3").do(three).refuses("general1 order knights1", "limit")


def blunder(face, enemy="warriors 90 40"):
    return Field("halberdiers 90 60 / hero 90 70", enemy).do(
        f"dice order 6 6 / dice blunder {face} / hero1 order halberdiers1"
    )


def test_only_a_twelve_is_a_blunder():
    field = Field("knights 90 110 / hero 90 115").do("dice order 6 5 / hero1 order knights1")
    assert "blunder" not in field.game.state.dice.counts


def test_a_blunder_of_1_lasts():
    assert blunder(1, "").do("end / end").test("hero1", "halberdiers1").need == 7


@pytest.mark.parametrize("face", [2, 3])
def test_a_blunder_of_2_or_3_draws_back_to_a_full_move_or_halts(face):
    assert blunder(face, "warriors 90 50").at("halberdiers1") == (90, 72)
    assert blunder(face, "warriors 90 30").at("halberdiers1") == (90, 60)


@pytest.mark.parametrize("face", [4, 5])
def test_a_blunder_of_4_or_5_allows_half_a_move_and_no_charge(face):
    field = blunder(face, "warriors 90 52").refuses("halberdiers1 charge warriors1", "cannot be a charge")
    field.refuses("halberdiers1 move 90 70.1 north", "too far").do("halberdiers1 move 90 70 north")


def test_a_blunder_of_6_charges_or_rushes_forward():
    assert blunder(6).at("halberdiers1") == (90, 42)
    assert blunder(6, "warriors 90 20").at("halberdiers1") == (90, 40)


FIVE = " / ".join(f"knights {60 + 6 * n} 100" for n in range(5))


def test_a_brigade_is_up_to_four_units_that_touch():
    field = Field(FIVE).refuses("general1 order knights1 knights2 knights3 knights4 knights5", "four")
    field.refuses("general1 order knights1 knights3", "touch").do("general1 order knights1 knights2 knights3 knights4")


def test_a_brigade_has_its_worst_penalties_and_stays_together():
    field = Field("halberdiers 90 100 / halberdiers 102 100 / general 70 100", "", "wood 100 90 110 110")
    assert (
        field.test("general1", "halberdiers1").need,
        field.test("general1", "halberdiers1", "halberdiers2").need,
    ) == (9, 7)
    field.do("general1 order halberdiers1 halberdiers2").refuses("halberdiers1 move 90 90 north", "stays together")
    field.do("halberdiers1 move 90 90 north and halberdiers2 102 90 north")


def test_a_charge_may_leave_its_brigade():
    field = Field("halberdiers 90 60 / halberdiers 102 60", "warriors 80 45").do(
        "general1 order halberdiers1 halberdiers2"
    )
    field.do("halberdiers1 charge warriors1 / halberdiers2 move 102 70 north")
    assert field.at("halberdiers2") == (102, 70)


@pytest.mark.parametrize(
    ("unit", "pace"),
    [("cannon", 10), ("halberdiers", 20), ("giant", 20), ("knights", 30), ("chariots", 30), ("eagles", 100)],
)
def test_pace(unit, pace):
    field = Field(f"{unit} 120 110 / general 120 118").do(f"general1 order {unit}1")
    field.refuses(f"{unit}1 move 120 {109.9 - pace:.1f} north", "too far").do(f"{unit}1 move 120 {110 - pace} north")


def test_an_irregular_unit_moves_at_half_pace_and_a_column_at_full():
    field = Field('halberdiers 90 110 formation="irregular" / halberdiers 60 110 formation="column"')
    field.do("general1 order halberdiers1").refuses("halberdiers1 move 90 99.9 north", "limit is 10")
    field.do("general1 order halberdiers2 / halberdiers2 move 60 90 north")


def test_a_move_is_that_of_the_stand_that_goes_farthest():
    field = Field("halberdiers 90 110").do("general1 order halberdiers1")
    field.refuses("halberdiers1 move 90 91 east", "too far").do("halberdiers1 move 90 95 east")


def test_a_move_goes_round_units_and_stays_clear_of_the_enemy():
    field = Field("knights 90 100 / cannon 90 92", "warriors 110 80").do("general1 order knights1")
    field.refuses("knights1 move 90 84 north", "barred by Cannon").refuses("knights1 move 108 83.9 north", "stay 1 cm")
    field.do("knights1 move 90 84 north via 95 92")


@pytest.mark.parametrize(
    ("ground", "who"),
    [
        ("hill", "halberdiers knights chariots giant cannon"),
        ("wood", "halberdiers"),
        ("village", "halberdiers"),
        ("ford", "halberdiers knights giant"),
        ("low_wall", "halberdiers knights giant"),
        ("high_wall", "halberdiers"),
        ("water", ""),
        ("cliff", ""),
    ],
)
@pytest.mark.parametrize("unit", ["halberdiers", "knights", "chariots", "giant", "cannon"])
def test_who_crosses_what(ground, who, unit):
    field = Field(f"{unit} 90 110", "", f"{ground} 60 106 120 {106 if 'wall' in ground else 105}").do(
        f"general1 order {unit}1"
    )
    if unit in who:
        field.do(f"{unit}1 move 90 101 north")
    else:
        field.refuses(f"{unit}1 move 90 101 north", "closed to this type")


def test_a_flyer_passes_over_everything_and_lands_where_its_type_may():
    field = Field("eagles 90 110 / spearmen 90 100", "", "wood 60 70 120 90").do("general1 order eagles1")
    field.refuses("eagles1 move 90 80 north", "closed").do("eagles1 move 90 60 north")


def test_initiative_is_against_the_nearest_enemy_within_20_cm_before_any_order():
    field = Field("knights 90 60 / knights 140 60", "warriors 90 37.1 / warriors 104 37.1 / warriors 140 37")
    field.refuses("knights2 charge warriors3", "near enough").refuses("knights1 charge warriors2", "nearest enemy")
    field.do("knights1 charge warriors1 / general1 order knights2 / pass").refuses(
        "knights2 evade", "before the first order"
    )


def test_an_evader_goes_from_5_cm_to_its_pace_and_takes_no_order():
    field = Field("halberdiers 90 60", "warriors 90 50").refuses("halberdiers1 evade 4.9", "5 to 20")
    field.refuses("halberdiers1 evade 20.1", "5 to 20").do("halberdiers1 evade 5")
    assert field.refuses("general1 order halberdiers1", "no more orders").at("halberdiers1") == (90, 65)


def test_flagellants_must_charge():
    assert Field("flagellants 90 60", "warriors 90 40").at("flagellants1") == (90, 42)


def test_a_flyer_homes_back_by_ten_times_a_die_and_may_then_be_ordered():
    Field("eagles 90 96").refuses("eagles1 home", "already within 20")
    field = Field("eagles 90 70").do("dice home 3 / eagles1 home").refuses("eagles1 move 90 100.1 north", "limit is 30")
    field.refuses("eagles1 move 90 60 north", "towards").do("eagles1 move 90 100 north / general1 order eagles1")


@pytest.mark.parametrize(
    ("start", "end", "facing"),
    [("90 60", (90, 43), 0), ('112 40 facing="west"', (98, 40), 270), ('90 20 facing="south"', (90, 37), 180)],
    ids=["front", "flank", "rear"],
)
def test_a_charger_lines_up_on_the_face_before_which_it_stands(start, end, facing):
    field = Field(f"knights {start}", "warriors 90 40").do("knights1 charge warriors1")
    assert (field.at("knights1"), field["knights1"].pose.facing) == (end, facing)


def test_a_charge_needs_sight_reach_and_a_clear_way():
    order = "general1 order knights1"
    Field('knights 90 60 facing="south"', "warriors 90 40").do(order).refuses("knights1 charge warriors1", "seen")
    Field("knights 90 73.1", "warriors 90 40").do(order).refuses("knights1 charge warriors1", "too far")
    Field("knights 90 73", "warriors 90 40").do(order, "knights1 charge warriors1")
    Field("knights 90 60", "warriors 90 40", "water 60 48 120 52").do(order).refuses(
        "knights1 charge warriors1", "closed"
    )


def test_characters_move_60_cm_once_after_all_orders():
    field = (
        Field("knights 90 110 / hero 60 115 mounted=true")
        .refuses("general1 go 90 57.9", "too far")
        .do("general1 go 90 58")
    )
    field.refuses("general1 go 90 60", "once a turn").refuses("hero1 order knights1", "No more orders")
    field.refuses("hero1 go 60 14.9", "too far").do("hero1 go 60 15")


@pytest.mark.parametrize(("y", "fate"), [(19, Fate.FIELDED), (18.9, Fate.DESTROYED)])
def test_an_overrun_character_joins_a_unit_within_30_cm_or_falls(y, fate):
    field = Field("knights 90 70", f"warriors 90 {y} / hero 90 50").do(
        "general1 order knights1 / knights1 move 90 45 north"
    )
    assert (field["hero1"].fate, field["hero1"].unit) == (fate, "warriors1" * (fate is Fate.FIELDED))


@pytest.mark.parametrize(
    ("keys", "front"), [("", 2), ("rules.wide_stands = false", 2), ("rules.wide_stands = true", 4)]
)
def test_a_file_that_sets_down_chariots_keeps_their_deep_stands_unless_it_asks_for_wide_ones(keys, front):
    field = Field("spearmen 60 100 / silver_helms 90 100 / chariots 120 100", keys=keys)
    assert [unit.size.front for unit in field.table.fielded[:3]] == [4, 2, front]


def test_only_cavalry_faces_the_short_edge():
    units = initial_state.muster(load_scenario(locate("open_field")), Dice(1)).units.values()
    assert len({unit.profile.arm for unit in units}) > 3
    assert {unit.profile.arm for unit in units if unit.size.front == 2} == {Arm.CAVALRY}
