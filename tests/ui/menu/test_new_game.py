"""The menu's card for a new mission."""

from tests.ui.players import Players


def test_the_commandos_bot_has_a_level_which_the_game_keeps():
    players = Players()
    players.press("bridge")
    assert "level" not in players.buttons
    players.press("bot_protagonist", "level", "start")
    assert players.game.level == "ghost"
