"""Every displacement goes through here, which carries characters along and rides down the enemy's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import shapely

from commandos.engine.events import Action
from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.battle import rolls
from commandos.games.battle.events import Moved, Stride, action
from commandos.games.battle.orders import UnitOrder, order
from commandos.games.battle.rules import casualties, placement
from commandos.games.battle.rules.unit_status import flies, full_pace, is_engaged
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Fate, Leader, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stand, Stands, all_of, shifted

REFUGE = 30.0
_UNDERFOOT = 2.0  # from the way of a stand's centre

OVERRUN = action("overrun", N_("{who} is overrun by {whom}."), Tone.WARNING)
JOINED = action("joined", N_("{who} joins {whom}."), Tone.QUIET)
BALKED = action("balked", N_("{who}: stopped by impassable ground."))
MADE_WAY = action("made_way", N_("{who}: making way for {whom}."))


def shift(table: Table, *moves: tuple[Unit, Stands], via: Mapping[str, Sequence[Point]] = {}) -> None:
    """All at once. Each stand goes to the place of the same number."""
    ways, strides = {}, tuple(Stride(unit.id, unit.stands, stands) for unit, stands in moves if unit.fielded)
    for unit, stands in moves:
        start = unit.stands if unit.fielded and not flies(table, unit) else stands
        ways[unit.id] = [
            [a[:2], *(each.xy for each in via.get(unit.id, ())), b[:2]] for a, b in zip(start, stands, strict=True)
        ]
        unit.stands, unit.fate, unit.at_the_top = stands, Fate.FIELDED, 0
        casualties.follow(table, unit)
    if strides:
        table.emit(Moved(strides))
    for unit, _stands in moves:
        exposed = [
            each for each in table.leaders.values() if each.fielded and not each.unit and each.side is not unit.side
        ]
        trodden = all_of(ways[unit.id]) if exposed else None
        for leader in exposed:
            if shapely.dwithin(trodden, shapely.Point(leader.at.xy), _UNDERFOOT):
                _overrun(table, leader, unit)


def _overrun(table: Table, leader: Leader, by: Unit) -> None:
    """He joins the nearest unit that is not in combat, or else the nearest."""
    table.emit_action(OVERRUN, leader, whom=by)
    near = [unit for unit in table.army(leader.side) if unit.block.distance_to(*leader.at.xy) <= REFUGE]
    if near:
        join(
            table, leader, min(near, key=lambda unit: (is_engaged(table, unit), unit.block.distance_to(*leader.at.xy)))
        )
    else:
        casualties.fell(table, leader)


def ride(table: Table, leader: Leader, to: Point) -> None:
    stride = Stride(leader.id, (Stand(*leader.at.xy, 0),), (Stand(*to.xy, 0),))
    leader.unit, leader.at = "", to
    table.emit(Moved((stride,)))


def join(table: Table, leader: Leader, unit: Unit) -> None:
    table.emit_action(JOINED, leader, whom=unit)
    ride(table, leader, unit.at)
    leader.unit = unit.id


def push(table: Table, unit: Unit, stands: Stands) -> None:
    """A unit of which any part is forced off the table is lost."""
    shift(table, (unit, stands))
    if not placement.is_on_the_table(table, unit.block):
        casualties.destroy(table, unit, Fate.FLED)


def drive(table: Table, unit: Unit, bearing: float, distance: float) -> None:
    """Back from shooting, as far as it can go."""
    far, found = placement.slide(table, unit, bearing, distance)
    while isinstance(found, Unit) and make_way(table, found, unit, bearing, distance):
        far, found = placement.slide(table, unit, bearing, distance)
    if isinstance(found, Unit) and found.side is not unit.side:
        far = max(0.0, far - placement.CLEAR_OF_THE_ENEMY)
    while far and placement.slide(table, unit, bearing, far)[1]:  # rounding can tip a grazing unit on to its neighbour
        far = max(0.0, far - 0.05)
    push(table, unit, shifted(unit.stands, bearing, far))
    if isinstance(found, TerrainKind):
        stumble(table, unit, BALKED)
    elif found:
        casualties.confuse(table, unit)


def make_way(table: Table, friend: Unit, unit: Unit, bearing: float, distance: float) -> bool:
    """By the shortest way out of the unit's path: to either side, or back behind where it will stop."""
    if friend.side is not unit.side or friend.firm or friend.confused or is_engaged(table, friend):
        return False
    axis = Stand(0, 0, bearing)
    (rights, aheads), (their_rights, their_aheads) = (
        zip(*(axis.locate(*corner) for corner in each.block.corners), strict=True) for each in (unit, friend)
    )
    ways = [
        (max(rights) - min(their_rights), bearing + 90),
        (max(their_rights) - min(rights), bearing - 90),
        (max(aheads) + distance - min(their_aheads), bearing),
    ]
    for far, way in sorted((far + 0.06, way) for far, way in ways):
        if 0 < far <= full_pace(table, friend) and placement.leeway(table, friend, way, far) == far:
            shift(table, (friend, shifted(friend.stands, way, far)))
            stumble(table, friend, MADE_WAY, unit.id)
            return True
    return False


def stumble(table: Table, unit: Unit, deed: Action, whom: str = "") -> None:
    if unit.fielded:
        table.emit_action(deed, unit, throw := table.dice.roll(rolls.CONFUSION), whom=whom)
        if throw.score == 6:
            casualties.confuse(table, unit)


@order(
    "firm",
    label=N_("Stand firm"),
    hint=N_("It will not make way for friends who are pushed into it: they are confused instead."),
)
class StandFirm(UnitOrder):
    AT_ANY_TIME = True

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        units = table.army(table.acting or table.clock.side)
        return (cls(unit.id) for unit in units if unit.firm != (cls is StandFirm))

    def apply(self, table: Table) -> None:
        table.units[self.unit].firm = type(self) is StandFirm


@order("yield")
class Yield(StandFirm):
    """It makes way again."""
