"""What every screen has: a dialog that may lie over it, a passing notice, and a hint under the cursor."""

import os
import shutil
import sys
import webbrowser
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import pygame
from attrs import evolve

from commandos.bots.worker import Job
from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.session import Session
from commandos.storage import picture_store
from commandos.storage.pictures import Picture
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.banners import draw_banner
from commandos.ui.toolkit.cards import Note, draw_card
from commandos.ui.toolkit.dialog import Dialog, LaidOutDialog
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.settings import Settings
from commandos.ui.toolkit.sounds import Sounds
from commandos.ui.toolkit.widgets import Button, Control, flow

if TYPE_CHECKING:
    from commandos.editor.draft import Draft
    from commandos.session.campaign import CampaignSession
    from commandos.tournament.saving import TournamentFile

T = TypeVar("T")

NOTICE_SECONDS = 5.0
_OFFER_SECONDS = 12.0
_PAGING = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


def rows_scrolled(event: pygame.Event) -> int:
    if event.type == pygame.MOUSEWHEEL:
        return int(-2 * event.y)
    return _PAGING.get(event.key, 0) if event.type == pygame.KEYDOWN else 0


def _opener() -> Any:
    """The standalone folder on Linux has libraries of its own, which must not be handed on to a file manager."""
    if not (getattr(sys, "frozen", False) and shutil.which("xdg-open")):
        return webbrowser
    libraries = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    return webbrowser.BackgroundBrowser(["env", f"LD_LIBRARY_PATH={libraries}", "xdg-open", "%s"])


class GameOwner(Protocol):
    """A campaign, or another program, that has launched the game on the board and wants it back."""

    def keep(self, game: AnyGame) -> Path | None:
        """Save it in a file of the owner's, if there is one, and say where."""
        return None

    def way_back(self, app: "App") -> Button: ...

    def stakes(self) -> list[str]:
        """What hangs on the game, beyond the board."""
        return []

    def launcher(self) -> object:
        """The side of the player who launched a mission, if he has one."""
        return None


class App(Protocol):
    owner: GameOwner | None
    layout: Layout
    settings: Settings
    sounds: Sounds

    def apply_settings(self) -> None: ...

    def show_menu(self, chosen: Path | Scenario | None = None) -> None: ...

    def edit(self, draft: "Draft") -> None: ...

    def resume(self, screen: "Screen") -> None: ...

    def show_campaign(self, session: "CampaignSession") -> None: ...

    def show_tournament(self, tournament_file: "TournamentFile") -> None: ...

    def play(
        self, game: AnyGame, briefed: bool = False, owner: GameOwner | None = None, source: Path | None = None
    ) -> Session[Any] | None: ...

    def review(self, session: Session[Any]) -> None: ...

    def watch(self, session: Session[Any], way_back: str) -> None: ...

    def quit(self) -> None: ...


