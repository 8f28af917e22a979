"""Writes a mission file, afresh or over the one that it was read from."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from commandos.games.mission.scenario.reader import read_unchecked
from commandos.games.mission.scenario.schema import Prices, Scenario, StatChanges
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.sentries.script_notation import write_script
from commandos.geometry.compass import Bearing, write_bearing
from commandos.geometry.plane import Point
from commandos.storage import named_pictures, toml_write
from commandos.storage.files import read_bytes, write_text
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import FORMAT, comments_of

_PATROL = re.compile(r"""^[ \t]*patrol[ \t]*=[ \t]*("{3}|'{3}|"|')(.*?)\1""", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def _bearing(bearing: float) -> object:
    return toml_write.figure(bearing) if bearing % 45 else write_bearing(bearing)


SPELLINGS: toml_write.Spellings = {
    Point: lambda point: [toml_write.figure(point.x), toml_write.figure(point.y)],
    Point | None: lambda point: [toml_write.figure(point.x), toml_write.figure(point.y)],
    Bearing: _bearing,
    Bearing | None: _bearing,
    Script: write_script,
    StatChanges: dict,
    Prices: lambda prices: {gear.value: points for gear, points in prices},
    Picture: lambda picture: picture.name,
}


def plain(value: Any) -> toml_write.Plain:
    return dict(toml_write.plain(value, type(value), SPELLINGS))


def write_scenario(scenario: Scenario, over: str = "", comments: Iterable[str] = ()) -> str:
    if not over:
        return toml_write.toml({"format": FORMAT, **plain(scenario)}, comments)
    from commandos.storage.toml_update import rewritten  # tomlkit is slow to import

    new = plain(scenario)
    return rewritten(over, plain(read_unchecked(over)), new, lambda text: plain(read_unchecked(text)) == new, _comments)


def _comments(text: str) -> dict[int, str]:
    """A patrol has comments of its own, which TOML takes for part of a string."""
    found: dict[int, str] = {}
    for patrol in _PATROL.finditer(text):
        for n, line in enumerate(patrol[2].split("\n"), text.count("\n", 0, patrol.start(2))):
            found |= {n: line[line.index("#") :].rstrip()} if "#" in line else {}
    return found | {n: f"{found[n]} {each}" if n in found else each for n, each in comments_of(text).items()}


def save_scenario(scenario: Scenario, path: Path, over: str = "", comments: Iterable[str] = ()) -> tuple[Scenario, str]:
    """Its pictures go beside it. Returns the mission and its text, as they were written."""
    scenario = named_pictures.written_beside(scenario, path)
    text, from_windows = (
        write_scenario(scenario, over, comments),
        over and path.is_file() and b"\r\n" in read_bytes(path),
    )
    write_text(path, text.replace("\n", "\r\n" if from_windows else "\n"))
    return scenario, text
