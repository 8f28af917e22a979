"""Runs seeded trials on every core, each under a cap on time and memory, and gathers what fails."""

import argparse
import faulthandler
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path

from commandos.bots.batch import all_cores
from tests.abuse.confinement import Escaped

MEMORY = 2 * 2**30  # of address space, which is several times what is really used
PATIENCE = 300  # seconds of processor time


class Stalled(BaseException):
    """Not an Exception, so that the game cannot swallow it."""


def _stall(_signal, _frame):
    raise Stalled


@contextmanager
def within(seconds):
    """Of processor time, so that a busy machine is no stall. Windows has no such clock, and so no cap."""
    if not hasattr(signal, "SIGPROF"):
        yield
        return
    signal.signal(signal.SIGPROF, _stall)
    outer, _interval = signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, outer)


def _prepare():
    faulthandler.enable()
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def attempt(trial, root, case):
    """What it counted, or where it broke and how. A process keeps one folder, since its workers outlive a trial."""
    os.environ["COMMANDOS_HOME"] = str(home := Path(root, str(os.getpid())))
    home.mkdir(exist_ok=True)
    try:
        with within(PATIENCE):
            return Counter(trial(*case)), None
    except (Exception, Stalled, Escaped) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        story = f"{trial.__name__}{case!r}\n{traceback.format_exc(-8)}"
        return Counter(failures=1), ((type(error).__name__, place.filename, place.lineno), story)
    finally:
        with chdir(home):  # where the confinement looks for the bare names that are removed
            shutil.rmtree(home, ignore_errors=True)


def options(about, **defaults):
    parser = argparse.ArgumentParser(description=about)
    for name, default in {**defaults, "first_seed": 1, "jobs": all_cores()}.items():
        kind = {"nargs": "*"} if isinstance(default, list) else {"type": type(default)}
        parser.add_argument(f"--{name.replace('_', '-')}", default=default, help=f"by default, {default}", **kind)
    return parser.parse_args()


def run(trial, cases, jobs, expected=()):
    """Each kind of failure is printed once, with the call that repeats it. Returns the exit status."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OPENBLAS_NUM_THREADS="1", LANGUAGE="en")
    counted, seen, began = Counter(), set(), time.monotonic()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root,
        ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare) as pool,
    ):
        for counts, failure in pool.map(partial(attempt, trial, root), cases):
            counted += counts
            if failure and failure[0] not in seen:
                seen.add(failure[0])
                print(failure[1], flush=True)
    for name, count in sorted(counted.items()):
        print(f"{name:<40}{count:>10,}")
    if missed := sorted(set(expected) - set(counted)):
        print("Never reached:", ", ".join(missed))
    print(f"{counted['failures']} failures in {(time.monotonic() - began) / 60:.1f} minutes")
    return bool(counted["failures"])
