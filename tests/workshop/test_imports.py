"""Other tools' maps and lists, quirk by quirk."""

import json
import math
import random
import re
import struct
import zlib

import pytest

from commandos.core.errors import BadFile
from commandos.core.pictures import KEPT_SIDE, opened
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.mission.reader import check_scenario, load_scenario
from commandos.mission.scenario import Scenario
from commandos.workshop.imports import importer
from commandos.workshop.imports.importer import import_file, save_import
from commandos.workshop.imports.outcome import Choices
from commandos.workshop.rosters import load_roster
from tests.workshop.foreign import (
    HOST,
    HUT,
    RAVENS,
    SHEET,
    YARD,
    man,
    new_recruit,
    picture,
    portal,
    profile,
    ros,
    selection,
    tmj,
    tmx,
    uvtt,
    zipped,
)


@pytest.fixture
def imported(tmp_path):
    """What comes of it is also written, and must load back equal."""

    def take(content, name="map.dd2vtt", **choices):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        outcome = import_file(path, Choices(**choices))
        save_import(outcome, out := tmp_path / "out.toml")
        if isinstance(outcome.made, Scenario):
            assert (check_scenario(out), load_scenario(out).terrain) == ([], outcome.made.terrain)
        else:
            assert load_roster(out) == outcome.made
        return outcome.made, "\n".join(outcome.account.lines())

    return take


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


# Lists


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", new_recruit(*RAVENS)),
        ("a.ros", ros(*RAVENS)),
        ("a.rosz", ros(*RAVENS)),
        ("a.ROSZ", zipped(ros(*RAVENS))),
    ],
    ids=range(4),
)
def test_a_mordheim_warband_in_every_form(imported, name, content):
    roster, said = imported(content, name)
    wolf, marksmen = (each.fighter(roster.as_allies.armoury) for each in roster.fighters)
    assert [(str(each.name), each.count) for each in roster.fighters] == [("Wolf", 1), ("Marksmen", 2)]
    assert (wolf.stats.ws, wolf.stats.m, wolf.has("fear"), wolf.profile.points + 3) == (5, 7, True, 70)
    assert [(each.id, each.strength_bonus) for each in wolf.weapons] == [("sword", 0), ("moon_blade_1", 1)]
    assert (
        wolf.armour[0].save,
        marksmen.missiles[0].range,
        marksmen.missiles[0].strength,
        marksmen.profile.points,
    ) == (3, 8, 2, 25)
    assert all(words in said for words in ("M “2d6” → 7", "Rope & hook", "Leader", "Points: 120"))


def test_a_champion_is_one_of_his_unit_and_a_mount_is_left_out(imported):
    spears = selection("Spear", profile("Weapon", "Spear", R="Combat", S="S"), number=10)
    rank = selection(
        "Guard",
        man("Guard"),
        profile("Base", "Base", Base_Size="40x40"),
        spears,
        selection("Hand Weapon", number=10),
        selection("Horse", man("Horse", T="(+1)"), sort="mount"),
        sort="model",
        number=10,
        costs={"pts": 100},
    )
    roster, said = imported(
        new_recruit(
            selection("Guards", rank, selection("Sergeant", man("Sergeant", A=2), sort="crew", costs={"pts": 5}))
        ),
        "a.json",
    )
    fighters = [(each.count, each.fighter(roster.as_allies.armoury)) for each in roster.fighters]
    assert [(count, each.points, each.profile.size, [w.id for w in each.weapons]) for count, each in fighters] == [
        (1, 15, "big", ["spear"]),
        (9, 10, "big", ["spear"]),
    ]
    assert "on foot: Horse" in said


def test_sixth_edition_calls_its_movement_mv(imported):
    line = profile("Profile", "Orc", Mv=4, WS=3, BS=3, S=3, T=4, W=1, I=2, A=1, Ld=7)
    roster, _said = imported(
        ros(selection("Boyz", line, selection("Boy", sort="model", number=20), selection("Shields", number=20))),
        "a.ros",
    )
    assert [(each.count, each.armour) for each in roster.fighters] == [(20, ("shield",))]


def test_a_crusade_list_keeps_points_and_power_and_names_a_wrong_total(imported):
    roster, said = imported(ros(*HOST, costs=[{"name": "pts", "value": 801}]), "a.ros")
    assert [(each.points, each.power, each.lord_of_war) for each in roster.units] == [
        (110, 6, False),
        (90, 6, False),
        (600, 30, True),
    ]
    assert all(
        words in said for words in ("Power level: 42", "says 801, but its entries add up to 800", "Doctrine", "CP")
    )


