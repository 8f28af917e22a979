"""What the hands of a battle share: the buttons that steer a ghost, and the one that ends a phase."""

from collections.abc import Callable, Sequence
from functools import partial

from commandos.engine.i18n import _
from commandos.games.battle import orders
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.stands import Formation
from commandos.ui.game.input_mode import InputMode
from commandos.ui.toolkit.widgets import Button


def steering_buttons(
    wheel: Callable[[int], None], formation: Formation | None, reform: Callable[[], object]
) -> list[Button]:
    """A brigade has no formation of its own."""
    buttons = [
        Button("wheel_left", _("« Wheel"), partial(wheel, -1), _("By 15° to the left."), key="e"),
        Button("wheel_right", _("Wheel »"), partial(wheel, 1), _("By 15° to the right."), key="r"),
    ]
    if formation:
        hint = _("Line, column or irregular. An irregular unit moves at half pace.")
        buttons.append(Button("formation", _(terms.FORMATIONS[formation]) + "…", reform, hint, key="f"))
    return buttons


def ending(
    input_mode: InputMode[Table], label: str, order: orders.Order, warnings: Callable[[], Sequence[str]]
) -> Button:
    return Button(
        "end", label, lambda: input_mode.confirm(warnings(), partial(input_mode.give, order)), key="return", main=True
    )
