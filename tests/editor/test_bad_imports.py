"""What an import refuses, and that damage gives a result or our own error."""

import json
import random
import struct
import zlib

import pytest

from commandos.editor.importers import importer
from commandos.engine.errors import BadFile
from tests.editor.foreign import (
    CAVE,
    HOST,
    HUT,
    RAVENS,
    SHEET,
    YARD,
    man,
    new_recruit,
    picture,
    profile,
    ros,
    scene,
    selection,
    tile_layer,
    tileset,
    tmj,
    tmx,
    uvtt,
    zipped,
)
from tests.editor.mutation import mutated


def _huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.dd2vtt", picture(), "plain picture"),
        ("a.dd2vtt", HUT[:400], r":\d+: The file is damaged here"),
        ("a.dd2vtt", HUT.replace('"x": 6', '"x": NaN'), "“line_of_sight.x” cannot be “nan”"),
        ("a.dd2vtt", HUT.replace('"x": 6', '"x": 1e999'), "cannot be “inf”"),
        ("a.dd2vtt", uvtt(size=(501, 10)), "Choose another scale"),
        (
            "a.dd2vtt",
            uvtt([[(n / 400, n % 2 * 9) for n in range(8000)], [(n / 400, 1 + n % 2 * 7) for n in range(4000)]]),
            "at most 10000 points",
        ),
        ("a.dd2vtt", '{"a":' + "[" * 100_000, "nested over 100"),
        ("a.tmx", "<a>" * 100_000, "nested over 100"),
        ("a.tmx", tmx("", 'orientation="isometric"'), ":2: Only an orthogonal"),
        ("a.tmx", YARD.replace('x="300"', 'x="3,5"'), ":7: “object.x” cannot be “3,5”"),
        ("a.tmx", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "never expanded"),
        ("a.ros", '<!DOCTYPE r [<!ENTITY a SYSTEM "secret.txt">]><roster>&a;</roster>', "never expanded"),
        ("a.rosz", zipped("x", "notes.txt"), "does not hold one .ros"),
        ("a.rosz", zipped(ros(*HOST))[:-30], "damaged"),
        ("a.owb.json", '{"name": "x"}', "Old World Builder"),
        (
            "a.json",
            new_recruit(selection("Spearmen", profile("Unit", "x", Attacks="3/1", Hits=3))),
            "no power level, and no stat line",
        ),
        ("a.bin", "Hello", "is not a Universal VTT map"),
        ("a.tmx", "\n\n<map>\n<a></map>", ":4: The file is damaged"),
        ("a.tmx", f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"x" * 999}">]><map>{"<a/>" * 99}</map>', "never expanded"),
        ("a.tmx", CAVE.replace("1,2,2,2,1,", ""), ":3: A layer’s tiles are damaged"),
        ("a.tmx", CAVE.replace('width="5" height="4"', 'width="5000" height="4000"'), "over 4000000 tiles"),
        ("a.json", scene(([1, 2, 3], {})), "“walls.c” cannot be"),
        ("a.json", scene(), "no wall on its table"),
        ("a.json", "%PDF-1.7\n\0", "This is a PDF, .* save the page"),
        ("a.dungeondraft_map", "{}", "a Dungeondraft project, .* as Universal VTT"),
        ("a.wonderdraft_map", "GCPF\0\0", "a Wonderdraft project"),
        ("a.json", '{"__header__": {}, "levels": []}', "LDtk"),
        ("a.json", '{"ogmoVersion": "3.4.0", "width": 8, "layers": []}', "Ogmo"),
        ("a.xml", '<tileset name="a"/>', "a Tiled tileset, .* one of the maps"),
        ("a.json", '{"tilewidth": 8, "tilecount": 4}', "a Tiled tileset"),
        ("a.json", '{"type": "world", "maps": []}', "a Tiled world"),
        ("a.json", '{"name": "Orc", "prototypeToken": {}}', "a Foundry actor"),
        ("a.catz", zipped("<catalogue/>", "a.cat"), "a BattleScribe catalogue"),
        ("a.ros", "<gameSystem/>", "a BattleScribe game system"),
        ("a.txt", '!dungeonalchemist {"walls": []}', "Roll20"),
        ("a.csv", SHEET.replace("CC;", ""), ":3: .* not in it: ws / cc"),
        ("a.csv", SHEET.replace(";", ","), ":4: This row has more cells"),
        ("a.csv", SHEET.replace("Éloi;2", "Éloi;deux"), ":4: “deux” is not a number"),
        ("a.csv", SHEET.replace("Éloi;2", "Éloi;0"), ":4: No row has both"),
        ("a.csv", SHEET.replace("Éloi;2", "Éloi;2,5"), ":4: “2,5” cannot be a count"),
        ("a.json", new_recruit(selection("Ogre", man("Ogre", S="NaN"))), "Ogre: “NaN” is not a number"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_what_is_refused_and_why(imported, name, content, says):
    with pytest.raises(BadFile, match=says):
        imported(content, name)


def test_sizes_are_judged_before_anything_is_unpacked(imported, monkeypatch):
    assert "over 100 million pixels" in imported(uvtt(image=_huge_png()))[1]
    monkeypatch.setattr(importer, "LARGEST_UNZIPPED", 2**20)
    with pytest.raises(BadFile, match="Unzipped, the file is over the limit of 1 MB"):
        imported(zipped(" " * (2**20 + 1)), "a.rosz")


ORIGINALS = {
    "a.dd2vtt": json.dumps(json.loads(HUT)).encode(),
    "a.tmx": YARD.encode(),
    "a.tmj": tmj(
        {
            "type": "objectgroup",
            "name": "walls",
            "objects": [
                {"x": 9, "y": 9, "width": 64, "height": 9, "ellipse": True},
                {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 90, "y": 0}, {"x": 0, "y": 90}]},
            ],
        }
    ).encode(),
    "b.tmx": tmx(
        tileset(
            '<tile id="0"><objectgroup><object x="2" width="20" height="30"/></objectgroup></tile><tile id="1" type="door"/>'
        )
        + tile_layer("Walls", "1121", "3..3", keys='offsetx="4"')
        + '<objectgroup><object name="start" x="40" y="40"/><object gid="1" x="99" y="99" width="8" height="64"/></objectgroup>',
        'infinite="1"',
    ).encode(),
    "scene.json": scene(
        ([0, 0, 500, 0], {"sight": 10}),
        ([500, 0, 500, 90], {"door": 1, "ds": 2}),
        lights=[{"x": 9, "y": 9}],
        padding=0.0,
    ).encode(),
    "a.ros": ros(*RAVENS).encode(),
    "a.rosz": zipped(ros(*HOST)),
    "a.json": new_recruit(*RAVENS).encode(),
    "b.json": new_recruit(*HOST).encode(),
    "a.csv": SHEET.encode(),
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_mutated_file_gives_a_result_or_our_own_error(imported, name, mutations):
    chance, outcomes = random.Random(name), set()
    for _mutation in range(mutations):
        try:
            outcomes.add(bool(imported(mutated(ORIGINALS[name], chance), name)))
        except BadFile as bad:
            assert "out.toml" not in str(bad)
            outcomes.add(False)
    assert False in outcomes
