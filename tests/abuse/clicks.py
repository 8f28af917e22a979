"""Random clicks, drags, keys, typing, pasting, dropped files and resizes, from every screen, in both languages."""

import os
import random
import secrets
import sys
from collections import Counter
from contextlib import chdir, contextmanager
from itertools import cycle, repeat
from pathlib import Path
from unittest.mock import patch

import pygame

from commandos.engine.i18n import LANGUAGES, set_language
from commandos.games.mission.game import Mission
from commandos.storage.bundled_scenarios import locate
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.screen import GameScreen
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.scripts import system_files
from commandos.ui.toolkit.widgets import Entry
from tests.abuse import harness
from tests.abuse.confinement import confine
from tests.abuse.openings import FIXTURES, OPENINGS, inbox
from tests.editor.mutation import mutated
from tests.ui.players import Players

SITTING = 150  # inputs, before a new window is opened
SIZES = [(1024, 640), (1280, 720), (1, 1), (700, 1100), (1500, 641), (1920, 1080)]
NAMED_KEYS = "return escape tab space backspace delete up down left right home end f1 f5 f11"
KEYS = [*NAMED_KEYS.split(), "page up", "page down", *"abcdefghijklmnopqrstuvwxyz1234+-"]
TEXTS = ["0", "7", "12", "-3", "2,5", "1e999", "9" * 40, "Zoé", "<b>&{x}%s", " ", "\"'\\", "go 5 5; loop", "C3", "中😀"]
TEXTS += [
    "a\0b",
    "\n",
    "\u200b",
    "❤\ufe0f",
    "..",
    "check ledger; retour",
    "aller 26 12; itinéraire b: attendre; au tour 2: b",
]
TEXTS += ["; on attentif: b", "; si alerte: garder 9 9", "; route c:"]
WAYS_OUT = ("main_menu", "quit", "back", "menu", "load", "settings")
BASES = {"TableScreen", "BaseScreen", "MissionMode", "MatchMode", "Picking", "Planning", "Asked"}  # never on show


def _appeal(control, screen):
    """What leaves a screen or ends a phase is pressed less, or none would last."""
    ends_a_phase = getattr(control, "main", False) and not screen.covered
    return 0.2 if ends_a_phase or control.name in WAYS_OUT else 1


class Monkey:
    def __init__(self, players, chance, home):
        self.players, self.chance, self.home = players, chance, home
        self.pressed = Counter()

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
        """Those that it has pressed least are the likeliest."""
        if controls := [each for each in self.players.buttons.values() if each.rect]:
            weights = [_appeal(each, self.players.screen) / (1 + self.pressed[each.name]) for each in controls]
            [control] = self.chance.choices(controls, weights)
            self.pressed[control.name] += 1
            self.players.click(control.rect.center, wait=False)
            if isinstance(control, Entry):
                self.typing()

    def click(self):
        self.players.click(self.pixel(), self.chance.choice([1, 1, 1, 1, 2, 3]), wait=False)

    def shift_click(self):
        key = {"key": pygame.K_LSHIFT, "unicode": "", "scancode": 0}
        self.players.send(pygame.KEYDOWN, mod=pygame.KMOD_LSHIFT, **key)
        self.click()
        self.players.send(pygame.KEYUP, mod=0, **key)

    def linger(self):
        """For the work that is done in spare time."""
        self.players.send(self.chance.choice([pygame.WINDOWFOCUSGAINED] * 3 + [pygame.WINDOWFOCUSLOST]))
        self.players.hover(self.pixel())
        for _frame in range(3):
            self.players.window.frame(0.5)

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
        self._strike(self.chance.choice(KEYS), self.chance.choice([0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL]))

    def shortcut(self):
        if keys := [each.key for each in self.players.buttons.values() if getattr(each, "key", "")]:
            name = (key := self.chance.choice(keys)).removeprefix("ctrl+")
            self._strike(name, pygame.KMOD_LCTRL * (name != key))

    def paste(self):
        self._strike("v", pygame.KMOD_LCTRL)

    def _strike(self, name, held):
        key = {"key": pygame.key.key_code(name), "unicode": name * (len(name) == 1), "scancode": 0}
        self.players.send(pygame.KEYDOWN, mod=held, **key)
        if name.isdecimal():
            self.players.send(pygame.TEXTINPUT, text=name)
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

    def clipboard(self):
        letters = [path.read_text(encoding="utf-8") for path in sorted(inbox(self.home).glob("*.txt"))]
        return self.chance.choice(letters * len(TEXTS) + TEXTS)

    def drop(self):
        """One in four is damaged."""
        usual = [*sorted(FIXTURES.glob("*.*")), *map(locate, ("bridge", "siege", "crusade", "operation"))]
        source = self.chance.choice(sorted(inbox(self.home).iterdir()) * 4 * len(usual) + usual)
        data = mutated(source.read_bytes(), self.chance) if self.chance.random() < 0.25 else source.read_bytes()
        (path := self.home / f"dropped{source.suffix}").write_bytes(data)
        self.players.send(pygame.DROPFILE, file=str(path))

    def fidget(self):
        moves = {self.button: 150, self.click: 100, self.key: 50, self.drag: 35, self.typing: 15, self.half_a_drag: 12}
        moves |= {self.shortcut: 15, self.shift_click: 15, self.linger: 12, self.wheel: 12, self.paste: 4}
        moves |= {self.resize: 3, self.drop: 8 if any(inbox(self.home).iterdir()) else 1}
        self.chance.choices(list(moves), list(moves.values()))[0]()
        self.players.window.frame(self.chance.choice([0.01, 0.1, 2.0]))
        if not FileBrowser.last_folder.is_relative_to(self.home):  # the file chooser has walked out
            FileBrowser.last_folder = inbox(self.home)
            self.players.screen.close()
            self.players.window.frame(0)


