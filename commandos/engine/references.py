"""Refuses a save in which something is named that is not there, before a rule or a screen goes looking for it.

Each kind of game says what its fields may name. One walk over the saved classes then checks them, however deep they
lie. tests/storage/test_dangling_ids.py fails on a saved field of text that its game says nothing about.
"""

from collections.abc import Callable, Container, Mapping
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from commandos.engine.events import Change
from commandos.engine.json_codec import type_at

# What a field may hold; or a function that gives this for the object that has the field.
Known = Container[Any] | Callable[[Any], Container[Any]]


class _Anything:
    def __contains__(self, _value: object) -> bool:
        return True


ANY = _Anything()  # free text, an id where it is defined, or one that may outlive what it names
_OF_EVERY_GAME = {"Change.path Action.name message Text.fr Text.en Die.name Die.label reason counts queued always": ANY}


class DanglingId(ValueError):
    pass


class References:
    """A key lists fields, each as `field` or, to take precedence, as `Class.field`.

    `ids` holds for every text in the field, a table's keys included, and `numbers` for every whole number.
    An empty id names nothing, and is always allowed.
    """

    def __init__(self, ids: Mapping[str, Known], numbers: Mapping[str, Known] | None = None, state: Any = None) -> None:
        """`state` is the class that events record their changes to."""
        self._state = state
        self._known = {str: _by_field({**_OF_EVERY_GAME, **ids}), int: _by_field(numbers or {})}
        self._plans: dict[type, list[tuple[str, dict[type, Known]]]] = {}

    def known(self, kind: type, field: str, leaf: type) -> Known | None:
        table = self._known[leaf]
        return table.get(f"{kind.__name__}.{field}", table.get(field))

    def check(self, *values: object) -> None:
        self._visit(values, {})

    def _visit(self, value: Any, allowed: Mapping[type, Container[Any]]) -> None:
        if (kind := type(value)) in allowed:
            if value != "" and value not in allowed[kind]:
                raise DanglingId(value)
        elif kind in (tuple, list, frozenset, dict):
            for each in (*value, *value.values()) if kind is dict else value:
                self._visit(each, allowed)
        elif kind is Change:
            self._visit_change(value)
        else:
            for field, known in self._plan(kind):
                resolved = {leaf: each(value) if callable(each) else each for leaf, each in known.items()}
                try:
                    self._visit(getattr(value, field), resolved)
                except DanglingId as error:
                    raise DanglingId(f"{kind.__name__}.{field}: {error}") from None

    def _visit_change(self, change: Change) -> None:
        """The piece that it names, and its value as that of the field that it goes in."""
        *owner, name = change.path
        if self._state and get_origin(type_at(self._state, change.path[:1])) is dict:
            self._visit_field(self._state, change.path[0], change.path[1:2])
        if self._state and attrs.has(kind := get_args(type_at(self._state, tuple(owner)) | None)[0]):
            self._visit_field(kind, name, change.value)
        else:
            self._visit(change.value, {})

    def _visit_field(self, kind: type, field: str, value: Any) -> None:
        self._visit(
            value, {leaf: each for leaf, each in dict(self._plan(kind)).get(field, {}).items() if not callable(each)}
        )

    def _plan(self, kind: type) -> list[tuple[str, dict[type, Known]]]:
        """The fields that are worth a visit."""
        if kind not in self._plans:
            self._plans[kind] = []
            for field, leaves in held_by(kind).items():
                found = {leaf: self.known(kind, field, leaf) for leaf in leaves & self._known.keys()}
                known = {leaf: each for leaf, each in found.items() if each is not None and each is not ANY}
                if known or any(map(_is_a_record, leaves)):
                    self._plans[kind].append((field, known))
        return self._plans[kind]


@cache
def held_by(kind: type) -> dict[str, set[type]]:
    """The types that each field of a saved class can hold, out of their containers."""
    if attrs.has(kind):
        return {field.name: _leaves(field.type) for field in attrs.fields(attrs.resolve_types(kind))}
    return {name: _leaves(hint) for name, hint in get_type_hints(kind).items()} if _is_a_record(kind) else {}


def _is_a_record(kind: type) -> bool:
    return attrs.has(kind) or hasattr(kind, "_fields")


def _leaves(hint: Any) -> set[type]:
    if inner := get_args(hint) or [*filter(None, [getattr(hint, "__supertype__", None)])]:
        return {leaf for each in inner for leaf in _leaves(each)}
    return {hint} if isinstance(hint, type) else set()


def _by_field(table: Mapping[str, Known]) -> dict[str, Known]:
    return {field: known for fields, known in table.items() for field in fields.split()}
