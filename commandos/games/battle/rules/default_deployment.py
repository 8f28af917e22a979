"""The stock deployment: brigades side by side, with the foot in the centre and the horse on the wings."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from commandos.engine.errors import why_not
from commandos.games.battle.profiles import Rank, Role, Trait
from commandos.games.battle.rules import zones
from commandos.games.battle.rules.command import BRIGADE
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.scenario import Deployment, Side
from commandos.games.battle.state import Leader, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Formation, Size, Stand, arranged, block, stand

_BETWEEN = 2.0  # brigades
_NEXT_LINE = 10.0
_BEHIND = 7.0  # a character's place
_ABREAST = 2  # units of foot

Ranks = list[list[Unit]]


def _role_of(ranks: Ranks) -> Role:
    return ranks[0][0].profile.role


def _shared_out(units: list[Unit], most: int) -> list[list[Unit]]:
    count = -(-len(units) // most)
    return [units[n * len(units) // count : (n + 1) * len(units) // count] for n in range(count)]


def _brigades(units: list[Unit], in_one_rank: bool) -> Iterator[Ranks]:
    """The foot has its shooters and its best troops in front, and the others behind in support. The dull keep apart."""
    for each, is_dull in product(Role, (False, True)):
        alike = [unit for unit in units if unit.profile.role is each and unit.profile.has(Trait.DULL) == is_dull]
        alike.sort(
            key=lambda unit: (each is Role.FOOT and not unit.profile.is_a_shooter, -unit.points, unit.profile.id)
        )
        brigades = _shared_out(alike, {Role.GUN: 1, Role.FOOT: _ABREAST if in_one_rank else BRIGADE}.get(each, BRIGADE))
        if each is not Role.FOOT or in_one_rank:
            yield from ([brigade] for brigade in brigades)
            continue
        left = iter(alike)
        fronts = [list(islice(left, min(_ABREAST, len(brigade)))) for brigade in brigades]
        for front, brigade in zip(fronts, brigades, strict=True):
            yield [rank for rank in (front, list(islice(left, len(brigade) - len(front)))) if rank]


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


def _width(table: Table, ranks: Ranks) -> float:
    return max(sum(_extent(table, unit).front for unit in rank) for rank in ranks)


def _mans_the_wall(table: Table, piece: Unit | Leader) -> bool:
    return table.scenario.deployment is Deployment.SIEGE and piece.side is Side.DEFENDER and not piece.late


def _by_claim(table: Table, piece: Unit | Leader) -> list[Ranks]:
    """The brigades that come with this piece, by their claim to the first line. A wall is manned unit by unit."""
    units = [unit for unit in table.units.values() if unit.side is piece.side and unit.late == piece.late]
    brigades = list(_brigades(units, piece.late or zones.marches_in_column(table, piece)))
    if _mans_the_wall(table, piece):
        lone = [[[unit]] for ranks in brigades for rank in ranks for unit in rank]
        return sorted(lone, key=lambda ranks: (_role_of(ranks) is not Role.GUN, _role_of(ranks)))
    return brigades[:1] + sorted(brigades[1:], key=lambda ranks: _role_of(ranks) in (Role.FOOT, Role.FLYER))


def _lines(table: Table, piece: Unit | Leader, room: float) -> Iterator[tuple[Ranks, float, float]]:
    """Each brigade, with how far its left end is to the right, and its front ahead. Each line is centred."""
    brigades, ahead = _by_claim(table, piece), 0.0
    while brigades:
        line: list[Ranks] = []
        wide = -_BETWEEN
        for ranks in brigades:
            if (wider := wide + _BETWEEN + _width(table, ranks)) < room or not line:
                line, wide = [*line, ranks], wider
        brigades = [ranks for ranks in brigades if not any(ranks is each for each in line)]
        outwards, right = line if _mans_the_wall(table, piece) else sorted(line, key=_role_of), -wide / 2
        for ranks in outwards[1::2][::-1] + outwards[::2]:
            yield ranks, right, ahead
            right += _width(table, ranks) + _BETWEEN
        ahead -= _NEXT_LINE


def _wish(table: Table, piece: Unit | Leader) -> Stand:
    (front, room), late = _front(table, piece), zones.entry(table, piece) is not None
    plan = list(_lines(table, piece, room))
    if isinstance(piece, Leader):
        return front.beside(_station(table, piece, plan), 2 if late else -_BEHIND)
    for ranks, left, ahead in plan:
        for rank in ranks:
            right = left
            for unit in rank:
                size = _extent(table, unit)
                if unit is piece:
                    return front.beside(right + size.front / 2, size.depth / 2 if late else ahead - size.depth / 2)
                right += size.front
            ahead -= max(_extent(table, unit).depth for unit in rank)
    raise AssertionError(piece.id)


def _station(table: Table, leader: Leader, plan: list[tuple[Ranks, float, float]]) -> float:
    """How far to the right. The general takes the centre, and the others the dearest brigades away from it."""
    dearest = sorted(plan, key=lambda each: -sum(unit.points for rank in each[0] for unit in rank))
    spots = [left + _width(table, ranks) / 2 for ranks, left, _ahead in dearest]
    spots = [0.0, *(each for each in spots if abs(each) > _BEHIND)]
    staff = [each for each in table.leaders.values() if each.side is leader.side and each.late == leader.late]
    rounds, n = divmod(sorted(staff, key=lambda each: list(Rank).index(each.rank)).index(leader), len(spots))
    return spots[n] + 3 * rounds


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
