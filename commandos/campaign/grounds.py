"""A mission's table and defence, as a campaign wants them. They take seconds to prepare, so the window has the worker do it."""

from attrs import evolve, frozen

from commandos.campaign.battles import Garrison
from commandos.campaign.deployment import Troops, with_troops
from commandos.campaign.garrison import garrisoned
from commandos.editor.duties import loosened
from commandos.editor.generator.generator import generate_anyhow
from commandos.editor.generator.recipe import Recipe
from commandos.games.mission.scenario.schema import Scenario


@frozen
class Ground:
    mission: str
    recipe: Recipe | None
    garrison: Garrison
    no_budget: bool
    seed: int
    troops: Troops = ()

    @property
    def is_slow(self) -> bool:
        return bool(self.recipe) or self.garrison != Garrison()


def prepare(ground: Ground, written: Scenario | None) -> Scenario:
    """`written` is the mission, unless it is to be generated."""
    scenario = generate_anyhow(ground.recipe) if ground.recipe else written
    assert scenario
    if ground.no_budget:
        scenario = evolve(scenario, limits=evolve(scenario.limits, shop=False))
    if ground.troops:
        scenario = loosened(with_troops(scenario, ground.troops))
    return garrisoned(scenario, ground.garrison, ground.seed)
