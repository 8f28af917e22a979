"""Matches at the window, by mouse and keyboard."""

import random

import pygame
import pytest

from commandos import file_types
from commandos.engine.resources import ASSETS
from commandos.storage.bundled_scenarios import locate
from commandos.ui.toolkit.layout import SMALLEST
from tests.games.match.checks import check_table
from tests.games.match.scenes import Board
from tests.marks import long
from tests.ui.players import Players, fumble


def seated(*armies, **more):
    board = Board(*armies, **more)
    return board, Players(board.game)


def test_a_box_picks_a_band_that_moves_together_and_is_taken_back():
    board, players = seated("warrior 50 90 / warrior 54 90 / warrior 80 90")
    players.drag(players.pixel((44, 84)), players.pixel((60, 96)))
    assert players.screen.input_mode.picked == ("warrior1", "warrior2")
    players.point_at((52, 68))
    assert [round(board[f"warrior{n}"].at.y) for n in (1, 2, 3)] == [76, 76, 90]
    players.press("undo")
    assert board.at("warrior2") == (54, 90)


def test_from_a_charge_and_its_odds_to_the_verdict_and_the_review():
    board, players = seated("captain 60 70", "orc 60 60", dice="dice duel 3 1 4 / dice wound 6", turns=1)
    players.point_at("captain1")
    players.hover(players.pixel("orc1"))
    assert "75% to win the duel" in players.card
    players.point_at("orc1")
    players.end_turn()
    players.end_turn()
    assert "hero fights first" in players.screen.input_mode.instruction()
    players.press("end", "fight", "spend")
    assert (board["orc1"].fielded, board["captain1"].might) == (False, 1)
    players.end_turn()
    assert "Good: 4 tournament points (draw 4)" in players.dialog
    players.press("review")
    players.slide("time", 0.5)
    assert players.screen.playback.view.figures["orc1"].fielded


def test_a_move_that_a_warg_would_cut_short_says_so_and_the_dead_warg_is_put_back_by_a_click():
    board, players = seated("archer 60 92", aim="wargs", dice="dice duel 6 / dice wound 6")
    players.point_at("archer1")
    players.hover(players.pixel((60, 80)))
    assert "Wild warg 2 charges Archer" in players.card
    players.point_at((60, 80))
    while board.asked[1] != "lair":
        players.end_turn()
    players.point_at((110, 100))
    assert (board["warg2"].at.x, round(board["warg2"].at.y), board.score("good")) == (116, 100, 1)


def test_a_spell_and_a_shot_are_aimed_with_their_chances():
    board, players = seated(
        "loremaster 50 80 / archer 70 90", "orc 50 60 / hewer 70 60", dice="dice cast 1 4 / dice shoot 4 / dice wound 5"
    )
    players.point_at("loremaster1")
    players.press("transfix", "dice")
    players.hover(players.pixel("orc1"))
    assert "Transfix: 75%" in players.card
    players.point_at("orc1")
    players.end_turn()
    players.end_turn()
    players.hover(players.pixel("hewer1"))
    assert "17% to wound" in players.card
    players.point_at("hewer1")
    assert (board["orc1"].transfixed, board["hewer1"].fielded) == (True, False)


def behind_the_curtain():
    game = file_types.open_game(locate("hidden_hobbits"), 1)
    for line in ("dice edge 6 1", "dice deploy 6 1"):
        game.apply(game.read(line))
    players = Players(game)
    players.drag(players.pixel((30, 90)), players.pixel((34, 86)))
    players.press("end")
    assert players.screen.dialog.dialog.opaque and "Evil: look away" in players.dialog
    players.press("go_on")
    return players


def hiding(token):
    (players := behind_the_curtain()).press(f"hide_{token}")
    players.hover((0, 0))
    return players


def test_a_hobbit_is_hidden_behind_the_curtain_and_leaves_no_trace_on_the_screen():
    pictures = [(players := hiding(token)).pixels for token in (4, 5)]
    assert (pictures[0] == pictures[1], players.game.state.hiding_places) == (True, {"good": 5})
    assert round(players.game.state.tokens[3].at.x) == 34


