"""A move of several rounds: its leg of this round, and where the later ones would end."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from attrs import evolve, frozen

from commandos.engine.events import Event
from commandos.games.mission.events import Stride
from commandos.games.mission.gear import Gear
from commandos.games.mission.intentions import Course
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.coming_turns import FARTHEST, ComingTurns, coming_turns
from commandos.games.mission.queries.nearest_move import move_towards, nearest_place
from commandos.games.mission.queries.preview import Forecast, foresee
from commandos.games.mission.queries.safety import found_in, safety
from commandos.games.mission.rules import doors, hiding, movement, movement_cost, movement_steps
from commandos.games.mission.rules.doors import Force
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.items_and_captives import Take
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.movement_steps import Motion
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.water import Dive
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Path, Point, length, tidy
from commandos.geometry.terrain_pieces import OPENINGS

_WORTH_A_COURSE = 1.0  # inches. A click that overshoots by less means “as far as he can”
_THERE = 0.05
_ON_A_DOOR, _ON_AN_ITEM = 0.25, 0.5


class Trouble(Enum):
    BARRED = auto()
    TESTED = auto()  # it takes a die
    HEARD = auto()
    SEEN = auto()
    FOUND = auto()  # as the patrols then move


@frozen
class Snag:
    trouble: Trouble
    sentry: str = ""


@frozen
class Stop:
    """The end of one round's leg."""

    way: Path
    snag: Snag | None = None
    is_foreseen: bool = True


def course_beyond(view: View, move: Move, wish: Point) -> Course | None:
    """If this move falls well short of what was wished for, or that is a lock which he can pick."""
    table, figure = sandbox(view), view.figures[move.figure]
    if move.to.on == wish.on and move.to.within(_WORTH_A_COURSE, wish) and not _is_a_lock(table, figure, wish):
        return None
    course = course_to(view, figure.id, move.gait, wish)
    leg = movement_cost.as_far_as(table, figure, course.rest, movement.movement_left(table, figure, move.gait))
    rest = _rest_of(course.rest, leg)
    return evolve(course, rest=rest) if course.picks or length(rest) > _WORTH_A_COURSE else None


def course_to(view: View, name: str, gait: Gait, wish: Point) -> Course:
    table, figure = sandbox(view), view.figures[name]
    goal = tidy(nearest_place(table, figure, wish, gait))
    picks = _is_a_lock(table, figure, wish) and bool(_picking(table, evolve(figure, at=goal)))
    takes = item_at(view, wish)
    return Course(name, gait, goal, movement.find_way(table, figure, goal, gait) or (figure.at,), picks, takes)


def item_at(view: View, wish: Point) -> str | None:
    return next((item for item, at in view.site.items if at.on == wish.on and at.within(_ON_AN_ITEM, wish)), None)


def _is_a_lock(table: Table, figure: Figure, wish: Point) -> bool:
    near = table.terrain.touched(wish, _ON_A_DOOR, *OPENINGS) if Gear.LOCKPICKS in figure.gear else ()
    return any(doors.is_barred(table, figure, piece) for piece, _face in near)


def _picking(table: Table, figure: Figure) -> Force | None:
    return next(Force.candidates(table, figure), None) if doors.at_hand(table, figure) else None


def _rest_of(way: Path, leg: Path) -> Path:
    passed = sum(any(point.on == each.on and point.within(1e-6, each) for each in leg) for point in way)
    return (leg[-1], *way[passed:])


def _is_there(figure: Figure, course: Course) -> bool:
    return figure.at.on == course.goal.on and figure.at.within(_THERE, course.goal)


def is_finished(view: View, course: Course) -> bool:
    figure = view.figures[course.figure]
    return _is_there(figure, course) and not (course.picks and _picking(sandbox(view), figure))


def _found_by(after: View, name: str) -> str | None:
    finding = safety(after, name, last=0).finding
    return finding.sentry if finding and finding.figure in (name, *after.figures[name].drags) else None


