"""500 games on maps that are all different, then bots on every mission. Exits with 1 over 400 MB, or on growth."""

import gc
import multiprocessing
import os
import resource
import sys
import tempfile
from functools import lru_cache

GAMES, STEP, MOST = 500, 100, 400
CACHE = type(lru_cache(len))


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def live_objects():
    """Outside the caches, which are bounded, and whose size comes and goes with the last few maps."""
    for each in gc.get_objects():
        if isinstance(each, CACHE):
            each.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()


def bots_peak():
    from commandos.bots.play import play_out
    from commandos.games.mission.game import Mission
    from commandos.games.mission.scenario.reader import load_scenario
    from commandos.storage.bundled_scenarios import locate, shipped

    for name in shipped():
        scenario = load_scenario(locate(name))
        for seed in range(1, 6):
            play_out(Mission(scenario, seed))
    return peak_megabytes()


def main():
    """Every tenth game is also shown in a 1920×1080 window. Bots think in a process of their own, as they do there."""
    with multiprocessing.get_context("spawn").Pool(1) as backroom:
        bots = backroom.apply(bots_peak)

    from commandos.ui.window import Window
    from tests.games.mission.random_play import play

    window, peaks, counts = Window(None, (1920, 1080)), [], []
    for seed in range(1, GAMES + 1):
        game = play(seed)
        if seed % 10 == 0:
            window.play(game, briefed=True)
            window.frame(0)
        if seed % STEP == 0:
            peaks.append(peak_megabytes())
        if seed in (STEP, GAMES):
            window.play(game := play(1), briefed=True)
            window.frame(0)
            counts.append(live_objects())
    print(f"{GAMES} games")
    print(f"  peak memory, every {STEP}  ", ", ".join(f"{each:.0f} MB" for each in peaks), f"(target: {MOST})")
    print(f"  live objects            {counts[0]:,} after {STEP}, {counts[1]:,} at the end (target: within 1%)")
    print(f"Bots, five games of every mission: {bots:.0f} MB at the peak (target: {MOST})")
    return max(peaks[-1], bots) <= MOST and counts[1] <= 1.01 * counts[0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(COMMANDOS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        sys.exit(not main())
