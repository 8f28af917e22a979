"""The organiser's desk at the window, by mouse and keyboard."""

import pygame

from commandos.tournament.saving import TournamentFile
from tests.ui.players import Players


def test_a_tournament_is_run_at_the_desk(tmp_path):
    (listed := tmp_path / "club.csv").write_text("Nom;Club\nAlice;Lyon\nBob;Lyon\nChloé;Nice\n")
    players = Players()
    players.press("tournament", "desk", "convene")
    players.send(pygame.DROPFILE, file=str(listed))
    players.wait()
    players.type("name", "Dan")
    players.press("add", "close", "pair", "result_1")
    assert players.buttons["record"].why_not
    for name, text in {"models_good": "40", "models_evil": "40", "lost_evil": "20", "feats_evil": "5"}.items():
        players.type(name, text)
    assert "7 (minor win 7)" in players.dialog
    players.press("record", "play_2", "close", "end", "menu", "back")
    assert (players.buttons["play_2"].label, bool(players.buttons["pair"].why_not)) == ("Resume", True)
    players.press(
        "play_2",
        "menu",
        "withdraw",
        "go_on",
        "back",
        "result_1",
        "general_lost_evil",
        "record",
        "pair",
        "print",
        "page",
        "csv",
        "close",
    )
    assert sorted(players.buttons[name].label for name in ("play_1", "play_2")) == ["Play here"] * 2
    saved = TournamentFile.open(players.screen.tournament_file.path).tournament
    assert [
        [score.points for score in saved.scores(saved.rounds[0].aim, each.result)] for each in saved.rounds[0].games[:1]
    ] == [[10, 3]]
    players.press("main_menu", "continue")
    assert (players.screen.tournament, len(list((tmp_path / "home" / "exports").iterdir()))) == (saved, 2)


def test_a_players_club_and_side_are_not_given_to_the_next():
    players = Players()
    players.press("tournament", "desk", "convene")
    players.type("name", "Alice")
    players.type("club", "Lyon")
    players.press("evil", "add")
    players.type("name", "Bob")
    players.press("add")
    assert [(each.club, bool(each.side)) for each in players.screen.tournament.players] == [("Lyon", True), ("", False)]


def test_the_desk_corrects_a_name_and_asks_before_a_forfeit_or_an_unpairing():
    players = Players()
    players.press("tournament", "desk", "convene")
    for name in ("Alise", "Bob"):
        players.type("name", name)
        players.press("add")
    players.press("amend_0")
    players.type("name", "Alice")
    players.press("add", "close", "pair", "unpair", "wait")
    assert sorted(players.screen.tournament.rounds[0].games[0].names) == ["Alice", "Bob"]
    players.press("players", "drop_1")
    assert "Bob concedes the game at table 1" in players.dialog
    players.press("go_on", "close", "unpair", "go_on")
    assert (players.screen.tournament.rounds, players.screen.tournament.players[1].dropped) == ([], True)


def test_a_round_is_paired_again_if_a_player_drops_out_while_the_worker_pairs_it():
    players = Players()
    players.press("tournament", "desk", "convene")
    for name in ("Alice", "Bob", "Chloé"):
        players.type("name", name)
        players.press("add")
    players.press("close")
    players.screen.press(players.buttons["pair"])
    with TournamentFile.open(players.screen.tournament_file.path).changing() as tournament:
        tournament.players[1].dropped = True
    players.wait()
    (paired,) = players.screen.tournament.rounds
    assert (sorted(paired.games[0].names), paired.bye) == (["Alice", "Chloé"], "")
