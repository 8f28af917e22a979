"""Saves of any game: a versioned JSON envelope with a checksum."""

import base64
import contextlib
import hashlib
import json
import re
import unicodedata
from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pathvalidate import sanitize_filename

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.engine.json_codec import MISREADINGS
from commandos.storage import autosaves, picture_store
from commandos.storage.files import read_bytes, write_safely
from commandos.storage.migrations import FORMAT, migrated
from commandos.storage.pictures import Picture

T = TypeVar("T")

SUFFIX = ".json"
LARGEST_SAVE = 2**30  # a campaign of format 1 holds its 60 pictures itself

_LONGEST_TITLE = 80
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
_STORED, _HELD = "stored picture", "held picture"  # no id has a space


def _compact(value: Any, picture: Callable[[Picture], object] | None = None) -> str:
    text = json.dumps(value, separators=(",", ":"), default=picture)
    if "Infinity" in text:  # which JSON lacks; 1e999 reads back as the same
        text = re.sub(
            r'"(?:\\.|[^"\\])*"|Infinity', lambda found: "1e999" if found[0] == "Infinity" else found[0], text
        )
    return text


def write_save(path: Path, kind: str, game: dict[str, Any], title: str = "", pictures_apart: bool = False) -> None:
    """What it replaces is kept as `.bak`, unless that is damaged and a good one is there."""
    apart: list[Picture] = []
    held: set[str] = set()  # a figure's is named wherever he is, and spelt out only the first time

    def picture(each: Picture) -> dict[str, str]:
        if pictures_apart or each.missing:
            apart.append(each)
            return {"name": each.name, _STORED: each.digest}
        data = {} if each.digest in held else {"data": base64.b64encode(each.data).decode()}
        held.add(each.digest)
        return {"name": each.name, _HELD: each.digest, **data}

    body = _compact(game, picture)
    head = {"commandos_save": FORMAT, "kind": kind, "sha256": hashlib.sha256(body.encode()).hexdigest()}
    head |= {"title": title[:_LONGEST_TITLE]} if title else {}
    picture_store.store(path, apart)
    if path.is_file() and (is_whole(path) or not backup(path).exists()):
        with contextlib.suppress(BadFile):
            write_safely(backup(path), read_bytes(path, LARGEST_SAVE))
    write_safely(path, f'{_compact(head)[:-1]},"game":{body}}}\n'.encode(), LARGEST_SAVE)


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
    if not (save := _read_if_whole(path)) or save["kind"] != kind:
        raise damaged(path)
    fetch, held = cache(partial(picture_store.fetch, path)), dict[str, bytes]()

    def with_pictures(value: Any) -> Any:
        if isinstance(value, dict):
            if _STORED in value:
                return fetch(str(value["name"]), str(value[_STORED]))
            if _HELD in value:
                if "data" in value:
                    held[value[_HELD]] = base64.b64decode(value["data"])
                return Picture(str(value["name"]), held[value[_HELD]])
            return {key: with_pictures(each) for key, each in value.items()}
        return [*map(with_pictures, value)] if isinstance(value, list) else value

    try:
        return dict(with_pictures(migrated(kind, save["game"], save["commandos_save"])))
    except _MALFORMED:
        raise damaged(path) from None


def load(path: Path, kind: str, structure: Callable[[dict[str, Any]], T]) -> T:
    try:
        return structure(read_save(path, kind))
    except MISREADINGS:
        raise damaged(path) from None


def _read_if_whole(path: Path) -> dict[str, Any] | None:
    try:
        save: dict[str, Any] = json.loads(read_bytes(path, LARGEST_SAVE))
        if save["commandos_save"] > FORMAT:
            message = _(
                "This file is in format {found}, and this version reads format {known}. Update Commandos.",
                found=save["commandos_save"],
                known=FORMAT,
            )
            raise BadFile.of(path, message, 1)
        whole = "kind" in save and hashlib.sha256(_compact(save["game"]).encode()).hexdigest() == save["sha256"]
    except _MALFORMED:
        return None
    return save if whole else None


def is_whole(path: Path) -> bool:
    with contextlib.suppress(BadFile):
        return _read_if_whole(path) is not None
    return False


def damaged(path: Path) -> BadFile:
    message = _("This save is damaged, or is not a save.")
    before = one_before(path)
    while before and not is_whole(before):
        before = one_before(before)
    if before:
        message += " " + _("The one before it is {file}.", file=before)
    return BadFile.of(path, message, 1)


def backup(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def one_before(path: Path) -> Path | None:
    if autosaves.is_autosave(path):
        return next(iter(autosaves.older(path)), None)
    return backup(path) if backup(path).is_file() else None


def discard(path: Path) -> Path:
    """Move a file to the bin beside it, and with an autosave the others of its game."""
    (shelf := path.parent / "bin").mkdir(exist_ok=True)
    for each in (*autosaves.older(path), path):
        binned = shelf / each.name  # by which an autosave is known again if it is put back
        binned = each.rename(free_path(shelf, each.stem, each.suffix) if binned.exists() else binned)
    return binned


def free_path(folder: Path, name: object, suffix: str = SUFFIX) -> Path:
    """Named after it, with a number if that is taken."""
    stem = file_name(str(name))
    return next(path for n in count(1) if not (path := folder / f"{stem}{f' ({n})' * (n > 1)}{suffix}").exists())


def file_name(typed: str) -> str:
    """What a player typed, as a name that every system accepts."""
    name = " ".join(sanitize_filename(unicodedata.normalize("NFC", typed), " ", max_len=200).split()).strip(". ")
    return name + "_" * autosaves.is_autosave(Path(name + SUFFIX)) or datetime.now().strftime("%Y-%m-%d %H-%M-%S")
