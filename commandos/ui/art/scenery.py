"""The whole table, painted once and again after each change to it."""

import pygame
import shapely.affinity
from shapely.geometry.base import BaseGeometry

from commandos.geometry.pieces import Kind, Look, Piece
from commandos.geometry.terrain import Terrain
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.buildings import OUTLINE, TIMBER, paint_building
from commandos.ui.art.ground import paint_ground
from commandos.ui.palette import shade

STONE = (150, 148, 140)
WALL_WIDTH = 0.3  # only painted: to the rules, a wall has no thickness


class Scenery:
    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self._ground: pygame.Surface | None = None
        self._painted: tuple[Terrain, pygame.Surface] | None = None

    def image(self, terrain: Terrain) -> pygame.Surface:
        if self._painted is None or self._painted[0] is not terrain:
            self._painted = terrain, self._paint(terrain)
        return self._painted[1]

    def _paint(self, terrain: Terrain) -> pygame.Surface:
        if self._ground is None:
            self._ground = pygame.Surface([max(2, round(side * self.zoom)) for side in terrain.size.xy], depth=32)
            paint_ground(Brush(self._ground, self.zoom), terrain)
        brush = Brush(self._ground.copy(), self.zoom)
        pieces = list(zip(terrain.pieces, terrain.shapes, strict=True))
        _shadows(brush, pieces)
        for n, (piece, standing) in enumerate(pieces):
            brush.chance.seed(n)
            _rubble(brush, piece, standing)
            if piece.kind is Kind.BUILDING:
                paint_building(brush, piece, standing, n)
            elif piece.kind is Kind.WALL:
                _wall(brush, piece, standing)
        return brush.surface


def _shadows(brush: Brush, pieces: list[tuple[Piece, BaseGeometry]]) -> None:
    shadows = brush.layer()
    for piece, standing in pieces:
        if piece.kind is not Kind.ROAD:
            reach = 0.3 if piece.look is Look.CRATES else 0.55
            body = standing.buffer(0.08 if piece.kind.is_area else WALL_WIDTH / 2, quad_segs=2)
            for part in (0.0, 0.33, 0.66, 1.0):
                shadows.fill((8, 10, 20, 120), shapely.affinity.translate(body, reach * part, reach * part))
    brush.surface.blit(shadows.blurred(0.12))


def _rubble(brush: Brush, piece: Piece, standing: BaseGeometry) -> None:
    fallen = piece.shape.difference(standing.buffer(1e-3))
    for at in brush.scatter(fallen.buffer(0.5), 9):
        colour = shade(brush.chance.choice((STONE, TIMBER, OUTLINE)), brush.chance.uniform(0.5, 1.0))
        brush.block(colour, at, brush.chance.uniform(0, 180), brush.chance.uniform(0.1, 0.4), 0.1)


def _wall(brush: Brush, piece: Piece, standing: BaseGeometry) -> None:
    if piece.look is Look.TIMBER:
        for at, _bearing in along(standing, WALL_WIDTH):
            wood = shade(TIMBER, brush.chance.uniform(0.8, 1.15))
            brush.disc(OUTLINE, at.xy, WALL_WIDTH * 0.68)
            brush.disc(wood, at.xy, WALL_WIDTH * 0.52)
            brush.disc(shade(wood, 1.45), (at.x - 0.03, at.y - 0.03), WALL_WIDTH * 0.24)
        return
    brush.fill(OUTLINE, standing.buffer(WALL_WIDTH / 2 + 0.035, cap_style="square", join_style="mitre"))
    for at, bearing in along(standing, 0.48):
        stone = shade(STONE, brush.chance.uniform(0.8, 1.12))
        brush.block(shade(stone, 0.75), at, bearing, 0.45, WALL_WIDTH)
        brush.block(stone, at.ahead(315, 0.025), bearing, 0.39, WALL_WIDTH - 0.07)
