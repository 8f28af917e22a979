"""Blows, missiles, blasts and dice, as they are drawn at one moment. `fraction` runs from 0 to 1."""

import math
from collections.abc import Sequence

import pygame

from commandos.engine.dice import Roll
from commandos.geometry.plane import Point
from commandos.ui.art.dice import draw_tumbling
from commandos.ui.art.miniatures import picture_of
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

BLOOD, SPARKS = (196, 24, 28), (255, 236, 160)
_SMOKE, _DEBRIS = (86, 80, 78), ((132, 124, 112), (120, 84, 48), (60, 54, 50))
_FIRE = (((200, 60, 24), 1.0), ((255, 140, 40), 0.78), ((255, 214, 100), 0.52), ((255, 255, 230), 0.26))
_GOLDEN_ANGLE = 137.5  # things so far apart never line up
_MOST_DICE, _SETTLED = 6, 0.4


def _unit(pen: Pen) -> float:
    """About a man's base as it is drawn, in inches."""
    return max(0.4, pen.layout.px(12) / pen.camera.zoom)


def slash(pen: Pen, attacker: Point, target: Point, fraction: float) -> None:
    """A crescent, from his right to his left."""
    towards, far = attacker.bearing(target), attacker.distance(target) + 0.5 * _unit(pen)
    parts = [n / 8 for n in range(9)]
    bearings = [towards + 70 - 140 * fraction * part for part in parts]
    inner = (attacker.ahead(way, far - _unit(pen) * part**2) for way, part in zip(bearings, parts, strict=True))
    pen.area(
        (255, 255, 255), 210, [*(attacker.ahead(way, far).xy for way in bearings), *reversed([at.xy for at in inner])]
    )


def spray(pen: Pen, at: Point, towards: float, colour: Colour, fraction: float) -> None:
    for n in range(9):
        way, far = towards + (n - 4) * 17, _unit(pen) * (0.5 + math.sqrt(fraction) * (1.2 + n * 5 % 4 / 3))
        pen.line(colour, [at.ahead(way, far), at.ahead(way, far + _unit(pen) * 0.6 * (1 - fraction))], 3 - 2 * fraction)


def missile(pen: Pen, start: Point, end: Point, is_an_arrow: bool, fraction: float) -> None:
    at = start.towards(end, fraction)
    pen.line(palette.FADED, [start.towards(end, max(0.0, fraction - 0.3)), at], 1)
    if is_an_arrow:
        image = picture_of("sign/arrow", round(2.6 * _unit(pen) * pen.camera.zoom))
        image = pygame.transform.rotozoom(image, -start.bearing(end), 1)
        pen.surface.blit(image, image.get_rect(center=pen.camera.pixel(at)))
    else:
        pen.dot(palette.PAPER, at, 2.5)


def gun_smoke(pen: Pen, start: Point, end: Point, fraction: float) -> None:
    towards, unit = start.bearing(end), _unit(pen)
    for n in range(4):
        puff = start.ahead(towards + 14 * (n % 3 - 1), unit * (2 + n * (0.4 + fraction)))
        pen.wash((226, 224, 216), 190 * (1 - fraction), puff, unit * (0.4 + fraction * 0.8))
    if fraction < 0.2:
        spray(pen, start.ahead(towards, 1.6 * unit), towards, SPARKS, fraction * 4)


def blast(pen: Pen, at: Point, reach: float, fraction: float) -> None:
    spread, fading = math.sqrt(fraction), 1 - fraction
    pen.ring(palette.PAPER, at, reach * min(1.0, 3 * fraction), 1 + 4 * fading)
    for n in range(11):
        puff = at.ahead(n * _GOLDEN_ANGLE, reach * spread * 0.5 * math.sqrt(n / 10))
        pen.wash(palette.shade(_SMOKE, 0.6 + n % 4 / 5), 230 * min(1.0, 2 * fading), puff, reach * (0.1 + 0.2 * spread))
    for colour, part in _FIRE if fraction < 0.6 else ():
        size = reach * 0.75 * part * math.sin(math.pi * math.sqrt(fraction / 0.6))
        pen.area(colour, 240, [at.ahead(n * 20 + 90 * part, size * (0.68 + n * 7 % 5 / 12)).xy for n in range(18)])
    for n in range(22):
        scrap = at.ahead(n * _GOLDEN_ANGLE, reach * spread * (0.4 + n % 5 / 8))
        tumbled = [scrap.ahead(n * 50 + 700 * fraction, side * _unit(pen) * 0.35) for side in (1, -1)]
        pen.line(_DEBRIS[n % 3], tumbled, 1 + 4 * fading, edged=True)


def dice(pen: Pen, at: Point, throws: Sequence[Roll], fraction: float) -> None:
    """They roll in under the figure. One that has failed is dark."""
    faces = [
        (face, throw.passed or (throw.at_least is None and throw.at_most is None))
        for throw in throws
        for face in throw.faces
    ][:_MOST_DICE]
    side, step, (x, y) = pen.layout.px(17), pen.layout.px(22), pen.camera.pixel(at)
    row = pygame.Rect(0, 0, step * len(faces), step).move_to(
        midtop=(x, y + 1.4 * _unit(pen) * pen.camera.zoom + step / 2)
    )
    row.clamp_ip(pen.camera.rect)
    for n, (face, counts) in enumerate(faces):
        box = pygame.Rect(row.x + n * step + 2, row.y + 2, side, side)
        draw_tumbling(pen.surface, box, face, counts, max(0.0, 1 - fraction / _SETTLED))
