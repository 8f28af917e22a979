"""The sheets that keep a hobbit's hiding place from the other player."""

from collections.abc import Callable

from commandos.core.language import _
from commandos.tournament.scenario import Side
from commandos.tournament.table import Table
from commandos.tournament.wording.narration import side_name
from commandos.ui import palette
from commandos.ui.match.pieces import SIDES
from commandos.ui.panels.sheet import Passage, Sheet, title
from commandos.ui.tabletop.hand import Hand
from commandos.ui.widgets import Button


def _sheet(side: Side, head: str, words: str, label: str, go_on: Callable[[], object]) -> Sheet:
    colour, choice = palette.shade(SIDES[side], 1.5), Button("go_on", label, go_on, key="return", main=True)
    return Sheet(
        [title(head, colour), Passage(words, 17)], [], [choice], colour, width=560, opaque=True, escapable=False
    )


def curtain(hand: Hand[Table], go_on: Callable[[], object]) -> Sheet:
    side = hand.table.task.side
    ours, theirs = (hand.seating.player(each) or side_name(each) for each in (side, side.other))
    return _sheet(
        side,
        _("For the eyes of: {who}", who=ours),
        _("{who}: look away from the screen.", who=theirs),
        _("I am alone"),
        go_on,
    )


def reminder(table: Table, go_on: Callable[[], object]) -> Sheet:
    side = table.task.side
    return _sheet(
        side,
        side_name(side),
        _("Your hobbit is under token {number}.", number=table.state.hiding_places[side]),
        _("Close"),
        go_on,
    )
