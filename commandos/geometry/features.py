"""What a battle's terrain and a match's must both be, in their files."""

from collections.abc import Sequence, Sized
from typing import Protocol

from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import area
from commandos.storage.toml_lines import Faults

MOST_FEATURES, MOST_CORNERS = 100, 100


class _Kind(Protocol):
    @property
    def is_area(self) -> bool: ...


class Feature(Protocol):
    @property
    def kind(self) -> _Kind: ...

    @property
    def points(self) -> tuple[Point, ...]: ...


def too_many(name: str, tables: Sized, most: int) -> Faults:
    if len(tables) > most:
        yield (name, most), _("There are more than {limit} of these tables. Remove some.", limit=most)


def terrain_faults(terrain: Sequence[Feature]) -> Faults:
    yield from too_many("terrain", terrain, MOST_FEATURES)
    for n, each in enumerate(terrain[:MOST_FEATURES]):
        if not 2 <= len(set(each.points)) <= MOST_CORNERS or (each.kind.is_area and not area(each.points).area):
            yield ("terrain", n, "points"), _("Give from 2 to 100 points: a line, an outline, or two opposite corners.")
