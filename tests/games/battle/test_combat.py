"""Rounds of combat, and what follows them."""

import pytest

from commandos.games.battle.rules import melee, victory
from commandos.games.battle.rules.combat_round import RoundFought
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Fate, TaskKind
from commandos.games.battle.text import briefing
from tests.games.battle.scenes import Field, hits

LOCKED = ("halberdiers 90 60", "warriors 90 58")  # 9 dice against 12


def dice(field):
    return {each.attacker: each.dice for each in melee.attacks(field.table, melee.combats(field.table)[0])}


def support(field):
    return [each.support for each in field.last(RoundFought).tallies]


def test_spearmen_charge_halberdiers_with_12_dice_for_5_hits():
    field = Field("spearmen 90 60", "halberdiers 90 50").do("spearmen1 charge halberdiers1 / spearmen1 fight")
    assert [(each.dice, each.average) for each in field.attacks("spearmen1")] == [(12, 5)]


@pytest.mark.parametrize(("unit", "count"), [("chariots", 15), ("giant", 10), ("knights", 12)])
def test_the_charge_bonus(unit, count):
    assert dice(Field(f"{unit} 90 60", "trolls 90 50").do(f"{unit}1 charge trolls1"))[f"{unit}1"] == count


def test_there_is_no_charge_bonus_against_a_defended_enemy():
    field = Field("spearmen 90 60", "trolls 90 50", "hill 70 40 110 51").do(
        "spearmen1 charge trolls1 / spearmen1 fight"
    )
    assert [(each.dice, each.to_hit) for each in field.attacks()] == [(9, 5), (15, 4)]


def test_a_corner_is_contact():
    assert dice(Field("halberdiers 102 60", "warriors 90 58")) == {"halberdiers1": 3, "warriors1": 4}


def test_terror_which_the_terrifying_ignore():
    assert dice(Field("halberdiers 90 60", "giant 90 57"))["halberdiers1"] == 2
    assert dice(Field("dragon_rider 90 61", "giant 90 57")) == {"dragon_rider1": 6, "giant1": 8}


def test_an_enemy_in_the_flank_and_confusion_cost_an_attack_each_but_one_die_is_left():
    field = Field('knights 112 40 facing="west"', "warriors 90 40").do("knights1 charge warriors1")
    assert dice(field)["warriors1"] == 3
    field["warriors1"].confused = True
    assert dice(field)["warriors1"] == 2
    field = Field("cannon 90 61", "giant 90 57")
    assert dice(field)["cannon1"] == 1


def test_one_character_adds_his_bonus_and_a_mount_adds_two_and_terror():
    field = Field(f"{LOCKED[0]} / general 90 70 / hero 95 70 mounted=true", LOCKED[1]).do("general1 join halberdiers1")
    assert dice(field) == {"halberdiers1": 11, "warriors1": 12}
    assert dice(field.do("hero1 join halberdiers1")) == {"halberdiers1": 12, "warriors1": 9}


@pytest.mark.parametrize(
    ("friend", "stands"),
    [
        ("halberdiers 90 62", 3),
        ("halberdiers 90 62.4", 0),
        ('halberdiers 90 62 facing="south"', 0),
        ("knights 90 63", 0),
        ("halberdiers 98 62", 1),
    ],
)
def test_support(friend, stands):
    assert support(Field(f"{LOCKED[0]} / {friend}", LOCKED[1]).do("halberdiers1 fight")) == [stands, 0]


def test_a_stand_beside_supports_unless_it_is_confused():
    assert support(Field("halberdiers 90 60", "giant 90 57").do("halberdiers1 fight")) == [2, 0]
    field = Field(f"{LOCKED[0]} / halberdiers 90 62", LOCKED[1]).do("next")
    field["halberdiers2"].confused = True
    assert support(field.do("halberdiers1 fight")) == [0, 0]


def test_two_units_that_lose_by_5_retreat_5_cm_each_or_3_as_an_option():
    for keys, far in (("", 5), ("rules.full_retreat = true", 5), ("rules.full_retreat = false", 3)):
        field = Field(LOCKED[0], "black_orcs 90 58 / black_orcs 90 56", keys=keys).do(
            hits((8, 9)), "halberdiers1 fight"
        )
        assert [(each.who, each.amount) for each in field.did("retreated")] == [
            ("black_orcs2", far),
            ("black_orcs1", far),
        ]
        assert any("divided by" in line for line in briefing.rules(field.game.scenario)) == (far == 3)


