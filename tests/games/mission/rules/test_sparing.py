"""Missions in which nobody is to be killed: what counts as a kill, and holding one's blows."""

import pytest

from commandos.games.mission.queries.attack_odds import charge_odds, melee_odds
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.scenario.schema import Side
from tests.games.mission.scenes import KILL, Scene, commando, entry, guard, objective, piece

NO_KILL = entry("[[defeat]]", kind="kills", when="at_once")
TOWER = piece("tower", (18, 18), (22, 22))
HANS_MISSES = "dice hit 1"


def mobbed(*pieces, before="", **keys):
    """Hans charges Fox, whose every blow would kill."""
    scene = Scene(guard(alarm=4), commando(24, 20, **keys), *pieces, dice=f"{KILL} / {HANS_MISSES}")
    return scene.do(before, "end / hans charge fox / end")


@pytest.mark.parametrize(
    "condition",
    [
        NO_KILL,
        entry("[[defeat]]", kind="assassinate", target="hans"),
        entry("[[defeat]]", kind="kill_all"),
        objective(
            "all",
            of=[{"kind": "not", "of": [{"kind": "assassinate", "target": "hans"}]}, {"kind": "round", "count": 9}],
        ),
    ],
    ids=range(4),
)
def test_a_sentry_who_falls_by_himself_loses_the_commandos_nothing(condition):
    scene = Scene(TOWER, guard(21.5, 20, on="roof", alarm=4), commando(50, 35), condition, dice=KILL)
    scene.do("end / dice jump 6 / hans jump 23 20 / end")
    assert (scene.hans.is_corpse, scene.game.winner) == (True, None)


def test_his_fall_is_no_kill_and_leaves_the_others_enough():
    pieces = guard(21.5, 20, on="roof", alarm=4), guard(50, 30, name="otto"), commando(48, 30)
    scene = Scene(TOWER, *pieces, objective("kills", count=2), dice=KILL)
    assert scene.do("end / dice jump 6 / hans jump 23 20 / end").game.winner is None
    assert scene.do("fox charge otto / end / end").game.winner is Side.PROTAGONIST


def test_one_who_is_shot_off_a_roof_is():
    scene = Scene(TOWER, guard(21.5, 20, on="roof", alarm=4), commando(30, 20, weapons=["bow"]), NO_KILL, dice=KILL)
    scene.do("dice shoot 6 / dice injury 1 / dice edge 6 / fox shoot hans")
    assert (len(scene.throws("fall")), scene.game.winner) == (1, Side.ANTAGONIST)


def test_a_commando_who_falls_by_himself_is_still_a_loss():
    scene = Scene(TOWER, commando(21.5, 20, on="roof"), entry("[[defeat]]", kind="losses", when="at_once"), dice=KILL)
    assert scene.do("dice jump 6 / fox jump 23 20").game.winner is Side.ANTAGONIST


@pytest.mark.parametrize(
    ("condition", "spared"),
    [
        ("", False),
        (NO_KILL, True),
        (entry("[[defeat]]", kind="kills", count=2), False),
        (entry("[[defeat]]", kind="assassinate", target="hans"), True),
        (objective("not", of=[{"kind": "kills"}]), True),
        (objective("kills"), False),
    ],
)
def test_he_holds_his_blows_unasked_just_where_a_kill_would_lose(condition, spared):
    scene = mobbed(condition)
    assert (scene.hans.in_play, "Fox holds his blows, and spares Hans." in scene.log) == (spared, spared)


def test_his_orders_override_that():
    assert mobbed(NO_KILL, before="fox strike").game.winner is Side.ANTAGONIST
    assert mobbed(before="fox spare").hans.in_play


def test_he_fires_nothing_at_whom_he_spares():
    scene = mobbed(NO_KILL, before="fox cock", weapons=["hand_crossbow", "pistol"])
    assert (scene.throws("shoot"), len(scene.throws("hit"))) == ([], 1)


def test_he_still_parries():
    scene = Scene(guard(alarm=4), commando(24, 20, weapons=["sword"]), NO_KILL, dice="dice hit 4 / dice parry 5")
    assert scene.do("end / hans charge fox / end").throws("parry")[0].passed


def test_he_stops_at_the_last_kill_that_the_mission_allows():
    foes = guard(alarm=4), guard(28, 20, name="otto", alarm=4)
    scene = Scene(*foes, commando(24, 20, stats={"a": 2, "i": 5}), entry("[[defeat]]", kind="kills", count=2))
    scene.do("dice hit always 1 / end / hans charge fox / otto charge fox / end", KILL, "dice hit 6 1")
    scene.do("fox fight hans otto")
    assert (scene.hans.in_play, scene.otto.in_play, "Fox holds his blows, and spares Otto." in scene.log) == (
        False,
        True,
        True,
    )


def test_he_gives_no_parting_blow_to_one_who_breaks():
    scene = Scene(guard(alarm=4), commando(24, 20), commando(24, 21, "owl"), NO_KILL, dice=f"{KILL} / {HANS_MISSES}")
    scene.do("dice all_alone 6 6 / dice notice 6 / fox charge hans / owl charge hans / dice hit 1 1 / end / end")
    assert (scene.hans.in_play, scene.hans.fleeing) == (True, True)


@pytest.mark.parametrize(("order", "spared"), [("", True), ("fox strike", False)])
def test_the_odds_shown_are_those_of_the_blows_that_he_will_strike(order, spared):
    scene = Scene(guard(alarm=4), commando(24, 20), NO_KILL).do(order)
    before = charge_odds(scene.game.view(Side.PROTAGONIST), Charge("fox", "hans"))
    engaged = melee_odds(scene.do("fox charge hans").game.view(Side.PROTAGONIST), "fox", "hans")
    assert [each.outcomes["unharmed"] == 1 for each in (before, engaged)] == [spared, spared]


def test_a_sentry_cannot_hold_his_blows():
    Scene(guard(alarm=4), commando(50, 20)).do("end").refuses("hans spare", "Only commandos")