def test_lord_of_the_rings_profiles(imported):
    line = {"Movement": '6"', "Fight": "4/3+", "Strength": 4, "Defense": 5, "Attack": 2, "Wounds": 2, "Courage": 4}
    archers = selection(
        "Archer",
        profile("Warrior", "Archer", **line | {"Movement": "12cm/5”", "Fight": "3/-"}),
        selection("Bow", number=4, costs={" Points": 4}),
        number=4,
        costs={" Points": 28},
    )
    hero = selection(
        "Marshal", profile("Hero", "Marshal", **line, Might=2, Will=1, Fate=1), archers, costs={" Points": 45}
    )
    marshal, archer = imported(new_recruit(hero), "a.json")[0].models
    assert (marshal.hero, marshal.move, marshal.fight, marshal.shoot, marshal.might, marshal.points) == (
        True,
        14,
        4,
        3,
        2,
        45,
    )
    assert (archer.hero, archer.move, archer.shoot, archer.count, archer.points, archer.wargear) == (
        False,
        12,
        0,
        4,
        8,
        ("Bow",),
    )


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(";", "\t").encode("utf-16"),
        ("\ufeffsep=;\n" + SHEET.replace(";", " ; ").replace("Nom ", "NOM ") + ";;;\n").encode(),
        'Name,Count,M,WS,BS,S,T,W,I,A,Ld,Weapons,Cost,Notes\nÉloi,2,4,4,3,3,3,1,3,1,8,"sword + bow",12.5,\n'.encode(),
    ],
    ids=range(5),
)
def test_a_warband_from_a_spreadsheet_however_it_was_saved(imported, saved):
    roster, said = imported(saved, "band.csv")
    [eloi] = roster.fighters
    assert (str(eloi.name), eloi.count, eloi.weapons, roster.profiles[0].stats.ws, "Columns: Notes" in said) == (
        "Éloi",
        2,
        ("sword", "bow"),
        4,
        True,
    )


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("TOTAL;2;70;4;4;4;3;3;1;3;1;7", "Totals: TOTAL"),
        (";Sous-total :;70", "Totals: Sous-total"),
        ("Penser aux flèches", "no stat line: Penser aux flèches"),
        ("Anne;0;35;4;4;4;3;3;1;3;1;7", "no figure: Anne"),
        ("---;---", ""),
    ],
)
def test_a_row_that_is_no_fighter_is_left_out_and_said(imported, row, says):
    roster, said = imported(f"{SHEET}\n{row}\n", "band.csv")
    assert ([str(each.name) for each in roster.fighters], says in said) == (["Éloi"], True)


def test_a_bracketed_title_row_is_not_taken_for_json(imported):
    assert len(imported(f"[Reikland];;\n{SHEET}", "band.csv")[0].fighters) == 1


def test_of_two_figures_the_first_counts_and_an_option_that_holds_others_is_reported(imported):
    gun = selection("Long gun", profile("Weapon", "Long gun", S=4, Range="8/16"))
    blade = selection("Moon sword", selection("Gem"))
    roster, said = imported(new_recruit(selection("Ogre", man("Ogre", S="3(4)"), gun, blade)), "a.json")
    assert (roster.profiles[0].stats.s, roster.weapons[0].range) == (3, 8)
    assert "“8/16” → 8" in said and "do not have: Moon sword, Gem" in said


def test_a_line_named_as_a_river_is_a_strip_and_light_woods_are_woods(imported):
    body = (
        '<objectgroup><object name="river" x="32" y="32"><polyline points="0,0 320,0"/></object>'
        '<object name="Light woods" x="32" y="96" width="64" height="64">'
        '<properties><property name="dense" value="no"/></properties></object></objectgroup>'
    )
    mission, said = imported(tmx(body), "v1.2 vale.tmx")
    assert [(piece.kind, piece.shape.area) for piece in mission.terrain] == [("water", 10), ("wood", 4)]
    assert (str(mission.name), "Custom properties: dense" in said) == ("v1.2 vale", True)


# Refusals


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
        ("a.pdf", "%PDF", "is not a Universal VTT map"),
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


_ODD = (
    "",
    "0",
    "-1",
    "1e308",
    "NaN",
    "null",
    "true",
    "[]",
    "{}",
    '"x"',
    "[[1]]",
    "9" * 5000,
    "0.000001",
    "\\u0000",
    "\\ud800",
    "<a/>",
    "&",
    '"',
    ";",
)


def mutated(data, chance):
    """A value swapped for an odd one, most often; or else some bytes lost, doubled or changed."""
    for _change in range(chance.randint(1, 3)):
        spans = [found.span() for found in re.finditer(rb'-?[0-9.]+|(?<=")[\w ]+(?=")|\{[^{}]*\}|\[[^\[\]]*\]', data)]
        start = chance.randrange(len(data) + 1)
        if spans and chance.random() < 0.8:
            start, end = chance.choice(spans)
            data = (
                data[:start]
                + chance.choice([chance.choice(_ODD).encode(), data[slice(*chance.choice(spans))]])
                + data[end:]
            )
        else:
            data = (
                data[:start]
                + chance.choice([b"", data[start : start + 30], chance.randbytes(2)])
                + data[start + chance.randint(0, 9) :]
            )
    return data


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
