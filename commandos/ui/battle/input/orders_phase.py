"""The Orders phase: what is planned is shown with its order's chance, and rolled."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _, ngettext
from commandos.engine.log import percent
from commandos.games.battle.orders import Order
from commandos.games.battle.profiles import Rank
from commandos.games.battle.rules.charges import Charge, Evade, Home, plan_charge
from commandos.games.battle.rules.command import Command
from commandos.games.battle.rules.movement_steps import StandFirm, Yield
from commandos.games.battle.rules.moves import Move
from commandos.games.battle.rules.turn_sequence import Next, Pass
from commandos.games.battle.state import MoveReason, Step, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stands, block
from commandos.ui.armies.order_buttons import end_button, order_button
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle.input import previews
from commandos.ui.battle.input.free_moves import Evading, Riding
from commandos.ui.battle.input.move_plan import Plan, steering_buttons
from commandos.ui.battle.input.move_planning import Planning
from commandos.ui.battle.render import pieces
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class OrdersPhase(Planning):
    @property
    def _intent(self) -> Order | None:
        return Charge(*self.charge) if self.charge else self.plan.order if self.plan else None

    def _roll(self) -> None:
        """What was planned is done at once, if the order goes through."""
        intent = self._intent
        if self.give(Command(self._tests[0][0].id, self.picked)) and intent:
            self._follow_up(intent)

    def _follow_up(self, intent: Order) -> None:
        if (leave := self.table.question) and leave.reason is MoveReason.ORDER:  # and not a blunder's half move
            self.give(intent)

    def _next_commander(self) -> None:
        names = sorted(leader.id for leader, _test in self._tests)
        self._commander = names[(names.index(self._tests[0][0].id) + 1) % len(names)]

    def _on_initiative(self) -> bool:
        return bool(self.charge and not why_not(Charge(*self.charge).check_unasked, self.table))

    def buttons(self) -> list[Button]:
        if self.free_move:
            return self.free_move.buttons()
        if not self.picked:
            return []
        table, units = self.table, self._units
        buttons = [self._move_button()] if table.question else list(self._order_buttons())
        if not self._fault:
            lone = (self.plan.marches[0].stands if self.plan else units[0].stands) if len(units) == 1 else ()
            buttons += steering_buttons(
                self.wheel, block(lone, units[0].size).formation if len(lone) > 1 else None, self._reform
            )
        return buttons + ([] if table.question else [self._stance()])

    def _move_button(self) -> Button:
        fault = (self.complaint or None) if self._intent else _("First drag them, or click where they go.")
        return order_button(self, self._intent or Move(()), name="go", why_not=fault, key="space", main=True)

    def _order_buttons(self) -> Iterator[Button]:
        fault, tests = self.complaint or None, self._tests
        if free := self._on_initiative():
            hint = _("No roll is needed, but the unit takes no order in this turn.")
            charge = partial(self.give, self._intent)
            yield Button("initiative", _("Charge on initiative"), charge, hint, fault, "space", main=True)
        label = _("Roll the order: {chance}", chance=percent(tests[0][1].chance)) if tests else _("Roll the order")
        lines = [previews.order(*each) for each in tests]
        yield Button(
            "go", label, self._roll, "".join(lines[:1]), self._fault or fault, "space" * (not free), main=not free
        )
        if len(tests) > 1:
            lines += [_("Once another speaks, the one who was giving orders gives no more in this turn.")]
            yield Button("commander", _("Another commander"), self._next_commander, "\n".join(lines), key="c")
        for unit in self._units if len(self._units) == 1 else ():
            if unit.id in self._alert:
                yield order_button(self, Evade(unit.id), press=partial(self._evade, unit))
            yield from (order_button(self, each) for each in Home.candidates(self.table) if each.unit == unit.id)

    def _evade(self, unit: Unit) -> None:
        self._pick(unit.id)
        self.free_move = Evading(self, unit)

    def _stance(self) -> Button:
        firm = all(unit.firm for unit in self._units)

        def change() -> None:
            for unit in self._units:
                self.give(Yield(unit.id) if firm else StandFirm(unit.id))

        return order_button(self, StandFirm(self.picked[0]), press=change, lit=firm)

    def _warnings(self) -> list[str]:
        idle = [unit for unit in self.table.named(self._free) if not unit.orders]
        if not idle or self.table.clock.step is Step.CHARACTERS:
            return []
        return [
            ngettext(
                "{count} unit could still be given an order.", "{count} units could still be given an order.", len(idle)
            )
        ]

    def main_button(self) -> Button:
        if self.table.question:
            return order_button(self, Pass(), name="end", hint=_("They do not move with this order."))
        return end_button(self, Next(), self._warnings)

    # Showing

    def instruction(self) -> str:
        table = self.table
        if self.free_move:
            return self.free_move.instruction()
        if leave := table.question:
            return _(terms.MOVE_REASONS[leave.reason])
        if not self._free:
            return _("No more orders. Drag your characters to their new places, or on to a unit to join it.")
        if not self.picked:
            alert = _("Units marked with lightning may first charge or evade on their own initiative.")
            return " ".join([_("Click a brigade, or drag it."), *[alert] * bool(self._alert)])
        if not (tests := self._tests):
            return self._fault or ""
        speaking = table.leaders.get(table.clock.commander)
        silenced = speaking and not speaking.spent and speaking is not tests[0][0]
        told = [previews.order(*tests[0])]
        told += [_("If he fails, there are no more orders in this turn.")] * (tests[0][0].rank is Rank.GENERAL)
        return " ".join(told + [_("{name} will then give no more orders.", name=speaking)] * bool(silenced))

    def card(self) -> list[Note]:
        if isinstance(self.free_move, Riding):
            return pieces.describe_leader(self.table, self.free_move.leader)
        if len(self.picked) > 1:
            return [Note(_("Brigade")), *(Note(str(unit)) for unit in self._units)]
        able = [each for each in self.table.staff(self.table.clock.side) if not each.spent]
        staff = [
            Note(_("Command {command}", command=value) + " · " + ", ".join(map(str, alike)))
            for value, alike in groupby(able, key=lambda each: each.profile.command)
        ]
        return super().card() or [Note(_("Who can still give orders")), *staff] * bool(self._free)

    def selection(self, scene: Table, cursor: Cursor | None) -> dict[str, str]:
        """Each commander's chance, for his label."""
        is_planning = scene is self.table and not self.free_move
        return {leader.id: percent(test.chance) for leader, test in self._tests} if is_planning else {}

    def draw(self, pen: Pen) -> None:
        table, radius = self.table, pieces.token_radius(pen)
        for unit in table.army(table.clock.side) if not table.question else ():
            if unit.id in self._alert:
                pen.badge(Emblem.BOLT, palette.BRASS, pieces.corner(unit, 1), 6)
            elif unit.id not in self._free:
                for stand in unit.stands:
                    pen.area(palette.NIGHT, 95, stand.corners(unit.size))
        for leader in table.staff(table.clock.side) if self._free and not table.question else ():
            if leader.spent:
                pen.wash(palette.NIGHT, 130, pieces.post(table, leader, radius), radius)
        for unit in self._units:
            pieces.outline(pen, unit, pieces.PICKED)
        if self.free_move:
            self.free_move.draw(pen)
            return
        for leader, _test in self._tests[:1]:
            at = pieces.post(table, leader, radius)
            pen.dashes(palette.BRASS, [at, min((unit.at for unit in self._units), key=at.distance)], 2)
        self._draw_the_plan(pen)

    def _draw_the_plan(self, pen: Pen) -> None:
        colour = palette.RED if self.complaint else palette.GOOD
        if self.charge:
            unit, target = self.table.named(self.charge)
            pen.line(colour, [unit.at, target.at], 2, edged=True)
            if not self.complaint:
                self._draw_ghost(pen, unit, plan_charge(self.table, unit, target).stands, colour)
        elif self.plan:
            plan, marches = self.plan, self.plan.marches
            for each in marches:
                pen.dashes(colour, [each.unit.at, *each.via, block(each.stands, each.unit.size).at])
                self._draw_ghost(pen, each.unit, each.stands, colour)
            far = max(marches, key=lambda each: each.distance / plan.allowance(each.unit))
            told = _("{far} of {most}", far=terms.cm(far.distance), most=terms.cm(plan.allowance(far.unit)))
            pen.text(
                told,
                self._handle() or plan.middle().at,
                colour,
                13,
                pen.layout.px(18) * (-1 if abs(plan.middle().facing - 180) > 90 else 1),
            )
        if handle := self._handle():
            pen.dashes(palette.PAPER, [(self.plan or Plan(self.table, self._leave)).middle().at, handle], 1, 3)
            pen.badge(Emblem.RING, palette.PAPER, handle, 6)

    def _draw_ghost(self, pen: Pen, unit: Unit, stands: Stands, colour: palette.Colour) -> None:
        pieces.draw_stands(pen, self.table, unit, stands, 170)
        pieces.outline(pen, unit, colour, stands)

    def spots(self) -> list[Point]:
        return [stand.at for each in (self.plan.marches if self.plan else ()) for stand in each.stands]

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.free_move:
            return self.free_move.hover(pen, cursor)
        if (handle := self._handle()) and handle.distance(cursor.at) <= cursor.slack and not self._grip:
            return [Note(_("Drag this handle to wheel."))]
        if not (self.picked and self._is_a_foe(cursor.under)):
            return []
        unit = self.table.units[self.charge[0]] if self._grip and self.charge else self._charger(cursor.under)
        target = self.table.units[cursor.under]
        try:
            self._check_charge(unit.id, target.id)
        except Refusal as why:
            marches = self._is_far(target.id) and not self._fault
            instead = [Note(_("No charge: they will march towards it."), palette.GOOD)] * marches
            return [*pieces.describe_unit(self.table, target), Note(str(why), palette.AMBER), *instead]
        self._draw_ghost(pen, unit, (contact := plan_charge(self.table, unit, target)).stands, palette.GOOD)
        return previews.charge(self.table, unit, target, contact)
