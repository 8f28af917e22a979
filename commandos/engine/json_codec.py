"""Any game's classes as plain JSON, and back.

A value that is its field's default is left out. The names and defaults of all that is saved are therefore part of
the format, and tests/fixtures/format_1.txt pins them: a field may be added with a default, and nothing else changed.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import ModuleType
from typing import Any

import cattrs
from cattrs.cols import namedtuple_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from commandos.engine.dice import Die
from commandos.engine.errors import Refusal
from commandos.engine.events import Event

MISREADINGS = (KeyError, TypeError, ValueError, IndexError, AttributeError, cattrs.ForbiddenExtraKeysError, Refusal)


def events_in(*modules: ModuleType) -> dict[str, type[Event]]:
    found = (each for module in modules for each in vars(module).items())
    return {name: kind for name, kind in found if isinstance(kind, type) and issubclass(kind, Event)}


def _has_optional_items(kind: Any) -> bool:
    return bool(getattr(kind, "_field_defaults", None))


def _padding_reader(kind: Any, json: cattrs.Converter) -> Callable[[Any, Any], Any]:
    """A named tuple may lack its last items, as a point on the ground lacks its surface."""
    read = namedtuple_structure_factory(kind, json)
    return lambda values, _kind: read(kind(*values), kind)


def game_converter(dice: Mapping[str, Die], events: Mapping[str, type[Event]]) -> cattrs.Converter:
    json = cattrs.Converter(
        omit_if_default=True,
        forbid_extra_keys=True,
        detailed_validation=False,
        unstruct_collection_overrides={frozenset: sorted},
    )
    json.register_structure_hook_factory(_has_optional_items, _padding_reader)
    json.register_unstructure_hook(Die, lambda die: die.name)
    json.register_structure_hook(Die, lambda name, _kind: dice[name])
    writer = cache(lambda name: make_dict_unstructure_fn(events[name], json, _cattrs_omit_if_default=True))
    reader = cache(lambda name: make_dict_structure_fn(events[name], json))
    json.register_unstructure_hook(
        Event, lambda event: {"event": (name := type(event).__name__), **writer(name)(event)}
    )
    json.register_structure_hook(
        Event, lambda fields, _kind: reader(fields["event"])({k: v for k, v in fields.items() if k != "event"}, None)
    )
    return json
