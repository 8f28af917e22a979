"""How a unit stands: whom it touches, who is near, how fast it goes, and what covers it."""

from collections.abc import Iterable
from enum import IntEnum

import shapely

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import PACES, Arm, Trait
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.stands import TOUCH, Formation, Stand, gap, touch

NEAR = 20.0
FLIGHT, GROUNDED = 100.0, 20.0


class Cover(IntEnum):
    OPEN = 0
    DEFENDED = 1
    FORTIFIED = 2


def foes(table: Table, unit: Unit) -> list[Unit]:
    """The enemies that it touches."""
    return [each for each in table.enemies_around(unit, TOUCH) if touch(unit.block, each.block)]


def is_engaged(table: Table, unit: Unit) -> bool:
    return bool(foes(table, unit))


def by_distance(unit: Unit, others: Iterable[Unit], reach: float) -> list[tuple[float, Unit]]:
    """Those within reach, the nearest first."""
    own = unit.block
    gaps = ((gap(own, each.block), each) for each in others if own.at_least(each.block) <= reach)
    return sorted((each for each in gaps if each[0] <= reach), key=lambda each: each[0])


def nearest_of(ranked: list[tuple[float, Unit]]) -> list[Unit]:
    return [unit for far, unit in ranked if far == ranked[0][0]]


def near_enemies(table: Table, unit: Unit) -> list[tuple[float, Unit]]:
    threats = (each for each in table.enemies_around(unit, NEAR) if not each.is_the_tower)
    return by_distance(unit, threats, NEAR - 0.05 * table.options.under_20)


def flies(table: Table, unit: Unit) -> bool:
    """The dragon flies in any weather."""
    return unit.profile.has(Trait.FLYING) and (unit.is_neutral or not table.stormy)


def full_pace(table: Table, unit: Unit) -> float:
    if unit.profile.has(Trait.FLYING):
        return FLIGHT if flies(table, unit) else GROUNDED
    return unit.profile.pace or PACES[unit.profile.arm]


def pace(table: Table, unit: Unit, slowed: bool = False) -> float:
    """Several reasons for half pace halve it once."""
    halved = slowed or unit.hexed or unit.block.formation is Formation.IRREGULAR
    return full_pace(table, unit) / (2 if halved else 1)


def is_terrifying(table: Table, unit: Unit) -> bool:
    leaders = table.joined(unit)
    return unit.profile.has(Trait.TERRIFYING) or any(each.captain.mounted or each.has(Knack.TERROR) for each in leaders)


def cover(table: Table, unit: Unit, against: Point) -> Cover:
    """The best that half of its stands have."""
    if unit.is_the_tower:
        return Cover.DEFENDED
    if unit.exposed or unit.profile.arm not in (Arm.INFANTRY, Arm.ARTILLERY):
        return Cover.OPEN
    return sorted(_cover(table, unit, each, against) for each in unit.stands)[len(unit.stands) // 2]


def _cover(table: Table, unit: Unit, stand: Stand, against: Point) -> Cover:
    land, on_foot = table.land, unit.profile.arm is Arm.INFANTRY

    def behind(wall: TerrainKind) -> bool:
        return land.is_at_the_wall(stand, wall) and land.of[wall].intersects(
            shapely.LineString([stand[:2], against.xy])
        )

    if on_foot and behind(TerrainKind.HIGH_WALL):
        return Cover.FORTIFIED
    defended = (
        (on_foot and shapely.intersects_xy(land.dense, stand.x, stand.y))
        or (land.hill_at(stand.x, stand.y) is not None and land.hill_at(against.x, against.y) is None)
        or behind(TerrainKind.LOW_WALL)
        or behind(TerrainKind.HIGH_WALL)
    )
    return Cover.DEFENDED if defended else Cover.OPEN


def cover_from(table: Table, unit: Unit, enemy: Unit) -> Cover:
    """Judged from the enemy's nearest stand."""
    return cover(table, unit, min((each.at for each in enemy.stands), key=unit.at.distance))


def check_fielded(unit: Unit) -> None:
    if not unit.fielded:
        raise Refusal(_("{name}: not on the table.", name=unit))


def check_free(table: Table, unit: Unit) -> None:
    """For orders and initiative."""
    check_fielded(unit)
    if unit.confused:
        raise Refusal(_("{name}: a confused unit cannot move.", name=unit))
    if is_engaged(table, unit):
        raise Refusal(_("{name}: a unit in combat cannot move.", name=unit))
