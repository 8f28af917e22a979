"""A siege's wall: its battlements, its gate, the damage that they have taken, and the besieger's ladders."""

import pygame

from commandos.engine.i18n import _
from commandos.games.battle.profiles import Arm
from commandos.games.battle.scenario import Side, TerrainKind
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.games.battle.wall import HALF_THICK, RAMPART, Stretch, stretches
from commandos.geometry.plane import Point
from commandos.ui.art.vignettes import loose, picture, show
from commandos.ui.battle.render.pieces import STONE
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_OAK = (150, 98, 48)
_POINTED_AT = 2.5
# The masonry is drawn wider than the rules' line, or the defenders' stands would hide it all.
_WALK, _BATTLEMENTS, _GATEHOUSE = 2.3, 1.8, 5.0  # how far each reaches from that line
_FLAGSTONES = palette.shade(STONE, 0.72)


def _block(
    pen: Pen, colour: palette.Colour, left: float, right: float, half: float = HALF_THICK, y: float = RAMPART
) -> None:
    for shade, edge in ((palette.NIGHT, 0.25), (colour, 0.0)):
        pen.box(shade, 255, (left - edge, y - half - edge), (right + edge, y + half + edge))


def _stretch_under(table: Table, x: float) -> Stretch | None:
    return next((each for each in stretches(table.scenario) if each.left <= x < each.right), None)


def stretch_at(table: Table, at: Point) -> Stretch | None:
    """One that still stands."""
    found = _stretch_under(table, at.x) if abs(at.y - RAMPART) <= _POINTED_AT else None
    return found if found and found.life(table.neutrals.wall) else None


def draw(pen: Pen, table: Table) -> list[pygame.Rect]:
    """Returns what a label must not cover."""
    damage, marks = table.neutrals.wall, []
    for stretch in (each for each in stretches(table.scenario) if each.life(damage)):
        pen.box(palette.NIGHT, 70, (stretch.left, RAMPART), (stretch.right, RAMPART + _WALK + 1.2))
        _block(pen, _FLAGSTONES, stretch.left, stretch.right, _WALK)
    for x in range(0, round(table.scenario.size.x), 3):  # battlements, which must show at any zoom
        under = _stretch_under(table, x + 1)
        if not under or (under.life(damage) and not under.is_the_gate):
            _block(pen, STONE, x, x + 1.8, y=RAMPART + _BATTLEMENTS * bool(under))
        elif not under.is_the_gate:
            _block(pen, STONE, x + 0.5, x + 1.3, 0.4, RAMPART + (x * 7 % 5 - 2) * 1.1)
    for stretch in stretches(table.scenario):
        is_gate, stands = stretch.is_the_gate, bool(stretch.life(damage))
        words = [str(stretch)] * (is_gate and stands) + [_condition(table, stretch)] * (stretch.number in damage)
        if is_gate:
            marks.append(_draw_gate(pen, stretch, stands))
        if text := " · ".join(words):
            at, down = Point(stretch.at.x, RAMPART + (_GATEHOUSE if is_gate else _WALK)), pen.layout.px(9)
            pen.tag(text, at, palette.AMBER if stretch.number in damage else palette.PAPER, 11, down)
            marks.append(pen.text_box(text, at, 11, down).inflate(down, down))
    return marks


def _draw_gate(pen: Pen, gate: Stretch, stands: bool) -> pygame.Rect:
    """Its leaves lean out between two towers, clear of those who hold it. Returns what it covers."""
    top, foot, middle = RAMPART + HALF_THICK, RAMPART + _GATEHOUSE - 0.6, gate.at.x
    for left, right in ((gate.left + 3, middle), (middle, gate.right - 3)) if stands else ():
        _block(pen, _OAK, left + 0.2, right - 0.2, (foot - top) / 2, (foot + top) / 2)
        for x in (left + (right - left) * n / 5 for n in range(1, 5)):
            pen.line(palette.shade(_OAK, 0.55), [Point(x, top), Point(x, foot)], 1)
        pen.line(palette.NIGHT, [Point(left, foot - 1), Point(right, foot - 1)], 1)
    for x in (gate.left, gate.right):
        tower = picture(loose("miniatures/engine/gate_tower"), (26, 26), 0.155 * pen.camera.zoom)
        show(pen.surface, tower, pen.camera.pixel((x, RAMPART + 1.6)))
    (west, north), (east, south) = map(pen.camera.pixel, ((gate.left - 4, RAMPART - 2), (gate.right + 4, foot + 1)))
    return pygame.Rect(west, north, east - west, south - north)


def draw_ladders(pen: Pen, table: Table) -> None:
    for unit in (each for each in table.army(Side.ATTACKER) if each.profile.arm is Arm.INFANTRY):
        for stand in (each for each in unit.stands if table.land.is_at_the_wall(each, TerrainKind.HIGH_WALL)):
            for x in (stand.x - 0.5, stand.x + 0.5):
                pen.line(_OAK, [Point(x, RAMPART - 1), Point(x, RAMPART + 1.6)], 1.5, edged=True)
            for y in (RAMPART - 0.5, RAMPART + 0.3, RAMPART + 1.1):
                pen.line(_OAK, [Point(stand.x - 0.5, y), Point(stand.x + 0.5, y)], 1.5)


def _condition(table: Table, stretch: Stretch) -> str:
    if life := stretch.life(table.neutrals.wall):
        return _("Hits left: {life} of {hits}", life=life, hits=stretch.hits)
    return _("Broken gate") if stretch.is_the_gate else _("Breach")


def describe(table: Table, stretch: Stretch) -> list[Note]:
    return [Note(str(stretch), bold=True), Note(_condition(table, stretch)), Note(_(terms.BATTERING), palette.FADED)]
