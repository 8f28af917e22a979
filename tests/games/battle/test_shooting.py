"""Shots, drive-back, confusion and spells."""

from fractions import Fraction
from itertools import product

import pytest

from commandos.games.battle.rules import melee, movement_steps, shooting, unit_status
from commandos.games.battle.rules.combat_round import RoundFought
from commandos.games.battle.state import Fate
from commandos.geometry.stands import Formation, arranged, overlap, stand
from tests.games.battle.scenes import Field

BOWS = "crossbowmen 90 70"


@pytest.mark.parametrize(("unit", "far"), [("goblins", 15), ("crossbowmen", 30), ("bolt_thrower", 40), ("cannon", 60)])
def test_range(unit, far):
    y = 90 - far - (2 if unit in ("goblins", "crossbowmen") else 3)
    Field(f"{unit} 90 90", f"trolls 90 {y}").do(f"{unit}1 shoot").refuses(f"{unit}1 shoot", "once a turn")
    Field(f"{unit} 90 90", f"trolls 90 {y - 0.1}").refuses(f"{unit}1 shoot", "in sight within")


def test_shots_go_to_the_nearest_unengaged_enemy():
    field = Field(f"{BOWS} / knights 70 60", "warriors 72 50 / warriors 95 42")
    field.refuses("crossbowmen1 shoot warriors2", "nearest").do(
        "knights1 charge warriors1 / crossbowmen1 shoot warriors2"
    )


def test_only_some_shoot_all_round():
    Field(BOWS, "warriors 90 80").refuses("crossbowmen1 shoot", "in sight")
    assert Field("pistoliers 90 70", "warriors 90 80").do("pistoliers1 shoot").attacks()[0].dice == 3


@pytest.mark.parametrize(
    ("terrain", "need"),
    [
        ("road 0 0 1 1", 4),
        ("hill 70 40 110 55", 5),
        ("wood 70 40 110 51.5", 5),
        ("low_wall 70 52 110 52", 5),
        ("high_wall 70 52 110 52", 6),
    ],
)
def test_what_a_shot_needs(terrain, need):
    field = Field(BOWS, "goblins 90 50", terrain).do(f"dice shoot {need} {need - 1} 1 / crossbowmen1 shoot")
    assert (field.attacks()[0].to_hit, field["goblins1"].hits) == (need, 1)


def test_a_hill_does_not_defend_cavalry_nor_anyone_against_those_as_high():
    assert Field(BOWS, "wolf_riders 90 50", "hill 70 40 110 55").do("volley").attacks()[0].to_hit == 4
    assert Field(BOWS, "goblins 90 50", "hill 70 40 110 75").do("volley").attacks()[0].to_hit == 4


@pytest.mark.parametrize(("edge", "seen"), [(53, True), (53.3, False)])
def test_sight_goes_2_cm_into_a_wood(edge, seen):
    field = Field(BOWS, "goblins 90 50", f"wood 60 40 120 {edge}")
    assert bool(shooting.targets(field.table, field["crossbowmen1"])) == seen


def test_units_block_sight_but_not_from_a_hill():
    line = "cannon 90 80 / halberdiers 90 70"
    Field(line, "goblins 90 40").refuses("cannon1 shoot", "in sight")
    Field(line, "goblins 90 40", "hill 80 75 100 90").do("cannon1 shoot")


@pytest.mark.parametrize(
    ("unit", "need", "armour"), [("crossbowmen", 4, 5), ("handgunners", 4, 6), ("cannon", 4, 7), ("archers", 3, 5)]
)
def test_marksmen_and_armour(unit, need, armour):
    [attack] = Field(f"{unit} 90 70", "trolls 90 50").do("volley").attacks()
    assert (attack.to_hit, attack.armour) == (need, armour)


def test_a_cannon_ball_bounces_5_cm():
    assert [each.target for each in Field("cannon 90 80", "trolls 90 50 / goblins 90 45.1").do("volley").attacks()] == [
        "trolls1",
        "goblins1",
    ]
    assert len(Field("cannon 90 80", "trolls 90 50 / goblins 90 44.8").do("volley").attacks()) == 1


