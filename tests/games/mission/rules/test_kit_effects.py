"""What gear adds to a shot, and who is best at a bomb."""

import pytest

from commandos.games.mission.rules import bombs
from commandos.games.mission.state import Bomb
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, guard


@pytest.mark.parametrize(
    ("weapon", "gear", "bonus"),
    [("bow", ["hunting_arrows"], 1), ("crossbow", ["hunting_arrows"], 0), ("bow", ["hunting_arrows", "marksman"], 2)],
)
def test_what_is_added_to_a_shots_injury_roll(weapon, gear, bonus):
    scene = Scene(guard(), commando(10, 20, weapons=[weapon], gear=gear), dice="dice shoot 6 / dice wound 5")
    assert [each.score for each in scene.do("dice injury 1 / fox shoot hans").throws("injury")] == [1 + bonus]


def test_of_two_at_a_bomb_the_one_with_initiative_5_tries_before_the_one_with_4():
    sentries = guard(alarm=4, profile="skaven"), guard(21, 20, name="kurt", alarm=4, profile="elf")
    scene = Scene(*sentries, commando(55, 35), dice="dice defuse 5")
    scene.table.state.bombs = (Bomb(Point(20.5, 20), 9, ()),)
    scene.hans.steady = scene.kurt.steady = True
    bombs.defuse(scene.table)
    assert scene.table.state.bombs[0].state == "defused"
