import random

import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from commandos.games.mission.queries.vision_cones import detection_areas, fields_of_view
from commandos.games.mission.rules import hiding, movement_steps, sight
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, entry, guard, piece

LINES = ("wall", "low_wall", "low_wall", "window", "door")
AREAS = ("wood", "wood", "building", "tower", "walkway")
TARGETS = ({}, {"gear": ["camouflage"]}, {"profile": "ogre"})


def somewhere(luck):
    return Point(luck.uniform(8, 32), luck.uniform(8, 32))


def random_scene(luck):
    """Hans stands somewhere among terrain of every kind that bears on sight, by day or by night."""
    pieces = [piece(kind, (at := somewhere(luck)).xy, at.ahead(luck.uniform(0, 360), 8).xy) for kind in LINES]
    pieces += [piece(kind, (at := somewhere(luck)).xy, at.ahead(luck.uniform(110, 160), 7).xy) for kind in AREAS]
    pieces += [entry("[[light]]", at=somewhere(luck).xy) for _light in range(luck.randrange(3))]
    hans = guard(50, 2, gear=["torch"] * (luck.random() < 0.2))
    scene = Scene(hans, commando(58, 38, **luck.choice(TARGETS)), *pieces, night=luck.random() < 0.7)
    scene.hans.at, scene.hans.facing = scene.table.ground.on_top(somewhere(luck)), luck.uniform(0, 360)
    return scene


@pytest.mark.parametrize("target", ["standing", "prone", "hidden", "sniping"])
@given(seed=st.integers(0, 100_000))
def test_the_field_drawn_is_the_field_ruled(seed, target):
    scene = random_scene(luck := random.Random(seed))
    table, hans, fox = scene.table, scene.hans, scene.fox
    fox.prone, fox.hidden = target in ("prone", "sniping"), target == "hidden"
    fox.shot_range = 6.0 * (target == "sniping")
    field = fields_of_view(table, fox, aloft=True)[0]
    drawn = detection_areas(table, fox)[0] if fox.hidden else field.prone if fox.prone else field.standing
    edges = shapely.GeometryCollection([part.boundary for part in shapely.get_parts(drawn) if part.area])
    for _spot in range(160 if fox.hidden else 40):
        at = hans.at.ahead(hans.facing + luck.uniform(-55, 55), luck.uniform(0, 15))
        fox.at = table.ground.on_top(at)
        if fox.hidden and not hiding.is_concealed(table, fox):
            continue
        if not shapely.dwithin(edges, shapely.Point(at.xy), 0.1):
            assert sight.sees(table, hans, sight.mark_of(table, fox)) == shapely.intersects_xy(drawn, *at.xy)


def test_a_lit_part_is_drawn_though_lights_and_sentry_stand_on_whole_inches():
    lights = (entry("[[light]]", at=at) for at in ((5, 22), (25, 21)))
    scene = Scene(*lights, guard(14, 10, "south"), commando(39, 29), size=(40, 30), night=True)
    scene.fox.at = Point(7.37, 17.41)
    assert sight.sees(scene.table, scene.hans, sight.mark_of(scene.table, scene.fox))
    assert shapely.intersects_xy(fields_of_view(scene.table)[0].standing, *scene.fox.at.xy)


@example(663, False, "hans")  # seen round a wood just before his arc loses the target
@given(st.integers(0, 100_000), st.booleans(), st.sampled_from(["fox", "hans"]))
def test_nobody_passes_unseen_through_a_place_where_he_would_be_seen(seed, prone, who):
    scene = random_scene(luck := random.Random(seed))
    table, hans, fox, walker = scene.table, scene.hans, scene.fox, getattr(scene, who)
    hans.at, fox.prone = hans.at._replace(on="ground"), prone
    fox.at = hans.at.ahead(hans.facing + luck.uniform(-40, 40), luck.uniform(5, 13))
    start, end = walker.at, walker.at.ahead(hans.facing + luck.uniform(-90, 90) * (walker is fox), 4)

    def seen_from(at):
        walker.at = at
        return sight.sees(table, hans, sight.mark_of(table, fox))

    first = next((n / 10 for n in range(41) if seen_from(start.towards(end, n / 40))), None)
    walker.at, fox.turn.heard_by = start, frozenset(["gate"])
    movement_steps.sidestep(table, walker, end, lambda: scene.gate.alert)
    if first is not None:
        assert scene.gate.alert
        assert start.distance(walker.at) <= first + 0.01


@given(st.integers(0, 100_000), st.booleans())
def test_no_patrol_passes_a_hidden_man_where_it_would_see_him(seed, prone):
    scene = random_scene(luck := random.Random(seed))
    table, hans, fox = scene.table, scene.hans, scene.fox
    hedge = table.ground.shapes[luck.randrange(1, 4)].interpolate(luck.random(), normalized=True)
    fox.at, fox.prone, fox.hidden = Point(hedge.x, hedge.y).ahead(luck.uniform(0, 360), 1), prone, True
    start = fox.at.ahead(luck.uniform(0, 360), luck.uniform(4, 11))
    hans.facing, end = start.bearing(fox.at), start.ahead(luck.uniform(0, 360), 4)

    def sees_from(at):
        hans.at = at
        return sight.sees(table, hans, sight.mark_of(table, fox))

    first = next((n / 10 for n in range(41) if sees_from(start.towards(end, n / 40))), None)
    hans.at = start
    movement_steps.sidestep(table, hans, end, lambda: scene.gate.alert)
    assert first is None or (scene.gate.alert and start.distance(hans.at) <= first + 0.01)
