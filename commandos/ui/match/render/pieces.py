"""Figures and tokens on the table, and what is said of them."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import pygame

from commandos.engine.i18n import N_, _, labelled
from commandos.games.match.armies import Gear
from commandos.games.match.rules import hobbits, wargs
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Role, Token
from commandos.games.match.table import Table
from commandos.games.match.text.terms import GEAR, SPELLS, WARG_STATES, side_name, stat_line
from commandos.geometry.plane import Point
from commandos.ui.armies.renderer import COLOURS
from commandos.ui.art.emblems import SUPERSAMPLING, Emblem, stamp
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.palette import Colour, shade
from commandos.ui.toolkit.pen import Pen

SIDES = dict(zip(Side, COLOURS, strict=True))
PICKED = (255, 236, 110)
_ROLES = {Role.GENERAL: Emblem.CROWN, Role.WARG: Emblem.PAW, Role.HOBBIT: Emblem.RING}
_ARMS = {
    Gear.MOUNT: Emblem.HORSESHOE,
    Gear.SPEAR: Emblem.SPEAR,
    Gear.TWO_HANDED: Emblem.AXE,
    Gear.SHIELD: Emblem.SHIELD,
}


def emblem(figure: Figure) -> Emblem:
    model = figure.model
    marks = (
        (model.spells, Emblem.FLAME),
        (model.hero, Emblem.STAR),
        (model.terror, Emblem.FIST),
        (model.range and not model.is_cavalry, Emblem.BOW),
    )
    armed = next((mark for gear, mark in _ARMS.items() if gear in model.gear), Emblem.DAGGER)
    return _ROLES.get(figure.role) or next((mark for holds, mark in marks if holds), armed)


@lru_cache(maxsize=512)
def _base(colour: Colour, rim: Colour, ink: Colour, mark: Emblem, diameter: int) -> pygame.Surface:
    size = (diameter + 2) * SUPERSAMPLING
    image, centre, radius = pygame.Surface((size, size), pygame.SRCALPHA), (size / 2, size / 2), size / 2
    image.fill((*palette.NIGHT, 0))
    for paint, inset in (
        (palette.NIGHT, 0.0),
        (rim, 0.8 * SUPERSAMPLING),
        (colour, 0.8 * SUPERSAMPLING + 0.13 * radius),
    ):
        pygame.draw.circle(image, paint, centre, radius - inset)
    stamp(image, mark, centre, 1.15 * radius, ink)
    return pygame.transform.smoothscale(image, (diameter + 2,) * 2)


def draw_figure(pen: Pen, figure: Figure, at: Point, alpha: int = 255, dim: bool = False) -> None:
    """Exactly as large as its base, since contact is judged by eye."""
    colour, ink, mark = SIDES[figure.side], palette.PAPER, Emblem.DOWN if figure.prone else emblem(figure)
    rim = palette.BRASS if figure.model.hero else shade(colour, 1.45)
    if figure.is_hobbit:
        colour, rim, ink = palette.PAPER, colour, (150, 104, 10)
    if dim:
        colour, rim, ink = (shade(each, 0.62) for each in (colour, rim, ink))
    image = _base(colour, rim, ink, mark, max(4, round(2 * figure.radius * pen.camera.zoom)))
    image.set_alpha(alpha)
    pen.surface.blit(image, image.get_rect(center=pen.camera.pixel(at)))


def ring(pen: Pen, figure: Figure, colour: Colour, at: Point | None = None, width: float = 1.6) -> None:
    pen.ring(colour, at or figure.at, figure.radius + 2 / pen.camera.zoom, width)


def draw_token(pen: Pen, token: Token, at: Point | None = None) -> None:
    pen.ring(shade(SIDES[token.side], 1.4), at or token.at, hobbits.NOTICED + hobbits.RADIUS, 1, dashed=True)
    _draw_counter(pen, token, at or token.at)


def _draw_counter(pen: Pen, token: Token, at: Point, scale: float = 1.0) -> None:
    pen.dot(palette.AMBER if token.marked else palette.PAPER, at, 10.5 * scale)
    pen.dot(SIDES[token.side], at, 8 * scale)
    pen.text(str(token.number), at, size=round(12 * scale))


def draw_figures(pen: Pen, table: Table, moving: Collection[str]) -> None:
    fielded, small = table.fielded, min(1.0, pen.camera.zoom / 9)
    for warg in (each for each in wargs.lurking(table) if each.id not in moving):
        pen.ring(shade(SIDES[Side.WILD], 1.5), warg.at, wargs.SCENT + warg.radius, 1, dashed=True)
    for token in table.state.tokens:
        draw_token(pen, token)
    for each in fielded:
        if each.is_hobbit:
            pen.wash(palette.PAPER, 90, each.at, 2.6 * each.radius)
    for each in fielded:
        draw_figure(pen, each, each.at)
    for token in table.state.tokens:  # its number must show, even from under a base
        if any(each.at.distance(token.at) < each.radius + 4 / pen.camera.zoom for each in fielded):
            _draw_counter(pen, token, token.at.ahead(0, 14 / pen.camera.zoom), 0.75)
    for each in (each for each in fielded if each.id not in moving):
        for foe in (foe for foe in table.named(each.foes) if each.id < foe.id):
            pen.dot(palette.AMBER, each.at.ahead(each.at.bearing(foe.at), each.radius), 1 + 2 * small)
        marks = (
            (each.shielding, Emblem.SHIELD, palette.NOISE),
            (each.transfixed, Emblem.SPIRAL, palette.AMBER),
            (each.wounds < each.model.wounds, Emblem.CROSS, palette.RED),
        )
        for n, (_holds, mark, colour) in enumerate(mark for mark in marks if mark[0]):
            pen.badge(mark, colour, each.at.ahead(45 + 80 * n, each.radius), 1.5 + 3 * small)


def _states(table: Table, figure: Figure) -> Iterator[str]:
    for holds, words in (
        (figure.prone, N_("knocked down")),
        (figure.transfixed, N_("transfixed")),
        (figure.shielding, N_("shielding")),
    ):
        yield from [_(words).capitalize()] * holds
    if figure.wounds < figure.model.wounds:
        yield _("Wounds {left} of {all}", left=figure.wounds, all=figure.model.wounds)
    if figure.foes:
        yield _("Fighting {foes}", foes=table.name(*figure.foes))
    if figure.carrier:
        yield _("Held by {name}", name=table.figures[figure.carrier])
    if hobbit := table.burden(figure):
        yield _("Carrying {name}", name=hobbit)


def _rules(figure: Figure) -> Iterator[str]:
    model = figure.model
    yield from (_(words) for gear, words in GEAR.items() if gear in model.gear)
    if model.range:
        yield _(
            "Bow: {far} cm, Strength {strength}, after half a move at most.",
            far=model.range,
            strength=model.bow_strength,
        )
    if model.terror:
        yield _("Terrifying: it takes a courage test to charge it.")
    for name, effect in map(SPELLS.__getitem__, model.spells):
        yield labelled(_(name), _(effect))
    if figure.is_warg and figure.state in WARG_STATES:
        yield _(WARG_STATES[figure.state])
    if figure.is_hobbit:
        yield _("Hobbits never fight, and nobody may harm them.")


def describe(table: Table, figure: Figure) -> list[Note]:
    model = figure.model
    stores = [
        _("Might {might} · Will {will} · Fate {fate}", might=figure.might, will=figure.will, fate=figure.fate)
    ] * model.hero
    who = [
        side_name(figure.side),
        *[_("General")] * (figure.role is Role.GENERAL),
        *[_("{points} points", points=model.points)] * (model.points > 1),
    ]
    return [
        Note(str(figure)),
        Note(stat_line(model)),
        *(Note(each, palette.BRASS) for each in stores),
        *(Note(each, palette.AMBER) for each in _states(table, figure)),
        *(Note(each, palette.FADED) for each in (*_rules(figure), " · ".join(who))),
    ]
