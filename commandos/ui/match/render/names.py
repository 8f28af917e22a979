"""What a match's labels say, and what they must not cover."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import pygame
from pygame import Rect

from commandos.engine.i18n import N_, _
from commandos.games.match.armies import Gear
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Role
from commandos.games.match.table import Table
from commandos.games.match.text.terms import side_name
from commandos.geometry.plane import Point
from commandos.ui.armies.labels import Label, Plate, bands
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.vignettes import show
from commandos.ui.match.render.pieces import SIDES, at_rest
from commandos.ui.toolkit.pen import Pen

_NEIGHBOURS = 7.0  # centimetres between the middles of two figures who share a label
_SIGN, _LARGE = 5, 1.9  # the radius of a sign; and that of a base whose figure needs none, in centimetres
_SIGNED = 6.0, 22.0  # pixels to the centimetre, between which there is both room and need for signs
_MOST_LINES = 3  # to a band; a larger one has a single line


def _plate(side: Side) -> Plate:
    return Plate(SIDES[side], pale=side is not Side.EVIL)


def sign(figure: Figure) -> Emblem:
    model = figure.model
    signs = {
        Emblem.CROWN: figure.role is Role.GENERAL,
        Emblem.RING: figure.is_hobbit,
        Emblem.FLAME: model.spells,
        Emblem.STAR: model.hero,
        Emblem.HORSESHOE: model.is_cavalry,
        Emblem.PAW: figure.is_warg or model.terror,
        Emblem.BOW: model.range,
        Emblem.SPEAR: Gear.SPEAR in model.gear,
        Emblem.AXE: Gear.TWO_HANDED in model.gear,
        Emblem.SHIELD: Gear.SHIELD in model.gear,
    }
    return next((emblem for emblem, is_his in signs.items() if is_his), Emblem.DAGGER)


def _state(figure: Figure) -> str:
    states = (
        (figure.prone, N_("knocked down")),
        (figure.transfixed, N_("transfixed")),
        (figure.shielding, N_("shielding")),
        (figure.wounds < figure.model.wounds, N_("wounded")),
    )
    return ", ".join(_(words) for holds, words in states if holds)


def labels(table: Table) -> Iterator[Label]:
    """Neighbours who are alike share one. Heroes come first, and then those who are in some state."""
    alike = defaultdict[tuple[bool, bool, Side, str, str, bool], list[Figure]](list)
    for each in table.fielded:
        state, fights = _state(each), bool(each.foes)
        alike[not each.model.hero, not (state or fights), each.side, str(each.model.name), state, fights].append(each)
    for (*_rank, side, name, state, fights), figures in sorted(alike.items()):
        rear = 180 if side is table.clock.south else 0
        for band in bands(figures, lambda one, other: not one.model.hero and one.at.within(_NEIGHBOURS, other.at)):
            first, spots = band[0], sorted(each.at for each in band)
            shown = spots if len(band) <= _MOST_LINES else [spots[len(spots) // 2]]
            words = f"{name} ×{len(band)}" if band[1:] else str(first)
            is_minor, plate = not (first.model.hero or state), _plate(side)
            yield Label(words, state, sign(first), plate, first.id, tuple(shown), first.radius, rear, fights, is_minor)


@lru_cache(maxsize=64)
def _disc(emblem: Emblem, plate: Plate, radius: int) -> pygame.Surface:
    image, middle = pygame.Surface((2 * radius + 2,) * 2, pygame.SRCALPHA), (radius + 1, radius + 1)
    pygame.draw.aacircle(image, plate.ink if plate.pale else plate.edge, middle, radius + 0.5)
    pygame.draw.aacircle(image, plate.ground, middle, radius)
    stamp(image, emblem, middle, 2 * round(0.85 * radius), plate.ink)
    return image


def draw_signs(pen: Pen, table: Table) -> None:
    """At the back of each footman's base, that of his label. His weapon is too small to tell until one is near."""
    radius = pen.layout.px(_SIGN)
    if _SIGNED[0] * pen.layout.scale <= pen.camera.zoom < _SIGNED[1]:
        for each in (each for each in table.fielded if each.radius < _LARGE and not each.model.hero):
            at = each.at.ahead(at_rest(table, each).facing + 180, each.radius)
            show(pen.surface, _disc(sign(each), _plate(each.side), radius), pen.camera.pixel(at))


def covered(pen: Pen, table: Table) -> Iterator[Rect]:
    for each in table.fielded:
        side = 2 * each.radius * pen.camera.zoom + pen.layout.px(_SIGN + 2)
        yield Rect(0, 0, side, side).move_to(center=pen.camera.pixel(each.at))
    yield from (pen.layout.around(pen.camera.pixel(each.at), 26) for each in table.state.tokens)


def roll_call(table: Table) -> Iterator[tuple[str, Plate, Point]]:
    return ((side_name(each.side), _plate(each.side), each.at) for each in table.fielded)
