"""Missing values. They are refused, unless the user asks to leave their rows out."""

import re
from collections.abc import Sequence
from typing import NoReturn

from ..page.english import counted
from .cells import is_missing, is_number, key, listed
from .columns import Column

# A line of a column's text with no digit, or a spreadsheet's error such as #DIV/0!
_NO_NUMBER = re.compile(r"\n(?:[^\d\n]*+\n|#)")


def uses_signs(column: Column) -> bool:
    """Whether a dash is a minus sign here, as beside "+" or "A+", rather than a missing value."""
    return any("+" in key(cell) and not is_number(cell) for cell in set(column.cells))


def missing_cells(column: Column, original: Column | None = None) -> list[int]:
    """Their indices. A second table's column follows the habits of its `original` in the first."""
    if not _NO_NUMBER.search(f"\n{column.text}\n"):
        return []
    original = original or column
    distinct = set(column.cells)
    marks = {cell for cell in distinct if not cell.strip()}
    if not original.as_written:
        marks |= {cell for cell in distinct if is_missing(cell)}
        dashes = {cell for cell in distinct if not key(cell).strip("-")}
        if dashes and not uses_signs(original):
            marks |= dashes
    return [i for i, cell in enumerate(column.cells) if cell in marks]


def complete_rows(
    missing: dict[Column, list[int]], drop_incomplete: bool
) -> tuple[Sequence[int], list[str]]:
    """Given each column's missing cells, return the indices of the rows to use, and any note."""
    n_rows = len(next(iter(missing)).cells)
    columns = [column for column, cells in missing.items() if cells]
    if not columns:
        return range(n_rows), []
    incomplete = {i for cells in missing.values() for i in cells}
    if not drop_incomplete:
        first = min(columns, key=lambda column: missing[column][0])
        _refuse(first, missing[first], len(incomplete))
    if len(incomplete) == n_rows:
        worst = max(columns, key=lambda column: len(missing[column]))
        raise ValueError(f"no row is complete; the most values are missing in {worst.name}")
    note = (
        f"Left out {len(incomplete):,} of {counted(n_rows, 'row')} for missing values in "
        f"{listed([column.name for column in columns])}."
    )
    return [i for i in range(n_rows) if i not in incomplete], [note]


def _refuse(column: Column, missing: list[int], n_incomplete: int) -> NoReturn:
    is_mark = bool(column.cells[missing[0]].strip())
    fault = "marks a missing value" if is_mark else "is empty"
    if n_incomplete < len(column.cells):
        fault += f"; --drop-incomplete leaves out the {counted(n_incomplete, 'incomplete row')}"
    if len(missing) > len(column.cells) / 2:
        fault += f"; to leave the column out, give --ignore {column.argument}"
    if is_mark and not any(map(is_number, column.cells)):
        fault += f"; if it is a category, give --categorical {column.argument}"
    column.refuse(missing[0], fault)
