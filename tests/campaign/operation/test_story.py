"""The leads, their rewards, the clock and the endings."""

import json
from pathlib import Path

import pytest

from commandos.campaign import bot_players, printouts, saving
from commandos.campaign.characters import Fate
from commandos.campaign.garrison import without
from commandos.campaign.reader import load_setting
from commandos.engine.errors import BadFile
from tests.campaign.operation.scenes import CAPTURED, RAID, TEXT, figures, in_turn_two, news, offered, operation
from tests.campaign.scenes import Club, shipped_text


def test_the_first_chapter_is_due_at_once_and_then_the_squad_chooses_among_those_that_are_open():
    club = operation().refuses("Alice choose bank", "no choice").do("result 1-first Alice")
    assert (offered(club), club.due, "Well done." in news(club)) == ({"bank", "gaol", "yard"}, [], True)
    club.refuses("Alice choose late", "bank|gaol|yard").refuses("Bob choose bank", "Only Alice")
    club.refuses("Alice done", "Choose the mission first").do("Alice choose bank / result 2-bank Bob")
    assert offered(club) == {"gaol", "yard", "late"}


@pytest.mark.parametrize(("winner", "money", "store"), [("Alice", 130, ["camouflage"]), ("Bob", 80, [])])
def test_only_a_victory_is_paid(winner, money, store):
    club = in_turn_two().do(f"Alice choose bank / result 2-bank {winner}")
    assert (club.state.money, club.state.store.pieces) == (money, store)


def test_a_promised_recruit_is_never_for_hire_and_joins_after_his_mission():
    club = in_turn_two().refuses("Alice hire eel", "Ox, Rat").do("Alice choose gaol / result 2-gaol Alice")
    assert club["eel"].is_free


@pytest.mark.parametrize(("winner", "there"), [("Alice", False), ("Bob", True)])
def test_the_last_turn_is_the_finale_without_the_groups_that_were_drawn_off(winner, there):
    club = in_turn_two().do(f"Alice choose yard / result 2-yard {winner} / Bob done / Alice choose bank")
    assert "kurt" in figures(club)
    club.do("result 3-bank Alice / Bob done / Alice choose gaol / result 4-gaol Alice")
    assert (club.battle.id, "kurt" in figures(club)) == ("5-end", there)


def test_the_finale_comes_early_when_no_lead_is_left():
    club = in_turn_two(old="turns = 5", new="turns = 9")
    for turn, lead in enumerate(("bank", "gaol", "yard", "late"), 2):
        club.do("Bob done" * (1 in club.campaign.awaited), f"Alice choose {lead} / result {turn}-{lead} Alice")
    assert club.battle.id == "6-end"


def test_the_referee_who_moves_on_takes_the_first_lead():
    club = in_turn_two("Alice alerts 2")
    first = club.state.leads[0]
    assert club.do("next").battle.id == f"2-{first}"


def test_a_prisoners_evasion_is_a_lead_that_takes_a_turn():
    club = in_turn_two("Alice fallen Fox", CAPTURED).do("Bob done")
    assert len(offered(club)) == 3
    club.do("Alice choose evasion-fox")
    assert str(figures(club)["comte"]) == "Fox"
    club.do("result 2-evasion-fox Alice")
    assert (club["fox"].fate, club.state.turn) == (Fate.FREE, 3)


def test_a_prisoner_waits_two_turns():
    club = in_turn_two("Alice fallen Fox", CAPTURED)
    for turn, fate in ((2, Fate.CAPTIVE), (3, Fate.DEAD)):
        club.do("Bob done", f"Alice choose {club.state.leads[0]}").do(f"result {club.battle.id} Alice")
        assert (club.state.turn, club["fox"].fate) == (turn + 1, fate)


def test_one_who_is_taken_just_before_the_finale_has_his_evasion_at_once():
    club = in_turn_two("Alice fallen Fox", CAPTURED, old="turns = 5", new="turns = 2")
    assert club.battle.id == "1-evasion-fox"
    assert club.do("Alice decline 1-evasion-fox").battle.id == "2-end"


