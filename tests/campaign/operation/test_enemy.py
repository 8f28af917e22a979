"""What the antagonist learns, and what his points do to a mission."""

import random

import pytest

from commandos.campaign import bot_players
from commandos.campaign.battles import Garrison, Measure
from commandos.campaign.characters import Fate
from commandos.campaign.garrison import garrisoned
from commandos.campaign.operation import bot
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import duties
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.validation import new_faults
from commandos.storage.bundled_scenarios import locate, shipped
from tests.campaign.operation.scenes import RECOVERS, figures, in_turn_two, news, operation
from tests.marks import long


def rich(points=30, **more):
    club = in_turn_two("Alice alerts 2", **more)
    club.state.points = points
    return club


@pytest.mark.parametrize(
    ("difficulty", "result", "points", "money"),
    [
        ("normal", "Alice", 1, 60),
        ("normal", "Alice alerts 1 bodies 2", 4, 60),
        ("normal", "Bob alerts 3 bodies 3", 6, 40),
        ("easy", "Bob alerts 3 bodies 3", 4, 45),
        ("hard", "Bob alerts 3 bodies 3", 13, 30),
    ],
)
def test_alarms_bodies_and_victories_give_him_points(difficulty, result, points, money):
    club = in_turn_two(result, old="turns = 5", new=f'turns = 5\ndifficulty = "{difficulty}"')
    assert (club.state.points, club.state.money) == (points, money)


def test_he_spends_before_the_squad_chooses_and_may_start_again():
    club = rich(7).refuses("Alice choose bank", "Bob has yet to spend").refuses("Alice measure dog", "Only Bob")
    club.do("Bob measure man").refuses("Bob guard bank", "costs 2 points, and 1 are left")
    club.do("Bob refund / Bob measure dog / Bob done").refuses("Bob refund", "closed")
    assert "new measures: Kennel" in news(club)
    assert club.do("Alice choose bank / result 2-bank Alice").state.points == 1


def test_measures_hold_in_every_later_mission():
    club = rich(99).do(*(f"Bob measure {each}" for each in Measure)).refuses("Bob measure password", "1 at most")
    club.do("Bob done / Alice choose bank / result 2-bank Alice / Bob done / Alice choose gaol")
    table = club.campaign.mission("3-gaol").table
    sentries = table.force(Side.ANTAGONIST)
    gear = [each for sentry in sentries for each in sentry.gear]
    assert sorted(each.fighter.profile.id for each in sentries) == [*["human"] * 4, "warhound"]
    assert (table.site.password, table.scenario.rounds) == (True, 5)
    assert (gear.count("lantern"), gear.count("alarm_system"), "tough" in gear) == (2, 2, True)


def test_a_lead_is_shut_or_guarded_for_one_turn_and_two_are_always_left():
    club = rich().do("Bob shut yard").refuses("Bob shut bank", "two leads").do("Bob guard bank / Bob done")
    club.refuses("Alice choose yard", "has shut").do("Alice choose bank")
    assert len(figures(club)) == 2 + 3 + 2
    club.do("result 2-bank Alice / Bob done / Alice choose yard")
    assert len(figures(club)) == 2 + 3


def test_a_wanted_man_who_falls_is_taken():
    club = rich().do("Bob wanted fox / Bob done / Alice choose bank", RECOVERS, RECOVERS)
    club.do("result 2-bank Bob fallen Fox Owl")
    assert (club["fox"].fate, club["owl"].fate) == (Fate.CAPTIVE, Fate.FREE)


def test_the_bot_spends_his_points_and_ends_his_turn():
    spent = set()
    for seed in range(6):
        club = rich(12, players=("Alice",), bots=1, seed=seed)
        bot_players.play_on(club.campaign)
        spent |= {each.words[0] for each in club.campaign.journal.lines if each.seat == 1}
        assert club.campaign.awaited == [0]
    assert spent >= {"measure", "done"} and spent & {"shut", "guard"}
    assert bot.order(club.view("Alice"), random.Random(1))[1] == "advance"


@pytest.mark.parametrize(("players", "is_new"), [(("Alice",), True), (("Alice", "Bob"), False)])
def test_only_the_bot_is_given_a_defence_of_its_own_making(players, is_new):
    club = operation("own_kit = true", "new_defences = true", players=players, bots=2 - len(players))
    written = club.campaign.world.missions["raid.toml"]
    assert (club.campaign.mission("1-first").scenario.groups != written.groups) == is_new


@pytest.mark.parametrize("name", ["bridge", *(long(each) for each in shipped() if each not in ("bridge", "evasion"))])
def test_a_shipped_mission_takes_every_measure_and_can_still_be_defended(name):
    written = load_scenario(locate(name))
    scenario = garrisoned(written, Garrison((*Measure, Measure.MAN)), 1)
    count = [sum(len(group.sentries) for group in each.groups) for each in (written, scenario)]
    assert (count[1] - count[0] >= 2, new_faults(scenario, written)) == (True, [])
    assert duties.is_met(Mission(scenario).table)
