"""The stock deployment: brigades side by side, with the foot in the centre and the horse on the wings."""

from collections.abc import Iterator
from functools import cache

from commandos.engine.errors import why_not
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules import zones
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.scenario import Deployment, Side
from commandos.games.battle.state import Leader, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Formation, Size, Stand, arranged, block, stand

_BETWEEN = 3.0  # brigades
_HORSE = 3
_BEHIND = 9.0  # a character's place


def role(unit: Unit) -> int:
    """From the centre outwards. Only units of one role make a brigade."""
    profile = unit.profile
    if profile.has(Trait.FLYING):
        return 4
    if profile.arm in (Arm.CAVALRY, Arm.CHARIOT):
        return _HORSE
    return 2 if profile.arm is Arm.ARTILLERY else 1 if profile.range >= 30 else 0


def _brigades(units: list[Unit], in_one_rank: bool) -> list[list[list[Unit]]]:
    """Each as its ranks. Those who shoot need a clear view."""
    found = []
    for each in sorted({role(unit) for unit in units}):
        alike = sorted((unit for unit in units if role(unit) == each), key=lambda unit: (unit.size, -unit.points))
        most = {1: 2, 2: 1}.get(each, 4) if not in_one_rank else 1
        count = -(-len(alike) // most)
        for brigade in (alike[n * len(alike) // count : (n + 1) * len(alike) // count] for n in range(count)):
            found.append([brigade[:2], brigade[2:]] if each == 0 and len(brigade) > 2 else [brigade])
    return found


def _extent(table: Table, unit: Unit) -> Size:
    formation = Formation.COLUMN if zones.marches_in_column(table, unit) else Formation.LINE
    return block(arranged(unit.strength, unit.size, Stand(0, 0, 0), formation), unit.size).outline[1]


def _front(table: Table, piece: Unit | Leader) -> tuple[Stand, float]:
    """The middle of the line that its army forms, and the width that this may take."""
    (width, depth), zone, side = table.scenario.size.xy, zones.zone(table, piece.side), piece.side
    if (inwards := zones.entry(table, piece)) is not None:
        middle = table.scenario.centre.ahead(inwards + 180, (depth if inwards % 180 == 0 else width) / 2)
        return Stand(middle.x, middle.y, inwards), (width if inwards % 180 == 0 else depth) - 20
    y = zone.top if side is Side.ATTACKER else zone.bottom
    if table.scenario.deployment is Deployment.MEETING:
        y = depth / 2 + (zones.APART / 2 + 0.5) * (1 if side is Side.ATTACKER else -1)
    elif table.scenario.deployment is Deployment.AMBUSH and side is Side.ATTACKER:
        y = zones.zone(table, side.other).bottom + zones.APART
    return Stand(width / 2, y, side.facing).beside(0, -0.2), zone.right - zone.left


def _wish(table: Table, piece: Unit | Leader) -> Stand:
    (front, room), late = _front(table, piece), zones.entry(table, piece) is not None
    if isinstance(piece, Leader):
        staff = [each.id for each in table.leaders.values() if each.side is piece.side and each.late == piece.late]
        n = staff.index(piece.id)
        return front.beside((n + 1) // 2 * (-1) ** n * min(24, room / (len(staff) + 1)), 2 if late else -_BEHIND)
    units = [unit for unit in table.units.values() if unit.side is piece.side and unit.late == piece.late]
    on_the_wall = table.scenario.deployment is Deployment.SIEGE and piece.side is Side.DEFENDER
    wings, back = [0.0, 0.0], 0.0
    for ranks in _brigades(units, late or on_the_wall):
        wide = max(sum(_extent(table, unit).front for unit in rank) for rank in ranks)
        if min(wings) + wide > room / 2:
            wings, back = [max(0.0, room / 2 - wide - 2) * (role(ranks[0][0]) == _HORSE and back == 0)] * 2, back + 10
        wing = wings.index(min(wings))
        right = -wide / 2 if not any(wings) else wings[1] if wing else -wings[0] - wide
        wings = (
            [wide / 2 + _BETWEEN] * 2
            if not any(wings)
            else [each + (wide + _BETWEEN) * (n == wing) for n, each in enumerate(wings)]
        )
        ahead = -back
        for rank in ranks:
            x = right
            for unit in rank:
                size = _extent(table, unit)
                if unit is piece:
                    return front.beside(x + size.front / 2, size.depth / 2 if late else ahead - size.depth / 2)
                x += size.front
            ahead -= max(_extent(table, unit).depth for unit in rank)
    raise AssertionError(piece.id)


@cache
def _spiral() -> list[tuple[float, float]]:
    steps = [(2.0 * x, -3.0 * y) for x in range(-90, 91) for y in range(-3, 14)]
    return sorted(steps, key=lambda step: (step[0] ** 2 + 4 * step[1] ** 2, step))


def _tries(table: Table, piece: Unit | Leader) -> Iterator[Placing]:
    wish, late = _wish(table, piece), zones.entry(table, piece) is not None
    zone = zones.zone(table, piece.side)
    for right, ahead in _spiral():
        spot = wish.beside(right, ahead)
        if not ahead if late else zone.holds([spot[:2]]):
            yield Placing(piece.id, stand(*spot))


def placing(table: Table, piece: Unit | Leader) -> Placing | None:
    """Its place in the plan, or the nearest that is free."""
    return next((each for each in _tries(table, piece) if not why_not(zones.check, table, each)), None)
