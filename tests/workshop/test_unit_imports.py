"""Who is a fighter, and how many there are, however a catalogue shapes its units."""

import pytest

from commandos.core.errors import BadFile
from tests.workshop.foreign import man, new_recruit, profile, selection

MACHINE = dict.fromkeys(("M", "WS", "BS", "S", "I", "A", "LD"), "-") | {"T": 7, "W": 3}
STEED = {"M": 8, "BS": 0}


@pytest.fixture
def fighters(imported):
    def read(*entries):
        roster, _said = imported(new_recruit(*entries), "a.json")
        return [(each.count, str(each.name), *each.weapons, *each.armour) for each in roster.fighters]

    return read


def model(name, *held, number=1, **more):
    return selection(name, *held, sort="model", number=number, **more)


def option(name, *held, **more):
    return selection(name, *held, sort="upgrade", **more)


def unit(name, *held, **more):
    return selection(name, *held, sort="unit", **more)


SERGEANT = man("Sergeant", A=2)


@pytest.mark.parametrize(
    "held",
    [
        (man("Guard"), model("Guard", number=5), option("Sergeant", SERGEANT)),
        (man("Guard"), model("Guard", number=5), option("Command", option("Sergeant", SERGEANT))),
        (SERGEANT, man("Guard"), model("Guard", number=5), option("Sergeant")),
        (SERGEANT, man("Guard"), model("Sergeant"), model("Guard", number=4)),
        (model("Sergeant", SERGEANT), model("Guard", man("Guard"), number=4)),
        (model("Guard", man("Guard"), option("Sergeant", SERGEANT), number=5),),
        (man("Guard"), model("Guard", man("Guard"), number=5), selection("Sergeant", SERGEANT, sort="crew")),
    ],
    ids=range(7),
)
def test_a_champion_is_one_of_his_unit_with_its_kit(held, fighters):
    assert fighters(unit("Town guard", *held, option("Halberd"), option("Light Armour"))) == [
        (1, "Sergeant", "halberd", "light_armour"),
        (4, "Guard", "halberd", "light_armour"),
    ]


def test_what_both_he_and_his_unit_list_he_has_once(fighters):
    guards = model("Guard", man("Guard"), option("Sword", number=5), number=5)
    assert fighters(unit("Guards", guards, option("Sergeant", SERGEANT, option("Sword"))))[0] == (
        1,
        "Sergeant",
        "sword",
    )


@pytest.mark.parametrize(
    "entry",
    [
        unit("Baron", man("Baron"), option("Grey mare", man("Grey mare", **STEED))),
        unit("Baron", man("Baron"), option("Mounts", option("Bucephalus", man("Bucephalus", **STEED)))),
        unit("Baron", man("Baron"), option("Great eagle", man("Great eagle", M=2))),
        unit("Baron", man("Wolf", M=9), man("Baron")),
        unit("Baron", man("Baron", M="-"), man("Charger", **STEED)),
        unit("Baron", man("Baron"), option("Experience", man("Human max", WS=6))),
        unit("Baron", man("Baron"), option("Chariot", man("Chariot", **MACHINE), man("Driver", M="-", T="-", W="-"))),
    ],
    ids=range(7),
)
def test_no_mount_or_chariot_is_a_fighter(entry, fighters):
    assert fighters(entry, option("Warhorse", man("Warhorse", **STEED))) == [(1, "Baron")]


def test_a_dog_fights_beside_its_master_and_wolves_alone_are_no_mounts(imported):
    hunter = model("Hunter", man("Hunter"), option("Sword"), option("Wardog", man("Wardog", M=6, BS=0)))
    roster, _said = imported(new_recruit(hunter, model("Dire wolf", man("Dire wolf", **STEED), number=3)), "a.json")
    listed = [
        (each.count, each.weapons, each.fighter(roster.as_allies.armoury).has("beast")) for each in roster.fighters
    ]
    assert listed == [(1, ("sword",), False), (1, (), True), (3, (), True)]


def test_a_machines_crew_fights_without_it(fighters):
    stone = profile("Weapon", "Stone", Range="12-60", S=5)
    parts = model("Loader", man("Loader"), number=3), model("Catapult", man("Catapult", **MACHINE))
    assert fighters(unit("Catapult team", stone, *parts)) == [(3, "Loader")]


def test_a_list_of_nothing_but_machines_is_refused(fighters):
    with pytest.raises(BadFile, match="only mounts and machines"):
        fighters(model("Catapult", man("Catapult", **MACHINE)))


def test_the_stat_line_is_the_one_that_bears_the_models_name(imported):
    lines = man("Plain ogre", BS=2), man("Cannon ogre", BS=3)
    [ogre] = imported(new_recruit(unit("Leadbelchers", *lines, model("Cannon ogres", number=2))), "a.json")[0].profiles
    assert (ogre.stats.bs, ogre.size) == (3, "big")


# The Lord of the Rings


def warrior(name, sort="Warrior", **more):
    line = {"Movement": '6"', "Fight": "3/4+", "Strength": 3, "Defense": 5, "Attack": 1, "Wounds": 1, "Courage": 3}
    return profile(sort, name, **line | more)


@pytest.fixture
def models(imported):
    return lambda *entries: imported(new_recruit(*entries), "a.json")[0].models


def test_a_count_that_a_child_entry_holds(models):
    ranks = model("Warrior", number=12, costs={"pts": 84})
    [guard] = models(
        option("Warband", option("Gate guard", warrior("Gate guard"), ranks, option("Spear", costs={"pts": 12})))
    )
    assert (guard.count, guard.points, guard.wargear, guard.hero) == (12, 8, ("Spear",), False)


@pytest.mark.parametrize(("name", "sort"), [("Armoured Horse", "Warrior"), ("Warg", "Warrior"), ("Greymane", "Mount")])
def test_a_mount_is_wargear(name, sort, models):
    [knight] = models(option("Knight", warrior("Knight"), option(name, warrior(name, sort, Movement='10"', Fight="0"))))
    assert (str(knight.name), knight.is_cavalry) == ("Knight", True)


def test_wild_wargs_in_a_warband_are_warriors(models):
    wargs = option("Warband", option("Wild Warg", warrior("Wild Warg"), model("Warrior", number=6)))
    assert [each.count for each in models(model("Chief", warrior("Chief", "Hero"), wargs))] == [1, 6]


def test_terror_and_spells_with_their_notes(models):
    line, spell = (
        warrior("Wraith", "Hero", Might=0, Will=7, Fate=0),
        profile("Magical Power", "Transfix (4+)", Range=12),
    )
    [wraith] = models(model("Wraith", line, spell, rules=[{"name": "Terror (Passive)"}]))
    assert (wraith.terror, wraith.spells, wraith.hero) == (True, ("transfix",), True)


def test_a_warrior_who_could_become_a_hero_is_none_yet(models):
    [guard] = models(option("Guard", warrior("Guard", "Hero", Might=0, Will=0, Fate=0), warrior("Guard")))
    assert not guard.hero


@pytest.mark.parametrize(("listed", "plain", "in_a_match"), [(6, [5], 6), (5, [5], 6), (6, [], 6)])
def test_a_shield_counts_once(listed, plain, in_a_match, models):
    others = [model("Guard", warrior("Guard", Defense=each)) for each in plain]
    assert models(model("Guard", warrior("Guard", Defense=listed), option("Shield")), *others)[0].armour == in_a_match
