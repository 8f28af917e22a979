"""Any game from a file, and to a save."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.engine.kinds import BATTLE, MATCH, MISSION
from commandos.storage import autosaves, saves

_GAMES = {MISSION: "Mission", BATTLE: "MassedBattle", MATCH: "Match"}


def game_class(kind: str) -> type[AnyGame]:
    """A game's rules are imported only once it is asked for."""
    found: type[AnyGame] = getattr(import_module(f"commandos.games.{kind}.game"), _GAMES[kind])
    return found


def load(path: Path, kind: str | None = None) -> Any:
    """A save of that kind, or else of any game."""
    kind = kind or next((each for each in _GAMES if each == saves.kind_of(path)), MISSION)
    return saves.load(path, kind, game_class(kind).structure)


def save(game: AnyGame, path: Path) -> None:
    saves.write_save(path, game.KIND, game.unstructure())


def autosave(game: AnyGame, folder: Path, follows: Path | None = None) -> Path:
    """A new file. `follows` is the save that the game was last read from or written to."""
    with suppress(OSError):  # the writing will say why
        folder.mkdir(parents=True, exist_ok=True)
    path = autosaves.next_path(folder, follows)
    saves.write_save(path, game.KIND, game.unstructure(), game.title, pictures_apart=True)
    autosaves.prune(path)
    return path


def carries_on(game: AnyGame, path: Path) -> bool:
    """Whether that file is a save of this very game, as it is now or as it was earlier."""
    try:
        now, then = game.unstructure(), load(path).unstructure()
    except BadFile:
        return False
    seeds = {each["state"]["dice"]["seed"] for each in (now, then)}
    return (
        len(seeds) == 1
        and now["scenario"] == then["scenario"]
        and now["orders"][: len(then["orders"])] == then["orders"]
    )
