"""Where each figure wants to be, and whom it wants to fight, for the scenario's objective."""

import math
from functools import lru_cache

import shapely

from commandos.games.match.rules import hobbits, victory
from commandos.games.match.scenario import Aim
from commandos.games.match.state import Figure, Role
from commandos.games.match.table import Table
from commandos.games.match.terrain import Land
from commandos.geometry.paths import Floor
from commandos.geometry.plane import Point, split

_LAST_DASH = 3  # turns left, from which the survivors of a pitched battle make for the far half
_PRIZE = 14.0  # how much farther a figure goes for what scores
_LANE, _WING = 6.0, 20.0  # to each side of a general who scores: what is left clear for him, and what his escort fills


def _nearest(figure: Figure, among: list[Figure]) -> Figure | None:
    return min(among, key=figure.gap, default=None)


def _loose_hobbits(table: Table, figure: Figure) -> list[Figure]:
    """Free, or in the enemy's hands."""
    ours = victory.held(table, figure.side)
    return [each for each in table.cast_as(Role.HOBBIT) if each.fielded and each not in ours]


def scores(table: Table, figure: Figure) -> bool:
    return figure.role is Role.GENERAL and table.scenario.aim is Aim.GENERAL


def _is_easy_prey(figure: Figure) -> bool:
    return figure.wounds == figure.model.attacks == 1 and not (figure.fate or figure.model.terror)


def prize(table: Table, figure: Figure) -> Figure | None:
    """The enemy whom it would rather charge."""
    match table.scenario.aim:
        case Aim.WARGS:
            return _nearest(figure, [each for each in table.cast_as(Role.WARG) if each.fielded])
        case Aim.GENERAL if scores(table, figure):
            return _nearest(figure, [each for each in table.enemies(figure.side) if _is_easy_prey(each)])
        case Aim.GENERAL:
            return _nearest(figure, table.named(table.general(figure.side).foes))
        case Aim.HOBBITS:
            return _nearest(figure, table.named(each.carrier for each in victory.held(table, figure.side.other)))
    return None


def _hobbit_goal(table: Table, figure: Figure) -> Point | None:
    """A third of the foot guard what is theirs, decoys too, so as to give nothing away. The rest seek."""
    side = figure.side
    if figure.is_hobbit:
        friend = _nearest(figure, [each for each in table.army(side) if not (each.foes or table.burden(each))])
        return friend.at if friend else None
    if table.burden(figure):
        return Point(figure.at.x, table.inwards(side, 2))
    sought = [each.at for each in _loose_hobbits(table, figure)] + [
        each.at for each in hobbits.tokens(table, side.other)
    ]
    kept = [each.at for each in victory.held(table, side)] + [each.at for each in hobbits.tokens(table, side)]
    guards = not figure.model.is_cavalry and figure.number % 3 == 0
    if kept and (guards or not sought):
        ward = min(kept, key=figure.at.distance)
        threat = min((each.at for each in table.enemies(side)), key=ward.distance, default=ward)
        return ward.ahead(ward.bearing(threat), min(10.0, ward.distance(threat)))
    return min(sought, key=figure.at.distance, default=None)


def champion(table: Table, figure: Figure) -> Figure | None:
    """Its general, if he is the one who scores. His army must not come between him and the enemy."""
    general = table.general(figure.side) if table.scenario.aim is Aim.GENERAL else figure
    return general if general.fielded and general is not figure and table.enemies(figure.side) else None


def _from_his_way(table: Table, figure: Figure, general: Figure) -> tuple[float, float, float]:
    """His bearing to the enemy; and how far the figure is along it, and to its right."""
    way = general.at.bearing((prize(table, general) or min(table.enemies(general.side), key=general.gap)).at)
    turn, far = math.radians(general.at.bearing(figure.at) - way), general.at.distance(figure.at)
    return way, far * math.cos(turn), far * math.sin(turn)


def bars_his_way(table: Table, figure: Figure) -> bool:
    if not (general := champion(table, figure)):
        return False
    _way, ahead, aside = _from_his_way(table, figure, general)
    return ahead > 0 and abs(aside) < _LANE


def _escort_goal(table: Table, figure: Figure, general: Figure) -> Point:
    way, ahead, aside = _from_his_way(table, figure, general)
    if bars_his_way(table, figure):
        return general.at.ahead(way, ahead).ahead(way + 90, math.copysign(2.5 * _LANE, aside))
    return general.at.ahead(way, -1).ahead(way + 90, max(-_WING, min(_WING, aside)))


def goal(table: Table, figure: Figure) -> Point | None:
    aim, side = table.scenario.aim, figure.side
    if aim is Aim.HOBBITS:
        return _hobbit_goal(table, figure)
    if general := champion(table, figure):
        return _escort_goal(table, figure, general)
    enemy, wanted = _nearest(figure, table.army(side.other)), prize(table, figure)
    late = table.scenario.last_turn - table.clock.turn < _LAST_DASH
    if aim is Aim.PITCHED and (late or not enemy) and not victory.is_across(table, figure):
        return Point(figure.at.x, table.inwards(side, table.scenario.size.y / 2 + 12))
    if wanted and (aim is Aim.GENERAL or not enemy or figure.gap(wanted) < figure.gap(enemy) + _PRIZE):
        return wanted.at
    return enemy.at if enemy else None


@lru_cache(maxsize=16)
def _floor(land: Land, size: Point, radius: float) -> Floor:
    return Floor(shapely.box(radius, radius, size.x - radius, size.y - radius), [land.barred], radius + 0.1)


def waypoint(table: Table, figure: Figure, to: Point, far: float) -> Point:
    """This far along the way that goes round buildings."""
    floor = _floor(table.land, table.scenario.size, figure.radius)
    way = floor.way(floor.nearest_room(figure.at), floor.nearest_room(to)) or (figure.at, to)
    return split(way, far)[0][-1]
