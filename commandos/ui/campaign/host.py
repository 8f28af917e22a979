"""A campaign, as the host of a game on the board."""

from functools import partial
from pathlib import Path

from commandos.core.language import _
from commandos.games import AnyGame
from commandos.ui.campaign.desk import Desk
from commandos.ui.screens.screen import App, Host
from commandos.ui.widgets import Button


class CampaignHost(Host):
    def __init__(self, desk: Desk, battle: str) -> None:
        self.desk, self._battle, self._progress = desk, battle, desk.progress(battle)
        self._sheet = desk.sheet(battle)

    def keep(self, game: AnyGame) -> Path:
        """Once a game's result has flowed back, it is not heard again."""
        if self._progress:
            self.desk.keep(self._battle, game, self._progress)
            self._progress = self.desk.progress(self._battle)
        self.desk.check_saved()
        return self.desk.path

    def stakes(self) -> list[str]:
        return [row.text for each in self._sheet.sections if each.name == "stakes" for row in each.rows]

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the campaign"), partial(app.show_campaign, self.desk), main=True)
