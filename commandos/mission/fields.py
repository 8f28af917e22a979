"""What the sentries see, as shapes to draw. They are the very cones that the sight rules test."""

from attrs import evolve, frozen
from shapely import Polygon

from commandos.geometry.cones import Cone
from commandos.geometry.plane import Point
from commandos.mission.events import Seen
from commandos.mission.rules import sight
from commandos.mission.scenario import Side
from commandos.mission.state import Figure, Vigilance
from commandos.mission.table import Table


@frozen
class FieldOfView:
    sentry: str
    state: Vigilance
    standing: Polygon  # where he would see a target that stands
    prone: Polygon


def fields_of_view(table: Table, target: Figure | None = None) -> list[FieldOfView]:
    """Every sentry's field of view, for this target's size and gear, or for an ordinary man's."""
    mark = sight.mark_of(target) if target else sight.Mark(Seen.COMMANDO, "", Point(0, 0), prone=False)
    sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if sentry.conscious]
    diagonal = Point(0, 0).distance(table.scenario.size)
    cones = [
        Cone(sentry.at, diagonal) if table.is_aware(sentry) else sight.cone(sentry, evolve(mark, prone=prone))
        for sentry in sentries
        for prone in (False, True)
    ]
    shapes = table.terrain.walls.clip(cones)
    return [
        FieldOfView(sentry.id, table.groups[sentry.group or ""].state, standing, prone)
        for sentry, standing, prone in zip(sentries, shapes[::2], shapes[1::2], strict=True)
    ]
