"""The map of kingdoms: orders, arrivals, sieges, building, alliances, raids and secrets."""

from fractions import Fraction

import pytest

from commandos.campaign import printouts
from commandos.campaign.battles import Margin, least_lead, margin_of
from commandos.campaign.characters import Boon
from commandos.campaign.kingdoms import battle_conditions
from commandos.games.battle.rules.victory import extra_sections
from commandos.ui.campaign.map_renderer import map_page, map_png
from tests.campaign.scenes import kingdoms, named

RAIDS = "rules = { raids = true }"


def points(club):
    return [force.points for force in club.battle.forces]


def test_a_realm_starts_with_a_fortress_two_cities_and_a_commander_for_each():
    club = kingdoms()
    assert {cell: tile.site for cell, tile in club.view("Alice").tiles.items()} == {
        "A1": "fortress",
        "C1": "city",
        "A3": "city",
    }
    posts = sorted((each.post, each.role) for each in club.campaign.world.roster(0))
    assert posts == [
        ("A1", "lord"),
        ("A3", "hero"),
        ("C1", "hero"),
        ("army1", "hero"),
        ("army1", "wizard"),
        ("army2", "hero"),
    ]


def test_an_army_goes_one_cell_and_only_full_forests_and_mountains_block():
    club = kingdoms().refuses("Alice march D3", "one cell").refuses("Alice march A2", "Nobody can enter")
    club.refuses("Bob march F1", "Nobody can enter").refuses("Alice march Z9", "not on the map")
    club.refuses("Alice march C1", "is yours").do("Alice march B1 / next")
    assert (club.owner("B1"), club.site("B1")) == ("Alice", "garrison")


def test_two_orders_a_month_and_one_for_each_holding():
    club = kingdoms().do("Alice march D1 from C1").refuses("Alice march B2 from C1", "each holding takes one order")
    club.do("Alice march B1 from A1").refuses("Alice march B3", "Both armies").do("Alice cancel 2 / Alice march B3")
    club.do("Alice done").refuses("Alice cancel 1", "reopen").do("Alice reopen / Alice cancel 1 / next")
    assert [club.owner(cell) for cell in ("D1", "B1", "B3")] == [None, None, "Alice"]


def test_the_month_waits_for_everyone():
    club = kingdoms().do("Alice march D1 / Alice done / Bob done")
    assert (club.state.turn, club.campaign.awaited, club.do("Carl done").state.turn) == (1, [2], 2)


@pytest.mark.parametrize(
    ("face", "fight", "scenario", "against"),
    [
        (1, "fort", "siege", 1000),
        (2, "resistance", "capture", 1500),
        (3, "nomads", "ambush", 1000),
        (4, "nomads", "ambush", 1000),
    ],
)
def test_what_is_met_on_an_empty_cell(face, fight, scenario, against):
    club = kingdoms().do(f"dice empty_cell {face} / Alice march D1 / next")
    assert (club.battle.fight, club.battle.scenario, points(club)) == (fight, scenario, [1999, against])
    assert "Alice against Orcs" in club.sheet()


@pytest.mark.parametrize("face", [5, 6])
def test_nobody_is_met_on_a_5_or_a_6(face):
    assert kingdoms().do(f"dice empty_cell {face} / Alice march D1 / next").owner("D1") == "Alice"


@pytest.mark.parametrize(("winner", "owner"), [("Alice", "Alice"), ("neutral", None), ("draw", None)])
def test_an_attacker_who_loses_or_draws_goes_home(winner, owner):
    assert kingdoms().do(f"dice empty_cell 1 / Alice march D1 / next / result 1-D1 {winner}").owner("D1") == owner


def test_each_visit_rolls_again_and_resistance_gives_an_item():
    club = kingdoms().do("dice empty_cell 1 2 / Alice march D1 / next / next / Alice march D1 / next")
    club.do('result 2-D1 Alice prize "Bone charm" / Alice hand Ada 1 Abe')
    assert (named(club, "Ada").trophies, [*map(str, named(club, "Abe").trophies)]) == ((), ["Bone charm"])


COLLIDE = "Alice march D1 / Bob march D1 / next"


