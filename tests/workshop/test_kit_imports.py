"""A list's weapons and armour play as they should, or are named as left out."""

import pytest

from tests.scenes import Scene, commando, guard
from tests.workshop.foreign import man, new_recruit, profile, selection

ENGLISH, FRENCH = "Name;M;WS;BS;S;T;W;I;A;Ld;Kit", "Nom;M;CC;CT;F;E;PV;I;A;Cd;Équipement"


@pytest.fixture
def armed(imported):
    def arm(*kit):
        roster, said = imported(new_recruit(selection("Ada", man("Ada"), *kit, sort="model")), "a.json")
        return roster.fighters[0].fighter(roster.as_allies.armoury), said

    return arm


def ranged(name, reach, strength, special="", **more):
    return selection(name, profile("Ranged Weapon", name, Range=reach, Str=strength, Special=special), **more)


def melee(name, strength="As user", special="", **more):
    return selection(name, profile("H-t-h Weapon", name, Str=strength, Special=special), **more)


@pytest.mark.parametrize(
    ("headings", "typed", "carried"),
    [
        (ENGLISH, "2x Dagger, Brace of Pistols", "dagger dagger pistol pistol"),
        (ENGLISH, "Daggers (x2), a pair of pistols", "dagger dagger pistol pistol"),
        (ENGLISH, "2 swords, Pistol (brace)", "sword sword pistol pistol"),
        (ENGLISH, "Two hand weapons", "hand_weapon hand_weapon"),
        (ENGLISH, "Hand weapon, additional hand weapon", "hand_weapon hand_weapon"),
        (ENGLISH, "Two-handed weapon", "great_weapon"),
        (ENGLISH, "Two handed sword", "great_weapon"),
        (ENGLISH, "Hand Weapons and Shields", "shield hand_weapon"),
        (ENGLISH, "hand weapon, spears (infantry, long) & light armor", "spear light_armour"),
        (ENGLISH, "Free dagger, halberd", "halberd dagger"),
        (ENGLISH, "Dagger, sword, hammer", "sword club"),
        (ENGLISH, "Throwing Knives/Stars, Long bows", "throwing_knives long_bow"),
        (ENGLISH, "Crossbow pistol, Hand gun", "hand_crossbow handgun"),
        (ENGLISH, "Lance, barding", ""),
        (ENGLISH, "Axe master, shield of Ptolos", "shield"),
        (FRENCH, "Lance et bouclier", "spear shield"),
        (FRENCH, "Lance de cavalerie", ""),
        (FRENCH, "Paire de pistolets, deux épées", "sword sword pistol pistol"),
        (FRENCH, "Arme à deux mains, couteaux de lancer", "great_weapon throwing_knives"),
        (FRENCH, "Hache runique, Marteaux", "axe club"),
    ],
)
def test_kit_as_people_type_it(headings, typed, carried, imported):
    [fighter] = imported(f"{headings}\nAda;4;3;3;3;3;1;3;1;7;{typed}\n", "band.csv")[0].fighters
    assert sorted([*fighter.weapons, *fighter.armour]) == sorted(carried.split())


@pytest.mark.parametrize(
    ("entry", "reach", "noise", "save", "rules"),
    [
        (ranged("Duelling Pistol", '10"', 4), 10, 36, -1, "pistol slow_reload"),
        (ranged("Blunderbuss", '16" x 1"', 3, "Fire Once, Shot."), 16, 36, 0, "slow_reload"),
        (
            ranged("Warp pistol", 8, 5, "Fire every other turn", rules=[{"name": "-3 Save Modifier"}]),
            8,
            36,
            -1,
            "pistol slow_reload",
        ),
        (ranged("Thunder stick", 20, 4, "Prepare shot, Move or fire"), 20, 36, 0, "move_or_fire slow_reload"),
        (ranged("Elf Bow", '36"', 3, "-1 Save modifier"), 36, 6, -1, "bow"),
        (ranged("Repeater Crossbow", '24"', 3, "Fire twice"), 24, 6, 0, ""),
        (ranged("Blowpipe", '8"', 1, "Poison, Stealthy, +1 Save"), 8, 0, 1, ""),
        (ranged("Belaying Pins", '6"', "As user -1", "Thrown Weapon"), 6, 0, 0, "thrown"),
        (selection("Duelling pistol"), 10, 36, -1, "pistol slow_reload"),
    ],
)
def test_a_missile_weapon_of_the_lists_own(entry, reach, noise, save, rules, armed):
    fighter, said = armed(entry)
    [weapon] = fighter.missiles
    assert (weapon.range, weapon.noise, weapon.save, sorted(weapon.rules)) == (reach, noise, save, rules.split())
    assert f"is heard: {entry['name']} {noise}″" in said


@pytest.mark.parametrize(
    ("entry", "hands", "bonus", "save", "rules"),
    [
        (melee("Keen blade", "User +1 S"), [1], 1, 0, ""),
        (melee("Dwarf Axe", special="Cutting edge, Parry"), [1, 1], 0, -1, "parry"),
        (melee("Morning Star", "As user +1", "Heavy, Difficult to use"), [1], 1, 0, "tiring"),
        (melee("Pike", special="Two-handed, Strike First"), [2], 0, 0, "long"),
        (melee("Star claw", "S+1", "No save"), [1], 1, -6, ""),
        (melee("Big stick", "", "+2S"), [1], 2, 0, ""),
    ],
)
def test_a_melee_weapon_of_the_lists_own_is_the_one_that_he_fights_with(entry, hands, bonus, save, rules, armed):
    dagger = [melee("Free Dagger")] * (entry["name"] in ("Dwarf Axe", "Morning Star", "Pike"))
    in_hand = armed(*dagger, entry)[0].in_hand
    first = in_hand[0]
    assert ([e.hands for e in in_hand], first.strength_bonus, first.save, list(first.rules)) == (
        hands,
        bonus,
        save,
        rules.split(),
    )


def test_armour_that_does_not_slow_him_and_a_shield_by_another_name(armed):
    mail = selection("Ithilmar", profile("Armour", "Ithilmar", Armour_Save="5+", Special="Not slowed by Shield"))
    fighter, _said = armed(mail, selection("Ironskin Shield", profile("Armour", "Ironskin Shield", Armour_Save="6+")))
    assert (sorted(each.save for each in fighter.armour), fighter.movement) == ([1, 2], 4)


def test_what_is_not_played_is_named(armed):
    whip = melee("Steel Whip", rules=[{"name": "Whipcrack"}, {"name": "Rarity"}])
    _fighter, said = armed(whip, ranged("Bolas", 16, "Not Applicable"), ranged("Sun staff", 12, 4, "Accurate, No save"))
    assert "do not have: Steel Whip (Whipcrack), Sun staff (Accurate)\n" in f"{said}\n" and "do not have: Bolas" in said


@pytest.mark.parametrize(("weapon", "alarm"), [("Hand Gun", 1), ("Throwing Knives/stars", 0)])
def test_a_gun_is_heard_across_the_table_and_a_knife_is_not(weapon, alarm, armed):
    [missile] = armed(ranged(weapon, 6, 4))[0].missiles
    scene = Scene(commando(15, 20, weapons=[missile.id]), guard(), guard(45, 20, name="far"), dice="dice shoot 1")
    assert scene.do("fox shoot hans").table.groups["far"].alarm == alarm
