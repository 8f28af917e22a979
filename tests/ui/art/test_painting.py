"""The painting of the table: every landscape, and every look on every kind of piece."""

from itertools import combinations

import numpy as np
import pygame
import pytest
import shapely

from commandos.geometry.map_shapes import Breach, MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape, Look, Piece, TerrainKind
from commandos.ui.art.scenery import Scenery

ZOOM = 16
SQUARE = ((2, 2), (8, 2), (8, 6), (2, 6), (2, 2))
SHAPES = {
    "concave": ((1, 1), (7, 2), (4, 4), (8, 7), (1, 6)),
    "crossing itself": ((1, 1), (8, 7), (8, 1), (1, 7)),
    "sliver": ((1, 1), (9, 7), (9, 7.05)),
    "tiny": ((1, 1), (1.1, 1.1)),
    "flat": ((1, 1), (5, 1), (5, 1), (9, 1)),
    "over the edge": ((-2, -2), (3, 3)),
    "off the table": ((-5, -5), (-3, -3)),
}


def piece(kind, points, look=None):
    return Piece(kind, tuple(Point(*point) for point in points), look=look)


def ground(*pieces, breaches=()):
    return MapShapes(Point(10, 8), pieces, breaches)


def pixels(table, landscape=Landscape.MEADOW, scenery=None):
    return pygame.surfarray.array3d((scenery or Scenery(ZOOM)).image(table, landscape)).astype(int)


def countryside():
    return ground(
        piece(TerrainKind.ROAD, ((0, 4), (5, 4), (10, 5))),
        piece(TerrainKind.WOOD, ((0, 0), (4, 3))),
        piece(TerrainKind.WATER, ((8, 0), (10, 2))),
        piece(TerrainKind.ROUGH, ((0, 6), (2, 8))),
    )


def test_each_landscape_differs_from_the_others():
    painted = {landscape: pixels(countryside(), landscape) for landscape in Landscape}
    for a, b in combinations(Landscape, 2):
        assert np.abs(painted[a] - painted[b]).mean() > 8, (a, b)


@pytest.mark.parametrize("landscape", Landscape)
def test_a_landscape_is_always_painted_the_same(landscape):
    assert np.array_equal(pixels(countryside(), landscape), pixels(countryside(), landscape))


@pytest.mark.parametrize("landscape", Landscape)
def test_the_ground_is_dark_enough_for_pale_cones(landscape):
    brightness = pixels(ground(piece(TerrainKind.ROAD, ((0, 4), (10, 4)))), landscape) @ (0.3, 0.59, 0.11)
    assert 60 < np.percentile(brightness, 10) < np.percentile(brightness, 90) < 160


@pytest.mark.parametrize("landscape", Landscape)
def test_a_landscape_paints_every_kind_in_every_shape(landscape):
    for points in SHAPES.values():
        pixels(ground(*(piece(kind, points) for kind in TerrainKind)), landscape)


@pytest.mark.parametrize("look", Look)
def test_a_look_paints_on_every_kind_in_every_shape_and_after_a_breach(look):
    landscape = Landscape.SNOW  # it paints most over the pieces
    for points in SHAPES.values():
        pieces = [piece(kind, points, look) for kind in TerrainKind]
        breaches = [
            Breach(n, each.points[0], 3)
            for n, each in enumerate(pieces)
            if each.shape.length and (each.top or each.kind is TerrainKind.LOW_WALL)
        ]
        scenery = Scenery(ZOOM)
        pixels(ground(*pieces), landscape, scenery)
        pixels(ground(*pieces, breaches=tuple(breaches)), landscape, scenery)


@pytest.mark.parametrize(
    ("kind", "looks"),
    [
        (TerrainKind.BUILDING, list(Look)),
        (TerrainKind.WALL, [Look.STONE, Look.TIMBER, Look.BRICK, Look.ROCK, Look.HEDGE]),
        (TerrainKind.LOW_WALL, [Look.STONE, Look.TIMBER, Look.BRICK, Look.HEDGE]),
        (TerrainKind.FLOOR, [Look.TIMBER, Look.STONE, Look.TILES, Look.BRICK, Look.TENT, Look.HAY]),
    ],
)
def test_looks_differ(kind, looks):
    assert len({pixels(ground(piece(kind, SQUARE, look))).tobytes() for look in looks}) == len(looks)


def test_a_floor_covers_a_road_and_the_boards_of_a_room_but_not_water():
    floor, middle = piece(TerrainKind.FLOOR, SQUARE, Look.TILES), np.s_[4 * ZOOM : 6 * ZOOM, 7 * ZOOM // 2 : 5 * ZOOM]
    alone = pixels(ground(floor))[middle]
    road, room = piece(TerrainKind.ROAD, ((0, 4), (10, 4))), piece(TerrainKind.WALL, SQUARE)
    assert np.array_equal(pixels(ground(floor, road, room))[middle], alone)
    assert not np.array_equal(pixels(ground(floor, piece(TerrainKind.WATER, SQUARE)))[middle], alone)


def test_a_kept_painting_follows_the_landscape():
    table, scenery = countryside(), Scenery(ZOOM)
    pixels(table, Landscape.MEADOW, scenery)
    assert np.array_equal(pixels(table, Landscape.SNOW, scenery), pixels(table, Landscape.SNOW))


@pytest.mark.parametrize("landscape", Landscape)
def test_a_close_look_has_the_same_soil_roads_and_water_with_a_finer_grain(landscape):
    table, scenery = countryside(), Scenery(ZOOM)
    part = scenery.image(table, landscape).subsurface((6 * ZOOM, ZOOM, 4 * ZOOM, 5 * ZOOM))
    close = scenery.close_up(table, landscape, shapely.box(6, 1, 12, 6), 6 * ZOOM).surface
    enlarged, shrunk = pygame.transform.smoothscale(part, close.size), pygame.transform.smoothscale(close, part.size)
    part, close, enlarged, shrunk = (
        pygame.surfarray.array_green(each).astype(int) for each in (part, close, enlarged, shrunk)
    )
    assert np.abs(part - shrunk).mean() < 9
    assert np.abs(np.diff(close)).mean() > 1.5 * np.abs(np.diff(enlarged)).mean()
