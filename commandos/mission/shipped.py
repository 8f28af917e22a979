"""The scenarios that come with the game."""

from pathlib import Path

from commandos.core.errors import BadFile, Fault, Refusal
from commandos.core.language import _
from commandos.core.resources import SCENARIOS
from commandos.core.words import choose


def shipped() -> dict[str, Path]:
    """In the order in which they are best played."""
    names = (SCENARIOS / "contents.txt").read_text(encoding="utf-8").split()
    return {name: SCENARIOS / f"{name}.toml" for name in names}


def first_mission() -> str:
    return next(iter(shipped()))


def locate(scenario: str) -> Path:
    """The file that a path or a shipped id names."""
    path = Path(scenario)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    try:
        return choose(scenario, shipped())
    except Refusal as why:
        raise BadFile(
            [Fault(scenario, None, _("It is neither a file nor a shipped scenario. {why}", why=why))]
        ) from None


def stored_game(scenario: Path) -> Path:
    """The orders with which the commandos win a shipped mission, on the seed that their first line names, if any."""
    return scenario.with_suffix(".orders")
