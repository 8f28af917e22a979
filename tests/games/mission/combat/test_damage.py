import pytest

from commandos.engine.dice import Dice
from commandos.games.mission.combat import blows
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.combat.blows import Stance
from commandos.games.mission.combat.damage import Hit, saves_on, suffer, wounds_on
from commandos.games.mission.combat.fighter import Condition, Fighter, Health
from commandos.games.mission.combat.shooting import shot_needs

ARMOURY = standard_armoury()
STANDING, KNOCKED_DOWN, STUNNED, OUT = Health


def fighter(*kit, profile="human"):
    weapons = [ARMOURY.weapons[name] for name in kit if name in ARMOURY.weapons] or [ARMOURY.weapons["hand_weapon"]]
    armour = [ARMOURY.armour[name] for name in kit if name in ARMOURY.armour]
    return Fighter(ARMOURY.profiles[profile], ARMOURY.profiles[profile].stats, tuple(weapons), tuple(armour))


def forced(**faces):
    dice = Dice(0)
    for name, values in faces.items():
        dice.force(name, tuple(values))
    return dice


def exchange(attacker, defender, health=STANDING, stance=None, **faces):
    stance, condition = stance or Stance(), Condition(0 if health else defender.stats.w, health)
    return blows.strike(forced(**faces), attacker, stance, blows.attacks(attacker, stance), defender, condition)


@pytest.mark.parametrize(("lead", "need"), [(3, 2), (2, 2), (1, 3), (0, 4), (-1, 5), (-2, 6), (-3, 6), (-4, None)])
def test_the_wound_table(lead, need):
    assert wounds_on(5 + lead, 5) == need


@pytest.mark.parametrize(("attacker", "defender", "need"), [(4, 3, 3), (3, 3, 4), (2, 4, 4), (2, 5, 5)])
def test_the_hit_table(attacker, defender, need):
    assert blows.hits_on(attacker, defender) == need


def test_a_one_always_misses_a_shot():
    assert [shot_needs(skill, ()) for skill in (1, 3, 5, 6, 9)] == [6, 4, 2, 2, 2]


@pytest.mark.parametrize(
    ("kit", "strength", "weapon", "need"),
    [
        ([], 3, "hand_weapon", None),
        ([], 3, "dagger", 6),
        (["light_armour"], 3, "hand_weapon", 6),
        (["light_armour"], 4, "hand_weapon", None),
        (["heavy_armour", "shield"], 3, "hand_weapon", 4),
        (["heavy_armour", "shield"], 3, "axe", 5),
        (["heavy_armour", "shield"], 4, "pistol", 6),
        (["heavy_armour", "shield", "halberd"], 3, "hand_weapon", 5),
        (["buckler"], 3, "hand_weapon", None),
    ],
)
def test_armour_saves_in_melee(kit, strength, weapon, need):
    assert saves_on(fighter(*kit), Hit(strength, ARMOURY.weapons[weapon], in_melee=True)) == need


@pytest.mark.parametrize(
    ("weapon", "profile", "results"),
    [("hand_weapon", "human", "kkssoo"), ("club", "human", "ksssoo"), ("club", "dwarf", "kkssso")],
)
def test_the_injury_table(weapon, profile, results):
    rolled = [
        exchange(fighter(weapon), fighter(profile=profile), hit=[6], wound=[5], injury=[die]) for die in range(1, 7)
    ]
    assert "".join(each.damage.condition.health.name[0].lower() for each in rolled) == results


def test_injuries_are_rolled_only_from_the_last_wound_on_and_the_worst_counts():
    damage = suffer(forced(wound=[5] * 4, injury=[3, 1]), fighter(profile="ogre"), Condition(3), [Hit(4)] * 4)
    assert damage.condition == Condition(0, STUNNED)


@pytest.mark.parametrize(("critical", "health"), [(2, STANDING), (3, STUNNED), (4, STUNNED), (5, OUT)])
def test_critical_hits(critical, health):
    result = exchange(
        fighter(), fighter("light_armour"), hit=[4], wound=[6], critical=[critical], save=[6], injury=[1, 3]
    )
    assert result.damage.condition.health is health


def test_only_the_first_six_is_critical_and_none_if_a_six_was_needed():
    def criticals(strength):
        damage = suffer(forced(wound=[6, 6]), fighter(profile="manticore"), Condition(9), [Hit(strength)] * 2)
        return sum(throw.die.name == "critical" for throw in damage.throws)

    assert (criticals(4), criticals(3)) == (1, 0)


@pytest.mark.parametrize(("die", "health"), [(4, KNOCKED_DOWN), (3, STUNNED)])
def test_a_helmet_may_soften_a_stun(die, health):
    assert (
        exchange(fighter(), fighter("helmet"), hit=[4], wound=[4], injury=[3], helmet=[die]).damage.condition.health
        is health
    )


@pytest.mark.parametrize(
    ("kit", "hit", "parry", "parried"),
    [
        (["sword"], 4, [5], True),
        (["sword"], 4, [4, 6], False),
        (["sword"], 6, [6], False),
        (["sword", "buckler"], 4, [4, 6], True),
        (["sword", "sword"], 4, [4, 6], False),
        (["halberd", "buckler"], 4, [6], False),
    ],
)
def test_parries(kit, hit, parry, parried):
    assert exchange(fighter(), fighter(*kit), hit=[hit], parry=parry).parried is parried


def test_a_blow_of_twice_his_strength_cannot_be_parried():
    assert not exchange(fighter("great_weapon", profile="ogre"), fighter("sword"), hit=[4, 1, 1], parry=[6]).parried


def test_the_fallen_are_finished_but_not_by_the_blows_that_felled_them():
    assert exchange(fighter(), fighter(), KNOCKED_DOWN, wound=[4]).damage.condition.health is OUT
    assert exchange(fighter(), fighter(), KNOCKED_DOWN, wound=[3]).damage.condition.health is KNOCKED_DOWN
    assert exchange(fighter(), fighter("heavy_armour"), STUNNED).damage.condition.health is OUT
    assert (
        exchange(fighter("axe", "axe"), fighter(), hit=[4, 4], wound=[4, 4], injury=[1, 1]).damage.condition.health
        is KNOCKED_DOWN
    )


def test_the_order_of_blows():
    ranks = [
        blows.strike_rank(fighter("great_weapon"), Stance(ambush=True)),
        blows.strike_rank(fighter("spear", profile="elf"), Stance(first_round=True)),
        blows.strike_rank(fighter(), Stance(charged=True)),
        blows.strike_rank(fighter("spear", profile="elf"), Stance()),
        blows.strike_rank(fighter(), Stance()),
        blows.strike_rank(fighter("great_weapon", profile="elf"), Stance(charged=True)),
        blows.strike_rank(fighter("spear", profile="hero"), Stance(first_round=True, stood_up=True)),
    ]
    assert ranks == sorted(set(ranks))


def test_a_second_weapon_adds_one_attack_after_frenzy():
    assert [weapon.id for weapon in blows.attacks(fighter("axe", "dagger"), Stance(frenzied=True))] == [
        "axe",
        "axe",
        "dagger",
    ]
    assert len(blows.attacks(fighter("spear", "dagger"), Stance())) == 1