def test_the_chronicle_closes_with_the_ending_and_each_members_deeds():
    club = in_turn_two("Alice fallen Owl", "dice injury 1 1", old="turns = 5", new="turns = 2")
    text = printouts.as_text(printouts.chronicle(club.do("result 2-end Alice").view()))
    assert "VICTORY\n  Spring came." in text and "THOSE WHO DID NOT\n  Owl\n      Test: victory, killed" in text


def test_a_correction_takes_back_what_a_victory_had_paid_for():
    club = in_turn_two().do("Alice hire ox / Alice hire rat / correct 1-first Bob")
    assert ("rat" in club.state.characters, club.state.money, club["fox"].career.offered) == (False, 6, ())
    assert "no longer holds" in news(club)


def test_bots_make_every_choice_and_the_same_ones_when_reloaded_at_every_step():
    def finished(reloading):
        campaign = operation(players=(), bots=2).campaign
        while bot_players.step(campaign, campaign.world.seats):
            campaign = saving.structure(json.loads(json.dumps(saving.unstructure(campaign)))) if reloading else campaign
        return campaign

    straight = finished(False)
    assert straight.finished and saving.unstructure(straight) == saving.unstructure(finished(True))
    assert {"choose", "advance", "buy"} <= {each.words[0] for each in straight.journal.lines}


def test_the_example_in_the_manual_is_an_operation():
    text = Path("docs/operation.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    assert offered(Club(text).do("result 1-farm Alice")) == {"bridge", "camp"}


def test_a_generated_lead_is_the_same_place_in_each_turn():
    club = in_turn_two(old='"bank", mission = "raid.toml"', new='"bank", mission = "camp", objective = "rescue"')
    [before] = (each.title for each in club.view().extra.leads if each.id == "bank")
    club.do("Alice choose gaol / result 2-gaol Alice / Bob done / Alice choose bank")
    assert (club.view().due[0].title, club.battle.sortie.recipe.goal) == (before, "rescue")


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ('finale = "end"', "", 18, "name a finale"),
        ('finale = "end"', 'finale = "ned"', 4, "end"),
        ('victory = "won"', 'victory = "late"', 23, "must each name an ending"),
        ('prize = "camouflage"', 'prize = "assassin"', 19, "assassin"),
        ('recruit = "eel"', 'recruit = "fox"', 20, "fox"),
        ('weakens = "yard"', 'weakens = "yrad"', 21, "yard"),
        ('weakens = "yard"', 'weakens = ["yard", "gate", "back"]', 21, "cannot be played without"),
        ('["sword", "bow"]', '["sword", "axe", "club"]', 10, "two melee weapons"),
        ('gear = ["brute"]', 'gear = ["lantern"]', 14, "lantern"),
        ('id = "rat"', 'id = "fox"', 13, "used twice"),
        ("money = 20", 'weapon = [{ id = "sword" }]', 5, "used twice"),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_line(old, new, line, says, tmp_path):
    (tmp_path / "raid.toml").write_text(RAID, encoding="utf-8")
    (path := tmp_path / "op.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(BadFile) as bad:
        load_setting(path)
    assert line in [fault.line for fault in bad.value.faults if says in fault.message]


def test_a_prisoner_who_was_left_waiting_has_no_free_evasion_and_the_finale_settles_his_fate():
    for winner, fate in (("Alice", Fate.FREE), ("Bob", Fate.DEAD)):
        club = in_turn_two("Alice fallen Fox", CAPTURED, old="turns = 5", new="turns = 3")
        club.do("next").do(f"result {club.battle.id} Alice").do(f"result 3-end {winner}")
        assert (club.campaign.finished, club["fox"].fate) == (True, fate)


def test_a_briefing_does_not_speak_of_those_who_are_not_there():
    club = Club(shipped_text("operation").replace("turns = 6", "turns = 2")).do("result 1-farmyard Alice")
    manor = club.campaign.mission("2-manor").scenario
    assert "Roquemaure" in str(manor.briefing) and not {"Masque", "Hired"} & set(str(manor.briefing).split())
    assert "bodyguard" in str(manor.briefing) and "bodyguard" not in str(without(manor, ["bodyguard"]).briefing)
