"""A player's army for the tournament, from a list of ours or of another tool."""

from pathlib import Path

from commandos.core.errors import BadFile, Fault
from commandos.core.language import _
from commandos.tournament.armies import Army
from commandos.workshop.imports.importer import import_file
from commandos.workshop.rosters import Roster, load_roster

SUFFIXES = (".toml", ".ros", ".rosz", ".json")


def read_host(path: Path) -> Army:
    listed = import_file(path).made if path.suffix.lower() in SUFFIXES[1:] else load_roster(path)
    if not (isinstance(listed, Roster) and listed.models):
        raise BadFile(
            [Fault(str(path), None, _("This list has no [[model]], and so is not for the tournament. Choose another."))]
        )
    return listed.as_army
