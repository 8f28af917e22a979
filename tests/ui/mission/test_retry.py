"""Retry, Restart, Play from here and Next mission, by mouse and keyboard."""

import shutil
from pathlib import Path

import pygame
import pytest

from commandos import file_types
from commandos.engine.i18n import set_language
from commandos.games import game_files
from commandos.games.mission.scenario.schema import Level, Side
from commandos.session import duels
from commandos.session.best_results import best_results
from commandos.storage import autosaves
from commandos.storage.bundled_scenarios import locate, shipped, stored_game, title
from commandos.ui.window import ApiOwner
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, options, wall, zone
from tests.record_win import stored_seed
from tests.storage.saved_games import KEEPERS
from tests.ui.players import Players

COMMANDOS, SENTRIES = Side.PROTAGONIST, Side.ANTAGONIST
FIELD = commando(4, 4), guard(30, 20), zone("out", (0, 0), (5, 5), kind="exit"), objective("leave")
UNDER_FOG = options("fog"), wall((15, 0), (15, 30), height=9), guard(20, 8, alarm=4), commando(4, 8)


def near(x, y):
    return pytest.approx((x, y), abs=0.05)  # a pixel


def at(*pieces, bots=(SENTRIES,), orders="", level=Level.VETERAN, size=(1280, 720), **keys):
    game = Scene(*pieces, size=(40, 30), **keys).game
    game.level, game.players = level, {COMMANDOS: "Anne", SENTRIES: "Ben"}
    game.seat_bots(*bots)
    game.play(orders.replace("/", "\n"), "")
    players = Players(game, size)
    players.wait()
    return players


def walk(players, *spot):
    players.give(players.game.read("fox walk {} {}".format(*spot)))


def fox(players):
    return players.game.table.figures["fox"].at.xy


def ctrl(players, key):
    players.key(key, mod=pygame.KMOD_LCTRL)


def test_a_retry_takes_this_turn_again_or_the_last_if_he_has_given_no_order_in_this_one():
    players = at(*FIELD, orders="fox walk 6 4 / end / end")
    walk(players, 8, 4)
    players.press("menu")
    assert players.buttons["retry"].label == "Retry round 2 (3 left)"
    players.press("retry")
    assert "costs 25 points. You have 3 rewinds left." in players.dialog
    players.press("go_on")
    assert (players.game.turn, fox(players)) == (2, near(6, 4))
    assert players.screen.playback.view.figures["fox"].at.xy == near(6, 4)
    ctrl(players, pygame.K_r)
    players.key(pygame.K_RETURN)
    assert (players.game.turn, fox(players), players.game.rewinds_left) == (1, near(4, 4), 1)
    assert game_files.load(players.screen.session.last_save).rewinds_left == 1
    ctrl(players, pygame.K_r)
    assert players.screen.notice == "There is no turn to play again yet."


def test_saying_no_spends_nothing_and_with_none_left_the_button_says_so():
    players = at(*FIELD, orders="end / end / end / end", level=Level.GHOST)
    ctrl(players, pygame.K_r)
    players.key(pygame.K_ESCAPE)
    assert (players.game.turn, players.screen.covered) == (3, False)
    players.press("menu", "retry", "go_on", "menu", "bot_antagonist")
    assert (players.game.turn, players.buttons["retry"].why_not) == (2, "You have no rewind left in this game.")


def test_a_retry_is_open_while_the_game_halts_on_an_alert():
    players = at(commando(4, 4), guard(20, 4, "west", patrol="go 8 4"), *FIELD[2:])
    players.reads_on = False
    players.end_turn()
    assert players.game.table.groups["gate"].alert
    ctrl(players, pygame.K_r)
    players.press("go_on")
    assert (players.game.turn, players.game.table.groups["gate"].alert, "end" in players.buttons) == (1, False, True)


def test_a_lost_game_is_retried_from_its_verdict_and_the_next_verdict_counts_the_rewind():
    players = at(*FIELD, orders="end / end / end / end", rounds=2)
    assert "First, aim at this objective" in players.dialog
    players.press("retry", "go_on")
    players.give(players.game.read("fox leave"))
    assert players.dialog.startswith("The commandos win")
    assert ("-25 Rewinds: 1" in players.dialog, "every badge" in players.dialog) == (True, True)
    assert ("retry" in players.buttons, len(autosaves.latest(players.screen.session.last_save.parent))) == (False, 1)


def test_a_player_of_the_sentries_goes_back_to_his_last_turn_that_had_a_choice():
    players = at(options("captain"), *FIELD, bots=(), orders="end / gate halt / end / end / end")
    players.game.seat_bots(COMMANDOS)
    ctrl(players, pygame.K_r)
    players.press("go_on")
    game = players.game
    assert (game.turn, game.acting, game.state.captain.held, game.rewinds.charged) == (1, SENTRIES, 1, {SENTRIES})


