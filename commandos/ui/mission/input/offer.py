"""An action, as a button offers it."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from commandos.engine.errors import why_not
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.risks import risks
from commandos.games.mission.rules import doors, frenzy
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS
from commandos.ui.mission.input.risk_notes import cautions

NEARLY = 1.2  # what is this near is offered, greyed, so that the player learns what it lacks

Aim = Callable[[Point, Figure | None], Order | None]


@frozen
class Choice:
    label: str
    order: Order
    why_not: str | None = None


@frozen
class Action:
    """It gives one order at once, or offers a choice of several, or waits for a click on the table."""

    name: str
    label: str
    hint: str
    why_not: str | None
    key: str = ""
    choices: tuple[Choice, ...] = ()
    aim: Aim | None = None
    reach: float = 0.0  # drawn round the figure while he aims
    urgent: bool = False
    aloft: bool = False


class Offer:
    """What making one figure’s actions needs."""

    def __init__(self, view: View, name: str) -> None:
        self.view, self.table, self.id = view, sandbox(view), name
        self.figure = view.figures[name]
        self._compelled = why_not(partial(frenzy.check_free, self.table, self.figure))

    def hindrance(self, check: Callable[..., object], *more: object) -> str | None:
        return self._compelled or why_not(partial(check, self.table, self.figure, *more))

    def among(
        self,
        name: str,
        label: str,
        hint: str,
        options: Sequence[tuple[str, Order]],
        key: str = "",
        urgent: bool = False,
    ) -> Action:
        """No pointer previews these, so the hint tells the risks of the first that can be given."""
        forecasts = {order: foresee(self.view, order) for _text, order in options}
        choices = tuple(Choice(text, order, self._compelled or forecasts[order].refusal) for text, order in options)
        for order in [each.order for each in choices if not each.why_not][:1]:
            notes = cautions(self.view, self.id, risks(self.view, forecasts[order], [order]))
            hint = " ".join([hint, *(note.text.removesuffix(".") + "." for note in notes)])
        return Action(
            name,
            label,
            hint,
            choices[0].why_not if all(each.why_not for each in choices) else None,
            key,
            choices,
            urgent=urgent,
        )

    def one(self, order: Order, label: str, hint: str, key: str = "", urgent: bool = False) -> Action:
        return self.among(type(order).__name__.lower(), label, hint, [(label, order)], key, urgent)

    def is_enemy(self, under: Figure | None) -> bool:
        return under is not None and under.in_play and under.side is not self.figure.side


def nearly_at_hand(table: Table, figure: Figure) -> list[tuple[int, Point]]:
    """A door or window that he only seems to touch: a small token is drawn larger than its base."""
    near = [] if doors.at_hand(table, figure) else table.terrain.touched(figure.at, figure.radius + NEARLY, *OPENINGS)
    return near[:1]
