"""The table to learn from: which column is the label, and which are features."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from ..page.english import counted
from ..typedefs import Floats, Label, Table
from .categories import read_categories, respelt
from .cells import key, listed, quoted
from .columns import Column, find_column, find_columns
from .files import naming, read_grid
from .grid import Grid
from .ids import find_ids, names_of_rows
from .labels import check_classes, check_first_row, read_labels, signed_one
from .layout import read_columns
from .missing import complete_rows, missing_cells
from .notation import Notation, find_notation
from .numeric import holds_numbers, read_number, read_numbers
from .options import Options
from .weights import read_weights


@dataclass(frozen=True)
class Training:
    X: Table
    y: list[Label]
    weights: list[Fraction] | None
    row_names: list[str] | None  # None if the rows are simply counted from 1
    columns: list[Column]  # all of the file's
    features: list[Column]
    label: Column
    ids: list[Column]  # those that name the rows
    notation: Notation
    notes: list[str]  # how it was read

    def find_feature(self, name: str) -> int:
        """The index in X of the feature with this title, or with this number in the file."""
        numbers = [column.number for column in self.features]
        with suppress(ValueError):
            return numbers.index(find_column(self.columns, name).number)
        names = listed([column.name for column in self.features])
        raise ValueError(f"the table has no feature {name!r}, only {names}")

    def read_value(self, feature: int, text: str) -> float | str:
        """A number or one of the feature's categories, spelt in any way that a cell could be."""
        if not isinstance(self.X[0, feature], str):
            return read_number(text, self.notation)
        categories: set[str] = set(self.X[:, feature])
        [category] = respelt([text], categories)
        if category not in categories:
            name = self.features[feature].name
            raise ValueError(f"{name} has no {quoted(text)}, only {listed(sorted(categories))}")
        return category

    def read_label(self, text: str) -> Label:
        """One of the classes, spelt in any way that a cell could be."""
        classes = sorted(set(self.y))
        words = [label for label in classes if isinstance(label, str)]
        if words:
            found = [word for word in respelt([text], words) if word in words]
            if found:
                return found[0]
        else:
            with suppress(ValueError):
                number = read_number(signed_one(text), self.notation)
                return classes[[float(label) for label in classes].index(number)]
        names = listed([str(label) for label in classes])
        raise ValueError(f"the label, {self.label.name}, has no class {quoted(text)}, only {names}")


def read_training(path: Path, options: Options) -> Training:
    with naming(path):
        grid = read_grid(path, options)
        try:
            return _training(grid, path.name, options)
        except ValueError as error:
            if grid.has_other_sheets and not options.sheet:
                raise ValueError(f"{error} ({grid.form}; --sheet chooses another)") from error
            raise


def as_table(columns: Sequence[Floats | list[str]]) -> Table:
    has_categories = any(isinstance(column, list) for column in columns)
    return np.array(columns, dtype=object if has_categories else float).T


def _training(grid: Grid, file_name: str, options: Options) -> Training:
    columns, layout = read_columns(grid, options)
    _check_columns(columns)
    categorical = find_columns(columns, options.categorical)
    columns = [replace(c, as_written=True) if c in categorical else c for c in columns]
    features, label, weights, ids = _roles(columns, options)
    features = [replace(c, as_written=True) if c.title in grid.categorical else c for c in features]

    used = [*features, label, weights] if weights else [*features, label]
    missing = {column: missing_cells(column) for column in used}
    rows, left_out = complete_rows(missing, options.drop_incomplete)
    notation = find_notation(used, grid, options.decimal)
    row_names = names_of_rows(ids, rows, len(label.cells))
    features, label = [column.only(rows) for column in features], label.only(rows)

    values, kinds, respellings = _read_features(features, notation)
    y, label_respellings = read_labels(label, notation)
    check_classes(label, y)
    if not label.as_written and all(isinstance(column, list) for column in values):
        check_first_row(label, features)

    if notation.decimal == ",":
        layout.append("with decimal commas")
    notes = [
        f"Read {counted(len(y), 'row')} from {file_name}: {', '.join([grid.form, *layout])}.",
        *left_out,
        f"Label: {label.name}. Features: {listed(kinds)}.",
    ]
    if weights:
        notes.append(f"First weights: {weights.name}.")
    notes += [f"Left out {c.name}, which only names the rows (--keep {c.argument})." for c in ids]
    return Training(
        X=as_table(values),
        y=y,
        weights=read_weights(weights.only(rows), notation) if weights else None,
        row_names=row_names,
        columns=columns,
        features=features,
        label=label,
        ids=ids,
        notation=notation,
        notes=notes + respellings + label_respellings,
    )


def _check_columns(columns: list[Column]) -> None:
    if len(columns) < 2:
        raise ValueError("it needs two columns, a feature and a label: is the --delimiter unusual?")
    for title, count in Counter(key(column.title) for column in columns if column.title).items():
        if count > 1:
            raise ValueError(f"{count} columns are named {quoted(title)}; or give --no-header")


def _roles(
    columns: list[Column], options: Options
) -> tuple[list[Column], Column, Column | None, list[Column]]:
    """The features, the label, any first weights, and the columns that name the rows."""
    ignored, kept = find_columns(columns, options.ignore), find_columns(columns, options.keep)
    weights = find_column(columns, options.weights) if options.weights else None
    rest = [column for column in columns if column not in ignored and column is not weights]
    label = find_column(columns, options.label) if options.label else (rest or columns)[-1]
    if label is weights:
        raise ValueError(f"column {label.argument} cannot be both the label and the weights")
    rest = [column for column in rest if column is not label]
    unsettled = [column for column in rest if column not in kept and not column.as_written]
    ids = find_ids(unsettled, n_features=len(rest))
    features = [column for column in rest if column not in ids]
    if not features:
        hint = f"; to split on {ids[0].name}, give --keep {ids[0].argument}" if ids else ""
        raise ValueError(f"no column is left to be a feature{hint}")
    return features, label, weights, ids


def _read_features(
    features: list[Column], notation: Notation
) -> tuple[list[Floats | list[str]], list[str], list[str]]:
    """Each feature's values, its name with its kind, and notes on any cells that were respelt."""
    values: list[Floats | list[str]] = []
    kinds, notes = [], []
    for column in features:
        if holds_numbers(column):
            values.append(read_numbers(column, notation))
            kinds.append(column.name)
        else:
            categories, respellings = read_categories(column)
            values.append(categories)
            kinds.append(f"{column.name} (categories)")
            notes += respellings
    return values, kinds, notes
