"""A figure leaves the table, and somebody may score for it."""

from collections.abc import Sequence

from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.match import scoring
from commandos.games.match.events import action
from commandos.games.match.rules import contact, victory
from commandos.games.match.rules.warg_states import Cue, fire
from commandos.games.match.scenario import Aim
from commandos.games.match.state import Figure, Role, Status
from commandos.games.match.table import Table

BROKEN = action("broken", N_("{who}: the army is broken. Its figures must test their courage to move."), Tone.ALERT)
QUARTERED = action("quartered", N_("{who}: the army is quartered."), Tone.ALERT)


def remove(table: Table, figure: Figure, status: Status) -> None:
    contact.part(table, figure)
    figure.status, figure.prone, figure.transfixed = status, False, False
    fire(figure, Cue.KILLED)
    if not figure.is_warg:
        facts = victory.facts(table, figure.side)
        for deed, limit in ((BROKEN, scoring.broken_at), (QUARTERED, scoring.three_quarters)):
            if facts.lost == limit(facts.models):
                table.emit_action(deed, figure.side)
    if table.burden(figure):
        contact.settle_hobbits(table)


def slay(table: Table, victim: Figure, slayer: Figure, fighters: Sequence[str]) -> None:
    """`fighters` were on the slayer's side of the fight, if it was one."""
    remove(table, victim, Status.SLAIN)
    if victim.is_warg:
        victim.killer = slayer.side
        victory.credit(table, slayer.side, victim, 1)
    elif table.scenario.aim is Aim.GENERAL and any(table.figures[name].role is Role.GENERAL for name in fighters):
        victory.credit(table, slayer.side, victim, victim.model.points)
