"""The window at 1920×1080, at night, with 24 sentries: `python -m tests.benchmarks.screen`. Exits with 1 if a target is missed."""

import multiprocessing
import os
import statistics
import sys
import tempfile
import threading
import time
from functools import partial
from itertools import product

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


def frames_after(scale, change):
    """Of the board alone, in processor time: the slowest until it has caught up, and an ordinary one.

    In an ordinary one, a move is being shown, so the cones and the figures are drawn afresh.
    """
    game, _size = camp(scale)
    window = Window(game, (1920, 1080))
    window.frame(0)
    board, table = window.screen.board, game.table

    during = partial(board.draw, window.surface, game.view(Side.PROTAGONIST), moving=True, move="a move")
    ordinary, pieces = statistics.median(seconds(during) for _frame in range(21)), game.scenario.terrain
    if change == "door":
        table.change_site(opened=frozenset({len(pieces) - 1}))
    else:
        table.change_site(breaches=(Breach(0, pieces[0].points[0], 3.0),))
    view, spent = game.view(Side.PROTAGONIST), []
    while not spent or board.behind:
        spent.append(seconds(board.draw, window.surface, view))
    return max(spent), ordinary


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
    met = preview < FRAME and resting < 0.05
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for change, scale in product(("door", "breach"), (1, 10)):
            slowest, ordinary = fresh.apply(frames_after, (scale, change))
            figures = (
                f"{slowest * 1000:5.1f} ms, or {slowest / ordinary:.1f} ordinary frames of {ordinary * 1000:.1f} ms"
            )
            print(f"  after a {change:<6} on {scale:>2} times the table {figures}", "(target: 3)" * (scale == 10))
            met &= scale == 1 or slowest <= 3 * ordinary
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMMANDOS_HOME"] = home
        sys.exit(not main())
