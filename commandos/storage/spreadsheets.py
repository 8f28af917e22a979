"""A list under a row of headings, as a French or an English spreadsheet holds it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest

from attrs import frozen

from commandos.engine.errors import BadFile, Fault, Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import fold, printable, read_number
from commandos.storage import grids
from commandos.storage.files import decode

_TITLE_ROWS = 30
_TOTAL = re.compile(r"(sous_?|sub_?|grand_)?tot(al|als|aux)(_general)?")
_FOOTER = re.compile(r"(?i).*:.*|.*\b(total|totaux)\b.*\d.*|\d+ (players|joueurs|joueuses|inscrits|participants)\b.*")
_REMARK = re.compile(r"(?i).*\d{4}.*|(\S+ ){5}.*|(total|page|nombre|number|count)\b.*")  # below an empty row
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.'’])\d{3}((?P=mark)\d{3})*(?![\dE])")
_UNIT = re.compile(r"(?i)(?<=\d)(pts?|points?|gc|co|po)\.?$")


@frozen
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def fault(self, message: str) -> Fault:
        return Fault(self.file, self.line, message)

    def number(self, column: str, default: float) -> float:
        """A count or a price, which never has three decimals: "1,000" is a thousand."""
        written = _UNIT.sub("", "".join(self.get(column).split()))
        if grouped := _THOUSANDS.match(written):
            written = written.replace(grouped["mark"], "")
        try:
            return read_number(written) if written else default
        except Refusal as why:
            raise BadFile([self.fault(str(why))]) from None


@frozen
class Spreadsheet:
    rows: list[Row]
    headings: dict[str, str]  # of the columns that it has, as they are written
    left_out: dict[str, list[str]]  # all else that it holds, by what that is

    def spelling(self, column: str) -> str:
        return _heading(self.headings[column])


def _heading(cell: str) -> str:
    return re.sub(r"\(.*|[*:.?]", "", fold(cell)).strip("_")


def _tidy(cell: str) -> str:
    return " ".join(printable(cell[:400]).split())


def _label(cells: Iterable[str]) -> str:
    return next(filter(None, map(_tidy, cells)), "")[:60]


def _is_empty(cells: Iterable[str]) -> bool:
    return not any(map(str.isalnum, "".join(cells)))


def _best_headings(records: Iterable[grids.Record], meanings: Mapping[str, str]) -> tuple[int, int, int]:
    """Of the first rows, the best: how many headings it has, its line negated, and its length."""
    scores = (
        (len({meanings.get(_heading(_tidy(cell))) for cell in cells} - {None}), -line, len(cells))
        for line, cells in islice(records, _TITLE_ROWS)
    )
    return max(scores, default=(0, -1, 0))


def _grid(data: bytes, file: str, meanings: Mapping[str, str]) -> tuple[Iterable[grids.Record], int, list[str]]:
    """The sheet, or the separator, that gives the most headings: its rows, the headings' line, and the other sheets."""
    if grids.is_workbook(data):
        sheets = {name: rows for name, rows in grids.sheets(data, file).items() if rows} or {"": []}
        name = max(sheets, key=lambda name: _best_headings(sheets[name], meanings)[0])
        return sheets[name], -_best_headings(sheets[name], meanings)[1], [each for each in sheets if each != name]
    text = decode(data, file)
    top = "\n".join(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS])
    scores = {each: _best_headings(grids.records(top, file, each, False), meanings) for each in grids.SEPARATORS}
    separator = max(scores, key=scores.__getitem__)
    return _closed(grids.records(text, file, separator), file, separator), -scores[separator][1], []


def _closed(records: Iterable[grids.Record], file: str, separator: str) -> Iterator[grids.Record]:
    """An open quote that a later one closes swallows the rows between."""
    for line, cells in records:
        if any(0 < len(cells) - 1 <= below.count(separator) for cell in cells for below in cell.split("\n")[1:]):
            raise BadFile([grids.open_quote(file, line)])
        yield line, cells


def read_spreadsheet(
    data: bytes, file: str, columns: Mapping[str, Sequence[str]], needed: Sequence[Sequence[str]], most: int
) -> Spreadsheet:
    """`columns` gives the headings that each may have. One of each `needed` group must be there; the first names a row."""
    meanings = {heading: column for column, headings in columns.items() for heading in headings}
    records, header, other_sheets = _grid(data, file, meanings)
    rows, faults, headings, named = list[Row](), list[Fault](), list[str](), list[str]()
    titles, totals, unnamed, after_a_gap = [], [], set[int](), False
    for line, written in records:
        cells = [*map(_tidy, written)]
        if line == header:
            headings, named = cells, [meanings.get(_heading(cell), "") for cell in cells]
            _check_headings(headings, named, columns, needed, Row(file, line, {}))
        elif _is_empty(cells) or cells == headings:
            after_a_gap = bool(rows)
        elif line < header:
            titles += [_label(cells)] * (fold(_label(cells)) != "sep=")
        elif _is_a_footer(cells, after_a_gap):
            totals.append(_label(cells))
        else:
            rows.append(row := Row(file, line, dict(zip(named, cells, strict=False))))
            if len(rows) > most:
                raise BadFile([row.fault(_("The list has over {limit} rows. Shorten it.", limit=most))])
            unnamed |= {n for n, (heading, cell) in enumerate(zip_longest(headings, cells), 1) if cell and not heading}
            faults += _faults(row, any(cells[len(headings) :]), needed[0])
    _check_headings(headings, named, columns, needed, Row(file, header, {}))
    if faults or not rows:
        raise BadFile(faults or [Fault(file, header, _("There is no row under the headings. Add one."))])
    left_out = {
        _("Columns"): [cell for cell, column in zip(headings, named, strict=True) if cell and not column],
        _("Columns with no heading"): [*map(str, sorted(unnamed))],
        _("Rows above the headings"): titles,
        _("Totals and footers"): totals,
        _("Other sheets"): other_sheets,
    }
    written_as = {column: cell for cell, column in zip(headings, named, strict=True) if column}
    return Spreadsheet(rows, written_as, {what: names for what, names in left_out.items() if names})


def _is_a_footer(cells: Sequence[str], after_a_gap: bool) -> bool:
    label, alone = _label(cells), sum(any(map(str.isalpha, cell)) for cell in cells) == 1 and sum(map(bool, cells)) < 3
    is_a_remark = _FOOTER.fullmatch(label) or (after_a_gap and _REMARK.fullmatch(label))
    return bool(_TOTAL.fullmatch(_heading(label)) or (alone and is_a_remark))


def _check_headings(
    headings: Sequence[str],
    named: Sequence[str],
    columns: Mapping[str, Sequence[str]],
    needed: Sequence[Sequence[str]],
    row: Row,
) -> None:
    if missing := [group[0] for group in needed if not set(group) & set(named)]:
        wanted = ", ".join(" / ".join(columns[column][:2]) for column in missing)
        message = _("A row of headings is needed, and these are not in it: {columns}. Add them.", columns=wanted)
        raise BadFile([row.fault(message)])
    for cell, column in zip(headings, named, strict=True):
        if column and named.count(column) > 1:
            raise BadFile([row.fault(_("Two columns mean {column}. Rename or remove one.", column=quote(cell)))])


def _faults(row: Row, overflows: bool, names: Sequence[str]) -> Iterator[Fault]:
    if overflows:
        yield row.fault(
            _(
                "This row has more cells than there are headings. Put quotes round a cell that holds a separator or a decimal comma."
            )
        )
    elif not any(map(row.get, names)):
        yield row.fault(_("A name is needed here. Write one."))
