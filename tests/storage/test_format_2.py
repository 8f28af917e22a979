"""A real save of each kind, in format 2. Each was left in the middle of a game."""

import shutil
from pathlib import Path

import pytest

from commandos.bots.play import play_out
from commandos.games import game_files
from tests.storage.saved_games import KEEPERS

STORED = Path(__file__).parents[1] / "fixtures" / "format_2"


@pytest.mark.parametrize("name", [path.stem for path in sorted(STORED.glob("*.json")) if path.stem in KEEPERS])
def test_it_opens_and_is_played_to_its_end(name, tmp_path):
    keeper = KEEPERS[name](tmp_path / "save.json")
    shutil.copy(STORED / f"{name}.json", keeper.path)
    game = keeper.resume()
    assert (len(game.orders), game.acting is not None) == (12, True)
    keeper.keep(play_out(game))
    assert (game.acting, keeper.winner()) == (None, game.winner)


def test_a_match_under_fog_keeps_its_routes_its_captains_order_and_its_level():
    game = game_files.load(STORED / "duel_under_fog.json")
    groups = game.report()["groups"]
    assert (groups["sergeant"]["route"], groups["gate"]["order"], game.level) == ("bis", "about", "ghost")
    assert (game.duel is not None, game.table.groups["sergeant"].script.on_attentif) == (True, "bis")
