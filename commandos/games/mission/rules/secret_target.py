"""A mission may offer several targets. The commandos pick one in secret, once the defence is set."""

from collections.abc import Iterator
from typing import Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.orders import SetUpOrder, order
from commandos.games.mission.scenario.schema import Goal, Objective, Scenario, Side
from commandos.games.mission.table import Table


def targets(scenario: Scenario) -> tuple[Objective, ...]:
    return next((goal.of for goal in scenario.goals(Goal.CHOICE)), ())


def narrowed(scenario: Scenario, chosen: int | None) -> Scenario:
    """With the chosen target in place of the choice."""
    if chosen is None or not targets(scenario):
        return scenario
    return evolve(
        scenario,
        objectives=tuple(goal.of[chosen] if goal.kind is Goal.CHOICE else goal for goal in scenario.objectives),
    )


@order("choose", example="2", label=N_("Secret target"))
@frozen
class Choose(SetUpOrder):
    """With no such order, it is the first. No event tells of it."""

    number: int

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(number) for number, _target in enumerate(targets(table.scenario), 1))

    def side(self, table: Table) -> Side:
        return Side.PROTAGONIST

    def check(self, table: Table) -> None:
        if not (count := len(targets(table.scenario))):
            raise Refusal(_("This mission offers no choice of target."))
        if not 1 <= self.number <= count:
            raise Refusal(_("Choose a target by its number, from 1 to {count}.", count=count))

    def apply(self, table: Table) -> None:
        table.state.chosen = self.number - 1
