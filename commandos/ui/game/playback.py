"""Plays events one after another. The game is already past them: this is only what the players have been shown."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Generic

from commandos.engine.events import Event, narrate
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.ui.game.glossary import Glossary
from commandos.ui.game.renderer import Alert, Frame, Renderer, SceneT


class Playback(Generic[SceneT]):
    def __init__(
        self,
        renderer: Renderer[SceneT],
        view: SceneT,
        shown: Iterable[Event] = (),
        halts: bool = False,
        glossary: Glossary | None = None,
    ) -> None:
        """If it `halts`, it waits on the cause of an alert before anybody moves on."""
        self._renderer, self._halts, self._glossary = renderer, halts, glossary
        self.view = self.final = view
        self.shown = [event for event in shown if renderer.is_logged(view, event)]
        self.current: Event | None = None
        self.alerts: list[Alert] = []  # since a player's last order
        self.ordered_at: int | None = None  # how many had been shown by then
        self.halted = self._unread = False
        self._begun: list[Event] = []
        self._elapsed = self._length = 0.0
        self._queue: deque[Event] = deque()

    @property
    def playing(self) -> bool:
        return self.current is not None or bool(self._queue)

    @property
    def fraction(self) -> float:
        return min(1.0, self._elapsed / self._length) if self.current and self._length else 1.0

    @property
    def frame(self) -> Frame[SceneT]:
        return Frame(self.view, self.current, self.fraction, self.playing)

    @property
    def left(self) -> int:
        return len(self._queue)

    def add(self, happened: Iterable[Event], final: SceneT, by_a_player: bool = False) -> None:
        if not self.playing:
            self.view, self._unread = self._renderer.copy(self.view), False  # it is about to be changed in place
            if by_a_player:
                self.alerts, self.ordered_at = [], len(self.shown)
        self._queue.extend(happened)
        self.final = final
        self.advance(0)

    def take_begun(self) -> list[Event]:
        """Those that have begun since this was last asked."""
        begun, self._begun = self._begun, []
        return begun

    def skip(self) -> None:
        """Go on from a halt; or else jump to the next one, or to the end."""
        if self.halted:
            self.halted = False
        else:
            self.advance(float("inf"))

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while self.playing:
            if self.current is None:
                if self._unread and self._renderer.moves_on(self._queue[0]):
                    self._unread, self.halted = False, True
                if self.halted:
                    self._elapsed = 0.0
                    return
                together = None if self._unread else self._renderer.together(self._queue)  # it would pass the halt
                self.current, parts = together or (self._queue[0], [self._queue[0]])
                self._begin(self.current, [self._queue.popleft() for _part in parts])
            self.view = self._renderer.go_on(self.view, self.current, self.fraction)
            if self._elapsed < self._length:
                return
            self._elapsed -= self._length
            self.current = None
        self.view, self._elapsed = self.final, 0.0

    def _begin(self, event: Event, parts: Iterable[Event]) -> None:
        renderer = self._renderer
        if alert := renderer.alert(self.final, event, self.shown):
            self._unread = self._halts
            self.alerts.append(alert)
        self._length, self.view = renderer.duration(self.view, event), renderer.begin(self.view, event)
        logged = [part for part in parts if renderer.is_logged(self.final, part)]
        self.shown += logged
        self._begun += logged

    def explanation(self, event: Event) -> str | None:
        return self._glossary.meaning(event, self.shown) if self._glossary else None

    def _told(self) -> Iterator[tuple[int, Line]]:
        for n in reversed(range(len(self.shown))):
            if line := narrate(self.shown[n], self.final):
                if meaning := self.explanation(self.shown[n]):
                    yield n, Line(meaning)
                yield n, line

    def lines(self) -> Iterator[tuple[int, Line]]:
        """The log, from its latest line back."""
        for (routine, side), lines in groupby(self._told(), key=lambda each: (each[1].routine, each[1].side)):
            if not routine:
                yield from lines
            elif len(run := list(lines)) < 3:
                yield from run
            else:
                each = tuple(line.text for _n, line in reversed(run))
                yield run[-1][0], Line(_("{count} moves.", count=len(run)), Tone.QUIET, each, side=side)
