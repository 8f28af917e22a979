"""How each objective stands, and who has won."""

from enum import StrEnum

from commandos.mission.scenario import Goal, Objective, Side
from commandos.mission.state import BombState, Ending, Figure, Verdict
from commandos.mission.table import Table


class Progress(StrEnum):
    OPEN = "open"
    MET = "met"
    FAILED = "failed"  # it can no longer be met


def progress(table: Table, objective: Objective) -> Progress:
    met, possible = _standing(table, objective)
    return Progress.MET if met else Progress.OPEN if possible else Progress.FAILED


def _standing(table: Table, objective: Objective) -> tuple[bool, bool]:
    """Whether an objective is met, and whether it still can be."""
    match objective.kind:
        case Goal.ASSASSINATE:
            target = table.figures[objective.target]
            return target.is_corpse, target.in_play
        case Goal.KILL_ALL:
            return not table.force(Side.ANTAGONIST), True
        case Goal.DEMOLISH:
            piece = table.scenario.piece(objective.target)
            against_it = {bomb.state for bomb in table.state.bombs if piece in dict(bomb.touches)}
            in_reserve = any(commando.bombs for commando in table.force(Side.PROTAGONIST))
            return BombState.EXPLODED in against_it, BombState.ARMED in against_it or in_reserve
        case Goal.LEAVE | Goal.REACH:
            survivors = [figure for figure in table.figures.values() if figure.is_commando and not figure.is_corpse]
            there = [figure for figure in survivors if _has_arrived(table, figure, objective)]
            needed = objective.count or (max(1, len(survivors)) if objective.kind is Goal.LEAVE else 1)
            return len(there) >= needed, sum(figure.in_play or figure in there for figure in survivors) >= needed


def _has_arrived(table: Table, commando: Figure, objective: Objective) -> bool:
    if objective.kind is Goal.LEAVE:
        return commando.left_by is not None and objective.zone in ("", commando.left_by)
    return table.scenario.zone(objective.zone).holds(commando.at)


def verdict(table: Table) -> Verdict | None:
    """Judged at the end of each round. A mission with no objective never ends by itself."""
    standings = [progress(table, objective) for objective in table.scenario.objectives]
    if not standings:
        return None
    if all(standing is Progress.MET for standing in standings):
        return Verdict(Side.PROTAGONIST, Ending.OBJECTIVES_MET)
    ticking = any(bomb.state is BombState.ARMED for bomb in table.state.bombs)
    if not table.force(Side.PROTAGONIST) and not ticking:
        return Verdict(Side.ANTAGONIST, Ending.NO_COMMANDO_LEFT)
    if Progress.FAILED in standings:
        return Verdict(Side.ANTAGONIST, Ending.OBJECTIVE_FAILED, standings.index(Progress.FAILED))
    if table.clock.round == table.scenario.rounds:
        return Verdict(Side.ANTAGONIST, Ending.OUT_OF_TIME)
    return None
