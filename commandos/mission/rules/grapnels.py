"""Grapnels, thrown or shot, and their ropes."""

import shapely

from commandos.core.dice import Modifiers
from commandos.core.errors import Refusal
from commandos.core.language import _, number
from commandos.geometry.pieces import RAISED, Kind, nearest_point
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Link
from commandos.mission import rolls
from commandos.mission.events import Deed
from commandos.mission.gear import Gear
from commandos.mission.orders import Grapnel, Unhook
from commandos.mission.rules import disguise, heights, hiding, shots
from commandos.mission.rules.phases import check_turn, check_unengaged
from commandos.mission.site import Rope
from commandos.mission.state import Figure, Phase
from commandos.mission.table import Table
from commandos.skirmish.armoury import Weapon, WeaponRule
from commandos.skirmish.shooting import roll_shot, shot_modifiers

THROW = 6.0
_AIM = 1.0  # how near a face the point that is named must be


def check_grapnel(table: Table, figure: Figure, weapon_id: str | None) -> Weapon | None:
    if Gear.GRAPNEL not in figure.gear:
        raise Refusal(_("{name} has no grapnel.", name=figure))
    shots.check_can_aim(table, figure)
    weapon = shots.ready_weapon(table, figure, weapon_id) if weapon_id else None
    if weapon and WeaponRule.THROWN in weapon.rules:
        raise Refusal(_("A thrown weapon cannot shoot a grapnel."))
    return weapon


def _face(table: Table, figure: Figure, near: Point) -> tuple[int, Point, float]:
    """The piece aimed at, the point of its face, and the bearing that leads out from it on his side."""
    faces = {
        n: s.boundary if s.area else s
        for n, s in table.ground.of(Kind.WALL, *RAISED, above=table.ground.level(figure.at)).items()
    }
    near = near._replace(on=figure.at.on)
    piece = min(faces, key=lambda n: nearest_point(faces[n], near).distance(near), default=None)
    if piece is None or not (point := nearest_point(faces[piece], near)).within(_AIM, near):
        raise Refusal(_("A grapnel is aimed at a wall, or at the side of a building."))
    ends = shapely.get_coordinates(faces[piece].intersection(shapely.Point(point.xy).buffer(0.05)))
    along = Point(*ends[0].tolist()).bearing(Point(*ends[-1].tolist()))
    outwards = min((along + 90, along - 90), key=lambda bearing: point.ahead(bearing, 1).distance(figure.at))
    return piece, point, outwards


def _rope(table: Table, figure: Figure, piece: int, point: Point, outwards: float) -> Link | None:
    ground = table.ground
    foot = ground.on_top(point.ahead(outwards, figure.radius + 0.02), below=ground.pieces[piece].top)
    on_it = nearest_point(ground.shapes[piece], point).within(0.01, point)
    scaled = heights.beyond(table, figure, piece, point, foot) if on_it and ground.holds(foot) else None
    return Link(foot, scaled[0], scaled[1] + ground.pieces[piece].top - ground.level(scaled[0])) if scaled else None


def throw(table: Table, order: Grapnel) -> None:
    figure = table.figures[order.figure]
    weapon = check_grapnel(table, figure, order.weapon)
    piece, point, outwards = _face(table, figure, order.at)
    reach, distance = weapon.range if weapon else THROW, figure.at.distance(point)
    if not figure.at.within(reach, point):
        raise Refusal(
            _("That point is {far}″ away, beyond the range of {range}″.", far=number(distance, 2), range=reach)
        )
    if not table.terrain.in_sight(figure.at, point.ahead(outwards, 0.01)):
        raise Refusal(_("{name} cannot see that point.", name=figure))
    link, short_by = _rope(table, figure, piece, point, outwards), 0.0
    if link is None:
        raise Refusal(_("A rope there would lead nowhere."))
    shots.spend_shot(table, figure)
    changes: Modifiers = shot_modifiers(weapon, distance, figure.has_moved) if weapon else ()
    throws = [roll_shot(table.dice, shots.ballistic_skill(figure), changes)]
    if not throws[0].passed:
        throws += [far := table.dice.roll(rolls.GRAPNEL), hour := table.dice.roll(rolls.DIRECTION)]
        quarter = (hour.score + 1) // 3 % 4  # up, right, down, left
        if quarter % 2:
            link = _rope(
                table, figure, piece, point.ahead(outwards + (-90 if quarter == 1 else 90), far.score), outwards
            )
        elif quarter == 2 and far.score < table.ground.pieces[piece].top - table.ground.level(link.foot):
            short_by = far.score
        else:
            link = None
    table.tell(figure, Deed.MISSED_HOOK if link is None else Deed.HOOKED_LOW if short_by else Deed.HOOKED, *throws)
    if link:
        gear = list(figure.gear)
        gear.remove(Gear.GRAPNEL)
        figure.gear = tuple(gear)
        table.change_site(ropes=(*table.site.ropes, Rope(link, short_by)))
    if weapon:
        figure.shot_range = weapon.range
        hiding.reveal(table, figure)
        disguise.give_away(table, figure)
        shots.discharge(table, figure, weapon)


def ropes_at_hand(table: Table, figure: Figure) -> list[Rope]:
    return [
        rope
        for rope in table.site.ropes
        if any(table.touches(figure, end, 0.5) for end in (rope.link.foot, rope.link.top))
    ]


def unhook(table: Table, order: Unhook) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.FIGHT)
    check_unengaged(table, figure)
    if not (ropes := ropes_at_hand(table, figure)):
        raise Refusal(_("{name} is at neither end of a rope.", name=figure))
    table.change_site(ropes=tuple(rope for rope in table.site.ropes if rope is not ropes[0]))
    if figure.is_commando:
        figure.gear += (Gear.GRAPNEL,)
    table.tell(figure, Deed.UNHOOKED)
