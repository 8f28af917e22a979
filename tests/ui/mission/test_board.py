import random
from itertools import pairwise

import numpy as np
import pygame
import pytest

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.patrolling import route
from commandos.games.mission.sentries.script import Script
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.art.scenery import Scenery
from commandos.ui.mission.render.board import Board
from commandos.ui.mission.render.route_planning import Routes
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import _dashed
from tests.games.mission.scenes import Scene, commando, entry, guard, piece, wall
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
    frames = [(routes.ways(table), routes.behind) for _frame in range(5)]
    assert [sum(ways[name] != before[name] for name in ways) for ways, _behind in frames] == [0, 0, 2, 4, 5]
    assert [behind for _ways, behind in frames] == [True, True, True, True, False]
    assert frames[-1][0] == planned(table)


def test_a_picture_or_a_new_script_never_waits():
    table, picture, screen = Scene(*round_a_wall(2)).table, Routes(), Routes(1)
    before = picture.ways(table), screen.ways(table)
    table.change_site(breaches=BREACH)
    assert picture.ways(table) == planned(table) != before[0]
    table.groups["guard1"].script = Script(())
    assert screen.ways(table) == {"guard0": before[1]["guard0"], "guard1": (table.groups["guard1"].start,)}


def test_the_route_that_is_drawn_is_the_one_that_the_group_is_on():
    scene, routes = Scene(guard(patrol="go 24 20; route b: go 20 10; on round 1: b"), commando(2, 38)), Routes(1)
    assert routes.ways(scene.table)["gate"][-1].xy == (24, 20)
    assert routes.ways(scene.rounds().table)["gate"][-1].xy == (20, 10)


def test_a_leader_with_a_wider_base_gets_a_new_route():
    routes, gap = Routes(1), (wall((18, 0), (18, 11.4)), wall((18, 12.6), (18, 21)))
    man, ogre = (
        Scene(*gap, guard(10, 12, patrol="go 26 12", **keys), commando(34, 2)).table
        for keys in ({}, {"profile": "ogre"})
    )
    assert routes.ways(man) == planned(man) != planned(ogre) == routes.ways(ogre)


def test_no_pixel_of_the_port_is_left_from_the_frame_before():
    _scene, players = seated(guard(), commando(38, 2))
    board, surface, luck = players.screen.board, players.window.surface, random.Random(1)
    fitted = board.camera
    painting = pygame.Surface([48 * side for side in fitted.table.xy], depth=32)
    for _camera in range(80):
        board.camera = fitted.zoomed(1.2 ** luck.randint(1, 5), (luck.randint(200, 700), luck.randint(150, 500)))
        surface.fill("magenta")
        board.lay(surface, painting, 48)
        assert not pygame.mask.from_threshold(surface.subsurface(fitted.rect), "magenta", (1, 1, 1)).count()


def test_a_door_blown_in_looks_the_same_after_a_reload():
    table = Scene(wall((2, 10), (36, 10)), piece("door", (8, 10), (10, 10)), guard(), commando(38, 2)).table
    scenery = Scenery(16)
    scenery.image(table.ground)
    table.change_site(breaches=(Breach(1, Point(9, 10), 3.0),))
    patched, whole = (pygame.surfarray.array3d(each.image(table.ground)) for each in (scenery, Scenery(16)))
    assert abs(patched.astype(int) - whole).max() < 24


def test_the_window_catches_up_with_a_breach_with_no_input():
    scene, players = seated(*round_a_wall(14))
    session, board = players.screen.session, players.screen.board
    scene.table.change_site(breaches=BREACH)
    session.view = players.screen.playback.view = scene.game.view(session.viewer)
    players.window.frame(0)
    assert players.screen.busy
    players.wait()
    caught_up = players.pixels
    board.forget()
    players.window.frame(0)
    assert players.pixels == caught_up
    assert board._routes.ways(players.screen.input_mode.table) == planned(scene.table)


def test_a_paused_review_stays_paused_while_its_routes_catch_up(monkeypatch):
    scene, players = seated(wall((20, 0), (20, 25)), piece("door", (20, 9), (20, 11)), guard(5, 30), commando(22, 10))
    scene.do("fox walk 20.45 10 / fox open 20 10")
    monkeypatch.setattr(Session, "over", True)
    players.window.review(Session(scene.game))
    players.wait()
    players.press("earlier", "earlier")
    players.click(players.buttons["later"].rect.center, wait=False)
    frames = set()
    for _frame in range(4):
        frames.add((players.screen.busy, players.buttons["pause"].label))
        players.window.frame(0)
    assert frames == {(True, "Replay"), (False, "Replay")}


@pytest.mark.parametrize("notches", [1, 4, 12])
def test_a_frame_of_a_moving_camera_is_all_but_the_frame_that_it_rests_on(notches):
    _scene, players = seated(*round_a_wall(3), entry("[[light]]", at=(12, 9)), night=True)
    players.hover(players.pixel((14, 8)))
    players.send(pygame.MOUSEWHEEL, y=notches)
    players.window.frame(0)
    moving = players.pixels
    players.window.frame(0)
    assert np.abs(np.frombuffer(players.pixels, np.uint8).astype(int) - np.frombuffer(moving, np.uint8)).mean() < 1.5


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


def test_the_land_follows_a_breach_two_frames_late_and_then_is_as_if_painted_afresh():
    game, port, layout = Scene(*round_a_wall(1)).game, pygame.Rect(0, 0, 600, 400), Layout((1280, 720))
    board, fresh = (Board(game.scenario.size, port, layout) for _each in range(2))

    def frame(of):
        of.draw(surface := pygame.Surface(port.size, depth=32), game.view(Side.PROTAGONIST).copy())
        return pygame.surfarray.array3d(surface).astype(int)

    frame(board)
    game.table.change_site(breaches=BREACH)
    frames = [(frame(board), board.behind) for _frame in range(5)]
    assert [behind for _picture, behind in frames] == [True, True, True, True, False]
    right = frame(fresh)
    assert [(abs(picture - right) > 16).any() for picture, _behind in frames[1::3]] == [True, False]
