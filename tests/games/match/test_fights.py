"""Duels, blows, trapped losers, wargear, Might and Fate."""

import pytest

from tests.games.match.scenes import Board


def duel(good, evil, dice, *terrain, more="", **keys):
    """The first of Good's figures charges the first of Evil's, and they fight."""
    one, other = (f"{each.split()[0]}1" for each in (good, evil))
    return Board(good, evil, *terrain, dice=dice, **keys).do(f"{one} charge {other}", more).until("fight").do("melee")


def winners(board):
    """The dice of the first duel are in this order: Good's charger, and then his enemy."""
    return board.duels[0].winners


@pytest.mark.parametrize(
    ("evil", "dice", "winner"),
    [
        ("orc", "dice duel 4 3", "warrior1"),
        ("orc", "dice duel 3 4", "orc1"),
        ("troll", "dice duel 4 4 1 1", "troll1"),
        ("orc", "dice duel 4 4 / dice tie 3", "orc1"),
        ("orc", "dice duel 4 4 / dice tie 4", "warrior1"),
        ("hewer", "dice duel 4 4", "warrior1"),
    ],
)
def test_the_best_die_wins_then_the_higher_fight_then_a_die(evil, dice, winner):
    assert winners(duel("warrior 60 70", f"{evil} 60 60", dice)) == (winner,)


def test_the_loser_backs_off_2_cm_and_takes_one_blow_an_attack():
    board = duel("chief 60 70", "orc 60 60", "dice duel 6")
    assert (board.at("orc1"), board.rolled("wound"), board["orc1"].foes) == ((60, 58), 2, ())


def test_a_trapped_loser_takes_double_blows():
    walls = "cliff 55 55 65 58.7", "cliff 55 55 58.7 61", "cliff 61.3 55 65 61"
    board = duel("warrior 60 70", "orc 60 60", "dice duel 6", *walls)
    assert (len(board.did("trapped")), board.rolled("wound"), board.at("orc1")) == (1, 2, (60, 60))


def test_one_friend_makes_way_but_not_two():
    walls = "cliff 55 40 58.7 61", "cliff 61.3 40 65 61"
    board = duel("warrior 60 70", "orc 60 60 / orc 60 57.4", "dice duel 6", *walls)
    assert (board.at("orc1"), board.at("orc2"), board.did("trapped")) == ((60, 58), (60, 55.4), [])
    assert (
        len(duel("warrior 60 70", "orc 60 60 / orc 60 57.4 / orc 60 54.8", "dice duel 6", *walls).did("trapped")) == 1
    )


@pytest.mark.parametrize(("evil", "die", "alive"), [("hewer", 5, False), ("hewer", 4, True)])
def test_a_blow_wounds_by_the_table(evil, die, alive):
    assert duel("warrior 60 70", f"{evil} 60 60", f"dice duel 6 / dice wound {die}")[f"{evil}1"].fielded == alive


@pytest.mark.parametrize(("evil", "alive"), [("orc", True), ("hewer", False)])
def test_a_shield_adds_to_defence_and_a_two_handed_weapon_to_the_blow(evil, alive):
    assert duel("warrior 60 70", f"{evil} 60 60", "dice duel 1 6 / dice wound 5")["warrior1"].fielded == alive
    assert not duel("spearman 60 70", "orc 60 60", "dice duel 1 6 / dice wound 5")["spearman1"].fielded


def test_shielding_doubles_the_dice_and_forgoes_the_blows():
    board = duel("warrior 60 70", "orc 60 60", "dice duel 1 6 5", more="warrior1 shield")
    assert (winners(board), board.rolled("duel"), board.rolled("wound")) == (("warrior1",), 3, 0)
    board.refuses("chief1 shield", "no shield")


def test_a_spear_adds_one_attack_through_a_friend_whom_it_touches():
    helped = duel(
        "warrior 60 70 / spearman 60 74 / spearman 63 74",
        "orc 60 60",
        "dice duel 1 6",
        more="spearman1 join warrior1 / spearman2 join warrior1",
    )
    assert (helped.rolled("duel"), helped.rolled("wound")) == (3, 2)
    assert duel("warrior 60 70 / spearman 60 74", "orc 60 60", "", more="spearman1 move 60 65.2").rolled("duel") == 2


def test_cavalry_that_charges_foot_gains_an_attack_and_knocks_the_loser_down():
    board = duel("knight 60 70", "orc 60 60", "dice duel 1 6 5")
    assert (board["orc1"].prone, board.rolled("wound")) == (True, 4)
    board.do("end / next").refuses("orc1 move 60 50.9", "7 cm are allowed")
    assert not board.do("orc1 move 60 51")["orc1"].prone
    assert duel("knight 60 70", "rider 60 60", "dice duel 6").rolled("duel") == 2


