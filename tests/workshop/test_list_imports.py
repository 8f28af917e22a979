"""BattleScribe, New Recruit and spreadsheet lists, quirk by quirk."""

import pytest

from tests.workshop.foreign import (
    HOST,
    RAVENS,
    SHEET,
    man,
    new_recruit,
    profile,
    ros,
    selection,
    zipped,
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", new_recruit(*RAVENS)),
        ("a.ros", ros(*RAVENS)),
        ("a.rosz", ros(*RAVENS)),
        ("a.ROSZ", zipped(ros(*RAVENS))),
    ],
    ids=range(4),
)
def test_a_mordheim_warband_in_every_form(imported, name, content):
    roster, said = imported(content, name)
    wolf, marksmen = (each.fighter(roster.as_allies.armoury) for each in roster.fighters)
    assert [(str(each.name), each.count) for each in roster.fighters] == [("Wolf", 1), ("Marksmen", 2)]
    assert (wolf.stats.ws, wolf.stats.m, wolf.has("fear"), wolf.profile.points + 3) == (5, 7, True, 70)
    assert [(each.id, each.strength_bonus) for each in wolf.weapons] == [("moon_blade_1", 1), ("sword", 0)]
    assert (
        wolf.armour[0].save,
        marksmen.missiles[0].range,
        marksmen.missiles[0].strength,
        marksmen.profile.points,
    ) == (3, 8, 2, 25)
    assert all(words in said for words in ("M “2d6” → 7", "Rope & hook", "Leader", "Points: 120"))


def test_a_champion_is_one_of_his_unit_and_a_mount_is_left_out(imported):
    spears = selection("Spear", profile("Weapon", "Spear", R="Combat", S="S"), number=10)
    rank = selection(
        "Guard",
        man("Guard"),
        profile("Base", "Base", Base_Size="40x40"),
        spears,
        selection("Hand Weapon", number=10),
        selection("Horse", man("Horse", T="(+1)"), sort="mount"),
        sort="model",
        number=10,
        costs={"pts": 100},
    )
    roster, said = imported(
        new_recruit(
            selection("Guards", rank, selection("Sergeant", man("Sergeant", A=2), sort="crew", costs={"pts": 5}))
        ),
        "a.json",
    )
    fighters = [(each.count, each.fighter(roster.as_allies.armoury)) for each in roster.fighters]
    assert [(count, each.points, each.profile.size, [w.id for w in each.weapons]) for count, each in fighters] == [
        (1, 15, "big", ["spear"]),
        (9, 10, "big", ["spear"]),
    ]
    assert "on foot: Horse" in said


def test_sixth_edition_calls_its_movement_mv(imported):
    line = profile("Profile", "Orc", Mv=4, WS=3, BS=3, S=3, T=4, W=1, I=2, A=1, Ld=7)
    roster, _said = imported(
        ros(selection("Boyz", line, selection("Boy", sort="model", number=20), selection("Shields", number=20))),
        "a.ros",
    )
    assert [(each.count, each.armour) for each in roster.fighters] == [(20, ("shield",))]


def test_a_crusade_list_keeps_points_and_power_and_names_a_wrong_total(imported):
    roster, said = imported(ros(*HOST, costs=[{"name": "pts", "value": 801}]), "a.ros")
    assert [(each.points, each.power, each.lord_of_war) for each in roster.units] == [
        (110, 6, False),
        (90, 6, False),
        (600, 30, True),
    ]
    assert all(
        words in said for words in ("Power level: 42", "says 801, but its entries add up to 800", "Doctrine", "CP")
    )


def test_lord_of_the_rings_profiles(imported):
    line = {"Movement": '6"', "Fight": "4/3+", "Strength": 4, "Defense": 5, "Attack": 2, "Wounds": 2, "Courage": 4}
    archers = selection(
        "Archer",
        profile("Warrior", "Archer", **line | {"Movement": "12cm/5”", "Fight": "3/-"}),
        selection("Bow", number=4, costs={" Points": 4}),
        number=4,
        costs={" Points": 28},
    )
    hero = selection(
        "Marshal", profile("Hero", "Marshal", **line, Might=2, Will=1, Fate=1), archers, costs={" Points": 45}
    )
    marshal, archer = imported(new_recruit(hero), "a.json")[0].models
    assert (marshal.hero, marshal.move, marshal.fight, marshal.shoot, marshal.might, marshal.points) == (
        True,
        14,
        4,
        3,
        2,
        45,
    )
    assert (archer.hero, archer.move, archer.shoot, archer.count, archer.points, archer.wargear) == (
        False,
        12,
        0,
        4,
        8,
        ("Bow",),
    )


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(";", "\t").encode("utf-16"),
        ("\ufeffsep=;\n" + SHEET.replace(";", " ; ").replace("Nom ", "NOM ") + ";;;\n").encode(),
        'Name,Count,M,WS,BS,S,T,W,I,A,Ld,Weapons,Cost,Notes\nÉloi,2,4,4,3,3,3,1,3,1,8,"sword + bow",12.5,\n'.encode(),
    ],
    ids=range(5),
)
def test_a_warband_from_a_spreadsheet_however_it_was_saved(imported, saved):
    roster, said = imported(saved, "band.csv")
    [eloi] = roster.fighters
    assert (str(eloi.name), eloi.count, eloi.weapons, roster.profiles[0].stats.ws, "Columns: Notes" in said) == (
        "Éloi",
        2,
        ("sword", "bow"),
        4,
        True,
    )


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("TOTAL;2;70;4;4;4;3;3;1;3;1;7", "footers: TOTAL"),
        (";Sous-total :;70", "footers: Sous-total"),
        ("Penser aux flèches", "no stat line: Penser aux flèches"),
        ("Anne;0;35;4;4;4;3;3;1;3;1;7", "no figure: Anne"),
        ("---;---", ""),
    ],
)
def test_a_row_that_is_no_fighter_is_left_out_and_said(imported, row, says):
    roster, said = imported(f"{SHEET}\n{row}\n", "band.csv")
    assert ([str(each.name) for each in roster.fighters], says in said) == (["Éloi"], True)


def test_a_bracketed_title_row_is_not_taken_for_json(imported):
    assert len(imported(f"[Reikland];;\n{SHEET}", "band.csv")[0].fighters) == 1


def test_of_two_figures_the_first_or_the_longer_range_counts_and_an_option_that_holds_others_is_reported(imported):
    gun = selection("Long gun", profile("Weapon", "Long gun", S=4, Range="8/16"))
    blade = selection("Moon charm", selection("Gem"))
    roster, said = imported(new_recruit(selection("Ogre", man("Ogre", S="3(4)"), gun, blade)), "a.json")
    assert (roster.profiles[0].stats.s, roster.weapons[0].range) == (3, 16)
    assert "“3(4)” → 3" in said and "do not have: Moon charm, Gem" in said
