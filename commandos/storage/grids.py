"""The cells of a workbook's sheets, or of a CSV file."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = ";\t,|"
LARGEST_UNZIPPED = 32 * 2**20
MOST_CELLS = 1_000_000

Record = tuple[int, list[str]]  # the line on which a row begins, and its cells

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    with suppress(zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
        return "xl/workbook.xml" in names or b"opendocument.spreadsheet" in data[:200]
    return data.startswith(_OLD_EXCEL)


def _unzipped_size(data: bytes) -> int:
    """No further than the limit, whatever size the archive claims."""
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in (each for each in archive.namelist() if each.endswith(".xml") and size <= LARGEST_UNZIPPED):
            size += len(archive.open(name).read(LARGEST_UNZIPPED + 1))
    return size


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def sheets(data: bytes, file: str) -> dict[str, list[Record]]:
    """By name, those that are hidden last."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    too_large = _(
        "This workbook has over {cells} cells, or over {size} MB once unzipped. Copy the list into a new one.",
        cells=MOST_CELLS,
        size=LARGEST_UNZIPPED // 2**20,
    )
    found, cells = {}, 0
    try:
        if not data.startswith(_OLD_EXCEL) and _unzipped_size(data) > LARGEST_UNZIPPED:
            raise BadFile.of(file, too_large)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in sorted(book.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible):
            if each.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                if (cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1)) > MOST_CELLS:
                    raise BadFile.of(file, too_large)
                rows = sheet.to_python(skip_empty_area=False)
                found[each.name] = [(line, [*map(_text, row)]) for line, row in enumerate(rows, 1)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError) as error:
        damaged = _("This workbook is damaged, or has a password. Save it again without one, or as CSV.")
        raise BadFile.of(file, too_large if "limit" in str(error) else damaged) from None
    return found


def open_quote(file: str, line: int) -> Fault:
    return Fault(file, line, _("A quote is not closed. Put one at each end of the cell, or remove it."))


def records(text: str, file: str, separator: str, strict: bool = True) -> Iterator[Record]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile([open_quote(file, line)]) from None
