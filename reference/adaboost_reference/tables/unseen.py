"""A second table, read in the terms of the first."""

from dataclasses import dataclass
from pathlib import Path

from ..page.english import counted
from ..typedefs import Floats, Label, Table
from .categories import respelt
from .cells import key, names_rows, quoted
from .columns import Column
from .files import naming, read_grid
from .grid import Grid
from .ids import names_of_rows
from .labels import read_labels
from .layout import read_columns
from .missing import complete_rows, missing_cells
from .notation import Notation, find_notation
from .numeric import read_numbers
from .options import Options
from .training import Training, as_table


@dataclass(frozen=True)
class Unseen:
    X: Table
    y: list[Label] | None
    row_names: list[str] | None
    notes: list[str]


def read_unseen(path: Path, options: Options, first: Training) -> Unseen:
    options = Options(  # the rest name the first table's columns and rows
        drop_incomplete=options.drop_incomplete,
        delimiter=options.delimiter,
        decimal=options.decimal,
        encoding=options.encoding,
    )
    titles = {key(column.title) for column in first.features if column.title}
    with naming(path):
        return _unseen(read_grid(path, options, titles), path.name, options, first, titles)


def _unseen(
    grid: Grid, file_name: str, options: Options, first: Training, titles: set[str]
) -> Unseen:
    columns, layout = read_columns(grid, options, titles)
    if columns[0].title is not None and first.label.title is not None:
        matches = _by_title(columns, first)
        layout.append("columns matched by name")
    else:
        matches = _by_position(columns, first)
        layout.append("columns matched by position")
    features = [matches[original.number] for original in first.features]
    ids = [matches[original.number] for original in first.ids if original.number in matches]
    ids += [c for c in columns if c not in matches.values() and names_rows(c.title or "")]

    missing = {
        column: missing_cells(column, original)
        for column, original in zip(features, first.features, strict=True)
    }
    label = matches.get(first.label.number)
    if label:
        missing[label] = missing_cells(label, first.label)
        if len(missing[label]) == len(label.cells):  # left open for the answers
            del missing[label]
            label = None
    rows, notes = complete_rows(missing, options.drop_incomplete)
    notation = find_notation(list(missing), grid, options.decimal)

    values: list[Floats | list[str]] = []
    for column, known in zip(features, first.X.T, strict=True):
        if isinstance(known[0], str):
            categories, novelties = _categories(column.only(rows), set(known))
            values.append(categories)
            notes += novelties
        else:
            values.append(read_numbers(column.only(rows), notation))
    form = ", ".join([grid.form, *layout])
    return Unseen(
        X=as_table(values),
        y=_labels(label.only(rows), set(first.y), notation) if label else None,
        row_names=names_of_rows(ids, rows, len(columns[0].cells)),
        notes=[f"Read {counted(len(rows), 'row')} from {file_name}: {form}.", *notes],
    )


def _by_title(columns: list[Column], first: Training) -> dict[int, Column]:
    """Map the first table's column numbers to this table's columns."""
    titles = {key(column.name): column for column in columns}
    if len(titles) < len(columns):
        raise ValueError("two of its columns have the same name")
    for feature in first.features:
        if key(feature.name) not in titles:
            raise ValueError(f"it has no column {quoted(feature.name)}")
    return {c.number: titles[key(c.name)] for c in first.columns if key(c.name) in titles}


def _by_position(columns: list[Column], first: Training) -> dict[int, Column]:
    """It may have all of the first table's columns or only the features, and the label or not."""
    every = {column.number for column in first.columns}
    features = {column.number for column in first.features}
    label = {first.label.number}
    choices = every, every - label, features | label, features
    layouts = {tuple(sorted(numbers)) for numbers in choices}
    fitting = [layout for layout in layouts if len(layout) == len(columns)]
    if len(fitting) != 1:
        raise ValueError(
            f"its {len(columns)} columns cannot be matched to the first table's {len(every)}: "
            "give both tables a header"
        )
    return dict(zip(fitting[0], columns, strict=True))


def _labels(column: Column, classes: set[Label], notation: Notation) -> list[Label]:
    words = {label for label in classes if isinstance(label, str)}
    y: list[Label]
    if words:
        y = list(respelt(column.cells, words))
    else:
        y, _ = read_labels(column, notation)
    for i, label in enumerate(y):
        if label not in classes:
            column.refuse(i, "is no class of the first table")
    return y


def _categories(column: Column, known: set[str]) -> tuple[list[str], list[str]]:
    """Return the cells in the first table's spelling, and a note on any new categories."""
    values = respelt(column.cells, known)
    new = [i for i, value in enumerate(values) if value not in known]
    if not new:
        return values, []
    if len(known) <= 2:  # it would fail "x = a", and so pass for b; but "x = b" is as good a test
        column.refuse(new[0], "is no category of the first table")
    note = (
        f"In {column.name}, {len(new):,} of the rows hold a new category, such as "
        f"{quoted(values[new[0]])}: each stump takes it for none of the known ones."
    )
    return values, [note]
