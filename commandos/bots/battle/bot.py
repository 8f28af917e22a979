"""A view comes in, and one ordinary order goes out."""

from collections.abc import Iterator, Sequence

from commandos.bots.battle import evaluation, manoeuvre
from commandos.engine.errors import why_not
from commandos.games.battle import dispatch
from commandos.games.battle.orders import Order
from commandos.games.battle.profiles import Arm, Rank
from commandos.games.battle.rules import battering, characters, charges, command, pursuit, unit_status
from commandos.games.battle.rules.charges import Charge, Evade, Home
from commandos.games.battle.rules.magic import CastSpell
from commandos.games.battle.rules.shooting import Volley
from commandos.games.battle.rules.turn_sequence import End, Next, Pass
from commandos.games.battle.scenario import Victory
from commandos.games.battle.state import Leader, MoveReason, Phase, Step, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point

Orders = Iterator[Order]

_WORTH_ASKING = 0.4  # the least chance at which an order is repeated while others wait
_WORTH_ADVANCING = 10.0
_WORTH_JOINING = 15.0
_DANGER = 20.0  # from which a unit strikes first, or evades
_BEHIND = 7.0


class BattleBot:
    """It keeps nothing from one turn to the next."""

    table: Table

    def __init__(self) -> None:
        self._plan: tuple[object, Orders] | None = None
        self._step: tuple[Table, tuple[str, ...], Order | None] | None = None  # the move for which an order is asked

    def order(self, view: Table) -> Order:
        self.table = view
        if task := view.question:
            return self._answer(task)
        now = view.clock.tick, view.clock.phase
        if self._plan is None or self._plan[0] != now:
            self._plan = now, self._orders() if view.clock.phase is Phase.ORDERS else self._shooting()
        return next(self._plan[1], None) or (Next() if view.clock.phase is Phase.ORDERS else End())

    # Questions

    def _answer(self, task: Task) -> Order:
        table = self.table
        if task.kind is TaskKind.MOVE:
            return self._move(task) or Pass()
        usual = dispatch.usual_answer(table)
        if isinstance(usual, pursuit.Advance):
            unit = usual.able(table)[0]
            worn = unit.strength * unit.profile.hits > 2 * (len(unit.stands) * unit.profile.hits - unit.hits)
            worth = evaluation.charge_worth(table, unit, pursuit.advance(table, unit)[0])
            rash = worth is not None and worth < _WORTH_ADVANCING
            return (pursuit.Hold if worn or rash else pursuit.Advance)((unit.id,))
        return usual

    def _move(self, leave: Task) -> Order | None:
        table, brigade = self.table, self.table.named(leave.units)
        if leave.reason is MoveReason.BEWITCHED:  # the enemy's unit, sent back where it came from
            return manoeuvre.advance(table, brigade, leave, (brigade[0].at.ahead(brigade[0].side.facing + 180, 50), 50))
        if leave.reason is MoveReason.HOMING:
            home = min((each.at for each in table.staff(brigade[0].side)), key=brigade[0].at.distance)
            return manoeuvre.advance(table, brigade, leave, (home, brigade[0].at.distance(home) - 8))
        for unit in brigade if leave.reason is MoveReason.ORDER else ():
            if target := self._quarry(unit, table.enemies(unit.side)):
                return Charge(unit.id, target.id)
        planned, self._step = self._step, None
        if planned and planned[1] == leave.units and leave.reason is MoveReason.ORDER:
            return planned[2]
        return manoeuvre.advance(table, brigade, leave)

    def _quarry(self, unit: Unit, among: Sequence[Unit]) -> Unit | None:
        best = evaluation.best_charge(self.table, unit, among)
        return best[1] if best and best[0] >= evaluation.boldness(self.table, unit) else None

    # The Orders phase

    def _orders(self) -> Orders:
        side = self.table.clock.side
        for name in [unit.id for unit in self.table.army(side)]:
            yield from self._initiative(self.table.units[name])
        yield from self._command()
        for name in [leader.id for leader in self.table.staff(side)]:
            if order := self._post(self.table.leaders[name]):
                yield order

    def _initiative(self, unit: Unit) -> Orders:
        table = self.table
        if why_not(charges.threats, table, unit):
            if unit_status.flies(table, unit) and not why_not(Home(unit.id).check, table):
                yield Home(unit.id)
            return
        worth, target = evaluation.best_charge(table, unit, charges.threats(table, unit)) or (0.0, None)
        if target and worth >= evaluation.boldness(table, unit):
            yield Charge(unit.id, target.id)
            return
        threatened = table.scenario.victory is Victory.POINTS and evaluation.danger(table, unit) > _DANGER
        skirmishes = unit.profile.range < 30 and unit.profile.attacks < 3 and unit.profile.arm is Arm.CAVALRY
        if threatened and target and worth > 0:
            yield Charge(unit.id, target.id)
        elif (threatened or skirmishes) and not why_not(charges.evaded, table, unit, None):
            yield Evade(unit.id)

    def _wants_an_order(self, brigade: Sequence[Unit]) -> bool:
        table = self.table
        if why_not(command.check_units, table, brigade):
            return False
        leave = Task(TaskKind.MOVE, brigade[0].side, tuple(unit.id for unit in brigade))
        if not self._step or self._step[0] is not table or self._step[1] != leave.units:
            self._step = table, leave.units, manoeuvre.advance(table, brigade, leave)
        return bool(self._step[2] or any(self._quarry(u, table.enemies(u.side)) for u in brigade))

    def _command(self) -> Orders:
        """The general speaks last, since his failure stops everyone."""
        side = self.table.clock.side
        staff = sorted(self.table.staff(side), key=lambda each: (each.rank is Rank.GENERAL, each.profile.command))
        for name in [leader.id for leader in staff]:
            passed_over: set[str] = set()
            while self.table.clock.step is not Step.CHARACTERS and (due := self._due(name, passed_over)):
                names = tuple(unit.id for unit in due[0])
                passed_over.update(names)
                if len(names) > 1 and not self._wants_an_order(due[0]):  # it may be stuck as a whole
                    names = next(((unit.id,) for unit in due[0] if self._wants_an_order([unit])), ())
                yield from self._drive(name, names, _WORTH_ASKING if len(due) > 1 else 0.05)

    def _due(self, name: str, passed_over: set[str]) -> list[list[Unit]]:
        """The brigades that he should order, the likeliest first. The general takes whatever is left."""
        table, leader = self.table, self.table.leaders[name]
        idle = [
            unit
            for unit in table.army(leader.side)
            if not (unit.orders or unit.id in passed_over or why_not(command.check_units, table, [unit]))
        ]
        found: list[tuple[int, int, int, list[Unit]]] = []
        for brigade in manoeuvre.brigades(idle) if not leader.spent else ():
            if why_not(command.test, table, leader, brigade):
                continue
            needs = {each.id: test.need for each, test in command.tests(table, brigade)}
            if leader.rank is Rank.GENERAL or needs[name] >= max(needs.values()) - 1:
                found.append((-needs[name], -sum(unit.points for unit in brigade), len(found), brigade))
        return [each[-1] for each in sorted(found)]

    def _drive(self, name: str, names: tuple[str, ...], least: float) -> Orders:
        first = True
        while brigade := [unit for unit in self.table.named(names) if not unit.done]:
            table, leader = self.table, self.table.leaders[name]
            if why_not(command.test, table, leader, brigade):
                return
            if command.test(table, leader, brigade).chance < (0.05 if first else least) or not self._wants_an_order(
                brigade
            ):
                return
            yield command.Command(name, tuple(unit.id for unit in brigade))
            first = False

    def _post(self, leader: Leader) -> Order | None:
        """Behind the troops that he is to order next."""
        table = self.table
        if why_not(characters.check_may_move, table, leader) or not (army := table.army(leader.side)):
            return None
        if join := self._join(leader, army):
            return join
        spot = self._station(leader, army)
        for share in (1.0, 0.7, 0.4):
            far = min(leader.at.distance(spot), characters.range_of(table, leader) - 0.1) * share
            to = leader.at.ahead(leader.at.bearing(spot), far)
            if not why_not((order := characters.Go(leader.id, Point(round(to.x, 1), round(to.y, 1)))).check, table):
                return order
        return None

    def _join(self, leader: Leader, army: list[Unit]) -> Order | None:
        """A hero, or a general who carries an item, joins a combat that is going well enough to risk him in."""
        table = self.table
        if leader.rank is Rank.WIZARD or (leader.rank is Rank.GENERAL and not leader.captain.carried):
            return None
        fighting = [
            (evaluation.prospects(table, unit), unit.id)
            for unit in army
            if unit_status.is_engaged(table, unit)
            and len(unit.stands) == unit.strength
            and all(each is leader for each in table.joined(unit))
            and not why_not(characters.Join(leader.id, unit.id).check, table)
        ]
        safe = [each for each in fighting if each[0] > _WORTH_JOINING]
        return characters.Join(leader.id, max(safe)[1]) if safe else None

    def _station(self, leader: Leader, army: list[Unit]) -> Point:
        """The general in the middle of the army; the others each with a wing of it."""
        table = self.table
        mobile = sorted((u for u in army if u.profile.arm is not Arm.ARTILLERY), key=lambda unit: unit.at.x) or army
        aides = sorted((each for each in table.staff(leader.side) if each.rank is Rank.HERO), key=lambda each: each.id)
        if leader in aides:
            n, count = aides.index(leader), max(3, len(aides))
            n = count - 1 if n == len(aides) - 1 and n else n
            mobile = mobile[n * len(mobile) // count : (n + 1) * len(mobile) // count] or mobile
        centre = manoeuvre.middle(mobile).at
        nearest = min(mobile, key=lambda unit: unit.at.distance(centre)).at
        aside = 4.0 * (leader.rank is Rank.WIZARD) - 4.0 * (leader.rank is Rank.HERO)
        return centre.towards(nearest, 0.6).ahead(leader.side.facing + 180, _BEHIND).ahead(90, aside)

    # The Shooting phase

    def _shooting(self) -> Orders:
        side = self.table.clock.side
        if self.table.clock.phase is not Phase.SHOOTING:
            return
        for name in [leader.id for leader in self.table.staff(side) if leader.rank is Rank.WIZARD]:
            table, wizard = self.table, self.table.leaders[name]
            castable = [
                (evaluation.spell_worth(table, wizard, each.spell, table.units[each.target]), each.spell, each.target)
                for each in CastSpell.open_to(table, wizard)
            ]
            if castable and (best := max(castable))[0] > 0:
                yield CastSpell(name, best[1], best[2])
        for name in [unit.id for unit in self.table.army(side)]:
            if battering.targets(self.table, self.table.units[name]):
                yield battering.Batter(name)
        yield from Volley.candidates(self.table)
