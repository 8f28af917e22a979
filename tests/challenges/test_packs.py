"""What a pack holds, and what is refused in a stranger's."""

import io
import random
import zipfile
from contextlib import suppress
from functools import cache

import pytest
from attrs import evolve
from PIL import Image

from commandos.challenges import defence, limits
from commandos.challenges.pack import Label, make_pack, read_pack
from commandos.engine.errors import BadFile, Refusal
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.session.retries import Retries
from commandos.storage.archives import zipped
from commandos.storage.bundled_scenarios import shipped
from tests.challenges.scenes import DEFENCE, PICTURES, members_of, packed, raided, repacked
from tests.games.mission.checks import reloaded
from tests.marks import long

usual = cache(lambda: packed(pictures=True))


def refused(data, reason):
    with pytest.raises(BadFile, match=reason):
        read_pack(data, "x.commandos")


def test_it_holds_the_pictures_and_gives_the_same_defence_on_any_seed():
    pack = usual()
    assert [each.data for each in pack.scenario.pictures] == list(PICTURES.values())
    games = [pack.game(seed) for seed in range(6)]
    assert len({game.state.site for game in games}) == 1 and games[0].state.site.traps[0].xy == (24, 16)
    assert (games[0].table.figures["otto"].at.xy, games[0].bots, games[0].orders) == ((21, 4), {Side.ANTAGONIST}, [])
    assert packed(pictures=True).data == pack.data


@pytest.mark.parametrize("name", [name if name in ("farmyard", "evasion") else long(name) for name in shipped()])
def test_a_shipped_mission_comes_out_as_it_went_in_but_for_its_lessons(name):
    game = Mission(load_scenario(shipped()[name]))
    pack = make_pack(game, Label(), "x")
    stocked = {key: getattr(pack.scenario, key) for key in ("profiles", "weapons", "armour", "prices")}
    assert (pack.scenario, pack.game(1).state) == (evolve(game.scenario, lessons=(), **stocked), game.state)


@pytest.mark.parametrize("line", ["place otto 25 5", "patrol yard", "reset", "lift 24 16", "sell traps", "group emil"])
def test_the_raider_cannot_change_the_defence_even_after_a_reload(line):
    game = reloaded(packed().game(1))
    with pytest.raises(Refusal, match="cannot be changed"):
        game.apply(game.read(line))
    assert not game.can_undo


def test_a_rewind_and_a_restart_keep_the_defence_and_fix_no_die():
    game = reloaded(raided(packed(), "buy camouflage fox\nfox walk 4 11\nend\nend"))
    again = Retries(game, Side.PROTAGONIST, False).restarted()
    game.rewind(1, Side.PROTAGONIST)
    for each in (game, again):
        assert (each.orders, each.state.site) == (["buy camouflage fox", "ready"], usual().game(1).state.site)


@pytest.mark.parametrize("line", ["dice hit always 6", "buy camouflage fox", "fox walk 4 11", "end"])
def test_a_defence_holds_nothing_but_the_sentries_set_up(line):
    refused(repacked(usual(), defence=f"ready\n{line}".encode()), "defence.orders:2: A defence holds only")


def test_a_defence_that_misses_a_duty_is_not_packed():
    duty = [{"at": (29, 8), "every": 2}]
    assert packed(duty=duty, defence="").defence == ()
    with pytest.raises(Refusal, match="not ready"):
        packed(duty=duty, defence=DEFENCE)


def test_any_change_but_of_a_name_makes_it_another_pack():
    changes = [
        {"defence": ("21 4", "21 3")},
        {"mission": ("rounds = 4", "rounds = 5")},
        {"picture": PICTURES["table.png"]},
    ]
    assert usual().digest not in {read_pack(repacked(usual(), **each), "x").digest for each in changes}
    assert read_pack(repacked(usual(), pack=("Dora", "Zoé")), "x").digest == usual().digest


@pytest.mark.parametrize("name", ["../a.png", "/tmp/a.png", "C:\\a.png", "..\\a.png", "a/b.png", "run.py", "a.pickle"])
def test_no_member_has_a_path_or_is_anything_but_a_text_of_ours_or_a_picture(name):
    refused(zipped(members_of(usual().data) | {name: PICTURES["table.png"]}), "has no place in it")


def test_its_mission_names_no_picture_outside_it(tmp_path):
    (outside := tmp_path / "secret.png").write_bytes(PICTURES["table.png"])
    for name in (outside.as_posix(), "../secret.png"):
        with pytest.raises(BadFile, match=r"mission.toml:\d+: .* is not known here"):
            read_pack(repacked(usual(), mission=("picture-1.jpg", name)), str(tmp_path / "x.commandos"))


def test_what_inflates_past_a_limit_is_refused():
    members, blank = members_of(usual().data), bytes(7 * 2**20)
    refused(repacked(usual(), mission=b" " * (limits.LARGEST_TEXT + 1)), "mission.toml” is over the limit of 1 MB")
    refused(repacked(usual(), picture=bytes(8 * 2**20 + 1)), "over the limit of 8 MB")
    refused(zipped(members | {f"{n}.png": blank for n in range(3)}), "Unzipped, the file is over the limit of 20 MB")
    refused(bytes(limits.LARGEST_PACK + 1), "The file is over the limit of 20 MB")
    spare = {f"{n}.png": b"" for n in range(limits.MOST_MEMBERS - len(members))}
    assert read_pack(zipped(members | spare), "x")
    refused(zipped(members | spare | {"one_more.png": b""}), "over 100 files")


def test_a_method_that_inflates_without_bound_is_not_tried():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("pack.toml", bytes(1000))
    refused(file.getvalue(), "damaged")


def test_pixels_are_counted_before_any_picture_is_decoded():
    Image.new("1", (8000, 5001)).save(file := io.BytesIO(), "PNG")
    refused(repacked(usual(), picture=file.getvalue()), "over 40 million pixels")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"mission": None}, "lacks “mission.toml”"),
        ({"mission": b"a = " + b"[" * 5000}, "mission.toml:1: Brackets are nested"),
        ({"mission": ("[30, 18]", "[3000, 18]")}, r"mission.toml:\d+"),
        ({"picture": b"not a picture"}, "picture is damaged"),
        ({"pack": ("format = 1", "format = 2")}, "pack.toml:2: .*Update Commandos"),
        ({"pack": b'loot = [{ figure = "fox", pieces = ["halberd"] }]'}, "carries that loot"),
        ({"defence": b"ready\n" * 2001}, "defence.orders:2001: There are over 2000 orders"),
        ({"defence": b"place otto 99 99"}, "defence.orders:1"),
    ],
)
def test_a_fault_in_a_member_is_named(change, reason):
    refused(repacked(usual(), **change), reason)


def test_a_defence_has_only_so_long_to_be_laid(monkeypatch):
    data = usual().data
    monkeypatch.setattr(defence, "A_DEFENCE", limits.PlayLimit(2000, -1))
    refused(data, "defence.orders:1: These orders take over")


def test_a_mangled_file_is_refused_or_is_the_same_pack(mutations):
    chance, pack = random.Random(1), usual()
    for cut in (0, 30, len(pack.data) // 2, len(pack.data) - 1):
        refused(pack.data[:cut], "damaged")
    for _each in range(mutations):
        data = bytearray(pack.data)
        for _byte in range(3):
            data[chance.choice([chance.randrange(len(data)), -chance.randrange(1, 330)])] = chance.randrange(256)
        with suppress(BadFile):
            assert read_pack(bytes(data), "x").digest == pack.digest
