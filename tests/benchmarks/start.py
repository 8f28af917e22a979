"""From a cold process to its answer or its window, against the first release. Exits with 1 if a target is missed.

The window's first frame is whatever it first shows. It is ready once it has drawn a screen that takes input.
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.benchmarks.release import ROOT, unpacked

TURNS, TARGET = 5, 2 / 3
# For both versions. It stops at so many frames, and passes SDL's dummy driver off as a real one.
WINDOW = """
import os, sys
from commandos.cli.main import main
import pygame
shown, wanted = [], int(sys.argv.pop(1))
pygame.display.get_driver = lambda: "x11"
pygame.display.flip = lambda: shown.append(1) or len(shown) < wanted or os._exit(0)
main()
"""


def window(frames, *words):
    return ["-c", WINDOW, str(frames), "--lang", "fr", *words]


def command(*words):
    return [["-m", "commandos", "--lang", "fr", *words]] * 2


STARTS = {  # the release's words, ours, and whether the target applies
    "run farmyard": (*command("run", "farmyard"), False),
    "the menu: first frame": (window(1), window(1), True),
    "the menu: ready": (window(1), window(2), False),
    "a mission: first frame": (window(1, "play", "farmyard"), window(1, "play", "farmyard"), True),
    "a mission: ready": (window(1, "play", "farmyard"), window(2, "play", "farmyard"), False),
}


def seconds(tree, words):
    with tempfile.TemporaryDirectory() as os.environ["COMMANDOS_HOME"]:
        began = time.perf_counter()
        subprocess.run([sys.executable, *words], cwd=tree, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began


def main(release):
    print(f"Start-up, median of {TURNS}")
    met = True
    for name, (theirs, ours, has_a_target) in STARTS.items():
        _uncompiled, *turns = ((seconds(release, theirs), seconds(ROOT, ours)) for _turn in range(1 + TURNS))
        then, now = map(median, zip(*turns, strict=True))
        print(f"  {name:<24}{now:5.2f} s, against {then:.2f}: {now / then:.2f}", "(target: 0.67)" * has_a_target)
        met &= not has_a_target or now <= TARGET * then
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache, unpacked() as release:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        os.environ.update(
            PYTHONPYCACHEPREFIX=cache, PYTHONDONTWRITEBYTECODE=""
        )  # an installed program has its bytecode
        sys.exit(not main(release))
