import pytest

from commandos.games.mission.rules.movement import SetOff
from tests.games.mission.scenes import Scene, commando, guard, near, options, piece, wall


@pytest.mark.parametrize(
    ("gait", "reach", "status"), [("crawl", 2, "prone"), ("walk", 4, "standing"), ("run", 8, "standing")]
)
def test_each_gait_goes_its_distance(gait, reach, status):
    scene = (
        Scene(commando(10, 10))
        .refuses(f"fox {gait} {10.01 + reach} 10", "can only go")
        .do(f"fox {gait} {10 + reach} 10")
    )
    assert (scene.fox.at.xy, scene.fox.status) == (near(10 + reach, 10), status)


def test_the_first_move_fixes_the_gait_and_the_posture():
    scene = Scene(commando(10, 10)).do("fox lie / fox stand / fox crawl 11 10")
    scene.refuses("fox walk 12 10", "fixed his gait").refuses("fox stand", "before he moves")
    assert scene.rounds().fox.prone
    assert not scene.do("fox walk 12 10").fox.prone


def test_the_way_round_a_wall_is_what_counts():
    scene = Scene(commando(10, 10), wall((11, 8), (11, 12))).refuses("fox walk 12 10", "That way takes 5.")
    assert scene.do("fox run 12 10").fox.turn.moved == pytest.approx(5.42, abs=0.06)


@pytest.mark.parametrize(("gap", "passes"), [(0.9, True), (0.75, False)])
def test_a_base_needs_a_gap_as_wide_as_itself(gap, passes):
    scene = Scene(commando(10, 10), wall((11, 0), (11, 9.6)), wall((11, 9.6 + gap), (11, 40)))
    if passes:
        assert scene.do("fox walk 12 10").fox.at.x == 12
    else:
        scene.refuses("fox walk 12 10", "No way")


def test_a_move_ends_on_the_table_and_clear_of_walls_friends_and_enemies():
    scene = Scene(commando(2, 10), commando(3, 10, "owl"), piece("building", (1, 11), (4, 13)), guard(2, 7, "north"))
    scene.refuses("fox walk -0.1 10", "off the table").refuses("fox walk 2 12", "no room").refuses(
        "fox walk 2 10.7", "no room"
    )
    scene.refuses("fox walk 3.5 10", "Owl stands there").refuses("fox walk 2 7.85", "Only a charge")
    assert scene.do("fox crawl 4 10").fox.turn.moved == pytest.approx(2)


def test_enemies_are_walked_round():
    scene = Scene(guard(alarm=4), commando(18.2, 20)).do("fox walk 21.8 20")
    assert 3.8 < scene.fox.turn.moved < 4


def test_a_figure_placed_against_a_wall_can_step_away():
    assert Scene(commando(10.8, 10), wall((11, 0), (11, 40))).do("fox walk 8 10").fox.at.xy == near(8, 10)


@pytest.mark.parametrize(
    ("alarm", "x", "screen", "runs"),
    [
        (4, 12, "", False),
        (4, 11.99, "", True),
        (1, 12, wall((15, 0), (15, 40)), True),
        (4, 12, wall((15, 0), (15, 40)), True),
    ],
)
def test_running_is_forbidden_within_eight_of_a_sentry_in_alerte_who_sees_him(alarm, x, screen, runs):
    scene = Scene(guard(alarm=alarm), commando(x, 20), screen)
    if runs:
        assert scene.do("fox run 5 20").fox.turn.moved > 0
    else:
        scene.refuses("fox run 5 20", "within 8").do("end").refuses("hans run 28 20", "within 8")


def test_an_order_of_a_later_phase_closes_the_earlier_ones_for_everyone():
    scene = Scene(commando(10, 10), commando(10, 12, "owl")).do("fox pebble 12 10")
    scene.refuses("owl walk 11 12", "phase is over").do("owl pebble 12 12")


def test_with_free_order_each_figure_has_phases_of_his_own():
    scene = Scene(options("free_order"), commando(10, 10), commando(10, 12, "owl")).do(
        "fox pebble 12 10 / owl walk 11 12"
    )
    scene.refuses("fox walk 11 10", "moves, then shoots")


def test_sides_take_turns():
    scene = Scene(commando(10, 10), guard(alarm=4)).refuses("hans walk 21 20", "not Hans’s turn")
    scene.do("end").refuses("fox walk 11 10", "not Fox’s turn")
    assert (scene.table.clock.round, scene.do("end").table.clock.round) == (1, 2)


def test_a_refused_first_order_leaves_the_set_up_open():
    scene = Scene(commando(10, 10), start=False).refuses("fox walk 50 10", "can only go")
    assert scene.game.in_set_up


def test_a_base_deployed_over_walls_does_not_step_through_one():
    scene = Scene(commando(10.2, 10), wall((10, 0), (10, 40)), wall((10.6, 0), (10.6, 40)))
    scene.refuses("fox walk 9 10", "No way").refuses("fox walk 12 10", "No way")


def test_a_stopped_move_is_logged_at_the_distance_covered():
    scene = Scene(guard(), commando(34, 20)).do("fox walk 30 20")
    assert [(event.to.xy, event.distance) for event in scene.events(SetOff)] == [(near(32, 20), pytest.approx(2))]