@pytest.mark.parametrize(
    ("face", "scenario", "says"),
    [
        (1, "pitched", "24″ apart"),
        (2, "tower", "4 power dice"),
        (3, "dragon", "75% of games, and of turn 3 in 97%"),
        (4, "meeting", "order of march"),
        (5, "heat", "Toughness"),
        (6, "storm", "a 6 if it uses powder"),
    ],
)
def test_the_collision_table_and_its_sheets(face, scenario, says):
    club = kingdoms().do(f"dice collision {face}", COLLIDE)
    assert (club.battle.scenario, points(club), says in club.sheet()) == (scenario, [1999, 1999], True)


@pytest.mark.parametrize(("winner", "owner"), [("Bob", "Bob"), ("draw", None)])
def test_the_winner_of_a_collision_garrisons_without_a_roll(winner, owner):
    club = kingdoms().do("dice empty_cell always 1", COLLIDE, f"result 1-D1 {winner}")
    assert (club.owner("D1"), club.state.turn) == (owner, 2)


@pytest.mark.parametrize(("face", "how", "trophy"), [(2, "melee", "artefact"), (3, "melee", "cloak"), (3, "", None)])
def test_only_a_kill_in_melee_wins_the_artefact_or_the_cloak(face, how, trophy):
    club = kingdoms().do(f"dice collision {face}", COLLIDE, f"result 1-D1 Bob slayer Alice {how}")
    assert [trophy in str(each) for each in named(club, "Ada").trophies] == [True] * bool(trophy)


def test_three_arrivals_fight_a_knockout():
    club = kingdoms().do("Carl march D1", COLLIDE)
    first = club.battle.seats
    winner = club.campaign.world.players[first[0]].name
    second = club.do(f"result 1-D1 {winner}").battle.seats
    assert set(second) == {0, 1, 2} - {first[1]}
    assert club.do(f"result 1-D1-2 {winner}").owner("D1") == winner


def test_two_attackers_of_a_holding_collide_and_the_winner_attacks():
    club = kingdoms().do("Alice march D1 / next / Bob march D1 / Carl march D1 / next")
    assert (club.battle.fight, club.battle.seats) == ("collision", [1, 2])
    assert (club.do("result 2-D1 Carl").battle.seats, points(club)) == ([2, 0], [1999, 1500])


@pytest.mark.parametrize(
    ("face", "garrison", "city"),
    [(2, "pitched", "pitched"), (3, "flank", "breakthrough"), (4, "flank", "breakthrough"), (5, "capture", "capture")],
)
def test_garrisons_and_cities_have_their_own_tables(face, garrison, city):
    club = kingdoms().do(f"Alice march D1 / next / dice assault always {face} / Bob march D1 / Carl march C1 / next")
    assert [(b.scenario, b.defender.points) for b in club.due] == [(city, 1999), (garrison, 1500)]


@pytest.mark.parametrize(("keys", "site"), [("", "garrison"), ('rules = { captured_city = "city" }', "city")])
def test_what_a_captured_city_becomes(keys, site):
    club = kingdoms(keys).do("Carl march C1 / next / result 1-C1 Carl")
    assert (club.owner("C1"), club.site("C1"), named(club, "Amy").post) == ("Carl", site, "")


def test_armies_that_swap_cells_both_attack_and_both_may_win():
    club = kingdoms().do("Bob march D2 from E3 / Carl march E3 from D2 / next / result 1-D2 Bob / result 1-E3 Carl")
    assert (club.owner("D2"), club.owner("E3")) == ("Bob", "Carl")


@pytest.mark.parametrize(("keys", "held"), [("", 3000), ("rules = { fortress_points = 3500 }", 3500)])
def test_a_fortress_is_first_met_in_a_pitched_battle(keys, held):
    club = kingdoms(keys).do("Alice march C2 / next").refuses("result 1-C2 Alice", "survivors 1200")
    assert (club.battle.scenario, points(club)) == ("pitched", [1999, held])


BESIEGED = "Alice march C2 / next / result 1-C2 Alice survivors 2000"


def test_the_siege_comes_next_month_against_survivors_and_reinforcements_and_takes_an_order():
    club = kingdoms().do(BESIEGED)
    club.refuses("Alice cancel 1", "must be fought").do("Alice march B1").refuses("Alice march B3", "Both armies")
    assert (club.owner("C2"), club.do("next").battle.scenario, points(club)) == ("Carl", "siege", [1999, 2150])
    assert "150 points of reinforcements" in club.sheet() and "50%, 83%, 97%" in club.sheet()
    assert (club.do("result 2-C2 Alice").owner("C2"), club.site("C2")) == ("Alice", "garrison")
    assert 2 in club.campaign.awaited


