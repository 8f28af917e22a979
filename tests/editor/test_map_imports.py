"""Universal VTT and Tiled maps, quirk by quirk."""

import math

import pytest

from commandos.games.mission.scenario.reader import load_scenario
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.storage.pictures import KEPT_SIDE, opened
from tests.editor.foreign import HUT, YARD, picture, portal, tmj, tmx, uvtt


def shapes(mission):
    return [(piece.kind, [point.xy for point in piece.points]) for piece in mission.terrain]


# Universal VTT


def test_a_map_needs_only_its_resolution(imported):
    mission, _said = imported(uvtt(size=(12.5, 8)))
    assert (mission.size.xy, mission.terrain, mission.night) == ((12.5, 8), (), False)


def test_the_origin_is_subtracted_then_the_scale_applied_then_the_table_cut(imported):
    walls = [[(3, 2), (30, 2)], [(50, 50), (60, 50)]]
    mission, said = imported(uvtt(walls, lights=[(4, 4), (0, 0)], origin=(2, 1)), scale=2)
    assert (shapes(mission), [each.at.xy for each in mission.lights]) == ([("wall", [(2, 2), (40, 2)])], [(4, 6)])
    assert all(f"{what} off the table: 1" in said for what in ("Shapes that are", "Lights that are", "shape that is"))


def test_duplicates_dots_and_nearly_straight_curves_go_and_are_reported(imported):
    curve = [(1 + n / 5, 5 + 0.01 * math.sin(n)) for n in range(51)]
    mission, said = imported(uvtt([curve, [(1, 1), (5, 1)], [(5, 1), (1, 1)], [(2, 2), (2, 2)]]))
    assert [len(piece.points) for piece in mission.terrain] == [2, 2]
    assert all(words in said for words in ("drawn twice: 1", "no size: 1", "simplified", "Wall segments: 53"))


def test_an_objects_outline_is_a_wall_an_obstacle_or_a_tankard(imported):
    def ring(x, side):
        return [(x, 1), (x + side, 1), (x + side, 1 + side), (x, 1 + side), (x, 1)]

    mission, said = imported(uvtt(objects=[[(1, 9), (9, 9)], ring(1, 1), ring(3, 0.1), ring(10, 6)]))
    assert (sorted(piece.kind for piece in mission.terrain), "too small to matter: 1" in said) == (
        ["building", "wall", "wall"],
        True,
    )


@pytest.mark.parametrize(("open_doors", "kind"), [(False, "window"), (True, "door")])
def test_a_portal_that_is_not_closed_is_a_window_unless_told_otherwise(imported, open_doors, kind):
    mission, said = imported(HUT, open_doors=open_doors)
    assert [(piece.kind, piece.open) for piece in mission.terrain[-2:]] == [("door", False), (kind, open_doors)]
    assert "Portals that are not closed, read as" in said


def test_a_box_of_four_portals_is_one_door_and_sight_does_not_leak_round_it(imported):
    corners = [(5.1, 4.95), (6.85, 4.95), (6.85, 5.15), (5.1, 5.15)]
    box = [portal(corners[n - 1], corners[n]) for n in range(4)]
    mission, _said = imported(uvtt(objects=[[(0, 5), (5, 5)], [(7, 5), (20, 5)]], portals=box))
    terrain = Terrain(mission.ground)
    assert [piece.kind for piece in mission.terrain] == ["wall", "wall", "door"]
    assert not any(terrain.in_sight(Point(x / 50, 3), Point(x / 50, 7)) for x in range(240, 360))


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_the_picture_is_known_by_its_bytes_and_kept_beside_the_mission(imported, tmp_path, form):
    imported(uvtt(image=picture(form, (3000, 1500))))
    kept = load_scenario(tmp_path / "out.toml").picture
    assert (kept.name, opened(kept.data).size) == ("out.jpg", (KEPT_SIDE, KEPT_SIDE // 2))


def test_a_path_in_place_of_the_picture_is_never_followed(imported, tmp_path):
    (tmp_path / "map.png").write_bytes(picture())
    mission, said = imported(uvtt(image=str(tmp_path / "map.png")))
    assert (mission.picture.data, "a path is never followed" in said) == (b"", True)


# Tiled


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
    body = '<tileset firstgid="1" source="t.tsx"/><objectgroup><object gid="3221225473" x="160" y="160" width="64" height="64"/></objectgroup>'
    mission, said = imported(tmx(body), "a.tmx")
    assert (mission.terrain[0].shape.bounds, "t.tsx" in said) == (bounds, not tileset)


@pytest.mark.parametrize(("shape", "area"), [("", 8), ("<ellipse/>", 2 * math.pi), ("<capsule/>", 4 + math.pi)])
def test_rectangles_ellipses_and_capsules(imported, shape, area):
    body = f'<objectgroup><object x="32" y="32" width="128" height="64">{shape}</object></objectgroup>'
    assert imported(tmx(body), "a.tmx")[0].terrain[0].shape.area == pytest.approx(area, rel=0.04)


def test_a_template_gives_what_an_object_omits_but_only_from_the_maps_folder(imported, tmp_path):
    (tmp_path / "maps").mkdir()
    for folder in (tmp_path, tmp_path / "maps"):
        (folder / "d.tx").write_text('<template><object type="Porte" width="64" height="8"/></template>')
    body = (
        '<objectgroup><object template="d.tx" x="32" y="28"/><object template="../d.tx" x="320" y="28"/></objectgroup>'
    )
    mission, said = imported(tmx(body), "maps/a.tmx")
    assert ([(kind, sorted(points)) for kind, points in shapes(mission)], "../d.tx" in said) == (
        [("door", [(1, 1), (3, 1)])],
        True,
    )


def test_kinds_are_guessed_from_names_or_chosen_and_nothing_goes_silently(imported):
    box = 'x="32" y="32" width="64" height="64"'
    body = (
        f'<objectgroup name="Rivières"><object {box}/><object class="tree" {box}/><object visible="0" {box}/></objectgroup>'
        f'<objectgroup name="Lampes"><object x="64" y="64"><point/></object></objectgroup>'
        f'<group visible="0"><objectgroup name="Draft"><object {box}/></objectgroup></group>'
        f'<objectgroup name="Misc"><object {box}/><object name="spawn" x="1" y="1"/><object {box}><text>Hi</text></object></objectgroup>'
        '<layer name="Grass"/>'
    )
    mission, said = imported(tmx(body), "a.tmx")
    assert ([piece.kind for piece in mission.terrain], len(mission.lights)) == (["water", "wood", "building"], 1)
    assert all(words in said for words in ("Hidden objects: 2", "Texts: 1", "spawn", "Grass", "Objects: 8"))
    mission, said = imported(tmx(body), "a.tmx", layers={"misc": "wall", "rivieres": "skip"})
    assert ([(piece.kind, len(piece.points)) for piece in mission.terrain], "skip: Rivières" in said) == (
        [("wall", 5)],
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
