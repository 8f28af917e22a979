"""Tiled's tile layers: their data, what makes them solid, and their picture."""

import base64
import gzip
import io
import json
import struct
import zlib

import pytest
import shapely
import zstandard
from PIL import Image

from commandos.editor.importers.outcome import Unanswered
from commandos.geometry.thick_walls import masonry
from commandos.storage.pictures import opened
from commandos.ui.art.scenery import Scenery
from tests.editor.foreign import CAVE, tile_layer, tileset, tmj, tmx
from tests.editor.tables import kinds, walks

ROOM = ("11111", "1...1", "1....", "11111")
GIDS = [int(letter == "1") for row in ROOM for letter in row]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
MIRRORED, UPSIDE_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29


def packed(compression):
    return base64.b64encode(PACKERS[compression](struct.pack("<20I", *GIDS))).decode()


def solid(mission):
    return shapely.union_all([shapely.Polygon(piece.shape) for piece in mission.terrain if piece.kind == "wall"])


def one_tile(gid):
    return f'<layer name="Things" width="1" height="1"><data encoding="csv">{gid}</data></layer>'


def saying(key, value, tile=0):
    return f'<tile id="{tile}"><properties><property name="{key}" value="{value}"/></properties></tile>'


def test_a_room_of_tiles_is_one_outline_with_its_gap(imported):
    mission, _said = imported(tmx(tile_layer("Walls", *ROOM)), "a.tmx")
    assert ([len(piece.points) for piece in mission.terrain], solid(mission).area) == ([11], 13)
    assert walks(mission, (1.5, 1.5), (8, 8))


def test_a_shut_room_is_two_outlines(imported):
    mission, _said = imported(tmx(tile_layer("Murs", "1111", "1..1", "1111")), "a.tmx")
    assert ([len(piece.points) for piece in mission.terrain], walks(mission, (1.5, 1.5), (8, 8))) == ([5, 5], False)


@pytest.mark.parametrize(
    "data",
    [
        "<data>" + "".join('<tile gid="1"/>' if gid else "<tile/>" for gid in GIDS) + "</data>",
        *(f'<data encoding="base64" compression="{each}">\n {packed(each)}\n</data>' for each in PACKERS),
        {"data": GIDS},
        *({"data": packed(each), "encoding": "base64", "compression": each} for each in PACKERS),
    ],
    ids=range(10),
)
def test_every_encoding_gives_the_same_walls(imported, data):
    if isinstance(data, str):
        text = tmx(f'<layer name="Walls" width="5" height="4">{data}</layer>')
    else:
        text = tmj({"type": "tilelayer", "name": "Walls", "width": 5, "height": 4} | data)
    assert imported(text, "a.tmx")[0].terrain == imported(tmx(tile_layer("Walls", *ROOM)), "b.tmx")[0].terrain


def test_chunks_are_joined_wherever_they_lie(imported):
    chunks = [
        {"x": x, "y": -16, "width": 2, "height": 2, "data": data} for x, data in ((-2, [1, 1, 1, 0]), (0, [1, 1, 0, 0]))
    ]
    as_json = json.loads(tmj({"type": "tilelayer", "name": "Walls", "chunks": chunks})) | {"infinite": True}
    written = "".join(
        f'<chunk x="{c["x"]}" y="-16" width="2" height="2">{str(c["data"])[1:-1]}</chunk>' for c in chunks
    )
    as_xml = tmx(f'<layer name="Walls"><data encoding="csv">{written}</data></layer>', 'infinite="1"')
    for text in (json.dumps(as_json), as_xml):
        mission, _said = imported(text, "a.tmx")
        assert (mission.size.xy, len(mission.terrain), solid(mission).area) == ((4, 2), 1, 5)


