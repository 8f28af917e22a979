"""The bounds of a campaign's orders, and what its players are told."""

import pytest

from commandos.campaign.characters import Fate
from commandos.campaign.kingdoms.state import Sighting
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.substitution import parts
from tests.campaign.scenes import crusade, kingdoms, named
from tests.campaign.test_characters import fought
from tests.campaign.test_crusade import ATTACK
from tests.campaign.test_kingdoms import BESIEGED, RAIDS, scouted
from tests.games.mission.scenes import commando, guard, mission_text, objective


def test_a_unit_is_worth_0_to_1000_power():
    club = crusade().refuses("Alice unit Titan -1", "0 to 1000").refuses("Alice unit Titan 1001", "0 to 1000")
    assert [each.power for each in club.do("Alice unit Grot 0 / Alice unit Titan 1000").state.armies[0].units] == [
        0,
        1000,
    ]


def test_a_list_has_60_units_at_most():
    club = crusade().do(*(f"Alice unit Squad{n} 0" for n in range(60)))
    club.refuses("Alice unit Titan 0", "60 units").do("Alice unit Squad0 5")


@pytest.mark.parametrize(("stat", "least", "most"), [("ws", 2, 6), ("w", 1, 40)])
def test_the_bounds_of_a_recruits_profile(stat, least, most):
    club = crusade()
    for value in (least - 1, most + 1):
        club.refuses(f"Alice recruit Ann {stat} {value}", f"{least} to {most}")
    club.do(f"Alice recruit Ann {stat} {least} / Alice recruit Bea {stat} {most}")
    assert dict(named(club, "Bea").stats) == {"m": 6, "ws": 2, "bs": 2, "t": 4, "w": 5} | {stat: most}


def test_a_casualty_who_is_dead_already_spares_no_other_his_roll():
    club = crusade().do("Alice recruit Ann", ATTACK, "dice casualty always 3")
    club.campaign.world.change(named(club, "Varn"), fate=Fate.DEAD)
    club.do("result 1-C3 Carl fallen Varn fallen Ann")
    assert (named(club, "Varn").falls, named(club, "Ann").falls) == (0, 1)


def test_a_battle_keeps_its_first_20_notes_and_its_latest():
    club = crusade().do(ATTACK, *(f"Alice postpone 1-C3 {hours}" for hours in range(48, 73)))
    assert (len(club.battle.notes), "72 hours" in str(club.battle.notes[-1])) == (21, True)


def test_nobody_declares_for_himself_nor_twice():
    club = kingdoms().refuses("Alice ally Alice", "another player").do("Alice ally Carl")
    club.refuses("Alice ally Carl", "not declared yet")


def test_an_offer_is_withdrawn_at_once_and_an_alliance_is_broken_once():
    club = kingdoms().do("Alice ally Carl / Alice break Carl").refuses("Alice break Carl", "no such alliance")
    club.do("Alice ally Carl / Carl ally Alice / Alice break Carl").refuses("Alice break Carl", "no such alliance")


def test_only_a_sieges_sheet_speaks_of_survivors():
    assert "2000 points of survivors" in kingdoms().do(BESIEGED, "next").sheet()
    assert "points of survivors" not in kingdoms().do("Alice march C2 / next").sheet()


@pytest.mark.parametrize(("casts", "told"), [(1, []), (2, ["Merlin rises to level 2."])])
def test_a_wizards_player_is_told_when_he_gains_a_level(casts, told):
    club = fought(f"draw irresistible Merlin {casts}", "", kingdoms())
    assert [text for each in club.state.news if "level" in (text := str(each.text))] == told


def test_stolen_dispatches_replace_what_was_seen_in_the_same_month():
    club = scouted().do("Alice raid C2 dispatches / next")
    club.state.seen[0]["D2"] = Sighting(club.state.turn)
    assert club.do("result 2-C2-raid Alice").view("Alice").tiles["D2"].owner == 2


def test_nobody_has_a_bonus_of_command_in_the_first_turn():
    assert "CP" not in crusade().do(ATTACK).sheet()


def test_a_players_own_attack_is_his_first_win_before_any_defence():
    """Bob's win over two pays 14 in any case. It comes second, so his attack pays 7 and not 4."""
    club = crusade(hexes=(["A2"], ["B2", "C3"], ["D3", "E3"], ["B1"]))
    club.do("Bob move D3 / Alice move B2 / Dora move B2 / next / result 1-B2 Bob / result 1-D3 Bob")
    assert club.state.armies[1].power == 50 + 7 + 14


def test_a_raid_needs_a_holding_that_was_there_when_the_cell_was_seen():
    club = scouted()
    club.state.seen[0]["C2"] = Sighting(1)
    club.refuses("Alice raid C2 sabotage", "on your map")


def test_a_realm_with_no_player_stays_off_the_map():
    club = kingdoms(players=("Alice", "Bob"))
    assert {holding.owner for holding in club.state.holdings.values()} == {0, 1}


def test_against_saboteurs_the_holdings_commander_leads_the_sentries():
    mission = scouted().do("Alice raid C2 sabotage / next").campaign.mission("2-C2-raid")
    cast = [str(mission.table.figures[each.id]) for each in parts(mission.scenario, Side.ANTAGONIST)]
    assert (cast.index("Duke"), len(cast) > 1) == (0, True)


def test_against_assassins_he_is_their_target_even_if_another_leads_the_sentries():
    sentries = guard(leader=True), guard(30, 30, name="kurt")
    raid = mission_text(commando(2, 2), *sentries, objective("assassinate", target="kurt"))
    club = kingdoms(RAIDS + '\nraids = { assassination = ["raid.toml"] }', raid=raid)
    club.do("Alice march C2 / next / next / Alice raid C2 assassination / next")
    assert str(club.campaign.mission("2-C2-raid").table.figures["kurt"]) == "Duke"
