"""A patrol's route and its steps, chalked on the table."""

from functools import lru_cache

from commandos.games.mission.sentries.script import Face, Go, Script, Sweep, Wait
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Path, Point, length, split
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen


def draw_route(pen: Pen, table: Table, group: Group, picked: bool, way: Path) -> None:
    colour = group_colour(table, group.id)
    if picked:
        pen.line(colour, way, 2.5, edged=True)
    else:
        pen.dashes(palette.shade(colour, 0.9), way, 1.4, 4)
    for at, bearing in _arrows(way):
        pen.chevron(colour, at, bearing, 9 if picked else 6, 2.5 if picked else 1.5)
    _draw_steps(pen, group, colour, picked)


@lru_cache(maxsize=512)
def _arrows(way: Path) -> list[tuple[Point, float]]:
    flat, arrows = [Point(*point.xy) for point in way], list[tuple[Point, float]]()
    for mark in range(2, int(length(flat)), 5):
        *_earlier, before, here = split(flat, mark)[0]
        if not any(here.within(1, other) for other, _bearing in arrows):  # there and back, two would make a cross
            arrows.append((here, before.bearing(here)))
    return arrows


def _draw_steps(pen: Pen, group: Group, colour: Colour, picked: bool) -> None:
    here, waypoints, waits = group.start, 0, 0
    reach = pen.layout.px(28) / pen.camera.zoom
    for step in group.script.steps:
        match step:
            case Go(to):
                here, waypoints, waits = to, waypoints + 1, 0
                pen.dot(palette.NIGHT if picked else colour, to, 9 if picked else 2.5)
                if picked:
                    pen.text(str(waypoints), to, colour)
            case Face(bearing) if picked:
                pen.line(colour, [here.ahead(bearing, reach / 2), here.ahead(bearing, reach)], edged=True)
                pen.chevron(colour, here.ahead(bearing, reach), bearing, 8)
            case Sweep(first):
                pen.line(colour, [here.ahead(first + step.arc * n / 24, reach) for n in range(25)], 2 if picked else 1)
                pen.chevron(colour, here.ahead(first, reach), first - 90, 5, 1.5)
                pen.chevron(colour, here.ahead(first + step.arc, reach), first + step.arc + 90, 5, 1.5)
            case Wait() if picked:
                waits += 1
                pen.text(terms.script(Script((step,))), here, colour, 11, pen.layout.px(22 + 13 * waits))
