"""The buttons that steer a ghost, as it is deployed or moved."""

from collections.abc import Callable
from functools import partial

from commandos.engine.i18n import _
from commandos.games.battle.text import terms
from commandos.geometry.stands import Formation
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
