"""A campaign in one file that must last a year: it holds its rules' settings, its missions and all its past."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen
from filelock import FileLock, Timeout

from commandos.campaign.game import Campaign
from commandos.campaign.journal import Journal
from commandos.campaign.kinds import RULEBOOKS
from commandos.campaign.world import Kind, Player, World
from commandos.core import saves
from commandos.core.errors import BadFile, Fault
from commandos.core.files import cause
from commandos.core.language import _
from commandos.core.plain import MISREADINGS
from commandos.mission.saving import converter
from commandos.mission.scenario import Scenario

KIND = "campaign"
_PATIENCE = 10.0  # seconds


@frozen
class SavedCampaign:
    kind: Kind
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
    read = converter().structure
    saved = read(data, SavedCampaign)
    rules = RULEBOOKS[saved.kind]
    world = World(read(saved.setting, rules.setting), saved.missions, saved.players, read(saved.state, rules.state))
    return Campaign(world, saved.journal, saved.sorties)


def backups(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


class Ledger:
    """A campaign with its file. It never writes over what another program has written since it last looked."""

    def __init__(self, path: Path, campaign: Campaign, digest: str | None = None) -> None:
        self.path, self.campaign = path, campaign
        self._digest, self._turn = digest, campaign.state.turn

    @classmethod
    def open(cls, path: Path) -> "Ledger":
        digest = _digest(path)  # first: a write in between is then refused, never lost
        if saves.kind_of(path) not in (KIND, None):
            raise BadFile([Fault(str(path), None, _("This is the save of a single game. Name a campaign’s."))])
        try:
            return cls(path, structure(saves.read_save(path, KIND)), digest)
        except MISREADINGS:
            raise saves.damaged(path, KIND) from None

    def save(self) -> None:
        path = self.path
        try:
            if not path.parent.is_dir():
                raise self._refusal(_("Its folder does not exist. Make it, or choose another."))
            with FileLock(path.with_name(f".{path.name}.lock"), _PATIENCE):
                self._write()
        except Timeout:
            raise self._refusal(_("Another program is writing this campaign. Nothing was saved: try again.")) from None
        except OSError as error:
            raise self._refusal(_("It cannot be written: {why}.", why=cause(error))) from None

    def _write(self) -> None:
        campaign, found = self.campaign, _digest(self.path)
        if self._digest is None and self.path.exists():
            raise self._refusal(_("This file already exists. Choose another name, or remove it."))
        if found not in (self._digest, None):
            raise self._refusal(
                _(
                    "Another program has changed this campaign since it was opened. Nothing was saved: open it again, and repeat your order."
                )
            )
        if found and (campaign.rewound or campaign.state.turn != self._turn):
            (folder := backups(self.path)).mkdir(exist_ok=True)
            last = max((int(each.name[:4]) for each in folder.glob("[0-9]" * 4 + "-*")), default=0)
            saves.write_safely(folder / f"{last + 1:04}-turn-{self._turn}{saves.SUFFIX}", self.path.read_bytes())
        saves.write_save(self.path, KIND, unstructure(campaign))
        self._digest, self._turn, campaign.rewound = _digest(self.path), campaign.state.turn, False

    def _refusal(self, message: str) -> BadFile:
        return BadFile([Fault(str(self.path), None, message)])


def _digest(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.sha256(file.read(saves.LARGEST_SAVE + 1)).hexdigest()
    return None