def test_overkill_does_not_score():
    field = Field("flagellants 90 60", "goblins 90 58").do(hits((15, 15), (2, 6)), "flagellants1 fight")
    assert [each.hits for each in field.last(RoundFought).tallies] == [9, 2]


def test_after_a_draw_with_2_4_5_a_side_falls_back_from_2_to_11_cm():
    field = Field(*LOCKED).do("dice fall_back 2 4 5 / halberdiers1 fight").refuses("hold", "defended or fortified")
    field.refuses("back 1.9", "2 to 11").refuses("back 11.1", "2 to 11").do("back 11")
    assert (field.at("halberdiers1"), field.game.acting) == ((90, 71), Side.DEFENDER)


def test_a_defended_unit_may_hold_after_a_draw():
    assert Field(*LOCKED, "hill 70 59 110 70").do("halberdiers1 fight / hold").at("halberdiers1") == (90, 60)


def test_a_pursuit_of_7_cm_gives_3_attacks_and_is_fought_at_once():
    field = Field("halberdiers 90 60", "black_orcs 90 58").do(hits((7, 9)), "halberdiers1 fight / pursue")
    again = field.attacks("halberdiers1")[-1]
    assert again.dice == again.stands * (3 + 3) and len(field.attacks("halberdiers1")) == 2


def test_hits_carry_between_rounds_and_go_with_the_phase():
    field = Field(*LOCKED).do(hits((2, 9), (0, 12), (2, 12)), "halberdiers1 fight / pursue")
    assert (field.stands("warriors1"), field["warriors1"].hits) == (2, 1)
    assert field.do("hold / end")["warriors1"].hits == 0


def test_trolls_heal_a_hit_after_each_round():
    assert Field(LOCKED[0], "trolls 90 58").do(hits((2, 9)), "halberdiers1 fight")["trolls1"].hits == 1


def test_the_limit_on_rounds_is_an_option():
    for keys, rounds in (("", 3), ("rules.max_combat_rounds = 2", 2)):
        field = Field(*LOCKED, keys=keys).do(hits((1, 9), (0, 12), (1, 12)), "halberdiers1 fight / pursue / pursue")
        assert len(field.attacks("halberdiers1")) == rounds


@pytest.mark.parametrize(
    ("blue", "red", "terrain", "reason"),
    [
        ("halberdiers 90 60", "boar_riders 90 57", "road 0 0 1 1", "never pursues cavalry"),
        ("halberdiers 90 60", "wolf_chariots 90 57", "road 0 0 1 1", "never pursues cavalry"),
        ("knights 90 61", "eagles 90 57", "road 0 0 1 1", "only flyers"),
        ("cannon 90 61", "boar_riders 90 57", "road 0 0 1 1", "artillery"),
        ("halberdiers 90 60", "warriors 90 58", "high_wall 70 59 110 59", "fortified"),
        ("knights 90 61.05", "warriors 90 58", "wood 70 40 110 58.9", "bar the pursuit"),
    ],
)
def test_who_does_not_pursue(blue, red, terrain, reason):
    field = Field(blue, red, terrain).do("dice hit 6 6" if "cannon" in blue else "dice hit 6 6 6 6")
    field.do(f"{blue.split()[0]}1 fight").refuses("pursue", reason)


def test_a_winner_may_fall_back_up_to_three_dice():
    field = Field(*LOCKED).do(hits((1, 9)), "dice fall_back 2 4 5 / halberdiers1 fight / back")
    assert (field.table.question.kind, field.table.question.least) == (TaskKind.FALL_BACK, 0)
    assert field.do("back 11").at("halberdiers1") == (90, 71)


def test_artillery_that_must_retreat_is_destroyed():
    assert (
        Field(LOCKED[0], "rock_lobber 90 57").do("dice hit 6 / halberdiers1 fight")["rock_lobber1"].fate
        is Fate.DESTROYED
    )


def test_the_stands_whose_retreat_is_blocked_die():
    assert Field(*LOCKED, "cliff 70 50 87 56.5").do(hits((2, 9)), "halberdiers1 fight").stands("warriors1") == 2


