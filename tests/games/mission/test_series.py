"""What the shipped missions promise, each and between them."""

from statistics import median

import pytest

from commandos.bots.mission.planning.kill_spots import silent_kill
from commandos.campaign.hook import TRAITS
from commandos.engine.resources import SCENARIOS
from commandos.games.mission.combat.armoury import Trait, standard_armoury
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import budget
from commandos.games.mission.scenario.reader import check_scenario, load_scenario
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.bundled_scenarios import shipped

STEALTH = ["farmyard", "bridge", "manor", "evasion_stealth", "rooftops", "burglary", "ogre", "dwarf_fort"]
TABLES = {name: Mission(load_scenario(shipped()[name])).table for name in (*STEALTH, "evasion")}


def test_the_contents_list_every_file():
    assert sorted(shipped(None)) == sorted(path.stem for path in SCENARIOS.glob("*.toml"))


@pytest.mark.parametrize("name", TABLES)
def test_it_has_no_warning_and_is_briefed_in_both_languages(name):
    briefing = TABLES[name].scenario.briefing
    assert (check_scenario(shipped()[name]), "" != briefing.fr != briefing.en != "") == ([], True)


@pytest.mark.parametrize("name", STEALTH)
def test_a_stealth_mission_has_its_options_something_to_spend_and_a_killer(name):
    table = TABLES[name]
    assert (table.scenario.rules.free_order, table.scenario.rules.lethal_sneak) == (True, True)
    assert min(budget.budget(table, side) - budget.spent(table, side) for side in Side) >= 5
    sentries = table.force(Side.ANTAGONIST)
    assert max(median(silent_kill(table, f, s) for s in sentries) for f in table.force(Side.PROTAGONIST)) >= 0.48


def test_each_has_its_own_look():
    assert len({table.scenario.landscape for table in TABLES.values()}) == len(TABLES)


def test_between_them_they_use_every_item_trait_and_terrain():
    figures = [figure for table in TABLES.values() for figure in table.figures.values()]
    profiles = {figure.fighter.profile.id for figure in figures}
    gear = {each for figure in figures for each in figure.gear}
    for table in TABLES.values():
        stock = table.scenario.defence
        offered = {
            Gear.PASSWORD: stock.password,
            Gear.TRAPS: stock.traps,
            Gear.NOISY_MATERIAL: stock.noisy_material,
            Gear.BODYGUARD: table.scenario.allies,
            Gear.GUARD_DOG: "warhound" in profiles,
            Gear.GIANT_RATS: "giant_rat" in profiles,
        }
        gear |= {each for each, there in offered.items() if there}
    kit = {each.id for figure in figures for each in (*figure.armed.weapons, *figure.fighter.armour)}
    assert set(Gear) - gear == set()
    assert {*standard_armoury().weapons, *standard_armoury().armour} - kit == set()
    assert (
        set(Trait) - set(TRAITS.values()) - {trait for figure in figures for trait in figure.fighter.profile.traits}
        == set()
    )
    assert set(TerrainKind) - {piece.kind for table in TABLES.values() for piece in table.scenario.terrain} == set()
    assert set(Captivity) - {figure.captive for figure in figures} == set()
