"""The gap finder on the board: for the defender as he sets up, and as a hint for one who plays alone."""

from itertools import groupby, takewhile

from attrs import frozen

from commandos.bots.mission.gap_results import Gap, Hint
from commandos.bots.worker import Job
from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.orders import FigureOrder, Order
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.doors import Open, Shut
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.movement import Lie, Move, Stand
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.rules.water import Dive
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, length
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_COLOUR = (255, 130, 235)  # nothing else on the table has it
_WAY_OUT = (190, 120, 185)
_SILENTLY = N_("A gap: {name} reaches the objective in round {round}, unseen and unheard.")
_BY_A_TRICK = N_("No silent gap, but {name} could be done by round {round} with no alarm.")
_ONE_HALT = 1.2  # inches: nearer than this, two labels would overlap
_ON_THE_WAY = (Move, Lie, Stand, Open, Shut, Hide, Dive)


def _is_a_guess(view: View) -> bool:
    return view.scenario.rules.fog and view.side is Side.PROTAGONIST


def draw_gap(pen: Pen, gap: Gap, guessed: bool = False) -> None:
    """Dashed where he crawls. Each halt has the rounds that he ends there."""
    for leg in gap.way_out:
        if length(leg.path):
            pen.line(_WAY_OUT, leg.path, 2, edged=True)
    for trick in gap.tricks:
        if isinstance(trick, Pebble):
            pen.badge(Emblem.RING, _COLOUR, trick.at)
    for leg in gap.legs:
        if length(leg.path):
            pen.line(palette.NIGHT, leg.path, 5)
            (pen.dashes if leg.gait is Gait.CRAWL else pen.line)(_COLOUR, leg.path, 3)
    halts: list[tuple[Point, list[int]]] = []
    for leg in gap.legs:
        if not halts or not halts[-1][0].within(_ONE_HALT, leg.path[-1]):
            halts.append((leg.path[-1], []))
        halts[-1][1].append(leg.round)
    for at, (first, *more) in halts:
        is_on_him = at.within(_ONE_HALT / 2, gap.legs[0].path[0])
        rounds = f"{first}–{more[-1]}" if more else str(first)
        pen.tag(rounds + "?" * guessed, at, _COLOUR, 11, -pen.layout.px(24) * is_on_him)


def _small_print(view: View, gap: Gap) -> list[str]:
    lines = []
    if gap.objective and len(view.scenario.objectives) > 1:
        lines.append(_("It leads to this objective: {name}.", name=terms.objective(view, gap.objective)))
    if gap.tricks:
        tricks = ", ".join(dict.fromkeys(order.summary(sandbox(view)) for order in gap.tricks))
        lines.append(_("It takes luck, and these tricks: {tricks}.", tricks=tricks))
    if gap.way_out:
        lines.append(
            _("The thin line goes on from there, with no alarm before round {round}.", round=gap.way_out[-1].round + 1)
        )
    if gap.luck:
        lines.append(_("These rolls must go well: {rolls}.", rolls=", ".join(_(die.label) for die in gap.luck)))
    if _is_a_guess(view):
        lines.append(
            _("The patrols’ next moves are unknown: it supposes that those you have seen carry on as they were.")
        )
    return lines


class GapFinder:
    """While it is on, it looks again after each change to the defence."""

    def __init__(self) -> None:
        self.on = False
        self._asked: tuple[View, Job[Gap | None]] | None = None

    def _job(self, view: View) -> Job[Gap | None]:
        if self._asked is None or self._asked[0] is not view:
            if self._asked:
                self._asked[1].withdraw()
            self._asked = view, Job("commandos.bots.mission.gap_finder:find_gap", view)
        return self._asked[1]

    def is_searching(self, view: View) -> bool:
        return self.on and not self._job(view).is_answered

    def gap(self, view: View) -> Gap | None:
        return self._job(view).answer if self.on and not self.is_searching(view) else None

    def verdict(self, view: View) -> list[Note]:
        if not self.on or self.is_searching(view):
            return [Note(_("Looking for a gap…"), palette.FADED)] * self.on
        if any(group.alert for group in view.groups.values()):
            return [Note(_("The alarm is already raised: there is nothing to slip past."))]
        if (gap := self.gap(view)) is None:
            return [Note(_("No gap found: nobody reaches the objective unseen and unheard."), palette.GOOD)]
        found = _(
            _BY_A_TRICK if gap.tricks else _SILENTLY,
            name=view.names.get(gap.figure) or _("a commando"),
            round=gap.legs[-1].round if gap.legs else view.clock.round,
        )
        return [Note(found, _COLOUR), *(Note(line, palette.FADED) for line in _small_print(view, gap))]


