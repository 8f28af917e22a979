"""Plans of defence, which are orders files: playing one on a fresh table, and judging it there."""

from collections.abc import Callable

from commandos.bots.worker import Job
from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.orders import order_lines
from commandos.games.mission.orders import SetUpOrder
from commandos.games.mission.queries.patrol_forecast import checklist_of
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.schema import Side


def lay_out(game: AnyGame, plan: str) -> list[tuple[int, str]]:
    """Returns the lines that no longer fit and were left out, each with its number and the reason."""
    left_out = []
    for number, line in order_lines(plan):
        try:
            if isinstance(order := game.read(line), SetUpOrder) and not isinstance(order, Ready):
                game.apply(order)
        except Refusal as why:
            left_out.append((number, str(why)))
    return left_out


def _unmet(game: AnyGame, plan: str) -> int:
    lay_out(game, plan)
    return sum(bool(finding.fault) for finding in checklist_of(game.view(Side.ANTAGONIST)))


class PlanJudge:
    """It gives the worker one plan at a time, so that a long list never holds up the table's own checklist."""

    def __init__(self, fresh_game: Callable[[], AnyGame]) -> None:
        self._fresh_game = fresh_game
        self._jobs: dict[str, Job[int]] = {}

    @property
    def is_judging(self) -> bool:
        return not all(job.is_answered for job in self._jobs.values())

    def unmet(self, plans: list[str]) -> list[int | None]:
        """How many lines of the checklist each leaves unmet, once that is known."""
        counts = [job.answer if (job := self._jobs.get(plan)) and job.is_answered else None for plan in plans]
        if (new := [plan for plan in plans if plan not in self._jobs]) and not self.is_judging:
            self._jobs[new[0]] = Job(_unmet, self._fresh_game(), new[0])
        return counts
