"""The commands of the day itself: swaps, mends, awards, scenarios, the clock and the papers."""

import json

import pytest

from commandos.engine.errors import BadFile
from commandos.engine.i18n import set_language
from commandos.games.match.scenario import Aim, Secondaries
from commandos.storage.locked_file import backups
from commandos.tournament import awards, clock, organiser, papers
from commandos.tournament.clock import Reading, State
from commandos.tournament.records import Award, Game, Player, Round, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.tournament.standings import standings
from tests.tournament.test_commands import points, run
from tests.tournament.test_organiser import by_hand, entered


@pytest.fixture
def save(tmp_path):
    names, games = ["Ada", "Ben", "Cy", "Dee", "<b>Eve"], [Game(1, "Ada", "Ben"), Game(2, "Cy", "<b>Eve")]
    tournament = Tournament("Test", 1, [*map(Player, names)], [Round(Aim.WARGS, games, "Dee")])
    TournamentFile(path := tmp_path / "club.json", tournament).save()
    return path


def desk(command, save, *words):
    return run("tournament", command, save, *words)


def refused(why, command, save, *words):
    before = save.read_bytes()
    with pytest.raises(BadFile, match=why):
        desk(command, save, *words)
    assert save.read_bytes() == before


def test_a_swap_clears_a_result_only_by_force_and_with_a_backup(save):
    desk("result", save, "Ada: conceded", "Ben:")
    refused("result of table 1: 0 – 10.*--force", "swap", save, "ben", "dee")
    assert "Table 1: Ada against Dee.\nBen has the bye" in desk("swap", save, "ben", "dee", "--force")
    assert (points(save)[0], points(max(backups(save).iterdir()))[0]) == (("Ben", 7), ("Ben", 10))


def test_a_round_is_mended_after_a_departure_and_after_an_arrival(save):
    refused("needs no mending", "mend", save)
    desk("drop", save, "Ada")
    desk("mend", save, "--avoid-rematch")
    desk("enter", save, "Zoé")
    desk("mend", save)
    paired = json.loads(desk("pairings", save, "--json"))
    assert [{each["good"], each["evil"]} for each in paired["games"]] == [{"Ben", "Dee"}, {"Cy", "<b>Eve"}]
    assert (paired["bye"], dict(points(save))["Ben"]) == ("Zoé", 0)


@pytest.mark.parametrize("typed", ["-3", "−3", "–3", " - 3", "-3 pts", "-3,0", "-03"])
def test_a_penalty_is_read_as_people_type_it(typed):
    assert awards.read(typed, " too\nlate ") == Award(-3, "too late")


@pytest.mark.parametrize("typed", ["0", "-1,5", "101", "three", "", "+-3", "9" * 5000], ids=range(7))
def test_other_points_are_refused(typed, save):
    refused("whole points from 1 to 100", "award", save, "Ada", typed)


