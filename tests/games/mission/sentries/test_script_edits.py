"""A patrol script, changed a step at a time."""

import pytest

from commandos.engine.errors import Refusal
from commandos.games.mission.sentries import script_edits as edits
from commandos.games.mission.sentries.script import Back, Face, Sweep, Wait
from commandos.games.mission.sentries.script_notation import read_script
from commandos.geometry.plane import Point

ROUND = "wait 1; go 5 5; face north; wait 2; go 9 5; loop"
HERE = Point(7, 7)


def test_each_step_belongs_to_a_waypoint():
    script = read_script(ROUND)
    assert [edits.waypoint_of(script, number) for number in range(5)] == [0, 1, 1, 1, 2]
    assert [list(edits.stay(script, waypoint)) for waypoint in range(3)] == [[0], [1, 2, 3], [4]]
    assert [each.xy for each in edits.waypoints(script, HERE)] == [(7, 7), (5, 5), (9, 5)]


@pytest.mark.parametrize(
    ("before", "edit", "values", "after"),
    [
        ("", edits.with_waypoint, [HERE], "go 7 7; loop"),
        ("go 5 5", edits.with_waypoint, [HERE], "go 5 5; go 7 7"),
        ("go 5 5; back", edits.with_waypoint, [HERE], "go 5 5; go 7 7; back"),
        ("sweep north east", edits.with_waypoint, [HERE], "sweep north east 4; go 7 7; loop"),
        ("go 5 5", edits.with_step, [1, Sweep(0, 90)], "go 5 5; sweep north east"),
        ("wait 2; go 5 5", edits.with_step, [1, Wait(3)], "wait 5; go 5 5"),
        ("wait 98", edits.with_step, [1, Wait(3)], "wait 99"),
        ("go 5 5; wait 2", edits.with_step, [0, Wait(3)], "wait 3; go 5 5; wait 2"),
        ("face north; wait 1", edits.with_step, [1, Face(90)], "face east; wait 1"),
        (ROUND, edits.without_step, [1], "wait 1; go 9 5; loop"),
        (ROUND, edits.without_step, [2], "wait 1; go 5 5; wait 2; go 9 5; loop"),
        ("go 5 5; loop", edits.without_step, [0], ""),
        (ROUND, edits.without, [1], "wait 1; go 5 5; face north; go 9 5; loop"),
        ("go 5 5", edits.without, [0], "go 5 5"),
        ("go 5 5; loop", edits.ended, [Back()], "go 5 5; back"),
        ("go 5 5; loop", edits.ended, [None], "go 5 5"),
        ("go 5 5; wait 1", edits.with_waypoint_moved, [1, HERE], "go 7 7; wait 1"),
        ("go 5 5; wait 1; go 9 5", edits.with_waypoint_inserted, [1, HERE], "go 5 5; wait 1; go 7 7; go 9 5"),
        ("route b: go 5 5", edits.with_new_route, [], "route b: go 5 5; route c:"),
        (
            "route b:; route c:; on attentif: b; on round 3: b; on round 5: c",
            edits.without_route,
            ["b"],
            "route c:; on round 5: c",
        ),
        ("route b:; route c:; on attentif: c", edits.without_route, ["b"], "route c:; on attentif: c"),
    ],
)
def test_an_edit(before, edit, values, after):
    assert edit(read_script(before), *values) == read_script(after)


@pytest.mark.parametrize(
    ("pattern", "most"), [("wait {}", 99), ("scope {}", 99), ("sweep north east {}", 99), ("on round {}: main", 1000)]
)
def test_the_bounds_of_a_number_of_turns(pattern, most):
    for number in (1, most):
        read_script(pattern.format(number))
    for number in (0, most + 1):
        with pytest.raises(Refusal, match=f"1 to {most}"):
            read_script(pattern.format(number))


def test_a_script_has_200_steps_at_most_and_a_bare_wait_lasts_a_turn():
    assert read_script("wait;" * 200).steps == (Wait(1),) * 200
    with pytest.raises(Refusal, match="200 steps"):
        read_script("wait;" * 201)
