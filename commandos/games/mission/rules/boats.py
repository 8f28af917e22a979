"""Rowing, drifting, mooring and sinking. Whoever stands within a hull is aboard."""

import math
from collections.abc import Callable, Iterator
from typing import ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Roll
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.damage import Hit, wounds_on
from commandos.games.mission.events import Names, Stride, action
from commandos.games.mission.orders import AimedOrder, FigureOrder, order
from commandos.games.mission.props import Boat
from commandos.games.mission.rules import movement_cost, movement_steps, water
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.rules.wounds import mishap
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table
from commandos.geometry.plane import EPSILON, Point, compass, short_turn
from commandos.geometry.terrain_pieces import TerrainKind

DOWNSTREAM, OTHERWISE = 6.0, 4.0
HARD_OVER = 45.0
_STEP = 0.05

ROWED = action("rowed", N_("{name} takes the helm."), Tone.QUIET)
MOORED = action("moored", N_("{name} moors the boat."), Tone.QUIET)
UNMOORED = action("unmoored", N_("{name} casts off."), Tone.QUIET)


@frozen
class HullHit(Event):
    boat: str
    wounds: int  # those left

    def line(self, view: Names) -> Line:
        if not self.wounds:
            return Line(_("The shot strikes the hull, and the boat sinks."), Tone.WARNING)
        return Line(
            ngettext(
                "The shot strikes the hull, which has {count} Wound left.",
                "The shot strikes the hull, which has {count} Wounds left.",
                self.wounds,
            )
        )


@frozen
class BoatDrifted(Event):
    boat: str

    def line(self, view: Names) -> Line:
        return Line(
            _(
                "A boat drifts with the current.",
            ),
            Tone.QUIET,
        )


def helm(table: Table, figure: Figure) -> Boat:
    """The boat that he can handle now."""
    check_turn(table, figure, Phase.MOVE)
    check_unengaged(table, figure)
    boat = table.site.boat_under(figure.at)
    if boat is None or figure.is_creature:
        raise Refusal(_("{name} is at the helm of no boat.", name=figure))
    return boat


def _replace(table: Table, boat: Boat) -> None:
    table.change_site(boats=tuple(boat if each.id == boat.id else each for each in table.site.boats))


def speed(table: Table, boat: Boat) -> float:
    return DOWNSTREAM if movement_cost.with_the_current(table, boat.at, boat.facing) > 0 else OTHERWISE


def _ashore(table: Table, boat: Boat) -> list[Figure]:
    """Those near it whom it must not run under, since they would then be aboard."""
    near = (f for f in table.figures.values() if f.on_the_table and f.at.within(DOWNSTREAM + boat.hull.length, boat.at))
    return [figure for figure in near if not figure.swimming and not boat.holds(figure.at)]


def _as_far_as(is_clear: Callable[[float], bool], most: float) -> float:
    gone = 0.0
    while gone < most and is_clear(step := min(most, gone + _STEP)):
        gone = step
    return gone


def _short_of(figures: list[Figure], boat: Boat, bearing: float, most: float) -> float:
    def is_clear(far: float) -> bool:
        moved = evolve(boat, at=boat.at.ahead(bearing, far))
        return not any(moved.holds(figure.at) for figure in figures)

    return _as_far_as(is_clear, most)


def clear_water(table: Table, boat: Boat, bearing: float, most: float) -> float:
    """How far it can go that way before it meets the bank, a bridge, another boat or a figure that is not swimming."""
    ground, others = table.ground, [other for other in table.site.boats if other.id != boat.id]

    def is_clear(far: float) -> bool:
        middle = boat.at.ahead(bearing, far)
        bow = middle.ahead(bearing, boat.hull.width / 4)
        return (
            ground.holds(bow)
            and all(
                ground.is_over(at, TerrainKind.WATER) and not ground.is_over(at, TerrainKind.BRIDGE)
                for at in (middle, bow)
            )
            and not table.terrain.shielded(boat.at, bow)
            and not any(other.holds(middle.ahead(bearing, boat.hull.length / 2)) for other in others)
        )

    known = [figure for figure in _ashore(table, boat) if figure.id not in table.unseen]
    return _as_far_as(is_clear, _short_of(known, boat, bearing, most))


def range_of(table: Table, boat: Boat) -> tuple[float, float]:
    """The least and the most that it can be rowed. In a current it must go half its speed, if there is room."""
    most = clear_water(table, boat, boat.facing, speed(table, boat))
    return min(most, speed(table, boat) / 2) if table.ground.current_at(boat.at) else 0.0, most


