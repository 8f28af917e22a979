"""The pieces of terrain that a scenario lays on its table."""

from enum import StrEnum
from typing import Any

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.core.decoding import NO_ID, Id, read_float
from commandos.core.errors import Refusal
from commandos.core.language import Text, _
from commandos.geometry.plane import Path, Point


class Kind(StrEnum):
    WALL = "wall"
    BUILDING = "building"
    ROAD = "road"

    @property
    def is_area(self) -> bool:
        return self is Kind.BUILDING


class Look(StrEnum):
    """How a piece is painted. It changes no rule."""

    STONE = "stone"
    TIMBER = "timber"
    TILES = "tiles"
    THATCH = "thatch"
    TENT = "tent"
    CRATES = "crates"


@frozen(cache_hash=True)
class Piece:
    kind: Kind
    points: tuple[Point, ...]
    id: Id = NO_ID
    name: Text = Text()
    look: Look | None = None

    @property
    def shape(self) -> BaseGeometry:
        return area(self.points) if self.kind.is_area else shapely.LineString([p.xy for p in self.points])


def area(points: Path) -> BaseGeometry:
    """The area that some points enclose, mended if its outline crosses itself. Two points are a rectangle's corners."""
    if len(points) == 2:
        return shapely.box(*shapely.multipoints([p.xy for p in points]).bounds)
    return shapely.make_valid(shapely.Polygon([p.xy for p in points]), method="structure", keep_collapsed=False)


def nearest_point(shape: BaseGeometry, to: Point) -> Point:
    x, y = shapely.shortest_line(shape, shapely.Point(to.xy)).coords[0]
    return Point(x, y, to.on)


def read_point(value: Any) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise Refusal(_("A point is two numbers, with a point for decimals: [12.5, 4]."))
    return Point(read_float(value[0]), read_float(value[1]))
