import pytest
from attrs import asdict

from commandos.mission.events import CaughtInBlast
from commandos.mission.scenario import Side
from tests.scenes import Scene, commando, guard, wall

HARMLESS = "dice wound always 1"


def sapper(x=40, y=20):
    return commando(x, y, gear=["sapper"])


@pytest.mark.parametrize(("delay", "fuse"), [(1, 1), (2, 3), (5, 2)])
def test_it_goes_off_at_the_end_of_round_r_plus_x_plus_d3(delay, fuse):
    scene = (
        Scene(sapper(), guard(facing="west"), dice=f"{HARMLESS} / dice fuse {fuse}").rounds().do(f"fox plant {delay}")
    )
    assert scene.rounds(delay + fuse).do("end").table.state.bombs[0].state == "armed"
    assert (scene.do("end").table.state.bombs[0].state, scene.gate.alarm) == ("exploded", 2)


def test_planting_takes_a_sapper_his_whole_turn_and_his_only_bomb():
    scene = Scene(sapper(), commando(10, 10, "owl")).refuses("owl plant 1", "no bomb")
    scene.refuses("fox plant 0", "from 1 to 5").refuses("fox plant 6", "from 1 to 5")
    scene.do("fox walk 41 20").refuses("fox plant 1", "whole turn").rounds().do("fox plant 1")
    scene.refuses("fox walk 42 20", "whole turn").refuses("fox pebble 42 20", "whole turn").rounds().refuses(
        "fox plant 1", "no bomb"
    )


@pytest.mark.parametrize(("distance", "caught"), [(2.99, [(2, 5)]), (3, [(1, 4)]), (8, [(1, 4)]), (8.01, [])])
def test_the_blast_has_a_heart_and_a_fringe(distance, caught):
    scene = Scene(
        sapper(),
        commando(40 + distance, 20, "owl"),
        dice=f"{HARMLESS} / dice fuse 1 / dice blast 3 4 / dice blast_hits always 2",
    )
    scene.do("fox plant 1").rounds(3)
    assert [(event.hits, event.strength) for event in scene.events(CaughtInBlast) if event.target == "owl"] == caught


def test_walls_shield_and_a_blast_is_never_critical():
    scene = Scene(sapper(), commando(42, 20, "owl"), wall((41, 10), (41, 30)), dice="dice fuse 1 / dice wound always 6")
    scene.do("fox plant 1").rounds(3)
    assert ([event.target for event in scene.events(CaughtInBlast)], scene.throws("critical")) == (["fox"], [])


def test_a_sentry_caught_in_the_blast_alerts_his_group():
    scene = (
        Scene(sapper(), guard(44, 20), dice=f"{HARMLESS} / dice fuse 1 / dice blast 6 6").do("fox plant 1").rounds(3)
    )
    assert "Gate is in Alerte: one of its men was hit." in scene.log


def test_the_fuse_is_in_no_view_and_no_event():
    games = [Scene(sapper(), dice=f"dice fuse {fuse}").do("fox plant 2").rounds().game for fuse in (1, 3)]
    assert games[0].events == games[1].events
    for side in Side:
        assert asdict(games[0].view(side)) == asdict(games[1].view(side))


@pytest.mark.parametrize(("x", "opens"), [(40.49, True), (40.5, False)])
def test_planted_in_contact_it_opens_a_breach_to_sight_and_paths(x, opens):
    scene = Scene(
        sapper(), wall((x, 0), (x, 40)), guard(50, 20, "west"), dice=f"{HARMLESS} / dice fuse 1 / dice breach 1"
    )
    scene.do("fox plant 1").rounds(3)
    assert ("Hans sees Fox at 10″; his limit is 12″." in scene.log) is opens
    if opens:
        assert scene.do("fox walk 43 20").fox.at.x == 43
        assert [scene.table.terrain.floor(0.01).has_room(scene.fox.at._replace(x=x, y=y)) for y in (21.45, 21.55)] == [
            True,
            False,
        ]


def found_bomb(dice):
    """Hans walks up to a bomb, and first sees it in round 2."""
    scene = Scene(sapper(34, 20), guard(patrol="go 27 20"), dice=f"dice fuse 3 / {dice}").do("fox plant 5")
    scene.fox.at = scene.fox.at._replace(x=59)
    return scene.rounds().do("end")


@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_group_takes_d3_minus_one_rounds_to_recognise_a_bomb(die):
    scene = found_bomb(f"dice bomb_notice {die}")
    assert [scene.gate.alert, scene.rounds().gate.alert, scene.rounds().gate.alert] == [die <= n for n in (1, 2, 3)]
    assert len(scene.throws("bomb_notice")) == 1


@pytest.mark.parametrize(("die", "state"), [(3, "defused"), (4, "armed")])
def test_a_sentry_in_contact_defuses_it_on_an_initiative_test(die, state):
    scene = found_bomb(f"dice bomb_notice 1 / dice defuse {die}").rounds().do("hans run 33.3 20 / end")
    assert scene.table.state.bombs[0].state == state
