"""What the shipped missions promise, each and between them."""

from statistics import median

import pytest
from attrs import evolve

from commandos.bots.mission.planning.kill_spots import silent_kill
from commandos.campaign.hook import TRAITS
from commandos.campaign.operation.tables import tables
from commandos.engine.errors import Refusal
from commandos.engine.resources import SCENARIOS
from commandos.games.mission.combat.armoury import Trait, standard_armoury
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import budget, duties, movement_cost
from commandos.games.mission.rules.coverage import Coverage, objectives_of
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.reader import check_scenario, load_scenario
from commandos.games.mission.scenario.schema import Allowance, Captivity, Side, ZoneKind
from commandos.games.mission.sentries.script_notation import read_script
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.bundled_scenarios import shipped
from tests.marks import long

DUELS = ["harbour", "abbey", "gorge"]
STEALTH = ["farmyard", "bridge", "manor", "evasion_stealth", "rooftops", "burglary", "ogre", "dwarf_fort", *DUELS]
LARGE = ("harbour", "abbey", "gorge")
WITH_PATROLS = [*STEALTH, "powder_store", "mill"]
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
    assert table.scenario.rules == evolve(
        table.scenario.rules, free_order=True, lethal_sneak=True, captain=True, lob=True
    )
    assert min(budget.budget(table, side) - budget.spent(table, side) for side in Side) >= 5
    sentries = table.force(Side.ANTAGONIST)
    assert max(median(silent_kill(table, f, s) for s in sentries) for f in table.force(Side.PROTAGONIST)) >= 0.48


def test_each_has_its_own_look():
    assert len({(table.scenario.landscape, table.scenario.night) for table in TABLES.values()}) == len(TABLES)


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
    earned = {*TRAITS.values(), *(advance.trait for advance in tables().advances)}
    assert set(Trait) - earned - {trait for figure in figures for trait in figure.fighter.profile.traits} == set()
    assert set(TerrainKind) - {piece.kind for table in TABLES.values() for piece in table.scenario.terrain} == set()
    assert set(Captivity) - {figure.captive for figure in figures} == set()


def begun(name):
    return Mission(load_scenario(shipped()[name]))


@pytest.mark.parametrize("name", [*WITH_PATROLS, "evasion"])
def test_it_has_duties_that_its_own_defence_meets_and_a_briefing_for_the_sentries(name):
    scenario, findings = (game := begun(name)).scenario, duties.checklist(game.table)
    assert (len(findings) > len(scenario.duties) > 0, [each.fault for each in findings if each.fault]) == (True, [])
    assert "" != scenario.defence.briefing.fr != scenario.defence.briefing.en != ""


@pytest.mark.parametrize("name", WITH_PATROLS)
def test_it_offers_a_bodyguard_who_can_be_equipped(name):
    game = begun(name)
    [ally] = game.scenario.allies
    game.copy().play("buy bodyguard", "orders")  # within the mission's own purse
    rich = game.restarted(1, evolve(game.scenario, allowance=Allowance(antagonist=200)))
    rich.play(f"buy bodyguard\nequip {ally.id} {ally.options[0]}", "orders")
    assert ally.options[0] in rich.report()["figures"][ally.id]["weapons"]


def camp(table, group, centre, reach, script=""):
    """Put a group as near to a point as the table allows, whatever else binds its set-up."""
    for n, sentry in enumerate(table.members(group)):
        wish = centre.ahead(137.5 * (n + 3 * list(table.groups).index(group.id)), reach)
        sentry.at = movement_cost.floor_for(table, sentry, centre.on).nearest_room(wish)
        sentry.facing = centre.bearing(sentry.at)
    group.start, group.script = table.members(group)[0].at, read_script(script)


def middle(table, kind):
    return [Point(*zone.shape.centroid.coords[0]) for zone in table.scenario.zones_of(kind)]


def lazy_defences(table):
    """Each changes the table, and names a limit that must then be broken."""
    prize = objectives_of(table)[0]
    heart = prize.place_in(table.figures) or Point(*prize.shape.centroid.coords[0])
    groups, [entry] = list(table.groups), middle(table, ZoneKind.ENTRY)
    yield "all still round the objective", "walking_groups", [(name, heart, 5, "") for name in groups]
    pacing = f"go {heart.x + 1} {heart.y} on {heart.on}; back"
    yield "all in the target's room", "near_objective", [(name, heart, 1.5, pacing) for name in groups]
    for name in groups:
        yield f"{name} beside the entry", "entry_rounds", [(name, entry.ahead(entry.bearing(heart), 5), 0.5, "")]
    for way_out in middle(table, ZoneKind.EXIT):
        there = f"go {way_out.x} {way_out.y}"
        yield "on the exit", "unwatched", [(groups[-1], way_out, 0.5, "")]
        yield (
            "by the exit, with his back to it",
            "unwatched",
            [(groups[-1], way_out.ahead(way_out.bearing(heart), 4), 0, "")],
        )
        later = f"route late: {there}; on round {table.scenario.rounds // 2}: late"
        walkers = (name for name in groups if table.groups[name].start.on == GROUND)
        nearest = min(walkers, key=lambda name: table.groups[name].start.distance(way_out))
        yield "on the exit from a later round", "unwatched", [(nearest, table.groups[nearest].start, 0, later)]


@pytest.mark.parametrize("name", [long(name) if name in LARGE else name for name in WITH_PATROLS])
def test_no_lazy_defence_is_ready(name):
    game = begun(name)
    for label, limit, posts in lazy_defences(game.table):
        table = game.table.copy()
        for group, *post in posts:
            camp(table, table.groups[group], *post)
        assert limit in {each.requirement for each in duties.limits_on(Coverage(table)) if each.fault}, label
        table.state.defence_changed = True
    with pytest.raises(Refusal, match="not ready"):
        carry_out(table, Ready())


CAMPS = {
    "a route that freezes a man by the prize": (
        "farmyard",
        "patrol sergeant go 21.6 14.2; check satchel; go 27 12.3; face east; wait 3; loop; route x: wait 1",
        "begins with a waypoint",
    ),
    "backs to the prize": (
        "farmyard",
        "group kurt / place otto 22 16 north / patrol round wait 1 / place kurt 21.8 17.4 west / patrol kurt wait 1"
        " / place bruno 31.5 9.5 north / patrol sergeant go 31.5 2; back",
        "Satchel: leave unwatched",
    ),
    "a ring in the target's own group": (
        "manor",
        "group ulf captain / group bruno captain / group lutz captain / place roquemaure 19 7 west"
        " / place ulf 17.6 7 west / place bruno 19 8.4 south / place lutz 19 5.6 north / patrol captain wait 1",
        "Roquemaure: leave unwatched",
    ),
}


@pytest.mark.parametrize("trick", CAMPS)
def test_no_cunning_camp_is_ready(trick):
    name, orders, why = CAMPS[trick]
    (game := begun(name)).play(orders.replace(" / ", "\n"), "orders")
    with pytest.raises(Refusal, match=why):
        game.apply(Ready())
