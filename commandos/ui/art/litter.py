"""The small things that lie on the open ground."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.plane import Point
from commandos.ui.art.brush import Brush
from commandos.ui.art.landscapes import Decal, Litter, Scheme
from commandos.ui.toolkit.palette import shade

FURROW = 0.5  # from one row of stubble to the next
_CLUMP_SPREAD = 0.28
_MOST = 20_000  # of one kind, or of its clumps
_PLOT = 3.0  # inches


def strew(brush: Brush, litter: Litter, region: BaseGeometry, scheme: Scheme) -> None:
    """Each square plot has a seed of its own, so that a close look paints the same things, and only those that it shows."""
    if region.is_empty:
        return
    seed, (left, top, right, bottom) = scheme.litter.index(litter), region.bounds
    chance, count = np.random.default_rng(seed), min(_MOST, round((right - left) * (bottom - top) * litter.density))
    spots = chance.uniform((left, top), (right, bottom), (count, 2))
    if litter.clump > 1:
        spots = chance.normal(spots.repeat(litter.clump, axis=0), _CLUMP_SPREAD)
    plots, seen = spots // _PLOT, np.array(brush.reach.buffer(1).bounds) // _PLOT
    kept = np.flatnonzero(((seen[:2] <= plots) & (plots <= seen[2:])).all(axis=1))
    kept = kept[shapely.contains_xy(region, spots[kept])]
    last = None
    for plot, (x, y) in sorted(zip((plots[kept] @ (1000, 1)).tolist(), spots[kept].tolist(), strict=True)):
        if plot != last:
            brush.chance.seed(16 * round(last := plot) + seed)
        _MARKS[litter.mark](brush, Point(x, y), litter, scheme)


def _tuft(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    colour, uniform = brush.chance.choice(litter.colours), brush.chance.uniform
    for lean in (-28, 0, 28):
        brush.blade(colour, at.xy, at.ahead(lean + uniform(-14, 14), uniform(0.4 * litter.size, litter.size)).xy, 0.025)


def _stubble(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    colour, y = brush.chance.choice(litter.colours), round(at.y / FURROW) * FURROW + brush.chance.uniform(0, 0.08)
    for x in (at.x - 0.08, at.x, at.x + 0.08):
        brush.blade(colour, (x, y), (x + 0.03, y - litter.size * brush.chance.uniform(0.5, 1)), 0.025)


def _dot(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    brush.disc(brush.chance.choice(litter.colours), at.xy, litter.size)


def _pebble(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    size = brush.chance.uniform(0.025, litter.size)
    brush.disc(shade(scheme.earth, 0.68), (at.x + 0.02, at.y + 0.025), size)
    brush.disc(shade(litter.colours[0], brush.chance.uniform(0.85, 1.1)), at.xy, size)


def _leaf(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    turn, half = brush.chance.uniform(0, 180), litter.size * brush.chance.uniform(0.35, 0.65)
    corners = (at.ahead(turn + 90 * n, half / (1 + n % 2)).xy for n in range(4))
    brush.polygon(brush.chance.choice(litter.colours), corners)


def _puddle(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    size, phase = litter.size * brush.chance.uniform(0.5, 1.1), brush.chance.uniform(0, math.tau)
    angles = [n * math.tau / 16 for n in range(16)]
    rim = [(a, size * (1 + 0.18 * math.sin(3 * a + phase) + 0.15 * math.sin(2 * a + 5 * phase))) for a in angles]
    for colour, grown in ((shade(scheme.earth, 0.62), 0.04), (litter.colours[0], 0.0)):
        brush.polygon(
            colour, ((at.x + (1.5 * r + grown) * math.cos(a), at.y + (0.8 * r + grown) * math.sin(a)) for a, r in rim)
        )
    brush.block(shade(litter.colours[0], 1.3), at.ahead(315, size / 4), 90, size * 0.8, 0.01)


def _spray(brush: Brush, at: Point, litter: Litter, scheme: Scheme) -> None:
    """A small plant in flower."""
    colour, uniform = brush.chance.choice(litter.colours), brush.chance.uniform
    brush.disc(shade(scheme.ground[0], 0.76), (at.x + 0.02, at.y + 0.03), litter.size * 0.8)
    for turn in range(0, 360, 45):
        brush.disc(shade(colour, uniform(0.8, 1.1)), at.ahead(turn * 3, litter.size * uniform(0.1, 0.95)).xy, 0.042)


def _crack(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    heading = brush.chance.uniform(30, 110)
    for _leg in range(4):
        end = at.ahead(heading + brush.chance.uniform(-50, 50), litter.size * brush.chance.uniform(0.4, 1))
        brush.line(litter.colours[0], at.xy, end.xy, 0.025)
        at = end


def _footprints(brush: Brush, at: Point, litter: Litter, _scheme: Scheme) -> None:
    heading = brush.chance.uniform(0, 360)
    for step in range(-1, 2):
        foot = at.ahead(heading, step * litter.size * 1.8).ahead(heading + 90, step % 2 * litter.size)
        brush.block(litter.colours[0], foot, heading, litter.size, litter.size * 0.35)


_MARKS = {
    Decal.TUFT: _tuft,
    Decal.STUBBLE: _stubble,
    Decal.DOT: _dot,
    Decal.PEBBLE: _pebble,
    Decal.LEAF: _leaf,
    Decal.PUDDLE: _puddle,
    Decal.SPRAY: _spray,
    Decal.CRACK: _crack,
    Decal.FOOTPRINTS: _footprints,
}
