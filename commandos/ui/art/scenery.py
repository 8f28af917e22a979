"""The whole table, painted once and again after each breach; and a part of it, for a closer look."""

import math

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes, build_map_shapes
from commandos.geometry.terrain_pieces import OPENINGS, RAISED, SOLID, Landscape, Look, Piece, TerrainKind, area
from commandos.geometry.thick_walls import CAPPED, masonry
from commandos.ui.art import nature
from commandos.ui.art.brush import OUTLINE, TIMBER, Brush, along
from commandos.ui.art.buildings import paint_boards, paint_building
from commandos.ui.art.floors import paint_floor
from commandos.ui.art.furniture import paint_furniture
from commandos.ui.art.ground import paint_ground
from commandos.ui.art.landscapes import SCHEMES, Scheme
from commandos.ui.art.trees import paint_wood
from commandos.ui.art.walls import STONE, paint_low_wall, paint_wall, wall_width
from commandos.ui.toolkit.palette import shade

_LARGEST_ROOM = 150.0
_SPILL = 2.0  # how far a piece’s shadow and rubble reach

Standing = list[tuple[Piece, BaseGeometry]]


class Scenery:
    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self._land: tuple[object, pygame.Surface] | None = None
        self._painted: tuple[tuple[MapShapes, Landscape], pygame.Surface] | None = None

    def image(self, ground: MapShapes, landscape: Landscape = Landscape.MEADOW) -> pygame.Surface:
        if self._painted is None or self._painted[0] != (ground, landscape):
            unbreached = (ground.size, ground.pieces, landscape)
            if self._land is None or self._painted is None or self._land[0] != unbreached:
                land = pygame.Surface([max(2, round(side * self.zoom)) for side in ground.size.xy], depth=32)
                self._paint_land(Brush(land, self.zoom), ground, SCHEMES[landscape])
                self._land = unbreached, land
                painting, changed = self._land[1].copy(), ground.table.envelope
            else:
                (before, _landscape), painting = self._painted
                changed = _changed(before, ground)
            if not changed.is_empty:
                brush = Brush(painting, self.zoom)
                painting.set_clip(part := brush.box(changed.buffer(_SPILL)).clip(painting.get_rect()))
                painting.blit(self._land[1], part, part)
                _build(brush, ground, SCHEMES[landscape], changed)
                painting.set_clip(None)
            self._painted = (ground, landscape), painting
        return self._painted[1]

    def close_up(self, ground: MapShapes, landscape: Landscape, part: BaseGeometry, zoom: float) -> Brush:
        """That part of the same painting, made afresh at this zoom."""
        left, top, right, bottom = shapely.intersection(part, ground.table).bounds
        size = [max(2, math.ceil(side * zoom)) for side in (right - left, bottom - top)]
        brush = Brush(pygame.Surface(size, depth=32), zoom, corner=(left, top), is_close=True)
        self._paint_land(brush, ground, SCHEMES[landscape])
        _build(brush, ground, SCHEMES[landscape], part)
        return brush

    def _paint_land(self, brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
        paint_ground(brush, ground, scheme)
        self._raise_the_ground(brush)
        for n, piece in enumerate(ground.pieces):
            if piece.kind is TerrainKind.FLOOR and piece.shape.intersects(brush.reach):
                paint_floor(brush, piece, n)
        nature.paint_waters(brush, list(ground.pieces), scheme)
        if (chasms := ground.region(TerrainKind.CHASM)).dwithin(brush.reach, _SPILL):
            nature.paint_chasm(brush, chasms, ground.table, scheme)
        _growth(brush, ground, scheme)
        _rooms(brush, ground)

    def _raise_the_ground(self, brush: Brush) -> None:
        """A mission's is flat."""


def _growth(brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
    for kind, paint in ((TerrainKind.ROUGH, nature.paint_rough), (TerrainKind.WOOD, paint_wood)):
        if (region := ground.region(kind)).dwithin(brush.reach, _SPILL):
            brush.chance.seed(0)  # so that a closer look has the same stones and trees
            paint(brush, region, scheme)


def _rooms(brush: Brush, ground: MapShapes) -> None:
    rooms = []
    for n, piece in enumerate(ground.pieces):  # a small ring of wall is a room, and has a floor
        if (
            piece.kind is TerrainKind.WALL
            and piece.look not in (Look.HEDGE, CAPPED)
            and len(piece.points) > 3
            and piece.points[0] == piece.points[-1]
            and 0 < area(piece.points).area < _LARGEST_ROOM
        ):
            rooms.append(room := area(piece.points))
            paint_boards(brush, room, room.difference(ground.region(TerrainKind.FLOOR)), n)
    paint_furniture(brush, ground, rooms)
    if (solid := masonry(ground.pieces)).area:
        brush.fill(shade(STONE, 0.55), solid)


def _build(brush: Brush, ground: MapShapes, scheme: Scheme, changed: BaseGeometry) -> None:
    """Only round what has changed, so that a breach on a large table is soon shown."""
    gaps = ground.region(*OPENINGS).buffer(0.05, cap_style="flat")
    whole = build_map_shapes(ground.size, ground.pieces, ()).shapes
    near = shapely.dwithin(whole, changed.buffer(_SPILL).envelope, _SPILL)
    pieces = {
        n: (piece, ground.shapes[n].difference(gaps) if piece.kind is TerrainKind.WALL else ground.shapes[n])
        for n, piece in enumerate(ground.pieces)
        if near[n]
    }
    _shadows(brush, list(pieces.values()), brush.box(changed.buffer(_SPILL + 0.5)).clip(brush.surface.get_rect()))
    for n, (piece, standing) in sorted(
        pieces.items(), key=lambda each: (each[1][0].kind is TerrainKind.LADDER, each[1][0].top)
    ):
        brush.chance.seed(n)
        if ground.shapes[n] is not whole[n]:
            _rubble(brush, whole[n].difference(ground.shapes[n].buffer(1e-3)))
        if piece.kind in (*RAISED, TerrainKind.BRIDGE):
            paint_building(brush, piece, standing, n, scheme)
        elif piece.kind is TerrainKind.WALL and not standing.is_empty:
            paint_wall(brush, piece, standing, scheme)
        elif piece.kind is TerrainKind.LOW_WALL and not standing.is_empty:
            paint_low_wall(brush, piece, standing)
        elif piece.kind is TerrainKind.LADDER:
            _ladder(brush, standing)


def _changed(before: MapShapes, after: MapShapes) -> BaseGeometry:
    pairs = zip(before.shapes, after.shapes, strict=True)
    changed = shapely.union_all([shapely.union(old, new) for old, new in pairs if old is not new and old != new])
    # A wall's stones are laid between its doors, so they all shift when one is blown in.
    walls = after.near(changed, 0.05, TerrainKind.WALL, above=0) if changed.intersects(before.region(*OPENINGS)) else {}
    return shapely.union_all([changed, *walls.values()])


def _shadows(brush: Brush, pieces: Standing, part: pygame.Rect) -> None:
    shadows = Brush(pygame.Surface(part.size, pygame.SRCALPHA), brush.zoom, corner=brush.place(part.topleft))
    for piece, standing in pieces:
        if piece.kind in (*SOLID, TerrainKind.WALKWAY, TerrainKind.BRIDGE, TerrainKind.LOW_WALL):
            reach = 0.3 if piece.look in (Look.CRATES, Look.CART) else min(1.0, max(0.15, 0.18 * piece.top))
            body = standing.buffer(0.08 if piece.kind.is_area else wall_width(piece) / 2, quad_segs=2)
            shadows.fill((8, 10, 20, 120), body, [(reach * n / 5,) * 2 for n in range(6)])
    brush.surface.blit(shadows.blurred(0.12), part)


def _rubble(brush: Brush, fallen: BaseGeometry) -> None:
    for at in brush.scatter(fallen.buffer(0.5), 7):
        colour = shade(brush.chance.choice((STONE, TIMBER, OUTLINE)), brush.chance.uniform(0.5, 1.0))
        brush.block(colour, at, brush.chance.uniform(0, 180), brush.chance.uniform(0.1, 0.4), 0.1)


def _ladder(brush: Brush, line: BaseGeometry) -> None:
    for colour, width in ((OUTLINE, 0.14), ((222, 186, 120), 0.07)):
        for at, bearing in along(line, 0.24):
            brush.block(colour, at, bearing, width, 0.55)
            for side in (90, -90):
                brush.block(colour, at.ahead(bearing + side, 0.27), bearing, 0.3, width)
