"""Whose Leadership a figure tests on."""

from commandos.core.dice import Die, Modifiers, Throw
from commandos.mission.state import Figure
from commandos.mission.table import Table
from commandos.skirmish.trials import leadership_test

NEAR_THE_LEADER = 6.0


def leadership(table: Table, figure: Figure) -> int:
    leaders = [
        f
        for f in table.friends(figure)
        if f.leader and f.able and not f.fleeing and f.at.within(NEAR_THE_LEADER, figure.at)
    ]
    return max(each.stats.ld for each in (figure, *leaders))


def roll_leadership(table: Table, figure: Figure, die: Die, changes: Modifiers = ()) -> Throw:
    return leadership_test(table.dice, die, figure.fighter, leadership(table, figure), changes)
