"""Traps and noisy material."""

from collections.abc import Iterator
from functools import lru_cache

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat.damage import Hit, suffer
from commandos.games.mission.events import Names, Noise, Sound, Stride
from commandos.games.mission.props import STRIP_WIDTH, strip_shape
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.wounds import Attack, injure
from commandos.games.mission.scenario.schema import Strip
from commandos.games.mission.table import Table
from commandos.geometry.map_shapes import covers
from commandos.geometry.plane import Point, disc_span
from commandos.geometry.walls import stretches

TRAP_REACH = 2.0 - 1e-6  # under 2
_TOE = 1e-6  # one who stands on the very edge of a strip has yet to cross it


@frozen
class TrapReached(Event):
    figure: str
    at: Point


@frozen
class TrapSprung(Attack):
    at: Point

    def line(self, view: Names) -> Line:
        if self.hits:
            return Line(
                _("{name} springs a trap: {result}.", name=view.names[self.target], result=self.result), Tone.WARNING
            )
        return Line(_("{name} comes on a trap, which does not go off.", name=view.names[self.target]))


@frozen
class StripCrossed(Event):
    figure: str
    at: Point


@frozen
class Clattered(Event):
    figure: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} treads on noisy material.", name=view.names[self.figure]), Tone.WARNING)


def traps_ahead(table: Table, stride: Stride) -> Iterator[tuple[float, Event]]:
    for trap in table.site.traps:
        if trap.on == stride.start.on and (span := disc_span(trap, TRAP_REACH, stride.start, stride.end)):
            yield span[0], TrapReached(stride.figure, trap)


def strips_entered(table: Table, start: Point, end: Point) -> list[float]:
    """The fractions of a straight way at which it comes onto a strip."""
    entered = []
    for strip in table.site.strips if start.xy != end.xy else ():
        near_enough = disc_span(strip[0], strip[0].distance(strip[1]) + STRIP_WIDTH, start, end)
        if strip[0].on == start.on and near_enough and not covers(_inside(strip, _TOE / 2), start):
            line = shapely.LineString([start.xy, end.xy])
            entered += [near / line.length for near, _far in stretches(line, _inside(strip, _TOE))]
    return entered


@lru_cache(maxsize=128)
def _inside(strip: Strip, margin: float) -> BaseGeometry:
    return strip_shape(strip).buffer(-margin)


def strips_ahead(table: Table, stride: Stride) -> Iterator[tuple[float, Event]]:
    for when in strips_entered(table, stride.start, stride.end):
        yield when, StripCrossed(stride.figure, stride.at(when))


def cross_noisy_strip(table: Table, event: StripCrossed) -> None:
    throw = table.dice.roll(rolls.NOISY, 3)
    table.emit(Clattered(event.figure, throws=(throw,)))
    table.emit(NoiseMade(Noise(Sound.CLATTER, event.at, float(throw.score), event.figure)))


def trigger_trap(table: Table, event: TrapReached) -> None:
    """On a 3 or more, one Strength 4 hit. A wound ends his move, and the token goes either way."""
    figure, traps = table.figures[event.figure], list(table.site.traps)
    traps.remove(event.at)
    table.change_site(traps=tuple(traps))
    throw = table.dice.at_least(rolls.TRAP, 3)
    damage = suffer(table.dice, figure.fighter, figure.condition, [Hit(4, critical=False)] * throw.passed)
    figure.turn.halted |= damage.wounded
    table.emit(TrapSprung(figure.id, int(throw.passed), damage.wounded, event.at, throws=(throw, *damage.throws)))
    injure(table, figure, damage.condition)
