"""A mission as plain JSON, and back. It holds all that it needs: no scenario file, and no rule is run again."""

import base64
from functools import cache
from pathlib import Path
from typing import Any

import attrs
import cattrs

from commandos.engine import kinds
from commandos.engine.events import Event
from commandos.engine.json_codec import MISREADINGS, events_in, game_converter
from commandos.games.mission import events, recorded_events, references, rolls
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.notation import Names, read_order, write_order
from commandos.games.mission.scenario.schema import Prices, Scenario, Side
from commandos.games.mission.sentries.script import Script, read_script, write_script
from commandos.games.mission.state import State
from commandos.geometry.plane import GROUND, Point
from commandos.storage import saves
from commandos.storage.pictures import Picture

KIND = kinds.MISSION
_EVENTS = events_in(events, recorded_events)


@attrs.frozen
class _Saved:
    scenario: Scenario
    players: dict[Side, str]
    orders: list[str]
    events: list[Event]
    state: State
    opening: tuple[State, int] | None
    memories: dict[Side, SideKnowledge]
    bots: frozenset[Side] = frozenset()


def _picture(value: Picture | dict[str, str], _kind: object) -> Picture:
    """Plain data holds a picture as it is. Only the save's file spells it out, or stores it apart."""
    if isinstance(value, Picture):
        return value
    return Picture(value.get("name", ""), base64.b64decode(value.get("data", "")))


@cache
def converter() -> cattrs.Converter:
    json = game_converter(rolls.BY_NAME, _EVENTS)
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
    fighters = [each.fighter(armoury) for each in kitted]
    return attrs.evolve(
        scenario,
        profiles=tuple(dict.fromkeys([*scenario.profiles, *(armoury.profiles[each.profile] for each in kitted)])),
        weapons=tuple(
            dict.fromkeys([*scenario.weapons, *(weapon for fighter in fighters for weapon in fighter.weapons)])
        ),
        armour=tuple(dict.fromkeys([*scenario.armour, *(piece for fighter in fighters for piece in fighter.armour)])),
        prices=Prices(tuple((gear, scenario.price(gear)) for gear in Gear)),
    )


def unstructure(game: Mission) -> dict[str, Any]:
    table = game.table
    saved = _Saved(
        self_contained(table.scenario),
        game.players,
        [*map(write_order, game.orders)],
        game.events,
        table.state,
        game.opening,
        game.memories,
        game.bots,
    )
    return dict(converter().unstructure(saved))


def structure(data: dict[str, Any]) -> Mission:
    saved = converter().structure(data, _Saved)
    opening = saved.opening[0] if saved.opening else saved.state
    references.check(saved.scenario, saved.state, opening, saved.events, saved.memories.values())
    game = Mission(saved.scenario, state=saved.state)
    game.orders = [read_order(line, Names()) for line in saved.orders]
    game.events.extend(saved.events)
    game.players, game.opening, game.memories = saved.players, saved.opening, saved.memories
    game.bots = saved.bots
    return game


def save(game: Mission, path: Path) -> None:
    saves.write_save(path, KIND, unstructure(game))


def load(path: Path) -> Mission:
    try:
        return structure(saves.read_save(path, KIND))
    except MISREADINGS:
        raise saves.damaged(path) from None
