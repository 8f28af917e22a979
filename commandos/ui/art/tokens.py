"""The round tokens. Each condition has a shape of its own, so that none is told by colour alone."""

from functools import lru_cache

import pygame

from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Status
from commandos.geometry.plane import Point
from commandos.ui.art.brush import Brush
from commandos.ui.art.emblems import SUPERSAMPLING, Emblem, stamp
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour, shade

_KITS = {
    Gear.ASSASSIN: Emblem.DAGGER,
    Gear.SAPPER: Emblem.BOMB,
    Gear.MARKSMAN: Emblem.BOW,
    Gear.SPY: Emblem.EYE,
    Gear.BRUTE: Emblem.FIST,
    Gear.SWIMMER: Emblem.WAVE,
}
_CONDITIONS = {
    Status.OUT: Emblem.SKULL,
    Status.STUNNED: Emblem.STAR,
    Status.KNOCKED_DOWN: Emblem.DOWN,
    Status.FLEEING: Emblem.FLAG,
}
_BLOOD = (92, 16, 18)
_HALF = 1.9  # of the image, in base radii


def role(figure: Figure) -> Emblem:
    if figure.captive:
        return Emblem.LOCK
    if figure.is_creature:
        return Emblem.PAW
    if figure.is_commando:
        return next((emblem for kit, emblem in _KITS.items() if kit in figure.gear), Emblem.MASK)
    return Emblem.CROWN if figure.leader else Emblem.BOW if figure.fighter.missiles else Emblem.HELMET


def token(figure: Figure, radius: float, rim: Colour = palette.PAPER) -> pygame.Surface:
    emblem = _CONDITIONS.get(figure.status, role(figure))
    if figure.captive:
        return _token(
            figure.side,
            Status.PRONE if figure.prone else Status.STUNNED,
            emblem,
            round(figure.facing / 5) * 5,
            round(radius),
            palette.AMBER,
        )
    if figure.disguised and figure.in_play:  # the sentries' coat, in a commando's rim
        return _token(
            Side.ANTAGONIST,
            figure.status,
            emblem,
            round(figure.facing / 5) * 5,
            round(radius),
            shade(palette.SIDES[figure.side], 1.5),
        )
    return _token(figure.side, figure.status, emblem, round(figure.facing / 5) * 5, round(radius), rim)


def icon() -> pygame.Surface:
    return _token(Side.PROTAGONIST, Status.STANDING, Emblem.DAGGER, 45, 32, palette.PAPER).subsurface(22, 22, 78, 78)


@lru_cache(maxsize=1024)
def _token(side: Side, status: Status, emblem: Emblem, facing: int, radius: int, rim: Colour) -> pygame.Surface:
    size = round(2 * _HALF * radius)
    brush = Brush(pygame.Surface((size * SUPERSAMPLING,) * 2, pygame.SRCALPHA), size * SUPERSAMPLING / 2 / _HALF)
    centre, colour, ink = Point(_HALF, _HALF), palette.SIDES[side], palette.PAPER
    if status is Status.OUT:
        for bearing, far, pool in ((130, 0.55, 0.85), (200, 0.8, 0.5), (85, 1.35, 0.2)):
            brush.disc((*_BLOOD, 225), centre.ahead(bearing, far).xy, pool)
        colour, rim, ink = (52, 50, 50), shade(colour, 0.9), (206, 200, 188)
    elif status is Status.PRONE:
        _limbs(brush, centre, facing, rim)
        colour = shade(colour, 0.62)
    elif status in (Status.STANDING, Status.FLEEING):
        brush.disc((0, 0, 0, 110), centre.ahead(135, 0.26).xy, 1.05)
        for paint, tip, spread in ((palette.NIGHT, 1.68, 42), (rim, 1.5, 33)):
            brush.polygon(
                paint, [centre.ahead(facing + turn, far).xy for turn, far in ((0, tip), (spread, 1), (-spread, 1))]
            )
    else:
        colour, ink = shade(colour, 0.55), palette.AMBER
    body = 0.84 if status is Status.PRONE else 1.0
    brush.disc(palette.NIGHT, centre.xy, body + 0.07)
    brush.disc(rim, centre.xy, body - 0.01)
    brush.disc(shade(colour, 0.75), centre.xy, body - 0.15)
    brush.disc(colour, centre.ahead(315, 0.06).xy, body - 0.22)
    stamp(brush.surface, emblem, brush.px(centre.xy), 1.26 * body * brush.zoom, ink)
    return pygame.transform.smoothscale(brush.surface, (size, size))


def _limbs(brush: Brush, centre: Point, facing: int, colour: Colour) -> None:
    """Elbows ahead and legs behind, for a figure flat on the ground."""
    for paint, width in ((palette.NIGHT, 0.5), (colour, 0.3)):
        for turn, far in ((48, 1.2), (-48, 1.2), (166, 1.6), (-166, 1.6)):
            brush.block(paint, centre.ahead(facing + turn, far / 2), facing + turn, far, width)
            brush.disc(paint, centre.ahead(facing + turn, far).xy, width / 2)