@order(
    "row",
    example="4 -30",
    label=N_("Row"),
    hint=N_("Click where the bow should point. The boat goes straight, then turns by 45° at most."),
)
@frozen
class Row(AimedOrder):
    distance: float
    turn: float = 0.0

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if table.site.boat_under(figure.at):
            yield cls(figure.id, 0.0)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self:
        boat = table.site.boat_under(table.figures[self.figure].at)
        assert boat
        least, most = range_of(table, boat)
        ahead = boat.at.distance(at) * math.cos(math.radians(boat.at.bearing(at) - boat.facing))
        far = min(
            math.floor(most * 100) / 100, max(math.ceil(least * 100) / 100, round(ahead - boat.hull.length / 2, 1))
        )
        turn = short_turn(boat.facing, boat.at.ahead(boat.facing, far).bearing(at))
        return evolve(self, distance=float(far), turn=float(max(-HARD_OVER, min(HARD_OVER, round(turn / 5) * 5))))

    def check(self, table: Table, figure: Figure) -> None:
        boat = helm(table, figure)
        if boat.moved_in == table.clock.round:
            raise Refusal(_("{boat}: it has already moved this round.", boat=boat))
        if figure.prone or figure.turn.has_shot:
            raise Refusal(_("A helmsman stands, and does not shoot."))

    def apply(self, table: Table, figure: Figure) -> None:
        boat = helm(table, figure)
        least, most = range_of(table, boat)
        if not least - EPSILON <= self.distance <= most + EPSILON:
            raise Refusal(
                _("{boat}: it can go from {least}″ to {most}″ straight ahead.", boat=boat, least=least, most=most)
            )
        if abs(self.turn) > HARD_OVER:
            raise Refusal(_("A boat turns by 45° at most, at the end of its move."))
        ashore = _ashore(table, boat)
        far = _short_of(ashore, boat, boat.facing, self.distance)  # under fog, short of one whom he has not seen
        after = evolve(boat, at=boat.at.ahead(boat.facing, far), facing=compass(boat.facing + self.turn))
        struck = [other for other in ashore if after.holds(other.at)]
        if known := next((other for other in struck if other.id not in table.unseen), None):
            raise Refusal(_("{boat}: it cannot turn there, for {name} is in the way.", boat=boat, name=known))
        figure.turn.has_shot = True
        table.emit_action(figure, ROWED)
        _sail(table, boat, evolve(after, facing=boat.facing) if struck else after)


def _sail(table: Table, before: Boat, after: Boat) -> None:
    aboard = [figure for figure in table.figures.values() if figure.on_the_table and before.holds(figure.at)]
    _replace(table, arrived := evolve(after, moored=False, moved_in=table.clock.round))
    turn, strides = after.facing - before.facing, []
    for figure in aboard:
        seat = after.at.ahead(before.at.bearing(figure.at) + turn, before.at.distance(figure.at))
        floor = table.terrain.floor(seat.on, evolve(movement_cost.walker(table, figure), swims=True))
        seats = (seat, after.at, floor.nearest_room(seat))  # he makes room for the bank, or a wall holds him back
        seat = next((each for each in seats if floor.is_open(figure.at, each)), figure.at)
        strides.append(Stride(figure.id, figure.at, seat, figure.facing))
    _replace(table, before)  # it goes along with those aboard
    movement_steps.carry(table, strides, after.id)
    _replace(table, arrived)
    for figure in aboard:
        if figure.on_the_table and not after.holds(figure.at):
            with mishap(figure):
                water.thrown_in(table, figure)
    for figure in table.figures.values():
        if figure.on_the_table:
            movement_steps.set_swimming(table, figure, table.terrain.is_deep(figure.at))


@order("moor", label=N_("Moor"), hint=N_("A boat that is not moored drifts with the current."))
@frozen
class Moor(FigureOrder):
    MOORS: ClassVar[bool] = True

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if (boat := table.site.boat_under(figure.at)) and boat.moored is not cls.MOORS:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        boat = helm(table, figure)
        if boat.moored is self.MOORS:
            raise Refusal(
                _("{boat}: it is already moored.", boat=boat)
                if self.MOORS
                else _("{boat}: it is not moored.", boat=boat)
            )

    def apply(self, table: Table, figure: Figure) -> None:
        _replace(table, evolve(helm(table, figure), moored=self.MOORS))
        table.emit_action(figure, MOORED if self.MOORS else UNMOORED)


@order("unmoor", label=N_("Cast off"), hint=Moor.HINT)
@frozen
class Unmoor(Moor):
    MOORS: ClassVar[bool] = False


def drift(table: Table) -> None:
    """At the end of the round, the current takes each loose boat that nobody has rowed."""
    for boat in table.site.boats:
        stream = table.ground.current_at(boat.at)
        loose = not boat.moored and boat.moved_in != table.clock.round
        if (
            loose
            and stream
            and stream.current is not None
            and (far := clear_water(table, boat, stream.current, DOWNSTREAM / 2))
        ):
            table.emit(BoatDrifted(boat.id))
            _sail(table, boat, evolve(boat, at=boat.at.ahead(stream.current, far)))


def strikes_hull(dice: Dice) -> Roll:
    return dice.at_most(rolls.HULL, 3)


def hull_takes(table: Table, target: Figure, hit: Hit) -> bool:
    """A shot that hits someone aboard strikes the hull instead, on 1 to 3."""
    boat = table.site.boat_under(target.at)
    if boat is None or not (throw := strikes_hull(table.dice)).passed:
        return False
    need = wounds_on(hit.strength, boat.hull.toughness)
    throws = (throw, table.dice.at_least(rolls.WOUND, need)) if need else (throw,)
    boat = evolve(boat, wounds=boat.wounds - (len(throws) > 1 and throws[1].passed))
    _replace(table, boat)
    table.emit(HullHit(boat.id, boat.wounds, throws=throws))
    if boat.wounds == 0:
        table.change_site(boats=tuple(each for each in table.site.boats if each.id != boat.id))
        for figure in table.figures.values():
            if figure.on_the_table and boat.holds(figure.at):
                with mishap(figure, target.is_commando):  # the shot was a sentry's
                    water.thrown_in(table, figure)
    return True
