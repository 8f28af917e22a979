"""No command replaces one of its inputs, or another game's save, and each writes all that it was asked for."""

import json
import shutil

import pytest

from commandos import api
from commandos.campaign.saving import CampaignFile
from commandos.engine.errors import BadFile
from commandos.games import game_files
from commandos.storage import picture_store, saves
from commandos.storage.files import LARGEST_FILE, write_text
from tests.editor.foreign import picture
from tests.games.mission.scenes import commando, guard, mission_text, objective
from tests.games.mission.test_saves import FIXTURES
from tests.storage.saved_games import STORY
from tests.tournament.test_commands import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pieces = guard(), commando(40, 20), objective("assassinate", target="hans")
    (tmp_path / "raid.toml").write_text(mission_text(*pieces, picture="raid.png"), encoding="utf-8")
    (tmp_path / "raid.png").write_bytes(picture())
    (tmp_path / "story.toml").write_text(STORY, encoding="utf-8")
    for name, orders in {"a": "fox walk 42 20\n", "b": "fox walk 41 20\n", "more": "fox walk 42 20\nend\n"}.items():
        (tmp_path / f"{name}.orders").write_text(orders, encoding="utf-8")
    (tmp_path / "end.orders").write_text("end\n", encoding="utf-8")
    shutil.copy(FIXTURES / "tournament.json", "club.json")
    run("run", "raid.toml", "a.orders", "--save", "game.json")
    run("campaign", "new", "story.toml", "war.json", "--players", "Alice,Bob")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "run raid.toml --save raid.toml --force",
        "run raid.toml --save raid.png --force",
        "run raid.toml a.orders --save a.orders --force",
        "run raid.toml --save war.json",
        "run raid.toml --save club.json",
        "run raid.toml --save story.toml",
        "run raid.toml b.orders --save game.json",
        "run raid.toml --save game.json",
        "run raid.toml a.orders --seed 2 --save game.json",
        "run game.json.bak --save game.json --force",
        "render raid.toml raid.png",
        "render game.json raid.png",
        "render story.toml raid.png",
        "simulate raid.toml --games 1 --picture raid.png",
        "campaign map war.json raid.png",
        "sheet raid.toml game.html",
        "report game.html game.html",
        "campaign chronicle war.json --out game.html",
        "tournament standings club.json --out new.csv --out game.html",
        "run raid.toml --save one.json --save two.json",
        "campaign show war.json --out one.html --out two.html",
    ],
)
def test_it_is_refused_and_nothing_changes(command, folder):
    shutil.copy("game.json", "game.html")
    shutil.copy("game.json", "game.json.bak")
    before = contents(folder)
    with pytest.raises(BadFile, match=r"Choose another name|Give it once"):
        run(*command.split())
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("command", "orders"),
    [("game.json end.orders", 2), ("raid.toml a.orders", 1), ("raid.toml more.orders", 2), ("raid.toml --force", 0)],
)
def test_a_game_carries_on_in_its_own_save_and_the_one_before_is_kept(command, orders, folder):
    before = (path := folder / "game.json").read_bytes()
    run("run", *command.split(), "--save", path)
    assert (len(game_files.load(path).orders), saves.backup(path).read_bytes()) == (orders, before)


def test_a_program_cannot_save_a_mission_over_a_campaign(folder):
    with pytest.raises(BadFile, match="something else"):
        api.save(api.load("game.json"), "war.json")
    assert CampaignFile.open(folder / "war.json").campaign.state.turn == 1


def test_the_standings_go_to_every_file_that_is_named(folder):
    run("tournament", "standings", "club.json", "--out", "a.html", "--out", "b.csv")
    [first, *_rest] = json.loads(run("tournament", "standings", "club.json", "--json"))
    assert [first["name"] in (folder / name).read_text(encoding="utf-8") for name in ("a.html", "b.csv")] == [True] * 2


def test_a_picture_is_stored_once_and_not_written_again(folder):
    [stored] = (folder / picture_store.FOLDER).iterdir()
    written = stored.stat()
    run("campaign", "mission", "war.json", "1-one", "--orders", "a.orders")
    game = CampaignFile.open(folder / "war.json").campaign.mission("1-one")
    game_files.autosave(game, folder)
    assert (list(stored.parent.iterdir()), stored.stat().st_mtime_ns) == ([stored], written.st_mtime_ns)
    assert game.scenario.picture.data == picture()
    assert [each.name for each in folder.glob("*.json") if '"data"' in each.read_text()] == ["game.json"]


def test_a_campaign_plays_on_without_its_pictures_and_gets_them_back_with_their_folder(folder):
    away = (folder / picture_store.FOLDER).rename(folder / "away")
    run("campaign", "mission", "war.json", "1-one", "--orders", "a.orders")
    [warning] = picture_store.warnings(path := folder / "war.json", CampaignFile.open(path).pictures)
    away.rename(folder / picture_store.FOLDER)
    assert "raid.png is missing" in warning.message
    assert CampaignFile.open(path).campaign.mission("1-one").table.scenario.picture.data == picture()


def test_nothing_is_written_that_could_not_be_read_back(folder, monkeypatch):
    before = (path := folder / "game.json").read_bytes()
    (game := game_files.load(path)).apply(game.read("end"))
    monkeypatch.setattr(saves, "LARGEST_SAVE", len(before))
    for write in (lambda: game_files.save(game, path), lambda: write_text(path, "#" * (LARGEST_FILE + 1))):
        with pytest.raises(BadFile, match="could not be opened again"):
            write()
    assert path.read_bytes() == before


@pytest.mark.parametrize(("command", "out"), [("report", "story.html"), ("replay", "story.gif")])
def test_a_game_under_fog_has_no_story_until_it_is_over(command, out):
    with pytest.raises(BadFile, match="under fog"):
        run(command, FIXTURES / "mill_under_fog.json", out)
