"""From what callers pass to checked arrays. Messages count rows and columns from 0."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Rational, Real
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .typedefs import Indices, Label, Labels, Table

Rows = ArrayLike | Sequence[Sequence[object]]
Weights = ArrayLike | Sequence[SupportsFloat]
Cells = NDArray[Any]  # numbers of any dtype, or objects
Shares = NDArray[Any]  # weights on any scale: floats, or integers and fractions unrounded

MAX_CLASSES = 1_000  # more is as a rule a column of measurements, taken for labels
WHOLE = 2**53  # float64 holds every integer below this


def read_table(X: Rows) -> Table:
    """Copy X into rows × columns, stored by column. A flat X is one column."""
    cells = _cells(X, "X")
    if cells.ndim == 1 and cells.size and np.ndim(cells[0]):
        for i, row in enumerate(cells):
            if np.shape(row) != np.shape(cells[0]):
                raise ValueError(f"X is ragged: row {i} is not as long as row 0")
    if cells.ndim not in (1, 2) or not cells.size:
        found = f"{type(X).__name__} of shape {cells.shape}"
        raise ValueError(f"X must be a dense table that is not empty, not a {found}")
    cells = cells.reshape(len(cells), -1)
    if cells.dtype != object and cells.itemsize <= 8 and _is_small(cells):
        return np.array(cells, dtype=float, order="F")
    columns = [_feature(x, f"X, column {j}") for j, x in enumerate(_unrounded(X, cells))]
    return np.array(columns).T


def column_names(X: object) -> list[object]:
    """A data frame's names, or none. pyarrow's `columns` are the data, so its other name leads."""
    return list(getattr(X, "column_names", getattr(X, "columns", [])))


def read_labels(y: ArrayLike, n_rows: int) -> tuple[Labels, Indices]:
    """Return the classes in sorted order, and each row's index among them."""
    cells = _per_row(y, "y", n_rows)
    classes = sorted(set(cells.tolist())) if cells.dtype == object else np.unique(cells).tolist()
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes[0]!r}")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES:,}")
    if cells.dtype == object:
        return label_array(classes), class_indices(cells, classes)
    return label_array(classes), np.array(classes, dtype=cells.dtype).searchsorted(cells)


def label_array(labels: list[Label]) -> Labels:
    """An array of objects if numpy's own types would change a label, such as 2⁶³ + 1."""
    array = np.array(labels)
    return array if array.tolist() == labels else np.array(labels, dtype=object)


def read_weights(sample_weight: Weights | None, n_rows: int) -> Shares:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = _per_row(sample_weight, "sample_weight", n_rows)
    if isinstance(weights[0], str) or not weights.any():
        raise ValueError("sample_weight must be numbers, and not all 0")
    row = int(weights.argmin())
    if weights[row] < 0:
        raise ValueError(f"sample_weight, row {row}: {weights[row]} is negative")
    if weights.dtype.kind in "biu":
        return weights * 1  # a copy, in which True is 1
    if weights.dtype == object:  # 1/3 and 2⁶⁴ + 1 stay exact
        return np.array([w if isinstance(w, Rational) else float(w) for w in weights], dtype=object)
    return weights.astype(float)


def class_indices(answers: ArrayLike, classes: Sequence[Label]) -> Indices:
    """Give each answer's index in `classes`, or −1 where it is no label."""
    index = {label: k for k, label in enumerate(classes)}
    said = np.asarray(answers, dtype=object).ravel().tolist()
    return np.array([index.get(answer, -1) for answer in said], dtype=np.intp)


def is_finite(cell: object) -> bool:
    try:
        return isinstance(cell, (float, int, Real, Decimal, np.bool_)) and math.isfinite(cell)
    except OverflowError:
        return False


def _cells(values: Rows | Weights, name: str) -> Cells:
    """An array of numbers if that changes none of them; otherwise of the objects as they came."""
    _refuse_masked(values, name)
    cells = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if cells.dtype == object and cells.size and set(map(type, cells.flat)) <= {float, int, bool}:
        numbers = np.array(cells.tolist())
        if numbers.dtype.kind != "f" or _is_small(numbers):
            cells = numbers
    return cells if cells.dtype.kind in "biuf" else cells.astype(object, copy=False)


def _is_small(numbers: Cells) -> bool:
    """Are they finite, and so small that no integer among them is rounded as a float64?"""
    return bool(float(numbers.min()) > -WHOLE and float(numbers.max()) < WHOLE)


def _refuse_masked(values: object, name: str) -> None:
    """numpy's conversions would drop the mask, and use the values beneath it."""
    if isinstance(values, list | tuple):
        rows = [i for i, row in enumerate(values) if hasattr(row, "_mask") and np.ma.is_masked(row)]
    elif isinstance(values, np.ndarray) and hasattr(values, "mask"):
        rows = np.atleast_1d(values.mask).nonzero()[0].tolist()
    else:
        return
    if rows:
        raise ValueError(f"{name}, row {rows[0]}: a masked cell is a missing value")


def _unrounded(X: Any, cells: Cells) -> list[Cells]:
    """The columns. A data frame as one array would round its integers to go with its floats."""
    names = column_names(X)
    if cells.dtype.kind == "f" and len(set(names)) == cells.shape[1]:
        return [_cells(X[name], "X") for name in names]
    return list(cells.T)


def _feature(cells: Cells, name: str) -> Cells:
    """A column of strings as it is, or of numbers as float64, which must keep them apart."""
    if isinstance(_column(cells, name)[0], str):
        return cells
    rounded = cells.astype(float)
    if cells.dtype == float or (_is_small(rounded) and (rounded == cells).all()):
        return rounded
    _, firsts, places = np.unique(rounded, return_index=True, return_inverse=True)
    merged = np.flatnonzero(cells != cells[firsts[places]])
    if len(merged):
        row, other = merged[0], firsts[places[merged[0]]]
        raise ValueError(
            f"{name}, rows {other} and {row}: {cells[other]} and {cells[row]} are one number in "
            "float64; subtract the column's smallest value from it, or round it on purpose"
        )
    return _column(rounded, name)


def _per_row(values: Weights, name: str, n_rows: int) -> Cells:
    cells = _cells(values, name)
    if cells.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(f"X has {n_rows} rows, but {name} has shape {cells.shape}")
    return _column(cells.ravel(), name)


def _column(cells: Cells, name: str) -> Cells:
    """Check that the cells are all strings, or all finite numbers."""
    text = isinstance(cells[0], str)
    if cells.dtype != object:
        good = np.isfinite(cells)
    elif text:
        good = np.array([isinstance(cell, str) for cell in cells])
    else:
        good = np.array([is_finite(cell) for cell in cells])
    if not good.all():
        row = int(good.argmin())
        kind = "a string" if text else "a finite number"
        wanted = f"{kind}, as row 0 is" if row else "a finite number or a string"
        raise ValueError(f"{name}, row {row}: {cells.tolist()[row]!r} is not {wanted}")
    return cells
