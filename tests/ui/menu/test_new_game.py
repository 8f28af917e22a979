"""The menu's card for a new mission."""

from tests.ui.players import Players


def test_the_commandos_bot_has_a_level_which_the_game_keeps():
    players = Players()
    players.press("bridge")
    assert "level" not in players.buttons
    players.press("bot_protagonist", "level", "start")
    assert players.game.level == "ghost"


def test_against_the_sentries_bot_the_level_says_how_many_rewinds_it_gives():
    players = Players()
    assert "as often as you like" in players.buttons["level"].hint
    players.press("bridge", "bot_antagonist", "level")
    assert players.buttons["level"].hint == "You may retry a round 1 time in a game, for 25 points."
    players.press("level", "start")
    assert players.game.rewinds_left == 5
