"""Tiled's object layers: shapes, names, markers and templates."""

import json
import math

import pytest

from commandos.engine.errors import BadFile
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.storage.pictures import opened
from tests.editor.foreign import YARD, picture, tmj, tmx
from tests.editor.tables import kinds, shapes, walks

BOX = 'x="64" y="64" width="64" height="64"'
FENCE = '<objectgroup name="Edge"><object class="wall" x="600"><polyline points="0,0 0,64"/></object></objectgroup>'


def test_an_object_is_turned_then_moved_by_its_layer_and_its_groups(imported):
    body = (
        '<group offsetx="32" offsety="16.5"><objectgroup name="x" offsetx="32" offsety="15.5">'
        '<object x="64" y="32" rotation="90"><polyline points="0,0 96,0"/></object></objectgroup></group>'
    )
    line = {"x": 64, "y": 32, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 96, "y": 0}]}
    layer = {"type": "objectgroup", "name": "x", "offsetx": 32, "offsety": 15.5, "objects": [line]}
    as_json = tmj({"type": "group", "offsetx": 32, "offsety": 16.5, "layers": [layer]})
    assert (
        shapes(imported(tmx(body), "a.tmx")[0]) == shapes(imported(as_json, "a.tmj")[0]) == [("wall", [(4, 2), (4, 5)])]
    )


@pytest.mark.parametrize(
    ("tileset", "bounds"),
    [(None, (5, 3, 7, 5)), ("<tileset/>", (5, 3, 7, 5)), ('<tileset objectalignment="center"/>', (4, 4, 6, 6))],
)
def test_a_tile_stands_on_its_bottom_left_unless_its_tileset_says_otherwise(imported, tmp_path, tileset, bounds):
    if tileset:
        (tmp_path / "t.tsx").write_text(tileset)
    body = '<tileset firstgid="1" source="t.tsx"/><objectgroup name="Solid"><object gid="3221225473" x="160" y="160" width="64" height="64"/></objectgroup>'
    mission, said = imported(tmx(body), "a.tmx")
    assert (mission.terrain[0].shape.bounds, "t.tsx" in said) == (bounds, not tileset)


@pytest.mark.parametrize(("shape", "area"), [("", 8), ("<ellipse/>", 2 * math.pi), ("<capsule/>", 4 + math.pi)])
def test_rectangles_ellipses_and_capsules(imported, shape, area):
    body = f'<objectgroup><object x="32" y="32" width="128" height="64">{shape}</object></objectgroup>'
    assert imported(tmx(body), "a.tmx")[0].terrain[0].shape.area == pytest.approx(area, rel=0.04)


def test_kinds_are_guessed_from_names_or_chosen_and_nothing_goes_silently(imported):
    box = 'x="32" y="32" width="64" height="64"'
    body = (
        f'<objectgroup name="Rivières"><object {box}/><object class="tree" {box}/><object visible="0" {box}/></objectgroup>'
        f'<objectgroup name="Lampes"><object x="64" y="64"><point/></object></objectgroup>'
        f'<group visible="0"><objectgroup name="Draft"><object {box}/></objectgroup></group>'
        f'<objectgroup name="Misc"><object {box}/><object name="nest" x="1" y="1"/><object {box}><text>Hi</text></object></objectgroup>'
        f'<layer name="Grass" width="1" height="1"><data encoding="csv">1</data></layer>{FENCE}'
    )
    mission, said = imported(tmx(body), "a.tmx")
    assert ([piece.kind for piece in mission.terrain], len(mission.lights)) == (
        ["water", "wood", "building", "wall"],
        1,
    )
    assert all(
        words in said for words in ("Hidden objects: 1", "layers: Draft", "Texts: 1", "nest", "Grass", "objects: 9")
    )
    mission, said = imported(tmx(body), "a.tmx", layers={"misc": "wall", "rivieres": "skip"})
    assert ([(piece.kind, len(piece.points)) for piece in mission.terrain], "skip: Rivières" in said) == (
        [("wall", 5), ("wall", 2)],
        True,
    )


def test_an_image_layer_becomes_the_background_where_the_map_puts_it(imported, tmp_path):
    (tmp_path / "p.png").write_bytes(picture(size=(320, 320)))
    mission, _said = imported(tmx('<imagelayer offsetx="319.5"><image source="p.png"/></imagelayer>'), "a.tmx")
    image = opened(mission.picture.data)
    assert [image.getpixel((x, 600))[0] > 150 for x in (1100, 1300)] == [False, True]


