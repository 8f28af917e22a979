"""What the sentries see and what the lights reach, as shapes to draw. They are the very ones that the rules test."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice

import numpy as np
import shapely
from attrs import evolve, field, frozen
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.events import Seen
from commandos.games.mission.rules import cover, light, sight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.cones import Cone
from commandos.geometry.map_shapes import MapShapes, Surface, prepared
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import RAISED, TerrainKind

_ON_THE_GROUND = Point(0, 0)
_NOTHING = shapely.Polygon()
_PLOT = 1.0
_ROOFED = TerrainKind.BUILDING, TerrainKind.TOWER


@frozen
class FieldOfView:
    sentry: str
    state: Vigilance
    standing: BaseGeometry  # where he would see a target that stands
    prone: BaseGeometry


def fields_of_view(table: Table, target: Figure | None = None, aloft: bool = False) -> list[FieldOfView]:
    """Every sentry's field of view, on the ground and the roofs, for this target's size and gear or an ordinary man's.

    Where there is a walkway, it is that of the ground beneath, unless `aloft`.
    """
    sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if sentry.conscious]
    standing, prone = fields_by_mark(table, sentries, postures(table, target), aloft)
    return [
        FieldOfView(s.id, table.groups[s.group or ""].state, *fields)
        for s, *fields in zip(sentries, standing, prone, strict=True)
    ]


def postures(table: Table, target: Figure | None) -> list[sight.SightTarget]:
    """This target, or an ordinary man: standing, and then prone."""
    mark = sight.mark_of(table, target) if target else sight.SightTarget(Seen.COMMANDO, "", _ON_THE_GROUND, prone=False)
    return [evolve(mark, prone=low, hidden=False) for low in (False, True)]


def detection_areas(table: Table, target: Figure) -> list[BaseGeometry]:
    """Where each sentry would see this figure though he hides: close by, and in the hiding places that he looks into."""
    sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if sentry.conscious]
    aspects = sight.mark_of(table, evolve(target, hidden=True)).aspects()
    *uncovered, found = _by_aspect(table, sentries, aspects, aloft=True)
    if not uncovered:
        return found
    ground, hideouts = table.ground, []
    for on, floor in ((GROUND, ground.table), *((name, each.shape) for name, each in ground.surfaces.items())):
        floor = floor.difference(ground.region(*RAISED)) if on == GROUND else floor
        hideouts.append(cover.concealment(table, evolve(target, at=Point(0, 0, on))).intersection(floor))
    places = shapely.union_all(hideouts)
    return [
        _mended(near).union(_mended(far).intersection(places)) for near, far in zip(found, uncovered[0], strict=True)
    ]


def fields_by_mark(
    table: Table, sentries: Sequence[Figure], marks: Sequence[sight.SightTarget], aloft: bool
) -> list[list[BaseGeometry]]:
    """For each mark, each sentry's field, in whatever aspect."""
    aspects = [mark.aspects() for mark in marks]
    fields = iter(_by_aspect(table, sentries, [aspect for each in aspects for aspect in each], aloft))
    return [reduce(_joined, islice(fields, len(each))) for each in aspects]


def _joined(some: list[BaseGeometry], others: list[BaseGeometry]) -> list[BaseGeometry]:
    return [_mended(one).union(_mended(other)) for one, other in zip(some, others, strict=True)]


def _by_aspect(
    table: Table, sentries: Sequence[Figure], marks: Sequence[sight.SightTarget], aloft: bool
) -> list[list[BaseGeometry]]:
    ground = table.ground
    bands = _at_one_height(table, sentries, marks, _ON_THE_GROUND)
    covered = ground.region(*RAISED) if aloft else ground.region(*_ROOFED)
    for fields in bands:
        fields[:] = [
            _mended(f).difference(covered) if aloft or ground.level(s.at) else f
            for s, f in zip(sentries, fields, strict=True)
        ]
    for n, parts in on_the_roofs(table, sentries, marks, aloft):
        for fields, part in zip(bands, parts, strict=True):
            if not part.is_empty:
                fields[n] = _mended(fields[n]).union(part)
    return bands