def test_two_players_must_each_agree_by_name_and_no_key_answers_for_them():
    players = at(*FIELD, bots=(), orders="fox walk 6 4")
    players.press("menu", "retry")
    players.key(pygame.K_RETURN)
    assert ("Anne, do you?" in players.dialog, "points" in players.dialog) == (True, False)
    players.press("agree_protagonist")
    assert "Ben, do you?" in players.dialog
    players.press("refuse")
    assert fox(players) == near(6, 4)
    players.press("menu", "retry", "agree_protagonist", "agree_antagonist")
    assert (fox(players), players.game.rewinds.taken) == (near(4, 4), 0)


def test_at_an_open_table_the_commandos_turn_is_retried_though_the_sentries_now_have_the_screen():
    players = at(commando(4, 4), guard(30, 20, alarm=4), bots=(), orders="end / end / fox walk 6 4 / end")
    players.press("menu", "retry", "agree_antagonist", "agree_protagonist")
    assert (players.game.turn, players.screen.session.viewer, fox(players)) == (2, COMMANDOS, near(4, 4))


def test_under_fog_the_questions_show_nothing_of_the_table_and_the_curtain_follows_either_answer():
    def asked(spot):
        players = at(*UNDER_FOG, bots=(), orders=f"fox walk {spot}")
        players.press("lift")
        ctrl(players, pygame.K_r)
        players.press("agree_protagonist")
        return players, players.pixels

    (_other, elsewhere), (players, pixels) = asked("4 11"), asked("6 8")
    assert pixels == elsewhere
    players.key(pygame.K_ESCAPE)
    assert ("Pass the screen to Anne" in players.dialog, fox(players)) == (True, near(6, 8))
    players.press("lift", "menu", "retry", "agree_protagonist", "agree_antagonist")
    assert ("Pass the screen to Anne" in players.dialog, fox(players)) == (True, near(4, 8))


def test_under_fog_neither_player_is_shown_again_what_was_taken_back():
    players = at(*UNDER_FOG, bots=())
    players.press("lift")
    players.end_turn()
    players.press("lift")
    players.give(players.game.read("hans walk 22 8"))
    players.end_turn()
    players.press("lift", "menu", "retry", "agree_protagonist", "agree_antagonist", "lift")
    assert (players.game.turn, set(players.screen.playback.view.figures)) == (1, {"fox"})
    players.end_turn()
    players.press("lift")
    assert players.screen.playback.view.figures["hans"].at.xy == near(20, 8)


def test_restart_keeps_the_set_up_and_the_old_game_and_has_new_dice_and_all_its_rewinds(home):
    scene = Scene(*FIELD, entry("[allowance]", protagonist=200, antagonist=200), size=(40, 30), start=False)
    scene.do(
        "dice traps 3 / buy traps / place trap 20 20 / place trap 20 25 / place trap 20 15 / place hans 28 20 / ready"
    )
    scene.do("buy grapnel fox / ready").game.seat_bots(SENTRIES)
    begun = scene.game.state.copy()
    players = Players(old := scene.do("fox walk 6 4 / end / end / end / end").game)
    players.press("menu", "retry", "go_on")
    for _time in range(2):
        players.press("menu", "restart")
        state = players.game.state
        assert (state.figures, state.site, state.clock) == (begun.figures, begun.site, begun.clock)
        assert (state.dice.seed != begun.dice.seed, players.game.rewinds_left) == (True, 3)
    saved = [game_files.load(path) for path in autosaves.latest(home / "autosaves")]
    assert (len(saved), saved[-1].orders) == (3, old.orders)


def won_in_round_3(**keys):
    players = at(*FIELD, orders="fox walk 3 4 / end / end / fox walk 3 3 / end / end", **keys)
    players.give(players.game.read("fox leave"))
    return players


def test_play_from_here_begins_the_round_shown_and_beyond_the_allowance_sets_no_best_result():
    players = won_in_round_3(level=Level.GHOST, rounds=5)
    assert COMMANDOS in best_results(players.game.scenario.name)
    players.press("review")
    players.slide("time", 1)
    players.press("play_from", "go_on")
    assert (players.game.turn, fox(players), players.game.rewinds_left) == (3, near(3, 3), 0)
    players.give(players.game.read("fox leave"))
    players.press("review")
    players.slide("time", 0)
    players.press("play_from")
    assert ("Play from round 1?" in players.dialog, "practice" in players.dialog) == (True, True)
    players.press("go_on")
    shutil.rmtree(players.screen.session.last_save.parents[1] / "results")
    players.give(players.game.read("fox leave"))
    assert ("was practice" in players.dialog, best_results(players.game.scenario.name)) == (True, {})


