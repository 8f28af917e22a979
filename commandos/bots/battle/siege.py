"""Where each brigade goes in a siege."""

from collections.abc import Sequence

from commandos.bots.battle.manoeuvre import heading, reach_ahead
from commandos.games.battle.profiles import Arm
from commandos.games.battle.rules import battering, unit_status, victory
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Unit
from commandos.games.battle.table import Table
from commandos.games.battle.wall import RAMPART, stretches
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stand

_INSIDE = RAMPART - 8
_MARGIN = 12.0  # from the edge of a section
_AT_THE_FOOT = 2.0  # of the wall, and as good as in
_HUNTED = 40.0  # from a defender to those who are in


def goal(table: Table, brigade: Sequence[Unit], here: Point) -> Stand | None:
    unit = brigade[0]
    if unit.side is Side.DEFENDER:
        return _garrison(table, brigade, here)
    if unit.profile.arm is Arm.ARTILLERY:
        return None if battering.targets(table, unit) else heading(here, Point(here.x, 0), 10)
    if here.y < RAMPART - 2 or unit.profile.arm is Arm.INFANTRY or unit_status.flies(table, unit):
        to = Point(_objective(table, here), _INSIDE)
        return Stand(*to.xy, Side.ATTACKER.facing) if here.y > RAMPART else _trip(here, to)
    return _without_ladders(table, unit, here)


def stays_in(table: Table, unit: Unit, enemy: Unit) -> bool:
    """A garrison's foot does not leave the wall for an enemy who is outside."""
    is_a_guard = table.scenario.is_a_siege and unit.side is Side.DEFENDER and unit.profile.arm is Arm.INFANTRY
    return is_a_guard and unit.at.y < RAMPART < enemy.at.y - _AT_THE_FOOT


def _trip(here: Point, to: Point) -> Stand | None:
    return heading(here, to) if here.distance(to) > 2 else None


def _objective(table: Table, here: Point) -> float:
    """The army storms just over half of the sections, those that are least held, and each brigade takes the nearest."""
    leads = victory.leads(table)
    wide = table.scenario.size.x / len(leads)
    weakest = sorted(range(len(leads)), key=lambda n: -leads[n])[: victory.sections_needed(table)]
    section = min(weakest, key=lambda n: abs((n + 0.5) * wide - here.x))
    return max(section * wide + _MARGIN, min((section + 1) * wide - _MARGIN, here.x))


def _without_ladders(table: Table, unit: Unit, here: Point) -> Stand | None:
    """It goes through a gap. A monster makes its own, and horsemen wait for one."""
    damage, wall = table.neutrals.wall, stretches(table.scenario)
    near = sorted(wall, key=lambda each: abs(each.at.x - here.x))
    gaps = [
        each for each in near if not each.life(damage) and (each.is_the_gate or unit.profile.arm is not Arm.CHARIOT)
    ]
    if wall and unit.profile.arm is Arm.MONSTER and near[0] not in gaps:
        return Stand(near[0].at.x, RAMPART + 2.5, 0)
    if not gaps:
        return None
    is_before_it = gaps[0].left + 4 < here.x < gaps[0].right - 4
    to = Point(here.x, _INSIDE) if is_before_it else Point(gaps[0].at.x, RAMPART + 8)
    return _trip(here, to)


def _garrison(table: Table, brigade: Sequence[Unit], here: Point) -> Stand | None:
    """It hunts those who are in. Otherwise its foot mans the wall, in a section that is threatened."""
    unit, besiegers = brigade[0], table.army(Side.ATTACKER)
    if unit.profile.arm is Arm.ARTILLERY or not besiegers:
        return None
    inside = [each.at for each in besiegers if each.at.y < RAMPART]
    on_foot = unit.profile.arm is Arm.INFANTRY
    if inside and (here.distance(quarry := min(inside, key=here.distance)) < _HUNTED or not on_foot):
        return heading(here, quarry, max(0.0, here.distance(quarry) - 8))
    if not on_foot:
        return None
    nearest = min((each.at.x for each in besiegers), key=lambda x: abs(x - here.x))
    if abs(nearest - here.x) > _HUNTED:
        return heading(here, Point(nearest, _INSIDE), abs(nearest - here.x) - _MARGIN)
    return Stand(here.x, RAMPART - 0.2 - reach_ahead(brigade), Side.DEFENDER.facing)