def test_awards_show_in_every_form_of_the_standings_and_can_be_removed(save, tmp_path):
    desk("award", save, "ada", "+12", "--why", "=<i>Paint")
    assert desk("award", save, "--why", "Late", "ada", "-3") == "Ada: =<i>Paint (+12), Late (−3)\n"
    desk("amend", save, "Ada", "--name", "Ida")
    first = json.loads(desk("standings", save, "--json"))[0]
    assert (first["name"], first["points"], first["bonus"], first["awards"][1]["why"]) == ("Ida", 9, 9, "Late")
    for _time in range(2):
        desk("standings", save, "--out", tmp_path / "a.csv", "--out", tmp_path / "a.html")
    assert '''9,"'=<i>Paint (+12), Late (−3)"''' in (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert "=&lt;i&gt;Paint (+12)" in (tmp_path / "a.html").read_text(encoding="utf-8")
    refused("Name one of these", "unaward", save, "Ida")
    desk("unaward", save, "Ida", "-3")
    desk("unaward", save, "Ida")
    assert "Bonus" not in desk("standings", save)
    refused("has no bonus", "unaward", save, "Ida")


def test_an_award_sways_neither_the_first_draw_nor_an_opponents_tie_break():
    plain, awarded = entered(12), entered(12)
    for player in awarded.players[:2]:
        awards.give(player, Award(-5))
    for tournament in (plain, awarded):
        organiser.pair(tournament)
    assert [{*each.names} for each in plain.games if "P0" in each.names] == [
        {*each.names} for each in awarded.games if "P0" in each.names
    ]
    awards.give((tournament := by_hand([("A", "B", 1, 0)], names="AB")).players[1], Award(20))
    assert [(each.points, each.opposition) for each in standings(tournament)] == [(20, 10), (10, 0)]


def test_the_scenarios_take_any_order_until_their_round_has_begun(save):
    assert desk("scenarios", save, "scrum,", "la chasse aux wargs", "3").splitlines() == [
        "Round 1: The scrum",
        "Round 2: The warg hunt",
        "Round 3: The hidden hobbits",
        "Round 4: The scrum",
    ]
    refused("Did you mean", "scenarios", save, "scrun")
    desk("result", save, "Ada: conceded", "Ben:")
    refused("Round 1 has begun", "scenarios", save, "1 2 3 4")
    desk("scenarios", save, "4,2")
    desk("result", save, "Cy: conceded", "<b>Eve:")
    assert json.loads(desk("pair", save, "--json"))["aim"] == "general"


def test_the_clock_runs_pauses_and_takes_added_time_from_now():
    organiser.pair(tournament := entered(2))
    clock.start(tournament, 1000)
    assert [clock.read(tournament, now).digits for now in (0, 1000.5, 2201)] == ["1:20:00", "1:20:00", "59:59"]
    clock.pause(tournament, 1600)
    assert clock.read(tournament, 9000) == Reading(70 * 60, State.PAUSED)
    clock.start(tournament, 9000)
    assert clock.read(tournament, 99_000) == Reading(0, State.OVER)
    clock.add(tournament, 5, 99_000)
    assert clock.read(tournament, 99_060) == Reading(240, State.RUNNING)


def test_the_clock_is_kept_in_the_file(save, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1000.0)
    assert desk("clock", save, "start", "--minutes", 90) == "1:30:00 · Time left\n"
    monkeypatch.setattr("time.time", lambda: 1600.0)
    assert desk("clock", save, "pause", "--add", -5) == "1:15:00 · The clock is paused\n"
    refused("599 minutes", "clock", save, "--add", "9" * 400)
    assert desk("clock", save, "reset") == "1:30:00 · The clock has not started\n"


def test_each_table_has_its_slip(save, tmp_path):
    desk("slips", save, out := tmp_path / "slips.html")
    page = out.read_text(encoding="utf-8")
    assert (page.count("<section>"), page.count("Wargs killed"), "<b>" in page, "Dee" in page) == (2, 2, False, False)
    refused("from 1 to 1", "slips", save, out, "--round", 2)
    refused("ends in", "slips", save, save)


def test_a_sheet_holds_its_own_picture(save, tmp_path):
    desk("sheets", save, out := tmp_path / "sheet.html", "--round", 4)
    page = out.read_text(encoding="utf-8")
    assert ("<h1>The scrum" in page, page.count("data:image/jpeg"), "http" in page[:3000]) == (True, 1, False)
    refused("from 1 to 4", "sheets", save, out, "--round", 5)


@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_sheet_has_its_scenarios_rules_and_the_tournaments_secondaries(code):
    set_language(code)
    tournament = Tournament("<b>", 1, length=5, secondaries=Secondaries.ADD)
    _head, *sheets = papers.sheets(tournament, None, lambda _match: b"\x89PNG\r\n\x1a\n").decode().split("<section>")
    assert [each.count("<li>") for each in sheets] == [7, 5, 7, 3]
    assert [each.count("<td>+") for each in sheets] == [2, 2, 2, 3]
    assert "1, 5" in sheets[0] and not any("**" in each or "<b>" in each for each in sheets)
