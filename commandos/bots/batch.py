"""Many games of any kind between bots, on all cores."""

import gc
import math
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import NormalDist
from typing import Any, Protocol, TypeVar

from attrs import frozen

CONFIDENCE = 0.95
_MOST_JOBS = 61  # all that Windows can wait on


@frozen
class Score:
    seed: int
    winner: str | None
    ending: str | None
    rounds: int


ScoreT = TypeVar("ScoreT", bound=Score, covariant=True)


class AnySimulation(Protocol[ScoreT]):
    def outcome(self, seed: int) -> ScoreT: ...


_simulation: AnySimulation[Any] | None = None  # in a worker, so that it is sent once and its shapes are worked out once


def collect_seldom() -> None:
    """For a process that only plays games: they leave few cycles, and looking for some takes a tenth of its time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def _take_up(simulation: AnySimulation[Any]) -> None:
    global _simulation
    _simulation = simulation
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer


def _outcome(seed: int) -> Any:
    assert _simulation
    return _simulation.outcome(seed)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(simulation: AnySimulation[ScoreT], seeds: Sequence[int], jobs: int) -> Iterator[ScoreT]:
    """In the order of their seeds. A game depends on its seed alone, so the number of jobs changes nothing."""
    if min(jobs, len(seeds)) <= 1:
        yield from map(simulation.outcome, seeds)
        return
    pool = ProcessPoolExecutor(
        min(jobs, len(seeds), _MOST_JOBS), multiprocessing.get_context("spawn"), _take_up, (simulation,)
    )
    try:
        yield from pool.map(_outcome, seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def interval(successes: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays true near 0 and 1 and for few games."""
    z, rate = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), successes / games
    middle = (rate + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return max(0.0, middle - half), min(1.0, middle + half)
