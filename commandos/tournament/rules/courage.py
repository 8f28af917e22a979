"""Courage: before a terrifying enemy, and in a broken army."""

from collections.abc import Iterable
from fractions import Fraction

from commandos.core.dice import Modifier, two_dice
from commandos.core.language import N_
from commandos.tournament import rolls
from commandos.tournament.events import Deed
from commandos.tournament.rules import losses, trials, victory
from commandos.tournament.scenario import Side
from commandos.tournament.state import Duty, Figure, Status, Task
from commandos.tournament.table import Table

NEEDED, STAND_FAST = 10, 14.0


def chance(courage: int) -> Fraction:
    return two_dice(NEEDED - courage, 12)


def test(table: Table, figure: Figure, then: Task) -> None:
    own = (Modifier(N_("Courage"), figure.model.courage),)
    trials.attempt(table, figure, then, trials.roll(table, rolls.COURAGE, NEEDED, 2, own))


def rally(table: Table, side: Side, figures: Iterable[Figure]) -> None:
    """Heroes test first, since each who passes steadies the warriors near him."""
    if victory.facts(table, side).broken:
        due = sorted((each for each in figures if not each.is_hobbit), key=lambda each: not each.model.hero)
        table.first_do(*(Task(Duty.NERVE, who=each.id) for each in due))


def nerve(table: Table, task: Task) -> None:
    if not ((figure := table.figures[task.who]).steeled or figure.foes):
        test(table, figure, Task(Duty.NERVE_ROLLED, who=figure.id))


def nerve_rolled(table: Table, task: Task) -> None:
    figure, (throw,) = table.figures[task.who], task.throws
    if not throw.passed:
        table.tell(Deed.FLED, figure, "", throw)
        losses.remove(table, figure, Status.FLED)
        return
    table.tell(Deed.STOOD_FAST if figure.model.hero else Deed.STOOD, figure, "", throw)
    figure.steeled = True
    for each in table.army(figure.side) if figure.model.hero else ():
        each.steeled |= not each.model.hero and each.gap(figure) <= STAND_FAST + 1e-6
