"""The table to learn from: which column is the label, and which are features."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..first_core.typedefs import Label, Table, Vector
from .cells import is_word, key, quoted, tidy
from .files import Grid, read_grid
from .ids import find_ids
from .layout import Column, read_columns
from .options import Options
from .values import Notation, holds_numbers, notation, read_categories, read_numbers

MAX_NUMBERED_CLASSES = 30  # a label of more numbers than this is taken for a measurement


@dataclass(frozen=True)
class Training:
    X: Table
    y: list[Label]
    columns: list[Column]
    features: list[Column]
    label: Column
    ids: list[Column]  # those that name the rows
    notes: list[str]  # how it was read


def read_training(path: Path, options: Options) -> Training:
    grid = read_grid(path, options)
    try:
        return _training(grid, path.name, options)
    except ValueError as error:
        if not grid.other_sheets or options.sheet:
            raise
        raise ValueError(f"{error} ({grid.form}; --sheet chooses another)") from error


def _training(grid: Grid, name: str, options: Options) -> Training:
    columns, layout = read_columns(grid.rows, options)
    if len(columns) < 2:
        raise ValueError("it needs two columns, a feature and a label: is the --delimiter unusual?")
    for title, count in Counter(key(c.title) for c in columns if c.title).items():
        if count > 1:
            raise ValueError(f"{count} columns are named {quoted(title)}; or give --no-header")
    ignored, kept, literal = (
        {c.number for c in _find_all(columns, names)}
        for names in (options.ignore, options.keep, options.categorical)
    )
    rest = [c for c in columns if c.number not in ignored]
    label = _find(columns, options.label) if options.label else (rest or columns)[-1]
    rest = [c for c in rest if c is not label]
    names = find_ids([c for c in rest if c.number not in kept | literal], len(rest))
    features = [c for c in rest if c not in names]
    if not features:
        hint = "".join(f"; to split on {c.name}, give --keep {c.argument}" for c in names[:1])
        raise ValueError(f"no column is left to be a feature{hint}")

    style = notation([*features, label], grid.delimiter, options.decimal)
    read = [_read(c, style, c.number in literal) for c in features]
    y, merged = read_labels(label, style, label.number in literal)
    _check_classes(label, y, label.number in literal)
    if label.number not in literal and all(isinstance(values, list) for values, _ in read):
        _check_first_row([label, *features])
    X = as_table([values for values, _ in read])
    kinds = [
        c.name + " (categories)" * isinstance(x, str) for c, x in zip(features, X[0], strict=True)
    ]
    form = ", ".join([grid.form, *layout, *["with decimal commas"] * (style.decimal == ",")])
    notes = [
        f"Read {len(y):,} rows from {name}: {form}.",
        f"Label: {label.name}. Features: {_some(kinds)}.",
        *(f"Left out {c.name}, which only names the rows (--keep {c.argument})." for c in names),
        *(note for _, notes in read for note in notes),
        *merged,
    ]
    return Training(X, y, columns, features, label, names, notes)


def as_table(columns: Sequence[Vector | list[str]]) -> Table:
    text = any(isinstance(column, list) for column in columns)
    return np.array(columns, dtype=object if text else float).T


def _find_all(columns: list[Column], names: Sequence[str]) -> list[Column]:
    """Each name is a column's title or number, or several with commas between."""
    titles = {key(column.name) for column in columns}
    parts = ([name] if key(name) in titles else re.split("[,，]", name) for name in names)
    return [_find(columns, name) for part in parts for name in part]


def _find(columns: list[Column], name: str) -> Column:
    found = [c for c in columns if tidy(name) == c.name or key(name) == key(c.name)]
    found += [c for c in columns if key(name) == str(c.number)]
    if not found:
        raise ValueError(f"it has no column {name!r}, only {_some([c.name for c in columns])}")
    return found[0]


def _some(names: list[str]) -> str:
    return ", ".join(names[:12]) + f" and {len(names) - 12:,} more" * (len(names) > 12)


def _read(column: Column, style: Notation, literal: bool) -> tuple[Vector | list[str], list[str]]:
    if not literal and holds_numbers(column):
        return read_numbers(column, style), []
    return read_categories(column, literal)


def read_labels(column: Column, style: Notation, literal: bool) -> tuple[list[Label], list[str]]:
    signs = {cell: key(cell) + "1" for cell in set(column.cells) if key(cell) in ("+", "-")}
    if signs and not literal and not any(map(is_word, set(column.cells))):
        column = replace(column, cells=[signs.get(cell, cell) for cell in column.cells])
    values, notes = _read(column, style, literal)
    if isinstance(values, list):
        return [*values], notes
    return [int(v) if v.is_integer() and abs(v) < 2**53 else v for v in values.tolist()], notes


def _check_classes(column: Column, y: list[Label], literal: bool) -> None:
    counts = Counter(y)
    if len(counts) < 2:
        raise ValueError(f"the label, {column.name}, is the same in every row: try --label COLUMN")
    if literal or len(counts) == 2:
        return
    hint = f"give --categorical {column.argument}"
    measured = not isinstance(y[0], str) and (
        len(counts) > MAX_NUMBERED_CLASSES or any(isinstance(label, float) for label in counts)
    )
    if measured or len(counts) > max(3, len(y) / 2):
        raise ValueError(
            f"the label, {column.name}, has {len(counts):,} values in {len(y):,} rows. AdaBoost "
            f"predicts classes, not quantities: choose a --label, or if these are classes {hint}"
        )
    *usual, (rare, count) = counts.most_common()
    if len(usual) == 2 and count == 1 and usual[1][1] >= 3:
        column.refuse(y.index(rare), f"would be a third class of one row; if it is one, {hint}")


def _check_first_row(columns: list[Column]) -> None:
    """Among categories alone, a second header would pass for an example. The label comes first."""
    first, *rows = zip(*(column.cells for column in columns), strict=True)
    others = [row for row in rows if row != first]
    shared = any(a == b for row in others for a, b in zip(first, row, strict=True))
    if not shared and 2 <= len({row[0] for row in others}) <= len(others) / 2:
        hint = f"if it is an example, give --categorical {columns[0].argument}"
        columns[0].refuse(0, f"is in a row like no other, as a second header would be; {hint}")
