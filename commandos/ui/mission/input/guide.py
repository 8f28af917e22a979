"""Help for a player: the commandos' hint if he asks for it, or else a guided mission's current lesson."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from commandos.engine.i18n import _, in_both
from commandos.engine.log import percent
from commandos.games.mission.intentions import SparedOdds
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.attack_odds import charge_odds
from commandos.games.mission.queries.pebble_odds import pebble_odds
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.objectives import Progress
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.scenario.schema import Cue, Side
from commandos.games.mission.tutorial import current_lesson, fixed_dice, lessons_for
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.renderer import Cursor
from commandos.ui.mission.input.hints import Advice, Step
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button

_RING = 0.55
_ACTIONS = {Cue.WALK: "walk", Cue.CRAWL: "crawl", Cue.PEBBLE: "pebble", Cue.KILL: "walk"}


@frozen
class Lesson:
    words: tuple[str, ...] = ()
    marks: tuple[Point, ...] = ()
    figure: str | None = None  # to be picked for the player, with the name of an action
    action: str | None = None
    number: int = 0
    dice: tuple[str, ...] = ()


def has_done(view: View) -> bool:
    """Whether the commandos, whose turn it is, only have to see the round out."""
    return view.clock.side is Side.PROTAGONIST and set(view.progress) == {Progress.MET}


def _alarm_lesson(side: Side) -> Lesson:
    if side is Side.PROTAGONIST:
        told = _(
            "A group in Alerte hunts you, and shouts for the others. Charge it and fight, or run for the objective."
        )
    else:
        told = _(
            "You now move the men in Alerte. Move or charge first, and then click Alarm to rouse those in earshot."
        )
    return Lesson((_("Alerte!"), told))


def _caveats(view: View, number: int) -> Iterator[str]:
    """The commandos' lessons are written for an open table, and for a player who keeps in step with them."""
    cues = [each.until for each in lessons_for(view.scenario, view.side)]
    meant_for = 1 + cues[: number - 1].count(Cue.END)
    if Cue.END in cues[number:] and view.clock.round > meant_for:
        yield _("This was meant for round {round}, and the patrols have moved on: trust the card.", round=meant_for)
    elif view.scenario.rules.fog and view.side is Side.PROTAGONIST and view.clock.round == 1:
        yield _("The lessons are meant for a game without fog: here, nothing is green.")


def _lesson(session: Session[View], duties_met: bool | None) -> Lesson:
    view = session.view
    if has_done(view):
        return Lesson((_("Every objective is met."), _("End the turn: the verdict comes as the round ends.")))
    if not (
        view.scenario.lessons
        and view.clock.side is view.side
        and (now := current_lesson(view, session.log, duties_met))
    ):
        return Lesson()
    if view.is_alarmed:
        return _alarm_lesson(view.side)
    number, lesson = now
    heading = _("Lesson {number} of {last}", number=number, last=len(lessons_for(view.scenario, view.side)))
    words = heading, str(lesson.text), *_caveats(view, number)
    dice = lesson.dice if session.bots else ()  # never at another player's expense
    return Lesson(words, lesson.marks, lesson.figure or None, _ACTIONS.get(lesson.until), number, dice)


def _real_odds(view: View, order: Order) -> str:
    if isinstance(order, Pebble) and (hearings := pebble_odds(view, order)):
        hears, comes = percent(hearings[0].hears), percent(hearings[0].comes)
        return _(
            "Those dice were fixed. The real odds: heard {hears}, and comes to look {comes}.", hears=hears, comes=comes
        )
    if isinstance(order, Charge) and (attack := charge_odds(view, order)):
        unnoticed, out = percent(attack.unnoticed or 0), percent(attack.outcomes["out"])
        return _(
            "Those dice were fixed. The real odds: unnoticed {unnoticed}, and a kill {out}.",
            unnoticed=unnoticed,
            out=out,
        )
    return ""


class Guide:
    def __init__(self, session: Session[View]) -> None:
        self._session, self.lesson = session, Lesson()
        self.advice: Advice | None = None
        self._hinting = False  # so a new hint is sought after each order
        self.spared = session.intentions.spared

    @property
    def _may_hint(self) -> bool:
        return self._session.bots == {Side.ANTAGONIST}

    @property
    def is_searching(self) -> bool:
        return self.advice is not None and self.advice.is_searching

    def refresh(self, figure: str | None, duties_met: bool | None = None) -> None:
        lesson, earlier = _lesson(self._session, duties_met), self.advice
        self._hinting &= lesson.number == self.lesson.number  # or a hint would hide the next lesson
        self.lesson = lesson
        self.drop_the_hint()
        if self._hinting and self._may_hint:
            self.advice = Advice(self._session.view, figure, earlier)

    def drop_the_hint(self) -> None:
        if self.advice:
            self.advice.withdraw()
        self.advice = None

    def _toggle(self, figure: str | None) -> None:
        self._hinting = not self._hinting
        self.refresh(figure)

    def buttons(self, figure: str | None, in_command: bool) -> list[Button]:
        hint = _(
            "A silent way to the objective, round by round and dashed where he crawls; or else what the bot would do."
        )
        cannot = None if in_command else _("Wait for your turn.")
        return [
            Button("hint", _("Hint"), partial(self._toggle, figure), hint, cannot, "i", lit=self._hinting)
        ] * self._may_hint

    def words(self) -> list[str]:
        if self.advice and not has_done(self._session.view):
            return self.advice.words()
        spared = self.spared
        return [
            *self.lesson.words,
            *([str(spared.words)] if spared and self.lesson.number == spared.lesson + 1 else []),
        ]

    def fix_the_dice(self, order: Order) -> None:
        """Just before an order, so that no die can spoil the lesson for one who follows it."""
        view = self._session.view
        if fixed := fixed_dice(view, self.lesson.dice, order):
            if str(odds := in_both(partial(_real_odds, view, order))):
                self.spared = SparedOdds(self.lesson.number, odds)
            for dice in fixed:
                self._session.give(dice)

    def notes_on(self, given: Sequence[Order]) -> list[Note]:
        is_fixed = self.lesson.dice and any(isinstance(order, Pebble | Charge) for order in given)
        return [Note(_("In this lesson, the dice are fixed in your favour."), palette.NOISE)] if is_fixed else []

    def step_at(self, cursor: Cursor) -> Step | None:
        step, under = self.advice and self.advice.step, self._session.view.figures.get(cursor.under)
        if (
            step
            and step.to.within(cursor.slack, cursor.at)
            and not (under and under.in_play and under.id != step.figure)
        ):
            return step
        return None

    def snap(self, cursor: Cursor) -> Cursor:
        """A click within a ring is a click on its very centre, where the hint or the lesson is known to work."""
        if step := self.step_at(cursor):
            return evolve(cursor, at=step.to, under="")
        return evolve(cursor, at=next((mark for mark in self.lesson.marks if mark.within(_RING, cursor.at)), cursor.at))

    def draw(self, pen: Pen) -> None:
        if self.advice:
            self.advice.draw(pen)
            return
        for mark in self.lesson.marks:
            pen.wash(palette.NIGHT, 130, mark, _RING)
            pen.ring(palette.NOISE, mark, _RING, 3)
            pen.dot(palette.NOISE, mark, 2)
