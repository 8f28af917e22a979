"""Which input mode a player has, at each moment of a match."""

from commandos.games.match.state import TaskKind
from commandos.games.match.table import Table
from commandos.ui.game.input_mode import InputMode
from commandos.ui.match.input.combat_phases import Fighting, Shooting
from commandos.ui.match.input.deployment import Appearing, Deploying, Hiding, Laying
from commandos.ui.match.input.move_phase import Moving
from commandos.ui.match.input.prompts import Prompt

_MODES: dict[TaskKind, type[InputMode[Table]]] = {
    TaskKind.TOKENS: Laying,
    TaskKind.HIDE: Hiding,
    TaskKind.DEPLOY: Deploying,
    TaskKind.APPEAR: Appearing,
    TaskKind.MOVE: Moving,
    TaskKind.SHOOT: Shooting,
    TaskKind.FIGHT: Fighting,
}


def input_mode_for(table: Table) -> tuple[type[InputMode[Table]], object]:
    return _MODES.get(table.task.kind, Prompt), (table.clock.turn, table.task)
