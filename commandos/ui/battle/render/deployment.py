"""Where a side may set its pieces down, and where it may not."""

from functools import lru_cache

import shapely
from attrs import frozen
from pygame import Rect
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from commandos.engine.i18n import _
from commandos.games.battle.rules import zones
from commandos.games.battle.scenario import Side
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import cm
from commandos.geometry.plane import Point
from commandos.geometry.stands import Block
from commandos.geometry.terrain_pieces import nearest_point
from commandos.ui.battle.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.pen import Pen

_CAPTION = 12


@frozen
class Room:
    """An input mode's selection. It is drawn on the ground, under the pieces."""

    zone: zones.Zone
    shunned: tuple[Block, ...]  # the enemies from whom it must keep away


def draw_zone(pen: Pen, table: Table, zone: zones.Zone, side: Side, alpha: int) -> None:
    left, top, right, bottom = zone
    pen.box(pieces.lettering(table.scenario, side), alpha, (left, top), (right, bottom), 1.5)


@lru_cache(maxsize=2)
def forbidden(shunned: tuple[Block, ...], size: Point) -> tuple[BaseGeometry, Point]:
    """With a place for its caption, well inside it and away from the enemy."""
    enemy = shapely.union_all([tile for each in shunned for tile in each.tiles])
    ground = enemy.buffer(zones.APART).intersection(shapely.box(0, 0, *size.xy))
    return ground, nearest_point(enemy.buffer(0.75 * zones.APART).boundary, Point(size.x / 2, size.y / 2))


def _caption(pen: Pen, at: Point, *lines: str) -> list[Rect]:
    boxes = [
        pen.tag_box(words, at, _CAPTION, pen.layout.px(16 * n - 8 * (len(lines) - 1))) for n, words in enumerate(lines)
    ]
    for words, box in zip(lines, boxes, strict=True):
        pen.tag(words, pen.camera.point(box.center), palette.PAPER, _CAPTION)
    return boxes


@lru_cache(maxsize=2)
def _allowed(room: Room, size: Point) -> tuple[BaseGeometry, Point | None]:
    """With a place for its caption, unless nothing is left of it."""
    ground: BaseGeometry = shapely.box(*room.zone)
    if room.shunned:
        ground = ground.difference(forbidden(room.shunned, size)[0])
    if ground.is_empty:
        return ground, None
    inside = polylabel(max(shapely.get_parts(ground), key=shapely.area), tolerance=1)
    return ground, Point(inside.x, inside.y)


def draw_room(pen: Pen, table: Table, room: Room) -> list[Rect]:
    """Green for either side, since a red army's own colour would read as forbidden. Returns what a label must not cover."""
    boxes = []
    if room.shunned:
        ground, at = forbidden(room.shunned, table.scenario.size)
        wash(pen.surface, pen.camera, [ground], palette.shade(palette.RED, 0.8), 40)
        boxes += _caption(pen, at, _("Forbidden ground"), _("enemy within {far}", far=cm(zones.APART)))
    ground, inside = _allowed(room, table.scenario.size)
    wash(pen.surface, pen.camera, [ground], palette.GOOD, 70)
    return boxes + (_caption(pen, inside, _("Deploy here")) if inside else [])
