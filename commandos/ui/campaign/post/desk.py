"""The dialog from which the referee sends the pages out, and takes in what comes back."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from commandos.campaign import printouts
from commandos.campaign.post import inbox
from commandos.campaign.post.envelopes import LONGEST_DEADLINE
from commandos.campaign.post.receiving import Receipt, Verdict
from commandos.campaign.view import REFEREE, Spoken
from commandos.challenges.formats import RESULT_SUFFIX
from commandos.engine.errors import BadFile, why_not
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.session.post import PostRoom
from commandos.storage.saves import has_envelope
from commandos.storage.user_folder import folder
from commandos.ui.art.emblems import Emblem
from commandos.ui.campaign.packs import BattlePacks
from commandos.ui.campaign.post.pages import write_pages
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry

_BULLETS = {
    Verdict.TAKEN: (Emblem.TICK, palette.GOOD),
    Verdict.PASSED_OVER: (Emblem.RING, palette.FADED),
    Verdict.REFUSED: (Emblem.CROSS, palette.RED),
}


class PostDesk:
    """Anyone at the screen may put a text in. Only the referee reads what it says, or writes the pages."""

    def __init__(self, screen: Screen, session: CampaignSession, packs: BattlePacks) -> None:
        self._screen, self._session, self._post, self._packs = screen, session, PostRoom(session), packs
        self._receipts: list[Receipt] = []  # the latest first
        self._when: object = None  # the stage that the deadline and the note belong to
        self._deadline, self._note = "", ""
        self._pages: Path | None = None  # their folder, once this stage's are written

    def button(self) -> Button:
        hint = _("Write a page for each player, and take in the orders that they send back.")
        return Button("by_post", _("By post"), self._open, hint)

    def _open(self) -> None:
        """What was taken in another stage would read as if it were in for this one."""
        view = self._session.view
        if self._when != (view.turn, view.stage):
            self._receipts = []
        self._screen.open(self._dialog)

    # What comes in

    def take_key(self, event: pygame.Event) -> bool:
        is_a_paste = (
            event.type == pygame.KEYDOWN
            and event.key == pygame.K_v
            and bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        )
        if is_a_paste and not self._screen.turns_away(_("The clipboard")):
            self._paste()
        return is_a_paste

    def take_file(self, path: Path) -> bool:
        if is_mail := path.suffix.lower() in inbox.SUFFIXES and not has_envelope(path):
            self._read(path)
        return is_mail

    def _paste(self) -> None:
        text = ""
        with suppress(pygame.error, UnicodeError):
            text = pygame.scrap.get_text()
        self._take_in((_("The clipboard"), text.encode(errors="replace")))

    def _read(self, path: Path) -> None:
        try:
            self._take_in((path.name, inbox.parcel(path)[1]))
        except BadFile as bad:
            self._screen.notify(str(bad))

    def _take_in(self, parcel: inbox.Parcel) -> None:
        if receipts := self._post.take_texts(parcel):
            self._receipts[:0] = receipts
            self._screen.open(self._dialog)
        for result in inbox.results_in(parcel):
            self._packs.take_result(result, parcel[0])

    def _accept(self, words: Spoken) -> None:
        self._screen.notify(why_not(self._session.give, words) or "")

    # What goes out

    def _write(self) -> None:
        envelopes = self._post.envelopes(self._deadline)
        written = write_pages(envelopes, directory := folder(f"campaigns/{self._session.path.stem}/post"))
        for page in directory.glob("*.html"):  # such as one under a former name, which could be sent by mistake
            with suppress(OSError):
                if not any(map(page.samefile, written)):
                    page.unlink()
        self._note, self._pages = _("The pages are written."), directory

    # The dialog

    def _outgoing(self) -> Iterator[DialogRow]:
        wait = _("The bots are playing. Wait a moment.") if self._session.busy else None
        controls: list[Control] = [
            Entry("deadline", self._deadline, partial(setattr, self, "_deadline"), 300, LONGEST_DEADLINE),
            Button("write_pages", _("Write the pages"), self._write, why_not=wait, lit=True),
        ]
        yield heading(_("To send"))
        yield DialogRow(_("Deadline"), 14, controls=controls, space_before=6)
        if self._note:
            opener = [self._screen.folder_button(self._pages)] if self._pages else []
            yield DialogRow(
                self._note, 13, palette.GOOD, bullet=(Emblem.TICK, palette.GOOD), controls=opener, space_before=6
            )
        yield DialogRow(_("Send each player his own page, and no other. public.html is for all."), 13, palette.FADED)

    def _incoming(self, is_referee: bool) -> Iterator[DialogRow]:
        browse = partial(FileBrowser, self._screen, (*inbox.SUFFIXES, RESULT_SUFFIX), self._read)
        controls = [
            Button("paste", _("Paste (Ctrl+V)"), self._paste, lit=True),
            Button("browse", _("Choose a file"), browse),
        ]
        yield heading(_("To receive"))
        yield DialogRow(
            _("Paste the players’ texts, or drop their mails on the window."), 14, controls=controls, space_before=6
        )
        yield from (DialogRow(line, 14, palette.AMBER, bold=True) for line in self._post.what_next)
        for n, (told, words) in enumerate(self._post.reports if is_referee else ()):
            accept = Button(f"accept_{n}", _("Accept"), partial(self._accept, words))
            yield DialogRow(told, 14, bullet=(Emblem.SWORDS, palette.AMBER), controls=[accept], space_before=6)
        for receipt in self._receipts:
            said = f"{receipt.says} ({receipt.source})" if receipt.verdict is Verdict.REFUSED else receipt.says
            yield DialogRow(said, 14, bullet=_BULLETS[receipt.verdict], space_before=8)
            if self._post.shows_secrets and receipt.details:
                yield DialogRow(" · ".join(receipt.details), 13, palette.FADED, space_before=1)

    def _dialog(self) -> Dialog:
        view = self._session.view
        if self._when != (view.turn, view.stage):
            moved_on = _("The campaign has moved on: {when}. Write new pages.", when=printouts.when(view))
            self._note, self._pages = moved_on if self._when else "", None
            self._when, self._deadline = (view.turn, view.stage), self._post.deadline
        is_referee = view.viewer is REFEREE
        head = [title(_("By post")), DialogRow(f"{view.name} · {printouts.when(view)}", 14, palette.FADED)]
        body = [*(self._outgoing() if is_referee else ()), *self._incoming(is_referee)]
        return Dialog(head, body, [Button("close", _("Close"), self._screen.close, main=True)], width=860, tall=True)
