"""Sight is continuous: this finds the very point of a move or a turn at which something is first seen."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.events import Seen, Stride
from commandos.games.mission.rules import light, sight
from commandos.games.mission.rules.sight import SightTarget, Spotted
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.cones import Cone
from commandos.geometry.plane import Point
from commandos.geometry.sightlines import first_in_view, seen_round, turning_point

Glimpse = tuple[float, Spotted]

_SAMPLE = 0.1
_MARGIN = 1e-3  # so that rounding never loses a sighting that ties with another encounter


def glimpses(table: Table, strides: Sequence[Stride], until: float = 1.0) -> Iterator[Glimpse]:
    """Sightings that these strides would bring, each with the fraction at which it comes. Any after `until` may be left out."""
    moving = {stride.figure: stride for stride in strides}
    all_marks, until = sight.marks(table), min(1.0, until + _MARGIN)
    night = table.scenario.night
    still_lights = light.sources(table, but=moving) if night else []
    torches = [stride for stride in strides if night and table.figures[stride.figure].carries_light]
    lightings = (True, False) if night else (True,)
    moving_marks = [mark for mark in all_marks if mark.id in moving and mark.what is not Seen.BOMB]
    # The eye and its target may each come a whole stride nearer.
    leeway = 2 * max((stride.start.distance(stride.end) for stride in strides), default=0.0)
    onlookers = sight.in_range(table, all_marks if torches else moving_marks, leeway)
    for group, sentry in sight.watchers(table, [*onlookers, *(table.figures[name] for name in moving)]):
        own = moving.get(sentry.id)
        if not (concerned := all_marks if own or torches else moving_marks):
            continue
        for mark in sight.possible_news(group, sentry, concerned, leeway if own or torches else leeway / 2):
            theirs = None if mark.what is Seen.BOMB else moving.get(mark.id)
            soon = (theirs.start, theirs.at(until)) if theirs else ()
            if soon and not (own or torches or group.alert) and sight.is_aside(sentry, *soon):
                continue
            for lit in lightings if own or theirs else ():
                view = sight.news_cone(table, group, sentry, mark, lit)
                lights = still_lights if night and lit else None
                if soon and until < 1 and view.span(*soon) is None:
                    continue
                if theirs and (when := _as_it_moves(table, view, mark, theirs, lights)) is not None:
                    until = min(until, when + _MARGIN)
                    at = theirs.at(when)
                    yield (
                        when,
                        sight.spotted(table, sentry, sentry.at, mark, at, lit or light.is_lit(table, at, still_lights)),
                    )
                elif own and not theirs and (when := _as_he_moves(table, view, mark, own, lights)) is not None:
                    shown = lit or light.is_lit(table, mark.at, still_lights)
                    yield when, sight.spotted(table, sentry, own.at(when), mark, mark.at, shown)
            if torches:
                yield from _by_moving_light(table, group, sentry, mark, moving, torches)


def sees_pass(table: Table, sentry: Figure, figure: Figure, stride: Stride) -> bool:
    """Whether a sentry who stands still would see a figure anywhere along a stride."""
    night = table.scenario.night
    return any(
        _as_it_moves(
            table, sight.cone(table, sentry, mark, lit), mark, stride, light.sources(table) if night and lit else None
        )
        is not None
        for mark in sight.mark_of(table, figure).seen_by(sentry).aspects()
        for lit in ((False, True) if night else (True,))
    )


def sees_on_his_way(table: Table, sentry: Figure, stride: Stride, mark: SightTarget) -> bool:
    """Whether a sentry would see something that stays put, anywhere along his stride. The lights stay as they are."""
    moving = evolve(sentry, at=stride.start, facing=stride.facing)
    view = sight.cone(table, moving, mark, light.is_lit(table, mark.at))
    return _as_he_moves(table, view, mark.seen_by(sentry), stride, None) is not None


def _as_it_moves(
    table: Table, view: Cone, mark: SightTarget, stride: Stride, lights: Sequence[Point] | None
) -> float | None:
    lines = table.terrain.sightlines(view.at, stride.start)

    def visible(at: Point) -> bool:
        return sight.in_sight(table, view.at, mark, at) and (lights is None or light.is_lit(table, at, lights))

    def outline(reach: float) -> BaseGeometry:
        field = seen_round(lines, view.at, reach, mark.ducks)
        if mark.from_low:
            field = shapely.make_valid(field).intersection(shapely.make_valid(lines.seeing(view.at, reach, prone=True)))
        if shelter := sight.shelter(table, view.at, mark, stride.start):
            field = shelter.less_hidden(field, view.at, reach)
        return (
            field
            if lights is None
            else shapely.make_valid(field).intersection(light.lit_area(table, lights, stride.start))
        )

    return first_in_view(view, stride.start, stride.end, lines.walls, visible, outline)


def _as_he_moves(
    table: Table, view: Cone, mark: SightTarget, stride: Stride, lights: Sequence[Point] | None
) -> float | None:
    if lights is not None and not light.is_lit(table, mark.at, lights):
        return None
    if stride.turn:
        when = view.meets_turning(mark.at, stride.turn)
        return when if when is not None and sight.in_sight(table, view.at, mark, mark.at) else None
    # He sees it from just those places that it would see, with his cone reversed.
    lines, shelter = table.terrain.sightlines(stride.start, mark.at), sight.shelter(table, stride.start, mark, mark.at)

    def outline(reach: float) -> BaseGeometry:
        field = lines.seeing(mark.at, reach, mark.ducks)
        return shelter.less_blind(field, mark.at, reach) if shelter else field

    return first_in_view(
        view.seen_from(mark.at),
        stride.start,
        stride.end,
        lines.walls,
        lambda eye: sight.in_sight(table, eye, mark, mark.at),
        outline,
    )


def _by_moving_light(
    table: Table,
    group: Group,
    sentry: Figure,
    mark: SightTarget,
    moving: Mapping[str, Stride],
    torches: Sequence[Stride],
) -> Iterator[Glimpse]:
    """A light, an eye and a target may all be moving, so this one case is sampled, every tenth of an inch.

    The very points at which the light first reaches the target, or the eye does, are tried too: no slit is missed.
    """
    own = moving.get(sentry.id) or Stride(sentry.id, sentry.at, sentry.at, sentry.facing)
    theirs = moving.get(mark.id) if mark.what is not Seen.BOMB else None
    view = sight.news_cone(table, group, sentry, mark, lit=True)
    longest = max(stride.start.distance(stride.end) for stride in moving.values())
    if not view.at.within(view.reach + 2 * longest, mark.at):
        return
    if not theirs and not _may_come_to_see(view, own, mark.at):
        return

    def seen(when: float) -> bool:
        at, now = theirs.at(when) if theirs else mark.at, Cone(own.at(when), view.reach, own.facing_at(when), view.arc)
        return (
            now.holds(at)
            and sight.in_sight(table, now.at, mark, at)
            and light.is_lit(table, at, [torch.at(when) for torch in torches])
        )

    samples = max(1, math.ceil(longest / _SAMPLE), math.ceil(abs(own.turn) / (sight.ARC / 2)))
    firsts = [
        _as_it_moves(table, view, mark, theirs, None) if theirs else _as_he_moves(table, view, mark, own, None),
        *(_first_lit(table, mark.at, torch) for torch in torches if not theirs),
    ]
    moments = sorted({*(n / samples for n in range(samples + 1)), *filter(None, firsts)})
    for before, moment in pairwise((0.0, *moments)):
        if seen(moment):
            when = turning_point(before, moment, seen)
            at = theirs.at(when) if theirs else mark.at
            yield when, sight.spotted(table, sentry, own.at(when), mark, at, lit=True)
            return


def _may_come_to_see(view: Cone, own: Stride, at: Point) -> bool:
    """False only if something that stays put is well out of his cone all along his stride."""
    if own.start != own.end or own.turn:
        return Cone(at, view.reach + 1e-6).span(own.start, own.end) is not None
    return Cone(own.start, view.reach, own.facing_at(0), view.arc).holds(at)


def _first_lit(table: Table, at: Point, torch: Stride) -> float | None:
    lines = table.terrain.sightlines(torch.start, at)
    return first_in_view(
        Cone(at, light.LIGHT_REACH),
        torch.start,
        torch.end,
        lines.walls,
        lambda flame: table.terrain.in_sight(flame, at),
        lambda reach: lines.seeing(at, reach),
    )
