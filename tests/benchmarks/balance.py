"""The missions' table: `python -m tests.benchmarks.balance RESULTS.jsonl`.

It takes hours, so each game is added to that file as it ends, and a second run plays only those that are missing.
A mission's seeds are drawn from its own text, so any change to it brings fresh ones, on which it was never tuned.
After a change to the bots, begin a new file.
"""

import argparse
import json
import multiprocessing
import zlib
from collections import defaultdict
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.bots.batch import collect_seldom
from commandos.bots.mission.manner import CHARGING, LEVELS, RUNNING_FOR_IT
from commandos.bots.mission.simulation import Simulation
from commandos.editor.moving import mirrored, shifted
from commandos.engine.i18n import Gender, Text
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.scenario.substitution import recast
from commandos.games.mission.scenario.writer import write_scenario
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


def version(mission, column):
    """Duties and limits bind only a defence that is changed, so the stock defence's games outlive a change to them."""
    scenario = load_scenario(locate(mission))
    if column not in DEFENCES:
        zones = tuple(zone for zone in scenario.zones if all(zone.id != duty.zone for duty in scenario.duties))
        scenario = evolve(scenario, duties=(), zones=zones, limits=scenario.limits.as_written())
    scenario = recast(scenario, lambda part: evolve(part, gender=Gender.MASCULINE))  # it bears only on the wording
    return zlib.crc32(write_scenario(evolve(scenario, briefing=Text())).encode())


def seeds_for(mission, column, games):
    return range(first := version(mission, column), first + games)


def read(results):
    """By mission and column: whether the commandos won with each seed, and any defence that was found."""
    found = defaultdict(dict)
    for line in map(json.loads, results.read_text().splitlines() if results.exists() else ()):
        found[line["mission"], line["column"]][line["key"]] = line["value"]
    return found


def play(results, games, cell):
    mission, column = cell
    name, scenario = f"{mission} {version(mission, column)}", load_scenario(locate(mission))
    known = read(results)[name, column]

    def keep(key, value):
        with results.open("a") as file:
            file.write(json.dumps({"mission": name, "column": column, "key": key, "value": value}) + "\n")
        known[key] = value

    if column in DEFENCES and "defence" not in known:
        keep("defence", DEFENCES[column](scenario))
    game = laid(MOVED[column](scenario) if column in MOVED else scenario, known.get("defence", ()))
    simulation = Simulation(game.unstructure(), MANNERS.get(column, LEVELS[Level.VETERAN]))
    for seed in (seed for seed in seeds_for(mission, column, games) if seed not in known):
        keep(seed, simulation.outcome(seed).winner is Side.PROTAGONIST)


def table(results, missions, columns, games):
    """A figure from fewer games than were asked for says so."""
    found = read(results)

    def figure(mission, column):
        known = found[f"{mission} {version(mission, column)}", column]
        won = [known[seed] for seed in seeds_for(mission, column, games) if seed in known]
        return f"{100 * sum(won) / games:.0f}" if len(won) == games else f"{sum(won)} of {len(won)}"

    yield from (f"| Mission | {' | '.join(columns)} |", "|---" * (1 + len(columns)) + "|")
    yield from (f"| `{mission}` | {' | '.join(figure(mission, each) for each in columns)} |" for mission in missions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--missions", nargs="+", default=MISSIONS)
    parser.add_argument("--columns", nargs="+", default=COLUMNS, choices=COLUMNS)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--jobs", type=int, help="0 plays nothing, and only prints the table")
    asked = parser.parse_args()
    if asked.jobs != 0:
        with multiprocessing.get_context("spawn").Pool(asked.jobs, collect_seldom, maxtasksperchild=1) as pool:
            cells = [(mission, column) for column in asked.columns for mission in asked.missions]
            pool.map(partial(play, asked.results, asked.games), cells, 1)
    print(*table(asked.results, asked.missions, asked.columns, asked.games), sep="\n")
