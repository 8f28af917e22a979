from itertools import pairwise

import pygame
import pytest

from commandos.geometry.ground import Breach
from commandos.geometry.plane import Point
from commandos.mission.rules.patrol import route
from commandos.mission.script import Script
from commandos.ui.board.pen import _dashed
from commandos.ui.board.routes import Routes
from tests.scenes import Scene, commando, entry, guard, wall
from tests.ui.players import seated

BREACH = (Breach(0, Point(20, 10), 3.0),)


def round_a_wall(patrols):
    """Each has a long way to go, until the wall is breached."""
    guards = [
        guard(16 - 1.5 * (n // 7), 5 + 1.5 * (n % 7), "west", f"guard{n}", patrol="go 24 10") for n in range(patrols)
    ]
    return wall((20, 0), (20, 25)), *guards, commando(38, 2)


def planned(table):
    return {name: route(table, group) for name, group in table.groups.items()}


def test_after_a_breach_routes_are_planned_again_a_few_at_a_time():
    table, routes = Scene(*round_a_wall(5)).table, Routes(2)
    before = routes.ways(table)
    assert (before, routes.behind) == (planned(table), False)
    table.change_site(breaches=BREACH)
    frames = [(routes.ways(table), routes.behind) for _frame in range(4)]
    assert [sum(ways[name] != before[name] for name in ways) for ways, _behind in frames] == [0, 2, 4, 5]
    assert [behind for _ways, behind in frames] == [True, True, True, False]
    assert frames[-1][0] == planned(table)


def test_a_picture_or_a_new_script_never_waits():
    table, picture, screen = Scene(*round_a_wall(2)).table, Routes(), Routes(1)
    before = picture.ways(table), screen.ways(table)
    table.change_site(breaches=BREACH)
    assert picture.ways(table) == planned(table) != before[0]
    table.groups["guard1"].script = Script(())
    assert screen.ways(table) == {"guard0": before[1]["guard0"], "guard1": (table.groups["guard1"].start,)}


def test_the_window_catches_up_with_a_breach_with_no_input():
    scene, players = seated(*round_a_wall(14))
    sitting, board = players.screen.sitting, players.screen.board
    scene.table.change_site(breaches=BREACH)
    sitting.view = sitting.playback.view = scene.game.view(sitting.viewer)
    players.window.frame(0)
    assert players.screen.busy
    players.wait()
    caught_up = players.pixels
    board.forget()
    players.window.frame(0)
    assert players.pixels == caught_up
    assert board._routes.ways(sitting.table) == planned(scene.table)


@pytest.mark.parametrize("notches", [1, 4, 12])
def test_a_frame_of_a_moving_camera_is_the_frame_that_it_rests_on(notches):
    _scene, players = seated(*round_a_wall(3), entry("[[light]]", at=(12, 9)), night=True)
    players.hover(players.pixel((14, 8)))
    players.send(pygame.MOUSEWHEEL, y=notches)
    players.window.frame(0)
    moving = players.pixels
    players.window.frame(0)
    assert players.pixels == moving


def test_a_dash_goes_on_round_a_corner_and_a_gap_too():
    path = [Point(0, 0), Point(2.3, 0), Point(2.3, 0), Point(2.3, 0.9), Point(5, 0.9)]
    ends = [(round(end.x, 6), round(end.y, 6)) for dash in _dashed(path, 1) for end in dash]
    assert list(pairwise(ends))[::2] == [
        ((0, 0), (1, 0)),
        ((1.8, 0), (2.3, 0)),
        ((2.3, 0), (2.3, 0.5)),
        ((2.7, 0.9), (3.7, 0.9)),
        ((4.5, 0.9), (5, 0.9)),
    ]
