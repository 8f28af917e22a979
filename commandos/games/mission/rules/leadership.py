"""Whose Leadership a figure tests on."""

from commandos.engine.dice import Die, Modifiers, Roll
from commandos.engine.i18n import N_
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.stat_tests import leadership_test
from commandos.games.mission.events import action
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table

NEAR_THE_LEADER, NEAR_A_COMMANDER = 6.0, 15.0

TRIED_AGAIN = action("tried_again", N_("{name} is resolute, and takes the test again."))


def leadership(table: Table, figure: Figure) -> int:
    leaders = [
        f for f in table.friends(figure) if f.leader and f.able and not f.fleeing and f.at.within(_reach(f), figure.at)
    ]
    return max(each.stats.ld for each in (figure, *leaders))


def _reach(leader: Figure) -> float:
    return NEAR_A_COMMANDER if leader.fighter.has(Trait.COMMANDING) else NEAR_THE_LEADER


def roll_leadership(table: Table, figure: Figure, die: Die, changes: Modifiers = (), own: bool = False) -> Roll:
    """The resolute roll their first failure again."""
    value = figure.stats.ld if own else leadership(table, figure)
    throw = leadership_test(table.dice, die, figure.fighter, value, changes)
    if throw.passed or not figure.may_use(Trait.RESOLUTE):
        return throw
    figure.spent |= {Trait.RESOLUTE}
    table.emit_action(figure, TRIED_AGAIN, throw)
    return leadership_test(table.dice, die, figure.fighter, value, changes)
