"""What a pack and a result have in common, and how each is told from any other file."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NewType

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import printable
from commandos.storage import toml_write
from commandos.storage.files import head_of
from commandos.storage.toml_lines import FORMAT
from commandos.storage.toml_read import Decoder, read_string

PACK_SUFFIX, RESULT_SUFFIX = ".commandos", ".result"
LABEL = "pack.toml"  # a pack's first member

Seed = NewType("Seed", int)
Orders = NewType("Orders", str)  # longer than any other text may be

_LONGEST_NAME = 60
_HEAD = 4000  # bytes
_SAYS_RESULT = re.compile(rb"""^\W*kind\W+result\b""", re.IGNORECASE | re.MULTILINE)


def is_pack(path: Path) -> bool:
    head = head_of(path, _HEAD)
    return path.suffix.lower() == PACK_SUFFIX or (head.startswith(b"PK") and head[30:].startswith(LABEL.encode()))


def is_result(source: Path | bytes) -> bool:
    """Whether it is meant for one, sound or not."""
    if isinstance(source, Path):
        return source.suffix.lower() == RESULT_SUFFIX or is_result(head_of(source, _HEAD))
    return bool(_SAYS_RESULT.search(source[:_HEAD].replace(b"\0", b"").replace(b"\r", b"\n")))


def as_a_name(text: str) -> str:
    """One short line, whatever was typed."""
    return printable(text)[:_LONGEST_NAME].strip()


def _seed(value: Any) -> int:
    if type(value) is not int or value.bit_length() > 64:
        raise Refusal(_("A seed is a whole number of 19 digits at most, with no quotes."))
    return value


@cache
def decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Seed, _seed)
    decoder.teach(Orders, lambda value: value if isinstance(value, str) else read_string(value))
    return decoder


def as_toml(table: Any, kind: str) -> str:
    return toml_write.toml({"kind": kind, "format": FORMAT, **toml_write.plain(table, type(table), {})})


def not_sealed() -> str:
    return _(
        "A pack is not sealed: whoever opens it with another program can read the defence. Fog hides it only on the screen."
    )
