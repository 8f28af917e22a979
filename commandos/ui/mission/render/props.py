"""What lies on the table and can change: doors, windows, ropes, boats, lights, things to steal, traps and strips."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import pygame
import shapely

from commandos.engine.i18n import _
from commandos.games.mission.props import Boat, strip_shape
from commandos.games.mission.rules.traps import TRAP_REACH
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, TerrainKind, nearest_point
from commandos.ui.art.brush import OUTLINE, TIMBER, along
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.markings import caption_boxes
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import shade
from commandos.ui.toolkit.pen import Pen

DOOR, GLASS, ROPE, FLAME = (196, 132, 62), (168, 216, 238), (232, 212, 160), (255, 196, 84)
_HEIGHT = 11  # the size of its words
_PADLOCK = 6  # its radius


def padlock_at(camera: Camera, layout: Layout, table: Table, point: Point) -> Point | None:
    """The middle of the door whose padlock is drawn over this point. On a large table it overhangs both sides."""
    doors = table.ground.of(TerrainKind.DOOR)
    middles = (_middle(shape) for n, shape in doors.items() if n in table.site.locked - table.site.opened)
    return next((at for at in middles if at.within((layout.px(_PADLOCK) + 2) / camera.zoom, point)), None)


def _middle(shape: shapely.Geometry) -> Point:
    first, *_between, last = shapely.get_coordinates(shape).tolist()
    return Point(*first).towards(Point(*last), 0.5)


def draw_props(pen: Pen, table: Table) -> None:
    site = table.site
    for strip in site.strips:
        draw_strip(pen, strip)
    for boat in site.boats:
        draw_boat(pen, boat)
    for n, shape in table.ground.of(*OPENINGS).items():
        _draw_opening(pen, table, n, shape)
    for rope in site.ropes:
        pen.line(ROPE, [rope.link.foot, rope.link.top], 3, edged=True)
        pen.badge(Emblem.HOOK, palette.FADED if rope.short_by else ROPE, rope.link.top, 7)
    for trap in site.traps:
        draw_trap(pen, trap)
    for at in _put_out(table):
        pen.badge(Emblem.FLAME, palette.RAISED, at, 8, palette.FADED)
        reach = pen.layout.px(8) / pen.camera.zoom
        pen.line(palette.PAPER, [at.ahead(225, reach), at.ahead(45, reach)], 1.5)
    for light in site.lights:
        pen.wash(FLAME, 70, light.at, 0.6)
        pen.badge(Emblem.FLAME, OUTLINE, light.at, 8 if light.fixed else 6, FLAME)
        if light.dousable:
            pen.ring(palette.PAPER, light.at, pen.layout.px(12) / pen.camera.zoom, 1.5)


def draw_items(pen: Pen, table: Table) -> None:
    for _item, at in table.site.items:
        pen.badge(Emblem.CHEST, palette.BRASS, at, 9)
    for name, at, size, down in _item_captions(pen, table):
        pen.text(name, at, palette.BRASS, size, down)


def _put_out(table: Table) -> list[Point]:
    """Where the mission's own lights no longer burn."""
    burning = {light.at.xy for light in table.site.lights}
    return [light.at for light in table.scenario.lights if light.at.xy not in burning]


def describe_lamp(table: Table, at: Point, slack: float) -> list[Note]:
    if any(at.within(slack, lamp) for lamp in _put_out(table)):
        return [Note(_("This light has been put out."))]
    return [
        Note(
            _("A commando in contact can put this light out.") if light.dousable else _("This light cannot be put out.")
        )
        for light in table.site.lights
        if light.fixed and at.within(slack, light.at)
    ][:1]


def _item_captions(pen: Pen, table: Table) -> list[tuple[str, Point, float, float]]:
    return [(str(table.scenario.item(item).name or item), at, 11, pen.layout.px(17)) for item, at in table.site.items]


def prop_boxes(pen: Pen, table: Table) -> list[pygame.Rect]:
    """What no tag may cover: doors, traps, lights, and the items with their names."""
    marks = (
        *_doors(table.ground),
        *table.site.traps,
        *(light.at for light in table.site.lights),
        *(at for _item, at in table.site.items),
    )
    box = pen.layout.around((0, 0), 16)
    names = [pen.text_box(*caption) for caption in _item_captions(pen, table)]
    return names + [box.move(pen.camera.pixel(at)) for at in marks]


@lru_cache(maxsize=2)
def _doors(ground: MapShapes) -> list[Point]:
    return [_middle(shape) for shape in ground.of(TerrainKind.DOOR).values()]


