"""The turn: Priority, Move, Shoot, Fight. Each step that needs no player is taken here."""

from collections.abc import Callable
from itertools import cycle

from attrs import evolve

from commandos.games.match import rolls
from commandos.games.match.events import ActionKind, PhaseBegan
from commandos.games.match.rules import (
    contact,
    courage,
    duels,
    fights,
    heroics,
    hobbits,
    magic,
    moves,
    set_up,
    shooting,
    victory,
    wargs,
    wounds,
)
from commandos.games.match.scenario import PLAYERS, Side
from commandos.games.match.state import ASKED, Instinct, Phase, Role, Task, TaskKind
from commandos.games.match.table import Table

_OPEN = {Phase.MOVE: TaskKind.MOVE, Phase.SHOOT: TaskKind.SHOOT, Phase.FIGHT: TaskKind.FIGHT}


def _sides(table: Table) -> tuple[Side, Side]:
    assert table.clock.priority
    return table.clock.priority, table.clock.priority.other


def _begin_turn(table: Table, _task: Task) -> None:
    clock = table.clock
    clock.turn, clock.phase = clock.turn + 1, Phase.PRIORITY
    table.emit(PhaseBegan(clock.turn, clock.phase))
    for each in table.figures.values():
        each.moved = each.charged = each.shot = each.cast = each.steeled = each.supported = False
        each.spent = 0.0
    dead = (Task(TaskKind.RETURN, who=each.id) for each in table.cast_as(Role.WARG) if each.state is Instinct.DEAD)
    table.first_do(
        *dead, Task(TaskKind.PRIORITY), *(Task(TaskKind.PHASE, phase=each) for each in _OPEN), Task(TaskKind.CLOSE)
    )
    hobbits.give_away(table)


def _priority(table: Table, _task: Task) -> None:
    """A tie passes it over, or is rolled again in the first turn. A 6 may reveal a token."""
    clock = table.clock
    clock.priority, throws = set_up.roll_off(table, rolls.PRIORITY, clock.priority and clock.priority.other)
    table.emit_action(ActionKind.PRIORITY, clock.priority, "", *throws)
    sixes = {side for side, throw in zip(cycle(PLAYERS), throws) if throw.score == 6}
    table.first_do(*(Task(TaskKind.PEEK, side) for side in _sides(table) if side in sixes))


def _begin_phase(table: Table, task: Task) -> None:
    assert task.phase
    table.clock.phase, (first, second) = task.phase, _sides(table)
    table.emit(PhaseBegan(table.clock.turn, task.phase))
    for each in table.figures.values():
        each.heroic = False
    if task.phase is Phase.MOVE:
        wargs.hunt(table)
    turns = [Task(TaskKind.ACTIVATE, side) for side in (first, second)]
    asked = (Task(TaskKind.HEROIC, side) for side in (second, first))
    table.first_do(*asked, Task(TaskKind.HEROICS), *turns[: 1 if task.phase is Phase.FIGHT else 2])


def _heroics(table: Table, _task: Task) -> None:
    duty = TaskKind.MELEE if table.clock.phase is Phase.FIGHT else TaskKind.ACTIVATE
    table.first_do(*(Task(duty, hero.side, hero.id) for hero in heroics.in_order(table)))


def _activate(table: Table, task: Task) -> None:
    """A side, or the band of a hero who is still free to lead it."""
    phase, hero = table.clock.phase, table.figures.get(task.who)
    if hero and (hero.foes or hero.transfixed or not hero.fielded):
        return
    table.emit(PhaseBegan(table.clock.turn, phase, task.side))
    opened = evolve(task, duty=_OPEN[phase], figures=heroics.band(table, hero) if hero else ())
    table.first_do(opened, *[evolve(task, duty=TaskKind.SEARCH)] * (phase is Phase.MOVE and not hero))
    if phase is Phase.MOVE:
        courage.rally(table, task.side, table.named(opened.figures) or table.army(task.side))


def _search(table: Table, task: Task) -> None:
    moves.get_up(table, moves.movers(table, task))
    hobbits.search(table, task.side)


def _melee(table: Table, task: Task) -> None:
    """A heroic combat; or else the next fight, and then the others."""
    if task.who:
        fight = duels.fight_of(table, task.who) if table.figures[task.who].heroic else None
    elif fight := next(duels.fights(table), None):
        table.first_do(task)
    if fight:
        fights.begin(table, fight)


def _close_turn(table: Table, _task: Task) -> None:
    freed = [each for each in table.fielded if each.transfixed]
    for each in freed:
        each.transfixed = False
    table.show(*freed)
    contact.settle_hobbits(table)
    if ending := victory.ending(table):
        victory.conclude(table, ending)
    else:
        table.first_do(Task(TaskKind.TURN))


_STEPS: dict[TaskKind, Callable[[Table, Task], None]] = {
    TaskKind.SET_UP: set_up.lay_tokens,
    TaskKind.MUSTER: set_up.muster,
    TaskKind.TURN: _begin_turn,
    TaskKind.RETURN: wargs.come_back,
    TaskKind.PRIORITY: _priority,
    TaskKind.PHASE: _begin_phase,
    TaskKind.HEROICS: _heroics,
    TaskKind.ACTIVATE: _activate,
    TaskKind.SEARCH: _search,
    TaskKind.MELEE: _melee,
    TaskKind.CLOSE: _close_turn,
    TaskKind.NERVE: courage.nerve,
    TaskKind.NERVE_ROLLED: courage.nerve_rolled,
    TaskKind.CHARGE: moves.fall_on,
    TaskKind.DARED: moves.dared,
    TaskKind.SHOT: shooting.loose,
    TaskKind.SHOT_ROLLED: shooting.rolled,
    TaskKind.CAST_ROLLED: magic.cast_rolled,
    TaskKind.RESIST_ROLLED: magic.resist_rolled,
    TaskKind.DUEL: fights.duel,
    TaskKind.DUEL_ROLLED: fights.rolled,
    TaskKind.BLOWS: fights.blows,
    TaskKind.WOUND_ROLLED: wounds.rolled,
    TaskKind.FATE_ROLLED: wounds.fate_rolled,
    TaskKind.PART: fights.part,
    TaskKind.SECOND_FIGHT: fights.second_fight,
    TaskKind.ONWARD: fights.onward,
}


def _is_moot(table: Table, task: Task) -> bool:
    match task.duty:
        case TaskKind.PEEK:
            return not hobbits.tokens(table, task.side.other)
        case TaskKind.HEROIC:
            return not heroics.is_worth_asking(table, task.side)
        case TaskKind.MOVE:
            ours = table.named(task.figures) if task.figures else [e for e in table.fielded if e.side is task.side]
            return bool(task.who and not table.figures[task.who].fielded) or all(
                each.foes or each.carrier for each in ours
            )
        case TaskKind.SHOOT:
            return not any(shooting.shooters(table, task))
    return False


def run_on(table: Table) -> None:
    while table.agenda and table.task.duty not in ASKED:
        task = table.agenda.pop(0)
        _STEPS[task.duty](table, task)


def settle(table: Table) -> None:
    """Up to the next thing that a player must decide."""
    run_on(table)
    while table.agenda and _is_moot(table, table.task):
        del table.agenda[0]
        run_on(table)
