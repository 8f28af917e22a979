"""The terrain as a plan: quick to draw, plain to read, and light enough to lie over a picture."""

from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, RAISED, TerrainKind
from commandos.storage.pictures import opened
from commandos.ui.art.brush import along
from commandos.ui.mission.render.props import DOOR, GLASS, ROPE
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.palette import Colour, shade
from commandos.ui.toolkit.pen import Pen

# From the lowest up
COLOURS: dict[TerrainKind, Colour] = {
    TerrainKind.FLOOR: (188, 164, 124),
    TerrainKind.ROAD: (196, 174, 130),
    TerrainKind.ROUGH: (150, 134, 104),
    TerrainKind.MARSH: (104, 146, 124),
    TerrainKind.SWAMP: (70, 104, 88),
    TerrainKind.WATER: (92, 158, 208),
    TerrainKind.CHASM: (34, 30, 34),
    TerrainKind.WOOD: (46, 104, 56),
    TerrainKind.BRIDGE: (164, 122, 76),
    TerrainKind.LOW_WALL: (190, 184, 170),
    TerrainKind.WALL: (232, 226, 210),
    TerrainKind.BUILDING: (172, 100, 80),
    TerrainKind.WALKWAY: (190, 150, 96),
    TerrainKind.TOWER: (132, 136, 148),
    TerrainKind.LADDER: ROPE,
    TerrainKind.DOOR: DOOR,
    TerrainKind.WINDOW: GLASS,
}
_ROAD_WIDTH = 1.8
_OVER_A_PICTURE, _ALONE = 56, 215  # how opaque an area is


@lru_cache(maxsize=2)
def background(data: bytes, size: tuple[int, int]) -> pygame.Surface:
    image = opened(data).resize(size).convert("RGB")
    surface = pygame.Surface(size, depth=32)
    surface.blit(pygame.image.frombytes(image.tobytes(), size, "RGB"))
    return surface


def lines_of(shape: BaseGeometry) -> list[list[Point]]:
    parts = shapely.get_parts(shape.boundary if shapely.get_dimensions(shape) == 2 else shape)
    return [[Point(x, y) for x, y in shapely.get_coordinates(part).tolist()] for part in parts]


def draw_plan(pen: Pen, ground: MapShapes, over_a_picture: bool) -> None:
    """Doors and windows are props, and are drawn with them."""
    alpha = _OVER_A_PICTURE if over_a_picture else _ALONE
    for kind, colour in COLOURS.items():
        if kind in OPENINGS or not (shapes := ground.of(kind)):
            continue
        if kind is TerrainKind.ROAD:
            wash(
                pen.surface,
                pen.camera,
                [ground.region(kind).buffer(_ROAD_WIDTH / 2).intersection(ground.table)],
                colour,
                alpha,
            )
        elif kind.is_area:
            wash(pen.surface, pen.camera, [ground.region(kind)], colour, alpha)
            if kind is TerrainKind.WATER and not ground.deep_water.is_empty:
                wash(pen.surface, pen.camera, [ground.deep_water], shade(colour, 0.6), alpha)
            for line in (line for shape in shapes.values() for line in lines_of(shape)):
                pen.line(shade(colour, 1.3 if over_a_picture else 0.55), line, 2 if kind in RAISED else 1)
        else:
            _draw_lines(pen, ground, kind, colour)


def _draw_lines(pen: Pen, ground: MapShapes, kind: TerrainKind, colour: Colour) -> None:
    gaps = ground.region(*OPENINGS).buffer(0.05, cap_style="flat")
    shapes = [shape.difference(gaps) if kind is TerrainKind.WALL else shape for shape in ground.of(kind).values()]
    lines = [line for shape in shapes for line in lines_of(shape)]
    for line in lines:
        pen.line(palette.NIGHT, line, 5 if kind is TerrainKind.WALL else 4)
    for line in lines:
        (pen.dashes if kind is TerrainKind.LOW_WALL else pen.line)(colour, line, 3 if kind is TerrainKind.WALL else 2)
    for at, bearing in (rung for shape in shapes if kind is TerrainKind.LADDER for rung in along(shape, 0.35)):
        pen.line(colour, [at.ahead(bearing + side, 0.28) for side in (90, -90)], 1.5, edged=True)


def draw_grid(pen: Pen, colour: Colour, alpha: int, numbered: Colour | None = None) -> None:
    """A line every inch where there is room, and a stronger one every six."""
    camera, size = pen.camera, pen.camera.table
    film, table = pygame.Surface(pen.surface.size, pygame.SRCALPHA), camera.table_rect
    for axis, side in enumerate(size.xy):
        for inch in range(0, int(side) + 1, 1 if camera.zoom > 9 else 6):
            x, y = camera.pixel((inch, inch))
            ends = ((x, table.top), (x, table.bottom)) if axis == 0 else ((table.left, y), (table.right, y))
            pygame.draw.line(film, (*colour, alpha if inch % 6 else 2 * alpha), *ends)
            if numbered and inch % (2 if camera.zoom > 18 else 6) == 0:
                place = (x, table.top - pen.layout.px(10)) if axis == 0 else (table.left - pen.layout.px(14), y)
                text_drawing.write(pen.surface, str(inch), pen.layout.px(11), numbered, center=place)
    pen.surface.blit(film)
