"""Nothing that was played at the window is lost, or replaced unasked."""

import os

import pygame
import pytest

from commandos.campaign.saving import CampaignFile
from commandos.games import game_files
from commandos.games.match.scoring import Facts
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage import autosaves
from commandos.storage.bundled_scenarios import locate
from commandos.tournament import organiser
from commandos.tournament.records import Player, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.menu.screen import MenuScreen
from tests.campaign.scenes import kingdoms
from tests.games.mission.scenes import commando, guard
from tests.storage.saved_games import theft
from tests.ui.campaign.test_screen import at_the_screen  # noqa: F401
from tests.ui.players import Players, seated


def places(home):
    """Where Fox stands in each autosaved game, the latest first."""
    return [round(game_files.load(each).table.figures["fox"].at.x) for each in autosaves.latest(home / "autosaves")]


def walked(x):
    _scene, players = seated(commando(10, 10))
    players.point_at((x, 10))
    return players


def close_the_window(players):
    players.send(pygame.QUIT)
    players.wait()


@pytest.fixture
def full_disk(monkeypatch):
    def fail(*_arguments):
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", fail)


def test_a_game_with_no_order_is_not_saved(home):
    walked(12)
    players = Players()
    players.press("powder_store", "start")
    close_the_window(players)
    assert (players.window.open, places(home)) == (False, [12])


def test_the_same_mission_with_the_same_seed_is_another_game_and_continue_is_the_same(home):
    walked(12)
    players = walked(13)
    players.press("menu", "main_menu", "continue")
    players.point_at((14, 10))
    assert places(home) == [14, 12]


def test_only_the_player_deletes_a_game_and_it_goes_to_the_bin(home):
    walked(12)
    walked(13).point_at((14, 10))
    players, delete = Players(), f"delete_{autosaves.latest(home / 'autosaves')[0].stem}"
    players.press("load", delete, "close")
    assert places(home) == [14, 12]
    players.press(delete, "go_on", "close", "continue")
    assert (places(home), round(players.game.table.figures["fox"].at.x)) == ([12], 12)
    assert sorted(round(game_files.load(each).table.figures["fox"].at.x) for each in home.glob("autosaves/bin/*")) == [
        10,
        13,
        14,
    ]
    for each in list(home.glob("autosaves/bin/*")):
        each.rename(home / "autosaves" / each.name)
    assert sorted(places(home)) == [12, 14]


@pytest.mark.parametrize(("answer", "kept"), [("keep_both", [12, 13]), ("replace", [13]), ("close", [12])])
def test_a_named_save_asks_before_it_replaces_its_namesake(answer, kept, home):
    for x in (12, 13):
        (players := walked(x)).key(pygame.K_s, mod=pygame.KMOD_CTRL)
        players.type("name", "Tuesday")
        players.press("store")
    assert "“Tuesday” already exists" in players.dialog
    players.press(answer)
    assert sorted(round(game_files.load(each).table.figures["fox"].at.x) for each in home.glob("saves/*.json")) == kept


def test_a_save_that_is_only_looked_at_is_not_saved_again(home):
    (players := walked(12)).key(pygame.K_s, mod=pygame.KMOD_CTRL)
    players.type("name", "Tuesday")
    players.press("store", "menu", "load", "open_Tuesday", "menu", "main_menu")
    assert places(home) == [12]


def test_a_plan_asks_before_it_replaces_its_namesake(home):
    _scene, players = seated(commando(5, 5), guard(), start="edit")
    for script in ("go 30 20; back", "go 25 20; back"):
        players.type("script_gate", script)
        players.press("plans")
        players.type("name", "Mine")
        players.press("store")
    players.press("keep_both")
    assert sorted("30 20" in each.read_text() for each in home.glob("plans/*/*.orders")) == [False, True]


def test_a_letter_typed_in_the_same_frame_as_enter_is_kept(home):
    (players := walked(12)).key(pygame.K_s, mod=pygame.KMOD_CTRL)
    players.type("name", "Tuesda")
    players.press("name")
    players.send(pygame.TEXTINPUT, text="y")
    players.key(pygame.K_RETURN)
    assert [each.stem for each in home.glob("saves/*")] == ["Tuesday"]


