"""What lies on a draft's table: finding it, snapping to it, and moving it."""

from collections.abc import Iterator, Sequence
from typing import Any

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor import key_paths
from commandos.games.mission.scenario.schema import Duty, Placed, Scenario, Zone
from commandos.games.mission.scenario.validation import recruits
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import Piece, TerrainKind, nearest_point
from commandos.storage.toml_lines import KeyPath
from commandos.storage.toml_read import Id

ROOF = Id("roof")
_TOKEN = 0.45  # inches: about a base's radius
_LISTS: tuple[KeyPath, ...] = (
    ("light",),
    ("item",),
    ("boat",),
    ("defence", "traps"),
    ("defence", "noisy_material"),
    ("terrain",),
    ("zone",),
)


def things(scenario: Scenario) -> Iterator[tuple[KeyPath, Any]]:
    yield from recruits(scenario)
    for where in _LISTS:
        yield from (((*where, n), thing) for n, thing in enumerate(key_paths.get(scenario, where)))
    yield from ((("duty", n), duty) for n, duty in enumerate(scenario.duties) if duty.at)


def points_of(thing: Any) -> tuple[Point, ...]:
    """Nothing, for what has no place on the table."""
    if isinstance(thing, tuple):
        return (thing,) if isinstance(thing, Point) else thing
    return (thing.at,) if getattr(thing, "at", None) else getattr(thing, "points", ())


def is_area(thing: Any) -> bool:
    return thing.kind.is_area if isinstance(thing, Piece) else isinstance(thing, Zone) and not thing.ring


def shape_of(thing: Any) -> BaseGeometry:
    if isinstance(thing, Piece | Zone):
        return thing.shape
    first, *others = (point.xy for point in points_of(thing))
    return shapely.LineString([first, *others]) if others else shapely.Point(first)


def corners(thing: Any) -> tuple[Point, ...]:
    """A rectangle is written with two of its four."""
    points = points_of(thing)
    if is_area(thing) and len(points) == 2:
        return points[0], Point(points[1].x, points[0].y), points[1], Point(points[0].x, points[1].y)
    return points


def thing_at(scenario: Scenario, point: Point, slack: float) -> KeyPath | None:
    """A token before a door, a door before a line, a line before an area, and a small area before a large one."""
    here, found = shapely.Point(point.xy), []
    for where, thing in things(scenario):
        shape = shape_of(thing)
        reach = {0: max(slack, _TOKEN), 1: slack, 2: 0.0}[dimensions := int(shapely.get_dimensions(shape))]
        if (far := shape.distance(here)) <= reach:
            found.append((dimensions, getattr(thing, "kind", None) is TerrainKind.WALL, shape.area, far, where))
    return min(found, key=lambda each: each[:4])[4] if found else None


def with_points(scenario: Scenario, thing: Any, points: Sequence[Point]) -> Any:
    """A figure or a token that is put on a roof stands on it."""
    if isinstance(thing, tuple):
        return points[0] if isinstance(thing, Point) else tuple(points)
    if isinstance(thing, Placed | Duty):
        return evolve(thing, at=points[0], on=Id(surfaced(scenario, points[0]).on))
    return evolve(thing, at=points[0]) if hasattr(thing, "at") else evolve(thing, points=tuple(points))


def surfaced(scenario: Scenario, point: Point) -> Point:
    return point._replace(on=GROUND if scenario.ground.on_top(point).on == GROUND else ROOF)


def shifted(scenario: Scenario, thing: Any, east: float, south: float) -> Any:
    return with_points(scenario, thing, [_tidy(Point(p.x + east, p.y + south)) for p in points_of(thing)])


def with_corner(scenario: Scenario, thing: Any, corner: int, to: Point) -> Any:
    """A rectangle stays one, and a closed line stays closed."""
    points = list(corners(thing))
    if len(points) > len(points_of(thing)):
        return with_points(scenario, thing, [points[corner - 2], to])
    return with_points(scenario, thing, [to if each == points[corner] else each for each in points])


def with_new_corner(scenario: Scenario, thing: Any, after: int, at: Point) -> Any:
    points = corners(thing)
    return with_points(scenario, thing, [*points[: after + 1], at, *points[after + 1 :]])


def without_corner(scenario: Scenario, thing: Any, corner: int) -> Any:
    return with_points(scenario, thing, [each for n, each in enumerate(corners(thing)) if n != corner])


def _tidy(point: Point) -> Point:
    return Point(round(point.x, 2) + 0.0, round(point.y, 2) + 0.0)


def on_the_grid(scenario: Scenario, point: Point, grid: float) -> Point:
    x, y = (round(each / grid) * grid if grid else each for each in point.xy)
    return _tidy(Point(min(max(x, 0.0), scenario.size.x), min(max(y, 0.0), scenario.size.y)))


def snapped(scenario: Scenario, point: Point, grid: float, slack: float, but: object = None) -> Point:
    """To a corner, else on to a wall, else to the grid: so that walls meet, and doors cut them."""
    pieces = [piece for piece in scenario.terrain if piece is not but]
    near = [corner for piece in pieces for corner in corners(piece) if corner.within(slack, point)]
    if near:
        return min(near, key=point.distance)
    gridded, here = on_the_grid(scenario, point, grid), shapely.Point(point.xy)
    walls = [piece.shape for piece in pieces if piece.kind is TerrainKind.WALL]
    if walls and (wall := min(walls, key=here.distance)).distance(here) <= slack:
        return _tidy(nearest_point(wall, gridded))
    return gridded
