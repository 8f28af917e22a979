"""The screen of any game: it sends each input to the current mode, and draws the table and its panels."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from attrs import evolve

from commandos.engine.events import narrate
from commandos.engine.i18n import _
from commandos.session.session import Session
from commandos.ui.game.bar import Pager, Place, draw_places, in_their_places
from commandos.ui.game.glossary import Glossary
from commandos.ui.game.header import draw_header, header_buttons
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.playback import Playback
from commandos.ui.game.registry import game_ui
from commandos.ui.game.renderer import Cursor, Frame, Pixel, Renderer
from commandos.ui.game.ruler import Ruler
from commandos.ui.game.table_screen import TableScreen
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.banners import draw_banner
from commandos.ui.toolkit.canvas import KeptParts
from commandos.ui.toolkit.cards import Note, draw_card
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.widgets import Button, Control, at

_HASTE = 4  # while Shift is held
_HURRIED_FRAME = 0.05  # seconds that are left to a bot whose turn is being skipped


class GameScreen(TableScreen[Renderer[Any]]):
    def __init__(self, app: App, session: Session[Any], briefed: bool = False) -> None:
        self.session, self._ui, session.notify = session, game_ui(session.kind), self.notify
        super().__init__(app, self._ui.renderer(session.view.scenario.size, app.layout.board, app.layout))
        self.panels, self.dialogs = self._ui.panels(self.board), self._ui.dialogs(self, session, self.board)
        self.ruler, self._pager = Ruler(self.board.length), Pager()
        self.input_mode: InputMode[Any] = InputMode(session, self.board, self.dialogs)
        self.board.is_fogged = session.fog
        self._glossary = Glossary(self.board, app.settings)
        self.notes: list[Note] = []
        self._banners: list[pygame.Rect] = []
        self._places: Sequence[Place] = ()  # they stay while the player waits, so that the bar does not blink
        self._start = self._seen = self._mode_key = object()  # what the playback and the mode were last made for
        self._hurried, self._kept_panels = False, KeptParts()
        if briefed:
            session.draw_curtain()
        else:
            self.open(self.dialogs.briefing)

    @property
    def playback(self) -> Playback[Any]:
        """It is first given what it has yet to hear of."""
        session = self.session
        if self._start is not session.start:
            self._start, past = session.start, session.log[: session.start.logged]
            halts = len(session.bots) < len(session.sides)
            self._playback = Playback(self.board, session.start.view, past, halts, self._glossary)
        if self._playback.final is not session.view:
            self._playback.add(session.take_events(), session.view, session.by_a_player)
        return self._playback

    @property
    def mode(self) -> InputMode[Any] | None:
        """The input mode, brought up to date, if a player can act now."""
        session = self.session
        if self.playback.playing or not session.waiting:
            return None
        if self._seen is not session.view:
            self._seen, (kind, moment) = session.view, self._ui.input_mode(session.view)
            if self._mode_key != (key := (kind, moment, session.viewer)):
                self._change_mode(kind, key)
            self.input_mode.refresh()
        return self.input_mode

    def _change_mode(self, kind: type[InputMode[Any]], key: object = None) -> None:
        last, self.input_mode = self.input_mode, kind(self.session, self.board, self.dialogs)
        self._mode_key, self._pager = key, Pager()
        self.input_mode.take_over(last)
        last.put_away()

    @property
    def busy(self) -> bool:
        session, playback = self.session, self.playback
        moving = playback.playing or not (session.waiting or session.over or session.curtain)
        working = session.unsaved or (moving and not playback.halted) or bool(self.mode and self.input_mode.busy)
        return self.board.behind or (self.dialogs.busy if self.covered else working or self._due() is not None)

    @property
    def bed(self) -> str | None:
        """Both players hear the curtain, so it is silent."""
        return None if self.session.curtain else self.board.bed(self.playback.view)

    def resize(self) -> None:
        super().resize()
        self.panels.free = pygame.Rect()

    def save_before_leaving(self) -> object:
        self.input_mode.hand_in()
        return self.session.autosave()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        self.input_mode.hand_in()
        return self.dialogs.holds_back(leave)

    # Time

    def tick(self, seconds: float) -> bool:
        """The clock stops under the menu, but not under a question."""
        runs = not self.covered or self._dialog == self._question
        return self.input_mode.attend() | (runs and self.session.tick(seconds))

    def stir(self, surface: pygame.Surface) -> list[pygame.Rect]:
        return [] if self.covered else self.board.stir(surface)

    def prepare(self) -> bool:
        return self.board.prepare() or bool(self.mode and self.input_mode.prepare())

    def own_update(self, seconds: float) -> None:
        if not self.covered:
            hurried = self.modifiers & pygame.KMOD_SHIFT or self.input_mode.hurries
            self._play_on(seconds * self.app.settings.speed * (_HASTE if hurried else 1))
        playback = self.playback
        if begun := playback.take_begun():
            self.panels.show_latest(playback)
            self._glossary.count(begun)
            self.app.sounds.play(map(self.board.sound, begun))
        is_followed = self.board.follow(playback.view, playback.current, waiting=self.mode is not None)
        if playback.current and not is_followed and (point := self.board.focus(playback.view, playback.current)):
            self.bring_into_view(point)
        if not self.mode and self.input_mode.is_spent:
            self._change_mode(InputMode)
        if not self.covered and (dialog := self._due()):
            if self.session.curtain:  # not even the camera may say where the last player was looking
                self.ruler.put_away()
                self.resize()
                self._places = ()
            if self.session.over and self.session.unsaved:  # nothing is played on under the verdict, so not saved
                self.session.autosave()
            self.open(dialog)
        if not self.covered and (mode := self.mode):
            mode.carry_on()
            mode.hand_in()
        self.dialogs.report_trouble()

    def _play_on(self, seconds: float) -> None:
        self.input_mode.hand_in()
        if self._hurried:
            self.session.hurry(_HURRIED_FRAME)
        session, playback = self.session, self.playback
        playback.advance(float("inf") if self._hurried else seconds)
        self._hurried &= session.bot_has_the_turn
        session.think()
        if not playback.playing or (session.bot_has_the_turn and playback.left < self._ui.bots_lead):
            session.step()
        elif playback.halted and session.unsaved:
            session.autosave()

    def _skip(self) -> None:
        """Past what has been played so far; and, against a bot that plays ahead, past the rest of its turn."""
        self._hurried = len(self.session.bots) == 1 and self._ui.bots_lead > 0
        self.playback.skip()
        self.input_mode.interrupt()

    def _due(self) -> Callable[[], Any] | None:
        return self.dialogs.due(self.playback.playing) or (self._question if self._question() else None)

    def _question(self) -> Any:
        return self.mode and self.input_mode.dialog()

    # Controls

    def controls(self) -> list[Control]:
        if self._dialog == self._question and not self._question():
            self.close()
        return super().controls()

    def own_controls(self) -> list[Control]:
        session, playback, mode = self.session, self.playback, self.mode
        if not self.panels.free:  # where its lists end is known only once they have been written
            self.panels.draw_sidebar(pygame.Surface((1, 1)), playback, playback.frame)
        cannot = None if mode and session.can_undo else _("Nothing can be taken back beyond the last die or discovery.")
        tools = [
            Button("undo", _("Undo"), session.undo, _("Take back the last order."), cannot, "ctrl+z"),
            self.ruler.button(),
            *self.input_mode.tools(in_command=mode is not None),
            Button("menu", _("Menu"), partial(self.open, self.dialogs.menu)),
        ]
        controls: list[Control] = [*header_buttons(tools, self.layout), *self.dialogs.shortcuts()]
        if mode:
            main = mode.main_button()
            buttons = self._bar_buttons(mode)
            mode.pointed = next((each.name for each in buttons if each.rect.collidepoint(self.mouse)), "")
            controls += [*buttons, *mode.controls(self.layout, self.panels.free)]
        elif session.over and not playback.playing:
            main = Button("verdict", _("Verdict"), partial(self.open, self.dialogs.verdict), key="return", main=True)
        elif playback.halted:
            main = Button("resume", _("Continue"), self._skip, key="space", main=True)
        else:
            main = Button("skip", _("Skip the animation"), self._skip, key="space")
        return [*controls, at(main, self.panels.main_button)]

    def _bar_buttons(self, mode: InputMode[Any]) -> list[Button]:
        buttons, self._places = mode.buttons(), mode.places()
        if (placed := in_their_places(buttons, self._places, self.layout)) is not None:
            return placed
        self._places = ()
        return self._pager.set(buttons, self.layout)

    # Mouse and keys

    def cursor(self, pixel: Pixel) -> Cursor:
        cursor = self.board.cursor(self.playback.view, pixel, ctrl=bool(self.modifiers & pygame.KMOD_CTRL))
        return evolve(cursor, shift=bool(self.modifiers & pygame.KMOD_SHIFT), on_the_table=self.over_the_table)

    def own_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.carrying and self.input_mode.TAKES_THE_WHEEL:
            self.input_mode.wheel(-event.y)
            return
        super().own_event(event)
        if event.type == pygame.MOUSEMOTION and self.carrying:
            self.input_mode.carry(self.cursor(self.mouse))

    def press(self, button: Button) -> None:
        if self.carrying and button.name.startswith("wheel"):  # the one thing that is done in the middle of a drag
            button.press()
        else:
            super().press(button)

    def scroll_sidebar(self, notches: int) -> None:
        self.panels.scroll(self.mouse, notches)
        self._kept_panels.forget()

    def click(self, button: int) -> None:
        mode, cursor = self.mode, self.cursor(self.mouse)
        if self.layout.sidebar.collidepoint(self.mouse):
            self.panels.click(self.mouse, self.input_mode)
            self._kept_panels.forget()
        elif mode and button == pygame.BUTTON_LEFT and self.layout.bar.collidepoint(self.mouse):
            if point := self.panels.click_bar(self.mouse, mode):
                self.bring_into_view(point)
        elif self.ruler.is_out and self.over_the_table:
            self.ruler.click(self.board.ruler_point(self.playback.view, cursor), button)
        elif not mode:
            self._skip()
        elif button == pygame.BUTTON_RIGHT:
            mode.right_click(cursor)
        elif button == pygame.BUTTON_LEFT and self.over_the_table:
            mode.click(cursor)

    def grab(self, pixel: Pixel) -> bool:
        return bool(self.mode) and not self.ruler.is_out and self.input_mode.grab(self.cursor(pixel))

    def drop(self) -> None:
        self.input_mode.drop(self.cursor(self.mouse))

    def let_go(self) -> None:
        if self.carrying:
            self.input_mode.let_go()
        super().let_go()

    def key(self, event: pygame.Event) -> None:
        mode, pressed = self.mode, event.key if event.type == pygame.KEYDOWN else None
        if pressed == pygame.K_ESCAPE:
            self.let_go()
            if not (self.ruler.put_away() or (mode and mode.cancel())):
                self.open(self.dialogs.menu)
        elif pressed == pygame.K_TAB and mode and not self.carrying and (point := mode.pick_next()):
            self.bring_into_view(point)
        else:
            self.input_mode.key(event)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        session, playback, mode, pen = self.session, self.playback, self.mode, self.board.pen(surface)
        cursor = self.cursor(self.mouse) if self.over_the_table and not (self.covered or self.panning) else None
        scene = mode.scene() if mode else playback.view
        selection = self.input_mode.selection(scene, cursor if mode else None)
        frame = evolve(playback.frame, scene=scene, alerts=playback.alerts, selection=selection)
        surface.set_clip(self.layout.board)
        self.board.draw_frame(pen, frame)
        if mode:
            mode.draw(pen)
        self.notes = self._hover(pen, cursor) if cursor else [] if self.covered else self.panels.hover(pen, self.mouse)
        self.board.draw_legend(pen)
        surface.set_clip(None)
        self._draw_alerts(surface)
        words = (mode.complaint or mode.instruction()) if mode else ""
        if not (mode or session.over) and (session.bot_has_the_turn or self.board.moment(scene).side in session.bots):
            words = _("The bot is playing. Hold Shift to hurry it.")
        self._draw_panels(surface, frame, mode, words)

    def _draw_panels(self, surface: pygame.Surface, frame: Frame[Any], mode: InputMode[Any] | None, words: str) -> None:
        """While pieces only move and the player does nothing, they are as they were in the last frame."""
        clock = math.ceil(self.session.time_left or 0)
        key = (frame.event, self.playback.left, words, clock, self.layout) if frame.event and not self.covered else None
        if self._kept_panels.show(surface, key):
            return
        draw_header(surface, self.board, self.session, frame.scene)
        self.panels.draw_bar(surface, frame, mode, words)
        draw_places(surface, self._places, self.layout)
        self.panels.draw_sidebar(surface, self.playback, frame, mode)
        if key and frame.event and self.board.only_moves(frame.event):
            self._kept_panels.keep(surface, key, [self.layout.header, self.layout.bar, self.layout.sidebar])

    def _hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        renderer, scene, mode = self.board, self.playback.view, self.mode
        if self.ruler.is_out:
            return self.ruler.hover(pen, renderer.ruler_point(scene, cursor))
        if self.playback.playing:
            return []
        if (notes := mode.hover(pen, cursor) if mode else []) or self.carrying:
            return notes
        if cursor.under:
            first, *more = renderer.describe(scene, cursor.under)
            return [Note(first.text, palette.PAPER, bold=True), *more]
        return [] if mode and mode.picked else renderer.describe_ground(scene, cursor.at)

    def _draw_alerts(self, surface: pygame.Surface) -> None:
        """At the top or the bottom of the table, whichever hides fewer figures."""
        self._banners, playback = [], self.playback
        if (alerts := playback.alerts) and not self.notice:
            told = [alerts[0].change, alerts[0].cause, *(alert.change for alert in alerts[1:2])]
            lines = [line.text for event in told if event and (line := narrate(event, playback.final))]
            lines += filter(None, [playback.explanation(alerts[0].change)])
            figures = self.panels.worth_seeing(playback.view, None, self.mouse)
            self._banners = [draw_banner(surface, self.layout, self.banner_room, lines, palette.RED, figures)]

    def own_hint(self, surface: pygame.Surface) -> None:
        if self.notes:
            worth_seeing = self.panels.worth_seeing(self.playback.view, self.mode, self.mouse)
            worth_seeing += 9 * self._banners + 99 * self.ribbons
            draw_card(surface, self.layout, self.notes, self.panels.cursor_box(self.mouse), worth_seeing)
