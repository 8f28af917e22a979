import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.rules import sight
from commandos.geometry.plane import Point
from tests.benchmarks.plain import random_table
from tests.games.mission.scenes import Scene, commando, corpse, guard, near, piece, wall


@pytest.mark.parametrize(
    ("target", "seen"),
    [
        (commando(32, 20), True),
        (commando(32.01, 20), False),
        (commando(28, 20, prone=True), True),
        (commando(28.01, 20, prone=True), False),
        (corpse(28, 20), True),
        (corpse(28.01, 20), False),
        (corpse(25, 20, side="protagonist"), True),
        (commando(25, 25), True),
        (commando(25, 25.01), False),
        (commando(25, 15), True),
        (commando(25, 14.99), False),
        (commando(19, 20), False),
    ],
)
def test_ranges_and_the_arc_include_their_edges(target, seen):
    assert Scene(guard(), target).gate.alert is seen


@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        (wall((23, 18), (23, 22)), False),
        (wall((23, 18), (23, 20)) + wall((23, 20), (23, 22)), False),
        (wall((25, 18), (23, 20), (25, 22)), False),
        (wall((23, 18), (23, 19.99)) + wall((23, 20.01), (23, 22)), True),
        (piece("building", (23, 19), (25, 21)), False),
        (piece("building", (23, 20), (24, 19), (25, 20), (24, 21)), False),
        (piece("building", (22, 18), (24, 20)) + piece("building", (24, 20), (26, 22)), False),
        (piece("road", (23, 18), (23, 22)), True),
        (guard(23, 20, "north", "kurt"), True),
    ],
)
def test_walls_hide_with_no_leak_and_any_gap_lets_sight_through(terrain, seen):
    assert Scene(guard(), terrain, commando(28, 20)).gate.alert is seen


def test_a_commando_stops_where_he_is_first_seen_and_keeps_the_rest_of_his_move():
    scene = Scene(guard(), commando(33, 20)).do("fox walk 29.5 20")
    assert scene.fox.at.xy == near(32, 20)
    scene.refuses("fox walk 32 16.9", "can only go 3").do("fox walk 32 17")
    assert scene.fox.at.xy == near(32, 17)


def test_the_narrowest_gap_is_not_missed_on_the_move():
    scene = Scene(guard(), wall((25, 10), (25, 19.999)), wall((25, 20.001), (25, 30)), commando(30, 18.13)).do(
        "fox walk 30 22"
    )
    assert scene.gate.alert
    assert scene.fox.at.xy == near(30, 20)
    assert sight.sees(scene.table, scene.hans, sight.mark_of(scene.table, scene.fox))


def test_walking_past_a_joint_shows_nothing():
    scene = Scene(guard(), wall((25, 10), (24, 20)), wall((24, 20), (25, 30)), commando(30, 18)).do("fox walk 30 22")
    assert not scene.gate.alert


def test_a_walking_sentry_stops_where_he_first_sees():
    scene = Scene(guard(patrol="go 40 20"), commando(34.5, 20)).do("end")
    assert scene.hans.at.xy == near(22.5, 20)


def test_a_sentry_sees_through_a_slit_as_he_passes_it():
    scene = Scene(guard(patrol="go 40 20"), wall((20, 22), (25.99, 22)), wall((26.01, 22), (40, 22)), commando(30, 24))
    assert not scene.gate.alert
    assert scene.do("end").gate.alert
    assert scene.hans.at.xy == near(21.98, 20)


@pytest.mark.parametrize(("y", "seen"), [(25, True), (15, False)])
def test_a_turning_cone_sees_all_it_passes_over_and_a_tie_goes_clockwise(y, seen):
    scene = Scene(guard(patrol="face west"), commando(20, y)).do("end")
    assert (scene.gate.alert, scene.hans.facing) == (seen, pytest.approx(135 if seen else 270))


def test_standing_up_in_the_long_band_is_seen():
    scene = Scene(guard(), commando(30, 20, prone=True))
    assert not scene.gate.alert
    assert scene.do("fox walk 30 23").gate.alert
    assert scene.fox.at.xy == near(30, 20)


@given(st.integers(0, 10_000), st.booleans())
def test_the_cone_drawn_is_the_cone_ruled(seed, prone):
    cones, lines = random_table(seed, sentries=40, segments=20, side=20)
    eye = cones[0]
    scene = Scene(guard(*eye.at.xy, eye.facing), commando(59, 39, prone=prone), *(wall(*line.coords) for line in lines))
    [field] = fields_of_view(scene.table, scene.fox)
    drawn = field.prone if prone else field.standing
    for spot in [cone.at for cone in cones[1:]] + [eye.at.ahead(eye.facing + 7 * n - 49, n) for n in range(1, 14)]:
        scene.fox.at = Point(*spot.xy)
        if drawn.exterior.distance(shapely.Point(spot.xy)) > 0.005:
            assert sight.sees(scene.table, scene.hans, sight.mark_of(scene.table, scene.fox)) == shapely.contains_xy(
                drawn, *spot.xy
            )


