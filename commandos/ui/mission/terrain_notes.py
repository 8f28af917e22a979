"""What a piece of terrain is, and what it does to movement, sight and hiding."""

import math
from collections.abc import Iterator

import shapely

from commandos.engine.i18n import N_, _, labelled, number
from commandos.games.mission.rules.cover import HUGGING
from commandos.games.mission.rules.movement_cost import DOOR_COST, OPEN, footing
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.games.mission.text.terrain import KINDS, LOOKS
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.sightlines import BEHIND_A_LOW_WALL, INTO_A_WOOD
from commandos.geometry.terrain_pieces import OPENINGS, RAISED, SLOW, SOLID, WET, Look, TerrainKind
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note

_DECORATION = (TerrainKind.FLOOR, TerrainKind.ROAD)
_HALF_A_ROAD = 0.8  # as it is painted
_OF_THEIR_OWN = (Look.TENT, Look.CRATES, Look.ROCK, Look.HAY, Look.HEDGE, Look.CART)  # no player would say “building”
# Where several lie under the cursor, the first of these is meant. Of two raised pieces, it is the higher.
_ON_TOP = (
    *(TerrainKind.LADDER, *OPENINGS, TerrainKind.WALL, TerrainKind.LOW_WALL),
    *(*RAISED, TerrainKind.BRIDGE, TerrainKind.CHASM, TerrainKind.WOOD, *WET, TerrainKind.ROUGH, *_DECORATION),
)


def describe_terrain(table: Table, at: Point, slack: float) -> list[Note]:
    if (piece := _piece_at(table, at, slack)) is None:
        return []
    facts = (
        (N_("Movement"), _movement(table, piece, at)),
        (N_("Sight"), _sight(table, piece)),
        (N_("Hiding"), _hiding(table, piece)),
    )
    if table.ground.pieces[piece].kind in _DECORATION:
        return [
            Note(_title(table, piece), bold=True),
            Note(_("It is open ground, and changes nothing."), palette.FADED),
        ]
    told = (Note(labelled(_(topic), words), palette.FADED) for topic, words in facts)
    return [Note(_title(table, piece), bold=True), *told]


def terrain_in_brief(table: Table, at: Point, slack: float, aquatic: bool) -> list[Note]:
    """One line, to go under a preview. Mere decoration gets none."""
    piece = _piece_at(table, at, slack)
    if piece is None or (kind := table.ground.pieces[piece].kind) in _DECORATION:
        return []
    facts = [_movement(table, piece, at, aquatic)] * (kind is not TerrainKind.LOW_WALL)
    facts += [_sight(table, piece)] * (kind in (TerrainKind.WOOD, TerrainKind.LOW_WALL))
    return [Note(labelled(_title(table, piece), ", ".join(facts)), palette.FADED)]


def _piece_at(table: Table, at: Point, slack: float) -> int | None:
    """A point that is said to be on the ground is under whatever walkway is there."""
    ground, spot = table.ground, shapely.Point(at.xy)

    def is_meant(n: int) -> bool:
        piece = ground.pieces[n]
        reach = 0 if piece.kind.is_area else _HALF_A_ROAD if piece.kind is TerrainKind.ROAD else slack
        is_overhead = piece.kind is TerrainKind.WALKWAY and at.on == GROUND
        is_covered = piece.top < ground.level(at) and piece.kind is not TerrainKind.LADDER
        return bool(ground.shapes[n].distance(spot) <= reach) and not (is_overhead or is_covered)

    near = ground.near(spot, max(slack, _HALF_A_ROAD), *TerrainKind, above=-math.inf)
    return min(filter(is_meant, near), key=lambda n: (_ON_TOP.index(ground.pieces[n].kind), -n), default=None)


def _title(table: Table, n: int) -> str:
    piece = table.ground.pieces[n]
    kind = _(LOOKS[piece.look] if piece.look in _OF_THEIR_OWN and piece.kind in SOLID else KINDS[piece.kind])
    if piece.kind in (*SOLID, TerrainKind.WALKWAY):
        kind = _("{kind}, {height} high", kind=kind, height=inches(piece.top))
    name = str(piece.name)
    return f"{name[:1].upper()}{name[1:]} · {kind}" if name else kind


def _movement(table: Table, n: int, at: Point, aquatic: bool = False) -> str:
    piece, is_open = table.ground.pieces[n], n in table.site.opened
    match piece.kind:
        case TerrainKind.DOOR if n in table.site.locked and not is_open:
            return _("locked, so it takes a key, lockpicks or force")
        case TerrainKind.DOOR if not is_open:
            return _("opening it costs {cost}", cost=inches(DOOR_COST))
        case TerrainKind.WINDOW if not is_open:
            return _("stopped, until it is forced")
        case TerrainKind.WALL | TerrainKind.BUILDING | TerrainKind.TOWER:
            return _("stopped, but it can be climbed")
        case TerrainKind.WALKWAY:
            return _("free, on it and under it")
        case TerrainKind.CHASM:
            return _("stopped, but for a jump")
        case TerrainKind.LADDER:
            ladders = dict(zip(table.ground.of(TerrainKind.LADDER), table.terrain.ladders, strict=True))
            return _("taking it costs {cost}", cost=inches(ladders[n].height))
    return ", ".join(_going(table, at._replace(on=GROUND), aquatic)) if piece.kind in SLOW else _("free")


def _going(table: Table, at: Point, aquatic: bool) -> Iterator[str]:
    def cost(bearing: float) -> str:
        rate = footing(table.terrain, at.ahead(bearing, -1e-3), at.ahead(bearing, 1e-3), aquatic)[0]
        if math.isinf(rate):
            return _("stopped")
        return _("free") if rate == OPEN else _("distance counts ×{rate}", rate=number(rate, int(rate < OPEN)))

    is_deep, water = table.terrain.is_deep(at), table.ground.current_at(at)
    yield from [_("swum")] * is_deep
    if is_deep and water and water.current is not None:
        across, down, up = (cost(water.current + turn) for turn in (90, 0, 180))
        yield _("{across} (downstream: {down}; upstream: {up})", across=across, down=down, up=up)
    else:
        yield cost(0)


def _sight(table: Table, n: int) -> str:
    kind = table.ground.pieces[n].kind
    if kind in SOLID or (kind is TerrainKind.DOOR and n not in table.site.opened):
        return _("blocked")
    if kind is TerrainKind.WOOD:
        return _("one sees {depth} into it", depth=inches(INTO_A_WOOD))
    if kind is TerrainKind.LOW_WALL:
        return _("it conceals whoever lies within {depth} behind it", depth=inches(BEHIND_A_LOW_WALL))
    return _("blocked between above and below") if kind is TerrainKind.WALKWAY else _("clear")


def _hiding(table: Table, n: int) -> str:
    piece = table.ground.pieces[n]
    if piece.kind is TerrainKind.WOOD:
        return _("anywhere in it")
    if piece.kind in (*SOLID, TerrainKind.LOW_WALL) or (piece.kind in OPENINGS and n not in table.site.opened):
        return _("within {reach} of it, from those on its far side", reach=inches(HUGGING))
    return _("by diving") if piece.deep else _("not here")
