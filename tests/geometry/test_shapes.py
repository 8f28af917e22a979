import random
from itertools import pairwise

import numpy as np
import pytest
import shapely
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from commandos.geometry.cones import Cone
from commandos.geometry.paths import Floor
from commandos.geometry.plane import GROUND, Point, length, short_turn, split
from commandos.geometry.sightlines import Sightlines, first_in_view
from commandos.geometry.walls import Walls
from tests.benchmarks.plain import plain_cones, random_table

seeds = st.integers(0, 100_000)


def first_seen(walls, cone, a, b):
    return first_in_view(
        cone,
        a,
        b,
        walls,
        lambda point: walls.clear(cone.at, point),
        lambda reach: walls.clip([Cone(cone.at, reach)])[0],
    )


@given(seeds, st.sampled_from([90, 360]))
def test_swept_cones_match_plain_shadow_subtraction(seed, arc):
    cones, lines = random_table(seed, sentries=4, segments=40, side=24)
    cones = [evolve(cone, arc=arc) for cone in cones]
    for ours, plain in zip(Walls(lines).clip(cones), plain_cones(cones, lines), strict=True):
        assert shapely.make_valid(ours).symmetric_difference(plain).area < 0.001 * plain.area


@given(seeds)
def test_nothing_leaks_from_a_room_of_separate_walls(seed):
    draw = random.Random(seed)
    eye = Point(draw.uniform(0, 50), draw.uniform(0, 50))
    corners = [eye.ahead(45 * n + draw.choice([0, draw.uniform(0, 30)]), draw.uniform(1, 6)) for n in range(8)]
    walls = Walls(shapely.LineString([a.xy, b.xy]) for a, b in pairwise([*corners, corners[0]]))
    room = shapely.Polygon([corner.xy for corner in corners]).buffer(1e-6)
    assert all(map(room.covers, walls.clip([Cone(eye, 12), Cone(eye, 12, 45, 90)])))
    for corner in corners:
        beyond = eye.ahead(eye.bearing(corner), 9)
        assert not walls.clear(eye, beyond)
        assert first_seen(walls, Cone(eye, 12), beyond.ahead(0, 1), beyond.ahead(180, 1)) is None


@given(seeds)
def test_the_first_point_in_view_is_seen_and_no_sample_before_it_is(seed):
    cones, lines = random_table(seed, sentries=9, segments=16, side=14)
    walls, cone = Walls(lines), cones[0]
    for a, b in pairwise(other.at for other in cones[1:]):
        first = first_seen(walls, cone, a, b)
        points = [a.towards(b, n / 100) for n in range(101) if first is None or n / 100 < first - 1e-3]
        assert not any(cone.holds(point) and walls.clear(cone.at, point) for point in points)
        if first is not None:
            assert cone.holds(a.towards(b, first))
            assert walls.clear(cone.at, a.towards(b, first))


@given(seeds)
def test_a_way_keeps_the_base_off_the_walls_and_exists_whenever_there_is_room(seed):
    cones, lines = random_table(seed, sentries=6, segments=24, side=20)
    obstacles, table = shapely.union_all(lines), shapely.box(0, 0, 20, 20)
    floor = Floor(table, [obstacles], 0.4)
    rooms = shapely.get_parts(table.difference(obstacles.buffer(0.43)))
    for a, b in pairwise(floor.nearest_room(cone.at) for cone in cones):
        way = floor.way(a, b)
        if way is None:
            assert not any(shapely.dwithin(room, shapely.points([a.xy, b.xy]), 0.03).all() for room in rooms)
        else:
            assert shapely.LineString([point.xy for point in way]).distance(obstacles) > 0.37
            assert length(floor.way(b, a)) == pytest.approx(length(way), abs=0.01)


@given(seeds)
def test_a_way_round_figures_is_as_short_as_if_they_were_pillars(seed):
    draw, table, start, goal = random.Random(seed), shapely.box(0, 0, 20, 20), Point(2, 10), Point(18, 10)
    # A lane each, so that no gap is one that a base only just fits.
    wall = shapely.LineString([(10, draw.uniform(7, 10)), (10, draw.uniform(10, 13))])
    figures = [(Point(x, draw.uniform(8, 12)), draw.choice([0.4, 0.8])) for x in (4.5, 7.5, 12.5, 15.5)]
    pillars = [shapely.Point(at.xy).buffer(radius) for at, radius in figures]
    way = Floor(table, [wall], 0.4).way(start, goal, figures)
    assert shapely.LineString([point.xy for point in way]).distance(shapely.union_all([wall, *pillars])) > 0.35
    assert length(way) == pytest.approx(length(Floor(table, [wall, *pillars], 0.4).way(start, goal)), abs=0.1)


def test_a_figure_in_the_only_gap_bars_the_way():
    floor = Floor(shapely.box(0, 0, 20, 20), [shapely.LineString([(10, 1), (10, 20)])], 0.4)
    assert floor.way(Point(5, 5), Point(15, 5)) is not None
    assert floor.way(Point(5, 5), Point(15, 5), [(Point(10, 0.5), 0.4)]) is None


def test_a_way_round_a_wall_is_the_taut_string():
    floor = Floor(shapely.box(0, 0, 20, 20), [shapely.LineString([(10, 0), (10, 10)])], 0.5)
    assert length(floor.way(Point(9.5, 5), Point(10.5, 5))) == pytest.approx(10 + 0.5 * 3.1416, rel=0.01)


def test_no_walls_at_all():
    assert Walls([]).clear(Point(0, 0), Point(5, 5))
    assert Walls([]).clip([Cone(Point(0, 0), 2, 0, 90)])[0].area == pytest.approx(3.1416, rel=0.001)


@pytest.mark.parametrize(
    ("facing", "wanted", "turn"), [(0, 180, 180), (180, 0, 180), (350, 10, 20), (10, 350, -20), (0, 181, -179)]
)
def test_turns_go_the_short_way(facing, wanted, turn):
    assert short_turn(facing, wanted) == turn


def test_splitting_a_path():
    a, b, c = Point(0, 0), Point(2, 0), Point(2, 2)
    assert split((a, b, c), 3) == ((a, b, Point(2, 1)), (Point(2, 1), c))
    assert split((a, b, c), 2) == ((a, b), (b, c))
    assert split((a, b, c), 9) == ((a, b, c), (c,))


@given(seeds)
def test_sight_of_many_targets_at_once_is_that_of_each(seed):
    draw = random.Random(seed)
    _cones, lines = random_table(seed, sentries=1, segments=16, side=24)
    eye, *targets = (Point(draw.uniform(0, 24), draw.uniform(0, 24)) for _point in range(60))
    wood = shapely.Point(8, 8).buffer(5).difference(shapely.box(7, 7, 9, 9)).union(shapely.box(15, 3, 16.5, 20))
    sight, xy = Sightlines(Walls(lines[:8]), wood, Walls(lines[8:])), np.array([each.xy for each in targets])
    assert sight.clear_to_each(eye, xy, GROUND).tolist() == [sight.clear(eye, each) for each in targets]
    assert sight.low_walls.over(xy)(eye).tolist() == [sight.low_walls.hides(eye, each) for each in targets]
