"""What the frenzied, the stupid and the fleeing may and may not do."""

import pytest

from commandos.games.mission.events import Moved
from commandos.games.mission.rules import frenzy, psychology
from tests.games.mission.scenes import Scene, commando, guard, near, piece


@pytest.mark.parametrize("state", ["", "fleeing", "stupid"])
def test_who_can_hold_a_frenzied_friend(state):
    scene = Scene(commando(20, 20, profile="savage_orc"), commando(30, 20, "owl"))
    scene.owl.at, scene.owl.fleeing, scene.owl.stupid = (
        scene.fox.at.ahead(90, 0.9),
        state == "fleeing",
        state == "stupid",
    )
    assert len(frenzy.holders(scene.table, scene.fox)) == (not state)


@pytest.mark.parametrize("order", ["fox cock", "fox spare"])
def test_one_who_must_charge_may_first_say_how_he_will_fight(order):
    scene = Scene(commando(20, 20, profile="savage_orc", weapons=["pistol"]), guard(26, 20))
    scene.refuses("fox walk 19 20", "must charge").do(order)


def test_one_who_flees_takes_no_test_for_stupidity():
    scene = Scene(commando(20, 20, profile="troll"), dice="dice stupidity always 1")
    scene.fox.fleeing = True
    psychology.roll_stupidity(scene.table, scene.fox)
    assert len(scene.throws("stupidity")) == 1  # that of the first turn


@pytest.mark.parametrize(("prone", "gait"), [(False, "walk"), (True, "crawl")])
def test_the_stupid_lumber_half_their_move_in_the_posture_that_they_have(prone, gait):
    troll = commando(20, 20, profile="troll", facing="east", prone=prone)
    scene = Scene(troll, dice="dice stupidity 6 6 / dice wander 3")
    assert (scene.fox.at.xy, {each.gait for each in scene.events(Moved)}) == (near(23, 20), {gait})


def test_the_stupid_lumber_into_a_wood():
    troll = commando(20, 20, profile="troll", facing="east")
    scene = Scene(troll, piece("wood", (21, 10), (30, 30)), dice="dice stupidity 6 6 / dice wander 3")
    assert scene.fox.at.xy == near(22, 20)
