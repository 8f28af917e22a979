"""What the sentries see and what the lights reach, as shapes to draw. They are the very ones that the rules test."""

from collections.abc import Sequence

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.geometry.pieces import RAISED, Kind
from commandos.geometry.plane import Point
from commandos.mission.events import Seen
from commandos.mission.rules import light, sight
from commandos.mission.scenario import Side
from commandos.mission.state import Figure, Vigilance
from commandos.mission.table import Table

_ON_THE_GROUND = Point(0, 0)


@frozen
class FieldOfView:
    sentry: str
    state: Vigilance
    standing: BaseGeometry  # where he would see a target that stands
    prone: BaseGeometry


def fields_of_view(table: Table, target: Figure | None = None, aloft: bool = False) -> list[FieldOfView]:
    """Every sentry's field of view, for this target's size and gear or an ordinary man's. `aloft` adds the roofs."""
    mark = sight.mark_of(table, target) if target else sight.Mark(Seen.COMMANDO, "", _ON_THE_GROUND, prone=False)
    sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if sentry.conscious]
    standing, prone = (_band(table, sentries, evolve(mark, prone=low, hidden=False), aloft) for low in (False, True))
    return [
        FieldOfView(s.id, table.groups[s.group or ""].state, *bands)
        for s, *bands in zip(sentries, standing, prone, strict=True)
    ]


def finding(table: Table, target: Figure) -> list[BaseGeometry]:
    """Where each sentry would find this figure as it hides."""
    sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if sentry.conscious]
    return _band(table, sentries, evolve(sight.mark_of(table, target), hidden=True), aloft=True)


def _band(table: Table, sentries: Sequence[Figure], mark: sight.Mark, aloft: bool) -> list[BaseGeometry]:
    ground = table.ground
    fields = _at_one_height(table, sentries, mark, _ON_THE_GROUND)
    covered = ground.region(*RAISED) if aloft else ground.region(Kind.BUILDING, Kind.TOWER)
    fields = [
        _mended(field).difference(covered) if aloft or ground.level(s.at) else field
        for s, field in zip(sentries, fields, strict=True)
    ]
    for surface in ground.surfaces.values() if aloft else ():
        on_it = _at_one_height(table, sentries, mark, Point(0, 0, surface.id))
        for n, sentry in enumerate(sentries):
            if not (mark.prone and surface.height > ground.level(sentry.at)) and on_it[n].intersects(surface.shape):
                fields[n] = fields[n].union(_mended(on_it[n]).intersection(surface.shape))
    return fields


def _at_one_height(table: Table, sentries: Sequence[Figure], mark: sight.Mark, there: Point) -> list[BaseGeometry]:
    def clipped(lit: bool) -> list[BaseGeometry]:
        found: dict[str, BaseGeometry] = {}
        for on in dict.fromkeys(sentry.at.on for sentry in sentries):
            alike = [sentry for sentry in sentries if sentry.at.on == on]
            cones = [sight.cone(table, sentry, mark, lit) for sentry in alike]
            found |= zip(
                (sentry.id for sentry in alike),
                table.terrain.sightlines(alike[0].at, there).clip(cones, mark.prone),
                strict=True,
            )
        return [found[sentry.id] for sentry in sentries]

    if not table.scenario.night:
        return clipped(lit=True)
    lit_area = light.lit_area(table, light.sources(table), there)
    shapely.prepare(lit_area)
    bands = zip(clipped(lit=False), clipped(lit=True), strict=True)
    return [_lengthened(dark, bright, lit_area) for dark, bright in bands]


def _lengthened(dark: BaseGeometry, bright: BaseGeometry, lit_area: BaseGeometry) -> BaseGeometry:
    if lit_area.covers(bright):
        return bright
    return _mended(dark).union(_mended(bright).intersection(lit_area)) if lit_area.intersects(bright) else dark


def _mended(shape: BaseGeometry) -> BaseGeometry:
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)
