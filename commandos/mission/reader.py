"""Reads a mission file, and lists every fault in it."""

from functools import cache
from pathlib import Path
from typing import Any

import attrs

from commandos.core.decoding import Decoder, read_float, read_string
from commandos.core.document import Document
from commandos.core.errors import BadFile, Refusal, quote
from commandos.core.files import read_text
from commandos.core.language import _
from commandos.core.words import choose
from commandos.geometry.pieces import read_point
from commandos.geometry.plane import Point, compass
from commandos.mission.checks import faults
from commandos.mission.scenario import FORMAT, Bearing, Scenario, StatChanges
from commandos.mission.script import Script, read_bearing, read_script
from commandos.skirmish.armoury import Stats


def load_scenario(path: Path) -> Scenario:
    return read_scenario(read_text(path), str(path))


def read_scenario(text: str, name: str = "mission.toml") -> Scenario:
    document = Document(text, name)
    version = document.data.get("format", FORMAT)
    if isinstance(version, int) and version != FORMAT:
        message = _(
            "This file is in format {found}, and this version reads format {known}. Update Commandos.",
            found=version,
            known=FORMAT,
        )
        raise BadFile([document.fault(("format",), message)])
    scenario = _decoder().decode(document, Scenario)
    if found := [document.fault(path, message) for path, message in faults(scenario)]:
        raise BadFile(found)
    return scenario


@cache
def _decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Point, read_point)
    decoder.teach(Bearing, lambda value: read_bearing(value) if isinstance(value, str) else compass(read_float(value)))
    decoder.teach(Script, lambda value: read_script(value if isinstance(value, str) else read_string(value)))
    decoder.teach(StatChanges, _stat_changes)
    return decoder


def _stat_changes(table: Any) -> tuple[tuple[str, int], ...]:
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
