"""The orders that a figure is offered where it stands, and who may not take them."""

import pytest
import shapely

from commandos.games.mission.rules import (
    boats,
    bombs,
    captain,
    climbing,
    coverage,
    disguise,
    doors,
    dragging,
    grapnels,
    items_and_captives,
    leaving,
    light,
    looting,
    melee,
    movement,
    set_up,
    shooting,
    shouting,
    water,
)
from commandos.games.mission.state import Command, Instruction
from commandos.geometry.plane import Point
from tests.games.mission.scenes import (
    BASE,
    Scene,
    boat,
    commando,
    corpse,
    entry,
    group,
    guard,
    objective,
    options,
    piece,
    sentry,
    zone,
)

LAKE = piece("water", (10, 10), (40, 30), deep=True)
MISS = "dice hit always 1 / dice shoot always 1"
FOX = commando(20, 20)
KINDS = (
    *(boats.Moor, boats.Unmoor, water.Dive, water.Surface, doors.Open, doors.Shut, doors.Force, movement.Stand),
    *(dragging.Drag, dragging.Drop, looting.Loot, looting.Discard, looting.Wear, disguise.Disguise),
    *(melee.Cock, melee.Uncock, melee.Spare, melee.Strike, melee.Fight, shouting.Shout),
    *(bombs.Plant, leaving.Leave, items_and_captives.Take, light.Douse, grapnels.Unhook),
)


def words(scene):
    """Before the rules refuse any, since the board shows a refused one as a grey button."""
    table, fox = scene.table, scene.fox
    aimed = (order for kind in (boats.Row, climbing.Climb, grapnels.Grapnel) for order in kind.variants(table, fox))
    return {order.word for order in (*aimed, *(order for kind in KINDS for order in kind.candidates(table, fox)))}


@pytest.mark.parametrize(
    ("pieces", "before", "more"),
    [
        ((FOX,), "", ""),
        ((commando(20, 20, prone=True),), "", "stand"),
        ((FOX, corpse(20 + BASE, 20)), "", "drag loot disguise discard"),
        ((FOX, corpse(20 + BASE, 20)), "fox drag body", "drop loot disguise discard"),
        ((FOX, piece("door", (20.45, 19), (20.45, 21))), "", "open"),
        ((FOX, piece("door", (20.45, 19), (20.45, 21))), "fox open 20.45 20", "shut"),
        ((FOX, piece("door", (20.45, 19), (20.45, 21), locked=True)), "", "force"),
        ((FOX, piece("window", (20.45, 19), (20.45, 21))), "", "force"),
        ((FOX, piece("wall", (20.45, 10), (20.45, 30))), "", "climb"),
        ((FOX, LAKE), "", "dive"),
        ((FOX, LAKE), "fox dive", "surface"),
        ((FOX, LAKE, boat(20, 20)), "", "row unmoor"),
        ((FOX, LAKE, boat(20, 20)), "fox unmoor", "row moor"),
        ((FOX, zone("gate", (18, 18), (22, 22), kind="exit")), "", "leave"),
        ((FOX, entry("[[item]]", id="plans", at=(20.5, 20))), "", "take"),
        ((commando(20, 20, gear=["sapper"]),), "", "plant"),
        ((commando(20, 20, weapons=["pistol"]),), "", "cock"),
        ((commando(20, 20, weapons=["pistol"]),), "fox cock", "uncock"),
        ((commando(20, 20, weapons=["hand_crossbow"]),), "", "uncock"),
        ((commando(20, 20, gear=["grapnel"]),), "", "grapnel"),
        (
            (FOX, corpse(20 + BASE, 20, armour=["light_armour"])),
            "fox loot body light_armour",
            "drag loot disguise discard wear",
        ),
        ((FOX, guard(20 + BASE, 20, alarm=4)), "", "fight spare"),
        ((FOX,), "fox spare", "strike"),
        ((FOX,), "fox strike", "spare"),
    ],
)
def test_what_a_commando_is_offered_besides_moving(pieces, before, more):
    assert words(Scene(*pieces).do(before)) == set(more.split())


def test_a_sapper_is_offered_each_delay():
    scene = Scene(commando(20, 20, gear=["sapper"]))
    assert [order.delay for order in scene.game.legal_orders() if order.word == "plant"] == [1, 2, 3, 4, 5]


def test_against_two_he_may_strike_either_or_divide_his_attacks():
    pair = group(sentry(20.6, 19.45), sentry(20.6, 20.55, name="kurt"), alarm=4)
    scene = Scene(pair, FOX)
    choices = [order.choice(scene.table) for order in melee.Fight.candidates(scene.table, scene.fox)]
    assert choices == ["Hans", "Kurt", "Divide the attacks"]


