"""Crawling, walking and running; lying down and standing up."""

import math
from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, number
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.events import Names
from commandos.games.mission.orders import AimedOrder, FigureOrder, order
from commandos.games.mission.rules import dragging, hiding, movement_cost, movement_steps, sight
from commandos.games.mission.rules.preconditions import check_composed, check_hands_free, check_turn
from commandos.games.mission.sentries.formation import follow
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import Figure, Gait, Phase, Vigilance
from commandos.games.mission.table import CONTACT, WIDEST_CONTACT, Table
from commandos.games.mission.text import terms
from commandos.games.mission.text.terms import inches
from commandos.geometry.plane import Path, Point, length, split

TOO_NEAR_TO_RUN = 8.0
SLACK = 1e-6
_LEEWAY = 8.0  # how much longer than the straight line a way is first taken to be

_SETS_OFF = {
    Gait.CRAWL: N_("{name} crawls {far}."),
    Gait.WALK: N_("{name} walks {far}."),
    Gait.RUN: N_("{name} runs {far}."),
}


@frozen
class SetOff(Event):
    IS_LOCAL = True

    figure: str
    gait: Gait
    to: Point
    distance: float  # as far as he got
    swims: bool = False

    def line(self, view: Names) -> Line:
        message = N_("{name} swims {far}.") if self.swims else _SETS_OFF[self.gait]
        return Line(_(message, name=view.names[self.figure], far=inches(self.distance)), Tone.QUIET)


@frozen
class Halted(Event):
    IS_LOCAL = True

    figure: str
    left: float

    def line(self, view: Names) -> Line:
        return Line(
            _(
                "{name} stops there, with {left} of {name:his|her} move left.",
                name=view.names[self.figure],
                left=inches(self.left),
            )
        )


@frozen
class PostureChanged(Event):
    figure: str
    prone: bool

    def line(self, view: Names) -> Line:
        message = N_("{name} lies down.") if self.prone else N_("{name} stands up.")
        return Line(_(message, name=view.names[self.figure]), Tone.QUIET)


def allowance(figure: Figure, gait: Gait) -> float:
    if figure.turn.allowance is not None:
        return figure.turn.allowance
    return movement_cost.pace(figure, gait) / (2 if figure.turn.stood_up and gait is not Gait.CRAWL else 1)


def movement_left(table: Table, figure: Figure, gait: Gait) -> float:
    """In inches of open ground. Those who drag together go as far as the most spent of them can."""
    draggers = dragging.team(table, figure)[0]
    left = min(0.0 if each.turn.halted else allowance(each, gait) - each.turn.moved for each in draggers)
    return max(0.0, left) / dragging.burden(table, figure, gait)


def is_threatened(table: Table, figure: Figure) -> bool:
    """Running is forbidden only between a commando and a sentry in Alerte who sees him."""
    if figure.fighter.has(Trait.TIRELESS) or not table.takes_orders(figure):
        return False
    for enemy in (each for each in table.around(figure.at, TOO_NEAR_TO_RUN + SLACK) if each.side is not figure.side):
        commando, sentry = (figure, enemy) if figure.is_commando else (enemy, figure)
        near = enemy.able and not (enemy.fleeing or enemy.hidden) and enemy.at.within(TOO_NEAR_TO_RUN, figure.at)
        if near and table.takes_orders(sentry) and sight.recognises(table, sentry, commando):
            return True
    return False


def check_gait(table: Table, figure: Figure, gait: Gait) -> None:
    """What moves and charges both need."""
    check_turn(table, figure, Phase.MOVE, even_knocked_down=gait is Gait.CRAWL)
    for enemy in table.opponents(figure):
        if figure.able:
            pinned = enemy.able or figure.turn.stood_up
        else:
            pinned = enemy.able and not any(friend.able for friend in table.opponents(enemy))
        if pinned:
            raise Refusal(_("{name} is in a melee with {enemy}.", name=figure, enemy=enemy))
    if figure.turn.charged or figure.turn.halted:
        raise Refusal(_("{name} can move no farther this turn.", name=figure))
    if gait is Gait.CRAWL and figure.able:
        _check_can_lie(figure)
    if figure.is_commando and figure.turn.gait not in (None, gait):
        raise Refusal(_("{name}’s first move has fixed {name:his|her} gait for this round.", name=figure))
    if gait is Gait.RUN and figure.swimming:
        raise Refusal(_("Nobody runs in deep water."))


