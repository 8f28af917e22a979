"""Plays events one after another. The game is already past them: this is only what the players have been shown."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Generic, TypeVar

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone

ViewT = TypeVar("ViewT")


class Reel(ABC, Generic[ViewT]):
    def __init__(self, view: ViewT, shown: Iterable[Event] = ()) -> None:
        self.view = self._final = view
        self.shown = [event for event in shown if self._is_logged(event)]
        self.current: Event | None = None
        self._begun: list[Event] = []
        self._elapsed = self._length = 0.0
        self._queue: deque[Event] = deque()

    @abstractmethod
    def _is_logged(self, event: Event) -> bool: ...

    @abstractmethod
    def _begin(self, event: Event) -> float:
        """Returns how many seconds it takes."""

    @abstractmethod
    def _go_on(self, event: Event) -> None:
        """Bring the view as far as `fraction`."""

    @abstractmethod
    def _narrate(self, event: Event) -> Line | None: ...

    def _halts_before(self, event: Event) -> bool:
        return False

    @property
    def playing(self) -> bool:
        return self.current is not None or bool(self._queue)

    @property
    def fraction(self) -> float:
        return min(1.0, self._elapsed / self._length) if self.current and self._length else 1.0

    @property
    def left(self) -> int:
        return len(self._queue)

    def add(self, happened: Iterable[Event], final: ViewT) -> None:
        self._queue.extend(happened)
        self._final = final
        self.advance(0)

    def take_begun(self) -> list[Event]:
        """Those that have begun since this was last asked."""
        begun, self._begun = self._begun, []
        return begun

    def skip(self) -> None:
        self.advance(float("inf"))

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while self.playing:
            if self.current is None:
                if self._halts_before(self._queue[0]):
                    self._elapsed = 0.0
                    return
                self.current = self._queue.popleft()
                self._length = self._begin(self.current)
                if self._is_logged(self.current):
                    self.shown.append(self.current)
                    self._begun.append(self.current)
            self._go_on(self.current)
            if self._elapsed < self._length:
                return
            self._elapsed -= self._length
            self.current = None
        self.view, self._elapsed = self._final, 0.0

    def lines(self) -> Iterator[tuple[int, Line]]:
        """The log, from its latest line back."""
        told = ((n, line) for n in reversed(range(len(self.shown))) if (line := self._narrate(self.shown[n])))
        for (routine, side), lines in groupby(told, key=lambda each: (each[1].routine, each[1].side)):
            if not routine:
                yield from lines
            elif len(run := list(lines)) < 3:
                yield from run
            else:
                each = tuple(line.text for _n, line in reversed(run))
                yield run[-1][0], Line(_("{count} moves.", count=len(run)), Tone.QUIET, each, side=side)
