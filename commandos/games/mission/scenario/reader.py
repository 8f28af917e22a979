"""Reads a mission file, and lists every fault in it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import attrs

from commandos.engine.errors import Fault, Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import choose
from commandos.games.mission.combat.armoury import Stats
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Prices, Scenario, StatChanges
from commandos.games.mission.scenario.validation import faults
from commandos.games.mission.scenario.warnings import warnings
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.sentries.script_notation import read_script
from commandos.geometry.compass import Bearing, read_bearing
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import read_point
from commandos.storage import named_pictures
from commandos.storage.files import read_text
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import Document, Faults, load_document, read_document
from commandos.storage.toml_read import Decoder, read_float, read_string

Check = Callable[[Scenario], Faults]


def load_scenario(path: Path) -> Scenario:
    return read_scenario(read_text(path), str(path))


def read_scenario(
    text: str, name: str = "mission.toml", check: Check = faults, pictures: named_pictures.Held = None
) -> Scenario:
    return _decode(read_document(text, name), check, pictures)


def read_unchecked(text: str) -> Scenario:
    """Its values alone, whether or not they make a mission."""
    return decoder().decode(read_document(text, "mission.toml"), Scenario)


def check_scenario(path: Path) -> list[Fault]:
    """The warnings of a mission that has no fault."""
    document = load_document(path)
    return [document.fault(where, message) for where, message in warnings(_decode(document, faults))]


def _decode(document: Document, check: Check, pictures: named_pictures.Held = None) -> Scenario:
    return named_pictures.decoded(decoder(), document, Scenario, check, pictures)


@cache
def decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Point, read_point)
    decoder.teach(Bearing, read_bearing)
    decoder.teach(Script, lambda value: read_script(value if isinstance(value, str) else read_string(value)))
    decoder.teach(StatChanges, read_stat_changes)
    decoder.teach(Prices, _prices)
    decoder.teach(Picture, lambda value: Picture(read_string(value)))
    return decoder


def _prices(table: Any) -> tuple[tuple[Gear, int], ...]:
    if not isinstance(table, dict) or any(read_float(points) not in range(10_001) for points in table.values()):
        raise Refusal(_("Under [prices], write whole numbers of points: lantern = 3"))
    return tuple((choose(name, {gear.value: gear for gear in Gear}), int(points)) for name, points in table.items())


def read_stat_changes(table: Any) -> tuple[tuple[str, int], ...]:
    if not isinstance(table, dict):
        raise Refusal(_("Write the changes like this: stats = {{ ws = 4, ld = 8 }}"))
    changes = {}
    for name, value in table.items():
        field = choose(name, attrs.fields_dict(Stats))
        least, most = field.metadata["within"]
        if read_float(value) not in range(least, most + 1):
            raise Refusal(_("{key} must be from {least} to {most}.", key=quote(name), least=least, most=most))
        changes[field.name] = int(value)
    return tuple(changes.items())