def test_an_old_maps_doctype_is_no_hindrance(imported):
    assert len(imported(YARD.replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd">'), "a.tmx")[0].terrain) == 3


def test_a_line_named_as_a_river_is_a_strip_and_light_woods_are_woods(imported):
    body = (
        '<objectgroup><object name="river" x="32" y="32"><polyline points="0,0 320,0"/></object>'
        '<object name="Light woods" x="32" y="96" width="64" height="64">'
        '<properties><property name="dense" value="no"/></properties></object></objectgroup>'
    )
    mission, said = imported(tmx(body), "v1.2 vale.tmx")
    assert [(piece.kind, piece.shape.area) for piece in mission.terrain] == [("water", 10), ("wood", 4)]
    assert (str(mission.name), "Custom properties: dense" in said) == ("v1.2 vale", True)


@pytest.mark.parametrize(
    ("layer", "keys", "read"),
    [
        ("Things", 'name="player"', "entry"),
        ("Things", 'name="Spawn Point"', "entry"),
        ("Things", 'type="Location" name="player-start"', "entry"),
        ("Things", 'type="exit" name="Way out"', "exit"),
        ("Things", 'class="warp" name="house"', "exit"),
        ("Warps", 'name="Tavern"', "exit"),
        ("Things", 'name="DoorToHouse"', "door"),
        ("Things", 'name="porte en bois"', "door"),
        ("Things", 'name="Wall torch"', "light"),
        ("Things", 'name="water zone"', "water"),
        ("Things", 'name="Crates"', "building"),
        ("Collisions", 'name="piano"', "building"),
        ("Collisions", 'name="tree"', "building"),
        ("Object Layer 1", "", "building"),
        ("Things", 'type="event" name="Read the notice"', None),
        ("Things", 'name="grue"', None),
        ("Things", 'name="enemy start"', None),
        ("Things", 'type="spawn" name="goblin"', None),
        ("Obstacles", 'name="zombie"', None),
        ("Triggers", 'name="house"', None),
        ("Spawns", "", None),
        ("Player Death Zones", "", None),
        ("No collision", "", None),
    ],
)
def test_what_an_object_is_read_as(imported, layer, keys, read):
    mission, _said = imported(tmx(f'{FENCE}<objectgroup name="{layer}"><object {keys} {BOX}/></objectgroup>'), "a.tmx")
    found = [*kinds(mission), *(zone.kind for zone in mission.zones), *["light"] * len(mission.lights)]
    found.remove("wall")
    assert found == [read] * bool(read)


def test_among_walls_and_markers_an_unknown_name_is_no_building_and_a_marker_never_is(imported):
    objects = "".join(f'<object name="{name}" {BOX}/>' for name in ("wall", "player", "grue"))
    mission, said = imported(text := tmx(f'<objectgroup name="Obstacles">{objects}</objectgroup>'), "a.tmx")
    assert (kinds(mission), "name no terrain: grue" in said, "rotated: 0" in said) == (["wall"], True, True)
    mission, _said = imported(text, "a.tmx", layers={"Obstacles": "tower"})
    assert (set(kinds(mission)), [zone.kind for zone in mission.zones]) == ({"tower"}, ["entry"])


def test_a_hidden_layer_counts_if_it_is_of_collisions(imported):
    body = "".join(
        f'<objectgroup name="{name}" visible="0"><object {BOX}/></objectgroup>' for name in ("Collision", "Lake")
    )
    assert kinds(imported(tmx(body), "a.tmx")[0]) == ["building"]


def test_an_entry_grows_to_hold_a_party_but_not_through_a_wall(imported):
    body = '<object name="start" x="160" y="160"><point/></object><object name="wall" x="192"><polyline points="0,0 0,320"/></object>'
    [zone] = imported(tmx(f"<objectgroup>{body}</objectgroup>"), "a.tmx")[0].zones
    assert zone.shape.bounds == (3.5, 3.5, 5.98, 6.5)


def test_thin_walls_that_touch_leave_no_chink(imported):
    body = '<object x="0" y="64" width="160" height="16"/><object x="160" y="64" width="16" height="256"/>'
    mission, _said = imported(tmx(f'<objectgroup name="Walls">{body}</objectgroup>'), "a.tmx")
    terrain = Terrain(mission.ground)
    assert not any(terrain.in_sight(Point(3, 4), Point(7, y / 50)) for y in range(100))


def test_a_door_drawn_on_a_thick_wall_goes_through_it(imported):
    wall = '<object name="wall" x="0" y="128" width="640" height="32"/>'
    door = '<object name="door" x="96" y="140" width="32" height="8"/>'
    ways = [
        walks(imported(tmx(f"<objectgroup>{each}</objectgroup>"), "a.tmx")[0], (3.5, 2), (3.5, 8))
        for each in (wall, wall + door)
    ]
    assert ways == [False, True]


def test_an_infinite_map_is_as_large_as_what_is_on_it(imported):
    lines = "".join(
        f'<object x="{x}" y="{y}"><polyline points="0,0 64,0"/></object>' for x, y in ((-96, -64), (960, 32))
    )
    mission, said = imported(tmx(f'<objectgroup name="Walls">{lines}</objectgroup>', 'infinite="1"'), "a.tmx")
    assert (mission.size.xy, shapes(mission)) == ((37, 5), [("wall", [(1, 1), (3, 1)]), ("wall", [(34, 4), (36, 4)])])
    assert "off the table" not in said


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
@pytest.mark.parametrize("template", ["t.tx", "t.tj"])
def test_a_template_of_either_format_serves_a_map_of_either(imported, tmp_path, name, template):
    (tmp_path / "t.tx").write_text('<template><object type="wall"><polyline points="0,0 64,0"/></object></template>')
    line = {"type": "wall", "polyline": [{"x": 0, "y": 0}, {"x": 64, "y": 0}]}
    (tmp_path / "t.tj").write_text(json.dumps({"type": "template", "object": line}))
    maps = {
        "a.tmx": tmx(f'<objectgroup><object template="{template}" x="32" y="32"/></objectgroup>'),
        "a.tmj": tmj({"type": "objectgroup", "objects": [{"template": template, "x": 32, "y": 32}]}),
    }
    assert shapes(imported(maps[name], name)[0]) == [("wall", [(1, 1), (3, 1)])]


def test_a_templates_tile_is_of_its_own_tileset_and_gives_its_class_and_shapes(imported, tmp_path):
    (tmp_path / "things").mkdir()
    (tmp_path / "things/set.tsx").write_text(
        '<tileset tilewidth="32" tileheight="32"><tile id="0" type="pond"/>'
        '<tile id="1"><objectgroup><object width="16" height="32"/></objectgroup></tile></tileset>'
    )
    for gid in (1, 2):
        (tmp_path / f"things/{gid}.tx").write_text(
            f'<template><tileset firstgid="1" source="set.tsx"/><object gid="{gid}" width="64" height="64"/></template>'
        )
    objects = '<object template="things/1.tx" x="0" y="64"/><object template="things/2.tx" x="128" y="64"/>'
    mission, _said = imported(tmx(f'<tileset firstgid="1"/><objectgroup>{objects}</objectgroup>'), "a.tmx")
    assert [(each.kind, each.shape.bounds) for each in mission.terrain] == [
        ("water", (0, 0, 2, 2)),
        ("building", (4, 0, 5, 2)),
    ]


@pytest.mark.parametrize(
    ("kept", "written", "is_read"),
    [
        ("a/b/c/maps/d.tx", "d.tx", True),
        ("a/b/c/things/d.tx", "../things/d.tx", True),
        ("a/b/c/things/d.tx", r"..\things\d.tx", True),
        ("a/d.tx", "../../../d.tx", True),
        ("a/b/c/maps/d.tx", "C:/Users/ann/d.tx", True),
        ("d.tx", "../../../../d.tx", False),
        ("a/b/c/d.tx", "{whole}", False),
        ("a/b/c/.private/d.tx", "../.private/d.tx", False),
        ("a/b/c/maps/d.txt", "d.txt", False),
    ],
)
def test_how_far_a_maps_paths_are_followed(imported, tmp_path, kept, written, is_read):
    for folder in (tmp_path / "a/b/c/maps", (tmp_path / kept).parent):
        folder.mkdir(parents=True, exist_ok=True)
    (tmp_path / kept).write_text('<template><object type="Porte" width="64" height="8"/></template>')
    body = (
        f'{FENCE}<objectgroup><object template="{written.format(whole=tmp_path / kept)}" x="32" y="28"/></objectgroup>'
    )
    mission, said = imported(tmx(body), "a/b/c/maps/a.tmx")
    assert ("door" in kinds(mission), "too far from the map" in said) == (is_read, not is_read)


def test_no_path_climbs_into_the_home_folder(imported, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for folder in ("Downloads", "Pictures"):
        (tmp_path / folder).mkdir()
    (tmp_path / "Pictures/me.png").write_bytes(picture())
    body = f'{FENCE}<imagelayer><image source="../Pictures/me.png"/></imagelayer>'
    assert imported(tmx(body), "Downloads/a.tmx")[0].picture.data == b""


def test_a_map_that_gives_nothing_is_refused(imported):
    with pytest.raises(BadFile, match="no terrain and no picture"):
        imported(tmx('<objectgroup><object template="gone.tx" x="1" y="1"/></objectgroup>'), "a.tmx")


def test_an_object_whose_place_is_null_is_not_put_in_the_corner(imported):
    with pytest.raises(BadFile, match="x” is missing"):
        imported(tmj({"type": "objectgroup", "objects": [{"x": None, "y": 9, "width": 64, "height": 64}]}), "a.tmj")
