"""The odds of a duel and of a blow, what Might may buy, and whom the blows go to."""

from fractions import Fraction

import pytest

from commandos.games.match.rules import courage, duels, fights, magic, wounds
from tests.games.match.scenes import Board


def fought(good, evil, dice):
    one, other = (f"{each.split()[0]}1" for each in (good, evil))
    return Board(good, evil, dice=dice).do(f"{one} charge {other}").until("fight").do("melee")


@pytest.mark.parametrize(
    ("ours", "theirs", "edge", "chance"),
    [
        ([0], [0], 0, "1/2"),
        ([0], [0], 1, "21/36"),
        ([0], [0], -1, "15/36"),
        ([0, 0], [0], 1, "161/216"),
        ([-1], [0], 1, "16/36"),
    ],
)
def test_the_odds_of_a_duel(ours, theirs, edge, chance):
    assert duels.odds(ours, theirs, edge) == Fraction(chance)


@pytest.mark.parametrize(("evil", "chance"), [("orc", "1/2"), ("hewer", "23/36"), ("orc_captain", "55/216")])
def test_a_warriors_chance_against_each_enemy(evil, chance):
    table = Board("warrior 60 70", f"{evil} 60 60").table
    ours, theirs = ("warrior1",), (f"{evil}1",)
    assert duels.chance(duels.line_up(table, ours, theirs), duels.line_up(table, theirs, ours)) == Fraction(chance)


@pytest.mark.parametrize(
    ("defence", "two_handed", "in_36"),
    [(1, False, 24), (3, False, 18), (3, True, 24), (8, False, 3), (8, True, 8), (11, True, 0)],
)
def test_the_chance_that_strength_3_wounds(defence, two_handed, in_36):
    assert wounds.chance(3, defence, two_handed) * 36 == in_36


def test_the_chances_of_courage_and_of_a_spell():
    assert [courage.chance(value) * 36 for value in (0, 3, 8)] == [6, 21, 36]
    assert [magic.chance(5, dice) * 36 for dice in (1, 2)] == [12, 20]


@pytest.mark.parametrize(("state", "attacks"), [("", 2), ("prone", 1), ("transfixed", 1)])
def test_a_rider_who_is_down_or_transfixed_tramples_nobody(state, attacks):
    board = Board("knight 60 70", "orc 60 60").do("knight1 charge orc1")
    if state:
        setattr(board["knight1"], state, True)
    assert duels.line_up(board.table, ("knight1",), ("orc1",))[0].attacks == attacks


@pytest.mark.parametrize("state", ["supported", "shot", "prone", "transfixed"])
def test_what_keeps_a_spear_from_supporting(state):
    board = Board("warrior 60 70 / spearman 60 72.5", "orc 60 60")
    assert duels.line_up(board.table, ("warrior1",), ("orc1",))[0].attacks == 2
    setattr(board["spearman1"], state, True)
    assert duels.line_up(board.table, ("warrior1",), ("orc1",))[0].attacks == 1


@pytest.mark.parametrize(("dice", "cost", "wins"), [("3 1 4 1", 2, True), ("2 1 4 1", 2, False), ("5 1 6 1", 1, False)])
def test_might_buys_a_win_if_it_can_and_else_a_tie(dice, cost, wins):
    board = fought("captain 60 70", "orc_captain 60 60", f"dice duel {dice}")
    assert fights.bid_on_offer(board.table, board.table.task)[1:] == (cost, wins)


@pytest.mark.parametrize(
    ("evil", "first"),
    [
        ("orc 55 55 / rider 65 55", "rider1"),
        ("shaman 55 55 / orc_captain 65 55", "shaman1"),
        ("orc_captain 55 55 / troll 65 55", "orc_captain1"),
    ],
)
def test_the_usual_blow_goes_to_the_dearer_loser_and_a_general_counts_double(evil, first):
    names = " ".join(f"{each.split()[0]}1" for each in evil.split("/"))
    board = Board("warrior 60 60", evil, dice="dice duel 6").do(f"next / {names} charge warrior1 / melee")
    assert fights.Strike.usual(board.table).target == first


def test_what_a_loser_is_worth_striking():
    board = Board("warrior 60 60", "orc_captain 55 55 / orc_captain 65 55", dice="dice duel 6")
    task = board.do("next / orc_captain1 orc_captain2 charge warrior1 / melee").table.task
    worths = [fights.worth(board.table, task, board[name]) for name in ("orc_captain1", "orc_captain2")]
    assert worths == pytest.approx([2 * 40 / 3 / 2.5, 40 / 3 / 2.5])


@pytest.mark.parametrize(("die", "first"), [(3, "evil"), (4, "good")])
def test_a_die_says_whose_heroic_action_is_first(die, first):
    board = Board("captain 60 80", "orc_captain 60 45", dice=f"dice heroic {die}")
    board.do("orc_captain1 heroic / captain1 heroic")
    assert ([each.who for each in board.did("heroics_first")], board.asked) == ([first], (first, "move"))