def with_cover(view: View, move: Move, forecast: Forecast | None = None) -> tuple[tuple[Order, ...], Forecast]:
    """The move; and he then hides or dives, if that alone keeps the patrols from finding him."""
    if (after := (forecast := forecast or foresee(view, move)).after) and _found_by(after, move.figure):
        cover = (Dive if after.figures[move.figure].swimming else Hide)(move.figure)
        if (covered := foresee(after, cover)).after and not _found_by(covered.after, move.figure):
            return (move, cover), evolve(covered, events=(*forecast.events, *covered.events))
    return (move,), forecast


def _snag_in(event: Event) -> Snag | None:
    if isinstance(event, Spotted):
        return Snag(Trouble.SEEN, event.observer)
    if isinstance(event, NoiseHeard):
        return Snag(Trouble.HEARD, event.listener)
    return Snag(Trouble.TESTED) if isinstance(event, TrapReached | StripCrossed) else None


def next_leg(view: View, course: Course) -> tuple[Order, ...] | Snag:
    """This round's orders, if they take no die and nobody would notice him, on the way or as the patrols then move."""
    table, figure = sandbox(view), view.figures[course.figure]
    force = _picking(table, figure) if course.picks and _is_there(figure, course) else None
    orders, forecast = (
        ((force,), foresee(view, force))
        if force
        else with_cover(view, move_towards(table, figure, course.gait, course.goal))
    )
    if snag := next(filter(None, map(_snag_in, forecast.events)), None):
        return snag
    if forecast.after is None:
        return Snag(Trouble.BARRED if forecast.refusal else Trouble.TESTED)
    sentry = _found_by(forecast.after, course.figure)
    if sentry:
        return Snag(Trouble.FOUND, sentry)
    take = Take(course.figure, course.takes or "")
    takes = (
        course.takes
        and _is_there(forecast.after.figures[course.figure], course)
        and foresee(forecast.after, take).after
    )
    return (*orders, take) if takes else orders


def later_stops(view: View, course: Course) -> Iterator[Stop]:
    """From the next round on, as far as the patrols are foreseen. Past a shut door or a snag, nothing is."""
    table, turns = sandbox(view), coming_turns(view)
    figure = evolve(view.figures[course.figure], turn=TurnFlags(), prone=course.gait is Gait.CRAWL)
    is_foreseen = not (view.scenario.rules.fog or view.is_alarmed)
    is_on_it = course.rest and course.rest[0].on == figure.at.on and course.rest[0].within(_THERE, figure.at)
    way = course.rest if is_on_it else movement.find_way(table, figure, course.goal, course.gait) or (figure.at,)
    for ahead in range(1, FARTHEST + 1):
        leg = movement_cost.as_far_as(table, figure, way, movement.movement_left(table, figure, course.gait))
        if length(leg) < _THERE:
            yield from [Stop(leg, is_foreseen=False)] * course.picks
            break
        is_foreseen &= ahead < len(turns.turns) and leg[0].on == leg[-1].on
        is_foreseen &= all(each.door is None for each in movement_cost.legs(table, figure, leg))
        arrived = evolve(figure, at=leg[-1], swimming=table.terrain.is_deep(leg[-1]))
        arrived.hidden &= course.gait is not Gait.RUN and hiding.is_concealed(table, arrived)
        snag = _later_snag(view, turns, ahead, figure, arrived, leg, course.gait) if is_foreseen else None
        yield Stop(leg, snag, is_foreseen)
        figure, way, is_foreseen = arrived, _rest_of(way, leg), is_foreseen and not snag


def _later_snag(
    view: View, turns: ComingTurns, ahead: int, figure: Figure, arrived: Figure, leg: Path, gait: Gait
) -> Snag | None:
    for case in turns.turns[ahead]:
        for start, end in pairwise(leg):
            table = case[0].table.with_figure(evolve(figure, at=start, hidden=arrived.hidden))
            met = movement_steps.encounters(table, [Stride(figure.id, start, end, start.bearing(end))], Motion(gait))
            if snag := next(
                filter(None, (_snag_in(event) for _when, event in sorted(met, key=lambda each: each[0]))), None
            ):
                return snag
    finding = found_in(turns, ahead, view, arrived)
    if finding and gait is not Gait.RUN and hiding.is_concealed(sandbox(view), arrived):
        arrived.hidden = True
        finding = found_in(turns, ahead, view, arrived)
    return Snag(Trouble.FOUND, finding.sentry) if finding else None
