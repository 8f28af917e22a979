"""Priority, moves, control zones, charges, courage and heroic moves."""

import pytest

from commandos.games.match.state import Status
from tests.games.match.scenes import Board


def test_a_tie_for_priority_is_rolled_again_in_the_first_turn_and_then_passes_it_over():
    board = Board(priority="3 3 2 5 4 4 4 4")
    assert [board.table.clock.priority, board.do("end").table.clock.priority, board.do("end").table.clock.priority] == [
        "evil",
        "good",
        "evil",
    ]


def test_the_side_with_priority_moves_first_and_each_figure_once():
    board = Board("warrior 60 90", "orc 60 30").refuses("orc1 move 60 35", "other side")
    board.refuses("warrior1 move 60 75.9", "14.1 cm").do("warrior1 move 60 76").refuses(
        "warrior1 move 60 75", "already moved"
    )
    assert board.do("next / orc1 move 60 35").at("orc1") == (60, 35)


def test_difficult_ground_costs_double():
    board = Board("warrior 60 90", "", "rough 0 80 120 86")
    assert board.refuses("warrior1 move 60 80.9", "14.2 cm").do("warrior1 move 60 81")[
        "warrior1"
    ].spent == pytest.approx(14)


def test_a_way_is_found_round_friends_and_buildings_but_not_through_a_line_of_them():
    board = Board("warrior 60 90 / warrior 60 85 / warrior 30 90", "", "building 28 84 32 86")
    board.do("warrior1 move 60 80 / warrior3 move 30 80")
    assert 10.5 < board["warrior1"].spent < 12 < board["warrior3"].spent < 14
    Board("warrior 60 90 / " + " / ".join(f"warrior {x} 86" for x in range(45, 76, 3))).refuses(
        "warrior1 move 60 82", "barred"
    )


def test_only_a_charge_enters_a_control_zone():
    board = Board("warrior 60 70", "orc 60 60").refuses("warrior1 move 60 64.45", "control zone")
    assert board.do("warrior1 move 60 64.55")["warrior1"].foes == ()


def test_a_figure_that_starts_in_a_zone_may_leave_it_but_come_no_nearer():
    Board("warrior 60 63.5", "orc 60 60").refuses("warrior1 move 60 63.2", "control zone").do("warrior1 move 60 70")


def test_a_charge_reaches_its_move_and_must_see_its_target():
    Board("warrior 60 76.6", "orc 60 60").refuses("warrior1 charge orc1", "14.1 cm away")
    assert Board("warrior 60 76.5", "orc 60 60").do("warrior1 charge orc1")["orc1"].foes == ("warrior1",)
    Board("warrior 60 68", "orc 60 60", "cliff 59.5 63 60.5 64").refuses("warrior1 charge orc1", "cannot see")


def test_a_line_can_be_charged_but_not_the_figure_behind_it():
    board = Board("warrior 60 70", "orc 57.5 62 / orc 60 62 / orc 62.5 62 / orc 55 62 / orc 65 62 / orc 60 59")
    assert board.refuses("warrior1 charge orc6", "no way").do("warrior1 charge orc2")["warrior1"].foes == ("orc2",)


def test_an_engaged_figure_has_no_zone_and_cannot_move():
    board = Board("warrior 60 70 / warrior 63 66", "orc 60 60").refuses("warrior2 move 63 60", "control zone")
    board.do("warrior1 charge orc1 / warrior2 move 63 60 / next").refuses("orc1 move 60 50", "in a fight")


def test_a_band_marches_in_formation_each_as_far_as_it_can():
    board = Board("warrior 60 90 / warrior 60 93 / knight 70 90").do("warrior1 warrior2 knight1 march 63.33 71")
    assert [board.at(each) for each in ("warrior1", "warrior2", "knight1")] == [(60, 76), (60, 79), (70, 70)]


def test_a_band_charges_with_its_spears_behind():
    board = Board("spearman 57 73 / warrior 57 70 / warrior 63 70", "orc 57 60 / orc 63 60").do(
        "spearman1 warrior1 warrior2 charge"
    )
    assert [board[each].foes for each in ("warrior1", "warrior2", "spearman1")] == [("orc1",), ("orc2",), ()]
    assert board["spearman1"].touches(board["warrior1"])


@pytest.mark.parametrize(("dice", "foes"), [("3 4", ("troll1",)), ("3 3", ())])
def test_charging_a_terrifying_enemy_takes_courage(dice, foes):
    board = Board("warrior 60 70", "troll 60 60", dice=f"dice courage {dice}").do("warrior1 charge troll1")
    assert (board["warrior1"].foes, board["warrior1"].moved, board["warrior1"].at.y == 70) == (foes, True, not foes)


def test_a_broken_army_tests_before_it_moves_and_a_hero_who_passes_covers_14_cm():
    board = Board("chief 60 100 / warrior 76.5 100 / warrior 43.4 100 / warrior 20 100").lose(
        "spare1", "spare2", "spare3"
    )
    board.do("end")
    assert board.rolled("courage") == 0
    board.lose("spare4").do("dice courage 3 3 3 3 3 4 / end")
    assert [board[f"warrior{n}"].status for n in (1, 2, 3)] == [Status.FIELDED, Status.FLED, Status.FIELDED]
    assert board.rolled("courage") == 6


def test_will_and_then_might_mend_a_test_of_courage():
    board = Board("captain 60 70", "troll 60 60", dice="dice courage 2 2").do("captain1 charge troll1")
    assert board.asked == ("good", "spend")
    captain = board.do("spend")["captain1"]
    assert (captain.will, captain.might, captain.foes) == (0, 1, ("troll1",))


def test_a_heroic_move_goes_before_the_side_with_priority_with_friends_within_14_cm():
    board = Board("warrior 60 70", "orc_captain 60 50 / orc 76.5 50 / orc 43.4 50").do("orc_captain1 heroic")
    assert (board.asked, board["orc_captain1"].might) == (("evil", "move"), 1)
    board.refuses("orc2 move 43.4 55", "not among").do("orc1 move 76.5 55 / next")
    assert board.asked == ("good", "move")
    board.do("next").refuses("orc1 move 76.5 60", "already moved")


@pytest.mark.parametrize(("die", "first"), [(3, "evil"), (4, "good")])
def test_a_die_orders_two_heroic_moves(die, first):
    board = Board("captain 60 70", "orc_captain 60 60", dice=f"dice heroic {die}").do(
        "orc_captain1 heroic / captain1 heroic"
    )
    assert board.asked == (first, "move")


def test_an_order_that_nothing_calls_for_changes_nothing():
    Board("warrior 60 70").refuses("spend", "Nothing in the rest").refuses("warrior1 fly", "not known").refuses(
        "warior1 move 1 1", "warrior1"
    )


def test_a_heroic_move_is_lost_if_its_hero_flees():
    board = Board("warrior 60 70", "orc_captain 60 50 / orc 64 50").lose("spare5", "spare6", "spare7")
    assert board.do("dice courage 1 1 / orc_captain1 heroic").asked == ("good", "move")
