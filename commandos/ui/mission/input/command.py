"""Play: pick a figure, pick an action, click the table."""

from functools import partial

from attrs import evolve

from commandos.bots.mission.limits import check_playable
from commandos.engine.errors import why_not
from commandos.engine.i18n import _, language
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.nearest_move import move_together
from commandos.games.mission.queries.preview import after, approaching_cones, foresee, forfeited, left_idle
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.geometry.plane import GROUND
from commandos.ui.mission.cards import describe
from commandos.ui.mission.input.mode import Mode, Note, Pointer, Sheets
from commandos.ui.mission.input.offers import Offer, offers_for
from commandos.ui.mission.input.preview import NextMoves, Preview, defusing
from commandos.ui.mission.session import Sitting
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Command(Mode):
    """One side's turn."""

    def __init__(self, session: Sitting, dialogs: Sheets, figure: str | None = None) -> None:
        super().__init__(session, dialogs)
        self._offered: tuple[object, list[Offer]] = (None, [])
        self._previewed: tuple[object, Preview | None] = (None, None)
        self._next: NextMoves | None = None
        self._together = False
        self._pick(figure if any(own.id == figure for own in self._own) else next((own.id for own in self._own), None))

    @property
    def _own(self) -> list[Figure]:
        table = self.session.table
        return [figure for figure in table.force(self.side) if table.takes_orders(figure)]

    def _pick(self, figure: str | None) -> None:
        self.figure = figure
        self._chosen: str | None = None  # an action's name
        self._waypoints: list[Order] = []  # moves laid with Shift, and not yet given
        self._planned: tuple[View, View] | None = None

    @property
    def _view(self) -> View:
        """As the waypoints laid so far would leave things."""
        if self._planned and self._planned[0] is not self.session.view:
            self._waypoints, self._planned = [], None
        return self._planned[1] if self._planned else self.session.view

    @property
    def _actions(self) -> list[Offer]:
        if not any(own.id == self.figure for own in self._own):
            self.pick_next()
        if self._offered[0] != (key := (self._view, self.figure, language())):
            self._offered = key, offers_for(self._view, self.figure) if self.figure else []
        return self._offered[1]

    @property
    def _action(self) -> Offer | None:
        """The one chosen; failing that, the gait that he is already in."""
        legal = {action.name: action for action in self._actions if not action.why_not}
        if self.figure is None:
            return None
        figure = self._view.figures[self.figure]
        usual = figure.turn.gait or (
            Gait.RUN if figure.frenzied else Gait.CRAWL if figure.prone or not figure.able else Gait.WALK
        )
        return (
            legal.get(self._chosen or "")
            or legal.get(usual.value)
            or (legal.get(Gait.WALK) if figure.frenzied else None)
        )

    def _press(self, action: Offer) -> None:
        if len(action.choices) == 1:
            self._give(action.choices[0].order)
        else:
            self._chosen = action.name

    def _give(self, *given: Order) -> None:
        """With the waypoints before them. A move that is cut short drops the rest."""

        def give_all() -> None:
            self.session.parked |= {figure.id: figure.at for figure in idle}
            for n, order in enumerate((*self._waypoints, *given)):
                if not self.session.give(order, carries_on=n > 0) or self.session.was_interrupted:
                    break
            self._pick(self.figure)

        view = self.session.view
        if self._waypoints and (refusal := foresee(view, *self._waypoints, *given).refusal):
            self.session.notify(refusal)
            return
        idle = [] if self.session.has_done else left_idle(view, given[0])
        warnings = [
            _("{name} has not moved yet.", name=each) for each in idle if self.session.parked.get(each.id) != each.at
        ]
        warnings += [
            _(
                "No other bomb is left for this objective, so the mission will be lost: {name}.",
                name=terms.objective(view, goal),
            )
            for goal in forfeited(view, given[-1])
        ]
        for danger in approaching_cones(view) if isinstance(given[0], End) else ():
            observer, target = (
                (danger.observer, danger.target) if isinstance(danger, Spotted) else (danger.figure, danger.into)
            )
            warnings.append(
                _(
                    "On his next move, {name} will find: {target}.",
                    name=view.names[observer],
                    target=view.names.get(target) or _("bomb"),
                )
            )
        self.dialogs.confirm(warnings, give_all)

    # The panels

    def is_aloft(self, pointer: Pointer | None) -> bool:
        action, preview = self._action, self._previewed[1]
        goes_up = pointer and preview and isinstance(order := preview.forecast.order, Move) and order.to.on != GROUND
        return bool(goes_up or (action and action.aloft))

    @property
    def _is_blind(self) -> bool:
        """To the patrols, even those of which none has been seen yet."""
        return self.session.fog and self.side is Side.PROTAGONIST

    def instruction(self) -> str:
        if self.looking_ahead and self._is_blind:
            return _("Under fog, the patrols’ next move is unknown: any of them may walk, or turn your way.")
        if action := self._action:
            return action.hint
        if any(not action.why_not for action in self._actions):
            return _("Choose an action, click another of your figures (Tab), or end the turn.")
        return _("This figure can do nothing more. Click another of your figures (Tab), or end the turn.")

    def buttons(self) -> list[Button]:
        current = self._action
        if current and current.choices:
            choices = [
                Button(f"{current.name}_{n}", each.label, partial(self._give, each.order), why_not=each.why_not)
                for n, each in enumerate(current.choices, 1)
            ]
            return [*choices, Button("cancel", _("Cancel"), self.cancel)]
        buttons = [
            Button(a.name, a.label, partial(self._press, a), a.hint, a.why_not, a.key, lit=a is current, main=a.urgent)
            for a in self._actions
        ]
        if self.figure and len(self._band(self.session.view.figures[self.figure])) > 1:
            hint = _("A click on the table then moves every man of his group.")
            buttons.append(
                Button(
                    "together",
                    _("Whole group"),
                    lambda: setattr(self, "_together", not self._together),
                    hint,
                    key="g",
                    lit=self._together,
                )
            )
        if self.side is Side.ANTAGONIST:
            hint, too_large = (
                _("The bot plays the rest of this turn."),
                why_not(partial(check_playable, self._view.scenario)),
            )
            buttons.append(
                Button("delegate", _("Leave it to the bot"), self.session.stand_in.take_this_turn, hint, too_large)
            )
        return buttons

    def _band(self, figure: Figure) -> list[Figure]:
        return [own for own in self._own if figure.group and own.group == figure.group]

    def _end(self) -> None:
        self.cancel()
        self._give(End())

    def main_button(self) -> Button:
        hint = _(
            "The fights that are left are resolved, then the other side plays. Hold N to see the patrols’ next move."
        )
        if self._is_blind:
            hint = _("The fights that are left are resolved, then the other side plays.")
        return Button("end", _("End the turn"), self._end, hint, key="return", main=True)

    def pick_group(self, group: str) -> None:
        self.group = None if group == self.group else group
        if member := next((figure for figure in self._own if figure.group == group), None):
            self._pick(member.id)

    def pick_next(self) -> None:
        own = [figure.id for figure in self._own]
        following = own.index(self.figure) + 1 if self.figure in own else 0
        self._pick(own[following % len(own)] if own else None)

    # The table

    def _follows_the_hint(self, pointer: Pointer) -> bool:
        """Not once the player has chosen an action of his own."""
        return bool(pointer.hinted) and not (self._chosen or self._waypoints)

    def _orders_for(self, pointer: Pointer) -> list[Order]:
        if self._follows_the_hint(pointer):
            return list(pointer.hinted)
        action = self._action
        at = pointer.door if pointer.door and action and action.name in list(Gait) else pointer.at
        order = action.aim(at, pointer.under) if action and action.aim else None
        if self._together and isinstance(order, Move) and len(band := self._band(self._view.figures[order.figure])) > 1:
            return [*move_together(self._view, [each.id for each in band], order.gait, at)] or [order]
        return [order] if order else []

    def _is_own(self, figure: Figure | None) -> bool:
        return figure is not None and any(figure.id == own.id for own in self._own)

    def draw(self, pen: Pen) -> None:
        if self.looking_ahead:
            if self._next is None or self._next.view is not self.session.view:
                self._next = NextMoves(self.session.view, self.figure)
            self._next.draw(pen)
        for order in self._waypoints:
            if isinstance(order, Move):
                pen.dot(palette.PAPER, order.to, 5)

    def hover(self, pen: Pen, pointer: Pointer) -> list[Note]:
        view, action = self.session.view, self._action
        notes = describe(self.session.table, pointer.under) if pointer.under else []
        if self.figure is None or self._is_own(pointer.under):
            return notes
        if action and action.reach:
            pen.ring(palette.PAPER, self._view.figures[self.figure].at, action.reach, 1.5, dashed=True)
        if self._previewed[0] != (key := (self._view, self.figure, self._chosen, self._together, pointer.at)):
            self._previewed = key, self._preview(self.figure, pointer)
        preview = self._previewed[1]
        notes += preview.draw(pen) if preview else Preview.of_melee(view, self.figure, pointer.under)
        return notes + defusing(view, self.figure, pointer)

    def _preview(self, figure: str, pointer: Pointer) -> Preview | None:
        view, given = self.session.view, self._orders_for(pointer)
        if not given:
            return None
        forecast = foresee(view, *self._waypoints, *given)
        if self._follows_the_hint(pointer):  # it is shown as the move that it is, whoever lies low afterwards
            move = next(order for order in reversed(given) if isinstance(order, Move))
            figure, forecast = move.figure, evolve(forecast, order=move)
        return Preview(view, figure, [*self._waypoints, *given], forecast, pointer.under)

    def click(self, pointer: Pointer) -> None:
        if pointer.under and self._is_own(pointer.under):
            self._pick(pointer.under.id)
        elif not (given := self._orders_for(pointer)):
            self.session.notify(next((a.why_not for a in self._actions if a.why_not and not self._action), None) or "")
        elif (
            pointer.shift
            and len(given) == 1
            and isinstance(given[0], Move)
            and (planned := after(self._view, given[0]))
        ):
            self._waypoints, self._planned = [*self._waypoints, *given], (self.session.view, planned)
        else:
            self._give(*given)

    def cancel(self) -> bool:
        busy = bool(self._chosen or self.group or self._waypoints)
        self.group = None
        self._pick(self.figure)
        return busy
