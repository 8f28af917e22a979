"""The move of a unit, or of a brigade, that has been given leave."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.orders import Ids, id_of
from commandos.engine.parsing import Words
from commandos.games.battle.events import MOVED
from commandos.games.battle.orders import UNIT, Answer, order
from commandos.games.battle.rules import movement_steps, placement
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.rules.unit_status import pace
from commandos.games.battle.state import MoveReason, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point, length, short_turn
from commandos.geometry.stands import Stands, arranged, block, carried, clusters, matched, overlap, shifted, stand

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
    return leave.most if leave.reason is MoveReason.HOMING else pace(table, unit, leave.reason is MoveReason.BLUNDER)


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
    if leave.reason is MoveReason.HOMING:
        end = block(march.stands, unit.size).at
        if not any(
            end.distance(each.at) < unit.at.distance(each.at)
            and abs(short_turn(unit.at.bearing(end), unit.at.bearing(each.at))) <= _TOWARDS
            for each in table.staff(unit.side)
        ):
            raise Refusal(_("{name}: a unit that homes back must fly towards one of its characters.", name=unit))


@order("move", example="90 90 north column via 85 100", label=N_("Move them"))
@frozen
class Move(Answer):
    HAS_SUBJECT, SUBJECT, ANSWERS = True, UNIT, (TaskKind.MOVE,)

    placings: tuple[Placing, ...]

    @classmethod
    def read(cls, word: str, names: tuple[str, ...], words: Words, ids: Ids) -> Self:
        placings = [Placing.read(names[0], words)]
        while words.take("and"):
            placings.append(Placing.read(id_of(UNIT).read(words, ids), words))
        return cls(tuple(placings))

    def __str__(self) -> str:
        return " and ".join(f"{each.unit} {each}" for each in self.placings).replace(" ", " move ", 1)

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """The brigade keeps its shape and its facing, and goes in one of eight directions."""
        brigade = table.named(table.task.units)
        most = min((allowance(table, unit, table.task) for unit in brigade), default=0)
        for turn, share in product(range(0, 360, 45), (0.45, 0.95)) if brigade else ():
            ends = shifted(tuple(unit.pose for unit in brigade), brigade[0].pose.facing + turn, most * share)
            yield cls(tuple(Placing(unit.id, stand(*end)) for unit, end in zip(brigade, ends, strict=True)))

    def check_unasked(self, table: Table) -> None:
        raise Refusal(_("{name}: a unit moves after a successful order.", name=table.units[self.placings[0].unit]))

    def apply(self, table: Table) -> None:
        marches = check(table, table.close_task(), self.placings)
        for each in marches:
            table.emit_action(MOVED, each.unit, amount=each.distance)
        via = {each.unit.id: each.via for each in marches}
        movement_steps.shift(table, *((each.unit, each.stands) for each in marches), via=via)