def test_a_fortress_that_holds_refills():
    club = kingdoms().do(BESIEGED, "next / result 2-C2 Carl / Alice march C2 / next")
    assert (club.battle.fight, points(club)) == ("fortress", [1999, 3000])


def test_a_siege_lapses_if_its_origin_falls():
    club = kingdoms().do("Carl march C1 from C2", BESIEGED, "result 1-C1 Carl / next")
    assert (club.due, club.state.turn) == ([], 3)


def test_a_garrison_becomes_a_city_but_never_beside_one():
    club = kingdoms().do("Alice march B1 from A1 / Bob march D1 / next").refuses("Alice build B1", "B1 touches C1")
    club.refuses("Bob build E1", "Only one of your garrisons").do("Bob build D1").refuses(
        "Bob march C1 from D1", "one order"
    )
    assert club.do("next").site("D1") == "city"  # beside his fortress, and beside cities of others


def test_building_fails_where_the_cell_is_lost_and_for_the_second_of_two_neighbours():
    club = kingdoms().do("Bob march F3 / Bob march D1 / next / Bob march G3 / next / Bob march G4 / next")
    club.do("Bob build G4 / Bob build G3 / next")
    assert (club.site("G4"), club.site("G3")) == ("city", "garrison")
    club.do("Bob build D1 / Alice march D1 / next / result 5-D1 Alice")
    assert (club.owner("D1"), club.site("D1")) == ("Alice", "garrison")


def test_an_alliance_is_mutual_shares_maps_and_ends_a_month_after_it_is_broken():
    club = kingdoms().do("Alice ally Carl")
    assert "C2" not in club.view("Alice").tiles and "C1" not in club.view("Carl").tiles
    club.do("Carl ally Alice / Alice break Carl").refuses("Alice march C2", "an ally’s")
    assert club.view("Alice").tiles["C2"].seen is None
    club.do("next / Alice march C2")
    assert club.view("Alice").tiles["C2"].seen == 1


def test_an_order_against_a_new_ally_lapses_and_allies_who_meet_do_not_fight():
    club = kingdoms().do(
        "Alice march C2 from C1 / Alice march B3 / Carl march B3 / Alice ally Carl / Carl ally Alice / next"
    )
    assert (club.state.battles, club.owner("B3") in ("Alice", "Carl")) == ([], True)


def test_a_player_remembers_what_he_fought_over_as_it_then_was():
    club = kingdoms().do(
        "Bob march D2 / next / next / Alice march D1 / next / Alice march D2 / next / result 3-D2 Alice"
    )
    remembered = club.view("Bob").tiles["D2"]
    assert (remembered.owner, remembered.site, remembered.seen, club.owner("D2")) == (2, "city", 1, "Alice")


def test_what_others_do_changes_nothing_that_a_player_can_see_or_export():
    quiet = kingdoms().do("Alice march B1 / next / Alice march B3")
    busy = kingdoms().do("Bob march D2 / Carl march C3 / Bob equip Ben Lance / Alice march B1 / next / result 1-D2 Bob")
    busy.do("Bob ally Carl / Carl ally Bob / Bob march D1 / Alice march B3")
    one, other = quiet.view("Alice"), busy.view("Alice")
    assert printouts.chronicle(one) == printouts.chronicle(other)
    assert (one.offers, printouts.as_json(one)) == (other.offers, printouts.as_json(other))
    assert (map_png(one), map_page(one)) == (map_png(other), map_page(other))
    assert map_png(quiet.view()) != map_png(busy.view())


def test_after_the_last_turn_holdings_score_and_battles_won_break_ties():
    club = kingdoms("turns = 1").do("dice empty_cell 6 1 / Alice march B1 / Bob march D1 / next / result 1-D1 Bob")
    assert [(each.seat, each.rank, each.score) for each in club.view("Carl").standings] == [
        (1, 1, (12, 1)),
        (0, 2, (12, 0)),
        (2, 3, (11, 0)),
    ]
    club.refuses("Alice march B3", "is over")


