"""A patrol's route and its steps, chalked on the table."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect

from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries import door_duty, script_edits
from commandos.games.mission.sentries.checks import Thing, thing_of
from commandos.games.mission.sentries.script import (
    Check,
    DoorState,
    Face,
    Go,
    Guard,
    Quarter,
    SetDoor,
    Sort,
    Step,
    Sweep,
    Watch,
)
from commandos.games.mission.sentries.script_notation import as_typed
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Path, Point, length, split
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render import markings
from commandos.ui.mission.render.duty_marks import duty_boxes, mark_boxes
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

_WORDS = 11
_DOORS = {DoorState.OPEN: Emblem.DOORWAY, DoorState.SHUT: Emblem.DOOR, DoorState.LOCK: Emblem.LOCK}
_DOOR_WORDS = {
    DoorState.OPEN: N_("open the door"),
    DoorState.SHUT: N_("shut the door"),
    DoorState.LOCK: N_("lock the door"),
}
_WATCHES = {
    Quarter.FRONT: N_("{name} watches the front"),
    Quarter.LEFT: N_("{name} watches the left"),
    Quarter.RIGHT: N_("{name} watches the right"),
    Quarter.REAR: N_("{name} watches the rear"),
}


def draw_route(pen: Pen, table: Table, group: Group, picked: bool, way: Path) -> None:
    draw_way(pen, table, group, picked, way)
    if picked:
        label_steps(pen, table, group)


def draw_way(pen: Pen, table: Table, group: Group, picked: bool, way: Path) -> None:
    """Its lines and signs. Where there are several, they all come before any label."""
    colour = markings.group_colour(table, group.id)
    if picked:
        pen.line(colour, way, 2.5, edged=True)
    else:
        pen.dashes(palette.shade(colour, 0.9), way, 1.4, 4)
    for at, bearing in _arrows(way):
        pen.chevron(colour, at, bearing, 9 if picked else 6, 2.5 if picked else 1.5)
    _draw_steps(pen, table, group, colour, picked)


def label_steps(pen: Pen, table: Table, group: Group) -> None:
    colour = markings.group_colour(table, group.id)
    for line, box in captions(pen, table, group):
        pygame.draw.rect(pen.surface, palette.NIGHT, box, border_radius=pen.layout.px(4))
        text_drawing.write(pen.surface, line, pen.layout.px(_WORDS), colour, bold=True, center=box.center)
    if isinstance(post := group.script.on_alerte, Guard):
        pen.badge(Emblem.SHIELD, palette.RED, post.at, 10)


def draw_other_route(pen: Pen, colour: Colour, way: Path, stops: Sequence[Point]) -> None:
    """One that the picked group is not on. A stretch that is walked both ways is drawn once, or its dashes would join."""
    for stretch in {frozenset(pair): pair for pair in pairwise(way)}.values():
        pen.dashes(palette.NIGHT, stretch, 3, 7)
        pen.dashes(colour, stretch, 1, 7)
    for stop in stops:
        pen.dot(colour, stop, 3)


def label_other_route(pen: Pen, colour: Colour, name: str, stops: Sequence[Point], taken: list[Rect]) -> None:
    if stops:
        words = route_label(name)
        pen.tag(words, stops[0], colour, _WORDS, pen.clear_of(taken, words, stops[0], _WORDS, pen.layout.px(14)))


def route_label(name: str) -> str:
    return terms.route(name).capitalize()


@lru_cache(maxsize=512)
def _arrows(way: Path) -> list[tuple[Point, float]]:
    flat, arrows = [Point(*point.xy) for point in way], list[tuple[Point, float]]()
    for mark in range(2, int(length(flat)), 5):
        *_earlier, before, here = split(flat, mark)[0]
        if not any(here.within(1, other) for other, _bearing in arrows):  # there and back, two would make a cross
            arrows.append((here, before.bearing(here)))
    return arrows


def draw_sweep(pen: Pen, colour: Colour, at: Point, sweep: Sweep, reach: float, width: float = 2) -> None:
    """From a dot where it begins to an arrowhead where it turns back."""
    arc = [at.ahead(sweep.first + sweep.sign * sweep.arc * n / 24, reach) for n in range(25)]
    pen.line(colour, arc, width, edged=width > 1)
    pen.dot(colour, arc[0], 1.5 + width)
    pen.chevron(colour, arc[-1], sweep.last + sweep.sign * 90, 5, 1.5)


def _draw_steps(pen: Pen, table: Table, group: Group, colour: Colour, picked: bool) -> None:
    script, here, waypoints = group.script.route(group.route), group.start, 0
    reach = pen.layout.px(28) / pen.camera.zoom
    for step in script.steps:
        match step:
            case Go(to):
                here, waypoints = to, waypoints + 1
                pen.dot(palette.NIGHT if picked else colour, to, 9 if picked else 2.5)
                if picked:
                    pen.text(str(waypoints), to, colour)
            case Face(bearing) if picked:
                pen.line(colour, [here.ahead(bearing, reach / 2), here.ahead(bearing, reach)], edged=True)
                pen.chevron(colour, here.ahead(bearing, reach), bearing, 8)
            case Sweep():
                draw_sweep(pen, colour, here, step, reach, 2 if picked else 1)
            case SetDoor(state) if (door := door_duty.door_of(table, step)) is not None:
                here = table.ground.pieces[door].points[0].towards(table.ground.pieces[door].points[-1], 0.5)
                if picked:
                    pen.badge(_DOORS[state], colour, here, 8)
            case Check() if picked and (thing := thing_of(table, step)):
                pen.dashes(colour, [here, thing.at], 1, 4)
                pen.badge(Emblem.EYE, colour, thing.at.ahead(thing.at.bearing(here), reach / 1.5), 7)


def captions(
    pen: Pen, table: Table, group: Group, route: str | None = None, before: int | None = None
) -> Iterator[tuple[str, Rect]]:
    """Of its steps and its post in Alerte, or of the steps `before` a waypoint. By default, the route is the one that it is on."""
    script, taken = group.script.route(route or group.route), names_boxes(pen, table)
    for waypoint, stop in enumerate(script_edits.waypoints(script, group.start)[:before]):
        steps = (script.steps[n] for n in script_edits.stay(script, waypoint))
        lines = [caption(table, step) for step in steps if not isinstance(step, Go | Face)]
        yield from zip(lines, caption_boxes(pen, taken, stop, lines), strict=True)
    if before is None and isinstance(post := group.script.on_alerte, Guard):
        words = _("guarded in Alerte")
        yield words, caption_boxes(pen, taken, post.at, [words])[0]


def names_boxes(pen: Pen, table: Table) -> list[Rect]:
    """Those of the duties and of the zones."""
    return [*duty_boxes(pen, table), *markings.caption_boxes(pen, table)]


def patrol_boxes(pen: Pen, table: Table) -> list[Rect]:
    """What the sentries cover, with the captions of their steps and of the zones."""
    men = (pen.layout.around(pen.camera.pixel(man.at), 26) for man in table.force(Side.ANTAGONIST))
    steps = (box for group in table.groups.values() for _line, box in captions(pen, table, group))
    return [*men, *steps, *markings.caption_boxes(pen, table)]


def defence_boxes(pen: Pen, table: Table) -> list[Rect]:
    """All that may be written of the duties and the steps: in the set-up, in the editor or on paper."""
    patrols = patrol_boxes(pen, table)
    return [*patrols, *duty_boxes(pen, table), *mark_boxes(pen, table, patrols)]


def thing_name(thing: Thing) -> str:
    return str(thing.name) or {Sort.DOOR: _("the door"), Sort.LIGHT: _("the light")}.get(thing.sort, thing.id)


def caption(table: Table, step: Step) -> str:
    """A step in a few words, with the names that the table shows."""
    match step:
        case Check() if thing := thing_of(table, step):
            return _("check: {thing}", thing=thing_name(thing))
        case SetDoor(state):
            return _(_DOOR_WORDS[state])
        case Watch(figure, quarter):
            return _(_WATCHES[quarter], name=table.figures.get(figure, figure))
        case Sweep(turns=None):
            return _("sweep for ever")
        case Sweep(turns=int(turns)):
            return ngettext("sweep for {count} turn", "sweep for {count} turns", turns)
    return as_typed(step)


def caption_boxes(
    pen: Pen, taken: list[Rect], stop: Point, lines: Sequence[str], size: int = _WORDS, pitch: int = 15
) -> list[Rect]:
    """One under another, below a waypoint; or above it or farther out, to stay on the board and cover nothing `taken`. They are then taken too."""
    if not lines:
        return []
    px, (x, y), port = pen.layout.px, pen.camera.pixel(stop), pen.camera.rect

    def stack(top: float) -> list[Rect]:
        widths = (text_drawing.width(line, px(size), True) + px(10) for line in lines)
        return [Rect(x - width / 2, top + n * px(pitch), width, px(pitch)) for n, width in enumerate(widths)]

    def flaws(boxes: list[Rect]) -> tuple[bool, int]:
        is_cut = any(box.top < port.top or box.bottom > port.bottom for box in boxes)
        return is_cut, sum(box.collidelist(taken) >= 0 for box in boxes)

    below, above = y + px(29), y - px(32) - len(lines) * px(pitch)
    boxes = min((stack(top) for n in range(6) for top in (below + n * px(pitch), above - n * px(pitch))), key=flaws)
    boxes = [box.clamp(port) for box in boxes] if port.collidepoint(x, y) else boxes
    taken += boxes
    return boxes
