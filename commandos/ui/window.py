"""The window and its loop."""

from __future__ import annotations

import gc
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame
from attrs import define

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, set_language
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.session import Session
from commandos.storage.user_folder import folder
from commandos.ui import screens
from commandos.ui.game.table_screen import TableScreen
from commandos.ui.loading import loading_display, take_display
from commandos.ui.toolkit.dialog import warning
from commandos.ui.toolkit.display import Display, Size
from commandos.ui.toolkit.layout import USUAL, Layout
from commandos.ui.toolkit.screen import App, GameOwner, Screen
from commandos.ui.toolkit.sounds import Sounds
from commandos.ui.toolkit.widgets import Button, Widgets

if TYPE_CHECKING:
    from commandos.editor.draft import Draft
    from commandos.session.campaign import CampaignSession
    from commandos.tournament.saving import TournamentFile
    from commandos.ui.editor.screen import EditorScreen
    from commandos.ui.screens import Opening

FRAMES_A_SECOND = 60
_SETTLING = 0.3  # seconds of drawing after the last input, for the controls' own effects
_CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WHEEL = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)  # pygame sends each notch as a click too
_A_PAUSE = 0.1  # after which the time is spare
_A_STIR = 0.12  # between two steps of ambient motion
_DOZE = 250  # milliseconds that an idle window waits for input before it looks at the clock


@define
class ApiOwner(GameOwner):
    game: Any

    def keep(self, game: AnyGame) -> None:
        self.game = game

    def way_back(self, app: App) -> Button:
        return Button("back", _("Close the board"), app.quit, main=True)


