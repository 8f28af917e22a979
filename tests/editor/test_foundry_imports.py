"""Foundry's scenes, old and new."""

from itertools import pairwise

import pytest

from commandos.storage.pictures import opened
from tests.editor.foreign import picture, scene
from tests.editor.tables import kinds, shapes, walks

LINE = [100, 100, 500, 100]


def ring(**keys):
    return [([*a, *b], keys) for a, b in pairwise([(100, 100), (300, 100), (300, 300), (100, 300), (100, 100)])]


def test_segments_are_joined_and_a_door_lets_a_man_through(imported):
    walls = (
        ([500, 0, 500, 100], {}),
        ([500, 200, 500, 100], {}),
        ([500, 200, 500, 300], {"door": 1}),
        ([500, 300, 500, 600], {}),
    )
    mission, _said = imported(scene(*walls, name="The shed"), "a.json")
    assert (kinds(mission), str(mission.name), walks(mission, (1, 1), (9, 1))) == (
        ["wall", "wall", "door"],
        "The shed",
        True,
    )


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ({"grid": 100, "padding": None}, (300, 200)),
        ({"grid": 100, "padding": 0.25, "shiftX": 20, "shiftY": -30}, (280, 230)),
        ({"padding": 0.1, "background": {"offsetX": 20, "offsetY": -30}}, (80, 130)),
        ({"padding": 0.1, "shiftX": 20, "levels": [{"_id": "a"}]}, (80, 100)),
        ({"padding": 0.25, "grid": {"size": 100, "type": 4}}, (259.8, 250)),
        ({"padding": 0.25, "grid": {"size": 100, "type": 2}}, (300, 173.2)),
        ({"padding": 0.25, "grid": 100, "gridType": 4}, (300, 200)),
    ],
)
def test_the_padding_and_the_shift_are_taken_off(imported, keys, corner):
    x, y = corner
    mission, _said = imported(scene(([x + 100, y + 100, x + 500, y + 100], {}), **keys), "a.json", scale=2)
    assert (mission.size.xy, shapes(mission)) == ((20, 12), [("wall", [(2, 2), (10, 2)])])


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        ({"move": 1, "sense": 1}, ("wall", False, False)),
        ({"move": 20, "sight": 20}, ("wall", False, False)),
        ({"move": 20, "sight": 10}, ("wall", False, False)),
        ({"move": 1, "sense": 0}, ("window", False, False)),
        ({"move": 20, "sight": 30}, ("window", False, False)),
        ({"move": 0, "sight": 20}, ("door", False, False)),
        ({"door": 1, "ds": 1}, ("door", True, False)),
        ({"door": 1, "ds": 2}, ("door", False, True)),
        ({"door": 2}, ("door", False, False)),
        ({"move": 0, "sight": 0, "sound": 20}, None),
    ],
)
def test_what_a_wall_is_read_as(imported, keys, read):
    mission, _said = imported(scene(([0, 500, 900, 500], {}), (LINE, keys)), "a.json")
    others = [(each.kind, each.open, each.locked) for each in mission.terrain if each.points[0].y == 1]
    assert others == [read] * bool(read)


@pytest.mark.parametrize(("keys", "kind"), [({"sense": 2}, "building"), ({"sight": 10, "move": 0}, "wood")])
def test_a_ring_of_terrain_walls_is_a_rock_or_a_wood(imported, keys, kind):
    assert [(each.kind, each.shape.area) for each in imported(scene(*ring(**keys)), "a.json")[0].terrain] == [(kind, 4)]


def test_lights_darkness_and_what_is_left_out(imported):
    lights = [{"x": 200, "y": 300}, {"x": 1, "y": 1, "hidden": True}, {"x": 1, "y": 1, "config": {"negative": True}}]
    mission, said = imported(
        scene((LINE, {}), lights=lights, environment={"darknessLevel": 1}, tokens=[{}, {}]), "a.json"
    )
    assert ([each.at.xy for each in mission.lights], mission.night, "Tokens: 2" in said) == ([(2, 3)], True, True)
    assert not imported(scene((LINE, {}), darkness=0.3), "a.json")[0].night


@pytest.mark.parametrize(
    ("kept", "keys"),
    [
        ("a.jpg", {}),
        ("old inn.png", {"img": "worlds/w/old%20inn.png"}),
        ("inn.png", {"background": {"src": "https://example.org/maps/inn.png?v=2"}}),
        ("maps/inn.png", {"levels": [{"_id": "a", "background": {"src": "maps/inn.png"}}]}),
    ],
)
def test_the_picture_is_looked_for_beside_the_scene(imported, tmp_path, kept, keys):
    (tmp_path / "maps").mkdir()
    assert not imported(text := scene((LINE, {}), **keys), "a.json")[0].picture.data
    (tmp_path / kept).write_bytes(picture())
    assert opened(imported(text, "a.json")[0].picture.data).size == (40, 30)


def test_storeys_are_not_laid_over_one_another(imported):
    levels = [{"_id": "u", "name": "Attic"}, {"_id": "g", "name": "Hall"}]
    walls = (LINE, {"levels": ["g"]}), ([100, 300, 200, 300], {"levels": ["u"], "door": 1})
    text = scene(*walls, levels=levels, initialLevel="g")
    assert [kinds(imported(text, "a.json", level=level)[0]) for level in ("", "attic")] == [["wall"], ["door"]]
    upstairs = {"door": 1, "flags": {"wall-height": {"bottom": 10, "top": 20}}}
    mission, said = imported(scene((LINE, {}), ([100, 300, 200, 300], upstairs)), "a.json")
    assert (kinds(mission), "other storeys: 1" in said) == (["wall"], True)
