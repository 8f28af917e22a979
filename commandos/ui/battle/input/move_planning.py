"""The mouse in the Orders phase: it picks a brigade, and plans its move or its charge."""

from fractions import Fraction

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.battle.profiles import Rank
from commandos.games.battle.rules import charges, command, moves
from commandos.games.battle.state import Leader, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.stands import block, gap, touch
from commandos.ui.battle.input.free_moves import FreeMove, Riding
from commandos.ui.battle.input.move_plan import WHEEL, Plan, next_formation
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor

_HANDLE = 26  # from the ghost's front, in the layout's units
_WORTH_A_TRY = Fraction(2, 5)  # the least chance at which a character is offered before a general who has a better one


class Planning(InputMode[Table]):
    plan: Plan | None = None
    charge: tuple[str, str] | None = None  # who, and whom
    free_move: FreeMove | None = None  # an evasion, or a character's move, which takes the mouse over
    _commander = ""  # the one whom the player has chosen for the picked units
    _grip: tuple[str, Point] | None = None  # the unit held, and its offset; with no unit, the handle
    _alone = False  # it is held apart from its brigade

    def refresh(self) -> None:
        table = self.table
        self.plan, self.charge, self.free_move, self.complaint = None, None, None, ""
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
        return self.table.question or Task(TaskKind.MOVE, self.table.clock.side, self.picked)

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
        generals = [test.chance for leader, test in found if leader.rank is Rank.GENERAL]
        enough = min([_WORTH_A_TRY, *generals])
        return sorted(
            found,
            key=lambda each: (
                each[0].id != self._commander,
                each[0].id != table.clock.commander,
                each[0].rank is Rank.GENERAL or each[1].chance < enough,
                -each[1].need,
            ),
        )

    # Picking

    def _pick(self, *names: str) -> None:
        if set(names).isdisjoint(self.picked):
            self._commander = ""
        self.picked, self.plan, self.charge, self.free_move, self.complaint = names, None, None, None, ""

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
        had = bool(self.plan or self.charge or self.free_move)
        if had or self.table.question:
            self._pick(*self.picked)
            return had
        return super().cancel()

    def _is_ours(self, name: str) -> bool:
        return bool(name) and self.table.piece(name).side is self.table.clock.side and not self.table.question

    def _is_a_foe(self, name: str) -> bool:
        return name in self.table.units and self.table.units[name].side is not self._units[0].side

    def _is_far(self, name: str) -> bool:
        """Whether that enemy is beyond the pace of all the picked units, which can then only march towards it."""
        enemy = self.table.units[name].block
        return all(gap(unit.block, enemy) > moves.allowance(self.table, unit, self._leave) for unit in self._units)

    def click(self, cursor: Cursor) -> None:
        table, name = self.table, cursor.under
        if self.free_move and self.free_move.takes(cursor):
            self.free_move.aim(cursor, final=True)
        elif self._is_ours(name) and name in table.leaders:
            self._commander = name
            if name not in (leader.id for leader, _test in self._tests):
                self._pick()
                self.free_move = Riding(self, table.leaders[name])
        elif self._is_ours(name) and cursor.shift:
            self._pick(*(each for each in (*self.picked, name) if (each == name) != (each in self.picked)))
        elif self._is_ours(name):
            self._pick(*([name] if name in self.picked and len(self.picked) > 1 else self._brigade(table.units[name])))
        elif self.picked and self._is_a_foe(name) and not self._is_far(name):
            self._aim_at(name)
        elif self.picked and cursor.shift:
            self._planned().add_waypoint(cursor.at)
        elif self.picked and not self._fault:
            self._planned().carry(cursor.at)
        self._judge()

    # The plan

    def _planned(self) -> Plan:
        self.plan, self.charge = self.plan or Plan(self.table, self._leave), None
        return self.plan

    def _charger(self, target: str, first: str = "") -> Unit:
        """Of the picked units that can charge it, the one being dragged or else the nearest."""
        enemy = self.table.units[target]
        return min(
            self._units,
            key=lambda unit: (
                bool(why_not(charges.plan_charge, self.table, unit, enemy)),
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
        charges.check_may_charge(self._leave)
        charges.plan_charge(self.table, self.table.units[name], self.table.units[target])

    def _handle(self) -> Point | None:
        if self.charge or not self.picked or (self._fault and not self.plan):
            return None
        plan = self.plan or Plan(self.table, self._leave)
        middle, marches = plan.middle(), plan.marches
        front = max(
            middle.locate(*corner)[1] for each in marches for corner in block(each.stands, each.unit.size).corners
        )
        return Point(*middle.spot(0, front + self.renderer.layout.px(_HANDLE) / self.renderer.camera.zoom))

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
                self.free_move = Riding(self, table.leaders[name])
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
        if self.free_move:
            self.free_move.aim(cursor)
        elif self._grip and not self._grip[0]:
            plan = self._planned()
            plan.face(5 * round(plan.middle().at.bearing(cursor.at) / 5))
        elif self._grip and self._is_a_foe(cursor.under) and not self._is_far(cursor.under):
            kept = self.plan
            self._aim_at(cursor.under, self._grip[0])
            self.plan = kept  # in case the drag goes on
        elif self._grip:
            name, offset = self._grip
            self._planned().carry(Point(cursor.at.x + offset.x, cursor.at.y + offset.y), [name] * self._alone)
        self._judge()

    def drop(self, cursor: Cursor) -> None:
        if self.free_move:
            self.free_move.aim(cursor, final=True)
        self._grip, self.plan = None, None if self.charge else self.plan

    def wheel(self, notches: int) -> None:
        if self.picked:
            (plan := self._planned()).face(plan.middle().facing + WHEEL * notches)
            self._judge()

    def _reform(self) -> None:
        march = (plan := self._planned()).marches[0]
        plan.reform(march.unit.id, next_formation(plan.placings[march.unit.id].formation or march.unit.block.formation))
        self._judge()