def test_a_confused_winner_only_holds():
    field = Field(*LOCKED).do("next", hits((4, 6)))
    field["halberdiers1"].confused = True
    field.do("halberdiers1 fight").refuses("pursue", "confused").refuses("back", "confused").do("hold")


def test_a_wipe_out_kills_the_characters_who_joined_and_allows_one_advance():
    field = Field("flagellants 90 60", "goblins 90 58 / goblins 90 38 / goblins 90 25 / hero 90 50", spares=5)
    field.do(hits((9, 15), (0, 7), (9, 15)))["hero1"].unit = "goblins1"
    field.do("flagellants1 fight / advance")
    assert (field["hero1"].fate, field["goblins2"].fate) == (Fate.DESTROYED, Fate.DESTROYED)
    assert [each.dice for each in field.attacks("flagellants1")] == [15, 15]
    field.refuses("advance", "once a phase")


def test_an_advance_reaches_20_cm():
    field = Field("flagellants 90 60", "goblins 90 58 / goblins 90 37.9").do(hits((9, 15)), "flagellants1 fight")
    field.refuses("advance", "within 20")


def test_a_pursuer_leaves_its_cover():
    field = Field(*LOCKED, "wood 70 40 110 70").do(hits((1, 9)), "halberdiers1 fight / pursue")
    assert [each.to_hit for each in field.attacks("warriors1")] == [5, 4]


def test_an_army_of_9_units_withdraws_at_5_destroyed():
    for lost, over in ((4, False), (5, True)):
        field = Field("knights 90 100", "warriors 90 20", spares=8)
        for n in range(lost):
            field[f"spare_defender{n}"].fate = Fate.DESTROYED
        assert (field.do("end").game.winner is Side.ATTACKER) == over


def test_an_army_whose_general_falls_withdraws_and_at_best_draws():
    field = Field("knights 90 100", "giant 90 20")
    field["giant1"].fate = field["general1"].fate = Fate.DESTROYED
    verdict = field.do("end").table.clock.verdict
    assert (verdict.scores, verdict.winner, verdict.ending) == ((150, 125), None, "withdrawal")


@pytest.mark.parametrize(("stands", "points"), [(3, 0), (2, 0), (1, 25)])
def test_halberdiers_cut_to_one_stand_are_worth_25_points(stands, points):
    field = Field(LOCKED[0])
    field["halberdiers1"].stands = field["halberdiers1"].stands[:stands]
    assert victory.score(field.table, Side.DEFENDER) == points


@pytest.mark.parametrize(
    ("knack", "expected"), [("hated", (11, 13)), ("vengeful", (12, 12)), ("terror", (11, 9)), ("stubborn", (11, 12))]
)
def test_the_knacks_that_change_the_dice(knack, expected):
    field = Field(f'{LOCKED[0]} / general 90 70 knacks=["{knack}"]', LOCKED[1]).do("general1 join halberdiers1")
    assert tuple(dice(field).values()) == expected


def led(knack, red=LOCKED[1]):
    return Field(f'{LOCKED[0]} / general 90 70 knacks=["{knack}"]', red).do("general1 join halberdiers1")


def test_the_knacks_that_change_a_round():
    assert led("ties").do("halberdiers1 fight").last(RoundFought).winner is Side.ATTACKER
    assert led("stubborn").do(hits((0, 11), (5, 12)), "halberdiers1 fight").did("retreated")[0].amount == 3
    assert led("lucky").do(hits((1, 11), (1, 10)), "halberdiers1 fight")["warriors1"].hits == 2
    assert dice(led("fear", "giant 90 57"))["halberdiers1"] == 5


def test_the_knacks_that_change_orders_and_drive_back():
    field = Field('knights 90 90 / general 90 116.9 knacks=["commanding","resolute"]')
    assert field.test("general1", "knights1").need == 9
    assert field.do("dice order 6 6 1 1 / general1 order knights1").table.question
    field = Field('knights 90 60 / general 90 62 knacks=["tireless","steadfast"]', "goblins 90 45").do(
        "general1 join knights1"
    )
    field.do("end / dice shoot 6 / dice drive_back 6 / volley / end")
    assert not field["knights1"].confused and field.test("general1", "knights1").need == 9
