"""Random clicks, drags, keys, typing, dropped files and resizes, from every screen, in both languages."""

import os
import random
import shutil
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

import pygame

from commandos import file_types
from commandos.campaign.saving import CampaignFile
from commandos.editor.draft import Draft
from commandos.engine.i18n import LANGUAGES, set_language
from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.storage.bundled_scenarios import locate
from commandos.tournament.saving import TournamentFile
from tests.abuse import harness
from tests.ui.players import Players

FIXTURES = Path(__file__).parent.parent / "fixtures"
SITTING = 250  # inputs, before a new window is opened
OPENINGS = (
    *("menu", "menu", "menu", "editor", "editor", "farmyard", "manor", "bridge", "rooftops", "mill", "dwarf_fort"),
    *("open_field", "tower", "warg_hunt", "hidden_hobbits"),
    *sorted(path.name for path in FIXTURES.glob("*.json")),
)
SIZES = [(1024, 640), (1280, 720), (1, 1), (700, 1100), (1500, 641), (1920, 1080)]
NAMED_KEYS = "return escape tab space backspace delete up down left right home end f1 f5 f11"
KEYS = [*NAMED_KEYS.split(), "page up", "page down", *"abcdefghijklmnopqrstuvwxyz1234+-"]
TEXTS = ["0", "7", "12", "-3", "2,5", "1e999", "9" * 40, "Zoé", "<b>&{x}%s", " ", "\"'\\", "go 5 5; loop", "C3", "中😀"]
TEXTS += ["a\0b", "\n", "\u200b", "❤\ufe0f"]


def opening(name, home):
    if name.endswith(".json"):
        path = Path(shutil.copy(FIXTURES / name, home))
        return {"campaign": CampaignFile.open, "tournament": TournamentFile.open}.get(
            file_types.kind_of(path), game_files.load
        )(path)
    if name == "editor":
        return Draft.open(Path(shutil.copy(locate("mill"), home)))
    return None if name == "menu" else file_types.open_game(locate(name), 1)


class Monkey:
    """It never leaves its own folder: it types no slash, and does not walk through the file chooser."""

    def __init__(self, players, chance, home):
        self.players, self.chance, self.home = players, chance, home

    def pixel(self):
        chance, players = self.chance, self.players
        game = getattr(getattr(players.screen, "session", None), "_game", None)
        if game and hasattr(players.screen, "board") and chance.random() < 0.7:
            pieces = list(game.table.figures.values()) if isinstance(game, Mission) else game.table.fielded
            if pieces:
                spread = chance.choice([0, 0, 30, 90])
                return tuple(round(chance.gauss(each, spread)) for each in players.pixel(chance.choice(pieces).at.xy))
        return tuple(chance.randrange(side) for side in players.window.layout.size)

    def button(self):
        if controls := [each for each in self.players.buttons.values() if each.rect]:
            self.players.click(self.chance.choice(controls).rect.center, wait=False)

    def click(self):
        self.players.click(self.pixel(), self.chance.choice([1, 1, 1, 1, 2, 3]), wait=False)

    def half_a_drag(self):
        self.players.hover(at := self.pixel())
        kind = self.chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
        self.players.send(kind, pos=at, button=self.chance.choice([1, 1, 3]))

    def drag(self):
        button, start, end = self.chance.choice([1, 1, 3]), self.pixel(), self.pixel()
        self.players.hover(start)
        self.players.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        moved = (end[0] - start[0], end[1] - start[1])
        self.players.send(pygame.MOUSEMOTION, pos=end, rel=moved, buttons=(button == 1, False, button == 3))
        self.players.window.frame(0)
        self.players.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def key(self):
        name, held = self.chance.choice(KEYS), self.chance.choice([0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL])
        key = {"key": pygame.key.key_code(name), "unicode": name * (len(name) == 1), "scancode": 0}
        self.players.send(pygame.KEYDOWN, mod=held, **key)
        self.players.window.frame(0)
        self.players.send(pygame.KEYUP, mod=self.chance.choice([0, 0, held]), **key)

    def typing(self):
        self.players.send(pygame.TEXTINPUT, text=self.chance.choice(TEXTS))

    def wheel(self):
        turn = self.chance.choice([-3, -1, 1, 1])
        self.players.send(pygame.MOUSEWHEEL, x=0, y=turn, flipped=False, precise_x=0.0, precise_y=float(turn))

    def resize(self):
        width, height = self.chance.choice(SIZES)
        self.players.send(pygame.VIDEORESIZE, w=width, h=height, size=(width, height))

    def drop(self):
        source = self.chance.choice([*FIXTURES.iterdir(), locate("bridge"), locate("siege"), locate("crusade")])
        self.players.send(pygame.DROPFILE, file=shutil.copy(source, self.home / f"dropped{source.suffix}"))

    def fidget(self):
        moves = {self.button: 120, self.click: 110, self.key: 80, self.drag: 35, self.typing: 25, self.half_a_drag: 12}
        moves |= {self.wheel: 12, self.resize: 4, self.drop: 1}
        self.chance.choices(list(moves), list(moves.values()))[0]()
        self.players.window.frame(self.chance.choice([0.01, 0.1, 2.0]))


def sit(name, seed, inputs=SITTING):
    chance, home, visited = random.Random(seed), Path(os.environ["COMMANDOS_HOME"]), Counter()
    home.mkdir(exist_ok=True)
    set_language(chance.choice(LANGUAGES))
    players = Players(opening(name, home), SIZES[0])
    monkey = Monkey(players, chance, home)
    for _input in range(inputs):
        visited.update(["inputs", type(players.screen).__name__])
        monkey.fidget()
        if "path" in players.buttons:
            players.screen.close()
            players.window.frame(0)
        if players.screen.waits and chance.random() < 0.3:
            players.wait()
    return visited


if __name__ == "__main__":
    asked = harness.options(__doc__, inputs=100_000)
    seeds = range(asked.first_seed, asked.first_seed + asked.inputs // SITTING)
    sys.exit(harness.run(sit, zip(cycle(OPENINGS), seeds), asked.jobs))
