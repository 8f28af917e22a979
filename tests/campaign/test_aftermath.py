"""Renaming a player, what a result or a correction tells, and the factions' ranking."""

import json

import pytest

from commandos.campaign import notation, printouts, saving
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import REFEREE
from commandos.games.battle.scenario import Side
from commandos.session.campaign import CampaignSession
from tests.campaign.scenes import crusade, kingdoms
from tests.campaign.test_referee import TWO_MONTHS, run


def reloaded(club):
    club.campaign = saving.structure(json.loads(json.dumps(saving.unstructure(club.campaign))))
    return club


def test_an_alliance_outlasts_two_players_swapping_names_and_a_correction():
    club = kingdoms().do("Carl march C1 / next / result 1-C1 draw / Alice ally BOB / Bob ally alice / next")
    reloaded(club.do("rename Alice X / rename Bob Alice / rename X Bob")).do("correct 1-C1 Carl")
    assert (club.campaign.voided, sorted(club.state.pacts), club.state.turn) == ([], [(0, 1), (1, 0)], 3)


def test_a_line_that_waits_takes_the_new_name():
    club = kingdoms().do("dice injury 3 4 / Carl march C1 / next / result 1-C1 draw / Alice ally Bob")
    club.do("correct 1-C1 draw fallen Amy / rename Bob «Jean Luc»")
    assert club.do(f"result {club.battle.id} Alice").state.pacts == [(0, 1)]


def test_only_a_word_that_names_a_player_is_changed():
    club = crusade().do(
        "Alice unit Dora 5 / Alice move C3 for Dora / next / Alice meet 1-C3 Dora Dora / rename Dora Zoé"
    )
    lines = [
        " ".join(each.words) for each in club.campaign.journal.lines if "Dora" in each.words or "Zoé" in each.words
    ]
    assert lines == ["unit Dora 5", "move C3 for Zoé", "meet 1-C3 Dora Zoé"]


def test_a_new_name_outlasts_a_step_back_and_the_chronicle_keeps_the_old():
    club = kingdoms().do(TWO_MONTHS.format("Carl"), "rename Carl Charles")
    assert "Carl is now called Charles" in str(club.view("Bob").news)
    club.do("back 2 / Charles done").refuses("Carl done", "Charles")
    assert "Charles was called Carl." in printouts.as_text(printouts.chronicle(club.view("Bob")))


def test_half_played_games_go_on_under_the_new_name():
    club = kingdoms().do("Alice march C2 / next")
    game = club.campaign.field("1-C2")
    game.apply(game.legal_orders()[0])
    club.campaign.keep("1-C2", game)
    again = reloaded(club.do("rename Alice Zoé")).campaign.field("1-C2")
    assert (again.orders, again.state, again.side_name(Side.ATTACKER)) == (game.orders, game.state, "Zoé")

    club.do("dice injury 3 4 / result 1-C2 Carl fallen Ada")
    club.campaign.keep(club.battle.id, club.campaign.mission(club.battle.id))
    reloaded(club.do("rename Zoé Anne"))
    assert club.campaign.is_begun(club.battle) and "Anne" in club.campaign.mission(club.battle.id).players.values()


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("rename Alice bob", "name of his own"),
        ("rename Alice Draw", "none of these"),
        ("rename Alice Alice", "already"),
        ('rename Alice ""', "A name is needed"),
        ("rename Alice Anne Marie", "one word too many"),
        ("rename Alicia Anne", "Did you mean"),
    ],
)
def test_a_bad_name_is_refused(line, says):
    kingdoms().refuses(line, says)


@pytest.fixture
def told(tmp_path):
    def give(club, viewer, line):
        session = CampaignSession(CampaignFile(tmp_path / f"{len(list(tmp_path.iterdir()))}.json", club.campaign))
        session.sit(viewer)
        session.unread()
        session.give(notation.split(line))
        followed = session.take_aftermath()
        assert viewer is REFEREE or not followed or session.unread() == []
        sections = followed.sections if followed else ()
        return {each.name: [text for row in each.rows for text in (row.text, *row.details)] for each in sections}

    return give


