"""Where the wild dragon wakes, flies and breathes."""

import pytest

from tests.games.battle.scenes import Field


def woken(blue="knights 90 110", dice="dice scatter 5", lair=1):
    field = Field(blue, keys='hazards = ["dragon"]', dice=f"dice wake 4 / {dice}")
    field.table.neutrals.lair = field.table.neutrals.lair._replace(x=5 if lair == 1 else 175)
    return field.do("end / end")


@pytest.mark.parametrize(("lair", "x", "facing"), [(1, 5, 90), (2, 175, 270)])
def test_it_wakes_in_its_lair_and_faces_the_field(lair, x, facing):
    field = woken(lair=lair)
    assert (field.at("dragon"), field["dragon"].pose.facing) == ((x, 60), facing)


@pytest.mark.parametrize(("hour", "pips", "to"), [(3, 6, (95, 60)), (6, 2, (5, 90)), (2, 4, (56.96, 30))])
def test_it_flies_6d6_times_two_and_a_half_by_the_clock_and_lands_facing_another_hour(hour, pips, to):
    field = woken(dice=f"dice scatter 4 / dice direction {hour} 9 / dice flight always {pips}")
    assert (field.at("dragon"), field["dragon"].pose.facing) == (to, 270)
    assert [each.amount for each in field.did("flew")] == [15 * pips]


@pytest.mark.parametrize(("x", "dice"), [(32, [3]), (32.1, [])])
def test_its_breath_reaches_20_cm(x, dice):
    assert [each.dice for each in woken(f"halberdiers {x} 60").attacks("dragon")] == dice


def test_it_breathes_on_the_nearest_unit_alone():
    field = woken("halberdiers 30 60 / crossbowmen 20 66")
    assert [each.target for each in field.attacks("dragon")] == ["crossbowmen1"]


@pytest.mark.parametrize(("turn", "need"), [(2, 4), (3, 3), (4, 2)])
def test_what_it_needs_to_wake(turn, need):
    for face in (need - 1, need):
        field = Field("knights 90 110", keys='hazards = ["dragon"]', dice="dice scatter always 6")
        field.do(*["end"] * (2 * turn - 3), f"dice wake {face} / end")
        assert field["dragon"].fielded == (face == need)


def test_a_shot_that_slays_it_is_no_kill_in_melee():
    field = woken('crossbowmen 35 60 facing="west"')
    field["dragon"].hits = 4
    field.do("dice shoot 6 / crossbowmen1 shoot dragon")
    assert (field.table.neutrals.slayer, field.table.neutrals.in_melee) == ("attacker", False)
