"""A warband that was typed in a spreadsheet, a fighter to a row."""

import re

from commandos.editor.importers.lists.battlescribe import POINTS, Selection, StatLine
from commandos.editor.importers.lists.squads import STATS
from commandos.editor.importers.lists.warband import warband
from commandos.editor.importers.outcome import Imported, ImportReport
from commandos.editor.rosters import MOST_ENTRIES
from commandos.engine.errors import BadFile, quote
from commandos.engine.i18n import Text, _
from commandos.storage.spreadsheets import Row, read_spreadsheet

_COLUMNS = {
    "name": ("name", "nom", "fighter", "guerrier", "figurine", "model", "warrior", "combattant"),
    **STATS,
    "count": ("count", "number", "nombre", "effectif", "qty", "nb", "quantity", "quantite"),
    "points": ("points", "pts", "cost", "cout", "prix", "price", "gc", "co"),
    "kit": ("kit", "equipment", "equipement", "gear", "wargear", "materiel"),
    "weapons": ("weapons", "armes", "weapon", "arme", "armement"),
    "armour": ("armour", "armor", "armure", "armures"),
    "rules": ("rules", "regles", "special_rules", "regles_speciales"),
}


def _amount(row: Row, column: str, default: int) -> float:
    found = row.number(column, default)
    if found < 0 or (column == "count" and found % 1):
        raise BadFile([row.fault(_("{word} cannot be a count or a price. Correct it.", word=quote(row.get(column))))])
    return found


def _listed(row: Row, *columns: str) -> list[str]:
    parts = (part for column in columns for part in re.split(r"[,;](?![^(]*\))", row.get(column)))
    return [part.strip() for part in parts if any(map(str.isalnum, part))]


def read_warband(data: bytes, file: str, name: str) -> Imported:
    report, selections = ImportReport(), []
    table = read_spreadsheet(data, file, _COLUMNS, [("name",), *((key,) for key in STATS)], MOST_ENTRIES)
    for what, names in table.left_out.items():
        report.leave_out(what, *names)
    for row in table.rows:
        if not any(map(row.get, STATS)):
            report.leave_out(_("Entries with no stat line"), row.get("name"))
            continue
        if not (count := round(_amount(row, "count", 1))):
            report.leave_out(_("Entries with no figure"), row.get("name"))
            continue
        for column, default in (("count", 1), ("points", 0)):
            if column in table.headings and not row.get(column):
                report.guess(_("Empty cells"), f"{row.get('name')} {table.headings[column]} → {default}")
        selections.append(
            Selection(
                row.get("name"),
                number=count,
                costs={POINTS: _amount(row, "points", 0) * count},
                lines=(StatLine("", "", {table.spelling(key): row.get(key) for key in STATS}),),
                rules=tuple(_listed(row, "rules")),
                children=tuple(Selection(each, number=count) for each in _listed(row, "kit", "weapons", "armour")),
            )
        )
    if not selections:
        raise BadFile([table.rows[0].fault(_("No row has both a stat line and a figure. Fill one in."))])
    return Imported(warband(Text(name, name), selections, report), report)
