"""Tells what a file is by what it holds, and imports it."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from commandos.editor.importers.lists.armies import read_army
from commandos.editor.importers.lists.spreadsheet import read_warband
from commandos.editor.importers.maps.foundry import is_scene, read_foundry
from commandos.editor.importers.maps.tiled.reader import read_tiled
from commandos.editor.importers.maps.uvtt import read_uvtt
from commandos.editor.importers.nodes import read_tree
from commandos.editor.importers.outcome import Choices, Imported
from commandos.editor.importers.unread import refuse_by_content, refuse_by_name
from commandos.editor.rosters import Roster, load_roster, save_roster
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import printable
from commandos.games.match.armies import Army
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.scenario.writer import save_scenario
from commandos.storage import grids
from commandos.storage.files import decode, read_bytes
from commandos.storage.pictures import is_picture

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".ros", ".rosz", ".json", *grids.SUFFIXES)
LARGEST_IMPORT = 128 * 2**20
LARGEST_UNZIPPED = 32 * 2**20
ARMY_SUFFIXES = (".toml", ".ros", ".rosz", ".json")


def import_file(path: Path, choices: Choices | None = None) -> Imported:
    try:
        refuse_by_name(path)
        refuse_by_content(data := read_bytes(path, LARGEST_IMPORT))
        return _import(path, data, choices or Choices())
    except Refusal as why:
        raise BadFile.of(path, why) from None


def _import(path: Path, data: bytes, choices: Choices) -> Imported:
    if not data.strip():
        raise Refusal(_("The file is empty. Export it again."))
    if is_picture(data):
        raise Refusal(
            _(
                "This is a plain picture, with no walls in it. Export the map as Universal VTT, or drop the picture on the editor to draw over it."
            )
        )
    name = printable(path.stem).strip() or "?"
    if grids.is_workbook(data):
        return read_warband(data, str(path), name)
    text = decode(_unzipped(data) if data.startswith(b"PK") else data, str(path))
    if not re.match(r'\s*(<[?a-z]|[\[{]\s*["{])', text) and path.suffix.lower() in (".csv", ".tsv", ".txt"):
        return read_warband(data, str(path), name)
    if text.lstrip().startswith(("<", "{")):
        root = read_tree(text, str(path))
        if root.has("resolution"):
            return read_uvtt(root, choices)
        if root.tag == "map" or (root.has("tilewidth") and root.has("layers")):
            return read_tiled(root, choices)
        if is_scene(root):
            return read_foundry(root, choices)
        if root.tag == "roster" or root.has("roster"):
            return read_army(root if root.tag else root.node("roster"), name)
        refuse_by_content(root)
    raise Refusal(
        _(
            "This is not a Universal VTT map, a Foundry scene, a Tiled map, or a list from BattleScribe, New Recruit or a spreadsheet. Export it as one."
        )
    )


def _unzipped(data: bytes) -> bytes:
    """In memory, and no further than the limit, whatever size the archive claims."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            lists = [
                each
                for each in archive.infolist()
                if each.filename.lower().endswith(".ros") and "__MACOSX" not in each.filename
            ]
            if len(lists) != 1 or lists[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(
                    _("This archive does not hold one .ros list. Export the list again, or save a spreadsheet as CSV.")
                )
            with archive.open(lists[0]) as file:
                inside = file.read(LARGEST_UNZIPPED + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError, OverflowError):
        raise Refusal(_("This archive is damaged, or locked. Export the list again.")) from None
    if len(inside) > LARGEST_UNZIPPED:
        raise Refusal(
            _("Unzipped, the file is over the limit of {size} MB. Is it the right one?", size=LARGEST_UNZIPPED // 2**20)
        )
    return inside


def save_import(imported: Imported, path: Path) -> None:
    """The report stays at the head of the file."""
    save = save_scenario if isinstance(imported.made, Scenario) else save_roster
    save(imported.made, path, comments=imported.report.lines())  # type: ignore[arg-type]


def read_match_army(path: Path) -> Army:
    listed = import_file(path).made if path.suffix.lower() in ARMY_SUFFIXES[1:] else load_roster(path)
    if not (isinstance(listed, Roster) and listed.models):
        raise BadFile.of(path, _("This list has no [[model]], and so is not for the tournament. Choose another."))
    return listed.as_army
