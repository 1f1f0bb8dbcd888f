"""From rows of cells to named columns: past the title, with or without a header, upright."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NoReturn

from ..page.english import counted
from .cells import (
    counts_up,
    is_missing,
    is_number,
    is_word,
    key,
    meaning,
    names_rows,
    plain,
    quoted,
    tidy,
)
from .files import Row
from .options import MAX_COLUMNS, SAMPLE, Options, within

Lines = Sequence[Sequence[str]]

_FOOTNOTE = re.compile(r"(notes?|source|.{0,4}([注註]|[来來]源|[说說]明)) ?[:：]", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # from 1
    title: str | None  # None in a table without a header
    cells: Sequence[str]
    places: Sequence[int]  # each cell's row in the file, or its column if the table is sideways
    row: int | None = None  # in a sideways table, the row that this column was

    @property
    def name(self) -> str:
        return self.title or f"column {self.number}"

    @property
    def argument(self) -> str:
        """How to name it on the command line."""
        return quoted(self.title) if self.title and len(self.title) <= 40 else str(self.number)

    @cached_property
    def text(self) -> str:
        """A cell on each line, so that one search covers them all."""
        text = "\n".join(self.cells)
        if re.search(r"[^\S\n]", text) or text.count("\n") >= len(self.cells):
            text = "\n".join(map(tidy, self.cells))
        return plain(text)

    def refuse(self, i: int, fault: str) -> NoReturn:
        cell = tidy(self.cells[i])
        place = f"row {self.places[i]}, column {self.argument}"
        if self.row:
            place = f"row {self.row} ({self.name}), column {self.places[i]}"
        if cell:
            raise ValueError(f"{place}: {quoted(cell)} {fault}")
        blank = sum(not cell.strip() for cell in self.cells) > len(self.cells) / 2
        hint = f"; to leave the column out, give --ignore {self.argument}" * blank
        raise ValueError(f"{place}: the cell is empty{hint}")


def read_columns(
    rows: list[Row], options: Options, known: set[str] | None = None
) -> tuple[list[Column], list[str]]:
    """Return the columns, and notes on the layout. A second table goes by the `known` titles."""
    end = len(rows)
    while end > 1 and _FOOTNOTE.match(" ".join(rows[end - 1][1]).strip()):
        end -= 1
    rows, footnotes = rows[:end], [f"to row {rows[end - 1][0]}"] * (end < len(rows))
    start, width = _first_full_row(rows[:SAMPLE])
    columns = _rectangle(rows[start:], width)
    header, sideways = options.header, options.sideways
    if sideways is None:
        sideways = _is_sideways(columns) if known is None else _titles_run_down(columns, known)
    if sideways:
        within(MAX_COLUMNS, len(columns[0]), "columns")
        columns = list(zip(*columns, strict=True))
    elif header is not False and (wide := _wide_titles([c[:SAMPLE] for c in columns])):
        start, columns = start + wide, [column[wide:] for column in columns]
    if header is None:
        sample = [column[:SAMPLE] for column in columns]
        header = _has_header(sample) if known is None else _repeats_titles(sample, known)
    for number, cells in rows[:start]:
        filled = [cell for cell in cells if cell.strip()]
        if header:  # anything may stand above a header, but a sideways table has it at the left
            title = not sideways or 2 * len(filled) <= len(columns[0]) or counts_up(filled)
        else:
            title = len(filled) == 1 and is_word(filled[0])
        if not title:
            raise ValueError(
                f"row {number} fills {counted(len(filled), 'cell')}, but the rows below it fill "
                f"{width}: give each column one cell, in quotation marks if it holds "
                f"the delimiter; or if the row is a title, give --skip {number}"
            )
    if header and len(columns[0]) == 1:
        raise ValueError("it has a header but no rows")
    numbers = [number for number, _ in rows[start:]]
    places = (range(1, len(columns[0]) + 1) if sideways else numbers)[header:]
    table = [
        Column(
            j + 1,
            tidy(c[0]) if header else None,
            c[header:],
            places,
            numbers[j] if sideways else None,
        )
        for j, c in enumerate(columns)
    ]
    notes = ["with a header" if header else "with no header"] + ["sideways"] * sideways
    return table, notes + [f"from row {numbers[0]} on"] * bool(start) + footnotes


def _first_full_row(rows: list[Row]) -> tuple[int, int]:
    """Return its index and its width. A header may leave its corner empty; a title leaves more."""
    shapes = [frozenset(j for j, cell in enumerate(cells) if cell.strip()) for _, cells in rows]
    counts = Counter(shapes)
    usual = max(counts, key=lambda shape: (counts[shape] * len(shape), counts[shape]))
    length = len(rows[shapes.index(usual)][1])
    needed = usual - {min(usual)} or usual
    start = next(i for i, shape in enumerate(shapes) if shape >= needed and max(shape) < length)
    return start, max(shapes[start]) + 1


def _rectangle(rows: list[Row], width: int) -> Lines:
    """Return the columns that hold anything."""
    for number, cells in rows:
        if len(cells) < width or "".join(cells[width:]).strip():
            found = counted(len(cells), "cell")
            raise ValueError(f"row {number} has {found}, but row {rows[0][0]} fills {width}")
    columns = islice(zip(*(cells for _, cells in rows), strict=False), width)
    return [column for column in columns if any(map(str.strip, column))]


def _is_sideways(columns: Lines) -> bool:
    """Whether each example is a column, as books print small tables."""
    if not 1 < len(columns[0]) < len(columns) - 1:
        return False
    top, *_, bottom = rows = list(zip(*columns[1:SAMPLE], strict=True))
    if len(rows) == 2 and all(map(is_word, columns[0])) and all(map(is_number, top)):
        return True  # upright, it would hold one example
    if not _like_labels(bottom) or not all(map(_one_kind, rows)):
        return False
    names, last = columns[0], columns[-1][1:]
    named = all(map(is_word, names[1:])) and len({*map(key, names)}) == len(names)
    upright = _one_kind(last) and len({*map(meaning, last)}) < len(last)
    if all(map(is_word, top)) and len({*map(key, top)}) == len(top):  # a header, or people's names
        return named and not upright and names_rows(names[0])
    if named and (counts_up(top) or not upright):
        return True
    if named or len({*map(meaning, columns[-1])}) == len(names):
        raise ValueError("an example may be a row or a column: give --sideways or --no-sideways")
    return False


def _wide_titles(columns: Lines) -> int:
    """How many full rows stand above a header, as "Homework 1" does above "x y"."""
    numeric = [column for column in columns if _mostly_numbers(column[len(column) // 2 :])]
    rows = enumerate(zip(*numeric, strict=True))
    first = next((i for i, cells in rows if all(map(is_number, cells))), 0)
    if first < 2 or not all(is_word(column[first - 1]) for column in numeric):
        return 0
    return 0 if any(_recurs(column[first - 1 :]) for column in columns) else first - 1


def _has_header(columns: Lines) -> bool:
    """A word above numbers speaks for a header; a value that recurs below speaks against one."""
    numeric = [column[0] for column in columns if _mostly_numbers(column[1:])]
    numbers, words = [*filter(is_number, numeric)], [*filter(is_word, numeric)]
    new_label = _like_labels(columns[-1][1:]) and not _recurs(columns[-1])
    new_label &= not is_missing(columns[-1][0])
    if numbers:
        positions = counts_up(numbers) and meaning(numbers[0]) == 0  # as pandas names columns
        if positions and (new_label or not columns[0][0].strip() or words):
            return True
        doubt = (
            bool(words) or new_label or (counts_up(numbers) and len(numbers) >= len(columns) > 2)
        )
        header = False
    elif words:
        header, doubt = True, _recurs(columns[-1]) and key(columns[-1][0]) != "y"  # y is yes, too
    else:
        recurring = [_recurs(column) for column in columns]
        header = not any(recurring)
        doubt = any(recurring) and not all(recurring[1:])
    if doubt:
        first = quoted(", ".join(tidy(column[0]) for column in columns))
        raise ValueError(f"{first} may be names or an example: give --header or --no-header")
    return header


def _titles_run_down(columns: Lines, titles: set[str]) -> bool:
    top = [column[0] for column in columns]
    across = titles <= {*map(key, top)} and not any(map(is_number, top))
    return not across and any(map(is_word, titles)) and titles <= {*map(key, columns[0][:SAMPLE])}


def _repeats_titles(columns: Lines, titles: set[str]) -> bool:
    top = {key(column[0]) for column in columns}
    above_numbers = [column[0] for column in columns if _mostly_numbers(column[1:])]
    return 2 * len(titles & top) > len(titles) or bool(
        above_numbers and all(map(is_word, above_numbers))
    )


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return sum(not is_word(cell) for cell in cells) * 2 > len(cells)


def _one_kind(cells: Sequence[str]) -> bool:
    return len({is_word(cell) for cell in cells if not is_missing(cell)}) < 2


def _like_labels(cells: Sequence[str]) -> bool:
    return 2 <= len({*map(meaning, cells)}) <= len(cells) / 2


def _recurs(cells: Sequence[str]) -> bool:
    return meaning(cells[0]) in map(meaning, cells[1:])
