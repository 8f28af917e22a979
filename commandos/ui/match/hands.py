"""Which hand a player has, at each moment of a match."""

from commandos.tournament.state import Duty
from commandos.tournament.table import Table
from commandos.ui.match.answering import Answering
from commandos.ui.match.deploying import Appearing, Deploying, Hiding, Laying
from commandos.ui.match.fighting import Fighting, Shooting
from commandos.ui.match.moving import Moving
from commandos.ui.tabletop.hand import Hand

_HANDS: dict[Duty, type[Hand[Table]]] = {
    Duty.TOKENS: Laying,
    Duty.HIDE: Hiding,
    Duty.DEPLOY: Deploying,
    Duty.APPEAR: Appearing,
    Duty.MOVE: Moving,
    Duty.SHOOT: Shooting,
    Duty.FIGHT: Fighting,
}


def hand_for(table: Table) -> tuple[type[Hand[Table]], object]:
    return _HANDS.get(table.task.duty, Answering), (table.clock.turn, table.task)
