"""The pieces of terrain that a scenario lays on its table."""

from enum import StrEnum
from typing import Any

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import Path, Point
from commandos.storage.toml_read import NO_ID, Id, read_float, within


class TerrainKind(StrEnum):
    WALL = "wall"
    LOW_WALL = "low_wall"
    WINDOW = "window"
    DOOR = "door"
    LADDER = "ladder"
    ROAD = "road"
    BUILDING = "building"
    TOWER = "tower"
    WALKWAY = "walkway"
    BRIDGE = "bridge"
    WOOD = "wood"
    ROUGH = "rough"
    WATER = "water"
    MARSH = "marsh"
    SWAMP = "swamp"
    CHASM = "chasm"
    FLOOR = "floor"

    @property
    def is_area(self) -> bool:
        return self not in (
            TerrainKind.WALL,
            TerrainKind.LOW_WALL,
            TerrainKind.WINDOW,
            TerrainKind.DOOR,
            TerrainKind.LADDER,
            TerrainKind.ROAD,
        )


SOLID = (TerrainKind.WALL, TerrainKind.BUILDING, TerrainKind.TOWER)
OPENINGS = (TerrainKind.DOOR, TerrainKind.WINDOW)
RAISED = (TerrainKind.BUILDING, TerrainKind.TOWER, TerrainKind.WALKWAY)
WET = (TerrainKind.WATER, TerrainKind.MARSH, TerrainKind.SWAMP)
SLOW = (TerrainKind.WOOD, TerrainKind.ROUGH, *WET)
HEIGHTS = {
    **dict.fromkeys((*SOLID, *OPENINGS, TerrainKind.WALKWAY), 3.0),
    TerrainKind.TOWER: 6.0,
    TerrainKind.WOOD: 5.0,
}


class Look(StrEnum):
    """How a piece is painted. It changes no rule."""

    STONE = "stone"
    TIMBER = "timber"
    TILES = "tiles"
    THATCH = "thatch"
    TENT = "tent"
    CRATES = "crates"
    SLATE = "slate"
    BRICK = "brick"
    ROCK = "rock"
    HAY = "hay"
    HEDGE = "hedge"
    CART = "cart"


class Landscape(StrEnum):
    """How the ground, its roads and its woods are painted. It changes no rule."""

    MEADOW = "meadow"
    HARVEST = "harvest"
    FEN = "fen"
    GARDEN = "garden"
    AUTUMN = "autumn"
    HEATH = "heath"
    TOWN = "town"
    SNOW = "snow"
    DESERT = "desert"
    MOUNTAIN = "mountain"


@frozen(cache_hash=True)
class Piece:
    kind: TerrainKind
    points: tuple[Point, ...]
    id: Id = NO_ID
    name: Text = Text()
    look: Look | None = None
    height: float = within(1, 100, default=0.0)  # 0 is the usual one for its kind
    open: bool = False
    locked: bool = False
    deep: bool = False
    current: Bearing | None = None
    fast: bool = False

    @property
    def top(self) -> float:
        return self.height or HEIGHTS.get(self.kind, 0.0)

    @property
    def shape(self) -> BaseGeometry:
        return area(self.points) if self.kind.is_area else shapely.LineString([p.xy for p in self.points])


def area(points: Path) -> BaseGeometry:
    """The area that some points enclose, mended if its outline crosses itself. Two points are a rectangle's corners."""
    if len(points) == 2:
        return shapely.box(*shapely.multipoints([p.xy for p in points]).bounds)
    return shapely.make_valid(shapely.Polygon([p.xy for p in points]), method="structure", keep_collapsed=False)


def long_axis(shape: BaseGeometry) -> tuple[Point, float, float, float]:
    """The centre, bearing, length and width of the smallest rectangle round an area."""
    a, b, c = (Point(x, y) for x, y in shapely.get_coordinates(shape.oriented_envelope)[:3].tolist())
    if a.distance(b) < b.distance(c):
        a, c = c, a
    return a.towards(c, 0.5), a.bearing(b), a.distance(b), b.distance(c)


def nearest_point(shape: BaseGeometry, to: Point) -> Point:
    x, y = shapely.shortest_line(shape, shapely.Point(to.xy)).coords[0]
    return Point(x, y, to.on)


def read_point(value: Any) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise Refusal(_("A point is two numbers, with a point for decimals: [12.5, 4]."))
    return Point(read_float(value[0]), read_float(value[1]))
