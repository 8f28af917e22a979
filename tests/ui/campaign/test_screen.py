"""Campaigns at the window, by mouse and keyboard."""

import time

import pygame
import pytest

from commandos.campaign.characters import Fate
from commandos.campaign.saving import CampaignFile
from commandos.ui.campaign.screen import CampaignScreen
from commandos.ui.toolkit.layout import SMALLEST
from tests.campaign.scenes import Club, crusade, kingdoms, named, shipped_text
from tests.games.mission.scenes import commando, guard, mission_text, objective
from tests.storage.saved_games import STORY
from tests.ui.players import Players


class Strategists(Players):
    def wait(self):
        super().wait()
        give_up = time.monotonic() + 120
        while isinstance(self.screen, CampaignScreen) and self.screen.busy and time.monotonic() < give_up:
            self.window.frame(0.01)
        self.window.frame(0)

    def pick(self, cell):
        self.click(tuple(map(round, self.screen.map_renderer.pixel(cell))))

    def read_on(self):
        while "close" in self.buttons:
            self.press("close")

    def sit(self, seat):
        if f"sit_{seat}" not in self.buttons:
            self.read_on()
            self.press("switch")
        self.press(f"sit_{seat}")
        if "go_on" in self.buttons:
            self.press("go_on")
        self.read_on()

    def choose(self, *labels):
        for label in labels:
            self.press(next(name for name, button in self.buttons.items() if getattr(button, "label", "") == label))


@pytest.fixture
def at_the_screen(tmp_path):
    def seat(club, size=(1280, 720)):
        (campaign_file := CampaignFile(tmp_path / "war.json", club.campaign)).save()
        players = Strategists(campaign_file, size)
        players.wait()
        return players

    return seat


def test_order_battle_capture_evasion_on_the_board_and_the_hero_back_on_the_map(at_the_screen, tmp_path):
    club = kingdoms().do("dice injury 3 4 / Bob done / Carl done")
    players = at_the_screen(club)
    players.sit(0)
    players.pick("C2")
    players.press("march_c2", "send", "done", "go_on")
    players.sit(0)
    players.press("1-C2_result")
    players.choose("Carl", "Ada", "Confirm")
    assert "Ada falls into enemy hands" in players.dialog
    players.read_on()
    evasion = club.battle.id
    players.press(f"{evasion}_play")
    assert "Ada waits, bound at the block" in players.dialog
    assert "the prisoner dies" in players.dialog
    players.press("briefing_antagonist")
    assert "Ada is to die" in players.dialog
    players.press("play")
    game = players.game
    for die, face in {"hit": 6, "wound": 5, "save": 1, "injury": 6, "parry": 1, "shoot": 6}.items():
        game.table.dice.force(die, always=face)

    players.end_turn()  # and the mission is left, half played
    players.press("menu", "back")
    assert CampaignFile.open(tmp_path / "war.json").campaign.mission(evasion).orders == game.orders
    players.sit(0)
    players.press(f"{evasion}_play")
    players.point_at("capitaine")  # who comes round the line, and too near
    players.press("run")
    players.point_at((21, 18.5))
    players.end_turn()
    players.point_at("josse")
    players.press("shoot")
    players.point_at("capitaine")
    players.press("go_on")
    assert "The commandos win" in players.dialog

    players.press("back", "sit_0")
    assert "Ada is free" in players.dialog
    players.read_on()
    ada = named(club, "Ada")
    assert (ada.fate, ada.post, club.state.turn, len(club.state.battles)) == (Fate.FREE, "army1", 2, 2)
    players.press("characters")
    assert "Ada (hero) · first army" in players.dialog and "hates his enemies" in players.dialog


def test_the_curtain_hides_the_map_and_comes_back_after_each_players_orders(at_the_screen):
    first = at_the_screen(kingdoms())
    curtain = first.pixels
    first.sit(0)
    first.pick("D1")
    first.press("march_d1", "send", "done", "go_on")
    assert "Who takes the screen?" in first.dialog
    first.sit(1)
    assert (first.screen.session.view.arrows, first.screen.picked, curtain != first.pixels) == ((), None, True)


