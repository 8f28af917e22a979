"""The crusade: moves, battles, income, casualties and lists."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from commandos.campaign import power_ratio
from commandos.campaign.battles import Battle, Fight, Force
from commandos.campaign.characters import Fate
from commandos.campaign.crusade import casualties, fronts, lists
from commandos.engine.dice import Dice
from tests.campaign.scenes import Club, crusade, shipped_text

ATTACK = "Alice move C3 / next"  # on Carl


def caps(club):
    return [lists.cap(army) for army in club.state.armies]


def sides(club):
    return [[force.seat for force in camp] for camp in club.battle.camps]


def test_the_shipped_crusade_has_four_factions_four_hexes_each_and_neutral_hives():
    club = Club(shipped_text("crusade"), bots=4)
    setting = club.campaign.world.setting
    assert (len(setting.factions), set(Counter(club.state.owners.values()).values())) == (4, {4})
    assert [cell for cell in setting.objectives.hive if cell in club.state.owners] == []


def test_a_move_goes_beside_an_owned_hex_and_takes_a_plain_one():
    club = crusade().refuses("Alice move E3", "out of reach").refuses("Alice move B2", "out of reach")
    club.do("Alice move B3 / Alice move A2 / next")
    assert (club.owner("B3"), club.owner("A2"), club.state.armies[0].conquests, caps(club)) == (
        None,
        "Alice",
        [1],
        [50] * 4,
    )


def test_allied_hexes_can_be_crossed_but_not_an_enemys_or_an_allys_link():
    club = crusade(hexes=(["A3"], ["B3"], ["F1"], ["A2", "B2"]), links=[["B2", "F3"], ["A3", "E1"]])
    club.do("Alice move C1 / Alice move E1 / Dora move F3").refuses("Alice move F3", "out of reach")
    club.refuses("Bob move A1", "out of reach").refuses("Dora move E1", "out of reach")


def test_a_spaceport_reaches_any_hex_that_no_enemy_shield_covers():
    club = crusade(objectives='spaceport = ["B2"]\nshield = ["E2"]').do("Alice move D3 / Alice move D1")
    club.refuses("Alice move E2", "out of reach").refuses("Alice move F3", "out of reach").refuses(
        "Alice move D2", "out of reach"
    )


def test_a_landless_army_lands_on_any_neutral_hex():
    club = crusade().do(ATTACK, "result 1-C3 Alice").refuses("Carl move D2", "out of reach")
    assert club.do("Carl move F1 / next").owner("F1") == "Carl"


@pytest.mark.parametrize(("cell", "faces"), [("B3", [2, 3, 4, 5, 6]), ("C2", [3, 4, 5, 6])])
def test_a_neutral_objective_falls_on_2_and_a_hive_on_3(cell, faces):
    def falls(face):
        return (
            crusade(objectives='bastion = ["B3"]').do(f"dice objective {face} / Alice move {cell} / next").owner(cell)
        )

    assert [face for face in range(1, 7) if falls(face)] == faces


def test_after_a_failure_anyones_next_attempt_succeeds():
    assert crusade().do("dice objective always 1 / Alice move C2 / next / Bob move C2 / next").owner("C2") == "Bob"


def test_three_factions_on_a_hive_fight_one_against_one_against_one_and_the_winner_does_not_roll():
    club = crusade().do("dice objective always 1 / Alice move C2 / Bob move C2 / Carl move C2 / next")
    assert (club.battle.fight, sides(club)) == ("interception", [[0], [1], [2]])
    club.refuses("Alice mission 1-C2", "two sides").do("result 1-C2 Carl")
    assert (club.owner("C2"), caps(club)) == ("Carl", [53, 53, 57, 50])


@pytest.mark.parametrize(
    ("orders", "clause", "owner"),
    [("", "", "Alice"), ("Alice move C2 for Dora", "", "Dora"), ("", "owner Dora", "Dora")],
)
def test_two_allies_on_a_hive_fight_together_and_only_one_keeps_it(orders, clause, owner):
    club = crusade().do("Alice move C2 / Dora move C2 / Bob move C2", orders, "next")
    assert sides(club) == [[0, 3], [1]] and "with Ruse and Sudden Death" in club.sheet()
    assert club.do(f"result 1-C2 Alice {clause}").owner("C2") == owner


@pytest.mark.parametrize(
    ("result", "earned"),
    [("Alice", [5, 3, 0, 5]), ("Bob", [3, 14, 0, 3]), ("Alice share Dora 8", [2, 3, 0, 8]), ("draw", [4, 4, 0, 4])],
)
def test_what_two_against_one_pays(result, earned):
    club = crusade().do(f"Alice move C2 / Dora move C2 / Bob move C2 / next / result 1-C2 {result}")
    assert [cap - 50 for cap in caps(club)] == earned


def test_defending_an_ally_spends_the_move_and_leaves_him_the_hex():
    club = crusade().do("Dora move B2 / Carl move B2 / next")
    assert (sides(club), club.do("result 1-B2 Dora").owner("B2")) == ([[2], [0, 3]], "Alice")


def test_allies_never_fight():
    club = crusade().do("Dora move B2 / Alice move B1 / next")
    assert (club.state.battles, club.owner("B2"), club.owner("B1")) == ([], "Alice", "Dora")


@pytest.mark.parametrize(
    ("moves", "cell", "owner"), [(ATTACK, "C3", "Carl"), ("Alice move B3 / Carl move B3 / next", "B3", None)]
)
def test_a_draw_changes_no_owner(moves, cell, owner):
    assert crusade().do(moves, f"result 1-{cell} draw").owner(cell) == owner


def surrounded():
    return crusade(hexes=(["A2"], ["B2", "C1", "C3"], ["D3"], ["B1"]))


def test_a_third_attacker_may_order_once_more_and_then_holds():
    club = surrounded().do("Carl move C3 / Alice move B2 / Dora move C1 / next")
    assert (club.campaign.awaited, "already faces two attacks" in str(club.view("Dora").duties)) == ([3], True)
    club.refuses("Alice move A3", "closed").do("Dora move B2 / Dora done")
    assert [battle.seats for battle in club.due] == [[0, 1], [2, 1]]
    assert (
        surrounded().do("Carl move C3 / Alice move B2 / Dora move C1 / next / Dora move A1 / next / next").owner("A1")
        == "Dora"
    )


def test_an_interception_does_not_count_towards_the_two_attacks():
    club = surrounded().do("Bob move C2 / Carl move C2 / Alice move B2 / Dora move C1 / next")
    assert len(club.due) == 3


def test_a_late_players_list_is_checked_and_no_list_changes_after_the_check():
    assert not surrounded().do("Alice unit Titan 51 / Alice move B2 / next").state.battles
    club = surrounded().do("Carl move C3 / Alice move B2 / Dora move C1 / next")
    club.refuses("Dora unit Titan 90", "have been checked")


@pytest.mark.parametrize(("scope", "second_turn"), [("turn", 7), ("campaign", 4)])
def test_three_wins_pay_15_and_the_first_win_is_counted_by_its_scope(scope, second_turn):
    club = crusade(f'rules = {{ win_count_scope = "{scope}" }}', (["A2"], ["B2", "C1", "C3"], ["D3", "E3"], ["B1"]))
    club.do("Bob move D3 / Alice move B2 / Dora move C1 / next / result 1-B2 Bob / result 1-C1 Bob")
    assert caps(club)[1] == 50  # not before the turn's end
    assert caps(club.do("result 1-D3 Bob"))[1] == 65
    assert caps(club.do("Bob move E3 / next / result 2-E3 Bob"))[1] == 65 + second_turn


@pytest.mark.parametrize(
    ("clauses", "earned"),
    [
        ("", 3),
        ("warlord Alice", 4),
        ("fallen Varn", 4),
        ("warlord Carl lord_of_war Carl", 3),
        ("warlord Alice lord_of_war Alice lord_of_war Alice", 5),
        ("absent Carl", 0),
    ],
)
def test_what_a_loss_pays(clauses, earned):
    assert caps(crusade().do("dice casualty always 3", ATTACK, f"result 1-C3 Alice {clauses}"))[2] == 50 + earned


def test_an_absent_player_cannot_win_or_draw():
    crusade().do(ATTACK).refuses("result 1-C3 Carl absent Carl", "forfeits").refuses(
        "result 1-C3 draw absent Carl", "forfeits"
    )


def bonuses(club):
    return [army.command for army in club.state.armies]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Alice move B3", [2, 0, 0, 1]),
        ("Alice move B3 / Dora move A2 / Bob move F2", [2, 0, 0, 2]),
        ("Alice move B3 / Bob move F2", [0, 0, 0, 0]),
    ],
)
def test_the_leading_faction_and_its_best_player_gain_command_points(moves, expected):
    assert bonuses(crusade().do(moves, "next")) == expected


@pytest.mark.parametrize(("scope", "expected"), [("campaign", [0, 0, 0, 0]), ("turn", [0, 2, 0, 0])])
def test_the_lead_is_measured_over_its_scope(scope, expected):
    assert (
        bonuses(crusade(f'rules = {{ conquest_scope = "{scope}" }}').do("Alice move B3 / next / Bob move F2 / next"))
        == expected
    )


def test_an_enemys_hex_gives_no_conquest_point():
    assert crusade().do(ATTACK, "result 1-C3 Alice").state.armies[0].conquests == []


def test_the_sheet_gives_each_objectives_effect():
    sites = 'bastion = ["B2", "A2"]\npower_station = ["A3", "D2"]\nmanufactorum = ["E2"]'
    club = crusade(hexes=(["B2", "A2", "A3"], ["D2", "E2"], ["F3"], ["A1"]), objectives=sites)
    club.do("dice objective 6 / Alice move C2 / next / Bob move C2 / next")
    notes = [[str(note) for note in force.notes] for force in club.battle.forces]
    assert notes == [
        ["Up to 53 power", "More manufactorums: 3 of that power is for this battle alone"],
        ["Up to 50 power", "Leading faction: +2 CP", "Command bastion: +1 CP", "Defending his hive city: +1 CP"],
    ]


@pytest.mark.parametrize(
    ("face", "source"),
    [(2, "the rulebook"), (3, "Chapter Approved"), (4, "Chapter Approved"), (5, "the Open War cards, without")],
)
def test_a_disputed_missions_source(face, source):
    assert f"it comes from {source}" in crusade().do(f"dice source {face}", ATTACK).sheet()


def test_terrain_is_from_11_to_23_pieces_and_17_on_average():
    totals = [
        sum(fronts.terrain(Dice(1, queued={"terrain": faces})).values()) for faces in product(range(1, 5), repeat=4)
    ]
    assert (min(totals), max(totals), sum(totals) / len(totals)) == (11, 23, 17)


def test_most_hexes_wins_and_a_hive_counts_three():
    club = crusade("turns = 1").do("dice objective 6 / Carl move C2 / Bob move F2 / next")
    assert [(each.seat, each.score) for each in club.view().standings][:2] == [(2, (4,)), (1, (3,))]


def test_an_order_is_secret_until_all_are_in():
    club = crusade().do("Alice move C3")
    assert (club.view("Carl").arrows, "C3" in str(club.view("Carl").duties)) == ((), False)
    assert len(club.do("next").view("Bob").arrows) == 1


# Named characters


def felled(face, club=None):
    club = (club or crusade(hexes=(["B2", "A2"], ["D2"], ["C3"], ["A1"]))).do(f"dice casualty {face}", ATTACK)
    return club.do(f"result {club.battle.id} draw fallen Varn")


def test_a_casualty_is_unhurt_on_3_and_else_his_owner_or_the_opponent_chooses():
    assert [[wound.chooser for wound in felled(face).state.wounds] for face in range(1, 7)] == [
        [2],
        [0],
        [],
        [],
        [],
        [],
    ]


def test_the_turn_waits_for_the_loss_which_is_permanent_and_cumulative():
    club = (
        felled(1).refuses("next", "cannot be skipped").refuses("Alice wound Varn m", "no loss").do("Carl wound Varn WS")
    )
    felled(2, felled(2, club).do("Alice wound Varn ws")).do("Alice wound Varn m")
    assert casualties.stats(club["varn"]) == {"m": 4, "ws": 4, "bs": 2, "t": 4, "w": 5}


def killed(club=None):
    club = club or crusade(hexes=(["B2", "A2"], ["D2"], ["C3"], ["A1"]))
    club.do("Alice dismiss Varn / Alice recruit Varn ws 6")
    return felled(2, club).do("Alice wound Varn ws")


def test_worse_than_6_kills_and_for_honour_brings_him_back_once_for_a_hex():
    club = killed().refuses("Alice honour Varn C3", "not yours")
    assert club["varn"].fate is Fate.DEAD
    club.do("Alice honour Varn A2")
    assert (club["varn"].fate, club["varn"].losses, club.owner("A2")) == (Fate.FREE, (), None)
    felled(2, club).do("Alice wound Varn ws").refuses("Alice honour Varn B2", "once")


def test_honour_serves_the_living_only_by_its_option():
    felled(2).do("Alice wound Varn t").refuses("Alice honour Varn A2", "once")
    club = felled(2, crusade('rules = { honour_scope = "any_casualty" }')).do(
        "Alice wound Varn t / Alice honour Varn B2"
    )
    assert club["varn"].losses == ()


# Lists and meetings


def test_an_index_gives_3_power_until_the_check_after_its_codex():
    club = crusade().do("Alice index / Alice unit Guard 53 / Alice done")
    assert caps(club)[:2] == [53, 50]
    club.do("next").refuses("Bob index", "first turn").do("Alice codex / Alice done / next")
    club.refuses("Alice done", "53 power, over its cap of 50")


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("lord_of_war", None),
        ("forge_world", "rules at hand"),
        ("forge_world rules_at_hand", None),
        ("proxy same_book same_role same_size", "lacks: same base"),
        ("proxy same_book same_role same_base same_size", None),
    ],
)
def test_the_list_check(flags, fault):
    club = crusade().do(f"Alice unit Walker 50 {flags}")
    if fault:
        club.refuses("Alice done", fault).do("Alice drop walker")
    assert 0 not in club.do("Alice done").campaign.awaited


def test_a_fortification_plays_only_in_defence():
    sheet = crusade().do("Alice unit Bunker 5 fortification / Carl unit Wall 5 fortification", ATTACK).sheet()
    assert "stay at home: Bunker" in sheet and "stay at home: Wall" not in sheet


def test_a_battle_is_arranged_before_a_neutral_and_put_off_with_48_hours_notice():
    club = (
        crusade()
        .do(ATTACK)
        .refuses('Alice meet 1-C3 "12 May" carl', "neutral player")
        .refuses("Carl postpone 1-C3 47", "48 hours")
    )
    club.do('Alice meet 1-C3 "12 May, table 2" Bob / Carl postpone 1-C3 48 / Carl postpone 1-C3 72 / sanction Carl 2')
    assert "12 May, table 2, before Bob" in club.sheet()
    assert ("may be sanctioned" in str(club.view().dossier), caps(club)[2]) == (True, 48)


def test_a_battle_becomes_a_mission_once_all_agree_on_one():
    club = crusade().do(ATTACK, "Alice mission 1-C3 bridge / Carl mission 1-C3 farmyard")
    assert club.battle.sortie is None
    figures = club.do("Alice mission 1-C3 farmyard").campaign.mission("1-C3").table.figures
    assert (str(figures["renard"]), str(figures["bruno"]), figures["renard"].stats.ws) == ("Varn", "Gor", 4)


@pytest.mark.parametrize(("face", "commandos"), [(3, "Alice"), (4, "Carl")])
def test_a_die_gives_the_roles_in_an_interception(face, commandos):
    club = crusade().do(
        f"dice roles {face} / Alice move B3 / Carl move B3 / next / Alice mission 1-B3 / Carl mission 1-B3"
    )
    assert club.campaign.mission("1-B3").players["protagonist"] == commandos


# The power ratio


@pytest.mark.parametrize(
    ("camps", "chances"),
    [
        (([50], [50]), [(5, 12), (1, 6), (5, 12)]),
        (([60], [40]), [(1, 2), (1, 6), (1, 3)]),
        (([50, 50], [50]), [(5, 9), (1, 6), (5, 18)]),
    ],
)
def test_the_exact_chances_of_the_power_ratio(camps, chances):
    battle = Battle(
        "1", 1, Fight.ATTACK, "A1", tuple(tuple(Force(n, power) for power in camp) for n, camp in enumerate(camps))
    )
    throws = list(product(range(1, 7), range(1, sum(map(sum, camps)) + 1)))
    winners = Counter(power_ratio.roll(battle, Dice(1, always={"draw": a, "victory": b}), ()).winner for a, b in throws)
    assert [Fraction(winners[each], len(throws)) for each in (0, None, 1)] == [Fraction(*each) for each in chances]


@pytest.mark.parametrize(("draw", "face", "fallen"), [(2, 3, 0), (2, 4, 1), (2, 5, 1), (2, 6, 2), (1, 4, 0), (1, 5, 2)])
def test_who_falls_by_the_power_ratio(draw, face, fallen):
    club = crusade().do("Alice unit Titan 9 lord_of_war / Carl unit Titan 9 lord_of_war", ATTACK)
    result = club.do(f"dice draw {draw} / dice fallen always {face} / roll 1-C3").state.battles[0].result
    assert (len(result.fallen), len(result.lords_of_war)) == (fallen, fallen)
