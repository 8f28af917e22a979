"""Another process in which the bots think, so that the window never waits for them.

A thread would not do: shapely's prepared shapes are shared with the board, and are not safe across threads.
"""

import multiprocessing
import signal
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar, cast

from commandos.bots.mission.gap_results import Gap, Hint
from commandos.games.mission.orders import Order
from commandos.games.mission.view import View

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, job: Callable[..., T], *arguments: object) -> None:
        self.message = job, arguments
        self.outcome: tuple[T | None, str | None] | None = None  # the answer, or what went wrong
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
            raise RuntimeError(failure)
        return cast(T, answer)

    def withdraw(self) -> None:
        self.wanted = False


class _Worker:
    """It is sent one question at a time, so that sending never blocks and a stale one can still be dropped."""

    def __init__(self) -> None:
        self._waiting: deque[Job[Any]] = deque()
        self._asked: Job[Any] | None = None
        self._line: Connection | None = None

    def put(self, question: Job[Any]) -> None:
        self._waiting.append(question)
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
                if (question := self._waiting.popleft()).wanted:
                    self._asked = question
                    line.send(question.message)
        except (EOFError, OSError):
            for question in filter(None, (self._asked, *self._waiting)):
                question.outcome = None, "The bots’ process has stopped."
            self._line, self._asked, self._waiting = None, None, deque()


_worker = cache(_Worker)


def _serve(line: Connection) -> None:
    """Until the window's end of the line closes, however that comes about."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        line.send(None)
        while True:
            job, arguments = line.recv()
            try:
                outcome: tuple[object, str | None] = job(*arguments), None
            except Exception:  # the window reports it, and saves the game
                outcome = None, traceback.format_exc()
            line.send(outcome)


# The jobs. They import the planner themselves, so that only the back room pays for it.

_at_work: dict[object, Any] = {}


def next_order(stint: object, view: View, defence_seed: int | None) -> Order:
    """Questions of one `stint` go to the same bot, which goes on with the turn that it has begun."""
    from commandos.bots.mission.play import bot_for

    if stint not in _at_work:
        _at_work.clear()
        _at_work[stint] = bot_for(view.side, defence_seed)
    return cast(Order, _at_work[stint].order(view))


def gap(view: View) -> Gap | None:
    from commandos.bots.mission.gap_finder import find_gap

    return find_gap(view)


def advice(view: View, figure: str | None) -> Hint:
    from commandos.bots.mission.gap_finder import hint

    return hint(view, figure)
