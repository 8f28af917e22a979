"""The scenarios that come with the game."""

import tomllib
from pathlib import Path

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import choose
from commandos.engine.resources import SCENARIOS


def shipped(kind: str | None = "mission") -> dict[str, Path]:
    """Of one kind or of all, in the order in which they are best played."""
    return {name: SCENARIOS / f"{name}.toml" for name, each in shipped_kinds().items() if kind in (each, None)}


def shipped_kinds() -> dict[str, str]:
    rows = (line.split() for line in (SCENARIOS / "contents.txt").read_text(encoding="utf-8").splitlines())
    return {name: kind[0] if kind else "mission" for name, *kind in filter(None, rows)}


def title(name: str) -> Text:
    """Without loading it, which is far slower."""
    return Text(**tomllib.loads((SCENARIOS / f"{name}.toml").read_text(encoding="utf-8"))["name"])


def first_mission() -> str:
    return next(iter(shipped()))


def locate(scenario: str) -> Path:
    """The file that a path or a shipped id names."""
    path = Path(scenario)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    try:
        return choose(scenario, shipped(None))
    except Refusal as why:
        raise BadFile.of(scenario, _("It is neither a file nor a shipped scenario. {why}", why=why)) from None


def stored_game(scenario: Path) -> Path:
    """The orders with which the commandos win a shipped mission, on the seed that their first line names, if any."""
    return scenario.with_suffix(".orders")
