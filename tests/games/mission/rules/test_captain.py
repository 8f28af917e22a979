import pytest

from commandos.games.mission.queries.preview import approaching_cones
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, guard, near, options, wall

SCRIPT = "go 50 20; route north: go 24 2"
SCREEN = wall((0, 23), (60, 23))


def table(*pieces, script=SCRIPT, rules=("captain",), **keys):
    return Scene(
        options(*rules), guard(patrol=script), guard(50, 5, name="otto"), *(pieces or [commando(2, 38)]), **keys
    )


def held(scene):
    return scene.table.state.captain.held


def test_he_starts_with_one_order_earns_one_every_third_round_and_holds_two_at_most():
    scene = table()
    assert [held(scene.rounds(1)) for _round in range(6)] == [1, 1, 2, 2, 2, 2]


def test_he_earns_one_when_a_group_turns_attentif_and_not_for_a_second_noise():
    scene = table(SCREEN, commando(20, 26), script="").do("end / gate halt / end / fox walk 20 24")
    assert held(scene) == 1
    assert held(scene.do("end / gate halt / end / fox walk 20.5 24")) == 0


def test_he_gives_one_a_round_in_his_own_turn_to_a_group_that_is_not_in_alerte():
    scene = (
        table()
        .refuses("gate halt", "sentries’ turn")
        .rounds(2)
        .do("end / gate halt")
        .refuses("otto halt", "one order a round")
    )
    scene.do("end / end / otto halt / end / end").refuses("gate halt", "holds no order")
    table(commando(25, 20)).do("end").refuses("gate halt", "in Alerte")
    table(rules=()).do("end").refuses("gate halt", "only with the option")


def test_his_turn_waits_for_him_only_while_he_has_an_order_to_give():
    scene = table().do("end")
    assert (scene.game.automatic_order, str(scene.do("gate halt").game.automatic_order)) == (None, "end")
    assert str(table(rules=()).do("end").game.automatic_order) == "end"


@pytest.mark.parametrize(
    ("order", "poses"),
    [
        ("halt", [(24, 20, 90), (28, 20, 90)]),
        ("about", [(24, 20, 270), (28, 20, 90)]),
        ("switch north", [(24, 16, 0), (24, 12, 0)]),
    ],
)
def test_an_order_governs_the_next_turn_and_the_script_then_goes_on(order, poses):
    scene = table().do(f"end / gate {order} / end")
    assert (scene.hans.at.xy, scene.hans.facing) == (near(24, 20), 90)
    assert [(*map(round, scene.rounds(1).hans.at.xy), round(scene.hans.facing)) for _round in poses] == poses


def test_a_still_guard_faces_front_again_after_an_about_turn():
    scene = table(script="").do("end / gate demi-tour / end")
    assert [scene.rounds(1).hans.facing for _round in range(2)] == [270, 90]


def test_switch_names_one_of_the_groups_other_routes():
    table().do("end").refuses("gate switch nort", "Did you mean “north”").refuses("gate switch main", "already on")


def wary(dice=""):
    scene = table(SCREEN, commando(20, 26), script="", dice=dice).do("fox walk 20 24")
    scene.fox.at = Point(2, 38)
    return scene.do("end")


def test_an_attentif_group_searches_within_eight_of_its_last_noise():
    scene = wary().refuses("otto search 50 6", "Only an Attentif").refuses("gate search 20 15.9", "within 8″")
    assert scene.do("gate search 20 16 / end / end").hans.at.xy == near(20, 17)
    assert [scene.rounds(1).gate.activity for _round in range(2)] == ["returning", "following"]
    assert (scene.hans.at.xy, scene.hans.facing) == (near(20, 20), 90)


def test_no_order_overrides_the_answer_to_a_noise():
    scene = table(SCREEN, commando(20, 26), script="", dice="dice investigate 6").do(
        "end / gate halt / end / fox walk 20 24"
    )
    scene.fox.at = Point(2, 38)
    assert (scene.do("end").hans.at.y > 22, scene.gate.instruction) == (True, None)


def test_at_an_open_table_the_commandos_see_the_order_and_their_forecast_counts_it():
    scene = table(commando(14, 20)).do("end")
    assert approaching_cones(scene.game.copy().view(Side.PROTAGONIST)) == []
    view = scene.do("gate about / end").game.view(Side.PROTAGONIST)
    assert (view.groups["gate"].instruction.command, len(approaching_cones(view))) == ("about", 1)
    assert "Gate has the captain’s order: about turn." in scene.log


def test_under_fog_it_is_secret():
    def known(order):
        game = table(commando(14, 20), rules=("captain", "fog")).do(f"end / {order} / end").game
        view = game.view(Side.PROTAGONIST)
        return view.groups, view.captain, game.log(Side.PROTAGONIST), game.log(Side.ANTAGONIST)

    assert known("gate about")[:3] == known("")[:3]
    assert any(isinstance(event, CaptainOrdered) for event in known("gate about")[3])


def test_under_fog_he_earns_one_every_second_round():
    scene = Scene(options("captain", "fog"), guard(), commando(2, 2)).do("end / gate halt / end")
    assert [held(scene), held(scene.rounds(1)), held(scene.rounds(1)), held(scene.rounds(1))] == [0, 1, 1, 2]


def test_a_main_route_that_begins_on_the_spot_begins_at_the_post():
    scene = table(script="wait 1; route north: go 20 2").do("end / gate switch north / end").rounds(1)
    assert scene.do("end / gate switch main / end").hans.at.xy == pytest.approx((20, 12))
    assert scene.rounds(4).hans.at.xy == pytest.approx((20, 20))
