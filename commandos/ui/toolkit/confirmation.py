"""Asking the player whether he is sure."""

from collections.abc import Callable, Sequence
from functools import partial

from commandos.engine.i18n import _
from commandos.ui.toolkit.dialog import Dialog, query, warning
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def ask_if_sure(
    screen: Screen, warnings: Sequence[str], go_on: Callable[[], object], back: Callable[[], Dialog] | None = None
) -> None:
    """`back` is the dialog to come back to."""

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
    screen.open(lambda: query(_("Are you sure?"), warnings, choices))


def leaving_dialog(why: str, leave: Callable[[], None], back: Callable[[], None]) -> Dialog:
    choices = [
        Button("stay", _("Stay"), back, key="return", main=True),
        Button("go_on", _("Leave, and lose it"), leave),
    ]
    return warning(_("The game is not being saved"), [why], choices)
