"""Another process for slow work, such as a bot's thinking or an import, so that the window never waits.

A thread would not do: shapely's prepared shapes are shared with the board, and are not safe across threads.
"""

import multiprocessing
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

from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import language, set_language

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[..., T] | str, *arguments: object) -> None:
        """Work that is named, as `module:function`, is imported only by the worker."""
        self.message = pickle.dumps((work, arguments, language()))
        self.outcome: tuple[T | None, str | list[Fault] | None] | None = None  # the answer, or what went wrong
        self.wanted = True
        _worker().put(self)

    @property
    def is_answered(self) -> bool:
        _worker().attend()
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


class _Worker:
    """It is sent one job at a time, so that sending never blocks and a stale one can still be dropped."""

    def __init__(self) -> None:
        self._waiting: deque[Job[Any]] = deque()
        self._asked: Job[Any] | None = None
        self._line: Connection | None = None

    def put(self, job: Job[Any]) -> None:
        self._waiting.append(job)
        self.attend()

    def _open(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        context.Process(target=_serve, args=(theirs,), daemon=True).start()
        theirs.close()
        self._is_ready = False
        return ours

    def attend(self) -> None:
        line = self._line = self._line or self._open()
        try:
            while line.poll():
                outcome, self._is_ready = line.recv(), True
                if self._asked:
                    self._asked.outcome, self._asked = outcome, None
            while self._is_ready and self._asked is None and self._waiting:
                if (job := self._waiting.popleft()).wanted:
                    self._asked = job
                    line.send_bytes(job.message)
        except (EOFError, OSError):
            for job in filter(None, (self._asked, *self._waiting)):
                job.outcome = None, "The worker has stopped."
            self._line, self._asked, self._waiting = None, None, deque()


_worker = cache(_Worker)


def _serve(line: Connection) -> None:
    """Until the window's end of the line closes, however that comes about."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        line.send(None)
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
