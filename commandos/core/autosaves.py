"""The saves that are written after every order. Each game has its own, and only a player deletes a game."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

KEPT = 5  # of each game, in case the latest is damaged

_NAME = re.compile(r"auto-(?P<number>\d{8})(?P<game>-[0-9a-f]{8})?\.json")


def is_autosave(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def by_game(folder: Path) -> list[list[Path]]:
    """The latest first. One whose name has no game's identity may be of any game, and so stands alone."""
    found: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("auto-*.json"), reverse=True):
        if name := _NAME.fullmatch(path.name):
            found.setdefault(name["game"] or path.name, []).append(path)
    return list(found.values())


def latest(folder: Path) -> list[Path]:
    return [paths[0] for paths in by_game(folder)]


def older(path: Path) -> list[Path]:
    """Of the same game, the latest first."""
    return next((paths[paths.index(path) + 1 :] for paths in by_game(path.parent) if path in paths), [])


def next_path(folder: Path, follows: Path | None) -> Path:
    """A game keeps its identity only while it goes on from its latest autosave. From anywhere else, it is another."""
    names = {path.resolve(): name for path in latest(folder) if (name := _NAME.fullmatch(path.name))}
    number = max((int(name["number"]) for name in names.values()), default=0) + 1
    last = names.get(follows.resolve()) if follows else None
    return folder / f"auto-{number:08}{(last and last['game']) or f'-{secrets.token_hex(4)}'}.json"


def prune(path: Path) -> None:
    """Delete the oldest autosaves of the game whose latest this is."""
    for old in older(path)[KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()
