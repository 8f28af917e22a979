"""The owner of a mission that another program has put on the board."""

from typing import Any

from attrs import define

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.ui.toolkit.screen import App, GameOwner
from commandos.ui.toolkit.widgets import Button


@define
class ApiOwner(GameOwner):
    game: Any

    def keep(self, game: AnyGame) -> None:
        self.game = game

    def way_back(self, app: App) -> Button:
        return Button("back", _("Close the board"), app.quit, main=True)
