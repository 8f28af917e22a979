"""The captain's orders, as the sentries' bot gives them."""

import pytest

from commandos.bots.mission.captaincy import best_order
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Captain
from commandos.geometry.plane import Point
from tests.bots.games import turn
from tests.games.mission.scenes import Scene, commando, corpse, entry, guard, objective, options, wall


def plans(x, y):
    return entry("[[item]]", id="plans", at=(x, y)) + objective("steal", target="plans")


def orders(*pieces, held=1):
    scene = Scene(options("captain"), *pieces).do("end")
    scene.table.state.captain = Captain(held)
    return turn(scene.game)[:-1]


@pytest.mark.parametrize(("x", "given"), [(8.5, ["gate about"]), (7.5, [])])
def test_it_turns_a_sentry_round_only_if_he_would_then_see_the_commando(x, given):
    assert orders(guard(), commando(x, 20)) == given


def test_it_turns_him_towards_a_body():
    assert orders(guard(), corpse(15, 20), commando(58, 2)) == ["gate about"]


def test_it_halts_a_patrol_to_shut_the_lull_that_he_is_about_to_use():
    passing = guard(patrol="wait 1; go 20 38")
    assert orders(passing, commando(27, 10), plans(27, 30)) == ["gate halt"]


def test_it_changes_to_a_route_that_would_find_him():
    assert orders(guard(patrol="wait 9; route north: go 20 2"), commando(20, 6)) == ["gate switch north"]


@pytest.mark.parametrize(("held", "y", "count"), [(1, 6, 0), (2, 6, 1), (2, 1, 0)])
def test_with_a_full_hand_it_upsets_the_timetable_of_a_group_near_him(held, y, count):
    assert len(orders(guard(patrol="go 50 20"), commando(24, y), held=held)) == count


def heard_under_fog(script, then):
    """Hans has heard Fox behind a wall, which ends at 24 23."""
    pieces = wall((0, 23), (24, 23)), guard(patrol=script), commando(20, 27), commando(*then, name="owl")
    scene = Scene(options("captain", "fog"), plans(34, 26), *pieces).do("fox walk 20 23.6")
    assert scene.events(NoiseHeard)
    scene.fox.at = Point(then[0], then[1] + 2)
    return scene.do("end").game


def test_under_fog_it_searches_between_the_last_noise_and_the_objective():
    game = heard_under_fog("", (2, 36))
    order = game.read(turn(game)[0])
    assert (order.word, 20 < order.at.x <= 28, order.at.y > 23) == ("search", True, True)


def test_under_fog_it_changes_to_a_route_that_watches_the_threatened_place():
    script = "face north; wait 9; route yard: go 26 22; face south; wait 1; go 26 27; face west; wait 9"
    game = heard_under_fog(script, (2, 36))
    game.table.groups["gate"].last_noise_at = Point(5, 5)  # too far off for a search
    assert turn(game)[0] == "gate switch yard"


def test_under_fog_moving_a_hidden_commando_changes_none_of_its_orders():
    games = [heard_under_fog("", place) for place in ((2, 36), (16, 25), (14, 18))]
    assert all(game.bot_view(Side.ANTAGONIST).for_the_captain is None for game in games)
    first, *others = map(turn, games)
    assert others == [first, first] != [["end"], ["end"]]


def test_what_the_captain_sees_does_not_guide_the_men_in_alerte():
    def moves(y):
        pieces = wall((30, 0), (30, 34), height=9), guard(alarm=4), guard(45, 20, name="otto"), commando(40, y)
        lines = turn(Scene(options("captain"), plans(5, 5), *pieces).do("end").game)
        return [line for line in lines if line.startswith("hans")], "otto about" in lines

    (near, turned), (far, turned_for_nothing) = moves(20), moves(2)
    assert (near == far != [], turned, turned_for_nothing) == (True, True, False)


def test_his_whim_varies_an_idle_order_with_the_game_but_never_forgoes_a_telling_one():
    def given(commando_at, held):
        scene = Scene(options("captain"), guard(patrol="go 50 20"), commando(*commando_at)).do("end")
        scene.table.state.captain = Captain(held)
        return {str(best_order(scene.game.view(Side.ANTAGONIST), taste)) for taste in range(12)}

    assert {"gate halt", "gate about"} <= given((24, 6), held=2)
    assert given((14, 20), held=1) == {"gate about"}
