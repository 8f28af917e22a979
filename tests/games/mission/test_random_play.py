"""Random games on random maps keep the invariants, and replay."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from commandos.engine.orders import ForceDice
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import CARRIED
from commandos.games.mission.orders import order
from commandos.games.mission.scenario.schema import Captivity
from commandos.geometry.terrain_pieces import TerrainKind
from tests.games.mission.random_games import ARMOURY
from tests.games.mission.random_play import play

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
SEEDS = range(600 if THOROUGH else 16)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_keeps_the_invariants_and_replays_without_its_refusals(seed):
    game = play(seed)
    replay = Mission(game.scenario, seed)
    replay.play("\n".join(game.orders), "orders")
    assert replay.table.state == game.table.state
    assert replay.report() == game.report()


def test_a_game_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "tests.games.mission.random_games", *map(str, range(40 if THOROUGH else 3))]
    first, second = (
        subprocess.run(
            command,
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    )
    assert first == second != b""


@pytest.mark.skipif(not THOROUGH, reason="it takes many games to meet everything")
def test_the_random_games_use_everything():
    used = Counter()
    for seed in range(150):
        game = play(seed)
        scenario = game.scenario
        recruits = [*scenario.commandos, *(sentry for group in scenario.groups for sentry in group.sentries)]
        used.update(piece.kind for piece in scenario.terrain)
        used.update(captive.kind for captive in scenario.captives)
        used.update(word for each in recruits for word in (each.profile, *each.weapons, *each.armour, *each.gear))
        used.update(type(game.read(line)) for line in game.orders)
    kit = [*ARMOURY.profiles, *ARMOURY.weapons, *ARMOURY.armour, *CARRIED]
    wanted = [*TerrainKind, *Captivity, *kit, *order.classes, ForceDice]
    assert [each for each in wanted if not used[each]] == []
