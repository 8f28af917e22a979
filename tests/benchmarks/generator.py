"""Generates each place with each objective, by day and by night in turn, and lets bots play each mission."""

import argparse
import multiprocessing
import time
from collections import Counter
from itertools import product
from statistics import median

from commandos.bots.batch import collect_seldom
from commandos.bots.mission.manner import CHARGING, LEVELS
from commandos.bots.mission.simulation import Simulation
from commandos.editor.generator.generator import generate
from commandos.editor.generator.recipe import GOALS, Place, Recipe
from commandos.engine.errors import Refusal
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Goal, Level, Side
from commandos.games.mission.scenario.writer import write_scenario

SEEDS = range(1001, 1007)  # far from those of the generator's own trials


def measure(recipe):
    """The objective, the seconds taken, and the games won by the veteran and by charging in."""
    began = time.process_time()
    try:
        mission = generate(recipe)
    except Refusal:
        return None
    seconds = time.process_time() - began
    assert read_scenario(write_scenario(mission)) == mission
    simulations = (Simulation(Mission(mission).unstructure(), each) for each in (LEVELS[Level.VETERAN], CHARGING))
    wins = (sum(each.outcome(seed).winner is Side.PROTAGONIST for seed in SEEDS) for each in simulations)
    return recipe.goal, seconds, *wins


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int)
    recipes = [Recipe(place, goal, n % 2 == 1, 2000 + n) for n, (place, goal) in enumerate(product(Place, GOALS))]
    with multiprocessing.get_context("spawn").Pool(parser.parse_args().jobs, collect_seldom) as pool:
        made = list(filter(None, pool.map(measure, recipes, 1)))
    times = [seconds for _goal, seconds, *_wins in made]
    print(f"{len(made)} of {len(recipes)} made, in {median(times):.0f} s (at most {max(times):.0f})")
    for name, is_a_fight in (("stealth", False), ("kill_all", True)):
        veteran, charging = zip(
            *(wins for goal, _s, *wins in made if (goal is Goal.KILL_ALL) == is_a_fight), strict=True
        )
        print(
            f"{name}: of {len(veteran) * len(SEEDS)} games, the veteran wins {sum(veteran)} and charging {sum(charging)}"
        )
        print("  missions, by the veteran's wins:", dict(sorted(Counter(veteran).items())))
