"""A player's army for the tournament, from a list of ours or of another tool."""

from pathlib import Path

from commandos.editor.importers.importer import import_file
from commandos.editor.rosters import Roster, load_roster
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.games.match.armies import Army

SUFFIXES = (".toml", ".ros", ".rosz", ".json")


def read_match_army(path: Path) -> Army:
    listed = import_file(path).made if path.suffix.lower() in SUFFIXES[1:] else load_roster(path)
    if not (isinstance(listed, Roster) and listed.models):
        raise BadFile.of(path, _("This list has no [[model]], and so is not for the tournament. Choose another."))
    return listed.as_army
