"""Asking the player whether he is sure."""

from collections.abc import Callable, Sequence
from functools import partial

from commandos.engine.i18n import _
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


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


def leaving_dialog(why: str, leave: Callable[[], None], back: Callable[[], None]) -> Dialog:
    choices = [
        Button("stay", _("Stay"), back, key="return", main=True),
        Button("go_on", _("Leave, and lose it"), leave),
    ]
    return Dialog(
        [title(_("The game is not being saved"), palette.AMBER)], [DialogRow(why, 14)], choices, palette.AMBER
    )
