"""The 150 points of an Évasion."""

from itertools import combinations

import pytest

from commandos.campaign import packs, printouts
from commandos.campaign.battles import Band
from commandos.campaign.build_view import view
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.rules import duties
from commandos.games.mission.rules.set_up import Place
from commandos.games.mission.rules.setup_limits import excesses
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.validation import new_faults
from tests.campaign.post.scenes import receive, text
from tests.campaign.test_characters import captured

FULL = "10 human sword heavy_armour shield helmet"  # 150 points


def choosing(**lists):
    club = captured()
    return club.do(*(f"{player} troops {club.battle.id} {listed}" for player, listed in lists.items()))


def mission(club):
    return club.campaign.mission(club.battle.id)


def test_150_points_are_taken_and_151_are_not():
    club = choosing(Alice=FULL)
    assert club.battle.attacker.troops == (Band(10, "human", ("sword",), ("heavy_armour", "shield", "helmet")),)
    over = "9 human sword heavy_armour shield helmet 1 human crossbow light_armour"
    club.refuses(f"Carl troops {club.battle.id} {over}", "cost 151 points, and the limit is 150")


def test_what_the_rules_forbid_is_refused_with_its_reason():
    club = captured()
    for listed, reason in {
        "1 hero": "only foot troops",
        "2 warhound": "only foot troops",
        "2 human horse": "only foot troops",
        "1 wizard": "bans magic",
        "3 éclaireurs": "bans magic",
        "1 human magic_sword": "bans magic",
        "1 human sword axe club": "two melee weapons",
        "1 human shield buckler": "one shield",
        "1 human swrod": "Did you mean",
        "40 goblin 1 goblin": "40 fighters at most",
        "0 human": "whole number",
        "human": "whole number",
        "3": "missing",
        "": "missing",
        '""': "one fighter at least",
    }.items():
        club.refuses(f"Alice troops {club.battle.id} {listed}", reason)
    club.refuses(f"Bob troops {club.battle.id} 1 human", "no battle")


def test_a_list_reads_alike_in_french_and_in_quotes_and_can_be_taken_back():
    club = captured()
    name, stock = club.battle.id, mission(club).scenario
    for line in (f"troupes {name} 2 Nain épée armure-lourde", f'troops {name} "2 dwarf, sword, heavy_armour"'):
        assert club.do(f"Carl {line}").battle.defender.troops == (Band(2, "dwarf", ("sword",), ("heavy_armour",)),)
    assert mission(club.do(f"Carl troupes {name} habituelles")).scenario == stock


@pytest.mark.parametrize(("listed", "count"), [("40 goblin", 40), ("5 human 3 ogre", 8), ("1 elf bow", 1)])
def test_troops_are_deployed_legally_beside_the_characters(listed, count):
    game = mission(choosing(Alice=listed, Carl=listed))
    figures = game.table.figures
    guards, rescuers = ([f for f in figures.values() if f.id.startswith(kind)] for kind in ("guard_", "rescuer_"))
    assert (len(guards), len(rescuers), len(figures)) == (count, count, 2 * count + 4)
    assert str(figures["gauvain"]) == "Abe" and {"bourreau", "capitaine"} <= figures.keys()
    assert all(4 <= round(each.at.distance(figures["comte"].at), 6) <= 6 for each in guards)
    assert all(each.at.distance(figures["comte"].at) >= 8 and each.fighter.has(Trait.IMMUNE) for each in rescuers)
    for one, other in combinations(figures.values(), 2):
        assert one.at.distance(other.at) >= one.fighter.profile.size.radius + other.fighter.profile.size.radius
    for guard in guards:  # each group holds together, or the set-up would refuse this
        game.apply(Place(guard.id, guard.at, 0.0))
    assert not new_faults(game.scenario, mission(captured()).scenario)
    assert not [*excesses(game.table), *(e for e in duties.checklist(game.table) if e.fault)]


def test_choices_outlast_a_reload_and_another_hero_and_are_fixed_once_the_mission_has_begun(tmp_path):
    club = choosing(Alice="4 elf bow", Carl="5 dwarf axe")
    name = club.battle.id
    club.do(f"Alice send {name} Amy").campaign.keep(name, mission(club))
    club.refuses(f"Carl troops {name} usual", "has begun")
    CampaignFile(tmp_path / "war.json", club.campaign).save()
    again = CampaignFile.open(tmp_path / "war.json").campaign
    assert again.battle(name) == club.battle and again.is_begun(club.battle)
    assert len(again.mission(name).table.force(Side.ANTAGONIST)) == 7


def test_the_sheet_and_the_pack_show_them_and_no_other_player_is_told():
    club = captured()
    before = [view(club.campaign, viewer) for viewer in (1, PUBLIC)]
    club.do(f"Alice troops {club.battle.id} 4 elf bow")
    assert [view(club.campaign, viewer) for viewer in (1, PUBLIC)] == before
    sheet = printouts.as_text(printouts.battle_sheet(club.campaign, club.battle))
    assert "4 × Elf" in sheet and "60 OF 150 POINTS" in sheet and "150 OF 150 POINTS" in sheet
    packed = packs.pack_of(club.campaign, club.battle.id).scenario
    assert [each.profile for each in packed.commandos[1:]] == ["elf"] * 4


def test_a_list_comes_by_post():
    club = captured()
    assert "orders taken" in receive(club, text(club, "Carl", f'troupes {club.battle.id} "6 humain épée 4 elfe arc"'))
    assert [each.count for each in club.battle.defender.troops] == [6, 4]
