"""The set-up, for either side: dragging figures into place, and going to the shop."""

from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import Forecast, foresee
from commandos.games.mission.rules import budget, movement_cost
from commandos.games.mission.rules.set_up import Place
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.state import Figure
from commandos.geometry.plane import Point
from commandos.ui.mission.cards import describe
from commandos.ui.mission.input.mode import Mode, Note, Pointer, Sheets
from commandos.ui.mission.render.figures import draw_token
from commandos.ui.mission.session import Sitting
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


def rounded(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1), point.on)


class Deployment(Mode):
    def __init__(self, session: Sitting, dialogs: Sheets) -> None:
        super().__init__(session, dialogs)
        self.figure = next((figure.id for figure in session.table.force(self.side)), None)
        self.carried: str | None = None
        self._forecast: tuple[object, Forecast] | None = None

    def refusal(self, order: Order) -> str | None:
        if self._forecast is None or self._forecast[0] != (self.session.view, order):
            self._forecast = (self.session.view, order), foresee(self.session.view, order)
        return self._forecast[1].refusal

    def is_own(self, figure: Figure | None) -> bool:
        return figure is not None and figure.in_play and figure.side is self.side

    def room_for(self, figure: Figure, at: Point) -> Point:
        """The nearest place for his base that is short to write."""
        floor = movement_cost.floor_for(self.session.table, figure, at.on)
        room = floor.nearest_room(at)
        return rounded(room) if floor.has_room(rounded(room)) else Point(round(room.x, 2), round(room.y, 2), room.on)

    def shop_button(self) -> Button:
        table = self.session.table
        left = budget.budget(table, self.side) - budget.spent(table, self.side)
        empty = None if table.force(self.side) else _("There is nobody to equip.")
        return Button(
            "shop",
            _("Shop: {points} pts", points=left),
            lambda: self.dialogs.shop(self.figure),
            _("Buy and sell gear."),
            empty,
            key="s",
        )

    def instruction(self) -> str:
        return _("Drag the commandos to their places in the entry zone, and spend their points in the shop.")

    def buttons(self) -> list[Button]:
        return [self.shop_button()]

    def main_button(self) -> Button:
        return Button("ready", _("Start the mission"), lambda: self.session.give(Ready()), key="return", main=True)

    def pick_group(self, group: str) -> None:
        self.group = None if group == self.group else group

    def pick_next(self) -> None:
        if own := [figure.id for figure in self.session.table.force(self.side)]:
            self.figure = own[(own.index(self.figure) + 1 if self.figure in own else 0) % len(own)]

    def order_on_drop(self, figure: Figure, pointer: Pointer) -> Order:
        return Place(figure.id, self.room_for(figure, pointer.at))

    def hover(self, pen: Pen, pointer: Pointer) -> list[Note]:
        table = self.session.table
        if self.carried is None:
            return describe(table, pointer.under) if pointer.under else []
        figure = table.figures[self.carried]
        order = self.order_on_drop(figure, pointer)
        draw_token(pen, table, evolve(figure, at=order.at if isinstance(order, Place) else pointer.at), alpha=190)
        return [Note(refusal, palette.AMBER)] if (refusal := self.refusal(order)) else []

    def click(self, pointer: Pointer) -> None:
        if pointer.under and self.is_own(pointer.under):
            self.figure = pointer.under.id

    def grab(self, pointer: Pointer) -> bool:
        if pointer.under and self.is_own(pointer.under):
            self.figure = self.carried = pointer.under.id
        return self.carried is not None

    def drop(self, pointer: Pointer | None) -> None:
        if self.carried and pointer:
            self.session.give(self.order_on_drop(self.session.table.figures[self.carried], pointer))
        self.carried = None