@pytest.mark.parametrize("leave", [close_the_window, lambda players: players.press("menu", "main_menu")])
def test_a_game_that_cannot_be_saved_is_left_only_once_the_player_agrees(leave, full_disk):
    players = walked(12)
    full_disk()
    players.point_at((13, 10))
    assert "not being saved" in players.dialog
    players.press("close")
    leave(players)
    assert (players.window.open, "not being saved" in players.dialog) == (True, True)
    players.press("go_on")
    assert not players.window.open or isinstance(players.screen, MenuScreen)


def test_an_export_is_finished_before_the_window_closes(home):
    players = Players()
    players.click(players.buttons["printout"].rect.center, wait=False)
    players.window.frame(0)
    assert players.screen.waits
    close_the_window(players)
    assert (players.window.open, [each.suffix for each in home.glob("exports/*")]) == (False, [".html"])


def test_the_window_stays_open_if_that_export_cannot_be_written(full_disk):
    players = Players()
    full_disk()
    players.click(players.buttons["printout"].rect.center, wait=False)
    players.window.frame(0)
    close_the_window(players)
    assert (players.window.open, "cannot be written" in players.screen.notice) == (True, True)


# A campaign, written from outside while one of its games is on the board

RAID = "2-C2-raid"


@pytest.fixture
def raiding(at_the_screen):  # noqa: F811
    club = kingdoms('rules.raids = true\nraids.dispatches = "raid.toml"', raid=theft())
    players = at_the_screen(club.do("Alice march C2 / next / next / Alice raid C2 dispatches / Bob march D1 / next"))
    players.sit(0)
    players.press(f"{RAID}_play", "play")
    players.end_turn()
    return players


def type_in(path, *words):
    (campaign_file := CampaignFile.open(path)).campaign.give(words)
    campaign_file.save()


def test_a_campaigns_game_takes_in_an_outside_change_and_goes_on(raiding, tmp_path, home):
    type_in(path := tmp_path / "war.json", "seat", "Bob", "bot")
    raiding.end_turn()
    raiding.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    saved = CampaignFile.open(path).campaign
    assert (saved.world.players[1].bot, saved.mission(RAID).orders) == (True, raiding.game.orders)
    assert (raiding.screen.notice, list(home.glob("autosaves/*"))) == ("Saved as war.json", [])


@pytest.mark.parametrize("change", [("result", RAID, "Carl"), ("back", "1")])
@pytest.mark.parametrize("go_on", [Players.end_turn, close_the_window])
def test_a_campaigns_game_that_conflicts_is_kept_in_a_file_of_its_own(change, go_on, raiding, tmp_path, home):
    type_in(path := tmp_path / "war.json", *change)
    written = path.read_bytes()
    go_on(raiding)
    assert (raiding.window.open, "kept in a file of its own" in raiding.dialog) == (True, True)
    [own] = autosaves.latest(home / "autosaves")
    assert (game_files.load(own).orders, path.read_bytes()) == (raiding.game.orders, written)
    raiding.press("close", "menu", "back")
    assert "Who takes the screen?" in raiding.dialog


def test_the_bots_result_is_kept_with_an_outside_change_that_came_under_a_dialog(raiding, tmp_path):
    raiding.press("menu", "back", "sit_0")
    raiding.read_on()
    for name in (f"{RAID}_bots", "go_on", "chronicle"):
        raiding.click(raiding.buttons[name].rect.center, wait=False)
        raiding.window.frame(0)
    type_in(path := tmp_path / "war.json", "dice", "trauma", "1")
    raiding.wait()
    saved = CampaignFile.open(path).campaign
    assert (bool(saved.battle(RAID).result), saved.state.dice.queued["trauma"]) == (True, (1,))


