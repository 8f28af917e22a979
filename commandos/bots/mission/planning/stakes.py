"""What an alert would cost, as a share of the usual: little at the exit, and much with the whole mission still to do."""

import math
from collections.abc import Sequence

import numpy as np
from attrs import evolve

from commandos.bots.mission.planning.danger import weighted
from commandos.bots.mission.planning.grid import Field
from commandos.bots.mission.planning.plans import PlanStep
from commandos.games.mission.scenario.schema import Goal, Side
from commandos.games.mission.state import BombState, Gait
from commandos.games.mission.table import Table

_LEAST, _A_TURN, _MOST = 0.4, 0.1, 1.5  # a turn is one that he would spend with the sentries after him
_FATAL = 3.0  # where an alarm loses the mission, or has a bomb defused
_A_WHOLE_TURNS_TASK = 4  # turns: a man who is warned keeps away, and a bomb that is found is defused
_A_FRIENDS_TASK = 8


def _odds(table: Table) -> float:
    """Against the squad in an open fight, to the nearest tenth. A garrison of twice its worth is the usual 1."""
    theirs, ours = (
        sum(each.fighter.points for each in table.force(side)) for side in (Side.ANTAGONIST, Side.PROTAGONIST)
    )
    return round(max(0.7, math.sqrt(theirs / max(1, 2 * ours))), 1)


def priced(table: Table, stages: Sequence[PlanStep], friends_are_busy: bool) -> list[PlanStep]:
    """Each stage, with its risks weighted by what would follow an alert at each spot."""
    fatal = any(part.kind is Goal.ALARM for defeat in table.scenario.defeats for part in defeat.and_parts())
    fatal |= any(bomb.state is BombState.ARMED for bomb in table.state.bombs)
    floor = _A_FRIENDS_TASK * friends_are_busy
    found: list[PlanStep] = []
    turns: Field | None = None
    for stage in reversed(stages):
        afterwards = 0.0 if turns is None else float(turns[stage.goal].min(initial=_A_FRIENDS_TASK * 2))
        turns = stage.distances / np.float32(stage.ways.paces[Gait.RUN] or 1)
        turns += round(afterwards) + _A_WHOLE_TURNS_TASK * stage.takes_the_turn
        usual = np.clip(_LEAST + _A_TURN * _odds(table) * np.maximum(np.ceil(turns), floor), _LEAST, _MOST)
        stakes = stage.ways.chart.filled(_FATAL) if fatal else np.asarray(usual, np.float32)
        packed = stakes.tobytes()
        found.insert(
            0,
            evolve(
                stage,
                dangers=[weighted(danger, packed) for danger in stage.dangers],
                finish=_scaled(stage.finish, stakes) if stage.takes_the_turn else stage.finish,
                afar=_scaled(stage.afar, stakes),
                stakes=stakes,
            ),
        )
    return found


def _scaled(costs: Sequence[Field], stakes: Field) -> list[Field]:
    """The rounds that share one field still do."""
    scaled = {key: cost * stakes for key, cost in {id(cost): cost for cost in costs}.items()}
    return [scaled[id(cost)] for cost in costs]
