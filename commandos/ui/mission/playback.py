"""The reel of a mission, which stops on the cause of an alert."""

from collections.abc import Iterable

from attrs import frozen

from commandos.engine.events import Event, narrate
from commandos.engine.log import Line
from commandos.engine.replay import Changed, replay
from commandos.games.mission.events import Moved
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.bombs import BombNoticed
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.set_up import PatrolSet
from commandos.games.mission.rules.shop import Traded
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.rules.wounds import Attack
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import Vigilance
from commandos.games.mission.view import View, open_view
from commandos.ui.game.playback import Reel
from commandos.ui.mission.render.effects import duration

_UNLOGGED = (Changed, Moved, PatrolSet, Traded)
_BY_AN_ATTACK = (Trigger.BE_HIT, Trigger.NOTICE_ATTACK, Trigger.SURVIVE_ATTACK)
_CAUSES = {
    Trigger.HEAR_NOISE: NoiseHeard,
    Trigger.HEAR_SHOUT: NoiseHeard,
    Trigger.SEE_COMMANDO: Spotted,
    Trigger.SEE_CORPSE: Spotted,
    Trigger.SEE_ALERT: Spotted,
    Trigger.BUMP: Bumped,
    Trigger.RECOGNISE_BOMB: BombNoticed,
}


@frozen
class Alert:
    """A group's going to Alerte, with what caused it."""

    cause: Event | None
    change: AlarmChanged

    def is_stale(self, view: View) -> bool:
        """A line of sight would start from bare ground, once the sentry has gone."""
        if not isinstance(self.cause, Spotted) or self.cause.observer not in view.figures:
            return False
        return not view.figures[self.cause.observer].at.within(1, self.cause.eye)


def from_the_opening(game: Mission) -> tuple[View, list[Event]]:
    """The table as the set-up left it, with no secret, and all that has happened since."""
    state, skipped = game.opening or (game.table.state, len(game.events))
    return open_view(Side.PROTAGONIST, Mission(game.scenario, state=state).table), game.events[skipped:]


class Playback(Reel[View]):
    def __init__(self, view: View, shown: Iterable[Event] = (), halts: bool = False) -> None:
        """If it `halts`, it waits on the cause of an alert before anybody moves on."""
        super().__init__(view, shown)
        self._halts, self._unread, self.halted = halts, False, False
        self.alerts: list[Alert] = []  # since the last order of a player

    def add(self, happened: Iterable[Event], final: View) -> None:
        if not self.playing:
            self.view, self._unread = self.view.copy(), False  # it is about to be changed in place
        super().add(happened, final)

    def skip(self) -> None:
        """Go on from a halt; or else jump to the next one, or to the end."""
        if self.halted:
            self.halted = False
        else:
            super().skip()

    def _is_logged(self, event: Event) -> bool:
        return not isinstance(event, _UNLOGGED)

    def _halts_before(self, event: Event) -> bool:
        if self._unread and isinstance(event, Moved | TurnBegan):
            self._unread, self.halted = False, True
        return self.halted

    def _begin(self, event: Event) -> float:
        if isinstance(event, AlarmChanged) and event.state is Vigilance.ALERTE:
            self._unread = self._halts
            self.alerts.append(Alert(self._cause_of(event), event))
        if not isinstance(event, Moved):
            self.view = replay(self.view, event)
        return duration(event)

    def _go_on(self, event: Event) -> None:
        if isinstance(event, Moved):
            self.view = replay(self.view, event, self.fraction)

    def _narrate(self, event: Event) -> Line | None:
        return narrate(event, self._final)

    def _cause_of(self, change: AlarmChanged) -> Event | None:
        """The group's latest sighting, noise or blow of the sort that woke it. One from an earlier turn is old news."""
        members = self._final.groups[change.group].members if change.group in self._final.groups else ()
        for event in reversed(self.shown[-60:]):
            if isinstance(event, TurnBegan):
                break
            if type(event) is _CAUSES.get(change.trigger) and getattr(event, "group", None) == change.group:
                return event
            victim = event.target if isinstance(event, Attack) else getattr(event, "victim", None)
            if victim in members and change.trigger in _BY_AN_ATTACK:
                return event
        return None
