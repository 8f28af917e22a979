"""`commandos simulate`, and bots on tables that nobody designed."""

import json

import pygame
import pytest
from attrs import evolve

from commandos.bots.batch import interval
from commandos.bots.mission.gap_finder import find_gap
from commandos.bots.mission.manner import RUNNING_FOR_IT
from commandos.bots.mission.play import bot_for
from commandos.bots.mission.simulation import Simulation
from commandos.bots.play import play_out
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.scenario.reader import load_scenario, read_scenario
from commandos.games.mission.scenario.schema import Level, Side
from commandos.storage.bundled_scenarios import locate
from tests.bots.test_gaps import replays_silently
from tests.cli.test_commands import commandos
from tests.games.mission.random_games import random_mission
from tests.games.mission.scenes import commando, guard, mission_text, objective, zone
from tests.games.mission.test_random_play import THOROUGH
from tests.marks import long


@pytest.fixture
def mission(tmp_path):
    pieces = (commando(8, 8), guard(20, 8, "west", weapons=["bow"]), objective("assassinate", target="hans"))
    (path := tmp_path / "m.toml").write_text(mission_text(*pieces, size=(24, 12), rounds=4), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["farmyard", long("bridge")])
def test_the_same_seed_gives_the_same_result_for_any_number_of_jobs(name):
    one, two = (commandos("simulate", name, "--games", 5, "--seed", 7, "--jobs", jobs, "--json") for jobs in (1, 2))
    counted = json.loads(one.stdout)
    assert (one.stdout, one.stderr) == (two.stdout, "")
    assert sum(counted["wins"].values()) + counted["draws"] == counted["games"] == 5
    assert sum(alarm["games"] for alarm in counted["first_alarms"]) + counted["no_alarm"] == 5


def test_it_says_who_wins_and_what_raised_the_alarm_and_draws_it(mission, tmp_path):
    done = commandos(
        "simulate", mission, "--games", 4, "--jobs", 1, "--tactics", "charge", "--picture", tmp_path / "c.png"
    )
    assert "Wins, with 95% confidence intervals" in done.stdout
    assert "4   100%  Gate: a commando was seen" in done.stdout
    assert pygame.image.load(tmp_path / "c.png").width == 1600


def test_a_game_with_no_end_is_a_draw(tmp_path):
    (path := tmp_path / "m.toml").write_text(mission_text(commando(2, 2), size=(6, 6)), encoding="utf-8")
    assert json.loads(commandos("simulate", path, "--games", 1, "--json").stdout)["draws"] == 1


def test_what_it_cannot_do_is_refused_before_any_game(mission, tmp_path):
    (vast := tmp_path / "vast.toml").write_text(mission_text(commando(2, 2), size=(121, 120)), encoding="utf-8")
    refused = [
        commandos("simulate", *how)
        for how in (
            [vast],
            [mission, "--picture", "c.gif"],
            [mission, "--games", 0],
            [mission, "--picture", tmp_path / "no" / "c.png"],
        )
    ]
    assert [(done.returncode, done.stdout) for done in refused] == [(2, "")] * 4
    assert "14400 square inches" in refused[0].stderr


@pytest.mark.parametrize(
    ("won", "games", "limits"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_wilsons_interval(won, games, limits):
    assert interval(won, games) == pytest.approx(limits, abs=1e-4)


@pytest.mark.parametrize("seed", range(300) if THOROUGH else [0, 1, 2, *map(long, (3, 4, 5))])
def test_on_a_random_table_bots_finish_and_any_gap_is_real(seed):
    scenario = read_scenario(random_mission(seed))
    scenario = evolve(scenario, rounds=min(scenario.rounds or 6, 6))
    if not scenario.rules.fog and (gap := find_gap(Mission(scenario).view(Side.ANTAGONIST))):
        assert gap.tricks or replays_silently(Mission(scenario, seed), gap)
    game = play_out(
        Mission(scenario, seed), {side: bot_for(side, defence_seed=seed if seed % 2 else None) for side in Side}
    )
    assert game.winner or game.table.clock.round > scenario.rounds


def test_the_bot_varies_its_way_with_the_seed_and_keeps_its_level_through_a_save():
    def way(seed):
        game = Mission(
            read_scenario(
                mission_text(
                    commando(2, 12),
                    zone("end", (37, 0), (40, 24)),
                    objective("reach", zone="end"),
                    size=(40, 24),
                    rounds=12,
                )
            ),
            seed,
        )
        game.level = Level.GHOST
        game = play_out(Mission.structure(game.unstructure()))
        assert (game.winner, game.level) == (Side.PROTAGONIST, Level.GHOST)
        return tuple(game.orders)

    assert (way(1) == way(1), len({way(seed) for seed in range(5)}) >= 4) == (True, True)


def test_a_level_is_for_missions_and_a_runner_goes_alone(mission):
    assert json.loads(commandos("simulate", mission, "--games", 1, "--level", "recruit", "--json").stdout)["games"] == 1
    assert "--level" in commandos("simulate", "pitched", "--level", "ghost").stderr
    game = Simulation(Mission(load_scenario(locate("farmyard"))).unstructure(), RUNNING_FOR_IT).game(1)
    moves = [order for order in map(game.read, game.orders) if isinstance(order, Move)]
    assert {(order.figure, order.gait) for order in moves[:3] if order.figure != "hans"} == {("renard", "run")}
