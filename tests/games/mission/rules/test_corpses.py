import pytest

from commandos.games.mission.rules.looting import kit_of
from commandos.games.mission.rules.movement import movement_left
from commandos.games.mission.state import Gait
from tests.games.mission.scenes import BASE, KILL, Scene, commando, corpse, guard, near, piece, wall

BODY = corpse(10.8, 20)
ROUND_AN_OGRE = [corpse(11.2, 20), corpse(10, 21.2, "b2"), corpse(10, 18.8, "b3"), corpse(10.85, 20.85, "b4")]


@pytest.mark.parametrize(("gait", "far"), [("walk", 2), ("run", 4)])
def test_an_equal_load_halves_his_pace_and_trails_in_contact(gait, far):
    scene = Scene(commando(10, 20), BODY).do("fox drag body").refuses("fox crawl 9 20", "Nobody crawls")
    scene.refuses(f"fox {gait} {9.99 - far} 20", "can only go").do(f"fox {gait} {10 - far} 20")
    assert scene.body.at.xy == near(10 - far + BASE, 20)


@pytest.mark.parametrize(("bodies", "walk", "run"), [(1, 6, 6), (2, 6, 6), (3, 3, 6)])
def test_an_ogre_drags_two_men_at_full_pace_and_three_at_half(bodies, walk, run):
    names = ["body", "b2", "b3"][:bodies]
    scene = Scene(commando(10, 20, profile="ogre"), *ROUND_AN_OGRE).do(*(f"fox drag {name}" for name in names))
    assert [movement_left(scene.table, scene.fox, gait) for gait in (Gait.WALK, Gait.RUN)] == [walk, run]
    scene.do("fox run 4 20").rounds().do("fox run 4 26")
    assert scene.fox.drags == tuple(names)
    assert all(getattr(scene, name).at.within(3, scene.fox.at) for name in names)


def test_too_heavy_a_load_is_refused():
    scene = Scene(commando(10, 20, profile="ogre"), *ROUND_AN_OGRE)
    scene.do("fox drag body / fox drag b2 / fox drag b3 / fox drag b4").refuses("fox walk 9 20", "strength of 4")


def test_two_men_drag_one_at_full_pace_and_both_spend_their_move():
    scene = Scene(commando(10, 20), BODY, commando(11.6, 20, "owl")).do("fox drag body / owl drag body / fox walk 6 20")
    assert scene.table.in_contact(scene.owl, scene.body)
    scene.do("owl drop").refuses("owl walk 9 20", "no movement left|can only go")


def test_three_men_drag_an_ogre_at_half_pace():
    men = commando(8.8, 20) + commando(10, 21.2, "owl") + commando(10, 18.8, "elk")
    scene = Scene(men, corpse(10, 20, profile="ogre")).do("fox drag body / owl drag body")
    scene.refuses("fox walk 8 20", "strength of 3").do("elk drag body").refuses("fox walk 6.7 20", "can only go 2")
    scene.do("fox walk 6.8 20").rounds().do("fox walk 4.8 20")
    assert (scene.body.at.xy, scene.owl.drags, scene.elk.drags) == (near(6, 20, 0.05), ("body",), ("body",))


def test_taking_hold_and_letting_go_are_free_and_need_contact():
    scene = Scene(commando(9, 20), BODY).refuses("fox drag body", "in contact")
    scene.do("fox walk 10 20 / fox drag body / fox walk 9 20 / fox drop / fox walk 8 20")
    assert scene.body.at.xy == near(9 + BASE, 20)


def test_a_dragger_neither_shoots_nor_charges():
    scene = Scene(commando(10, 20, weapons=["bow"]), BODY, guard(15, 20)).do("fox drag body")
    scene.refuses("fox shoot hans", "dragging").refuses("fox charge hans", "dragging")


def test_a_body_is_seen_as_it_is_dragged_into_view():
    scene = Scene(guard(), commando(27, 28, disguised=True), corpse(27, 28.8), dice="dice disguise always 1")
    scene.do("fox drag body / fox walk 26 26.5").rounds().do("fox walk 26 24.5").rounds()
    assert scene.gate.alert


