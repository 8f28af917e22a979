"""Which input mode a player has, at each moment of a battle."""

from commandos.games.battle.state import Phase, TaskKind
from commandos.games.battle.table import Table
from commandos.ui.battle.input.combat_phase import Fighting, Following
from commandos.ui.battle.input.deployment import Deploying, Splitting
from commandos.ui.battle.input.orders_phase import OrdersPhase
from commandos.ui.battle.input.shooting_phase import Conjuring, Sacrificing, ShootingPhase
from commandos.ui.game.input_mode import InputMode

_ASKED: dict[TaskKind, type[InputMode[Table]]] = {
    TaskKind.FLANK: Splitting,
    TaskKind.PLACE: Deploying,
    TaskKind.REDEPLOY: Deploying,
    TaskKind.MOVE: OrdersPhase,
    TaskKind.LIGHTNING: Sacrificing,
    TaskKind.SORCERY: Conjuring,
    TaskKind.VICTORY: Following,
    TaskKind.FALL_BACK: Following,
}
_IN_PHASE: dict[Phase, type[InputMode[Table]]] = {
    Phase.ORDERS: OrdersPhase,
    Phase.SHOOTING: ShootingPhase,
    Phase.COMBAT: Fighting,
}


def input_mode_for(table: Table) -> tuple[type[InputMode[Table]], object]:
    input_mode = _ASKED[table.question.kind] if table.question else _IN_PHASE[table.clock.phase]
    return input_mode, (table.acting, table.clock.turn, table.clock.phase)
