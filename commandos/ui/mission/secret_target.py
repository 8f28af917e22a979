"""The commandos' player picks his target, or looks at it again, while the other looks away."""

from collections.abc import Callable
from functools import partial

from commandos.engine.i18n import _
from commandos.games.mission.rules.secret_target import Choose, targets
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.session.session import Session
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.widgets import Button


class SecretTarget:
    def __init__(self, session: Session[View], done: Callable[[], object]) -> None:
        self._session, self._done = session, done
        self._is_watched = not (session.fog or session.bots)
        self._picked: int | None = None

    def dialog(self) -> Dialog:
        if self._is_watched:
            return self._look_away()
        return self._choice() if self._session.in_set_up else self._reminder()

    def _dialog(self, body: list[DialogRow], choice: Button) -> Dialog:
        colour = palette.shade(palette.SIDES[Side.PROTAGONIST], 1.5)
        hot_seat = not self._session.bots
        return Dialog(
            [title(_("Secret target"), colour)], body, [choice], colour, 620, opaque=hot_seat, escapable=False
        )

    def _look_away(self) -> Dialog:
        player = self._session.player(Side.ANTAGONIST)
        words = _("{player}, look away.", player=player) if player else _("The sentries’ player must look away.")
        why = _("The commandos’ target stays secret until the game is over. Nothing else on the screen will tell it.")
        alone = Button("alone", _("Nobody else is looking"), partial(setattr, self, "_is_watched", False), main=True)
        return self._dialog([DialogRow(words, 17, space_before=6), DialogRow(why, 14, palette.FADED)], alone)

    def _choice(self) -> Dialog:
        """It ends on one button for every target, so that where the cursor is left tells nothing."""
        view = self._session.view
        body = [
            DialogRow(_("Only the one that you pick will count. The sentries must guard them all."), 14, palette.FADED)
        ]
        for number, target in enumerate(targets(view.scenario), 1):
            words, is_picked = terms.objective(view, target), number == self._picked
            label = _("Picked") if is_picked else _("Pick")
            pick = Button(
                f"target_{number}", label, partial(setattr, self, "_picked", number), lit=is_picked, width=110
            )
            body.append(DialogRow(words[:1].upper() + words[1:], 16, controls=[pick], space_before=8))
        unpicked = None if self._picked else _("Pick a target first.")
        return self._dialog(body, Button("hide", _("Keep it secret"), self._choose, "", unpicked, "return", main=True))

    def _choose(self) -> None:
        if self._picked and self._session.give(Choose(self._picked)):
            self._done()

    def _reminder(self) -> Dialog:
        view = self._session.private_view()
        words = terms.objective(view, targets(view.scenario)[view.chosen or 0])
        hide = Button("hide", _("Keep it secret"), self._done, key="return", main=True)
        return self._dialog([DialogRow(words[:1].upper() + words[1:], 17, space_before=6)], hide)
