"""Trying a generated mission between bots, and changing it while one side nearly always wins."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from statistics import median_low

from attrs import evolve

from commandos.bots.mission.simulation import Outcome, Simulation
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Scenario, Side

_FAIR, _ONE_SIDED = 2, 5  # games won by each side; by one of them
_TRIALS = 3  # each takes several seconds, while a player waits
_MORE_TIME = 2  # rounds
_FEWEST_GROUPS = 4


def balanced(scenario: Scenario, fewest_rounds: int, most_rounds: int) -> Iterator[Scenario]:
    """Each version in turn, from the one that is given. `fewest_rounds` are those of a win that is known to raise no alarm."""
    seeds = count(1)
    for _trial in range(_TRIALS):
        yield scenario
        won, lost = _trial_of(scenario, seeds)
        if min(len(won), len(lost)) >= _FAIR:
            return
        fewest_rounds = min([fewest_rounds, *(each.rounds for each in won if not each.alarm)])
        changed = (
            _harder(scenario, won, fewest_rounds) if len(won) > len(lost) else _easier(scenario, lost, most_rounds)
        )
        if changed == scenario:
            return
        scenario = changed
    yield scenario


def _trial_of(scenario: Scenario, seeds: Iterator[int]) -> tuple[list[Outcome], list[Outcome]]:
    """The games that the commandos won, and those that they lost."""
    simulation, won, lost = Simulation(Mission(scenario).unstructure()), list[Outcome](), list[Outcome]()
    while min(len(won), len(lost)) < _FAIR and max(len(won), len(lost)) < _ONE_SIDED:
        outcome = simulation.outcome(next(seeds))
        (won if outcome.winner is Side.PROTAGONIST else lost).append(outcome)
    return won, lost


def _harder(scenario: Scenario, won: list[Outcome], fewest_rounds: int) -> Scenario:
    """The clock leaves them one round more than they usually took, or else is a round shorter than it was."""
    usual = median_low(each.rounds for each in won)
    return evolve(scenario, rounds=max(fewest_rounds, min(usual + 1, scenario.rounds - 1)))


def _easier(scenario: Scenario, lost: list[Outcome], most_rounds: int) -> Scenario:
    """The group that most often raised the alarm is sent home. The captain comes first and the guardroom last, and they stay."""
    spare = {group.id for group in scenario.groups[1:-1]} if len(scenario.groups) > _FEWEST_GROUPS else set()
    alarms = Counter(each.alarm.group for each in lost if each.alarm and each.alarm.group in spare)
    if not alarms:
        return evolve(scenario, rounds=min(most_rounds, scenario.rounds + _MORE_TIME))
    [(culprit, _games)] = alarms.most_common(1)
    return evolve(scenario, groups=tuple(group for group in scenario.groups if group.id != culprit))
