"""The one way in which anybody changes place or turns, so that nothing along the way can be missed."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import takewhile

import shapely
from attrs import evolve, field, frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.events import Did, Moved, Names, Noise, Stride, action
from commandos.games.mission.rules import dragging, hiding, movement_cost, noise, traps
from commandos.games.mission.rules.cover import concealment
from commandos.games.mission.rules.movement_cost import Leg
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.sight_along_path import glimpses
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import EPSILON, Path, Point, compass, disc_span, short_turn
from commandos.geometry.walls import stretches

Stop = Callable[[], bool]
Encounter = tuple[float, Event]

CAME_UPON = action("came_upon", N_("{name} comes upon {other}."), Tone.WARNING)
SWAM = action("swam", N_("{name} is in deep water."), Tone.QUIET)
WADED_OUT = action("waded_out", N_("{name} comes out of the deep water."), Tone.QUIET)


@frozen
class Bumped(Event):
    group: str
    figure: str
    into: str

    def line(self, view: Names) -> Line:
        return Line(
            _("{name} bumps into {target}.", name=view.names[self.figure], target=view.names[self.into]), Tone.ALERT
        )


class Handling(StrEnum):
    OPENED = "opened"
    SHUT = "shut"
    BROKEN = "broken"
    PICKED = "picked"
    LOCKED = "locked"

    @property
    def leaves_it_open(self) -> bool:
        return self not in (Handling.SHUT, Handling.LOCKED)


_HANDLINGS = {
    Handling.OPENED: N_("{name} opens a door."),
    Handling.SHUT: N_("{name} shuts a door."),
    Handling.LOCKED: N_("{name} locks a door."),
    Handling.BROKEN: N_("{name} breaks it open."),
    Handling.PICKED: N_("{name} picks it open, without a sound."),
}


@frozen
class DoorHandled(Event):
    figure: str
    piece: int
    how: Handling

    def line(self, view: Names) -> Line:
        return Line(_(_HANDLINGS[self.how], name=view.names[self.figure]), Tone.QUIET)


def never() -> bool:
    return False


@frozen
class Motion:
    """How some figures are moving, and what ends it early."""

    gait: Gait = Gait.WALK
    stop: Stop = never
    rates: Mapping[str, float] = field(factory=dict)  # what an inch costs each of those who go on their own feet
    muffled: frozenset[str] = frozenset()  # noisy material makes their noise instead
    boat: str | None = None


def march(table: Table, paths: Mapping[str, Path], gait: Gait, stop: Stop = never, rear: Figure | None = None) -> bool:
    """Figures follow their paths, setting off and arriving together. False if it was cut short.

    Each faces his way, except that a `rear` guard keeps his angle to the first of them.
    """
    who = table.figures
    ahead = {name: _passable(who[name], movement_cost.legs(table, who[name], path)) for name, path in paths.items()}
    speeds = {name: sum(leg.start.distance(leg.end) for leg in legs if not leg.climb) for name, legs in ahead.items()}
    muffled = frozenset(
        name for name, legs in ahead.items() if any(traps.strips_entered(table, leg.start, leg.end) for leg in legs)
    )
    free = [name for name in paths if who[name].in_play and not who[name].turn.halted]
    states = {name: who[name].health for name in free}
    motion = Motion(
        gait, lambda: stop() or any(who[n].turn.halted or who[n].health != states[n] for n in free), muffled=muffled
    )
    while ahead := {name: legs for name, legs in ahead.items() if legs}:
        if not all(_begin_leg(table, who[name], legs, motion) for name, legs in ahead.items()):
            return False
        if not all(legs and not legs[0].climb and legs[0].door is None for legs in ahead.values()):
            continue
        times = {name: who[name].at.distance(legs[0].end) / speeds[name] for name, legs in ahead.items()}
        soonest, strides, rates = min(times.values()), [], {}
        for name, legs in ahead.items():
            figure, leg = who[name], legs[0]
            arrives = times[name] <= soonest + EPSILON
            facing = figure.facing if figure.is_body or leg.start.within(1e-4, leg.end) else leg.start.bearing(leg.end)
            strides.append(
                Stride(name, figure.at, figure.at.towards(leg.end, 1 if arrives else soonest / times[name]), facing)
            )
            if not figure.is_body:
                rates[name] = leg.rate * dragging.burden(table, figure, gait)
            if arrives:
                legs.popleft()
        if rear:
            leader = next(iter(paths))
            watched = compass(
                next((each.facing for each in strides if each.figure == leader), who[leader].facing) + rear.watches
            )
            strides = [evolve(each, facing=watched) if each.figure == rear.id else each for each in strides]
        # Only a cone makes a turn matter. Whoever sees all round faces his way at once.
        turning = {
            each.figure: each.facing
            for each in strides
            if who[each.figure].in_play and not table.takes_orders(who[each.figure])
        }
        turning |= {rear.id: watched} if rear else {}
        if not face(table, turning, motion.stop) or not _displace(table, strides, evolve(motion, rates=rates)):
            return False
        shut_behind(table, [who[name] for name in paths], ahead.values())
    return True


def _passable(figure: Figure, legs: Sequence[Leg]) -> deque[Leg]:
    """Whatever sends him there, a fast current stops a swimmer."""
    return deque(takewhile(lambda leg: figure.is_body or math.isfinite(leg.rate), legs))


def _begin_leg(table: Table, figure: Figure, legs: deque[Leg], motion: Motion) -> bool:
    """What happens at once, before he goes on: a door, a ladder, deep water."""
    leg, logged = legs[0], len(table.events)
    if leg.door is not None:
        legs[0] = evolve(leg, door=None)
        if leg.door not in table.site.opened:
            _open_on_the_way(table, figure, leg.door)
    elif leg.climb:
        legs.popleft()
        figure.turn.moved += leg.climb * dragging.burden(table, figure, motion.gait)
        return hop(table, figure, leg.end, noise.footfall(figure, motion.gait), motion.stop)
    else:
        set_swimming(table, figure, leg.deep)
    if len(table.events) == logged:
        return True
    table.settle()
    return not motion.stop()


def _open_on_the_way(table: Table, figure: Figure, door: int) -> None:
    figure.turn.moved += movement_cost.DOOR_COST
    table.change_site(opened=table.site.opened | {door})
    bearer = movement_cost.key_bearer(table, figure) if door in table.site.locked else None
    table.emit(DoorHandled((bearer or figure).id, door, Handling.OPENED))
    if (group := table.group_of(figure)) and not group.alert:
        group.doors |= {door}


def shut_behind(table: Table, file: Sequence[Figure], ahead: Collection[Sequence[Leg]]) -> None:
    """A patrol shuts a door that it opened, for nothing, once its last man is through and the doorway is empty."""
    group = table.group_of(file[0])
    for door in sorted(group.doors) if group and not group.alert else ():
        assert group
        shape, members = table.ground.shapes[door], table.members(group)
        tracks = [[member.at.xy for member in (*members, members[-1])]]
        tracks += [[leg.start.xy, leg.end.xy] for legs in ahead for leg in legs]
        if not shape.intersects(shapely.MultiLineString(tracks)) and not in_the_doorway(table, door):
            group.doors -= {door}
            if door in table.site.opened:
                table.change_site(opened=table.site.opened - {door})
                table.emit(DoorHandled(members[-1].id, door, Handling.SHUT))


def in_the_doorway(table: Table, door: int) -> Figure | None:
    shape = table.ground.shapes[door]
    return next(
        (
            f
            for f in table.figures.values()
            if f.on_the_table and shape.distance(shapely.Point(f.at.xy)) < f.radius - movement_cost.BRUSH_PAST
        ),
        None,
    )


def set_swimming(table: Table, figure: Figure, deep: bool) -> None:
    if figure.swimming is not deep:
        figure.swimming = deep
        if figure.submerged:
            figure.hidden, figure.turns_under = False, None
        if figure.in_play:
            table.emit_action(figure, SWAM if deep else WADED_OUT)


def hop(table: Table, figure: Figure, to: Point, sound: Noise | None = None, stop: Stop = never) -> bool:
    """Up, down or across, with nowhere to stop on the way: he is heard from either end, and seen on arriving."""
    stride = Stride(figure.id, figure.at, to, figure.facing if figure.at.within(1e-6, to) else figure.at.bearing(to))
    figure.at, figure.facing = to, stride.facing
    table.emit(Moved((stride,), Gait.CRAWL, noise=sound))
    set_swimming(table, figure, table.terrain.is_deep(to))
    if figure.hidden:
        table.emit_action(figure, hiding.REVEALED)
    table.settle()
    make_heard(table, figure, sound, stride)
    for _when, event in (
        list(traps.traps_ahead(table, stride.after(1))) if figure.is_commando and figure.in_play else ()
    ):
        _meet(table, event)
    return not stop()


def make_heard(table: Table, figure: Figure, sound: Noise | None, stride: Stride | None = None) -> None:
    """A noise of his moving, which each group counts once a turn."""
    stride = stride or Stride(figure.id, figure.at, figure.at, figure.facing)
    while sound and (heard := next(noise.soonest_heard(table, stride, sound), None)):
        _meet(table, heard[1])


def covered(events: Sequence[Event], figure: Figure) -> float:
    strides = [stride for event in events if isinstance(event, Moved) for stride in event.strides]
    return sum(stride.start.distance(stride.end) for stride in strides if stride.figure == figure.id)


def carry(table: Table, strides: Sequence[Stride], boat: str) -> None:
    """Passengers make no noise and spend no movement, but they can be seen."""
    if strides:
        _displace(table, strides, Motion(boat=boat))


def sidestep(table: Table, figure: Figure, to: Point, stop: Stop = never) -> bool:
    """A short step that costs nothing, without turning."""
    return _displace(table, [Stride(figure.id, figure.at, to, figure.facing)], Motion(stop=stop))


def face(table: Table, facings: Mapping[str, float], stop: Stop = never) -> bool:
    """Figures turn on the spot, the short way."""
    return pivot(table, {name: short_turn(table.figures[name].facing, to) for name, to in facings.items()}, stop)


def pivot(table: Table, turns: Mapping[str, float], stop: Stop = never) -> bool:
    """Figures turn on the spot by so many degrees clockwise."""
    figures = [(table.figures[name], turn) for name, turn in turns.items() if abs(turn) > 1e-7]
    strides = [Stride(figure.id, figure.at, figure.at, figure.facing, turn) for figure, turn in figures]
    return not strides or _displace(table, strides, Motion(stop=stop))


def _displace(table: Table, strides: Sequence[Stride], motion: Motion) -> bool:
    """Go as far as the first encounter, let the rules react to it, and carry on unless it stops the move."""
    for stride in strides:
        table.figures[stride.figure].facing = stride.facing
    while True:
        when, event = min(encounters(table, strides, motion), key=lambda each: each[0], default=(1.0, None))
        _advance(table, [stride.until(when) for stride in strides], motion)
        if event is None:
            return True
        _meet(table, event)
        if motion.stop() or (isinstance(event, Did) and event.deed is CAME_UPON):
            return False
        strides = [stride.after(when) for stride in strides]


def _meet(table: Table, event: Event) -> None:
    if isinstance(event, NoiseHeard) and event.noise.maker:
        table.figures[event.noise.maker].turn.heard_by |= {event.group}
    table.emit(event)
    table.settle()


def _advance(table: Table, strides: Sequence[Stride], motion: Motion) -> None:
    (moved := Moved(tuple(strides), motion.gait, motion.boat)).animate(table.state, 1.0)
    for stride in strides:
        table.figures[stride.figure].turn.moved += stride.start.distance(stride.end) * motion.rates.get(
            stride.figure, 0.0
        )
    if any(stride.turn or stride.start != stride.end for stride in strides):
        table.emit(moved)


def encounters(table: Table, strides: Sequence[Stride], motion: Motion) -> Iterator[Encounter]:
    """Of those that come at the same point, the first listed happens first."""
    others = list(_all_but_sight(table, strides, motion))
    yield from glimpses(table, strides, until=min((when for when, _event in others), default=1.0))
    yield from others


def _all_but_sight(table: Table, strides: Sequence[Stride], motion: Motion) -> Iterator[Encounter]:
    for stride in strides:
        figure = table.figures[stride.figure]
        if stride.turn or not figure.in_play or motion.boat:
            continue
        if table.unseen and table.takes_orders(figure):
            yield from _comes_upon(table, figure, stride)
        if figure.hidden:
            yield from _breaks_cover(table, figure, stride)
        if figure.is_commando:
            yield from traps.traps_ahead(table, stride)
            yield from traps.strips_ahead(table, stride)
            if figure.id not in motion.muffled and (footfall := noise.footfall(figure, motion.gait)):
                yield from noise.soonest_heard(table, stride, footfall)
        elif not table.takes_orders(figure):
            yield from _bumps(table, figure, stride)


def _comes_upon(table: Table, figure: Figure, stride: Stride) -> Iterator[Encounter]:
    """Under fog, a way may lead through an enemy that he did not know of. He stops just short of contact."""
    for enemy in table.enemies(figure):
        if (
            enemy.id in table.unseen
            and (when := _closes_on(table, stride, enemy, figure.radius + 2 * CONTACT)) is not None
        ):
            yield when, Did(figure.id, CAME_UPON, enemy.id)


def _closes_on(table: Table, stride: Stride, other: Figure, radius: float) -> float | None:
    """Where a base of this radius meets another's, unless it is already there and walks away."""
    span = disc_span(other.at, radius + other.radius, stride.start, stride.end)
    if span is None or not table.terrain.within_reach(stride.at(span[0]), other.at):
        return None
    return span[0] if span[0] > 0 or stride.at(1e-3).distance(other.at) < stride.start.distance(other.at) else None


def _breaks_cover(table: Table, figure: Figure, stride: Stride) -> Iterator[Encounter]:
    if not stride.start.within(1e-6, stride.end):
        line = shapely.LineString([stride.start.xy, stride.end.xy])
        near, far = next(iter(stretches(line, concealment(table, figure))), (1.0, 0.0))
        if near > 1e-6 or far < line.length - 1e-6:
            yield 0.0 if near > 1e-6 else far / line.length, Did(figure.id, hiding.REVEALED)


def _bumps(table: Table, sentry: Figure, stride: Stride) -> Iterator[Encounter]:
    assert sentry.group
    for other in table.figures_that_alarm():
        alarming = other.is_alarming_body or (other.is_commando and other.in_play)
        if alarming and (when := _closes_on(table, stride, other, sentry.radius)) is not None:
            yield when, Bumped(sentry.group, sentry.id, other.id)
