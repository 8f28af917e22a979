"""What is told of a group that is already in Alerte."""

import pytest

from commandos.engine.events import narrate
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import Trigger, fire
from tests.games.mission import checks
from tests.games.mission.scenes import KILL, Scene, commando, guard, options, wall

COMMANDOS, SENTRIES = Side
SCREEN = wall((15, 0), (15, 21))
OUT_OF_SIGHT = "fox crawl 14 20.5"


def log(game, side):
    return [line.text for event in game.log(side) if (line := narrate(event, game.view(side)))]


@pytest.mark.parametrize(("alarm", "is_told"), [(0, True), (3, True), (4, False)])
def test_a_noise_is_logged_up_to_the_one_that_raises_the_alarm(alarm, is_told):
    scene = Scene(SCREEN, guard(16, 10, alarm=alarm), commando(13, 10)).do("fox walk 13 11")
    assert len(scene.events(NoiseHeard)) == 1 and scene.hans.facing != 90
    assert any("hears footsteps" in line for line in log(checks.reloaded(scene.game), COMMANDOS)) is is_told


def test_under_fog_the_hunters_are_still_told_of_a_man_whom_they_cannot_see():
    scene = Scene(options("fog"), SCREEN, guard(16, 10, alarm=4), commando(13, 10)).do("fox walk 13 11")
    assert "Hans hears footsteps at 3″." in log(scene.game, SENTRIES)


def glimpsed(x, *more, alarm=0):
    """Fox sees Hans's back from the end of the wall, and crawls behind it."""
    scene = Scene(options("fog"), SCREEN, guard(x, 20.5, alarm=alarm), commando(14, 22), *more).do(OUT_OF_SIGHT)
    assert scene.game.view(COMMANDOS).is_out_of_sight("gate")
    return scene


def rouse(scene):
    """By something that the commandos know nothing of."""
    fire(scene.table, scene.gate, Trigger.BUMP)
    return scene.do("end")


def test_an_alerte_that_was_seen_is_remembered_after_a_reload():
    assert checks.reloaded(glimpsed(24, alarm=4).game).view(COMMANDOS).is_known_in_alerte("gate")
    assert not glimpsed(24, alarm=3).game.view(COMMANDOS).is_known_in_alerte("gate")


def test_a_shout_tells_of_it_within_earshot():
    game = checks.reloaded(rouse(glimpsed(26)).do("hans shout").game)
    assert game.view(COMMANDOS).is_known_in_alerte("gate")
    assert log(game, COMMANDOS)[-1] == "Gate: someone out of sight raises the alarm!"


@pytest.mark.parametrize(("x", "orders"), [(26, "end"), (26.1, "hans shout / end")])
def test_an_alerte_that_is_neither_seen_nor_heard_changes_nothing_for_the_commandos(x, orders):
    roused, calm = rouse(glimpsed(x)).do(orders), glimpsed(x).rounds()
    assert roused.gate.alert and not checks.differences(roused.game, calm.game, COMMANDOS)


def test_the_shout_of_a_group_never_seen_does_not_name_it():
    one, other = (
        Scene(options("fog"), SCREEN, guard(x, 10, name=name, alarm=4), commando(13, 10)).do(f"end / {name} shout")
        for x, name in ((20, "hans"), (22, "kurt"))
    )
    assert log(one.game, COMMANDOS)[-1] == "Someone out of sight raises the alarm!"
    assert not one.game.view(COMMANDOS).groups and not checks.differences(one.game, other.game, COMMANDOS)


def test_it_is_dropped_once_every_man_seen_of_the_group_is_dead():
    scene = Scene(options("fog"), guard(alarm=4), commando(10, 20, weapons=["bow"]), dice=KILL)
    assert scene.game.view(COMMANDOS).is_known_in_alerte("gate")
    assert not scene.do("dice shoot 6 / fox shoot hans").game.view(COMMANDOS).is_known_in_alerte("gate")