@pytest.mark.parametrize(("looter", "body"), [("daemon", "human"), ("human", "warhound")])
def test_animals_and_daemons_neither_loot_nor_are_looted(looter, body):
    scene = Scene(commando(20, 20, profile=looter), corpse(20 + BASE, 20, profile=body))
    scene.refuses("fox loot body", "Only commandos loot")


def test_a_sentry_does_not_loot():
    scene = Scene(guard(alarm=4), corpse(20 + BASE, 20), commando(55, 35)).do("end")
    scene.refuses("hans loot body", "Only commandos loot")


@pytest.mark.parametrize("state", ["", "unaware", "swimming", "locked"])
def test_who_has_an_opening_shot(state):
    hans = Scene(guard(weapons=["hand_crossbow"]), commando(5, 5)).hans
    hans.turn.unaware, hans.swimming = state == "unaware", state == "swimming"
    hans.opponents = frozenset({"fox"} if state == "locked" else ())
    assert bool(melee.opening_weapon(hans)) == (not state)


def test_a_victim_who_survives_the_blows_is_unaware_no_longer():
    scene = Scene(guard(), commando(17, 20), dice=f"{MISS} / dice notice 1").do("fox charge hans walk")
    assert scene.hans.turn.unaware
    assert not scene.do("fox fight").hans.turn.unaware


def test_the_captains_orders_are_worded_for_the_middle_of_a_sentence():
    assert [captain.wording(Instruction(each)) for each in (Command.HALT, Command.ABOUT)] == ["halt", "about turn"]


def test_the_captain_is_offered_a_search_at_the_noise_and_round_it():
    scene = Scene(options("captain"), guard(alarm=1), commando(55, 35)).do("end")
    spots = [order.at.xy for order in captain.Search.candidates(scene.table)]
    assert spots == [(20, 20), (20, 16), (24, 20), (20, 24), (16, 20)]


def test_something_to_blow_up_is_watched_under_its_name_from_eight_spots_round_it():
    store = piece("building", (10, 10), (20, 20), id="store", name="Powder store")
    [ward] = coverage.objectives_of(
        Scene(store, objective("demolish", target="store"), commando(5, 5, gear=["sapper"])).table
    )
    assert (ward.name, len(ward.spots)) == ("Powder store", 8)
    assert [round(ward.shape.distance(shapely.Point(each.xy)), 2) for each in ward.spots] == [0.49] * 8


def test_a_sling_is_offered_one_shot_at_18_and_two_at_9():
    scene = Scene(commando(20, 20, weapons=["sling", "bow"]))
    offered = shooting.Shoot.variants(scene.table, scene.fox)
    assert [(each.weapon, each.twice, each.reach(scene.table)) for each in offered] == [
        ("sling", False, 18),
        ("sling", True, 9),
        ("bow", False, 24),
    ]


def test_one_with_no_ballistic_skill_does_not_shoot():
    Scene(commando(20, 20, profile="saurus", weapons=["bow"]), guard(30, 20)).refuses("fox shoot hans", "no Ballistic")


def test_an_animal_is_offered_no_crawl():
    scene = Scene(FOX, commando(20, 25, "rex", "warhound"))
    gaits = [[each.gait for each in movement.Move.variants(scene.table, one)] for one in (scene.fox, scene.rex)]
    assert gaits == [["crawl", "walk", "run"], ["walk", "run"]]


@pytest.mark.parametrize(
    ("at", "far", "turn"), [((24.7, 20), 3, 0), ((39, 20), 4, 0), ((20, 29), 0, 45), ((24.7, 19), 3, -30)]
)
def test_a_click_rows_the_bow_towards_it(at, far, turn):
    scene = Scene(FOX, LAKE, boat(20, 20))
    aimed = boats.Row("fox", 0).aimed(scene.table, Point(*at), None)
    assert (aimed.distance, aimed.turn) == (far, turn)


def test_the_set_up_offers_each_man_four_steps_and_a_changed_defence_its_reset():
    scene = Scene(guard(), commando(5, 5), start=False)
    steps = [(each.at.xy, each.facing) for each in set_up.Place.candidates(scene.table)]
    assert steps == [((20, 18.5), 0), ((21.5, 20), 90), ((20, 21.5), 180), ((18.5, 20), 270)]
    assert not list(set_up.Reset.candidates(scene.table))
    assert len(list(set_up.Reset.candidates(scene.do("place hans 22 20").table))) == 1