@pytest.mark.parametrize(
    ("layer", "tile", "read"),
    [
        ("World", '<tile id="0" type="Wall"/>', "wall"),
        ("World", '<tile id="0" class="water"/>', "water"),
        ("Ground", saying("collides", "true"), "wall"),
        ("World", saying("isSolid", "1"), "wall"),
        ("World", saying("blocked", ""), "wall"),
        ("World", saying("ge_collide", "true"), "wall"),
        ("World", saying("blocks_movement", "true"), "wall"),
        ("Hitboxes", "", "wall"),
        ("World", saying("walkable", "false"), "wall"),
        ("World", saying("type", "wall"), "wall"),
        ("Below Player", saying("collides", "true"), "wall"),
        ("Trees", saying("collides", "true"), "wall"),
        ("Trees", "", "wood"),
        ("Collision", "", "wall"),
        ("Above Player", saying("collides", "true"), None),
        ("Walls", saying("collides", "false"), None),
        ("Wall shadows", "", None),
        ("Coins", '<tile id="0"><objectgroup><object width="9" height="9"/></objectgroup></tile>', None),
        ("Floor", "", None),
    ],
)
def test_what_a_tile_is_read_as(imported, layer, tile, read):
    mission, _said = imported(tmx(tileset(tile) + tile_layer(layer, "1") + tile_layer("Houses", "..2")), "a.tmx")
    assert [kind for kind in kinds(mission) if kind != "building"] == [read] * bool(read)


def test_an_old_json_tileset_has_its_properties_apart(imported):
    old = {"firstgid": 1, "tileproperties": {"1": {"collides": True}}, "tiles": {"0": {"type": "water"}}}
    keys = json.loads(tmj({"type": "tilelayer", "width": 3, "height": 1, "data": [1, 0, 2]})) | {"tilesets": [old]}
    assert sorted(kinds(imported(json.dumps(keys), "a.json")[0])) == ["wall", "water"]


@pytest.mark.parametrize(
    ("flags", "bounds"),
    [
        (0, (0, 0, 0.75, 0.5)),
        (MIRRORED, (0.25, 0, 1, 0.5)),
        (UPSIDE_DOWN, (0, 0.5, 0.75, 1)),
        (TRANSPOSED, (0, 0, 0.5, 0.75)),
        (TRANSPOSED | MIRRORED, (0.5, 0, 1, 0.75)),
        (TRANSPOSED | UPSIDE_DOWN | 1 << 28, (0, 0.25, 0.5, 1)),
    ],
)
def test_a_tiles_shape_and_its_picture_are_flipped_with_it(imported, tmp_path, flags, bounds):
    (sheet := Image.new("RGB", (32, 32), "blue")).paste("red", (0, 0, 24, 16))
    sheet.save(tmp_path / "cave.png")
    tiles = '<image source="cave.png"/><tile id="0"><objectgroup><object width="24" height="16"/></objectgroup></tile>'
    mission, _said = imported(tmx(tileset(tiles) + one_tile(flags | 1)), "a.tmx")
    red = opened(mission.picture.data).getchannel("R").point(lambda value: value > 128).getbbox()
    assert (solid(mission).bounds, [side / 120 for side in red]) == (bounds, pytest.approx(bounds, abs=0.02))


def test_shapes_drawn_by_an_unsteady_hand_still_merge(imported):
    tiles = '<tile id="0"><objectgroup><object x="0.7" width="30.5" height="24"/></objectgroup></tile>'
    assert [
        len(piece.points) for piece in imported(tmx(tileset(tiles) + tile_layer("A", "1111")), "a.tmx")[0].terrain
    ] == [5]


@pytest.mark.parametrize("rows", [("1" * 9 + "2" + "1" * 10,), ("1" * 9 + "2" + "1" * 10,) * 2])
def test_a_door_tile_spans_its_gap(imported, rows):
    mission, _said = imported(tmx(tileset(saying("door", "true", 1)) + tile_layer("Walls", "." * 20, *rows)), "a.tmx")
    door = mission.terrain[-1]
    assert (kinds(mission), door.shape.bounds[::2], walks(mission, (2, 0.5), (2, 8))) == (
        ["wall", "wall", "door"],
        (9, 10),
        True,
    )


