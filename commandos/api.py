"""For other programs: launch a mission with their own characters, have it played, and read its result."""

from collections.abc import Mapping
from pathlib import Path

from commandos.campaign import hook
from commandos.campaign.characters import Boon, Character, Effect, Loot
from commandos.campaign.hook import Debrief, debrief, is_over, play_by_bots
from commandos.core.errors import BadFile, Refusal
from commandos.core.language import _, chosen_language
from commandos.mission import saving
from commandos.mission.game import Mission
from commandos.mission.reader import load_scenario
from commandos.mission.scenario import Side
from commandos.mission.shipped import locate

__all__ = [
    "BadFile",
    "Boon",
    "Character",
    "Debrief",
    "Effect",
    "Loot",
    "Refusal",
    "Side",
    "debrief",
    "is_over",
    "launch",
    "load",
    "play_by_bots",
    "play_on_board",
    "save",
]


def launch(scenario: str | Path, cast: Mapping[str, Character] | None = None, seed: int = 1) -> Mission:
    """`scenario` is a file or a shipped id, and `cast` is by the ids of its figures."""
    return hook.launch(load_scenario(locate(str(scenario))), cast or {}, seed)


def play_on_board(game: Mission, bots: tuple[Side, ...] = ()) -> Mission:
    """Returns the game as it stands when the window closes."""
    from commandos.ui.lodger import Lodger
    from commandos.ui.window import open_window

    game.seat_bots(*bots)
    if not open_window(game, chosen_language(), lodger := Lodger(game)):
        raise Refusal(_("There is no display to open the board on."))
    return lodger.game


def save(game: Mission, path: str | Path) -> None:
    saving.save(game, Path(path))


def load(path: str | Path) -> Mission:
    return saving.load(Path(path))
