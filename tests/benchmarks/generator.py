"""Generates each place with each objective, by day and by night, and lets bots play each mission twice."""

import multiprocessing
import time
from itertools import product
from statistics import median

from commandos.bots.match import bot_for, play_out
from commandos.mission.game import Mission
from commandos.mission.reader import read_scenario
from commandos.mission.scenario import Side
from commandos.mission.writer import write_scenario
from commandos.workshop.generator.generator import generate
from commandos.workshop.generator.recipe import GOALS, Place, Recipe


def measure(recipe):
    began = time.process_time()
    mission = generate(recipe)
    seconds = time.process_time() - began
    assert read_scenario(write_scenario(mission)) == mission
    games = (play_out(Mission(mission, seed), {side: bot_for(side) for side in Side}) for seed in (1, 2))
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
