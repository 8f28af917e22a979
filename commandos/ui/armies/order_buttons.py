"""A button that gives an order. Its words, its key and the reason why it is greyed come from the order's class."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.agenda import AgendaOrder
from commandos.ui.game.input_mode import InputMode
from commandos.ui.toolkit.widgets import Button


def order_button(mode: InputMode[Any], order: AgendaOrder[Any], **instead: Any) -> Button:
    """The one on the space bar stands out."""
    label, hint, refusal = order.label(mode.table), order.HINT and _(order.HINT), why_not(order.check, mode.table)
    button = Button(order.word, label, partial(mode.give, order), hint, refusal, order.KEY, main=order.KEY == "space")
    return evolve(button, **instead)


def end_button(
    mode: InputMode[Any], order: AgendaOrder[Any], warnings: Callable[[], Sequence[str]] = tuple, **instead: Any
) -> Button:
    """The main button, which moves the game on once the player has heard any warnings."""
    usual = {"name": "end", "key": "return", "main": True}
    press = partial(mode.give, order)
    return order_button(mode, order, press=lambda: mode.confirm(warnings(), press), **usual | instead)
