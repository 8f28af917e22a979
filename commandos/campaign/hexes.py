"""The map: rows of hexagons, every second row shifted to the right, and the links that join distant cells."""

import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NewType

from attrs import frozen

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import Text, _
from commandos.storage.toml_lines import Faults, KeyPath
from commandos.storage.toml_read import key, read_string

Cell = NewType("Cell", str)  # a column's letter and a row's number: C4
Rows = NewType("Rows", tuple[str, ...])
NOWHERE = Cell("")
MOST_ROWS = 26
GAP = "-"


class Land(StrEnum):
    PLAIN = "."
    WOODS = "w"
    HILLS = "h"
    RIVER = "r"
    DESERT = "d"
    ICE = "i"
    ASH = "a"
    FOREST = "f"
    MOUNTAIN = "m"

    @property
    def blocks(self) -> bool:
        return self in (Land.FOREST, Land.MOUNTAIN)


class Site(StrEnum):
    """What stands on a cell."""

    FORTRESS = "fortress"
    CITY = "city"
    GARRISON = "garrison"
    HIVE = "hive"
    SPACEPORT = "spaceport"
    BASTION = "bastion"
    POWER_STATION = "power_station"
    SHIELD = "shield"
    MANUFACTORUM = "manufactorum"
    CHAPTER = "chapter"


@frozen
class Caption:
    at: Cell
    name: Text


@frozen(slots=False)
class HexMap:
    rows: Rows
    links: tuple[tuple[Cell, ...], ...] = ()
    captions: tuple[Caption, ...] = key("caption", default=())

    @classmethod
    def of(cls, lands: Mapping[Cell, Land]) -> "HexMap":
        columns, rows = (max(each) + 1 for each in zip(*map(_place, lands), strict=True))
        return cls(Rows(tuple("".join(lands.get(cell_at(c, r), GAP) for c in range(columns)) for r in range(rows))))

    @cached_property
    def lands(self) -> dict[Cell, Land]:
        return {
            cell_at(column, row): Land(letter)
            for row, letters in enumerate(self.rows)
            for column, letter in enumerate(letters)
            if letter != GAP
        }

    @cached_property
    def open_cells(self) -> list[Cell]:
        return [cell for cell, land in self.lands.items() if not land.blocks]

    @cached_property
    def _touching(self) -> dict[Cell, list[Cell]]:
        return {cell: [each for each in _around(cell) if each in self.lands] for cell in self.lands}

    def touching(self, cell: Cell) -> list[Cell]:
        return self._touching[cell]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """By a side, or by a link."""
        linked = [other for link in self.links if cell in link for other in link if other != cell]
        return list(dict.fromkeys([*self.touching(cell), *linked]))

    def faults(self) -> Faults:
        for n, link in enumerate(self.links):
            if not len(set(link)) == len(link) == 2:
                yield ("map", "links", n), _('A link joins two cells: ["A1", "F4"].')
            yield from self.misplaced(("map", "links", n), link)
        for n, caption in enumerate(self.captions):
            column, row = _place(caption.at)
            if not (0 <= row <= len(self.rows) and column <= max(map(len, self.rows))):
                yield from self.misplaced(("map", "caption", n, "at"), [caption.at])

    def misplaced(self, where: KeyPath, cells: Iterable[Cell]) -> Faults:
        for cell in cells:
            if cell not in self.lands:
                yield (
                    where,
                    _(
                        "{cell} is not on the map. Name one of its cells, such as {example}.",
                        cell=quote(cell),
                        example=next(iter(self.lands)),
                    ),
                )
            elif self.lands[cell].blocks:
                yield where, _("Nobody can enter {cell}. Choose a cell that is neither forest nor mountain.", cell=cell)


def cell_at(column: int, row: int) -> Cell:
    return Cell(f"{ascii_uppercase[column]}{row + 1}")


def _place(cell: Cell) -> tuple[int, int]:
    return ascii_uppercase.index(cell[0]), int(cell[1:]) - 1


def _around(cell: Cell) -> list[Cell]:
    column, row = _place(cell)
    left = column - 1 + row % 2
    places = [(column - 1, row), (column + 1, row), *((left + n, row + way) for way in (-1, 1) for n in (0, 1))]
    return [cell_at(c, r) for c, r in places if 0 <= c < len(ascii_uppercase) and r >= 0]


def centre(cell: Cell) -> tuple[float, float]:
    """Neighbours are 1 apart."""
    column, row = _place(cell)
    return column + row % 2 / 2, row * math.sqrt(3) / 2


def read_cell(value: Any) -> Cell:
    word = read_string(value).upper()
    if not (1 < len(word) < 4 and word[0] in ascii_uppercase and word[1:].isascii() and word[1:].isdigit()):
        raise Refusal(_("{word} is not a cell. Write its column and its row, like C4.", word=quote(value)))
    return Cell(f"{word[0]}{int(word[1:])}")


def read_rows(value: Any) -> Rows:
    """One letter a cell. Spaces only serve to line the rows up."""
    if not isinstance(value, str):
        raise Refusal(_('Write the map as one text between """, with a line for each row.'))
    known, rows = {GAP, *Land}, []
    for down, line in enumerate(value.split("\n")):
        if letters := "".join(line.lower().split()):
            if odd := next((letter for letter in letters if letter not in known), None):
                choices = " ".join(sorted(known))
                raise Refusal(
                    _("{word} is not known here. Use one of: {choices}.", word=quote(odd), choices=choices), down
                )
            rows.append(letters)
            if max(len(letters), len(rows)) > MOST_ROWS:
                raise Refusal(
                    _("A map has at most {limit} rows and {limit} columns. Make it smaller.", limit=MOST_ROWS), down
                )
    if not "".join(rows).strip(GAP):
        raise Refusal(_("The map has no cell. Write a dot for each plain one."))
    return Rows(tuple(rows))