def test_armour_cancels_hits_enough_remove_a_stand_and_the_rest_are_forgotten():
    field = Field(f"{BOWS} / crossbowmen 102 70", "warriors 96 50").do(
        "dice shoot always 6 / dice save 6 5 5 6 / volley"
    )
    assert (field.stands("warriors1"), field["warriors1"].hits) == (2, 1)
    assert field.do("next")["warriors1"].hits == 0
    assert len(field.did("driven_back")[0].throws[0].faces) == 4


def driven(dice, red="black_orcs 90 50", *terrain, blue=BOWS):
    shots = " ".join("6" * len(dice.split()))
    return Field(blue, red, *terrain).do(f"dice shoot {shots} / dice drive_back {dice} / volley / next")


def test_a_drive_back_is_straight_away_and_a_six_confuses():
    field = driven("5 4")
    assert (field.at("black_orcs1"), field["black_orcs1"].confused) == ((90, 41), False)
    assert driven("6")["black_orcs1"].confused


@pytest.mark.parametrize("facing", [0, 33.33, 145.54])
def test_a_unit_that_grazes_a_friend_as_it_is_driven_back_never_overlaps_him(facing):
    field = Field(BOWS, "wolf_riders 60 50 / wolf_riders 120 50")
    friend, unit = field["wolf_riders1"], field["wolf_riders2"]
    middle, friend.firm = stand(60, 50, facing), True
    friend.stands = arranged(3, friend.size, middle, Formation.LINE)
    for hundredths in range(20, 120):
        unit.stands = arranged(3, unit.size, middle.beside(6), Formation.LINE)
        movement_steps.drive(field.table, unit, facing - hundredths / 100, 18)
        assert not overlap(unit.block, friend.block), hundredths


def test_two_drive_back_dice_confuse_11_times_in_36():
    assert sum(driven(f"{a} {b}")["black_orcs1"].confused for a, b in product(range(1, 7), repeat=2)) == 11


