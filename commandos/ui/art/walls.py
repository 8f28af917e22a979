"""Walls and low walls. A wall has a dark outline; a low wall is thin and pale and has none, since it stops nobody."""

import math
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind
from commandos.ui.art.brush import OUTLINE, TIMBER, Brush, along
from commandos.ui.art.landscapes import Scheme
from commandos.ui.art.obstacles import BOX
from commandos.ui.toolkit.palette import Colour, shade

STONE = (150, 148, 140)
BRICK = (160, 84, 62)
_MORTAR = (150, 132, 114)
_WIDTH = 0.3  # only painted: to the rules, a wall has no thickness
_WIDTHS = {Look.HEDGE: 0.56, Look.ROCK: 0.52, Look.BRICK: 0.34}


def wall_width(piece: Piece) -> float:
    if piece.kind is TerrainKind.LOW_WALL:
        return 0.1 if piece.look is Look.TIMBER else _WIDTH
    return _WIDTHS.get(piece.look or Look.STONE, _WIDTH)


def paint_wall(brush: Brush, piece: Piece, standing: BaseGeometry, scheme: Scheme) -> None:
    width = wall_width(piece)
    match piece.look:
        case Look.TIMBER:
            _palisade(brush, standing)
        case Look.HEDGE:
            _hedge(brush, standing, width)
        case Look.BRICK:
            brickwork(brush, standing, width)
        case Look.ROCK:
            _boulders(brush, standing, width, scheme.rock)
        case _:
            _outline(brush, standing, width)
            for at, bearing in along(standing, 0.48):
                stone = shade(STONE, brush.chance.uniform(0.8, 1.12))
                brush.block(shade(stone, 0.75), at, bearing, 0.45, width)
                brush.block(stone, at.ahead(315, 0.025), bearing, 0.39, width - 0.07)
    if scheme.snow:
        for at, bearing in along(standing, 0.07):
            if (depth := math.sin(2.3 * at.x + 1.7 * at.y) + math.sin(0.9 * at.x - 3.1 * at.y) + 0.9) > 0:
                flake = at.ahead(315, 0.04).ahead(bearing + 90, brush.chance.uniform(-0.03, 0.03))
                brush.disc(shade(scheme.snow, 0.92), flake.xy, width * min(0.3, 0.1 + 0.1 * depth))


def paint_low_wall(brush: Brush, piece: Piece, standing: BaseGeometry) -> None:
    uniform = brush.chance.uniform
    match piece.look:
        case Look.TIMBER:
            _fence(brush, standing)
        case Look.HEDGE:
            for at, _bearing in along(standing, 0.27):
                brush.boss(shade((104, 146, 70), uniform(0.88, 1.1)), at.xy, 0.15)
                for _leaf in range(3):
                    brush.disc((146, 178, 96), at.ahead(uniform(0, 360), uniform(0.03, 0.11)).xy, 0.02)
        case Look.BRICK:
            for at, bearing in along(standing, 0.3):
                brush.block(_MORTAR, at, bearing, 0.32, 0.17)
                brush.block(shade(BRICK, uniform(1.05, 1.3)), at, bearing, 0.25, 0.15)
        case _:
            for at, _bearing in along(standing, 0.22):
                stone = shade((186, 180, 160), uniform(0.75, 1.1))
                brush.disc(shade(stone, 0.5), at.ahead(135, 0.03).xy, 0.13)
                brush.disc(stone, at.ahead(uniform(0, 360), 0.025).xy, 0.11)


def brickwork(brush: Brush, line: BaseGeometry, width: float) -> None:
    _outline(brush, line, width)
    brush.fill(_MORTAR, line.buffer(width / 2 - 0.02, cap_style="flat", join_style="mitre"))
    for n, (at, bearing) in enumerate(along(line, 0.17)):  # the two courses take turns, so their joints never meet
        brick = at.ahead(bearing + 90, width / 4 * (-1) ** n)
        brush.block(shade(BRICK, brush.chance.uniform(0.8, 1.15)), brick, bearing, 0.28, width / 2 - 0.05)


def _outline(brush: Brush, line: BaseGeometry, width: float) -> None:
    brush.fill(OUTLINE, line.buffer(width / 2 + 0.035, cap_style="flat", join_style="mitre"))


def _palisade(brush: Brush, line: BaseGeometry) -> None:
    for at, _bearing in along(line, _WIDTH):
        wood = shade(TIMBER, brush.chance.uniform(0.8, 1.15))
        brush.disc(OUTLINE, at.xy, _WIDTH * 0.68)
        brush.disc(wood, at.xy, _WIDTH * 0.52)
        brush.disc(shade(wood, 1.45), (at.x - 0.03, at.y - 0.03), _WIDTH * 0.24)


def _hedge(brush: Brush, line: BaseGeometry, width: float) -> None:
    """Its leaves follow the line: scattered over its bounds, most would miss it."""
    body = line.buffer(width / 2, cap_style="flat", join_style="mitre")
    brush.fill(shade(BOX, 0.3), body.buffer(0.05))
    brush.fill(shade(BOX, 0.9), body)
    for at, bearing in along(line, 0.025):
        leaf = at.ahead(bearing + 90, brush.chance.uniform(-1, 1) * (width / 2 - 0.03))
        light = 1.05 - 0.9 * (leaf.x - at.x + leaf.y - at.y) / width
        brush.disc(shade(BOX, light * brush.chance.uniform(0.75, 1.25)), leaf.xy, 0.05)


def _boulders(brush: Brush, line: BaseGeometry, width: float, rock: Colour) -> None:
    """Big blocks, roughly dressed."""
    _outline(brush, line, width)
    uniform = brush.chance.uniform
    for a, b in _legs(line):
        count, bearing = max(1, round(a.distance(b) / 0.85)), a.bearing(b)
        joints = [0.0, *((n + uniform(-0.25, 0.25)) / count for n in range(1, count)), 1.0]
        for first, last in pairwise(joints):
            at, long = a.towards(b, (first + last) / 2), (last - first) * a.distance(b) - 0.06
            stone = shade(rock, uniform(0.85, 1.15))
            corners = [
                at.ahead(bearing, x * (long / 2 - uniform(0, 0.04))).ahead(
                    bearing + 90, y * width * uniform(0.42, 0.53)
                )
                for x, y in ((1, 1), (1, -1), (-1, -1), (-1, 1))
            ]
            for light, part, shift in ((0.62, 1.0, 0.0), (1.25, 0.86, 0.045), (1.0, 0.76, 0.01)):
                brush.polygon(shade(stone, light), (at.towards(each, part).ahead(315, shift).xy for each in corners))


def _fence(brush: Brush, line: BaseGeometry) -> None:
    for a, b in _legs(line):
        count = max(1, round(a.distance(b) / 1.1))
        posts = [a.towards(b, n / count) for n in range(count + 1)]
        for n, (first, last) in enumerate(pairwise(posts)):
            rail = first.towards(last, 0.5).ahead(a.bearing(b) + 90, 0.025 * (-1) ** n)
            wood = shade(TIMBER, brush.chance.uniform(1.25, 1.5))
            brush.block(shade(wood, 0.4), rail.ahead(135, 0.025), a.bearing(b), first.distance(last), 0.11)
            brush.block(wood, rail, a.bearing(b), first.distance(last), 0.06)
        for post in posts:
            brush.boss(shade(TIMBER, 1.25), post.xy, 0.12)


def _legs(line: BaseGeometry) -> list[tuple[Point, Point]]:
    return [leg for part in shapely.get_parts(line) for leg in pairwise(Point(x, y) for x, y in part.coords)]
