"""Two players at the window, with nothing but a mouse and a keyboard: every input is a pygame event."""

import time
import webbrowser
from pathlib import Path

import pygame

from commandos.engine.orders import order_lines
from commandos.games import game_files
from commandos.games.mission.rules.bombs import Plant
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.turn_sequence import End
from commandos.geometry.plane import Point
from commandos.ui.game.screen import GameScreen
from commandos.ui.window import Window
from tests.games.mission.scenes import Scene


class Players:
    def __init__(self, game=None, size=(1280, 720), at_the_title=False):
        """With no game, they begin at the menu."""
        self.window = Window(game, size)
        self.opened = []  # the addresses that would have gone to the desktop
        webbrowser.open = lambda address: not self.opened.append(address)
        if game is None and not at_the_title:
            self.window.show_menu()
        self.reads_on = True  # past the halt on an alert
        pygame.event.clear()
        self.window.frame(0)

    @property
    def screen(self):
        return self.window.screen

    @property
    def game(self):
        """The referee's knowledge, for the test to aim and to check with."""
        return self.screen.session._game

    @property
    def buttons(self):
        return {control.name: control for control in self.window.widgets.controls}

    @property
    def dialog(self):
        """The words on the dialog that lies over the screen."""
        dialog = self.screen.dialog.dialog
        return " ".join(text for row in (*dialog.head, *dialog.body) for text in (row.text, *row.cells))

    @property
    def card(self):
        return " ".join(note.text for note in self.screen.notes)

    @property
    def pixels(self):
        return pygame.image.tobytes(self.window.surface, "RGB")

    def send(self, kind, **values):
        pygame.event.post(pygame.Event(kind, **values))

    def wait(self):
        give_up = time.monotonic() + 120  # the bots think in another process
        while time.monotonic() < give_up:
            if playback := isinstance(self.screen, GameScreen) and self.screen.playback:
                playback.advance(0 if self.screen.covered else 1000)
            self.window.frame(0.01)
            if "resume" in self.buttons and self.reads_on:
                self.click(self.buttons["resume"].rect.center, wait=False)
            if not self.screen.waits and (not self.screen.busy or not playback):
                return self.window.frame(0)
            if self.screen.waits:
                time.sleep(0.02)  # leave the core to them
        raise AssertionError("the screen never came to rest")

    def pause(self):
        """Until the window has nothing left to do in its spare time."""
        self.wait()
        self.window.frame(1)
        while self.window._is_preparing:
            self.window.frame(0)

    def hover(self, pixel):
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.window.frame(0)

    def click(self, pixel, button=1, wait=True):
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.window.frame(0)
        if wait:
            self.wait()

    def drag(self, start, end):
        self.hover(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.hover(end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)
        self.wait()

    def type(self, name, text):
        self.press(name)
        self.send(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LCTRL, unicode="")
        self.send(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0, unicode="")
        for letter in text:
            self.send(pygame.TEXTINPUT, text=letter)
        self.key(pygame.K_ESCAPE)

    def slide(self, name, fraction):
        track = self.buttons[name].rect.inflate(-self.window.layout.px(20), 0)
        self.click((track.x + round(track.width * fraction), track.centery))

    def key(self, key, letter="", mod=0):
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=letter)
        self.wait()

    def press(self, *names):
        for name in names:
            while not self.buttons[name].rect and "more" in self.buttons:
                self.press("more")
            self.click(self.buttons[name].rect.center)

    def end_turn(self):
        self.press("end")
        if "go_on" in self.buttons:
            self.press("go_on")

    def pixel(self, target):
        """Where a figure, or an x and y on the table, is in the window."""
        point = self.game.table.figures[target].at if isinstance(target, str) else Point(*target)
        x, y = self.screen.board.camera.pixel(point)
        return round(x), round(y)

    def point_at(self, *targets):
        for target in targets:
            self.click(self.pixel(target))

    def give(self, order):
        """Give with the mouse what an orders file gives with a line."""
        if isinstance(order, End):
            self.end_turn()
            return
        self.point_at(order.figure)
        match order:
            case Move(_figure, gait, to):
                self.press(gait.value)
                self.point_at(to)
            case Charge(_figure, target, gait):
                self.press(gait.value)
                self.point_at(target)
            case Pebble(_figure, at):
                self.press("pebble")
                self.point_at(at)
            case Plant(_figure, delay):
                self.press("plant", f"plant_{delay}")
            case _:
                self.press(type(order).__name__.lower())


def seated(*pieces, start="play", **keys):
    """A scene on a 40 by 30 table, and its players just past the briefing."""
    scene = Scene(*pieces, start=False, size=(40, 30), **keys)
    scene.game.orders.clear()  # the forced dice would make it look like a game already begun
    players = Players(scene.game)
    players.press(start)
    return scene, players


def a_won_game():
    """A mission and the orders that win it with seed 1. They aim only at points that a mouse can hit."""
    won = game_files.load(Path(__file__).parents[1] / "fixtures" / "powder_store_won.json")
    return won.scenario, won.orders


def replay(players, text):
    """An orders file, by mouse. The turns that play themselves are left to do so."""
    ends = 0
    for _number, line in order_lines(text):
        order = players.game.read(line)
        ends += isinstance(order, End)
        if not isinstance(order, End) or players.game.orders.count("end") < ends:
            players.give(order)


def fumble(players, chance, steps, spots):
    """Clicks, drags, keys and buttons at random, mostly on or near `spots()`, for as long as the game goes on."""

    def pixel():
        x, y = players.pixel(chance.choice(spots() or [(9, 9)]))
        board, spread = players.window.layout.board, chance.choice([0, 0, 25, 120])
        x, y = (round(chance.gauss(each, spread)) for each in (x, y))
        return min(max(x, board.left), board.right - 1), min(max(y, board.top), board.bottom - 1)

    def button():
        barred = ("menu", "quit", "main_menu", "withdraw", "save", "settings", "load")
        if names := [name for name, each in players.buttons.items() if each.rect and name not in barred]:
            players.press(chance.choice(names))

    moves = [
        lambda: players.click(pixel(), chance.choice([1, 1, 1, 3])),
        lambda: players.drag(pixel(), pixel()),
        lambda: players.key(chance.choice([pygame.K_TAB, pygame.K_SPACE, pygame.K_SPACE, pygame.K_r])),
        button,
    ]
    for _step in range(steps):
        if players.game.acting:
            chance.choice(moves)()