def test_an_order_that_cannot_be_given_says_why(at_the_screen):
    players = at_the_screen(kingdoms().do("Alice march B1 from A1 / Alice march B3"))
    players.sit(0)
    players.pick("D1")
    assert players.buttons["march_d1"].why_not.startswith("Both armies")
    players.press("cancel_1", "march_d1")
    assert sorted(arrow.target for arrow in players.screen.session.view.arrows) == ["B3", "D1"]


def test_a_form_keeps_what_was_typed_when_it_is_refused(at_the_screen):
    club = kingdoms().do("Alice march C2 / next")
    players = at_the_screen(club)
    players.sit(0)
    players.press("1-C2_result")
    players.choose("Massacre", "Confirm")
    assert "The siege will need" in players.dialog
    while "survivors" not in players.buttons:
        players.key(pygame.K_DOWN)
    players.type("survivors", "800")
    players.choose("Confirm")
    assert (club.state.battles[0].result.margin, club.state.orders[0].survivors) == (3, 800)


def test_the_referee_corrects_a_result_and_steps_back(at_the_screen):
    club = kingdoms().do("Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1")
    players = at_the_screen(club)
    players.sit("referee")
    players.press("battles", "1-C1_correct")
    players.choose("Alice", "Confirm")
    assert ("Carl march B1 from C1" in players.dialog, club.owner("C1")) == (True, "Alice")
    players.read_on()
    players.press("step_back")
    players.choose("1", "Confirm")
    assert (club.state.turn, club.state.battles) == (1, [])


def test_a_correction_starts_from_the_result_that_stands(at_the_screen):
    club = kingdoms().do("Alice march C2 / next / result 1-C2 Carl massacre challenge Ada Duke spells Merlin 3")
    before, players = club.state.battles[0].result, at_the_screen(club)
    players.sit("referee")
    players.press("battles", "1-C2_correct", "send")
    assert (club.state.battles[0].result, "has corrected" in str(club.view("Carl").news)) == (before, True)


def test_a_crusader_lists_a_unit_attacks_and_chooses_a_loss(at_the_screen):
    club = crusade(players=("Alice",), bots=2).do("dice casualty always 2 / Two done / Three done")
    players = at_the_screen(club, SMALLEST)
    players.press("realm", "unit")
    players.send(pygame.TEXTINPUT, text="Titan")
    players.wait()
    players.choose("Lord of War")
    players.press("name")
    players.key(pygame.K_TAB)
    players.send(pygame.TEXTINPUT, text="12")
    players.wait()
    players.key(pygame.K_RETURN)
    players.choose("Close")
    players.pick("C3")
    players.press("move_c3", "done", "1-C3_result")
    players.choose("Varn", "Confirm")
    players.read_on()
    players.choose("Choose the loss", "−1 T", "Confirm")
    assert (club["varn"].losses, club.state.battles[0].attacker.lords_of_war, club.owner("C3")) == (("t",), 1, "Alice")


def test_the_bots_play_a_mission_that_is_left_to_them(at_the_screen):
    club = Club(shipped_text("operation"), players=("Alice",), bots=1)
    players = at_the_screen(club)
    players.read_on()
    players.press("1-farmyard_bots")
    result = club.campaign.battle("1-farmyard").result
    assert (f"Won by {('Alice', 'Sentries')[result.winner]}" in players.dialog, result.rounds > 1) == (True, True)


@pytest.mark.parametrize(("seat", "told"), [(0, "Ada waits, bound"), (2, "Ada is to die")])
def test_whoever_launches_a_mission_reads_his_own_sides_briefing_first(seat, told, at_the_screen):
    club = kingdoms().do("dice injury 3 4 / Alice march C2 / next / result 1-C2 Carl fallen Ada")
    players = at_the_screen(club)
    players.sit(seat)
    players.press(f"{club.battle.id}_play")
    assert told in players.dialog


def test_a_campaign_is_started_from_the_menu_exported_and_continued(home):
    players = Strategists()
    players.press("campaigns", "kingdoms")
    players.type("player_0", "Zoé")
    players.press("start", "export", "menu", "main_menu", "continue")
    assert [(each.name, each.bot) for each in players.screen.session.view.players[:2]] == [
        ("Zoé", False),
        ("Pierrefendue", True),
    ]
    assert sorted(path.suffix for path in home.glob("campaigns/*/Zoé*")) == [".html", ".png"]


