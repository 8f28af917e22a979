"""A CSV file as a French or an English spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import frozen

from commandos.core.errors import BadFile, Fault, Refusal, quote
from commandos.core.language import _
from commandos.core.words import fold, printable, read_number

_TITLE_ROWS = 30
_TOTAL = re.compile(r"(sous_?|sub_?|grand_)?tot(al|als|aux)(_general)?")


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
        try:
            return read_number(self.get(column).replace(" ", "")) if self.get(column) else default
        except Refusal as why:
            raise BadFile([self.fault(str(why))]) from None


@frozen
class Table:
    rows: list[Row]
    other_columns: list[str]
    totals: list[str]  # rows that only add up the others


def read_table(text: str, file: str, columns: Mapping[str, Sequence[str]], needed: Collection[str], most: int) -> Table:
    """`columns` gives the headings that each may have. The first of the `needed` ones names a row."""
    meanings = {heading: column for column, headings in columns.items() for heading in headings}
    best: tuple[int, int, str, list[str]] = (0, 1, ",", [])
    for separator in ";\t,|":
        for line, cells in _records("\n".join(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]), file, separator):
            if (known := len({meanings.get(_heading(cell)) for cell in cells} - {None})) > best[0] or (
                known == best[0] > 0 and line == best[1] and len(cells) > len(best[3])
            ):
                best = known, line, separator, cells
    _known, header, separator, headings = best
    named = [meanings.get(_heading(cell), "") for cell in headings]
    if missing := [column for column in needed if column not in named]:
        wanted = ", ".join(" / ".join(columns[column][:2]) for column in missing)
        raise BadFile(
            [
                Fault(
                    file,
                    header,
                    _("A row of headings is needed, and these are not in it: {columns}. Add them.", columns=wanted),
                )
            ]
        )
    if twice := next(
        (cell for cell, column in zip(headings, named, strict=True) if column and named.count(column) > 1), None
    ):
        raise BadFile([Fault(file, header, _("Two columns mean {column}. Rename or remove one.", column=quote(twice)))])
    rows, totals, faults, first = list[Row](), [], [], next(iter(needed))
    for line, cells in _records(text, file, separator):
        if line <= header or not any(map(str.isalnum, "".join(cells))) or cells == headings:
            continue
        if _TOTAL.fullmatch(_heading(label := next(filter(None, cells)))):
            totals.append(label)
            continue
        rows.append(row := Row(file, line, dict(zip(named, cells, strict=False))))
        if len(rows) > most:
            raise BadFile([row.fault(_("The list has over {limit} rows. Shorten it.", limit=most))])
        if any(cells[len(headings) :]):
            faults.append(
                row.fault(
                    _(
                        "This row has more cells than there are headings. Put quotes round a cell that holds a separator or a decimal comma."
                    )
                )
            )
        elif not row.get(first):
            faults.append(row.fault(_("A name is needed here. Write one.")))
    if faults or not rows:
        raise BadFile(faults or [Fault(file, header, _("There is no row under the headings. Add one."))])
    return Table(rows, [cell for cell, column in zip(headings, named, strict=True) if cell and not column], totals)


def _heading(cell: str) -> str:
    return re.sub(r"\(.*|[*:.]", "", fold(cell)).strip("_")


def _records(text: str, file: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield (
                reader.line_num,
                [" ".join(printable(cell[:200]).split()) for cell in cells],
            )
    except csv.Error:
        raise BadFile(
            [Fault(file, reader.line_num, _("A quote is not closed. Put one at each end of the name."))]
        ) from None
