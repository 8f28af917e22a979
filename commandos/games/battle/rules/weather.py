"""The heat and the storm, as each player's turn starts."""

from attrs import evolve

from commandos.games.battle import rolls
from commandos.games.battle.events import ActionKind, Blow
from commandos.games.battle.rules import casualties
from commandos.games.battle.scenario import PLAYERS
from commandos.games.battle.state import Task, TaskKind, Unit
from commandos.games.battle.table import Table

_LIGHTNING_HITS = 3


def swelter(table: Table) -> None:
    for unit in table.army(table.clock.side):
        test = table.dice.at_most(rolls.HEAT, min(5, unit.profile.hits))
        if not test.passed:
            hits = table.dice.roll(rolls.HEAT_HITS)
            table.emit_action(ActionKind.SWELTERED, unit.id, "", hits.score, test, hits)
            casualties.wound_at_once(table, unit, hits.score)


def thunder(table: Table) -> list[Task]:
    """The lower roll, or each on a tie, must offer a unit."""
    throws = {side: table.dice.roll(rolls.STORM) for side in PLAYERS}
    lowest = min(each.score for each in throws.values())
    struck = [side for side in PLAYERS if throws[side].score == lowest and table.army(side)]
    for side in struck:
        table.emit_action(ActionKind.LIGHTNING, side, "", 0, *throws.values())
    return [Task(TaskKind.LIGHTNING, side, tuple(unit.id for unit in table.army(side))) for side in struck]


def strike(table: Table, unit: Unit) -> None:
    attack = casualties.plain_attack(Blow.LIGHTNING, "", unit, table.dice.face(rolls.LIGHTNING))
    casualties.wound_at_once(table, unit, casualties.strike(table, evolve(attack, to_hit=_LIGHTNING_HITS)))


def sturdiest(table: Table, task: Task) -> Unit:
    """The usual choice: the least to lose."""
    return min(table.named(task.units), key=lambda unit: (-unit.profile.hits, unit.profile.armour, unit.points))
