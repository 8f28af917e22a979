"""The ways that a carried hobbit and a warg's prey are shown to take."""

import pytest

from commandos.games.match.events import Went
from commandos.games.match.rules import moves, wargs
from commandos.games.match.state import Status
from commandos.geometry.plane import Point
from tests.games.match.scenes import Board


def test_a_hobbit_is_carried_round_each_corner_of_the_way():
    board = Board("warrior 60 90", aim="hobbits", priority="5 1 5 1")
    hobbit, corners = board["evil_hobbit"], (Point(63, 88), Point(63, 85))
    hobbit.status, hobbit.at, hobbit.carrier = Status.FIELDED, Point(60, 92.5), "warrior1"
    moves.go(board.table, board["warrior1"], (Point(60, 90), *corners, Point(66, 82)))
    strides = (each for event in board.table.events if isinstance(event, Went) for each in event.strides)
    assert [each.path for each in strides if each.id == hobbit.id] == [(Point(60, 92.5), *corners, hobbit.at)]


@pytest.mark.parametrize(("y", "halt"), [(95, 87.25), (87, 87)])
def test_the_way_to_an_ambush_has_a_start_and_an_end_even_if_he_takes_no_step(y, halt):
    board = Board("warrior 60 95", aim="wargs")
    board["warrior1"].at = Point(60, y)
    made, warg = wargs.ambush(board.table, board["warrior1"], (Point(60, y), Point(60, 82)))
    assert ([each.y for each in made], warg.id) == (pytest.approx([y, halt]), "warg2")
