"""A campaign in one file that must last a year: it holds its rules' settings, its missions and all its past."""

from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from commandos.campaign import references
from commandos.campaign.game import Campaign
from commandos.campaign.journal import Journal
from commandos.campaign.rulebooks import RULEBOOKS
from commandos.campaign.world import CampaignType, Player, World
from commandos.engine import kinds
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.games.game_files import game_class
from commandos.games.mission.saving import converter
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage import saves
from commandos.storage.locked_file import LockedFile, digest_of
from commandos.storage.migrations import kind_of_sortie
from commandos.storage.pictures import Picture


@frozen
class SavedCampaign:
    kind: CampaignType
    setting: dict[str, Any]
    missions: dict[str, Scenario]
    players: list[Player]
    state: dict[str, Any]
    journal: Journal
    sorties: dict[str, dict[str, Any]]


def unstructure(campaign: Campaign) -> dict[str, Any]:
    world, plain = campaign.world, converter().unstructure
    saved = SavedCampaign(
        world.setting.campaign,
        plain(world.setting),
        world.missions,
        world.players,
        plain(world.state),
        campaign.journal,
        campaign.sorties,
    )
    return dict(plain(saved))


def structure(data: dict[str, Any]) -> Campaign:
    """What it keeps as plain data for later is read too, so that a damaged part is found now."""
    read = converter().structure
    saved = read(data, SavedCampaign)
    rules = RULEBOOKS[saved.kind]
    world = World(read(saved.setting, rules.setting), saved.missions, saved.players, read(saved.state, rules.state))
    dawns = (read(saved.journal.dawns[str(turn)], rules.state) for turn in range(1, world.state.turn + 1))
    references.check(world, saved.journal, dawns)
    for sortie in saved.sorties.values():
        game_class(kind_of_sortie(sortie["game"])).structure(sortie["game"])
    return Campaign(world, saved.journal, saved.sorties)


class CampaignFile(LockedFile):
    KIND = kinds.CAMPAIGN

    def __init__(self, path: Path, campaign: Campaign, digest: str | None = None) -> None:
        super().__init__(path, digest)
        self.campaign, self._turn = campaign, campaign.state.turn

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        digest = digest_of(path)
        if saves.kind_of(path) not in (cls.KIND, None):
            raise BadFile.of(path, _("This save is not a campaign’s. Name one that is."))
        return cls(path, saves.load(path, cls.KIND, structure), digest)

    def _read(self) -> None:
        self.campaign = evolve(CampaignFile.open(self.path).campaign, prepared=self.campaign.prepared)

    @property
    def pictures(self) -> list[Picture]:
        world = self.campaign.world
        portraits = [each.picture for each in world.state.characters.values() if each.picture.name]
        return [*(picture for each in world.missions.values() for picture in each.pictures), *portraits]

    def _contents(self) -> dict[str, Any]:
        return unstructure(self.campaign)

    def _milestone(self) -> str | None:
        return f"turn-{self._turn}" if self.campaign.rewound or self.campaign.state.turn != self._turn else None

    def _written(self) -> None:
        self._turn, self.campaign.rewound = self.campaign.state.turn, False
