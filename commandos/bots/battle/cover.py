"""Defended positions: the brow of a hill, the edge of a wood or a village, and the lee of a low wall."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely

from commandos.bots.battle.manoeuvre import Brigade, middle, placings, reach_ahead
from commandos.games.battle.rules import moves, placement, unit_status
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Unit
from commandos.games.battle.table import Table
from commandos.games.battle.terrain import Land, shape_of
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.stands import Stand

_SHELTERS = (TerrainKind.HILL, TerrainKind.WOOD, TerrainKind.VILLAGE)
_DEPTHS = (0.3, 1.5, 4.0)  # from the edge. Shooters see out of a wood only from the first two
_ONWARDS = 1.5  # what a centimetre nearer to the enemy is worth, in centimetres of march
_FRONTAGE = 24.0  # between the posts along a wall


@lru_cache(maxsize=32)
def _posts(land: Land, facing: int) -> list[Stand]:
    """Where the middle of a brigade's front edge may be, against an enemy who comes from that quarter."""
    found = []
    for feature in land.terrain:
        if feature.kind in _SHELTERS and not (shape := shape_of(feature)).is_empty:
            centre = Stand(shape.centroid.x, shape.centroid.y, facing)
            edge = shape.intersection(shapely.LineString([centre[:2], centre.spot(0, 400)])).length
            found += [centre.beside(0, edge - depth) for depth in _DEPTHS]
        elif feature.kind is TerrainKind.LOW_WALL:
            found += [post for ends in pairwise(feature.points) for post in _along(*ends, facing)]
    return found


def _along(start: Point, end: Point, facing: int) -> Iterator[Stand]:
    count = max(1, int(start.distance(end) / _FRONTAGE))
    for across in (start.bearing(end) + 90, start.bearing(end) - 90):
        if abs(short_turn(across, facing)) <= 45:
            for n in range(count):
                yield Stand(*start.towards(end, (n + 0.5) / count).xy, across).beside(0, -_DEPTHS[0])


def _defended(table: Table, brigade: Brigade, against: Point) -> float:
    """The share of its units that are."""
    return sum(bool(unit_status.cover(table, unit, against)) for unit in brigade) / len(brigade)


def _moved(table: Table, brigade: Brigade, to: Stand) -> list[Unit]:
    twins = [unit.copy() for unit in brigade]
    for twin, placing in zip(twins, placings(brigade, to), strict=True):
        twin.stands = moves.march(table, placing).stands
    return twins


def position(table: Table, brigade: Brigade, enemy: Point, within: float) -> Stand | None:
    """The free one that covers most of its units, and half at least. That may be where it stands.

    Of two as good, it takes the one that is more on its way. It makes for none that is nearer to the enemy.
    """
    here, names, ahead = middle(brigade), [unit.id for unit in brigade], reach_ahead(brigade)
    best, found = _defended(table, brigade, enemy), here
    posts = (each.beside(0, -ahead) for each in _posts(table.land, round(here.at.bearing(enemy) / 90) % 4 * 90))
    at_hand = [each for each in posts if here.at.distance(each.at) <= min(within, enemy.distance(each.at))]
    for post in sorted(at_hand, key=lambda each: here.at.distance(each.at) + _ONWARDS * enemy.distance(each.at)):
        if best == 1:
            break
        there = _moved(table, brigade, post)
        if (share := _defended(table, there, enemy)) > best and not any(
            placement.obstacle(table, unit, unit.stands, names, placement.CLEAR_OF_THE_ENEMY) for unit in there
        ):
            best, found = share, post
    return found if best >= 0.5 else None
