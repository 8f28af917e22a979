"""A view comes in, and one ordinary order goes out."""

from collections.abc import Iterator, Sequence

from commandos.bots.battle import evaluation, flanks, goals, manoeuvre, siege, staff
from commandos.engine.dice import two_dice
from commandos.engine.errors import why_not
from commandos.games.battle import dispatch
from commandos.games.battle.orders import Order
from commandos.games.battle.profiles import Arm, Rank, Role
from commandos.games.battle.rules import battering, charges, command, pursuit, unit_status
from commandos.games.battle.rules.charges import Charge, Evade, Home
from commandos.games.battle.rules.magic import CastSpell
from commandos.games.battle.rules.shooting import Volley
from commandos.games.battle.rules.turn_sequence import End, Next, Pass
from commandos.games.battle.scenario import Victory
from commandos.games.battle.state import MoveReason, Phase, Step, Task, TaskKind, Unit
from commandos.games.battle.table import Table

Orders = Iterator[Order]

_WORTH_ASKING = 0.4  # the least chance at which an order is repeated while others wait
_WORTH_ADVANCING = 10.0
_DANGER = 20.0  # from which a unit strikes first, or evades
_LAST_RESORT = 0.05
_DEFERENCE = 0.9  # he takes a brigade if he has this share of the chance that it would have with those who speak later
_ORDERS_EACH = 1.5  # that they would first give to each dearer brigade
_STUCK = 8.0  # from its goal
_ROAMING = (Role.HORSE, Role.MONSTER, Role.FLYER)


