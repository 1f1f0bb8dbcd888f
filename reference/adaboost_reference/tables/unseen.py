"""A second table, read in the terms of the first."""

from dataclasses import dataclass
from pathlib import Path

from ..first_core.typedefs import Label, Table
from .cells import is_missing, key, names_rows, quoted, tidy
from .files import read_grid
from .ids import row_names
from .layout import Column, read_columns
from .options import Options
from .training import Training, as_table, read_labels
from .values import notation, read_numbers


@dataclass(frozen=True)
class Unseen:
    X: Table
    y: list[Label] | None
    row_names: list[str] | None
    notes: list[str]


def read_unseen(path: Path, options: Options, first: Training) -> Unseen:
    options = Options(
        delimiter=options.delimiter, decimal=options.decimal, encoding=options.encoding
    )
    titles = {key(c.title) for c in first.features if c.title}
    grid = read_grid(path, options, titles)
    columns, layout = read_columns(grid.rows, options, titles)
    by_title = columns[0].title is not None and first.label.title is not None
    matches = _by_title(columns, first) if by_title else _by_position(columns, first)
    features = [matches[c.number] for c in first.features]
    label = matches.get(first.label.number)
    style = notation([*features, label] if label else features, grid.delimiter, options.decimal)
    form = ", ".join(
        [grid.form, *layout, f"columns matched by {'name' if by_title else 'position'}"]
    )
    notes = [f"Read {len(columns[0].cells):,} rows from {path.name}: {form}."]
    X = as_table(
        [
            _categories(column, set(x), notes)
            if isinstance(x[0], str)
            else read_numbers(column, style)
            for column, x in zip(features, first.X.T, strict=True)
        ]
    )
    y: list[Label] | None = None
    if label and not all(map(is_missing, set(label.cells))):
        classes = set(first.y)
        words = {c for c in classes if isinstance(c, str)}
        y = [*_respelt(label, words)] if words else read_labels(label, style, False)[0]
        if strays := [i for i, value in enumerate(y) if value not in classes]:
            label.refuse(strays[0], "is no class of the first table")
    names = [matches[c.number] for c in first.ids if c.number in matches]
    names += [c for c in columns if c not in matches.values() and names_rows(c.title or "")]
    return Unseen(X, y, row_names(names), notes)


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
    every, used = {c.number for c in first.columns}, {c.number for c in first.features}
    label = {first.label.number}
    layouts = {tuple(sorted(s)) for s in (every, every - label, used | label, used)}
    fitting = [layout for layout in layouts if len(layout) == len(columns)]
    if len(fitting) != 1:
        raise ValueError(
            f"its {len(columns)} columns cannot be matched to the first table's {len(every)}: "
            "give both tables a header"
        )
    return dict(zip(fitting[0], columns, strict=True))


def _respelt(column: Column, known: set[str]) -> list[str]:
    spelling = {key(word): word for word in sorted(known)}
    spelt = {
        cell: tidy(cell) if tidy(cell) in known else spelling.get(key(cell), tidy(cell))
        for cell in set(column.cells)
    }
    return [spelt[cell] for cell in column.cells]


def _categories(column: Column, known: set[str], notes: list[str]) -> list[str]:
    """A new category fails each test "x = category", which is arbitrary if there were only two."""
    values = _respelt(column, known)
    new = [i for i, value in enumerate(values) if value not in known]
    for i in new:
        if len(known) <= 2 or is_missing(values[i]):
            column.refuse(i, "is no category of the first table")
    if new:
        notes.append(
            f"In {column.name}, {len(new):,} of the rows hold a new category, such as "
            f"{quoted(values[new[0]])}: each stump takes it for none of the known ones."
        )
    return values
