"""Water, marsh, rough ground, chasms and trees."""

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.pieces import WET, Kind, Piece
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.ground import EARTH
from commandos.ui.palette import Colour, shade

SHALLOWS, DEEPS, BOG, LEAF = (92, 138, 142), (36, 78, 108), (70, 88, 70), (50, 88, 46)


def paint_waters(brush: Brush, pieces: list[Piece]) -> None:
    """All at once, so that waters that meet have no bank between them."""
    wet = [piece for piece in pieces if piece.kind in WET]
    if not wet:
        return
    film = brush.layer()
    film.fill((*shade(EARTH, 0.72), 255), shapely.union_all([piece.shape for piece in wet]).buffer(0.22))
    for piece in sorted(wet, key=lambda piece: (piece.kind is Kind.WATER, piece.deep)):
        film.fill(
            (*(SHALLOWS if piece.kind is Kind.WATER else shade(BOG, 0.8 if piece.kind is Kind.SWAMP else 1.1)), 255),
            piece.shape,
        )
    film.fill((*DEEPS, 255), shapely.union_all([piece.shape for piece in wet if piece.deep]).buffer(-0.12))
    soft = film.blurred(0.14)
    pixels = pygame.surfarray.pixels3d(soft)
    pixels[:] = np.minimum(255, pixels * (1 + 0.09 * brush.mottle(0.7, 5))[..., None]).astype(np.uint8)
    del pixels
    brush.surface.blit(soft)
    for piece in wet:
        (_ripples if piece.kind is Kind.WATER else _reeds)(brush, piece)


def _ripples(brush: Brush, piece: Piece) -> None:
    light, inside = shade(DEEPS if piece.deep else SHALLOWS, 1.35), piece.shape.buffer(-0.45)
    for at in brush.scatter(inside, 1.1):
        brush.block(light, at, 90 if piece.current is None else piece.current, brush.chance.uniform(0.2, 0.6), 0.03)
    for at in brush.scatter(inside, 0.1) if piece.current is not None else ():
        for n in range(2 if piece.fast else 1):
            tip = at.ahead(piece.current or 0, 0.25 * n)
            for side in (145, -145):
                brush.line(shade(light, 1.5), tip.xy, tip.ahead((piece.current or 0) + side, 0.35).xy, 0.06)


def _reeds(brush: Brush, piece: Piece) -> None:
    for at in brush.scatter(piece.shape.buffer(-0.3), 0.9 if piece.kind is Kind.SWAMP else 0.4):
        brush.disc(shade(SHALLOWS, 0.7), at.xy, brush.chance.uniform(0.12, 0.3))
    for at in brush.scatter(piece.shape, 2.5):
        for lean in (-18, 4, 22):
            brush.line(shade((140, 148, 84), brush.chance.uniform(0.7, 1.1)), at.xy, at.ahead(lean, 0.3).xy, 0.03)


def paint_rough(brush: Brush, shape: BaseGeometry) -> None:
    for at in brush.scatter(shape, 5):
        size = brush.chance.uniform(0.06, 0.22)
        _boss(brush, shade((138, 134, 122), brush.chance.uniform(0.75, 1.1)), at.xy, size)


def paint_chasm(brush: Brush, shape: BaseGeometry) -> None:
    for depth in range(7):
        brush.fill(shade((96, 84, 72), 0.85 * 0.7**depth), shape.buffer(0.08 - 0.13 * depth))


def _boss(brush: Brush, colour: Colour, at: tuple[float, float], radius: float) -> None:
    """A rounded thing, lit from the north-west."""
    for light, part, shift in ((0.5, 1.0, 0.12), (0.9, 0.9, -0.04), (1.12, 0.56, -0.22)):
        brush.disc(shade(colour, light), (at[0] + radius * shift, at[1] + radius * shift), radius * part)


def paint_wood(brush: Brush, shape: BaseGeometry) -> None:
    """A dark floor shows its very edge, which is what the rules go by."""
    floor = brush.layer()
    floor.fill((16, 34, 20, 130), shape)
    brush.surface.blit(floor.blurred(0.1))
    inside = shape.buffer(-0.6)
    edge = [at for at, _bearing in along(inside, 1.25)] if not inside.is_empty else []
    for trunk in sorted([*edge, *brush.scatter(inside, 0.42)], key=lambda at: at.y):
        leaf, size = shade(LEAF, brush.chance.uniform(0.8, 1.3)), brush.chance.uniform(0.55, 0.8)
        brush.disc(shade(LEAF, 0.3), trunk.ahead(135, 0.18).xy, size)
        for turn in range(0, 360, 51):
            _boss(brush, leaf, trunk.ahead(turn + 135 + brush.chance.uniform(-12, 12), size * 0.55).xy, size * 0.45)
        _boss(brush, shade(leaf, 1.15), trunk.ahead(315, 0.08).xy, size * 0.5)
