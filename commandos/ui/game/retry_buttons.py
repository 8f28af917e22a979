"""The buttons that play a mission again, and the questions that they first put to its players."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext
from commandos.session.retries import Retries
from commandos.session.session import Session
from commandos.ui.toolkit.dialog import query
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class RetryButtons:
    """Each method gives its button in a list, which is empty where that way is not offered."""

    def __init__(self, screen: Screen, session: Session[Any]) -> None:
        self._screen, self._session = screen, session

    def retry(self, then: Callable[[], object]) -> list[Button]:
        retries = self._session.retries
        if not (retries and retries.players):
            return []
        label = _("Retry round {round}", round=retries.turn[0]) if retries.turn else _("Retry the round")
        if retries.left is not None:
            label = _("{action} ({count} left)", action=label, count=retries.left)
        hint = _("Go back to the start of the last turn played, with the same dice to come.")
        return [
            Button("retry", label, partial(self._ask_to_retry, retries, then), hint, retries.why_no_retry, "ctrl+r")
        ]

    def restart(self) -> list[Button]:
        retries = self._session.retries
        if not retries or retries.is_owned or self._session.in_set_up:
            return []
        hint = _(
            "A new game from round 1, with the same defence and gear, and new dice. This one stays in Saved games."
        )
        return [Button("restart", _("Restart"), partial(self._attempt, partial(self._play, retries.restarted)), hint)]

    def play_from(self, round_shown: Callable[[], int]) -> list[Button]:
        retries = self._session.retries
        if not (retries and retries.players) or retries.is_owned:
            return []
        hint = _("A new game, from the start of the round shown.")
        return [Button("play_from", _("Play from here"), lambda: self._ask_to_play_from(retries, round_shown()), hint)]

    def _ask_to_retry(self, retries: Retries, then: Callable[[], object]) -> None:
        def retry() -> None:
            self._session.retry()
            then()

        assert retries.turn
        round_number, side = retries.turn
        where = (
            _("The game goes back to the start of the commandos’ turn. The dice to come stay the same.")
            if side is self._session.sides[0]
            else _("The game goes back to the start of the sentries’ turn. The dice to come stay the same.")
        )
        self._ask(retries.players, _("Retry round {round}?", round=round_number), [where, *_price(retries)], retry)

    def _ask_to_play_from(self, retries: Retries, round_number: int) -> None:
        lines = [_("It is a new game, with the same dice to come. This one stays in Saved games."), *_price(retries)]
        lines += [_("It is no part of the match.")] * bool(self._session.standing)
        play = partial(self._play, partial(retries.played_from, round_number))
        self._ask(retries.players, _("Play from round {round}?", round=round_number), lines, play)

    def _ask(self, sides: Sequence[object], question: str, lines: list[str], go_on: Callable[[], None]) -> None:
        """Two players each have a question and a button of their own, with no key, so that no double press answers both."""
        session, (side, *others) = self._session, sides
        agree = partial(self._ask, others, question, lines, go_on) if others else partial(self._answered, go_on)
        yes, shown = Button("go_on", _("Go back"), agree, key="return", main=True), lines
        if not session.bots:
            name = session.player(side) or session.side_name(side)
            yes = Button(f"agree_{side}", _("{name}: I agree", name=name), agree, main=True)
            shown = [*lines, _("Both players must agree. {name}, do you?", name=name)]
        no = Button("refuse", _("No"), partial(self._answered, lambda: None), key="escape")
        is_secret = session.fog and not (session.bots or session.over)
        self._screen.open(lambda: evolve(query(question, shown, [yes, no]), opaque=is_secret, escapable=False))

    def _answered(self, go_on: Callable[[], None]) -> None:
        self._screen.close()
        self._screen.notify("")
        self._session.hand_back()
        self._attempt(go_on)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Refusal as why:
            self._screen.notify(str(why))

    def _play(self, game: Callable[[], Any]) -> None:
        if session := self._screen.app.play(game(), briefed=True):
            session.autosave()


def _price(retries: Retries) -> list[str]:
    if retries.left == 0:
        return [_("You have no rewind left, so it is practice, and sets no best result.")]
    lines = [_("A rewind costs {points} points.", points=retries.cost)] * bool(retries.cost)
    if retries.left:
        lines.append(ngettext("You have {count} rewind left.", "You have {count} rewinds left.", retries.left))
    return [" ".join(lines)] * bool(lines)
