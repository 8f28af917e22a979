"""What the commandos do over several rounds with no further click: the courses that they walk, and a wait."""

from collections.abc import Callable, Sequence

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.games.mission.events import Moved
from commandos.games.mission.fog.events import Appeared
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.courses import Course, Snag, is_finished, next_leg
from commandos.games.mission.queries.safety import Doubt, danger
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.view import View, sandbox
from commandos.session.session import Session
from commandos.ui.mission.input.guide import has_done
from commandos.ui.mission.input.offers import offers_for
from commandos.ui.mission.input.safety_notes import safety_notes, snag_in_words

_NEAR = 20.0  # under fog, a sentry who moves this near a commando is news
Give = Callable[[Sequence[Order]], bool]  # False if the orders were cut short


class Itinerary:
    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self.courses: dict[str, Course] = {}
        self.is_waiting = False
        self._until: int | None = None  # a round; or else until somebody arrives
        self._walked_in, self._logged = session.view.clock.round, 0  # the round of the last legs, and the log's length

    @property
    def has_work(self) -> bool:
        return self.is_waiting or (bool(self.courses) and self._walked_in != self._session.view.clock.round)

    def keep_up(self) -> None:
        """With the game, in the commandos' turn. An undo drops everything."""
        view, logged = self._session.view, len(self._session.log)
        if logged < self._logged:
            self.courses, self.is_waiting = {}, False
        self.courses = {name: each for name, each in self.courses.items() if view.figures[name].able}
        if not self.has_work or self._walked_in == view.clock.round:
            self._walked_in, self._logged = view.clock.round, logged

    def why_not_wait(self) -> str | None:
        view = self._session.view
        table = sandbox(view)
        if any(group.alert and (table.members(group) or view.scenario.rules.fog) for group in view.groups.values()):
            return _("Nothing is sure while a group is in Alerte.")
        if view.clock.round == view.scenario.rounds:
            return _("This is the last round.")
        told = danger(view)
        return None if told.rounds or told.doubt is Doubt.FOG else safety_notes(view, "", told)[0].text

    def wait(self, until: int | None) -> None:
        """A course that has stopped in this round is tried again first."""
        self.is_waiting, self._until, self._walked_in, self._logged = True, until, 0, len(self._session.log)

    def carry_on(self, give: Give) -> None:
        """As a round begins, the legs that are safe are walked. Then a wait ends the turn, unless it is over."""
        session = self._session
        if self._walked_in != session.view.clock.round:
            self._walked_in, news = session.view.clock.round, self._has_news(session.log[self._logged :])
            self.is_waiting &= not news and session.view.clock.round != self._until
            said = [_("The commandos stop: something has changed.")] if news else self._walk(give)
            self._logged = len(session.log)
            session.notify(" ".join(said) if not self.is_waiting else "")
        elif why := self.why_not_wait() if not has_done(session.view) else None:
            self.is_waiting = False
            session.notify(_("The wait is over. {why}", why=why))
        else:
            self.is_waiting = give([End()])

    def _walk(self, give: Give) -> list[str]:
        """Says who does not go on, and why."""
        said = []
        for name, course in list(self.courses.items()):
            view = self._session.view
            if view.figures[name].has_moved or view.figures[name].turn.busy:
                continue
            if isinstance(leg := next_leg(view, course), Snag):
                said.append(_("{name} holds still: {why}.", name=view.names[name], why=snag_in_words(view, leg)))
            if (isinstance(leg, Snag) and not leg.sentry) or not (isinstance(leg, Snag) or give(leg)):
                del self.courses[name]  # no wait would mend it
                self.is_waiting = False
            elif is_finished(view := self._session.view, course):
                del self.courses[name]
                self._until = view.clock.round + 1  # when he can act again, unless he has something to do here
                self.is_waiting &= not any(each.urgent and not each.why_not for each in offers_for(view, name))
        return said

    def _has_news(self, happened: Sequence[Event]) -> bool:
        view = self._session.view
        if any(group.alert and sandbox(view).members(group) for group in view.groups.values()):
            return True
        squad = sandbox(view).force(Side.PROTAGONIST)
        for event in happened:
            if isinstance(event, Appeared) or (
                isinstance(event, AlarmChanged) and event.trigger is not Trigger.CALM_DOWN
            ):
                return True
            for stride in event.strides if isinstance(event, Moved) and view.scenario.rules.fog else ():
                if all(each.id != stride.figure for each in squad) and any(
                    each.at.within(_NEAR, stride.end) for each in squad
                ):
                    return True
        return False