def check_steady(figure: Figure) -> None:
    """What runs and charges both need."""
    if figure.turn.stood_up:
        raise Refusal(_("{name} has just got up, and can neither run nor charge.", name=figure))
    if figure.turn.balked:
        raise Refusal(_("{name} has balked at a charge, and can only walk.", name=figure))


def check_move(table: Table, figure: Figure, gait: Gait) -> None:
    for dragger in dragging.team(table, figure)[0]:
        check_gait(table, dragger, gait)
        if gait is Gait.RUN:
            check_steady(dragger)
            if dragger.turn.threatened:
                raise Refusal(_("{name} began the turn within 8″ of an enemy, in sight, and cannot run.", name=dragger))
    dragging.check_load(table, figure, gait)
    if movement_left(table, figure, gait) < SLACK:
        raise Refusal(_("{name} has no movement left.", name=figure))


def find_way(table: Table, figure: Figure, to: Point, gait: Gait) -> Path | None:
    """The best way round walls and enemies. Friends pass through friends."""
    far = figure.at.distance(to) + _LEEWAY
    while True:
        near = (each for each in table.around(figure.at, far + WIDEST_CONTACT) if each.side is not figure.side)
        enemies = [(enemy.at, enemy.radius) for enemy in near if enemy.in_play and enemy.id not in table.unseen]
        way = movement_cost.best_way(table, figure, figure.at, to, gait, enemies)
        if way is None or length(way) <= far:  # or else it may meet enemies who are farther off
            return way
        far = length(way) + _LEEWAY


def in_the_way(table: Table, figure: Figure, at: Point, touching_enemies: bool = False) -> Figure | None:
    """Whoever keeps a figure from ending a move here."""
    for other in table.around(at, WIDEST_CONTACT):
        if other.id != figure.id and other.id not in table.unseen and other.on_the_table and not other.is_body:
            keep_off = CONTACT if other.side is not figure.side and other.in_play and not touching_enemies else -1e-3
            if at.within(figure.radius + other.radius + keep_off, other.at) and table.terrain.within_reach(
                at, other.at
            ):
                return other
    return None


def check_room(table: Table, figure: Figure, at: Point, touching_enemies: bool = False) -> None:
    """Refuse unless he can stand here."""
    if not table.ground.holds(at):
        raise Refusal(
            _("That point is off the table, which is {x} by {y}.", x=table.ground.size.x, y=table.ground.size.y)
        )
    if table.terrain.is_deep(at) and not figure.swimming and not movement_cost.can_swim(figure):
        raise Refusal(_("{name} wears armour, and would drown in deep water.", name=figure))
    if not table.terrain.floor(at.on, evolve(movement_cost.walker(table, figure), swims=True)).has_room(at):
        raise Refusal(_("There is no room for {name}’s base there. Choose a point clear of walls.", name=figure))
    if other := in_the_way(table, figure, at, touching_enemies):
        if other.side is figure.side or touching_enemies or not other.in_play:
            raise Refusal(_("{name} stands there. Choose a free point.", name=other))
        raise Refusal(_("Only a charge may end in contact with {name}.", name=other))
    if (boat := table.site.boat_under(at)) and sum(
        f.in_play and f.id != figure.id and boat.holds(f.at) for f in table.figures.values()
    ) >= boat.hull.seats:
        raise Refusal(_("{boat}: there is no room for anyone else aboard.", boat=boat))


def short_of_others(table: Table, figure: Figure, way: Path) -> Path:
    """A way that he has not chosen, cut back until it ends on nobody."""
    while len(way) > 1 and in_the_way(table, figure, way[-1]):
        way = way[:-1] if table.terrain.climb_between(*way[-2:]) else split(way, length(way) - CONTACT)[0]
    return way


def plan(table: Table, figure: Figure, gait: Gait, to: Point) -> Path:
    """The way that this move would take, if it is legal."""
    check_move(table, figure, gait)
    to = table.ground.locate(to)
    check_room(table, figure, to)
    if gait is Gait.RUN and table.terrain.is_deep(to):
        raise Refusal(_("Nobody runs in deep water."))
    way = find_way(table, figure, to, gait)
    if way is None:
        raise Refusal(_("No way leads there."))
    cost, left = movement_cost.cost(table, figure, way), movement_left(table, figure, gait)
    if math.isinf(cost):
        raise Refusal(_("Only a boat goes up a fast current."))
    if cost > left + SLACK and (gait is Gait.CRAWL or movement_cost.as_far_as(table, figure, way, left) != way):
        far, left_over = number(cost, 2), number(left, 2)
        raise Refusal(
            _(
                "That way takes {far}″, and {name} can only go {left}″. Choose a nearer point.",
                far=far,
                name=figure,
                left=left_over,
            )
        )
    if any(leg.deep for leg in movement_cost.legs(table, figure, way)):
        for dragger in dragging.team(table, figure)[0]:
            if not (dragger.swimming or movement_cost.can_swim(dragger)):
                raise Refusal(_("{name} wears armour, and would drown in deep water.", name=dragger))
    return way


