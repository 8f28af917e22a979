"""How an army, its tokens and the wargs are first set down."""

from itertools import combinations
from statistics import median

import pytest

from commandos.engine.errors import Refusal
from commandos.games.match.events import Did
from commandos.games.match.rules import hobbits, set_up, wargs
from commandos.games.match.scenario import Side
from commandos.games.match.state import Role, Status, Task, TaskKind, Token
from commandos.geometry.plane import Point
from tests.games.match.scenes import Board
from tests.games.match.test_scenarios import generals


def mustered(names, intruder="10 10"):
    """Good's army, set down afresh."""
    board = Board("/".join(f"{name} 0 0" for name in names.split()), f"orc {intruder}", spares=0)
    for each in board.table.army(Side.GOOD):
        each.status = Status.WAITING
    set_up.muster(board.table, Task(TaskKind.MUSTER, Side.GOOD))
    return board


def test_swords_stand_in_front_then_spears_then_heroes_with_bows_and_riders_on_the_wings():
    board = mustered("warrior warrior spearman spearman captain archer archer knight knight")
    wanted = {
        "warrior1": (61.5, 107.25),
        "warrior2": (58.5, 107.25),
        "spearman1": (61.5, 110.25),
        "spearman2": (58.5, 110.25),
        "captain1": (64.5, 114.25),
        "archer1": (66.5, 107.25),
        "archer2": (53.5, 107.25),
        "knight1": (72.25, 108),
        "knight2": (47.75, 108),
    }
    assert {name: board[name].at.xy for name in wanted} == {
        name: pytest.approx(at, abs=0.3) for name, at in wanted.items()
    }


def test_nobody_is_set_down_on_one_who_is_already_there():
    board = mustered("warrior warrior captain", intruder="61.5 107.25")
    assert min(one.gap(other) for one, other in combinations(board.table.fielded, 2)) >= 0.3


def test_the_wargs_lie_at_the_quarters_of_the_midline_even_where_nothing_is_clear():
    for terrain in ((), ("cliff 10 63 50 64",)):
        table = Board("", "", *terrain, aim="wargs").table
        wargs.lay_out(table)
        assert [each.at.xy for each in table.cast_as(Role.WARG)] == [(30, 60), (60, 60), (90, 60)]


def seek():
    return Board(aim="hobbits", before="hide 4 / hide 3", priority="5 1")


def test_the_tokens_first_lie_30_cm_from_the_edges_and_either_side_of_the_centre():
    assert {each.number: each.at.xy for each in seek().table.state.tokens} == {
        1: (30, 30),
        2: (90, 30),
        3: (52, 60),
        4: (30, 90),
        5: (90, 90),
        6: (68, 60),
    }


@pytest.mark.parametrize(
    ("number", "fits", "fails", "reason"),
    [
        (6, (54.5, 60), (54.4, 60), "no room"),
        (5, (90, 90), (90.1, 90), "every edge"),
        (5, (90, 90), (90, 90.1), "every edge"),
    ],
)
def test_a_token_keeps_off_the_enemys_and_off_the_far_edges(number, fits, fails, reason):
    table = seek().table
    hobbits.check_token(table, Token(number, Side.GOOD, Point(*fits)))
    with pytest.raises(Refusal, match=reason):
        hobbits.check_token(table, Token(number, Side.GOOD, Point(*fails)))


def test_each_general_is_placed_by_his_own_die_with_his_swords_level_with_him():
    table = generals(2, 5)
    told = [each for each in table.events if isinstance(each, Did) and each.deed.name == "general_placed"]
    assert [(each.throws[0].score, each.amount) for each in told] == [(2, 20), (5, 50)]
    swords = [each for each in table.army(Side.GOOD) if each.model.id == "warrior"]
    assert median(each.at.y for each in swords) == pytest.approx(100, abs=0.3)
