"""Climbing up a face, down it, or over a wall."""

from collections.abc import Iterator
from typing import ClassVar, Self

import shapely
from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import Sound, action
from commandos.games.mission.orders import NEARLY, AimedOrder, order
from commandos.games.mission.rules import falls, movement, movement_cost, movement_steps
from commandos.games.mission.rules.noise import noise_of
from commandos.games.mission.rules.preconditions import check_hands_free
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import EPSILON, Point, tidy
from commandos.geometry.terrain_pieces import RAISED, TerrainKind

CLIMBED = action("climbed", N_("{name} climbs."))
FAILED_TO_CLIMB = action("failed_to_climb", N_("{name} finds no hold."), Tone.WARNING)


@frozen
class Ascent:
    """Up a face, down it, or over a wall."""

    to: Point
    height: float  # what he has to climb, beyond any rope
    cost: float
    descends: bool = False


def beyond(table: Table, figure: Figure, piece: int, face: Point, seen_from: Point) -> tuple[Point, float] | None:
    """Where one arrives by scaling a piece at this point of its face, and how high that is from `seen_from`."""
    ground, scaled = table.ground, table.ground.pieces[piece]
    past = face.ahead(seen_from.bearing(face), figure.radius + 0.02)
    past = ground.on_top(
        past if scaled.kind is TerrainKind.WALL else face.ahead(seen_from.bearing(face), 0.05),
        below=scaled.top + EPSILON,
    )
    room = table.terrain.floor(past.on, movement_cost.walker(table, figure)).nearest_room(past)
    if not room.within(figure.radius + 0.3, past) or not ground.holds(past) or scaled.top <= ground.level(seen_from):
        return None
    if scaled.kind is TerrainKind.WALL and ground.shapes[piece].disjoint(shapely.LineString([seen_from.xy, room.xy])):
        return None
    return room, scaled.top - ground.level(seen_from)


def ascents(table: Table, figure: Figure) -> list[Ascent]:
    found, ground = [], table.ground
    for piece, face in table.terrain.touched(figure.at, figure.radius + CONTACT, TerrainKind.WALL, *RAISED):
        if not figure.at.within(1e-6, face) and (scaled := beyond(table, figure, piece, face, figure.at)):
            to, height = scaled
            ropes = [
                rope.short_by for rope in table.site.ropes if rope.short_by and figure.at.within(1.0, rope.link.foot)
            ]
            down_again = ground.pieces[piece].top - ground.level(to)
            found.append(Ascent(to, min([height, *ropes]), height + down_again))
    for _edge, below in falls.drops(table, figure, figure.radius + CONTACT):
        height = ground.level(figure.at) - ground.level(below)
        found.append(Ascent(below, height, height, descends=True))
    return found


@order(
    "climb",
    example="6 20",
    label=N_("Climb"),
    hint=N_(
        "Click where {name:he|she} should arrive. It takes an Initiative test, and {name:he|she} must not have moved."
    ),
    key="e",
)
@frozen
class Climb(AimedOrder):
    ALOFT: ClassVar[bool] = True

    towards: Point | None = None

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        near = figure.is_commando and table.terrain.touched(
            figure.at, figure.radius + NEARLY / 2, TerrainKind.WALL, *RAISED
        )
        if near or ascents(table, figure):
            yield cls(figure.id)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self:
        return evolve(self, towards=tidy(at))

    def check(self, table: Table, figure: Figure) -> None:
        movement.check_gait(table, figure, Gait.WALK)
        check_hands_free(figure)
        if figure.fighter.has(Trait.BEAST):
            raise Refusal(_("Animals cannot climb."))
        if figure.turn.moved or figure.turn.gait or not ascents(table, figure):
            raise Refusal(
                _(
                    "To climb, {name} must begin {name:his|her} move against a wall, or at the edge of a roof.",
                    name=figure,
                )
            )

    def apply(self, table: Table, figure: Figure) -> None:
        ascent = min(ascents(table, figure), key=lambda each: each.to.distance(self.towards or figure.at))
        if ascent.height > movement.allowance(figure, Gait.WALK):
            raise Refusal(
                _(
                    "That is {height}″ high, and {name} climbs no more than {name:his|her} Movement.",
                    height=ascent.height,
                    name=figure,
                )
            )
        movement.check_room(table, figure, ascent.to)
        movement.take_gait(table, figure, Gait.WALK)
        throw = characteristic_test(table.dice, rolls.CLIMB, figure.stats.i)
        table.emit_action(figure, CLIMBED if throw.passed else FAILED_TO_CLIMB, throw)
        if throw.passed:
            figure.turn.moved += ascent.cost
            movement_steps.hop(
                table, figure, ascent.to, noise_of(Sound.CLIMBING, figure) if figure.is_commando else None
            )
        elif ascent.descends:
            falls.stumble(table, figure, ascent.to, ascent.height)
        else:
            figure.turn.halted = True
            movement_steps.make_heard(table, figure, noise_of(Sound.CLIMBING, figure) if figure.is_commando else None)
