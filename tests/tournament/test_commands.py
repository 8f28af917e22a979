"""The desk from the command line, and its file."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from commandos.cli.main import application
from commandos.engine.errors import BadFile
from commandos.storage.locked_file import backups
from commandos.tournament import organiser, printouts
from commandos.tournament.saving import TournamentFile


def run(*words):
    return CliRunner().invoke(application(), [*map(str, words)], catch_exceptions=False).stdout


@pytest.fixture
def save(tmp_path):
    (players := tmp_path / "players.csv").write_text("nom;camp\nAlice;bien\nJean Paul;mal\n", encoding="cp1252")
    run("tournament", "new", path := tmp_path / "club.json", players, "--seed", 1)
    run("tournament", "pair", path)
    return path


def points(save):
    return [(each["name"], each["points"]) for each in json.loads(run("tournament", "standings", save, "--json"))]


def test_a_result_is_worked_out_from_its_facts_and_corrected_with_a_backup(save):
    facts = "jean paul: lost 35 of 45, points 380, score 6, general dead", "Alice: lost 12 of 40, points 130, score 3"
    assert "Alice: 12 (minor win 7, enemy general dead 3, enemy quartered 2)" in run(
        "tournament", "result", save, *facts
    )
    run("tournament", "pair", save)
    with pytest.raises(BadFile, match="--correct"):
        run("tournament", "result", save, "Alice: conceded", "Jean Paul:", "--round", 1)
    assert points(save) == [("Alice", 12), ("Jean Paul", 3)]
    run("tournament", "result", save, "Alice: conceded", "Jean Paul:", "--round", 1, "--correct")
    assert (points(save), points(max(backups(save).iterdir()))[0]) == ([("Jean Paul", 10), ("Alice", 0)], ("Alice", 12))


def test_a_game_is_played_from_orders_in_two_sittings(save, tmp_path):
    (orders := tmp_path / "a.orders").write_text("dice priority 6 1 6 1\nend\n")
    run("tournament", "game", save, "Alice", "--orders", orders)
    assert "in play" in run("tournament", "pairings", save)
    orders.write_text("withdraw\n")
    run("tournament", "game", save, "Alice", "--orders", orders)
    assert points(save) == [("Jean Paul", 10), ("Alice", 0)]


def test_a_latecomer_is_paired_once_the_round_is_taken_back(save, tmp_path):
    run("tournament", "enter", save, "Zoé", "--club", "Lyon")
    run("tournament", "unpair", save)
    paired = json.loads(run("tournament", "pair", save, "--json"))
    assert {paired["bye"], paired["games"][0]["good"], paired["games"][0]["evil"]} == {"Alice", "Jean Paul", "Zoé"}
    for name in ("a.csv", "a.html"):
        run("tournament", "standings", save, "--out", tmp_path / name)
        assert "Zoé" in (tmp_path / name).read_text(encoding="utf-8")


def test_no_file_is_written_over(save):
    with pytest.raises(BadFile, match="already exists"):
        run("tournament", "new", save, save.with_name("players.csv"))
    stale = TournamentFile.open(save)
    run("tournament", "enter", save, "Zoé")
    with pytest.raises(BadFile, match="Another program"):
        stale.save()
    with stale.changing() as tournament:
        organiser.unpair(tournament)
    assert (TournamentFile.open(save).tournament.rounds, len(points(save))) == ([], 3)


def test_a_damaged_file_names_the_one_before(save):
    save.write_bytes(save.read_bytes()[:-20])
    with pytest.raises(BadFile, match=r"club\.json\.bak"):
        run("check", save)


def test_a_tournament_of_format_1_opens_whole():
    tournament = TournamentFile.open(Path("tests/fixtures/tournament.json")).tournament
    assert [(each["name"], each["rounds"]) for each in printouts.ranking_json(tournament)] == [
        ("Farid", [10, None]),
        ("Alice", [10, None]),
        ("David", [0, 7]),
        ("Bruno", [7, None]),
        ("Chloé", [6, None]),
        ("Élise", [0, None]),
    ]
    played = tournament.rounds[1]
    assert organiser.match_of(tournament, played, next(each for each in played.games if each.board)).turn == 2


def test_a_misspelt_name_is_corrected_and_his_games_follow_him(save):
    run("tournament", "result", save, "Alice: conceded", "Jean Paul:")
    run("tournament", "amend", save, "jean paul", "--name", "Jean-Paul", "--club", "Lyon")
    assert points(save) == [("Jean-Paul", 10), ("Alice", 0)]
    with pytest.raises(BadFile, match="already entered"):
        run("tournament", "amend", save, "Jean-Paul", "--name", "alice")


def test_a_result_may_be_told_in_french(save):
    run(
        "tournament",
        "result",
        save,
        "Jean Paul: pertes 35 sur 45, score 6, général mort",
        "Alice: pertes 12 sur 40, score 3",
    )
    assert points(save) == [("Alice", 12), ("Jean Paul", 3)]


def test_a_typed_concession_keeps_its_round(save):
    run("tournament", "result", save, "Alice: conceded", "Jean Paul:")
    assert "(conceded)" in run("tournament", "pairings", save)
    with pytest.raises(BadFile, match="Clear its result"):
        run("tournament", "unpair", save)
    assert len(TournamentFile.open(save).tournament.rounds) == 1


def test_the_standings_replace_an_earlier_ranking_but_never_the_list_of_players(save):
    for _time in range(2):
        run("tournament", "standings", save, "--out", save.with_name("ranking.csv"))
    with pytest.raises(BadFile, match="holds something else"):
        run("tournament", "standings", save, "--out", listed := save.with_name("players.csv"))
    assert listed.read_text(encoding="cp1252").startswith("nom;camp")
