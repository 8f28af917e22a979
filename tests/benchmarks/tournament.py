"""The desk's pairing time, and how the matches' bot fares."""

import multiprocessing
import random
import time

from commandos import file_types
from commandos.games.match.scenario import PLAYERS, Side
from commandos.storage.bundled_scenarios import locate, shipped
from commandos.tournament.records import MOST_PLAYERS, MOST_ROUNDS
from tests.benchmarks.battles import tally
from tests.games.match.checks import check_table
from tests.games.random_play import play
from tests.tournament.test_organiser import entered, play_round

SEEDS = range(1, 51)


def pairing_times(players):
    """Processor time, the first round's with the loading of its libraries."""
    tournament = entered(players, club=list("abcdefghij"), side=[Side.GOOD, Side.EVIL, Side.EVIL])
    tournament.length, chance = MOST_ROUNDS, random.Random(1)
    for _round in range(MOST_ROUNDS):
        began = time.process_time()
        play_round(tournament, chance)
        yield time.process_time() - began


def between_bots(name, seed):
    return play(file_types.open_game(locate(name), seed), each_order=lambda game: check_table(game.table)).winner


def against_chance(name, seed):
    winner = play(file_types.open_game(locate(name), seed), [PLAYERS[seed % 2]], seed).winner
    return winner and ("chance" if winner is PLAYERS[seed % 2] else "bot")


if __name__ == "__main__":
    for players in (MOST_PLAYERS, MOST_PLAYERS - 1):
        print(f"pairing {players} players:", ", ".join(f"{each:.2f} s" for each in pairing_times(players)), flush=True)
    with multiprocessing.Pool() as pool:
        for trial in (against_chance, between_bots):
            for name in shipped("match"):
                print(
                    f"{trial.__name__:<16}{name:<20}",
                    tally(pool.starmap(trial, [(name, seed) for seed in SEEDS])),
                    flush=True,
                )
