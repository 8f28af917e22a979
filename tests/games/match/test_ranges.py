"""The reach of spells, bows, heroes and searches, and what is offered within it."""

import pytest

from commandos.games.match.rules import heroics, magic, moves, shooting
from commandos.geometry.plane import Point
from tests.games.match.scenes import Board


def offered(order, board):
    return [str(each) for each in order.candidates(board.table)]


def test_a_spell_reaches_28_cm_and_only_a_caster_is_offered_one():
    board = Board("loremaster 60 80 / warrior 70 60", "orc 60 49.5 / orc 90.6 80").until("move")
    assert [(each.figure, each.spell, each.target) for each in magic.Cast.candidates(board.table)] == [
        ("loremaster1", "transfix", "orc1"),
        ("loremaster1", "blast", "orc1"),
    ]
    board.refuses("loremaster1 cast blast orc2", "range is 28").do("loremaster1 cast blast orc1")
    assert offered(magic.Cast, board.until("move")) == []


@pytest.mark.parametrize(
    ("spell", "die", "works"), [("transfix", 4, True), ("transfix", 3, False), ("blast", 5, True), ("blast", 4, False)]
)
def test_what_each_spell_needs(spell, die, works):
    board = Board("loremaster 60 80", "orc 60 60", dice=f"dice cast {die}")
    board["loremaster1"].might = 0
    board.do(f"loremaster1 cast {spell} orc1")
    assert (board["orc1"].transfixed or board["orc1"].prone) == works


@pytest.mark.parametrize(("victim", "die", "alive"), [("orc", 4, False), ("orc", 3, True), ("hewer", 3, True)])
def test_a_blast_has_strength_5(victim, die, alive):
    board = Board("loremaster 60 80", f"{victim} 60 60", dice=f"dice cast 5 / dice wound {die}")
    board["loremaster1"].might = 0
    assert board.do(f"loremaster1 cast blast {victim}1")[f"{victim}1"].fielded == alive


def test_a_heros_band_is_within_14_cm():
    board = Board("captain 60 80 / warrior 76.5 80 / warrior 43.4 80")
    assert heroics.band(board.table, board["captain1"]) == ("captain1", "warrior1")


@pytest.mark.parametrize(("y", "asked"), [(45.5, "heroic"), (45.4, "move")])
def test_a_heroic_move_is_offered_within_52_cm(y, asked):
    assert Board("warrior 60 100", f"orc_captain 60 {y}").asked[1] == asked


def test_getting_up_is_half_a_move_and_leaves_the_shot():
    board = Board("archer 60 100", "orc 60 60")
    board["archer1"].prone = True
    assert board.until("shoot").do("archer1 shoot orc1").rolled("shoot") == 1
    assert board["archer1"].spent == 7


@pytest.mark.parametrize(("die", "deed", "whom"), [(4, "hit", "hewer1"), (3, "strayed", "hewer2")])
def test_the_log_says_whom_a_shot_hit(die, deed, whom):
    board = Board("archer 60 100", "hewer 60 60 / hewer 60 70", dice=f"dice shoot 6 / dice obstruction {die}")
    assert [each.whom for each in board.do("archer1 shoot hewer1").did(deed)] == [whom]


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("across", [False, True])
def test_a_base_is_in_the_way_as_far_as_its_rim(side, across):
    board = Board("archer 60 100", "orc 60 60 / troll 20 20")

    def screen(aside):
        spots = {"archer1": (60, 100), "orc1": (60, 60), "troll1": (60 + side * (board["troll1"].radius + aside), 80)}
        for name, (x, y) in spots.items():
            board[name].at = Point(y, x) if across else Point(x, y)
        return len(shooting.aim(board.table, board["archer1"], board["orc1"]).screen)

    assert (screen(-0.05), screen(0.05)) == (1, 0)


def test_an_archer_is_offered_those_in_range_the_nearest_first():
    board = Board("archer 60 100", "orc 60 41.5 / orc 90 80 / orc 118.6 100").until("shoot")
    assert offered(shooting.Shoot, board) + offered(shooting.Volley, board) == [
        "archer1 shoot orc2",
        "archer1 shoot orc1",
        "volley",
    ]


def test_a_figure_is_offered_a_charge_on_those_within_its_move():
    board = Board("warrior 60 70", "orc 60 53.5 / orc 76.6 70")
    assert [(each.figures, each.target) for each in moves.Charge.candidates(board.table)][1:] == [
        (("warrior1",), "orc1")
    ]


def test_a_figure_is_offered_a_friend_who_fights_within_its_move():
    board = Board("warrior 60 62.5 / spearman 60 78 / spearman 80 62.5", "orc 60 60").do("warrior1 charge orc1")
    assert offered(moves.Join, board) == ["spearman1 join warrior1"]


def test_a_figure_is_offered_a_step_in_eight_directions():
    spots = [each.to.xy for each in moves.Move.candidates(Board("warrior 60 70").table) if each.figure == "warrior1"]
    assert (len(spots), spots[::2]) == (8, [(60, 63.7), (66.3, 70), (60, 76.3), (53.7, 70)])


def seek(good):
    return Board(good, aim="hobbits", before="hide 4 / hide 3", priority="5 1 5 1")


@pytest.mark.parametrize(("y", "found"), [(13.5, True), (13.4, False)])
def test_one_who_stands_still_within_14_cm_reveals_a_token(y, found):
    assert bool(seek(f"warrior 30 {y}").do("next").did("decoy")) == found


def test_a_hero_is_offered_a_die_to_resist_for_each_point_of_will():
    board = Board("loremaster 60 80", "shaman 60 60", dice="dice cast 5").do("loremaster1 cast transfix shaman1")
    assert offered(magic.Resist, board) == ["resist 1", "resist 2", "resist 3"]


def test_the_side_with_priority_alone_orders_the_fights():
    assert Board().until("fight").do("next").game.turn == 2


@pytest.mark.parametrize(("nearer", "best"), [(7, "hewer1"), (8, "troll1")])
def test_an_archers_best_shot_is_among_the_eight_nearest(nearer, best):
    ring = (Point(60, 60).ahead(40 * n, 20 + n) for n in range(nearer))
    board = Board("archer 60 60", "/".join(f"troll {at.x} {at.y}" for at in ring) + "/ hewer 40 36")
    assert shooting.best(board.table, board["archer1"]).target.id == best
