"""From a point that a player wishes for to a move that the rules allow."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import shapely

from commandos.engine.errors import Refusal, why_not
from commandos.games.mission.rules import movement, movement_cost
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, length, split, tidy
from commandos.geometry.terrain_pieces import OPENINGS, SOLID

_BACK_OFF = 0.05
_MAGNET = 0.25
_ON_IT = 0.2  # half the thickness with which a wall or a door is drawn


def nearest_place(table: Table, figure: Figure, wish: Point, gait: Gait = Gait.WALK) -> Point:
    """Where he can stand nearest to a point. One that all but touches a wall is taken right up to it."""
    for piece, face in table.terrain.touched(wish, figure.radius + _MAGNET, *SOLID, *OPENINGS)[:1]:
        is_a_line = not table.ground.pieces[piece].kind.is_area
        if is_a_line and wish.within(_ON_IT, face) and (side := _nearer_side(table, figure, piece, face, gait)):
            return side
        if not wish.within(1e-6, face):
            wish = face.ahead(face.bearing(wish), figure.radius + 0.02)
    floor = movement_cost.floor_for(table, figure, wish.on, gait)
    place = floor.nearest_room(wish)
    if movement.find_way(table, figure, place, gait):
        return place
    return movement_cost.floor_for(table, figure, gait=gait).nearest_room(
        wish._replace(on=figure.at.on), reached_from=figure.at
    )


def _nearer_side(table: Table, figure: Figure, piece: int, face: Point, gait: Gait) -> Point | None:
    """A click on a wall or a door itself names neither side of it: he goes to the one that he reaches sooner."""
    ends = shapely.get_coordinates(table.ground.shapes[piece].intersection(shapely.Point(face.xy).buffer(0.05)))
    along = Point(*ends[0].tolist()).bearing(Point(*ends[-1].tolist()))
    floor = movement_cost.floor_for(table, figure, face.on, gait)
    sides = (floor.nearest_room(face.ahead(along + turn, figure.radius + 0.02)) for turn in (90, -90))
    ways = filter(None, (movement.find_way(table, figure, side, gait) for side in sides))
    best = min(ways, key=partial(movement_cost.cost, table, figure), default=None)
    return best[-1] if best else None


def move_towards(table: Table, figure: Figure, gait: Gait, wish: Point) -> Move:
    """The legal move that goes farthest on the way to a point; the wish itself, to be refused, if there is none."""
    way = movement.find_way(table, figure, nearest_place(table, figure, wish, gait), gait) or (figure.at,)
    way = movement_cost.as_far_as(table, figure, way, movement.movement_left(table, figure, gait))
    # Rounding, or someone standing there, may rule out the very end of the way.
    for attempt in range(40):
        shorter = length(way) - (0.0, 0.01, _BACK_OFF * attempt)[min(attempt, 2)]
        to = tidy(split(way, shorter)[0][-1])
        if shorter >= _BACK_OFF and not why_not(partial(movement.plan, table, figure, gait, to)):
            return Move(figure.id, gait, to)
    return Move(figure.id, gait, tidy(wish))


def move_together(view: View, names: Sequence[str], gait: Gait, wish: Point) -> list[Move]:
    """Each of these figures goes as far as he can towards a point, the nearest first."""
    table, moves = sandbox(view.copy()), []
    for figure in sorted((table.figures[name] for name in names), key=lambda figure: figure.at.distance(wish)):
        with suppress(Refusal):
            (move := move_towards(table, figure, gait, wish)).carry_out(table)
            moves.append(move)
    return moves
