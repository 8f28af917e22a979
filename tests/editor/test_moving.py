"""A whole mission, mirrored or shifted, plays as it did."""

import pytest

from commandos.editor.moving import mirrored, shifted
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.sentries.script import Sweep
from tests.games.mission.scenes import commando, group, guard, mission_text, sentry, wall

SCRIPT = "watch kurt left; go 30 20; face northeast; wait 1; sweep northeast south 4; back"
SCENARIO = read_scenario(
    mission_text(
        commando(2, 2), wall((0, 30), (9, 30)), group(sentry(20, 20), sentry(19, 20, name="kurt"), patrol=SCRIPT)
    )
)


def poses(scenario):
    game, found = Mission(scenario), []
    for line in ["ready"] * 2 + ["end"] * 14:
        game.apply(game.read(line))
        found += [(*each.at.xy, each.facing) for each in game.table.figures.values() if each.group]
    return found


def test_mirrored_patrols_go_and_look_the_other_way():
    expected = [(SCENARIO.size.x - x, y, -facing % 360) for x, y, facing in poses(SCENARIO)]
    assert poses(mirrored(SCENARIO)) == [pytest.approx(each, abs=0.01) for each in expected]


@pytest.mark.parametrize("down", [False, True])
def test_mirrored_twice_it_is_as_it_was(down):
    assert mirrored(SCENARIO, down) != SCENARIO == mirrored(mirrored(SCENARIO, down), down)


def test_shifting_opens_no_gap_at_the_edge():
    moved = shifted(SCENARIO, 0.3, 0.5)
    assert [at.xy for at in moved.terrain[0].points] == [(0, 30.5), (9.3, 30.5)]
    assert poses(moved) == [pytest.approx((x + 0.3, y + 0.5, facing), abs=0.01) for x, y, facing in poses(SCENARIO)]


def test_a_mirrored_sweep_covers_the_mirrored_arc():
    scenario = read_scenario(mission_text(commando(2, 2), guard(patrol="sweep north east")))
    assert mirrored(scenario).groups[0].patrol.steps == (Sweep(0, 270, anticlockwise=True),)