class Window:
    def __init__(
        self,
        opening: Opening = None,
        display: Display | Size = USUAL,
        language: str | None = None,
        owner: GameOwner | None = None,
        source: Path | None = None,
    ) -> None:
        """`display` is one that is open already, or the size of a new one. `source` is the opening's save."""
        pygame.font.init()
        self.display = display if isinstance(display, Display) else loading_display(display)
        self.open, self.settings = True, self.display.settings
        self.sounds = Sounds(self.settings)
        self.settings.language = language or self.settings.language
        if self.settings.language:
            set_language(self.settings.language)
        self.layout = Layout(self.display.size, self.settings.text_size)
        self.widgets = Widgets(self.layout, self.display.pixel)
        self.owner = owner
        self._given_up: Screen | None = None  # whose unsaved game the player has agreed to lose
        self._set_aside: tuple[Screen, Layout] | None = None  # while another game is watched
        self._closing = False  # as soon as the worker's job is done
        self.screen = screens.first(self, opening, source)
        self._editor: EditorScreen | None = screens.as_editor(self.screen)
        self.widgets.show(self.screen.controls())
        self.has_focus, self._stirs, self._unstirred_for = False, False, 0.0
        self._quiet_for, self._left_a_table, self._is_preparing = 0.0, False, False

    def _may_leave(self, leave: Callable[[], object]) -> bool:
        """A game that cannot be saved is left only once the player has agreed, and `leave` is then called again."""
        self._come_back()
        screen = self.screen

        def give_up() -> None:
            self._given_up = screen
            leave()

        return screen is self._given_up or not screen.holds_back(give_up)

    # What screens ask for

    def _show(self, screen: Screen) -> None:
        if left := None if self.owner or screen is self._editor else self._editor:
            if not left.file_menu.lets_go():
                screen = left
            elif left.file_menu.rescued:
                screen.notify(_("Saved as {file}", file=left.file_menu.rescued))
        self._left_a_table |= isinstance(self.screen, TableScreen)
        self._given_up = None
        screen.mouse, self.screen = self.screen.mouse, screen
        self._editor = screens.as_editor(screen) or (self._editor if self.owner else None)

    def show_menu(self, chosen: Path | Scenario | None = None) -> None:
        if not self._may_leave(partial(self.show_menu, chosen)):
            return
        if self.owner and (editor := self._editor):  # from a trial game, by way of the editor's own question
            self._return_to(editor)
            editor.file_menu.leave(partial(self.show_menu, chosen))
        else:
            self.owner = None
            self._show(screens.menu(self, chosen))

    def edit(self, draft: Draft) -> None:
        self._go_to(lambda: screens.editor(self, draft))

    def resume(self, screen: Screen) -> None:
        self._go_to(lambda: screen)

    def _go_to(self, screen: Callable[[], Screen]) -> None:
        if self._may_leave(partial(self._go_to, screen)):
            self._return_to(screen())

    def _return_to(self, screen: Screen) -> None:
        self.owner = None
        self._back_to(screen)

    def show_campaign(self, session: CampaignSession) -> None:
        self._go_to(lambda: screens.campaign(self, session))

    def show_tournament(self, tournament_file: TournamentFile) -> None:
        self._go_to(lambda: screens.tournament(self, tournament_file))

    def play(
        self, game: AnyGame, briefed: bool = False, owner: GameOwner | None = None, source: Path | None = None
    ) -> Session[Any] | None:
        if not self._may_leave(partial(self.play, game, briefed, owner, source)):
            return None
        self.owner = owner
        self._show(screen := screens.game(self, game, briefed, source))
        return screen.session

    def review(self, session: Session[Any]) -> None:
        if self._may_leave(partial(self.review, session)):
            verdict = Button("verdict", _("Verdict"), partial(self._back_to, self.screen), key="escape")
            self._show(screens.review(self, session, verdict=verdict))

    def _back_to(self, screen: Screen) -> None:
        screen.resize()
        self._show(screen)

    def watch(self, session: Session[Any], way_back: str) -> None:
        """Review another game than the screen's own, which is not left. `way_back` is the label that returns to it."""
        self._come_back()
        back = Button("back", way_back, self._come_back, key="escape", main=True)
        self._set_aside, self.screen = (self.screen, self.layout), screens.review(self, session, back)

    def _come_back(self) -> None:
        if self._set_aside:
            (screen, layout), self._set_aside = self._set_aside, None
            screen.mouse, self.screen, self._left_a_table = self.screen.mouse, screen, True
            if layout != self.layout:
                screen.resize()

    def quit(self) -> None:
        self.display.remember()
        self._closing = self.screen.waits
        if self._closing or not self._may_leave(self.quit):
            return
        if self._editor and not self._editor.file_menu.lets_go():
            self._return_to(self._editor)
        else:
            self.open = False

    def apply_settings(self) -> None:
        set_language(self.settings.language)
        self.display.follow_the_settings()
        self._lay_out()

    # The loop

    @property
    def surface(self) -> pygame.Surface:
        return self.display.surface

    @property
    def idle(self) -> bool:
        return self._quiet_for > _SETTLING

    def run(self) -> None:
        clock = pygame.Clock()
        while self.open:
            waited = (
                [pygame.event.wait(round(1000 * _A_STIR) if self._stirs else _DOZE)]
                if self.idle and not self._is_preparing
                else []
            )
            seconds = clock.tick(FRAMES_A_SECOND) / 1000
            try:
                self.frame(seconds if self.idle else min(0.1, seconds), waited)
            except Exception:  # whatever it is, the players' game must not be lost
                self.survive(traceback.format_exc())
        self.sounds.loop(None)

    def survive(self, report: str) -> None:
        """Save the game, say where, and go back to the menu."""
        print(report, file=sys.stderr)
        saved = None
        self._come_back()
        with suppress(Exception):
            saved = self.screen.save_before_leaving()
        with suppress(OSError):
            (folder() / "error.txt").write_text(report, encoding="utf-8")
        if screens.is_the_menu(self.screen) and self.screen.covered:  # even the apology has failed
            self.open = False
        self.surface.set_clip(None)
        self._given_up, self._closing = self.screen, False
        self.show_menu()
        lines = [_("The game is saved in {file}. Continue opens it.", file=saved)] if saved else []
        lines.append(_("The details are in {file}.", file=folder() / "error.txt"))
        self.screen.open(lambda: warning(_("Something went wrong"), lines, [self.screen.closer()]))
        self._quiet_for = 0.0

    def frame(self, seconds: float, waited: list[pygame.Event] | None = None) -> None:
        """Take the input that is waiting, let time pass, and draw if anything can have changed."""
        was_idle = self.idle
        self._quiet_for += seconds
        pending = [event for event in waited or () if event.type != pygame.NOEVENT]
        while (event := pending.pop() if pending else pygame.event.poll()).type != pygame.NOEVENT:
            self._quiet_for = 0.0
            self._handle(event)
        if self.screen.waits:
            self._quiet_for = 0.0
            self._closing &= self.screen.attend()
            if self._closing:
                self.quit()
        if self._set_aside:
            self._set_aside[0].tick(seconds)
        if self.screen.tick(seconds) | self.screen.fade_notice(seconds) or self.screen.busy or self.widgets.typing:
            self._quiet_for = 0.0
        if not self.idle:
            self.screen.own_update(0.0 if was_idle else seconds)
            self.sounds.loop(self.screen.bed, paused=not self.has_focus)
            self.widgets.show(self.screen.controls())
            if self._left_a_table:  # its pictures are large, and Python does not count them as garbage worth seeking
                self._left_a_table = False
                gc.collect()
            self.screen.draw(self.surface)
            self.widgets.draw(self.surface, seconds)
            self.screen.draw_over(self.surface, self.widgets.at(self.screen.mouse))
            self.display.show()
        else:
            self.display.remember()  # and not at each step of a drag
        self._is_preparing = self._quiet_for > _A_PAUSE and self.screen.prepare()
        self._stir(seconds)

    def _stir(self, seconds: float) -> None:
        self._unstirred_for += seconds
        if self._unstirred_for >= 0.9 * _A_STIR:
            changed = self.screen.stir(self.surface) if self.has_focus or self.screen.IS_WATCHED else []
            self._stirs, self._unstirred_for = bool(changed), 0.0
            if changed:
                self.display.show(changed)

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _CLICKS and event.button in _WHEEL:
            return
        if event.type in (*_CLICKS, pygame.MOUSEMOTION):
            event.pos = self.display.pixel(event.pos)
        screen = self.screen
        screen.mouse = (-1, -1) if event.type == pygame.WINDOWLEAVE else getattr(event, "pos", screen.mouse)
        screen.modifiers = getattr(event, "mod", screen.modifiers)
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.has_focus = event.type == pygame.WINDOWFOCUSGAINED
            screen.handle(event)
        elif event.type == pygame.VIDEORESIZE:
            self.display.resized(event.w, event.h)
            self._lay_out()
        elif event.type == pygame.WINDOWSIZECHANGED:  # as when it is moved to a denser screen
            self._lay_out()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.settings.keep("full_screen", not self.settings.full_screen)
            self.display.follow_the_settings()
            self._lay_out()
        elif event.type == pygame.DROPFILE:
            self._take_file(Path(event.file))
        elif isinstance(taken := self.widgets.take(event), Button):
            screen.press(taken)
            self.widgets.show(self.screen.controls())
        elif not taken:
            screen.handle(event)

    def _take_file(self, path: Path) -> None:
        if not (self.screen.turns_away(path.name) or self.screen.take_file(path)):
            screens.open_file(self.screen, path)

    def _lay_out(self) -> None:
        if (layout := Layout(self.display.size, self.settings.text_size)) != self.layout:
            self.layout, self.widgets = layout, Widgets(layout, self.display.pixel)
            self.screen.resize()


def open_window(
    opening: Opening, language: str | None = None, owner: GameOwner | None = None, source: Path | None = None
) -> bool:
    """Play until the window is closed. False if there is no display to open it on."""
    if not (display := take_display()):
        return False
    window = Window(opening, display, language, owner, source)
    try:
        window.run()
    except KeyboardInterrupt:
        window.quit()  # which saves what would be lost
        window.run()  # if it has an export to finish, or a question to ask
        raise
    window.display.close()
    return True
