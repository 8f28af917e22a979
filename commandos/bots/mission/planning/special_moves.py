"""Ways that take a whole turn or two: ladders and ropes, climbs, jumps, grapnels, and locks."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache

import numpy as np
import shapely
from attrs import frozen

from commandos.bots.mission.planning.edges import Traveller
from commandos.engine.errors import Refusal
from commandos.games.mission.props import Props, Rope
from commandos.games.mission.rules import climbing, doors, jumping
from commandos.games.mission.table import CONTACT
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import OPENINGS, RAISED, TerrainKind


class Means(Enum):
    STEP = auto()  # an ordinary move
    CLIMB = auto()
    JUMP = auto()
    GRAPNEL = auto()  # thrown in one turn, and climbed in the next
    FORCE = auto()  # likewise


@frozen
class Feat:
    means: Means
    start: int
    end: int
    to: Point  # what the order names
    height: float = 0.0
    tests: int = 0  # of Initiative
    falls: bool = False  # if he fails one

    @property
    def turns(self) -> int:
        return 2 if self.means in (Means.GRAPNEL, Means.FORCE) else 1


def fixtures(traveller: Traveller, ropes: tuple[Rope, ...]) -> Iterator[Feat]:
    chart, table = traveller.chart, traveller.table
    for link in (*table.terrain.ladders, *(rope.link for rope in ropes if not rope.short_by)):
        foot, top = chart.nearest(link.foot), chart.nearest(link.top)
        if (chart.spots[foot].on, chart.spots[top].on) == (link.foot.on, link.top.on):
            yield from (Feat(Means.STEP, a, b, chart.spots[b], link.height) for a, b in ((foot, top), (top, foot)))
    for opening in table.ground.of(*OPENINGS):
        sides = chart.sides_of(opening)
        one, other = map(chart.nearest, sides)
        wide_enough = table.ground.shapes[opening].length > 2 * chart.radius
        if (
            wide_enough
            and doors.is_barred(table, traveller.figure, opening)
            and chart.spots[one].within(0.05, sides[0])
        ):
            middle = sides[0].towards(sides[1], 0.5)
            yield from (Feat(Means.FORCE, a, b, middle) for a, b in ((one, other), (other, one)))


def scrambles(traveller: Traveller) -> tuple[Feat, ...]:
    """Every climb and jump that the table offers, however high."""
    return _scrambles(traveller.on(Props(traveller.site.breaches)))


@lru_cache(maxsize=12)
def _scrambles(traveller: Traveller) -> tuple[Feat, ...]:
    return (*_climbs(traveller), *_jumps(traveller))


def _climbs(traveller: Traveller) -> Iterator[Feat]:
    chart, ground = traveller.chart, traveller.chart.ground
    faces = shapely.union_all([s.boundary if s.area else s for s in ground.of(TerrainKind.WALL, *RAISED).values()])
    for start in np.flatnonzero(chart.within(faces, chart.radius + CONTACT))[::2].tolist():
        for ascent in climbing.ascents(traveller.table, traveller.at(chart.spots[start])):
            end = chart.nearest(ascent.to)
            if chart.spots[end].on == ascent.to.on and chart.spots[end].within(1.0, ascent.to):
                yield Feat(Means.CLIMB, start, end, ascent.to, ascent.height, 1, ascent.descends)


def _jumps(traveller: Traveller) -> Iterator[Feat]:
    """From the edge of a roof to the nearest spot of each other roof."""
    chart, ground = traveller.chart, traveller.chart.ground
    for on, surface in ground.surfaces.items():
        for start in np.flatnonzero(chart.on(on) & chart.within(surface.shape.boundary, 0.4))[::2].tolist():
            far = chart.distances(chart.spots[start])
            for other, spots in chart.surfaces.items():
                if other not in (on, GROUND) and far[spots].size and far[spots].min() < jumping.WIDEST_GAP + 1:
                    end = spots.start + int(far[spots].argmin())
                    with suppress(Refusal):
                        jump = jumping.plan_jump(traveller.table, traveller.at(chart.spots[start]), chart.spots[end])
                        yield Feat(Means.JUMP, start, end, jump.to, 0.0, bool(jump.gap) + jump.landing_tests, True)
