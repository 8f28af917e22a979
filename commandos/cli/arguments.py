"""The arguments that several commands share, and the files that they write."""

from pathlib import Path
from typing import Annotated

import typer

from commandos.core.errors import BadFile, Fault
from commandos.core.files import cause
from commandos.core.language import _

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help=_("A mission or a campaign: its file, its shipped id, or a save."))
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
SEED_HELP = _("The same seed and the same orders give the same game.")


def check_picture(out: Path) -> None:
    if out.suffix.lower() != ".png":
        raise BadFile([Fault(str(out), None, _("The picture is a PNG. Give it a name that ends in .png."))])
    if not out.parent.is_dir():
        raise BadFile([Fault(str(out), None, _("Its folder does not exist. Make it, or choose another."))])


def write_file(out: Path, content: bytes) -> None:
    try:
        out.write_bytes(content)
    except OSError as error:
        raise BadFile([Fault(str(out), None, _("It cannot be written: {why}.", why=cause(error)))]) from None