def test_play_from_here_needs_both_players_and_leaves_their_match():
    players = at(*FIELD, bots=(), orders="end / end")
    duels.begin(players.game)
    players.give(players.game.read("fox leave"))
    assert ("return_game" in players.buttons, "next_mission" in players.buttons) == (True, False)
    players.press("review")
    players.slide("time", 1)
    players.press("play_from")
    assert "no part of the match" in players.dialog
    players.press("agree_antagonist", "agree_protagonist")
    assert (players.game.turn, players.game.duel) == (2, None)


def test_a_game_with_an_owner_is_retried_only_until_its_result_is_in_and_never_replaced():
    players = at(*FIELD, orders="end / end", rounds=2)
    players.window.play(game := players.game, briefed=True, owner=(owner := ApiOwner(None)))
    players.wait()
    players.press("menu")
    assert "restart" not in players.buttons
    players.press("retry", "go_on")
    assert (owner.game is game, game.turn) == (True, 1)
    players.end_turn()
    players.end_turn()
    assert not {"retry", "restart", "next_mission"} & players.buttons.keys()
    players.press("close")
    ctrl(players, pygame.K_r)
    assert players.screen.notice == "The result of this game has been handed in."
    players.press("verdict", "review")
    assert "play_from" not in players.buttons


def test_a_rewind_inside_a_campaign_is_kept_in_its_file(tmp_path):
    keeper = KEEPERS["mission_in_operation"](tmp_path / "campaign.json")
    keeper.game.play("end\nend", "")
    keeper.keep(keeper.game)
    players, owner = Players(), ApiOwner(None)
    (game := keeper.resume()).seat_bots(SENTRIES)
    players.window.play(game, briefed=True, owner=owner)
    players.wait()
    players.press("menu", "retry", "go_on")
    keeper.keep(owner.game)
    assert (keeper.resume().turn, keeper.resume().rewinds_left) == (1, 2)


def test_undo_works_after_continue():
    players = at(*FIELD)
    walk(players, 6, 4)
    players.press("menu", "main_menu", "continue", "undo")
    assert fox(players) == near(4, 4)


def test_a_game_of_the_first_release_says_why_it_cannot_go_back():
    game = game_files.load(Path(__file__).parents[2] / "fixtures" / "powder_store_won.json")
    players = Players(game)
    players.wait()
    players.press("review", "play_from")
    players.press(*(["go_on"] if game.bots else ["agree_protagonist", "agree_antagonist"]))
    assert ("no longer give the same game" in players.screen.notice, "play_from" in players.buttons) == (True, True)


def test_an_undo_that_cannot_be_rebuilt_says_why():
    players = at(*FIELD)
    walk(players, 6, 4)
    players.game.table.figures["hans"].prone = True
    players.press("menu", "main_menu", "continue", "undo")
    assert ("no longer give the same game" in players.screen.notice, fox(players)) == (True, near(6, 4))


def stored_win(name):
    game = file_types.open_game(locate(name), stored_seed(name))
    game.play(stored_game(locate(name)).read_text(encoding="utf-8"), name)
    game.seat_bots(SENTRIES)
    return game


def test_enter_after_a_solo_win_opens_the_next_mission_with_the_same_seats_and_level():
    first, second, *_others, last = shipped()
    game = stored_win(first)
    game.level, game.players = Level.GHOST, {COMMANDOS: "Anne"}
    players = Players(game)
    players.wait()
    assert players.buttons["next_mission"].main
    players.key(pygame.K_RETURN)
    now = players.game
    assert (now.scenario.name, now.bots, now.level, now.players) == (title(second), {SENTRIES}, "ghost", game.players)
    players.window.play(stored_win(last), briefed=True)
    players.wait()
    assert ("restart" in players.buttons, "next_mission" in players.buttons) == (True, False)


@pytest.mark.parametrize("is_won", [True, False])
def test_in_the_smallest_window_the_french_verdict_shows_its_advice_and_every_button(is_won):
    set_language("fr")
    game = stored_win("burglary")
    if not is_won:
        game = game.played_from(3)
        while game.acting:
            game.play("end", "")
    players = Players(game, (1024, 640))
    players.wait()
    dialog = players.screen.dialog
    assert (dialog.more, "Visez" in players.dialog, "retry" in players.buttons) == (False, True, not is_won)
    assert all(dialog.rect.contains(each.rect) for each in players.buttons.values())
    assert players.window.layout.whole.contains(dialog.rect)
