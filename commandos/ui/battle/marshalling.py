"""The Orders phase: pick a brigade, plan its move or its charge, see the order's chance, and roll."""

from functools import partial

from commandos.battle import dispatch, orders
from commandos.battle.profiles import Rank
from commandos.battle.rules import charges, command, standing
from commandos.battle.state import Duty, Leader, Licence, Step, Task, Unit
from commandos.battle.table import Table
from commandos.battle.wording import terms
from commandos.core.errors import Refusal, why_not
from commandos.core.language import _, ngettext
from commandos.core.log import percent
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stands, block, touch
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle import pieces, previews
from commandos.ui.battle.errands import Errand, Evading, Riding
from commandos.ui.battle.plan import WHEEL, Plan, next_formation
from commandos.ui.battle.steering import ending, steering_buttons
from commandos.ui.board.pen import Pen
from commandos.ui.modes.mode import Note
from commandos.ui.palette import Colour
from commandos.ui.tabletop.hand import Cursor, Hand
from commandos.ui.widgets import Button

_HANDLE = 26  # from the ghost's front, in the layout's units
_WORTH_A_TRY = 0.4  # the least chance at which another character is offered before the general


class Marshalling(Hand[Table]):
    plan: Plan | None = None
    charge: tuple[str, str] | None = None  # who, and whom
    errand: Errand | None = None  # an evasion, or a character's move, which takes the mouse over
    _commander = ""  # the one whom the player prefers
    _grip: tuple[str, Point] | None = None  # the unit held, and its offset; with no unit, the handle
    _alone = False  # it is held apart from its brigade

    def refresh(self) -> None:
        table = self.table
        self.plan, self.charge, self.errand, self.complaint = None, None, None, ""
        self._free = [unit.id for unit in table.army(table.clock.side) if command.tests(table, [unit])]
        self._alert = [unit.id for unit in table.army(table.clock.side) if not why_not(charges.threats, table, unit)]
        kept = tuple(name for name in self.picked if name in self._free)
        self.picked = tuple(unit.id for unit in table.named(table.question.units)) if table.question else kept

    @property
    def _units(self) -> list[Unit]:
        return self.table.named(self.picked)

    @property
    def _leave(self) -> Task:
        """The one that they have, or that an order would give them."""
        return self.table.question or Task(Duty.MOVE, self.table.clock.side, self.picked)

    @property
    def _fault(self) -> str | None:
        """Why the picked units cannot be ordered."""
        if self.table.question or self._tests:
            return None
        why = why_not(command.check_units, self.table, self._units)
        return why or _("No character who can still give orders has these troops within his reach.")

    @property
    def _tests(self) -> list[tuple[Leader, command.Test]]:
        """The player's choice first; then he who is speaking, since a change ends his orders; then the likeliest.

        The general is the last resort, since his failure stops everyone.
        """
        table = self.table
        found = command.tests(table, self._units) if self.picked and not table.question else []
        return sorted(
            found,
            key=lambda each: (
                each[0].id != self._commander,
                each[0].id != table.clock.commander,
                each[0].rank is Rank.GENERAL or each[1].chance < _WORTH_A_TRY,
                -each[1].need,
            ),
        )

    # Picking

    def _pick(self, *names: str) -> None:
        self.picked, self.plan, self.charge, self.errand, self.complaint = names, None, None, None, ""

    def _brigade(self, unit: Unit) -> list[str]:
        """It and its nearest neighbours, as many as one order can move."""
        table, found = self.table, [unit]
        others = sorted(
            (each for each in table.named(self._free) if each is not unit), key=lambda each: each.at.distance(unit.at)
        )
        while joining := next(
            (
                each
                for each in others
                if each not in found
                and command.tests(table, [*found, each])
                and any(touch(each.block, one.block) for one in found)
            ),
            None,
        ):
            found.append(joining)
        return [each.id for each in found]

    def pick_next(self) -> Point | None:
        if self.table.question or not self._free:
            return None
        after = self._free.index(self.picked[0]) if self.picked and self.picked[0] in self._free else -1
        names = [*self._free[after + 1 :], *self._free]
        unit = self.table.units[next((name for name in names if name not in self.picked), names[0])]
        self._pick(*self._brigade(unit))
        return unit.at

    def cancel(self) -> bool:
        had = bool(self.plan or self.charge or self.errand)
        if had or self.table.question:
            self._pick(*self.picked)
            return had
        return super().cancel()

    def _is_ours(self, name: str) -> bool:
        return bool(name) and self.table.piece(name).side is self.table.clock.side and not self.table.question

    def _is_a_foe(self, name: str) -> bool:
        return name in self.table.units and self.table.units[name].side is not self._units[0].side

    def click(self, cursor: Cursor) -> None:
        table, name = self.table, cursor.under
        if self.errand and self.errand.takes(cursor):
            self.errand.aim(cursor, final=True)
        elif self._is_ours(name) and name in table.leaders:
            self._commander = name
            if name not in (leader.id for leader, _test in self._tests):
                self._pick()
                self.errand = Riding(self, table.leaders[name])
        elif self._is_ours(name) and cursor.shift:
            self._pick(*(each for each in (*self.picked, name) if (each == name) != (each in self.picked)))
        elif self._is_ours(name):
            self._pick(*([name] if name in self.picked and len(self.picked) > 1 else self._brigade(table.units[name])))
        elif self.picked and self._is_a_foe(name):
            self._aim_at(name)
        elif self.picked and cursor.shift:
            self._planned().add_waypoint(cursor.at)
        elif self.picked and not self._fault:
            self._planned().carry(cursor.at)
        self._judge()

    # Planning

    def _planned(self) -> Plan:
        self.plan, self.charge = self.plan or Plan(self.table, self._leave), None
        return self.plan

    def _charger(self, target: str, first: str = "") -> Unit:
        """Of the picked units that can charge it, the one in hand or else the nearest."""
        enemy = self.table.units[target]
        return min(
            self._units,
            key=lambda unit: (
                bool(why_not(charges.onset, self.table, unit, enemy)),
                unit.id != first,
                unit.at.distance(enemy.at),
            ),
        )

    def _aim_at(self, target: str, first: str = "") -> None:
        self.plan, self.charge = None, (self._charger(target, first).id, target)

    def _judge(self) -> None:
        self.complaint = (self.plan and self.plan.fault) or ""
        if self.charge:
            self.complaint = why_not(self._check_charge, *self.charge) or ""

    def _check_charge(self, name: str, target: str) -> None:
        dispatch.check_may_charge(self._leave)
        charges.onset(self.table, self.table.units[name], self.table.units[target])

    def _handle(self) -> Point | None:
        if self.charge or not self.picked or (self._fault and not self.plan):
            return None
        plan = self.plan or Plan(self.table, self._leave)
        middle, marches = plan.middle(), plan.marches
        front = max(
            middle.locate(*corner)[1] for each in marches for corner in block(each.stands, each.unit.size).corners
        )
        return Point(*middle.spot(0, front + self.stage.layout.px(_HANDLE) / self.stage.camera.zoom))

    def grab(self, cursor: Cursor) -> bool:
        table, name = self.table, cursor.under
        ghosts = [
            each
            for each in (self.plan.marches if self.plan else ())
            if block(each.stands, each.unit.size).distance_to(*cursor.at.xy) <= cursor.slack / 2
        ]
        if (handle := self._handle()) and handle.distance(cursor.at) <= cursor.slack:
            self._grip = "", handle
            return True
        if not ghosts and self._is_ours(name):
            if name in table.leaders:
                self._pick()
                self.errand = Riding(self, table.leaders[name])
                return True
            self._pick(*(self.picked if name in self.picked else self._brigade(table.units[name])))
        elif not ghosts and name in self.picked:
            self._pick(*self.picked)
        elif not ghosts:
            return False
        if self._fault:
            return True  # and the bar says why it stays put
        name = ghosts[0].unit.id if ghosts else name
        middle = self._planned().middle([name] * cursor.ctrl)
        self._grip = name, Point(middle.x - cursor.at.x, middle.y - cursor.at.y)
        self._alone = cursor.ctrl
        return True

    def carry(self, cursor: Cursor) -> None:
        if self.errand:
            self.errand.aim(cursor)
        elif self._grip and not self._grip[0]:
            plan = self._planned()
            plan.face(5 * round(plan.middle().at.bearing(cursor.at) / 5))
        elif self._grip and self._is_a_foe(cursor.under):
            kept = self.plan
            self._aim_at(cursor.under, self._grip[0])
            self.plan = kept  # in case the drag goes on
        elif self._grip:
            name, offset = self._grip
            self._planned().carry(Point(cursor.at.x + offset.x, cursor.at.y + offset.y), [name] * self._alone)
        self._judge()

    def drop(self, cursor: Cursor) -> None:
        if self.errand:
            self.errand.aim(cursor, final=True)
        self._grip, self.plan = None, None if self.charge else self.plan

    def wheel(self, notches: int) -> None:
        if self.picked:
            (plan := self._planned()).face(plan.middle().facing + WHEEL * notches)
            self._judge()

    def _reform(self) -> None:
        march = (plan := self._planned()).marches[0]
        plan.reform(march.unit.id, next_formation(plan.placings[march.unit.id].formation or march.unit.block.formation))
        self._judge()

    # Ordering

    @property
    def _intent(self) -> orders.Order | None:
        return orders.Charge(*self.charge) if self.charge else self.plan.order if self.plan else None

    def _roll(self) -> None:
        """What was planned is done at once, if the order goes through."""
        intent = self._intent
        if self.give(orders.Command(self._tests[0][0].id, self.picked)) and intent:
            self._follow_up(intent)

    def _follow_up(self, intent: orders.Order) -> None:
        if (leave := self.table.question) and leave.licence is Licence.ORDER:  # and not a blunder's half move
            self.give(intent)

    def _next_commander(self) -> None:
        names = sorted(leader.id for leader, _test in self._tests)
        self._commander = names[(names.index(self._tests[0][0].id) + 1) % len(names)]

    def _on_initiative(self) -> bool:
        units = self.table.named(self.charge or ())
        return bool(units) and not (self.table.question or why_not(charges.check_initiative, self.table, *units))

    def buttons(self) -> list[Button]:
        if self.errand:
            return self.errand.buttons()
        if not self.picked:
            return []
        table, units, fault = self.table, self._units, self.complaint or None
        buttons, intent = [], self._intent
        if table.question:
            label, idle = _("Charge") if self.charge else _("Move them"), _("First drag them, or click where they go.")
            buttons.append(
                Button(
                    "go", label, partial(self.give, intent), why_not=fault if intent else idle, key="space", main=True
                )
            )
        else:
            if free := self._on_initiative():
                hint = _("No roll is needed, but the unit takes no order in this turn.")
                buttons.append(
                    Button(
                        "initiative",
                        _("Charge on initiative"),
                        partial(self.give, intent),
                        hint,
                        fault,
                        "space",
                        main=True,
                    )
                )
            tests = self._tests
            label = _("Roll the order: {chance}", chance=percent(tests[0][1].chance)) if tests else _("Roll the order")
            buttons.append(
                Button(
                    "go",
                    label,
                    self._roll,
                    previews.order(*tests[0]) if tests else "",
                    self._fault or fault,
                    "space" * (not free),
                    main=not free,
                )
            )
            if len(tests) > 1:
                hint = "\n".join(previews.order(*each) for each in tests)
                buttons.append(Button("commander", _("Another commander"), self._next_commander, hint, key="c"))
            buttons += self._own_deeds(units[0]) if len(units) == 1 else []
        if not self._fault:
            lone = (self.plan.marches[0].stands if self.plan else units[0].stands) if len(units) == 1 else ()
            buttons += steering_buttons(
                self.wheel, block(lone, units[0].size).formation if len(lone) > 1 else None, self._reform
            )
        return buttons + ([] if table.question else [self._stance()])

    def _own_deeds(self, unit: Unit) -> list[Button]:
        table, buttons = self.table, []
        if unit.id in self._alert:
            hint, evade = _("Straight away from the nearest enemy, with no roll."), partial(self._evade, unit)
            buttons.append(Button("evade", _("Evade"), evade, hint, why_not(charges.evasion, table, unit), "v"))
        if standing.flies(table, unit):
            hint, home = (
                _("D6 × 10 cm towards a character. It may then take orders."),
                partial(self.give, orders.Home(unit.id)),
            )
            buttons.append(Button("home", _("Home back"), home, hint, why_not(charges.check_home, table, unit), "h"))
        return buttons

    def _evade(self, unit: Unit) -> None:
        self._pick(unit.id)
        self.errand = Evading(self, unit)

    def _stance(self) -> Button:
        firm = all(unit.firm for unit in self._units)

        def change() -> None:
            for unit in self._units:
                self.give(orders.Stance(unit.id, not firm))

        hint = _("It will not make way for friends who are pushed into it: they are confused instead.")
        return Button("firm", _("Stand firm"), change, hint, lit=firm)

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
            return Button(
                "end", _("Stay there"), partial(self.give, orders.Pass()), _("They do not move with this order.")
            )
        return ending(self, _("End the orders"), orders.Next(), self._warnings)

    # Showing

    def instruction(self) -> str:
        table = self.table
        if self.errand:
            return self.errand.instruction()
        if leave := table.question:
            return _(terms.LICENCES[leave.licence])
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
        if isinstance(self.errand, Riding):
            return pieces.describe_leader(self.table, self.errand.leader)
        if len(self.picked) > 1:
            return [Note(_("Brigade")), *(Note(str(unit)) for unit in self._units)]
        staff = [
            Note(f"{each} · " + _("Command {command}", command=each.commission.command))
            for each in self.table.staff(self.table.clock.side)
            if not each.spent
        ]
        return super().card() or [Note(_("Who can still give orders")), *staff] * bool(self._free)

    def draw(self, pen: Pen) -> None:
        table = self.table
        for unit in table.army(table.clock.side) if not table.question else ():
            if unit.id in self._alert:
                pen.badge(Emblem.BOLT, palette.BRASS, pieces.corner(unit, 1), 6)
            elif unit.id not in self._free:
                for stand in unit.stands:
                    pen.area(palette.NIGHT, 95, stand.corners(unit.size))
        for leader in table.staff(table.clock.side) if self._free and not table.question else ():
            if leader.spent:
                pen.wash(
                    palette.NIGHT,
                    130,
                    pieces.post(table, leader, pieces.token_radius(pen), {}),
                    pieces.token_radius(pen),
                )
        for unit in self._units:
            pieces.outline(pen, unit, pieces.PICKED)
        if self.errand:
            self.errand.draw(pen)
            return
        labelled: list[Point] = []
        for n, (leader, test) in enumerate(self._tests):
            at, colour = pieces.post(table, leader, pieces.token_radius(pen), {}), palette.FADED if n else palette.BRASS
            if not n:
                pen.dashes(colour, [at, min((unit.at for unit in self._units), key=at.distance)], 2)
            crowded = sum(at.distance(each) * pen.camera.zoom < pen.layout.px(38) for each in labelled)
            pen.tag(percent(test.chance), at, palette.PAPER if n else colour, 12, pen.layout.px(19 + 17 * crowded))
            labelled.append(at)
        self._draw_the_plan(pen)

    def _draw_the_plan(self, pen: Pen) -> None:
        colour = palette.RED if self.complaint else palette.GOOD
        if self.charge:
            unit, target = self.table.named(self.charge)
            pen.line(colour, [unit.at, target.at], 2, edged=True)
            if not self.complaint:
                self._draw_ghost(pen, unit, charges.onset(self.table, unit, target).stands, colour)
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

    def _draw_ghost(self, pen: Pen, unit: Unit, stands: Stands, colour: Colour) -> None:
        pieces.draw_stands(pen, unit, stands, pieces.SIDES[unit.side], 170)
        pieces.outline(pen, unit, colour, stands)

    def spots(self) -> list[Point]:
        return [stand.at for each in (self.plan.marches if self.plan else ()) for stand in each.stands]

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.errand:
            return self.errand.hover(pen, cursor)
        if (handle := self._handle()) and handle.distance(cursor.at) <= cursor.slack and not self._grip:
            return [Note(_("Drag this handle to wheel."))]
        if not (self.picked and self._is_a_foe(cursor.under)):
            return []
        unit, target = (
            self.table.units[self.charge[0]] if self._grip and self.charge else self._charger(cursor.under),
            self.table.units[cursor.under],
        )
        try:
            self._check_charge(unit.id, target.id)
        except Refusal as why:
            return [*pieces.describe_unit(self.table, target), Note(str(why), palette.AMBER)]
        self._draw_ghost(pen, unit, (onset := charges.onset(self.table, unit, target)).stands, palette.GOOD)
        return previews.charge(self.table, unit, target, onset)