class BattleBot:
    """It keeps nothing from one turn to the next."""

    table: Table

    def __init__(self) -> None:
        self._plan: tuple[object, Orders] | None = None
        self._intent: tuple[Task, Order] | None = None  # the move for which an order is asked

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
            worth = evaluation.charge_worth(table, unit, quarry := pursuit.advance(table, unit)[0])
            rash = (worth is not None and worth < _WORTH_ADVANCING) or siege.stays_in(table, unit, quarry)
            return (pursuit.Hold if worn or rash else pursuit.Advance)((unit.id,))
        for unit in usual.able(table) if isinstance(usual, pursuit.Pursue) else ():
            if siege.stays_in(table, unit, pursuit.pursuit(table, unit)[0]):
                return pursuit.Hold((unit.id,))
        return usual

    def _move(self, leave: Task) -> Order | None:
        table, brigade = self.table, self.table.named(leave.units)
        if not brigade:
            return None
        here = brigade[0].at
        if leave.reason is MoveReason.BEWITCHED:  # the enemy's unit, sent back where it came from
            back = here.ahead(brigade[0].side.facing + 180, 50)
            return manoeuvre.advance(table, brigade, leave, manoeuvre.heading(here, back))
        if leave.reason is MoveReason.HOMING:
            home = min((each.at for each in table.staff(brigade[0].side)), key=here.distance)
            return manoeuvre.advance(table, brigade, leave, manoeuvre.heading(here, home, here.distance(home) - 8))
        intent, self._intent = self._intent, None
        if intent and intent[0] == leave:
            return intent[1]
        return self._best_move(brigade, leave, 0.0)

    def _best_move(self, brigade: Sequence[Unit], leave: Task, again: float) -> Order | None:
        """A charge, a flank or its goal. `again` is the chance of one more order, with the enemy near."""
        table, first = self.table, brigade[0]
        able = brigade if leave.reason is MoveReason.ORDER else ()
        worth, charge = max(filter(None, map(self._charge, able)), key=lambda each: each[0], default=(0.0, None))
        roams = goals.is_free_to_fight(table, first) and first.profile.role in _ROAMING
        flank = flanks.outflank(table, brigade, leave) if roams and (again or not charge) else None
        if flank and (not charge or again * flank[0] > max(0.0, worth)):
            return flank[1]
        if charge or not (goal := goals.goal(table, brigade)):
            return charge
        return manoeuvre.advance(table, brigade, leave, goal)

    def _charge(self, unit: Unit) -> tuple[float, Charge] | None:
        best = evaluation.best_charge(self.table, unit, self.table.enemies(unit.side))
        if best and best[0] >= evaluation.boldness(self.table, unit):
            return best[0], Charge(unit.id, best[1].id)
        return None

    # The Orders phase

    def _orders(self) -> Orders:
        side = self.table.clock.side
        for name in [unit.id for unit in self.table.army(side)]:
            yield from self._initiative(self.table.units[name])
        yield from self._command()
        for name in [leader.id for leader in self.table.staff(side)]:
            if order := staff.post(self.table, self.table.leaders[name]):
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
        skirmishes = not unit.profile.is_a_shooter and unit.profile.attacks < 3 and unit.profile.arm is Arm.CAVALRY
        if threatened and target and worth > 0:
            yield Charge(unit.id, target.id)
        elif (threatened or skirmishes) and not why_not(charges.evaded, table, unit, None):
            yield Evade(unit.id)

    def _command(self) -> Orders:
        """The general speaks last, since his failure stops everyone."""
        side = self.table.clock.side
        leaders = sorted(self.table.staff(side), key=lambda each: (each.rank is Rank.GENERAL, each.profile.command))
        for n, name in enumerate(speakers := [leader.id for leader in leaders]):
            passed_over: set[str] = set()
            while self.table.clock.step is not Step.CHARACTERS and (
                due := self._due(name, speakers[n + 1 :], passed_over)
            ):
                names = tuple(unit.id for unit in due[0])
                passed_over.update(names)
                least = _WORTH_ASKING if len(due) > 1 else _LAST_RESORT
                yield from self._drive(name, names, least)
                if len(names) > 1 and not any(self.table.units[each].orders for each in names):
                    for each in names:  # it may be stuck as a whole
                        yield from self._drive(name, (each,), least) if self._is_stuck(names) else ()

    def _is_stuck(self, names: tuple[str, ...]) -> bool:
        brigade = self.table.named(names)
        goal = goals.goal(self.table, brigade) if brigade else None
        return goal is not None and goal.at.distance(manoeuvre.middle(brigade).at) > _STUCK

    def _due(self, name: str, after: list[str], passed_over: set[str]) -> list[list[Unit]]:
        """The brigades that he should order, the most pressing first. He leaves those that will do better later."""
        table, leader = self.table, self.table.leaders[name]
        idle = [
            unit
            for unit in table.army(leader.side)
            if not (unit.orders or unit.id in passed_over or why_not(command.check_units, table, [unit]))
        ]
        found: list[tuple[float, int, list[Unit]]] = []
        brigades = sorted(manoeuvre.brigades(idle), key=evaluation.weight, reverse=True) if not leader.spent else []
        for n, brigade in enumerate(brigades):
            others = {each.id: float(test.chance) for each, test in command.tests(table, brigade)}
            chance = others.pop(name, 0.0)
            later = [others[each] for each in after if each in others]
            otherwise = max(later) ** (1 + _ORDERS_EACH * (n // len(later))) if later else 0.0
            if chance and chance >= _DEFERENCE * otherwise:
                odds = chance / (1.05 - chance)  # since a failure costs him all the orders after it
                found.append((-evaluation.weight(brigade) * odds, n, brigade))
        return [each[-1] for each in sorted(found)]

    def _drive(self, name: str, names: tuple[str, ...], least: float) -> Orders:
        first = True
        while brigade := [unit for unit in self.table.named(names) if not unit.done]:
            table, leader = self.table, self.table.leaders[name]
            if why_not(command.test, table, leader, brigade):
                return
            if (test := command.test(table, leader, brigade)).chance < _LAST_RESORT:
                return
            leave = Task(TaskKind.MOVE, leader.side, tuple(unit.id for unit in brigade))
            is_near = any(unit_status.near_enemies(table, unit) for unit in brigade)
            move = self._best_move(brigade, leave, float(two_dice(2, test.need - (1 if is_near else 2))))
            if not move or (test.chance < least and not first and not isinstance(move, Charge)):
                return
            self._intent = leave, move
            yield command.Command(name, leave.units)
            self._intent = None
            first = False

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
