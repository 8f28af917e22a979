"""The battles' bot: whether it finishes, how it fares, and how long it takes in processor time on one core."""

import multiprocessing
import sys
import time
from collections import Counter
from statistics import median

from attrs import evolve

from commandos.bots.play import play_out
from commandos.games.battle.armies import Army
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.reader import load_scenario, mustered
from commandos.games.battle.scenario import PLAYERS
from commandos.storage.bundled_scenarios import locate, shipped
from tests.games.random_play import play

RACES = ("empire", "orcs", "high_elves")
FIRST_SEED = 50_001  # the bot and the scenarios were tuned on others


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def between(seed, attacker, defender):
    race = RACES[seed % 3]
    field = load_scenario(locate("open_field"))
    return MassedBattle(mustered(evolve(field, attacker=Army(race, attacker), defender=Army(race, defender))), seed)


def fought(name, seed):
    return play_out(MassedBattle(load_scenario(locate(name)), seed)).winner


def mirror(seed):
    return play_out(between(seed, 2000, 2000)).winner


def larger(seed):
    return play_out(between(seed, *(2000, 1000)[:: 1 if seed % 2 else -1])).winner is PLAYERS[1 - seed % 2]


def against_chance(seed):
    return play(between(seed, 2000, 2000), [PLAYERS[seed % 2]], seed).winner is PLAYERS[1 - seed % 2]


def seconds(seed):
    game, began = MassedBattle(load_scenario(locate("open_field")), seed), time.process_time()
    play_out(game)
    return time.process_time() - began


def tally(results):
    return ", ".join(f"{result}: {count}" for result, count in Counter(map(str, results)).most_common())


def trials(pool):
    times = [seconds(seed) for seed in seeds(20)]
    print(f"open_field: median {median(times):.2f} s, longest {max(times):.2f} s", flush=True)
    for trial, games in ((larger, 300), (mirror, 200), (against_chance, 100)):
        print(f"{trial.__name__:<16}", tally(pool.map(trial, seeds(games))), flush=True)


def scenarios(pool):
    for name in shipped("battle"):
        print(f"{name:<16}", tally(pool.starmap(fought, [(name, seed) for seed in seeds(100)])), flush=True)


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        for part in (each for each in (trials, scenarios) if sys.argv[1:] in ([], [each.__name__])):
            part(pool)
