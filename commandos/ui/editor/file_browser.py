"""Choosing a file, for those who do not drop it on the window."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs

from commandos.engine.i18n import _
from commandos.storage.user_folder import folder
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry

_MOST_SHOWN = 300


class FileBrowser:
    last_folder: Path | None = None

    def __init__(self, screen: Screen, suffixes: Collection[str], then: Callable[[Path], object]) -> None:
        self._screen, self._suffixes, self._then = screen, suffixes, then
        downloads = platformdirs.user_downloads_path()  # where a friend's file lands
        self._go(FileBrowser.last_folder or (downloads if downloads.is_dir() else Path.home()))

    def _go(self, path: Path) -> None:
        is_folder, self._listed = False, list[tuple[Path, bool]]()
        with suppress(OSError, ValueError):
            is_folder = path.is_dir()
            shown = ((each, each.is_dir()) for each in (path.iterdir() if is_folder else ()) if each.name[0] != ".")
            wanted = (each for each in shown if each[1] or each[0].suffix.lower() in self._suffixes)
            self._listed = sorted(wanted, key=lambda each: (each[1], each[0].name.casefold()))[:_MOST_SHOWN]
        if is_folder:
            FileBrowser.last_folder = self._folder = path.resolve()
            self._typed = str(self._folder)
            self._screen.open(self._dialog)
        else:
            self._screen.close()
            self._then(path)

    def _go_to_typed(self) -> None:
        typed = self._typed.strip().strip('"')
        self._go(Path.home() / typed[2:] if typed.startswith(("~/", "~\\")) else self._folder / typed)

    def _dialog(self) -> Dialog:
        where: list[Control] = [
            Entry("path", self._typed, partial(setattr, self, "_typed"), 460, 1000, in_a_form=True),
            Button("go", _("Open"), self._go_to_typed, key="return"),
            Button("up", _("Folder above"), partial(self._go, self._folder.parent)),
            Button(
                "mine",
                _("My files"),
                partial(self._go, folder()),
                _("The game’s own folder, with all that you have saved."),
            ),
        ]
        head = [
            title(_("Choose a file")),
            DialogRow(_("You may also drop it on the window."), 13, palette.FADED),
            DialogRow(controls=where, space_before=8),
        ]
        buttons = [
            Button(f"file_{path.name}", path.name + "/" * is_folder, partial(self._go, path), lit=not is_folder)
            for path, is_folder in self._listed
        ]
        rows = [DialogRow(controls=buttons[n : n + 4], space_before=5) for n in range(0, len(buttons), 4)]
        return Dialog(
            head,
            rows or [DialogRow(_("There is nothing here that can be opened."))],
            [Button("close", _("Cancel"), self._screen.close)],
            width=900,
        )
