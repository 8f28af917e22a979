"""A campaign as the owner of a game on the board."""

from functools import partial
from pathlib import Path

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.ui.toolkit.screen import App, GameOwner
from commandos.ui.toolkit.widgets import Button


class CampaignOwner(GameOwner):
    def __init__(self, session: CampaignSession, battle: str) -> None:
        self.session, self._battle, self._progress = session, battle, session.progress(battle)
        self._battle_sheet, self._launcher = session.battle_sheet(battle), session.side_in(battle)

    def keep(self, game: AnyGame) -> Path:
        """Once a game's result has flowed back, it is not heard again."""
        if self._progress:
            self.session.keep(self._battle, game, self._progress)
            self._progress = self.session.progress(self._battle)
        self.session.check_saved()
        return self.session.path

    def stakes(self) -> list[str]:
        return [row.text for each in self._battle_sheet.sections if each.name == "stakes" for row in each.rows]

    def launcher(self) -> object:
        return self._launcher

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the campaign"), partial(app.show_campaign, self.session), main=True)
