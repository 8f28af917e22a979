"""The window at 1920×1080, at night, with 24 sentries: `python -m tests.benchmarks.screen`. Exits with 1 if a target is missed."""

import os
import statistics
import sys
import tempfile
import threading
import time

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from commandos.games.mission.rules import movement_cost
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import Point
from commandos.ui.window import Window
from tests.benchmarks.moves import camp, seconds
from tests.benchmarks.plain import random_table
from tests.games.mission.scenes import Scene, commando, entry, guard, wall

FRAME = 1 / 60
SIDE = 48


def night_table():
    """200 wall segments and four lights. The commando starts in a hut of his own, so that nobody is alerted."""
    eyes, lines = random_table(3, side=SIDE)
    walls = [wall(*line.coords) for line in lines]
    empty = Scene(*walls, commando(SIDE + 9, 24), size=(SIDE + 24, SIDE))
    floor = movement_cost.floor_for(empty.table, empty.fox)
    guards = [guard(*floor.nearest_room(cone.at).xy, cone.facing, f"guard{n}") for n, cone in enumerate(eyes)]
    lights = [entry("[[light]]", at=at) for at in ((12, 12), (36, 12), (12, 36), (36, 36))]
    return Scene(*walls, *guards, *lights, commando(SIDE + 9, 24), size=(SIDE + 24, SIDE), night=True).game


def timed(work, times):
    spans = []
    for n in range(times):
        start = time.perf_counter()
        work(n)
        spans.append(time.perf_counter() - start)
    return statistics.median(spans)


def hover(window):
    """The preview alone: the way, the imagined move and its card."""
    screen, surface = window.screen, window.surface

    def preview(n):
        screen.mouse = tuple(map(round, screen.board.camera.pixel(Point(SIDE + 9, 24).ahead(n * 7, 2 + n % 9))))
        screen._hover(screen.board.pen(surface), screen.cursor(screen.mouse))

    return timed(preview, 120)


def frames_after(scale, **change):
    """Of the board alone, in processor time, until it has caught up."""
    game, _size = camp(scale)
    window = Window(game, (1920, 1080))
    window.frame(0)
    game.table.change_site(**{name: make(game.scenario.terrain) for name, make in change.items()})
    board, view, spent = window.screen.board, game.view(Side.PROTAGONIST), []
    while not spent or board.behind:
        spent.append(seconds(board.draw, window.surface, view))
    return spent


def idle(window, span=3):
    """The share of one core that the real loop takes with no input."""
    for _frame in range(60):  # until its spare time is used up
        window.frame(1)
    threading.Timer(span, setattr, (window, "open", False)).start()
    start = time.process_time()
    window.run()
    return (time.process_time() - start) / span


def main():
    window = Window(night_table(), (1920, 1080))
    window.frame(0)
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))  # so that the flames flicker
    preview, resting = hover(window), idle(window)
    print("1920×1080, night, 24 sentries, 200 wall segments (medians)")
    print(f"  a hover preview          {preview * 1000:6.1f} ms  (target: under {FRAME * 1000:.1f})")
    print(f"  an idle window           {resting:6.1%} of a core")
    changes = {
        "a door": {"opened": lambda pieces: frozenset({len(pieces) - 1})},
        "a breach": {"breaches": lambda pieces: (Breach(0, pieces[0].points[0], 3.0),)},
    }
    for name, change in changes.items():
        usual, large = (frames_after(scale, **change) for scale in (1, 10))
        print(f"  after {name:<19}{max(usual) * 1000:6.1f} ms  the slowest of {len(usual)} frames")
        print(f"    on ten times the table {max(large) * 1000:6.1f} ms  the slowest of {len(large)}")
    return preview < FRAME and resting < 0.05


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMMANDOS_HOME"] = home
        sys.exit(not main())