@pytest.mark.parametrize(
    ("observer", "target", "night", "limit"),
    [
        ("human", {}, True, 8),
        ("human", {"prone": True}, True, 4),
        ("warhound", {}, False, 16),
        ("daemon", {"prone": True}, True, 8),
        ("human", {"profile": "orc"}, False, 12),
        ("human", {"profile": "ogre"}, False, 16),
        ("human", {"profile": "manticore"}, False, 20),
        ("human", {"profile": "warhound"}, False, 8),
        ("human", {"gear": ["camouflage"]}, False, 10),
        ("human", {"gear": ["camouflage"], "prone": True}, True, 2),
        ("warhound", {"profile": "ogre", "gear": ["camouflage"]}, True, 14),
    ],
)
def test_changes_to_the_ranges_add_up(observer, target, night, limit):
    scenes = [
        Scene(guard(profile=observer), commando(20 + limit + past, 20, **target), night=night) for past in (0, 0.01)
    ]
    assert [scene.gate.alert for scene in scenes] == [True, False]


@pytest.mark.parametrize(("x", "seen"), [(40, True), (40.01, False)])
def test_a_scope_adds_eight_while_he_looks_through_it(x, seen):
    scene = Scene(guard(patrol="scope 1; wait 1", gear=["scope"], weapons=["bow"]), commando(x, 20))
    assert (scene.gate.alert, scene.do("end").gate.alert) == (False, seen)


def test_a_scope_is_lowered_at_the_next_step():
    scene = Scene(guard(patrol="scope 1; wait 1", gear=["scope"], weapons=["bow"]), commando(41, 20))
    assert not scene.rounds(2).do("fox walk 38 20").gate.alert


@pytest.mark.parametrize(
    ("terrain", "prone", "seen"),
    [
        (piece("low_wall", (25, 10), (25, 30)), False, True),
        (piece("low_wall", (25, 10), (25, 30)), True, False),
        (piece("low_wall", (24.99, 10), (24.99, 30)), True, True),
        (piece("low_wall", (28, 10), (28, 30)), True, True),
        (piece("window", (25, 10), (25, 30)), True, True),
        (wall((25, 10), (25, 30)) + piece("window", (25, 19), (25, 21)), True, True),
        (piece("door", (25, 19), (25, 21)), False, False),
        (piece("door", (25, 19), (25, 21), open=True), False, True),
        (piece("wood", (25, 10), (35, 30)), False, True),
        (piece("wood", (24.99, 10), (35, 30)), False, False),
        (piece("wood", (22, 10), (24.5, 30)), False, False),
    ],
)
def test_low_walls_windows_doors_and_woods(terrain, prone, seen):
    assert Scene(guard(), terrain, commando(27, 20, prone=prone)).gate.alert is seen


@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        (piece("low_wall", (26, 10), (26, 30)), True),
        (wall((26, 10), (26, 30), height=3), True),
        (wall((26, 10), (26, 30), height=7), False),
    ],
)
def test_from_a_tower_one_sees_over_lower_walls(terrain, seen):
    tower = piece("tower", (18, 18), (22, 22))
    assert Scene(tower, guard(on="roof"), terrain, commando(27, 20, prone=True)).gate.alert is seen


@pytest.mark.parametrize("prone", [False, True])
def test_a_figure_prone_on_a_roof_is_unseen_from_below(prone):
    roof = piece("building", (24, 18), (28, 22))
    assert Scene(guard(), roof, commando(25, 20, on="roof", prone=prone)).gate.alert is not prone


@pytest.mark.parametrize(
    ("terrain", "start", "order", "stop"),
    [
        (piece("wood", (25, 10), (35, 30)), (28, 20), "walk 26 20", (27, 20)),
        (piece("low_wall", (23, 10), (23, 30)), (24, 20), "crawl 26 20", (25, 20)),
    ],
)
def test_he_is_seen_just_where_a_wood_or_a_low_wall_stops_hiding_him(terrain, start, order, stop):
    scene = Scene(guard(), terrain, commando(*start, prone="crawl" in order)).do(f"fox {order}")
    assert (scene.gate.alert, scene.fox.at.xy) == (True, near(*stop))
