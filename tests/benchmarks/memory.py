"""One process plays 500 games on maps that are all different. Exits with 1 if it passes 400 MB, or keeps growing."""

import gc
import os
import resource
import sys
import tempfile

GAMES, STEP, MOST = 500, 100, 400


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def main():
    """Every tenth game is also shown in a 1920×1080 window."""
    from commandos.ui.window import Window
    from tests.mission.random_play import play

    window, held = Window(None, (1920, 1080)), []
    for seed in range(1, GAMES + 1):
        game = play(seed)
        if seed % 10 == 0:
            window.play(game, briefed=True)
            window.frame(0)
        if seed % STEP == 0:
            gc.collect()
            held.append((peak_megabytes(), sys.getallocatedblocks()))
    peaks, blocks = zip(*held, strict=True)
    print(f"After each {STEP} games")
    print("  peak memory    ", ", ".join(f"{each:.0f} MB" for each in peaks), f"(target: {MOST})")
    print("  live objects   ", ", ".join(f"{each // 1000}k" for each in blocks), "(target: no growth)")
    return peaks[-1] <= MOST and blocks[-1] <= 1.03 * max(blocks[:2])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(COMMANDOS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        sys.exit(not main())
