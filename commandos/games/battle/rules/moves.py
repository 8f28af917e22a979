"""The move of a unit, or of a brigade, that has been given leave."""

from collections.abc import Collection, Sequence

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.events import ActionKind
from commandos.games.battle.orders import Placing
from commandos.games.battle.rules import movement_steps, placement
from commandos.games.battle.rules.unit_status import pace
from commandos.games.battle.state import MoveReason, Task, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point, length, short_turn
from commandos.geometry.stands import Stands, arranged, block, carried, clusters, matched, overlap

_TOWARDS = 45.0  # degrees


@frozen
class March:
    unit: Unit
    stands: Stands
    via: tuple[Point, ...]

    @property
    def ways(self) -> list[list[Point]]:
        return [[a.at, *self.via, b.at] for a, b in zip(self.unit.stands, self.stands, strict=True)]

    @property
    def distance(self) -> float:
        """That of the stand whose centre goes farthest."""
        return round(max(map(length, self.ways)), 1)


def march(table: Table, placing: Placing) -> March:
    unit = table.units[placing.unit]
    if placing.formation:
        stands = arranged(len(unit.stands), unit.size, placing.to, placing.formation)
    else:
        stands = carried(unit.stands, unit.pose, placing.to)
    return March(unit, matched(unit.stands, stands), placing.via)


def allowance(table: Table, unit: Unit, leave: Task) -> float:
    return leave.most if leave.licence is MoveReason.HOMING else pace(table, unit, leave.licence is MoveReason.BLUNDER)


def check(table: Table, leave: Task, placings: Sequence[Placing]) -> list[March]:
    names = [each.unit for each in placings]
    for name in names:
        if name not in leave.units or names.count(name) > 1:
            raise Refusal(_("{name}: name each unit of the order once, and no other.", name=table.piece(name)))
    marches = [march(table, each) for each in placings]
    for each in marches:
        _check_one(table, leave, each, names)
    ends = [block(each.stands, each.unit.size) for each in marches]
    for n, each in enumerate(marches):
        for other, end in zip(marches[:n], ends, strict=False):
            if overlap(ends[n], end):
                raise placement.refusal(each.unit, other.unit)
    brigade = table.named(leave.units)
    ends += [unit.block for unit in brigade if unit.id not in names]
    if len(clusters(ends)) > len(clusters([unit.block for unit in brigade])):
        raise Refusal(_("A brigade stays together, unless it charges: its units must still touch."))
    return marches


def _check_one(table: Table, leave: Task, march: March, moving: Collection[str]) -> None:
    unit = march.unit
    placement.check_range(unit, march.distance, allowance(table, unit, leave))
    if found := placement.obstacle(table, unit, march.stands, moving, placement.CLEAR_OF_THE_ENEMY):
        raise placement.refusal(unit, found)
    if found := placement.in_the_way(table, unit, march.ways, moving):
        raise placement.refusal(unit, found, on_the_way=True)
    if leave.licence is MoveReason.HOMING:
        end = block(march.stands, unit.size).at
        if not any(
            end.distance(each.at) < unit.at.distance(each.at)
            and abs(short_turn(unit.at.bearing(end), unit.at.bearing(each.at))) <= _TOWARDS
            for each in table.staff(unit.side)
        ):
            raise Refusal(_("{name}: a unit that homes back must fly towards one of its characters.", name=unit))


def move(table: Table, leave: Task, placings: Sequence[Placing]) -> None:
    marches = check(table, leave, placings)
    for each in marches:
        table.emit_action(ActionKind.MOVED, each.unit.id, "", each.distance)
    movement_steps.shift(
        table, *((each.unit, each.stands) for each in marches), via={each.unit.id: each.via for each in marches}
    )
