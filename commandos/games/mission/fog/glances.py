"""Under fog: where along a move a side looks, and which moves are but one."""

import math
from itertools import pairwise

from attrs import evolve

from commandos.games.mission.events import Moved, Stride
from commandos.geometry.plane import short_turn

_GLANCE, _GLANCE_TURNING = 0.5, 30.0  # how often a moving figure is looked for, in inches and in degrees
_OFF_THE_GRID = 0.4321  # so that no glance falls on a round number, where moves pause


def glances(moved: Moved) -> list[Moved]:
    """A move, cut at marks that are fixed on the table: where one looks does not depend on where it paused."""
    if any(stride.start.on != stride.end.on for stride in moved.strides):
        return [moved]
    lead = max(moved.strides, key=lambda each: round(each.start.distance(each.end) + abs(each.turn), 6))
    start, end = lead.start, lead.end
    if lead.turn:
        first, span = math.copysign(1, lead.turn) * lead.facing / _GLANCE_TURNING, abs(lead.turn) / _GLANCE_TURNING
    elif far := start.distance(end):
        first, span = (start.x * (end.x - start.x) + start.y * (end.y - start.y)) / far / _GLANCE, far / _GLANCE
    else:
        return [moved]
    first += _OFF_THE_GRID
    cuts = [0.0, *((mark - first) / span for mark in range(math.floor(first) + 1, math.ceil(first + span))), 1.0]
    return [
        evolve(
            moved,
            strides=tuple(Stride(s.figure, s.at(a), s.at(b), s.facing_at(a), s.turn * (b - a)) for s in moved.strides),
        )
        for a, b in pairwise(cuts)
    ]


def goes_on(before: Moved, after: Moved) -> bool:
    return len(before.strides) == len(after.strides) and all(map(_carries_on, before.strides, after.strides))


def _carries_on(before: Stride, after: Stride) -> bool:
    if before.figure != after.figure or not before.end.within(1e-7, after.start) or before.start.on != after.end.on:
        return False
    if before.turn or after.turn:
        return before.turn * after.turn > 0
    straight = (
        before.start.distance(before.end) + after.start.distance(after.end) - before.start.distance(after.end) < 1e-9
    )
    return straight and abs(short_turn(before.facing, after.facing)) < 1e-6