@pytest.mark.parametrize(("army", "leads"), [(1999, [300, 600, 1200]), (3000, [450, 900, 1800])])
def test_the_smallest_lead_of_each_margin(army, leads):
    margins = [Margin.MINOR, Margin.SOLID, Margin.MASSACRE]
    assert [least_lead(margin, army) for margin in margins] == leads
    assert [(margin_of(lead - 1, army), margin_of(lead, army)) for lead in leads] == [(m - 1, m) for m in margins]


@pytest.mark.parametrize(("face", "lead", "winner", "margin"), [(3, 299, None, 1), (3, 600, 0, 2), (2, 0, 0, 1)])
def test_a_typed_lead_gives_the_margin_and_an_objective_at_least_a_minor_one(face, lead, winner, margin):
    result = (
        kingdoms()
        .do(f"dice empty_cell {face} / Alice march D1 / next / result 1-D1 Alice lead {lead}")
        .state.battles[0]
        .result
    )
    assert (result.winner, result.margin) == (winner, margin)


def test_the_figures_of_the_table():
    assert (
        battle_conditions.half(325),
        battle_conditions.nightmare_hits(15, 2),
        battle_conditions.nightmare_hits(10, 1),
    ) == (163, 16, 5)
    assert battle_conditions.by_then(battle_conditions.REINFORCEMENT_ROLLS) == [
        Fraction(1, 2),
        Fraction(5, 6),
        Fraction(35, 36),
    ]
    assert battle_conditions.by_then(battle_conditions.WAKING_ROLLS)[1::2] == [Fraction(3, 4), Fraction(35, 36)]
    assert [extra_sections(points) for points in (1000, 1999, 2000, 3000)] == [0, 0, 1, 3]


# Raids


def scouted(keys=RAIDS):
    """Alice has fought at Carl's fortress, so it is on her map."""
    return kingdoms(keys).do("Alice march C2 / next / next")


def test_a_raid_is_an_option_and_needs_a_known_enemy_holding():
    scouted("").refuses("Alice raid C2 sabotage", "no such raid")
    kingdoms(RAIDS).refuses("Alice raid C2 sabotage", "on your map").refuses("Alice raid D1 sabotage", "on your map")


def test_sabotage_costs_a_quarter_in_the_next_battle_only():
    club = scouted().do("Alice raid C2 sabotage / next").refuses("roll 2-C2-raid", "not rolled")
    club.do("result 2-C2-raid Alice / Alice march C2 / next")
    assert points(club) == [1999, 2250]
    assert points(club.do("next / Alice march C2 / next")) == [1999, 3000]


def test_a_raid_that_fails_or_is_not_played_does_nothing():
    assert points(scouted().do("Alice raid C2 sabotage / next / next / Alice march C2 / next")) == [1999, 3000]


@pytest.mark.parametrize("clause", ["", "fallen Duke"])
def test_an_assassination_makes_the_commander_roll_one_injury(clause):
    club = scouted().do("Alice raid C2 assassination / next / dice injury 2 1 2 2")
    figures = club.campaign.mission("2-C2-raid").table.figures
    assert (str(figures["masque"]), str(figures["roquemaure"])) == ("Ada", "Duke")
    assert club.do(f"result 2-C2-raid Alice {clause}")["duke"].boons == [Boon.LEG_WOUND]


def test_stolen_dispatches_reveal_the_owners_map():
    tiles = scouted().do("Alice raid C2 dispatches / next / result 2-C2-raid Alice").view("Alice").tiles
    assert {cell: tile.seen for cell, tile in tiles.items() if tile.owner == 2} == {"C2": 2, "D2": 2, "B4": 2}
    assert "E1" not in tiles


def test_a_prize_is_worth_25_points_at_most():
    club = kingdoms().do("dice empty_cell 2 / Alice march D1 / next")
    club.refuses('result 1-D1 Alice prize "Helm of dread"', "25 points").do('result 1-D1 Alice prize "Rune blade"')
    assert [*map(str, named(club, "Ada").trophies)] == ["Rune blade"]


def test_no_character_joins_the_survivors_of_a_fortress_but_a_dead_lords_heir():
    club = kingdoms().do("Carl recruit hero Early C2 / Alice march C2 / next")
    club.do("dice injury 1 1 / result 1-C2 Alice survivors 500 fallen Duke")
    club.do("Carl recruit hero Late C2 / Carl recruit wizard Later C2 Fire / next")
    heir, *others = club.battle.defender.characters
    assert (heir.role, heir.name != "Duke", [each.name for each in others]) == ("lord", True, ["Early"])
