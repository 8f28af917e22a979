"""The missions' table: `python -m tests.benchmarks.balance RESULTS.jsonl`.

It takes hours, so each game is added to that file as it ends, and a second run plays only those that are missing.
The games of a mission whose file has changed are left out. After a change to the bots, begin a new file.
"""

import argparse
import hashlib
import json
import multiprocessing
from collections import defaultdict
from functools import partial
from pathlib import Path

from commandos.bots.batch import collect_seldom
from commandos.bots.mission.manner import CHARGING, LEVELS, RUNNING_FOR_IT
from commandos.bots.mission.simulation import Simulation
from commandos.editor.moving import mirrored, shifted
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Level, Side
from commandos.storage.bundled_scenarios import locate
from tests.benchmarks.defences import hardest, laid, laziest

MISSIONS = (
    *("bridge", "manor", "evasion_stealth", "rooftops", "burglary", "ogre", "dwarf_fort"),
    *("harbour", "abbey", "gorge", "powder_store", "mill"),
)
MANNERS = {**LEVELS, "charge": CHARGING, "run": RUNNING_FOR_IT, "hardest": LEVELS[Level.GHOST]}
MOVED = {"shifted": partial(shifted, east=0.37, south=0.61), "mirrored": mirrored}
DEFENCES = {"laziest": laziest, "hardest": hardest}
COLUMNS = ("recruit", "veteran", "ghost", "charge", "run", *DEFENCES, *MOVED)


def version(mission):
    return f"{mission} {hashlib.sha256(locate(mission).read_bytes()).hexdigest()[:8]}"


def read(results):
    """By mission and column: whether the commandos won with each seed, and any defence that was found."""
    found = defaultdict(dict)
    for line in map(json.loads, results.read_text().splitlines() if results.exists() else ()):
        found[line["mission"], line["column"]][line["key"]] = line["value"]
    return found


def play(results, seeds, cell):
    mission, column = cell
    name, scenario = version(mission), load_scenario(locate(mission))
    known = read(results)[name, column]

    def keep(key, value):
        with results.open("a") as file:
            file.write(json.dumps({"mission": name, "column": column, "key": key, "value": value}) + "\n")
        known[key] = value

    if column in DEFENCES and "defence" not in known:
        keep("defence", DEFENCES[column](scenario))
    game = laid(MOVED[column](scenario) if column in MOVED else scenario, known.get("defence", ()))
    simulation = Simulation(game.unstructure(), MANNERS.get(column, LEVELS[Level.VETERAN]))
    for seed in (seed for seed in seeds if seed not in known):
        keep(seed, simulation.outcome(seed).winner is Side.PROTAGONIST)


def table(results, missions, columns, seeds):
    """A figure from fewer games than were asked for says so."""
    found = read(results)
    yield from (f"| Mission | {' | '.join(columns)} |", "|---" * (1 + len(columns)) + "|")
    for mission in missions:
        cells = [[won for seed, won in found[version(mission), column].items() if seed in seeds] for column in columns]
        rates = (f"{sum(c) / len(c):.0%}" if len(c) == len(seeds) else f"{sum(c)} of {len(c)}" for c in cells)
        yield f"| `{mission}` | {' | '.join(rates)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--missions", nargs="+", default=MISSIONS)
    parser.add_argument("--columns", nargs="+", default=COLUMNS, choices=COLUMNS)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=5001, help="the first; no mission was tuned on the default ones")
    parser.add_argument("--jobs", type=int, help="0 plays nothing, and only prints the table")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    if asked.jobs != 0:
        with multiprocessing.get_context("spawn").Pool(asked.jobs, collect_seldom, maxtasksperchild=1) as pool:
            cells = [(mission, column) for column in asked.columns for mission in asked.missions]
            pool.map(partial(play, asked.results, seeds), cells, 1)
    print(*table(asked.results, asked.missions, asked.columns, seeds), sep="\n")
