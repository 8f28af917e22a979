"""An Évasion's points are spent at the window."""

from commandos.campaign.battles import Band
from commandos.campaign.saving import CampaignFile
from tests.campaign.test_characters import captured
from tests.ui.campaign.test_screen import Strategists


def test_the_captor_spends_his_points_and_finds_his_troops_on_the_board(tmp_path):
    club = captured()
    (campaign_file := CampaignFile(tmp_path / "war.json", club.campaign)).save()
    players, name = Strategists(campaign_file), club.battle.id
    players.wait()
    players.sit(2)
    players.choose("Choose my troops")
    players.press("more_0")
    assert "cost 165 points" in players.dialog and players.buttons["send"].why_not
    players.press("remove_0", "remove_0", "remove_0", "add", "pick_dwarf", "pick_axe", "pick_buckler", "pick_shield")
    players.press("close", "more_0")
    assert "22 of 150 points" in players.dialog
    players.press("send")
    saved = CampaignFile.open(tmp_path / "war.json").campaign.battle(name)
    assert saved.defender.troops == (Band(2, "dwarf", ("axe",), ("shield",)),)
    players.press(f"{name}_play")
    assert players.game.table.figures["guard_2"].fighter.profile.id == "dwarf"
