"""Who goes, what they carry, and what becomes of them."""

import json

import pytest
from attrs import evolve

from commandos.campaign import saving
from commandos.campaign.characters import Fate
from commandos.campaign.game import Campaign
from commandos.campaign.operation.tables import tables
from commandos.campaign.operation.warband import with_warband
from commandos.editor.rosters import read_roster
from commandos.games.mission.rules import budget
from commandos.games.mission.scenario.schema import Side
from tests.campaign.operation.scenes import DIES, LAMED, RAID, RECOVERS, TEXT, figures, in_turn_two, operation
from tests.campaign.scenes import Club
from tests.campaign.test_hook import played
from tests.games.mission.scenes import CALM_DICE, piece

THEFT = "dice notice always 1 / dice hit always 6 / dice wound always 5 / dice injury always 6 / dice rattle always 1"


def kit(figure):
    return [*(each.id for each in figure.fighter.weapons), *figure.gear]


def test_each_brings_his_own_kit_and_the_mission_lends_nothing():
    club = operation().do("Alice team cat owl")
    table = club.campaign.mission("1-first").table
    assert [(str(each), kit(each)) for each in table.force(Side.PROTAGONIST)] == [
        ("Cat", ["sword", "bow"]),
        ("Owl", ["hand_weapon", "sapper"]),
    ]
    assert budget.budget(table, Side.PROTAGONIST) == 0


def test_the_most_experienced_go_unless_the_player_says_otherwise():
    club = operation().do("Alice team cat owl / result 1-first Alice / Alice choose bank")
    assert [str(figures(club)[part]) for part in ("fox", "owl")] == ["Cat", "Owl"]


def test_a_sappers_place_takes_a_sapper_or_else_a_hired_hand_with_the_bomb():
    club = operation().refuses(
        "Alice team fox cat", "No place is left that Cat can take. There are 2 places. One needs"
    )
    hand = figures(club.do("Alice team cat"))["owl"]
    assert (str(hand), hand.fighter.profile.id, hand.bombs) == ("Hired hand", "human", 1)


def test_nothing_can_be_changed_once_the_mission_has_begun():
    club = operation()
    club.campaign.keep("1-first", played(club.campaign.mission("1-first"), "end / end"))
    for line in ("team cat", "buy camouflage fox", "give dagger cat from fox", "sell dagger fox", "hire rat"):
        club.refuses(f"Alice {line}", "has begun")
    assert {each.words[1] for each in club.view("Alice").extra.offers if not each.why_not} == {"rename", "done"}


def test_what_is_stolen_is_kept_handed_round_and_sold():
    club = operation().do("Alice buy camouflage fox")
    orders = "fox charge hans crawl / fox fight / end / end / fox loot hans / end / end / fox walk 16.5 20 / fox leave"
    club.campaign.keep("1-first", played(club.campaign.mission("1-first"), f"{CALM_DICE}/{THEFT}/{orders}/end/end"))
    result = club.state.battles[0].result
    assert (result.bodies, result.alerts, result.kills, result.score > 1000) == (1, 0, {"fox": 1}, True)
    assert str(club["fox"].career.deeds[0]) == "Test: victory, never seen, 1 enemy felled"
    club.do("Alice give halberd cat from fox / Bob done / Alice choose bank")
    assert kit(figures(club)["fox"]) == ["dagger", "assassin", "camouflage"]
    assert kit(figures(club.do("Alice team cat"))["fox"]) == ["sword", "bow", "halberd"]
    before = club.state.money
    assert club.do("Alice sell halberd cat").state.money == before + 4


def test_a_correction_that_voids_a_purchase_takes_it_from_one_who_has_carried_it_since():
    club = in_turn_two().do("Alice buy long_rifle owl / Alice buy pistol owl / Alice choose bank")
    club.campaign.keep("2-bank", played(club.campaign.mission("2-bank"), "fox crawl 16.5 20 / fox leave / end / end"))
    assert [each.id for each in club.do("correct 1-first Bob / Bob done")["owl"].loot.pieces] == ["long_rifle"]


@pytest.mark.parametrize(("terrain", "bodies"), [("", 1), (piece("wood", (19.5, 15), (25, 25)), 0)])
def test_a_body_in_a_wood_teaches_the_enemy_nothing(terrain, bodies):
    club = Club(TEXT, raid=RAID + terrain)
    orders = "fox charge hans crawl / fox fight / end / end / fox walk 16.5 20 / fox leave / end / end"
    club.campaign.keep("1-first", played(club.campaign.mission("1-first"), f"{CALM_DICE}/{THEFT}/{orders}"))
    assert (club.state.battles[0].result.kills, club.state.points) == ({"fox": 1}, 1 + bodies)


def test_one_whose_old_wound_opens_is_shown_to_stay_behind():
    club = in_turn_two("Alice fallen Fox", "dice injury 3 1 / dice duration always 3 / dice old_wound always 1")
    for _turn in range(2):
        club.do("next").do(f"result {club.battle.id} Bob")
    [fox, *_others] = club.do("next / Alice team fox").view().extra.squad
    assert (fox.is_absent, str(figures(club)["fox"])) == (True, "Stand-in")


