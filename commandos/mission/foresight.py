"""What an order would do, found by giving it in a game imagined from one side's view."""

from fractions import Fraction
from functools import partial

from attrs import evolve, frozen

from commandos.core.errors import Refusal, why_not
from commandos.core.game import Event
from commandos.geometry.pieces import OPENINGS, SOLID
from commandos.geometry.plane import Point, length, split
from commandos.mission.events import InvestigationRolled
from commandos.mission.game import Mission
from commandos.mission.orders import Move, Order
from commandos.mission.rules import fights, going, movement
from commandos.mission.state import Figure, Gait
from commandos.mission.table import Table
from commandos.mission.view import View
from commandos.skirmish import odds

_BACK_OFF = 0.05
_MAGNET = 0.25


@frozen
class Forecast:
    """What is certain to happen, up to the first die that matters."""

    order: Order
    refusal: str | None = None
    events: tuple[Event, ...] = ()
    first_roll: Event | None = None  # what it needs is real; how it fell is not


def foresee(view: View, order: Order) -> Forecast:
    try:
        events = Mission.imagined(view).apply(order)
    except Refusal as why:
        return Forecast(order, str(why))
    # Whether a group will go and look changes nothing before its own turn.
    events = [event for event in events if not isinstance(event, InvestigationRolled)]
    certain = next((n for n, event in enumerate(events) if event.throws), len(events))
    return Forecast(order, None, tuple(events[:certain]), next(iter(events[certain:]), None))


def tidy(point: Point) -> Point:
    """A point that is short to write in an order."""
    return Point(round(point.x, 2), round(point.y, 2), point.on)


def nearest_place(table: Table, figure: Figure, wish: Point, gait: Gait = Gait.WALK) -> Point:
    """Where he can stand nearest to a point. One that all but touches a wall is taken right up to it."""
    for _piece, face in table.terrain.touched(wish, figure.radius + _MAGNET, *SOLID, *OPENINGS)[:1]:
        if not wish.within(1e-6, face):
            wish = face.ahead(face.bearing(wish), figure.radius + 0.02)
    floor = going.floor_for(table, figure, wish.on, gait)
    place = floor.nearest_room(wish)
    if movement.find_way(table, figure, place, gait):
        return place
    return going.floor_for(table, figure, gait=gait).nearest_room(
        wish._replace(on=figure.at.on), reached_from=figure.at
    )


def move_towards(table: Table, figure: Figure, gait: Gait, wish: Point) -> Move:
    """The legal move that goes farthest on the way to a point; the wish itself, to be refused, if there is none."""
    way = movement.find_way(table, figure, nearest_place(table, figure, wish, gait), gait) or (figure.at,)
    way = going.as_far_as(table, figure, way, movement.movement_left(table, figure, gait))
    # Rounding, or someone standing there, may rule out the very end of the way.
    for attempt in range(40):
        shorter = length(way) - (0.0, 0.01, _BACK_OFF * attempt)[min(attempt, 2)]
        to = tidy(split(way, shorter)[0][-1])
        if shorter >= _BACK_OFF and not why_not(partial(movement.plan, table, figure, gait, to)):
            return Move(figure.id, gait, to)
    return Move(figure.id, gait, tidy(wish))


def blow_odds(table: Table, attacker: Figure, defender: Figure, first_round: bool = True) -> dict[str, Fraction]:
    """The exact chances of his blows, as things stand."""
    stance = fights.stance(table, attacker, defender)
    stance = stance if first_round else evolve(stance, first_round=False)
    return odds.outcomes(odds.melee_odds(attacker.armed, stance, defender.armed, defender.condition))
