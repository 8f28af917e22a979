"""The map itself, less what bombs have taken from it: its shapes, and the surfaces that one can stand on."""

import math
from functools import cached_property, lru_cache

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import unknown
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import RAISED, Piece, TerrainKind, long_axis

ANY_SURFACE = ("roof", "walkway", "tower", "toit")
_RIVER_WIDTH = 4.0


@frozen
class Breach:
    piece: int
    at: Point
    width: float


@frozen
class Surface:
    """Roofs and walkways of one height that adjoin are one surface, named after the first of them."""

    id: str
    height: float
    pieces: tuple[int, ...]
    shape: BaseGeometry


class MapShapes:
    def __init__(self, size: Point, pieces: tuple[Piece, ...], breaches: tuple[Breach, ...]) -> None:
        self.size, self.pieces = size, pieces
        self.table = shapely.box(0, 0, *size.xy)
        self.shapes: list[BaseGeometry] = (
            list(build_map_shapes(size, pieces, ()).shapes) if breaches else [piece.shape for piece in pieces]
        )
        for breach in breaches:
            self.shapes[breach.piece] = self.shapes[breach.piece].difference(_hole(pieces[breach.piece], breach))
        self._left = [
            (n, piece.kind, piece.top, shape)
            for n, (piece, shape) in enumerate(zip(pieces, self.shapes, strict=True))
            if not shape.is_empty
        ]
        self._regions: dict[tuple[TerrainKind, ...], BaseGeometry] = {}

    def holds(self, point: Point) -> bool:
        return 0 <= point.x <= self.size.x and 0 <= point.y <= self.size.y

    def of(self, *kinds: TerrainKind, above: float = -math.inf) -> dict[int, BaseGeometry]:
        """What is left of the pieces of these kinds, by their number."""
        return {n: shape for n, kind, top, shape in self._left if kind in kinds and top > above}

    def near(self, at: BaseGeometry, reach: float, *kinds: TerrainKind, above: float) -> dict[int, BaseGeometry]:
        """`of`, within reach of a place."""
        found = (self._left[row] for row in self._tree.query(at, "dwithin", reach).tolist())
        return {n: shape for n, kind, top, shape in found if kind in kinds and top > above}

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([shape for _n, _kind, _top, shape in self._left])

    def region(self, *kinds: TerrainKind) -> BaseGeometry:
        if kinds not in self._regions:
            self._regions[kinds] = prepared(shapely.union_all(list(self.of(*kinds).values())))
        return self._regions[kinds]

    @cached_property
    def deep_water(self) -> BaseGeometry:
        deep = shapely.union_all([shape for n, shape in self.of(TerrainKind.WATER).items() if self.pieces[n].deep])
        return prepared(deep.difference(self.region(TerrainKind.BRIDGE)))

    @cached_property
    def chasms(self) -> BaseGeometry:
        return prepared(self.region(TerrainKind.CHASM).difference(self.region(TerrainKind.BRIDGE)))

    @cached_property
    def rivers(self) -> BaseGeometry:
        """Water at least 4 wide, which is far harder to wade than a stream."""
        wide = [
            shape for shape in self.of(TerrainKind.WATER).values() if not shape.buffer(1e-3 - _RIVER_WIDTH / 2).is_empty
        ]
        return prepared(shapely.union_all(wide))

    def current_at(self, point: Point) -> Piece | None:
        flowing = (n for n, piece in enumerate(self.pieces) if piece.current is not None)
        return next((self.pieces[n] for n in flowing if covers(self.shapes[n], point)), None)

    @cached_property
    def surfaces(self) -> dict[str, Surface]:
        raised = [n for n, piece in enumerate(self.pieces) if piece.kind in RAISED]
        whole = {n: self.pieces[n].shape for n in raised}
        tree = shapely.STRtree(list(whole.values()))
        surfaces, placed = {}, set()
        for first in raised:
            if first in placed:
                continue
            piece, joined = self.pieces[first], [first]
            for n in joined:
                touching = (raised[found] for found in sorted(tree.query(whole[n], "intersects")))
                joined += [other for other in touching if other not in joined and self.pieces[other].top == piece.top]
            placed.update(joined)
            name = piece.id or f"{piece.kind}{first + 1}"
            surfaces[name] = Surface(
                name, piece.top, tuple(joined), prepared(shapely.union_all([self.shapes[n] for n in joined]))
            )
        return surfaces

    def level(self, point: Point) -> float:
        return 0.0 if point.on == GROUND else self.surfaces[point.on].height

    def is_over(self, point: Point, kind: TerrainKind) -> bool:
        return covers(self.region(kind), point)

    def supports(self, point: Point) -> bool:
        return point.on == GROUND or covers(self.surfaces[point.on].shape, point)

    def settled(self, point: Point) -> Point:
        """Where a thing lies, once it has dropped through any hole under it."""
        return point if self.supports(point) else self.on_top(point, below=self.level(point))

    def on_top(self, point: Point, below: float = math.inf) -> Point:
        """The same x and y on the highest surface there, of those below a height."""
        under = [
            surface for surface in self.surfaces.values() if surface.height < below and covers(surface.shape, point)
        ]
        return point._replace(on=max(under, key=lambda surface: surface.height).id if under else GROUND)

    def locate(self, point: Point) -> Point:
        """A point as a player names it, with its surface under its proper id. “roof” is whichever is there."""
        if point.on == GROUND:
            return point
        ids: dict[str, str] = {
            self.pieces[n].id: name for name, each in self.surfaces.items() for n in each.pieces if self.pieces[n].id
        }
        ids |= {name: name for name in self.surfaces}
        if point.on not in ids and point.on not in ANY_SURFACE:
            raise unknown(point.on, [*ids, ANY_SURFACE[0], GROUND])
        found = point._replace(on=ids[point.on]) if point.on in ids else self.on_top(point)
        if found.on == GROUND or not covers(self.surfaces[found.on].shape, found):
            raise Refusal(
                _("The point {x} {y} is not on {surface}. Move it.", x=point.x, y=point.y, surface=quote(point.on))
            )
        return found


def _hole(piece: Piece, breach: Breach) -> BaseGeometry:
    if piece.kind not in (TerrainKind.BRIDGE, TerrainKind.WALKWAY):
        return shapely.Point(breach.at.xy).buffer(breach.width / 2, quad_segs=8)
    _centre, bearing, _long, wide = long_axis(piece.shape)  # a span falls from side to side
    across = shapely.LineString([breach.at.ahead(bearing + 90, side * (wide + 1)).xy for side in (-1, 1)])
    return across.buffer(breach.width / 2, cap_style="flat")


def prepared(shape: BaseGeometry) -> BaseGeometry:
    shapely.prepare(shape)
    return shape


def covers(shape: BaseGeometry, point: Point) -> bool:
    return bool(shapely.intersects_xy(shape, point.x, point.y))


@lru_cache(maxsize=8)
def build_map_shapes(size: Point, pieces: tuple[Piece, ...], breaches: tuple[Breach, ...] = ()) -> MapShapes:
    return MapShapes(size, pieces, breaches)
