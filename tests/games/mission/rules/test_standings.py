"""When an objective is met, still open, or past meeting."""

import pytest

from commandos.games.mission.rules import objectives, wounds
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, piece

STORE = piece("building", (10, 10), (14, 14), id="store")
KILL_HANS = {"kind": "assassinate", "target": "hans"}
KILL_KURT = {"kind": "assassinate", "target": "kurt"}


def camp(*pieces):
    return Scene(guard(), guard(40, 20, name="kurt"), commando(5, 35), *pieces)


def standing(scene):
    return objectives.progress(scene.table, scene.table.scenario.objectives[0])


def test_a_demolition_is_open_while_a_sapper_is_left():
    scene = camp(STORE, objective("demolish", target="store"), commando(5, 5, "owl", gear=["sapper"]))
    assert standing(scene) == "open"
    wounds.put_out(scene.table, scene.owl)
    assert standing(scene) == "failed"


def test_a_target_who_has_not_been_seen_may_still_be_killed():
    scene = camp(objective(**KILL_HANS))
    del scene.table.figures["hans"]
    assert standing(scene) == "open"


@pytest.mark.parametrize(
    ("kind", "dead", "by_mishap", "stands"),
    [
        ("all", "hans", False, "open"),
        ("all", "hans kurt", False, "met"),
        ("all", "hans kurt", True, "met"),
        ("any", "", False, "open"),
        ("any", "kurt", True, "met"),
        ("not", "", False, "met"),
        ("not", "kurt", False, "failed"),
        ("not", "kurt", True, "met"),
    ],
)
def test_a_death_by_mishap_may_serve_the_commandos_and_never_counts_against_them(kind, dead, by_mishap, stands):
    scene = camp(objective(kind, of=[KILL_HANS, KILL_KURT]))
    for victim in (getattr(scene, name) for name in dead.split()):
        with wounds.mishap(victim, by_mishap):
            wounds.put_out(scene.table, victim)
    assert standing(scene) == stands


def test_one_friend_is_enough_for_a_bound_captive():
    duke = entry("[[captive]]", id="duke", profile="human", at=(7, 35), kind="bound")
    assert standing(camp(duke, objective("rescue", target="duke"))) == "met"
