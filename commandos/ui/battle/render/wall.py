"""A siege's wall: its battlements, its gate, the damage that they have taken, and the besieger's ladders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_OAK = (150, 98, 48)
_POINTED_AT = 2.5
# The masonry is drawn wider than the rules' line, or the defenders' stands would hide it all.
_WALK, _BATTLEMENTS, _GATEHOUSE = 2.3, 1.8, 5.0  # how far each reaches from that line
_FLAGSTONES = palette.shade(STONE, 0.72)
_TEXT = 10
_GAPS = (3, 11, 19, 28, 39, 52)  # from the wall to a tag, in the layout's units


class Tag(NamedTuple):
    stretch: Stretch
    lines: list[str]
    box: pygame.Rect


def _block(
    pen: Pen, colour: palette.Colour, left: float, right: float, half: float = HALF_THICK, y: float = RAMPART
) -> None:
    for shade, edge in ((palette.NIGHT, 0.25), (colour, 0.0)):
        pen.box(shade, 255, (left - edge, y - half - edge), (right + edge, y + half + edge))


def _stretch_under(table: Table, x: float) -> Stretch | None:
    return next((each for each in stretches(table.scenario) if each.left <= x < each.right), None)


def stretch_at(table: Table, at: Point, camera: Camera, shown: Sequence[Tag]) -> Stretch | None:
    """One that still stands, pointed at on its masonry or on its tag."""
    under = _stretch_under(table, at.x) if abs(at.y - RAMPART) <= _POINTED_AT else None
    found = next((tag.stretch for tag in shown if tag.box.collidepoint(camera.pixel(at))), under)
    return found if found and found.life(table.neutrals.wall) else None


def draw(pen: Pen, table: Table) -> list[pygame.Rect]:
    """Returns what a label must not cover."""
    damage = table.neutrals.wall
    for stretch in (each for each in stretches(table.scenario) if each.life(damage)):
        pen.box(palette.NIGHT, 70, (stretch.left, RAMPART), (stretch.right, RAMPART + _WALK + 1.2))
        _block(pen, _FLAGSTONES, stretch.left, stretch.right, _WALK)
    for x in range(0, round(table.scenario.size.x), 3):  # battlements, which must show at any zoom
        under = _stretch_under(table, x + 1)
        if not under or (under.life(damage) and not under.is_the_gate):
            _block(pen, STONE, x, x + 1.8, y=RAMPART + _BATTLEMENTS * bool(under))
        elif not under.is_the_gate:
            _block(pen, STONE, x + 0.5, x + 1.3, 0.4, RAMPART + (x * 7 % 5 - 2) * 1.1)
    gates = (each for each in stretches(table.scenario) if each.is_the_gate)
    return [_draw_gate(pen, each, bool(each.life(damage))) for each in gates]


def tags(pen: Pen, table: Table, covered: Sequence[pygame.Rect]) -> list[Tag]:
    """The name and the damage of each stretch in view, as near to it as they can be without covering anything."""
    found, taken, port, damage = [], list(covered), pen.camera.rect, table.neutrals.wall
    for stretch in (each for each in stretches(table.scenario) if port.collidepoint(pen.camera.pixel(each.at))):
        lines = [str(stretch), *[_condition(table, stretch)] * (stretch.number in damage)]
        box = pen.tag_box(lines[0], stretch.at, _TEXT, 0)
        box.size = max(pen.tag_box(each, stretch.at, _TEXT, 0).width for each in lines), box.height * len(lines)
        places = (each.clamp(port) for each in _places(pen, stretch, box))
        taken.append(min(places, key=lambda place: len(place.collidelistall(taken))))
        found.append(Tag(stretch, lines, taken[-1]))
    return found


def _places(pen: Pen, stretch: Stretch, box: pygame.Rect) -> Iterator[pygame.Rect]:
    """Before the wall or behind it, and always abreast of the stretch."""
    x, top = pen.camera.pixel((stretch.at.x, RAMPART - _WALK))
    foot = pen.camera.pixel((stretch.at.x, RAMPART + (_GATEHOUSE + 0.4 if stretch.is_the_gate else _WALK)))[1]
    aside = max(0, ((stretch.right - stretch.left) * pen.camera.zoom - box.width) / 2)
    for gap in map(pen.layout.px, _GAPS):
        yield from (box.move_to(midtop=(x + way * aside, foot + gap)) for way in (0, -1, 1))
        yield from (box.move_to(midbottom=(x + way * aside, top - gap)) for way in (0, -1, 1))


def draw_tag(pen: Pen, tag: Tag) -> None:
    box, colour = tag.box, palette.AMBER if tag.lines[1:] else palette.PAPER
    pygame.draw.rect(pen.surface, palette.NIGHT, box, border_radius=pen.layout.px(4))
    for n, line in enumerate(tag.lines):
        pen.text(line, pen.camera.point(box.midtop), colour, _TEXT, (n + 0.5) * box.height / len(tag.lines))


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
