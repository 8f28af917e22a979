"""Where stands may be, and how far they can go."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Self

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import Words, fold
from commandos.games.agenda import POINT, read_waypoints, write_waypoints
from commandos.games.battle.rules.unit_status import flies
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Leader, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import GROUNDS
from commandos.geometry.compass import read_bearing, write_bearing
from commandos.geometry.plane import Point
from commandos.geometry.stands import Block, Formation, Stand, Stands, all_of, block, gap, overlap, shifted, stand

CLEAR_OF_THE_ENEMY = 1.0
_CORRIDOR = 0.9  # on each side of a stand's centre: it passes through a gap as wide as its short edge


class Edge(Enum):
    TABLE = auto()


Obstacle = Unit | TerrainKind | Edge


@frozen
class Placing:
    """Where a unit's middle is to be. With no formation, it keeps its own."""

    unit: str
    to: Stand
    formation: Formation | None = None
    via: tuple[Point, ...] = ()

    @classmethod
    def read(cls, unit: str, words: Words) -> Self:
        to = stand(*words.pair(), read_bearing(words.word()))
        formation = words.one_of(Formation) if words and fold(words.peek()) not in ("via", "and") else None
        return cls(unit, to, formation, read_waypoints(words))

    def __str__(self) -> str:
        parts = POINT.write(self.to.at), write_bearing(self.to.facing), self.formation, write_waypoints(self.via)
        return " ".join(filter(None, parts))


def is_on_the_table(table: Table, stands: Block) -> bool:
    (width, depth), radius = table.scenario.size.xy, stands.radius
    if radius <= stands.x <= width - radius and radius <= stands.y <= depth - radius:
        return True
    return all(0 <= x <= width and 0 <= y <= depth for x, y in stands.corners)


def obstacle(
    table: Table, unit: Unit, stands: Stands, ignoring: Collection[str] = (), apart: float = 0.0
) -> Obstacle | None:
    """What keeps a unit from standing there, `apart` from the enemy."""
    there = block(stands, unit.size)
    if not is_on_the_table(table, there):
        return Edge.TABLE
    for other in table.around(there, apart):
        if other is unit or other.id in ignoring:
            continue
        if overlap(there, other.block) or (apart and other.side is not unit.side and gap(there, other.block) < apart):
            return other
    return table.land.bar(unit.profile.arm, there.shape)


def in_the_way(
    table: Table, unit: Unit, ways: Sequence[Sequence[Point]], ignoring: Collection[str] = ()
) -> Obstacle | None:
    """On the way of any of its stands. A flyer passes over everything."""
    lines = [[each.xy for each in way] for way in ways if len(set(way)) > 1]
    if flies(table, unit) or not lines:
        return None
    path = all_of(lines)
    left, top, right, bottom = path.bounds
    for other in table.fielded:
        it = other.block
        reach = it.radius + _CORRIDOR
        near = left - reach <= it.x <= right + reach and top - reach <= it.y <= bottom + reach
        if near and other is not unit and other.id not in ignoring and shapely.dwithin(it.shape, path, _CORRIDOR):
            return other
    return table.land.bar(unit.profile.arm, path, _CORRIDOR)


def check_range(name: object, far: float, most: float) -> None:
    if far > most:
        raise Refusal(_("{name}: {far} cm is too far. The limit is {most} cm.", name=name, far=far, most=float(most)))


def refusal(unit: Unit | Leader, found: Obstacle, on_the_way: bool = False) -> Refusal:
    if isinstance(found, Edge):
        return Refusal(_("{name}: every stand must stay on the table.", name=unit))
    if isinstance(found, TerrainKind):
        return Refusal(_("{name}: closed to this type of troops ({ground}).", name=unit, ground=_(GROUNDS[found])))
    if on_the_way:
        return Refusal(_("{name}: the way is barred by {other}.", name=unit, other=found))
    if found.side is unit.side:
        return Refusal(_("{name}: that place is taken by {other}.", name=unit, other=found))
    return Refusal(_("{name}: stay 1 cm from {other}, or charge.", name=unit, other=found))


def met_by(table: Table, unit: Unit, swept: BaseGeometry, reach: float) -> list[Unit]:
    return [each for each in table.around(unit.block, reach) if each is not unit and swept.intersects(each.block.shape)]


def slide(
    table: Table, unit: Unit, bearing: float, distance: float, over_terrain: bool = False
) -> tuple[float, Unit | TerrainKind | None]:
    """How far it can go in a straight line, and what then stops it. The table's edge does not."""

    def stop(far: float) -> Unit | TerrainKind | None:
        swept = shapely.geometrycollections(unit.block.swept(bearing, far))
        met = met_by(table, unit, swept, far)
        return met[0] if met else None if over_terrain else table.land.bar(unit.profile.arm, swept)

    if (found := stop(distance)) is None:
        return distance, None
    free, barred = 0.0, distance
    while barred - free > 0.02:
        if nearer := stop(middle := (free + barred) / 2):
            barred, found = middle, nearer
        else:
            free = middle
    return max(0.0, free - 0.04), found


def leeway(table: Table, unit: Unit, bearing: float, distance: float, over_all: bool = False) -> float:
    """How far it can go of its own accord: it stays on the table, and ends clear of any enemy that it meets."""
    far, found = (distance, None) if over_all else slide(table, unit, bearing, distance)
    if isinstance(found, Unit) and found.side is not unit.side:
        far -= CLEAR_OF_THE_ENEMY
    while far > 0 and obstacle(table, unit, shifted(unit.stands, bearing, far), apart=CLEAR_OF_THE_ENEMY * over_all):
        far -= 0.5
    return max(0.0, far)
