"""Units and characters on the table, and what is said of them."""

from collections.abc import Iterable

import pygame

from commandos.engine.i18n import N_, _, labelled
from commandos.games.battle.armies import RANKS
from commandos.games.battle.profiles import Arm, Profile, Rank, Trait
from commandos.games.battle.rules import characters, unit_status
from commandos.games.battle.scenario import Hazard, Side
from commandos.games.battle.state import Leader, Spell, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stands, block
from commandos.ui.armies.renderer import COLOURS
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.troops import DETAILED, Figurine, stand_image
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

SIDES = dict(zip(Side, COLOURS, strict=True))
_RANKS = {Rank.GENERAL: Emblem.CROWN, Rank.HERO: Emblem.STAR, Rank.WIZARD: Emblem.FLAME}
_FIGURINES = {
    Arm.INFANTRY: Figurine.SPEARS,
    Arm.CAVALRY: Figurine.RIDERS,
    Arm.CHARIOT: Figurine.CHARIOT,
    Arm.MONSTER: Figurine.BEAST,
}
_EMBLEMS = {
    Figurine.SPEARS: Emblem.SHIELD,
    Figurine.BOWS: Emblem.BOW,
    Figurine.RIDERS: Emblem.HORSESHOE,
    Figurine.CHARIOT: Emblem.COG,
    Figurine.BEAST: Emblem.PAW,
    Figurine.FLYER: Emblem.WINGS,
    Figurine.GUN: Emblem.BOMB,
    Figurine.TOWER: Emblem.TOWER,
}
STONE = (196, 190, 176)
PICKED = (255, 236, 110)
_NAMED = 10.0  # pixels to the centimetre, from which a unit has room for its name


def figurine(profile: Profile) -> Figurine:
    if profile.has(Trait.FLYING):
        return Figurine.FLYER
    on_foot = profile.arm is Arm.INFANTRY
    return Figurine.BOWS if on_foot and profile.shots else _FIGURINES.get(profile.arm, Figurine.GUN)


def emblem(profile: Profile) -> Emblem:
    return _EMBLEMS[figurine(profile)]


def draw_stands(pen: Pen, unit: Unit, stands: Stands, colour: palette.Colour, alpha: int = 255) -> None:
    zoom, kind = pen.camera.zoom, Figurine.TOWER if unit.is_the_tower else figurine(unit.profile)
    seen = pen.camera.rect.inflate(8 * zoom, 8 * zoom)
    for each in stands:
        if seen.collidepoint(centre := pen.camera.pixel(each[:2])):
            image = stand_image(kind, colour, unit.size, round(zoom, 2), round(each.facing))
            image.set_alpha(alpha)
            pen.surface.blit(image, image.get_rect(center=centre))
    if zoom < DETAILED or unit.is_the_tower:
        middle = min(stands, key=lambda each: each.at.distance(block(stands, unit.size).at))
        side = 3 * zoom if unit.is_the_tower else 2.1 * zoom + 2
        for grown, ink in ((2, palette.shade(colour, 0.4)), (0, palette.PAPER)):
            stamp(pen.surface, _EMBLEMS[kind], pen.camera.pixel(middle[:2]), side + grown, ink)


def outline(pen: Pen, unit: Unit, colour: palette.Colour, stands: Stands = (), width: float = 1.4) -> None:
    middle, size = block(stands or unit.stands, unit.size).outline
    pen.area(colour, 0, middle.corners(size, -1.5 / pen.camera.zoom), width)


def corner(unit: Unit, right: int) -> Point:
    """Where a mark is pinned on it: at its rear, to the left (−1), in the middle or to the right."""
    middle, size = unit.block.outline
    return Point(*middle.spot(right * size.front / 2, -size.depth / 2))


def draw_units(pen: Pen, table: Table) -> None:
    for unit in table.fielded:
        if unit.is_the_tower:  # its stand alone would be lost on the table
            pen.wash(palette.NIGHT, 110, unit.at.ahead(135, 1.2), 4.2)
            pen.wash(STONE, 255, unit.at, 4)
            pen.ring(palette.NIGHT, unit.at, 3.5, 3, dashed=True)
        draw_stands(pen, unit, unit.stands, SIDES[unit.side])
    if pen.camera.zoom >= _NAMED:
        _draw_names(pen, table)
    for unit in table.fielded:
        marks = (
            (unit.confused, Emblem.SPIRAL, palette.AMBER),
            (unit.hexed, Emblem.SKULL, palette.GROUPS[5]),
            (Spell.FURY in unit.spells, Emblem.FIST, palette.RED),
            (unit.firm, Emblem.LOCK, palette.FADED),
        )
        at = corner(unit, -1)
        for n, (_holds, sign, colour) in enumerate(each for each in marks if each[0]):
            pen.badge(sign, colour, at.ahead(unit.stands[0].facing + 90, n * pen.layout.px(13) / pen.camera.zoom), 6)
        if unit.hits:
            pen.dot(palette.RED, at := corner(unit, 1), 6.5)
            pen.text(str(unit.hits), at, size=10)


