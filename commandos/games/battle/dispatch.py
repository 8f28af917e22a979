"""Hands each order to its rule. An order that does not answer the question on the table takes its usual answer."""

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.battle import orders
from commandos.games.battle.orders import Order
from commandos.games.battle.rules import (
    characters,
    charges,
    combat_round,
    command,
    magic,
    melee,
    moves,
    pursuit,
    set_up,
    shooting,
    tower,
    turn_sequence,
    victory,
    weather,
)
from commandos.games.battle.state import Leader, MoveReason, Phase, Task, TaskKind, Unit
from commandos.games.battle.table import Table

_ANSWERS: dict[TaskKind, tuple[type[Order], ...]] = {
    TaskKind.FLANK: (orders.Flank,),
    TaskKind.PLACE: (orders.Place, orders.Ready),
    TaskKind.REDEPLOY: (orders.Place, orders.Pass),
    TaskKind.MOVE: (orders.Move, orders.Pass),
    TaskKind.LIGHTNING: (orders.Lightning,),
    TaskKind.SORCERY: (orders.Conjure, orders.Pass),
    TaskKind.VICTORY: (orders.Follow,),
    TaskKind.FALL_BACK: (orders.Follow,),
}
_PHASES = {
    orders.Shoot: Phase.SHOOTING,
    orders.Volley: Phase.SHOOTING,
    orders.CastSpell: Phase.SHOOTING,
    orders.Fight: Phase.COMBAT,
}


def usual_answer(table: Table, task: Task) -> Order:
    match task.duty:
        case TaskKind.FLANK:
            return set_up.usual_flank(table) or orders.Pass()
        case TaskKind.PLACE:
            return orders.Ready()
        case TaskKind.LIGHTNING:
            return orders.Lightning(weather.sturdiest(table, task).id)
        case TaskKind.SORCERY:
            return tower.usual(table, task)
        case TaskKind.VICTORY | TaskKind.FALL_BACK:
            return pursuit.usual(table, task)
    return orders.Pass()


def _answers(task: Task, order: Order) -> bool:
    if isinstance(order, orders.Charge):
        return task.duty is TaskKind.MOVE and order.unit in task.units
    return isinstance(order, _ANSWERS[task.duty])


def carry_out(table: Table, order: Order) -> None:
    if isinstance(order, orders.Stance):  # a standing order, which may be changed at any time
        table.units[order.unit].firm = order.firm
        return
    if isinstance(order, orders.Withdraw):
        assert table.acting
        victory.conclude(table, [table.acting], conceded=True)
        return
    phases = list(Phase)
    while table.acting:
        if task := table.question:
            answered = _answers(task, order)
            _answer(table, table.agenda.pop(0), order if answered else usual_answer(table, task))
        elif answered := phases.index(table.clock.phase) >= phases.index(_phase_of(table, order)):
            _act(table, order)
        else:
            turn_sequence.close_phase(table)
        turn_sequence.settle(table)
        if answered:
            return


def _phase_of(table: Table, order: Order) -> Phase:
    """An order of a later phase closes those before it."""
    if isinstance(order, orders.Conjure):
        return Phase.SHOOTING
    return _PHASES.get(type(order), table.clock.phase)


def _answer(table: Table, task: Task, order: Order) -> None:
    assert task.side
    match order:
        case orders.Flank():
            set_up.flank(table, order)
        case orders.Place(placing):
            set_up.check_place(table, task, placing)
            set_up.set_down(table, placing)
        case orders.Ready():
            table.clock.left_to_us += (task.side,)
            if table.clock.phase is Phase.SET_UP:
                table.clock.side = task.side  # whose turn to place it still is
        case orders.Move(placings):
            moves.move(table, task, placings)
        case orders.Charge(unit, target):
            check_may_charge(task)
            charges.charge(table, table.units[unit], table.units[target])
            if rest := tuple(name for name in task.units if name != unit):
                table.first_do(evolve(task, units=rest))
        case orders.Lightning(unit):
            if unit not in task.units:
                raise Refusal(_("{name}: not among the units that must decide now.", name=table.units[unit]))
            weather.strike(table, table.units[unit])
        case orders.Conjure(spell, target):
            tower.conjure(table, task, spell, table.units[target])
        case orders.Follow():
            pursuit.follow(table, task, order)


def check_may_charge(leave: Task) -> None:
    if leave.licence is not MoveReason.ORDER:
        raise Refusal(_("This move cannot be a charge."))


def _act(table: Table, order: Order) -> None:
    def own(piece: Unit | Leader) -> None:
        if piece.side is not table.clock.side:
            raise Refusal(_("{name}: it is the other side’s turn.", name=piece))

    def unit(name: str) -> Unit:
        own(table.units[name])
        return table.units[name]

    def leader(name: str) -> Leader:
        own(table.leaders[name])
        return table.leaders[name]

    if _phase_of(table, order) is not table.clock.phase:
        raise Refusal(_("The Shooting phase is over."))
    match order:
        case orders.Command(name, units):
            command.order(table, leader(name), [unit(each) for each in units])
        case orders.Charge(name, target):
            charges.check_initiative(table, unit(name), table.units[target])
            charges.charge(table, unit(name), table.units[target])
        case orders.Evade(name, distance):
            charges.evade(table, unit(name), distance)
        case orders.Home(name):
            charges.home(table, unit(name))
        case orders.Go(name, to):
            characters.go(table, leader(name), to)
        case orders.Join(name, joined):
            characters.join(table, leader(name), table.units[joined])
        case orders.Shoot(name, target):
            shooting.shoot(table, unit(name), target)
        case orders.Volley():
            for each in table.army(table.clock.side):
                if shooting.targets(table, each):
                    shooting.shoot(table, each)
        case orders.CastSpell(name, spell, target):
            magic.cast(table, leader(name), spell, table.units[target])
        case orders.Fight(name):
            if not (due := [each for each in melee.combats(table) if each.holds(name) and each.is_due]):
                raise Refusal(_("{name}: no combat is left to fight.", name=table.units[name]))
            combat_round.fight(table, due[0])
        case orders.Next():
            turn_sequence.close_phase(table)
        case orders.End():
            table.first_do(Task(TaskKind.END_TURN))
        case orders.Move(placings):
            raise Refusal(_("{name}: a unit moves after a successful order.", name=table.units[placings[0].unit]))
        case _:
            raise Refusal(_("That answers a question, and no such question is being asked."))