def on_the_roofs(
    table: Table, sentries: Sequence[Figure], marks: Sequence[sight.SightTarget], aloft: bool = False
) -> Iterator[tuple[int, list[BaseGeometry]]]:
    """A sentry's number, and the part of some roofs where he would see each mark. He may come more than once."""
    ground = table.ground
    for there, shapes in _roofs_in_reach(table, sentries, marks, aloft) if sentries else ():
        near = [sentries[n] for n in shapes]
        is_above = [ground.level(there) > ground.level(sentry.at) for sentry in near]
        sought = [mark for mark in marks if not (mark.ducks and all(is_above))]
        if not sought:
            continue
        bands = dict(zip(sought, _at_one_height(table, near, sought, there), strict=True))
        for row, (n, roofs) in enumerate(shapes.items()):
            parts = [_NOTHING if mark.ducks and is_above[row] else _part_on(bands[mark][row], roofs) for mark in marks]
            if any(part is not _NOTHING for part in parts):
                yield n, parts


def _part_on(field: BaseGeometry, roofs: Sequence[BaseGeometry]) -> BaseGeometry:
    parts = [_mended(field).intersection(roof) for roof in roofs if roof.intersects(field)]
    return reduce(shapely.union, parts) if parts else _NOTHING


def _roofs_in_reach(
    table: Table, sentries: Sequence[Figure], marks: Sequence[sight.SightTarget], aloft: bool
) -> Iterable[tuple[Point, dict[int, list[BaseGeometry]]]]:
    """Roofs that the same walls hide and shade are taken together, since one cone serves for them all.

    Each such set has a point at its height, and the roofs that each sentry may see.
    """
    reaches = [max(sight.reach(table, sentry, mark, True)[0] for mark in marks) for sentry in sentries]
    lights = light.sources(table) if table.scenario.night else []
    eyes = [Point(0, 0, on) for on in {at.on for at in (*(sentry.at for sentry in sentries), *lights)}]
    sets: dict[object, tuple[Point, dict[int, list[BaseGeometry]]]] = {}
    for surface, shape, corners in _roofs(table.ground, aloft):
        if near := [n for n, sentry in enumerate(sentries) if _may_see(table, sentry, reaches[n], corners)]:
            there = Point(0, 0, surface.id)
            alike = surface.height, *(table.terrain.sightlines(eye, there) for eye in eyes)
            _there, shapes = sets.setdefault(there if any(mark.hidden for mark in marks) else alike, (there, {}))
            for n in near:
                shapes.setdefault(n, []).append(shape)
    return sets.values()


@lru_cache(maxsize=4)
def _roofs(ground: MapShapes, with_walkways: bool) -> list[tuple[Surface, BaseGeometry, list[Point]]]:
    """Each with the corners of the box round it, from the north-west to the south-east."""
    found = []
    for surface in ground.surfaces.values():
        kept = (n for n in surface.pieces if with_walkways or ground.pieces[n].kind in _ROOFED)
        if not (shape := shapely.union_all([ground.shapes[n] for n in kept])).is_empty:
            west, north, east, south = shape.bounds
            found.append((surface, prepared(shape), [Point(x, y) for x in (west, east) for y in (north, south)]))
    return found


def _may_see(table: Table, sentry: Figure, reach: float, corners: Sequence[Point]) -> bool:
    """Most roofs are too far or behind him, which is quicker told than a cone is cut."""
    (x, y, _on), first, last = sentry.at, corners[0], corners[-1]
    far = math.hypot(max(first.x - x, 0, x - last.x), max(first.y - y, 0, y - last.y))
    return far < reach and (table.takes_orders(sentry) or not sight.is_aside(sentry, *corners))


