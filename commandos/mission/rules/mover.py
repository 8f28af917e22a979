"""The one way in which anybody changes place or turns, so that nothing along the way can be missed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from commandos.core.game import Event
from commandos.geometry.plane import EPSILON, Path, Point, disc_span, length, short_turn
from commandos.mission.events import Bumped, Moved, NoiseHeard, Stride
from commandos.mission.rules import noise, sight
from commandos.mission.state import Figure, Gait
from commandos.mission.table import Table

Stop = Callable[[], bool]
Encounter = tuple[float, Event]


def never() -> bool:
    return False


def march(table: Table, paths: Mapping[str, Path], gait: Gait, stop: Stop = never) -> bool:
    """Figures follow their paths, setting off and arriving together. False if `stop` ended it early."""
    timetables = {name: _timetable(path) for name, path in paths.items() if length(path) > EPSILON}
    now = 0.0
    for moment in sorted({time for legs in timetables.values() for time, _point in legs}):
        aims, facings = {}, {}
        for name, legs in timetables.items():
            figure = table.figures[name]
            arrival, corner = next(leg for leg in legs if leg[0] >= moment)
            aims[name] = figure.at.towards(corner, (moment - now) / (arrival - now))
            facings[name] = figure.facing if figure.at.within(1e-6, corner) else figure.at.bearing(corner)
        # Only a cone makes a turn matter. Whoever sees all round faces his way at once.
        if not face(table, {name: to for name, to in facings.items() if not table.is_aware(table.figures[name])}, stop):
            return False
        strides = [Stride(name, table.figures[name].at, aim, facings[name]) for name, aim in aims.items()]
        if not _displace(table, strides, gait, stop):
            return False
        now = moment
    return True


def sidestep(table: Table, figure: Figure, to: Point, stop: Stop = never) -> bool:
    """A short step, without turning."""
    return _displace(table, [Stride(figure.id, figure.at, to, figure.facing)], Gait.WALK, stop)


def face(table: Table, facings: Mapping[str, float], stop: Stop = never) -> bool:
    """Figures turn on the spot, the short way."""
    return pivot(table, {name: short_turn(table.figures[name].facing, to) for name, to in facings.items()}, stop)


def pivot(table: Table, turns: Mapping[str, float], stop: Stop = never) -> bool:
    """Figures turn on the spot by so many degrees clockwise."""
    figures = [(table.figures[name], turn) for name, turn in turns.items() if abs(turn) > 1e-7]
    strides = [Stride(figure.id, figure.at, figure.at, figure.facing, turn) for figure, turn in figures]
    return not strides or _displace(table, strides, Gait.WALK, stop)


def _timetable(path: Path) -> list[tuple[float, Point]]:
    """Each corner of a path, with the fraction of the way at which it comes."""
    legs, gone, whole = [], 0.0, length(path)
    for a, b in pairwise(path):
        if (leg := a.distance(b)) > EPSILON:
            gone += leg
            legs.append((gone / whole, b))
    return [*legs[:-1], (1.0, path[-1])]


def _displace(table: Table, strides: Sequence[Stride], gait: Gait, stop: Stop) -> bool:
    """Go as far as the first encounter, let the rules react to it, and carry on unless it stops the move."""
    for stride in strides:
        table.figures[stride.figure].facing = stride.facing
    while True:
        when, event = min(_encounters(table, strides, gait), key=lambda each: each[0], default=(1.0, None))
        _advance(table, [stride.until(when) for stride in strides], gait)
        if event is None:
            return True
        if isinstance(event, NoiseHeard) and event.noise.maker:
            table.figures[event.noise.maker].turn.heard_by |= {event.group}
        table.emit(event)
        table.settle()
        if stop():
            return False
        strides = [stride.after(when) for stride in strides]


def _advance(table: Table, strides: Sequence[Stride], gait: Gait) -> None:
    for stride in strides:
        figure = table.figures[stride.figure]
        figure.at, figure.facing = stride.end, stride.facing_at(1)
        figure.turn.moved += stride.start.distance(stride.end)
    if any(stride.turn or stride.start != stride.end for stride in strides):
        table.emit(Moved(tuple(strides), gait))


def _encounters(table: Table, strides: Sequence[Stride], gait: Gait) -> Iterator[Encounter]:
    """Of those that come at the same point, the first listed happens first."""
    yield from sight.glimpses(table, strides)
    for stride in strides:
        figure = table.figures[stride.figure]
        if stride.turn:
            continue
        if footfall := noise.footfall(figure, gait):
            yield from noise.overheard(table, stride, footfall)
        if not table.is_aware(figure):
            yield from _bumps(table, figure, stride)


def _bumps(table: Table, sentry: Figure, stride: Stride) -> Iterator[Encounter]:
    assert sentry.group
    for other in table.figures.values():
        if not (other.is_corpse or (other.is_commando and other.in_play)):
            continue
        span = disc_span(other.at, sentry.radius + other.radius, stride.start, stride.end)
        if span is None or not table.terrain.walls.clear(stride.at(span[0]), other.at):
            continue
        if span[0] > 0 or stride.at(1e-3).distance(other.at) < stride.start.distance(other.at):  # not if he walks away
            yield span[0], Bumped(sentry.group, sentry.id, other.id)
