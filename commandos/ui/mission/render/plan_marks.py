"""What a commandos' player plans by, chalked on the table: a course, a patrol's rounds, the heads that a pebble turns."""

from collections.abc import Sequence
from itertools import groupby

from pygame import Rect

from commandos.engine.log import percent
from commandos.games.mission.queries.courses import Stop
from commandos.games.mission.queries.pebble_odds import Hearing
from commandos.games.mission.queries.timetables import Halt
from commandos.games.mission.rules.sight import ARC
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_A_GLANCE = 3.0  # inches of a turned cone


def draw_stops(pen: Pen, stops: Sequence[Stop], first_round: int) -> None:
    """Each is labelled with the round in which he reaches it."""
    colours = [palette.AMBER if each.snag else palette.GOOD if each.is_foreseen else palette.PAPER for each in stops]
    for stop, colour in zip(stops, colours, strict=True):
        pen.dashes(colour, stop.way, 2.5)
    for number, (stop, colour) in enumerate(zip(stops, colours, strict=True), first_round):
        pen.tag(f"{number} !" if stop.snag else str(number), stop.way[-1], colour, 11)


def draw_halts(pen: Pen, halts: Sequence[Halt], colour: palette.Colour) -> None:
    taken: list[Rect] = []
    for halt in halts:
        runs = (
            [number for _n, number in run]
            for _key, run in groupby(enumerate(halt.rounds), lambda each: each[1] - each[0])
        )
        label = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        pen.dot(colour, halt.at, 3)
        pen.tag(label, halt.at, colour, 12, pen.clear_of(taken, label, halt.at, 12, -pen.layout.px(22)))


def draw_hearing(pen: Pen, hearing: Hearing) -> None:
    colour = palette.RED if hearing.is_alerted else palette.NOISE
    for man in hearing.turned:
        rim = [man.at.ahead(man.facing + ARC * (n / 8 - 0.5), _A_GLANCE).xy for n in range(9)]
        pen.area(colour, 70, [man.at.xy, *rim], 1.5)
    for leader in hearing.turned[:1]:
        pen.tag(percent(hearing.hears), leader.at, colour, 12, -pen.layout.px(26))
