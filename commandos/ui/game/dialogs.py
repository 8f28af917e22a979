"""The sheets of any game on the board: its menu, warnings, saving under a name, and what follows the verdict."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.storage import saves
from commandos.ui.game.autosaving import Keeper, Trouble
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.settings import folder
from commandos.ui.toolkit.widgets import Button, Entry


def rematch(app: App, game: AnyGame, swapped: bool) -> None:
    seed = secrets.randbits(32)
    again = game.restarted(seed)
    sides = game.SIDES
    seats = dict(zip(sides, reversed(sides) if swapped else sides, strict=True))
    unnamed = zip(sides, (_("Player 1"), _("Player 2")), strict=True) if swapped and not game.bots else ()
    again.players = {seats[side]: name for side, name in (game.players or dict(unnamed)).items()}
    again.seat_bots(*(seats[side] for side in game.bots))
    app.play(again)


def afterwards(app: App, game: AnyGame) -> list[Button]:
    """A game that was launched for someone is played once."""
    if app.owner:
        return [app.owner.way_back(app)]
    return [
        Button("again", _("Rematch"), partial(rematch, app, game, False)),
        Button(
            "swap", _("Swap sides"), partial(rematch, app, game, True), _("Again, each player taking the other side.")
        ),
        Button("main_menu", _("Main menu"), app.show_menu),
    ]


def ask_if_sure(
    screen: Screen, warnings: Sequence[str], go_on: Callable[[], object], back: Callable[[], Dialog] | None = None
) -> None:
    """`back` is the sheet to come back to."""

    def agree() -> None:
        screen.open(back)
        go_on()

    if not warnings:
        go_on()
        return
    choices = [
        Button("go_on", _("Go on all the same"), agree, key="return", main=True),
        Button("wait", _("Not yet"), partial(screen.open, back)),
    ]
    head = [DialogRow(_("Are you sure?"), 20, palette.AMBER, bold=True)]
    screen.open(lambda: Dialog(head, [DialogRow(each) for each in warnings], choices, palette.AMBER, 560))


class GameDialogs(ABC):
    def __init__(self, screen: Screen, keeper: Keeper[Any], manual: str = "") -> None:
        self._screen, self._keeper, self._library = screen, keeper, partial(library, screen, manual)
        self._typed = ""
        self._reported: bool | None = None  # whether the trouble last reported left the game in a file of its own

    @abstractmethod
    def briefing(self) -> Dialog: ...

    def _then(self, *actions: Callable[[], object]) -> Callable[[], None]:
        """Close the sheet, and do these."""

        def press() -> None:
            self._screen.close()
            for action in actions:
                action()

        return press

    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None:
        """Go on at once if there is nothing to warn of."""
        ask_if_sure(self._screen, warnings if self._screen.app.settings.warnings else (), go_on)

    def _after(self, game: AnyGame) -> list[Button]:
        app = self._screen.app
        review = Button("review", _("Review the game"), partial(app.review, game))
        review = review if app.owner else evolve(review, key="return", main=True)
        return [review, Button("close", _("See the table"), self._screen.close), *afterwards(app, game)]

    def shortcuts(self) -> list[Button]:
        """Keys that work with the menu shut."""
        keys = [button for button in self._library() if button.key]
        return [*keys, Button("save", _("Save"), self._ask_name, key="ctrl+s")]

    def holds_back(self, leave: Callable[[], None]) -> bool:
        self._keeper.autosave()
        if (trouble := self._keeper.trouble) and not trouble.kept_in:
            self._reported = False
            self._screen.interrupt(partial(leaving_dialog, trouble.why, leave))
            return True
        return self.report_trouble()

    def report_trouble(self) -> bool:
        """Once, and again only if it gets better or worse. True if it has just been reported."""
        trouble = self._keeper.trouble
        reported, self._reported = self._reported, bool(trouble.kept_in) if trouble else None
        if not trouble or reported == self._reported:
            return False
        self._screen.interrupt(partial(_trouble_dialog, trouble))
        return True

    def _menu(self, seats: Sequence[Button], surrender: Sequence[Button]) -> Dialog:
        screen, (load, *books) = self._screen, self._library()
        saved = _("The game is saved: Continue brings it back.") if self._keeper.is_kept else ""
        ways_out = [
            Button("main_menu", _("Main menu"), screen.app.show_menu, saved),
            Button("quit", _("Quit"), screen.app.quit),
        ]
        if owner := screen.app.owner:
            ways_out.insert(0, owner.way_back(screen.app))
        rows = [
            [Button("briefing", _("Briefing"), partial(screen.open, self.briefing)), *books],
            [Button("save", _("Save"), self._ask_name), load, *surrender],
            seats,
            ways_out,
        ]
        return Dialog(
            [title(_("Menu"))],
            [DialogRow(controls=row, space_before=8) for row in rows],
            [screen.closer(_("Back to the game"))],
            width=560,
        )

    def _name_row(self, shelf: Path, suffix: str, write: Callable[[Path], object]) -> DialogRow:
        screen = self._screen

        def store(path: Path) -> None:
            try:
                write(path)
            except BadFile as bad:
                screen.notify(str(bad))
            else:
                screen.close()
                screen.notify(_("Saved as {file}", file=path.name))

        def namesake(path: Path, back: Callable[[], None]) -> Dialog:
            both = partial(store, saves.free_path(shelf, path.stem, suffix))
            choices = [
                Button("keep_both", _("Keep both"), both, key="return", main=True),
                Button("replace", _("Replace it"), partial(store, path)),
                Button("close", _("Cancel"), back, key="escape"),
            ]
            words = _("“{name}” already exists.", name=path.stem)
            return Dialog([DialogRow(words, 20, palette.AMBER, bold=True)], [], choices, palette.AMBER, 560)

        def press() -> None:
            if (path := shelf / f"{saves.file_name(self._typed)}{suffix}").exists():
                screen.interrupt(partial(namesake, path))
            else:
                store(path)

        return DialogRow(
            _("Name"),
            controls=[
                Entry("name", self._typed, partial(setattr, self, "_typed"), 320, in_a_form=True),
                Button("store", _("Save"), press, key="return", main=True),
            ],
            space_before=8,
        )

    def _ask_name(self) -> None:
        screen = self._screen
        if screen.app.owner:  # a copy elsewhere would give nobody its result
            screen.close()
            path, self._reported = self._keeper.autosave(), None
            if not self._keeper.trouble:
                screen.notify(_("Saved as {file}", file=path.name) if path else _("There is nothing to save yet."))
            return
        self._typed = self._keeper.title.replace(",", "")
        screen.open(
            lambda: Dialog(
                [title(_("Save the game"))],
                [self._name_row(folder("saves"), saves.SUFFIX, self._keeper.save)],
                [Button("close", _("Cancel"), screen.close)],
                width=620,
            )
        )


def _trouble_dialog(trouble: Trouble, back: Callable[[], None]) -> Dialog:
    if trouble.kept_in:
        head = _("This game is kept in a file of its own")
        next_ = _(
            "You can play on, and Saved games lists it. If it is to count, type its result in, or correct the one that stands."
        )
    else:
        head, next_ = _("The game is not being saved"), _("Saving is tried again after each order.")
    close = Button("close", _("Continue"), back, key="return", main=True)
    return Dialog(
        [title(head, palette.AMBER)],
        [DialogRow(trouble.why, 14), DialogRow(next_, 14, space_before=8)],
        [close],
        palette.AMBER,
    )


def leaving_dialog(why: str, leave: Callable[[], None], back: Callable[[], None]) -> Dialog:
    choices = [
        Button("stay", _("Stay"), back, key="return", main=True),
        Button("go_on", _("Leave, and lose it"), leave),
    ]
    return Dialog(
        [title(_("The game is not being saved"), palette.AMBER)], [DialogRow(why, 14)], choices, palette.AMBER
    )
