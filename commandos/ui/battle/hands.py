"""Which hand a player has, at each moment of a battle."""

from commandos.battle.state import Duty, Phase
from commandos.battle.table import Table
from commandos.ui.battle.deploying import Deploying, Splitting
from commandos.ui.battle.fighting import Fighting, Following
from commandos.ui.battle.marshalling import Marshalling
from commandos.ui.battle.volleying import Conjuring, Sacrificing, Volleying
from commandos.ui.tabletop.hand import Hand

_ASKED: dict[Duty, type[Hand[Table]]] = {
    Duty.FLANK: Splitting,
    Duty.PLACE: Deploying,
    Duty.REDEPLOY: Deploying,
    Duty.MOVE: Marshalling,
    Duty.LIGHTNING: Sacrificing,
    Duty.SORCERY: Conjuring,
    Duty.VICTORY: Following,
    Duty.FALL_BACK: Following,
}
_IN_PHASE: dict[Phase, type[Hand[Table]]] = {
    Phase.ORDERS: Marshalling,
    Phase.SHOOTING: Volleying,
    Phase.COMBAT: Fighting,
}


def hand_for(table: Table) -> tuple[type[Hand[Table]], object]:
    hand = _ASKED[table.question.duty] if table.question else _IN_PHASE[table.clock.phase]
    return hand, (table.acting, table.clock.turn, table.clock.phase)
