"""The screen of a tabletop game: it sends each input to the current hand, and draws the table and its panels."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.battle.text.terms import cm
from commandos.geometry.plane import Point
from commandos.ui.game.bar import Pager, draw_bar
from commandos.ui.game.battle_dialogs import Sheets
from commandos.ui.game.header import header_buttons
from commandos.ui.game.input_mode import Cursor, InputMode
from commandos.ui.game.panels import Standings, draw_header
from commandos.ui.game.registry import KITS, renderer_for
from commandos.ui.game.renderer import Renderer
from commandos.ui.game.ruler import Ruler
from commandos.ui.game.session import Seating
from commandos.ui.game.table_screen import Pixel, TableScreen, undo_button
from commandos.ui.mission.cards import draw_card
from commandos.ui.mission.input.mode import Note
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.widgets import Button, Control, at

_OPENED = 8  # lines of the log that open on their dice by themselves, after a player's order


class TabletopScreen(TableScreen[Renderer[Any], Standings]):
    def __init__(self, app: App, game: AnyGame, briefed: bool = False) -> None:
        super().__init__(app, renderer_for(game, app.layout.board, app.layout), Standings(app.layout))
        self.session = Seating(self.board, self.notify, app.storage)
        self.dialogs = Sheets(self, self.session, self.board)
        self.notes: list[Note] = []
        self.ruler, self._pager = Ruler(cm), Pager()
        self.input_mode: InputMode[Any] = InputMode(self.session, self.board, self.dialogs)
        self._stage_of_play: object = None
        self._seen: object = None
        if not briefed:
            self.open(self.dialogs.briefing)

    @property
    def in_command(self) -> bool:
        """Whether a player can act now. The hand is first brought up to date."""
        session = self.session
        if session.waiting and self._seen is not session.view:
            self._seen, now = session.view, KITS[self.board.game.KIND].input_mode(session.view)
            if now != self._stage_of_play:
                self._stage_of_play, self._pager = now, Pager()
                self.input_mode = now[0](session, self.board, self.dialogs)
            self.input_mode.refresh()
        return session.waiting

    @property
    def busy(self) -> bool:
        return not self.covered and (self.session.busy or (self.session.over and not self.dialogs.judged))

    def save_before_leaving(self) -> object:
        return self.session.autosave()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        return self.dialogs.holds_back(leave)

    def tick(self, seconds: float) -> bool:
        """The clock stops under the menu, but not behind the curtain."""
        return (not self.covered or self._dialog == self._question) and self.session.tick(seconds)

    def own_update(self, seconds: float) -> None:
        session = self.session
        if self.covered:
            return
        session.update(seconds * self.haste)
        playback = session.playback
        if begun := playback.take_begun():
            self.sidebar.show_latest()
            if (first := session.ordered_at) is not None:
                self.sidebar.unfolded = set(range(max(first, len(playback.shown) - _OPENED), len(playback.shown)))
            if self.app.settings.sound:
                self.app.sounds.play(map(self.board.sound, begun))
        if playback.current and (point := self.board.focus(playback.view, playback.current)):
            self.bring_into_view(point)
        if session.over and not (playback.playing or self.dialogs.judged):
            self.open(self.dialogs.verdict)
        elif self.in_command and self.input_mode.dialog():
            self.open(self._question)
        self.dialogs.report_trouble()

    def _question(self) -> Any:
        return self.input_mode.dialog()

    def controls(self) -> list[Control]:
        if self._dialog == self._question and not (self.in_command and self.input_mode.dialog()):
            self.close()
        return super().controls()

    def own_controls(self) -> list[Control]:
        session = self.session
        menu = Button("menu", _("Menu"), partial(self.open, self.dialogs.menu))
        tools = [undo_button(session.undo, session.can_undo), self.ruler.button(), menu]
        controls: list[Control] = [*header_buttons(tools, self.layout), *self.dialogs.shortcuts()]
        if self.in_command:
            main = self.input_mode.main_button()
            controls += self._pager.set(self.input_mode.buttons(), self.layout)
        elif session.over and not session.playback.playing:
            main = Button("verdict", _("Verdict"), partial(self.open, self.dialogs.verdict), key="return", main=True)
        else:
            main = Button("skip", _("Skip the animation"), session.skip, key="space")
        return [*controls, at(main, self.sidebar.main_button)]

    # Mouse and keys

    def cursor(self, pixel: Pixel) -> Cursor:
        point = self.board.camera.point(pixel)
        return Cursor(
            Point(round(point.x, 1), round(point.y, 1)),
            self.board.piece_at(self.session.playback.view, point),
            self.layout.px(10) / self.board.camera.zoom,
            bool(self.modifiers & pygame.KMOD_SHIFT),
            bool(self.modifiers & pygame.KMOD_CTRL),
        )

    def own_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.carrying:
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

    def click(self, button: int) -> None:
        if self.layout.sidebar.collidepoint(self.mouse):
            self.sidebar.unfold(self.mouse)
        elif self.ruler.is_out and self.over_the_table:
            self.ruler.click(self.cursor(self.mouse).at, button)
        elif not self.in_command:
            self.session.skip()
        elif button == pygame.BUTTON_RIGHT:
            self.input_mode.cancel()
        elif button == pygame.BUTTON_LEFT and self.over_the_table:
            self.input_mode.click(self.cursor(self.mouse))

    def grab(self, pixel: Pixel) -> bool:
        return self.in_command and not self.ruler.is_out and self.input_mode.grab(self.cursor(pixel))

    def drop(self) -> None:
        self.input_mode.drop(self.cursor(self.mouse))

    def let_go(self) -> None:
        super().let_go()
        self.input_mode.let_go()

    def key(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            return
        if event.key == pygame.K_ESCAPE:
            self.let_go()
            if not (self.ruler.put_away() or (self.in_command and self.input_mode.cancel())):
                self.open(self.dialogs.menu)
        elif (
            event.key == pygame.K_TAB
            and self.in_command
            and not self.carrying
            and (point := self.input_mode.pick_next())
        ):
            self.bring_into_view(point)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        session, renderer, input_mode = self.session, self.board, self.input_mode if self.in_command else None
        surface.set_clip(self.layout.board)
        pen, scene = session.playback.draw(surface), session.playback.view
        if input_mode:
            input_mode.draw(pen)
        pointed = self.over_the_table and not (self.covered or self.panning)
        self.notes = self._hover(pen, self.cursor(self.mouse)) if pointed else []
        surface.set_clip(None)
        side = renderer.moment(scene).side
        draw_header(
            surface, renderer, scene, "" if session.over and not session.playback.playing else session.player(side)
        )
        if input_mode:
            draw_bar(
                surface,
                self.layout,
                input_mode.card(),
                input_mode.complaint or input_mode.instruction(),
                palette.AMBER if input_mode.complaint else palette.PAPER,
            )
        else:
            draw_bar(
                surface,
                self.layout,
                None,
                _("The bot is playing. Hold Shift to hurry it.") * (side in session.bots and not session.over),
            )
        self.sidebar.draw(surface, renderer, session.playback)

    def _hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        renderer, playback = self.board, self.session.playback
        if self.ruler.is_out:
            return self.ruler.hover(pen, cursor.at)
        if playback.playing:
            return []
        if (notes := self.input_mode.hover(pen, cursor) if self.in_command else []) or self.carrying:
            return notes
        if cursor.under:
            first, *more = renderer.describe(playback.view, cursor.under)
            return [Note(first.text, palette.PAPER, bold=True), *more]
        return [] if self.in_command and self.input_mode.picked else renderer.describe_ground(playback.view, cursor.at)

    def own_hint(self, surface: pygame.Surface) -> None:
        camera, spots = self.board.camera, self.board.spots(self.session.playback.view) if self.notes else ()
        near = [pixel for pixel in map(camera.pixel, spots) if math.dist(pixel, self.mouse) < 30 * camera.zoom]
        near += 3 * [camera.pixel(each) for each in self.input_mode.spots()] if self.in_command else []
        cursor = self.around(self.mouse, 64).inflate(8 * camera.zoom, 8 * camera.zoom)
        draw_card(surface, self.layout, self.notes, cursor, [self.around(pixel, 16) for pixel in near])
