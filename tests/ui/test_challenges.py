"""Challenges at the window, by mouse and by files that are dropped on it."""

import pygame
import pytest

from commandos.campaign.saving import CampaignFile
from commandos.challenges.result import write_result
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.ui.game.review import ReviewScreen
from tests.campaign.test_packs import RAID, raiding, result_of
from tests.challenges.scenes import WALKS_OUT, forged, packed, raided, yard
from tests.ui.campaign.test_screen import Strategists


class Friends(Strategists):
    def drop(self, path, data=None):
        if data:
            path.write_bytes(data)
        self.send(pygame.DROPFILE, file=str(path))
        self.wait()
        self.wait()

    def walk_out(self):
        self.point_at("fox", (3, 14))
        self.press("leave")
        if self.game.acting and "end" in self.buttons:
            self.end_turn()


@pytest.mark.parametrize("rules", [(), ("fog",)], ids=["open", "fog"])
def test_a_defence_is_packed_raided_across_a_reload_and_watched_by_its_maker(rules, home, monkeypatch):
    (game := Mission(read_scenario(yard(*rules)))).seat_bots(Side.PROTAGONIST)
    dora = Friends(game)
    dora.press("edit")
    dora.drag(dora.pixel("otto"), dora.pixel((26, 4)))
    dora.press("pack")
    assert "not sealed" in dora.dialog
    dora.type("name", "Dora")
    dora.press("make")
    assert "The yard - Dora.commandos" in dora.dialog

    monkeypatch.setenv("COMMANDOS_HOME", str(his_home := home.with_name("his")))
    zoe = Friends()
    zoe.drop(home / "challenges" / "The yard - Dora.commandos")
    assert "FROM DORA" in zoe.dialog and ("not sealed" in zoe.dialog) is bool(rules)
    assert set(zoe.buttons) == {"play", "equip", "level"}
    zoe.press("level", "play", "menu")
    assert zoe.buttons["bot_antagonist"].why_not and zoe.buttons["bot_protagonist"].why_not
    zoe.press("close")
    assert zoe.game.table.figures["otto"].at.xy == (26, 4)
    zoe.point_at("fox")
    zoe.press("run")
    zoe.point_at((11, 8))
    zoe.press(*["go_on"] * ("go_on" in zoe.buttons))
    zoe.end_turn()
    zoe.press("menu", "main_menu", "continue")
    while zoe.game.acting:
        zoe.end_turn()
    assert not {"swap", "next_mission"} & set(zoe.buttons) and any(e.startswith("hans") for e in zoe.game.orders)
    zoe.press("result")
    zoe.type("name", "Zoé")
    zoe.press("store", "close")
    played = zoe.game

    monkeypatch.setenv("COMMANDOS_HOME", str(home))
    dora = Friends()
    dora.drop(his_home / "challenges" / "The yard - Zoé.result")
    assert f"Zoé: {played.score(Side.PROTAGONIST).total}" in dora.dialog and "Level: Ghost" in dora.dialog
    dora.press("watch")
    assert isinstance(dora.screen, ReviewScreen) and dora.screen._session.finished_game().state == played.state
    dora.press("back")
    assert "Result verified" in dora.dialog


def test_under_fog_no_pixel_tells_one_defence_from_another(tmp_path):
    seen = []
    for pack in (packed("fog"), packed("fog", defence="")):
        (zoe := Friends()).drop(tmp_path / "yard.commandos", pack.data)
        briefing = zoe.pixels
        zoe.press("equip")
        zoe.pause()
        seen.append((briefing, zoe.pixels))
    assert seen[0] == seen[1]


def test_a_defence_that_misses_its_checklist_is_not_packed():
    dora = Friends(Mission(read_scenario(yard(duty=[{"at": (29, 8), "every": 2}]))))
    dora.press("edit")
    dora.read_on()
    dora.drag(dora.pixel("otto"), dora.pixel((14, 15)))
    dora.press("pack")
    assert dora.screen.notice.startswith("Not ready") and not dora.screen.covered


