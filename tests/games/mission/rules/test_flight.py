"""Where those who flee go, and what they can no longer do."""

import pytest

from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.rules import bombs, fleeing
from commandos.games.mission.state import Bomb
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, guard, near, wall

EDGES = [((7, 20), (0, 20)), ((53, 20), (60, 20)), ((30, 7), (30, 0)), ((30, 33), (30, 40))]


def fled(at, dice, *pieces, away_from=None):
    scene = Scene(commando(*at), *pieces, dice=f"dice flee {dice}")
    fleeing.flee(scene.table, scene.fox, away_from)
    return scene.fox


@pytest.mark.parametrize(("at", "edge"), EDGES)
def test_he_is_lost_as_he_reaches_the_nearest_edge(at, edge):
    assert (fled(at, "3 3").status, fled(at, "3 4").status) == ("fleeing", "left")
    assert fled(at, "6 6").at.xy == near(*edge)


@pytest.mark.parametrize(("at", "edge"), EDGES)
def test_running_from_something_he_goes_no_farther_than_the_edge(at, edge):
    fox = fled(at, "6 6", away_from=Point(30, 20))
    assert (fox.at.xy, fox.status) == (near(*edge), "left")


def test_he_runs_straight_away_even_to_an_edge_that_he_meets_aslant():
    assert fled((4, 20), "6 6", away_from=Point(8, 17)).at.xy == near(0, 23)


def test_he_makes_for_an_edge_that_he_can_reach():
    assert fled((7, 10), "2 2", wall((5, 0), (5, 40))).at.xy == near(7, 6)


def test_he_runs_upright_and_has_then_moved_for_the_turn():
    scene = Scene(commando(30, 20, prone=True), dice="dice flee 1 1")
    fleeing.flee(scene.table, scene.fox)
    assert (scene.fox.prone, scene.fox.turn.gait, scene.fox.turn.halted) == (False, "run", True)


@pytest.mark.parametrize("excuse", ["", "steady", "fleeing", "halted", "fallen"])
def test_who_tests_his_nerve_at_the_sight_of_a_bomb(excuse):
    scene = Scene(guard(alarm=4), commando(55, 35), dice="dice nerve 1 1")
    scene.table.state.bombs, hans = (Bomb(Point(23, 20), 9, ()),), scene.hans
    hans.steady, hans.fleeing, hans.turn.halted = (excuse == each for each in ("steady", "fleeing", "halted"))
    hans.condition = Condition(0, Health.KNOCKED_DOWN) if excuse == "fallen" else hans.condition
    bombs.roll_bomb_panic(scene.table, hans)
    assert len(scene.throws("nerve")) == (not excuse)