def test_the_window_takes_in_what_another_program_has_written(at_the_screen, tmp_path):
    players = at_the_screen(kingdoms())
    players.sit(0)
    players.press("done")
    other = CampaignFile.open(tmp_path / "war.json")
    other.campaign.give(["Bob", "done"])
    other.save()
    players.press("go_on")
    assert (players.screen.session.view.awaited, CampaignFile.open(other.path).campaign.awaited) == ((2,), [2])


def test_the_referee_exports_his_own_map_named_as_secret_and_a_public_one(at_the_screen, home):
    players = at_the_screen(kingdoms().do("Alice march D1"))
    players.sit("referee")
    players.press("export", "export_public")
    public, secret = (each.read_text(encoding="utf-8") for each in sorted(home.glob("campaigns/war/*.html")))
    assert [("to D1" in each, "secrets" in each) for each in (public, secret)] == [
        (False, False),
        (True, True),
    ]


def test_a_raids_briefing_says_what_is_at_stake(at_the_screen):
    club = kingdoms('rules.raids = true\nraids.sabotage = ["bridge"]')
    players = at_the_screen(club.do("Alice march C2 / next / next / Alice raid C2 sabotage / next"))
    players.sit(0)
    players.press("2-C2-raid_play")
    assert "loses a quarter of its points" in players.dialog


def test_a_newcomer_is_told_what_a_raid_needs_and_can_read_the_rules(at_the_screen):
    players = at_the_screen(kingdoms('rules.raids = true\nraids.sabotage = ["bridge"]'))
    players.sit(0)
    players.pick("B1")
    assert [each.why_not for each in players.buttons.values() if getattr(each, "label", "") == "Raid"] == [
        "A raid needs an enemy holding that is on your map."
    ]
    players.press("menu", "rules")
    assert "Advances and injuries" in players.dialog


def test_the_standing_is_beside_the_map_and_the_briefing_in_the_menu(at_the_screen):
    players = at_the_screen(club := kingdoms())
    players.sit(0)
    assert "STANDING" in [each.text.upper() for each in players.screen._agenda()]
    players.press("menu", "briefing")
    assert str(club.campaign.world.setting.briefing)[:20] in players.dialog


def test_a_dropped_list_is_read_in_the_worker_and_a_bad_one_is_named(at_the_screen, tmp_path):
    players = at_the_screen(crusade(players=("Alice",), bots=2), SMALLEST)
    (path := tmp_path / "list.toml").write_text('roster = "Host"\n', encoding="utf-8")
    players.send(pygame.DROPFILE, file=str(path))
    players.wait()
    assert "list.toml: This file has no unit" in players.screen.notice
    path.write_text(path.read_text(encoding="utf-8") + 'unit = [{ name = "Walkers", power = 6 }]\n', encoding="utf-8")
    players.send(pygame.DROPFILE, file=str(path))
    players.wait()
    assert "Walkers" in players.dialog


def test_a_course_and_a_laid_order_outlast_a_quit_in_a_campaigns_mission(at_the_screen, tmp_path):
    def on_the_board(players):
        players.wait()
        players.read_on()
        players.press("1-one_play")
        return players

    raid = mission_text(commando(2, 26), commando(2, 20, "pie"), guard(20, 2), objective("assassinate", target="hans"))
    players = on_the_board(at_the_screen(Club(STORY, ["Alice"], 1, raid=raid)))
    players.press("play")
    players.point_at((13, 26), "pie")
    players.press("lay")
    players.point_at((5, 20))
    players.window.quit()
    again = on_the_board(Strategists(CampaignFile.open(tmp_path / "war.json")))
    again.press("give")
    again.end_turn()
    assert [round(again.game.table.figures[name].at.x) for name in ("fox", "pie")] == [10, 5]


def test_a_mission_that_is_begun_is_left_to_the_bots_only_after_a_question_and_has_no_news_before_it(at_the_screen):
    club = Club(shipped_text("operation"), players=("Alice",), bots=1)
    (game := club.campaign.game("1-farmyard")).settle_defaults()
    club.campaign.keep("1-farmyard", game)
    players = at_the_screen(club)
    assert not players.screen.covered
    players.press("1-farmyard_bots")
    assert "the game that you have begun" in players.dialog
    players.press("wait")
    assert club.campaign.battle("1-farmyard").result is None
