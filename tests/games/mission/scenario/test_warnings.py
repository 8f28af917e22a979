import pytest

from commandos.engine.errors import BadFile
from commandos.games.mission.scenario.reader import check_scenario, read_scenario
from tests.games.mission.scenes import commando, entry, group, guard, mission_text, objective, piece, sentry, wall, zone

RICH = entry("[allowance]", protagonist=100, antagonist=100)
FOX = commando(2, 20)


def warnings(tmp_path, *pieces):
    (path := tmp_path / "m.toml").write_text(mission_text(*pieces), encoding="utf-8")
    return [str(fault) for fault in check_scenario(path)]


def test_a_sound_mission_draws_no_warning(tmp_path):
    assert warnings(tmp_path, FOX, guard(), zone("in", (0, 0), (4, 40), kind="entry"), objective("kill_all")) == []


@pytest.mark.parametrize(
    ("pieces", "warning"),
    [
        (commando(2, 20, gear=["spy"]) + guard(), "budget is 0"),
        (RICH + commando(2, 20, gear=["spy", "brute"]), "only one specialist kit"),
        (RICH + commando(2, 20, gear=["torch"]), "other side’s list"),
        (group(*(sentry(20 + n, 20, name=f"man{n}") for n in range(6))), "5 figures at most"),
        (group(*(sentry(20 + n, 20, name=f"dog{n}", profile="warhound") for n in range(3))), "dogs is 2"),
        (RICH + guard(gear=["scope"]), "missile weapon"),
        (guard(patrol="scope 2"), "with a scope"),
        (guard(10, 20, "west") + zone("in", (0, 0), (4, 40), kind="entry"), "entry in round 1"),
        (RICH + entry("[defence]", traps=[(10, 10), (12, 10)]), "at least 4"),
        (FOX + wall((9, 9), (9, 12), id="gate") + objective("demolish", target="gate"), "cannot be met"),
        (FOX + zone("far", (70, 0), (80, 9)), "off the table"),
        (FOX + wall((2.1, 0), (2.1, 40)), "no room"),
        (FOX + commando(2.5, 20, "owl"), "overlap"),
    ],
)
def test_check_warns_of_what_is_played_all_the_same(tmp_path, pieces, warning):
    [found] = warnings(tmp_path, pieces)
    assert warning in found


def test_a_mission_may_state_its_own_limits(tmp_path):
    crowd = group(*(sentry(10 + n, 20, "west", f"man{n}") for n in range(6)))
    limits = entry("[limits]", group_size=6, clear_entry=False)
    assert warnings(tmp_path, limits, crowd, zone("in", (0, 0), (4, 40), kind="entry")) == []


@pytest.mark.parametrize(
    ("pieces", "mend"),
    [
        (entry("[prices]", lanten=3), "lantern"),
        (entry("[prices]", lantern=-1), "whole numbers"),
        (commando(2, 20, gear=["traps"]), "not carried"),
        (piece("wall", (1, 1), (2, 2), locked=True), "does not apply"),
        (piece("ladder", (1, 1), (2, 2)), "different heights"),
        (entry("[defence]", noisy_material=[[(1, 1)]]), "two ends"),
        (entry("[defence]", noisy_material=[[(70, 1), (76, 1)]]), "off the table"),
        (objective("leave"), "Nobody can leave"),
        (objective("steal", target="plans"), "plans"),
        (FOX + objective("rescue", target="fox"), "fox"),
        (objective("all", of=[{"kind": "round"}]), "“count” is missing"),
        (FOX + entry("[[defeat]]", kind="near", target="fox", figures=["fix"]), "fox"),
        (entry("[[weapon]]", id="hand_weapon"), "Choose another"),
    ],
)
def test_a_fault_in_the_defence_the_gear_or_an_objective_is_named(pieces, mend):
    with pytest.raises(BadFile, match=mend):
        read_scenario(mission_text(pieces))
