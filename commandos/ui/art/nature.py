"""Water, marsh, rough ground and chasms."""

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.terrain_pieces import WET, Piece, TerrainKind
from commandos.ui.art.brush import Brush, along, polygons
from commandos.ui.art.landscapes import Scheme
from commandos.ui.toolkit.palette import shade

_HAZE = (130, 150, 178)


def paint_waters(brush: Brush, pieces: list[Piece], scheme: Scheme) -> None:
    """All at once, so that waters that meet have no bank between them."""
    wet = [piece for piece in pieces if piece.kind in WET]
    if not any(piece.shape.dwithin(brush.reach, 1) for piece in wet):
        return
    film = brush.layer()
    film.fill((*shade(scheme.earth, 0.72), 255), shapely.union_all([piece.shape for piece in wet]).buffer(0.22))
    for piece in sorted(wet, key=lambda piece: (piece.kind is TerrainKind.WATER, piece.deep)):
        film.fill(
            (
                *(
                    scheme.shallows
                    if piece.kind is TerrainKind.WATER
                    else shade(scheme.bog, 0.8 if piece.kind is TerrainKind.SWAMP else 1.1)
                ),
                255,
            ),
            piece.shape,
        )
    film.fill((*scheme.deeps, 255), shapely.union_all([piece.shape for piece in wet if piece.deep]).buffer(-0.12))
    soft = Brush(film.softened(0.14), brush.zoom, corner=brush.corner)
    soft.weather(0.09, 0.7)
    brush.surface.blit(soft.surface)
    if brush.is_close:
        _shore(brush, shapely.union_all([piece.shape for piece in wet if piece.kind is TerrainKind.WATER]), scheme)
    brush.chance.seed(0)  # so that a closer look has the same ripples and reeds
    for piece in wet:
        (_ripples if piece.kind is TerrainKind.WATER else _reeds)(brush, piece, scheme)


def _shore(brush: Brush, water: BaseGeometry, scheme: Scheme) -> None:
    """What shows only from near: wavelets, a line of foam, and shingle on the bank."""
    film, uniform = brush.layer(), brush.chance.uniform
    near = water.intersection(brush.reach.buffer(1))
    for at in brush.scatter(near.buffer(-0.15), 26):
        half, ink = uniform(0.04, 0.13), brush.chance.choice(((235, 250, 255, 46), (6, 24, 44, 44)))
        film.polygon(ink, ((at.x - half, at.y), (at.x, at.y - 0.02), (at.x + half, at.y), (at.x, at.y + 0.006)))
    film.fill((235, 250, 255, 90), near.difference(near.buffer(-0.03)))
    brush.surface.blit(film.surface)
    for at in brush.scatter(near.buffer(0.27).difference(near.buffer(0.04)), 34):
        brush.boss(shade(scheme.earth, uniform(0.75, 1.25)), at.xy, uniform(0.018, 0.05))


def _ripples(brush: Brush, piece: Piece, scheme: Scheme) -> None:
    light, inside = shade(scheme.deeps if piece.deep else scheme.shallows, 1.35), piece.shape.buffer(-0.45)
    for at in brush.scatter(inside, 1.1):
        brush.block(light, at, 90 if piece.current is None else piece.current, brush.chance.uniform(0.2, 0.6), 0.03)
    for at in brush.scatter(inside, 0.1) if piece.current is not None else ():
        for n in range(2 if piece.fast else 1):
            tip = at.ahead(piece.current or 0, 0.25 * n)
            for side in (145, -145):
                brush.line(shade(light, 1.5), tip.xy, tip.ahead((piece.current or 0) + side, 0.35).xy, 0.06)


def _reeds(brush: Brush, piece: Piece, scheme: Scheme) -> None:
    for at in brush.scatter(piece.shape.buffer(-0.3), 0.9 if piece.kind is TerrainKind.SWAMP else 0.4):
        brush.disc(shade(scheme.shallows, 0.7), at.xy, brush.chance.uniform(0.12, 0.3))
    for at in brush.scatter(piece.shape, 2.5):
        for lean in (-18, 4, 22):
            brush.blade(shade((140, 148, 84), brush.chance.uniform(0.7, 1.1)), at.xy, at.ahead(lean, 0.3).xy, 0.03)


def paint_rough(brush: Brush, shape: BaseGeometry, scheme: Scheme) -> None:
    for at in brush.scatter(shape, 5):
        size = brush.chance.uniform(0.06, 0.22)
        brush.boss(shade(scheme.rock, brush.chance.uniform(0.75, 1.1)), at.xy, size)


def paint_chasm(brush: Brush, shape: BaseGeometry, table: BaseGeometry, scheme: Scheme) -> None:
    """Ragged ledges, darker as they go down, and haze at the bottom. It has no cliff along the table's edge."""
    brush.chance.seed(0)
    shape = shape.union(shape.buffer(3, join_style="mitre").difference(table.buffer(-0.02)))
    step = min(0.42, max(0.13, 0.25 * shape.area / max(shape.length, 1)))  # a narrow cleft is as dark as a gulf
    for depth in range(7):
        ledge, colour = shape.buffer(0.08 - step * depth), shade(scheme.rock, 0.75 * 0.78**depth)
        brush.fill(colour, ledge)
        for rim in shapely.get_rings(polygons(ledge)) if depth else ():
            for at, bearing in along(rim, 0.3):
                lean, size = brush.chance.uniform(-35, 35), brush.chance.uniform(0.3, 0.7)
                brush.block(shade(colour, brush.chance.uniform(0.85, 1.15)), at, bearing + lean, size, step)
    haze = brush.layer()
    haze.surface.fill((*_HAZE, 0))  # or the blur would darken its edges
    for at in brush.scatter(shape.buffer(-6 * step - 0.6), 0.35):
        haze.disc((*_HAZE, 60), at.xy, brush.chance.uniform(0.6, 1.3))
    brush.surface.blit(haze.blurred(1.0))