@pytest.mark.parametrize(("key", "mod"), [(pygame.K_6, pygame.KMOD_LSHIFT), (pygame.K_6, 0), (pygame.K_KP6, 0)])
def test_on_azerty_the_minus_zooms_out_and_only_a_typed_digit_hides_the_hobbit(key, mod):
    def strike(key, typed, mod=0, reported=None):
        """The two events that a real keyboard sends."""
        players.send(pygame.KEYDOWN, key=key, mod=mod, unicode=reported or typed)
        players.send(pygame.TEXTINPUT, text=typed)
        players.wait()

    players = behind_the_curtain()
    strike(pygame.K_EQUALS, "+", pygame.KMOD_LSHIFT)
    near = players.screen.board.camera.zoom
    for top_row, typed in ((pygame.K_4, "'"), (pygame.K_5, "("), (pygame.K_6, "-")):
        strike(top_row, typed)
    strike(pygame.K_6, "-", reported="6")  # as pygame reports a second stroke within one frame
    assert (players.game.state.hiding_places, players.screen.board.camera.zoom < near) == ({}, True)
    strike(key, "6", mod)
    assert players.game.state.hiding_places == {"good": 6}


def test_the_clock_runs_in_an_idle_window_stops_under_the_menu_and_lets_the_turn_finish():
    players = Players()
    players.press("tournament", "scrum", "clock", "start")
    players.window.frame(5000)
    players.press("close")
    players.window.frame(4000)
    assert 790 < players.game.time_left <= 800
    players.window.frame(800)
    while "review" not in players.buttons:
        players.end_turn()
    assert (players.game.turn, players.game.ending) == (1, "time")


def test_an_army_is_chosen_from_a_file_and_meets_the_bot():
    players = Players()
    players.press("tournament", "army_good", "browse")
    players.type("path", str(ASSETS / "hosts" / "mordor.toml"))
    players.press("go", "field", "bot_evil", "start", "close")
    while players.game.turn < 2:
        players.end_turn()
    assert (str(players.game.scenario.good.name), any(" move " in each for each in players.game.orders)) == (
        "Mordor",
        True,
    )


@pytest.mark.parametrize("aim", ["hobbits", long("wargs")])
def test_random_input_never_breaks_a_match(aim, mutations):
    board = Board(
        "captain 50 70 / loremaster 55 74 / warrior 60 70 / archer 70 80",
        "troll 50 60 / orc 60 58 / orc_archer 70 40",
        aim=aim,
    )
    for die in ("priority", "duel", "wound", "shoot", "cast"):
        board.table.dice.free(die)
    players = Players(board.game, SMALLEST)
    fumble(
        players,
        random.Random(aim),
        2 * mutations,
        lambda: [each.at.xy for each in board.table.fielded if each.at.x > 20],
    )
    check_table(board.table)


def test_a_figure_that_has_been_charged_raises_its_shield_during_its_sides_moves():
    board = Board("warrior 60 60", "orc 60 50", priority="1 6").do("orc1 charge warrior1 / next")
    players = Players(board.game)
    players.point_at("warrior1")
    players.press("shield")
    assert board["warrior1"].shielding


def test_a_run_of_moves_takes_one_line_of_the_log():
    _board, players = seated("warrior 50 90 / warrior 60 90 / warrior 70 90")
    for n in (1, 2, 3):
        players.point_at(f"warrior{n}", (40 + 10 * n, 80))
    _index, line = next(players.screen.playback.lines())
    assert (line.text, line.side) == ("3 moves.", "good")


def test_ending_the_moves_of_an_army_that_has_not_moved_asks_first():
    board, players = seated("warrior 50 90 / warrior 54 90 / warrior 60 90 / warrior 80 90")
    given = len(board.game.orders)
    players.press("end")
    assert ("None of your figures has moved" in players.dialog, board.game.orders[given:]) == (True, [])
    players.press("go_on")
    assert board.game.orders[given:] == ["next"]
