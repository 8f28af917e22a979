"""The limits of profiles and kit, and the ends of the tables for blows, saves and tests."""

from fractions import Fraction

import pytest
from attrs import evolve

from commandos.engine.dice import Dice
from commandos.engine.errors import BadFile
from commandos.games.mission.combat import blows, odds, rolls
from commandos.games.mission.combat.armoury import Armour, Place, Profile, Size, Stats, Weapon, standard_armoury
from commandos.games.mission.combat.blows import Stance
from commandos.games.mission.combat.damage import Hit, saves_on
from commandos.games.mission.combat.fighter import Condition, Fighter, Health
from commandos.games.mission.combat.stat_tests import characteristic_test, leadership_chance, leadership_test
from commandos.storage.toml_lines import read_document
from commandos.storage.toml_read import Decoder
from tests.games.mission.scenes import entry

STATS = {"m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7}
NEEDED = {
    Stats: STATS,
    Profile: {"id": "x", "stats": STATS},
    Weapon: {"id": "x"},
    Armour: {"id": "x", "worn_on": "arm"},
}


def read(kind, **keys):
    return Decoder().decode(read_document(entry("", **NEEDED[kind] | keys), "test.toml"), kind)


def fighter(profile="human", weapon="hand_weapon", *armour, **stats):
    armoury = standard_armoury()
    profile = armoury.profiles[profile]
    return Fighter(profile, evolve(profile.stats, **stats), (armoury.weapons[weapon],), armour)


@pytest.mark.parametrize(
    ("kind", "keys", "least", "most"),
    [
        (Stats, "m", 0, 20),
        (Stats, "ws bs i a", 0, 10),
        (Stats, "s t w", 1, 10),
        (Stats, "ld", 0, 12),
        (Profile, "points", 0, 10_000),
        (Profile, "unit_strength", 1, 10),
        (Profile, "ward", 0, 6),
        (Weapon, "points second_points", 0, 10_000),
        (Weapon, "hands", 1, 2),
        (Weapon, "range noise", 0, 200),
        (Weapon, "strength", 0, 10),
        (Weapon, "strength_bonus", -5, 5),
        (Weapon, "save", -6, 6),
        (Armour, "points", 0, 10_000),
        (Armour, "save", 0, 5),
    ],
)
def test_what_a_missions_own_profiles_and_kit_may_hold(kind, keys, least, most):
    for key in keys.split():
        assert [getattr(read(kind, **{key: value}), key) for value in (least, most)] == [least, most]
        for value in (least - 1, most + 1):
            with pytest.raises(BadFile):
                read(kind, **{key: value})


def test_what_is_left_out_is_free_and_does_nothing():
    weapon, armour, profile = read(Weapon), read(Armour), read(Profile)
    assert (weapon.points, weapon.second_points, armour.points, profile.points) == (0, 0, 0, 0)
    assert (weapon.range, weapon.strength, weapon.strength_bonus, weapon.save, weapon.noise) == (0, 0, 0, 0, 0)
    assert (armour.save, armour.heavy, armour.parry, profile.ward) == (0, False, False, 0)
    assert (weapon.hands, profile.unit_strength) == (1, 1)


def test_the_bases():
    assert [size.radius * 2 * 25.4 for size in Size] == pytest.approx([20, 20, 25, 40, 50])


@pytest.mark.parametrize(
    ("health", "skill", "need"), [(Health.STANDING, 0, 1), (Health.KNOCKED_DOWN, 3, 1), (Health.STANDING, 1, 3)]
)
def test_the_fallen_and_those_with_no_skill_are_hit_with_no_roll(health, skill, need):
    man = fighter()
    assert blows.aim(man, Stance(), man.in_hand[0], fighter(ws=skill), health).need == need


def test_no_armour_saves_on_a_one():
    plate = Armour("plate", Place.BODY, save=5), Armour("pavise", Place.ARM, save=2)
    assert saves_on(fighter("human", "hand_weapon", *plate), Hit(3)) == 2


def test_the_cold_blooded_roll_three_dice_and_keep_the_lowest_two():
    dice = Dice(1)
    dice.force("fear", (6, 3, 2, 1))
    assert leadership_test(dice, rolls.FEAR, fighter("skink"), 5).faces == (2, 3)


def test_the_chance_of_a_test_of_leadership():
    assert [leadership_chance(value) * 36 for value in (1, 2, 7, 8, 12)] == pytest.approx([0, 1, 21, 26, 36])


def test_the_odds_count_a_swords_parry():
    """A hit on 4 is parried one time in three, a 5 one in six, and a 6 never. Half of the rest wound."""
    found = odds.outcomes(odds.melee_odds(fighter(), Stance(), fighter("human", "sword"), Condition(1)))
    assert 1 - found["unharmed"] == Fraction(4 + 5 + 6, 36) / 2


@pytest.mark.parametrize(("value", "face", "passes"), [(5, 5, True), (4, 5, False), (6, 6, False)])
def test_a_characteristic_of_5_passes_on_a_5_and_none_on_a_6(value, face, passes):
    dice = Dice(1)
    dice.force("climb", (face,))
    assert characteristic_test(dice, rolls.CLIMB, value).passed is passes
