"""The screen of a tabletop game: it sends each input to the current hand, and draws the table and its panels."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from commandos.battle.wording.terms import cm
from commandos.core.language import _
from commandos.core.tabletop import AnyTabletop
from commandos.geometry.plane import Point
from commandos.ui import palette
from commandos.ui.board.pen import Pen
from commandos.ui.modes.mode import Note
from commandos.ui.panels.bar import Pager, draw_bar
from commandos.ui.panels.cards import draw_card
from commandos.ui.panels.header import header_buttons
from commandos.ui.screens.ruler import Ruler
from commandos.ui.screens.screen import App
from commandos.ui.screens.table_screen import Pixel, TableScreen, undo_button
from commandos.ui.tabletop.hand import Cursor, Hand
from commandos.ui.tabletop.kits import KITS, stage_for
from commandos.ui.tabletop.panels import Standings, draw_header
from commandos.ui.tabletop.seating import Seating
from commandos.ui.tabletop.sheets import Sheets
from commandos.ui.tabletop.stage import Stage
from commandos.ui.widgets import Button, Control, at

_OPENED = 8  # lines of the log that open on their dice by themselves, after a player's order


class TabletopScreen(TableScreen[Stage[Any], Standings]):
    def __init__(self, app: App, game: AnyTabletop, briefed: bool = False) -> None:
        super().__init__(app, stage_for(game, app.layout.board, app.layout), Standings(app.layout))
        self.sitting = Seating(self.board, self.tell, app.storage)
        self.sheets = Sheets(self, self.sitting, self.board)
        self.notes: list[Note] = []
        self.ruler, self._pager = Ruler(cm), Pager()
        self.hand: Hand[Any] = Hand(self.sitting, self.board, self.sheets)
        self._stage_of_play: object = None
        self._seen: object = None
        if not briefed:
            self.open(self.sheets.briefing)

    @property
    def in_command(self) -> bool:
        """Whether a player can act now. The hand is first brought up to date."""
        sitting = self.sitting
        if sitting.waiting and self._seen is not sitting.view:
            self._seen, now = sitting.view, KITS[self.board.game.KIND].hand(sitting.view)
            if now != self._stage_of_play:
                self._stage_of_play, self._pager = now, Pager()
                self.hand = now[0](sitting, self.board, self.sheets)
            self.hand.refresh()
        return sitting.waiting

    @property
    def busy(self) -> bool:
        return not self.covered and (self.sitting.busy or (self.sitting.over and not self.sheets.judged))

    def rescue(self) -> object:
        return self.sitting.autosave()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        return self.sheets.holds_back(leave)

    def tick(self, seconds: float) -> bool:
        """The clock stops under the menu, but not behind the curtain."""
        return (not self.covered or self._sheet == self._question) and self.sitting.tick(seconds)

    def own_update(self, seconds: float) -> None:
        sitting = self.sitting
        if self.covered:
            return
        sitting.update(seconds * self.haste)
        playback = sitting.playback
        if begun := playback.take_begun():
            self.sidebar.show_latest()
            if (first := sitting.ordered_at) is not None:
                self.sidebar.unfolded = set(range(max(first, len(playback.shown) - _OPENED), len(playback.shown)))
            if self.app.settings.sound:
                self.app.sounds.play(map(self.board.sound, begun))
        if playback.current and (point := self.board.focus(playback.view, playback.current)):
            self.bring_into_view(point)
        if sitting.over and not (playback.playing or self.sheets.judged):
            self.open(self.sheets.verdict)
        elif self.in_command and self.hand.sheet():
            self.open(self._question)
        self.sheets.report_trouble()

    def _question(self) -> Any:
        return self.hand.sheet()

    def controls(self) -> list[Control]:
        if self._sheet == self._question and not (self.in_command and self.hand.sheet()):
            self.close()
        return super().controls()

    def own_controls(self) -> list[Control]:
        sitting = self.sitting
        menu = Button("menu", _("Menu"), partial(self.open, self.sheets.menu))
        tools = [undo_button(sitting.undo, sitting.can_undo), self.ruler.button(), menu]
        controls: list[Control] = [*header_buttons(tools, self.layout), *self.sheets.shortcuts()]
        if self.in_command:
            main = self.hand.main_button()
            controls += self._pager.set(self.hand.buttons(), self.layout)
        elif sitting.over and not sitting.playback.playing:
            main = Button("verdict", _("Verdict"), partial(self.open, self.sheets.verdict), key="return", main=True)
        else:
            main = Button("skip", _("Skip the animation"), sitting.skip, key="space")
        return [*controls, at(main, self.sidebar.main_button)]

    # Mouse and keys

    def cursor(self, pixel: Pixel) -> Cursor:
        point = self.board.camera.point(pixel)
        return Cursor(
            Point(round(point.x, 1), round(point.y, 1)),
            self.board.piece_at(self.sitting.playback.view, point),
            self.layout.px(10) / self.board.camera.zoom,
            bool(self.modifiers & pygame.KMOD_SHIFT),
            bool(self.modifiers & pygame.KMOD_CTRL),
        )

    def own_event(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.carrying:
            self.hand.wheel(-event.y)
            return
        super().own_event(event)
        if event.type == pygame.MOUSEMOTION and self.carrying:
            self.hand.carry(self.cursor(self.mouse))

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
            self.sitting.skip()
        elif button == pygame.BUTTON_RIGHT:
            self.hand.cancel()
        elif button == pygame.BUTTON_LEFT and self.over_the_table:
            self.hand.click(self.cursor(self.mouse))

    def grab(self, pixel: Pixel) -> bool:
        return self.in_command and not self.ruler.is_out and self.hand.grab(self.cursor(pixel))

    def drop(self) -> None:
        self.hand.drop(self.cursor(self.mouse))

    def let_go(self) -> None:
        super().let_go()
        self.hand.let_go()

    def key(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            return
        if event.key == pygame.K_ESCAPE:
            self.let_go()
            if not (self.ruler.put_away() or (self.in_command and self.hand.cancel())):
                self.open(self.sheets.menu)
        elif event.key == pygame.K_TAB and self.in_command and not self.carrying and (point := self.hand.pick_next()):
            self.bring_into_view(point)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        sitting, stage, hand = self.sitting, self.board, self.hand if self.in_command else None
        surface.set_clip(self.layout.board)
        pen, scene = sitting.playback.draw(surface), sitting.playback.view
        if hand:
            hand.draw(pen)
        pointed = self.over_the_table and not (self.covered or self.panning)
        self.notes = self._hover(pen, self.cursor(self.mouse)) if pointed else []
        surface.set_clip(None)
        side = stage.moment(scene).side
        draw_header(
            surface, stage, scene, "" if sitting.over and not sitting.playback.playing else sitting.player(side)
        )
        if hand:
            draw_bar(
                surface,
                self.layout,
                hand.card(),
                hand.complaint or hand.instruction(),
                palette.AMBER if hand.complaint else palette.PAPER,
            )
        else:
            draw_bar(
                surface,
                self.layout,
                None,
                _("The bot is playing. Hold Shift to hurry it.") * (side in sitting.bots and not sitting.over),
            )
        self.sidebar.draw(surface, stage, sitting.playback)

    def _hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        stage, playback = self.board, self.sitting.playback
        if self.ruler.is_out:
            return self.ruler.hover(pen, cursor.at)
        if playback.playing:
            return []
        if (notes := self.hand.hover(pen, cursor) if self.in_command else []) or self.carrying:
            return notes
        if cursor.under:
            first, *more = stage.describe(playback.view, cursor.under)
            return [Note(first.text, palette.PAPER, bold=True), *more]
        return [] if self.in_command and self.hand.picked else stage.describe_ground(playback.view, cursor.at)

    def own_hint(self, surface: pygame.Surface) -> None:
        camera, spots = self.board.camera, self.board.spots(self.sitting.playback.view) if self.notes else ()
        near = [pixel for pixel in map(camera.pixel, spots) if math.dist(pixel, self.mouse) < 30 * camera.zoom]
        near += 3 * [camera.pixel(each) for each in self.hand.spots()] if self.in_command else []
        cursor = self.around(self.mouse, 64).inflate(8 * camera.zoom, 8 * camera.zoom)
        draw_card(surface, self.layout, self.notes, cursor, [self.around(pixel, 16) for pixel in near])
