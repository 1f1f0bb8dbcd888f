"""From rows of cells to named columns: past the title, with or without a header, upright."""

import re
from collections import Counter

from ..page.english import counted
from .cells import counts_up, is_number, is_word, tidy
from .columns import Column
from .grid import Grid, Row
from .headers import (
    Cells,
    has_header,
    is_sideways,
    repeats_titles,
    rows_above_header,
    titles_run_down,
)
from .limits import MAX_COLUMNS, SAMPLE, within
from .options import Options

BATCH = 100  # rows that are transposed at a time, so that their cells stay in the cache

_FOOTNOTE = re.compile(r"(notes?|source|.{0,4}([注註]|[来來]源|[说說]明)) ?[:：]", re.IGNORECASE)


def read_columns(
    grid: Grid, options: Options, known: set[str] | None = None
) -> tuple[list[Column], list[str]]:
    """Return the columns, and the layout in words. A second table goes by the `known` titles."""
    header, sideways = (True, False) if grid.declared else (options.header, options.sideways)
    rows = _without_footnotes(grid.rows)
    start, width = _first_row(rows[:SAMPLE])
    columns = _transposed(rows[start:], width)
    if sideways is None:
        sideways = is_sideways(columns) if known is None else titles_run_down(columns, known)
    if sideways:
        within(MAX_COLUMNS, len(columns[0]), "columns")
        columns = [list(cells) for cells in zip(*columns, strict=True)]
    elif header is not False and not grid.declared:
        above = rows_above_header([column[:SAMPLE] for column in columns])
        start += above
        for column in columns:
            del column[:above]
    if header is None:
        sample = [column[:SAMPLE] for column in columns]
        header = has_header(sample) if known is None else repeats_titles(sample, known)
    if sideways or not header:  # anything may stand above a header
        _check_title(rows[:start], width, len(columns[0]) if header else None)
    if header and len(columns[0]) == 1:
        raise ValueError("it has a header but no rows")

    row_numbers = [number for number, _ in rows[start:]]
    layout = ["with a header" if header else "with no header"]
    if sideways:
        layout.append("sideways")
    if start:
        layout.append(f"from row {row_numbers[0]} on")
    if len(rows) < len(grid.rows):
        layout.append(f"to row {row_numbers[-1]}")
    return _named(columns, row_numbers, header, sideways, grid.typed), layout


def _named(
    columns: list[list[str]], row_numbers: list[int], header: bool, sideways: bool, typed: bool
) -> list[Column]:
    """The titles are taken off the lists, which are too long to copy."""
    first = 1 if header else 0
    places = range(first + 1, len(columns[0]) + 1) if sideways else tuple(row_numbers[first:])
    return [
        Column(
            number=j + 1,
            title=tidy(cells.pop(0)) if header else None,
            cells=cells,
            places=places,
            file_row=row_numbers[j] if sideways else None,
            typed=typed,
        )
        for j, cells in enumerate(columns)
    ]


def _without_footnotes(rows: list[Row]) -> list[Row]:
    end = len(rows)
    while end > 1 and _FOOTNOTE.match(" ".join(rows[end - 1][1]).strip()):
        end -= 1
    return rows[:end]


def _first_row(rows: list[Row]) -> tuple[int, int]:
    """The index of the table's first row, and its width.

    A row's shape is the places that it fills. A header may leave its corner empty, but a title
    leaves more.
    """
    shapes = [frozenset(j for j, cell in enumerate(cells) if cell.strip()) for _, cells in rows]
    counts = Counter(shapes)
    usual = max(counts, key=lambda shape: (counts[shape] * len(shape), counts[shape]))
    length = len(rows[shapes.index(usual)][1])
    needed = usual - {min(usual)} or usual
    full = next(i for i, shape in enumerate(shapes) if shape >= needed and max(shape) < length)
    start = full
    while start and _is_incomplete_example(rows[start - 1][1], rows[full][1]):
        start -= 1
    return start, max(max(shape) for shape in shapes[start : full + 1]) + 1


def _is_incomplete_example(cells: Cells, full_row: Cells) -> bool:
    """Whether the cells that it fills hold numbers where the full row does, and only there."""
    if len(cells) != len(full_row):
        return False
    pairs = [(cell, model) for cell, model in zip(cells, full_row, strict=True) if cell.strip()]
    alike = all(is_word(cell) == is_word(model) for cell, model in pairs)
    return alike and len(pairs) > 1 and any(is_number(cell) for cell, _ in pairs)


def _transposed(rows: list[Row], width: int) -> list[list[str]]:
    """The columns that hold anything."""
    for number, cells in rows:
        if len(cells) < width or "".join(cells[width:]).strip():
            found = counted(len(cells), "cell")
            raise ValueError(f"row {number} has {found}, but row {rows[0][0]} fills {width}")
    columns: list[list[str]] = [[] for _ in range(width)]
    for start in range(0, len(rows), BATCH):
        batch = zip(*(cells for _, cells in rows[start : start + BATCH]), strict=False)
        for column, cells in zip(columns, batch, strict=False):
            column += cells
    return [column for column in columns if any(map(str.strip, column))]


def _check_title(rows: list[Row], width: int, n_sideways_cells: int | None) -> None:
    """Refuse to pass over rows above the table that may be a part of it."""
    for number, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if n_sideways_cells is None:
            is_title = len(filled) == 1 and is_word(filled[0])
        else:
            is_title = 2 * len(filled) <= n_sideways_cells or counts_up(filled)
        if not is_title:
            last = rows[-1][0]
            raise ValueError(
                f"row {number} fills {counted(len(filled), 'cell')}, but the rows below it fill "
                f"{width}: give each column one cell, in quotation marks if it holds "
                f"the delimiter; or if the table starts below row {last}, give --skip {last}"
            )
