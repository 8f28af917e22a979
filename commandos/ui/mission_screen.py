"""The screen of a mission: it sends each input to the camera, a panel or the current mode, and draws them all."""

import secrets
from collections.abc import Callable

import pygame
from attrs import evolve

from commandos.core.language import _, language, set_language
from commandos.mission.game import Mission
from commandos.mission.orders import Ready
from commandos.mission.wording.narration import narrate
from commandos.ui import palette
from commandos.ui.board import effects
from commandos.ui.board.board import Board
from commandos.ui.layout import Layout
from commandos.ui.modes.command import Command
from commandos.ui.modes.mode import Mode, Note
from commandos.ui.modes.routes import Routes
from commandos.ui.panels import dialogs
from commandos.ui.panels.banners import draw_banner
from commandos.ui.panels.bar import button_area, draw_bar
from commandos.ui.panels.cards import describe, draw_card
from commandos.ui.panels.header import draw_header
from commandos.ui.panels.sidebar import Sidebar
from commandos.ui.sitting import Sitting
from commandos.ui.widgets import Button, flow

_DRAG = 6  # pixels: any less is a click
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
_ZOOM_KEYS = {"+": 1, "-": -1}


class MissionScreen:
    def __init__(self, game: Mission, layout: Layout) -> None:
        self.layout = layout
        self.mouse = (-1, -1)
        self._pressed_at: tuple[int, int] | None = None
        self._dragging = False
        self.notes: list[Note] = []
        self._start(game)
        self.board = Board(self.sitting.view.scenario.size, layout.board, layout)

    def _start(self, game: Mission) -> None:
        self.sitting = Sitting(game)
        self.sidebar = Sidebar(self.layout)
        self.mode: Mode = Routes(self.sitting) if game.in_set_up else Command(self.sitting)
        self.dialog: Callable[[], dialogs.Dialog] | None = self._briefing
        self._turn: object = None
        self._last_picked: dict[object, str | None] = {}

    def resize(self, layout: Layout) -> None:
        self.layout = self.sidebar.layout = layout
        self.board.resize(layout.board, layout)

    @property
    def busy(self) -> bool:
        """Whether something is changing without any input."""
        return (
            bool(self.sitting.notice)
            or not (self.sitting.waiting or self.sitting.over)
            or self.sitting.playback.playing
        )

    def update(self, seconds: float) -> None:
        sitting = self.sitting
        sitting.update(seconds)
        if event := sitting.playback.current:
            self.sidebar.show_latest()
            point, camera = effects.focus(Mission.imagined(sitting.playback.view).table, event), self.board.camera
            if point and not camera.rect.collidepoint(camera.pixel(point)):
                self.board.camera = camera.centred(point)
        clock = sitting.view.clock
        turn = (clock.round, clock.side, clock.verdict)
        if sitting.playback.playing or sitting.in_set_up or turn == self._turn:
            return
        if sitting.over:
            self._turn, self.dialog = turn, self._verdict
        elif sitting.waiting:
            if self.mode.figure:
                self._last_picked[sitting.view.figures[self.mode.figure].side] = self.mode.figure
            self._turn, self.mode = turn, Command(sitting, self._last_picked.get(clock.side))

    # Buttons

    def buttons(self) -> list[Button]:
        if self.dialog:
            return self.dialog().buttons(self.layout)
        px, side = self.layout.px, self.layout.sidebar
        tools = [
            Button("briefing", _("Briefing"), lambda: self._open(self._briefing), key="f1"),
            self._language_button(),
        ]
        buttons = flow(tools, pygame.Rect(side.x, px(5), side.width, px(32)), self.layout, centred=True)
        if self.sitting.playback.playing or not (self.sitting.over or self._in_command):
            main = Button("skip", _("Skip the animation"), self.sitting.playback.skip, key="space")
        elif self.sitting.over:
            main = Button("verdict", _("Verdict"), lambda: self._open(self._verdict), key="return", main=True)
        else:
            main = self.mode.main_button()
            buttons += flow(self.mode.buttons(), button_area(self.layout), self.layout)
        return [*buttons, evolve(main, rect=self.sidebar.main_button)]

    @property
    def _in_command(self) -> bool:
        """Whether a player can act now, through the current mode."""
        clock = self.sitting.view.clock
        return self.sitting.waiting and (self.sitting.in_set_up or self._turn == (clock.round, clock.side, None))

    def press(self, button: Button) -> None:
        if button.why_not:
            self.sitting.tell(button.why_not)
        else:
            button.press()

    def _open(self, dialog: Callable[[], dialogs.Dialog] | None) -> None:
        self.dialog = dialog

    def _language_button(self) -> Button:
        other, name = ("en", "English") if language() == "fr" else ("fr", "Français")
        return Button("language", name, lambda: set_language(other))

    def _briefing(self) -> dialogs.Dialog:
        def play() -> None:
            self.dialog = None
            self.sitting.give(Ready())

        choices = [Button("close", _("Back to the game"), lambda: self._open(None), key="return", main=True)]
        if self.sitting.in_set_up:
            choices = [
                Button("play", _("Play"), play, key="return", main=True),
                Button("edit", _("Redraw the patrols first"), lambda: self._open(None)),
            ]
        return dialogs.briefing(self.sitting.view, self.sitting.table, [*choices, self._language_button()])

    def _verdict(self) -> dialogs.Dialog:
        again = Mission(self.sitting.view.scenario, secrets.randbits(32))
        choices = [
            Button("again", _("Play again"), lambda: self._start(again), main=True),
            Button("close", _("See the table"), lambda: self._open(None)),
            Button("quit", _("Quit"), lambda: pygame.event.post(pygame.Event(pygame.QUIT))),
        ]
        return dialogs.verdict(self.sitting.view, self.sitting.table, choices)

    # Mouse and keys

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._point(event)
        elif event.type == pygame.WINDOWLEAVE:
            self.mouse = (-1, -1)
        elif event.type == pygame.KEYDOWN and self.dialog:
            self.dialog = None if event.key == pygame.K_ESCAPE else self.dialog
        elif event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.MOUSEWHEEL and not self.dialog:
            if self.layout.sidebar.collidepoint(self.mouse):
                self.sidebar.scroll(self.mouse, event.y)
            elif self.layout.board.collidepoint(self.mouse):
                self.board.camera = self.board.camera.zoomed(1.2**event.y, self.mouse)

    def _point(self, event: pygame.Event) -> None:
        before, self.mouse = self.mouse, event.pos
        if event.type == pygame.MOUSEMOTION:
            if self._pressed_at and self.layout.board.collidepoint(self._pressed_at):
                self._dragging |= pygame.Vector2(event.pos).distance_to(self._pressed_at) > self.layout.px(_DRAG)
            if self._dragging:
                self.board.camera = self.board.camera.panned(event.pos[0] - before[0], event.pos[1] - before[1])
        elif event.button > pygame.BUTTON_RIGHT:  # the wheel, which has events of its own
            return
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed_at = None if self.dialog else event.pos
        else:
            if self._pressed_at and not self._dragging:
                self._click(event.button)
            self._pressed_at, self._dragging = None, False

    def _click(self, button: int) -> None:
        camera = self.board.camera
        if self.layout.sidebar.collidepoint(self.mouse):
            self.sidebar.click(self.mouse, self.mode.pick_group)
        elif not self._in_command:
            self.sitting.playback.skip()
        elif button == pygame.BUTTON_RIGHT:
            self.mode.cancel()
        elif button == pygame.BUTTON_LEFT and camera.table_rect.clip(camera.rect).collidepoint(self.mouse):
            self.mode.click(camera.point(self.mouse), self.board.figure_at(self.sitting.view, self.mouse))

    def _key(self, event: pygame.Event) -> None:
        camera = self.board.camera
        if event.key in _ARROWS:
            self.board.camera = camera.panned(*(self.layout.px(80) * way for way in _ARROWS[event.key]))
        elif event.unicode in _ZOOM_KEYS:
            self.board.camera = camera.zoomed(1.2 ** _ZOOM_KEYS[event.unicode], camera.rect.center)
        elif event.key == pygame.K_ESCAPE and self._in_command:
            self.mode.cancel()
        elif event.key == pygame.K_TAB and self._in_command:
            self.mode.pick_next()
            if self.mode.figure and not camera.rect.collidepoint(
                camera.pixel(at := self.sitting.view.figures[self.mode.figure].at)
            ):
                self.board.camera = camera.centred(at)

    # Drawing

    def draw(self, surface: pygame.Surface) -> None:
        playback, mode = self.sitting.playback, self.mode
        view = playback.view
        table = Mission.imagined(view).table
        figure = view.figures[mode.figure] if mode.figure and not view.clock.verdict else None
        figure = figure if figure and figure.side is view.clock.side and figure.in_play else None
        self.board.draw(surface, view, figure.id if figure else None, mode.group)
        pen = self.board.pen(surface)
        surface.set_clip(self.layout.board)
        for alert in playback.alerts:
            if alert.cause:
                effects.draw_cause(pen, table, alert.cause)
        if playback.current:
            effects.draw_effect(pen, table, playback.current, playback.fraction)
        self.notes = self._hover(surface)
        surface.set_clip(None)
        self._draw_banners(surface)
        draw_header(surface, self.layout, view)
        subject = view.groups[mode.group] if mode.group and self.sitting.in_set_up else figure
        draw_bar(surface, self.layout, subject, mode.instruction() if self._in_command else "")
        self.sidebar.draw(surface, table, playback, mode.group)
        if self.dialog:
            self.dialog().draw(surface, self.layout)

    def _hover(self, surface: pygame.Surface) -> list[Note]:
        camera = self.board.camera
        if self.dialog or self._dragging or not camera.table_rect.clip(camera.rect).collidepoint(self.mouse):
            return []
        under = self.board.figure_at(self.sitting.view, self.mouse)
        if self._in_command:
            return self.mode.hover(self.board.pen(surface), camera.point(self.mouse), under)
        return describe(self.sitting.table, under) if under and not self.sitting.playback.playing else []

    def _draw_banners(self, surface: pygame.Surface) -> None:
        playback = self.sitting.playback
        if self.sitting.notice:
            draw_banner(surface, self.layout, [self.sitting.notice], palette.AMBER)
        elif playback.alerts:
            first, *others = playback.alerts
            told = [first.change, first.cause, *(alert.change for alert in others)]
            lines = [line.text for event in told if event and (line := narrate(event, playback.view))]
            where = playback.view.figures[playback.view.groups[first.change.group].members[0]].at
            draw_banner(
                surface,
                self.layout,
                lines,
                palette.RED,
                low=self.board.camera.pixel(where)[1] < self.layout.board.centery,
            )

    def draw_hint(self, surface: pygame.Surface, button: Button | None) -> None:
        """Over everything else: what the button or the place under the cursor would do."""
        if button and (button.why_not or button.hint):
            notes = [Note(button.why_not, palette.AMBER) if button.why_not else Note(button.hint)]
            notes += [Note(_("Key: {key}", key=button.key.upper()), palette.FADED)] * (len(button.key) == 1)
            draw_card(surface, self.layout, notes, button.rect.inflate(0, self.layout.px(12)))
        elif not button:
            draw_card(surface, self.layout, self.notes, self._around(self.mouse, 64), self._worth_seeing())

    def _around(self, pixel: tuple[float, float], side: int) -> pygame.Rect:
        return pygame.Rect(0, 0, self.layout.px(side), self.layout.px(side)).move_to(center=pixel)

    def _worth_seeing(self) -> list[pygame.Rect]:
        """The tokens, and the way from the selected one to the cursor."""
        camera, figures = self.board.camera, self.sitting.view.figures
        points = [figure.at for figure in figures.values() if figure.left_by is None]
        if self.mode.figure:
            points += [figures[self.mode.figure].at.towards(camera.point(self.mouse), n / 6) for n in range(6)]
        return [self._around(camera.pixel(point), 36) for point in points]
