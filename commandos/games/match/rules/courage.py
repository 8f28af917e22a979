"""Courage: before a terrifying enemy, and in a broken army."""

from collections.abc import Iterable
from fractions import Fraction

from commandos.engine.dice import Modifier, two_dice
from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.rules import casualties, might_and_will, victory
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Status, Task, TaskKind
from commandos.games.match.table import Table

NEEDED, STAND_FAST = 10, 14.0

FLED = action("fled", N_("{who} flees the table."), Tone.WARNING)
STOOD = action("stood", N_("{who} holds on."), Tone.QUIET)
STOOD_FAST = action("stood_fast", N_("{who} stands fast, and so do the warriors within 14 cm."))


def chance(courage: int) -> Fraction:
    return two_dice(NEEDED - courage, 12)


def test(table: Table, figure: Figure, then: Task) -> None:
    own = (Modifier(N_("Courage"), figure.model.courage),)
    might_and_will.attempt(table, figure, then, might_and_will.roll(table, rolls.COURAGE, NEEDED, 2, own))


def rally(table: Table, side: Side, figures: Iterable[Figure]) -> None:
    """Heroes test first, since each who passes steadies the warriors near him."""
    if victory.facts(table, side).broken:
        due = sorted((each for each in figures if not each.is_hobbit), key=lambda each: not each.model.hero)
        table.first_do(*(Task(TaskKind.NERVE, who=each.id) for each in due))


def nerve(table: Table, task: Task) -> None:
    if not ((figure := table.figures[task.who]).steeled or figure.foes):
        test(table, figure, Task(TaskKind.NERVE_ROLLED, who=figure.id))


def nerve_rolled(table: Table, task: Task) -> None:
    figure, (throw,) = table.figures[task.who], task.throws
    if not throw.passed:
        table.emit_action(FLED, figure, throw)
        casualties.remove(table, figure, Status.FLED)
        return
    table.emit_action(STOOD_FAST if figure.model.hero else STOOD, figure, throw)
    figure.steeled = True
    for each in table.army(figure.side) if figure.model.hero else ():
        each.steeled |= not each.model.hero and each.gap(figure) <= STAND_FAST + 1e-6
