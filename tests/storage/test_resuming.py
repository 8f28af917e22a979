"""Every game, in every file that can hold it, is saved and opened again at every stage, and then finished."""

import shutil
from pathlib import Path

import pytest

from commandos.bots.play import play_out
from commandos.campaign import bot_players, saving
from commandos.campaign.saving import CampaignFile
from commandos.games import game_files
from commandos.games.match.scoring import Facts
from commandos.games.mission.game import Mission
from commandos.tournament import organiser
from commandos.tournament.saving import TournamentFile
from tests.campaign.scenes import Club, shipped_text
from tests.marks import long
from tests.storage.saved_games import KEEPERS, SLOWER_KEEPERS, orders_for

FIXTURES = Path(__file__).parents[1] / "fixtures"


def stage(game):
    """In a mission, every order makes one. Elsewhere, each phase and each kind of question does, for each side."""
    if isinstance(game, Mission):
        return len(game.orders)
    clock, agenda = game.state.clock, game.state.agenda
    return game.acting, clock.phase, getattr(clock, "step", None), agenda[0].kind if agenda else None


def step(campaign):
    """A mission is given a typed result, since bots are slow to play one."""
    for battle in (each for each in campaign.world.open_battles if each.sortie):
        campaign.give(["result", battle.id, campaign.world.players[battle.seats[0]].name])
        return True
    return bot_players.step(campaign, campaign.world.seats)


@pytest.fixture
def stored(tmp_path):
    """Copies of what the first release wrote."""
    return lambda name: Path(shutil.copy(FIXTURES / f"{name}.json", tmp_path))


def saved(game):
    return game.unstructure()


@pytest.mark.parametrize("name", [*KEEPERS, *map(long, SLOWER_KEEPERS)])
def test_a_game_that_is_reopened_at_every_stage_ends_as_one_played_straight_through(name, tmp_path):
    keeper = (KEEPERS | SLOWER_KEEPERS)[name](tmp_path / "save.json")
    straight, game, stages = keeper.game, None, set()
    next_order = orders_for(straight)
    while straight.acting:
        if stage(straight) not in stages:
            stages.add(stage(straight))
            keeper.keep(game or straight)
            game = keeper.resume()
            assert saved(game) == saved(straight)
        straight.apply(order := next_order(straight))
        game.apply(order)
    keeper.keep(game)
    assert (saved(game), keeper.winner()) == (saved(straight), straight.winner)
    assert len(stages) >= 8


@pytest.mark.parametrize("name", ["crusade", long("kingdoms"), long("operation")])
def test_a_campaign_that_is_reopened_at_every_stage_ends_as_one_played_straight_through(name, tmp_path):
    straight, campaign = (Club(shipped_text(name), ["Alice"], bots=None).campaign for _copy in range(2))
    stages = set()
    while step(straight):
        step(campaign)
        if (stage := (campaign.state.turn, campaign.state.stage)) not in stages:
            stages.add(stage)
            CampaignFile(path := tmp_path / f"{len(stages)}.json", campaign).save()
            campaign = CampaignFile.open(path).campaign
    assert campaign.finished and len(stages) > 3
    assert saving.unstructure(campaign) == saving.unstructure(straight)


def test_a_battle_that_format_1_left_half_played_in_a_campaign_can_be_finished(stored):
    campaign_file = CampaignFile.open(stored("kingdoms_battle_in_play"))
    game = campaign_file.campaign.field("1-B4")
    assert game.orders and game.scenario.terrain[0].points[0].xy == (27, 52)
    campaign_file.campaign.keep("1-B4", play_out(game))
    campaign_file.save()
    assert CampaignFile.open(campaign_file.path).campaign.battle("1-B4").result.method == "fought"


@pytest.mark.parametrize("name", KEEPERS)
def test_orders_are_taken_back_after_a_reload_as_they_would_have_been_before(name, tmp_path):
    keeper = KEEPERS[name](tmp_path / "save.json")
    straight, next_order = keeper.game, orders_for(keeper.game)
    while len(straight.undoable) < 2:
        straight.apply(next_order(straight))
    keeper.keep(straight)
    game = keeper.resume()
    while straight.can_undo:
        assert game.undoable == straight.undoable
        straight.undo()
        game.undo()
        assert saved(game) == saved(straight)
    assert not game.can_undo


@pytest.mark.parametrize(
    "name",
    [
        "data_folder_1/saves/tuesday",
        "data_folder_1/autosaves/auto-00000001-a8a053e1",
        "battle_with_full_retreat",
        "general_in_set_up",
        long("mill_under_fog"),
    ],
)
def test_a_game_of_format_1_is_played_to_its_end(name, stored):
    game_files.save(play_out(game_files.load(path := stored(name))), path)
    game = game_files.load(path)
    assert game.acting is None and game.ending


@pytest.mark.parametrize(
    "name",
    [
        "data_folder_1/campaigns/story",
        "crusade_in_play",
        *map(long, ["kingdoms_in_play", "operation_in_play"]),
    ],
)
def test_a_campaign_of_format_1_is_played_to_its_end(name, stored):
    """Bots play the missions that it had called. Later ones are typed in."""
    campaign_file = CampaignFile.open(stored(name))
    campaign = campaign_file.campaign
    for battle in [each for each in campaign.world.open_battles if each.sortie]:
        campaign.keep(battle.id, play_out(campaign.game(battle.id)))
    while step(campaign):
        pass
    campaign_file.save()
    assert CampaignFile.open(campaign_file.path).campaign.finished


@pytest.mark.parametrize("name", ["tournament_general_in_set_up", long("tournament")])
def test_a_tournament_of_format_1_is_played_to_its_end(name, stored):
    """Bots finish the match that had begun. The others are typed in."""
    with TournamentFile.open(path := stored(name)).changing() as tournament:
        played = tournament.rounds[-1]
        [begun] = (each for each in played.games if each.board)
        organiser.keep(begun, play_out(organiser.match_of(tournament, played, begun)))
        assert begun.result
        while not tournament.finished:
            if not tournament.in_play:
                organiser.pair(tournament)
            for game in tournament.rounds[-1].pending:
                organiser.record(tournament.rounds[-1], game, (Facts(40), Facts(40, lost=30)))
    assert TournamentFile.open(path).tournament.finished
