"""A file of sentries: stepping aside from a friend, falling in behind, and the last man."""

import pytest

from commandos.games.mission.sentries.formation import step_aside
from tests.games.mission.scenes import Scene, commando, group, guard, near, sentry

TURNS = [90, -90, 135, -135, 180, 45, -45, 0]


@pytest.mark.parametrize("turn", TURNS)
def test_he_takes_the_shortest_step_that_frees_his_base(turn):
    """A friend overlaps him by a little under 0.2, so only the step straight away from that friend will do."""
    scene = Scene(guard(20, 20, "north"), guard(30, 30, name="kurt"), commando(55, 35))
    scene.kurt.at = scene.hans.at.ahead(turn + 180, 0.59)
    assert step_aside(scene.table, scene.hans, [scene.hans]).xy == near(*scene.hans.at.ahead(turn, 0.2).xy, 0.001)


def test_one_who_only_touches_a_friend_stays():
    scene = Scene(guard(), guard(20.79, 20, name="kurt"), commando(55, 35))
    assert step_aside(scene.table, scene.hans, [scene.hans]) is None


def test_a_leader_who_is_posted_takes_his_men_with_him_half_an_inch_behind():
    pair = group(sentry(20, 20), sentry(18.7, 20, name="kurt"))
    scene = Scene(pair, commando(55, 35), start=False).do("place hans 30 10 south")
    assert (scene.kurt.at.xy, scene.kurt.facing) == (near(30, 8.71), 180)
    scene.refuses("place kurt 30 7.9", "within 2″").do("place kurt 30 8")


def test_the_last_of_three_watches_the_rear():
    file = group(sentry(20, 20), sentry(18.7, 20, name="kurt"), sentry(17.4, 20, name="otto"), patrol="watch otto rear")
    scene = Scene(file, commando(55, 35)).rounds()
    assert (scene.hans.facing, scene.kurt.facing, scene.otto.facing) == (90, 90, 270)
