"""What a round of combat leaves behind: the tallies, lost cover, and who may still move."""

import pytest

from commandos.games.battle.attacks import Struck
from commandos.games.battle.rules import pursuit, unit_status
from commandos.games.battle.rules.combat_round import RoundFought
from commandos.games.battle.rules.unit_status import Cover
from commandos.games.battle.state import Fate
from tests.games.battle.scenes import Field, hits

LOCKED = ("halberdiers 90 60", "warriors 90 58")


def cover(field, name, enemy):
    return unit_status.cover_from(field.table, field[name], field[enemy])


def test_a_side_scores_its_hits_and_its_support_and_no_more():
    field = Field(f"{LOCKED[0]} / halberdiers 90 62", LOCKED[1]).do(hits((2, 9), (1, 12)), "halberdiers1 fight")
    assert [each.score for each in field.last(RoundFought).tallies] == [5, 1]


def test_a_unit_that_retreats_loses_its_cover():
    field = Field(*LOCKED, "wood 70 40 110 58.9")
    assert cover(field, "warriors1", "halberdiers1") is Cover.DEFENDED
    assert cover(field.do(hits((2, 9)), "halberdiers1 fight"), "warriors1", "halberdiers1") is Cover.OPEN


@pytest.mark.parametrize(("order", "kept"), [("hold", Cover.DEFENDED), ("back 2", Cover.OPEN), ("pursue", Cover.OPEN)])
def test_a_winner_keeps_his_cover_only_if_he_holds(order, kept):
    field = Field(*LOCKED, "wood 70 40 110 80").do(hits((2, 9)), "halberdiers1 fight", order)
    assert cover(field, "halberdiers1", "warriors1") is kept


def test_a_confused_unit_falls_back_after_a_draw_but_holds_after_a_win():
    def fought(*pools):
        field = Field(*LOCKED).do("next")
        field["halberdiers1"].confused = True
        return field.do("dice fall_back 2 4 5", *map(hits, pools), "halberdiers1 fight")

    assert fought().do("back 3").at("halberdiers1") == (90, 63)
    fought((2, 6)).refuses("back 3", "confused").refuses("pursue", "confused")


def test_a_pursuit_that_the_limit_on_rounds_has_stopped_is_over():
    field = Field(*LOCKED, keys="rules.max_combat_rounds = 1").do(hits((1, 9)), "halberdiers1 fight / pursue")
    assert (len(field.attacks("halberdiers1")), field["halberdiers1"].pressing) == (1, False)


def test_a_destroyed_unit_leaves_no_stand_and_one_that_is_forced_off_the_table_keeps_its_own():
    killed = Field("flagellants 90 60", "goblins 90 58").do(hits((9, 15)), "flagellants1 fight")
    fled = Field("halberdiers 60 4", "warriors 60 2").do(hits((2, 9)), "halberdiers1 fight")
    assert (killed["goblins1"].fate, killed.stands("goblins1")) == (Fate.DESTROYED, 0)
    assert (fled["warriors1"].fate, fled.stands("warriors1")) == (Fate.FLED, 3)


@pytest.mark.parametrize(("y", "advances"), [(38, True), (37.9, False)])
def test_an_advance_reaches_20_cm(y, advances):
    field = Field("flagellants 90 60", f"goblins 90 58 / trolls 90 {y}").do(hits((9, 15)), "flagellants1 fight")
    if advances:
        assert field.do("advance").at("flagellants1") == (90, 40)
    else:
        field.refuses("advance", "within 20 cm")


@pytest.mark.parametrize(
    ("winner", "loser", "escapes"),
    [
        ("halberdiers", "warriors", False),
        ("halberdiers", "boar_riders", True),
        ("halberdiers", "wolf_chariots", True),
        ("knights", "boar_riders", False),
        ("knights", "eagles", True),
        ("dragon_rider", "eagles", False),
    ],
)
def test_who_outruns_a_pursuit(winner, loser, escapes):
    field = Field(f"{winner} 90 80", f"{loser} 90 40")
    assert pursuit.outruns(field.table, field[f"{loser}1"], field[f"{winner}1"]) is escapes


@pytest.mark.parametrize(("east", "has"), [(86.1, Cover.OPEN), (90.1, Cover.DEFENDED)])
def test_a_unit_has_the_cover_that_half_of_its_stands_have(east, has):
    field = Field("halberdiers 90 80", "warriors 90 40", f"wood 70 30 {east} 50")
    assert cover(field, "warriors1", "halberdiers1") is has


def test_one_stand_of_two_is_half():
    field = Field("halberdiers 90 80", "cannon 90 40", "hill 70 30 90 50")
    assert cover(field, "cannon1", "halberdiers1") is Cover.DEFENDED


def test_no_save_is_rolled_without_a_hit_or_without_armour():
    field = Field("halberdiers 90 60", "goblins 90 58").do(hits((2, 9), (0, 6)), "halberdiers1 fight")
    assert [len(each.throws) for each in field.game.events if isinstance(each, Struck)] == [1, 1]


def test_the_ring_of_fortune_serves_in_the_first_round_alone():
    field = Field(f'{LOCKED[0]} / hero 90 70 items=["ring_of_fortune"]', LOCKED[1]).do("hero1 join halberdiers1")
    field.do("dice hit 6 / halberdiers1 fight / pursue")
    blows = (each for each in field.game.events if isinstance(each, Struck) and each.attack.attacker == "halberdiers1")
    assert [sum(throw.die.name == "hit" for throw in each.throws) for each in blows] == [2, 1]
