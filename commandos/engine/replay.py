"""Replays follow from recorded changes of state, so no rule is written a second time to be shown.

As an event is emitted, a `Recorder` notes what has changed since the one before. `replay` makes those changes on a
scene. Every field of the state is recorded, unless it is declared with `unrecorded`.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cache
from itertools import compress, filterfalse
from operator import attrgetter, ne
from typing import Any, TypeVar

import attrs
from attrs import evolve, frozen

from commandos.engine.events import Change, Event

SceneT = TypeVar("SceneT")
EventT = TypeVar("EventT", bound=Event)

_ROUNDING = 1e-6  # where a move was paused shows in the last digits of where it ends


def unrecorded(default: Any = attrs.NOTHING) -> Any:
    """A field that is a secret, or only the rules' bookkeeping. No replay shows it."""
    return attrs.field(default=default, metadata={"recorded": False})


@frozen
class Changed(Event):
    """It only carries changes that no other event has."""


def replay(scene: SceneT, event: Event, fraction: float = 1.0) -> SceneT:
    """The scene after an event, or part-way through it. Whatever is not frozen in it is changed in place."""
    for change in event.changes:
        scene = _with(scene, change.path, copy(change.value))
    return event.animate(scene, fraction)


def _with(whole: Any, path: tuple[str, ...], value: Any) -> Any:
    if not path:
        return value
    name, rest = path[0], path[1:]
    if not isinstance(whole, dict):
        part = _with(getattr(whole, name), rest, value)
        try:
            setattr(whole, name, part)
        except attrs.exceptions.FrozenInstanceError:
            return evolve(whole, **{name: part})
    elif value is None and not rest:
        del whole[name]
    else:
        whole[name] = _with(whole[name], rest, value) if rest else value
    return whole


class Recorder:
    def __init__(self, state: Any) -> None:
        self.scene = state.copy()  # as a replay of the events so far would have it
        self._seen: dict[str, tuple[list[str], list[Any]]] = {}  # of each part's pieces: their keys, and their values

    def stamp(self, event: EventT, state: Any, only: Mapping[str, Iterable[str]] | None = None) -> EventT:
        """The event, with what has changed. To be quick, in the parts that `only` names it looks at those pieces alone."""
        self.scene, changes = event.animate(self.scene, 1.0), list[Change]()
        for part in _recorded(state.__class__)[0]:
            then, now = getattr(self.scene, part), getattr(state, part)
            if only and part in only:
                changes += self._in_pieces(then, now, part, only[part])
            elif then is not now:
                changes += self._in_part(then, now, part)
        return self._with_changes(event, tuple(changes))

    def stamp_move(self, event: EventT, state: Any = None, part: str = "", movers: Iterable[str] = ()) -> EventT:
        """Strides are many, so it looks at nothing but these pieces of that part, if any."""
        self.scene = event.animate(self.scene, 1.0)
        self._seen.clear()
        changes = self._in_pieces(getattr(self.scene, part), getattr(state, part), part, movers) if part else []
        return self._with_changes(event, tuple(changes))

    def _with_changes(self, event: EventT, changes: tuple[Change, ...]) -> EventT:
        if not changes:
            return event
        self.scene = replay(self.scene, Changed(changes=changes))
        return evolve(event, changes=changes)

    def _in_pieces(self, then: Any, now: Any, part: str, keys: Iterable[str]) -> list[Change]:
        self._seen.pop(part, None)
        return [change for key in keys for change in _in_piece(then[key], now[key], (part, key))]

    def rest(self, state: Any) -> list[Event]:
        """An event for what has changed since the last one, if anything has."""
        return [last] if (last := self.stamp(Changed(), state)).changes else []

    def _in_part(self, then: Any, now: Any, part: str) -> Iterator[Change]:
        if isinstance(now, dict):
            yield from (Change((part, key), None) for key in filterfalse(now.__contains__, then))
            for key in self._suspects(part, then, now):
                path = part, key
                yield from _in_piece(then[key], now[key], path) if key in then else [Change(path, now[key].copy())]
        elif attrs.has(type(now)):
            yield from _in_piece(then, now, (part,))
        elif then != now:
            yield Change((part,), now)

    def _suspects(self, part: str, then: dict[str, Any], now: dict[str, Any]) -> Iterable[str]:
        """Of a hundred pieces, one or two have changed. This rules out the others with no loop in Python."""
        keys, before = self._seen.get(part) or _snapshot(then)
        self._seen[part] = now_keys, values = _snapshot(now)
        return compress(keys, map(ne, before, values)) if keys == now_keys else now


def _snapshot(pieces: dict[str, Any]) -> tuple[list[str], list[Any]]:
    values_of = _recorded(next(iter(pieces.values())).__class__)[1] if pieces else id
    return list(pieces), list(map(values_of, pieces.values()))


def _in_piece(then: Any, now: Any, path: tuple[str, ...]) -> list[Change]:
    names, values_of = _recorded(now.__class__)
    if (before := values_of(then)) == (after := values_of(now)):
        return []
    return [Change((*path, name), b) for name, a, b in zip(names, before, after, strict=True) if not _alike(a, b)]


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=_ROUNDING)
    if isinstance(one, tuple) and isinstance(other, tuple) and one != other:
        return len(one) == len(other) and all(map(_alike, one, other))
    return bool(one == other)


@cache
def _recorded(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    names = tuple(field.name for field in attrs.fields(kind) if field.metadata.get("recorded", True))
    return names, attrgetter(*names)
