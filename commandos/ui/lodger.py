"""The host of a mission that another program has put on the board."""

from attrs import define

from commandos.core.language import _
from commandos.games import AnyGame
from commandos.mission.game import Mission
from commandos.ui.screens.screen import App, Host
from commandos.ui.widgets import Button


@define
class Lodger(Host):
    game: Mission

    def keep(self, game: AnyGame) -> None:
        assert isinstance(game, Mission)
        self.game = game

    def way_back(self, app: App) -> Button:
        return Button("back", _("Close the board"), app.quit, main=True)
