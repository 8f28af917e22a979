"""A small mission to pack, and ways to tamper with a pack or a result."""

import io
import re
import zipfile

from commandos.challenges.defence import lay_defence
from commandos.challenges.pack import Label, make_pack
from commandos.challenges.raid import Raid
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.storage.archives import zipped
from tests.editor.foreign import picture
from tests.games.mission.scenes import commando, group, guard, mission_text, objective, options, sentry, wall, zone

PICTURES = {"table.png": picture(), "fox.jpg": picture("JPEG")}
DEFENCE = "place otto 21 4 west\npatrol yard wait 1; on alerte: guard 26 12\nbuy traps\nplace trap 24 16\n"
WALKS_OUT = "fox walk 3 14\nfox leave\nend\nend\n"
IS_SEEN = "fox run 11 8\n" + "end\n" * 8


def yard(*rules, pictures=False, **keys):
    """Fox can walk out at once. If he goes east, the men who look west see him."""
    return mission_text(
        options("captain", *rules),
        commando(
            5,
            12,
            stats={"w": 10, "t": 10},
            traits=["steadfast"],
            weapons=["sword"],
            **({"picture": "fox.jpg"} if pictures else {}),
        ),
        group(*(sentry(21, y, "west", name) for y, name in ((7, "hans"), (8.5, "kurt"), (10, "emil")))),
        guard(26, 8, "east", "otto", of="yard"),
        wall((8, 10), (8, 18)),
        zone("in", (0, 10), (6, 18), kind="entry"),
        zone("out", (0, 13), (4, 18), kind="exit"),
        objective("leave", count=1),
        **{"name": "The yard", "size": (30, 18), "rounds": 4, "allowance": {"antagonist": 200, "protagonist": 50}}
        | ({"picture": "table.png"} if pictures else {})
        | keys,
    )


def packed(*rules, defence=DEFENCE, seed=1, **keys):
    game = Mission(read_scenario(yard(*rules, **keys), pictures=PICTURES), seed)
    lay_defence(game, defence, "plan.orders")
    return make_pack(game, Label("Dora"), "yard.commandos")


def raided(pack, orders=IS_SEEN, seed=7):
    Raid(game := pack.game(seed)).play(orders, "raid.orders")
    return game


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(pack, /, **changes):
    """A member is named by its stem. None takes it out, and a pair replaces one text by another."""
    members = members_of(pack.data)
    for stem, change in changes.items():
        name = next(each for each in members if each.startswith(stem))
        members[name] = members[name].replace(*map(str.encode, change)) if isinstance(change, tuple) else change
    return zipped({name: data for name, data in members.items() if data is not None})


def forged(result, pattern, by):
    """With the number of the line that is changed."""
    found = re.search(pattern, text := result.decode(), re.MULTILINE)
    return (text[: found.start()] + by + text[found.end() :]).encode(), text.count("\n", 0, found.start()) + 1
