"""Furniture keeps to the walls of rooms, and out of their doorways."""

from itertools import combinations

import pytest

from commandos.games.mission.scenario.reader import load_scenario
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, TerrainKind
from commandos.storage.bundled_scenarios import locate
from commandos.ui.art.furniture import DOORWAY, furnishings
from tests.games.mission.scenes import Scene, commando, piece

RING = piece("wall", (10, 10), (18, 10), (18, 16), (10, 16), (10, 10))


def furnished(look, *walls):
    ground = Scene(commando(2, 2), piece("floor", (10, 10), (18, 16), look=look), *walls).table.ground
    return {paint for paint, _spot in furnishings(ground, [])}


def test_it_stands_against_a_wall_and_clear_of_everything_else():
    ground = load_scenario(locate("manor")).ground
    shapes = [spot.shape for _paint, spot in furnishings(ground, [])]
    assert len(shapes) > 8
    assert min(shape.distance(ground.region(*OPENINGS)) for shape in shapes) > DOORWAY - 0.05
    assert max(shape.distance(ground.region(TerrainKind.WALL)) for shape in shapes) < 0.4
    assert not any(shape.intersects(ground.region(*SOLID)) for shape in shapes)
    assert not any(one.intersects(other) for one, other in combinations(shapes, 2))


def test_each_floor_has_its_own():
    rooms = [furnished(look, RING) for look in ("timber", "stone", "tiles")]
    assert all(one - other for one, other in combinations(rooms, 2))


@pytest.mark.parametrize(("look", "walls"), [("hay", RING), ("stone", piece("wall", (10, 10), (18, 10)))])
def test_a_field_or_an_open_yard_has_none(look, walls):
    assert not furnished(look, walls)
