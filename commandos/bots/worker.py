"""Other processes for slow work, such as a bot's thinking or an import, so that the window never waits.

A thread would not do: shapely's prepared shapes are shared with the board, and are not safe across threads.
"""

import multiprocessing
import os
import pickle
import signal
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar, cast

from commandos.bots.batch import all_cores, collect_seldom
from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import language, set_language

T = TypeVar("T")

_MOST_WORKERS = 2  # each holds a planner's caches
_NICENESS = 5


class Job(Generic[T]):
    def __init__(self, work: Callable[..., T] | str, *arguments: object, pool: "Pool | None" = None) -> None:
        """Work that is named, as `module:function`, is imported only by the worker. Most jobs share one worker."""
        self.message = pickle.dumps((work, arguments, language()))
        self.outcome: tuple[T | None, str | list[Fault] | None] | None = None  # the answer, or what went wrong
        self.wanted = True
        self._pool = pool or _usual_pool()
        self._pool.put(self)

    @property
    def is_answered(self) -> bool:
        if self.outcome is None:
            self._pool.attend()
        return self.outcome is not None

    @property
    def answer(self) -> T:
        assert self.outcome
        answer, failure = self.outcome
        if failure:
            raise RuntimeError(failure) if isinstance(failure, str) else BadFile(failure)
        return cast(T, answer)

    def withdraw(self) -> None:
        self.wanted = False


class Pool:
    """Workers that take jobs from one queue. They start with the first job, and move on only when they are attended."""

    def __init__(self, size: int = 1, niceness: int = 0) -> None:
        self._size, self._niceness = size, niceness
        self._waiting: deque[Job[Any]] = deque()
        self._workers: list[_Worker] = []

    @classmethod
    def in_the_background(cls) -> "Pool":
        """For a long batch, which must leave the processor to the window and to the usual worker."""
        return cls(min(all_cores(), _MOST_WORKERS), _NICENESS)

    def put(self, job: Job[Any]) -> None:
        self._waiting.append(job)
        self._workers += [_Worker(self._niceness) for _missing in range(self._size - len(self._workers))]
        self.attend()

    def attend(self) -> None:
        try:
            for worker in self._workers:
                worker.attend(self._waiting)
        except (EOFError, OSError):
            self.close()

    def close(self) -> None:
        """End the workers, and fail whatever is unanswered. Another job would start new ones."""
        for job in filter(None, (*(worker.asked for worker in self._workers), *self._waiting)):
            job.outcome = None, "The worker has stopped."
        for worker in self._workers:
            worker.end()
        self._workers, self._waiting = [], deque()


_usual_pool = cache(Pool)


class _Worker:
    """It is sent one job at a time, so that sending never blocks and a stale one can still be dropped."""

    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        self._process.start()
        theirs.close()
        self._is_ready = False
        self.asked: Job[Any] | None = None

    def attend(self, waiting: deque[Job[Any]]) -> None:
        while self._line.poll():
            outcome, self._is_ready = self._line.recv(), True
            if self.asked:
                self.asked.outcome, self.asked = outcome, None
        while self._is_ready and self.asked is None and waiting:
            if (job := waiting.popleft()).wanted:
                self.asked = job
                self._line.send_bytes(job.message)

    def end(self) -> None:
        self._process.kill()
        self._line.close()


def _serve(line: Connection, niceness: int) -> None:
    """Until the window's end of the line closes, however that comes about."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):  # Windows lacks it
        os.nice(niceness)
    with suppress(EOFError, OSError):
        line.send(None)
        collect_seldom()
        while True:
            work, arguments, code = line.recv()
            set_language(code)
            try:
                work = resolve_name(work) if isinstance(work, str) else work
                outcome: tuple[object, object] = work(*arguments), None
            except BadFile as bad:
                outcome = None, bad.faults
            except Exception:  # the window reports it, and saves the game
                outcome = None, traceback.format_exc()
            line.send(outcome)
