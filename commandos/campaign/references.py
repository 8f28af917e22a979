"""What the fields of a saved campaign may name."""

from collections.abc import Iterable

from attrs import evolve, fields_dict

from commandos.campaign.battles import Battle
from commandos.campaign.characters import NEUTRAL
from commandos.campaign.crusade.casualties import LOSSES
from commandos.campaign.crusade.config import CrusadeSetting
from commandos.campaign.journal import Journal
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.kingdoms.config import Aim, KingdomsSetting
from commandos.campaign.kingdoms.state import ARMIES
from commandos.campaign.operation.config import OperationSetting
from commandos.campaign.operation.tables import tables
from commandos.campaign.post_battle import evasion_id
from commandos.campaign.world import AnyWorld, State
from commandos.editor.generator.recipe import Place
from commandos.engine.references import ANY, Known, References
from commandos.games.battle.armies import profiles_of
from commandos.games.battle.powers import powers
from commandos.games.battle.profiles import catalogue
from commandos.games.mission import references as of_missions
from commandos.games.mission.combat.armoury import Stats, standard_armoury
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.substitution import parts


def _of_its_kind(world: AnyWorld) -> dict[str, Known]:
    setting = world.setting
    if isinstance(setting, OperationSetting):
        chapters, people = {each.id for each in setting.chapters}, (*setting.squad, *setting.recruits)
        prisoners = {evasion_id(each) for each in world.state.characters.values()}
        missions = world.missions.values()
        return {
            "post member recruit": {each.id for each in people},
            "step victory defeat": chapters | {each.id for each in setting.endings},
            "scenario finale leads shut": chapters,
            "guarded": chapters | prisoners,
            "wanted": world.state.characters,
            "part": {part.id for each in missions for part in parts(each, Side.PROTAGONIST)},
            "Chapter.mission": {*world.missions, *Place},
            "weakens away": {group.id for each in missions for group in each.groups},
            "profile": setting.armoury.profiles,
            "Member.weapons Member.armour Chapter.prize bought": setting.pieces,
            "advances offered": {each.id for each in tables().advances},
        }
    if isinstance(setting, KingdomsSetting):
        return {
            "post": {*world.map.lands, *ARMIES},
            "Order.army": ARMIES,
            "Realm.army": catalogue().races,
            "scenario": {*Field, *Aim},
            "sabotage assassination dispatches": {*world.missions, *Place} if setting.rules.raids else ANY,
        }
    assert isinstance(setting, CrusadeSetting)
    return {
        "post scenario": (),
        "stats losses": LOSSES,
        "faction": {each.id for each in setting.factions},
        "agreed": {*world.missions, *map(str, world.seats), *(each.id for each in world.state.battles)},
    }


def in_world(world: AnyWorld) -> References:
    """For its setting, its state and its journal."""
    cells, missions, seats = world.map.lands, world.missions, range(NEUTRAL, len(world.players))
    ids: dict[str, Known] = {
        "id Picture.name Picture.missing name names lord warlord rows items prize words fixed dawns on": ANY,
        # A caption may lie off the map. What is past may name a character who has gone, or a battle that was undone.
        "Caption.at cast challenges loot brought wizard Result.fallen hurt kills BattleKey.scenario": ANY,
        "hates fears formerly Post.secret Post.deadline Letter.orders": ANY,
        "advances offered away": (),
        "characters character fallen": world.state.characters,
        "at cell origin target links fortress cities hexes holdings seen owners captures weakened scored": cells,
        "hive spaceport bastion power_station shield manufactorum": cells,
        "mission missions evasion": missions,
        "Sortie.mission": lambda sortie: ANY if sortie.recipe else missions,
        "profile": standard_armoury().profiles,
        "Band.profile": {name for each in missions.values() for name in each.armoury.profiles},
        "Band.weapons": {name for each in missions.values() for name in each.armoury.weapons},
        "Band.armour": {name for each in missions.values() for name in each.armoury.armour},
        "stats losses": fields_dict(Stats),
        "race": catalogue().races,
        "Captain.items Captain.trophies": powers().items,
        "Captain.lores": powers().lores,
        "Troop.profile": {name for race in catalogue().races for name in profiles_of(race)},
    }
    numbers: dict[str, Known] = {
        "seat for_seat seats sides to_order owner owners captures chooser pacts broken": seats,
        "captor warlords Result.lords_of_war absent": seats,
    }
    return References(ids | _of_its_kind(world), numbers)


def _between(camps: int) -> References:
    return References({}, {"winner slayer commandos": range(camps)})


def _check_battle(world: AnyWorld, battle: Battle) -> None:
    """One that is still due needs its characters, and the parts that they play."""
    _between(len(battle.camps)).check(battle)
    if battle.result:
        return
    References({"Character.id": world.state.characters}).check(battle)
    if battle.sortie:
        scenario = world.outline(battle.sortie)
        roles = {each.id for each in (*scenario.captives, *(part for side in Side for part in parts(scenario, side)))}
        mustered = [battle.prisoner, *(each for force in battle.forces for each in force.characters)]
        References({"cast": roles | {each.id for each in mustered if each}}).check(battle.sortie)


def _check_state(world: AnyWorld) -> None:
    in_world(world).check(world.state)
    References({"Character.id": world.state.characters}).check(world.state.characters)
    for battle in world.state.battles:
        _check_battle(world, battle)


def check(world: AnyWorld, journal: Journal, dawns: Iterable[State]) -> None:
    in_world(world).check(world.setting, journal)
    for scenario in world.missions.values():
        of_missions.in_scenario(scenario).check(scenario)
    for state in (world.state, *dawns):
        _check_state(evolve(world, state=state))
    for given in (*journal.lines, *journal.waiting):
        if given.stake:
            _between(len(given.stake.sides)).check(given.result)
