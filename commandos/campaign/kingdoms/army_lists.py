"""Which army list each realm, and each neutral people, fights with."""

from commandos.campaign.battles import Battle, Force
from commandos.campaign.characters import NEUTRAL
from commandos.campaign.kingdoms.state import Kingdoms
from commandos.engine.parsing import fold
from commandos.games.battle.profiles import catalogue
from commandos.storage.toml_read import Id


def races(world: Kingdoms, battle: Battle) -> list[Id]:
    """By camp. None for a battle that is a mission."""
    return [] if battle.fight.is_a_mission else [_race(world, battle, camp[0]) for camp in battle.camps]


def _race(world: Kingdoms, battle: Battle, force: Force) -> Id:
    """A realm that names none takes the lists in turn. A people takes the list that knows its name, or one by lot."""
    lists = catalogue().armies
    if force.seat != NEUTRAL:
        return world.setting.realms[force.seat].army or lists[force.seat % len(lists)].id
    words = {*fold(force.name.en).split("_"), *fold(force.name.fr).split("_")}
    return next(
        (each for each in lists if words & set(each.aliases)), lists[world.seed(battle.id, "list") % len(lists)]
    ).id
