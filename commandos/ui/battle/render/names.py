"""What a battle's labels say, and what they must not cover."""

from collections.abc import Iterator, Mapping

from pygame import Rect

from commandos.engine.i18n import N_, _, ngettext
from commandos.games.battle.profiles import Rank
from commandos.games.battle.rules import unit_status
from commandos.games.battle.scenario import PLAYERS, Side
from commandos.games.battle.state import Spell, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import side_name
from commandos.geometry.plane import Point
from commandos.ui.armies.labels import Label, Plate, bands
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.troops import DETAILED
from commandos.ui.battle.render import pieces
from commandos.ui.toolkit.pen import Pen

_RANKS = {Rank.GENERAL: Emblem.CROWN, Rank.HERO: Emblem.STAR, Rank.WIZARD: Emblem.FLAME}
_NEIGHBOURS = 15.0  # centimetres between the middles of two units that share a label


def _plate(table: Table, side: Side) -> Plate:
    worn = pieces.livery(table.scenario, side)
    return Plate(worn.colour, worn.pale)


def _state(unit: Unit) -> str:
    states = (
        (unit.confused, N_("confused")),
        (unit.hexed, N_("hexed")),
        (Spell.FURY in unit.spells, N_("fury")),
    )
    hits = [ngettext("{count} hit", "{count} hits", unit.hits)] * bool(unit.hits)
    return ", ".join([*(_(words) for holds, words in states if holds), *hits])


def labels(pen: Pen, table: Table, chances: Mapping[str, str]) -> Iterator[Label]:
    """From afar, neighbours that are alike share one. A commander's says his chance, if he has one."""
    radius, states = pieces.token_radius(pen), {unit.id: _state(unit) for unit in table.fielded}
    fights = {unit.id: unit_status.is_engaged(table, unit) for unit in table.fielded}
    posts, is_far = pieces.sign_posts(pen, table), pen.camera.zoom < DETAILED * pen.layout.scale

    def are_alike(one: Unit, other: Unit) -> bool:
        same = (one.profile.id, one.side, states[one.id]) == (other.profile.id, other.side, states[other.id])
        return is_far and same and fights[one.id] == fights[other.id] and one.at.distance(other.at) <= _NEIGHBOURS

    for leader in sorted((each for each in table.leaders.values() if each.fielded), key=lambda each: each.rank):
        at, plate, chance = pieces.post(table, leader, radius), _plate(table, leader.side), chances.get(leader.id, "")
        yield Label(str(leader), chance, _RANKS[leader.rank], plate, leader.id, (at,), radius, leader.side.facing + 180)
    for band in sorted(
        bands(table.fielded, are_alike), key=lambda band: not (states[band[0].id] or fights[band[0].id])
    ):
        unit = band[0]
        spots, reach = tuple(each.at for each in band), unit.size.depth / 2
        if unit.id in posts:
            spots, reach = tuple(posts[each.id] for each in band), pieces.sign_width(pen) / 2 / pen.camera.zoom
        name = f"{unit.profile} ×{len(band)}" if band[1:] else str(unit)
        sign = Emblem.TOWER if unit.is_the_tower else pieces.emblem(unit.profile)
        plate = _plate(table, unit.side)
        yield Label(name, states[unit.id], sign, plate, unit.id, spots, reach, unit.pose.facing + 180, fights[unit.id])


def roll_call(table: Table) -> Iterator[tuple[str, Plate, Point]]:
    for side in PLAYERS:
        name, plate = side_name(table.scenario, side), _plate(table, side)
        yield from ((name, plate, unit.at) for unit in table.fielded if unit.side is side)


def covered(pen: Pen, table: Table) -> Iterator[Rect]:
    camera, radius = pen.camera, pieces.token_radius(pen)
    for unit in table.fielded:
        for stand in unit.stands:
            xs, ys = zip(*map(camera.pixel, stand.corners(unit.size)), strict=True)
            yield Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(camera.zoom, camera.zoom)
        if unit.hits or unit.confused or unit.hexed or unit.firm or unit.spells:
            yield from (pen.layout.around(camera.pixel(pieces.corner(unit, side)), 15) for side in (-1, 1))
    for at in pieces.sign_posts(pen, table).values():
        yield Rect((0, 0), [1.3 * pieces.sign_width(pen)] * 2).move_to(center=camera.pixel(at))
    for leader in (each for each in table.leaders.values() if each.fielded):
        side = 2 * radius * camera.zoom
        yield Rect(0, 0, side, side).move_to(center=camera.pixel(pieces.post(table, leader, radius)))
