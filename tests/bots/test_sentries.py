"""The sentries' bot."""

import pytest

from commandos.bots.mission.sentry import SentryBot
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.bombs import DefusingTried
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from tests.bots.games import turn
from tests.games.mission.scenes import Scene, commando, entry, group, guard, objective, options, piece, sentry, wall

SCREEN = wall((30, 0), (30, 34), height=9)


def alarmed(*pieces, **keys):
    """At the start of the sentries' first turn."""
    scene = Scene(*pieces, start=False, **keys)
    scene.game.seat_bots(Side.ANTAGONIST)
    return scene.do("ready / ready / end")


@pytest.mark.parametrize("fog", [(), ("fog",)])
def test_moving_a_commando_that_it_cannot_perceive_changes_nothing(fog):
    def orders(*place):
        band = group(sentry(20, 20), sentry(21, 21, name="otto", weapons=["bow"]), alarm=4)
        scene = alarmed(options(*fog), SCREEN, band, commando(10, 4), commando(*place, name="owl"))
        return turn(scene.game)

    assert orders(31, 20) == orders(55, 5) != ["end"]


def test_it_is_not_told_of_a_hidden_commando_at_an_open_table():
    scene = alarmed(SCREEN, guard(20, 20, alarm=4), commando(31, 20))
    assert (
        "fox" in scene.game.view(Side.ANTAGONIST).figures,
        "fox" in scene.game.bot_view(Side.ANTAGONIST).figures,
    ) == (True, False)


@pytest.mark.parametrize(("x", "shouts"), [(8.5, True), (2, False)])
def test_it_shouts_if_that_wakes_anyone(x, shouts):
    scene = alarmed(SCREEN, guard(20, 20, alarm=4), guard(x, 20, "west", name="otto"), commando(50, 20))
    assert ("hans shout" in turn(scene.game)) is shouts


def test_it_charges_whom_it_can_and_shoots_whom_it_cannot():
    band = group(sentry(20, 20), sentry(10, 20, name="otto", weapons=["crossbow"]), alarm=4)
    lines = turn(alarmed(band, commando(26, 20), commando(10, 35, name="owl")).game)
    assert lines == ["hans charge fox run", "otto shoot owl crossbow", "end"]


def test_it_goes_to_where_he_was_last_seen_and_then_searches():
    scene = alarmed(SCREEN, guard(4, 36, alarm=4), commando(28, 30), dice="dice climb always 1")
    turn(scene.game)
    scene.do("fox run 31 35", "end")
    scene.fox.at = Point(58, 1)  # far out of sight, wherever they look
    scene.game.memories[Side.ANTAGONIST].visible = frozenset()
    places = []
    for _round in range(4):
        turn(scene.game)
        places.append(scene.hans.at)
        scene.fox.hidden = True
        scene.do("end")
    assert min(place.distance(Point(31, 35)) for place in places) < 6
    assert len(set(places)) == 4


def test_it_goes_towards_the_noise_that_woke_it():
    scene = Scene(SCREEN, guard(27, 20, "west", alarm=3), commando(34, 12), start=False)
    scene.game.seat_bots(Side.ANTAGONIST)
    scene.do("fox run 32 19 / end")
    [clue] = scene.game.bot_view(Side.ANTAGONIST).clues
    assert (clue.round, clue.at.x > 30, turn(scene.game)[0].split()[1]) == (1, True, "run")


def test_it_defuses_a_bomb():
    scene = Scene(
        SCREEN,
        guard(20, 20, "north", alarm=4),
        commando(29.5, 20, gear=["sapper"]),
        dice="dice nerve always 1 / dice defuse always 1",
    )
    scene.game.seat_bots(Side.ANTAGONIST)
    scene.do("fox plant 5")
    scene.fox.at = Point(58, 1)
    for _round in range(2):
        scene.do("end")
        turn(scene.game)
    assert [event.defused for event in scene.events(DefusingTried)] == [True]


def test_one_in_three_guards_the_objective_while_the_others_give_chase():
    band = group(sentry(20, 20), sentry(21, 20, name="otto"), sentry(22, 20, name="kurt"), alarm=4)
    prize = entry("[[item]]", id="plans", at=(14, 20)) + objective("steal", target="plans")
    scene = alarmed(band, prize, commando(50, 20))
    turn(scene.game)
    assert (scene.hans.at.x < 17, scene.otto.at.x > 26, scene.kurt.at.x > 26) == (True, True, True)


def test_the_man_to_be_killed_keeps_away():
    scene = alarmed(guard(20, 20, alarm=4), commando(26, 20), objective("assassinate", target="hans"))
    turn(scene.game)
    assert scene.hans.at.x < 17


def test_a_marksman_keeps_his_tower():
    tower = piece("tower", (18, 18), (22, 22)) + piece("ladder", (17.3, 20), (18.6, 20))
    assert turn(alarmed(tower, guard(20, 20, alarm=4, on="roof", weapons=["sling"]), commando(50, 20)).game) == ["end"]


def test_a_bot_that_takes_over_knows_what_the_sentries_have_seen():
    scene = Scene(SCREEN, guard(20, 36), commando(34, 36))
    scene.do("fox walk 31.5 36 / fox walk 31.5 34.6 / end / end / fox walk 31.5 31 / end")
    view = scene.game.bot_view(Side.ANTAGONIST)
    assert ("fox" in view.figures, [each.figure.id for each in view.sightings]) == (False, ["fox"])


def test_a_reopened_game_goes_on_just_the_same():
    scene = alarmed(SCREEN, guard(20, 36, alarm=4), commando(31, 36))
    turn(scene.game)
    scene.do("fox walk 31.5 32.2 / end")
    reopened = Mission.structure(scene.game.unstructure())
    assert (reopened.bots, turn(reopened, SentryBot())) == ({Side.ANTAGONIST}, turn(scene.game))
