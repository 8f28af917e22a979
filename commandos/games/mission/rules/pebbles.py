"""A pebble, thrown to draw the sentries' eyes elsewhere."""

from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Roll, modifiers
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, number
from commandos.engine.log import Line
from commandos.games.mission import rolls
from commandos.games.mission.combat.shooting import roll_shot
from commandos.games.mission.events import Names, Noise, Sound
from commandos.games.mission.orders import AimedOrder, order
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.preconditions import check_composed
from commandos.games.mission.rules.shooting import ballistic_skill, check_can_aim, spend_shot
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.map_shapes import covers
from commandos.geometry.plane import GROUND, Point, tidy
from commandos.geometry.terrain import Terrain
from commandos.geometry.terrain_pieces import TerrainKind

PEBBLE_RANGE = 6.0
HIGHEST_LOB = 5.0


@frozen
class PebbleThrown(Event):
    figure: str
    aimed_at: Point
    lands: Point

    def line(self, view: Names) -> Line:
        if self.lands == self.aimed_at:
            return Line(_("{name} throws a pebble, which lands on the spot.", name=view.names[self.figure]))
        far = inches(self.aimed_at.distance(self.lands))
        return Line(_("{name} throws a pebble, which lands {far} wide.", name=view.names[self.figure], far=far))


@order(
    "pebble",
    example="10 18",
    label=N_("Pebble"),
    hint=N_("Click where it should land. Sentries within 2D6″ turn to it, and gain an alarm point."),
    key="p",
)
@frozen
class Pebble(AimedOrder):
    CLOSES_THE_MOVES: ClassVar[bool] = True

    at: Point

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.is_commando and not figure.is_creature:
            yield cls(figure.id, figure.at)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self:
        return evolve(self, at=tidy(at))

    def reach(self, table: Table) -> float:
        return PEBBLE_RANGE

    def hint(self, table: Table) -> str:
        lob = _("It may be lobbed over a wall, at −1 and with twice the scatter.")
        return f"{_(self.HINT)} {lob}" if table.scenario.rules.lob else _(self.HINT)

    def summary(self, table: Table) -> str:
        return _("throw a pebble")

    def check(self, table: Table, figure: Figure) -> None:
        if not figure.is_commando or figure.is_creature:
            raise Refusal(_("Only commandos throw pebbles, and never animals or daemons."))
        check_composed(figure)
        check_can_aim(table, figure)

    def apply(self, table: Table, figure: Figure) -> None:
        aimed_at = table.ground.locate(self.at)
        if not figure.at.within(PEBBLE_RANGE, self.at):
            far = figure.at.distance(self.at)
            raise Refusal(
                _("That point is {far}″ away, beyond the range of {range}″.", far=number(far, 2), range=PEBBLE_RANGE)
            )
        lobbed = is_lobbed(table, figure, aimed_at)
        if not table.ground.holds(aimed_at) or (lobbed and not table.scenario.rules.lob):
            raise Refusal(_("{name} cannot see that point.", name=figure))
        if lobbed:
            _check_lob(table, figure, aimed_at)
        spend_shot(table, figure)
        lands, throws = aimed_at, [roll_throw(table.dice, figure, lobbed)]
        if not throws[0].passed:
            throws += [
                distance := table.dice.roll(rolls.SCATTER, scatter_dice(lobbed)),
                hour := table.dice.roll(rolls.DIRECTION),
            ]
            lands = strayed(table, figure, aimed_at, distance.score, hour.score)
        throws.append(loudness := table.dice.roll(rolls.PEBBLE, 2))
        table.emit(PebbleThrown(figure.id, aimed_at, lands, throws=tuple(throws)))
        table.emit(NoiseMade(Noise(Sound.PEBBLE, lands, float(loudness.score))))


def roll_throw(dice: Dice, figure: Figure, lobbed: bool) -> Roll:
    return roll_shot(dice, ballistic_skill(figure), modifiers((lobbed, N_("lobbed"), -1)))


def strayed(table: Table, figure: Figure, aimed_at: Point, far: int, hour: int) -> Point:
    near_side = aimed_at.ahead(aimed_at.bearing(figure.at), 1e-3)  # of any wall that he aimed at
    return table.ground.settled(table.terrain.first_stop(near_side, aimed_at.ahead(30 * hour, far)))


def is_lobbed(table: Table, figure: Figure, at: Point) -> bool:
    return not table.terrain.in_sight(figure.at, table.ground.locate(at))


def scatter_dice(lobbed: bool) -> int:
    return 2 if lobbed else 1


def can_lob(terrain: Terrain, start: Point, at: Point) -> bool:
    return terrain.barriers(terrain.ground.level(start) + HIGHEST_LOB).clear(start, at)


def _check_lob(table: Table, figure: Figure, at: Point) -> None:
    if not can_lob(table.terrain, figure.at, at):
        raise Refusal(
            _("A pebble is lobbed over {height}″ at most, and something higher is in the way.", height=HIGHEST_LOB)
        )
    if at.on == GROUND and covers(table.ground.region(TerrainKind.BUILDING, TerrainKind.TOWER), at):
        raise Refusal(_("That point is inside a building. Choose open ground, or its roof."))
