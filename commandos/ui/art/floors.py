"""Floors. They have no outline, no shadow and only faint joints, so that none is taken for a roof."""

import math

from commandos.geometry.terrain_pieces import Look, Piece
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.clipping import Plot, stencil
from commandos.ui.art.paving import courses, flagstones
from commandos.ui.toolkit.palette import shade

# The colours that take turns, the length and width of a slab, and how far each row is shifted.
_PLANKS = (((132, 100, 64),), 2.4, 0.32, 0.38)
_LAID = {
    Look.TILES: (((150, 144, 130), (98, 98, 104)), 0.8, 0.8, 0.0),
    Look.BRICK: (((132, 100, 80), (126, 98, 82), (136, 106, 84)), 0.5, 0.25, 0.5),
    Look.SLATE: (((96, 104, 116),), 0.9, 0.6, 0.5),
}
_WOOL, _BORDER, _GOLD = (126, 48, 48), (52, 60, 92), (176, 138, 78)
_SOIL, _CROP_ROW = (108, 82, 52), 0.46


def paint_floor(table: Brush, piece: Piece, seed: int) -> None:
    if not piece.shape.area:
        return
    with stencil(table, piece.shape, piece.shape, seed) as plot:
        match piece.look:
            case Look.STONE | Look.ROCK:
                flagstones(plot.brush, plot.shape.buffer(0.8), (124, 122, 116), 0.8)
            case Look.TENT:
                _carpet(plot)
            case Look.HAY | Look.THATCH | Look.HEDGE:
                _crops(plot, green=piece.look is Look.HEDGE)
            case look:
                courses(plot, *_LAID.get(look or Look.TIMBER, _PLANKS))
        plot.brush.weather(0.04, 0.9)


def _carpet(plot: Plot) -> None:
    brush, step = plot.brush, max(0.7, plot.long / 60)
    brush.surface.fill(_WOOL)
    columns, rows = (math.ceil(side / step / 2) for side in (plot.long, plot.wide))
    for column in range(-columns, columns + 1):
        for row in range(-rows, rows + 1):
            at = plot.at(column * step, row * step)
            motif = ((shade(_GOLD, 0.85), 0.4), (_BORDER, 0.32), (_GOLD, 0.08)) if (row + column) % 2 == 0 else ()
            for colour, side in motif or ((shade(_WOOL, 1.25), 0.16),):
                brush.block(colour, at, plot.bearing + 45, side, side)
    band = min(0.4, plot.wide / 6)
    for colour, part in ((_GOLD, 1.0), (_BORDER, 0.86), (_GOLD, 0.2), (_WOOL, 0.08)):
        brush.fill(colour, plot.shape.boundary.buffer(band * part, join_style="mitre"))
    for at, bearing in along(plot.shape.buffer(-band * 0.53, join_style="mitre"), 0.35):
        brush.block(_GOLD, at, bearing + 45, band / 5, band / 5)


def _crops(plot: Plot, green: bool) -> None:
    brush, uniform = plot.brush, plot.brush.chance.uniform
    crop, rows = (92, 126, 58) if green else (172, 146, 66), max(1, round(plot.wide / _CROP_ROW))
    plants = max(1, min(round(plot.long / 0.13), 6000 // rows))
    brush.surface.fill(_SOIL)
    for row in range(rows):
        aside = ((row + 0.5) / rows - 0.5) * plot.wide
        brush.block(shade(crop, 0.76), plot.at(0, aside), plot.bearing, plot.long, _CROP_ROW * 0.52)
        for n in range(plants):
            at = plot.at(((n + uniform(0, 1)) / plants - 0.5) * plot.long, aside + uniform(-0.08, 0.08))
            tone, foot = shade(crop, uniform(0.82, 1.14)), (at.x, at.y + 0.08)
            for lean in (-0.06, 0.07):
                brush.line(tone, foot, (at.x + lean, at.y - uniform(0.04, 0.13)), 0.035)
