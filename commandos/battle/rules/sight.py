"""What a stand sees from its front edge."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.battle.rules.standing import is_at_the_wall
from commandos.battle.scenario import Ground
from commandos.battle.state import Unit
from commandos.battle.table import Table
from commandos.geometry.stands import PLAY, XY, Stand, is_at, is_before, lines

INTO_A_WOOD = 2.0
_INSET = 0.1


def visible_stands(table: Table, unit: Unit, eye: Stand, target: Unit, all_round: bool = False) -> list[Stand]:
    """Lines run from the middle and the ends of its front edge, to the middle and the corners of each stand."""
    front, depth = unit.size
    if not all_round and any(is_at(eye, other, 0, depth) for other in unit.stands):
        return []
    origins = [eye.spot(way * (front / 2 - _INSET), depth / 2 - PLAY) for way in (0, -1, 1)]
    aims = [
        (each, spot)
        for each in target.stands
        for spot in (each[:2], *each.corners(target.size, PLAY))
        if all_round or is_before(eye, unit.size, *spot)
    ]
    if not aims:
        return []
    rays = lines([(origin, spot) for _stand, spot in aims for origin in origins])
    clear = np.ones(len(rays), dtype=np.bool_)
    for screen in _screening_units(table, unit, eye, target):
        clear &= ~shapely.dwithin(screen, rays, 1.5 * PLAY)
    screened = shapely.intersects(table.land.screens, rays)
    seen: list[Stand] = []
    for n in np.flatnonzero(clear):
        each = aims[n // len(origins)][0]
        if each not in seen and not (screened[n] and _is_hidden(table, eye, each, rays[n])):
            seen.append(each)
    return seen


def sees(table: Table, unit: Unit, target: Unit, all_round: bool = False) -> bool:
    return any(visible_stands(table, unit, each, target, all_round) for each in unit.stands)


def _screening_units(table: Table, unit: Unit, eye: Stand, target: Unit) -> list[BaseGeometry]:
    """One sees over lower troops from a hill, and on to one."""
    land, far = table.land, target.block
    between = [
        each.block
        for each in table.fielded
        if each is not unit
        and each is not target
        and _off_the_line(eye[:2], (far.x, far.y), each.block.x, each.block.y) <= each.block.radius + far.radius
    ]
    if between and (land.hill_at(eye.x, eye.y) or land.hill_at(far.x, far.y)):
        between = [each for each in between if land.hill_at(each.x, each.y)]
    return [each.shape for each in between]


def _off_the_line(start: XY, end: XY, x: float, y: float) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = min(1.0, max(0.0, ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy or 1)))
    return abs(complex(x - start[0] - along * dx, y - start[1] - along * dy))


def _is_hidden(table: Table, eye: Stand, aim: Stand, line: BaseGeometry) -> bool:
    land = table.land
    for hill in land.hills:
        if hill.intersects(line) and not shapely.intersects_xy(hill, (eye.x, aim.x), (eye.y, aim.y)).any():
            return True
    if land.of[Ground.CLIFF].intersects(line):
        return True
    if land.of[Ground.HIGH_WALL].intersects(line) and not any(
        is_at_the_wall(table, each, Ground.HIGH_WALL) for each in (eye, aim)
    ):
        return True
    return land.dense.intersects(line) and land.dense.intersection(line).length > INTO_A_WOOD + 2 * PLAY
