"""The set-up, for either side: dragging figures into place, and going to the shop."""

from attrs import evolve

from commandos.engine.i18n import _, ngettext
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import Forecast, foresee
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import budget, movement_cost
from commandos.games.mission.rules.secret_target import targets
from commandos.games.mission.rules.set_up import Place
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.state import Figure
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.input.mode import Dialogs, MissionMode
from commandos.ui.mission.render.figures import draw_token
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


def rounded(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1), point.on)


class Deployment(MissionMode):
    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self.figure = next((figure.id for figure in self.table.force(self.side)), None)
        self.carried: str | None = None
        self._forecast: tuple[object, Forecast] | None = None

    def refusal(self, order: Order) -> str | None:
        if self._forecast is None or self._forecast[0] != (self.session.view, order):
            self._forecast = (self.session.view, order), foresee(self.session.view, order)
        return self._forecast[1].refusal

    @property
    def is_spent(self) -> bool:
        return not self.session.in_set_up

    def is_own(self, name: str) -> bool:
        return any(figure.id == name for figure in self.table.force(self.side))

    def room_for(self, figure: Figure, at: Point) -> Point:
        """The nearest place for his base that is short to write."""
        floor = movement_cost.floor_for(self.table, figure, at.on)
        room = floor.nearest_room(at)
        return rounded(room) if floor.has_room(rounded(room)) else Point(round(room.x, 2), round(room.y, 2), room.on)

    def shop_button(self) -> Button:
        table = self.table
        left = max(0, budget.budget(table, self.side) - budget.spent(table, self.side))
        empty = None if table.force(self.side) else _("There is nobody to equip.")
        empty = empty if table.scenario.limits.shop else _("There is no shop in this mission.")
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
        target = Button("target", _("Secret target"), self.dialogs.secret_target, _("Pick another, if you wish."))
        return [self.shop_button(), *[target] * bool(targets(self.table.scenario))]

    def main_button(self) -> Button:
        return Button("ready", _("Start the mission"), self._start, key="return", main=True)

    def _start(self) -> None:
        """Under fog, no undo leads back to the shop."""
        left = budget.budget(self.table, self.side) - budget.spent(self.table, self.side)
        warning = ngettext(
            "The commandos still have {count} point for gear, which they cannot spend once the mission has begun.",
            "The commandos still have {count} points for gear, which they cannot spend once the mission has begun.",
            left,
        )
        is_worth_asking = self.session.fog and suggested_kit(self.session.view)
        self.dialogs.confirm([warning] if is_worth_asking else [], lambda: self.session.give(Ready()))

    def pick_next(self) -> Point | None:
        if own := [figure.id for figure in self.table.force(self.side)]:
            self.figure = own[(own.index(self.figure) + 1 if self.figure in own else 0) % len(own)]
        return self.place

    def order_on_drop(self, figure: Figure, cursor: Cursor) -> Order:
        return Place(figure.id, self.room_for(figure, cursor.at))

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        table = self.table
        if self.carried is None:
            return self.renderer.describe(self.session.view, cursor.under) if cursor.under else []
        figure = table.figures[self.carried]
        order = self.order_on_drop(figure, cursor)
        draw_token(pen, table, evolve(figure, at=order.at if isinstance(order, Place) else cursor.at), alpha=190)
        return [Note(refusal, palette.AMBER)] if (refusal := self.refusal(order)) else []

    def click(self, cursor: Cursor) -> None:
        if self.is_own(cursor.under):
            self.figure = cursor.under

    def grab(self, cursor: Cursor) -> bool:
        if self.is_own(cursor.under):
            self.figure = self.carried = cursor.under
        return self.carried is not None

    def drop(self, cursor: Cursor) -> None:
        if self.carried and cursor.on_the_table:
            self.session.give(self.order_on_drop(self.table.figures[self.carried], cursor))

    def let_go(self) -> None:
        self.carried = None