def test_a_result_tells_each_only_what_he_may_know(told):
    def month_ends(viewer):
        return told(kingdoms().do("Carl march C1 / Bob march F2 / next"), viewer, "roll 1-C1")["news"]

    assert "Bob sets a garrison at F2." in month_ends(REFEREE)
    assert "(rolled)" in month_ends(0)[0].replace("solid victory, ", "").replace("massacre, ", "")
    assert "Bob" not in str(month_ends(0))


def test_an_order_has_no_aftermath(told):
    assert told(kingdoms(), 0, "Alice march D1") == {}


def test_a_result_tells_what_it_will_bring_while_other_battles_are_due(told):
    for viewer, known in ((REFEREE, ["Carl will take C1."]), (0, ["Carl will take C1."]), (1, None)):
        club = kingdoms().do("Carl march C1 / Bob march D2 / next")
        assert told(club, viewer, "result 1-C1 Carl").get("pending") == known
    club = crusade().do("Alice move C3 / Carl move B2 / next")
    assert told(club, 0, "result 1-C3 Alice")["pending"] == [
        "Alice will take C3.",
        "Alice will earn 7 power for the battles so far.",
        "Carl will earn 3 power for the battles so far.",
    ]


def test_a_correction_tells_what_it_kept_and_what_no_longer_holds(told):
    club = kingdoms().do("Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1 / Bob march D2 / next")
    sections = told(club.do("result 2-D2 draw / rename Bob Robert"), REFEREE, "correct 1-C1 draw")
    assert sections["kept"] == ["Turn 2: 1 order", "Robert march D2"] and "2-D2" in sections["waiting"][1]
    assert "Carl march B1 from C1" in sections["voided"][0] and "no longer holds" not in str(sections["news"])


def test_a_correction_does_not_tell_the_same_news_again_under_a_new_name(told):
    club = kingdoms().do(TWO_MONTHS.format("Carl"), "rename Bob Robert")
    sections = told(club, REFEREE, "correct 1-C1 draw")
    assert "Robert" not in str(sections["news"]) and sections["voided"][0].startswith("Nothing")


@pytest.mark.parametrize(("winner", "section"), [("Carl solid", "kept"), ("Alice", "voided")])
def test_a_correction_tells_what_becomes_of_a_half_played_game(winner, section, told):
    club = kingdoms().do("Carl march C1 / Bob march D1 / next / result 1-C1 Carl / Bob march C1 / next")
    club.campaign.keep("2-C1", club.campaign.field("2-C1"))
    assert "half-played game of battle 2-C1" in str(told(club, REFEREE, f"correct 1-C1 {winner}")[section])


def test_the_command_line_tells_the_same(tmp_path):
    club = kingdoms().do("Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1 / Bob march D1")
    CampaignFile(save := tmp_path / "war.json", club.campaign).save()
    lost, kept = run("order", save, "correct 1-C1 draw").split("WHAT NO LONGER HOLDS")[1].split("WHAT IS KEPT")
    assert "Carl march B1 from C1" in lost and "Bob march D1" in kept
    assert "Bob is now called Jean Luc" in run("order", save, "rename", "Bob", "Jean Luc")


def test_factions_rank_by_the_sum_of_their_armies_points_on_every_page():
    seen = crusade().do("Carl move C2 / dice objective always 6 / next").view("Bob")
    assert [(each.name, each.score, each.rank) for each in seen.factions] == [
        ("Green", 4, 1),
        ("Red", 3, 2),
        ("Blue", 2, 3),
    ]
    assert all("2. Red" in printouts.as_html(paper(seen)) for paper in (printouts.report, printouts.chronicle))
    assert printouts.as_json(seen)["factions"][1] == {
        "faction": "Red",
        "players": ["Alice", "Dora"],
        "rank": 2,
        "score": 3,
    }
