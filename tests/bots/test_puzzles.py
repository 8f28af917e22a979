"""Tables on which any alarm loses, and only one trick avoids it. The veteran solves each, and the recruit none."""

from functools import partial

import pytest

from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.manner import LEVELS
from commandos.bots.mission.sentry import SentryBot
from commandos.bots.play import play_out
from commandos.editor.moving import mirrored, shifted
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Level, Side
from tests.bots.games import KILLER, QUIET_KILL, STEALTH, verbs
from tests.games.mission.scenes import (
    CALM_DICE,
    Scene,
    commando,
    entry,
    group,
    guard,
    objective,
    piece,
    sentry,
    wall,
    zone,
)
from tests.marks import long

FAR_END = zone("end", (27, 0), (30, 16)) + objective("reach", zone="end")
NO_ALARM, NO_KILL = entry("[[defeat]]", kind="alarm"), entry("[[defeat]]", kind="kills")
TRUE_PEBBLES = "dice shoot always 6 / dice pebble always 4"

PUZZLES = {
    # He fills the only gate, and faces out. He must be drawn off.
    "pebble": {
        "pieces": (
            piece("building", (20, 0), (21, 7), height=9) + piece("building", (20, 9), (21, 16), height=9),
            commando(17, 1, gear=["camouflage"]) + commando(14, 15, "owl", gear=["camouflage"]),
            guard(20.5, 8, "west"),
            NO_KILL,
        ),
        "dice": f"{TRUE_PEBBLES} / dice investigate always 6",
    },
    # They bar the lane, and turn about together: whoever was left would find the other.
    "charge": {
        "pieces": (
            piece("building", (13, 0), (26, 6.5), height=9) + piece("building", (13, 9.5), (26, 16), height=9),
            commando(12, 1, **KILLER) + commando(12, 15, "owl", **KILLER),
            group(
                sentry(12.6, 7.3), sentry(12.6, 8.7, name="otto"), patrol="face east; wait 1; face west; wait 1; loop"
            ),
        ),
        "dice": QUIET_KILL,
    },
    # In the lamp's light he sees a crawler across the chasm. In the dark he does not.
    "douse": {
        "pieces": (
            piece("chasm", (6, 0), (26, 7)) + piece("chasm", (6, 9), (26, 13)),
            piece("chasm", (6, 13), (15, 16)) + piece("chasm", (19, 13), (26, 16)),
            commando(2, 8),
            entry("[[light]]", at=(8, 8), dousable=True),
            guard(17, 14, "north"),
        ),
        "night": True,
    },
    # The watchman comes to the door while he is still wading, and would look in.
    "shut": {
        "pieces": (
            wall((10, 0), (10, 16), height=9) + piece("door", (10, 7), (10, 9), height=9),
            piece("chasm", (10.1, 0), (30, 7)) + piece("chasm", (10.1, 9), (30, 16)) + piece("swamp", (12, 7), (20, 9)),
            commando(9, 8, **KILLER),
            guard(7, 1, "north", patrol="go 7 8; face east"),
            NO_KILL,
        ),
    },
    # In armour he cannot swim.
    "row": {
        "pieces": (
            piece("water", (8, 0), (22, 16), deep=True),
            entry("[[boat]]", id="skiff", kind="rowboat", at=(9.6, 8), facing="east"),
            commando(2, 8, armour=["light_armour"]),
            guard(29, 1, "north"),
        ),
    },
}


MOVES = {"as drawn": lambda same: same, "mirrored": mirrored, "shifted": partial(shifted, east=0.3, south=0.5)}


def played(level, pieces, move="as drawn", dice="", **keys):
    scene = Scene(STEALTH, *pieces, FAR_END, NO_ALARM, size=(30, 16), rounds=20, **keys)
    scene.game = Mission(MOVES[move](scene.game.scenario))
    scene.do(CALM_DICE, dice, "ready / ready")
    play_out(scene.game, {Side.PROTAGONIST: CommandoBot(LEVELS[level]), Side.ANTAGONIST: SentryBot()})
    return scene


@pytest.mark.parametrize("move", ["as drawn", long("mirrored"), long("shifted")])
@pytest.mark.parametrize("trick", PUZZLES)
def test_the_veteran_solves_it_by_that_trick(trick, move):
    scene = played(Level.VETERAN, move=move, **PUZZLES[trick])
    assert (scene.game.winner, trick in verbs(scene)) == (Side.PROTAGONIST, True), scene.game.orders


@pytest.mark.parametrize("trick", PUZZLES)
def test_without_the_trick_it_is_lost(trick):
    assert played(Level.RECRUIT, **PUZZLES[trick]).game.winner is Side.ANTAGONIST
