"""The program as a player starts it."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
import typer

from commandos.cli import main
from commandos.cli.terminal import say
from commandos.storage.bundled_scenarios import shipped, stored_game
from tests.games.mission.scenes import commando, guard, mission_text
from tests.record_win import stored_seed

RUN = str(Path("run.py").resolve())


def commandos(*arguments, stdin="", cwd=None, **environment):
    kept = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return subprocess.run(
        [sys.executable, RUN, *map(str, arguments)],
        input=stdin,
        cwd=cwd,
        env=kept | {"LANGUAGE": "en", "PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.fixture
def mission(tmp_path):
    (path := tmp_path / "m.toml").write_text(mission_text(guard(), commando(33, 20)), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", shipped())
def test_each_shipped_mission_is_won_by_its_stored_game(name, tmp_path):
    stored = stored_game(shipped()[name])
    done = commandos("run", name, stored, "--json", "--seed", stored_seed(name), cwd=tmp_path)
    assert json.loads(done.stdout)["winner"] == "protagonist"


def test_with_no_display_the_bots_play_in_the_terminal():
    done = commandos()
    assert (done.returncode, done.stdout.splitlines()[-1].split()[2]) == (0, "win.")
    assert "no display" in done.stderr


def test_with_no_display_play_says_so():
    done = commandos("play", "powder_store")
    assert (done.returncode, "no display" in done.stderr) == (2, True)


def test_list():
    assert {"id": "powder_store", "kind": "mission", "name": "The powder store"} in json.loads(
        commandos("list", "--json").stdout
    )


def test_run_prints_the_state(mission):
    state = json.loads(commandos("run", mission, "-", "--json", stdin="\ufeff# go\r\n\r\nFox walk 30 20\r\n").stdout)
    assert (state["round"], state["side"], state["winner"], state["bombs"]) == (1, "protagonist", None, [])
    assert (state["groups"]["gate"]["state"], state["groups"]["gate"]["alarm"]) == ("alerte", 4)
    assert (
        state["figures"]["fox"].items()
        >= {"at": [32.0, 20.0], "facing": 270.0, "status": "standing", "disguised": False}.items()
    )
    assert {"kind": "spotted", "text": "Hans sees Fox at 12″; his limit is 12″.", "dice": []} in state["events"]


def test_run_prints_the_log_in_french(mission):
    assert "Hans voit Fox à 12\u00a0ps" in commandos("--lang", "fr", "run", mission, "-", stdin="fox walk 30 20").stdout


def test_a_bad_order_gives_its_file_and_line_and_no_result(mission, tmp_path):
    (orders := tmp_path / "o.txt").write_text("end\n\nend\nfox wlak 1 2\n")
    done = commandos("run", mission, orders, "--json")
    assert (done.returncode, done.stdout, done.stderr) == (
        2,
        "",
        f"{orders}:4: “wlak” is not known here. Did you mean “walk”?\n",
    )


def test_check_lists_the_faults_of_an_orders_file(mission, tmp_path):
    (orders := tmp_path / "o.txt").write_text("owl walk 1 2\nfox wlak 1 2\nfox walk 1\n")
    assert len(commandos("check", orders).stderr.splitlines()) == 2
    orders.write_text("end\nend\nfox walk 1 2\n")
    assert f"{orders}:3: That way takes" in commandos("check", orders, "--mission", mission).stderr


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["check", "nowhere.toml"], "no such file"),
        (["run", "powder_stor"], "Did you mean “powder_store”"),
        (["render", "powder_store", "no/where.png"], "folder does not exist"),
    ],
)
def test_bad_arguments(arguments, mend):
    done = commandos(*arguments)
    assert (done.returncode, mend in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_a_name_cannot_control_the_terminal(mission):
    mission.write_text(mission.read_text() + 'name = "\\u001b[2J[red]{x}"\n')
    assert "?[2J[red]{x} walks" in commandos("run", mission, "-", stdin="fox walk 35 20").stdout


def test_render(tmp_path):
    done = commandos("render", "powder_store", tmp_path / "out.png")
    image = pygame.image.load(tmp_path / "out.png")
    assert (done.stdout, image.width) == ("", 1600)
    assert len({tuple(image.get_at((x, 400))) for x in range(1600)}) > 200


def test_a_save_with_combined_objectives_opens_in_a_program_that_has_read_no_mission(tmp_path):
    assert commandos("run", "evasion", "--save", tmp_path / "save.json").returncode == 0
    assert commandos("check", tmp_path / "save.json").returncode == 0


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--lang fr run", "Il manque SCENARIO"),
        ("--lang=fr rnu", "La commande rnu n’existe pas"),
        ("--lang fr simulate mill --tactics x", "sneak, charge"),
        ("--lang fr run mill --seed x", "--seed n’accepte pas"),
        ("--lang en run mill --sed 3", "--seed"),
        ("--lang fr run mill --sed 3", "--seed"),
        ("--lang fr tournament piar", "pair"),
        ("--lang fr simulate mill --games 0", "Le minimum est 1"),
        ("--lang fr run mill --seed", "--seed"),
        ("--lang fr run mill --json=1", "--json"),
        ("--lang fr check mill one two", "one two"),
    ],
)
def test_a_mistyped_command_is_told_in_the_players_language(words, says, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["commandos", *words.split()])
    with pytest.raises(SystemExit, match="2"):
        main.main()
    assert says in capsys.readouterr().err


def test_each_command_is_found_in_the_module_that_is_imported_for_it():
    for module, commands in main._MODULES.items():
        assert sorted(typer.main.get_command(main.application([module])).commands) == sorted(commands)


def test_a_list_of_players_is_checked(tmp_path):
    (listed := tmp_path / "club.csv").write_text("Nom;Club\nAlice;Lyon\n", encoding="utf-8")
    assert "no fault" in commandos("check", listed).stdout


def test_an_output_that_is_not_utf_8_keeps_its_signs(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252", write_through=True))
    say("Mèche: 3.9″ (assassin −1) 中")
    assert written.getvalue().decode("cp1252").strip() == 'Mèche: 3.9" (assassin -1) ?'


def test_rules_as_written_lift_the_duties_and_the_house_options():
    groups = json.loads(commandos("run", "bridge", "--json").stdout)["groups"]
    lazy = "".join(f"patrol {group} wait\n" for group in groups) + "ready\n"
    assert "This defence is not ready" in commandos("run", "bridge", "-", stdin=lazy).stderr
    assert json.loads(commandos("run", "bridge", "-", "--as-written", "--json", stdin=lazy).stdout)["captain"] is None
    assert "commando mission" in commandos("run", "pitched", "--as-written").stderr