@order(*Gait, example="6 20")
@frozen
class Move(AimedOrder):
    gait: Gait
    to: Point

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for gait in Gait:
            if gait is not Gait.CRAWL or (figure.is_commando and not figure.is_creature) or not figure.able:
                yield cls(figure.id, gait, figure.at)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self | None:
        return None if under else evolve(self, to=at)

    def reach(self, table: Table) -> float:
        return movement_left(table, table.figures[self.figure], self.gait)

    def label(self, table: Table) -> str:
        return _(terms.GAITS[self.gait])

    def check(self, table: Table, figure: Figure) -> None:
        check_move(table, figure, self.gait)

    def apply(self, table: Table, figure: Figure) -> None:
        gait = self.gait
        way = plan(table, figure, gait, self.to)
        (_leader, *helpers), bodies = dragging.team(table, figure)
        stop = when_seen(table, figure, *helpers, *bodies)
        for dragger in (figure, *helpers):
            take_gait(table, dragger, gait)
        told = len(table.events)
        table.emit(SetOff(figure.id, gait, way[-1], length(way), table.terrain.is_deep(way[-1])))
        for body in bodies:
            body.disturbed = True
        if stop() or not movement_steps.march(
            table, follow(table, [figure, *bodies, *helpers], way, elbow_room=0), gait, stop
        ):
            covered = movement_steps.covered(table.events[told:], figure)
            cut_short = SetOff(figure.id, gait, figure.at, covered, table.terrain.is_deep(figure.at))
            table.events[told] = evolve(cut_short, changes=table.events[told].changes)
            if figure.able and not figure.turn.halted:
                table.emit(Halted(figure.id, movement_left(table, figure, gait)))


def when_seen(table: Table, *figures: Figure) -> movement_steps.Stop:
    """A commando stops where a group that he has just alerted sees him."""
    told = len(table.events)

    def stop() -> bool:
        nonlocal told
        news, told = table.events[told:] if figures[0].is_commando else [], len(table.events)
        alerted = (each.group for each in news if isinstance(each, AlarmChanged) and each.state is Vigilance.ALERTE)
        woken = [sentry for name in alerted for sentry in table.members(table.groups[name])]
        return any(sight.recognises(table, sentry, figure) for sentry in woken for figure in figures)

    return stop


def take_gait(table: Table, figure: Figure, gait: Gait) -> None:
    """A commando lies down to crawl, and stands up for anything else. Nobody runs in hiding."""
    if figure.turn.gait is not Gait.RUN:
        figure.turn.gait = gait
    if gait is Gait.RUN and figure.hidden:
        hiding.reveal(table, figure)
        table.settle()
    if figure.able:
        take_posture(table, figure, prone=gait is Gait.CRAWL)


@order("lie", label=N_("Lie down"), hint=N_("On the spot, before moving."), key="l")
@frozen
class Lie(FigureOrder):
    PRONE: ClassVar[bool] = True

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.is_commando and not figure.is_creature and figure.prone is not cls.PRONE:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.MOVE)
        if self.PRONE:
            _check_can_lie(figure)
            check_hands_free(figure)
        if figure.turn.gait is not None:
            raise Refusal(_("{name} can lie down or stand up only before {name:he|she} moves.", name=figure))
        if figure.prone is self.PRONE:
            raise Refusal(
                _("{name} is already prone.", name=figure)
                if self.PRONE
                else _("{name} is already standing.", name=figure)
            )

    def apply(self, table: Table, figure: Figure) -> None:
        take_posture(table, figure, self.PRONE)


@order("stand", label=N_("Stand up"), hint=N_("On the spot, before moving."), key="l")
@frozen
class Stand(Lie):
    PRONE: ClassVar[bool] = False


def _check_can_lie(figure: Figure) -> None:
    if not figure.is_commando or figure.is_creature:
        raise Refusal(_("Only commandos lie down and crawl, and never animals or daemons."))
    check_composed(figure)


def take_posture(table: Table, figure: Figure, prone: bool) -> None:
    if figure.prone is not prone:
        figure.prone = prone
        table.emit(PostureChanged(figure.id, prone))
        table.settle()
