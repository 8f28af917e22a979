"""A door that a bomb has holed is amiss, and a hole elsewhere does not make it so."""

import pytest

from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, guard, piece, wall


@pytest.mark.parametrize(("breach", "amiss"), [(Breach(0, Point(25, 23), 1), 1), (Breach(1, Point(50, 20), 3), 0)])
def test_a_check_finds_a_breach_in_that_door_alone(breach, amiss):
    door = piece("door", (25, 16), (25, 24), id="gate_door")
    scene = Scene(door, wall((50, 0), (50, 40)), guard(patrol="check gate_door"), commando(2, 38))
    scene.table.change_site(breaches=(breach,))
    assert len(scene.rounds().events(FoundAmiss)) == amiss