def draw_heights(pen: Pen, table: Table, on_plates: bool = False) -> None:
    for words, at in _heights(pen, table):
        (pen.tag if on_plates else pen.text)(words, at, palette.NOISE, _HEIGHT)


def height_boxes(pen: Pen, table: Table) -> list[pygame.Rect]:
    return [pen.tag_box(words, at, _HEIGHT, 0) for words, at in _heights(pen, table)]


def _heights(pen: Pen, table: Table) -> Iterator[tuple[str, Point]]:
    """Each is in a corner of its roof where there is no caption, if it has one."""
    captions = caption_boxes(pen, table)
    for height, corners in _roof_corners(table.ground):
        words = inches(height)
        clear = (at for at in corners if pen.tag_box(words, at, _HEIGHT, 0).collidelist(captions) < 0)
        yield words, next(clear, corners[0])


@lru_cache(maxsize=2)
def _roof_corners(ground: MapShapes) -> list[tuple[float, list[Point]]]:
    found = []
    for surface in (each for each in ground.surfaces.values() if not each.shape.is_empty):
        (left, top, right, bottom), corners = surface.shape.bounds, []
        for (y, south), (x, east) in product(((top, 0.45), (bottom, -0.45)), ((left, 0.85), (right, -0.85))):
            corner = nearest_point(surface.shape, Point(x, y))
            corners.append(Point(corner.x + east, corner.y + south))
        found.append((surface.height, corners))
    return found


def draw_trap(pen: Pen, at: Point) -> None:
    pen.ring(shade(palette.RED, 0.9), at, TRAP_REACH, 1, dashed=True)
    pen.badge(Emblem.JAWS, OUTLINE, at, 9, palette.PAPER)


def draw_strip(pen: Pen, strip: tuple[Point, ...]) -> None:
    pen.dashes(palette.NOISE, [Point(x, y) for x, y in shapely.get_coordinates(strip_shape(strip)).tolist()], 1, 3)
    for n, (at, bearing) in enumerate(along(shapely.LineString([end.xy for end in strip]), 0.2)):
        scrap = at.ahead(bearing + 90, (n * 7 % 9 - 4) / 11)
        pen.line((GLASS, ROPE, palette.FADED)[n % 3], [scrap.ahead(n * 67, 0.1), scrap.ahead(n * 67, -0.1)], 2)


def draw_boat(pen: Pen, boat: Boat) -> None:
    for colour, part in ((OUTLINE, 1.06), (shade(TIMBER, 1.3), 1.0), (shade(TIMBER, 0.8), 0.84)):
        corners = [boat.at.ahead(boat.at.bearing(corner), boat.at.distance(corner) * part) for corner in boat.outline]
        pygame.draw.polygon(pen.surface, colour, [pen.camera.pixel(corner) for corner in corners])
    for ahead in (-0.25, 0, 0.22):
        thwart = boat.at.ahead(boat.facing, ahead * boat.hull.length)
        pen.line(
            shade(TIMBER, 1.3),
            [thwart.ahead(boat.facing + side, boat.hull.width * 0.45) for side in (90, -90)],
            0.2 * pen.camera.zoom / pen.layout.scale,
        )
    if boat.moored:
        pen.badge(Emblem.HOOK, ROPE, boat.outline[0], 6)


def _draw_opening(pen: Pen, table: Table, n: int, shape: shapely.Geometry) -> None:
    (ax, ay), *_between, (bx, by) = shapely.get_coordinates(shape).tolist()
    a, b, opened = Point(ax, ay), Point(bx, by), n in table.site.opened
    width = max(3.0, 0.2 * pen.camera.zoom / pen.layout.scale)
    if table.ground.pieces[n].kind is TerrainKind.WINDOW:
        for part in ([a, a.towards(b, 0.15)], [b.towards(a, 0.15), b]) if opened else ([a, b],):
            pen.line(GLASS, part, width * 0.7, edged=True)
    elif opened:
        pen.dashes(DOOR, [a, b], 1, 2)
        pen.line(DOOR, [a, a.ahead(a.bearing(b) + 80, min(1.2, a.distance(b)))], width * 0.7, edged=True)
    else:
        pen.line(DOOR, [a, b], width, edged=True)
        if n in table.site.locked:
            pen.badge(Emblem.LOCK, palette.BRASS, _middle(shape), _PADLOCK)
    for post in (a, b):
        pen.dot(OUTLINE, post, width * 0.45)
