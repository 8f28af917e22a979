"""The dialog on which an order's blanks are filled in."""

from collections.abc import Callable
from functools import partial

from commandos.campaign.view import Blank, Offer, Pick, Spoken
from commandos.engine.i18n import _
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, button_rows, heading, title
from commandos.ui.toolkit.widgets import Button, Entry


class Form:
    def __init__(
        self, offer: Offer, subject: str, send: Callable[[Spoken], str | None], close: Callable[[], None]
    ) -> None:
        """`send` answers with a refusal, if there is one."""
        self._offer, self._subject, self._send, self._close = offer, subject, send, close
        self._picked = {blank.name: set(blank.picked or [0] * (blank.pick is Pick.ONE)) for blank in offer.blanks}
        self._typed = {blank.name: blank.typed for blank in offer.blanks}
        self._refusal = ""

    def _pick(self, blank: Blank, option: int) -> None:
        self._picked[blank.name] = {option} if blank.pick is Pick.ONE else self._picked[blank.name] ^ {option}

    def _words(self) -> Spoken:
        words = list(self._offer.words)
        for blank in self._offer.blanks:
            words += [word for n in sorted(self._picked[blank.name]) for word in blank.options[n].words]
            if blank.pick is Pick.TEXT and ((typed := self._typed[blank.name].strip()) or not blank.before):
                words += [*blank.before, typed]
        return tuple(words)

    def _submit(self) -> None:
        self._refusal = self._send(self._words()) or ""

    def _rows(self, blank: Blank) -> list[DialogRow]:
        if blank.pick is Pick.TEXT:
            change, first = partial(self._typed.__setitem__, blank.name), blank is self._offer.blanks[0]
            entry = Entry(blank.name, self._typed[blank.name], change, 260, in_a_form=True, takes_focus=first)
            return [DialogRow(blank.label, 14, controls=[entry], space_before=6)]
        buttons = [
            Button(f"{blank.name}_{n}", option.label, partial(self._pick, blank, n), lit=n in self._picked[blank.name])
            for n, option in enumerate(blank.options)
        ]
        return [heading(blank.label), *button_rows(buttons, 12)] if buttons else []

    def dialog(self) -> Dialog:
        offer = self._offer
        head = [title(offer.label, size=22)]
        notes = ((self._subject, palette.PAPER), (offer.hint, palette.FADED), (self._refusal, palette.AMBER))
        head += [DialogRow(text, 14, colour) for text, colour in notes if text]
        choices = [
            Button("send", _("Confirm"), self._submit, key="return", main=True),
            Button("close", _("Cancel"), self._close),
        ]
        return Dialog(head, [part for blank in offer.blanks for part in self._rows(blank)], choices, width=780)
