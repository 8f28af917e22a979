"""Printing. A player's text is never taken for markup or for a terminal's control codes."""

import json
import re
import sys
from typing import TYPE_CHECKING, Any

import typer

from commandos.core.log import Tone

if TYPE_CHECKING:
    from commandos.games import AnyGame

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = {Tone.WARNING: "yellow", Tone.ALERT: "red"}


def say(text: object, *, error: bool = False, **style: Any) -> None:
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    printable = _CONTROL.sub("?", str(text)).encode(encoding, "replace").decode(encoding)
    typer.secho(printable, err=error, **style)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_log(game: "AnyGame") -> None:
    from commandos.games import kind_of

    for line in kind_of(game).log(game):
        heading = line.tone is Tone.HEADING
        say(line.text if heading else f"  {line.text}", fg=_COLOURS.get(line.tone), bold=heading)
        for throw in line.dice:
            say(f"      {throw}", dim=True)
