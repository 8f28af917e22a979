"""A mission as plain JSON, and back. It holds all that it needs: no scenario file, and no rule is run again.

A value that is its field's default is left out. The names and defaults of all that is saved are therefore part of
the format, and tests/fixtures/format_1.txt pins them: a field may be added with a default, and nothing else changed.
"""

import base64
from functools import cache
from pathlib import Path
from typing import Any

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from commandos.core import saves
from commandos.core.dice import Die
from commandos.core.errors import Refusal
from commandos.core.game import Event
from commandos.geometry.plane import GROUND, Point
from commandos.mission import chronicle, events, rolls
from commandos.mission.fog import Memory
from commandos.mission.game import Mission
from commandos.mission.gear import Gear
from commandos.mission.notation import Names, read_order, write_order
from commandos.mission.scenario import Prices, Scenario, Side
from commandos.mission.script import Script, read_script, write_script
from commandos.mission.state import State

KIND = "mission"
MISREADINGS = (KeyError, TypeError, ValueError, IndexError, AttributeError, cattrs.ForbiddenExtraKeysError, Refusal)

_EVENTS = {
    name: kind
    for module in (events, chronicle)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Event)
}


@attrs.frozen
class _Saved:
    scenario: Scenario
    players: dict[Side, str]
    orders: list[str]
    events: list[Event]
    state: State
    opening: tuple[State, int] | None
    memories: dict[Side, Memory]
    bots: frozenset[Side] = frozenset()


@cache
def converter() -> cattrs.Converter:
    json = cattrs.Converter(
        omit_if_default=True,
        forbid_extra_keys=True,
        detailed_validation=False,
        unstruct_collection_overrides={frozenset: sorted},
    )
    json.register_unstructure_hook(Point, lambda point: point[:2] if point.on == GROUND else tuple(point))
    json.register_structure_hook(Point, lambda values, _kind: Point(float(values[0]), float(values[1]), *values[2:]))
    json.register_unstructure_hook(Script, write_script)
    json.register_structure_hook(Script, lambda text, _kind: read_script(text))
    json.register_unstructure_hook(bytes, lambda data: base64.b64encode(data).decode())
    json.register_structure_hook(bytes, lambda text, _kind: base64.b64decode(text))
    json.register_unstructure_hook(Die, lambda die: die.name)
    json.register_structure_hook(Die, lambda name, _kind: rolls.BY_NAME[name])
    writer = cache(lambda name: make_dict_unstructure_fn(_EVENTS[name], json, _cattrs_omit_if_default=True))
    reader = cache(lambda name: make_dict_structure_fn(_EVENTS[name], json))
    json.register_unstructure_hook(
        Event, lambda event: {"event": (name := type(event).__name__), **writer(name)(event)}
    )
    json.register_structure_hook(
        Event, lambda fields, _kind: reader(fields["event"])({k: v for k, v in fields.items() if k != "event"}, None)
    )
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
    game = Mission(saved.scenario, state=saved.state)
    game.orders = [read_order(line, Names()) for line in saved.orders]
    game.events.extend(saved.events)
    game.players, game.opening, game.memories = saved.players, saved.opening, saved.memories
    game.bots = saved.bots
    return game


def save(game: Mission, path: Path) -> None:
    saves.write_save(path, KIND, unstructure(game))


def autosave(game: Mission, folder: Path) -> Path:
    return saves.autosave(folder, KIND, unstructure(game))


def load(path: Path) -> Mission:
    try:
        return structure(saves.read_save(path, KIND))
    except MISREADINGS:
        raise saves.damaged(path, KIND) from None
