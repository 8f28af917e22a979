"""The camera of a battle or a match."""

from pathlib import Path

import numpy as np
import pygame

from commandos import file_types
from commandos.games.battle.state import Phase
from commandos.storage.bundled_scenarios import locate
from commandos.ui.armies.framing import shows, whole
from tests.games.battle.scenes import Field
from tests.games.match.scenes import Board
from tests.ui.players import Players


def far_apart():
    board = Board("warrior 60 112", "orc 60 8")
    players = Players(board.game)
    players.wait()
    return board, players


def in_view(board, players):
    return [name for name in ("warrior1", "orc1") if shows(players.screen.board.camera, [board[name].at])]


def test_a_phase_opens_near_the_army_that_is_to_act():
    board, players = far_apart()
    camera = players.screen.board.camera
    assert (in_view(board, players), camera.zoom > 1.7 * whole(camera).zoom) == (["warrior1"], True)
    players.end_turn()
    assert in_view(board, players) == ["orc1"]


def test_a_zoom_of_the_player_s_own_is_left_alone_until_he_asks_for_a_close_up():
    board, players = far_apart()
    players.key(pygame.K_z, "z")
    players.end_turn()
    assert in_view(board, players) == ["warrior1", "orc1"]
    players.key(pygame.K_z, "z")
    assert in_view(board, players) == ["orc1"]


def test_the_whole_table_is_shown_when_something_moves_out_of_view():
    board, players = far_apart()
    screen = players.screen
    for line in ("next", "orc1 move 60 20"):
        screen.session.give(screen.session.read(line))
    for _frame in range(12):
        players.window.frame(0.001)
    assert screen.playback.playing and in_view(board, players) == ["warrior1", "orc1"]


def test_the_field_is_painted_afresh_from_near():
    _board, players = far_apart()
    players.hover(players.window.layout.board.center)
    players.send(pygame.MOUSEWHEEL, y=30)
    players.wait()

    def ground():
        return pygame.surfarray.array_green(players.window.surface.subsurface((100, 100, 300, 200))).astype(int)

    enlarged = ground()
    players.pause()
    players.wait()
    grains = [np.abs(np.diff(each)).mean() for each in (enlarged, ground())]
    assert grains[1] > 2 * grains[0] and np.abs(ground() - enlarged).mean() < 8


def test_a_zoom_that_is_chosen_during_the_set_up_is_kept_too():
    players = Players(file_types.open_game(locate("pitched"), 1))
    players.press("close")
    players.key(pygame.K_PLUS, "+")
    chosen = players.screen.board.camera.zoom
    players.press("end", "end")
    assert players.screen.board.camera.zoom == chosen


def test_the_review_frames_all_the_figures():
    (game := file_types.open_game(Path(__file__).parents[2] / "fixtures" / "match_in_play.json", 1)).seat_bots()
    players = Players(game)
    players.press("menu", "withdraw", "go_on", "review")
    players.slide("time", 0.95)
    board = players.screen.board
    assert board.camera.zoom > 1.2 * whole(board.camera).zoom
    assert shows(board.camera, board.spots(players.screen.playback.view))


def test_a_battle_closes_in_on_its_combats_and_then_shows_both_armies_again():
    field = Field("halberdiers 90 62 / knights 20 110", "warriors 90 60 / warriors 160 10")
    players = Players(field.game)
    board = players.screen.board
    while field.table.clock.phase is not Phase.COMBAT:
        players.end_turn()
    assert board.camera.zoom > 2 * whole(board.camera).zoom and shows(board.camera, board.fights(field.table), 15)
    while field.table.clock.phase is Phase.COMBAT:
        players.key(pygame.K_RETURN)
        players.key(pygame.K_SPACE, " ")
    assert shows(board.camera, board.spots(field.table))
