"""Orders that are laid on the table, to be looked over together before they are given."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.intentions import LaidOrder
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.rules.movement import Halted
from commandos.games.mission.view import View
from commandos.ui.mission.input.preview import Preview
from commandos.ui.toolkit.pen import Pen


class LaidOrders:
    def __init__(self, view: View) -> None:
        self.start, self.steps = view, list[Preview]()

    @property
    def orders(self) -> list[Order]:
        return [order for step in self.steps for order in step.given]

    @property
    def view(self) -> View:
        """As they would leave things. One on which a die bears is left out."""
        return next(filter(None, map(_sure_to_follow, reversed(self.steps))), self.start)

    @property
    def unsure(self) -> set[str]:
        """Those whose last order has a die."""
        return {step.figure for step in self.steps if not _sure_to_follow(step)}

    def as_written(self) -> tuple[LaidOrder, ...]:
        return tuple(LaidOrder(step.figure, tuple(map(str, step.given)), step.wish) for step in self.steps)

    def restore(self, written: Sequence[LaidOrder], read: Callable[[str], Order]) -> None:
        """As far as the first that can no longer be laid."""
        with suppress(Refusal):
            for each in (each for each in written if each.orders):
                step = Preview(
                    self.view, each.figure, [*map(read, each.orders)], wish=each.wish, promises=not self.unsure
                )
                if self.why_not(step):
                    return
                self.steps.append(step)

    def why_not(self, step: Preview) -> str | None:
        if step.figure in self.unsure:
            return _(
                "{name}’s last order takes a die. Give the orders before you lay another.",
                name=self.start.names[step.figure],
            )
        return step.forecast.refusal or (
            None if self.unsure else foresee(self.start, *self.orders, *step.given).refusal
        )

    def draw(self, pen: Pen) -> None:
        for n, step in enumerate(self.steps):
            step.draw(pen, is_last=all(later.figure != step.figure for later in self.steps[n + 1 :]), is_laid=True)


def _sure_to_follow(step: Preview) -> View | None:
    return None if any(isinstance(event, Halted) for event in step.forecast.events) else step.forecast.after
