"""What lies along the walls of a room. It has no rule, so it is flat and faint, with no outline and no shadow."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes, build_map_shapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, Look, TerrainKind
from commandos.ui.art.brush import Brush, along, polygons
from commandos.ui.toolkit.palette import Colour, shade

DOORWAY = 1.1  # kept clear round a door, a window or a ladder
_SKIRTING = 0.26  # from the middle of a wall
_GAP = 0.7  # between two things
_FULLEST = 0.16  # the part of a floor that may be covered
_ENCLOSED = 0.85  # the part of a floor's edge that has walls, if it is a room
_LARGEST_ROOM = 200.0
_CLOTHS = ((84, 104, 128), (136, 78, 66), (96, 116, 84), (150, 122, 72))
_LINEN, _STRAW, _WOOD, _CLAY, _LEAF = (196, 186, 162), (168, 146, 88), (158, 122, 80), (158, 104, 76), (88, 126, 76)


@frozen
class Spot:
    """Where a thing lies. Its own x runs along the wall, and its y into the room, both from its middle."""

    centre: Point
    inwards: float
    long: float
    deep: float

    def at(self, x: float, y: float) -> Point:
        return self.centre.ahead(self.inwards + 90, x).ahead(self.inwards, y)

    @property
    def shape(self) -> BaseGeometry:
        corners = ((1, 1), (1, -1), (-1, -1), (-1, 1))
        return shapely.Polygon([self.at(x * self.long / 2, y * self.deep / 2).xy for x, y in corners])

    def patch(self, brush: Brush, colour: Colour, x: float, y: float, long: float, deep: float) -> None:
        brush.block(colour, self.at(x, y), self.inwards + 90, long, deep)


def _bed(brush: Brush, spot: Spot) -> None:
    cloth = brush.chance.choice(_CLOTHS)
    spot.patch(brush, shade(_LINEN, 0.86), 0, 0, spot.long, spot.deep)
    spot.patch(brush, shade(_LINEN, 1.08), -0.56, 0, 0.26, 0.52)
    spot.patch(brush, cloth, 0.22, 0, 1.06, spot.deep)
    spot.patch(brush, shade(cloth, 1.3), -0.24, 0, 0.14, spot.deep)
    spot.patch(brush, shade(cloth, 1.2), 0.55, 0, 0.06, spot.deep)


def _rug(brush: Brush, spot: Spot) -> None:
    cloth = brush.chance.choice(_CLOTHS)
    for n in range(6):
        spot.patch(brush, shade(_LINEN, 0.85), 0, (n - 2.5) * spot.deep / 6, spot.long, 0.05)
    for light, inset in ((1.0, 0.0), (1.3, 0.16), (0.9, 0.28)):
        spot.patch(brush, shade(cloth, light), 0, 0, spot.long - 0.2 - inset, spot.deep - inset)
    brush.block(shade(cloth, 1.4), spot.centre, spot.inwards + 45, 0.22, 0.22)


def _desk(brush: Brush, spot: Spot) -> None:
    spot.patch(brush, _WOOD, 0, -0.18, spot.long, 0.54)
    brush.disc(shade(_WOOD, 1.05), spot.at(0.05, 0.29).xy, 0.16)
    for x, turn in ((-0.28, 12), (0.02, -8)):
        brush.block(shade(_LINEN, 1.1), spot.at(x, -0.17), spot.inwards + turn, 0.32, 0.24)
    spot.patch(brush, brush.chance.choice(_CLOTHS), 0.38, -0.24, 0.18, 0.24)


def _table(brush: Brush, spot: Spot) -> None:
    for x in (-0.55, 0.55):
        brush.disc(shade(_WOOD, 0.95), spot.at(x, 0.05).xy, 0.15)
    brush.disc(_WOOD, spot.centre.xy, 0.4)
    brush.disc(shade(_WOOD, 1.1), spot.centre.xy, 0.33)
    for x, y in ((-0.17, 0.05), (0.17, -0.05)):
        brush.disc(_LINEN, spot.at(x, y).xy, 0.1)


def _pallet(brush: Brush, spot: Spot) -> None:
    brush.fill(shade(_STRAW, 0.86), spot.shape.buffer(-0.25).buffer(0.2))
    for at in brush.scatter(spot.shape.buffer(-0.1), 70):
        tone = shade(_STRAW, brush.chance.uniform(0.85, 1.2))
        brush.line(tone, at.xy, at.ahead(brush.chance.uniform(0, 360), 0.16).xy, 0.03)
    spot.patch(brush, shade(brush.chance.choice(_CLOTHS), 0.95), 0.2, 0, 0.6, 0.46)


def _hearth(brush: Brush, spot: Spot) -> None:
    """Cold, or it would be taken for a light."""
    spot.patch(brush, (146, 120, 102), 0, 0, spot.long, spot.deep)
    spot.patch(brush, (88, 82, 80), 0, -0.08, spot.long - 0.34, spot.deep - 0.16)
    for turn in (65, 115):
        brush.block(shade(_WOOD, 0.8), spot.at(0, -0.08), spot.inwards + turn, 0.56, 0.1)


def _pots(brush: Brush, spot: Spot) -> None:
    for x, y, radius in ((-0.26, -0.04, 0.19), (0.1, -0.1, 0.14), (0.3, 0.1, 0.12)):
        brush.disc(shade(_CLAY, brush.chance.uniform(0.95, 1.15)), spot.at(x, y).xy, radius)
        brush.disc(shade(_CLAY, 0.7), spot.at(x, y).xy, radius * 0.5)


def _plant(brush: Brush, spot: Spot) -> None:
    brush.disc(_CLAY, spot.centre.xy, 0.2)
    for n in range(7):
        brush.block(shade(_LEAF, 1 + n % 2 / 5), spot.centre.ahead(n * 51, 0.16), n * 51, 0.26, 0.09)


def _cushions(brush: Brush, spot: Spot) -> None:
    cloth = brush.chance.choice(_CLOTHS)
    for x in (-0.4, 0, 0.4):
        brush.block(shade(cloth, 1.1), spot.at(x, 0), spot.inwards + brush.chance.uniform(-12, 12), 0.35, 0.35)
        brush.disc(shade(cloth, 1.45), spot.at(x, 0).xy, 0.05)


Painter = Callable[[Brush, Spot], None]
_SIZES: dict[Painter, tuple[float, float]] = {
    _bed: (1.5, 0.76),
    _rug: (1.6, 0.85),
    _desk: (1.15, 0.9),
    _table: (1.4, 0.8),
    _pallet: (1.4, 0.75),
    _hearth: (1.1, 0.6),
    _pots: (0.9, 0.5),
    _plant: (0.6, 0.6),
    _cushions: (1.2, 0.45),
}
_LIVED_IN, _WORKED_IN = (_bed, _desk, _rug, _table, _pots), (_hearth, _pots, _pallet, _table)
_SUITED: dict[Look | None, tuple[Painter, ...]] = {
    **dict.fromkeys((None, Look.TIMBER), _LIVED_IN),
    **dict.fromkeys((Look.STONE, Look.ROCK, Look.BRICK), _WORKED_IN),
    **dict.fromkeys((Look.TILES, Look.SLATE), (_plant, _cushions, _plant, _rug)),
}


def paint_furniture(brush: Brush, ground: MapShapes, boarded: list[BaseGeometry]) -> None:
    """`boarded` are the rooms that have boards wherever they are given no other floor."""
    for n, (paint, spot) in enumerate(_kept(build_map_shapes(ground.size, ground.pieces, ()), *boarded)):
        if brush.box(spot.shape).colliderect(brush.surface.get_rect()):
            brush.chance.seed(n)
            paint(brush, spot)


@lru_cache(maxsize=4)
def _kept(unbreached: MapShapes, *boarded: BaseGeometry) -> list[tuple[Painter, Spot]]:
    """Neither a breach nor a closer look moves it."""
    return list(furnishings(unbreached, list(boarded)))


def furnishings(ground: MapShapes, boarded: list[BaseGeometry]) -> Iterator[tuple[Painter, Spot]]:
    floors: list[tuple[BaseGeometry, Look | None]] = [(room, None) for room in boarded]
    floors += [(shape, ground.pieces[n].look) for n, shape in ground.of(TerrainKind.FLOOR).items()]
    if not floors:
        return
    walls = ground.region(*SOLID, *OPENINGS).buffer(_SKIRTING, join_style="mitre")
    near_a_wall = walls.buffer(0.1)
    shapely.prepare(backed := ground.region(TerrainKind.WALL).buffer(_SKIRTING + 0.1))
    others = (kind for kind in TerrainKind if kind not in (*SOLID, TerrainKind.FLOOR, TerrainKind.ROAD))
    doorways = ground.region(*OPENINGS, TerrainKind.LADDER).buffer(DOORWAY)
    taken = shapely.union_all([doorways, ground.region(*others).buffer(_SKIRTING)])
    for floor, look in reversed(floors):  # from the one that is painted last, which hides the others
        for room in polygons(floor.difference(walls)) if look in _SUITED else ():
            is_enclosed = room.exterior.intersection(near_a_wall).length >= _ENCLOSED * room.exterior.length
            if is_enclosed and room.area < _LARGEST_ROOM:
                yield from _furnished(room, room.difference(taken), backed, _SUITED[look])
        taken = taken.union(floor)


def _furnished(
    room: shapely.Polygon, free: BaseGeometry, backed: BaseGeometry, things: tuple[Painter, ...]
) -> Iterator[tuple[Painter, Spot]]:
    """Round the room, each thing in turn at the first place that it fits."""
    left, count = _FULLEST * room.area, round(room.centroid.x + room.centroid.y)
    shapely.prepare(free := free.buffer(0.01))
    for at, bearing in along(shapely.orient_polygons(room).exterior, 0.35):
        long, deep = _SIZES[paint := things[count % len(things)]]
        spot = Spot(at.ahead(bearing + 90, deep / 2), bearing + 90, long, deep)
        if long * deep <= left and shapely.contains_xy(backed, *at.xy) and free.contains(spot.shape):
            yield paint, spot
            left, count = left - long * deep, count + 1
            shapely.prepare(free := free.difference(spot.shape.buffer(max(_GAP, room.exterior.length / 16))))
