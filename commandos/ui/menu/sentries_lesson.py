"""Opening the guided lesson for the sentries' side."""

import secrets

from commandos import file_types
from commandos.games.mission.scenario.schema import Side
from commandos.storage.bundled_scenarios import first_mission, shipped
from commandos.ui.toolkit.screen import App


def open_the_sentries_lesson(app: App) -> None:
    """The first mission, at its set-up, with the bot playing the commandos."""
    game = file_types.open_game(shipped()[first_mission()], secrets.randbits(32))
    game.seat_bots(Side.PROTAGONIST)
    app.play(game, briefed=True)
