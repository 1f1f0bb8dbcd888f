"""A table's columns, and how users name them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NoReturn

from .cells import LONGEST_QUOTE, NumberCell, key, listed, plain, quoted, tidy


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # from 1
    title: str | None  # None in a table without a header
    cells: Sequence[str]
    places: Sequence[int]  # each cell's row in the file, or its column if the table is sideways
    file_row: int | None = None  # in a sideways table, the row that this column was
    typed: bool = False  # some cells may be NumberCells
    as_written: bool = False  # each cell is a category, whatever it looks like

    @property
    def name(self) -> str:
        return self.title or f"column {self.number}"

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        if self.title and len(self.title) <= LONGEST_QUOTE:
            return quoted(self.title)
        return str(self.number)

    @cached_property
    def stored_numbers(self) -> dict[int, str]:
        """The cells that a spreadsheet stored as numbers, by index."""
        if not self.typed:
            return {}
        return {i: cell for i, cell in enumerate(self.cells) if isinstance(cell, NumberCell)}

    @cached_property
    def text(self) -> str:
        """A cell on each line, so that one search covers them all. A stored number shows as 0."""
        cells = self.cells
        if self.stored_numbers:
            cells = ["0" if isinstance(cell, NumberCell) else cell for cell in cells]
        text = "\n".join(cells)
        if text.count("\n") >= len(cells) or not _is_tidy(text):
            text = "\n".join(map(tidy, cells))
        return plain(text)

    def only(self, rows: Sequence[int]) -> "Column":
        """The same column, with the cells at these indices."""
        if len(rows) == len(self.cells):
            return self
        cells, places = [self.cells[i] for i in rows], [self.places[i] for i in rows]
        return replace(self, cells=cells, places=places)

    def place(self, i: int) -> str:
        if self.file_row:
            return f"row {self.file_row} ({self.name}), column {self.places[i]}"
        return f"row {self.places[i]}, column {self.argument}"

    def refuse(self, i: int, fault: str) -> NoReturn:
        cell = tidy(self.cells[i])
        raise ValueError(f"{self.place(i)}: {quoted(cell) if cell else 'the cell'} {fault}")


def _is_tidy(text: str) -> bool:
    """Whether its only white space is line feeds. All the rest is a space or is not printable."""
    return " " not in text and text.replace("\n", "").isprintable()


def find_column(columns: Sequence[Column], name: str) -> Column:
    """The column of this title or, failing that, of this number."""
    found = [column for column in columns if key(name) == key(column.name)]
    found += [column for column in columns if key(name) == str(column.number)]
    if not found:
        names = listed([column.name for column in columns])
        raise ValueError(f"it has no column {name!r}, only {names}")
    return found[0]


def find_columns(columns: Sequence[Column], arguments: Sequence[str]) -> list[Column]:
    """Each argument names a column, or several with commas between."""
    titles = {key(column.name) for column in columns}
    names: list[str] = []
    for argument in arguments:
        names += [argument] if key(argument) in titles else re.split("[,，]", argument)
    return [find_column(columns, name) for name in names]
