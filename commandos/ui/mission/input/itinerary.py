"""What the commandos do over several rounds with no further click: the courses that they walk, and a wait."""

from collections.abc import Callable, Sequence

from commandos.engine.errors import why_not
from commandos.engine.events import Event, narrate
from commandos.engine.i18n import _
from commandos.games.mission.events import Moved
from commandos.games.mission.fog.events import Appeared
from commandos.games.mission.intentions import Course
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.courses import Snag, is_finished, next_leg
from commandos.games.mission.queries.safety import danger
from commandos.games.mission.rules.movement import check_move
from commandos.games.mission.rules.turn_sequence import End, TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.view import View, sandbox
from commandos.session.session import Session
from commandos.ui.mission.input.guide import has_done
from commandos.ui.mission.input.offers import offers_for
from commandos.ui.mission.input.safety_notes import safety_notes, snag_in_words

_PATIENCE = 5  # rounds in which no course goes on
_NEAR = 20.0  # under fog, a sentry who moves this near a commando is news
Give = Callable[[Sequence[Order]], bool]  # False if the orders were cut short


class Itinerary:
    def __init__(self, session: Session[View]) -> None:
        self._session, self._restarts = session, session.restarts
        self.courses = {course.figure: course for course in session.intentions.courses}
        self.is_waiting = False
        self.arrived: str | None = None  # whose course has just been finished
        self._until: int | None = None  # a round; or else until a course is finished
        self._gives_up_in = 0  # the round in which that is no longer waited for, unless somebody goes on before
        self.walked_in = session.intentions.walked_in or session.view.clock.round  # the round of the last legs
        self._logged = _since_their_turn(session.log)  # how much of the log has been looked through for news

    @property
    def has_work(self) -> bool:
        return self.is_waiting or (bool(self.courses) and self.walked_in != self._session.view.clock.round)

    @property
    def is_outdated(self) -> bool:
        """Whether the game has since gone back, or changed hands."""
        return self._restarts != self._session.restarts

    def keep_up(self) -> None:
        """With the game, in the commandos' turn. An undo, a retry or a change of seats drops everything."""
        session, view = self._session, self._session.view
        if self.is_outdated:
            if self.courses:
                session.notify(_("The courses are dropped."))
            self._restarts, self.courses, self.is_waiting = session.restarts, {}, False
        self.courses = {name: each for name, each in self.courses.items() if view.figures[name].able}
        if not self.has_work or self.walked_in == view.clock.round:
            self.walked_in, self._logged = view.clock.round, len(session.log)

    def why_not_wait(self) -> str | None:
        view = self._session.view
        if view.is_alarmed:
            return _("Nothing is sure while a group is in Alerte.")
        if view.clock.round == view.scenario.rounds:
            return _("This is the last round.")
        if view.scenario.rules.fog:
            log = self._session.log
            return _stirring(view, log[_since_their_turn(log) :]) or None
        return None if (told := danger(view)).rounds else safety_notes(view, "", told)[0].text

    def wait(self, until: int | None, give: Give) -> None:
        """One whose course has stopped in this round tries again first, if he can still move."""
        view = self._session.view
        self.is_waiting, self._until, self._gives_up_in = True, until, view.clock.round + _PATIENCE
        for course in list(self.courses.values()):
            figure = view.figures[course.figure]
            if not (figure.has_moved or why_not(check_move, sandbox(view), figure, course.gait)):
                self._walk(course, give)

    def carry_on(self, give: Give) -> None:
        """As a round begins, the legs that are safe are walked. Then a wait ends the turn, unless it is over."""
        session, now = self._session, self._session.view.clock.round
        if self.walked_in != now:
            self.walked_in, news = now, self._news(session.log[self._logged :])
            self.is_waiting &= not news and now != self._until
            halts = [] if news else [self._walk(course, give) for course in list(self.courses.values())]
            self.is_waiting &= self._until is not None or now < self._gives_up_in
            self._logged = len(session.log)
            said = _("The commandos stop. {why}", why=news) if news else " ".join(filter(None, halts))
            session.notify("" if self.is_waiting else said)
        elif why := self.why_not_wait() if not has_done(session.view) else None:
            self.is_waiting = False
            session.notify(_("The wait is over. {why}", why=why))
        else:
            self.is_waiting = give([End()])

    def _walk(self, course: Course, give: Give) -> str:
        """If he does not go on, it says why."""
        view, name = self._session.view, course.figure
        if isinstance(leg := next_leg(view, course), Snag):
            if not leg.sentry:  # no wait would mend it
                self._give_up(name)
            return _("{name} holds still: {why}.", name=view.names[name], why=snag_in_words(view, leg))
        self._gives_up_in = view.clock.round + _PATIENCE
        if not give(leg):
            self._give_up(name)
        elif is_finished(view := self._session.view, course):
            del self.courses[name]
            self.arrived = name
            self._until = self._until or view.clock.round + 1  # when he can act again
            self.is_waiting &= not any(each.urgent and not each.why_not for each in offers_for(view, name))
        return ""

    def _give_up(self, name: str) -> None:
        del self.courses[name]
        self.is_waiting = False

    def _news(self, happened: Sequence[Event]) -> str:
        """The first thing that makes the commandos stop, if there is any."""
        view = self._session.view
        for event in happened:
            if isinstance(event, Appeared) or (
                isinstance(event, AlarmChanged) and event.trigger is not Trigger.CALM_DOWN
            ):
                return line.text if (line := narrate(event, view)) else _("A sentry is in sight.")
        return _("Nothing is sure while a group is in Alerte.") if view.is_alarmed else _stirring(view, happened)


def _since_their_turn(log: Sequence[Event]) -> int:
    """Where the sentries' latest one begins."""
    return max(
        (n for n, event in enumerate(log) if isinstance(event, TurnBegan) and event.side is Side.ANTAGONIST), default=0
    )


def _stirring(view: View, happened: Sequence[Event]) -> str:
    """Under fog, a sentry who has moved or come into sight near a commando may be about to do anything."""
    squad = sandbox(view).force(Side.PROTAGONIST)
    for event in happened if view.scenario.rules.fog else ():
        names = (
            [each.figure for each in event.strides]
            if isinstance(event, Moved)
            else [event.figure]
            if isinstance(event, Appeared)
            else []
        )
        for man in filter(None, map(view.figures.get, names)):
            if man.group and man.in_play and any(each.at.within(_NEAR, man.at) for each in squad):
                return _("{name} is near, and may come this way.", name=man)
    return ""