def test_an_island_stays_dry_whether_it_is_a_hole_or_is_painted_over_the_sea(imported):
    wall = tile_layer("Walls", "....1")
    for layers in (
        tile_layer("Water", "111", "1.1", "111"),
        tile_layer("Water", *["111"] * 3) + tile_layer("Sand", "..", ".2"),
    ):
        assert imported(tmx(layers + wall), "a.tmx")[0].ground.region("water").area == 8


def test_wall_tiles_that_objects_outline_are_not_doubled(imported):
    objects = '<objectgroup><object name="wall" width="96" height="32"/></objectgroup>'
    counts = [
        len(imported(tmx(tile_layer("Walls", *rows) + objects), "a.tmx")[0].terrain)
        for rows in (["111"], ["111", "...", "111"])
    ]
    assert counts == [1, 3]


@pytest.mark.parametrize(
    "text",
    [
        CAVE,
        tmx(tile_layer("Walls", *["12" * 10] * 10)),
        tmx(tile_layer("A", "1") + '<objectgroup><object width="64" height="64"/></objectgroup>'),
    ],
    ids=["no name", "floors among the walls", "one stray shape"],
)
def test_when_nothing_says_what_is_solid_it_is_asked(imported, text):
    with pytest.raises(Unanswered, match=r'(?s)--layer ".*=wall".*--tiles ".*:0-7,12=wall"'):
        imported(text, "a.tmx")


def test_the_question_names_a_missing_tileset_and_is_answered_by_layer_or_by_tile(imported):
    with pytest.raises(Unanswered, match="put “gone” in the map’s folder"):
        imported(tmx('<tileset firstgid="1" source="../gone.tsx"/>' + tile_layer("A", "1")), "a.tmx")
    answers = ({"layers": {"top": "wall"}}, {"tiles": {"0": "wall"}}, {"tiles": {"Cave:0-2": "wall", "cave:1": "skip"}})
    assert [solid(imported(CAVE, "a.tmx", **answer)[0]).area for answer in answers] == [1, 13, 13]


def test_tiles_are_painted_from_a_sheet_in_a_sibling_folder(imported, tmp_path):
    sheet = Image.new("RGB", (2 + 32 + 4 + 32 + 2, 36), "white")
    sheet.paste("red", (2, 2, 34, 34))
    sheet.paste("magenta", (38, 2, 70, 34))
    sheet.paste("blue", (38, 2, 54, 34))
    for folder in ("maps", "sets"):
        (tmp_path / folder).mkdir()
    sheet.save(tmp_path / "sets/cave.bmp")
    (tmp_path / "sets/cave.tsx").write_text(
        tileset('<image source="cave.bmp" trans="ff00ff"/>', 'margin="2" spacing="4"')
    )
    layers = (
        tile_layer("Walls", "111"),
        tile_layer("Top", "2"),
        tile_layer("Veil", ".2", keys='opacity="0.5"'),
        tile_layer("Draft", "..2", keys='visible="0"'),
    )
    mission, said = imported(tmx('<tileset firstgid="1" source="../sets/cave.tsx"/>' + "".join(layers)), "maps/a.tmx")
    image = Image.open(io.BytesIO(mission.picture.data))
    seen = [[round(value / 127) for value in image.getpixel((x, 60))] for x in (30, 90, 150, 270)]
    assert (seen, "were read: ../sets" in said) == ([[0, 0, 2], [2, 0, 0], [1, 0, 1], [2, 0, 0]], True)


def test_a_thick_wall_is_painted_as_masonry_and_the_room_within_it_is_not(imported):
    mission, _said = imported(
        tmx(tile_layer("Walls", "1111111", *["1.....1"] * 2, "1..1..1", *["1.....1"] * 2, "1111111")), "a.tmx"
    )
    solid, image = masonry(mission.terrain), Scenery(16).image(mission.ground)
    assert [solid.intersects(shapely.Point(x, 3.5)) for x in (0.5, 2, 3.5)] == [True, False, True]
    in_the_wall, in_the_room = (image.get_at((x, 56)) for x in (8, 32))
    assert abs(in_the_wall.g - in_the_wall.b) < 15 < in_the_room.g - in_the_room.b  # grey, and grass