def test_the_menu_packs_a_mission_and_says_why_a_file_is_refused(home, tmp_path):
    dora = Friends()
    dora.press("pack", "make", "close")
    assert len([*home.glob("challenges/*.commandos"), *home.glob("packs/*")]) == 2
    dora.drop(tmp_path / "a.result", write_result(raided(packed(), WALKS_OUT)))
    assert "a.result:4: It is a raid on a pack of “The yard” that was not made here" in dora.dialog
    dora.drop(tmp_path / "a.commandos", packed().data[:-9])
    assert "a.commandos: It is damaged" in dora.dialog


def test_a_campaigns_raid_goes_out_with_its_prepared_defence_and_comes_back_once(home, tmp_path):
    CampaignFile(save := tmp_path / "war.json", raiding().campaign).save()
    (club := Friends(CampaignFile.open(save))).sit(2)
    club.press(f"{RAID}_play", "edit")
    club.read_on()
    assert "pack" not in club.buttons
    club.drag(club.pixel("otto"), club.pixel((26, 4)))
    club.press("menu", "back")
    club.sit(2)
    club.press(f"{RAID}_pack")
    assert "not sealed" in club.dialog

    (alice := Friends()).drop(next(home.glob("campaigns/war/*.commandos")))
    assert RAID.upper() in alice.dialog and "level" not in alice.buttons
    alice.press("play")
    assert alice.game.table.figures["otto"].at.xy == (26, 4)
    alice.walk_out()
    assert not {"restart", "retry"} & set(alice.buttons)
    alice.press("result")
    [result] = home.glob("challenges/*.result")

    (club := Friends(CampaignFile.open(save))).sit(1)
    club.drop(result)
    assert "none of this player’s" in club.dialog
    club.sit("referee")
    club.drop(tmp_path / "forged.result", forged(result.read_bytes(), "^score.*", "score = 1999")[0])
    assert "It claims “1999”" in club.dialog
    club.drop(result)
    assert "Result verified" in club.dialog and CampaignFile.open(save).campaign.battle(RAID).result.winner == 0
    settled = save.read_bytes()
    club.drop(result)
    assert "settled already" in club.dialog and save.read_bytes() == settled


def test_under_fog_a_player_prints_only_his_own_page_and_takes_a_result_by_its_button(home, tmp_path):
    (result := tmp_path / "raid.result").write_bytes(result_of(raiding("fog")))
    (campaign_file := CampaignFile(tmp_path / "war.json", raiding("fog").campaign)).save()
    (club := Friends(campaign_file)).sit(0)
    club.press(f"{RAID}_sheet", "page", "close")
    [page] = (each.read_text(encoding="utf-8") for each in home.glob("campaigns/war/*.html"))
    assert "data:image/png" in page and "Otto" not in page
    club.press(f"{RAID}_take")
    club.type("path", str(result))
    club.press("go")
    assert "Result verified" in club.dialog


def test_a_result_waits_for_the_curtain_and_is_then_pasted_and_tells_what_followed(tmp_path, monkeypatch):
    (campaign_file := CampaignFile(tmp_path / "war.json", raiding().campaign)).save()
    (club := Friends(campaign_file)).drop(tmp_path / "raid.result", result := result_of(raiding()))
    assert "Not taken: raid.result" in club.screen.notice and "sit_0" in club.buttons
    monkeypatch.setattr(pygame.scrap, "get_text", result.decode)
    club.sit(1)
    club.key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert "none of this player’s" in club.dialog
    club.sit("referee")
    club.send(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_LCTRL, unicode="")
    club.drop(tmp_path / "raid.result")
    assert "Result verified" in club.dialog and "the window was busy: raid.result" in club.screen.notice
    club.press("close")
    assert "WHAT FOLLOWED" in club.dialog and "Sabotage" in club.dialog
