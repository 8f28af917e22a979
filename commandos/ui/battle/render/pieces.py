"""Units and characters on the table, and what is said of them."""

from collections.abc import Iterable
from functools import lru_cache

import pygame

from commandos.engine.i18n import N_, _, labelled
from commandos.games.battle.armies import RANKS
from commandos.games.battle.initial_state import size_of
from commandos.games.battle.profiles import Arm, Profile, Trait
from commandos.games.battle.rules import characters, unit_status
from commandos.games.battle.scenario import Hazard, Scenario, Side
from commandos.games.battle.state import Leader, Spell, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.stands import Block, Size, Stands, block, gap
from commandos.ui.art import troops
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.troops import DETAILED, Figurine, Livery
from commandos.ui.art.vignettes import framed, show
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.spreading import spread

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
_SIGN = 14  # its width
_WITH_FLAGS = (Figurine.SPEARS, Figurine.BOWS, Figurine.RIDERS)
FAULTY = 110  # the alpha of what may not be put there


def livery(scenario: Scenario, side: Side) -> Livery:
    if side is Side.NEUTRAL:
        return troops.livery(troops.NEUTRAL, pale=False)
    attacks, is_alike = side is Side.ATTACKER, scenario.attacker.race == scenario.defender.race
    return troops.livery(scenario.army(side).race, pale=attacks, spare=is_alike and not attacks)


def side_colour(scenario: Scenario, side: Side) -> palette.Colour:
    return livery(scenario, side).colour


def lettering(scenario: Scenario, side: Side) -> palette.Colour:
    """Light enough for a dark card, and for a line on grass."""
    return palette.blend(side_colour(scenario, side), palette.PAPER, 0.45)


def figurine(profile: Profile) -> Figurine:
    if profile.has(Trait.FLYING):
        return Figurine.FLYER
    on_foot = profile.arm is Arm.INFANTRY
    return Figurine.BOWS if on_foot and profile.shots else _FIGURINES.get(profile.arm, Figurine.GUN)


def emblem(profile: Profile) -> Emblem:
    return _EMBLEMS[figurine(profile)]


def sample(scenario: Scenario, side: Side, profile: Profile, room: tuple[int, int]) -> pygame.Surface:
    """One of its stands, laid along a row of a list."""
    size = size_of(scenario, profile)
    facing, zoom = 90 * (size.depth > size.front), max(DETAILED, room[0] / 4.8)
    return framed(troops.stand_image(figurine(profile), profile.id, livery(scenario, side), size, zoom, facing), room)


def draw_stands(pen: Pen, table: Table, unit: Unit, stands: Stands, alpha: int = 255) -> None:
    zoom, kind = pen.camera.zoom, Figurine.TOWER if unit.is_the_tower else figurine(unit.profile)
    seen, worn = pen.camera.rect.inflate(10 * zoom, 10 * zoom), livery(table.scenario, unit.side)
    for n, each in enumerate(stands):
        if seen.collidepoint(centre := pen.camera.pixel(each[:2])):
            bearer = kind in _WITH_FLAGS and n == len(stands) // 2
            image = troops.stand_image(kind, unit.profile.id, worn, unit.size, zoom, round(each.facing), bearer)
            show(pen.surface, image, centre, alpha)


def sign_width(pen: Pen) -> int:
    return max(4, round(min(pen.layout.px(_SIGN), 3.2 * pen.camera.zoom)))


def has_a_sign(pen: Pen, unit: Unit) -> bool:
    """From afar, it tells what the troops are and which way they face."""
    return pen.camera.zoom < DETAILED * pen.layout.scale and not unit.is_the_tower


def sign_posts(pen: Pen, table: Table) -> dict[str, Point]:
    """Where the sign of each unit that has one stands: on no other sign and under no commander, if it can."""
    radius, units = token_radius(pen), [each for each in table.fielded if has_a_sign(pen, each)]
    taken = tuple(post(table, each, radius) for each in table.leaders.values() if each.fielded)
    posts = _sign_posts(tuple((each.stands, each.size) for each in units), taken, sign_width(pen) / pen.camera.zoom)
    return dict(zip((each.id for each in units), posts, strict=True))


@lru_cache(maxsize=2)
def _sign_posts(units: tuple[tuple[Stands, Size], ...], taken: tuple[Point, ...], width: float) -> list[Point]:
    """At best it is on the middle stand of a long unit, and otherwise at its rear, where it hides fewest troops.

    It keeps off other units, so two ranks have their signs before and behind them.
    """
    posts, blocks = list(taken), [block(*each) for each in units]
    for own in blocks:
        middle, size = own.outline
        on = sorted((stand.at for stand in own.stands), key=middle.at.distance)
        rights = [0.0, *(right for at in on if abs(right := middle.locate(*at.xy)[0]) > width)]
        behind = [Point(*middle.spot(right, -size.depth / 2 - 0.45 * width)) for right in rights]
        before = [Point(*middle.spot(right, size.depth / 2 + 0.5 * width)) for right in rights]
        places = on + behind + before if len(on) > 2 and max(size) >= 10 else behind + on + before
        signs = [other for other in posts if other.within(max(size) + 2 * width, middle.at)]
        others = [each for each in blocks if each is not own and own.at_least(each) < width and gap(own, each) < width]
        posts.append(_clearest(places, signs, others, width))
    return posts[len(taken) :]


