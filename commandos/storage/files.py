"""Reading files as people save them, and writing so that a failure never harms the last good one."""

import errno
import os
import re
import secrets
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import chardet

from commandos.engine.errors import BadFile, Refusal, quote
from commandos.engine.i18n import _

LARGEST_FILE = 2 * 1024 * 1024

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            check_size(size := os.fstat(file.fileno()).st_size, str(path), limit)
            data = file.read(max(size, LARGEST_FILE) + 1)  # a pipe has no size
    except OSError as error:
        raise BadFile.of(path, _("It cannot be read: {why}.", why=cause(error))) from None
    check_size(len(data), str(path), max(size, LARGEST_FILE))
    return data


def head_of(path: Path, size: int) -> bytes:
    """Nothing, if it cannot be read or is a pipe, whose bytes would be lost."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(size)
    return b""


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        message = _("The file is over the limit of {size} MB. Is it the right one?", size=limit // 2**20)
        raise BadFile.of(name, message)


def write_safely(path: Path, data: bytes, limit: int | None = None) -> None:
    """To a temporary file, flushed to the disk, and only then renamed. `limit` is the most that its reader takes."""
    if limit and len(data) > limit:
        message = _(
            "It would be over the limit of {size} MB, and could not be opened again. Nothing was written: make it smaller.",
            size=limit // 2**20,
        )
        raise BadFile.of(path, message)
    real = Path(os.path.realpath(path))  # a link stays one
    temporary = real.parent / f".{secrets.token_hex(8)}.tmp"  # on Windows, mkstemp tries a forbidden folder for hours
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(real, temporary)
        _replace(temporary, real)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise BadFile.of(path, _("It cannot be written: {why}.", why=cause(error))) from None


def write_text(path: Path, text: str) -> None:
    """A file that `read_text` will take."""
    write_safely(path, text.encode(), LARGEST_FILE)


def _replace(temporary: Path, path: Path) -> None:
    """Windows refuses for as long as another program has the file open, which for a virus scanner is a moment."""
    for pause in (0.02, 0.1, 0.4):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def within_folder(folder: Path, name: str) -> Path:
    """A file that another one names. It may not lead elsewhere, even by a link."""
    relative = PureWindowsPath(name)  # which reads both kinds of slash
    with suppress(OSError, RuntimeError):
        path = folder.joinpath(*relative.parts)
        if name.isprintable() and not relative.anchor and path.resolve().is_relative_to(folder.resolve()):
            return path
    raise Refusal(
        _("{name} is outside this file’s folder. Put it in that folder, and give its name alone.", name=quote(name))
    )


def cause(error: OSError) -> str:
    """The usual failures in the player's language; the system's own words for the others."""
    known = {
        errno.ENOENT: _("there is no such file or folder. Check its name"),
        errno.EISDIR: _("it is a folder. Name a file in it"),
        errno.EACCES: _("permission is denied. Check its rights, and close it in any other program"),
        errno.EROFS: _("permission is denied. Check its rights"),
        errno.ENOSPC: _("the disk is full. Make some room"),
    }
    return known.get(error.errno or 0, str(error.strerror))


def read_standard_input(name: str) -> str:
    check_size(len(data := sys.stdin.buffer.read(LARGEST_FILE + 1)), name, LARGEST_FILE)
    return decode(data, name)


def decode(data: bytes, name: str) -> str:
    """As plain text with \\n, whatever its line endings."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    text = re.sub(r"\r*\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadFile.of(name, _("This is not a text file. Save it as plain text, in UTF-8."), line)
    return text
