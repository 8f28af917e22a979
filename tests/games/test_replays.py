"""A battle or a match is shown again from its events alone, whichever version saved it."""

from pathlib import Path

import pytest

from commandos import file_types
from commandos.campaign.saving import CampaignFile
from commandos.engine.replay import replay
from commandos.games import game_files
from commandos.games.battle.events import Moved
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.rules import victory as battle_victory
from commandos.games.battle.table import Table as BattleTable
from commandos.games.match.rules import victory as match_victory
from commandos.games.match.table import Table as MatchTable
from commandos.storage.bundled_scenarios import locate
from commandos.tournament import organiser
from commandos.tournament.saving import TournamentFile
from commandos.ui.battle.render import pieces as battle_pieces
from commandos.ui.match.render import pieces as match_pieces
from tests.games.battle.scenes import Field
from tests.games.battle.test_whole_games import small as small_battle
from tests.games.match.scenes import Board
from tests.games.match.test_play import small as small_match
from tests.games.random_play import assert_replays, play

FIXTURES = Path(__file__).parents[1] / "fixtures"


def replayed(game, events, fraction=1.0):
    scene = game.opening[0].copy()
    for event in events:
        scene = replay(scene, event, fraction if event is events[-1] else 1.0)
    return scene


def shown(game, state):
    """Where everything is, what its card says, and the score."""
    if game.KIND == "battle":
        table = BattleTable(game.scenario, state)
        units = [(unit.stands, battle_pieces.describe_unit(table, unit)) for unit in table.fielded]
        leaders = [(each.at, each.unit, each.fate) for each in table.leaders.values()]
        return units, leaders, table.neutrals.lair, [battle_victory.score(table, side) for side in game.SIDES]
    table = MatchTable(game.scenario, state)
    figures = [(each.at, match_pieces.describe(table, each)) for each in table.fielded]
    return figures, state.tokens, state.clock, [match_victory.facts(table, side) for side in game.SIDES]


@pytest.mark.parametrize("name", ["dragon", "hidden_hobbits"])
def test_after_each_order_the_replay_shows_what_the_table_does(name):
    game = small_match(name, 1) if name == "hidden_hobbits" else MassedBattle(small_battle(name))
    scene, told = game.opening[0].copy(), []

    def compare(game):
        for event in game.events[len(told) :]:
            told.append(replay(scene, event))
        assert shown(game, scene) == shown(game, game.state), game.orders[-1]

    play(game, game.SIDES[:1], each_order=compare)


def test_a_move_is_shown_part_of_the_way():
    game = Field("knights 90 110").do("general1 order knights1 / knights1 move 90 90 north").game
    assert replayed(game, game.events, 0.5).units["knights1"].at.xy == (90, 100)
    game = Board("warrior 60 70", "orc 20 20").do("warrior1 move 60 60").game
    assert replayed(game, game.events, 0.5).figures["warrior1"].at.xy == (60, 65)


def test_no_event_tells_where_a_hobbit_hides_or_what_the_dice_will_be():
    def events(*lines):
        (game := file_types.open_game(locate("hidden_hobbits"), 1)).play("dice deploy 6 1", "")
        game.play("\n".join(lines), "")
        return game.unstructure()["events"], game.opening

    assert events("hide 4", "hide 1") == events("hide 6", "dice duel 6", "hide 2")


def in_a_tournament(path):
    tournament = TournamentFile.open(path).tournament
    return organiser.match_of(tournament, tournament.rounds[1], tournament.rounds[1].games[0])


@pytest.mark.parametrize(
    ("name", "opened"),
    [
        ("siege_in_play", game_files.load),
        ("match_in_play", game_files.load),
        ("general_in_set_up", game_files.load),
        ("kingdoms_battle_in_play", lambda path: CampaignFile.open(path).campaign.field("1-B4")),
        ("tournament_general_in_set_up", in_a_tournament),
    ],
)
def test_a_save_of_format_1_replays_by_the_changes_derived_from_its_events(name, opened):
    """Its last event only states how the game stands, and is not needed to place anything."""
    game = opened(FIXTURES / f"{name}.json")
    derived, stands = (shown(game, state) for state in (replayed(game, game.events[:-1]), game.state))
    assert [each[0] for each in derived[0]] == [each[0] for each in stands[0]] != [] and derived[1:] == stands[1:]
    assert name != "siege_in_play" or any(isinstance(event, Moved) for event in game.events)
    game.play("end", "")
    assert_replays(game)