def test_a_prone_figure_that_wins_only_gets_up():
    board = duel("knight 60 70 / warrior 70 60", "orc 60 60", "dice duel 6").do(
        "end / dice duel 1 6 / warrior1 charge orc1 / melee"
    )
    assert (board.duels[1].winners, board["orc1"].prone, board.rolled("wound")) == (("orc1",), False, 4)


def test_a_melee_is_split_into_as_many_fights_as_can_be():
    board = Board("warrior 60 70 / warrior 70 70", "orc 60 60 / orc 66 60").do(
        "warrior1 charge orc1 / warrior2 move 70 66 / next / orc2 charge warrior1"
    )
    assert board.fights == [({"warrior1"}, {"orc1", "orc2"}, set())]
    board["warrior2"].foes, board["orc2"].foes = ("orc2",), ("warrior1", "warrior2")
    assert board.fights == [({"warrior1"}, {"orc1"}, set()), ({"warrior2"}, {"orc2"}, set())]


def test_the_winner_chooses_between_unlike_losers():
    board = Board("chief 60 70", "orc 60 60 / hewer 66 62", dice="dice duel 6 / dice wound 6").do(
        "chief1 charge orc1 / next / hewer1 charge chief1 / melee"
    )
    assert board.asked == ("good", "strike")
    assert [each.whom for each in board.refuses("strike spare5", "not among").do("strike orc1").did("slew")] == ["orc1"]


def test_might_turns_a_duel_and_the_other_hero_may_answer():
    board = (
        Board("captain 60 70", "orc_captain 60 60", dice="dice duel 3 1 4 1")
        .do("captain1 charge orc_captain1")
        .until("fight")
        .do("melee")
    )
    assert board.asked == ("good", "raise")
    assert (board.do("spend").asked, board["captain1"].might) == (("evil", "raise"), 0)
    assert (winners(board.do("spend")), board["orc_captain1"].might) == (("orc_captain1",), 0)


def test_might_is_offered_only_where_it_is_enough():
    assert duel("captain 60 70", "orc 60 60", "dice duel 3 1 6").asked == ("good", "fight")
    board = duel("captain 60 70", "orc 60 60", "dice duel 6 / dice wound 3")
    assert (board.do("spend")["orc1"].fielded, board["captain1"].might) == (False, 0)


@pytest.mark.parametrize(("die", "left"), [(4, 2), (1, 1)])
def test_fate_cancels_a_wound_on_4_and_never_returns(die, left):
    board = duel("warrior 60 70", "orc_captain 60 60", f"dice duel 6 / dice wound 5 / dice fate {die}")
    assert board.asked == ("evil", "fate")
    assert (board.do("spend / end")["orc_captain1"].wounds, board["orc_captain1"].fate) == (left, 0)


def test_a_heroic_combat_that_kills_moves_and_fights_again():
    board = Board("captain 60 70", "orc 60 60 / orc 72 60", dice="dice duel 6 1 1 6 / dice wound 6 6").do(
        "captain1 charge orc1 / captain1 heroic"
    )
    assert board.asked == ("good", "move")
    board.do("captain1 charge orc2 / melee")
    assert ([each.whom for each in board.did("slew")], board.asked) == (["orc1", "orc2"], ("good", "fight"))


def test_a_heroic_combat_that_does_not_kill_goes_no_further():
    board = Board("captain 60 70", "orc 60 60", dice="dice duel 6").do("captain1 charge orc1 / captain1 heroic")
    assert (board.asked, board["captain1"].might, len(board.duels)) == (("good", "fight"), 1, 1)


def test_a_spear_that_has_fought_supports_nobody():
    board = Board("spearman 60 60 / warrior 62.52 60", "orc 57 55 / orc 65 55", dice="dice duel 6 1")
    assert (
        board.do("next / orc1 charge spearman1 / orc2 charge warrior1 / spearman1 fight / warrior1 fight").rolled(
            "duel"
        )
        == 4
    )


def test_the_general_can_be_told_from_his_twin():
    board = Board("warrior 60 60", "orc_captain 55 55 / orc_captain 65 55", dice="dice duel 6")
    board.do("next / orc_captain1 orc_captain2 charge warrior1 / melee")
    assert board.asked == ("good", "strike")


def test_no_spell_is_cast_after_a_heroic_combat():
    board = Board("loremaster 60 70", "hewer 60 60 / hewer 80 60", dice="dice duel 6 / dice wound 6")
    board.do("loremaster1 charge hewer1 / loremaster1 heroic").refuses("loremaster1 cast blast hewer2", "Move phase")
