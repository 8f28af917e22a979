"""What an order would do, found by giving it in a game imagined from one side's view."""

from collections.abc import Callable
from functools import partial

from attrs import frozen

from commandos.core.errors import Refusal
from commandos.core.game import Event
from commandos.geometry.plane import Point, length, split
from commandos.mission.events import InvestigationRolled
from commandos.mission.game import Mission
from commandos.mission.orders import Move, Order
from commandos.mission.rules import movement
from commandos.mission.state import Figure, Gait
from commandos.mission.table import Table
from commandos.mission.view import View

_BACK_OFF = 0.05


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


def why_not(check: Callable[[], object]) -> str | None:
    """The reason for which one of the rules' checks refuses, if it does."""
    try:
        check()
    except Refusal as why:
        return str(why)
    return None


def tidy(point: Point) -> Point:
    """A point that is short to write in an order."""
    return Point(round(point.x, 2), round(point.y, 2), point.on)


def move_towards(table: Table, figure: Figure, gait: Gait, wish: Point) -> Move:
    """The legal move that goes farthest on the way to a point; the wish itself, to be refused, if there is none."""
    floor = table.terrain.floor(figure.radius)
    goal = floor.nearest_room(wish, reached_from=figure.at)
    way = movement.find_way(table, figure, goal) or (figure.at,)
    distance = min(length(way), movement.movement_left(figure, gait))
    # Rounding, or someone standing there, may rule out the very end of the way.
    for attempt in range(40):
        shorter = distance - (0.0, 0.01, _BACK_OFF * attempt)[min(attempt, 2)]
        to = tidy(split(way, shorter)[0][-1])
        if shorter >= _BACK_OFF and not why_not(partial(movement.plan, table, figure, gait, to)):
            return Move(figure.id, gait, to)
    return Move(figure.id, gait, tidy(wish))
