"""Where a player's own missions and lists are kept."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from commandos.editor.rosters import Roster, load_roster
from commandos.engine.errors import BadFile
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.ui.menu.saved_games import saved_at

MISSIONS, LISTS, ARMIES = "missions", "lists", "armies"


def shelved(shelf: str) -> list[Path]:
    """The latest first."""
    return sorted(folder(shelf).glob("*.toml"), key=saved_at, reverse=True)


def free_path(shelf: str, name: object) -> Path:
    return saves.free_path(folder(shelf), name, ".toml")


@lru_cache(maxsize=64)
def _roster(path: Path, _saved_at: float) -> Roster | None:
    with suppress(BadFile):
        return load_roster(path)
    return None


def rosters() -> list[Roster]:
    return [roster for path in shelved(LISTS) if (roster := _roster(path, saved_at(path)))]


def warbands() -> list[Roster]:
    return [each for each in rosters() if each.fighters]