def test_a_body_follows_round_a_corner_and_through_a_door():
    walls = wall((9, 0), (9, 21)) + piece("door", (9, 21), (9, 23)) + wall((9, 23), (9, 40))
    scene = Scene(commando(10, 20), BODY, walls).do("fox drag body / fox run 9.6 22").rounds()
    scene.do("fox run 8.3 22").rounds().do("fox run 8.3 19")
    assert scene.table.in_contact(scene.fox, scene.body)


def test_one_whose_frenzy_returns_drags_no_farther():
    orcs = commando(10, 20, profile="savage_orc") + commando(10, 20.9, "owl")
    scene = Scene(orcs, BODY, dice="dice restrain 6 / dice struggle 1 1").do("yes / fox drag body")
    assert scene.rounds().do("no").refuses("fox drag body", "frenzy").fox.drags == ()


def kit(figure):
    return sorted(each.id for each in kit_of(figure))


def looter(own, theirs, armour=(), *pieces, **keys):
    return Scene(commando(10, 20, weapons=own), corpse(10.8, 20, weapons=theirs, armour=armour), *pieces, **keys)


@pytest.mark.parametrize(
    ("own", "taken", "fits"),
    [
        (["sword"], ["axe"], True),
        (["sword", "dagger"], ["axe"], False),
        (["bow"], ["sling"], True),
        (["bow", "sling"], ["pistol"], False),
        (["bow", "pistol"], ["pistol"], True),
        (["bow", "pistol"], ["pistol", "pistol"], False),
        (["bow"], ["hand_crossbow", "hand_crossbow"], True),
        (["sword", "axe", "dagger"], ["bow"], True),
    ],
)
def test_he_carries_two_weapons_of_each_sort_and_a_pair_is_one(own, taken, fits):
    scene, order = looter(own, taken), " ".join(["fox loot body", *taken])
    if fits:
        assert sorted(scene.do(order).fox.loot) == taken
        assert not set(taken) & set(kit(scene.body))
    else:
        scene.refuses(order, "can carry no more")


def test_he_takes_the_dearest_that_fits_and_makes_room_by_discarding():
    scene = looter(["dagger", "club"], ["sword", "bow"], ["shield", "helmet"]).do("fox discard club / fox loot body")
    assert kit(scene.fox) == ["bow", "dagger", "helmet", "shield", "sword"]


@pytest.mark.parametrize(
    "order", ["fox shoot hans", "fox charge hans", "fox disguise body", "fox loot body", "fox wear"]
)
def test_looting_takes_his_turn(order):
    scene = looter(["bow"], ["sword"], ["light_armour"], guard(15, 20)).do("fox loot body sword light_armour")
    scene.refuses(order, "Too late|no shot|Looting")


def test_he_may_walk_up_and_loot_but_only_an_enemy_and_not_after_shooting():
    assert Scene(commando(7, 20), corpse(10.8, 20, weapons=["axe"])).do("fox walk 10 20 / fox loot body").fox.loot
    Scene(commando(10, 20), corpse(10.8, 20, side="protagonist")).refuses("fox loot body", "only sentries")
    looter(["bow"], ["sword"]).do("fox pebble 12 22").refuses("fox loot body", "without shooting")


def test_armour_takes_two_whole_turns_to_put_on():
    scene = looter([], [], ["heavy_armour"]).do("fox loot body").rounds().do("fox wear")
    assert scene.refuses("fox walk 9 20", "whole turn").fox.fighter.armour == ()
    assert scene.rounds().refuses("fox walk 9 20", "whole turn").fox.fighter.armour[0].id == "heavy_armour"
    scene.rounds().do("fox walk 9 20")


def test_an_attack_interrupts_the_buckling():
    scene = looter([], [], ["heavy_armour"], guard(15, 20, alarm=4), dice=f"{KILL} / dice hit always 1")
    scene.do("fox loot body").rounds().do("fox wear / end / hans charge fox / end")
    assert (scene.fox.fighter.armour, scene.fox.spare_armour.id) == ((), "heavy_armour")
