"""Rows of cells, as a file holds them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

Row = tuple[int, Sequence[str]]  # its number, as an editor or a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none is empty
    form: str  # how the file was read, in words
    delimiter: str | None = None
    typed: bool = False  # some cells may be NumberCells
    has_other_sheets: bool = False
    declared: bool = False  # the format fixes the layout: a header, upright rows, decimal points
    categorical: Collection[str] = ()  # the titles of the columns that it declares as categories


def filled_rows(rows: Iterable[Row], skip: int) -> list[Row]:
    # Unlike a list, a tuple of strings is not walked again and again by the garbage collector.
    return [(n, tuple(cells)) for n, cells in rows if n > skip and any(map(str.strip, cells))]
