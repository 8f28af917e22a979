"""Where a brigade wants to be, and facing which way."""

from commandos.bots.battle import cover, siege
from commandos.bots.battle.manoeuvre import Brigade, heading, middle, reach_ahead
from commandos.games.battle.profiles import Arm, Role
from commandos.games.battle.rules import shooting, unit_status, victory
from commandos.games.battle.rules.zones import ZONE
from commandos.games.battle.scenario import Side, Victory
from commandos.games.battle.state import Fate, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stand

_ARM_S_LENGTH = 6.0
_POISED = unit_status.NEAR + 3  # horsemen can charge from here, and nobody can on initiative
_AT_HAND = 2.25  # the moves to a defended position
_THREAT = 45.0  # from an enemy who is worth waiting for
_PATIENCE = 4  # the turns for which it waits for one who is farther
_ENGAGED, _DEFENDED = 10.0, 25.0  # how much farther such an enemy seems


def goal(table: Table, brigade: Brigade) -> Stand | None:
    """None if it is well where it is."""
    unit, here, aim = brigade[0], middle(brigade).at, table.scenario.victory
    if aim is Victory.SIEGE:
        return siege.goal(table, brigade, here)
    if not is_free_to_fight(table, unit):
        if aim is Victory.CAPTURE:
            return heading(here, centre) if here.distance(centre := table.scenario.centre) > 2 else None
        return None if all(map(victory.is_through, brigade)) else heading(here, Point(here.x, 8))
    if not (enemies := table.army(unit.side.other)):
        return None
    nearest = min(enemies, key=lambda each: here.distance(each.at)).at
    stands = unit.profile.role in (Role.FOOT, Role.GUN) and _would_stand(table, unit, here.distance(nearest))
    if stands and (post := cover.position(table, brigade, nearest, _AT_HAND * unit_status.full_pace(table, unit))):
        return post
    shooters = [each for each in brigade if each.profile.is_a_shooter and each.profile.role is not Role.HORSE]
    if any(shooting.targets(table, each) for each in shooters):
        return None
    if table.pieces(unit.side, Fate.FLANKING) and here.distance(nearest) > _THREAT:
        return None  # until the flank force is there
    if aim is Victory.BREAKTHROUGH and unit.side is Side.DEFENDER and here.y > 2 * ZONE:
        return None
    return _approach(table, brigade, min(enemies, key=lambda each: _seeming_distance(table, unit, here, each)))


def is_free_to_fight(table: Table, unit: Unit) -> bool:
    """It has no ground to take or to hold."""
    match table.scenario.victory:
        case Victory.CAPTURE:
            return not victory.may_hold(unit)
        case Victory.BREAKTHROUGH:
            return unit.side is Side.DEFENDER or unit.profile.arm is Arm.ARTILLERY
    return table.scenario.victory is Victory.POINTS


def _would_stand(table: Table, unit: Unit, gap: float) -> bool:
    """It lets the enemy come, unless he does not and its side needs a fight."""
    if unit.profile.arm is Arm.ARTILLERY:
        return gap < unit.profile.range
    return gap < _THREAT or table.clock.turn <= _PATIENCE or victory.ahead(table) is unit.side


def _seeming_distance(table: Table, unit: Unit, here: Point, enemy: Unit) -> float:
    if (far := here.distance(enemy.at)) > 2 * _THREAT:
        return far + _DEFENDED
    sheltered = unit.profile.arm is not Arm.ARTILLERY and unit_status.cover(table, enemy, here)
    return far + _ENGAGED * unit_status.is_engaged(table, enemy) + _DEFENDED * bool(sheltered)


def _approach(table: Table, brigade: Brigade, quarry: Unit) -> Stand:
    """It halts where it can shoot or charge. If it is there and can do neither, it closes in."""
    here = middle(brigade).at
    gap = quarry.block.distance_to(*here.xy) - reach_ahead(brigade)
    poised = _POISED if brigade[0].profile.role is Role.HORSE else _ARM_S_LENGTH
    halt = max(poised, *(0.8 * unit.profile.range for unit in brigade))
    if gap < halt + 4:
        halt = max(_ARM_S_LENGTH, gap - 10)
    return heading(here, quarry.at, max(0.0, gap - halt))