@frozen
class Step:
    """The next of a hint's orders: one commando's moves, and the lying low that goes with them."""

    figure: str
    orders: tuple[Order, ...]
    to: Point


def _leads_to(before: View, step: Step, view: View) -> bool:
    after = foresee(before, *step.orders).after
    return after is not None and (after.clock, after.figures) == (view.clock, view.figures)


class Advice:
    """A hint for the game as it stands. While it is being sought, the `earlier` one's way stays on the table."""

    def __init__(self, view: View, figure: str | None, earlier: "Advice | None" = None) -> None:
        self._earlier = earlier._gap if earlier else None
        self.view = view
        self._job: Job[Hint]
        self._followed: int  # of its orders
        if earlier and (step := earlier.step) and _leads_to(earlier.view, step, view):  # it still holds
            self._job, self._followed = earlier._job, earlier._followed + len(step.orders)
        else:
            self._job, self._followed = Job("commandos.bots.mission.gap_finder:hint", view, figure), 0

    def withdraw(self) -> None:
        self._job.withdraw()

    @property
    def is_searching(self) -> bool:
        return not self._job.is_answered

    @property
    def _hint(self) -> Hint:
        return self._job.answer

    @property
    def _gap(self) -> Gap | None:
        return self._earlier if self.is_searching else self._hint.gap

    @property
    def _this_turn(self) -> list[FigureOrder]:
        given = self._hint.gap.orders if self._hint.gap else self._hint.instead
        now = takewhile(lambda order: not isinstance(order, End), given)
        return [order for order in now if isinstance(order, FigureOrder)][self._followed :]

    @property
    def step(self) -> Step | None:
        """A click on its end follows the way's bends, which the shortest way would cut."""
        now = (
            [] if self.is_searching else list(takewhile(lambda order: isinstance(order, _ON_THE_WAY), self._this_turn))
        )
        moves = [order for order in now if isinstance(order, Move)]
        his = list(takewhile(lambda move: move.figure == moves[0].figure, moves))
        given = takewhile(lambda order: order not in moves[len(his) :], now)
        return Step(his[0].figure, tuple(given), his[-1].to) if his else None

    def draw(self, pen: Pen) -> None:
        if self._gap:
            draw_gap(pen, self._gap, _is_a_guess(self.view))
        if self.is_searching:
            return
        if step := self.step:
            pen.ring(_COLOUR, step.to, pen.layout.px(14) / pen.camera.zoom, 2.5)
        places = {name: figure.at for name, figure in self.view.figures.items()}
        for order in self._hint.instead:
            if isinstance(order, Move):
                pen.line(_COLOUR, [places[order.figure], order.to], 3, edged=True)
                pen.dot(_COLOUR, order.to)
                places[order.figure] = order.to
            elif isinstance(order, Charge | Shoot | Pebble):
                at = order.at if isinstance(order, Pebble) else places[order.target]
                pen.dashes(_COLOUR, [places[order.figure], at], 3)
                pen.badge(Emblem.RING if isinstance(order, Pebble) else Emblem.SWORDS, _COLOUR, at)

    def words(self) -> list[str]:
        if self.is_searching:
            return [_("Looking for a way…")]
        now = [self._told() or _("Nothing more for now: end the turn.")]
        now += [_("Click the ring to follow it, bends and all.")] * bool(self.step)
        if (gap := self._hint.gap) is None:
            return [_("No silent way from here. The bot would play this:"), *now]
        name, rounds = self.view.names[gap.figure], len(gap.legs)
        if not rounds:
            return [_("{name} is where he needs to be: act now.", name=name)]
        way = ngettext(
            "A silent way for {name}, in {count} round. First:",
            "A silent way for {name}, in {count} rounds. First:",
            rounds,
            name=name,
        )
        if gap.tricks:
            way = _("No silent way, but one with no alarm for {name}. First:", name=name)
        elif _is_a_guess(self.view):
            way = ngettext(
                "A guess at a way for {name}, in {count} round. First:",
                "A guess at a way for {name}, in {count} rounds. First:",
                rounds,
                name=name,
            )
        return [way, *now, *_small_print(self.view, gap)]

    def _told(self) -> str:
        """Each figure's orders, in a few words."""
        return " ".join(
            _(
                "{name}: {orders}.",
                name=self.view.names[name],
                orders=", ".join(word for word, _same in groupby(order.summary(sandbox(self.view)) for order in his)),
            )
            for name, his in groupby(self._this_turn, key=lambda order: order.figure)
        )