@contextmanager
def shut_in(home, chance):
    """With no way to the desktop or its clipboard, and with seeds that can be drawn again."""
    with (
        chdir(home),
        patch("tempfile.tempdir", str(home)),
        patch("webbrowser.open"),
        patch("pygame.scrap.get_text") as clipboard,
        patch("pygame.scrap.put_text"),
        patch.object(FileBrowser, "last_folder", inbox(home)),
        patch.multiple(secrets, randbits=chance.getrandbits, randbelow=chance.randrange),
    ):
        yield clipboard


def _label(kind):
    return (
        f"screen: {kind.__name__}"
        if issubclass(kind, Screen)
        else f"mode: {kind.__module__.split('.')[2]} {kind.__name__}"
    )


def _derived(base):
    return [each for kind in base.__subclasses__() for each in (kind, *_derived(kind))]


def on_show():
    """Every screen and every input mode of the product."""
    kinds = (*_derived(Screen), *_derived(InputMode))
    return {_label(each) for each in kinds if each.__name__ not in BASES and each.__module__.startswith("commandos")}


def _in_use(screen):
    """An input mode counts only if the input can reach it."""
    mode = isinstance(screen, GameScreen) and screen._dialog in (None, screen._question) and screen.mode
    return [_label(type(each)) for each in (screen, mode) if each]


def sit(name, seed, inputs):
    chance, home, visited = random.Random(seed), Path(os.environ["COMMANDOS_HOME"]).resolve(), Counter()
    home.mkdir(exist_ok=True)
    opening, buttons = OPENINGS[name]
    set_language("en")
    with shut_in(home, random.Random(seed)) as clipboard:
        opened = opening(home, seed)
        set_language(chance.choice(LANGUAGES))
        (players := Players(opened, SIZES[0], at_the_title=True)).wait()
        players.press(*buttons.split())
        clipboard.side_effect = (monkey := Monkey(players, chance, home)).clipboard
        for _input in range(inputs):
            visited.update(["inputs", *_in_use(players.screen)])
            monkey.fidget()
            if players.screen.waits and chance.random() < 0.3:
                players.wait()
        if mode := getattr(players.screen, "input_mode", None):
            mode.put_away()  # with any raids that are still being played
    return visited


def trial(name, seed, inputs):
    system_files()  # first, since pygame asks another program for the fonts
    confine()
    return sit(name, seed, inputs)


if __name__ == "__main__":
    asked = harness.options(__doc__, inputs=100_000, sitting=SITTING, openings=list(OPENINGS))
    seeds = range(asked.first_seed, asked.first_seed + asked.inputs // asked.sitting)
    sys.exit(
        harness.run(trial, zip(cycle(asked.openings), seeds, repeat(asked.sitting)), asked.jobs, expected=on_show())
    )