def test_an_army_that_is_rebuilt_for_a_campaigns_battle_is_kept_before_any_order(at_the_screen, tmp_path):  # noqa: F811
    players = at_the_screen(kingdoms().do("Alice march C2 / next"))
    players.sit(0)
    stock = CampaignFile.open(path := tmp_path / "war.json").campaign.field("1-C2").scenario.attacker
    players.press("1-C2_play", "army_attacker")
    players.press(
        [name for name, each in players.buttons.items() if name.startswith("fewer_") and not each.why_not][-1]
    )
    players.press("field")
    assert CampaignFile.open(path).campaign.field("1-C2").scenario.attacker == players.game.scenario.attacker != stock


def test_the_curtain_is_drawn_on_the_way_back_from_a_game(raiding):
    raiding.press("menu", "back")
    assert ("Who takes the screen?" in raiding.dialog, raiding.screen.dialog.dialog.opaque) == (True, True)


def test_a_campaign_that_cannot_be_saved_is_left_only_once_the_player_agrees(at_the_screen, full_disk):  # noqa: F811
    players = at_the_screen(kingdoms())
    players.sit(0)
    full_disk()
    players.press("done", "go_on")
    close_the_window(players)
    assert (players.window.open, players.screen.dialog.dialog.opaque) == (True, True)
    players.press("go_on")
    assert not players.window.open


# A tournament, likewise


@pytest.fixture
def at_the_desk(tmp_path):
    organiser.pair(tournament := Tournament("Test", 1, [Player(name) for name in ("Ada", "Ben", "Cy", "Dee")]))
    (tournament_file := TournamentFile(tmp_path / "club.json", tournament)).save()
    return Players(tournament_file)


def record(path, table):
    with TournamentFile.open(path).changing() as tournament:
        [played] = tournament.rounds
        organiser.record(played, played.games[table - 1], (Facts(models=40, lost=30), Facts(models=40)))


def tables(path):
    return TournamentFile.open(path).tournament.rounds[0].games


def test_a_match_takes_in_another_tables_result_and_a_new_name(at_the_desk, tmp_path, home):
    at_the_desk.press("play_1", "close", "end")
    record(path := tmp_path / "club.json", 2)
    with TournamentFile.open(path).changing() as tournament:
        organiser.amend(tournament, organiser.player(tournament, tables(path)[0].good), "Zoé", "", "")
    at_the_desk.end_turn()
    first, second = tables(path)
    assert (first.good, first.board["orders"], bool(second.result)) == ("Zoé", at_the_desk.game.orders, True)
    assert list(home.glob("autosaves/*")) == []


def test_a_match_whose_result_is_typed_in_elsewhere_is_kept_in_a_file_of_its_own(at_the_desk, tmp_path, home):
    at_the_desk.press("play_1", "close", "end")
    record(path := tmp_path / "club.json", 1)
    at_the_desk.end_turn()
    [own] = autosaves.latest(home / "autosaves")
    assert (game_files.load(own).orders, tables(path)[0].result[0].lost) == (at_the_desk.game.orders, 30)
    assert "Table 1 has been settled" in at_the_desk.dialog


def test_the_desk_shows_a_result_that_is_typed_in_elsewhere(at_the_desk, tmp_path):
    record(tmp_path / "club.json", 2)
    at_the_desk.wait()
    assert ("play_1" in at_the_desk.buttons, "play_2" in at_the_desk.buttons) == (True, False)


@pytest.mark.parametrize(("other", "lost"), [(2, [0, 30]), (1, [30])])
def test_a_form_never_writes_over_a_result_that_came_in_meanwhile(other, lost, at_the_desk, tmp_path):
    at_the_desk.press("result_1", "conceded_evil")
    record(path := tmp_path / "club.json", other)
    at_the_desk.press("record")
    assert [each.result[0].lost for each in tables(path) if each.result] == lost


def test_a_game_that_bots_end_is_saved_by_the_time_its_verdict_shows(home):
    game = Mission(load_scenario(path := locate("farmyard")), 1)
    game.play("\n".join(path.with_suffix(".orders").read_text(encoding="utf-8").splitlines()[:-3]), "orders")
    game.seat_bots(*game.SIDES)
    players = Players(game)
    players.wait()
    assert "review" in players.buttons
    assert game_files.load(max(home.glob("autosaves/*.json"))).winner is game.winner is not None