class Screen:
    IS_WATCHED = False  # from across a room, so it stirs even when another window has the focus
    HOLDS_A_DRAFT = False  # which the window keeps while it is tried out

    def __init__(self, app: App) -> None:
        self.app = app
        self.mouse = (-1, -1)
        self.modifiers = 0
        self.notice, self._notice_for = "", 0.0
        self._offered: Path | None = None  # the folder that the notice is about
        self.ribbons: list[pygame.Rect] = []  # where the notice is, which no card may cover
        self._dialog: Callable[[], Dialog] | None = None
        self._first = 0
        self.dialog: LaidOutDialog | None = None
        self._jobs: list[tuple[Job[Any], Callable[[Any], object], str]] = []
        self._missed: list[str] = []  # what was dropped or pasted during them

    @property
    def layout(self) -> Layout:
        return self.app.layout

    def open(self, dialog: Callable[[], Dialog] | None) -> None:
        self._dialog, self._first, self.dialog = dialog, 0, None

    def close(self) -> None:
        self.open(None)

    def interrupt(self, dialog: Callable[[Callable[[], None]], Dialog]) -> None:
        """Lay a dialog over whatever is there, such as the curtain. It is given the action that brings that back."""
        beneath = self._dialog
        made = dialog(partial(self.open, beneath))
        made = evolve(made, opaque=bool(beneath and beneath().opaque), escapable=not beneath)
        self.open(lambda: made)

    def closer(self, label: str = "") -> Button:
        return Button("close", label or _("Close"), self.close, key="return", main=True)

    @property
    def covered(self) -> bool:
        return self._dialog is not None

    def notify(self, notice: str) -> None:
        self.notice, self._notice_for, self._offered = notice, NOTICE_SECONDS, None

    def offer_folder(self, folder: Path, notice: str) -> None:
        """A notice, with a button under it that opens the folder."""
        self.notice, self._notice_for, self._offered = notice, _OFFER_SECONDS, folder

    def announce_export(self, first: Path, *others: Path) -> None:
        """They are all in one folder."""
        files = ", ".join([str(first), *(path.name for path in others)])
        self.offer_folder(first.parent, _("Saved as {file}", file=files))

    def folder_button(self, folder: Path) -> Button:
        return Button("open_folder", _("Open the folder"), partial(self._open_folder, folder), str(folder))

    def _open_folder(self, folder: Path) -> None:
        """The desktop hands a folder's address to its file manager."""
        if _opener().open(folder.absolute().as_uri()):
            self.notice = ""
        else:
            self.notify(_("No program here can open the folder. It is {folder}", folder=folder))

    def _offer(self) -> list[Button]:
        if not (self.notice and self._offered and self.ribbons):
            return []
        under = self.layout.board.move_to(top=self.ribbons[0].bottom + self.layout.px(4))
        offer = evolve(self.folder_button(self._offered), name="offered_folder", lit=True, floats=True)
        return flow([offer], under, self.layout, align=0.5)

    def miss_pictures(self, save: Path, pictures: Iterable[Picture]) -> None:
        if missing := picture_store.warnings(save, pictures):
            self.notify(missing[0].message)

    def send_for(
        self, notice: str, then: Callable[[T], object], work: Callable[..., T] | str, *arguments: object
    ) -> None:
        """Slow work, in the worker. Nothing can be pressed until its answer has been given to `then`."""
        self._jobs.append((Job(work, *arguments), then, notice))

    @property
    def waits(self) -> bool:
        return bool(self._jobs)

    def attend(self) -> bool:
        """False if the work has just failed, which the player must be left to read."""
        job, then, notice = self._jobs[0]
        self.notify(notice)
        if job.is_answered:
            del self._jobs[0]
            self.notice = ""
            if self._missed and not self._jobs:
                missed, self._missed = ", ".join(self._missed), []
                self.notify(_("Not taken, since the window was busy: {what}. Try again now.", what=missed))
            try:
                then(job.answer)
            except BadFile as bad:
                self.notify(str(bad))
                return False
        return True

    def turns_away(self, what: str) -> bool:
        """What is dropped or pasted never pushes slow work aside, nor a dialog that must be answered. He is told."""
        if self.waits:
            self._missed.append(what)
        elif self._dialog and not self._dialog().escapable:
            self.notify(_("Not taken: {what}. Answer what is on the screen first, and then try again.", what=what))
        else:
            self.notice = ""  # which may be of his last try
            return False
        return True

    def press(self, button: Button) -> None:
        if button.why_not:
            self.notify(button.why_not)
        elif not self.waits:
            try:
                button.press()
            except BadFile as bad:
                self.notify(str(bad))

    # What a screen fills in

    def own_controls(self) -> list[Control]:
        return []

    def own_event(self, event: pygame.Event) -> None: ...

    def own_update(self, seconds: float) -> None: ...

    def own_draw(self, surface: pygame.Surface) -> None: ...

    def own_hint(self, surface: pygame.Surface) -> None: ...

    def resize(self) -> None: ...

    def tick(self, seconds: float) -> bool:
        """Real time passes, even in an idle window. True if that shows."""
        return False

    def stir(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """A step of any ambient motion, in the last frame. Returns the parts that have changed."""
        return []

    def prepare(self) -> bool:
        """In spare time, do a little of what may be wanted next. False if there was nothing to do."""
        return False

    def take_file(self, path: Path) -> bool:
        """Whether it has a use of its own for a file that is dropped on the window."""
        return False

    def save_before_leaving(self) -> object:
        """Save whatever would be lost, and say where."""
        return None

    def holds_back(self, leave: Callable[[], None]) -> bool:
        """Save a game before it is left. True if the player must first be told or asked; `leave` gives the game up."""
        return False

    @property
    def busy(self) -> bool:
        """Whether something is changing without any input."""
        return False

    @property
    def bed(self) -> str | None:
        """The bed of sound that loops while it is up."""
        return None

    # What the window calls

    def controls(self) -> list[Control]:
        self.dialog = LaidOutDialog(self._dialog(), self.layout, self._first) if self._dialog else None
        return [*self._offer(), *(self.dialog.controls if self.dialog else self.own_controls())]

    def handle(self, event: pygame.Event) -> None:
        if not self.dialog:
            if not self.covered:
                self.own_event(event)
        elif rows := rows_scrolled(event):
            self._first = self.dialog.scrolled(self._first, rows)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.dialog.dialog.escapable:
            self.close()

    def fade_notice(self, seconds: float) -> bool:
        """True as it goes, so that the screen is drawn once more."""
        self._notice_for -= seconds
        if gone := bool(self.notice) and self._notice_for <= 0:
            self.notice = ""
        return gone

    def draw(self, surface: pygame.Surface) -> None:
        if not (self.dialog and self.dialog.dialog.opaque):
            self.own_draw(surface)
        if self.dialog:
            self.dialog.draw(surface)

    @property
    def banner_room(self) -> pygame.Rect:
        return self.layout.board

    def draw_over(self, surface: pygame.Surface, control: Control | None) -> None:
        """Above the controls: a notice, and what the control or the place under the cursor would do."""
        self.ribbons = (
            [draw_banner(surface, self.layout, self.banner_room, [self.notice], palette.AMBER)] if self.notice else []
        )
        if isinstance(control, Button) and (control.why_not or control.hint):
            notes = [Note(control.why_not, palette.AMBER) if control.why_not else Note(control.hint)]
            notes[:0] = [Note(control.label, bold=True)] * bool(control.icon)
            notes += [Note(_("Key: {key}", key=control.key.title()), palette.FADED)] * (
                len(control.key.split("+")[-1]) == 1
            )
            in_bar = self.layout.bar.contains(control.rect) and not self.covered
            near = pygame.Rect(control.rect.x, self.layout.bar.y, control.rect.width, 1) if in_bar else control.rect
            draw_card(surface, self.layout, notes, near.inflate(0, self.layout.px(10)), self.ribbons)
        elif control is None and not self.covered:
            self.own_hint(surface)
