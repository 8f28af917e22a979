"""Where each figure has been."""

from collections.abc import Sequence

from commandos.engine.events import Event
from commandos.games.mission.events import Moved
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen


def draw_trails(pen: Pen, table: Table, happened: Sequence[Event]) -> None:
    trails: dict[str, list[Point]] = {}
    for event in happened:
        for stride in event.strides if isinstance(event, Moved) else ():
            if not stride.turn:
                trails.setdefault(stride.figure, [stride.start]).append(stride.end)
    for name, trail in trails.items():
        figure = table.figures[name]
        if figure.is_commando:
            pen.line(palette.shade(palette.SIDES[figure.side], 1.6), trail, 2, edged=True)
        elif figure.group:
            pen.line(palette.shade(group_colour(table, figure.group), 0.8), trail, 1)
