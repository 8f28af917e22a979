"""Play: pick a figure, pick an action, click the table."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame

from commandos.engine.i18n import _, language, ngettext
from commandos.games.mission.fog.events import Thwarted
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.courses import item_at, with_cover
from commandos.games.mission.queries.nearest_move import move_together
from commandos.games.mission.queries.preview import foresee, left_idle
from commandos.games.mission.rules.doors import Shut
from commandos.games.mission.rules.frenzy import No, Yes
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.items_and_captives import Take
from commandos.games.mission.rules.movement import Halted, Move
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.rules.water import Dive
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import Figure, Gait, Vigilance
from commandos.games.mission.view import View
from commandos.geometry.plane import GROUND, Point
from commandos.session.session import Session
from commandos.ui.game.bar import Place
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.input.action_tiles import PLACES, icon_for
from commandos.ui.mission.input.guide import Guide, has_done
from commandos.ui.mission.input.itinerary import Itinerary
from commandos.ui.mission.input.laid_orders import LaidOrders
from commandos.ui.mission.input.mode import Dialogs, MissionMode
from commandos.ui.mission.input.offers import Offer, offers_for, wished_for
from commandos.ui.mission.input.preview import NextMoves, Preview, defusing, draw_noises
from commandos.ui.mission.input.risk_notes import rashness
from commandos.ui.mission.render.next_turn import NextTurn
from commandos.ui.mission.render.props import padlock_at
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.pacing import THINKING, Paced, Steps
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Command(MissionMode):
    """One side's turn."""

    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self._offered: tuple[object, list[Offer]] = (None, [])
        self._previews: tuple[object, Paced[Preview | None]] = None, Paced()
        self._next: NextMoves | None = None
        self._ordered: list[NextTurn] = []  # of the groups that the captain is known to have given an order
        self._together = self._looking_ahead = self._laying = self._is_previewing = False
        self._orders_laid = LaidOrders(session.view)
        self.guide, self.itinerary = Guide(session), Itinerary(session)
        self._parked: dict[str, Point] = {}  # where each was left idle on purpose, and need not be asked about again
        self._last_picked: dict[Side, str | None] = {}
        self._pick(next((own.id for own in self._own), None))

    def take_over(self, last: InputMode[Any]) -> None:
        if isinstance(last, Command):
            self.guide, self.itinerary, self._parked = last.guide, last.itinerary, last._parked
            self.guide.drop_the_hint()
            self._last_picked = last._last_picked | {last.side: last.figure}
            if self._is_own(figure := self._last_picked.get(self.side)):
                self._pick(figure)

    def refresh(self) -> None:
        view = self.session.view
        self.guide.refresh(self.figure)
        self._ordered = [
            NextTurn(view, group.id) for group in view.groups.values() if group.instruction and not group.alert
        ]

    @property
    def busy(self) -> bool:
        return self.guide.is_searching or self._is_previewing

    def key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_n:
            self._looking_ahead = event.type == pygame.KEYDOWN

    @property
    def _own(self) -> list[Figure]:
        table = self.table
        return [figure for figure in table.force(self.side) if table.takes_orders(figure)]

    def _pick(self, figure: str | None) -> None:
        self.figure = figure
        self._chosen: str | None = None  # an action's name

    @property
    def _laid(self) -> LaidOrders:
        if self._orders_laid.start is not self.session.view:
            self._orders_laid = LaidOrders(self.session.view)
        return self._orders_laid

    @property
    def _view(self) -> View:
        """As the orders laid so far would leave things."""
        return self._laid.view

    @property
    def _actions(self) -> list[Offer]:
        if not self._is_own(self.figure):
            self._pick(next((own.id for own in self._own), None))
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
        unasked = legal.get(usual.value) or (legal.get(Gait.WALK) if figure.frenzied else None)
        return legal.get(self._chosen or "") or (None if unasked and unasked.is_spent else unasked)

    def _press(self, action: Offer) -> None:
        if len(action.choices) == 1:
            self._order_at_once(action.choices[0].order)
        else:
            self._chosen = action.name

    def _order_at_once(self, order: Order) -> None:
        assert self.figure
        self._take(Preview(self._view, self.figure, [order], promises=not self._laid.unsure), self._laying)

    def _take(self, step: Preview, is_to_be_laid: bool) -> None:
        laid = self._laid
        if (is_to_be_laid or laid.steps) and (refusal := laid.why_not(step)):
            self.session.notify(refusal)
        elif is_to_be_laid:
            laid.steps.append(step)
            self._pick(self.figure)
        else:
            self._give([*laid.steps, step])

    def _toggle_laying(self) -> None:
        self._laying = not self._laying

    def _give_in_turn(self, given: Sequence[Order], carries_on: bool = False) -> bool:
        """False if one is refused or cut short, which drops the rest."""
        for n, order in enumerate(given):
            self.guide.fix_the_dice(order)
            if not self.session.give(order, carries_on or n > 0) or any(
                isinstance(event, Halted | Thwarted) for event in self.session.latest
            ):
                return False
        return True

    def _give(self, steps: Sequence[Preview]) -> None:
        def give_all() -> None:
            for n, step in enumerate(steps):
                if not all(isinstance(order, Hide | Dive | Shut) for order in step.given):  # those only cover his way
                    self.itinerary.courses.pop(step.figure, None)
                if not self._give_in_turn(step.given, carries_on=n > 0):
                    break
                if step.course:
                    self.itinerary.courses[step.figure] = step.course
                if any(
                    isinstance(each, AlarmChanged) and each.state is Vigilance.ALERTE for each in self.session.latest
                ):
                    break  # the rest was laid for a quiet table
            self._laying = False
            self._pick(self.figure)

        self._ask_first([(step.view, step.given[0]) for step in steps], give_all)

    def _ask_first(self, given: Sequence[tuple[View, Order]], go_on: Callable[[], object]) -> None:
        """If any of these orders is rash, where it is given."""

        def agree() -> None:
            self._parked |= {figure.id: figure.at for figure in idle}
            go_on()

        left = (each for view, order in given if not has_done(view) for each in left_idle(view, order))
        idle = [each for each in left if each.id not in self.itinerary.courses]
        names = [str(each) for each in idle if self._parked.get(each.id) != each.at]
        unmoved = ngettext(
            "{names} has not moved yet.", "{names} have not moved yet.", len(names), names=", ".join(names)
        )
        self.dialogs.confirm([*[unmoved] * bool(names), *(each for pair in given for each in rashness(*pair))], agree)

    # The panels

    def is_aloft(self, cursor: Cursor | None) -> bool:
        action, preview = self._action, self._paced.answer
        goes_up = cursor and preview and isinstance(order := preview.forecast.order, Move) and order.to.on != GROUND
        return bool(goes_up or (action and action.aloft))

    @property
    def _is_blind(self) -> bool:
        """To the patrols, even those of which none has been seen yet."""
        return self.session.fog and self.side is Side.PROTAGONIST

    def instruction(self) -> str:
        if self._looking_ahead and self._is_blind:
            return _("Under fog, the patrols’ next move is unknown: any of them may walk, or turn your way.")
        if action := self._action:
            return action.hint
        if any(not action.why_not for action in self._actions):
            return _("Choose an action, click another of your figures (Tab), or end the turn.")
        return _("This figure can do nothing more. Click another of your figures (Tab), or end the turn.")

    def dialog(self) -> Dialog | None:
        if not (frenzied := self.session.view.clock.to_restrain):
            return None
        text = _(
            "{name} is in a frenzy. If his friends fail to hold him back, or do not try, he must charge any enemy in reach, and a commando howls.",
            name=self.session.view.names[frenzied[0]],
        )
        choices = [
            Button("yes", _("Hold him back"), partial(self.give, Yes()), key="return", main=True),
            Button("no", _("Let him loose"), partial(self.give, No())),
        ]
        return Dialog([title(_("Frenzy"))], [DialogRow(text)], choices, width=560, escapable=False)

    def note(self) -> list[str]:
        return self.guide.words()

    def tools(self, in_command: bool) -> list[Button]:
        return self.guide.buttons(self.figure, in_command)

    def buttons(self) -> list[Button]:
        current = self._action
        if current and current.choices:
            choices = [
                Button(
                    f"{current.name}_{n}", each.label, partial(self._order_at_once, each.order), why_not=each.why_not
                )
                for n, each in enumerate(current.choices, 1)
            ]
            return [*choices, Button("cancel", _("Back"), self.cancel)]
        buttons = [
            Button(
                a.name,
                a.label,
                partial(self._press, a),
                a.hint,
                a.why_not,
                a.key,
                lit=a is current,
                main=a.urgent,
                icon=a.icon,
            )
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
                    icon=icon_for("together", ""),
                )
            )
        if self.side is Side.ANTAGONIST:
            hint, lend = _("The bot plays the rest of this turn."), self.session.lend_the_turn
            icon = icon_for("delegate", label := _("Leave it to the bot"))
            buttons.append(Button("delegate", label, lend, hint, self.session.why_no_bots, icon=icon))
        return buttons

    def places(self) -> Sequence[Place]:
        return PLACES[self.side]

    def _band(self, figure: Figure) -> list[Figure]:
        return [own for own in self._own if figure.group and own.group == figure.group]

    def _end(self) -> None:
        self.group = None
        self._pick(self.figure)
        self._ask_first([(self._view, End())], partial(self._give_in_turn, [End()]))

    def main_button(self) -> Button:
        if steps := self._laid.steps:
            hint = _("In the order in which they were laid. An alert, or a move that is cut short, drops the rest.")
            return Button("give", _("Give the orders"), partial(self._give, steps), hint, key="return", main=True)
        hint = _(
            "The fights that are left are resolved, then the other side plays. Hold N to see the patrols’ next move."
        )
        if self._is_blind:
            hint = _("The fights that are left are resolved, then the other side plays.")
        return Button("end", _("End the turn"), self._end, hint, key="return", main=True)

    def pick_figure(self, figure: str) -> None:
        self._pick(figure)

    def pick_group(self, group: str) -> None:
        super().pick_group(group)
        if member := next((figure for figure in self._own if figure.group == group), None):
            self._pick(member.id)

    def pick_next(self) -> Point | None:
        own = [figure.id for figure in self._own]
        following = own.index(self.figure) + 1 if self.figure in own else 0
        self._pick(own[following % len(own)] if own else None)
        return self.place

    # The table

    def _hinted(self, cursor: Cursor) -> tuple[Order, ...]:
        """Those of a hint that lead here; but none once the player himself has chosen some other action."""
        if self._laid.steps or not (step := self.guide.step_at(cursor)):
            return ()
        gaits = (order.gait for order in step.orders if isinstance(order, Move))
        return step.orders if self._chosen in (None, self.guide.lesson.action, *gaits) else ()

    def _under(self, cursor: Cursor) -> Figure | None:
        return self.session.view.figures.get(cursor.under)

    def _door_or_point(self, cursor: Cursor) -> Point:
        return padlock_at(self.renderer.camera, self.renderer.layout, self.table, cursor.at) or cursor.at

    def _taking(self, name: str, cursor: Cursor, *first: Order) -> tuple[Order, ...]:
        """These orders and then the taking of the item pointed at, if they leave it within his reach."""
        if (self._action and self._action.name not in list(Gait)) or not (item := item_at(self._view, cursor.at)):
            return ()
        given = *first, Take(name, item)
        return () if foresee(self._view, *given).refusal else given

    def _preview_at(self, name: str, cursor: Cursor) -> Steps[Preview | None]:
        view, under = self._view, self._under(cursor)
        preview = partial(Preview, view, name, under=under, promises=not self._laid.unsure)
        if plain := self._hinted(cursor) or self._taking(name, cursor):
            return preview(plain)
        action, figure = self._action, view.figures[name]
        at = self._door_or_point(cursor) if action and action.name in list(Gait) else cursor.at
        order = action.aim(at, under) if action and action.aim else None
        if not isinstance(order, Move):
            return preview([order]) if order else None
        yield
        if figure.is_commando:  # with Shift, it is a waypoint: he goes on from it, and does not hide there
            forecast = foresee(view, order)
            yield
            given, forecast = ((order,), forecast) if cursor.shift else with_cover(view, order, forecast)
            yield
            if taking := self._taking(name, cursor, *given):
                return preview(taking)
            return preview(given, wish=wished_for(figure, at, under), forecast=forecast)
        band = [each.id for each in self._band(figure)] if self._together else []
        return preview((move_together(view, band, order.gait, at) if band[1:] else []) or [order])

    def _is_own(self, figure: str | None) -> bool:
        return any(figure == own.id for own in self._own)

    def draw(self, pen: Pen) -> None:
        self._is_previewing = False  # unless this frame has a hover
        for turn in self._ordered:
            turn.outline(pen, palette.ORDER)
        if self._ordered:
            self.redraw_figures(pen)  # or their tags would be struck through
        if self._looking_ahead:
            if self._next is None or self._next.view is not self.session.view:
                self._next = NextMoves(self.session.view, self.figure)
            self._next.draw(pen)
        self._laid.draw(pen)
        draw_noises(pen, [din for action in self._actions if action.name == self.pointed for din in action.noises])
        self.guide.draw(pen)

    def spots(self) -> list[Point]:
        preview = self._paced.answer
        return [*self.guide.lesson.marks, *(preview.spots if preview else ())]

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        view, action, cursor = self.session.view, self._action, self.guide.snap(cursor)
        notes = self.renderer.describe(view, cursor.under) if cursor.under else []
        if self.figure is None or self._is_own(cursor.under):
            return notes
        if action and action.reach:
            pen.ring(palette.PAPER, self._view.figures[self.figure].at, action.reach, 1.5, dashed=True)
        until = time.perf_counter() + THINKING
        is_current, preview = self._work_on(self.figure, cursor, until), self._paced.answer
        while is_current and preview and not preview.is_whole and time.perf_counter() < until:
            preview.play_on()
        self._is_previewing = not is_current or bool(preview and not preview.is_whole)
        notes += preview.draw(pen) if preview else Preview.of_melee(view, self.figure, self._under(cursor))
        return notes + defusing(view, self.figure, cursor) + self.guide.notes_on(preview.given if preview else ())

    @property
    def _paced(self) -> Paced[Preview | None]:
        """While the cursor moves, the last preview stands in for the next. It never does for another man or action."""
        laid, hint = self._laid, self.guide.advice and self.guide.advice.step
        if self._previews[0] != (
            key := (laid.view, len(laid.steps), self.figure, self._chosen, self._together, hint, language())
        ):
            self._previews = key, Paced()
        return self._previews[1]

    def _work_on(self, figure: str, cursor: Cursor, until: float) -> bool:
        return self._paced.work_on(cursor, partial(self._preview_at, figure, cursor), until)

    def _preview(self, figure: str, cursor: Cursor) -> Preview | None:
        self._work_on(figure, cursor, math.inf)
        return self._paced.answer

    def click(self, cursor: Cursor) -> None:
        if self._is_own((cursor := self.guide.snap(cursor)).under):
            self._pick(cursor.under)
        elif self._actions and self.figure and (preview := self._preview(self.figure, cursor)):
            self._take(preview, cursor.shift or self._laying)
        else:
            self.session.notify(next((a.why_not for a in self._actions if a.why_not and not self._action), None) or "")

    def cancel(self) -> bool:
        """The chosen action and group; failing those, the last order laid."""
        if busy := bool(self._chosen or self.group):
            self.group = None
        elif busy := bool(self._laid.steps):
            self._laid.steps.pop()
        else:
            busy, self._laying = self._laying, False
        self._pick(self.figure)
        return busy