def _at_one_height(
    table: Table, sentries: Sequence[Figure], marks: Sequence[sight.SightTarget], there: Point
) -> list[list[BaseGeometry]]:
    lightings = (True, False) if table.scenario.night else (True,)
    lines = {on: table.terrain.sightlines(Point(0, 0, on), there) for on in {sentry.at.on for sentry in sentries}}
    # A view is its cone, and whether low walls count. Many are alike: a prone man in the light is seen as far as one who stands in the dark.
    views = [
        [
            [(sight.cone(table, s, mark, lit), mark.ducks and lines[s.at.on].has_low_walls) for s in sentries]
            for lit in lightings
        ]
        for mark in marks
    ]
    batches: dict[tuple[str, bool], dict[Cone, None]] = {}
    for cone, low in (view for by_mark in views for by_light in by_mark for view in by_light):
        batches.setdefault((cone.at.on, low), {})[cone] = None
    shapes = {
        (cone, low): shape
        for (on, low), cones in batches.items()
        for cone, shape in zip(cones, lines[on].clip(list(cones), low), strict=True)
    }

    lying = {sentry.at for sentry in sentries if sentry.prone}

    def field_of(mark: sight.SightTarget, cone: Cone, low: bool) -> BaseGeometry:
        field, shelter = shapes[cone, low], sight.shelter(table, cone.at, mark, there)
        if cone.at in lying:
            above = table.ground.level(cone.at) > table.ground.level(there)
            seeing_him = (
                shapely.Polygon() if above else lines[cone.at.on].seeing(cone.at, cone.reach * 1.01, prone=True)
            )
            field = _mended(field).intersection(_mended(seeing_him))
        return shelter.less_hidden(field, cone.at, cone.reach) if shelter else field

    bands = [
        [[field_of(mark, *view) for view in by_light] for by_light in by_mark]
        for mark, by_mark in zip(marks, views, strict=True)
    ]
    if not table.scenario.night:
        return [by_day for (by_day,) in bands]
    lit_area = light.lit_area(table, light.sources(table), there)
    return [_by_night(bright, dark, lit_area) for bright, dark in bands]


def _by_night(bright: list[BaseGeometry], dark: list[BaseGeometry], lit_area: BaseGeometry) -> list[BaseGeometry]:
    """As far as he sees in the dark, and farther wherever it is lit."""
    if not bright:
        return []
    fields = np.where(shapely.covers(lit_area, bright), np.array(bright), np.array(dark))
    partly = shapely.area(bright) - shapely.area(fields) > 1e-3
    partly[partly] = shapely.intersects(lit_area, np.array(bright)[partly])
    far, near = _all_mended(np.array(bright)[partly]), _all_mended(np.array(dark)[partly])
    boxes = np.floor(shapely.bounds(far) / _PLOT).astype(int).tolist()
    plots = _plots_of(_Same(lit_area))
    lit = shapely.intersection(far, [plots(*box) for box in boxes])
    if len(lit):
        fields[partly] = shapely.union(near, lit)
    return list(fields)


@frozen
class _Same:
    """Shapely compares two shapes corner by corner, which is too slow for a key."""

    shape: BaseGeometry = field(eq=id)


@lru_cache(maxsize=8)
def _plots_of(lit: _Same) -> Callable[[int, int, int, int], BaseGeometry]:
    """The lit area within a block of plots. A sentry who walks keeps to the same block for many frames."""

    @lru_cache(maxsize=1024)
    def within(west: int, north: int, east: int, south: int) -> BaseGeometry:
        # Not `clip_by_rect`, which can give the wrong part when a corner lies on the block's edge.
        return lit.shape.intersection(shapely.box(_PLOT * west, _PLOT * north, _PLOT * (east + 1), _PLOT * (south + 1)))

    return within


def _all_mended(shapes: NDArray[np.object_]) -> NDArray[np.object_]:
    for n in np.flatnonzero(~shapely.is_valid(shapes)):
        shapes[n] = _mended(shapes[n])
    return shapes


def _mended(shape: BaseGeometry) -> BaseGeometry:
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)
