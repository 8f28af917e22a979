"""An evening for two: the briefings, the secret target, the bodyguard, the score, and a match."""

import pygame
import pytest

from commandos.engine.i18n import Text, set_language
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Options, Side
from commandos.games.mission.score import Badge
from commandos.session.best_results import Best, best_results
from commandos.storage.bundled_scenarios import shipped
from commandos.ui.exports.printout import printout
from commandos.ui.exports.report import report
from tests.games.mission.scenes import Scene, commando, entry, guard, mission_text, objective, options, zone
from tests.ui.players import Players, seated

TEST = Text("Test", "Test")
DASH = (commando(3, 3), guard(), zone("hut", (5, 1), (8, 5)), objective("reach", zone="hut"))
TWO_HUTS = (
    *DASH[:3],
    zone("well", (1, 5), (4, 8)),
    objective("choice", of=[{"kind": "reach", "zone": "hut"}, {"kind": "reach", "zone": "well"}]),
    objective("round", count=2),
)
DEFENCE = (entry("[defence]", briefing="Hold the gate."), entry("[[duty]]", at=(25, 20), every=4, name="the road"))


def mission(*pieces, **keys):
    return read_scenario(mission_text(*pieces, size=(40, 30), **keys))


def at_the_menu(scenario, size=(1280, 720)):
    players = Players(size=size)
    players.window.show_menu(scenario)
    players.wait()
    return players


def dash(players):
    players.press("play")
    players.point_at((6, 3))
    players.end_turn()


def dawdle(players):
    players.press("play")
    while players.game.acting:
        players.end_turn()


def test_two_players_begin_by_preparing_the_defence_and_each_reads_his_own_briefing():
    players = Players(Mission(mission(*DASH, *DEFENCE, briefing="Get in.")))
    assert all(words in players.dialog for words in ("Hold the gate.", "See the road once in any 4 rounds"))
    assert (players.buttons["edit"].main, players.buttons["play"].main, "Get in." in players.dialog) == (
        True,
        False,
        False,
    )
    players.key(pygame.K_RETURN)
    assert (players.game.orders, players.screen.covered) == ([], False)
    players.press("ready")
    assert ("Get in." in players.dialog, "Hold the gate." in players.dialog) == (True, False)
    players.press("close", "ready")
    assert not players.game.in_set_up


def test_under_fog_the_sentries_briefing_is_behind_the_curtain():
    players = Players(Mission(mission(options("fog"), *DASH, *DEFENCE, briefing="Get in.")))
    assert ("Get in." in players.dialog, "Hold the gate." in players.dialog) == (True, False)
    assert "briefing_antagonist" not in players.buttons
    players.press("edit", "lift")
    assert "Hold the gate." in players.dialog


def test_the_secret_target_changes_no_pixel_of_an_open_table_until_the_verdict():
    def played(target):
        scene, players = seated(*TWO_HUTS, rounds=2)
        assert ("must look away" in players.dialog, players.screen.dialog.dialog.opaque) == (True, True)
        players.press("alone", "hide")
        assert players.buttons["hide"].why_not == "Pick a target first."
        players.press(target, "hide")
        players.press("undo", "undo")
        assert scene.game.orders == ["ready", f"choose {target[-1]}"]
        players.press("ready")
        players.point_at((6, 3))
        players.end_turn()
        seen = [players.pixels]
        players.press("menu", "briefing")
        seen.append(players.pixels)
        players.press("target", "alone")
        reminder = players.dialog
        players.press("hide")
        players.end_turn()
        return seen, (reminder, scene.game.winner, "Secret target: Reach: well" in players.dialog)

    (seen, hut), (seen_too, well) = played("target_1"), played("target_2")
    assert seen == seen_too
    assert hut == ("Secret target Reach: hut", Side.PROTAGONIST, False)
    assert well == ("Secret target Reach: well", Side.ANTAGONIST, True)


def test_a_lone_player_picks_his_target_with_no_ceremony_and_may_change_it():
    game = Mission(mission(*TWO_HUTS))
    game.seat_bots(Side.ANTAGONIST)
    players = Players(game)
    players.press("equip", "target_1", "hide", "target", "target_2", "hide", "ready")
    assert (game.state.chosen, game.in_set_up) == (1, False)


def test_a_bodyguard_s_options_are_bought_and_given_back():
    ally = entry("[[ally]]", id="karl", profile="human", weapons=["sword"], options=["sword", "shield", "heavy_armour"])
    scene, players = seated(entry("[allowance]", antagonist=55), commando(3, 3), guard(leader=True), ally, start="edit")
    players.press("shop")
    while "buy_bodyguard_karl" not in players.buttons:
        players.key(pygame.K_PAGEDOWN)
    players.press("buy_bodyguard_karl")
    for _page in range(3):
        players.key(pygame.K_PAGEUP)
    assert players.buttons["sell_option_sword"].why_not
    players.press("buy_option_shield", "buy_option_sword")
    assert (players.game.orders[-1], bool(players.buttons["buy_option_shield"].why_not)) == (
        "equip karl shield sword",
        True,
    )
    players.press("sell_option_sword")
    assert [each.id for each in (*scene.karl.fighter.weapons, *scene.karl.fighter.armour)] == ["sword", "shield"]
    while "sell_bodyguard_karl" not in players.buttons:
        players.key(pygame.K_PAGEDOWN)
    players.press("sell_bodyguard_karl")
    assert "karl" not in scene.table.figures


