"""The labels and signs of battles and matches."""

from itertools import combinations
from pathlib import Path

import pygame
import pytest

from commandos import file_types
from commandos.engine.i18n import set_language
from commandos.storage.bundled_scenarios import locate
from commandos.ui.battle.render import names as battle
from commandos.ui.battle.render import wall
from commandos.ui.battle.render.pieces import sign_posts, sign_width
from commandos.ui.match.render import names as match
from tests.games.battle.scenes import Field
from tests.games.match.scenes import Board
from tests.marks import long
from tests.ui.players import Players

FIXTURES = Path(__file__).parents[2] / "fixtures"


def said(players):
    return {(each.label.name, each.label.state) for each in players.screen.board.labels.placed}


@pytest.mark.parametrize("name", ["open_field", "match_in_play.json", long("siege_in_play.json"), long("scrum")])
def test_whatever_is_in_view_is_named_and_no_label_covers_a_piece_or_another(name):
    set_language("fr")
    game = file_types.open_game(FIXTURES / name if "." in name else locate(name), 1)
    game.seat_bots()
    if not game.orders:
        game.settle_defaults()
    board, table = Players(game).screen.board, game.table
    pen, boxes = board.pen(pygame.Surface((1, 1))), [each.box for each in board.labels.placed]
    is_a_battle = game.KIND == "battle"
    wanted = battle.labels(pen, table, {}) if is_a_battle else match.labels(table)
    seen = {each.of for each in wanted if board.camera.rect.collidepoint(board.camera.pixel(each.spots[0]))}
    assert len(seen) > 5 and seen == {each.label.of for each in board.labels.placed}
    covered = list((battle if is_a_battle else match).covered(pen, table))
    assert all(board.camera.rect.contains(box) and box.collidelist(covered) < 0 for box in boxes)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def test_neighbours_share_a_label_unless_their_states_differ_and_a_key_hides_them():
    board = Board("warrior 60 70 / warrior 64 70 / warrior 68 70", "orc 70 40")
    board["warrior3"].prone = True
    players = Players(board.game)
    assert {("Warrior ×2", ""), ("Warrior 3", "knocked down")} <= said(players)
    players.key(pygame.K_n, "n")
    assert said(players) == set()


def test_the_signs_of_two_ranks_do_not_hide_each_other():
    field = Field("halberdiers 90 90 / crossbowmen 90 92")
    pen = Players(field.game).screen.board.pen(pygame.Surface((1, 1)))
    posts = sign_posts(pen, field.table)
    assert posts["halberdiers1"].distance(posts["crossbowmen1"]) * pen.camera.zoom > sign_width(pen)


def test_a_click_on_the_sign_behind_a_unit_picks_it():
    field = Field("knights 90 90")
    players = Players(field.game)
    players.point_at(sign_posts(players.screen.board.pen(players.window.surface), field.table)["knights1"].xy)
    assert players.screen.input_mode.picked == ("knights1",)


def test_no_label_covers_a_sieges_gate():
    (game := file_types.open_game(locate("siege"), 1)).settle_defaults()
    board = Players(game).screen.board
    gate = wall.draw(board.pen(pygame.Surface((1, 1))), game.table)
    assert gate and all(each.box.collidelist(gate) < 0 for each in board.labels.placed)
