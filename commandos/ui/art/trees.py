"""Woods, and the crowns of their trees."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.ui.art.brush import Brush, along, lit
from commandos.ui.art.landscapes import Crown, Scheme
from commandos.ui.toolkit.palette import Colour, shade

_SPACING = 1.25


def paint_wood(brush: Brush, shape: BaseGeometry, scheme: Scheme) -> None:
    """A dark floor shows its very edge, which is what the rules go by."""
    floor = brush.layer()
    floor.fill(scheme.undergrowth, shape)
    brush.surface.blit(floor.softened(0.1))
    inside = shape.buffer(-0.6)
    edge = [at for at, _bearing in along(inside, _SPACING)] if not inside.is_empty else []
    trunks = [*edge, *(brush.scatter(inside, 0.42) if scheme.glades else _planted(brush, inside.buffer(-0.6)))]
    for n, trunk in enumerate(sorted(trunks, key=lambda at: at.y)):
        leaf = shade(scheme.leaves[n % len(scheme.leaves)], brush.chance.uniform(0.8, 1.3))
        _CROWNS[scheme.crown](brush, trunk, brush.chance.uniform(0.55, 0.8), leaf, scheme)


def _planted(brush: Brush, shape: BaseGeometry) -> list[Point]:
    """Trunks in loose rows, which leave no large gap."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    uniform = brush.chance.uniform
    trunks = (
        Point(left + (x + y % 2 / 2 + uniform(0, 0.45)) * _SPACING, top + (y + uniform(0, 0.45)) * _SPACING * 0.87)
        for x in range(math.ceil((right - left) / _SPACING))
        for y in range(math.ceil((bottom - top) / _SPACING / 0.87))
    )
    return [at for at in trunks if shapely.contains_xy(shape, at.x, at.y)]


def _round(brush: Brush, trunk: Point, size: float, leaf: Colour, scheme: Scheme) -> None:
    brush.disc(shade(scheme.leaves[0], 0.3), trunk.ahead(135, 0.18).xy, size)
    for turn in range(0, 360, 51):
        brush.boss(leaf, trunk.ahead(turn + 135 + brush.chance.uniform(-12, 12), size * 0.55).xy, size * 0.45)
    brush.boss(shade(leaf, 1.15), trunk.ahead(315, 0.08).xy, size * 0.5)


def _fruiting(brush: Brush, trunk: Point, size: float, leaf: Colour, scheme: Scheme) -> None:
    _round(brush, trunk, size, leaf, scheme)
    for turn in range(0, 360, 52):
        at = trunk.ahead(turn + brush.chance.uniform(-20, 20), size * brush.chance.uniform(0.25, 0.85))
        brush.disc(brush.chance.choice(((196, 66, 42), (214, 130, 52))), at.xy, 0.05)


def _pine(brush: Brush, trunk: Point, size: float, leaf: Colour, scheme: Scheme) -> None:
    """Flat rosettes of needles."""
    brush.disc(shade(scheme.leaves[0], 0.3), trunk.ahead(135, 0.18).xy, size * 0.9)
    turn = brush.chance.uniform(0, 72)
    for bearing in range(0, 360, 72):
        _star(brush, shade(leaf, lit(turn + bearing, 0.2)), trunk.ahead(turn + bearing, size * 0.58), size * 0.55, 11)
    _star(brush, shade(leaf, 1.3), trunk.ahead(315, 0.06), size * 0.55, 11)


def _fir(brush: Brush, trunk: Point, size: float, leaf: Colour, scheme: Scheme) -> None:
    brush.disc(shade(scheme.leaves[0], 0.35), trunk.ahead(135, 0.16).xy, size * 0.85)
    for tier, part in enumerate((1.15, 0.84, 0.52)):
        _star(brush, shade(leaf, 0.85 + 0.22 * tier), trunk, size * part, 11 - 2 * tier)
        if scheme.snow:
            _star(brush, shade(scheme.snow, 0.8 + 0.08 * tier), trunk.ahead(315, 0.05), size * (part - 0.24), 9 - tier)


def _star(brush: Brush, colour: Colour, at: Point, radius: float, points: int) -> None:
    first, half = brush.chance.uniform(0, 360), 180 / points
    for n in range(points):
        bearing = first + 2 * half * n
        tip = at.ahead(bearing, radius * brush.chance.uniform(0.88, 1.05))
        left, right = (at.ahead(bearing + side, radius * 0.64) for side in (-half, half))
        brush.polygon(shade(colour, lit(bearing, 0.22) - 0.06 * (n % 2)), (at.xy, left.xy, tip.xy, right.xy))


def _palm(brush: Brush, trunk: Point, size: float, leaf: Colour, scheme: Scheme) -> None:
    first = brush.chance.uniform(0, 45)
    fronds = [
        (first + turn + brush.chance.uniform(-9, 9), size * brush.chance.uniform(1.1, 1.4))
        for turn in range(0, 360, 45)
    ]
    for at, shadow in ((trunk.ahead(135, 0.16), True), (trunk, False)):
        for bearing, long in fronds:
            spine = (at.ahead(bearing + 14, long).xy, at.ahead(bearing, long * 0.55).xy, at.xy)
            for side in (-1, 1):
                edge = (at.ahead(bearing + 17 * side, long * 0.45).xy, at.ahead(bearing + 6 + 9 * side, long * 0.78).xy)
                tone = shade(scheme.leaves[0], 0.4) if shadow else shade(leaf, lit(bearing + 90 * side, 0.24))
                brush.polygon(tone, (*spine, *edge))
    brush.boss((128, 88, 46), trunk.xy, 0.1)


_CROWNS = {Crown.ROUND: _round, Crown.FRUITING: _fruiting, Crown.PINE: _pine, Crown.FIR: _fir, Crown.PALM: _palm}
