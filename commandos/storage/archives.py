"""Zip files, which may be a stranger's. They are read in memory, and nothing in them is ever written to the disk."""

import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import printable

_AN_ENTRY = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, RuntimeError, ValueError, EOFError, OSError, OverflowError)


def zipped(members: Mapping[str, bytes]) -> bytes:
    """With no date, so that the same members give the same file."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unzipped(data: bytes, room_for: Callable[[str], int], most_members: int, most_bytes: int) -> dict[str, bytes]:
    """`room_for` gives the bytes that a member of that name may have, or 0. The sizes that it claims are not trusted."""
    if data.count(_AN_ENTRY) > most_members:  # before zipfile lists them all
        raise Refusal(_("It holds over {limit} files. Ask for one with fewer pictures.", limit=most_members))
    members: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for each in archive.infolist():
                name, left = each.orig_filename, most_bytes - sum(map(len, members.values()))
                if name in members or not room_for(name):
                    message = _("It holds {name}, which has no place in it. Ask for it again.", name=_shown(name))
                    raise Refusal(message)
                if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others inflate unbounded
                    raise zipfile.BadZipFile
                with archive.open(each) as file:
                    members[name] = file.read(min(room_for(name), left) + 1)
                _check_size(name, len(members[name]), room_for(name), left, most_bytes)
    except _DAMAGE:
        raise Refusal(_("It is damaged or cut short, or is another kind of file. Ask for it again.")) from None
    return members


def _shown(name: str) -> str:
    return quote(printable(name))


def _check_size(name: str, size: int, room: int, left: int, most_bytes: int) -> None:
    if size > room:
        raise Refusal(
            _(
                "Unzipped, {name} is over the limit of {size} MB. Make it smaller.",
                name=_shown(name),
                size=room // 2**20,
            )
        )
    if size > left:
        raise Refusal(
            _("Unzipped, the file is over the limit of {size} MB. Is it the right one?", size=most_bytes // 2**20)
        )
