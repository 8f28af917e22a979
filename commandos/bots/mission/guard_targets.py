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


def prizes(table: Table, seen_from: Point) -> list[Point]:
    """Where the commandos must still come. A captive who is on his way out is no longer a place to guard."""
    scenario, items = table.scenario, dict(table.site.items)
    targets = [table.figures.get(goal.target) for goal in scenario.goals(Goal.ASSASSINATE)]
    captives = [table.figures.get(goal.target) for goal in scenario.goals(Goal.RESCUE)]
    people = [*targets, *(each for each in captives if each and each.captive and not each.disturbed)]
    pieces = [scenario.piece(goal.target) for goal in scenario.goals(Goal.DEMOLISH)]
    mined = {piece for bomb in table.state.bombs if bomb.state is not BombState.DEFUSED for piece, _at in bomb.touches}
    return [
        *(figure.at for figure in people if figure and figure.on_the_table and not figure.is_corpse),
        *(items[goal.target] for goal in scenario.goals(Goal.STEAL) if goal.target in items),
        *(nearest_point(scenario.terrain[n].shape, Point(*seen_from.xy)) for n in pieces if n not in mined),
        *(_middle(scenario.zone(goal.zone).shape) for goal in scenario.goals(Goal.REACH)),
    ]


def has_lost_a_prize(table: Table) -> bool:
    kinds = (Goal.ASSASSINATE, Goal.RESCUE, Goal.STEAL, Goal.DEMOLISH, Goal.REACH)
    return len(prizes(table, Point(0, 0))) < sum(len(table.scenario.goals(kind)) for kind in kinds)


def exits(table: Table, seen_from: Point) -> list[Point]:
    """Where one who came from that point would reach each, the nearest first."""
    zones = table.scenario.zones_of(ZoneKind.EXIT)
    return sorted((nearest_point(zone.shape, Point(*seen_from.xy)) for zone in zones), key=seen_from.distance)


def wards(table: Table, seen_from: Point) -> list[Point]:
    """The prizes. Once the commandos have what they came for, the exits."""
    return prizes(table, seen_from) or [_middle(zone.shape) for zone in table.scenario.zones_of(ZoneKind.EXIT)]
