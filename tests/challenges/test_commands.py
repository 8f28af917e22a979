"""A challenge from the command line."""

import json
import shutil
from pathlib import Path

import pytest

from commandos.engine.errors import BadFile
from tests.challenges.scenes import DEFENCE, IS_SEEN, PICTURES, WALKS_OUT, yard
from tests.tournament.test_commands import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"yard.toml": yard("fog", pictures=True), "plan.orders": DEFENCE + "ready\n", "out.orders": WALKS_OUT}
    for name, data in (PICTURES | {name: text.encode() for name, text in texts.items()}).items():
        Path(name).write_bytes(data)
    assert "not sealed" in run("pack", "yard.toml", "yard.commandos", "--defence", "plan.orders", "--name", "Dora")
    for name in PICTURES:
        Path(name).unlink()


def test_a_pack_is_checked_simulated_and_raided_in_two_sittings_and_the_result_verified(home):
    assert "no fault" in run("check", "yard.commandos") + run("check", "out.orders", "--mission", "yard.commandos")
    assert json.loads(run("simulate", "yard.commandos", "--games", 1, "--jobs", 1, "--json"))["games"] == 1
    Path("a.orders").write_text("fox run 11 8\nend\n")
    Path("b.orders").write_text(IS_SEEN.removeprefix("fox run 11 8\nend\n"))
    run("run", "yard.commandos", "a.orders", "--seed", 7, "--save", "game.json")
    played = json.loads(run("run", "game.json", "b.orders", "--result", "zoe.result", "--name", "Zoé", "--json"))
    verified = json.loads(run("verify", "zoe.result", "--json"))
    assert verified == played | {"raider": "Zoé", "seed": 7, "level": "veteran", "rewinds": 0}
    shutil.rmtree(home)
    with pytest.raises(BadFile, match=r"zoe.result:4: It is a raid on a pack of “The yard” that was not made here"):
        run("check", "zoe.result")
    assert "Result verified: The yard · Zoé\nThe sentries win" in run(
        "verify", "zoe.result", "--pack", "yard.commandos"
    )


def test_under_fog_its_picture_shows_nothing_of_the_defence():
    Path("bare.toml").write_text(yard("fog"))
    run("pack", "bare.toml", "stock.commandos")
    run("pack", "bare.toml", "own.commandos", "--defence", "plan.orders")
    for name in ("stock", "own"):
        run("render", f"{name}.commandos", f"{name}.png")
    assert Path("stock.png").read_bytes() == Path("own.png").read_bytes()


def test_what_would_not_be_the_same_challenge_is_refused_and_writes_nothing():
    Path("dice.orders").write_text("ready\ndice hit 6\n" + WALKS_OUT)
    before = set(Path().iterdir())
    for command, reason in {
        "run yard.commandos --as-written": "played as it was packed",
        "simulate yard.commandos --defence bot": "played as it was packed",
        "play yard.commandos --bot protagonist": "played as it was packed",
        "run yard.commandos plan.orders": "plan.orders:1: The defence of a challenge cannot be changed",
        "run yard.commandos dice.orders --result a.result": "dice.orders:2: A “dice” line",
        "run yard.commandos --result a.result --save a.json": "not over",
        "run bridge --result a.result": "Only a challenge",
        "pack yard.commandos b.commandos": "a challenge already",
        "pack bridge b.zip": "ends in one of these",
        "verify out.orders": "not the result of a challenge",
    }.items():
        with pytest.raises(BadFile, match=reason):
            run(*command.split())
    assert set(Path().iterdir()) == before
