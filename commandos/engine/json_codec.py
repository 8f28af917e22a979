"""Any game's classes as plain JSON, and back.

A value that is its field's default is left out. The names and defaults of all that is saved are therefore part of
the format, and tests/fixtures/format.txt pins them: a field may be added with a default, and nothing else changed.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import namedtuple_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from commandos.engine.dice import Die
from commandos.engine.errors import Refusal
from commandos.engine.events import Action, Actions, Change, Event
from commandos.engine.orders import import_modules
from commandos.engine.replay import Changed

MISREADINGS = (KeyError, TypeError, ValueError, IndexError, AttributeError, cattrs.ForbiddenExtraKeysError, Refusal)


def events_in(package: str) -> dict[str, type[Event]]:
    found = (each for module in import_modules(package) for each in vars(module).items())
    return {name: kind for name, kind in found if isinstance(kind, type) and issubclass(kind, Event)}


def _has_optional_items(kind: Any) -> bool:
    return bool(getattr(kind, "_field_defaults", None))


def _padding_reader(kind: Any, json: cattrs.Converter) -> Callable[[Any, Any], Any]:
    """A named tuple may lack its last items, as a point on the ground lacks its surface."""
    read = namedtuple_structure_factory(kind, json)
    return lambda values, _kind: read(kind(*values), kind)


def type_at(whole: Any, path: tuple[str, ...]) -> Any:
    """Of the value that a change puts there."""
    if not path:
        return whole
    if get_origin(whole) is dict:
        return type_at(get_args(whole)[1], path[1:]) if path[1:] else get_args(whole)[1] | None
    return type_at(attrs.fields_dict(whole)[path[0]].type, path[1:])


def _read_change(json: cattrs.Converter, state: type, path: tuple[str, ...], value: Any) -> Change:
    return Change(path, json.structure(value, type_at(state, path)))


def plain_converter() -> cattrs.Converter:
    json = cattrs.Converter(
        omit_if_default=True,
        forbid_extra_keys=True,
        detailed_validation=False,
        unstruct_collection_overrides={frozenset: sorted},
    )
    json.register_structure_hook_factory(_has_optional_items, _padding_reader)
    return json


def game_converter(dice: Mapping[str, Die], actions: Actions, package: str, state: type) -> cattrs.Converter:
    """For the events of all the modules of that package, and their changes to that class of state."""
    json = plain_converter()
    events: dict[str, type[Event]] = {Changed.__name__: Changed, **events_in(package)}
    json.register_unstructure_hook(Die, lambda die: die.name)
    json.register_structure_hook(Die, lambda name, _kind: dice[name])
    json.register_unstructure_hook(Action, lambda action: action.name)
    json.register_structure_hook(Action, lambda name, _kind: actions[name])
    json.register_unstructure_hook(
        Change, lambda change: [*change.path, json.unstructure(change.value, type_at(state, change.path))]
    )
    json.register_structure_hook(Change, lambda parts, _kind: _read_change(json, state, tuple(parts[:-1]), parts[-1]))
    writer = cache(lambda name: make_dict_unstructure_fn(events[name], json, _cattrs_omit_if_default=True))
    reader = cache(lambda name: make_dict_structure_fn(events[name], json))
    json.register_unstructure_hook(
        Event, lambda event: {"event": (name := type(event).__name__), **writer(name)(event)}
    )
    json.register_structure_hook(
        Event, lambda fields, _kind: reader(fields["event"])({k: v for k, v in fields.items() if k != "event"}, None)
    )
    return json
