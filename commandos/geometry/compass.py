"""Bearings as people write them: a number, or a point of the compass in English or French."""

from typing import Any, NewType

from commandos.engine.i18n import language
from commandos.engine.parsing import choose, fold, is_number, read_number, write_number
from commandos.geometry.plane import compass
from commandos.storage.toml_read import read_float

Bearing = NewType("Bearing", float)
NORTH = Bearing(0.0)

ENGLISH = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
FRENCH = ("nord", "nord-est", "est", "sud-est", "sud", "sud-ouest", "ouest", "nord-ouest")
_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_POINTS = {name.replace("-", ""): 45.0 * n for names in (ENGLISH, FRENCH, _INITIALS) for n, name in enumerate(names)}


def read_bearing(value: Any) -> float:
    if not isinstance(value, str):
        return compass(read_float(value))
    if is_number(degrees := value.strip().removesuffix("°")):
        return compass(read_number(degrees))
    return choose(fold(value).replace("_", ""), _POINTS, offered=FRENCH if language() == "fr" else ENGLISH)


def write_bearing(bearing: float) -> str:
    return ENGLISH[int(bearing) // 45] if bearing % 45 == 0 else write_number(bearing)
