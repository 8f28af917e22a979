import pytest
from attrs import asdict, evolve

from commandos.games.mission.rules.bombs import CaughtInBlast
from commandos.games.mission.rules.light import is_lit
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain import Walker
from tests.games.mission.scenes import Scene, boat, commando, entry, group, guard, near, piece, sentry, wall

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
        floor = scene.table.terrain.floor(GROUND, Walker(0.01))
        assert [floor.has_room(Point(x, y)) for y in (21.45, 21.55)] == [True, False]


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
    scene = found_bomb(f"dice bomb_notice 1 / dice nerve 1 1 / dice defuse {die}").rounds().do("hans run 33.3 20 / end")
    assert scene.table.state.bombs[0].state == state


def facing_a_bomb(*sentries, dice=""):
    """The sentries, in Alerte, start their turn near a bomb at 34 20, whose sapper is gone."""
    scene = Scene(sapper(59, 39), group(*sentries, alarm=4), dice=f"dice fuse 3 / {dice}").do("fox plant 5")
    scene.table.state.bombs = (evolve(scene.table.state.bombs[0], at=Point(34, 20)),)
    return scene.do("end")


@pytest.mark.parametrize(("faces", "x", "status"), [("3 4", 31, "standing"), ("4 4", 26, "fleeing")])
def test_a_sentry_who_loses_his_nerve_flees_straight_away_from_it(faces, x, status):
    scene = facing_a_bomb(sentry(31, 20), dice=f"dice nerve {faces} / dice flee 2 3")
    assert (scene.hans.at.xy, scene.hans.status) == (near(x, 20), status)


def test_nerve_is_tested_until_passed_once_and_only_in_sight_of_the_bomb():
    scene = facing_a_bomb(sentry(31, 20), dice="dice nerve always 1").rounds(2)
    assert len(scene.throws("nerve")) == 1
    scene = Scene(sapper(34, 20), guard(alarm=4), wall((30, 0), (30, 40))).do("fox plant 5 / end")
    assert scene.throws("nerve") == []


@pytest.mark.parametrize(
    ("profile", "faces", "state"),
    [("dwarf", "4 5", "defused"), ("dwarf", "5 5", "armed"), ("warhound", "1", "armed"), ("elf", "6", "armed")],
)
def test_a_dwarf_defuses_on_leadership_and_an_animal_never(profile, faces, state):
    scene = facing_a_bomb(sentry(33.3, 20, profile=profile), dice=f"dice nerve always 1 / dice defuse {faces}")
    assert scene.do("end").table.state.bombs[0].state == state


def test_there_is_one_try_a_round_and_a_defused_bomb_never_goes_off():
    scene = facing_a_bomb(sentry(33.3, 20), sentry(34.7, 20, name="kurt"), dice="dice nerve always 1 / dice defuse 6 1")
    assert (len(scene.do("end").throws("defuse")), scene.table.state.bombs[0].state) == (1, "armed")
    assert (len(scene.rounds(9).throws("defuse")), scene.table.state.bombs[0].state) == (2, "defused")


def blown(*pieces, at=(40, 20), die=1, on="ground", **keys):
    dice = f"{HARMLESS} / dice fuse 1 / dice breach {die}"
    return Scene(commando(*at, gear=["sapper"], on=on), *pieces, dice=dice, **keys).do("fox plant 1").rounds(3)


@pytest.mark.parametrize("die", [1, 2, 3])
@pytest.mark.parametrize("kind", ["wall", "door"])
def test_a_breach_is_d3_plus_two_wide_even_across_a_joint(die, kind):
    terrain = blown(wall((40.45, 0), (40.45, 21)), piece(kind, (40.45, 21), (40.45, 40)), die=die).table.terrain
    edges = [20 + side * (1 + die / 2 + past) for side in (-1, 1) for past in (-0.01, 0.01)]
    assert [terrain.in_sight(Point(39, y), Point(42, y)) for y in edges] == [True, False] * 2


def test_a_wall_that_is_not_joined_to_the_breached_one_stands():
    scene = blown(wall((40.45, 0), (40.45, 40)), wall((41.5, 0), (41.5, 40)))
    assert not scene.table.terrain.in_sight(Point(41, 20), Point(42, 20))


def test_a_breach_lets_light_and_a_patrol_through():
    pieces = wall((40.45, 0), (40.45, 40)), entry("[[light]]", at=(45, 20))
    assert not is_lit(Scene(*pieces, night=True).table, Point(38, 20))
    assert is_lit(blown(*pieces, night=True).table, Point(38, 20))
    scene = Scene(
        sapper(),
        pieces[0],
        guard(44, 10, "north"),
        dice=f"{HARMLESS} / dice fuse 1 / dice blast 1 1 / dice investigate 5",
    ).do("fox plant 1")
    scene.fox.at = Point(1, 39)
    assert scene.rounds(5).hans.at.distance(Point(40, 20)) == pytest.approx(1, abs=0.02)


def test_a_bomb_bites_into_a_building():
    assert blown(piece("building", (40.45, 10), (50, 30)), die=3).do("fox walk 42 20").fox.at.x == 42


def test_a_bridge_falls_from_side_to_side_with_whoever_is_on_it():
    river = piece("water", (36, 0), (44, 40), deep=True) + piece("bridge", (35, 18), (45, 22))
    scene = blown(river)
    deep = [scene.table.terrain.is_deep(Point(x, y)) for x, y in ((40, 18.1), (41.4, 21.9), (41.6, 20))]
    assert (deep, scene.fox.swimming) == ([True, True, False], True)


def test_a_sapper_who_stays_on_the_roof_comes_down_with_it():
    assert blown(piece("building", (35, 15), (45, 25)), on="roof").fox.at.on == GROUND


@pytest.mark.parametrize(
    ("ground", "start", "move"),
    [
        (piece("building", (30, 10), (39, 30), height=1), {"x": 38.7, "on": "roof"}, "jump 40 20"),
        (piece("water", (30, 10), (50, 30)) + boat(37, 20), {"x": 37}, "row 3"),
    ],
    ids=["jump", "row"],
)
def test_a_move_that_costs_no_movement_still_leaves_no_whole_turn(ground, start, move):
    scene = Scene(ground, commando(y=20, gear=["sapper"], **start)).do(f"fox {move}")
    scene.refuses("fox plant 1", "whole turn").rounds().do("fox plant 1")
