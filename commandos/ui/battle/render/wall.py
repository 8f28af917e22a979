"""A siege's wall: its battlements, its gate, the damage that they have taken, and the besieger's ladders."""

import pygame

from commandos.engine.i18n import _
from commandos.games.battle.profiles import Arm
from commandos.games.battle.scenario import Side, TerrainKind
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.games.battle.wall import HALF_THICK, RAMPART, Stretch, stretches
from commandos.geometry.plane import Point
from commandos.ui.battle.render.pieces import STONE
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_OAK = (150, 98, 48)
_POINTED_AT = 2.5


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
    for x in range(0, round(table.scenario.size.x), 3):  # battlements, which must show at any zoom
        stretch = _stretch_under(table, x + 1)
        if not stretch or (stretch.life(damage) and not stretch.is_the_gate):
            _block(pen, STONE, x, x + 2)
        elif not stretch.is_the_gate:
            _block(pen, STONE, x + 0.5, x + 1.3, 0.4, RAMPART + (x * 7 % 5 - 2) * 0.6)
    for stretch in stretches(table.scenario):
        if stretch.is_the_gate:
            _draw_gate(pen, stretch, stands=bool(stretch.life(damage)))
        if stretch.number in damage:
            text, at = _condition(table, stretch), Point(stretch.at.x, RAMPART + 3.5)
            pen.text(text, at, palette.AMBER, 11)
            marks.append(pen.text_box(text, at, 11, 0))
    return marks


def _draw_gate(pen: Pen, gate: Stretch, stands: bool) -> None:
    for left, right in ((gate.left, gate.at.x), (gate.at.x, gate.right)) if stands else ():
        _block(pen, _OAK, left + 0.2, right - 0.2)
    for x in (gate.left - 1.5, gate.right + 1.5):
        _block(pen, STONE, x - 1.5, x + 1.5, 1.5)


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
