"""Where a piece may be set down: at the start, or when it arrives."""

from typing import NamedTuple

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.rules import characters, placement
from commandos.games.battle.scenario import Deployment, Side
from commandos.games.battle.state import Fate, Leader, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.wall import RAMPART
from commandos.geometry.stands import TOUCH, XY, Formation, Stands, arranged, block, gap

ZONE = 20.0
APART = 45.0  # from the enemy, in a meeting or an ambush
_FROM_THE_CENTRE, _FROM_THE_SIDES, _ON_THE_ROAD, _FROM_THE_WALL = 15.0, 30.0, 30.0, 60.0
_AT_THE_EDGE = 5.0  # for a character


class Zone(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, spots: list[XY]) -> bool:
        return all(self.left <= x <= self.right and self.top <= y <= self.bottom for x, y in spots)


def zone(table: Table, side: Side) -> Zone:
    (width, depth), attacks, margin = table.scenario.size.xy, side is Side.ATTACKER, 0.0
    match table.scenario.deployment:
        case Deployment.MEETING:
            deep, margin = depth / 2 - _FROM_THE_CENTRE, _FROM_THE_SIDES
        case Deployment.AMBUSH:
            deep = depth if attacks else _ON_THE_ROAD
        case Deployment.SIEGE:
            deep = depth - RAMPART - _FROM_THE_WALL if attacks else RAMPART
        case _:
            deep = ZONE
    return Zone(margin, depth - deep, width - margin, depth) if attacks else Zone(margin, 0, width - margin, deep)


def keeps_apart(table: Table, side: Side) -> bool:
    deployment = table.scenario.deployment
    return deployment is Deployment.MEETING or (deployment is Deployment.AMBUSH and side is Side.ATTACKER)


def marches_in_column(table: Table, piece: Unit | Leader) -> bool:
    ambushed = table.scenario.deployment is Deployment.AMBUSH and piece.side is Side.DEFENDER
    return ambushed and entry(table, piece) is None


def entry(table: Table, piece: Unit | Leader) -> float | None:
    """For a piece that arrives late: the way that it faces, as it comes in by its edge."""
    if piece.fate is Fate.FLANKING:
        return 270.0 if table.clock.from_the_east else 90.0
    return piece.side.facing if piece.fate is Fate.RESERVE else None


def off_the_edge(table: Table, inwards: float, spots: list[XY]) -> float:
    """How far the nearest of these spots is from the edge by which one comes in."""
    width, depth = table.scenario.size.xy
    return min({0.0: depth - y, 90.0: x, 180.0: y, 270.0: width - x}[inwards] for x, y in spots)


def stands_for(table: Table, unit: Unit, placing: placement.Placing) -> Stands:
    usual = Formation.COLUMN if marches_in_column(table, unit) else Formation.LINE
    return arranged(unit.strength, unit.size, placing.to, placing.formation or usual)


def check(table: Table, placing: placement.Placing) -> None:
    piece = table.piece(placing.unit)
    inwards = entry(table, piece)
    if isinstance(piece, Leader):
        spots, slack = [placing.to[:2]], _AT_THE_EDGE
    else:
        there = block(stands_for(table, piece, placing), piece.size)
        spots, slack = there.corners, TOUCH
        if marches_in_column(table, piece) and piece.strength > 1 and there.formation is not Formation.COLUMN:
            raise Refusal(_("An army that is ambushed is on the march: its units deploy in column."))
    if inwards is not None and off_the_edge(table, inwards, spots) > slack:
        raise Refusal(_("{name}: those who arrive must touch their table edge.", name=piece))
    if inwards is None and not zone(table, piece.side).holds(spots):
        raise Refusal(_("{name}: deploy wholly within the marked zone.", name=piece))
    if isinstance(piece, Leader):
        characters.check_spot(table, piece, placing.to.at)
    elif found := placement.obstacle(table, piece, there.stands, apart=placement.CLEAR_OF_THE_ENEMY):
        raise placement.refusal(piece, found)
    for enemy in table.army(piece.side.other) if inwards is None and keeps_apart(table, piece.side) else ():
        if (enemy.block.distance_to(*spots[0]) if isinstance(piece, Leader) else gap(there, enemy.block)) < APART:
            raise Refusal(_("{name}: deploy 45 cm or more from {other}.", name=piece, other=enemy))
