"""Other routes and standing orders."""

from commandos.bots.play import bot_for
from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import Trigger, fire
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, guard, near, wall

FAR = commando(2, 38)


def walked(scene, rounds):
    return [tuple(round(each) for each in scene.rounds(1).hans.at.xy) for _round in range(rounds)]


def test_on_round_makes_another_route_the_main_one_from_that_round():
    scene = Scene(guard(patrol="go 50 20; route north: go 28 2; on round 3: north"), FAR)
    forecast = Rehearsal(scene.game.view(Side.PROTAGONIST), 4)
    assert walked(scene, 4) == [(24, 20), (28, 20), (28, 16), (28, 12)]
    assert forecast.at(4).figures["hans"].at.xy == near(28, 12)


def test_another_route_loops_to_its_own_first_waypoint():
    scene = Scene(guard(patrol="route beat: go 24 20; go 28 20; loop; on round 1: beat"), FAR)
    assert walked(scene, 5) == [(24, 20), (28, 20), (24, 20), (28, 20), (24, 20)]


def wary(script):
    scene = Scene(guard(patrol=script), FAR).rounds(1)
    fire(scene.table, scene.gate, Trigger.HEAR_NOISE, 1)
    return scene


def test_on_attentif_leads_it_away_and_it_comes_back_to_where_it_left_off():
    scene = wary("go 50 20; route inner: go 24 12; on attentif: inner")
    assert walked(scene, 2) == [(24, 12), (24, 12)]
    fire(scene.table, scene.gate, Trigger.CALM_DOWN)
    assert (walked(scene, 3), scene.gate.route) == ([(24, 16), (24, 20), (28, 20)], "main")


def test_a_new_main_route_waits_until_the_group_has_calmed_down():
    scene = wary("wait 9; route inner: go 20 12; route late: go 40 12; on attentif: inner; on round 3: late")
    assert walked(scene, 3) == [(20, 12)] * 3
    fire(scene.table, scene.gate, Trigger.CALM_DOWN)
    assert walked(scene, 1) == [(24, 12)]


def test_no_standing_order_overrides_going_to_look():
    pieces = guard(patrol="route inner: go 20 2; on attentif: inner"), wall((0, 24), (60, 24)), commando(20, 27)
    scene = Scene(*pieces, dice="dice investigate 6").do("fox run 20 25")
    scene.fox.at = Point(2, 38)
    assert [y for _x, y in walked(scene, 4)] == [24, 24, 16, 8]


def test_the_bot_keeps_a_group_at_its_post_in_alerte():
    def after_a_turn(script):
        game = Scene(guard(alarm=4, patrol=script), commando(45, 20)).do("end").game
        game.apply(bot_for("mission", Side.ANTAGONIST).order(game.bot_view(Side.ANTAGONIST)))
        return game.state.figures["hans"].at.xy

    assert (after_a_turn("on alerte: guard 20 14"), after_a_turn("on alerte: hunt")) == (
        near(20, 14),
        near(28, 20, 0.1),
    )
