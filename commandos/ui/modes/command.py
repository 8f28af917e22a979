"""Play: pick a figure, pick an action, click the table."""

from functools import partial

from commandos.core.language import _
from commandos.geometry.plane import Point
from commandos.mission.foresight import Forecast, foresee, why_not
from commandos.mission.orders import End, Order
from commandos.mission.state import Figure, Gait
from commandos.ui import palette
from commandos.ui.board.pen import Pen
from commandos.ui.modes.actions import Action, actions_for
from commandos.ui.modes.mode import Note
from commandos.ui.modes.preview import show_forecast
from commandos.ui.panels.cards import describe
from commandos.ui.sitting import Sitting
from commandos.ui.widgets import Button


class Command:
    """One side's turn."""

    def __init__(self, sitting: Sitting, figure: str | None = None) -> None:
        self._sitting = sitting
        self.group: str | None = None
        self.figure: str | None = None
        self._chosen: str | None = None  # an action's name
        self._forecast: tuple[object, Forecast | None] | None = None
        self._pick(figure if any(own.id == figure for own in self._own) else next((own.id for own in self._own), None))

    @property
    def _own(self) -> list[Figure]:
        table = self._sitting.table
        return [figure for figure in table.force(table.clock.side) if table.is_aware(figure)]

    def _pick(self, figure: str | None) -> None:
        self.figure, self._chosen = figure, None

    @property
    def _actions(self) -> list[Action]:
        figure = self._sitting.table.figures[self.figure] if self.figure else None
        return actions_for(self._sitting.table, figure) if figure and figure.in_play else []

    @property
    def _action(self) -> Action | None:
        """The one chosen; failing that, the gait that he is already in."""
        legal = {action.name: action for action in self._actions if not why_not(action.check)}
        if self.figure is None:
            return None
        figure = self._sitting.table.figures[self.figure]
        usual = figure.turn.gait or (Gait.CRAWL if figure.prone or not figure.able else Gait.WALK)
        return legal.get(self._chosen or "") or legal.get(usual.value)

    def _press(self, action: Action) -> None:
        if len(action.choices) == 1:
            self._give(action.choices[0][1])
        else:
            self._chosen = action.name

    def _give(self, order: Order) -> None:
        if self._sitting.give(order):
            self._chosen = None
            if self.figure not in [figure.id for figure in self._own]:
                self.pick_next()

    def instruction(self) -> str:
        if action := self._action:
            return action.hint
        return _("Choose an action, click another of your figures (Tab), or end the turn.")

    def buttons(self) -> list[Button]:
        current = self._action
        if current and current.choices:
            choices = [
                Button(f"{current.name}_{n}", label, partial(self._give, order))
                for n, (label, order) in enumerate(current.choices, 1)
            ]
            return [*choices, Button("cancel", _("Cancel"), self.cancel)]
        return [
            Button(
                action.name,
                action.label,
                partial(self._press, action),
                action.hint,
                why_not(action.check),
                action.key,
                lit=current is not None and action.name == current.name,
                main=action.urgent,
            )
            for action in self._actions
        ]

    def main_button(self) -> Button:
        hint = _("The fights that are left are resolved, then the other side plays.")
        return Button("end", _("End the turn"), partial(self._sitting.give, End()), hint, key="return", main=True)

    def pick_group(self, group: str) -> None:
        self.group = None if group == self.group else group
        if member := next((figure for figure in self._own if figure.group == group), None):
            self._pick(member.id)

    def pick_next(self) -> None:
        own = [figure.id for figure in self._own]
        after = own.index(self.figure) + 1 if self.figure in own else 0
        self._pick(own[after % len(own)] if own else None)

    def _order_for(self, point: Point, under: Figure | None) -> Order | None:
        action = self._action
        return action.aim(point, under) if action and action.aim else None

    def _is_own(self, figure: Figure | None) -> bool:
        return figure is not None and any(figure.id == own.id for own in self._own)

    def hover(self, pen: Pen, point: Point, under: Figure | None) -> list[Note]:
        view, table = self._sitting.view, self._sitting.table
        notes = describe(table, under) if under else []
        if self.figure is None or self._is_own(under):
            return notes
        figure, action = table.figures[self.figure], self._action
        if action and action.reach:
            pen.ring(palette.PAPER, figure.at, action.reach, 1.5, dashed=True)
        key = (table, self.figure, self._chosen, point)
        if self._forecast is None or self._forecast[0] != key:
            order = self._order_for(point, under)
            self._forecast = key, foresee(view, order) if order else None
        forecast = self._forecast[1]
        return notes + (show_forecast(pen, view, table, figure, forecast) if forecast else [])

    def click(self, point: Point, under: Figure | None) -> None:
        if under and self._is_own(under):
            self._pick(under.id)
        elif order := self._order_for(point, under):
            self._give(order)
        elif self.figure and not self._action:
            self._sitting.tell(_("{name} cannot move now.", name=self._sitting.view.figures[self.figure]))

    def cancel(self) -> None:
        self._chosen = self.group = None
