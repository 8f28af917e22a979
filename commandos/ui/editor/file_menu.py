"""The editor's menu: saving, and leaving with nothing lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from commandos.editor.draft import Draft
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.ui.editor import user_folders
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Entry


class FileMenu:
    def __init__(self, screen: Screen, draft: Draft) -> None:
        self._screen, self._draft, self._typed = screen, draft, ""
        self.rescued: Path | None = None
        self._warned = False

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        try:
            self._draft.save(path)
        except BadFile as bad:
            self._screen.notify(str(bad))
        else:
            self._screen.close()
            self._screen.notify(_("Saved as {file}", file=path))
            then()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        self._write(self._draft.path or user_folders.free_path(user_folders.MISSIONS, self._draft.scenario.name), then)

    def save_as(self) -> None:
        shelf = self._draft.path.parent if self._draft.path else folder(user_folders.MISSIONS)
        self._typed = saves.file_name(str(self._draft.scenario.name))

        def dialog() -> Dialog:
            name = Entry("name", self._typed, partial(setattr, self, "_typed"), 360, in_a_form=True)
            store = Button(
                "store",
                _("Save"),
                lambda: self._write(shelf / f"{saves.file_name(self._typed)}.toml", lambda: None),
                key="return",
                main=True,
            )
            body = [DialogRow(str(shelf), 12, palette.FADED), DialogRow(_("Name"), controls=[name], space_before=8)]
            return Dialog(
                [title(_("Save as…"))], body, [store, Button("close", _("Cancel"), self._screen.close)], width=620
            )

        self._screen.open(dialog)

    def leave(self, go: Callable[[], object]) -> None:
        if not self._draft.is_changed:
            go()
            return

        def discard() -> None:
            self._draft.revert()
            go()

        choices = [
            Button("save", _("Save"), partial(self.save, go), key="return", main=True),
            Button("discard", _("Give them up"), discard),
            Button("close", _("Cancel"), self._screen.close),
        ]
        self._screen.open(
            lambda: Dialog(
                [DialogRow(_("The latest changes are not saved."), 20, palette.AMBER, bold=True)],
                [],
                choices,
                palette.AMBER,
                560,
            )
        )

    def save_before_leaving(self) -> Path | None:
        """As a new file, since nobody has asked for the old one to change."""
        if self._draft.is_changed:
            name = _("{name} - rescued", name=str(self._draft.scenario.name)[:40])
            try:
                self._draft.save(path := user_folders.free_path(user_folders.MISSIONS, name))
            except BadFile as bad:
                self._screen.notify(_("{fault} Leave again to give up the changes.", fault=bad))
            else:
                self.rescued = path
        return self.rescued

    def lets_go(self) -> bool:
        """Work that cannot be rescued holds the player back, once."""
        self.save_before_leaving()
        was_warned, self._warned = self._warned, self._draft.is_changed
        return was_warned or not self._warned
