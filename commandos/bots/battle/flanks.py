"""Getting round an enemy, to charge him where he has one stand to fight with and no support."""

from collections.abc import Iterator

from commandos.bots.battle import evaluation, manoeuvre
from commandos.bots.battle.manoeuvre import Brigade, middle
from commandos.games.battle.rules import moves, unit_status
from commandos.games.battle.state import Task, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stand

_CLEAR = 3.0  # beyond what puts the whole brigade in the flank's zone
_TRIED = 3


def _beside(table: Table, brigade: Brigade, enemy: Unit) -> Iterator[Stand]:
    """Off each of his ends that no friend of his covers, and facing it."""
    (centre, size), origin = enemy.block.outline, middle(brigade)
    span = max(abs(origin.locate(*unit.at.xy)[0]) for unit in brigade)
    off = size.front / 2 + manoeuvre.reach_ahead(brigade) + span + _CLEAR
    friends = [each for each in table.around(enemy.block, _CLEAR) if each.side is enemy.side and each is not enemy]
    for way in (-1, 1):
        if all(each.block.distance_to(*centre.spot(way * (size.front / 2 + 2), 0)) > 1 for each in friends):
            yield centre.beside(way * off, 0, -way * 90)
            ahead = 0.6 * off * (1 if centre.locate(origin.x, origin.y)[1] > 0 else -1)
            yield manoeuvre.heading(centre.beside(way * (off + _CLEAR), ahead).at, centre.at, 0)


def outflank(table: Table, brigade: Brigade, leave: Task) -> tuple[float, moves.Move] | None:
    """The move that takes it on to a flank, with the worth of the charge that it could then make."""
    here, most = middle(brigade).at, min(moves.allowance(table, unit, leave) for unit in brigade)
    spots = [
        (spot, enemy)
        for enemy in table.army(brigade[0].side.other)
        if here.distance(enemy.at) < most + unit_status.NEAR
        for spot in _beside(table, brigade, enemy)
        if here.distance(spot.at) < most
    ]
    found: dict[str, tuple[float, moves.Move]] = {}
    for spot, enemy in sorted(spots, key=lambda each: here.distance(each[0].at) - each[1].points / 5):
        if len(found) == _TRIED or enemy.id in found:
            continue
        if move := manoeuvre.legal(table, leave, manoeuvre.placings(brigade, spot)):
            after = table.sandbox()
            for placing in move.placings:
                after.units[placing.unit].stands = moves.march(table, placing).stands
            nearest = min(after.named(unit.id for unit in brigade), key=lambda unit: unit.at.distance(enemy.at))
            found[enemy.id] = evaluation.charge_worth(after, nearest, after.units[enemy.id]) or 0.0, move
    return max((each for each in found.values() if each[0] > 0), key=lambda each: each[0], default=None)
