"""The dialogs that keep a hobbit's hiding place from the other player."""

from collections.abc import Callable

from commandos.engine.i18n import _
from commandos.games.match.scenario import Side
from commandos.games.match.table import Table
from commandos.games.match.text.terms import side_name
from commandos.ui.game.input_mode import InputMode
from commandos.ui.match.render.pieces import SIDES
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.widgets import Button


def _dialog(side: Side, head: str, words: str, label: str, go_on: Callable[[], object]) -> Dialog:
    colour, choice = palette.shade(SIDES[side], 1.5), Button("go_on", label, go_on, key="return", main=True)
    return Dialog(
        [title(head, colour), DialogRow(words, 17)], [], [choice], colour, width=560, opaque=True, escapable=False
    )


def curtain(input_mode: InputMode[Table], go_on: Callable[[], object]) -> Dialog:
    side = input_mode.table.task.side
    ours, theirs = (input_mode.session.player(each) or side_name(each) for each in (side, side.other))
    return _dialog(
        side,
        _("For the eyes of: {who}", who=ours),
        _("{who}: look away from the screen.", who=theirs),
        _("I am alone"),
        go_on,
    )


def reminder(table: Table, go_on: Callable[[], object]) -> Dialog:
    side = table.task.side
    return _dialog(
        side,
        side_name(side),
        _("Your hobbit is under token {number}.", number=table.state.hiding_places[side]),
        _("Close"),
        go_on,
    )
