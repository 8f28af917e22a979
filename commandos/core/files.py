"""Text files as people save them."""

import codecs
import errno
import re
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from commandos.core.errors import BadFile, Fault, Refusal, quote
from commandos.core.language import _

LARGEST_FILE = 2 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return _within_limit(file.read(limit + 1), str(path), limit)
    except OSError as error:
        raise BadFile([Fault(str(path), None, _("It cannot be read: {why}.", why=cause(error)))]) from None


def _within_limit(data: bytes, name: str, limit: int) -> bytes:
    if len(data) > limit:
        message = _("The file is over the limit of {size} MB. Is it the right one?", size=limit // 2**20)
        raise BadFile([Fault(name, None, message)])
    return data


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
    return decode(_within_limit(sys.stdin.buffer.read(LARGEST_FILE + 1), name, LARGEST_FILE), name)


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ending, as plain text with \\n."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    text = re.sub(r"\r*\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadFile([Fault(name, line, _("This is not a text file. Save it as plain text, in UTF-8."))])
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:2] == data[3:4] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[0:1] == data[2:3] == b"\0" else "utf-8"