def test_the_verdict_lists_both_scores_and_the_menu_keeps_the_best():
    players = at_the_menu(mission(*DASH, rounds=2))
    players.press("start")
    dash(players)
    told = (
        "Commandos: 1750",
        "Sentries: 50",
        "200 Groups never alerted: 1 of 1",
        "50 No trace",
        "A new best result!",
    )
    assert all(words in players.dialog for words in told)
    players.press("again")
    dawdle(players)
    assert ("only if they win" in players.dialog, "No trace" in players.dialog) == (True, False)
    assert best_results(TEST) == {Side.PROTAGONIST: Best(1750, tuple(Badge)), Side.ANTAGONIST: Best(1300, ())}
    players.window.show_menu(players.game.scenario)
    players.wait()
    assert players.buttons["own"].hint == "Commandos: 1750 · Never seen · No kill · No trace\nSentries: 1300"


def test_a_bot_s_result_is_not_kept():
    game = Mission(mission(*DASH, rounds=2))
    game.seat_bots(Side.ANTAGONIST)
    dash(Players(game))
    assert list(best_results(TEST)) == [Side.PROTAGONIST]


@pytest.mark.parametrize("damage", [b"", b"{", b'{"commandos_save": 2, "game": []}'])
def test_a_damaged_best_result_loses_nothing_else(home, damage):
    dawdle(Players(Mission(mission(*DASH, rounds=1))))
    dash(Players(Mission(mission(*DASH, rounds=2))))
    (home / "results" / "protagonist - Test.json").write_bytes(damage)
    assert best_results(TEST) == {Side.ANTAGONIST: Best(1300, ())}
    dash(Players(Mission(mission(*DASH, rounds=2))))
    assert best_results(TEST)[Side.PROTAGONIST].points == 1750


def test_a_match_is_won_on_its_total_though_the_window_is_closed_between_and_during_its_games():
    def reopened():
        players.window.quit()
        again = Players()
        again.press("continue")
        return again

    players = at_the_menu(mission(*DASH, rounds=2))
    players.type("player_protagonist", "Alice")
    players.press("duel", "start")
    dash(players)
    players = reopened()
    assert "Alice: 1750  ·  Player 2: 50" in players.dialog
    players.press("return_game")
    assert (players.game.players[Side.ANTAGONIST], "Game 2/2 · Alice: 1750 · Player 2: 50" in players.dialog) == (
        "Alice",
        True,
    )
    players.press("play")
    players.end_turn()
    players = reopened()
    players.point_at((6, 3))
    players.end_turn()
    assert "Alice wins the match Alice: 1750 + 100 = 1850  ·  Player 2: 50 + 1700 = 1750" in players.dialog
    players.press("another_match")
    assert "Game 1/2 · Alice: 0 · Player 2: 0" in players.dialog


def test_equal_totals_draw_a_match_and_its_verdict_fits_the_smallest_window():
    set_language("fr")
    players = at_the_menu(mission(*DASH, rounds=2), (1024, 640))
    players.press("duel", "start")
    dash(players)
    players.press("return_game")
    dash(players)
    assert ("Match nul" in players.dialog, players.screen.dialog.more) == (True, False)


def test_one_switch_plays_the_rules_as_written_and_gives_the_mission_back():
    players = Players()
    players.press("bridge")
    assert [players.buttons[name].lit for name in ("as_written", "captain", "lob")] == [False, True, True]
    players.press("as_written", "as_written")
    assert players.buttons["captain"].lit
    players.press("as_written", "start")
    assert (players.game.scenario.rules, players.game.scenario.duties) == (Options(), ())


def test_the_sheet_and_the_report_show_the_duties_the_routes_and_the_score():
    patrol = "go 24 20; back; route inner: go 20 8; on attentif: inner"
    scene = Scene(DASH[0], guard(patrol=patrol), *DASH[2:], *DEFENCE, start=False, size=(40, 24), rounds=2)
    sheet = printout(scene.game)[None].decode()
    story = report(scene.do("ready / ready / fox walk 6 3 / end / end").game).decode()
    told = ("Hold the gate.", "See the road once in any 4 rounds", ">route inner: go 20 8<", ">on attentif: inner<")
    assert all(words in page for words in told for page in (sheet, story))
    assert ("Kills avoided" in sheet, "Commandos: 1750" in story, "Rounds held: 1 of 2" in story) == (True, True, True)


def test_under_fog_the_commandos_sheet_has_nothing_of_the_sentries_briefing():
    sheets = printout(Mission(mission(options("fog"), *DASH, *DEFENCE)))
    assert [b"Hold the gate." in sheets[side] for side in Side] == [False, True]


def test_no_briefing_pushes_the_seats_off_the_menu_of_the_smallest_window():
    set_language("fr")
    players = Players(size=(1024, 640))
    for name in shipped():
        players.press(name)
        assert "bot_antagonist" in players.buttons, name


def test_the_two_bots_of_a_match_are_told_apart():
    players = at_the_menu(mission(*DASH, rounds=2))
    players.type("player_protagonist", "Alice")
    players.press("duel", "start", "play", "menu", "bot_antagonist")
    assert players.screen.session.standing.totals(False) == "Alice: 0 · Bot: 0"
    players.press("bot_protagonist")
    assert players.screen.session.standing.totals(False) == "Alice’s bot: 0 · Player 2’s bot: 0"
