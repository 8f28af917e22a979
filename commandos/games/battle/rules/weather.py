"""The heat and the storm, as each player's turn starts."""

from collections.abc import Iterator
from typing import Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Blow
from commandos.games.battle.events import action
from commandos.games.battle.orders import Answer, UnitId, order
from commandos.games.battle.rules import casualties
from commandos.games.battle.scenario import PLAYERS
from commandos.games.battle.state import Task, TaskKind
from commandos.games.battle.table import Table

_LIGHTNING_HITS = 3

SWELTERED = action("sweltered", N_("{who}: hits from the heat: {amount}."))
LIGHTNING = action("lightning", N_("{who}: lightning will strike one of these units."), Tone.WARNING)


def swelter(table: Table) -> None:
    for unit in table.army(table.clock.side):
        test = table.dice.at_most(rolls.HEAT, min(5, unit.profile.hits + casualties.toughness(table, unit)))
        if not test.passed:
            hits = table.dice.roll(rolls.HEAT_HITS)
            table.emit_action(SWELTERED, unit, test, hits, amount=hits.score)
            if hits.score >= casualties.life(unit):  # the heat spares characters, even as their unit perishes
                for leader in table.joined(unit):
                    leader.unit = ""
            casualties.wound_at_once(table, unit, hits.score)


def thunder(table: Table) -> list[Task]:
    """The lower roll, or each on a tie, must offer a unit."""
    throws = {side: table.dice.roll(rolls.STORM) for side in PLAYERS}
    lowest = min(each.score for each in throws.values())
    struck = [side for side in PLAYERS if throws[side].score == lowest and table.army(side)]
    for side in struck:
        table.emit_action(LIGHTNING, side, *throws.values())
    return [Task(TaskKind.LIGHTNING, side, tuple(unit.id for unit in table.army(side))) for side in struck]


@order("lightning", example="knights1")
@frozen
class Lightning(Answer):
    ANSWERS = (TaskKind.LIGHTNING,)

    unit: UnitId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, table.task.units)

    @classmethod
    def usual(cls, table: Table) -> Self:
        """The one with the least to lose."""
        offered = table.named(table.task.units)
        return cls(min(offered, key=lambda unit: (-unit.profile.hits, unit.profile.armour, unit.points)).id)

    def check(self, table: Table) -> None:
        if self.unit not in table.task.units:
            raise Refusal(_("{name}: not among the units that must decide now.", name=table.units[self.unit]))

    def apply(self, table: Table) -> None:
        table.close_task()
        unit = table.units[self.unit]
        attack = casualties.plain_attack(table, Blow.LIGHTNING, "", unit, table.dice.face(rolls.LIGHTNING))
        casualties.wound_at_once(table, unit, casualties.strike(table, evolve(attack, to_hit=_LIGHTNING_HITS)))
