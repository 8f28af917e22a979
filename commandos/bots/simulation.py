"""Many games between bots, and what they show."""

import math
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import NormalDist
from typing import Any

from attrs import frozen

from commandos.bots.commando import CHARGING, SNEAKING, CommandoBot
from commandos.bots.match import play_out
from commandos.bots.sentry import SentryBot
from commandos.core.dice import Dice
from commandos.geometry.plane import Point
from commandos.mission import events, saving
from commandos.mission.events import Seen, Trigger
from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.mission.state import Ending, Vigilance

CONFIDENCE = 0.95
_MOST_JOBS = 61  # all that Windows can wait on


@frozen
class Alarm:
    """The first time that a group went to Alerte."""

    trigger: Trigger
    group: str
    at: Point | None  # of the commando, the body or the noise


@frozen
class Outcome:
    seed: int
    winner: Side | None
    ending: Ending | None
    rounds: int
    alarm: Alarm | None
    fallen: tuple[Point, ...]  # where commandos were put out of action


@frozen
class Trial:
    """The game from which all start, and who plays it."""

    start: dict[str, Any]  # as it is saved, which can be sent to another process
    charging: bool = False
    own_defence: bool = False

    def game(self, seed: int) -> Mission:
        game = saving.structure(self.start)
        game.table.state.dice = Dice(seed)
        commandos = CommandoBot(CHARGING if self.charging else SNEAKING)
        return play_out(
            game, {Side.PROTAGONIST: commandos, Side.ANTAGONIST: SentryBot(seed if self.own_defence else None)}
        )

    def outcome(self, seed: int) -> Outcome:
        game = self.game(seed)
        table, verdict = game.table, game.table.clock.verdict
        fallen = [
            f for f in table.figures.values() if f.is_commando and f.is_corpse and f.id not in table.scenario.bystanders
        ]
        rounds = table.clock.round - (verdict is None)
        return Outcome(
            seed,
            game.winner,
            verdict.ending if verdict else None,
            rounds,
            first_alarm(game),
            tuple(f.at for f in fallen),
        )


def first_alarm(game: Mission) -> Alarm | None:
    at, places = None, {str(each.id): each.place for each in game.table.scenario.commandos}
    for event in game.events:
        match event:
            case events.Moved(strides):
                places |= {stride.figure: stride.end for stride in strides}
            case events.Spotted(what=what) if what is not Seen.ALERT:
                at = event.at
            case events.NoiseHeard(noise=noise):
                at = noise.at
            case (
                events.Bumped(into=name)
                | events.NoticeRolled(name)
                | events.Struck(figure=name)
                | events.Shot(figure=name)
            ):
                at = places.get(name, at)
            case events.AlarmChanged(group, trigger, state=Vigilance.ALERTE):
                return Alarm(trigger, group, at)
    return None


_trial: Trial | None = None  # in a worker, so that it is sent once and its shapes are worked out once


def _take_up(trial: Trial) -> None:
    global _trial
    _trial = trial
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer


def _outcome(seed: int) -> Outcome:
    assert _trial
    return _trial.outcome(seed)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(trial: Trial, seeds: Sequence[int], jobs: int) -> Iterator[Outcome]:
    """In the order of their seeds. A game depends on its seed alone, so the number of jobs changes nothing."""
    if min(jobs, len(seeds)) <= 1:
        yield from map(trial.outcome, seeds)
        return
    pool = ProcessPoolExecutor(
        min(jobs, len(seeds), _MOST_JOBS), multiprocessing.get_context("spawn"), _take_up, (trial,)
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
