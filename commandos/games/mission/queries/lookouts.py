"""What is watched, in a form that is quick enough for every frame of a film.

Cutting shapes to each range and to the lamplight is slow, whereas cutting rows of pixels is not. So that is left to the painter.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from attrs import field, frozen
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.queries.vision_cones import fields_by_mark, on_the_roofs, postures
from commandos.games.mission.rules import light, sight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.sightlines import seen_round

Bounds = tuple[float, float, float, float]  # west, north, east, south

_ON_THE_GROUND = Point(0, 0)
_ANY_RANGE = 1e4


class Lookout(NamedTuple):
    """One figure sees the part of a shape that is within his range."""

    shape: BaseGeometry
    eye: Point
    in_the_light: float = _ANY_RANGE
    in_the_dark: float = _ANY_RANGE


@frozen
class Watch:
    """Where some sentries would see a target, by his posture."""

    standing: list[Lookout]
    prone: list[Lookout]


@frozen
class Lamplight:
    # Shapely compares two shapes corner by corner, which is too slow for a key.
    pools: tuple[BaseGeometry, ...] = field(eq=lambda pools: tuple(map(id, pools)))


def lamplight(table: Table) -> Lamplight:
    lights = light.sources(table) if table.scenario.night else ()
    return Lamplight(tuple(light.pool(table, at, _ON_THE_GROUND) for at in lights))


def watches(
    table: Table,
    target: Figure | None = None,
    aloft: bool = False,
    in_view: Bounds | None = None,
    moving: Collection[str] = (),
) -> dict[Vigilance, Watch]:
    """The same ground as `fields_of_view` gives. Sentries who cannot see into `in_view` may be left out.

    So may the roofs, for those who are `moving`: cutting a second cone for each would double the cost of a frame.
    """
    marks, plain, unusual = postures(table, target), list[Figure](), list[Figure]()
    for sentry in table.force(Side.ANTAGONIST):
        if sentry.conscious and (in_view is None or _may_reach(table, sentry, marks[0], in_view)):
            is_unusual = aloft or marks[0].shot_range or sentry.prone or sentry.at.on != GROUND
            (unusual if is_unusual else plain).append(sentry)
    both = list(zip(plain, _on_the_ground(table, plain, *marks), strict=True))
    still = [sentry for sentry in plain if sentry.id not in moving]
    exact = [(still[n], standing, prone) for n, (standing, prone) in on_the_roofs(table, still, marks)]
    if unusual:
        standing_fields, prone_fields = fields_by_mark(table, unusual, marks, aloft)
        exact += zip(unusual, standing_fields, prone_fields, strict=True)
    both += [(sentry, (Lookout(standing, sentry.at), Lookout(prone, sentry.at))) for sentry, standing, prone in exact]
    found: dict[Vigilance, Watch] = {}
    for sentry, (upright, low) in both:
        if (state := table.groups[sentry.group or ""].state) not in found:
            found[state] = Watch([], [])
        found[state].standing.append(upright)
        found[state].prone.append(low)
    return found


def _may_reach(table: Table, sentry: Figure, mark: sight.SightTarget, place: Bounds) -> bool:
    (west, north, east, south), (x, y, _on) = place, sentry.at
    beyond = max(west - x, x - east, north - y, y - south)
    return beyond <= 0 or any(beyond < sight.reach(table, sentry, each, True)[0] for each in mark.aspects())


def _on_the_ground(
    table: Table, sentries: Sequence[Figure], standing: sight.SightTarget, prone: sight.SightTarget
) -> Iterator[tuple[Lookout, Lookout]]:
    """Only his longest cone is cut by the walls: the others are parts of it."""
    lines, is_day = table.terrain.sightlines(_ON_THE_GROUND, _ON_THE_GROUND), not table.scenario.night
    cones = [sight.cone(table, sentry, standing, True) for sentry in sentries]
    for sentry, cone, shape in zip(sentries, cones, lines.clip(cones), strict=True):
        near = min(sight.reach(table, sentry, prone, True)[0], cone.reach)
        low = lines.low_walls.less_hidden(shape, cone.at, near) if lines.has_low_walls else shape
        yield (
            Lookout(
                shape, cone.at, cone.reach, cone.reach if is_day else sight.reach(table, sentry, standing, False)[0]
            ),
            Lookout(low, cone.at, near, near if is_day else sight.reach(table, sentry, prone, False)[0]),
        )


def ground_in_sight(
    table: Table, side: Side, in_view: Bounds | None = None, moving: Collection[str] = ()
) -> list[Lookout]:
    """Where this side would see a man who stood there."""
    if side is Side.ANTAGONIST:
        return [each for watch in watches(table, in_view=in_view, moving=moving).values() for each in watch.standing]
    mark = postures(table, None)[0]
    return [
        Lookout(seen_round(table.terrain.sightlines(man.at, _ON_THE_GROUND), man.at, reach), man.at)
        for man in table.force(side)
        if man.conscious
        for reach in [sight.cone(table, man, mark, True).reach]
    ]
