"""Importing, generating and exporting from the command line."""

import base64
import json
import re
import shlex

import pytest
from PIL import Image
from typer.testing import CliRunner

from commandos.campaign.saving import CampaignFile
from commandos.cli.main import application
from commandos.engine.errors import BadFile
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage.pictures import opened
from tests.editor.foreign import CAVE, HOST, HUT, RAVENS, YARD, ros
from tests.games.mission.scenes import commando, entry, guard, mission_text, objective, options, piece


def run(*arguments, stdin=None):
    done = CliRunner().invoke(application(), list(map(str, arguments)), input=stdin)
    if done.exception:
        raise done.exception
    return done.stdout


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"hut.dd2vtt": HUT, "yard.tmx": YARD, "band.ros": ros(*RAVENS), "host.ros": ros(*HOST)}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def test_an_imported_map_passes_check_renders_and_is_not_written_over(tmp_path):
    assert "One square is 1.5″" in run("import", "hut.dd2vtt", "--out", "hut.toml", "--scale", "1,5")
    assert "no fault" in run("check", "hut.toml")
    run("render", "hut.toml", "hut.png")
    red, green, *_rest = opened((tmp_path / "hut.png").read_bytes()).getpixel((100, 100))
    assert red > 3 * green
    with pytest.raises(BadFile, match="--force"):
        run("import", "yard.tmx", "--out", "hut.toml")
    run("import", "yard.tmx", "--out", "hut.toml", "--force", "--layer", "things=Low wall")
    assert {each.kind for each in load_scenario(tmp_path / "hut.toml").terrain} == {"low_wall"}


@pytest.mark.parametrize(
    ("option", "value", "says"),
    [
        ("--layer", "Thing=wall", "“Things”"),
        ("--layer", "wall", "Collisions=wall"),
        ("--tiles", "gone:1-x=wall", "“gone:0-7,12”"),
        ("--scale", "nan", "not a number"),
        ("--scale", "0", "another scale"),
    ],
)
def test_bad_options(option, value, says):
    with pytest.raises(BadFile, match=says):
        run("import", "yard.tmx", "--out", "yard.toml", option, value)


def test_the_options_that_a_question_offers_answer_it(tmp_path):
    (tmp_path / "cave.tmx").write_text(CAVE)
    with pytest.raises(BadFile, match="Nothing in this map says what is solid") as asked:
        run("import", "cave.tmx", "--out", "cave.toml")
    assert not (tmp_path / "cave.toml").exists()
    offers = map(shlex.split, re.findall(r'--[\w-]+(?: ".*?")?', str(asked.value)))
    walls = ["Wall: 1" in run("import", "cave.tmx", "--out", "cave.toml", "--force", *offer) for offer in offers]
    assert walls == [True, True, False]


def test_an_imported_warband_plays_a_side():
    run("import", "band.ros", "--out", "band.toml")
    assert "no fault" in run("check", "band.toml")
    figures = json.loads(run("run", "farmyard", "--commandos", "band.toml", "--json"))["figures"]
    assert figures["renard"]["weapons"] == ["moon_blade_1", "sword"]


def test_an_imported_list_replaces_a_crusaders(tmp_path):
    run("campaign", "new", "crusade", "c.json", "--players", "Alice,Bob", "--bots", 0)
    run("campaign", "order", "c.json", "Alice unit Old 3")
    run("campaign", "list", "c.json", "alice", "host.ros")
    units = CampaignFile.open(tmp_path / "c.json").campaign.state.armies[0].units
    assert [(each.name, each.power, each.flags) for each in units] == [
        ("Walkers", 6, ()),
        ("Walkers 2", 6, ()),
        ("'Titan'", 30, ("lord_of_war",)),
    ]
    with pytest.raises(BadFile, match="no unit with a power level"):
        run("campaign", "list", "c.json", "Bob", "band.ros")


@pytest.mark.long
def test_the_command_at_the_head_of_a_generated_mission_makes_it_again(tmp_path):
    run("generate", "--out", "a.toml", "--seed", 4)
    first = (tmp_path / "a.toml").read_text(encoding="utf-8")
    run(*first.split("\n")[0].split()[2:], "--out", "a.toml", "--force")
    assert (tmp_path / "a.toml").read_text(encoding="utf-8") == first


