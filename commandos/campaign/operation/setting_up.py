"""What a player chooses as an operation begins."""

from attrs import evolve

from commandos.campaign.operation.config import OperationSetting
from commandos.campaign.operation.tables import Difficulty
from commandos.campaign.operation.warband import with_warband
from commandos.campaign.world import Setting
from commandos.editor.rosters import Roster
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Scenario


def as_chosen(
    setting: Setting, missions: dict[str, Scenario], difficulty: Difficulty | None, warband: Roster | None
) -> Setting:
    if not (difficulty or warband):
        return setting
    if not isinstance(setting, OperationSetting):
        raise Refusal(_("Only an operation has a difficulty and a squad."))
    chosen = evolve(setting, difficulty=difficulty or setting.difficulty)
    return with_warband(chosen, missions, warband) if warband else chosen
