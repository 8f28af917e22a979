"""Saves of any game: a versioned JSON envelope, written so that a failure never harms the last good one."""

import contextlib
import hashlib
import json
import os
import re
import tempfile
import time
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from commandos.core.errors import BadFile, Fault
from commandos.core.files import cause
from commandos.core.language import _
from commandos.core.migrations import FORMAT, migrated

SUFFIX = ".json"
LARGEST_SAVE = 64 * 1024 * 1024
AUTOSAVES_KEPT = 5  # of each game
GAMES_KEPT = 10

_LONGEST_TITLE = 80
_AUTOSAVE = re.compile(r"auto-(\d{8})(-[0-9a-f]{8})?\.json")


def write_safely(path: Path, data: bytes) -> None:
    """To a temporary file, flushed to the disk, and only then renamed over the old one."""
    temporary, real = None, Path(os.path.realpath(path))  # a link stays one
    try:
        handle, temporary = tempfile.mkstemp(dir=real.parent, prefix=".", suffix=".tmp")
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a temporary file is its owner's alone
            Path(temporary).chmod(path.stat().st_mode if path.exists() else 0o644)
        _replace(Path(temporary), real)
    except OSError as error:
        if temporary:
            with contextlib.suppress(OSError):
                Path(temporary).unlink()
        raise BadFile([Fault(str(path), None, _("It cannot be written: {why}.", why=cause(error)))]) from None


def _replace(temporary: Path, path: Path) -> None:
    """Windows refuses for as long as another program has the file open, which for a virus scanner is a moment."""
    for pause in (0.02, 0.1, 0.4):
        with contextlib.suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def _compact(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"))
    if "Infinity" in text:  # which JSON lacks; 1e999 reads back as the same
        text = re.sub(
            r'"(?:\\.|[^"\\])*"|Infinity', lambda found: "1e999" if found[0] == "Infinity" else found[0], text
        )
    return text


def write_save(path: Path, kind: str, game: dict[str, Any], title: str = "") -> None:
    """A good save of that name is kept beside it, as `.bak`."""
    body = _compact(game)
    head = {"commandos_save": FORMAT, "kind": kind, "sha256": hashlib.sha256(body.encode()).hexdigest()}
    head |= {"title": title[:_LONGEST_TITLE]} if title else {}
    if _is_whole(path, kind):
        with contextlib.suppress(BadFile, OSError):
            write_safely(_backup(path), path.read_bytes())
    write_safely(path, f'{_compact(head)[:-1]},"game":{body}}}\n'.encode())


def is_save(path: Path) -> bool:
    return has_envelope(path) or path.suffix.lower() in (SUFFIX, ".bak", ".save")


def has_envelope(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return b'"commandos_save"' in file.read(200).replace(b"\0", b"")
    return False


def kind_of(path: Path) -> str | None:
    """What a save says that it holds, whole or not."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if found := re.search(rb'"kind": ?"(\w+)"', file.read(200).replace(b"\0", b"")):
            return found[1].decode()
    return None


def title_of(path: Path) -> str:
    """What an autosave is a game of, if it says."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        if found := re.search(rb'"title":("(?:\\.|[^"\\])*"),"game"', file.read(2000)):
            return str(json.loads(found[1]))
    return ""


def read_save(path: Path, kind: str) -> dict[str, Any]:
    if (game := _read_if_whole(path, kind)) is None:
        raise damaged(path, kind)
    return game


def _read_if_whole(path: Path, kind: str) -> dict[str, Any] | None:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SAVE + 1)
    except OSError as error:
        raise BadFile([Fault(str(path), None, _("It cannot be read: {why}.", why=cause(error)))]) from None
    try:
        save = json.loads(data if len(data) <= LARGEST_SAVE else b"")
        if save["commandos_save"] > FORMAT:
            message = _(
                "This file is in format {found}, and this version reads format {known}. Update Commandos.",
                found=save["commandos_save"],
                known=FORMAT,
            )
            raise BadFile([Fault(str(path), 1, message)])
        game: dict[str, Any] = save["game"]
        whole = save["kind"] == kind and hashlib.sha256(_compact(game).encode()).hexdigest() == save["sha256"]
        return migrated(kind, game, save["commandos_save"]) if whole else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _is_whole(path: Path, kind: str) -> bool:
    with contextlib.suppress(BadFile):
        return _read_if_whole(path, kind) is not None
    return False


def damaged(path: Path, kind: str) -> BadFile:
    message = _("This save is damaged, or is not a save.")
    before = one_before(path)
    while before and not _is_whole(before, kind):
        before = one_before(before)
    if before:
        message += " " + _("The one before it is {file}.", file=before)
    return BadFile([Fault(str(path), 1, message)])


def _backup(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def one_before(path: Path) -> Path | None:
    if _AUTOSAVE.fullmatch(path.name):
        return next(
            (each for each in autosaves_by_game(path.parent).get(_tag(path), ()) if each.name < path.name), None
        )
    return _backup(path) if _backup(path).is_file() else None


def autosaves(folder: Path) -> list[Path]:
    """The latest first."""
    return sorted((path for path in folder.glob("auto-*.json") if _AUTOSAVE.fullmatch(path.name)), reverse=True)


def _tag(path: Path) -> str:
    return path.stem[len("auto-00000000") :]


def autosaves_by_game(folder: Path) -> dict[str, list[Path]]:
    """The game last played first."""
    found: dict[str, list[Path]] = {}
    for path in autosaves(folder):
        found.setdefault(_tag(path), []).append(path)
    return found


def latest_autosaves(folder: Path) -> list[Path]:
    """One for each game. Those with no tag may be of any game, so they all count."""
    return [path for tag, paths in autosaves_by_game(folder).items() for path in (paths[:1] if tag else paths)]


def autosave(folder: Path, kind: str, game: dict[str, Any], title: str, identity: str) -> Path:
    """Each is a new file. The oldest go only once it is safe. `identity` tells this game from the others."""
    with contextlib.suppress(OSError):  # the writing will say why
        folder.mkdir(parents=True, exist_ok=True)
    earlier = autosaves(folder)
    number, tag = int(earlier[0].stem[5:13]) + 1 if earlier else 1, hashlib.sha256(identity.encode()).hexdigest()[:8]
    write_save(path := folder / f"auto-{number:08}-{tag}{SUFFIX}", kind, game, title)
    for age, paths in enumerate(autosaves_by_game(folder).values()):
        for old in paths[AUTOSAVES_KEPT if age < GAMES_KEPT else 0 :]:
            with contextlib.suppress(OSError):
                old.unlink()
    return path


def free_path(folder: Path, name: object, suffix: str = SUFFIX) -> Path:
    """Named after it, with a number if that is taken."""
    stem = file_name(str(name))
    return next(path for n in count(1) if not (path := folder / f"{stem}{f' {n}' * (n > 1)}{suffix}").exists())


def file_name(typed: str) -> str:
    """What a player typed, as a name that every system accepts."""
    name = re.sub(r"[^\w\-’']+", " ", typed).strip()[:60].strip()
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|auto-\d{8}(-[0-9a-f]{8})?", name)
    return f"{name}_" if reserved else name or datetime.now().strftime("%Y-%m-%d %H-%M-%S")
