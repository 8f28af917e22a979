"""Patrols at doors and captives: which side they go to, where they look, and what they find amiss."""

import pytest

from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import Point
from tests.games.mission.scenes import BASE, Scene, commando, entry, guard, near, piece, wall


@pytest.mark.parametrize(("breach", "amiss"), [(Breach(0, Point(25, 23), 1), 1), (Breach(1, Point(50, 20), 3), 0)])
def test_a_check_finds_a_breach_in_that_door_alone(breach, amiss):
    door = piece("door", (25, 16), (25, 24), id="gate_door")
    scene = Scene(door, wall((50, 0), (50, 40)), guard(patrol="check gate_door"), commando(2, 38))
    scene.table.change_site(breaches=(breach,))
    assert len(scene.rounds().events(FoundAmiss)) == amiss


DOOR = piece("door", (25, 19), (25, 21), id="gate_door")


@pytest.mark.parametrize(("x", "side"), [(23, -1), (27, 1)])
def test_a_door_is_handled_from_the_nearer_side(x, side):
    scene = Scene(DOOR, guard(x, 20, patrol="open 25 20"), commando(2, 38)).rounds()
    assert scene.hans.at.xy == near(25 + side * (BASE / 2 + 0.05), 20)


def test_a_check_faces_the_middle_of_a_door():
    assert Scene(DOOR, guard(20, 20, "north", patrol="check gate_door"), commando(2, 38)).rounds().hans.facing == 90


def test_a_patrol_goes_on_at_once_past_a_door_that_a_bomb_has_taken():
    scene = Scene(DOOR, guard(patrol="open 25 20; go 20 10"), commando(2, 38))
    scene.table.change_site(breaches=(Breach(0, Point(25, 20), 5),))
    assert scene.rounds().hans.at.xy == near(20, 16)


@pytest.mark.parametrize(("x", "amiss"), [(26, 0), (26.1, 1)])
def test_a_captive_is_amiss_once_he_is_more_than_1_from_his_place(x, amiss):
    duke = entry("[[captive]]", id="duke", profile="human", at=(25, 20), kind="bound")
    scene = Scene(duke, guard(patrol="check duke"), commando(2, 38))
    scene.duke.at = Point(x, 20)
    assert len(scene.rounds().events(FoundAmiss)) == amiss
