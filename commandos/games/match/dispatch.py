"""Hands each order to its rule. An order that does not answer the question on the table takes its usual answer."""

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.games.match import orders
from commandos.games.match.armies import Gear
from commandos.games.match.events import ActionKind
from commandos.games.match.orders import Order, Word
from commandos.games.match.rules import (
    duels,
    fights,
    heroics,
    hobbits,
    magic,
    might_and_will,
    moves,
    paths,
    set_up,
    shooting,
    turn_sequence,
    victory,
    wargs,
    wounds,
)
from commandos.games.match.state import Ending, Task, TaskKind, Token
from commandos.games.match.table import Table

_MOVES = (orders.Move, orders.March, orders.Charge, orders.Join)
_ANSWERS: dict[TaskKind, tuple[object, ...]] = {
    TaskKind.EDGE: (orders.Edge,),
    TaskKind.TOKENS: (orders.Lay, Word.NEXT),
    TaskKind.HIDE: (orders.Hide,),
    TaskKind.DEPLOY: (orders.Place, Word.NEXT),
    TaskKind.PEEK: (orders.Reveal, Word.PASS),
    TaskKind.APPEAR: (orders.Place, *_MOVES, Word.NEXT),
    TaskKind.LAIR: (orders.Place,),
    TaskKind.HEROIC: (orders.Heroic, Word.PASS),
    TaskKind.MOVE: (*_MOVES, orders.Cast, Word.NEXT),
    TaskKind.SHOOT: (orders.Shoot, Word.NEXT),
    TaskKind.FIGHT: (orders.Fight, Word.NEXT),
    TaskKind.SPEND: (Word.SPEND, Word.PASS),
    TaskKind.RAISE: (Word.SPEND, Word.PASS),
    TaskKind.FATE: (Word.SPEND, Word.PASS),
    TaskKind.RESIST: (orders.Resist, Word.PASS),
    TaskKind.STRIKE: (orders.Strike,),
}


def usual_answer(table: Table, task: Task) -> Order:
    match task.duty:
        case TaskKind.EDGE:
            return orders.Edge(south=True)
        case TaskKind.HIDE:
            return orders.Hide()
        case TaskKind.LAIR:
            return orders.Place((task.who,), wargs.usual_lair(table, task))
        case TaskKind.FATE:
            return Word.SPEND
        case TaskKind.RESIST:
            return orders.Resist(1)
        case TaskKind.STRIKE:
            return orders.Strike(fights.aimed(table, task).against[0])
    return Word.NEXT if Word.NEXT in _ANSWERS[task.duty] else Word.PASS


def _answers(table: Table, task: Task, order: Order) -> bool:
    if task.duty is TaskKind.HEROIC and isinstance(order, orders.Heroic):
        return table.figures[order.figure].side is task.side
    return (order if isinstance(order, Word) else type(order)) in _ANSWERS[task.duty]


def carry_out(table: Table, order: Order) -> None:
    """Usual answers are given as far as the end of the turn, and no further."""
    if _is_given_at_any_time(table, order):
        return
    turn = max(1, table.clock.turn)
    while table.acting and table.clock.turn <= turn:
        answered = _answers(table, table.task, order)
        _answer(table, table.task, order if answered else usual_answer(table, table.task))
        turn_sequence.settle(table)
        if answered:
            return
    if order is not Word.END:
        raise Refusal(_("Nothing in the rest of this turn calls for that order."))


def try_out(table: Table, order: Order) -> None:
    """For a preview: the order alone, and nothing that follows it."""
    _answer(table, table.task, order)
    turn_sequence.run_on(table)


def _is_given_at_any_time(table: Table, order: Order) -> bool:
    if isinstance(order, orders.Guard):
        _guard(table, order)
    elif order is Word.WITHDRAW:
        victory.conclude(table, Ending.CONCEDED, table.acting)
    elif order is Word.TIME:
        table.clock.time_is_up = True
        table.emit_action(ActionKind.TIME)
    else:
        return False
    return True


def _guard(table: Table, order: orders.Guard) -> None:
    figures = [each for each in table.named(order.figures) if Gear.SHIELD in each.model.gear]
    if not figures:
        raise Refusal(_("{name} has no shield, or is not on the table.", name=table.figures[order.figures[0]]))
    if any(each.duty is TaskKind.RAISE for each in table.agenda):
        raise Refusal(_("The duel’s dice are already rolled."))
    for each in figures:
        each.shielding = order.shielding
    table.show(*figures)


