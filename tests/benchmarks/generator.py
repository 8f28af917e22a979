"""Generates each place with each objective, by day and by night, and lets bots play each mission twice."""

import multiprocessing
import time
from itertools import product
from statistics import median

from commandos.bots.play import play_out
from commandos.editor.generator.generator import generate
from commandos.editor.generator.recipe import GOALS, Place, Recipe
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.writer import write_scenario


def measure(recipe):
    began = time.process_time()
    mission = generate(recipe)
    seconds = time.process_time() - began
    assert read_scenario(write_scenario(mission)) == mission
    games = (play_out(Mission(mission, seed)) for seed in (1, 2))
    return seconds, sum(game.winner is Side.PROTAGONIST for game in games)


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool() as pool:
        for night in (False, True):
            recipes = [Recipe(place, goal, night, 100 + n) for n, (place, goal) in enumerate(product(Place, GOALS))]
            seconds, wins = zip(*pool.map(measure, recipes, 1), strict=True)
            print(
                f"{'night' if night else 'day'}: {len(recipes)} made, in {median(seconds):.1f} s (at most {max(seconds):.1f}); "
                f"the commandos win {sum(wins)} of {2 * len(recipes)}",
                flush=True,
            )
