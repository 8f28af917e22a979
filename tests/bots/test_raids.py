"""Raids on a set-up, and what they show."""

import pickle
import subprocess
import sys

import pytest
from attrs import evolve

from commandos.bots.mission.raid_results import Failing, weakest_post, win_rate
from commandos.bots.mission.raids import raid, review
from commandos.engine.errors import Refusal
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from tests.bots.games import KILLER, QUIET_KILL, STEALTH
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, options, zone

SMALL = {"size": (30, 16), "rounds": 12}
ENTRY = zone("in", (0, 6), (3, 10), kind="entry")
PLANS = entry("[[item]]", id="plans", at=(24, 8))
GUARDS = guard(14, 14, "south"), guard(29, 1, "north", name="otto")


def set_up(*pieces):
    return Scene(ENTRY, PLANS, *GUARDS, *pieces, start=False, **SMALL)


def open_table():
    return set_up(objective("steal", target="plans"), commando(2, 8))


def test_a_raid_is_a_finished_game_on_the_defence_as_it_stands():
    scene = open_table().do("place hans 14 13 south")
    before = scene.game.unstructure()
    done = pickle.loads(pickle.dumps(raid(scene.game.view(Side.ANTAGONIST), 1)))
    start, _events = Mission.structure(done.game.unstructure()).from_the_opening()
    assert (done.won, done.leader, done.way[0].xy, done.way[-1].x > 22) == (True, "fox", (2, 8), True)
    assert (start.figures["hans"].at.xy, scene.game.unstructure()) == ((14, 13), before)


def test_a_defence_that_does_not_yet_meet_its_duties_can_be_raided():
    scene = set_up(objective("steal", target="plans"), commando(2, 8), entry("[[duty]]", at=(8, 1), every=1))
    scene.do("place hans 14 13").refuses("ready", "not ready")
    assert raid(scene.game.view(Side.ANTAGONIST), 1).won


def test_only_a_set_up_can_be_raided():
    with pytest.raises(Refusal, match="sentries’ set-up"):
        raid(open_table().do("ready / ready").game.view(Side.ANTAGONIST), 1)


def test_under_fog_it_tells_nothing_of_the_real_commandos_or_their_target():
    maps = entry("[[item]]", id="maps", at=(12, 2))
    choice = objective("choice", of=[{"kind": "steal", "target": name} for name in ("plans", "maps")])

    def raids(real, orders):
        view = set_up(options("fog"), maps, choice, real).do(orders).game.view(Side.ANTAGONIST)
        return [raid(view, seed).game for seed in (1, 2)]

    one = raids(commando(2, 8), "ready / choose 1")
    other = raids(commando(1, 7, name="owl", gear=["swimmer"]), "ready / choose 2")
    assert [game.unstructure() for game in one] == [game.unstructure() for game in other]
    assert [game.state.chosen for game in one] == [game.taste % 2 for game in one]


def played(orders, dice=""):
    pieces = STEALTH, commando(10, 8, **KILLER), guard(13, 8), guard(29, 1, "north", name="otto")
    prize = entry("[[item]]", id="plans", at=(10, 11)) + objective("steal", target="plans")
    return review(Scene(*pieces, prize, dice=dice, size=(30, 16), rounds=2).do(orders).game)


TAKE = "fox walk 10 10.5 / fox take plans / end / end"


@pytest.mark.parametrize(
    ("first", "failing", "why"),
    [
        ("", Failing.PASSED, "1 winning raid went right past it"),
        ("fox pebble 15 9", Failing.LURED, "a pebble distracted it in 1 winning raid"),
        ("fox charge hans walk", Failing.KILLED, "it lost a man in 1 winning raid"),
    ],
)
def test_the_weakest_post_says_why(first, failing, why):
    done = played(f"{first} / end / end / {TAKE}", f"{QUIET_KILL} / dice injury always 6 / dice pebble always 3")
    post = weakest_post([done])
    assert (done.failings, post.at.xy, post.why) == ({"gate": failing}, (13, 8), f"Gate is the weakest post: {why}.")


def test_only_winning_raids_count_against_a_post():
    won, lost = played(TAKE), evolve(played("end / end / end / end"), failings={"otto": Failing.KILLED})
    assert (win_rate([won, lost, lost, lost]), weakest_post([won, lost, lost]).group) == (0.25, "gate")
    assert weakest_post([lost]) is None


def test_the_results_are_read_without_the_planner():
    code = "import sys, commandos.bots.mission.raid_results; sys.exit('commandos.bots.mission.planning' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
