"""The dialog that asks about a map."""

import pytest

from commandos.geometry.plane import Point
from commandos.ui.editor import previews
from tests.editor.foreign import CAVE, HUT, picture, scene, uvtt
from tests.games.mission.scenes import wall
from tests.ui.editor.test_screen import Author, editing
from tests.ui.players import Players


@pytest.mark.parametrize(
    ("presses", "corners"),
    [(("layer_1", "choose_wall"), 5), (("tiles", "tile_cave:0", "tile_cave:1", "tile_cave:1", "apply"), 11)],
)
def test_a_map_that_does_not_say_what_is_solid_is_kept_only_once_the_player_has(tmp_path, presses, corners):
    author = Author()
    author.drop(tmp_path / "cave.tmx", CAVE)
    pictured = [each.text for each in author.screen.dialog.dialog.body if each.picture]
    assert pictured == ["The layer Bottom: no terrain", "The layer Top: no terrain"]
    assert author.buttons["keep"].why_not.startswith("First say what is solid")
    author.press(*presses, "keep")
    assert [(piece.kind, len(piece.points)) for piece in author.mission.terrain] == [("wall", corners)]


def test_the_figure_stands_by_the_door_at_each_scale(tmp_path):
    author = Author()
    author.drop(tmp_path / "hut.dd2vtt", HUT)
    before = author.screen.dialog.dialog.body[0].picture
    author.press("scale_2")
    assert author.screen.dialog.dialog.body[0].picture.get_buffer().raw != before.get_buffer().raw
    author.press("keep")
    assert 0.4 < previews.standing_place(author.mission).distance(Point(20, 4)) < 0.6


def test_a_map_that_is_too_large_at_an_inch_is_shown_smaller(tmp_path):
    author = Author()
    author.drop(tmp_path / "realm.dd2vtt", uvtt(size=(600, 40)))
    author.press("keep")
    assert author.mission.size.xy == (300, 20)


def test_a_scenes_level_is_chosen(tmp_path):
    author, levels = Author(), [{"_id": "g", "name": "Hall"}, {"_id": "u", "name": "Attic"}]
    walls = ([0, 100, 500, 100], {"levels": ["g"]}), ([100, 300, 200, 300], {"levels": ["u"], "door": 1})
    author.drop(tmp_path / "inn.json", scene(*walls, levels=levels))
    author.press("level_Attic", "keep")
    assert [piece.kind for piece in author.mission.terrain] == ["door"]


def test_a_map_may_be_said_to_have_no_walls(tmp_path):
    author = Author()
    author.drop(tmp_path / "meadow.tmx", CAVE)
    assert "draw it in the editor" not in author.dialog
    author.press("no_walls", "keep")
    assert (author.mission.size.xy, author.mission.terrain) == ((20, 10), ())


def test_a_bare_table_takes_the_shape_of_its_picture_and_another_keeps_its_own(tmp_path):
    for author, size in ((editing(), (27, 36)), (editing(wall((1, 1), (5, 1))), (36, 24))):
        author.drop(tmp_path / "photo.jpg", picture("JPEG", (30, 40)))
        assert (author.mission.size.xy, bool(author.mission.picture.data)) == (size, True)
    author.drop(tmp_path / "cut.png", picture()[:50])
    assert "The picture is damaged" in author.screen.notice


def test_the_workshop_opens_its_folder_and_looks_for_a_file_among_the_downloads(home, tmp_path, monkeypatch):
    (downloads := tmp_path / "Downloads").mkdir()
    (downloads / "raid.commandos").touch()
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: downloads)
    monkeypatch.setattr("commandos.ui.editor.file_browser.FileBrowser.last_folder", None)
    players = Players()
    players.press("workshop", "open_folder")
    assert (players.opened, str(home) in players.dialog) == ([home.as_uri()], False)
    players.press("import")
    assert "file_raid.commandos" in players.buttons
