"""A charge that ends against two, and a climb at the very end of a wall."""

import pytest

from commandos.games.mission.rules import climbing
from tests.games.mission.scenes import BASE, Scene, commando, group, sentry, wall


def test_a_victim_who_is_unaware_spares_his_neighbour_no_test_of_fear():
    radius = Scene(commando(5, 5, profile="ogre")).fox.radius + BASE / 2
    pair = group(sentry(20, 20), sentry(20 - radius, 20 + radius + 0.03, "south", "kurt"))
    scene = Scene(pair, commando(16, 20, profile="ogre"), dice="dice notice 1 / dice fear always 6")
    assert [each.id for each in scene.do("fox charge hans").table.opponents(scene.fox)] == ["hans", "kurt"]
    assert (scene.hans.turn.afraid, scene.kurt.turn.afraid) == (False, True)


@pytest.mark.parametrize(("at", "ways_over"), [((19.59, 15), 1), ((20, 20.41), 0)])
def test_a_wall_is_scaled_only_by_a_way_that_crosses_it(at, ways_over):
    scene = Scene(wall((20, 10), (20, 20), height=2), commando(*at))
    assert len(climbing.ascents(scene.table, scene.fox)) == ways_over
