"""Plays events one after another. The game is already past them: this is only what the players have been shown."""

from collections import deque
from collections.abc import Iterable

from attrs import frozen

from commandos.core.game import Event
from commandos.mission import events
from commandos.mission.retrace import retrace
from commandos.mission.state import Vigilance
from commandos.mission.view import View
from commandos.mission.wording.narration import Line, narrate
from commandos.ui.board.effects import duration

_CAUSES = (events.Spotted, events.NoiseHeard, events.Bumped)


@frozen
class Alert:
    """A group's going to Alerte, with what caused it."""

    cause: Event | None
    change: events.AlarmChanged


class Playback:
    def __init__(self, view: View) -> None:
        self.view = view
        self.shown: list[Event] = []
        self.alerts: list[Alert] = []  # since the last order of a player
        self.current: Event | None = None
        self._elapsed = 0.0
        self._queue: deque[Event] = deque()
        self._final = view

    @property
    def playing(self) -> bool:
        return self.current is not None or bool(self._queue)

    @property
    def fraction(self) -> float:
        return min(1.0, self._elapsed / max(1e-9, duration(self.current))) if self.current else 1.0

    def add(self, happened: Iterable[Event], final: View) -> None:
        self._queue.extend(happened)
        self._final = final
        self.advance(0)

    def skip(self) -> None:
        self.advance(float("inf"))

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while self.playing:
            if self.current is None:
                self._begin(self._queue.popleft())
            assert self.current
            if isinstance(self.current, events.Moved):
                self.view = retrace(self.view, self.current, self.fraction)
            if self._elapsed < duration(self.current):
                return
            self._elapsed -= duration(self.current)
            self.current = None
        self.view, self._elapsed = self._final, 0.0

    def _begin(self, event: Event) -> None:
        if isinstance(event, events.AlarmChanged) and event.state is Vigilance.ALERTE:
            self.alerts.append(Alert(self._cause_of(event), event))
        if not isinstance(event, events.Moved):
            self.view = retrace(self.view, event)
            self.shown.append(event)
        self.current = event

    def _cause_of(self, change: events.AlarmChanged) -> Event | None:
        if change.trigger in (events.Trigger.BE_HIT, events.Trigger.NOTICE_ATTACK, events.Trigger.SURVIVE_ATTACK):
            return None
        return next((e for e in reversed(self.shown) if isinstance(e, _CAUSES) and e.group == change.group), None)

    def lines(self) -> Iterable[tuple[int, Line]]:
        """The log, from its latest line back."""
        for index in reversed(range(len(self.shown))):
            event = self.shown[index]
            if not isinstance(event, events.PatrolSet) and (line := narrate(event, self.view)):
                yield index, line
