"""A data folder that the first release wrote opens whole."""

import shutil

import pytest

from commandos import file_types
from commandos.campaign.saving import CampaignFile
from commandos.editor.rosters import load_roster
from commandos.games import game_files
from commandos.games.mission.sentries.script_notation import write_script
from commandos.storage import autosaves, picture_store
from commandos.ui.editor import user_folders
from tests.games.mission.test_saves import FIXTURES
from tests.ui.players import Players

STORED = FIXTURES / "data_folder_1"
PICTURE = (STORED / "missions/raid.png").read_bytes()


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(STORED, home)


def test_its_settings_and_its_list(home):
    settings = Players().window.settings
    [ada] = load_roster(user_folders.stored(user_folders.LISTS)[0]).fighters
    assert (settings.text_size, settings.sound, str(ada.name)) == (1.15, False, "Ada")


@pytest.mark.parametrize(("name", "listed"), [("tuesday", 3), ("auto-00000003-f23c63d1", 2)])
def test_its_games_are_played_on_with_their_pictures(name, listed, home):
    players = Players()
    players.press("load", f"open_{name}")
    players.end_turn()
    latest = autosaves.latest(home / "autosaves")
    table = game_files.load(latest[0]).table
    assert (round(table.figures["fox"].at.x), table.clock.round, table.scenario.picture.data) == (37, 2, PICTURE)
    assert len(latest) == listed


def test_its_plan_opens_on_its_mission(home):
    players = Players(file_types.open_game(home / "missions/raid.toml", 1))
    players.press("edit", "plans", "open_beat")
    assert write_script(players.game.table.groups["gate"].script) == "go 25 20; back"


def test_its_campaign_moves_its_picture_out_and_keeps_its_game(home):
    CampaignFile.open(path := home / "campaigns/story.json").save()
    table = CampaignFile.open(path).campaign.mission("1-one").table
    assert (table.figures["fox"].at.x, table.scenario.picture.data) == (37, PICTURE)
    assert [each.read_bytes() for each in (path.parent / picture_store.FOLDER).iterdir()] == [PICTURE]
