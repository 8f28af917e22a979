"""How a mission is spelt in a save, which needs no scenario file."""

import base64
from functools import cache

import attrs
import cattrs

from commandos.engine.json_codec import game_converter
from commandos.games.mission import rolls
from commandos.games.mission.events import action
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Prices, Scenario
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.sentries.script_notation import read_script, write_script
from commandos.games.mission.state import State
from commandos.geometry.plane import GROUND, Point
from commandos.storage.pictures import Picture


def _picture(value: Picture | dict[str, str], _kind: object) -> Picture:
    """Plain data holds a picture as it is. Only the save's file spells it out, or stores it apart."""
    if isinstance(value, Picture):
        return value
    return Picture(value.get("name", ""), base64.b64decode(value.get("data", "")))


@cache
def converter() -> cattrs.Converter:
    json = game_converter(rolls.BY_NAME, action, "commandos.games.mission", State)
    json.register_unstructure_hook(Point, lambda point: point[:2] if point.on == GROUND else tuple(point))
    json.register_structure_hook(Point, lambda values, _kind: Point(float(values[0]), float(values[1]), *values[2:]))
    json.register_unstructure_hook(Script, write_script)
    json.register_structure_hook(Script, lambda text, _kind: read_script(text))
    json.register_unstructure_hook(Picture, lambda picture: picture if picture.data or picture.missing else {})
    json.register_structure_hook(Picture, _picture)
    return json


def self_contained(scenario: Scenario) -> Scenario:
    """With its own copy of every profile, weapon and armour that its figures use, and of the prices."""
    armoury = scenario.armoury
    kitted = [
        *scenario.commandos,
        *scenario.captives,
        *scenario.corpses,
        *scenario.allies,
        *(s for g in scenario.groups for s in g.sentries),
    ]
    options = [name for ally in scenario.allies for name in ally.options]
    fighters = [each.fighter(armoury) for each in kitted]
    weapons = [
        *(each for fighter in fighters for each in fighter.weapons),
        *filter(None, map(armoury.weapons.get, options)),
    ]
    armour = [
        *(each for fighter in fighters for each in fighter.armour),
        *filter(None, map(armoury.armour.get, options)),
    ]
    return attrs.evolve(
        scenario,
        profiles=tuple(dict.fromkeys([*scenario.profiles, *(armoury.profiles[each.profile] for each in kitted)])),
        weapons=tuple(dict.fromkeys([*scenario.weapons, *weapons])),
        armour=tuple(dict.fromkeys([*scenario.armour, *armour])),
        prices=Prices(tuple((gear, scenario.price(gear)) for gear in Gear)),
    )
