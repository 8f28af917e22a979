"""The labels and signs of battles and matches."""

from itertools import combinations, product
from pathlib import Path

import pygame
import pytest
import shapely

from commandos import file_types
from commandos.engine.i18n import set_language
from commandos.games.battle.rules.zones import APART
from commandos.storage.bundled_scenarios import locate
from commandos.ui.battle.render import names as battle
from commandos.ui.battle.render import wall
from commandos.ui.battle.render.deployment import forbidden
from commandos.ui.battle.render.pieces import post, sign_posts, sign_width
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


def test_in_a_throng_only_heroes_and_those_in_some_state_are_named_until_a_key_is_pressed():
    board = Board(" / ".join(f"warrior {35 + 9 * (n % 6)} {60 + 9 * (n // 6)}" for n in range(18)), "orc 60 50")
    board["warrior3"].prone = True
    players = Players(board.game)
    few = said(players)
    assert ("Warrior 3", "knocked down") in few and ("Warrior 1", "") not in few
    players.key(pygame.K_n, "n")
    assert ("Warrior 1", "") in said(players)
    players.key(pygame.K_n, "n")
    assert said(players) == set()
    players.key(pygame.K_n, "n")
    assert said(players) == few


def test_two_commanders_on_one_spot_are_shown_side_by_side():
    (game := file_types.open_game(locate("open_field"), 1)).settle_defaults()
    one, other, *_rest = game.table.leaders.values()
    one.unit, other.unit, other.at = "", "", one.at
    assert post(game.table, one, 2).distance(post(game.table, other, 2)) > 3


def test_the_ground_that_an_ambusher_is_forbidden_is_that_of_the_rule_and_keeps_to_the_table():
    table = Field("halberdiers 60 20 / knights 90 20").table
    blocks = tuple(each.block for each in table.fielded)
    ground, caption = forbidden(blocks, table.scenario.size)
    assert ground.bounds[1] == 0 and shapely.intersects_xy(ground, *caption.xy)
    for spot in product(range(3, 150, 11), range(3, 80, 11)):
        far = min(each.distance_to(*spot) for each in blocks)
        assert abs(far - APART) < 0.2 or shapely.intersects_xy(ground, *spot) == (far < APART)
