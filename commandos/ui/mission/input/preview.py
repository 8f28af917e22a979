"""Shows a forecast: the way, the noise, who hears, where he is seen, and the odds."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import shapely
from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.events import narrate
from commandos.engine.i18n import _
from commandos.engine.log import Tone, need, percent
from commandos.engine.replay import replay
from commandos.games.mission import rolls
from commandos.games.mission.events import Moved
from commandos.games.mission.intentions import Course
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.attack_odds import AttackOdds, charge_odds, melee_odds, shooting_odds
from commandos.games.mission.queries.coming_turns import coming_turns
from commandos.games.mission.queries.courses import Stop, course_beyond, later_stops
from commandos.games.mission.queries.forks import tests_in
from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.queries.pebble_odds import pebble_odds
from commandos.games.mission.queries.preview import Forecast, foresee
from commandos.games.mission.queries.risks import NoiseRisk, Risks, forks_of, risks_in
from commandos.games.mission.queries.safety import Safety, safety
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.rules import bombs, light, noise, pebbles, sight
from commandos.games.mission.rules.boats import Row
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.doors import nearly_at_hand
from commandos.games.mission.rules.movement import Halted, Move, PostureChanged
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.state import BombState, Figure, Vigilance
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, compass
from commandos.ui.game.renderer import Cursor
from commandos.ui.mission.input.risk_notes import cautions, hearers, noise_note
from commandos.ui.mission.input.safety_notes import course_notes, pebble_notes, safety_notes
from commandos.ui.mission.render.effects import draw_cause
from commandos.ui.mission.render.figures import draw_token
from commandos.ui.mission.render.plan_marks import draw_hearing, draw_stops
from commandos.ui.mission.render.props import draw_boat
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.pen import Pen, token_radius

_UNTOLD = (PostureChanged, Halted)


class Preview:
    """Worked out once for a place of the cursor, and drawn at every frame."""

    def __init__(
        self,
        view: View,
        figure: str,
        given: Sequence[Order],
        under: Figure | None = None,
        wish: Point | None = None,
        promises: bool = True,
        forecast: Forecast | None = None,
    ) -> None:
        """A move that falls short of a `wish` lays a course. It `promises` no safety if dice are to be rolled first."""
        forecast = forecast or foresee(view, *given)
        if move := next((order for order in reversed(given) if isinstance(order, Move)), None):
            figure, forecast = move.figure, evolve(forecast, order=move)  # it is shown as that, whoever then lies low
        self.forecast, self.figure, self.given, self.wish = forecast, figure, tuple(given), wish
        self.view, self._figure = view, view.figures[figure]
        self._strides = [stride for event in forecast.events if isinstance(event, Moved) for stride in event.strides]
        self._after = view.copy()
        for event in forecast.events:
            self._after = replay(self._after, event)
        self._seen = any(isinstance(event, Spotted) for event in forecast.events)
        self._heard = any(isinstance(event, NoiseHeard) for event in forecast.events)
        order = forecast.order
        self._lobbed = (
            isinstance(order, Pebble)
            and not forecast.refusal
            and pebbles.is_lobbed(sandbox(self._after), self._after.figures[figure], order.at)
        )
        self._risks, self._safety, self._stops = Risks(), Safety(0), list[Stop]()
        self._hearings = pebble_odds(view, order) if isinstance(order, Pebble) and not forecast.refusal else []
        is_quiet = promises and self._figure.is_commando and not (self._seen or self._heard)
        stays = (
            forecast.after and forecast.after.figures[figure].in_play and forecast.after.clock.side is view.clock.side
        )
        self._turns = coming_turns(forecast.after) if forecast.after and is_quiet and stays else None
        if self._turns and forecast.after:
            self._safety = safety(forecast.after, figure, last=0)
        self._steps, self.is_whole = self._work_out(), False
        self._notes = (
            [Note(forecast.refusal, palette.AMBER), *self.of_melee(view, figure, under)]
            if forecast.refusal
            else self._tell()
        )

    @cached_property
    def course(self) -> Course | None:
        move = self.forecast.order
        return course_beyond(self.view, move, self.wish) if self.wish and isinstance(move, Move) else None

    def play_on(self) -> None:
        """What is slow to work out comes a little at a time, so that the cursor never drags."""
        self.is_whole = not next(self._steps, False)

    def _work_out(self) -> Iterator[bool]:
        ways = []
        for fork in forks_of(self.view, self.forecast, self.given):
            ways.append(fork)
            yield True
        self._risks = risks_in(self.view, self.forecast, ways, told=self.forecast.events)
        yield True
        if not ((turns := self._turns) and (after := self.forecast.after)):
            return
        course = self.course
        yield True
        while not turns.is_whole and (course or not (self._safety.finding or self._safety.doubt)):
            turns.play_on()
            self._safety = self._safety if course else safety(after, self.figure)
            yield True
        for stop in later_stops(after, course) if course else ():
            self._stops.append(stop)
            yield True
        self._safety = self._safety if course else safety(after, self.figure)

    def _later_notes(self) -> list[Note]:
        view, after, stops = self.view, self.forecast.after, self._stops
        notes = [] if isinstance(self.forecast.order, Pebble) else cautions(view, self.figure, self._risks)
        notes += safety_notes(after, self.figure, self._safety) if after and self._turns else []
        if self.is_whole and stops and self.course:
            if self._safety.rounds:  # of this round's stop, which is not the spot under the cursor
                notes[-1:] = [Note(_("This round’s stop is safe"), palette.GOOD, bold=True)]
            notes += course_notes(view, self.course, stops)
        return notes

    @property
    def spots(self) -> list[Point]:
        """What it shows besides the way under the cursor."""
        ends = (stop.way[-1] for stop in self._stops)
        return [
            *ends,
            *(hearing.turned[0].at for hearing in self._hearings),
            *(each.end for each in self._strides[-1:]),
        ]

    @property
    def _scatter(self) -> int:
        """The farthest that a pebble can stray."""
        return pebbles.scatter_dice(self._lobbed) * rolls.SCATTER.faces

    @staticmethod
    def of_melee(view: View, figure: str, under: Figure | None) -> list[Note]:
        engaged = under and any(enemy.id == under.id for enemy in sandbox(view).opponents(view.figures[figure]))
        return _odds(view, melee_odds(view, figure, under.id), under.id) if engaged and under else []

    def _tell(self) -> list[Note]:
        view, forecast, order = self.view, self.forecast, self.forecast.order
        lines = filter(None, (narrate(event, view) for event in forecast.events if not isinstance(event, _UNTOLD)))
        notes = [
            Note(line.text, palette.PAPER if line.tone is Tone.QUIET else palette.TONES[line.tone], bold=n == 0)
            for n, line in enumerate(lines)
        ]
        table, ghost = sandbox(self._after), self._after.figures[self._figure.id]
        if isinstance(order, Move) and ghost.is_commando and not (self._seen or self._heard or forecast.first_roll):
            watched = any(
                table.takes_orders(sentry) and sight.recognises(table, sentry, ghost) for sentry in table.enemies(ghost)
            )
            quiet = (
                _("Neither seen nor heard, by those you know of")
                if view.scenario.rules.fog
                else _("Neither seen nor heard on the way")
            )
            notes.append(Note(_("In sight of a sentry in Alerte"), palette.RED) if watched else Note(quiet))
        for piece, _face in bombs.touches(table, ghost) if ghost.bombs and isinstance(order, Move) else ():
            if name := table.scenario.terrain[piece].name:
                notes.append(Note(_("In contact with: {name}", name=name), palette.BRASS))
        shut = [piece for piece, _face in nearly_at_hand(table, ghost) if piece not in table.site.opened]
        if shut and isinstance(order, Move) and not self.course:
            notes.append(Note(_("Just short of the door or window: click it, to stop against it."), palette.AMBER))
        if (roll := forecast.first_roll) and not any(tests_in(roll)) and (needed := need(roll.throws[0])):
            notes.append(Note(needed, palette.BRASS))
        if isinstance(order, Pebble):
            notes[:0] = [Note(_("Lobbed, to a point out of sight"), bold=True)] * self._lobbed
            notes.append(Note(_("A miss strays by up to {far}.", far=terms.inches(self._scatter)), palette.BRASS))
        if isinstance(order, Move) and light.lights_at_hand(table, ghost):
            notes.append(Note(_("In contact with a light that he can put out"), palette.BRASS))
        notes += pebble_notes(view, self._hearings) if isinstance(order, Pebble) else []
        if isinstance(order, Charge) and (attack := charge_odds(view, order)):
            notes += _odds(view, attack, order.target)
        elif isinstance(order, Shoot):
            notes += _odds(view, shooting_odds(view, order), order.target)
        return notes

    def draw(self, pen: Pen, is_last: bool = True, is_laid: bool = False) -> list[Note]:
        """Of the orders laid for one figure, only the last shows him. None shows its noise."""
        table, order, figure = sandbox(self._after), self.forecast.order, self._figure
        if self.forecast.refusal:
            return self._notes
        for event in self.forecast.events:
            draw_cause(pen, table, event)
        told = self._safety
        is_safe = told.rounds or not (figure.is_commando or self.forecast.first_roll)
        colour = (
            palette.RED
            if self._seen
            else palette.GOOD
            if is_safe
            else palette.PAPER
            if told.doubt and not told.finding
            else palette.AMBER
        )
        draw_stops(pen, self._stops, self.view.clock.round + 1)
        if isinstance(order, Row) and (boat := sandbox(self.view).site.boat_under(figure.at)):
            draw_boat(
                pen,
                evolve(boat, at=boat.at.ahead(boat.facing, order.distance), facing=compass(boat.facing + order.turn)),
            )
        for stride in self._strides:
            pen.line(colour, [stride.start, stride.end], 3, edged=True)
        for name in dict.fromkeys(stride.figure for stride in self._strides if is_last):
            draw_token(pen, table, table.figures[name], alpha=190)
        draw_noises(pen, () if is_laid else self._risks.noises)
        for hearing in self._hearings:
            draw_hearing(pen, hearing)
        if (
            isinstance(order, Move | Charge)
            and not is_laid
            and (footfall := noise.footfall(table.figures[figure.id], order.gait))
        ):
            pen.ring(palette.NOISE, footfall.at, noise.carries(table, footfall), 1.5, dashed=True)
        elif isinstance(order, Shoot):
            pen.line(palette.PAPER, [figure.at, table.figures[order.target].at], edged=True)
        elif isinstance(order, Pebble):
            _draw_throw(pen, table.figures[figure.id].at, order.at, self._lobbed, self._scatter)
        elif isinstance(order, Charge):
            pen.dashes(palette.PAPER, [table.figures[figure.id].at, table.figures[order.target].at], 2)
        elif not isinstance(order, Move) and (
            spot := getattr(order, "at", None) or getattr(order, "to", None) or getattr(order, "towards", None)
        ):
            pen.dashes(palette.PAPER, [table.figures[figure.id].at, spot], 2)
            pen.dot(palette.PAPER, spot)
        return [*self._notes, *self._later_notes()]


def draw_noises(pen: Pen, noises: Sequence[NoiseRisk]) -> None:
    for din in noises:
        for at in din.places:
            pen.ring(palette.NOISE, at, din.reach, 1.5, dashed=True)


def _draw_throw(pen: Pen, start: Point, at: Point, lobbed: bool, scatter: float) -> None:
    pen.wash(palette.BRASS, 36, at, scatter)
    pen.ring(palette.BRASS, at, scatter, 1.5)
    if lobbed:  # it bows towards the top of the screen, as a throw seen from the south would
        bow = min((compass(start.bearing(at) + turn) for turn in (90, -90)), key=lambda way: min(way, 360 - way))
        height = 0.3 * start.distance(at)
        arc = [start.towards(at, n / 16).ahead(bow, height * math.sin(math.pi * n / 16)) for n in range(17)]
        pen.line(palette.PAPER, arc, 2, edged=True)
    else:
        pen.dashes(palette.PAPER, [start, at], 2)
    pen.dot(palette.PAPER, at)


def _odds(view: View, attack: AttackOdds, target: str) -> list[Note]:
    outcomes = attack.outcomes
    parts = [
        *([_("comes to blows {chance}", chance=percent(attack.contact))] if attack.contact < 1 else []),
        *([_("unnoticed {chance}", chance=percent(attack.unnoticed))] if attack.unnoticed is not None else []),
        *([_("hit {chance}", chance=percent(attack.hit))] if attack.hit is not None else []),
        *(
            f"{_(terms.OUTCOMES[name], name=view.names[target])} {percent(outcomes[name])}"
            for name in ("out", "stunned", "knocked_down", "wounded")
            if outcomes[name] or name == "out"
        ),
    ]
    notes = [Note(", ".join(parts).capitalize(), palette.GOOD, bold=True)]
    if attack.spares:
        notes.append(Note(_("He will hold his blows."), palette.AMBER))
    if first := ", ".join(str(view.names[name]) for name in attack.forestalled_by):
        notes.append(Note(_("Unless he is felled first, by: {names}.", names=first), palette.AMBER))
    if attack.shot:
        notes.append(noise_note(view, attack.shot))
    if attack.rattle:
        text = _(
            "If he dies, rattle {chance}, heard by: {groups}",
            chance=percent(attack.rattle),
            groups=hearers(view, attack.overheard_by),
        )
        notes.append(Note(text, palette.AMBER if attack.overheard_by else palette.FADED))
    return notes


def defusing(view: View, figure: str, cursor: Cursor) -> list[Note]:
    """For a sentry whose player points at a bomb."""
    sentry = view.figures[figure]
    for bomb in view.bombs:
        if bomb.state is BombState.ARMED and not sentry.is_commando and bomb.at.within(0.5 + cursor.slack, cursor.at):
            hindrance = why_not(partial(bombs.check_defuser, sandbox(view), evolve(sentry, at=bomb.at), bomb))
            return [
                Note(hindrance, palette.AMBER)
                if hindrance
                else Note(_("In contact at the end of the turn, he will try to defuse it."), palette.BRASS)
            ]
    return []


class NextMoves:
    """Where the patrols go on their next turn, and all that they see on the way. Those that are unknown are marked so."""

    def __init__(self, view: View, figure: str | None) -> None:
        self.view = view
        rehearsal = Rehearsal(view, 1)
        self._unknown = [sandbox(view).members(view.groups[name]) for name in sorted(view.unknown_patrols)]
        self._strides = [stride for moved in rehearsal.moves() for stride in moved.strides if not stride.turn]
        self._table = sandbox(rehearsal.at(1))
        target = view.figures.get(figure or "")
        target = target if target and target.is_commando else None
        looks = [
            field
            for n in range(1, 9)
            for field in fields_of_view(sandbox(rehearsal.at(n / 8)), target)
            if field.state is not Vigilance.ALERTE
        ]
        self._swept = [
            shapely.union_all(
                [shapely.make_valid(field.prone if target and target.lies_low else field.standing) for field in looks]
            )
        ]

    def draw(self, pen: Pen) -> None:
        wash(pen.surface, pen.camera, self._swept, palette.NOISE, 60)
        for stride in self._strides:
            pen.line(palette.NOISE, [stride.start, stride.end], 2.5)
        for name in dict.fromkeys(stride.figure for stride in self._strides):
            draw_token(pen, self._table, self._table.figures[name], alpha=170)
        for sentries in filter(None, self._unknown):
            _draw_unknown(pen, sentries)


def _draw_unknown(pen: Pen, sentries: list[Figure]) -> None:
    """Arrows every way, since he may take any."""
    for sentry in sentries:
        reach = (token_radius(sentry, pen.camera, pen.layout) + pen.layout.px(20)) / pen.camera.zoom
        for bearing in range(0, 360, 45):
            pen.chevron(palette.AMBER, sentry.at.ahead(bearing, reach), bearing, 8, 2.5)
    pen.tag("…", sentries[0].at, palette.AMBER, 18, -pen.layout.px(48))
