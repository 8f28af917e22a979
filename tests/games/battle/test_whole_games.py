"""Bots and random generals, and what must hold all along: the table, saves, undo and the replay."""

from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import settings

from commandos.engine.errors import Refusal
from commandos.engine.i18n import set_language
from commandos.games import game_files
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.reader import check_scenario, load_scenario, mustered
from commandos.storage.bundled_scenarios import shipped
from tests.games.battle.checks import check_table
from tests.games.battle.scenes import Field
from tests.games.random_play import assert_replays, play

BATTLES = shipped("battle")


def small(name, points=900):
    scenario = load_scenario(BATTLES[name])
    attacker, defender = (
        evolve(army, points=points, troops=(), captains=()) for army in (scenario.attacker, scenario.defender)
    )
    return mustered(evolve(scenario, attacker=attacker, defender=defender))


@pytest.mark.parametrize("name", BATTLES)
@pytest.mark.parametrize("seed", range(settings().max_examples // 40))
def test_a_bot_and_a_random_general_finish_with_the_table_in_order(name, seed):
    assert check_scenario(BATTLES[name]) == []
    side = MassedBattle.SIDES[(seed + len(name)) % 2]
    game = play(MassedBattle(small(name, 1000), seed), [side], seed, lambda game: check_table(game.table))

    again = MassedBattle(game.scenario, seed)
    again.play("\n".join(game.orders), "stored")
    assert again.state == game.state == MassedBattle.structure(game.unstructure()).state

    assert_replays(game)
    set_language("fr")
    assert not [line for line in game.lines() if "{" in line.text]


def test_a_game_that_is_saved_and_opened_after_each_question_goes_on_the_same():
    straight = play(MassedBattle(small("tower"), 2))
    game = MassedBattle(straight.scenario, 2)
    for line in straight.orders:
        game.apply(game.read(line))
        if game.table.question and len(game.orders) % 5 == 0:
            game = MassedBattle.structure(game.unstructure())
    assert game.unstructure() == straight.unstructure()


def test_undo_goes_back_to_the_last_die():
    field = Field("knights 90 110").do("general1 order knights1")
    before = field.game.unstructure()
    field.do("knights1 move 90 90 north / general1 go 90 100")
    field.game.undo()
    field.game.undo()
    assert field.game.unstructure() == before
    with pytest.raises(Refusal, match="last die"):
        field.game.undo()


def test_a_save_of_format_1_opens_and_can_be_finished():
    game = game_files.load(Path(__file__).parents[2] / "fixtures/siege_in_play.json")
    assert (game.turn, str(game.scenario.name)) == (4, "Siege")
    assert play(game).ending
