"""The shaded reach and the hover, in the window at 1280×720: `python -m tests.benchmarks.planning [MISSION…]`.

Every third quiet turn of each mission's stored game is opened, with fog and without. Each man and gait is chosen once,
and the mouse then visits places in and beyond his reach. The same turns are then opened afresh, and the window is left its spare
time before the first choice. Nothing is timed twice. It exits with 1 if a target is missed.
"""

import gc
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import numpy as np
import pygame
from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.orders import order_lines
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait
from commandos.storage.bundled_scenarios import locate, stored_game
from tests.record_win import stored_seed
from tests.ui.players import Players

FRAME = 1 / 60
MISSIONS = ("burglary", "manor", "harbour", "gorge")
FRAMES = {"reach at once": 3, "reach after a pause": 3, "hover": 1}  # the targets
HOVERS = 8  # for each man and gait


def quiet_turns(name, fog):
    scenario = load_scenario(locate(name))
    game = Mission(evolve(scenario, rules=evolve(scenario.rules, fog=fog)), stored_seed(name))
    for _number, line in order_lines(stored_game(locate(name)).read_text(encoding="utf-8")):
        try:
            game.apply(game.read(line))
        except Refusal:  # under fog, he may not know of the man that it names
            return
        if any(group.alert for group in game.table.groups.values()):
            return
        if line == "end" and game.acting is Side.PROTAGONIST and game.turn % 3 == 2:
            (twin := game.copy()).seat_bots(Side.ANTAGONIST)
            yield twin


def frame_after(players, pixel, clicks):
    """The whole frame that answers the mouse."""
    players.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * clicks:
        players.send(kind, pos=pixel, button=1)
    began = time.process_time()
    players.window.frame(0)
    return time.process_time() - began


def hover(players):
    """What the preview and its card take of one frame."""
    screen, surface, began = players.screen, players.window.surface, time.process_time()
    screen.input_mode._is_previewing = False
    screen.notes = screen._hover(screen.board.pen(surface), screen.cursor(screen.mouse))
    screen.own_hint(surface)
    return time.process_time() - began


def measure(game, chance, pauses):
    """Yields what each frame that first shows a reach took, and each hover: in its slowest frame, and in all of them."""
    players = Players(game)
    players.wait()
    if pauses:
        began = time.process_time()
        players.pause()
        yield "spare time", time.process_time() - began
    screen, board = players.screen, players.window.layout.board
    for figure in game.table.force(Side.PROTAGONIST):
        for target in (figure.id, *Gait):
            if (button := players.buttons.get(target)) and (button.why_not or button.lit):
                continue
            spent = frame_after(players, button.rect.center if button else players.pixel(figure.id), clicks=1)
            if screen.input_mode.reach is None:
                continue
            yield "reach after a pause" if pauses else "reach at once", spent
            for _hover in range(0 if pauses else HOVERS):
                x, y = players.pixel(figure.at.ahead(chance.uniform(0, 360), chance.uniform(1, 14)).xy)
                screen.mouse = min(max(x, board.left), board.right - 1), min(max(y, board.top), board.bottom - 1)
                spans = [hover(players)]
                while screen.input_mode._is_previewing:
                    spans.append(hover(players))
                yield from (("hover", max(spans)), ("whole card", sum(spans)))
                frame_after(players, screen.mouse, clicks=0)


def main(missions):
    met = True
    for fog in (False, True):
        spans, chance = defaultdict(list), random.Random(1)
        for pauses, name in product((False, True), missions):
            for kind, spent in (each for game in quiet_turns(name, fog) for each in measure(game, chance, pauses)):
                spans[kind].append(spent)
        for kind, spent in spans.items():
            half, most, worst = np.percentile(spent, (50, 99, 100)) * 1000
            line = f"{len(spent)} times, median {half:.1f} ms, 99th percentile {most:.1f}, worst {worst:.1f}"
            if limit := FRAMES.get(kind, 0) * FRAME:
                line += f"; {np.mean(np.array(spent) < limit):.1%} within {limit * 1000:.1f}"
                met &= most < limit * 1000
            print(f"{'fog' if fog else 'open'}, {kind}: {line}")
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMMANDOS_HOME"] = home
        gc.freeze()  # as the command does
        sys.exit(not main(sys.argv[1:] or MISSIONS))
