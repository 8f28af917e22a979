"""Where a brigade wants to be, and a legal move that takes it that way."""

from collections.abc import Iterator, Sequence

from commandos.bots.battle import siege
from commandos.engine.errors import why_not
from commandos.games.battle.profiles import Arm
from commandos.games.battle.rules import moves, shooting, unit_status, victory
from commandos.games.battle.rules.default_deployment import role
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.rules.zones import ZONE
from commandos.games.battle.scenario import Side, Victory
from commandos.games.battle.state import Task, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.stands import Formation, Stand, carried, clusters, pose, stand

_CLOSE_ENOUGH = 2.0
_ARM_S_LENGTH = 4.0
_SWERVES = (0, 25, -25, 50, -50, 80, -80)


def brigades(units: Sequence[Unit]) -> list[list[Unit]]:
    """Units of one role that touch, four at most."""
    found = []
    for each in sorted({role(unit) for unit in units}):
        alike = [unit for unit in units if role(unit) == each]
        for cluster in clusters([unit.block for unit in alike]):
            members = [alike[n] for n in cluster]
            found += [members[:4], *(brigades(members[4:]))]
    return found


def middle(brigade: Sequence[Unit]) -> Stand:
    return pose([each for unit in brigade for each in unit.stands])


def goal(table: Table, brigade: Sequence[Unit]) -> tuple[Point, float] | None:
    """The point that it makes for, and how far it should go. None if it is well where it is."""
    unit, here, aim = brigade[0], middle(brigade).at, table.scenario.victory
    attacks = unit.side is Side.ATTACKER
    enemies = [each for each in table.enemies(unit.side) if not each.is_neutral]
    if aim is Victory.CAPTURE and victory.may_hold(unit) and unit.profile.range < 30:
        centre = table.scenario.centre
        return _trip(centre, here.distance(centre))
    if aim is Victory.BREAKTHROUGH and attacks and unit.profile.arm is not Arm.ARTILLERY:
        through = all(y <= ZONE for each in brigade for _x, y in each.block.corners)
        return None if through else _trip(Point(here.x, 0), here.y - 8)
    if aim is Victory.SIEGE:
        wish = siege.goal(table, brigade, here)
        return _trip(*wish) if wish else None
    if not enemies:
        return None
    if unit.profile.range >= 30 and any(shooting.targets(table, each) for each in brigade):
        return None
    quarry = min(enemies, key=lambda each: here.distance(each.at) + 15 * unit_status.is_engaged(table, each))
    gap = min(each.block.distance_to(*quarry.at.xy) for each in brigade) - 3
    if aim is Victory.BREAKTHROUGH and not attacks and here.y > 2 * ZONE:
        return None
    return quarry.at, max(_CLOSE_ENOUGH, gap - max(_ARM_S_LENGTH, 0.8 * unit.profile.range))


def _trip(to: Point, far: float) -> tuple[Point, float] | None:
    return (to, far) if far > _CLOSE_ENOUGH else None


def _placings(brigade: Sequence[Unit], origin: Stand, to: Stand, formation: Formation | None) -> tuple[Placing, ...]:
    return tuple(Placing(unit.id, carried([unit.pose], origin, to)[0], formation) for unit in brigade)


def _candidates(
    table: Table, brigade: Sequence[Unit], leave: Task, to: Point, far: float
) -> Iterator[tuple[Placing, ...]]:
    origin, lone = middle(brigade), len(brigade) == 1
    most = min(moves.allowance(table, unit, leave) for unit in brigade)
    bearing, span = origin.at.bearing(to), max(origin.at.distance(each.at) for unit in brigade for each in unit.stands)
    for share in (1.0, 0.6, 0.3):
        for swerve in _SWERVES if share > 0.5 else _SWERVES[:1]:
            turn = short_turn(origin.facing, bearing)
            wheel = min(most / 2, span * abs(turn) / 57)  # what turning costs its outermost stand
            facing = origin.facing + (
                turn if lone or not span else max(-1, min(1, turn)) * min(abs(turn), wheel / span * 57)
            )
            spot = origin.at.ahead(bearing + swerve, share * min(far, most - wheel - 0.1))
            yield _placings(brigade, origin, stand(*spot.xy, facing), Formation.LINE if lone else None)
            if lone and swerve:
                spot = origin.at.ahead(bearing + swerve, share * min(far, max(1.0, most - 5)))
                yield _placings(brigade, origin, stand(*spot.xy, bearing + swerve), Formation.COLUMN)


def advance(
    table: Table, brigade: Sequence[Unit], leave: Task, towards: tuple[Point, float] | None = None
) -> moves.Move | None:
    """The first legal move of those that make for its goal, the boldest first."""
    if not brigade or (wish := towards or goal(table, brigade)) is None:
        return None
    legal = (each for each in _candidates(table, brigade, leave, *wish) if not why_not(moves.check, table, leave, each))
    return next(map(moves.Move, legal), None)
