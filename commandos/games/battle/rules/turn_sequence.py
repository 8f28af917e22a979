"""Turns and phases, and the tasks on the agenda that need nobody."""

from typing import Any

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.events import action
from commandos.games.battle.orders import Answer, Order, order
from commandos.games.battle.rules import (
    casualties,
    charges,
    combat_round,
    dragon,
    melee,
    set_up,
    shooting,
    tower,
    victory,
    weather,
)
from commandos.games.battle.scenario import PLAYERS, Hazard, Side
from commandos.games.battle.state import Phase, Step, Task, TaskKind
from commandos.games.battle.table import Table

_PASSES = {
    TaskKind.REDEPLOY: N_("Leave them as they are"),
    TaskKind.MOVE: N_("Stay there"),
    TaskKind.SORCERY: N_("No spell"),
}

OVERTIME = action("overtime", N_("There is light for one more turn."))
NO_OVERTIME = action("no_overtime", N_("Night falls."))


@frozen
class PhaseBegan(Event):
    turn: int
    side: Side
    phase: Phase

    def animate(self, scene: Any, fraction: float) -> Any:
        """No question that a scene began with outlasts its phase."""
        scene.agenda.clear()
        return scene

    def line(self, view: Table) -> Line | None:
        heading = Line(_("Turn {turn}: {side}", turn=self.turn, side=view.name(self.side)), Tone.HEADING)
        return heading if self.phase is Phase.ORDERS else None


@order("pass")
class Pass(Answer):
    ANSWERS = _PASSES

    def label(self, table: Table) -> str:
        return _(_PASSES[table.task.kind])

    def apply(self, table: Table) -> None:
        table.close_task()


@order("next")
class Next(Order):
    def label(self, table: Table) -> str:
        return _("End the orders") if table.clock.phase is Phase.ORDERS else _("On to the combats")

    def apply(self, table: Table) -> None:
        close_phase(table)


@order("end", label=N_("End the turn"))
class End(Order):
    def apply(self, table: Table) -> None:
        table.first_do(Task(TaskKind.END_TURN))


def settle(table: Table) -> None:
    """Until a player is needed."""
    while table.agenda and table.question is None:
        match (task := table.close_task()).kind:
            case TaskKind.DEPLOY:
                set_up.deploy(table)
            case TaskKind.BEGIN:
                table.clock.first = set_up.first_player(table)
                _begin_turn(table, table.clock.first)
            case TaskKind.ARRIVE:
                set_up.arrive(table, task)
            case TaskKind.ZEAL:
                charges.zeal(table)
            case TaskKind.TOWER:
                tower.begin_turn(table, task.spells)
            case TaskKind.PRESS_ON:
                combat_round.press_on(table)
            case TaskKind.END_TURN:
                _wind_up(table, task)


def _enter(table: Table, phase: Phase) -> None:
    table.clock.phase = phase
    table.emit(PhaseBegan(table.clock.turn, table.clock.side, phase))


def _begin_turn(table: Table, side: Side) -> None:
    clock, hazards = table.clock, table.scenario.hazards
    clock.side, clock.step, clock.commander, clock.in_hand, table.neutrals.dispels = side, Step.INITIATIVE, "", (), 0
    for unit in table.units.values():
        unit.new_turn()
    for leader in table.leaders.values():
        leader.spent = leader.moved = leader.has_cast = False
    _enter(table, Phase.ORDERS)
    if Hazard.HEAT in hazards:
        weather.swelter(table)
    dragon.begin_turn(table)
    lightning = weather.thunder(table) if Hazard.STORM in hazards else []
    table.first_do(*lightning, *set_up.arrivals(table), Task(TaskKind.ZEAL))


def close_phase(table: Table) -> None:
    if table.clock.phase is Phase.ORDERS:
        for unit in table.army(table.clock.side):
            casualties.recover(table, unit)
        _enter(table, Phase.SHOOTING)
        tower.begin_turn(table)
    elif table.clock.phase is Phase.SHOOTING:
        shooting.drive_back(table)
        _enter(table, Phase.COMBAT)
    else:
        table.first_do(Task(TaskKind.END_TURN))


def _wind_up(table: Table, task: Task) -> None:
    """One more step towards the end of the turn: every combat is fought first."""
    if table.clock.phase is not Phase.COMBAT:
        table.first_do(task)
        close_phase(table)
    elif due := next((combat for combat in melee.combats(table) if combat.is_due), None):
        table.first_do(task)
        combat_round.fight(table, due)
    else:
        _end_turn(table)


def _end_turn(table: Table) -> None:
    clock = table.clock
    casualties.clear_hits(table)
    for unit in (*table.army(clock.side), *table.army(Side.NEUTRAL)):
        unit.hexed = False
    if withdrawn := [side for side in PLAYERS if victory.must_withdraw(table, side)]:
        victory.conclude(table, withdrawn)
    elif clock.side is clock.first:
        _begin_turn(table, clock.side.other)
    elif clock.turn < clock.last_turn or _goes_on(table):
        clock.turn += 1
        _begin_turn(table, clock.first)
    else:
        victory.conclude(table)


def _goes_on(table: Table) -> bool:
    """One more turn on 2+, another on 3+, and so on."""
    need = 2 + table.clock.turn - table.clock.last_turn
    if not table.scenario.overtime or need > 6:
        return False
    throw = table.dice.at_least(rolls.OVERTIME, need)
    table.emit_action(OVERTIME if throw.passed else NO_OVERTIME, "", throw)
    return throw.passed
