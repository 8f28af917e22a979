"""A game that was saved in format 1 keeps the rules with which it began. The fixtures were written by that version."""

import shutil
from pathlib import Path

import pytest

from commandos.campaign.saving import CampaignFile
from commandos.games import game_files
from commandos.games.match.scenario import PLAYERS
from commandos.tournament import organiser
from commandos.tournament.saving import TournamentFile
from tests.storage.saved_games import KEEPERS

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def old(tmp_path):
    return lambda name: Path(shutil.copy(FIXTURES / f"{name}.json", tmp_path))


def posts(match):
    match.settle_defaults()
    return [match.table.general(side).at.xy for side in PLAYERS]


@pytest.mark.parametrize(("name", "full"), [("siege_in_play", False), ("battle_with_full_retreat", True)])
def test_a_battle_keeps_its_retreat_when_it_is_opened_and_saved_again(name, full, old):
    game_files.save(game := game_files.load(path := old(name)), path)
    assert (game.scenario.rules.full_retreat, game_files.load(path).scenario.rules.full_retreat) == (full, full)


def test_a_battle_keeps_its_deep_stands_and_its_enemies_at_20_cm(old):
    game_files.save(game_files.load(path := old("siege_in_play")), path)
    rules = game_files.load(path).scenario.rules
    assert (rules.wide_stands, rules.under_20) == (False, False)


def test_a_campaigns_battle_keeps_the_shared_retreat_though_the_campaign_is_saved_without_opening_it(old):
    campaign_file = CampaignFile.open(old("kingdoms_battle_in_play"))
    campaign_file.campaign.give(["dice", "injury", "3"])
    campaign_file.save()
    assert b'"commandos_save":2' in campaign_file.path.read_bytes()
    campaign = CampaignFile.open(campaign_file.path).campaign
    assert not campaign.field("1-B4").scenario.rules.full_retreat
    campaign.sorties.clear()
    assert campaign.field("1-B4").scenario.rules.full_retreat


def test_a_match_whose_first_general_was_placed_sends_the_second_back(old):
    game_files.save(game_files.load(path := old("general_in_set_up")), path)
    assert posts(game_files.load(path)) == [(60, 60), (106, 9.5)]


def test_in_a_tournament_only_the_game_that_had_begun_does(old):
    with TournamentFile.open(path := old("tournament_general_in_set_up")).changing() as tournament:
        organiser.amend(tournament, tournament.players[0], "Zoe", "", "")
    tournament = TournamentFile.open(path).tournament
    begun, new = (organiser.match_of(tournament, tournament.rounds[1], game) for game in tournament.rounds[1].games)
    for line in ("dice edge 6 1", "dice deploy 6 1", "dice depth 6 6"):
        new.apply(new.read(line))
    assert (posts(begun), posts(new)) == ([(60, 60), (106, 9.5)], [(94, 60), (26, 60)])


@pytest.mark.parametrize("name", ["battle", "battle_in_kingdoms", "general_in_tournament"])
def test_a_game_of_todays_format_is_given_no_older_ruling(name, tmp_path):
    keeper = KEEPERS[name](tmp_path / "save.json")
    keeper.keep(keeper.game)
    rules = keeper.resume().scenario.rules
    assert rules == type(rules)()
