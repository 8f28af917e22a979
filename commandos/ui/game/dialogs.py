"""The dialogs of any game on the board: its menu, warnings, saving under a name, and what follows the verdict."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.session.autosave import Trouble
from commandos.session.session import Session
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.ui.exports.export_buttons import replay_button
from commandos.ui.game.renderer import Renderer
from commandos.ui.game.retry_buttons import RetryButtons
from commandos.ui.menu.settings_dialog import library, seat_button
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure, leaving_dialog
from commandos.ui.toolkit.dialog import Dialog, DialogRow, query, title, warning
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Entry


def afterwards(app: App, session: Session[Any]) -> list[Button]:
    """A game that was launched for someone is played once."""
    if app.owner:
        return [app.owner.way_back(app)]
    leave = Button("main_menu", _("Main menu"), app.show_menu)
    if session.challenge:
        return [leave]
    if standing := session.standing:
        go_on = Button("another_match", _("Another match"), lambda: app.play(session.rematch(swapped=True)))
        if not standing.is_return_game:
            hint = _("The match goes on, each player taking the other side.")
            go_on = evolve(go_on, name="return_game", label=_("Second game"), hint=hint, main=True)
        return [go_on, leave]
    again = _("Again, with the same sides and a new set-up.")
    swap = _("Again, each player taking the other side.")
    return [
        Button("again", _("Rematch"), lambda: app.play(session.rematch(swapped=False)), again),
        Button("swap", _("Swap sides"), lambda: app.play(session.rematch(swapped=True)), swap),
        leave,
    ]


class GameDialogs(ABC):
    def __init__(self, screen: Screen, session: Session[Any], renderer: Renderer[Any]) -> None:
        self._screen, self._session, self._renderer = screen, session, renderer
        self._typed, self._judged = "", False
        self._retry_buttons = RetryButtons(screen, session)
        self._reported: bool | None = None  # whether the trouble last reported left the game in a file of its own

    @abstractmethod
    def briefing(self) -> Dialog: ...

    @abstractmethod
    def _concession(self) -> list[Button]:
        """For the menu, while a player can act."""

    @abstractmethod
    def _outcome(self) -> list[DialogRow]:
        """The body of the verdict."""

    def _exports(self) -> list[Button]:
        return [replay_button(self._screen, self._session.finished_game)]

    def _ways_on(self) -> list[Button]:
        """For the verdict, before those that every game has."""
        return []

    def _retry(self) -> list[Button]:
        return self._retry_buttons.retry(then=self._await_a_verdict)

    def _await_a_verdict(self) -> None:
        self._judged = False

    def due(self, playing: bool) -> Callable[[], Dialog] | None:
        """The dialog that the game itself now calls for."""
        return self.verdict if self._session.over and not (playing or self._judged) else None

    def verdict(self) -> Dialog:
        self._judged = True
        app, session, renderer = self._screen.app, self._session, self._renderer
        moment = renderer.moment(session.view)
        colour = palette.shade(renderer.colour(session.view, moment.side), 1.5) if moment.side else palette.BRASS
        review = Button("review", _("Review the game"), partial(app.review, session))
        ways_on, following = self._ways_on(), afterwards(app, session)
        is_led = app.owner or any(each.main for each in (*ways_on, *following))
        choices = [
            *ways_on,
            review if is_led else evolve(review, key="return", main=True),
            Button("close", _("See the table"), self._screen.close),
            *following,
        ]
        head = [title(moment.words, colour), DialogRow(renderer.ending(session.view), 17)]
        keep = DialogRow(_("To keep"), 14, palette.FADED, controls=self._exports(), space_before=10)
        return Dialog(head, [*self._outcome(), keep], choices, colour, width=1000 if ways_on else 860)

    def _then(self, *actions: Callable[[], object]) -> Callable[[], None]:
        """Close the dialog, and do these."""

        def press() -> None:
            self._screen.close()
            for action in actions:
                action()

        return press

    @property
    def busy(self) -> bool:
        """Whether the open dialog waits for the worker, and must be drawn again when the answer comes."""
        return False

    def confirm(self, warnings: Sequence[str], go_on: Callable[[], object]) -> None:
        """Go on at once if there is nothing to warn of."""
        ask_if_sure(self._screen, warnings if self._screen.app.settings.warnings else (), go_on)

    def shortcuts(self) -> list[Button]:
        """Keys that work with the menu shut."""
        keys = [button for button in library(self._screen, self._session.kind) if button.key]
        return [*keys, *self._retry(), Button("save", _("Save"), self._ask_name, key="ctrl+s")]

    def holds_back(self, leave: Callable[[], None]) -> bool:
        self._session.autosave()
        if (trouble := self._session.trouble) and not trouble.kept_in:
            self._reported = False
            self._screen.interrupt(partial(leaving_dialog, trouble.why, leave))
            return True
        return self.report_trouble()

    def report_trouble(self) -> bool:
        """Once, and again only if it gets better or worse. True if it has just been reported."""
        trouble = self._session.trouble
        reported, self._reported = self._reported, bool(trouble.kept_in) if trouble else None
        if not trouble or reported == self._reported:
            return False
        self._screen.interrupt(partial(_trouble_dialog, trouble))
        return True

    def menu(self) -> Dialog:
        screen, session = self._screen, self._session
        load, *books = library(screen, session.kind)
        saved = _("The game is saved: Continue brings it back.") if self._session.is_kept else ""
        ways_out = [
            Button("main_menu", _("Main menu"), screen.app.show_menu, saved),
            Button("quit", _("Quit"), screen.app.quit),
        ]
        if owner := screen.app.owner:
            ways_out.insert(0, owner.way_back(screen.app))
        rows = [
            [Button("briefing", _("Briefing"), partial(screen.open, self.briefing)), *books],
            [Button("save", _("Save"), self._ask_name), load, *(self._concession() if session.waiting else ())],
            [] if session.in_set_up else [*self._retry(), *self._retry_buttons.restart()],
            [
                seat_button(
                    side,
                    session.side_name(side),
                    side in session.bots,
                    partial(session.swap_seat, side),
                    session.why_no_swap,
                )
                for side in session.sides
            ],
            ways_out,
        ]
        return Dialog(
            [title(_("Menu"))],
            [DialogRow(controls=row, space_before=8) for row in rows if row],
            [screen.closer(_("Back to the game"))],
            width=560,
        )

    def _name_row(self, directory: Path, suffix: str, write: Callable[[Path], object]) -> DialogRow:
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
            both = partial(store, saves.free_path(directory, path.stem, suffix))
            choices = [
                Button("keep_both", _("Keep both"), both, key="return", main=True),
                Button("replace", _("Replace it"), partial(store, path)),
                Button("close", _("Cancel"), back, key="escape"),
            ]
            return query(_("“{name}” already exists.", name=path.stem), [], choices)

        def press() -> None:
            if (path := directory / f"{saves.file_name(self._typed)}{suffix}").exists():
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
            path, self._reported = self._session.autosave(), None
            if not self._session.trouble:
                screen.notify(_("Saved as {file}", file=path.name) if path else _("There is nothing to save yet."))
            return
        self._typed = self._session.title.replace(",", "")
        screen.open(
            lambda: Dialog(
                [title(_("Save the game"))],
                [self._name_row(folder("saves"), saves.SUFFIX, self._session.save)],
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
    return warning(head, [trouble.why, next_], [close])