@pytest.fixture
def game(tmp_path):
    door = piece("door", (5, 5), (7, 5), locked=True)
    text = mission_text(
        guard(patrol="go 26 20; back"),
        commando(36, 20, name="fox"),
        door,
        objective("kill_all"),
        rounds=2,
        size=(40, 24),
    )
    (tmp_path / "m.toml").write_text(text.replace('id = "fox"', 'id = "fox"\nname = "<script>"'), encoding="utf-8")
    run("run", "m.toml", "-", "--save", "game.json", stdin="fox walk 33 20\nend\nend\nend\nend\n")


def page(path):
    """Its text, and its pictures, which must all be inside it."""
    html = path.read_text(encoding="utf-8")
    sources = re.findall(r'(?:src|href)="([^"]*)"', html)
    assert (
        "<script>" not in html and "&lt;script&gt;" in html and all(each.startswith("data:image/") for each in sources)
    )
    return re.sub("<[^>]*>", " ", html), [opened(base64.b64decode(each.partition(",")[2])) for each in sources]


def test_the_sheet_for_a_real_table(game, tmp_path):
    run("sheet", "m.toml", "sheet.html")
    text, pictures = page(tmp_path / "sheet.html")
    assert len(pictures) == 3 and all(  # the map, and a miniature for each figure
        words in text for words in ("go 26 20; back", "(20 ; 20) 90°", "Door (5 ; 5): locked", "end of round 2")
    )


def fog_sheets(tmp_path, *pieces):
    text = mission_text(options("fog"), objective("kill_all"), *pieces, name="<script>")
    (tmp_path / "fog.toml").write_text(text, encoding="utf-8")
    assert run("sheet", "fog.toml", "s.html").splitlines() == ["Commandos: s.html", "Sentries: s-sentries.html"]
    return [(tmp_path / name).read_bytes() for name in ("s.html", "s-sentries.html")]


def test_under_fog_a_sides_sheet_is_the_same_whatever_the_other_sides_secrets(tmp_path):
    squad, garrison = commando(2, 2, gear=["sapper"]), guard(patrol="go 26 20; back")
    other_squad = commando(4, 9, "owl", gear=["spy"], disguised=True)
    other_garrison = guard(40, 9, name="kurt", patrol="go 45 9; loop") + entry(
        "[defence]", traps=[(9, 30)], password=True
    )
    theirs = fog_sheets(tmp_path, other_squad, garrison)[1]
    ours = fog_sheets(tmp_path, squad, other_garrison)[0]
    assert fog_sheets(tmp_path, squad, garrison) == [ours, theirs]
    (ours, _map), (theirs, _map) = page(tmp_path / "s.html"), page(tmp_path / "s-sentries.html")
    assert [words in ours for words in ("Fox", "Sapper", "Hans", "go 26 20")] == [True, True, False, False]
    assert [words in theirs for words in ("Fox", "Sapper", "Hans", "go 26 20")] == [False, False, True, True]


def test_under_fog_the_sheet_of_a_save_calls_a_seen_patrol_unknown(tmp_path):
    fog_sheets(tmp_path, commando(2, 20), guard(patrol="go 26 20; back"))
    run("run", "fog.toml", "-", "--save", "game.json", stdin="end\n")
    run("sheet", "game.json", "s.html")
    text, _map = page(tmp_path / "s.html")
    assert [words in text for words in ("Hans", "Unknown", "go 26", "Stands still")] == [True, True, False, False]


def test_the_battle_report(game, tmp_path):
    run("report", "game.json", "report.html")
    text, pictures = page(tmp_path / "report.html")
    assert (len(pictures), "The sentries win" in text, "Alerte" in text.partition("Round 1")[2]) == (5, True, True)


def test_the_replay_moves_and_then_rests(game, tmp_path):
    run("replay", "game.json", "replay.gif")
    with Image.open(tmp_path / "replay.gif") as film:
        first = film.convert("RGB").tobytes()
        film.seek(film.n_frames - 1)
        assert (film.n_frames > 5, film.convert("RGB").tobytes() != first, film.info["duration"] >= 2000) == (
            True,
            True,
            True,
        )
