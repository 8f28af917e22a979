"""Brigades, and a legal move that takes one towards its goal."""

import math
from collections.abc import Iterator, Sequence

from commandos.engine.errors import why_not
from commandos.games.battle.rules import moves
from commandos.games.battle.rules.command import BRIGADE
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.state import Task, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.stands import Formation, Stand, carried, clusters, pose, stand

Brigade = Sequence[Unit]
Placings = tuple[Placing, ...]

_CLOSE_ENOUGH, _SQUARE_ENOUGH = 1.0, 20.0  # centimetres, and degrees
_SWERVES = (0, 25, -25, 50, -50, 80, -80)


def brigades(units: Sequence[Unit]) -> list[list[Unit]]:
    """Units of one role that touch, four at most."""
    found = []
    for each in sorted({unit.profile.role for unit in units}):
        alike = [unit for unit in units if unit.profile.role == each]
        for cluster in clusters([unit.block for unit in alike]):
            members = [alike[n] for n in cluster]
            found += [members[:BRIGADE], *(brigades(members[BRIGADE:]))]
    return found


def middle(brigade: Brigade) -> Stand:
    return pose([each for unit in brigade for each in unit.stands])


def reach_ahead(brigade: Brigade) -> float:
    """From its middle to its front edge."""
    origin = middle(brigade)
    return max(origin.locate(each.x, each.y)[1] + unit.size.depth / 2 for unit in brigade for each in unit.stands)


def heading(here: Point, to: Point, far: float | None = None) -> Stand:
    """So far along the way, or else all of it, and facing that way."""
    bearing = here.bearing(to)
    return stand(*(to if far is None else here.ahead(bearing, far)).xy, bearing)


def placings(brigade: Brigade, to: Stand, formation: Formation = Formation.LINE) -> Placings:
    """A brigade keeps its shape, and a unit alone takes this one."""
    origin, lone = middle(brigade), len(brigade) == 1
    return tuple(Placing(unit.id, carried([unit.pose], origin, to)[0], formation if lone else None) for unit in brigade)


def legal(table: Table, leave: Task, wanted: Placings) -> moves.Move | None:
    return None if why_not(moves.check, table, leave, wanted) else moves.Move(wanted)


def _farthest(wheel: list[tuple[Stand, Stand]], bearing: float, most: float) -> float:
    """How far it can go on this bearing, when each stand must also get from the first place to the second."""
    shifts = [Stand(old.x, old.y, bearing).locate(new.x, new.y) for old, new in wheel]
    return min(math.sqrt(max(0.0, most**2 - aside**2)) - ahead for aside, ahead in shifts) - 0.1


def _candidates(table: Table, brigade: Brigade, leave: Task, goal: Stand) -> Iterator[Placings]:
    origin, most = middle(brigade), min(moves.allowance(table, unit, leave) for unit in brigade)
    bearing, far, turn = origin.at.bearing(goal.at), origin.at.distance(goal.at), short_turn(origin.facing, goal.facing)
    if far < _CLOSE_ENOUGH and abs(turn) < _SQUARE_ENOUGH:
        return
    span = max(1.0, *(origin.at.distance(each.at) for unit in brigade for each in unit.stands))
    sharpest = math.degrees(max(most / 3, most - far) / span) if len(brigade) > 1 else 180
    facings = dict.fromkeys((origin.facing + max(-sharpest, min(sharpest, turn)), origin.facing))
    wheels = {facing: _wheel(table, placings(brigade, stand(origin.x, origin.y, facing))) for facing in facings}
    for share in (1.0, 0.6, 0.3):
        for swerve in _SWERVES if share > 0.5 and far > 3 * _CLOSE_ENOUGH else _SWERVES[:1]:
            for facing, wheel in wheels.items():
                step = share * min(far, _farthest(wheel, bearing + swerve, most))
                if step >= _CLOSE_ENOUGH or abs(short_turn(origin.facing, facing)) >= _SQUARE_ENOUGH:
                    yield placings(brigade, stand(*origin.at.ahead(bearing + swerve, max(0.0, step)).xy, facing))
            if len(brigade) == 1 and swerve:
                spot = origin.at.ahead(bearing + swerve, share * min(far, max(1.0, most - 5)))
                yield placings(brigade, stand(*spot.xy, bearing + swerve), Formation.COLUMN)


def _wheel(table: Table, on_the_spot: Placings) -> list[tuple[Stand, Stand]]:
    marches = [moves.march(table, each) for each in on_the_spot]
    return [pair for each in marches for pair in zip(each.unit.stands, each.stands, strict=True)]


def advance(table: Table, brigade: Brigade, leave: Task, goal: Stand) -> moves.Move | None:
    """The first legal move of those that make for its goal, the boldest first. None if it is there, or stuck."""
    return next(filter(None, (legal(table, leave, each) for each in _candidates(table, brigade, leave, goal))), None)