def _answer(table: Table, task: Task, order: Order) -> None:
    """A phase, a deployment and a call for heroics stay open. Any other question is closed by its answer."""
    match order:
        case orders.Lay(number, to):
            hobbits.lay(table, Token(hobbits.token(table, task.side, number).number, task.side, to))
        case orders.Place(names, to) if task.duty is TaskKind.DEPLOY:
            set_up.place(table, task.side, [table.figures[name] for name in dict.fromkeys(names)], to)
        case orders.Place(names) if names != (task.who,):
            raise Refusal(
                _(
                    "{name} cannot be placed now. {other} can.",
                    name=table.figures[names[0]],
                    other=table.figures[task.who],
                )
            )
        case orders.Place(_names, to) if task.duty is TaskKind.APPEAR:
            hobbits.check_place(table, task, to)
            table.figures[task.who].at = to
            table.show(table.figures[task.who])
        case orders.Heroic(name):
            heroics.call(table, task.side, table.figures[name])
        case orders.Move() | orders.March() | orders.Charge() | orders.Join() | orders.Cast():
            _move(table, task, order)
        case orders.Shoot():
            _shoot(table, task, order)
        case orders.Fight(name):
            _fight(table, name)
        case _:
            _close(table, table.agenda.pop(0), order)


def _move(
    table: Table, task: Task, order: orders.Move | orders.March | orders.Charge | orders.Join | orders.Cast
) -> None:
    figures = table.figures
    if isinstance(order, orders.Cast):
        magic.check_may_cast(table, task, figures[order.figure], order.spell, order.dice)
        magic.cast(table, figures[order.figure], order.spell, figures[order.target], order.dice)
        return
    names = order.figures if isinstance(order, orders.March | orders.Charge) else (order.figure,)
    first, *_others = able = moves.those_who_may(table, task, names)
    match order:
        case orders.Move(_name, to, via):
            moves.go(table, first, paths.to_point(table, first, to, via))
        case orders.March(_names, to):
            moves.march(table, able, to)
        case orders.Join(_name, other):
            moves.join(table, first, figures[other])
        case orders.Charge((_name,), target) if target:
            moves.charge(table, first, figures[target], moves.way_to_charge(table, first, figures[target]))
        case orders.Charge(_names, target):
            moves.onslaught(table, able, figures.get(target))


def _shoot(table: Table, task: Task, order: orders.Shoot) -> None:
    """Those of them who can."""
    target = table.figures.get(order.target)
    archers = [table.figures[name] for name in dict.fromkeys(order.figures)] or list(shooting.shooters(table, task))
    reasons = [why_not(shooting.check_shot, table, task, each, target) for each in archers]
    if all(reasons):
        raise Refusal(str(reasons[0]))
    table.first_do(
        *(
            Task(TaskKind.SHOT, who=each.id, whom=order.target)
            for each, why in zip(archers, reasons, strict=True)
            if not why
        )
    )


def _fight(table: Table, name: str) -> None:
    if not name:
        table.first_do(Task(TaskKind.MELEE))
    elif fight := duels.fight_of(table, name):
        fights.begin(table, fight)
    else:
        raise Refusal(_("{name} has no fight left in this turn.", name=table.figures[name]))


def _close(table: Table, task: Task, order: Order) -> None:
    match task.duty, order:
        case _, orders.Edge(south):
            set_up.choose_edge(table, task.side, south)
        case _, orders.Hide(number):
            hobbits.hide(table, task.side, number)
        case _, orders.Reveal(number):
            hobbits.reveal(table, hobbits.token(table, task.side.other, number))
        case _, orders.Place(_names, to):
            wargs.put_back(table, task, to.y)
        case _, orders.Resist(dice):
            magic.resist(table, task, dice)
        case _, orders.Strike(target):
            if target not in task.against:
                raise Refusal(_("{name} is not among the losers of this fight.", name=table.figures[target]))
            table.first_do(fights.aimed(table, task, target))
        case TaskKind.APPEAR, _:
            hobbits.has_appeared(table, task)
        case TaskKind.FIGHT, _:
            table.first_do(Task(TaskKind.MELEE))
        case TaskKind.SPEND, Word.SPEND:
            might_and_will.spend(table, task)
        case TaskKind.RAISE, _:
            fights.answer(table, task, order is Word.SPEND)
        case TaskKind.FATE, _:
            (wounds.tempt_fate if order is Word.SPEND else wounds.suffer)(table, task)
        case TaskKind.RESIST, _:
            magic.take_effect(table, task)
