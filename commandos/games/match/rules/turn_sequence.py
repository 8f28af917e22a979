"""The turn: Priority, Move, Shoot, Fight. Each step that needs no player is taken here."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any, ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.orders import Order, order
from commandos.games.match.rules import (
    contact,
    courage,
    duels,
    fights,
    heroics,
    hobbits,
    magic,
    might_and_will,
    moves,
    set_up,
    shooting,
    victory,
    wargs,
    wounds,
)
from commandos.games.match.scenario import PLAYERS, Side
from commandos.games.match.state import ASKED, Phase, Role, Task, TaskKind, WargState
from commandos.games.match.table import Table

Step = Callable[[Table, Task], None]

_OPEN = {Phase.MOVE: TaskKind.MOVE, Phase.SHOOT: TaskKind.SHOOT, Phase.FIGHT: TaskKind.FIGHT}

PRIORITY = action("priority", N_("Priority: {who}."))


@frozen
class PhaseBegan(Event):
    turn: int
    phase: Phase
    side: Side | None = None  # once it is known who acts

    def animate(self, scene: Any, fraction: float) -> Any:
        """A scene's agenda only says who is acting."""
        scene.agenda[:] = [Task(TaskKind.ACTIVATE, self.side)] if self.side else []
        return scene

    def line(self, view: Table) -> Line | None:
        return Line(_("Turn {turn}", turn=self.turn), Tone.HEADING) if self.phase is Phase.PRIORITY else None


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
    dead = (Task(TaskKind.RETURN, who=each.id) for each in table.cast_as(Role.WARG) if each.state is WargState.DEAD)
    table.first_do(
        *dead, Task(TaskKind.PRIORITY), *(Task(TaskKind.PHASE, phase=each) for each in _OPEN), Task(TaskKind.CLOSE)
    )
    hobbits.give_away(table)


def _priority(table: Table, _task: Task) -> None:
    """A tie passes it over, or is rolled again in the first turn. A 6 may reveal a token."""
    clock = table.clock
    clock.priority, throws = set_up.roll_off(table, rolls.PRIORITY, clock.priority and clock.priority.other)
    table.emit_action(PRIORITY, clock.priority, *throws)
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
    kind = TaskKind.MELEE if table.clock.phase is Phase.FIGHT else TaskKind.ACTIVATE
    table.first_do(*(Task(kind, hero.side, hero.id) for hero in heroics.in_order(table)))


def _activate(table: Table, task: Task) -> None:
    """A side, or the band of a hero who is still free to lead it."""
    phase, hero = table.clock.phase, table.figures.get(task.who)
    if hero and (hero.foes or hero.transfixed or not hero.fielded):
        return
    table.emit(PhaseBegan(table.clock.turn, phase, task.side))
    opened = evolve(task, kind=_OPEN[phase], figures=heroics.band(table, hero) if hero else ())
    table.first_do(opened, *[evolve(task, kind=TaskKind.SEARCH)] * (phase is Phase.MOVE and not hero))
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
    for each in table.fielded:
        each.transfixed = False
    contact.settle_hobbits(table)
    if ending := victory.ending(table):
        victory.conclude(table, ending)
    else:
        table.first_do(Task(TaskKind.TURN))


_STEPS: dict[TaskKind, Step] = {
    TaskKind.SET_UP: hobbits.lay_out,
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
    TaskKind.SHOT: shooting.resolve_shot,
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
    match task.kind:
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
    while table.agenda and table.task.kind not in ASKED:
        task = table.close_task()
        _STEPS[task.kind](table, task)


def settle(table: Table) -> None:
    """Up to the next thing that a player must decide."""
    run_on(table)
    while table.agenda and _is_moot(table, table.task):
        table.close_task()
        run_on(table)


class Word(Order):
    """One word that closes several kinds of task. For each, it has a step to take or none."""

    ANSWERS: ClassVar[Mapping[TaskKind, Step | None]]

    def apply(self, table: Table) -> None:
        if step := self.ANSWERS[(task := table.close_task()).kind]:
            step(table, task)


@order("spend")
class Spend(Word):
    ANSWERS: ClassVar = {
        TaskKind.SPEND: might_and_will.spend,
        TaskKind.RAISE: fights.raise_the_die,
        TaskKind.FATE: wounds.tempt_fate,
    }

    @classmethod
    def usual(cls, table: Table) -> Self | None:
        return cls() if table.task.kind is TaskKind.FATE else None

    def label(self, table: Table) -> str:
        return _("Spend a point of Fate") if self.usual(table) else _("Spend it")


@order("pass")
class Pass(Word):
    ANSWERS: ClassVar = {
        **dict.fromkeys((TaskKind.PEEK, TaskKind.HEROIC, TaskKind.SPEND)),
        TaskKind.RAISE: fights.decline,
        TaskKind.FATE: wounds.suffer,
        TaskKind.RESIST: magic.take_effect,
    }

    def label(self, table: Table) -> str:
        labels = {
            TaskKind.PEEK: _("Turn none over"),
            TaskKind.HEROIC: _("No more heroics") if heroics.called(table, table.task.side) else _("No heroics"),
            TaskKind.FATE: _("Take the wound"),
            TaskKind.RESIST: _("Do not resist"),
        }
        return labels.get(table.task.kind, _("Keep it for later"))


@order("next")
class Next(Word):
    ANSWERS: ClassVar = {
        **dict.fromkeys((TaskKind.TOKENS, TaskKind.DEPLOY, TaskKind.MOVE, TaskKind.SHOOT)),
        TaskKind.APPEAR: hobbits.has_appeared,
        TaskKind.FIGHT: fights.fight_all,
    }

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls()


@order("end")
class End(Order):
    """It answers no question, and so each takes its usual answer, to the end of the turn."""
