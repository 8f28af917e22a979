"""The whole table, painted once and again after each breach."""

import pygame
import shapely.affinity
from shapely.geometry.base import BaseGeometry

from commandos.geometry.ground import Ground
from commandos.geometry.pieces import OPENINGS, RAISED, SOLID, Kind, Look, Piece, area
from commandos.ui.art import nature
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.buildings import OUTLINE, TIMBER, paint_building
from commandos.ui.art.ground import paint_ground
from commandos.ui.palette import shade

STONE = (150, 148, 140)
WALL_WIDTH = 0.3  # only painted: to the rules, a wall has no thickness
_LARGEST_ROOM = 150.0

Standing = list[tuple[Piece, BaseGeometry]]


class Scenery:
    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self._land: pygame.Surface | None = None
        self._painted: tuple[Ground, pygame.Surface] | None = None

    def image(self, ground: Ground) -> pygame.Surface:
        if self._painted is None or self._painted[0] is not ground:
            self._painted = ground, self._paint(ground)
        return self._painted[1]

    def _paint_land(self, ground: Ground) -> pygame.Surface:
        brush = Brush(pygame.Surface([max(2, round(side * self.zoom)) for side in ground.size.xy], depth=32), self.zoom)
        paint_ground(brush, ground)
        nature.paint_waters(brush, list(ground.pieces))
        for kind, paint in (
            (Kind.ROUGH, nature.paint_rough),
            (Kind.CHASM, nature.paint_chasm),
            (Kind.WOOD, nature.paint_wood),
        ):
            if not (region := ground.region(kind)).is_empty:
                paint(brush, region)
        for n, piece in enumerate(ground.pieces):  # a small ring of wall is a room, and has a floor
            if (
                piece.kind is Kind.WALL
                and len(piece.points) > 3
                and piece.points[0] == piece.points[-1]
                and 0 < area(piece.points).area < _LARGEST_ROOM
            ):
                paint_building(brush, Piece(Kind.BRIDGE, piece.points), area(piece.points), n)
        return brush.surface

    def _paint(self, ground: Ground) -> pygame.Surface:
        self._land = self._land or self._paint_land(ground)
        brush = Brush(self._land.copy(), self.zoom)
        gaps = ground.region(*OPENINGS).buffer(0.05, cap_style="flat")
        pieces = [
            (p, shape.difference(gaps) if p.kind is Kind.WALL else shape)
            for p, shape in zip(ground.pieces, ground.shapes, strict=True)
        ]
        _shadows(brush, pieces)
        for n, (piece, standing) in sorted(
            enumerate(pieces), key=lambda each: (each[1][0].kind is Kind.LADDER, each[1][0].top)
        ):
            brush.chance.seed(n)
            _rubble(brush, piece.shape.difference(ground.shapes[n].buffer(1e-3)))
            if piece.kind in (*RAISED, Kind.BRIDGE):
                paint_building(brush, piece, standing, n)
            elif piece.kind in (Kind.WALL, Kind.LOW_WALL) and not standing.is_empty:
                _wall(brush, piece, standing)
            elif piece.kind is Kind.LADDER:
                _ladder(brush, standing)
        return brush.surface


def _shadows(brush: Brush, pieces: Standing) -> None:
    shadows = brush.layer()
    for piece, standing in pieces:
        if piece.kind in (*SOLID, Kind.WALKWAY, Kind.BRIDGE, Kind.LOW_WALL):
            reach = 0.3 if piece.look is Look.CRATES else min(1.0, max(0.15, 0.18 * piece.top))
            body = standing.buffer(0.08 if piece.kind.is_area else WALL_WIDTH / 2, quad_segs=2)
            for step in range(6):
                shadows.fill((8, 10, 20, 120), shapely.affinity.translate(body, reach * step / 5, reach * step / 5))
    brush.surface.blit(shadows.blurred(0.12))


def _rubble(brush: Brush, fallen: BaseGeometry) -> None:
    for at in brush.scatter(fallen.buffer(0.5), 7):
        colour = shade(brush.chance.choice((STONE, TIMBER, OUTLINE)), brush.chance.uniform(0.5, 1.0))
        brush.block(colour, at, brush.chance.uniform(0, 180), brush.chance.uniform(0.1, 0.4), 0.1)


def _wall(brush: Brush, piece: Piece, standing: BaseGeometry) -> None:
    if piece.kind is Kind.LOW_WALL:  # loose, pale stones with no outline: it stops nobody
        for at, _bearing in along(standing, 0.22):
            stone = shade((186, 180, 160), brush.chance.uniform(0.75, 1.1))
            brush.disc(shade(stone, 0.5), at.ahead(135, 0.03).xy, 0.13)
            brush.disc(stone, at.ahead(brush.chance.uniform(0, 360), 0.025).xy, 0.11)
    elif piece.look is Look.TIMBER:
        for at, _bearing in along(standing, WALL_WIDTH):
            wood = shade(TIMBER, brush.chance.uniform(0.8, 1.15))
            brush.disc(OUTLINE, at.xy, WALL_WIDTH * 0.68)
            brush.disc(wood, at.xy, WALL_WIDTH * 0.52)
            brush.disc(shade(wood, 1.45), (at.x - 0.03, at.y - 0.03), WALL_WIDTH * 0.24)
    else:
        brush.fill(OUTLINE, standing.buffer(WALL_WIDTH / 2 + 0.035, cap_style="flat", join_style="mitre"))
        for at, bearing in along(standing, 0.48):
            stone = shade(STONE, brush.chance.uniform(0.8, 1.12))
            brush.block(shade(stone, 0.75), at, bearing, 0.45, WALL_WIDTH)
            brush.block(stone, at.ahead(315, 0.025), bearing, 0.39, WALL_WIDTH - 0.07)


def _ladder(brush: Brush, line: BaseGeometry) -> None:
    for colour, width in ((OUTLINE, 0.14), ((222, 186, 120), 0.07)):
        for at, bearing in along(line, 0.24):
            brush.block(colour, at, bearing, width, 0.55)
            for side in (90, -90):
                brush.block(colour, at.ahead(bearing + side, 0.27), bearing, 0.3, width)