def _clearest(places: list[Point], signs: list[Point], others: list[Block], width: float) -> Point:
    def crowding(at: Point) -> float:
        on_signs = max([0.0, *(1.3 * width - at.distance(each) for each in signs)])
        return on_signs + max([0.0, *(0.4 * width - each.distance_to(*at.xy) for each in others)])

    return next((at for at in places if not crowding(at)), None) or min(places, key=crowding)


def outline(pen: Pen, unit: Unit, colour: palette.Colour, stands: Stands = (), width: float = 1.4) -> None:
    middle, size = block(stands or unit.stands, unit.size).outline
    pen.area(colour, 0, middle.corners(size, -1.5 / pen.camera.zoom), width)


def corner(unit: Unit, right: int) -> Point:
    """Where a mark is pinned on it: at its rear, to the left (−1), in the middle or to the right."""
    return _corner(unit.stands, unit.size, right)


@lru_cache(maxsize=1024)
def _corner(stands: Stands, each: Size, right: int) -> Point:
    middle, size = block(stands, each).outline
    return Point(*middle.spot(right * size.front / 2, -size.depth / 2))


def draw_units(pen: Pen, table: Table) -> None:
    for unit in (each for each in table.fielded if has_a_sign(pen, each)):  # first, so that no tray covers a stand
        worn = livery(table.scenario, unit.side)
        for each in unit.stands:
            image = troops.tray_image(worn, unit.size, pen.camera.zoom, round(each.facing))
            show(pen.surface, image, pen.camera.pixel(each[:2]))
    for unit in table.fielded:
        draw_stands(pen, table, unit, unit.stands)


def draw_markers(pen: Pen, table: Table) -> None:
    """Signs, commanders and counters."""
    for name, at in sign_posts(pen, table).items():
        worn = livery(table.scenario, (unit := table.units[name]).side)
        image = troops.sign_image(emblem(unit.profile), worn, sign_width(pen), round(unit.pose.facing))
        show(pen.surface, image, pen.camera.pixel(at))
    for leader in (each for each in table.leaders.values() if each.fielded):
        draw_leader(pen, table, leader, post(table, leader, token_radius(pen)))
    for unit in table.fielded:
        marks = (
            (unit.confused, Emblem.SPIRAL, palette.AMBER),
            (unit.hexed, Emblem.SKULL, palette.GROUPS[5]),
            (Spell.FURY in unit.spells, Emblem.FIST, palette.RED),
            (unit.firm, Emblem.LOCK, palette.FADED),
        )
        at = corner(unit, -1)
        for n, (_holds, sign, paint) in enumerate(each for each in marks if each[0]):
            pen.badge(sign, paint, at.ahead(unit.stands[0].facing + 90, n * pen.layout.px(13) / pen.camera.zoom), 6)
        if unit.hits:
            pen.dot(palette.RED, at := corner(unit, 1), 6.5)
            pen.text(str(unit.hits), at, size=10)


def token_radius(pen: Pen) -> float:
    """In centimetres: its base, but never too small to read."""
    return max(characters.RADIUS, pen.layout.px(10) * min(1.0, pen.camera.zoom / 3.5) / pen.camera.zoom)


def post(table: Table, leader: Leader, radius: float) -> Point:
    """Where he is shown. The rules let two share a spot, so one steps aside."""
    wanted = {each.id: _own_post(table, each, radius) for each in table.leaders.values() if each.fielded}
    if leader.id not in wanted:
        return leader.at
    return _posts(tuple(wanted.values()), radius, table.scenario.size)[list(wanted).index(leader.id)]


@lru_cache(maxsize=2)
def _posts(wanted: tuple[Point, ...], radius: float, size: Point) -> list[Point]:
    return spread(wanted, 1.7 * radius, size)


def _own_post(table: Table, leader: Leader, radius: float) -> Point:
    """One who has joined a unit is shown behind it, where he hides none of it."""
    if not (leader.unit and (unit := table.units[leader.unit]).fielded):
        return leader.at
    joined = [each.id for each in table.joined(unit)]
    middle, size = unit.block.outline
    right = radius * (2 * joined.index(leader.id) - len(joined) + 1)
    return Point(*middle.spot(right, -size.depth / 2 - 0.7 * radius))


def draw_leader(pen: Pen, table: Table, leader: Leader, at: Point, alpha: int = 255) -> None:
    """He has no facing in the rules, and looks the way that his unit or his army does."""
    unit = table.units.get(leader.unit)
    facing = unit.stands[0].facing if unit and unit.fielded else leader.side.facing
    worn, radius = livery(table.scenario, leader.side), token_radius(pen) * pen.camera.zoom
    image = troops.commander_image(leader.rank, leader.captain.mounted, worn, radius, round(facing))
    show(pen.surface, image, pen.camera.pixel(at), alpha)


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
    unspent = [each for each in leader.captain.carried if all(map(leader.has, each.knacks))]
    return [
        Note(str(leader)),
        Note(figures),
        Note(" · ".join([*who, _("{points} points", points=leader.points)]), palette.FADED),
        *(Note(_(terms.KNACKS[each]), palette.BRASS) for each in leader.captain.knacks if leader.has(each)),
        *(Note(labelled(str(each.name), terms.item_effect(each)), palette.BRASS) for each in unspent),
        *(Note(each, palette.BRASS) for each in terms.gifts(leader.captain)),
    ]
