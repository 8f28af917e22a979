"""Grapnels, thrown or shot, and their ropes."""

from collections.abc import Iterator
from typing import ClassVar, Self

import shapely
from attrs import evolve, frozen

from commandos.engine.dice import Modifiers
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, number
from commandos.engine.log import Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import WeaponRule
from commandos.games.mission.combat.shooting import roll_shot, shot_modifiers
from commandos.games.mission.events import action
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import AimedOrder, FigureOrder, KitId, order
from commandos.games.mission.props import Rope
from commandos.games.mission.rules import climbing, disguise, hiding, shooting
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Point, tidy
from commandos.geometry.terrain import Link
from commandos.geometry.terrain_pieces import RAISED, TerrainKind, nearest_point

THROW = 6.0
_AIM = 1.0  # how near a face the point that is named must be

HOOKED = action("hooked", N_("{name} hooks a grapnel."))
HOOKED_LOW = action("hooked_low", N_("{name} hooks a grapnel short of the top: the rest must be climbed."))
MISSED_HOOK = action("missed_hook", N_("{name} misses with the grapnel."))
UNHOOKED = action("unhooked", N_("{name} takes down the rope."), Tone.QUIET)


def _face(table: Table, figure: Figure, near: Point) -> tuple[int, Point, float]:
    """The piece aimed at, the point of its face, and the bearing that leads out from it on his side."""
    faces = {
        n: s.boundary if s.area else s
        for n, s in table.ground.of(TerrainKind.WALL, *RAISED, above=table.ground.level(figure.at)).items()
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
    scaled = climbing.beyond(table, figure, piece, point, foot) if on_it and ground.holds(foot) else None
    return Link(foot, scaled[0], scaled[1] + ground.pieces[piece].top - ground.level(scaled[0])) if scaled else None


@order(
    "grapnel",
    example="10 5 bow",
    label=N_("Grapnel"),
    hint=N_("Click a wall, or the side of a building. Its rope is then walked like open ground."),
    key="g",
)
@frozen
class Grapnel(AimedOrder):
    CLOSES_THE_MOVES: ClassVar[bool] = True
    ALOFT: ClassVar[bool] = True

    at: Point
    weapon: KitId | None = None

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        shooters = dict.fromkeys(each.id for each in figure.fighter.missiles if WeaponRule.THROWN not in each.rules)
        return (cls(figure.id, figure.at, weapon) for weapon in (None, *shooters) if Gear.GRAPNEL in figure.gear)

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for variant in cls.variants(table, figure):
            for _piece, face in table.terrain.touched(figure.at, variant.reach(table), TerrainKind.WALL, *RAISED):
                yield variant.aimed(table, face, None)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self:
        return evolve(self, at=Point(*tidy(at).xy))

    def reach(self, table: Table) -> float:
        return table.scenario.armoury.weapons[self.weapon].range if self.weapon else THROW

    def label(self, table: Table) -> str:
        return (
            _("Grapnel, by {weapon}", weapon=terms.kit(table.scenario, [self.weapon]).lower())
            if self.weapon
            else _(self.LABEL)
        )

    def summary(self, table: Table) -> str:
        return _("throw a grapnel")

    def check(self, table: Table, figure: Figure) -> None:
        if Gear.GRAPNEL not in figure.gear:
            raise Refusal(_("{name} has no grapnel.", name=figure))
        shooting.check_can_aim(table, figure)
        weapon = shooting.ready_weapon(table, figure, self.weapon) if self.weapon else None
        if weapon and WeaponRule.THROWN in weapon.rules:
            raise Refusal(_("A thrown weapon cannot shoot a grapnel."))

    def apply(self, table: Table, figure: Figure) -> None:
        weapon = shooting.ready_weapon(table, figure, self.weapon) if self.weapon else None
        piece, point, outwards = _face(table, figure, self.at)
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
        shooting.spend_shot(table, figure)
        changes: Modifiers = shot_modifiers(weapon, distance, figure.has_moved) if weapon else ()
        throws = [roll_shot(table.dice, shooting.ballistic_skill(figure), changes)]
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
        table.emit_action(
            figure,
            MISSED_HOOK if link is None else HOOKED_LOW if short_by else HOOKED,
            *throws,
        )
        if link:
            gear = list(figure.gear)
            gear.remove(Gear.GRAPNEL)
            figure.gear = tuple(gear)
            table.change_site(ropes=(*table.site.ropes, Rope(link, short_by)))
        if weapon:
            figure.shot_range = weapon.range
            hiding.reveal(table, figure)
            disguise.give_away(table, figure)
            shooting.discharge(table, figure, weapon)


def ropes_at_hand(table: Table, figure: Figure) -> list[Rope]:
    return [
        rope
        for rope in table.site.ropes
        if any(table.touches(figure, end, 0.5) for end in (rope.link.foot, rope.link.top))
    ]


@order("unhook", label=N_("Take back the rope"), hint=N_("It costs nothing."))
@frozen
class Unhook(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if ropes_at_hand(table, figure):
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT)
        check_unengaged(table, figure)
        if not ropes_at_hand(table, figure):
            raise Refusal(_("{name} is at neither end of a rope.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        ropes = ropes_at_hand(table, figure)
        table.change_site(ropes=tuple(rope for rope in table.site.ropes if rope is not ropes[0]))
        if figure.is_commando:
            figure.gear += (Gear.GRAPNEL,)
        table.emit_action(figure, UNHOOKED)
