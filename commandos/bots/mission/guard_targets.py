"""What the sentries have to guard, as far as they know."""

import shapely

from commandos.games.mission.scenario.schema import Goal, ZoneKind
from commandos.games.mission.state import BombState
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import nearest_point


def _middle(shape: shapely.Geometry) -> Point:
    middle = shapely.point_on_surface(shape)
    return Point(middle.x, middle.y)


def wards(table: Table, seen_from: Point) -> list[Point]:
    """Where the commandos must still come. Once they have what they came for, that is the exits."""
    scenario, items = table.scenario, dict(table.site.items)
    people = [
        table.figures.get(goal.target) for kind in (Goal.ASSASSINATE, Goal.RESCUE) for goal in scenario.goals(kind)
    ]
    blown = {piece for bomb in table.state.bombs if bomb.state is BombState.EXPLODED for piece, _at in bomb.touches}
    pieces = [scenario.piece(goal.target) for goal in scenario.goals(Goal.DEMOLISH)]
    found = [
        *(figure.at for figure in people if figure and figure.on_the_table and not figure.is_corpse),
        *(items[goal.target] for goal in scenario.goals(Goal.STEAL) if goal.target in items),
        *(nearest_point(scenario.terrain[n].shape, Point(*seen_from.xy)) for n in pieces if n not in blown),
        *(_middle(scenario.zone(goal.zone).shape) for goal in scenario.goals(Goal.REACH)),
    ]
    return found or [_middle(zone.shape) for zone in scenario.zones_of(ZoneKind.EXIT)]
