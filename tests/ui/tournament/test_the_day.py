"""A tournament's day at the window, with its accidents, and its projector."""

import time
import webbrowser

import pygame
import pytest

from commandos.engine.i18n import set_language
from commandos.games.match.scenario import Aim
from commandos.games.match.scoring import Facts
from commandos.tournament import organiser
from commandos.tournament.records import Award, Player, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.tournament.projector import A_PAGE
from tests.ui.players import Players

NINE = ["Alice", "Bruno", "Chloé", "David", "Élise", "Farid", "Gaëlle", "Hugo", "Inès"]


def nine_at_the_desk(folder, names=NINE):
    tournament = Tournament("The autumn cup", 1, [*map(Player, names)], length=3)
    (tournament_file := TournamentFile(folder / "club.json", tournament)).save()
    return Players(tournament_file)


@pytest.fixture
def players(tmp_path):
    return nine_at_the_desk(tmp_path)


def keys(players, text):
    """Into the field that has the focus. A tab goes on to the next, and Enter ends the form."""
    for letter in text:
        if letter == "\t":
            players.send(pygame.KEYDOWN, key=pygame.K_TAB, mod=0, unicode="")
        else:
            players.send(pygame.TEXTINPUT, text=letter)
    players.wait()
    players.key(pygame.K_RETURN)


def type_in(players, *tables):
    """Good wins. Each army has 4 models, or 44 once its size has been remembered and typed again."""
    for table in tables:
        players.press(f"result_{table}")
        keys(players, "4\t4\t\t1\t\t\t1")
        assert not players.screen.covered


def latest(players):
    return TournamentFile.open(players.screen.tournament_file.path).tournament.rounds[-1]


def test_nine_players_play_three_rounds_and_one_leaves_after_the_pairing(players, home):
    set_language("fr")
    players.press("scenarios", "round_2_hobbits", "round_3_general", "close", "pair")
    first = latest(players)
    players.press("swap", f"seat_{first.bye}", f"seat_{first.games[0].good}")
    assert latest(players).bye == first.games[0].good
    type_in(players, 1, 2, 3, 4)
    players.press("pair")
    before = latest(players)
    leaver, opponent = before.games[1].names
    players.press("players", f"drop_{NINE.index(leaver)}")
    assert f"{opponent} n’a plus d’adversaire" in players.dialog
    players.press("mend")
    after = latest(players)
    assert (set(after.games.pop(1).names), after.bye) == ({opponent, before.bye}, "")
    assert after.games == [before.games[0], *before.games[2:]]
    type_in(players, 1, 2, 3, 4)
    players.press("pair")
    assert sorted(latest(players).names) == sorted(set(NINE) - {leaver})
    type_in(players, 1, 2, 3, 4)
    players.press("awards", f"award_{NINE.index(leaver)}")
    keys(players, "-3\tParti tôt")
    players.press("print", "csv", "offered_folder")
    tournament = players.screen.tournament
    assert (tournament.finished, [each.aim for each in tournament.rounds]) == (
        True,
        [Aim.WARGS, Aim.HOBBITS, Aim.GENERAL],
    )
    assert "Parti tôt (−3)" in next((home / "exports").iterdir()).read_text(encoding="utf-8")
    assert (players.opened, "offered_folder" in players.buttons) == ([(home / "exports").as_uri()], False)


def test_a_forfeit_and_a_latecomer_can_be_mended_afterwards(players):
    players.press("pair")
    leaver = latest(players).games[0].good
    players.press("players", f"drop_{NINE.index(leaver)}", "go_on", "name")
    keys(players, "Zoé")
    players.press("close", "mend")
    assert "clears the result of table 1" in players.dialog
    players.press("mend")
    assert (sorted(latest(players).names), "mend" in players.buttons) == (sorted({*NINE, "Zoé"} - {leaver}), False)


def test_a_swap_asks_before_it_clears_a_result_and_never_clears_one_that_it_did_not_name(players):
    players.press("pair")
    type_in(players, 1)
    first, second, *_others = latest(players).games
    players.press("swap", f"seat_{first.good}", f"seat_{second.good}")
    assert "clears the result of table 1" in players.dialog
    with TournamentFile.open(players.screen.tournament_file.path).changing() as tournament:
        organiser.record(tournament.rounds[0], tournament.rounds[0].games[1], (Facts(9), Facts(9)))
    players.press("go_on")
    assert ("Another program" in players.screen.notice, len(latest(players).pending)) == (True, 2)
    players.press("swap", f"seat_{first.good}", f"seat_{second.good}", "go_on")
    assert (latest(players).games[0].good, len(latest(players).pending)) == (second.good, 4)


def test_an_award_is_refused_given_and_removed(players):
    players.press("rank_1")
    keys(players, "x")
    assert "whole points" in players.screen.notice
    players.type("points", "2")
    players.press("give", "rank_1")
    assert players.screen.tournament.players[0].awards == (Award(2),)
    players.press("remove_0")
    assert players.screen.tournament.players[0].awards == ()


def test_the_clock_outlives_the_window_and_a_second_repaints_only_the_clock(players, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    players.press("pair", "projector", "start", "add_5")
    now[0] += 600
    players = Players(TournamentFile.open(players.screen.tournament_file.path))
    players.press("projector")
    assert players.screen.reading.digits == "1:15:00"
    players.pause()
    before = players.pixels
    now[0] += 1
    players.window.frame(1)
    stirred = players.pixels
    assert players.window.idle and stirred != before
    players.hover((1, 1))
    top = len(stirred) // 2  # the buttons below change with the mouse
    assert players.pixels[:top] == stirred[:top]
    players.key(pygame.K_SPACE, " ")
    now[0] += 600
    players.press("start")
    assert players.screen.reading.digits == "1:14:59"
    now[0] += 9000
    players.wait()
    assert players.buttons["start"].why_not
    players.press("reset", "go_on")
    assert players.screen.reading.digits == "1:20:00"


def test_the_projector_turns_the_pages_of_a_large_field(tmp_path):
    players = nine_at_the_desk(tmp_path, [f"P{n}" for n in range(41)])
    players.press("pair", "projector")
    seen = set()
    for _page in range(3):
        seen |= set(players.screen._rows())
        players.window.frame(A_PAGE)
    assert seen == set(range(21))


def test_a_folder_that_cannot_be_opened_is_named(players, monkeypatch, home):
    monkeypatch.setattr(webbrowser, "open", lambda _address: False)
    players.press("pair", "print", "slips", "offered_folder")
    assert players.screen.notice.endswith(str(home / "exports"))
