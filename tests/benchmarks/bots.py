"""Each mission of the series: its stored game replayed, and played by bots, in processor time on one core."""

import multiprocessing
import time
from statistics import median

from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage.bundled_scenarios import locate, shipped, stored_game
from tests.record_win import stored_seed


def timed(work):
    began = time.process_time()
    game = work()
    return time.process_time() - began, game.table.clock.round


def measure(name):
    from commandos.bots.play import play_out

    scenario, text = load_scenario(locate(name)), stored_game(locate(name)).read_text(encoding="utf-8")

    def replay():
        (game := Mission(scenario, stored_seed(name))).play(text, name)
        return game

    def play(seed):
        return timed(lambda: play_out(Mission(scenario, seed)))

    (first, first_rounds), *later = (play(seed) for seed in range(1, 7))
    seconds, rounds = sorted(timed(replay) for _again in range(7))[3]
    return (
        f"{name:<16} replay of {rounds:>2} rounds: {seconds * 1000:>4.0f} ms, {rounds / 12 / seconds:>3.0f} a second at 12 rounds. "
        f"Bots: first game {first:.1f} s ({first_rounds} rounds), later ones {median(each for each, _rounds in later):.1f} s"
    )


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:  # so that a first game is one
        for line in fresh.imap(measure, shipped()):
            print(line, flush=True)
