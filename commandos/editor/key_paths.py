"""The parts of a mission, by their path in its file: ("group", 0, "sentry", 1). A change gives a new mission."""

from typing import Any, TypeVar

from attrs import evolve

from commandos.storage.toml_lines import KeyPath
from commandos.storage.toml_read import fields_of

T = TypeVar("T")


def get(whole: Any, path: KeyPath) -> Any:
    for step in path:
        whole = whole[step] if isinstance(step, int) else getattr(whole, fields_of(type(whole))[step].name)
    return whole


def exists(whole: Any, path: KeyPath) -> bool:
    try:
        get(whole, path)
    except LookupError:
        return False
    return True


def put(whole: T, path: KeyPath, value: Any) -> T:
    return _put(whole, path, value)  # type: ignore[no-any-return]


def _put(whole: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    step, changed = path[0], _put(get(whole, path[:1]), path[1:], value)
    if isinstance(step, int):
        return (*whole[:step], changed, *whole[step + 1 :])
    return evolve(whole, **{fields_of(type(whole))[step].name: changed})


def added(whole: T, path: KeyPath, entry: Any) -> tuple[T, KeyPath]:
    """At the end of a list. Also returns where that is."""
    entries = get(whole, path)
    return put(whole, path, (*entries, entry)), (*path, len(entries))


def without(whole: T, path: KeyPath) -> T:
    """A group goes with its last sentry."""
    kept = tuple(entry for n, entry in enumerate(get(whole, path[:-1])) if n != path[-1])
    return without(whole, path[:-2]) if path[-2] == "sentry" and not kept else put(whole, path[:-1], kept)


def entry_of(path: KeyPath) -> KeyPath:
    """The innermost entry of a list on this path."""
    while path and not isinstance(path[-1], int):
        path = path[:-1]
    return path
