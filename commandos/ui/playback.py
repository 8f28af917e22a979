"""Plays events one after another. The game is already past them: this is only what the players have been shown."""

from collections import deque
from collections.abc import Iterable

from attrs import frozen

from commandos.core.game import Event
from commandos.core.log import Line
from commandos.mission import events
from commandos.mission.game import Mission
from commandos.mission.retrace import retrace
from commandos.mission.scenario import Side
from commandos.mission.state import Vigilance
from commandos.mission.view import View, open_view
from commandos.mission.wording.narration import narrate
from commandos.ui.board.effects import duration

_UNLOGGED = (events.Moved, events.PatrolSet, events.Traded)
_BY_AN_ATTACK = (events.Trigger.BE_HIT, events.Trigger.NOTICE_ATTACK, events.Trigger.SURVIVE_ATTACK)
_CAUSES = (events.Spotted, events.NoiseHeard, events.Bumped, events.BombNoticed)


@frozen
class Alert:
    """A group's going to Alerte, with what caused it."""

    cause: Event | None
    change: events.AlarmChanged


def from_the_opening(game: Mission) -> tuple[View, list[Event]]:
    """The table as the set-up left it, with no secret, and all that has happened since."""
    state, skipped = game.opening or (game.table.state, len(game.events))
    return open_view(Side.PROTAGONIST, Mission(game.table.scenario, state=state).table), game.events[skipped:]


class Playback:
    def __init__(self, view: View, shown: Iterable[Event] = (), halts: bool = False) -> None:
        """If it `halts`, it waits on the cause of an alert before anybody moves on."""
        self._halts, self._unread, self.halted = halts, False, False
        self.view = view
        self.shown = [event for event in shown if not isinstance(event, _UNLOGGED)]
        self._begun: list[Event] = []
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
        if not self.playing:
            self.view = self.view.copy()  # it is about to be changed in place
        self._queue.extend(happened)
        self._final = final
        self.advance(0)

    @property
    def left(self) -> int:
        return len(self._queue)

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
                if self._unread and isinstance(self._queue[0], events.Moved | events.TurnBegan):
                    self._unread, self.halted = False, True
                if self.halted:
                    self._elapsed = 0.0
                    return
                self._begin(self._queue.popleft())
            assert self.current
            if isinstance(self.current, events.Moved):
                self.view = retrace(self.view, self.current, self.fraction)
            if self._elapsed < duration(self.current):
                return
            self._elapsed -= duration(self.current)
            self.current = None
        self.view, self._elapsed, self._unread = self._final, 0.0, False

    def _begin(self, event: Event) -> None:
        if isinstance(event, events.AlarmChanged) and event.state is Vigilance.ALERTE:
            self._unread = self._halts
            self.alerts.append(Alert(self._cause_of(event), event))
        if not isinstance(event, events.Moved):
            self.view = retrace(self.view, event)
        if not isinstance(event, _UNLOGGED):
            self.shown.append(event)
            self._begun.append(event)
        self.current = event

    def _cause_of(self, change: events.AlarmChanged) -> Event | None:
        """The latest sighting, noise or blow that concerns the group."""
        members = self._final.groups[change.group].members if change.group in self._final.groups else ()
        for event in reversed(self.shown[-60:]):
            if isinstance(event, _CAUSES) and event.group == change.group and change.trigger not in _BY_AN_ATTACK:
                return event
            victim = event.target if isinstance(event, events.Attack) else getattr(event, "victim", None)
            if victim in members and change.trigger in _BY_AN_ATTACK:
                return event
        return None

    def lines(self) -> Iterable[tuple[int, Line]]:
        """The log, from its latest line back."""
        for index in reversed(range(len(self.shown))):
            if line := narrate(self.shown[index], self._final):
                yield index, line