def _draw_names(pen: Pen, table: Table) -> None:
    """Each as near its unit's rear as it can be read. One that has no room is left to the hover card."""
    radius = token_radius(pen)
    marks = [(post(table, each, radius), radius * pen.camera.zoom) for each in table.leaders.values() if each.fielded]
    marks += [(corner(unit, 1), pen.layout.px(7)) for unit in table.fielded if unit.hits]
    taken = [pygame.Rect(0, 0, 2 * reach, 2 * reach).move_to(center=pen.camera.pixel(at)) for at, reach in marks]
    for unit in table.fielded:
        middle, size = unit.block.outline
        lettering = max(9, min(12, pen.camera.zoom / pen.layout.scale * max(size) / 13))
        for fifth in range(6):
            at = Point(*middle.spot(0, (size.depth - 0.6) * (fifth / 5 - 0.5)))
            if (box := pen.text_box(str(unit), at, lettering, 0).inflate(4, 2)).collidelist(taken) < 0:
                pen.text(str(unit), at, size=lettering)
                taken.append(box)
                break


def token_radius(pen: Pen) -> float:
    """In centimetres: its base, but never too small to read."""
    return max(characters.RADIUS, pen.layout.px(8) * min(1.0, pen.camera.zoom / 3.5) / pen.camera.zoom)


def post(table: Table, leader: Leader, radius: float) -> Point:
    """One who has joined a unit is shown behind it, where he hides none of it."""
    if not (leader.unit and (unit := table.units[leader.unit]).fielded):
        return leader.at
    joined = [each.id for each in table.joined(unit)]
    middle, size = unit.block.outline
    right = radius * (2 * joined.index(leader.id) - len(joined) + 1)
    return Point(*middle.spot(right, -size.depth / 2 - 0.7 * radius))


def draw_leader(pen: Pen, leader: Leader, at: Point, colour: palette.Colour) -> None:
    centre, radius = pen.camera.pixel(at), token_radius(pen) * pen.camera.zoom
    if leader.captain.mounted:
        stamp(pen.surface, Emblem.WINGS, centre, 4 * radius, palette.PAPER)
    for grown, ink in ((1.5, palette.NIGHT), (0.5, palette.BRASS), (-1.0, colour)):
        pygame.draw.aacircle(pen.surface, ink, centre, radius + grown)
    stamp(pen.surface, _RANKS[leader.rank], centre, 1.45 * radius, palette.PAPER)


def _states(table: Table, unit: Unit) -> Iterable[str]:
    cover = unit_status.cover(table, unit, unit.at.ahead(unit.pose.facing, 10))
    states = (
        (unit_status.is_engaged(table, unit), N_("in combat")),
        (unit.confused, N_("confused")),
        (unit.hexed, N_("hexed")),
        (Spell.FURY in unit.spells, N_("fury")),
        (cover is unit_status.Cover.DEFENDED, N_("defended")),
        (cover is unit_status.Cover.FORTIFIED, N_("fortified")),
        (unit.firm, N_("standing firm")),
        (unit.mistrusted, N_("earlier blunder")),
    )
    return (_(words) for holds, words in states if holds)


def describe_unit(table: Table, unit: Unit) -> list[Note]:
    if unit.is_the_tower:
        spells = (labelled(_(name), _(effect)) for name, effect in terms.SORCERIES.values())
        return [Note(str(unit)), Note(_(terms.HAZARDS[Hazard.TOWER])), *(Note(each, palette.FADED) for each in spells)]
    notes = [Note(str(unit)), Note(terms.stat_line(unit.profile)), Note(terms.kind_of(unit.profile), palette.FADED)]
    if unit.fielded:
        stands = _("Stands {left} of {strength}", left=len(unit.stands), strength=unit.strength)
        hits = [_("hits taken {hits}", hits=unit.hits)] * bool(unit.hits)
        states = [_(terms.FORMATIONS[unit.block.formation]).lower(), *hits, *_states(table, unit)]
        notes.append(Note(", ".join([stands, *states]), palette.AMBER if len(states) > 1 else palette.FADED))
        notes += [Note(_("With {name}", name=each), palette.BRASS) for each in table.joined(unit)]
    return [
        *notes,
        Note(
            f"{terms.side_name(table.scenario, unit.side)} · " + _("{points} points", points=unit.points), palette.FADED
        ),
    ]


def describe_leader(table: Table, leader: Leader) -> list[Note]:
    profile, far = leader.profile, terms.cm(characters.range_of(table, leader))
    figures = _(
        "Command {command} · Attacks +{attacks} · {far}",
        command=profile.command,
        attacks=profile.attacks,
        far=far,
    )
    who = [
        _(RANKS[leader.rank]),
        *[_("Flying mount")] * leader.captain.mounted,
        terms.side_name(table.scenario, leader.side),
    ]
    return [
        Note(str(leader)),
        Note(figures),
        Note(" · ".join([*who, _("{points} points", points=leader.points)]), palette.FADED),
        *(Note(_(terms.KNACKS[each]), palette.BRASS) for each in leader.captain.knacks if leader.has(each)),
    ]
