"""Lining up against an enemy: which face is struck, and where each stand goes."""

from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle.rules import placement
from commandos.games.battle.rules.sight import visible_stands
from commandos.games.battle.scenario import TerrainKind
from commandos.games.battle.state import Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Face, Stand, Stands, block, face_towards, gap, matched, touch


@frozen
class ChargeContact:
    face: Face
    stands: Stands
    distance: float


def face_struck(unit: Unit, target: Unit) -> Face:
    """The zone that holds most of the charger, judged by its stands' middles and corners."""
    middle, size = target.block.outline
    spots = [spot for each in unit.stands for spot in (each[:2], *each.corners(unit.size, 0.5))]
    votes = Counter(face_towards(middle, size, *spot) for spot in spots)
    return max(Face, key=votes.__getitem__)


def line_up(table: Table, unit: Unit, target: Unit, reach: float, by_sight: bool = True) -> ChargeContact:
    """One stand is centred on the nearest that it sees. The others make as much contact as they can."""
    placement.check_range(unit, gap(unit.block, target.block), reach)
    face = face_struck(unit, target)
    pairs = [
        (gap(block((own,), unit.size), block((theirs,), target.size)), own.at.distance(theirs.at), own, theirs)
        for own in unit.stands
        for theirs in (visible_stands(table, unit, own, target) if by_sight else target.stands)
    ]
    if not pairs:
        raise Refusal(_("{name}: {other} cannot be seen from its front.", name=unit, other=target))
    hindrance = None
    for far, _centres, own, theirs in sorted(pairs):
        slot = _against(unit, target, theirs, face)
        if far > reach or (found := placement.obstacle(table, unit, (slot,))) is target:
            continue
        if isinstance(found, TerrainKind):
            hindrance = hindrance or placement.refusal(unit, found)
        elif not found and (found := placement.in_the_way(table, unit, [[own.at, slot.at]], [target.id])):
            hindrance = hindrance or placement.refusal(unit, found, on_the_way=True)
        elif not found and (stands := _ranks(table, unit, target, slot)):
            return ChargeContact(face, matched(unit.stands, stands), far)
    raise hindrance or Refusal(_("{name}: there is no room to line up against {other}.", name=unit, other=target))


def _against(unit: Unit, target: Unit, stand: Stand, face: Face) -> Stand:
    half = (target.size.depth if face in (Face.FRONT, Face.REAR) else target.size.front) / 2
    return stand.beside(0, 0, face.turn).beside(0, half + unit.size.depth / 2, 180)


def _ranks(table: Table, unit: Unit, target: Unit, lead: Stand) -> Stands:
    """A line where there is room; the stands for which there is none go behind. Nothing, if they cannot."""
    count, (front, depth) = len(unit.stands), unit.size

    def free(right: int, back: int) -> Iterator[Stand]:
        for n in range(1, count):
            if placement.obstacle(table, unit, (slot := lead.beside(n * right * front, -n * back * depth),)):
                return
            yield slot

    row = [*reversed(list(free(-1, 0))), lead, *free(1, 0)]
    lines = [line for n in range(max(1, len(row) - count + 1)) if lead in (line := row[n : n + count])]
    stands = min(
        lines,
        key=lambda line: (
            -sum(touch(block((each,), unit.size), target.block) for each in line),
            block(tuple(line), unit.size).at.distance(unit.at),
        ),
    )
    for each in stands:  # which grows, so that a third rank follows the second
        if len(stands) < count and not placement.obstacle(table, unit, (behind := each.beside(0, -depth),)):
            stands.append(behind)
    return tuple(stands) if len(stands) == count else ()
