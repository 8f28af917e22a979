"""Bows and spells."""

from fractions import Fraction

import pytest

from commandos.games.match.rules import shooting
from tests.games.match.scenes import Board


@pytest.mark.parametrize(("hit", "wound", "alive"), [(4, 6, False), (3, 6, True), (4, 5, True)])
def test_a_shot_hits_on_its_shoot_value_and_then_wounds(hit, wound, alive):
    board = Board("archer 60 100", "orc 60 60", dice=f"dice shoot {hit} / dice wound {wound}")
    assert board.do("archer1 shoot orc1")["orc1"].fielded == alive


def test_range_is_from_base_to_base():
    board = (
        Board("archer 60 100", "orc 60 41.5 / orc 118.6 100")
        .until("shoot")
        .refuses("archer1 shoot orc2", "56.1 cm away")
    )
    assert board.do("archer1 shoot orc1")["archer1"].shot


def test_a_bow_may_make_half_a_move():
    board = (
        Board("archer 60 100 / archer 70 100", "orc 60 60")
        .do("archer1 move 60 93 / archer2 move 70 92.9")
        .until("shoot")
    )
    assert board.refuses("archer2 shoot orc1", "half a move").do("volley").rolled("shoot") == 1


def test_each_obstruction_is_passed_on_4_and_a_figure_in_the_way_takes_the_shot():
    def shot(dice):
        board = Board(
            "archer 60 100",
            "hewer 60 60 / hewer 60 70",
            "wood 50 80 70 85",
            dice=f"dice shoot 6 / dice wound 6 / dice obstruction {dice}",
        )
        assert shooting.aim(board.table, board["archer1"], board["hewer1"]).chance == Fraction(1, 24)
        return [board.do("archer1 shoot hewer1")["hewer1"].fielded, board["hewer2"].fielded]

    assert [shot("3"), shot("4 3"), shot("4 4")] == [[True, True], [True, False], [False, True]]


def test_cover_does_not_hinder_one_who_stands_against_it():
    board = Board("archer 60 100 / archer 70 105", "orc 60 60", "low_wall 50 98 80 98")
    assert [len(shooting.aim(board.table, board[each], board["orc1"]).cover) for each in ("archer1", "archer2")] == [
        0,
        1,
    ]


def test_good_never_shoots_past_a_friend_or_into_his_fight():
    board = (
        Board("archer 60 100 / warrior 60 80 / warrior 90 70", "orc 60 60 / orc 90 60 / orc 30 70")
        .do("warrior2 charge orc2")
        .until("shoot")
    )
    board.refuses("archer1 shoot orc1", "Good never").refuses("archer1 shoot orc2", "Good never")


@pytest.mark.parametrize(("die", "victim"), [(3, "hewer1"), (4, "spearman1")])
def test_evil_shoots_into_a_fight_and_hits_its_own_side_on_1_to_3(die, victim):
    board = Board(
        "spearman 60 70", "hewer 60 60 / orc_archer 90 62", dice=f"dice shoot 5 / dice wound 6 / dice stray {die}"
    )
    board.do("spearman1 charge hewer1").until("shoot").refuses("volley", "spares his friends").do(
        "orc_archer1 shoot spearman1"
    )
    assert [each.whom for each in board.did("slew")] == [victim]
    assert not any(each.foes for each in board.table.fielded)


def test_a_heroic_shot_comes_first():
    board = Board("archer 60 80", "orc_captain 70 45 / orc_archer 60 45").do("pass / next / next")
    assert board.asked == ("evil", "heroic")
    assert board.do("orc_captain1 heroic").asked == ("evil", "shoot")


def test_each_die_of_a_spell_takes_will_and_the_best_counts():
    board = Board("loremaster 60 80", "hewer 60 50", dice="dice cast 2 5 / dice wound 4").refuses(
        "loremaster1 cast blast hewer1 5", "has 4 left"
    )
    board.do("loremaster1 cast blast hewer1 2").refuses("loremaster1 cast blast spare5", "already cast")
    assert (board["loremaster1"].will, board["hewer1"].fielded) == (2, False)


@pytest.mark.parametrize(("die", "held"), [(5, False), (1, True)])
def test_a_spell_is_resisted_by_equalling_its_die(die, held):
    board = Board("loremaster 60 80", "orc_captain 60 60", dice=f"dice cast 5 / dice resist {die}").do(
        "loremaster1 cast transfix orc_captain1 / resist 1"
    )
    assert (board["orc_captain1"].transfixed, board["orc_captain1"].will) == (held, 0)


def test_a_transfixed_figure_neither_moves_nor_strikes_until_the_turn_ends():
    board = Board("loremaster 60 80 / warrior 50 60", "troll 60 60", dice="dice cast 4 / dice duel 1 6").do(
        "loremaster1 cast transfix troll1 / next"
    )
    board.refuses("troll1 move 60 50", "transfixed").do("end")
    assert not board["troll1"].transfixed
    board.do("dice cast 4 / loremaster1 cast transfix troll1 / warrior1 charge troll1 / melee")
    assert (board.duels[0].winners, board.duels[0].fights, board.rolled("duel"), board.rolled("wound")) == (
        ("troll1",),
        (1, 3),
        2,
        0,
    )
