"""What a stand sees from its front edge."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Unit
from commandos.games.battle.table import Table
from commandos.games.battle.terrain import Land
from commandos.geometry.stands import PLAY, XY, Block, Size, Stand, Stands, is_at, is_before, lines

INTO_A_WOOD = 2.0
_INSET = 0.1


def visible_stands(table: Table, unit: Unit, eye: Stand, target: Unit, all_round: bool = False) -> Stands:
    """Lines run from the middle and the ends of its front edge, to the middle and the corners of each stand."""
    if not (aims := _aims(eye, unit.block, target.block, all_round)):
        return ()
    return _seen(table.land, eye, unit.size, aims, _screening_units(table, unit, eye, target))


def sees(table: Table, unit: Unit, target: Unit) -> bool:
    return any(visible_stands(table, unit, each, target) for each in unit.stands)


Aims = tuple[tuple[Stand, XY], ...]


@lru_cache(maxsize=1024)
def _aims(eye: Stand, own: Block, target: Block, all_round: bool) -> Aims:
    if not all_round and any(is_at(eye, other, 0, own.size.depth) for other in own.stands):
        return ()
    return tuple(
        (each, spot)
        for each in target.stands
        for spot in (each[:2], *each.corners(target.size, PLAY))
        if all_round or is_before(eye, own.size, *spot)
    )


@lru_cache(maxsize=1024)
def _seen(land: Land, eye: Stand, size: Size, aims: Aims, screens: tuple[Block, ...]) -> Stands:
    origins = [eye.spot(way * (size.front / 2 - _INSET), size.depth / 2 - PLAY) for way in (0, -1, 1)]
    rays = lines([(origin, spot) for _stand, spot in aims for origin in origins])
    clear = np.arange(len(rays))
    for screen in screens:
        clear = clear[~shapely.dwithin(screen.shape, rays[clear], 1.5 * PLAY)]
    to_each: dict[Stand, list[int]] = {}
    for n in clear.tolist():
        to_each.setdefault(aims[n // len(origins)][0], []).append(n)
    screened = shapely.intersects(land.screens, rays).tolist()
    return tuple(
        stand
        for stand, its in to_each.items()
        if not all(screened[n] for n in its) or not _is_hidden(land, eye, stand, rays[its])
    )


def _screening_units(table: Table, unit: Unit, eye: Stand, target: Unit) -> tuple[Block, ...]:
    """One sees over lower troops from a hill, and on to one."""
    land, far, start = table.land, target.block, complex(eye.x, eye.y)
    span = abs(far.centre - start)
    turn = span / (far.centre - start) if span else 1  # lays the line of sight along the real axis
    between = [
        it
        for each in table.fielded
        if abs((spot := ((it := each.block).centre - start) * turn).imag) <= it.radius + far.radius
        and abs(spot - min(span, max(0.0, spot.real))) <= it.radius + far.radius
        and each is not unit
        and each is not target
    ]
    if between and (land.hill_at(eye.x, eye.y) is not None or land.hill_at(far.x, far.y) is not None):
        between = [each for each in between if land.hill_at(each.x, each.y) is not None]
    return tuple(between)


def _is_hidden(land: Land, eye: Stand, aim: Stand, rays: NDArray[np.object_]) -> bool:
    """Along every one of these lines."""
    stood_on = land.hill_at(eye.x, eye.y), land.hill_at(aim.x, aim.y)
    solid = [*(hill for hill in land.hills if not any(hill is each for each in stood_on)), land.of[TerrainKind.CLIFF]]
    if not any(land.is_at_the_wall(each, TerrainKind.HIGH_WALL) for each in (eye, aim)):
        solid.append(land.of[TerrainKind.HIGH_WALL])
    rays = rays[~shapely.intersects(np.array(solid)[:, None], rays).any(axis=0)]
    return bool(shapely.intersects(land.dense, rays).all()) and all(
        land.dense.intersection(ray).length > INTO_A_WOOD + 2 * PLAY for ray in rays
    )
