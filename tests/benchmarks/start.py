"""From a cold process to its answer, or to the window's first frame. Exits with 1 if a target is missed."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

WINDOW = """
import sys
from commandos.cli.main import main
from commandos.ui import window
window._INVISIBLE_DRIVERS = ()
window.Window.run = lambda self: self.frame(0)
main()
"""
STARTS = {
    "Python alone": (["-c", ""], None),
    "run farmyard": (["-m", "commandos", "--lang", "fr", "run", "farmyard"], 0.6),
    "run open_field": (["-m", "commandos", "--lang", "fr", "run", "open_field"], None),
    "list": (["-m", "commandos", "--lang", "fr", "list"], None),
    "the menu": (["-c", WINDOW, "--lang", "fr"], 2.0),
    "play farmyard": (["-c", WINDOW, "--lang", "fr", "play", "farmyard"], 2.0),
}


def seconds(words):
    began = time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main():
    print("Start-up, median of 7")
    met = True
    for name, (words, target) in STARTS.items():
        spent = median(seconds(words) for _again in range(7))
        print(f"  {name:<18}{spent:5.2f} s", f" (target: {target})" if target else "", flush=True)
        met &= spent <= (target or spent)
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(COMMANDOS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        # An installed program has its bytecode. The first of each command's runs writes it.
        os.environ.update(PYTHONPYCACHEPREFIX=home, PYTHONDONTWRITEBYTECODE="")
        sys.exit(not main())