def test_the_shop_asks_twice_the_points_and_takes_back_what_was_bought_in_the_turn():
    club = operation().refuses("Alice buy elven_cloak fox", "costs 40 crowns, and the squad has 20")
    assert club.do("Alice buy crossbow").state.money == 0
    assert club.do("Alice sell crossbow / Alice buy camouflage cat").state.money == 12
    club.refuses("Alice buy camouflage cat", "no more").refuses("Alice buy assassin cat", "assassin")
    club.do("Alice buy dagger cat").refuses("Alice give dagger cat from fox", "two melee weapons")
    assert club.do("result 1-first Bob / Alice sell camouflage cat").state.money == 10 + 20 + 4


@pytest.mark.parametrize(
    ("result", "gain"),
    [
        ("Bob score 0", 0),
        ("Bob score 0 alerts 1", 4),
        ("Bob", 4),
        ("Bob score 249", 4),
        ("Bob score 250", 5),
        ("Alice", 9),
    ],
)
def test_experience_comes_from_the_score(result, gain):
    club = in_turn_two(result)
    assert [club[name].career.experience for name in ("fox", "owl", "cat")] == [gain, gain, 0]
    assert bool(club["fox"].career.offered) == (gain >= 6)


@pytest.mark.parametrize("seed", range(8))
def test_three_advances_are_offered_of_both_sorts_and_never_a_second_kit(seed):
    offered = [tables().advance(each) for each in in_turn_two(seed=seed)["fox"].career.offered]
    assert (len(offered), {each.stealth for each in offered}) == (3, {True, False})
    assert not any(each.kit for each in offered)


@pytest.mark.parametrize("advance", tables().advances, ids=lambda each: each.id)
def test_an_advance_is_still_there_in_the_finale(advance):
    club = operation().do("Alice team cat / result 1-first Alice")
    before = club.view().extra.squad[2].figure
    club.campaign.world.change(club["cat"], career=evolve(club["cat"].career, offered=(advance.id,)))
    club.do(f"Alice advance cat {advance.id}").refuses(f"Alice advance cat {advance.id}", "no advance")
    while club.state.leads:
        club.do("next").do(f"result {club.battle.id} Bob")
    cat = next(each for each in figures(club.do("Alice team cat")).values() if str(each) == "Cat")
    assert club.battle.id == "5-end"
    assert (
        advance.kit in cat.gear
        or cat.fighter.has(advance.trait)
        or getattr(cat.stats, advance.stat) == getattr(before.stats, advance.stat) + 1
    )


@pytest.mark.parametrize(
    ("dice", "result", "back"), [("", "hurt Fox", 3), (RECOVERS, "fallen Fox", 3), (LAMED, "fallen Fox", 4)]
)
def test_the_wounded_rest(dice, result, back):
    club = in_turn_two(f"Alice {result}", dice).do("Alice choose bank")
    club.refuses("Alice team fox", f"rests until turn {back}")
    assert str(figures(club)["fox"]) == "Cat"


def test_care_ends_a_rest_and_its_wound():
    club = in_turn_two("Alice fallen Fox", LAMED).refuses("Alice care cat", "no wound")
    club.do("Alice care fox / Alice choose bank / Alice team fox")
    assert (figures(club)["fox"].stats.m, club.state.money) == (4, 60 - 10)


@pytest.mark.parametrize(("winner", "store"), [("Alice", ["dagger"]), ("Bob", [])])
def test_the_dead_stay_dead_and_only_victors_bring_their_kit_home(winner, store):
    club = in_turn_two(f"{winner} fallen Fox", DIES)
    assert (club["fox"].fate, [each.id for each in club.state.store.pieces]) == (Fate.DEAD, store)
    assert [each.name for each in club.campaign.world.roster(0)] == ["Owl", "Cat"]


def test_a_recruit_is_hired_once_at_his_price():
    club = operation().refuses("Alice hire ox", "costs 34 crowns").do("Alice hire rat").refuses("Alice hire rat", "Ox")
    assert (club.state.money, str(figures(club.do("Alice team rat"))["fox"])) == (6, "Rat")


BAND = """roster = "The band"
profile = [{ id = "human", name = "Giant", stats = { m = 7, ws = 3, bs = 3, s = 3, t = 3, w = 1, i = 3, a = 1, ld = 7 } }]
weapon = [{ id = "sword", name = "Claymore", strength_bonus = 2 }]
fighter = [{ id = "a", name = 'Big "Joe"', profile = "human", weapons = ["sword"], count = 2 }]
"""


def test_a_warband_is_the_squad_and_keeps_its_own_profiles_through_a_save():
    world = operation().campaign.world
    setting = with_warband(world.setting, world.missions, read_roster(BAND, "band.toml"))
    campaign = Campaign.begin(setting, world.missions, world.players, 1)
    campaign = saving.structure(json.loads(json.dumps(saving.unstructure(campaign))))
    joe, hans = map(campaign.mission("1-first").table.figures.get, ("fox", "hans"))
    assert (str(joe), joe.stats.m, joe.fighter.weapons[0].strength_bonus, hans.stats.m) == ("Big Joe", 7, 2, 4)
    assert [each.name for each in campaign.world.roster(0)] == ["Big Joe", "Big Joe 2"]
