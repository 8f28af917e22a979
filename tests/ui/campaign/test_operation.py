"""An operation at the window, by mouse and keyboard."""

from commandos.campaign.operation.tables import Difficulty
from commandos.campaign.saving import CampaignFile
from commandos.storage.user_folder import folder
from commandos.ui.toolkit.layout import SMALLEST
from tests.campaign.operation.scenes import CAPTURED, figures, in_turn_two, operation
from tests.campaign.operation.test_squad import BAND
from tests.ui.campaign.test_screen import Strategists


def seated(club, tmp_path, size=(1280, 720)):
    (campaign_file := CampaignFile(tmp_path / "op.json", club.campaign)).save()
    players = Strategists(campaign_file, size)
    players.wait()
    return players


def test_from_the_first_briefing_through_a_mission_and_its_rewards_to_the_next_with_a_new_team(tmp_path):
    club = operation(players=("Alice",), bots=1)
    players = seated(club, tmp_path)
    assert "It begins." in players.dialog
    players.press("close", "portrait_fox", "page_gear", "buy_camouflage_fox", "close", "1-first_play")
    assert "surprise" not in players.buttons
    players.press("play", "crawl")
    players.point_at((16.5, 20))
    players.press("leave")
    players.end_turn()
    players.press("back")
    assert all(told in players.dialog for told in ("Well done.", "20 crowns", "Fox has earned an advance"))

    players.press("close", "advance_fox")
    players.press(next(name for name in players.buttons if name.startswith("advance_fox_")), "hand_camouflage_fox")
    players.choose("Cat", "Confirm")
    players.press("close", "recruits", "hire_rat", "close")
    players.read_on()
    players.pick("B1")
    players.press("choose_bank", "team_fox", "2-bank_play")
    assert "left to a hired hand" in players.dialog
    players.press("wait", "team_fox", "team_cat", "2-bank_play")
    assert "Owl has an advance to choose" in players.dialog
    players.press("go_on", "play")
    cat = players.game.table.figures["fox"]
    assert (str(cat), cat.gear, len(club["fox"].career.advances)) == ("Cat", ("camouflage",), 1)

    players.window.quit()
    again = Strategists(CampaignFile.open(tmp_path / "op.json"))
    again.wait()
    again.read_on()
    assert "has begun" in again.buttons["team_fox"].why_not
    again.press("2-bank_play")
    assert str(again.game.table.figures["fox"]) == "Cat"


def test_the_screen_goes_to_the_antagonist_and_back_and_he_then_prepares_his_defence(tmp_path):
    club = in_turn_two("Bob alerts 2 bodies 2")
    club.state.points = 14
    players = seated(club, tmp_path)
    players.read_on()
    players.press("measures", "measure_man", "wanted_fox", "close", "shut_yard", "guard_bank", "done")
    assert "The enemy shuts a lead" in players.dialog
    players.read_on()
    assert "choose_yard" not in players.buttons
    players.press("choose_bank", "2-bank_play", "edit")
    assert (players.game.in_set_up, len(players.game.table.figures)) == (True, len(figures(club))) == (True, 8)


def test_every_choice_is_within_reach_in_the_smallest_window(tmp_path):
    players = seated(in_turn_two("Alice fallen Fox", CAPTURED, players=("Alice",), bots=1), tmp_path, SMALLEST)
    players.read_on()
    players.press("choose_evasion-fox")
    assert {"team_cat", "2-evasion-fox_play", "2-evasion-fox_decline_2-evasion-fox"} <= set(players.buttons)


def test_the_menu_sets_the_difficulty_and_a_warband():
    (folder("lists") / "band.toml").write_text(BAND, encoding="utf-8")
    players = Strategists()
    players.press("campaigns", "operation", "difficulty_hard", "squad", "squad_0", "start")
    base = players.screen.session.view.extra
    assert (base.difficulty.lower(), base.squad[0].character.name) == (Difficulty.HARD, "Big Joe")


def test_a_missions_seldom_used_buttons_are_behind_one(tmp_path):
    players = seated(club := operation(players=("Alice",), bots=1), tmp_path)
    players.read_on()
    assert {"team_fox", "1-first_bots"} <= set(players.buttons) and "1-first_pack" not in players.buttons
    players.press("other_ways")
    assert set(players.buttons) == {"close", *(f"1-first_{name}" for name in ("sheet", "result", "pack", "take"))}
    players.press("1-first_result", "send")
    assert club.campaign.battle("1-first").result and "WHAT FOLLOWED" in players.dialog
