"""A campaign, as the host of a game on the board."""

from functools import partial
from pathlib import Path

from attrs import frozen

from commandos.core.language import _
from commandos.games import AnyGame
from commandos.ui.campaign.desk import Desk
from commandos.ui.screens.screen import App, Host
from commandos.ui.widgets import Button


@frozen
class CampaignHost(Host):
    desk: Desk
    battle: str

    def keep(self, game: AnyGame) -> Path:
        return self.desk.keep(self.battle, game)

    def stakes(self) -> list[str]:
        return [
            row.text for each in self.desk.sheet(self.battle).sections if each.name == "stakes" for row in each.rows
        ]

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the campaign"), partial(app.show_campaign, self.desk), main=True)
