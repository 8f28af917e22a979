from pathlib import Path

import pytest
from transitions import MachineError

from commandos.games.mission.sentries import vigilance
from commandos.games.mission.sentries.diagram import mermaid
from commandos.games.mission.sentries.vigilance import AlarmChanged, GroupModel, Trigger
from commandos.games.mission.state import Vigilance
from tests.games.mission.scenes import Scene, commando, corpse, group, guard, sentry, wall

SCREEN = wall((22, 0), (22, 40))


@pytest.mark.parametrize(
    ("before", "points", "state", "after"),
    [
        (0, 1, "attentif", 1),
        (0, 2, "attentif", 2),
        (2, 1, "attentif", 3),
        (3, 1, "alerte", 4),
        (2, 2, "alerte", 4),
        (3, 2, "alerte", 4),
    ],
)
def test_noises_add_points_up_to_four(before, points, state, after):
    scene = Scene(guard(alarm=before))
    vigilance.fire(scene.table, scene.gate, Trigger.HEAR_NOISE, points)
    assert (scene.gate.state, scene.gate.alarm) == (state, after)
    assert [(event.state, event.alarm) for event in scene.events(AlarmChanged)] == [(state, after)]


@pytest.mark.parametrize("trigger", Trigger)
def test_nothing_leaves_alerte(trigger):
    scene = Scene(guard(alarm=4))
    vigilance.fire(scene.table, scene.gate, trigger, 1)
    assert (scene.gate.state, scene.gate.alarm, scene.events(AlarmChanged)) == (Vigilance.ALERTE, 4, [])


@pytest.mark.parametrize(
    ("die", "rounds", "alarm"), [(1, 2, 2), (1, 3, 1), (2, 3, 2), (2, 4, 1), (1, 4, 0), (6, 7, 2), (6, 8, 1)]
)
def test_a_point_fades_on_a_die_strictly_below_the_rounds_since_the_last_noise(die, rounds, alarm):
    scene = Scene(guard(alarm=2), dice=f"dice decay always {die}").rounds(rounds)
    assert (scene.gate.alarm, scene.gate.state) == (alarm, "attentif" if alarm else "patrouille")


def test_a_new_noise_restarts_the_count():
    scene = Scene(guard(alarm=1), SCREEN, commando(25, 20), dice="dice decay always 1").rounds(1)
    assert scene.do("fox walk 23.5 20").rounds(2).gate.alarm == 2
    assert scene.rounds(1).gate.alarm == 1


def test_an_alert_cascades_at_once_through_those_who_see_each_other():
    scene = Scene(
        guard(10, 20, name="otto"), guard(1, 20, name="kurt"), guard(), guard(1, 30, name="ulf"), commando(25, 20)
    )
    assert [event.group for event in scene.events(AlarmChanged)] == ["gate", "otto", "kurt"]
    assert "Otto sees Hans, who is in Alerte, at 10″; his limit is 12″." in scene.log


def test_one_member_seeing_alerts_the_whole_group():
    scene = Scene(group(sentry(20, 20, "west"), sentry(21, 20, "east", "kurt")), corpse(25, 20))
    assert scene.gate.alert


@pytest.mark.parametrize(("x", "alert"), [(32, True), (32.1, False)])
def test_a_shout_alerts_within_twelve_through_walls(x, alert):
    scene = Scene(guard(alarm=4), SCREEN, guard(x, 20, name="kurt")).do("end / hans shout")
    assert scene.table.groups["kurt"].alert is alert


def test_a_shout_is_not_relayed_in_the_same_turn():
    scene = Scene(guard(alarm=4), SCREEN, guard(30, 20, name="kurt")).do("end / hans shout")
    scene.refuses("kurt shout", "a shout woke it").do("end / end / kurt shout")
    assert "Kurt raises the alarm!" in scene.log


def test_a_group_shouts_once_a_turn_even_after_running():
    scene = Scene(group(sentry(20, 20), sentry(20, 21, name="kurt"), alarm=4)).do("end / hans run 27 20 / hans shout")
    scene.refuses("kurt shout", "once a turn")


def test_a_group_that_is_not_in_alerte_takes_no_orders():
    Scene(guard(alarm=3)).do("end").refuses("hans shout", "follows his patrol script").refuses(
        "hans walk 21 20", "script"
    )


def test_the_documented_diagram_is_the_machine():
    assert mermaid() in Path("docs/architecture.md").read_text(encoding="utf-8")


def doing(scene):
    return GroupModel(scene.table, scene.gate).state


def test_the_machine_leads_a_group_to_a_noise_and_back():
    scene = Scene(guard(), SCREEN, commando(25, 20), dice="dice investigate 6")
    went = [doing(scene), doing(scene.do("fox walk 23.5 20"))]
    scene.fox.at = scene.fox.at._replace(x=50.0)
    went += [doing(scene.rounds(1)) for _round in range(3)]
    assert went == [
        "patrouille_following",
        *(f"attentif_{each}" for each in ("going", "looking", "returning", "following")),
    ]


def test_a_group_that_calms_down_on_its_way_goes_on_to_the_noise():
    scene = Scene(guard(alarm=1))
    GroupModel(scene.table, scene.gate).fire("investigate")
    vigilance.fire(scene.table, scene.gate, Trigger.CALM_DOWN)
    assert doing(scene) == "patrouille_going"


def test_a_group_is_roused_for_the_rest_of_the_turn_in_which_it_is_alerted():
    scene = Scene(guard(), commando(25, 20))
    assert (doing(scene), doing(scene.do("end"))) == ("alerte_roused", "alerte_hunting")


def test_a_turn_is_whatever_the_machine_says_it_is(monkeypatch):
    *_under_orders, turn = vigilance.MACHINE.get_transitions("take_turn", "patrouille_following")
    monkeypatch.setattr(turn, "after", [])
    assert Scene(guard(patrol="go 30 20"), commando(2, 2)).rounds(2).hans.at.xy == (20, 20)


def test_the_machine_refuses_what_a_group_cannot_be_doing():
    scene = Scene(guard())
    with pytest.raises(MachineError):
        GroupModel(scene.table, scene.gate).fire("find_nothing")
