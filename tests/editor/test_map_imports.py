"""Universal VTT maps, quirk by quirk."""

import io
import math

import pytest
from PIL import ExifTags, Image

from commandos.games.mission.scenario.reader import load_scenario
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.storage.pictures import KEPT_SIDE, opened
from tests.editor.foreign import HUT, picture, portal, uvtt
from tests.editor.tables import shapes, walks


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


@pytest.mark.parametrize("open_doors", [False, True])
@pytest.mark.parametrize("frame", [[(5, 4), (5, 5)], [(5.1, 5.1), (5.1, 3.9)]])
def test_a_door_and_its_frame_are_one_door_that_a_man_walks_through(imported, frame, open_doors):
    portals = [portal(*frame, closed=False), portal((5, 4), (5, 5))]
    casing = [(4.8, 3.9), (5.2, 3.9), (5.2, 5.1), (4.8, 5.1), (4.8, 3.9)]
    mission, said = imported(uvtt([[(5, 0), (5, 4)], [(5, 5), (5, 10)]], [casing], portals), open_doors=open_doors)
    assert [(piece.kind, piece.open) for piece in mission.terrain[2:]] == [("door", False)]
    assert (walks(mission, (3, 4.5), (7, 4.5)), "not closed, read as" in said) == (True, False)


def test_a_door_that_is_just_too_narrow_is_widened_but_not_the_leaves_of_a_double_one(imported):
    walls = [[(5, 0), (5, 4)], [(5, 4.7), (5, 10)]]
    leaves = [portal((9, 1), (9, 1.5)), portal((9, 1.5), (9, 2))]
    mission, said = imported(uvtt(walls, portals=[portal((5, 4), (5, 4.7)), *leaves]))
    assert [round(piece.shape.length, 1) for piece in mission.terrain[3:]] == [0.5, 0.5]
    assert (walks(mission, (3, 4), (7, 4)), "too narrow" in said) == (True, False)
    assert "too narrow for a man" in imported(HUT, scale=0.25)[1]


def test_a_photo_stands_upright():
    (photo := Image.new("RGB", (40, 20), "blue")).paste("red", (0, 0, 20, 20))
    (notes := Image.Exif())[ExifTags.Base.Orientation] = 6  # the camera was turned a quarter
    photo.save(file := io.BytesIO(), "JPEG", exif=notes)
    image = opened(file.getvalue())
    assert (image.size, image.getpixel((10, 5))[0] > 200, image.getpixel((10, 35))[2] > 200) == ((20, 40), True, True)


@pytest.mark.parametrize(("gap", "kind"), [(2 / 256, "building"), (0.2, "wall")])
def test_an_outline_that_ends_a_pixel_or_two_from_its_start_is_closed(imported, gap, kind):
    mission, _said = imported(uvtt(objects=[[(1, 1), (2, 1), (2, 2), (1, 2), (1, 1 + gap)]]))
    assert [piece.kind for piece in mission.terrain] == [kind]