def test_four_drive_back_dice_destroy_infantry_35_times_in_1296():
    def destroys(total):
        faces = [total // 4 + (n < total % 4) for n in range(4)]
        return (
            driven(" ".join(map(str, faces)), "goblins 90 40", blue="cannon 90 70")["goblins1"].fate is Fate.DESTROYED
        )

    fatal = {total for total in range(4, 25) if destroys(total)}
    assert Fraction(sum(sum(dice) in fatal for dice in product(range(1, 7), repeat=4)), 6**4) == Fraction(35, 1296)


@pytest.mark.parametrize(("wall", "y"), [("low_wall", 46), ("high_wall", 48)])
def test_cover_takes_off_drive_back_dice(wall, y):
    assert driven("2 2 2", "black_orcs 90 50", f"{wall} 70 52 110 52").at("black_orcs1") == (90, y)


def test_flagellants_are_never_driven_back():
    assert driven("6", "flagellants 90 45", blue="archers 90 70").at("flagellants1") == (90, 45)


def test_a_unit_that_is_driven_off_the_table_is_lost():
    assert driven("5", "black_orcs 120 4", blue="crossbowmen 120 30")["black_orcs1"].fate is Fate.FLED


@pytest.mark.parametrize(("face", "confused"), [(5, False), (6, True)])
def test_a_friend_makes_way_and_is_confused_on_a_six(face, confused):
    field = Field(BOWS, "black_orcs 90 50 / goblins 90 46").do(
        f"dice confusion {face} / dice shoot 6 / dice drive_back 5 / volley / next"
    )
    assert (field.at("black_orcs1"), field["black_orcs1"].confused, field["goblins1"].confused) == (
        (90, 45),
        False,
        confused,
    )


def test_a_friend_who_stands_firm_confuses_the_unit():
    field = Field(BOWS, "black_orcs 90 50 / goblins 90 46").do(
        "goblins1 firm / dice shoot 6 / dice drive_back 5 / volley / next"
    )
    assert (field.at("goblins1"), field["black_orcs1"].confused) == ((90, 46), True)


@pytest.mark.parametrize(("face", "confused"), [(5, False), (6, True)])
def test_impassable_ground_confuses_on_a_six(face, confused):
    field = Field(BOWS, "black_orcs 90 50", "water 70 40 110 47")
    assert (
        field.do(f"dice confusion {face} / dice shoot 6 / dice drive_back 5 / volley / next")["black_orcs1"].confused
        == confused
    )


def test_a_confused_unit_cannot_move_and_recovers_after_its_own_orders():
    field = driven("6").do("end").refuses("general2 order black_orcs1", "confused")
    assert not field.do("next")["black_orcs1"].confused


def test_shots_at_a_charger_count_in_the_first_round_and_do_not_drive_it_back():
    field = Field("knights 90 60", "goblins 90 45").do("dice shoot 6 6 1 / knights1 charge goblins1 / knights1 fight")
    assert [each.hits for each in field.last(RoundFought).tallies] == [0, 2]
    assert not field.did("driven_back")


MAGE = "wizard 90 80 / knights 120 80"


@pytest.mark.parametrize(
    ("spell", "need", "far"), [("fire_line", 5, 30), ("bolt", 5, 30), ("stomp", 6, 50), ("hex", 4, 30)]
)
def test_what_a_spell_needs(spell, need, far):
    Field(MAGE, f"trolls 90 {78.9 - far}").refuses(f"wizard1 cast {spell} trolls1", "too far")
    for face in (need - 1, need):
        field = Field(MAGE, f"trolls 90 {79 - far}").do(f"dice cast {face} / wizard1 cast {spell} trolls1")
        assert bool(field["trolls1"].spells) == (face == need)
    field.refuses("wizard1 cast hex trolls1", "once a turn")


def cast(spell, red="trolls 90 60", blue=MAGE):
    return Field(blue, red).do(f"dice cast always 6 / dice shoot always 6 / wizard1 cast {spell}")


def test_the_spells_that_strike():
    def rolled(field):
        return [(each.target, each.dice, each.armour) for each in field.attacks()]

    assert rolled(cast("fire_line trolls1", "trolls 90 70 / warriors 90 55 / goblins 90 45")) == [
        ("trolls1", 3, 5),
        ("warriors1", 3, 6),
    ]
    assert rolled(cast("bolt trolls1")) == [("trolls1", 3, 7)]
    assert rolled(field := cast("stomp trolls1")) == [("trolls1", 6, 5)]
    assert not field.do("next").did("driven_back") and cast("bolt trolls1").do("next").did("driven_back")


def test_a_voice_of_command_gives_a_move():
    assert cast("command knights1").do("knights1 move 120 50 north").at("knights1") == (120, 50)


def test_a_hex_lasts_through_the_enemys_next_turn():
    field = cast("hex trolls1").do("end")
    assert unit_status.pace(field.table, field["trolls1"]) == 10
    assert not field.do("end")["trolls1"].hexed


@pytest.mark.parametrize(("spell", "dice"), [("fury knights1", [12, 15]), ("hex trolls1", [9, 12])])
def test_fury_and_hex_change_the_attacks(spell, dice):
    field = cast(spell, "trolls 90 60", "wizard 90 80 / knights 90 63")
    assert [each.dice for each in melee.attacks(field.table, melee.combats(field.table)[0])] == dice


def test_a_spell_affects_a_unit_once_a_turn():
    cast("hex trolls1", blue=f"{MAGE} / wizard 95 80").refuses("wizard2 cast hex trolls1", "once a turn").do(
        "wizard2 cast bolt trolls1"
    )


@pytest.mark.parametrize(("dice", "hexed"), [("2 4", True), ("1 4", False), ("2 3 6", False)])
def test_a_high_elf_rerolls_once_but_not_a_one(dice, hexed):
    field = Field("wizard 90 80 / spearmen 120 80", "trolls 90 60").do(f"dice cast {dice} / wizard1 cast hex trolls1")
    assert field["trolls1"].hexed == hexed
