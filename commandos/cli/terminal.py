"""Printing. A player's text is never taken for markup or for a terminal's control codes."""

import codecs
import errno
import json
import re
import sys
import unicodedata
from typing import TYPE_CHECKING, Any

import typer

from commandos.engine.log import Tone

if TYPE_CHECKING:
    from commandos.engine.game import AnyGame

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLAINER = str.maketrans({**dict(zip("−–·″“”«»’×", '---"""""\'x', strict=True)), "œ": "oe", "→": "->"})
_COLOURS = {Tone.WARNING: "yellow", Tone.ALERT: "red"}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """For an output that is not UTF-8, such as a file on Windows: a modifier must not lose its sign."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAINER))
    return "".join(each if each.isascii() else "?" for each in lacking if not unicodedata.combining(each)), error.end


codecs.register_error("plainer", _plainer)


def say(text: object, *, error: bool = False, **style: Any) -> None:
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    printable = _CONTROL.sub("?", str(text)).encode(encoding, "plainer").decode(encoding)
    try:
        typer.secho(printable, err=error, **style)
    except OSError as failure:  # Windows has its own word for a pipe that is closed
        raise BrokenPipeError(errno.EPIPE, failure.strerror) if failure.errno == errno.EINVAL else failure from None


def print_json(value: object) -> None:
    say(json.dumps(value, indent=2))


def print_log(game: "AnyGame") -> None:
    for line in game.lines():
        heading = line.tone is Tone.HEADING
        say(line.text if heading else f"  {line.text}", fg=_COLOURS.get(line.tone), bold=heading)
        for throw in line.dice:
            say(f"      {throw}", dim=True)
